//! Exact values of short combinatorial games.

mod budget;
mod calculus;
mod dyadic;
mod error;
mod field;
mod nimber;
mod nodes;
mod notation;
mod outcome;
mod recursion;
mod structure;
mod thermograph;
mod value;

pub use budget::{Budget, Cancel, Stop};
pub use calculus::Uptimal;
pub use dyadic::{Dyadic, ParseDyadicError};
pub use error::{DomainError, ExpressionError};
pub use nimber::Nimber;
pub use nodes::{InvalidNodes, NodeRef, ValueNode, ValueNodes};
pub use notation::Notation;
#[doc(hidden)]
pub use notation::syntax;
pub use outcome::{Outcome, Player};
pub use recursion::descend;
pub use thermograph::Thermograph;
pub use value::Value;
#[doc(hidden)]
pub use value::raw;
