//! Rectangular boards: their squares, regions, symmetries and text.

mod board;
mod regions;
mod symmetry;
mod text;

pub use board::{Board, Square};
pub use symmetry::Symmetries;
