//! Rulesets, their positions, and sums of positions.

mod coins;
mod cram;
mod domineering;
mod dominoes;
mod form;
mod game;
mod heaps;
mod named;
mod position;
mod ruleset;
mod wythoff;

pub use cram::Cram;
pub use domineering::Domineering;
pub use form::{Form, Tree};
pub use game::{Game, Term};
pub use named::NamedRuleset;
pub use position::Position;
pub use ruleset::{Key, Ruleset};
