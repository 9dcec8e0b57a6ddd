//! What a `coc7` scenario may say, and what it reports.

use crate::format::Shape::{Dice, Flag, Number, Table, Time};
use crate::format::{Key, key};
use crate::rules::shared::{AMOUNT, flesh, hazard, percentile};
use crate::rules::{Kind, Measure, Spec};

const CHARACTER: &[Key] = &[
    key("pow", Dice(0, 200), "Her POW, as a percentage; SAN starts equal to it").or("3d6*5"),
    percentile::SAN,
    key("intelligence", Dice(0, 200), "Her INT, as a percentage").or("(2d6+6)*5"),
    key("cthulhu_mythos", Number(0, 99), "Her Cthulhu Mythos skill; SAN cannot pass 99 less this").or("0"),
    percentile::WILL,
];

const TABLES: &[Key] = &[
    key("shock", Number(1, 1000), "The single loss that calls for an INT roll").or("5"),
    key("temporary_hours", Dice(0, 1000), "How many hours temporary insanity lasts").or("1d10"),
    key("daily_part", Number(1, 100), "Losing one part in this many in a day is indefinite insanity").or("5"),
    key(
        "care",
        Table(&[
            key("period", Time, "The time between rolls").or("1 month"),
            key("private", Number(0, 100), "The highest d100 on which private care helps").or("95"),
            key("institution", Number(0, 100), "The highest d100 on which an institution helps").or("50"),
            key("setback", Number(1, 101), "The lowest d100 that is a setback").or("96"),
            key("gain", AMOUNT, "SAN gained when it helps").or("1d3"),
            key("loss", AMOUNT, "SAN lost in a setback").or("1d6"),
        ]),
        "Care for indefinite insanity",
    ),
];

pub const SPEC: &Spec = &Spec {
    name: "coc7",
    title: "Call of Cthulhu, 7th edition",
    character: &[CHARACTER, flesh::KEYS],
    steps: &[
        Kind {
            name: "exposure",
            help: "A SAN roll",
            keys: &[&[
                percentile::LOSS,
                key("creature", Flag, "The source is a kind of creature, which she gets used to").or("false"),
            ]],
        },
        percentile::REWARD,
        hazard::KIND,
    ],
    methods: &["private-care", "institution"],
    care: &[],
    rulings: &[],
    tables: &[TABLES, flesh::TABLES],
    shares: &[
        percentile::TEMPORARY,
        (super::INDEFINITE, Measure::new("indefinite_insanity", "Ever suffered indefinite insanity")),
    ],
    gauges: &[percentile::TRACK, Measure::new("bouts", "Bouts of madness per character")],
    mad: "is indefinitely insane",
    lost_one: Some("has reached SAN 0"),
    starter: include_str!("starter.toml"),
};
