//! An exact solver for combinatorial games.

#![allow(dead_code)]

pub mod coins;
mod grid;
pub mod heaps;
mod read_error;
mod rules;
mod solve;
pub mod study;
mod words;

pub use grid::{Board, Square, Symmetries};
pub use nimbra_core::*;
pub use read_error::ReadError;
pub use rules::{Cram, Domineering, Game, Key, NamedRuleset, Position, Ruleset, Term};
pub use solve::{Progress, Settings, Solver, Verdict};
