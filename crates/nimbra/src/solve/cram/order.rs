//! Which option to try first: the one that should be cheapest to settle.

use super::batch::Batch;
use super::grid::Grid;
use super::known::Known;
use super::reduce::Theorems;
use super::shape::Shape;
use super::sum::Sum;
use super::word::Word;

/// An estimate of the logarithm of the work in a region.
#[inline(always)]
pub(super) fn cost<W: Word>(region: Shape<W>, grid: &Grid<W>) -> i64 {
    let count = |set: W| i64::from(set.len());
    let [along, across] = region.dominoes(grid);
    20 * count(region.squares) + 40 * (count(along) + count(across)) + 60 * count(region.marks)
}

/// The place of `option` among those that may have the value `n`; the least goes first.
#[inline]
pub(super) fn rank<W: Word>(option: &Sum<W>, n: u32) -> i32 {
    if !option.others.squares.is_empty() {
        return option.cost + 20 * option.others.squares.len() as i32;
    }
    option.cost + 10 * option.known.open_below(n ^ option.nimber).count_ones() as i32
}

/// The rank, on the same scale, of finding out whether `parent` has a value below `n`.
pub(super) fn heap_rank<W: Word>(parent: &Sum<W>, _known: Known, _n: u32) -> i32 {
    parent.cost - 120
}

/// The place of what a first move leaves, before any table has been filled.
pub(super) fn first_move_rank<W: Word>(left: Shape<W>, grid: &Grid<W>, theorems: Theorems) -> i64 {
    if theorems.mirror && left.is_mirrored(grid) {
        return i64::MIN;
    }
    Batch::new(left, &[W::EMPTY], grid, theorems).cost[0]
}
