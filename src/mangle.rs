//! Good text gone bad, for the property tests of our own parsers.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SCRAPS: &[&str] = &[
    "",
    "",
    " ",
    "\n",
    "\r\n",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ";",
    ":",
    ",",
    ".",
    "..",
    "=",
    "*",
    "/",
    "%",
    "+",
    "-",
    "−",
    "\"",
    "“",
    "é",
    "ﬁ",
    "İ",
    "\u{a0}",
    "\u{feff}",
    "\0",
    "0",
    "1",
    "-1",
    "255",
    "32768",
    "999999",
    "99999999999999999999",
    "1e309",
    "nan",
    "d",
    "d0",
    "0d6",
    "200d20",
    "kh",
    " or ",
    " and ",
    "hp ",
    "AC ",
    "Act ",
];

/// Seeded and quick. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn the same tests into a fuzzer.
pub fn config() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { config.rng_seed };
    ProptestConfig { rng_seed, ..config }
}

/// One of `texts`, with a few stretches cut out, repeated or replaced.
pub fn mangled(texts: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let edit =
        (any::<Index>(), prop_oneof![4 => 0..3usize, 1 => 0..60usize], proptest::option::weighted(0.9, select(SCRAPS)));
    (select(texts.to_vec()), prop::collection::vec(edit, 1..5)).prop_map(|(text, edits)| {
        edits.into_iter().fold(text.to_owned(), |mut text, (at, length, scrap)| {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            let range = start..text.floor_char_boundary(start + length);
            let scrap = scrap.map_or_else(|| text[range.clone()].repeat(3), str::to_owned);
            text.replace_range(range, &scrap);
            text
        })
    })
}
