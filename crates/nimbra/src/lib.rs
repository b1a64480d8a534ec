//! An exact solver for combinatorial games.

mod checkpoint;
pub mod coins;
mod expression;
mod grid;
pub mod heaps;
mod read_error;
mod rules;
mod solve;
pub mod study;
mod words;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use expression::{Answer, Function, Scope};
pub use grid::{Board, Square, Symmetries};
pub use nimbra_core::*;
pub use read_error::ReadError;
pub use rules::{Cram, Domineering, Form, Game, Key, NamedRuleset, Position, Ruleset, Term, Tree};
pub use solve::{Progress, Settings, Solver, Verdict};
