//! An exact solver for combinatorial games.

pub use nimbra_core::*;
