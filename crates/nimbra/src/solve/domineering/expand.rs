//! One step of the search: list the moves, settle what bounds and the table can, and sort
//! the rest. Nearly all of the time goes here.

use nimbra_core::Player;

use super::lanes::{Batched, LANES};
use super::order::p;
use super::search::{Node, Search};
use super::shape;
use super::stake::Stakes;
use crate::solve::crew::Worker;

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// Pushes the options of `node` that are still open, the most promising first, unless it
    /// finds one that is known to win.
    #[inline(always)]
    pub(super) fn finds_win(
        &mut self,
        node: &Node<W, N>,
        mover: Player,
        worker: &mut Worker,
    ) -> bool {
        let base = self.open.len();
        let mut boards = std::mem::take(&mut self.boards);
        let wins = self.screen(node, mover, &mut boards, worker);
        self.boards = boards;
        if wins {
            return true;
        }
        let mut kept = base;
        for index in base..self.open.len() {
            let mut option = self.open[index];
            if option.board != node.board {
                self.detach_small_regions(&mut option, node.board, worker);
            }
            self.open[index] =
                self.node(option.board, option.value, mover.opponent(), option.promise);
            self.open[index].place.prefetch(&self.table);
        }
        // Enhanced transposition cut-off: look every option up before searching any.
        for index in base..self.open.len() {
            let option = self.open[index];
            match self.known(&option, mover.opponent()) {
                Some(false) => return true,
                Some(true) => worker.count(1),
                None => {
                    self.open[kept] = option;
                    kept += 1;
                }
            }
        }
        self.open.truncate(kept);
        self.open[base..].sort_by_key(|option| -option.promise);
        false
    }

    /// Pushes the options that the bounds leave open, unless they show that one wins.
    #[inline(always)]
    fn screen(
        &mut self,
        node: &Node<W, N>,
        mover: Player,
        boards: &mut Vec<W>,
        worker: &mut Worker,
    ) -> bool {
        let stakes = Stakes::of(node.value, mover);
        self.list_moves(node.board, mover, boards);
        let moves = boards.len();

        // Most moves of a lost position fail against the first packing alone.
        boards.extend([node.board; LANES]);
        let mut kept = 0;
        for start in (0..moves).step_by(LANES) {
            let lanes = LANES.min(moves - start);
            let lead = self
                .appraiser
                .glance(&boards[start..], lanes, mover.opponent());
            let refuted = stakes.opponent.won_moving_first(&lead) & self.trusted;
            for lane in 0..lanes {
                boards[kept] = boards[start + lane];
                kept += usize::from(refuted >> lane & 1 == 0);
            }
        }
        let mut settled = moves - kept;

        // The board itself goes last, for the moves in the value.
        boards[kept..kept + LANES].fill(node.board);
        let mut last = None;
        for start in (0..=kept).step_by(LANES) {
            let appraisal =
                self.appraiser
                    .appraise(&boards[start..], LANES.min(kept + 1 - start), mover);
            let lanes = LANES.min(kept - start);
            let (won, refuted) = stakes.settle(&appraisal, self.trusted);
            if won & ((1 << lanes) - 1) != 0 {
                worker.count(1);
                return true;
            }
            for lane in 0..lanes {
                if refuted >> lane & 1 == 0 {
                    let promise = appraisal.promise[lane] + stakes.promise();
                    let board = shape::live(&self.grid, boards[start + lane]);
                    self.open.push(Node::unplaced(board, node.value, promise));
                } else {
                    settled += 1;
                }
            }
            last = Some(appraisal);
        }
        let (unmoved, lane) = (last.expect("the board itself was appraised"), kept % LANES);
        for value in node.value.options(mover) {
            let stakes = Stakes::of(value, mover);
            let (won, refuted) = stakes.settle(&unmoved, self.trusted);
            if won >> lane & 1 == 1 {
                worker.count(1);
                return true;
            } else if refuted >> lane & 1 == 0 {
                let promise = unmoved.promise[lane] + stakes.promise() + p(4) as i32;
                self.open.push(Node::unplaced(node.board, value, promise));
            } else {
                worker.count(1);
            }
        }
        worker.count(settled);
        false
    }

    /// The board after each of the mover's moves.
    #[inline(always)]
    pub(super) fn list_moves(&self, board: W, mover: Player, boards: &mut Vec<W>) {
        let axes = self.appraiser.axes(mover);
        let step = axes.own.step % 64;
        let moves = match self.theorems.dominance {
            true => shape::undominated_moves(board, axes),
            false => board & board >> step,
        };
        boards.clear();
        for first in moves.members() {
            boards.push(board ^ first ^ first << step);
        }
    }
}
