//! How likely a move is to win.
//!
//! A move's *outlook* is the logarithm of the odds that it wins, as estimated by a weighted sum of
//! features. It only steers the search. The best move for a small proof is often not the surest, so
//! the [order](super::order) has weights of its own. `fitting/outlooks.rs` fits these.

use nimbra_core::Value;

use super::evaluation::Leads;
use super::order::{self, PATTERNS};
use super::threshold::Threshold;

/// An outlook of this much multiplies the odds by *e*.
pub(super) const UNIT: i32 = 256;
pub(super) const SIGNS: usize = 10;

/// The weights of the patterns of the player who has moved, of her opponent's, and of the [`signs`].
const ODDS: [i32; 2 * PATTERNS + SIGNS] = [
    30, 63, 16, -22, 90, 107, 38, 60, 70, -34, 29, 10, 7, -39, 46, -41, 124, -105, -87, -73, -65,
    -39, 38, -54, -85, 18, -79, 56, -34, 2, -36, 2, -65, 151, 21, -159, 112, -23, -87, -4, -11,
    108,
];

#[derive(Clone, Copy)]
pub(super) struct Odds {
    pub(super) patterns: [[i64; PATTERNS]; 2],
    pub(super) signs: [i32; SIGNS],
}

impl Odds {
    pub(super) fn new() -> Odds {
        let all = tunable!(ODDS);
        Odds {
            patterns: order::pattern_weights(&all),
            signs: std::array::from_fn(|index| all[2 * PATTERNS + index]),
        }
    }
}

/// The features of a board of so many `squares` beside `value`, other than its patterns. The leads
/// in `lane` are the mover's and her opponent's, and `needed` is her threshold for the value.
#[inline(always)]
pub(super) fn signs(
    ([own, theirs], lane): ([&Leads; 2], usize),
    squares: u32,
    (value, needed): (Value, Threshold),
) -> [i32; SIGNS] {
    [
        own.first[0][lane],
        own.second[0][lane],
        own.mean[lane],
        theirs.first[0][lane],
        theirs.second[0][lane],
        theirs.mean[lane],
        needed.mean.clamp(-1 << 16, 1 << 16),
        order::twelfths_of_heat(value),
        squares as i32,
        1,
    ]
}
