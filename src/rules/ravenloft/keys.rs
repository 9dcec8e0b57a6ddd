//! What a `ravenloft` scenario may say, and what it reports.

use crate::format::Shape::{Flag, Table, Time};
use crate::format::key;
use crate::rules::shared::{flesh, hazard, healing, psyche, save};
use crate::rules::{Kind, Spec};

pub const SPEC: &Spec = &Spec {
    name: "ravenloft",
    title: "Ravenloft sanity pool",
    character: &[psyche::KEYS, save::WILL, flesh::KEYS],
    steps: &[
        Kind {
            name: "exposure",
            help: "A Will save, or sanity damage",
            keys: &[
                psyche::EXPOSURE,
                &[key("great_old_one", Flag, "A full loss to it gives the greater madness").or("false")],
            ],
        },
        psyche::ABILITY_DAMAGE,
        hazard::KIND,
    ],
    methods: &["rest", "therapy", "stay", "magic"],
    care: healing::KEYS,
    rulings: &[save::NATURAL_ROLLS.or("true")],
    tables: &[
        healing::TABLES,
        &[key(
            "stay",
            Table(&[key("period", Time, "How long a stay takes to cure a greater madness").or("30 days")]),
            "A stay in care",
        )],
        flesh::TABLES,
    ],
    shares: psyche::SHARES,
    gauges: &[psyche::DAMAGE],
    mad: "has an active lesser or greater madness",
    lost_one: None,
    starter: include_str!("starter.toml"),
};
