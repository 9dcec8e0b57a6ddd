//! What a `mythos` scenario may say, and what it reports.

use crate::format::Shape::{self, List, Number, Table, Text};
use crate::format::{Key, Knob, key};
use crate::rules::shared::{AMOUNT, DC, dc, flesh, hazard, healing, psyche, save};
use crate::rules::{Kind, Measure, Spec};

const CR: Key = key("cr", Shape::Fraction(0, 1000), "The creature's Challenge Rating, such as 3 or \"1/2\"")
    .advised(Knob::Turn(1, "the CR of"));
const LEVEL: Key = key("level", Number(0, 100), "The spell's level");
const FACTOR: Shape = Shape::Fraction(0, 10);
const BASE: Shape = Number(-100, 100);

/// A row of the table with a set DC and dice.
macro_rules! sight {
    ($name:literal, $dc:literal, $fail:literal, $pass:literal) => {
        key(
            $name,
            Table(&[
                key("dc", DC, "The DC").or($dc),
                key("fail", AMOUNT, "Damage on a failure").or($fail),
                key("pass", AMOUNT, "Damage on a pass").or($pass),
            ]),
            "A first sight",
        )
    };
}

/// A row whose damage is a multiple of a level or CR, with its other keys.
macro_rules! scaled {
    ($name:literal, $fail:literal, $pass:literal $(, $other:expr)*) => {
        key(
            $name,
            Table(&[
                $($other,)*
                key("fail", FACTOR, "Damage on a failure, per level or CR").or($fail),
                key("pass", FACTOR, "Damage on a pass, per level or CR").or($pass),
            ]),
            "A situation that grows with a level or CR",
        )
    };
}

const DC_PLUS: Key = key("dc", BASE, "The DC, before the level or CR is added");

const SITUATIONS: &[Key] = &[
    sight!("corpse", "10", "1d3", "0"),
    sight!("gruesome", "12", "1d6", "1"),
    sight!("tome", "20", "1d6", "1"),
    key(
        "creature",
        Table(&[
            DC_PLUS.or("10"),
            key("bands", List(&Number(0, 1000)), "The middle band runs from the first CR to the second").or("[10, 20]"),
            key("fail", List(&FACTOR), "Damage on a failure per CR, in each band").or(r#"["1/2", 1, 2]"#),
            key("pass", List(&FACTOR), "Damage on a pass per CR, in each band").or(r#"["1/4", "1/2", 1]"#),
        ]),
        "The first sight of a creature",
    ),
    scaled!("learn_spell", "1", "1/2", DC_PLUS.or("15")),
    scaled!("cast_spell", "1", "1/2", DC_PLUS.or("10")),
    scaled!("mythos_creature", "2", "1", DC_PLUS.or("10")),
    scaled!("mythos_save", "1", "1/2"),
    scaled!("lose_concentration", "1", "1/2", key("dc", BASE, "The DC").or("20")),
    key("therapy_dc", List(&BASE), "The ally's DC below the edge, and from it on").or("[15, 20]"),
];

pub const SPEC: &Spec = &Spec {
    name: "mythos",
    title: "Mythos situation table",
    character: &[psyche::KEYS, save::WILL, flesh::KEYS],
    steps: &[
        Kind { name: "exposure", help: "A Will save, or sanity damage", keys: &[psyche::EXPOSURE] },
        Kind { name: "corpse", help: "A dead body; only her first counts", keys: &[] },
        Kind { name: "gruesome", help: "A gruesome scene; only her first counts", keys: &[] },
        Kind {
            name: "creature",
            help: "An aberration, outsider or undead; the first of each source counts",
            keys: &[&[CR]],
        },
        Kind { name: "tome", help: "A mythos tome; the first reading of each source counts", keys: &[] },
        Kind { name: "learn-spell", help: "Learning a mythos spell", keys: &[&[LEVEL]] },
        Kind { name: "cast-spell", help: "Casting a mythos spell, which gets easier each time", keys: &[&[LEVEL]] },
        Kind {
            name: "mythos-creature",
            help: "Meeting mythos creatures, which gets easier each time",
            keys: &[&[
                CR,
                key(
                    "creatures",
                    List(&Table(&[key("source", Text, "The kind of creature"), CR])),
                    "Several kinds, met together",
                ),
            ]],
        },
        Kind {
            name: "mythos-save",
            help: "A save against a mythos effect, whose natural 1 calls for a sanity save",
            keys: &[&[dc("The effect's DC"), LEVEL]],
        },
        Kind { name: "lose-concentration", help: "Losing hold of a mythos spell", keys: &[&[LEVEL]] },
        psyche::ABILITY_DAMAGE,
        hazard::KIND,
    ],
    methods: &["rest", "therapy", "magic"],
    care: healing::KEYS,
    rulings: &[save::NATURAL_ROLLS.or("true")],
    tables: &[SITUATIONS, healing::TABLES, flesh::TABLES],
    shares: psyche::SHARES,
    gauges: &[psyche::DAMAGE, Measure::new("madnesses", "Madnesses gained per character")],
    mad: "has an active lesser or greater madness",
    lost_one: Some("has taken damage up to her whole sanity score"),
    starter: include_str!("starter.toml"),
};
