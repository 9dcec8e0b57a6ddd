//! The recovery that follows a campaign. Rolling it period by period would cost more than the
//! campaign did, so where it pays the patients are counted, and each kind is solved once.

mod chain;
mod register;
mod rolled;
mod ward;

pub use chain::{Case, Chain};
pub use rolled::{credit, roll};
pub use ward::Ward;
