//! The numbers of the system: its rulings, and the tables that a designer may edit.

use super::effects::Effect;
use crate::dice::Roll;
use crate::error::Result;
use crate::format::{Fields, Share, words};
use crate::limits;
use crate::rules::shared::{bands, period};
use crate::time::{DAY, Minutes};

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
    pub effects: [Vec<Effect>; 3],
    pub horrors: Vec<Effect>,
    pub lost_below: u8,
    pub fleeting_period: Minutes,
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
                .help("keep one of the two"));
        }
        let [_, moderate, major, last] = bands(tables)?;
        let shattering = if tables.has("bands") { last } else { rulings.get("shatter_margin")? };
        let (loss, effects, bonuses, dcs) =
            (tables.table("loss")?, tables.table("effects")?, tables.table("modifiers")?, tables.table("dcs")?);
        let course = |name| {
            let course = tables.table(name)?;
            Ok(Course { period: period(&course, "period", limits::TIME)?, points: course.get("points")? })
        };
        Ok(Self {
            bands: [moderate.min(shattering), major.min(shattering), shattering],
            loss: [loss.get("minor")?, loss.get("moderate")?, loss.get("major")?],
            effects: [
                effect_list(&effects, "minor")?,
                effect_list(&effects, "moderate")?,
                effect_list(&effects, "major")?,
            ],
            horrors: effect_list(&effects, "horrors")?,
            lost_below: tables.get::<i32>("lost_below")? as u8,
            fleeting_period: period(&tables.table("fleeting")?, "period", 45 * DAY)?,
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
        })
    }

    /// The mildest band that gives this effect.
    pub fn band_of(&self, effect: Effect) -> usize {
        let gives = |list: &Vec<Effect>| {
            list.contains(&effect) || list.contains(&Effect::Horrified) && self.horrors.contains(&effect)
        };
        self.effects.iter().position(gives).unwrap_or(0)
    }
}

/// A list of effects, each as likely as the next.
pub fn effect_list(fields: &Fields, name: &str) -> Result<Vec<Effect>> {
    let effect = |item: &crate::format::Item| item.listed_word().and_then(|_| item.read());
    let effects = fields.members(name).iter().map(effect).collect::<Result<Vec<_>>>()?;
    if !(1..=100).contains(&effects.len()) {
        return Err(fields.error_at(name, format!("`{name}` lists from 1 to 100 effects")));
    }
    Ok(effects)
}
