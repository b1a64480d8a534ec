//! Reading and printing values.

mod print;

pub use print::Notation;
