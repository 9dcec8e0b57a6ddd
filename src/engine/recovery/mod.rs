//! The recovery that follows a campaign. Rolling it period by period can cost more than the
//! campaign did, so where it pays the patients are counted, and each kind is solved once.

mod chain;
mod chart;
mod infirmary;
mod register;
mod ward;

pub use chain::{Case, Chain};
pub use chart::roll;
pub use infirmary::Infirmary;
pub use ward::Ward;

use super::tally::Tally;
use crate::lanes::{Across, Lanes, Planes, Stream};
use crate::rules::Rules;

/// The patients of one seat, with their minds not yet settled.
pub struct Arrivals<'b, R: Rules> {
    pub batch: u16,
    pub entry: u16,
    pub lanes: Lanes,
    pub minds: &'b Planes<R::Mind>,
    /// The shared roll of the treatment, and her own dice.
    pub shared: &'b Across<i32>,
    pub stream: Stream,
}

/// Adds the recovery of its patients to a tally: when it likes, but all by the end of `discharge`.
pub trait Hospital<R: Rules> {
    fn admit(&mut self, arrivals: Arrivals<R>, tally: &mut Tally);

    fn discharge(&mut self, tally: &mut Tally);
}
