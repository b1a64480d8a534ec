//! Experiments that check a theorem, or measure what a method saves.

mod tartan;

pub use tartan::{
    Comparison, Mismatch, OutOfReach, Products, Saving, TartanError, TartanReport, TartanStudy,
    TartanWork,
};
