//! Rulesets, their positions, and sums of positions.

mod cram;
mod domineering;
mod dominoes;
mod form;
mod game;
mod named;
mod position;
mod ruleset;

pub use cram::Cram;
pub use domineering::Domineering;
pub use form::{Form, Tree};
pub use game::{Game, Term};
pub use named::NamedRuleset;
pub use position::Position;
pub use ruleset::{Key, Ruleset};
