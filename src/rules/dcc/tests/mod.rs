//! Each clause of the rules, with scripted dice. A failure rolls, in order: the d20, a Luck check if
//! she is shattered, the effect, then the loss of Intelligence and of Personality.

mod effects;
mod fights;
mod harm;
mod saves;
mod treatment;

use super::Dcc;
use super::effects::Effect;
use crate::rules::table::Table;

/// Every modifier is 0, so that a die is its own total.
const PLAIN: &str = "strength = 12, agility = 12, stamina = 12, personality = 12, intelligence = 12, luck = 12, \
                     ancestry = 'human', augur = 'none', hp = 10, damage = '1d6'";
const DC_12: &str = "kind = 'exposure', dc = 12";

fn table(steps: &[&str], settings: &[&str]) -> Table<Dcc> {
    Table::new(PLAIN, steps, settings)
}

/// One who has failed the first of `steps`, at DC 12, and lost 1 of each score: still modifier 0.
fn afflicted(effect: Effect, steps: &[&str], settings: &[&str]) -> Table<Dcc> {
    let (mut table, place) = (table(steps, settings), effect as i32);
    let rolls = match place {
        12.. => vec![11, 3, place - 11],
        _ => vec![[11, 9, 7][place as usize / 4], place % 4 + 1],
    };
    table.meet(0, &[rolls, vec![1, 1]].concat());
    assert_eq!(table.mind.effect, effect);
    table
}
