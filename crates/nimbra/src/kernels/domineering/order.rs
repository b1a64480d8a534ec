//! Which moves to try first.
//!
//! A move's score is a weighted sum of features, and only steers the search. All moves are ranked
//! by the patterns on the boards that they leave, and by their place. The best eight are then
//! ranked again, with what the bounds and the splitting have shown. `fitting/trials.rs` fits the
//! weights to the size of proofs.

use nimbra_core::{Player, Value, raw};

use super::axes::{Axes, Heading};
use super::evaluation::Leads;
use super::lanes::Boards;
use crate::bitboard::{Grid, Word};

pub(super) const PATTERNS: usize = 16;
pub(super) const PLACE: usize = 6;
pub(super) const FINDINGS: usize = 10;

/// A board with this many squares is large, and has weights of its own.
pub(super) const LARGE: u32 = 38;

/// For small boards and then large ones: the weights of the patterns of the player who has moved,
/// of her opponent's, of the move's place and of the findings.
const WEIGHTS: [[i32; 2 * PATTERNS + PLACE + FINDINGS]; 2] = [
    [
        103, 88, -8, 24, 42, 25, 9, -3, 9, -13, 10, 14, -4, 5, 32, 10, -82, -53, -50, -11, 2, -5,
        9, -21, -14, -2, -23, -28, 13, -9, -11, 11, 0, 0, 0, 0, 70, 29, -3, 5, 16, -3, -4, -6, 35,
        26, 23, 33,
    ],
    [
        99, 114, -14, 22, 49, 20, 8, -4, 13, -19, 23, 19, -3, 21, 38, 1, -80, -63, -67, -25, 0, -2,
        8, -27, -22, 8, -35, -41, 8, 3, -20, 2, 67, -17, 35, -7, 120, 15, -5, 9, 17, -11, -3, -4,
        28, 26, 0, 41,
    ],
];

/// The weights for boards of one size.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) patterns: [[i64; PATTERNS]; 2],
    pub(super) place: [i32; PLACE],
    pub(super) findings: [i32; FINDINGS],
}

impl Weights {
    /// Those for small boards, then those for large ones.
    pub(super) fn both() -> [Weights; 2] {
        use std::array::from_fn;
        tunable!(WEIGHTS).map(|all| Weights {
            patterns: pattern_weights(&all),
            place: from_fn(|index| all[2 * PATTERNS + index]),
            findings: from_fn(|index| all[2 * PATTERNS + PLACE + index]),
        })
    }
}

/// The first of `all` weights, as [`score`] takes them.
pub(super) fn pattern_weights(all: &[i32]) -> [[i64; PATTERNS]; 2] {
    [0, PATTERNS].map(|start| std::array::from_fn(|index| all[start + index].into()))
}

#[inline(always)]
pub(super) fn dot<const K: usize>(features: [i32; K], weights: &[i32; K]) -> i32 {
    (0..K).map(|index| features[index] * weights[index]).sum()
}

/// The places of each pattern, for one player. Her `real` moves are a largest set that do not
/// overlap, and a `thrifty` move costs her just one of them.
#[inline(always)]
pub(super) fn patterns<B: Boards>(free: B, axes: Axes) -> [B; PATTERNS] {
    let (own, other) = (Heading::<false>(axes.own), Heading::<false>(axes.other));
    let moves = own.within(free);
    let real = own.tile(moves);
    let thrifty = real | own.tile_back(moves);
    let (before, after) = (other.on(free, 1), other.back(free, 1));
    let protected = free & !(before | after);
    let safe = own.within(protected);
    let blocks = other.within(moves);
    let walled = moves & !(own.meeting(before) & own.meeting(after));
    let protective = walled & other.squares(blocks);
    let triples = own.within(moves);
    [
        real,
        safe & !own.on(safe, 1),
        moves,
        triples,
        protected & own.beside(free),
        moves & own.meeting(protected),
        blocks,
        own.within(blocks),
        protective,
        walled,
        moves & !own.beside(moves),
        thrifty,
        other.within(thrifty),
        protective & thrifty,
        safe & thrifty,
        free & own.beside(free) & !(before & after),
    ]
}

/// How good the boards look for the player who has just moved, and whose axes are the first.
#[inline(always)]
pub(super) fn score<B: Boards>(
    free: B,
    axes: [Axes; 2],
    weights: &[[i64; PATTERNS]; 2],
) -> B::Counts {
    let mut total = (free & !free).count();
    for (axes, weights) in [0, 1].map(|side| (axes[side], &weights[side])) {
        for (&pattern, &weight) in patterns(free, axes).iter().zip(weights) {
            total = total + pattern.count() * weight;
        }
    }
    total
}

/// The place of the domino at `square`, between the walls of the board `first` that the search began
/// with: whether it is an even distance from the nearer wall along it, that distance, and the like
/// for odd distances across it. A liking for fixed places gives the same replies to the opponent's
/// moves in any order, and so far more transpositions.
pub(super) fn place<W: Word>(grid: &Grid<W>, first: W, square: u32, mover: Player) -> [i32; PLACE] {
    let axes = Axes::of(grid, mover);
    let (own, other) = (axes.own.step as i32, axes.other.step as i32);
    let run = |from: u32, step: i32| {
        let squares = (1..).map(|count| from.wrapping_add_signed(count * step));
        (squares.take_while(|&it| it < W::BITS && first.has(it))).count() as i32
    };
    let second = square + axes.own.step;
    let along = run(square, -own).min(run(second, own));
    let [a, b] = [square, second].map(|it| run(it, other).min(run(it, -other)));
    [1 - along % 2, along, a % 2 + b % 2, a + b, 0, 0]
}

/// The place of a move in `value`: that it is one, and the temperature.
#[inline(always)]
pub(super) fn place_in(value: Value) -> [i32; PLACE] {
    [0, 0, 0, 0, 1, twelfths_of_heat(value)]
}

/// The temperature of `value` in twelfths, and −12 for any number.
#[inline(always)]
pub(super) fn twelfths_of_heat(value: Value) -> i32 {
    match raw::summary(value) {
        Some(summary) if !value.is_number() => (summary.temperature_ceil.min(1 << 20) * 12) >> 16,
        _ => -12,
    }
}

/// What else is known of a move once it is among the best.
#[derive(Clone, Copy, Default)]
pub(super) struct Findings {
    /// The squares that went with it, in small regions or with no neighbour.
    pub(super) detached: u32,
    pub(super) leaves_number: bool,
    /// What it gains in the mean of the value beside the board, in twelfths.
    pub(super) gain: i32,
    /// What it adds to the regions less the holes.
    pub(super) splits: i32,
}

impl Findings {
    /// With the leads in `lane` of the mover and of her opponent.
    #[inline(always)]
    pub(super) fn features(self, [own, theirs]: [&Leads; 2], lane: usize) -> [i32; FINDINGS] {
        [
            own.first[0][lane],
            own.second[0][lane],
            own.mean[lane],
            theirs.first[0][lane],
            theirs.second[0][lane],
            theirs.mean[lane],
            self.detached as i32,
            self.leaves_number.into(),
            self.gain.clamp(-60, 60),
            self.splits,
        ]
    }
}
