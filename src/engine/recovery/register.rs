//! Numbers the kinds of patient in order of arrival, and counts them. It is asked once for every
//! patient, so the usual answer takes one guess and no branch.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// One mind, with zeros after its end.
pub type Packed = [u32; 5];

const GUESSES: usize = 1 << 17;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub struct Kind {
    pub mind: Packed,
    pub entry: u16,
    pub shared: i16,
}

impl Kind {
    #[inline(always)]
    fn words(self) -> (u64, u64, u64) {
        bytemuck::cast::<_, [u64; 3]>(self).into()
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        FxBuildHasher.hash_one(self.words())
    }

    #[inline(always)]
    fn is(self, other: Self) -> bool {
        let (mine, its) = (self.words(), other.words());
        (mine.0 ^ its.0) | (mine.1 ^ its.1) | (mine.2 ^ its.2) == 0
    }
}

pub struct Register {
    /// The common ones come early, and so share a small part of the cache.
    kinds: Vec<Kind>,
    numbers: HashTable<u32>,
    /// By hash, the number of the first kind that had it.
    guesses: Box<[u16; GUESSES]>,
}

impl Register {
    pub fn new() -> Self {
        Self {
            kinds: Vec::new(),
            numbers: HashTable::new(),
            guesses: vec![0; GUESSES].try_into().expect("that is its length"),
        }
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Adds the `kind` in each of up to 64 `lanes` to `counts`, which has a place for every kind.
    /// Returns how many there were.
    #[inline(always)]
    pub fn count(
        &mut self,
        lanes: impl Iterator<Item = usize>,
        kind: impl Fn(usize) -> Kind,
        counts: &mut Vec<u32>,
    ) -> u64 {
        let (mut missed, mut misses, mut patients) = ([0; 64], 0, 0);
        let (known, known_counts) = (&self.kinds[..], &mut counts[..self.kinds.len()]);
        for lane in lanes {
            let kind = kind(lane);
            let guess = usize::from(self.guesses[kind.hash() as usize % GUESSES]);
            let is_right = known.get(guess).is_some_and(|known| known.is(kind));
            if let Some(count) = known_counts.get_mut(guess) {
                *count += u32::from(is_right);
            }
            missed[misses % 64] = lane as u8;
            (misses, patients) = (misses + usize::from(!is_right), patients + 1);
        }
        for &lane in &missed[..misses] {
            let number = self.number(kind(lane.into()));
            counts.resize(self.kinds.len(), 0);
            counts[number] += 1;
        }
        patients
    }

    #[inline(always)]
    fn number(&mut self, kind: Kind) -> usize {
        if let Some(&number) = self.numbers.find(kind.hash(), |&number| self.kinds[number as usize].is(kind)) {
            return number as usize;
        }
        let (number, guess) = (self.kinds.len(), &mut self.guesses[kind.hash() as usize % GUESSES]);
        if *guess == 0 {
            *guess = u16::try_from(number).unwrap_or(0);
        }
        self.kinds.push(kind);
        self.numbers.insert_unique(kind.hash(), number as u32, |&number| self.kinds[number as usize].hash());
        number
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Kind> {
        self.numbers.clear();
        self.guesses.fill(0);
        self.kinds.drain(..)
    }
}
