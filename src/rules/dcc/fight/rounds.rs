//! One fight, from first sight to the rolling over of bodies.

use super::Fight;
use super::fighter::{Fighter, Strike, Temper};
use super::setup::Surprised;
use crate::dice::{Dice, Event};
use crate::rules::dcc::Dcc;
use crate::rules::dcc::body::fall;
use crate::rules::dcc::effects::Effect;
use crate::rules::dcc::madness::Horror;
use crate::rules::shared::save::Save;
use crate::rules::{Ending, Member, STAGES, mark};

#[derive(Clone, Copy)]
struct Enemy {
    hp: i32,
    ac: i32,
    /// At or below this, being hit may change more than its hit points.
    alarm: i32,
    group: u16,
    number: u16,
}

/// The foes of one line, for morale.
#[derive(Clone, Copy)]
struct Pack {
    size: i32,
    standing: i32,
}

/// Space that is used again from fight to fight.
#[derive(Default)]
pub struct Arena {
    fighters: Vec<Fighter>,
    /// The fighters who are standing. Those within reach come first, in this and in `enemies`.
    line: Vec<usize>,
    enemies: Vec<Enemy>,
    packs: Vec<Pack>,
    /// The initiative of each fighter and then of each pack, and the order that it gives.
    initiative: Vec<i32>,
    order: Vec<usize>,
    counts: Vec<usize>,
    /// The members of the party who have gone down.
    fallen: Vec<usize>,
}

struct Melee<'a, 'p, D> {
    rules: &'a Dcc,
    fight: &'a Fight,
    party: &'a mut [Member<'p, Dcc>],
    arena: &'a mut Arena,
    dice: &'a mut D,
    /// Whether anyone is raging, and whether anyone has run.
    rage: bool,
    fled: bool,
}

impl Dcc {
    pub(in crate::rules::dcc) fn fight(
        &self,
        fight: &Fight,
        horror: &Horror,
        party: &mut [Member<Self>],
        arena: &mut Arena,
        dice: &mut impl Dice,
    ) -> Ending {
        let mut melee = Melee { rules: self, fight, party, arena, dice, rage: false, fled: false };
        melee.raise_foes();
        if melee.arena.enemies.is_empty() {
            return Ending::Won;
        }
        melee.muster(horror);
        melee.roll_initiative();
        let ending = melee.rounds();
        melee.aftermath(ending);
        ending
    }
}

impl<D: Dice> Melee<'_, '_, D> {
    #[inline(always)]
    fn raise_foes(&mut self) {
        let Arena { enemies, packs, .. } = self.arena;
        enemies.clear();
        packs.clear();
        for (index, group) in self.fight.groups.iter().enumerate() {
            let size = self.dice.draw(&group.foe.count).max(0);
            packs.push(Pack { size, standing: size });
            for (number, hp) in (1..=size as u16).zip(group.foe.hp.iter().cycle()) {
                let hp = self.dice.draw(hp).max(1);
                enemies.push(Enemy {
                    hp,
                    ac: group.foe.ac,
                    alarm: if size == 1 { hp / 2 } else { 0 },
                    group: index as u16,
                    number,
                });
            }
            self.dice.tell(|| Event::scene("foes", format!("{size} × {}", group.foe.name)).with("count", size));
        }
    }

    /// The Madness save on sight, and who is then fit to fight.
    #[inline(always)]
    fn muster(&mut self, horror: &Horror) {
        let (rules, dice) = (self.rules, &mut *self.dice);
        let Arena { fighters, line, initiative, fallen, .. } = self.arena;
        fallen.clear();
        fighters.clear();
        initiative.clear();
        let sight_dc = self.fight.sight_dc.as_ref().map(|dc| dice.draw(dc));
        for (index, member) in self.party.iter_mut().enumerate().filter(|(_, member)| member.reached) {
            let before = member.mind.effect;
            if let Some(dc) = sight_dc.filter(|_| !member.mindless) {
                dice.focus(member.seat);
                member.act(rules, |her| {
                    if let Some(mut failure) = rules.expose(horror, dc, her, dice) {
                        (0..STAGES).for_each(|stage| rules.suffer_stage(stage, horror, &mut failure, her, dice));
                    }
                });
            }
            if member.in_play() && !member.body.is_knocked_out() {
                let her = member.character();
                let mut fighter = Fighter {
                    member: index,
                    temper: rules.temper(&her, horror.source, her.mind.effect != before),
                    ..Fighter::default()
                };
                rules.ready(&mut fighter, &her);
                self.rage |= matches!(fighter.temper, Temper::Raging(_));
                fighters.push(fighter);
                initiative.push(i32::from(her.body.initiative) - rules.sleepless_days(Effect::Obsession, her.mind));
            }
        }
        line.clear();
        line.extend(0..fighters.len());
        if self.fight.reach < line.len() {
            // Who stands in front is chance.
            (1..line.len()).for_each(|last| line.swap(last, dice.roll(last as u32 + 1) as usize - 1));
        }
        line.iter().enumerate().for_each(|(place, &fighter)| fighters[fighter].place = Some(place));
    }

    /// A counting sort, which is stable: ties go to the party, because it comes first.
    #[inline(always)]
    fn roll_initiative(&mut self) {
        let Arena { initiative, order, counts, .. } = self.arena;
        initiative.extend(self.fight.groups.iter().map(|group| group.foe.initiative));
        let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
        for total in initiative.iter_mut() {
            *total += self.dice.roll(20);
            (lowest, highest) = (lowest.min(*total), highest.max(*total));
        }
        counts.clear();
        counts.resize((highest - lowest) as usize + 1, 0);
        initiative.iter().for_each(|total| counts[(highest - total) as usize] += 1);
        counts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        order.resize(initiative.len(), 0);
        for (index, total) in initiative.iter().enumerate() {
            let next = &mut counts[(highest - total) as usize];
            order[*next] = index;
            *next += 1;
        }
    }

    #[inline(always)]
    fn rounds(&mut self) -> Ending {
        let surprise = self.fight.surprised != Surprised::Nobody && self.dice.chance(self.fight.surprise_chance);
        let fighters = self.arena.fighters.len();
        for round in 1..=self.fight.rounds {
            let idle = if round == 1 && surprise { self.fight.surprised } else { Surprised::Nobody };
            if let Some(ending) = self.ending() {
                return ending;
            }
            self.dice.tell(|| {
                Event::scene(
                    "round",
                    format!(
                        "Round {round}{}",
                        ["", ": the party is surprised", ": the foes are surprised"][idle as usize]
                    ),
                )
            });
            for turn in 0..self.arena.order.len() {
                match self.arena.order[turn] {
                    fighter if fighter < fighters && idle != Surprised::Party => self.fighter_acts(fighter),
                    pack if pack >= fighters && idle != Surprised::Foes => self.pack_acts(pack - fighters),
                    _ => {}
                }
                if let Some(ending) = self.ending() {
                    return ending;
                }
            }
            self.end_round();
        }
        self.ending().unwrap_or(Ending::Stalemate)
    }

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        match (self.arena.enemies.is_empty(), self.arena.line.is_empty()) {
            (false, false) => None,
            (true, _) => Some(Ending::Won),
            _ => Some(if self.fled { Ending::Fled } else { Ending::Beaten }),
        }
    }

    #[inline(always)]
    fn fighter_acts(&mut self, index: usize) {
        let fighter = self.arena.fighters[index];
        if fighter.place.is_none_or(|place| place >= self.fight.reach) {
            return;
        }
        let member = &self.party[fighter.member];
        self.dice.focus(member.seat);
        match fighter.temper {
            Temper::Denying => return self.dice.tell(|| Event::new("idle", "sees no enemy here")),
            Temper::Listless
                if !(Save {
                    name: "Will save to act",
                    ..self.rules.will_save(&member.mind, member.mind.detail.into())
                })
                .passes(self.dice) =>
            {
                return;
            }
            _ => {}
        }
        let (sheet, crit_extra) = (member.sheet, member.body.crit_luck.into());
        let damage = sheet.damage.as_ref().unwrap_or_else(|| &self.rules.weapons[usize::from(member.body.weapon)]);
        let deed = sheet.deed.as_ref().map_or(0, |deed| self.dice.draw(deed));
        for &die in &sheet.actions {
            let within_reach = self.arena.enemies.len().min(self.fight.foe_reach);
            if within_reach == 0 {
                return;
            }
            let target = self.dice.roll(within_reach as u32) as usize - 1;
            let enemy = &mut self.arena.enemies[target];
            let blow = Strike {
                die,
                bonus: fighter.attack + deed,
                damage,
                extra: fighter.damage + deed,
                crit_extra,
                crit_from: 20,
            };
            let name = enemy_name(self.fight, *enemy, &self.arena.packs);
            enemy.hp -= self
                .rules
                .strike(blow, enemy.ac, self.dice, |roll| Event::new("attack", format!("attacks {}, {roll}", name())));
            if enemy.hp <= enemy.alarm {
                drop(name);
                self.enemy_reels(target);
            }
        }
    }

    /// It has fallen, or it is alone and down to half its hit points.
    #[inline(always)]
    fn enemy_reels(&mut self, target: usize) {
        let Arena { enemies, packs, .. } = self.arena;
        let enemy = enemies[target];
        let (index, group) = (usize::from(enemy.group), &self.fight.groups[usize::from(enemy.group)]);
        let mut wavers = true;
        if enemy.hp > 0 {
            enemies[target].alarm = 0;
        } else {
            self.dice.tell(|| Event::scene("foe-down", format!("{} falls", enemy_name(self.fight, enemy, packs)())));
            enemies.swap_remove(target);
            packs[index].standing -= 1;
            let Pack { size, standing } = packs[index];
            wavers = (standing > 0) & ((standing == size - 1) | (standing == size / 2));
        }
        if group.morale && wavers {
            let check = Save::check("morale", group.foe.will, self.rules.tables.morale_dc);
            let roll = self.dice.roll(20);
            self.dice.tell(|| Event::scene("morale", format!("{}: {}", group.foe.name, check.event(roll).text)));
            if check.margin(roll) > 0 {
                enemies.retain(|other| other.group != enemy.group);
            }
        }
    }

    #[inline(always)]
    fn pack_acts(&mut self, pack: usize) {
        let group = &self.fight.groups[pack];
        for index in 0..self.arena.enemies.len().min(self.fight.foe_reach) {
            let enemy = self.arena.enemies[index];
            if usize::from(enemy.group) != pack {
                continue;
            }
            for (attack, riders) in group.foe.attacks.iter().zip(&group.riders) {
                let within_reach = self.arena.line.len().min(self.fight.reach);
                if within_reach == 0 {
                    return;
                }
                let place = self.dice.roll(within_reach as u32) as usize - 1;
                let fighter = &mut self.arena.fighters[self.arena.line[place]];
                let member = &mut self.party[fighter.member];
                self.dice.focus(member.seat);
                let deed = attack.deed.as_ref().map_or(0, |deed| self.dice.draw(deed));
                let blow = Strike {
                    die: attack.die,
                    bonus: attack.bonus + deed,
                    damage: &attack.damage,
                    extra: deed,
                    crit_extra: 0,
                    crit_from: group.foe.crit_from,
                };
                let name = enemy_name(self.fight, enemy, &self.arena.packs);
                let damage = self.rules.strike(blow, fighter.ac, self.dice, |roll| {
                    Event::new("attacked", format!("is attacked by {} ({}), {roll}", name(), attack.name))
                });
                drop(name);
                let mut down = member.body.vitality.hurt(damage, self.dice);
                for rider in riders {
                    if damage > 0 && !down {
                        let dc = self.dice.draw(&rider.hazard.dc);
                        down = member.act(self.rules, |her| self.rules.hurt(rider, dc, mark::SLAIN, her, self.dice))
                            || !member.in_play();
                        self.rules.ready(fighter, &member.character());
                    }
                }
                if down | member.body.is_knocked_out() {
                    self.arena.fallen.push(fighter.member);
                    self.leave_line(place);
                }
            }
        }
    }

    #[inline(always)]
    fn leave_line(&mut self, place: usize) {
        let Arena { fighters, line, .. } = self.arena;
        fighters[line[line.len() - 1]].place = Some(place);
        fighters[line.swap_remove(place)].place = None;
    }

    #[inline(always)]
    fn end_round(&mut self) {
        if self.rage {
            for fighter in &mut self.arena.fighters {
                if let Temper::Raging(rounds) = fighter.temper {
                    fighter.temper = if rounds > 1 { Temper::Raging(rounds - 1) } else { Temper::Fatigued };
                    self.rules.ready(fighter, &self.party[fighter.member].character());
                }
            }
        }
        // The fallen leave the order, with no branch: who they are is a coin flip to a predictor.
        let Arena { order, fighters, line, .. } = self.arena;
        let mut kept = 0;
        for turn in 0..order.len() {
            order[kept] = order[turn];
            kept += usize::from(fighters.get(order[turn]).is_none_or(|fighter| fighter.place.is_some()));
        }
        order.truncate(kept);
        let (began, standing) = (fighters.len(), line.len());
        if self.fight.flee_at.is_some_and(|share| (began - standing) as f64 >= share * began as f64 - 1e-9) {
            for place in (0..standing).rev() {
                if !matches!(self.arena.fighters[self.arena.line[place]].temper, Temper::Raging(_)) {
                    self.leave_line(place);
                    self.fled = true;
                }
            }
        }
    }

    /// The fallen are seen to, and a beaten party loses those whom it was leading.
    #[inline(always)]
    fn aftermath(&mut self, ending: Ending) {
        let (rules, dice) = (self.rules, &mut *self.dice);
        let words = [
            "The party wins",
            "The party flees",
            "The party is beaten",
            "The cap on rounds is reached, and the sides part",
        ];
        dice.tell(|| Event::scene("ending", words[ending as usize]));
        let on_her_feet =
            |member: &Member<Dcc>| member.in_play() && member.body.vitality.hp > 0 && !member.body.is_knocked_out();
        let healer = self.party.iter().any(|member| member.sheet.healer && on_her_feet(member));
        let lost = matches!(ending, Ending::Beaten | Ending::Fled);
        let others_lead = lost && self.party.iter().any(|member| !member.reached && on_her_feet(member));
        self.arena.fallen.retain(|&index| self.party[index].body.vitality.hp == 0);
        let saved = &self.arena.fallen;
        for &index in saved {
            let member = &mut self.party[index];
            if member.marks & mark::DEAD == 0 {
                dice.focus(member.seat);
                member.act(rules, |her| fall(healer, mark::SLAIN, her, dice));
            }
        }
        if !lost {
            return;
        }
        for (index, member) in self.party.iter_mut().enumerate().filter(|(_, member)| member.marks & mark::DEAD == 0) {
            if !on_her_feet(member) && (member.reached || !others_lead) && !saved.contains(&index) {
                dice.focus(member.seat);
                dice.tell(|| Event::new("abandoned", "is left behind"));
                let cause = if member.entered { mark::SLAIN } else { mark::ABANDONED };
                member.act(rules, |her| her.die(cause, dice));
            }
        }
    }
}

fn enemy_name<'a>(fight: &'a Fight, enemy: Enemy, packs: &'a [Pack]) -> impl Fn() -> String + 'a {
    move || {
        let (group, name) = (usize::from(enemy.group), &fight.groups[usize::from(enemy.group)].foe.name);
        if packs[group].size > 1 { format!("{name} {}", enemy.number) } else { name.clone() }
    }
}
