//! Computes the bounds and the move scores of a batch of boards.

use nimbra_core::Player;

use super::axes::Axes;
use super::lanes::{Batched, Boards, Counts, Job, LANES};
use super::order::{self, PATTERNS};
use super::packing::{Lead, Packing};
use crate::bitboard::{Grid, Word};
use crate::search::cpu::Cpu;

/// A [`Lead`] for each board of a batch.
pub(super) type Leads = Lead<[i32; LANES]>;

impl Leads {
    /// What is known before any packing.
    pub(super) const NONE: Leads = Lead {
        first: [[i32::MIN; LANES]; 2],
        second: [[i32::MIN; LANES]; 2],
        mean: [i32::MIN; LANES],
    };
}

/// Up to [`LANES`] boards.
#[derive(Clone, Copy)]
pub(super) struct Batch<W> {
    pub(super) boards: [W; LANES],
    pub(super) len: usize,
}

impl<W: Word> Batch<W> {
    /// As many of the first `boards` as fit.
    #[inline(always)]
    pub(super) fn of(boards: impl IntoIterator<Item = W>) -> Self {
        let mut batch = Batch {
            boards: [W::EMPTY; LANES],
            len: 0,
        };
        for (lane, board) in batch.boards.iter_mut().zip(boards) {
            *lane = board;
            batch.len += 1;
        }
        batch
    }
}

/// Bounds and scores the boards of one grid.
pub(super) struct Evaluator {
    cpu: Cpu,
    /// Left's, then Right's.
    axes: [Axes; 2],
}

impl Evaluator {
    pub(super) fn new<W: Word>(grid: &Grid<W>, cpu: Cpu) -> Evaluator {
        Evaluator {
            cpu,
            axes: Player::BOTH.map(|player| Axes::of(grid, player)),
        }
    }

    #[inline(always)]
    pub(super) fn axes(&self, player: Player) -> Axes {
        self.axes[player as usize]
    }

    /// The leads of `owner`, by the best of the four packings. The last two are skipped if
    /// the first two are `enough`.
    #[inline(always)]
    pub(super) fn leads<W: Batched>(
        &self,
        batch: &Batch<W>,
        owner: Player,
        enough: impl Fn(&Leads) -> bool,
    ) -> Leads {
        let first = self.half_leads::<W, false>(batch, owner);
        if enough(&first) {
            return first;
        }
        let greater =
            |a: [i32; LANES], b: [i32; LANES]| std::array::from_fn(|lane| a[lane].max(b[lane]));
        first.zip(self.half_leads::<W, true>(batch, owner), greater)
    }

    /// The leads of `owner` by the first two packings, or if `CROSSED` by the other two.
    #[inline(always)]
    pub(super) fn half_leads<W: Batched, const CROSSED: bool>(
        &self,
        batch: &Batch<W>,
        owner: Player,
    ) -> Leads {
        let mut job = Pack::<CROSSED>(self.axes(owner), Leads::NONE);
        W::run(self.cpu, &batch.boards, batch.len, &mut job);
        job.1
    }

    /// The best leads of `mover`, then of her opponent.
    pub(super) fn both_leads<W: Batched>(&self, batch: &Batch<W>, mover: Player) -> [Leads; 2] {
        [mover, mover.opponent()].map(|owner| self.leads(batch, owner, |_| false))
    }

    /// How good each board looks for `mover`, who has just left it.
    #[inline(always)]
    pub(super) fn score<W: Batched>(
        &self,
        batch: &Batch<W>,
        mover: Player,
        weights: &[[i64; PATTERNS]; 2],
    ) -> [i32; LANES] {
        let mut job = Score(
            [self.axes(mover), self.axes(mover.opponent())],
            [0; LANES],
            weights,
        );
        W::run(self.cpu, &batch.boards, batch.len, &mut job);
        job.1
    }
}

/// Packs forwards and backwards along the owner's axis, with the opponent's heading the same
/// way, or the other way if `CROSSED`.
struct Pack<const CROSSED: bool>(Axes, Leads);

impl<const CROSSED: bool> Job for Pack<CROSSED> {
    #[inline(always)]
    fn run<B: Boards>(&mut self, free: B, start: usize) {
        let forwards = Packing::of::<B, false, CROSSED>(free, self.0);
        let backwards = match const { CROSSED } {
            true => Packing::of::<B, true, false>(free, self.0),
            false => Packing::of::<B, true, true>(free, self.0),
        };
        let best = forwards.lead().zip(
            backwards.lead(),
            #[inline(always)]
            |a, b| a.greater(b),
        );
        best.store(&mut self.1, start);
    }
}

struct Score<'a>([Axes; 2], [i32; LANES], &'a [[i64; PATTERNS]; 2]);

impl Job for Score<'_> {
    #[inline(always)]
    fn run<B: Boards>(&mut self, free: B, start: usize) {
        order::score(free, self.0, self.2).store(&mut self.1, start);
    }
}
