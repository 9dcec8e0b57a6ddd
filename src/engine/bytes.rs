//! States are compared and hashed as bytes, which is several times quicker than field by field.

use std::hash::{Hash, Hasher};

use bytemuck::{NoUninit, bytes_of};

/// Its order is that of insertion, so nothing that is summed over it depends on the hash.
pub type Interned<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

#[derive(Clone, Copy)]
pub struct Bytes<T>(pub T);

impl<T: NoUninit> PartialEq for Bytes<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        bytes_of(&self.0) == bytes_of(&other.0)
    }
}

impl<T: NoUninit> Eq for Bytes<T> {}

impl<T: NoUninit> Hash for Bytes<T> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if size_of::<T>() > 0 {
            hasher.write(bytes_of(&self.0));
        }
    }
}
