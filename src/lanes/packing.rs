//! Moving some lanes into a queue, side by side, and back again. AVX-512 has an instruction for each.

#[cfg(target_arch = "x86_64")]
use {
    super::WIDTH,
    bytemuck::must_cast,
    std::arch::x86_64::{_mm512_mask_expand_epi32, _mm512_maskz_compress_epi32},
};

use multiversion::target::match_target;

use super::{LANES, Lanes, each, for_each_processor};

/// Planes to copy from, each paired with the one to copy to.
pub trait Route<const FROM: usize, const TO: usize> {
    fn each(&mut self, copy: &mut impl FnMut(&[u32; FROM], &mut [u32; TO]));
}

impl<T: bytemuck::Pod, const FROM: usize, const TO: usize> Route<FROM, TO> for (&[T; FROM], &mut [T; TO]) {
    #[inline(always)]
    fn each(&mut self, copy: &mut impl FnMut(&[u32; FROM], &mut [u32; TO])) {
        copy(bytemuck::must_cast_ref(self.0), bytemuck::must_cast_mut(self.1));
    }
}

/// One route, and then another.
pub struct And<A, B>(pub A, pub B);

impl<A: Route<FROM, TO>, B: Route<FROM, TO>, const FROM: usize, const TO: usize> Route<FROM, TO> for And<A, B> {
    #[inline(always)]
    fn each(&mut self, copy: &mut impl FnMut(&[u32; FROM], &mut [u32; TO])) {
        self.0.each(copy);
        self.1.each(copy);
    }
}

for_each_processor! {
    /// Copies `lanes` to the queue from `at`. It may change any of the `LANES` places from there.
    pub fn pack<T: Route<LANES, N>, const N: usize>(lanes: Lanes, at: usize, mut route: T) {
        assert!(at <= N - LANES);
        match_target! {
            "x86_64+avx512f" => route.each(&mut |from, to| {
                for (&vector, (mask, place)) in from.as_chunks::<WIDTH>().0.iter().zip(vectors(lanes)) {
                    let packed: [u32; WIDTH] = must_cast(_mm512_maskz_compress_epi32(mask, must_cast(vector)));
                    to[at + place..][..WIDTH].copy_from_slice(&packed);
                }
            }),
            _ => for (place, lane) in (at..).zip(each(lanes)) {
                route.each(&mut |from, to| to[place % N] = from[lane]);
            },
        }
    }

    /// Copies the queue from `at` back to `lanes`.
    pub fn spread<T: Route<N, LANES>, const N: usize>(lanes: Lanes, at: usize, mut route: T) {
        assert!(at <= N - LANES);
        match_target! {
            "x86_64+avx512f" => route.each(&mut |from, to| {
                for (vector, (mask, place)) in to.as_chunks_mut::<WIDTH>().0.iter_mut().zip(vectors(lanes)) {
                    let packed = from[at + place..][..WIDTH].as_chunks::<WIDTH>().0[0];
                    *vector = must_cast(_mm512_mask_expand_epi32(must_cast(*vector), mask, must_cast(packed)));
                }
            }),
            _ => for (place, lane) in (at..).zip(each(lanes)) {
                route.each(&mut |from, to| to[lane] = from[place % N]);
            },
        }
    }
}

/// For each vector, its lanes and how many come before them.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn vectors(lanes: Lanes) -> [(u16, usize); 4] {
    let vector = |first: u32| ((lanes >> first) as u16, (lanes & ((1 << first) - 1)).count_ones() as usize);
    [vector(0), vector(16), vector(32), vector(48)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::StreamKey;

    #[test]
    fn lanes_are_packed_in_order_and_spread_to_where_they_came_from() {
        let from: [u32; LANES] = std::array::from_fn(|lane| lane as u32 + 1);
        for lanes in (0..200).map(|word| StreamKey::default().word(word)).chain([0, Lanes::MAX]) {
            let (mut queue, mut back) = ([0u32; 2 * LANES], [0u32; LANES]);
            pack(lanes, 37, (&from, &mut queue));
            spread(lanes, 37, (&queue, &mut back));
            assert!(each(lanes).zip(&queue[37..]).all(|(lane, &packed)| packed == from[lane]));
            assert!((0..LANES).all(|lane| back[lane] == from[lane] * (lanes >> lane & 1) as u32));
        }
    }
}
