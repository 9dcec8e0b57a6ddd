//! The single edits that move a scenario furthest toward a target.

use super::{Estimate, Monitor, Options, Outcome, Target, run_together};
use crate::error::Result;
use crate::metric::{FATES, OUT_OF_PLAY};
use crate::scenario::{Outline, Scenario, StepOutline};
use crate::text::plain;

/// How many edits are run in full and shown.
const SHORTLIST: usize = 10;
/// Every edit is first tried on this many campaigns.
const SCREENING: u64 = 50_000;

/// The numbers of a step that an edit may turn: the key, by how much, and what it is called.
const KNOBS: [(&str, i32, &str); 6] = [
    ("dc", 2, "the DC of"),
    ("sight_dc", 2, "the DC on sight of"),
    ("modifier", 2, "the creature's modifier in"),
    ("perpetrator", 2, "the perpetrator's bonus in"),
    ("cr", 1, "the CR of"),
    ("repeat", 1, "the repeats of"),
];

#[derive(Clone)]
pub struct Edit {
    pub words: String,
    /// What `--set` takes.
    pub setting: String,
}

pub struct Suggestion {
    pub edit: Edit,
    pub figure: Estimate,
    pub change: Estimate,
    pub dead: Estimate,
    pub out_of_play: Estimate,
    /// Whether it gets to the target, or past it.
    pub meets: bool,
}

pub struct Advice {
    pub base: Outcome,
    pub tried: usize,
    /// Those that bring it nearer, nearest first.
    pub suggestions: Vec<Suggestion>,
}

pub fn advise(scenario: &Scenario, target: &Target, options: &Options, monitor: &dyn Monitor) -> Result<Advice> {
    // An edit that the scenario cannot take, such as a repeat below 0, is no advice.
    let mut edits: Vec<(Edit, Scenario)> = edits(scenario)
        .into_iter()
        .filter_map(|edit| scenario.with(&edit.setting).ok().map(|variant| (edit, variant)))
        .collect();
    let tried = edits.len();
    let figure = |outcome: &Outcome| outcome.metric(&target.subject.name).unwrap_or_default();
    let shortfall = |estimate: Estimate| estimate.mean.map_or(f64::INFINITY, |mean| target.shortfall(mean));
    if edits.len() > SHORTLIST && !options.exact {
        // On another seed, so that the figures shown owe nothing to having been picked.
        let screening = Options {
            campaigns: Some(options.campaigns().min(SCREENING)),
            seed: Some(options.seed().wrapping_add(1)),
            ..Options::default()
        };
        let mut ranked = Vec::new();
        for some in edits.chunks(64) {
            let outcomes =
                run_together(&some.iter().map(|edit| edit.1.clone()).collect::<Vec<_>>(), &screening, monitor)?;
            ranked.extend(outcomes.iter().map(|outcome| shortfall(figure(outcome))).zip(some.iter().cloned()));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        edits = ranked.into_iter().take(SHORTLIST).map(|(_, edit)| edit).collect();
    }
    let scenarios: Vec<Scenario> = [scenario].into_iter().chain(edits.iter().map(|edit| &edit.1)).cloned().collect();
    let mut outcomes = run_together(&scenarios, options, monitor)?;
    let (base, subject) = (outcomes.remove(0), &target.subject);
    let is_past = |mean: f64| figure(&base).mean.is_some_and(|now| (now - target.value) * (mean - target.value) < 0.0);
    let suggestion = |((edit, _), outcome): ((Edit, Scenario), Outcome)| {
        let figure = figure(&outcome);
        let change = figure
            .mean
            .map(|_| outcome.change(&subject.metric, &base, &subject.metric, subject.scope))
            .unwrap_or_default();
        Suggestion {
            edit,
            figure,
            change,
            dead: outcome.of_party(&FATES[0]),
            out_of_play: outcome.of_party(&OUT_OF_PLAY),
            meets: figure.mean.is_some_and(|mean| target.is_met_by(mean) || is_past(mean)),
        }
    };
    let mut suggestions: Vec<Suggestion> = edits.into_iter().zip(outcomes).map(suggestion).collect();
    suggestions.retain(|suggestion| shortfall(suggestion.figure) < shortfall(figure(&base)) - 1e-12);
    suggestions.sort_by(|a, b| shortfall(a.figure).total_cmp(&shortfall(b.figure)));
    // Taking away the only foe is dropping the fight, said another way.
    suggestions.dedup_by(|later, first| (later.figure, later.dead) == (first.figure, first.dead));
    suggestions.truncate(SHORTLIST);
    Ok(Advice { base, tried, suggestions })
}

fn edits(scenario: &Scenario) -> Vec<Edit> {
    let outline: &Outline = &scenario.outline;
    let mut edits = Vec::new();
    let mut add = |words: String, setting: String| edits.push(Edit { words, setting });
    for (scene, number) in outline.scenes.iter().zip(1..).filter(|(scene, _)| !scene.steps.is_empty()) {
        let place = format!("{} {number}, {}", outline.scene_word(), scene.name);
        add(format!("Drop {place}"), format!("{}.skip=true", scene.path));
        for step in &scene.steps {
            let place = if outline.has_rooms { format!("\"{}\" (room {number})", step.name) } else { place.clone() };
            if scene.steps.len() > 1 {
                add(format!("Drop {place}"), format!("{}.skip=true", step.path));
            }
            step_edits(step, &place, &mut add);
        }
    }
    for (verb, amount) in [("Lower", -2), ("Raise", 2)] {
        let now = scenario.draft.root.get("dc_shift").map(ToString::to_string);
        add(format!("{verb} every DC by 2"), format!("dc_shift={}", shifted(now.as_deref(), amount)));
    }
    let hands = outline.players.len().max(1) as i32;
    for entry in outline.entries.iter().filter(|entry| entry.count > 1) {
        let how_many = if entry.reserve { 1 } else { hands };
        for (verb, amount) in [("Add", how_many), ("Take away", -how_many)] {
            add(
                format!("{verb} {how_many} × {}", entry.name),
                format!("party.{}.count={}", entry.name, entry.count as i32 + amount),
            );
        }
    }
    edits
}

fn step_edits(step: &StepOutline, place: &str, add: &mut impl FnMut(String, String)) {
    let written = |key| step.written.get(key).map(ToString::to_string);
    for (key, amount, what) in KNOBS.into_iter().filter(|knob| written(knob.0).is_some()) {
        for (verb, change) in [("Lower", -amount), ("Raise", amount)] {
            add(
                format!("{verb} {what} {place} by {amount}"),
                format!("{}.{key}={}", step.path, shifted(written(key).as_deref(), change)),
            );
        }
    }
    if step.kind == "fight" {
        for (words, change) in [("One foe fewer in", -1), ("One foe more in", 1)] {
            add(
                format!("{words} {place}"),
                format!("{}.extra_foes={}", step.path, shifted(written("extra_foes").as_deref(), change)),
            );
        }
        if written("flee_at").is_none() {
            add(format!("Have the party flee at half strength from {place}"), format!("{}.flee_at=50%", step.path));
        }
    }
}

/// A value as it was written, plus `amount`.
fn shifted(written: Option<&str>, amount: i32) -> String {
    let written = plain(written.unwrap_or("0"));
    written
        .trim()
        .parse::<i32>()
        .map_or_else(|_| format!("{}{amount:+}", written.replace(' ', "")), |number| (number + amount).to_string())
}
