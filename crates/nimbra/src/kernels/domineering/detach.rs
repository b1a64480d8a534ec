//! Replacing the regions that break off by their values.
//!
//! Doing so lets different boards share a table entry.

use nimbra_core::Value;

use super::lanes::Batched;
use super::search::Search;
use super::shape;
use crate::search::threads::Worker;

/// A region of up to this many squares is valued, even if it is all that is left.
const SMALL: u32 = 8;
/// The smaller part of a split board is valued up to this size. On a thin board it is valued at any
/// size, since there are few possible parts but very many combinations of them.
const MAX_SMALLER_PART: u32 = 12;

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// Adds to the value any small region that the move from `before` has broken off.
    #[inline(always)]
    pub(super) fn detach_small_regions(
        &mut self,
        position: &mut (W, Value),
        before: W,
        worker: &mut Worker,
    ) {
        let (grid, after) = (&self.grid, position.0);
        if shape::euler_number(grid, after) > shape::euler_number(grid, before)
            || after.len() <= SMALL
        {
            self.detach_small_regions_at(position, grid.around(before ^ after), worker);
        }
    }

    /// Adds to the value the small regions that hold any of `seeds`.
    #[inline(always)]
    pub(super) fn detach_small_regions_at(
        &mut self,
        (board, value): &mut (W, Value),
        seeds: W,
        worker: &mut Worker,
    ) {
        let most = match self.is_thin {
            true => SMALL.max(board.len() / 2),
            false => MAX_SMALLER_PART,
        };
        let (mut seeds, mut large) = (seeds & *board, W::EMPTY);
        while self.theorems.regions && !seeds.is_empty() {
            let (region, is_whole) =
                shape::start_of_region(&self.grid, (seeds.lowest(), *board), (most, large));
            seeds = seeds & !region;
            if is_whole && (region.len() <= SMALL || 2 * region.len() <= board.len()) {
                *value += self.region_value(region, worker);
                *board = *board ^ region;
            } else {
                large = large | region;
            }
        }
    }
}
