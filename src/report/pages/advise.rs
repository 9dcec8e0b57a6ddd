//! `advise`: single edits in words, each with the `--set` that applies it.

use super::data;
use crate::text::quoted;
use serde_json::{Value, json};

use super::{assumptions, common};
use crate::analysis::advise::{Advice, Suggestion};
use crate::analysis::{Estimate, Target};
use crate::metric::{OUT_OF_PLAY, Unit};
use crate::report::chart::{Bars, Chart, Row, colour};
use crate::report::csv::Sheet;
use crate::report::page::{Block, Page, Table};
use crate::report::{Report, words};

pub struct Advised<'a> {
    pub advice: Advice,
    pub target: &'a Target,
}

impl Advised<'_> {
    fn now(&self) -> Estimate {
        self.advice.base.about(&self.target.subject)
    }

    fn unit(&self) -> Unit {
        self.target.subject.metric.unit()
    }

    fn answer(&self) -> Vec<String> {
        let (target, metric) = (common::target_words(self.target), &self.target.subject.name);
        let now = words::figure(self.unit(), self.now());
        if self.now().mean.is_some_and(|mean| self.target.is_met_by(mean)) {
            return vec![format!("As it stands {metric} is {now}, which already meets {target}.")];
        }
        let Some(best) = self.advice.suggestions.first() else {
            return vec![format!(
                "None of {} single edits brings {metric} nearer than {now} to {target}.",
                self.advice.tried
            )];
        };
        let (before, after) = (self.advice.base.of_party(&OUT_OF_PLAY).or_zero(), best.out_of_play.or_zero());
        let cost = (after > before + 0.01).then(|| {
            format!(" But the dead and lost go from {} to {}.", words::percent(before), words::percent(after))
        });
        vec![
            format!(
                "{}: {metric} goes from {now} to {}.{}",
                best.edit.words,
                words::figure(self.unit(), best.figure),
                cost.unwrap_or_default()
            ),
            match best.meets {
                true => format!("That reaches {target}."),
                false => format!("No single edit reaches {target}. Apply one with its --set, and ask again."),
            },
        ]
    }

    fn blocks(&self) -> [Block; 3] {
        let (suggestions, metric, unit) = (&self.advice.suggestions, &self.target.subject.name, self.unit());
        let bar = |each: &Suggestion| {
            Row::plain(
                &each.edit.words,
                each.change,
                words::change(unit, each.change),
                colour(if each.meets { 2 } else { 0 }),
            )
        };
        let legend = vec![("Reaches the target".to_owned(), colour(2)), ("Comes nearer".to_owned(), colour(0))];
        let bars =
            Bars { unit, axis: format!("Change in {metric}"), legend, rows: suggestions.iter().map(bar).collect() };
        let row = |each: &Suggestion| {
            let figure = words::figure(unit, each.figure) + if each.meets { " ✓" } else { "  " };
            [
                each.edit.words.clone(),
                figure,
                words::change(unit, each.change),
                words::figure(Unit::Share, each.out_of_play),
                quoted(&each.edit.setting),
            ]
        };
        let table = Table::new(1, ["Edit", "Gives", "Change", "Dead or lost", "--set"]).ending_in_words();
        [
            Block::Chart(Chart::new("advice", "How far each edit goes", bars)),
            Block::Table(table.with_rows(suggestions.iter().map(row))),
            Block::Note(format!(
                "The best of {} edits for {metric}, nearest the target first. ✓ reaches it.",
                self.advice.tried
            )),
        ]
    }
}

impl Report for Advised<'_> {
    fn page(&self) -> Page {
        let base = &self.advice.base;
        let mut page = Page::new(&base.outline.title, common::byline(&base.outline, base.sample), self.answer());
        page.add("Single edits", self.blocks().into_iter().filter(|_| !self.advice.suggestions.is_empty()));
        assumptions::add(&mut page, &base.outline, Some(base));
        page
    }

    fn json(&self) -> Value {
        let edit = |each: &Suggestion| json!({ "edit": each.edit.words, "set": each.edit.setting, "meets": each.meets, "figure": each.figure, "change": each.change, "dead": each.dead, "out_of_play": each.out_of_play });
        let edits: Value = self.advice.suggestions.iter().map(edit).collect();
        let more = json!({ "target": data::target_json(self.target), "now": self.now(), "tried": self.advice.tried, "edits": edits });
        data::document(&self.advice.base.outline, self.advice.base.sample, more)
    }

    fn sheets(&self) -> Vec<Sheet> {
        let mut sheet = Sheet::of_estimates("advice", ["rank", "edit", "set", "meets", "measure"]);
        for (each, rank) in self.advice.suggestions.iter().zip(1usize..) {
            for (measure, estimate) in [
                ("figure", each.figure),
                ("change", each.change),
                ("dead", each.dead),
                ("out_of_play", each.out_of_play),
            ] {
                sheet.push_estimate(
                    [
                        rank.into(),
                        (&each.edit.words).into(),
                        (&each.edit.setting).into(),
                        each.meets.into(),
                        measure.into(),
                    ],
                    estimate,
                );
            }
        }
        vec![sheet]
    }
}
