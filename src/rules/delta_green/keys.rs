//! What a `delta-green` scenario may say, and what it reports.

use super::bonds::Policy;
use super::trauma::{Nature, adapted};
use crate::format::Shape::{Dice, Flag, Number, Share, Table, Time, Word};
use crate::format::{Key, key};
use crate::rules::shared::{AMOUNT, flesh, hazard, percentile};
use crate::rules::{Kind, Measure, Spec};

const CHARACTER: &[Key] = &[
    key("pow", Dice(1, 40), "Her POW; SAN starts at five times this, and WP equal to it").or("4d6kh3"),
    percentile::SAN,
    key("unnatural", Number(0, 99), "Her Unnatural skill; SAN cannot pass 99 less this").or("0"),
    key("bonds", Number(0, 20), "How many Bonds she has").or("3"),
    key("charisma", Number(1, 40), "Her CHA, at which each Bond starts").or("12"),
    percentile::WILL,
];

const TABLES: &[Key] = &[
    key("shock", Number(1, 1000), "The single loss that is temporary insanity").or("5"),
    key("adaptation", Number(1, 100), "The losses in a row that make her adapted").or("3"),
    key("adaptation_loss", Dice(0, 100), "What adapting costs, under the ruling `adaptation_costs`").or("1d6"),
    key("projection", Dice(0, 100), "The WP that projecting spends").or("1d4"),
    key("willpower_per_day", Number(0, 100), "WP back each day").or("3"),
    key(
        "therapy",
        Table(&[
            key("period", Time, "The time between home scenes").or("1 month"),
            key("chance", Share, "The chance that therapy helps").or("50%"),
            key("gain", AMOUNT, "SAN gained when it helps").or("1d6"),
            key("bond_cost", Number(0, 100), "What each period takes from a Bond").or("1"),
        ]),
        "Therapy between operations",
    ),
];

pub const SPEC: &Spec = &Spec {
    name: "delta-green",
    title: "Delta Green",
    character: &[CHARACTER, flesh::KEYS],
    steps: &[
        Kind {
            name: "exposure",
            help: "A SAN roll",
            keys: &[&[percentile::LOSS, key("nature", Word(Nature::WORDS), "The kind of threat").or("unnatural")]],
        },
        percentile::REWARD,
        hazard::KIND,
    ],
    methods: &["therapy"],
    care: &[],
    rulings: &[
        key("projection", Word(Policy::WORDS), "When she projects a loss onto a Bond").or("never"),
        key("adaptation_costs", Flag, "Adapting to violence costs her Bonds, and to helplessness her POW").or("false"),
    ],
    tables: &[TABLES, flesh::TABLES],
    shares: &[
        percentile::TEMPORARY,
        (adapted(Nature::Violence), Measure::new("adapted.violence", "Adapted to violence")),
        (adapted(Nature::Helplessness), Measure::new("adapted.helplessness", "Adapted to helplessness")),
    ],
    gauges: &[
        percentile::TRACK,
        Measure::new("disorders", "Disorders per character"),
        Measure::new("bond_points", "Points left in her Bonds, per character"),
    ],
    mad: "has a disorder",
    lost_one: Some("has reached SAN 0"),
    starter: include_str!("starter.toml"),
};
