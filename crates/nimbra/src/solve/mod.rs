//! Who wins a game, and what it is worth.

mod cram;
mod crew;
mod journal;
mod misere;
mod pages;
mod settings;
mod solver;
mod table;

pub(crate) use journal::Fact;
pub use settings::Settings;
pub use solver::{Progress, Solver, Verdict};
