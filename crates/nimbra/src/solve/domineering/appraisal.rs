//! What bounds and heuristics say of a batch of boards.

use nimbra_core::Player;

use super::axes::Axes;
use super::lanes::{Batched, Boards, Counts, Job, LANES};
use super::order::{self, p};
use super::packing::{Lead, Packing};
use crate::solve::cram::{Cpu, Grid, Word};

/// A [`Lead`] for each board of a batch.
pub(super) type Leads = Lead<[i32; LANES]>;

/// What is known without search of some boards to which a player has just moved.
#[derive(Default)]
pub(super) struct Appraisal {
    pub(super) mover: Leads,
    pub(super) opponent: Leads,
    /// How good each move looks.
    pub(super) promise: [i32; LANES],
}

/// Judges the boards of one grid.
pub(super) struct Appraiser {
    cpu: Cpu,
    /// Left's, then Right's.
    axes: [Axes; 2],
}

impl Appraiser {
    pub(super) fn new<W: Word>(grid: &Grid<W>, cpu: Cpu) -> Appraiser {
        Appraiser {
            cpu,
            axes: Player::BOTH.map(|player| Axes::of(grid, player)),
        }
    }

    #[inline(always)]
    pub(super) fn axes(&self, player: Player) -> Axes {
        self.axes[player as usize]
    }

    /// The leads of `owner` by one packing, on the first `used` of a whole batch of boards.
    #[inline(always)]
    pub(super) fn glance<W: Batched>(&self, boards: &[W], used: usize, owner: Player) -> Leads {
        let mut job = Glance {
            axes: self.axes(owner),
            leads: Leads::default(),
        };
        W::run(self.cpu, batch(boards), used, &mut job);
        job.leads
    }

    /// Appraises the first `used` of a whole batch of boards, to which `mover` has moved.
    #[inline(always)]
    pub(super) fn appraise<W: Batched>(
        &self,
        boards: &[W],
        used: usize,
        mover: Player,
    ) -> Appraisal {
        let side = |player, side| {
            let mut job = Study {
                axes: self.axes(player),
                side,
                leads: Leads::default(),
                promise: [0; LANES],
            };
            W::run(self.cpu, batch(boards), used, &mut job);
            (job.leads, job.promise)
        };
        let ((mover, own), (opponent, other)) = (side(mover, 0), side(mover.opponent(), 1));
        Appraisal {
            mover,
            opponent,
            promise: std::array::from_fn(|lane| own[lane] + other[lane]),
        }
    }
}

#[inline(always)]
fn batch<W>(boards: &[W]) -> &[W; LANES] {
    boards
        .first_chunk()
        .expect("the list is padded to a whole batch")
}

struct Glance {
    axes: Axes,
    leads: Leads,
}

impl Job for Glance {
    #[inline(always)]
    fn run<B: Boards>(&mut self, free: B, start: usize) {
        let lead = Packing::of::<B, true, true>(free, self.axes).lead();
        lead.store(&mut self.leads, start);
    }
}

struct Study {
    axes: Axes,
    side: usize,
    leads: Leads,
    promise: [i32; LANES],
}

impl Job for Study {
    #[inline(always)]
    fn run<B: Boards>(&mut self, free: B, start: usize) {
        let packing = Packing::of::<B, false, false>(free, self.axes);
        let mut lead = packing
            .lead()
            .max(Packing::of::<B, true, true>(free, self.axes).lead());
        if p(5) == 1 {
            lead = lead
                .max(Packing::of::<B, false, true>(free, self.axes).lead())
                .max(Packing::of::<B, true, false>(free, self.axes).lead());
        }
        lead.store(&mut self.leads, start);
        let features = order::features(free, self.axes, &packing, &lead);
        order::promise(self.side, &features).store(&mut self.promise, start);
    }
}
