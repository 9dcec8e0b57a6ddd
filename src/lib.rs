//! A Monte Carlo simulator and balance tool for tabletop madness and sanity rules.
//!
//! A [`Scenario`] is a party and what it meets. Running one gives an [`Outcome`], whose metrics
//! each have a 95% interval:
//!
//! ```
//! use alienist::{Options, Scenario};
//!
//! # fn main() -> alienist::Result<()> {
//! let scenario = Scenario::parse(r#"
//!     system = "dcc"
//!     party = [{ name = "Peasant", count = 16 }]
//!     step = [{ id = "idol", kind = "exposure", dc = 12 }]
//! "#)?;
//! let exactly = Options { exact: true, ..Options::default() };
//! let dead = scenario.run(&exactly)?.metric("dead")?;
//! let harder = scenario.with("step.idol.dc=15")?.run(&exactly)?.metric("dead")?;
//! assert!(harder.mean > dead.mean);
//! # Ok(())
//! # }
//! ```
//!
//! [`check`] holds a scenario to its baseline from a test. The manual in `docs/` describes the
//! scenario format and the metrics.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod analysis;
#[doc(hidden)]
pub mod cli;
mod dice;
mod engine;
mod error;
mod format;
mod lanes;
mod limits;
#[cfg(test)]
mod mangle;
mod metric;
mod report;
mod rules;
mod scenario;
mod stored;
mod text;
mod time;

pub use analysis::check::{Checked, Verdict, check};
pub use analysis::{Estimate, Options, Outcome};
pub use error::{Error, Result};
pub use scenario::Scenario;
