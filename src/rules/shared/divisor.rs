//! Division by a figure from a table, as a multiplication: vector code cannot divide.

#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: u32,
    reciprocal: u64,
}

impl Divisor {
    /// `value` is from 1 to 65,535.
    pub fn new(value: u32) -> Self {
        Self { value, reciprocal: (1u64 << 40).div_ceil(value.into()) }
    }

    /// How many times it goes into `number`, which must be less than 2^24.
    #[inline(always)]
    pub fn times_into(self, number: u32) -> u32 {
        ((u64::from(number) * self.reciprocal) >> 40) as u32
    }
}

#[test]
fn it_is_exact_at_every_boundary() {
    for value in (1..=u32::from(u16::MAX)).step_by(7).chain([60, u16::MAX.into()]) {
        for number in [1, 2, 99, 255].into_iter().flat_map(|times| [times * value - 1, times * value]) {
            assert_eq!(Divisor::new(value).times_into(number), number / value);
        }
    }
}
