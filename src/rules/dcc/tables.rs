//! The numbers of the system: its rulings, and the tables that a designer may edit.

use super::effects::{Effect, EffectTable};
use crate::dice::Roll;
use crate::error::Result;
use crate::format::{Fields, Share, words};
use crate::rules::mark::{self, Marks};
use crate::rules::shared::divisor::Divisor;
use crate::rules::shared::{bands, period};
use crate::time::{DAY, LONGEST, Minutes};

words!(Band { Minor = "minor", Moderate = "moderate", Major = "major", Shattered = "shattered" });
words!(Shattering { Dying = "dying", Survives = "survives", Dies = "dies" });
words!(RepeatFailure { Keep = "keep", Escalate = "escalate" });
words!(LuckBurning { Never = "never", ToSurvive = "to-survive" });
words!(Crits { ExtraDice = "extra-dice", None = "none" });

pub struct Rulings {
    pub natural_rolls: bool,
    pub shattered: Shattering,
    pub repeat_failure: RepeatFailure,
    pub effects: bool,
    pub crisis_lethality: Share,
    pub paranoia_refuses_help: bool,
    pub negative_level_penalty: i32,
    pub shaken_penalty: i32,
    pub symptom_saves_break_rest: bool,
    pub restoration_castings: i32,
    pub luck_burning: LuckBurning,
    pub crits: Crits,
}

impl Rulings {
    pub fn read(rulings: &Fields) -> Result<Self> {
        Ok(Self {
            natural_rolls: rulings.get("natural_rolls")?,
            shattered: rulings.get("shattered")?,
            repeat_failure: rulings.get("repeat_failure")?,
            effects: rulings.get("effects")?,
            crisis_lethality: rulings.get("crisis_lethality")?,
            paranoia_refuses_help: rulings.get("paranoia_refuses_help")?,
            negative_level_penalty: rulings.get("negative_level_penalty")?,
            shaken_penalty: rulings.get("shaken_penalty")?,
            symptom_saves_break_rest: rulings.get("symptom_saves_break_rest")?,
            restoration_castings: rulings.get("restoration_castings")?,
            luck_burning: rulings.get("luck_burning")?,
            crits: rulings.get("crits")?,
        })
    }
}

/// How often a treatment is attempted, and what a passed check returns.
#[derive(Clone)]
pub struct Course {
    pub period: Minutes,
    pub points: Roll,
}

pub struct Tables {
    /// The first margin of a moderate, a major and a shattering failure.
    pub bands: [i32; 3],
    /// By band, from minor to major.
    pub loss: [Roll; 3],
    pub effects: [EffectTable; 3],
    /// The effects that a failure of each band replaces, as marks.
    pub displaced: [Marks; 3],
    pub horrors: EffectTable,
    pub elven_horrors: EffectTable,
    pub lost_below: u8,
    pub fleeting_period: Divisor,
    pub denial: i32,
    pub depression: i32,
    pub sleepless_days: i32,
    pub vision_penalty: i32,
    pub contradiction_dc: i32,
    pub betrayal_dc: i32,
    pub disbelief_dc: i32,
    pub symptom_dc: i32,
    pub morale_dc: i32,
    pub rest: Course,
    pub hypnosis: Course,
    pub sanitarium: Course,
}

impl Tables {
    pub fn read(rulings: &Fields, tables: &Fields) -> Result<Self> {
        if tables.has("bands") && rulings.has("shatter_margin") {
            return Err(rulings
                .error_at("shatter_margin", "`tables.bands` already says where shattering starts")
                .help("keep one of the two; an inherited ruling is taken back with shatter_margin = \"default\""));
        }
        let [_, moderate, major, last] = bands(tables)?;
        let shattering = if tables.has("bands") { last } else { rulings.get("shatter_margin")? };
        let (loss, effects, bonuses, dcs) =
            (tables.table("loss")?, tables.table("effects")?, tables.table("modifiers")?, tables.table("dcs")?);
        let course = |name| {
            let course = tables.table(name)?;
            Ok(Course { period: period(&course, "period", LONGEST)?, points: course.get("points")? })
        };
        let table = |name| effect_list(&effects, name).map(|list| EffectTable::new(&list));
        let horrors = effect_list(&effects, "horrors")?;
        let restful: Vec<_> = horrors.iter().copied().filter(|&horror| horror != Effect::Nightmares).collect();
        let mut tables = Self {
            displaced: [0; 3],
            bands: [moderate.min(shattering), major.min(shattering), shattering],
            loss: [loss.get("minor")?, loss.get("moderate")?, loss.get("major")?],
            effects: [table("minor")?, table("moderate")?, table("major")?],
            horrors: EffectTable::new(&horrors),
            elven_horrors: EffectTable::new(if restful.is_empty() { &[Effect::Horrified] } else { &restful }),
            lost_below: tables.get::<i32>("lost_below")? as u8,
            fleeting_period: Divisor::new(period(&tables.table("fleeting")?, "period", 45 * DAY)?),
            denial: bonuses.get("denial")?,
            depression: bonuses.get("depression")?,
            sleepless_days: bonuses.get("sleepless")?,
            vision_penalty: bonuses.get("vision")?,
            contradiction_dc: dcs.get("contradiction")?,
            betrayal_dc: dcs.get("betrayal")?,
            disbelief_dc: dcs.get("disbelief")?,
            symptom_dc: dcs.get("symptom")?,
            morale_dc: dcs.get("morale")?,
            rest: course("rest")?,
            hypnosis: course("hypnosis")?,
            sanitarium: course("sanitarium")?,
        };
        if rulings.get::<RepeatFailure>("repeat_failure")? == RepeatFailure::Escalate {
            // An effect is as bad as the mildest band that gives it; one that no band gives is mild.
            let gives = tables
                .effects
                .each_ref()
                .map(|list| list.marks() | mark::when(list.contains(Effect::Horrified), tables.horrors.marks()));
            let minor = gives[0] | Effect::EVERY_MARK & !(gives[1] | gives[2]);
            tables.displaced = [0, minor, minor | gives[1]];
        }
        Ok(tables)
    }
}

/// A list of effects, each as likely as the next.
pub fn effect_list(fields: &Fields, name: &str) -> Result<Vec<Effect>> {
    let effect = |item: &crate::format::Item| item.listed_word().and_then(|_| item.read());
    let effects = fields.members(name).iter().map(effect).collect::<Result<Vec<_>>>()?;
    if !(1..=EffectTable::MOST).contains(&effects.len()) {
        return Err(fields.error_at(name, format!("`{name}` lists from 1 to {} effects", EffectTable::MOST)));
    }
    Ok(effects)
}
