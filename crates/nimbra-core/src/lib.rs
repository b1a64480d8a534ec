//! Exact values of short combinatorial games.

mod budget;
mod outcome;

pub use budget::{Budget, Cancel, Stop};
pub use outcome::{Outcome, Player};
