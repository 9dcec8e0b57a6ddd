//! Numbers the kinds of patient in order of arrival, and counts them. It is asked once for every
//! patient, so the usual answer takes one guess and no branch.

use hashbrown::HashTable;

use crate::lanes::{LANES, Planes, WIDTH, for_each_processor, words_in};
use crate::rules::{Care, Rules};

const GUESS_BITS: u32 = 17;
pub const SEATS: usize = 8 * LANES;

#[derive(Clone, Copy)]
pub struct Kind {
    /// With zeros after its end.
    pub mind: [u32; 5],
    /// Her entry, above the shared roll.
    label: u32,
}

impl Kind {
    pub fn entry(self) -> u32 {
        self.label >> 16
    }

    pub fn shared(self) -> i32 {
        (self.label as i16).into()
    }

    /// In 32 bits, so that it is vector code. Its top bits are the best mixed.
    #[inline(always)]
    fn hash(self) -> u32 {
        let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b9);
        let [a, b, c, d, e] = self.mind;
        mix(mix(mix(mix(mix(mix(0, self.label), e), d), c), b), a)
    }

    fn wide_hash(self) -> u64 {
        u64::from(self.hash()) << 32 | u64::from(self.hash().swap_bytes())
    }

    #[inline(always)]
    fn is(self, other: Self, words: usize) -> bool {
        (0..words).fold(self.label ^ other.label, |differs, word| differs | self.mind[word] ^ other.mind[word]) == 0
    }
}

/// Where in `Register::guesses` a hash is looked up.
#[inline(always)]
fn guess_for(hash: u32) -> usize {
    (hash >> (32 - GUESS_BITS)) as usize
}

/// Patients of one entry who have yet to be counted.
pub struct WaitingRoom<R: Rules> {
    pub minds: Planes<R::Mind, SEATS>,
    pub shared: [i32; SEATS],
    pub entry: u16,
    pub len: usize,
}

impl<R: Rules> WaitingRoom<R> {
    pub const EMPTY: Self = Self { minds: Planes::EMPTY, shared: [0; _], entry: 0, len: 0 };

    #[inline(always)]
    fn kind(&self, seat: usize) -> Kind {
        Kind { mind: self.minds.packed(seat), label: u32::from(self.entry) << 16 | u32::from(self.shared[seat] as u16) }
    }
}

pub struct Register {
    /// The common ones come early, and so share a small part of the cache.
    kinds: Vec<Kind>,
    numbers: HashTable<u32>,
    /// By hash, the number of the first kind that had it.
    guesses: Box<[u16; 1 << GUESS_BITS]>,
}

impl Register {
    pub fn new() -> Self {
        let guesses = vec![0; 1 << GUESS_BITS].try_into().expect("that is its length");
        Self { kinds: Vec::new(), numbers: HashTable::new(), guesses }
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Empties the room into `counts`, which has a place for every kind.
    pub fn count<R: Rules>(
        &mut self,
        rules: &R,
        care: &Care<R::Treatment>,
        room: &mut WaitingRoom<R>,
        counts: &mut Vec<u32>,
    ) {
        let mut guesses = examine(rules, care, room);
        let (mut missed, mut misses, words) = ([0; SEATS], 0, words_in::<R::Mind>());
        let (known, known_counts) = (&self.kinds[..], &mut counts[..self.kinds.len()]);
        let waiting = std::mem::take(&mut room.len).min(SEATS);
        // In a loop of their own, many of these wait on the cache at once.
        for guess in &mut guesses[..waiting] {
            *guess = self.guesses[guess_for(*guess)].into();
        }
        for (seat, &guess) in guesses[..waiting].iter().enumerate() {
            let guess = guess as usize;
            let is_right = known.get(guess).is_some_and(|known| known.is(room.kind(seat), words));
            if let Some(count) = known_counts.get_mut(guess) {
                *count += u32::from(is_right);
            }
            missed[misses % SEATS] = seat as u16;
            misses += usize::from(!is_right);
        }
        for &seat in &missed[..misses] {
            let number = self.number(room.kind(seat.into()), words);
            counts.resize(self.kinds.len(), 0);
            counts[number] += 1;
        }
    }

    #[inline(always)]
    fn number(&mut self, kind: Kind, words: usize) -> usize {
        if let Some(&number) =
            self.numbers.find(kind.wide_hash(), |&number| self.kinds[number as usize].is(kind, words))
        {
            return number as usize;
        }
        let (number, guess) = (self.kinds.len(), &mut self.guesses[guess_for(kind.hash())]);
        if *guess == 0 {
            *guess = u16::try_from(number).unwrap_or(0);
        }
        self.kinds.push(kind);
        self.numbers.insert_unique(kind.wide_hash(), number as u32, |&number| self.kinds[number as usize].wide_hash());
        number
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Kind> {
        self.numbers.clear();
        self.guesses.fill(0);
        self.kinds.drain(..)
    }
}

for_each_processor! {
    /// Makes each mind a patient's, and returns their hashes.
    fn examine<R: Rules>(rules: &R, care: &Care<R::Treatment>, room: &mut WaitingRoom<R>) -> [u32; SEATS] {
        let end = room.len.next_multiple_of(WIDTH).min(SEATS);
        room.minds.repeat_first(room.len..end);
        for seat in 0..end {
            let mut mind = room.minds.get(seat);
            rules.settle(&mut mind);
            room.minds.set(seat, &rules.as_patient(care, mind));
        }
        let mut hashes = [0; SEATS];
        for (seat, hash) in hashes[..end].iter_mut().enumerate() {
            *hash = room.kind(seat).hash();
        }
        hashes
    }
}
