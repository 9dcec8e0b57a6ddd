//! What several pages say in the same way.

use crate::analysis::{Estimate, Outcome, Played, Target};
use crate::metric::{FATES, Metric, Unit};
use crate::report::chart::{Colour, FATE_COLOURS, Series, colour};
use crate::report::words;
use crate::scenario::Outline;
use crate::text::{counted, thousands};

/// `1,000,000 campaigns, seed 1`.
pub fn method(sample: Option<Played>) -> String {
    match sample {
        Some(Played { seed, campaigns: 1 }) => format!("1 campaign, seed {seed}"),
        Some(Played { seed, campaigns }) => format!("{} campaigns, seed {seed}", thousands(campaigns)),
        None => "exact odds".to_owned(),
    }
}

pub fn byline(outline: &Outline, sample: Option<Played>) -> String {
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

/// A fate has the same colour in every chart. `before` are the metrics that have theirs already.
pub fn colour_of(metric: &str, before: &[&String]) -> Colour {
    let others = before.iter().filter(|&&name| FATES.iter().all(|fate| fate.name != name)).count();
    FATES
        .iter()
        .position(|fate| fate.name == metric)
        .map_or(colour([3, 5, 6, 0, 1, 2, 4][others % 7]), |fate| FATE_COLOURS[fate])
}

pub fn axis_title(unit: Unit) -> &'static str {
    match unit {
        Unit::Share => "Share",
        Unit::Mean => "Mean",
        Unit::Days => "Days",
    }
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
    let points = outcome.by_survivors().map(|(count, share)| (count as f64, share));
    Series { name: name.to_owned(), colour, points: points.collect() }
}

/// `lost_one = 10.0% ± 1.0`.
pub fn target_words(target: &Target) -> String {
    let wanted = Estimate::between(target.value - target.slack(), target.value, target.value + target.slack());
    let figure = if target.value == 0.0 { words::figure } else { words::measured };
    format!("{} {} {}", target.subject.name, target.sign(), figure(target.subject.metric.unit(), wanted))
}
