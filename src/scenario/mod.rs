//! The scenario format: from a file, through `extends` and settings, to a checked plan.

mod around;
mod build;
mod care;
mod draft;
mod expect;
mod keys;
mod memory;
mod names;
mod outline;
mod party;
mod path;
mod scenes;
mod schema;
mod steps;
mod systems;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

#[cfg(test)]
pub(crate) use build::plan;
pub(crate) use draft::Draft;
pub(crate) use expect::Expectation;
pub(crate) use outline::{Outline, RecoveryOutline, StepOutline, Subject};
pub(crate) use path::{Setting, split_flag};
pub(crate) use schema::schema;

use crate::engine::Model;
use crate::error::{Origin, Result};
use crate::format::Files;

/// A party and what it meets, read and checked. Cloning one is cheap.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) draft: Arc<Draft>,
    pub(crate) model: Arc<dyn Model>,
    pub(crate) outline: Arc<Outline>,
}

impl std::fmt::Debug for Scenario {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Scenario").field("title", &self.title()).finish_non_exhaustive()
    }
}

impl Scenario {
    /// Reads a scenario file, and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::build(Draft::load(path.as_ref(), Files::default(), &[])?)
    }

    /// Reads a scenario from its text. Files that it names count from the current folder.
    pub fn parse(text: &str) -> Result<Self> {
        Self::build(Draft::read(&Origin::typed("scenario", text), Files::default())?)
    }

    /// This scenario with one change, written as for `--set`: `"step.idol.dc=14"`.
    pub fn with(&self, setting: &str) -> Result<Self> {
        Self::build(self.draft.with(&[Setting::parse("the setting", setting)?])?)
    }

    /// Its title, or else the name of its file.
    pub fn title(&self) -> &str {
        &self.outline.title
    }

    pub(crate) fn build(draft: Draft) -> Result<Self> {
        let (model, outline) = build::build(&draft)?;
        Ok(Self { draft: Arc::new(draft), model: model.into(), outline: Arc::new(outline) })
    }
}
