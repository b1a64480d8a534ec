//! Which moves to try first.

use super::axes::{Axes, Heading};
use super::lanes::{Boards, Counts};
use super::packing::{Lead, Packing};

pub(super) const FEATURES: usize = 19;

pub(super) const WEIGHTS: [[i64; FEATURES]; 2] = [
    [0, 0, 2, 100, -100, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0],
    [
        0, 0, -2, -100, 100, 0, 0, 0, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0, 0,
    ],
];
pub(super) const P: [i64; 16] = [10, 0, 6, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
#[inline(always)]
pub(super) fn p(i: usize) -> i64 {
    P[i]
}

/// Things to count on a board, for one player.
#[inline(always)]
pub(super) fn features<B: Boards>(
    free: B,
    axes: Axes,
    packing: &Packing<B::Counts>,
    lead: &Lead<B::Counts>,
) -> [B::Counts; FEATURES] {
    let (own, other) = (Heading::<false>(axes.own), Heading::<false>(axes.other));
    let moves = own.within(free);
    let protected = free & !other.beside(free);
    let blocks = other.within(moves);
    let (before, after) = (other.on(free, 1), other.back(free, 1));
    let walled = (moves & !own.meeting(before)) | (moves & !own.meeting(after));
    let [paired, lone, protective, heavy, light] = packing.claims;
    [
        lead.first,
        lead.second,
        lead.mean,
        packing.safe,
        packing.real,
        paired,
        lone,
        protective,
        heavy,
        light,
        moves.count(),
        own.within(moves).count(),
        (protected & own.beside(free)).count(),
        (moves & own.meeting(protected)).count(),
        blocks.count(),
        own.within(blocks).count(),
        (walled & other.squares(blocks)).count(),
        walled.count(),
        (moves & !own.beside(moves)).count(),
    ]
}

/// How promising the boards are for the player who has just moved (`side` 0) or against her.
#[inline(always)]
pub(super) fn promise<C: Counts>(side: usize, features: &[C; FEATURES]) -> C {
    let mut total = C::splat(0);
    for (&feature, &weight) in features.iter().zip(&WEIGHTS[side]) {
        total = total + feature * weight;
    }
    total
}
