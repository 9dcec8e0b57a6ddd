//! Whatever is done to a scenario or a flag, the answer is a result or an error, never a panic.

use proptest::prelude::*;

use super::Scenario;
use crate::analysis::sweep::Axis;
use crate::analysis::{Options, Target};
use crate::mangle::{config, mangled};
use crate::rules::SYSTEMS;

const FUNNEL: &str = include_str!("../../scenarios/salt-house.toml");

fn plays(scenario: crate::Result<Scenario>) {
    match scenario {
        Ok(scenario) => drop(scenario.run(&Options { campaigns: Some(2), ..Options::default() }).unwrap()),
        Err(error) => assert!(error.to_string().contains("-->"), "this error has no place: {error}"),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_scenario_panics(text in mangled(&SYSTEMS.iter().map(|spec| spec.starter).chain([FUNNEL]).collect::<Vec<_>>())) {
        plays(Scenario::parse(&text));
    }

    #[test]
    fn no_path_dice_or_duration_panics(setting in mangled(&[
        "step.song.dc=(2d6 + dread) * 3 / 2 - 4d6kh3",
        "room.flue.step.1.fail=1d8-5",
        "party.Peasant.will=d% / 10",
        "room.*.time=1 week, 2.5 days",
        "recovery.horizon=dread years",
        "tables.loss={ minor = \"1d4\", major = 20 }",
        "tables.bands=[1, 6, 11, 16]",
        "step.eels.surprise_chance=1 in 6",
    ])) {
        plays(Scenario::parse(FUNNEL).unwrap().with(&setting));
    }

    #[test]
    fn no_range_or_target_panics(flag in mangled(&["step.song.dc=8..20:2,[1,2]", "x=0%..100%:12.5%", "room.choir.dead<=10%", "recovery_days=2 years"])) {
        let axis = Axis::parse("--vary", &flag).map(|axis| assert!(!axis.values.is_empty()));
        let target = Target::parse(&flag, None, &Scenario::parse(FUNNEL).unwrap().outline).map(|target| assert!(target.value.is_finite()));
        [axis.err(), target.err()].into_iter().flatten().for_each(|error| drop(error.to_string()));
    }
}
