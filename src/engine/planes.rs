//! Minds laid out for vector code: all their first words together, then all their second words.

use bytemuck::{CheckedBitPattern, NoUninit, bytes_of, bytes_of_mut, checked};

use crate::rules::Rules;

/// The most words in a mind.
const WORDS: usize = 5;

/// One mind, with zeros after its end.
pub type Packed = [u32; WORDS];

#[repr(align(64))]
pub struct Planes<const N: usize>([[u32; N]; WORDS]);

const fn words_of<R: Rules>() -> usize {
    size_of::<R::Mind>().div_ceil(4)
}

#[inline(always)]
pub fn pack<T: NoUninit, const N: usize>(value: &T) -> [u32; N] {
    const { assert!(size_of::<T>() <= 4 * N, "this needs more words") };
    let mut packed = [0; N];
    bytes_of_mut(&mut packed)[..size_of::<T>()].copy_from_slice(bytes_of(value));
    packed
}

#[inline(always)]
pub fn unpack<T: CheckedBitPattern + Default, const N: usize>(packed: [u32; N]) -> T {
    // Only what `pack` made comes here, so the default is never needed; a panic would stop vector code.
    checked::try_pod_read_unaligned(&bytes_of(&packed)[..size_of::<T>()]).unwrap_or_default()
}

impl<const N: usize> Planes<N> {
    pub const EMPTY: Self = Self([[0; N]; WORDS]);

    pub fn repeat_first(&mut self, places: std::ops::Range<usize>) {
        for plane in &mut self.0 {
            let first = plane[0];
            plane[places.clone()].fill(first);
        }
    }

    #[inline(always)]
    pub fn packed<R: Rules>(&self, index: usize) -> Packed {
        let mut packed = [0; WORDS];
        for (word, plane) in packed.iter_mut().zip(&self.0).take(const { words_of::<R>() }) {
            *word = plane[index];
        }
        packed
    }

    #[inline(always)]
    pub fn set_packed<R: Rules>(&mut self, index: usize, packed: Packed) {
        for (word, plane) in packed.iter().zip(&mut self.0).take(const { words_of::<R>() }) {
            plane[index] = *word;
        }
    }

    #[inline(always)]
    pub fn get<R: Rules>(&self, index: usize) -> R::Mind {
        unpack(self.packed::<R>(index))
    }

    #[inline(always)]
    pub fn set<R: Rules>(&mut self, index: usize, mind: &R::Mind) {
        self.set_packed::<R>(index, pack(mind));
    }
}
