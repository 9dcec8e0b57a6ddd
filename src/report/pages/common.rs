//! What several pages say in the same way.

use serde_json::{Value, json};

use crate::analysis::{Estimate, Outcome, Target};
use crate::metric::{self, FATES, Metric, Scope, Unit};
use crate::report::chart::{Colour, FATE_COLOURS, Series, colour};
use crate::report::words;
use crate::scenario::Outline;
use crate::text::{counted, thousands};

/// `1,000,000 campaigns, seed 1`.
pub fn method(sample: Option<(u64, u64)>) -> String {
    match sample {
        Some((seed, 1)) => format!("1 campaign, seed {seed}"),
        Some((seed, campaigns)) => format!("{} campaigns, seed {seed}", thousands(campaigns)),
        None => "exact odds".to_owned(),
    }
}

pub fn byline(outline: &Outline, sample: Option<(u64, u64)>) -> String {
    let seats = |reserve| {
        outline.entries.iter().filter(|entry| entry.reserve == reserve).map(|entry| entry.count as i64).sum::<i64>()
    };
    let mut party = counted(seats(false), "character");
    if seats(true) > 0 {
        party += &format!(" and {}", counted(seats(true), "reserve"));
    }
    if outline.features.players {
        party += &format!(", {}", counted(outline.players.len() as i64, "player"));
    }
    format!("{} · {party} · {}", outline.spec.title, method(sample))
}

/// The keys that every JSON result starts with, then those of `more`.
pub fn document(outline: &Outline, sample: Option<(u64, u64)>, more: Value) -> Value {
    let mut document = json!({
        "system": outline.spec.name,
        "method": if sample.is_some() { "simulated" } else { "exact" },
        "campaigns": sample.map(|(_, campaigns)| campaigns),
        "seed": sample.map(|(seed, _)| seed),
        "title": outline.title,
    });
    if let (Some(document), Value::Object(more)) = (document.as_object_mut(), more) {
        document.extend(more);
    }
    document
}

pub fn metrics_json(outcome: &Outcome, scope: Scope) -> Value {
    outcome.estimates(scope).into_iter().map(|(metric, estimate)| (metric.name, json!(estimate))).collect()
}

/// The few metrics that tell variants of a scenario apart at a glance.
pub fn headline_metrics(outline: &Outline) -> Vec<Metric> {
    let players = [metric::KEEPS_ONE].into_iter().filter(|_| outline.features.players);
    let recovery = metric::RECOVERY[..2].iter().copied().filter(|_| outline.recovery.is_some());
    let fates = FATES.into_iter().filter(|fate| outline.is_possible(fate));
    fates.chain(players).chain(metric::gauges(outline.spec).take(1)).chain(recovery).collect()
}

/// A fate has the same colour in every chart. `before` are the metrics that have theirs already.
pub fn colour_of(metric: &str, before: &[&String]) -> Colour {
    let others = before.iter().filter(|&&name| FATES.iter().all(|fate| fate.name != name)).count();
    FATES
        .iter()
        .position(|fate| fate.name == metric)
        .map_or(colour([3, 5, 6, 0, 1, 2, 4][others % 7]), |fate| FATE_COLOURS[fate])
}

pub fn axis_title(unit: Unit) -> &'static str {
    ["Share", "Mean", "Days"][unit as usize]
}

pub fn measured(outline: &Outline, metric: &Metric, estimate: Estimate) -> String {
    if outline.is_possible(metric) { words::measured(metric.unit(), estimate) } else { words::IMPOSSIBLE.to_owned() }
}

/// Tables leave intervals out, and say how wide the widest is.
pub fn margin_note(shares: impl IntoIterator<Item = Estimate>) -> Option<String> {
    let widest = shares.into_iter().filter_map(|share| share.half_width()).fold(0.0, f64::max);
    (widest > 1e-12)
        .then(|| format!("Each share is within ± {} points (95% interval).", words::gap(Unit::Share, widest)))
}

pub fn survivor_series(outcome: &Outcome, name: &str, colour: Colour) -> Series {
    let points = (0..=outcome.outline.seats.len()).map(|count| (count as f64, outcome.survivors(count..=count)));
    Series { name: name.to_owned(), colour, points: points.collect() }
}

/// `lost_one = 10.0% ± 1.0`.
pub fn target_words(target: &Target) -> String {
    let wanted = Estimate::between(target.value - target.slack(), target.value, target.value + target.slack());
    let figure = if target.value == 0.0 { words::figure } else { words::measured };
    format!("{} {} {}", target.subject.name, target.sign(), figure(target.subject.metric.unit(), wanted))
}

pub fn target_json(target: &Target) -> Value {
    json!({ "metric": target.subject.name, "relation": target.sign(), "value": target.value, "within": target.slack() })
}

/// A word of a command, as a shell needs it.
pub fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "-_./=%+,:".contains(letter));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).map_or_else(|_| word.replace('\0', ""), Into::into) }
}

/// A value that a user wrote, as a JSON number or flag where it is one.
pub fn typed(text: &str) -> Value {
    serde_json::from_str(text)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or_else(|| text.into())
}
