//! The search as an [`Adviser`].

use hashbrown::HashMap;
use nimbra_core::{Player, Value};
use parking_lot::Mutex;

use super::breadth::Breadth;
use super::evaluation::Batch;
use super::lanes::Batched;
use super::search::Search;
use super::shape;
use crate::game::adviser::{Adviser, Sets};
use crate::search::threads::Worker;
use crate::{Board, Square, Symmetries};

/// The boards that Left has won by a cut, each with the nodes that were allowed, so that a proof
/// can find the cut again.
#[derive(Default)]
pub(super) struct CutLog(Mutex<HashMap<Board, u64>>);

impl CutLog {
    fn key(board: &Board) -> Option<Board> {
        let largest = (board.regions().into_iter()).max_by_key(|it| it.count(Square::Free));
        Some(largest?.least_image(Symmetries::Mirrors).0)
    }

    pub(super) fn note(&self, board: &Board, nodes: u64) {
        let key = CutLog::key(board);
        self.0.lock().extend(key.map(|it| (it, nodes)));
    }

    pub(super) fn nodes(&self, board: &Board) -> Option<u64> {
        let key = CutLog::key(board)?;
        self.0.lock().get(&key).copied()
    }
}

impl<W: Batched + TryFrom<u128> + Into<u128>, const N: usize> Adviser for Search<'_, W, N> {
    fn options(&mut self, [free, _]: Sets, mover: Player) -> Vec<Sets> {
        let options = self.sorted_options(W::try_from(free).unwrap_or(W::EMPTY), mover);
        options.into_iter().map(|it| [it.into(), 0]).collect()
    }

    fn wins(
        &mut self,
        [free, _]: Sets,
        value: Value,
        first: Player,
        effort: u32,
        worker: &mut Worker,
    ) -> Option<bool> {
        let board = W::try_from(free).ok()?;
        if effort > 0 {
            let breadth =
                (1..effort).fold(Breadth::narrowest(first.opponent()), |it, _| it.wider());
            return self.wins_with(board, value, first, breadth, worker);
        }
        let [own, theirs] = self.evaluator.both_leads(&Batch::of([board]), first);
        let thresholds = self.caches.thresholds.of(value);
        let won = thresholds[first as usize].won_moving_first(&own);
        let lost = thresholds[first.opponent() as usize].won_moving_second(&theirs);
        if (won | lost) & 1 == 1 {
            return Some(won & 1 == 1);
        }
        let mut position = (shape::live(&self.grid, board), value);
        self.detach_small_regions_at(&mut position, board, worker);
        self.known(
            &self.node(position.0, position.1, first),
            first,
            Breadth::FULL,
        )
    }
}
