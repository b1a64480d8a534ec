//! Moves, regions and keys of a set of free squares.

use super::axes::Axes;
use crate::bitboard::{Grid, Word};

/// The first squares of a player's moves, except some that another move dominates.
///
/// Let a run start with the squares a, b, c, where the opponent cannot use c. Playing on ab
/// and not bc keeps c, which only its owner can use, and covers a, which by then only the
/// opponent can: so it is at least as good.
#[inline(always)]
pub(super) fn undominated_moves<W: Word>(free: W, axes: Axes) -> W {
    let (own, other) = (axes.own.step % 64, axes.other.step % 64);
    let moves = free & free >> own;
    let protected = free & !(free << other | free >> other);
    let (first, last) = (moves & !(moves << own), moves & !(moves >> own));
    let moves = moves & !(first << own & protected >> own);
    // Of two moves that dominate each other, one is gone by now.
    moves & !((last & moves) >> own & protected)
}

/// The board without its squares that have no neighbour.
#[inline(always)]
pub(super) fn live<W: Word>(grid: &Grid<W>, free: W) -> W {
    free & grid.around(free)
}

/// The region of `free` that holds the square `seed`.
#[inline(always)]
pub(super) fn region_at<W: Word>(grid: &Grid<W>, seed: W, free: W) -> W {
    grid.flood([seed], &[free])[0]
}

/// Some of the region of `free` that holds `seed`, and whether that is all of it. It stops at once
/// when it has more than `most` squares, or meets a region that is known to be `large`.
#[inline(always)]
pub(super) fn start_of_region<W: Word>(
    grid: &Grid<W>,
    (seed, free): (W, W),
    (most, large): (u32, W),
) -> (W, bool) {
    let (step, mut region) = (grid.stride() % 64, seed);
    while region.len() <= most && (region & large).is_empty() {
        let row = (region | region << 1 | region >> 1) & free;
        let grown = (row | row << step | row >> step) & free;
        if grown == region {
            return (region, true);
        }
        region = grown;
    }
    (region, false)
}

/// Regions minus holes, by Euler's formula. A move that splits a region raises it.
#[inline(always)]
pub(super) fn euler_number<W: Word>(grid: &Grid<W>, free: W) -> i32 {
    let (across, down) = (free & free >> 1, free & free >> (grid.stride() % 64));
    (free.len() + (down & down >> 1).len()) as i32 - (across.len() + down.len()) as i32
}

/// `free`, moved down to bit 0.
#[inline(always)]
pub(super) fn lowered<W: Word>(free: W) -> W {
    free >> (free.trailing_zeros() % W::BITS)
}

/// A canonical form of `free`, shared by all its translations and mirror images.
#[inline(always)]
pub(super) fn key<W: Word>(grid: &Grid<W>, free: W) -> W {
    let [mirrored] = grid.mirror([free]);
    let least = |image: W| lowered(image).min(lowered(image.reverse_bits()));
    least(free).min(least(mirrored))
}
