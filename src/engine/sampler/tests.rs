//! The shortcuts of the sampler against its plainest path.

use super::block::Block;
use super::watcher::Watcher;
use crate::dice::Journal;
use crate::engine::Plan;
use crate::engine::tally::{Batch, Layout};
use crate::format::Files;
use crate::rules::{self, Rules, Visitor};
use crate::scenario::{self, Draft, Scenario, Setting};

fn tally<R: Rules, W: Watcher>(plan: &Plan<R>, watcher: impl Fn() -> W, hasty: bool) -> Vec<u64> {
    let (mut block, mut batch) = (Block::new(plan, 1, watcher()), Batch::new(Layout::of(plan)));
    for first in (0..1000).step_by(64) {
        block.watcher = watcher();
        block.in_haste(hasty).start(first..1000);
        block.play_and_count(&mut batch);
    }
    batch.rows
}

struct AllWays<'a>(&'a Draft);

impl Visitor for AllWays<'_> {
    type Output = bool;

    fn visit<R: Rules>(self) -> bool {
        let plan = scenario::plan::<R>(self.0).unwrap();
        let told = tally(&plan, Journal::default, false);
        told == tally(&plan, || (), false) && told == tally(&plan, || (), true)
    }
}

#[test]
fn told_screened_and_hasty_campaigns_are_the_same_campaigns() {
    let files = ["scenarios", "benches", "tests/conformance"].into_iter().flat_map(walkdir::WalkDir::new);
    let files =
        files.map(|entry| entry.unwrap().into_path()).filter(|path| path.extension().is_some_and(|end| end == "toml"));
    let edits = [
        (
            "benches/peers/gauntlet.toml",
            &["party.1.level=1d3-1", "party.1.ancestry=rolled", "rulings.repeat_failure=escalate"][..],
        ),
        (
            "benches/peers/gauntlet.toml",
            &["rulings.shattered=survives", "rulings.crisis_lethality=30%", "tables.loss.minor=2d4-3"],
        ),
        ("benches/scenarios/planescape.toml", &["party.1.rating=5d10"]),
        ("benches/scenarios/delta-green.toml", &["rulings.projection=always", "rulings.adaptation_costs=true"]),
    ];
    for (path, settings) in
        files.map(|path| (path, &[][..])).chain(edits.map(|(path, settings)| (path.into(), settings)))
    {
        let changes: Vec<_> = settings.iter().map(|setting| Setting::parse("--set", setting).unwrap()).collect();
        let draft = Draft::load(&path, Files::default(), &changes).unwrap();
        let spec = Scenario::build(draft.clone()).unwrap().outline.spec;
        assert!(rules::dispatch(spec, AllWays(&draft)), "{} {settings:?}", path.display());
    }
}
