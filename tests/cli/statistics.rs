//! The sampler, the solver and the intervals, each held against the others.

use alienist::{Options, Scenario};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::desk::*;

struct Menu {
    system: &'static str,
    sheets: &'static [&'static str],
    steps: &'static [&'static str],
    care: &'static [&'static str],
    rulings: &'static [&'static str],
}

const PSYCHES: &[&str] =
    &["wisdom = '1d4+4', charisma = 6, intelligence = 5", "will = '1d3', charisma = 14, intelligence = 3, wisdom = 3"];
const ABILITY_DAMAGE: &str = "kind = 'ability-damage', ability = 'wisdom', amount = '1d4'";

const MENUS: [Menu; 6] = [
    Menu {
        system: "dcc",
        sheets: &[
            "intelligence = 7, personality = '1d2+7', agility = 13, stamina = 9, augur = 'none'",
            "intelligence = 9, personality = 6, level = 2, luck = 12, agility = 9, stamina = 6, augur = 22, will = 2",
        ],
        steps: &[
            "kind = 'exposure', dc = 9, source = 'idol'",
            "kind = 'exposure', dc = '1d2+10', source = 'idol', bonus = 2",
            "kind = 'catastrophe', dc = 8",
            "kind = 'contact', hd = 3",
            "kind = 'gaslighting', perpetrator = -3, effect = ['paranoia', 'horrified']",
            "kind = 'trigger', event = 'betrayal'",
            "kind = 'trigger', event = 'contradiction'",
            "kind = 'trigger', event = 'vision', dc = 9, subdual = '1d8'",
            "kind = 'hazard', check = 'personality', dc = 9, drain = { ability = 'intelligence', amount = 2 }",
            "kind = 'hazard', save = 'fortitude', dc = 12, fail = 4, drain = { ability = 'stamina', amount = 1 }",
        ],
        care: &[
            "method = 'rest'",
            "method = 'hypnosis', skill = 4",
            "method = 'sanitarium', quality = '1d2'",
            "method = 'magic'",
        ],
        rulings: &[
            "",
            "shattered = 'survives', crisis_lethality = 0.5",
            "repeat_failure = 'escalate', natural_rolls = true",
            "luck_burning = 'to-survive', negative_level_penalty = 1",
        ],
    },
    Menu {
        system: "planescape",
        sheets: &["rating = '1d6+10'", "rating = '1d4*14', will = 9", "innate = true, rating = 29"],
        steps: &[
            "kind = 'exposure', dc = 16, source = 'wind'",
            "kind = 'contact', hd = '1d4*2'",
            "kind = 'psyching', perpetrator = 3",
            "kind = 'level-up'",
            "kind = 'trigger', event = 'injury'",
            "kind = 'trigger', event = 'threat'",
        ],
        care: &["method = 'none'"],
        rulings: &["", "gain_past_16 = true", "natural_rolls = false, threat_rating = 41"],
    },
    Menu {
        system: "ravenloft",
        sheets: PSYCHES,
        steps: &[
            "kind = 'exposure', dc = 14, fail = '2d8', pass = 1",
            "kind = 'exposure', dc = 12, fail = '1d20', great_old_one = true",
            ABILITY_DAMAGE,
        ],
        care: &[
            "method = 'rest'",
            "method = 'therapy', ally = 3",
            "method = 'stay'",
            "method = 'magic', spell = 'limited-wish', every = '5 days'",
        ],
        rulings: &["", "natural_rolls = false"],
    },
    Menu {
        system: "mythos",
        sheets: PSYCHES,
        steps: &[
            "kind = 'gruesome'",
            "kind = 'tome', source = 'codex'",
            "kind = 'creature', cr = 12",
            "kind = 'cast-spell', level = 3, source = 'ward'",
            "kind = 'mythos-creature', creatures = [{ source = 'a', cr = 2 }, { source = 'b', cr = 3 }]",
            "kind = 'mythos-save', dc = 15, level = 6",
            ABILITY_DAMAGE,
        ],
        care: &["method = 'rest'", "method = 'therapy', ally = 4", "method = 'magic', spell = 'restoration'"],
        rulings: &["", "natural_rolls = false"],
    },
    Menu {
        system: "coc7",
        sheets: &["pow = '1d3*15', intelligence = 60", "san = 52, intelligence = '1d2*40'"],
        steps: &[
            "kind = 'exposure', loss = '1/1d10'",
            "kind = 'exposure', loss = '0/2d4', creature = true, source = 'ghoul'",
            "kind = 'reward', amount = '1d6'",
        ],
        care: &["method = 'private-care'", "method = 'institution'"],
        rulings: &[""],
    },
    Menu {
        system: "delta-green",
        sheets: &["pow = '1d3+5', charisma = 3", "pow = 9, san = 14"],
        steps: &[
            "kind = 'exposure', loss = '1/1d10'",
            "kind = 'exposure', loss = '1/1d3', nature = 'violence'",
            "kind = 'reward', amount = '1d4'",
        ],
        care: &["method = 'therapy'"],
        rulings: &["", "projection = 'always', adaptation_costs = true", "projection = 'to-avoid-insanity'"],
    },
];

fn scenarios(menu: &'static Menu) -> impl Strategy<Value = String> {
    let common = [
        "kind = 'hazard', save = 'reflex', dc = 9, fail = '1d6', pass = 'half'",
        "kind = 'hazard', save = 'will', dc = 6, fail = 'death'",
    ];
    let frames = ["", "", ", chance = 0.6", ", repeat = 2", ", repeat = 2, every = '13 hours'", ", who = ['B']"];
    let step = prop_oneof![
        8 => (select([menu.steps, menu.steps, &common].concat()), select(frames.to_vec())).prop_map(|(step, frame)| format!("{{ {step}{frame} }}")),
        1 => select(["3 hours", "9 days"].to_vec()).prop_map(|time| format!("{{ kind = 'wait', time = '{time}' }}")),
        1 => select(menu.care).prop_map(|care| format!("{{ kind = 'downtime', time = '32 days', {care} }}")),
    ];
    let layouts = [
        ["", "", ""],
        ["", "one_of = 'fork',", "one_of = 'fork', weight = 3,"],
        ["chance = 0.5, time = '2 hours',", "who = ['A'],", ""],
    ];
    let rooms = (select(layouts.to_vec()), prop::collection::vec(step, 4));
    (select(menu.sheets), select(menu.sheets), rooms, select(menu.care), select(menu.rulings)).prop_map(
        |(a, b, (doors, steps), care, rulings)| {
            format!(
                "system = '{}'\nplayers = 2\nrulings = {{ {rulings} }}\nrecovery = {{ horizon = '2 years', {care} }}\n\
             party = [{{ name = 'A', count = 2, hp = 6, {a} }}, {{ name = 'B', hp = 4, {b} }}]\n\
             room = [{{ {} step = [{}, {}] }}, {{ {} step = [{}] }}, {{ {} step = [{}] }}]",
                menu.system, doors[0], steps[0], steps[1], doors[1], steps[2], doors[2], steps[3]
            )
        },
    )
}

/// Holds every figure of a sample to its exact one, and returns how many there were.
fn compare(place: &str, sampled: &Value, exact: &Value) -> usize {
    if let (Some(found), Some(truth)) = (sampled["mean"].as_f64(), exact["mean"].as_f64()) {
        // A mean of something too rare to be seen has no width to go by.
        let slack = 3.0 * half_width(sampled) + 1e-3 * truth.max(1.0);
        assert!((found - truth).abs() <= slack, "{place} is {sampled}, not {truth}");
        return 1;
    }
    match (sampled, exact) {
        // A day of recovery can rest on a handful of patients; the coverage test holds those.
        (Value::Object(sampled), _) => {
            let figures =
                sampled.iter().filter(|(name, _)| *name != "recovery" && !name.starts_with("recovery_days_p"));
            figures.map(|(name, value)| compare(&format!("{place}.{name}"), value, &exact[name])).sum()
        }
        (Value::Array(sampled), Value::Array(exact)) => sampled
            .iter()
            .zip(exact)
            .zip(1..)
            .map(|((sampled, exact), number)| compare(&format!("{place}.{number}"), sampled, exact))
            .sum(),
        _ => 0,
    }
}

#[test]
fn the_sampler_and_the_solver_agree_on_generated_scenarios() {
    let (desk, mut runner) = (Desk::new(), TestRunner::deterministic());
    let cases: usize = std::env::var("SCENARIOS").map_or(12, |cases| cases.parse().unwrap());
    for menu in &MENUS {
        for _ in 0..if menu.system == "dcc" { 2 * cases } else { cases } {
            let text = scenarios(menu).new_tree(&mut runner).unwrap().current();
            desk.write("s.toml", &text);
            assert!(
                compare(&format!("{text}\n"), &desk.json("run s.toml -n 50k"), &desk.json("run s.toml --exact")) > 50
            );
        }
    }
}

#[test]
fn intervals_cover_the_exact_answer_95_times_in_100() {
    const SEEDS: u64 = 400;
    // One roll decides for the whole party, so its characters are far from independent.
    let scenario = Scenario::parse(
        "system = 'dcc'\nparty = [{ count = 8, intelligence = 9, personality = 11 }]\nrecovery = { method = 'sanitarium', horizon = '2 years' }\n\
         step = [{ kind = 'exposure', dc = '1d3*4', chance = 0.5 }, { kind = 'hazard', fail = 'death', chance = 0.002 }]",
    )
    .unwrap();
    let exact = scenario.run(&Options { exact: true, ..Options::default() }).unwrap();
    let run = |seed| scenario.run(&Options { campaigns: Some(3000), seed: Some(seed), ..Options::default() }).unwrap();
    let runs: Vec<_> = (0..SEEDS).map(run).collect();
    let usual = ["dead", "lost_one", "any_dead", "survivors", "step.1.mad", "recovered", "recovery_days"];
    // A rare event comes in whole numbers, and so does a day, so theirs may cover more.
    let lumpy = ["dead.trap", "wipe", "effect.nightmares", "recovery_days_p50"];
    for (name, most) in usual.map(|name| (name, 0.985)).into_iter().chain(lumpy.map(|name| (name, 1.0))) {
        let truth = exact.metric(name).unwrap().mean.unwrap();
        let covers = |estimate: alienist::Estimate| {
            estimate.low.is_some_and(|low| low <= truth) && estimate.high.is_none_or(|high| truth <= high)
        };
        let coverage = runs.iter().filter(|run| covers(run.metric(name).unwrap())).count() as f64 / SEEDS as f64;
        assert!((0.915..=most).contains(&coverage), "{name} is covered {coverage} of the time");
    }
}

#[test]
fn a_paired_difference_has_under_a_quarter_of_the_variance() {
    let variants = &Desk::new().json(&format!("compare {GAUNTLET} --against step.4.dc=10 -n 200k"))["variants"];
    for metric in ["dead", "lost_one", "mad", "sane"] {
        let apart: f64 = [0, 1].map(|variant| half_width(&variants[variant]["metrics"][metric]).powi(2)).iter().sum();
        let ratio = half_width(&variants[1]["differences"][metric]).powi(2) / apart;
        assert!(ratio <= 0.25, "{metric}: {ratio}");
    }
}

#[test]
fn a_precision_is_reached_or_the_cap_is_named() {
    let desk = Desk::new();
    let run = desk.json(&format!("run {ONE_SAVE} --precision 0.3%"));
    assert!(half_width(&run["metrics"]["any_lost_one"]) <= 0.003 && run["campaigns"] == 40_000, "{}", run["campaigns"]);
    has(&desk.ok(&format!("run {ONE_SAVE} --precision 0.01% -n 20k")), &["Stopped at the cap"]);
}
