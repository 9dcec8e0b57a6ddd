//! Small values laid out for vector code: all their first words together, then all their second words.

use std::marker::PhantomData;

use bytemuck::{CheckedBitPattern, NoUninit, bytes_of, bytes_of_mut, checked};

use super::LANES;
use super::packing::Route;

/// `WORDS` is the most that a value may have.
#[derive(Clone)]
#[repr(align(64))]
pub struct Planes<T, const N: usize = LANES, const WORDS: usize = 7>([[u32; N]; WORDS], PhantomData<T>);

#[inline(always)]
pub const fn words_in<T>() -> usize {
    size_of::<T>().div_ceil(4)
}

#[inline(always)]
pub fn unpack<T: CheckedBitPattern + Default, const W: usize>(packed: [u32; W]) -> T {
    // Only what `set` stored comes here, so the default is never needed; a panic would stop vector code.
    checked::try_pod_read_unaligned(&bytes_of(&packed)[..size_of::<T>()]).unwrap_or_default()
}

impl<T: NoUninit + CheckedBitPattern + Default, const N: usize, const WORDS: usize> Planes<T, N, WORDS> {
    pub const EMPTY: Self = Self([[0; N]; WORDS], PhantomData);
    const USED: usize = words_in::<T>();

    /// One value, with zeros after its end.
    #[inline(always)]
    pub fn packed<const W: usize>(&self, index: usize) -> [u32; W] {
        const { assert!(Self::USED <= W, "this needs more words") };
        let mut packed = [0; W];
        for (word, plane) in packed.iter_mut().zip(&self.0).take(Self::USED) {
            *word = plane[index];
        }
        packed
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        unpack(self.packed::<WORDS>(index))
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: &T) {
        let mut packed = [0u32; WORDS];
        bytes_of_mut(&mut packed)[..size_of::<T>()].copy_from_slice(bytes_of(value));
        for (word, plane) in packed.iter().zip(&mut self.0).take(Self::USED) {
            plane[index] = *word;
        }
    }

    /// For a change to its first four bytes alone.
    #[inline(always)]
    pub fn set_first_word(&mut self, index: usize, value: &T) {
        self.0[0][index] = bytemuck::pod_read_unaligned(&bytes_of(value)[..4]);
    }

    #[inline(always)]
    pub fn copy(&mut self, from: usize, to: usize) {
        for plane in self.0.iter_mut().take(Self::USED) {
            plane[to] = plane[from];
        }
    }

    /// Out of line, so that it does not entangle the loop that follows it.
    #[inline(never)]
    pub fn repeat_first(&mut self, places: std::ops::Range<usize>) {
        for plane in &mut self.0[..Self::USED] {
            let first = plane[0];
            plane[places.clone()].fill(first);
        }
    }
}

impl<T, const FROM: usize, const TO: usize, const WORDS: usize> Route<FROM, TO>
    for (&Planes<T, FROM, WORDS>, &mut Planes<T, TO, WORDS>)
{
    #[inline(always)]
    fn each(&mut self, copy: &mut impl FnMut(&[u32; FROM], &mut [u32; TO])) {
        for word in 0..words_in::<T>() {
            copy(&self.0.0[word], &mut self.1.0[word]);
        }
    }
}
