//! The table of situations: each one's DC, its stakes, and when it stops calling for a save.

use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::Fields;
use crate::rules::shared::psyche::Stakes;
use crate::rules::shared::thresholds;
use crate::rules::{Memory, Staging};
use crate::text::fold;

/// A row whose DC and damage grow with a level or CR.
#[derive(Clone, Copy)]
struct Scaled {
    dc: i32,
    fail: f64,
    pass: f64,
}

impl Scaled {
    fn read(tables: &Fields, name: &str) -> Result<Self> {
        let row = tables.table(name)?;
        let dc = if name == "mythos_save" { 0 } else { row.get("dc")? };
        Ok(Self { dc, fail: row.get("fail")?, pass: row.get("pass")? })
    }

    fn stakes(self, level: f64) -> Stakes {
        // A third times three must not fall short of one.
        let whole = |factor: f64| (factor * level + 1e-9) as i32;
        Stakes::fixed(whole(self.fail), whole(self.pass))
    }

    fn dc_for(self, level: f64) -> i32 {
        self.dc + level as i32
    }
}

/// A spell or creature that she gets used to: each time takes 1 off the DC.
pub struct Habit {
    rank: f64,
    dc: i32,
    /// How many times she saves against it.
    saves: u16,
    stakes: Stakes,
}

pub enum Situation {
    Plain(Stakes),
    OnNaturalOne(Stakes),
    /// One cell of memory for each.
    Habits(Vec<Habit>),
}

pub struct Situations {
    /// A corpse, a gruesome scene, a tome.
    sights: [(Roll, Stakes); 3],
    creature_bands: [i32; 2],
    creature: [Scaled; 3],
    learn_spell: Scaled,
    cast_spell: Scaled,
    mythos_creature: Scaled,
    mythos_save: Scaled,
    lose_concentration: Scaled,
}

const SIGHTS: [&str; 3] = ["corpse", "gruesome", "tome"];

impl Situations {
    pub fn read(tables: &Fields) -> Result<Self> {
        let [corpse, gruesome, tome] =
            SIGHTS.map(|name| tables.table(name).and_then(|row| Ok((row.get("dc")?, Stakes::read(&row)?))));
        let creature = tables.table("creature")?;
        let (dc, fail, pass): (_, [f64; 3], [f64; 3]) =
            (creature.get("dc")?, creature.get("fail")?, creature.get("pass")?);
        Ok(Self {
            sights: [corpse?, gruesome?, tome?],
            creature_bands: thresholds(&creature, "bands")?,
            creature: std::array::from_fn(|band| Scaled { dc, fail: fail[band], pass: pass[band] }),
            learn_spell: Scaled::read(tables, "learn_spell")?,
            cast_spell: Scaled::read(tables, "cast_spell")?,
            mythos_creature: Scaled::read(tables, "mythos_creature")?,
            mythos_save: Scaled::read(tables, "mythos_save")?,
            lose_concentration: Scaled::read(tables, "lose_concentration")?,
        })
    }

    pub fn stage(&self, kind: &str, step: &Fields, staging: &mut Staging) -> Result<Situation> {
        if let Some(sight) = SIGHTS.iter().position(|&name| name == kind) {
            let (dc, stakes) = &self.sights[sight];
            let source = if kind == "tome" { staging.source.clone() } else { String::new() };
            staging.remember(kind, &source);
            staging.set_dc(dc);
            return Ok(Situation::Plain(stakes.clone()));
        }
        let level = || step.get::<i32>("level").map(f64::from);
        let (dc, situation) = match kind {
            "creature" => {
                let cr: f64 = step.get("cr")?;
                let [low, high] = self.creature_bands.map(f64::from);
                let row = self.creature[usize::from(cr >= low) + usize::from(cr > high)];
                staging.remember_source(kind);
                (Roll::fixed(row.dc_for(cr)), Situation::Plain(row.stakes(cr)))
            }
            "learn-spell" => {
                (Roll::fixed(self.learn_spell.dc_for(level()?)), Situation::Plain(self.learn_spell.stakes(level()?)))
            }
            "lose-concentration" => {
                (Roll::fixed(self.lose_concentration.dc), Situation::Plain(self.lose_concentration.stakes(level()?)))
            }
            "mythos-save" => (step.get("dc")?, Situation::OnNaturalOne(self.mythos_save.stakes(level()?))),
            "cast-spell" => {
                (Roll::fixed(0), habits(kind, self.cast_spell, &[(staging.source.clone(), level()?)], staging))
            }
            "mythos-creature" => {
                (Roll::fixed(0), habits(kind, self.mythos_creature, &creatures(step, &staging.source)?, staging))
            }
            _ => (step.get("dc")?, Situation::Plain(Stakes::read(step)?)),
        };
        staging.set_dc(&dc);
        Ok(situation)
    }
}

fn creatures(step: &Fields, source: &str) -> Result<Vec<(String, f64)>> {
    step.not_both("creatures", "cr")?;
    step.not_both("creatures", "source")?;
    let mut creatures = indexmap::IndexMap::new();
    for item in step.members("creatures") {
        let creature = item.fields("a creature")?;
        if creatures.insert(fold(&creature.get::<String>("source")?), creature.get("cr")?).is_some() {
            return Err(creature.error_at("source", "this creature is listed twice"));
        }
    }
    Ok(if creatures.is_empty() { vec![(source.to_owned(), step.get("cr")?)] } else { creatures.into_iter().collect() })
}

fn habits(kind: &str, row: Scaled, sources: &[(String, f64)], staging: &mut Staging) -> Situation {
    let habit = |(source, rank): &(String, f64)| {
        staging.remember(kind, source);
        // The saves end when the DC would have fallen to the level or CR itself.
        Habit { rank: *rank, dc: row.dc_for(*rank), saves: row.dc.max(0) as u16, stakes: row.stakes(*rank) }
    };
    Situation::Habits(sources.iter().map(habit).collect())
}

impl Situation {
    /// The stakes and DC of her save, if it calls for one.
    #[inline(always)]
    pub fn arise(&self, dc: i32, memory: &mut Memory, dice: &mut impl Dice) -> Option<(&Stakes, i32)> {
        let called = match self {
            // Only one that counts the first time alone has a cell of memory.
            Self::Plain(stakes) => {
                let first = memory.get(0) == 0;
                memory.set(0, 1);
                first.then_some((stakes, dc))
            }
            _ if dice.defer() => return None,
            Self::OnNaturalOne(stakes) => {
                let roll = dice.roll_by(20, |roll| roll == 1);
                dice.tell(|| {
                    Event::new("roll", format!("rolls a natural {roll} against the effect itself")).with("roll", roll)
                });
                return (roll == 1).then_some((stakes, dc));
            }
            Self::Habits(habits) => {
                let mut worst: Option<(&Habit, i32)> = None;
                for (index, habit) in habits.iter().enumerate() {
                    let times = memory.get(index);
                    if times < habit.saves {
                        memory.set(index, times + 1);
                        let dc = dc + habit.dc - i32::from(times);
                        worst = worst
                            .filter(|&(other, its_dc)| (other.rank, its_dc) >= (habit.rank, dc))
                            .or(Some((habit, dc)));
                    }
                }
                worst.map(|(habit, dc)| (&habit.stakes, dc))
            }
        };
        if called.is_none() {
            dice.tell(|| Event::new("immune", "has seen it before, and need not save"));
        }
        called
    }
}
