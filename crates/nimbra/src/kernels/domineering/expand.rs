//! Settling the moves that bounds and the table can, which is where most of the time goes.
//!
//! Moves are settled a batch at a time, best first, so a position that is won by one of its
//! likeliest moves pays nothing for the others.

use nimbra_core::Player;

use super::breadth::Breadth;
use super::evaluation::{Batch, Leads};
use super::lanes::{Batched, LANES};
use super::order::{Findings, dot};
use super::rank::IN_VALUE;
use super::search::{Node, Search};
use super::{outlook, shape};
use crate::search::threads::Worker;

/// A batch of moves. Each used lane has its bit set in either `on_board` or `in_value`.
struct Moves<W> {
    /// The board that each leaves.
    batch: Batch<W>,
    score: [i32; LANES],
    on_board: u32,
    in_value: u32,
}

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// Pushes the options that are still open among the batch of moves at `start`. `Some(true)` if
    /// one of them is known to win, and `None` if some are passed over for their outlook.
    #[inline(always)]
    pub(super) fn finds_win(
        &mut self,
        node: &Node<W, N>,
        [first, start]: [usize; 2],
        mover: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) -> Option<bool> {
        let (base, opponent, trusted) = (self.open.len(), mover.opponent(), self.trusted);
        let moves = self.moves_from(start, node.board, mover);
        let mut in_value = (moves.in_value != 0).then(|| node.value.options(mover));
        let thresholds = self.caches.thresholds.of(node.value);

        let threshold = thresholds[mover as usize];
        let wins =
            |leads: &Leads| threshold.won_moving_second(leads) & moves.on_board & trusted != 0;
        // Later moves seldom win outright, so their own bound is found only for an outlook.
        let least = breadth.least_outlook(mover, node.board.len());
        let own = (start == first || least.is_some()).then(
            #[inline(always)]
            || self.evaluator.leads(&moves.batch, mover, wins),
        );
        if let Some(own) = &own {
            let wins_with = |value| {
                self.caches.thresholds.of(value)[mover as usize].won_moving_second(own)
                    & moves.in_value
                    & trusted
                    != 0
            };
            if wins(own)
                || in_value
                    .clone()
                    .is_some_and(|mut options| options.any(wins_with))
            {
                worker.count(1);
                return Some(true);
            }
        }

        let threshold = thresholds[opponent as usize];
        let unrefuted =
            |leads: &Leads| moves.on_board & !(threshold.won_moving_first(leads) & trusted);
        let theirs = self.evaluator.leads(&moves.batch, opponent, |leads| {
            unrefuted(leads) | moves.in_value == 0
        });
        let mut open = unrefuted(&theirs);
        worker.count((moves.on_board ^ open).count_ones() as usize);
        let odds = (least.is_some() && open | moves.in_value != 0)
            .then(|| (self.evaluator).score(&moves.batch, mover, &self.odds.patterns));
        let euler_number = shape::euler_number(&self.grid, node.board);
        let mut verdict = Some(false);
        loop {
            let (lane, value, needed) = if open != 0 {
                let lane = open.trailing_zeros() as usize % LANES;
                open &= open - 1;
                (lane, node.value, thresholds[mover as usize])
            } else if let Some(value) = in_value.as_mut().and_then(Iterator::next) {
                let after = self.caches.thresholds.of(value);
                if after[opponent as usize].won_moving_first(&theirs) & moves.in_value & trusted
                    != 0
                {
                    worker.count(1);
                    continue;
                }
                let lane = moves.in_value.trailing_zeros() as usize % LANES;
                (lane, value, after[mover as usize])
            } else {
                break;
            };
            let left = moves.batch.boards[lane];
            let mut position = (shape::live(&self.grid, left), value);
            let mut outlook = 0;
            if let Some((own, odds)) = own.as_ref().zip(odds.as_ref()) {
                let leads = ([own, &theirs], lane);
                let signs = outlook::signs(leads, position.0.len(), (value, needed));
                #[cfg(test)]
                self.sample_outlook((left, value), mover, signs);
                outlook = odds[lane] + dot(signs, &self.odds.signs);
                if Some(outlook) < least {
                    worker.count(1);
                    verdict = None;
                    continue;
                }
            }
            self.detach_small_regions(&mut position, node.board, worker);
            let mut option = self.node(position.0, position.1, opponent);
            option.slot.prefetch(&self.table);
            if breadth == Breadth::FULL {
                self.caches.relations.prefetch(option.slot.board());
            }
            (option.score, option.outlook) = (moves.score[lane], outlook);
            if let Some(own) = &own {
                let findings = Findings {
                    detached: (left ^ option.board).len(),
                    leaves_number: option.value.is_number(),
                    gain: thresholds[mover as usize].mean - needed.mean,
                    splits: shape::euler_number(&self.grid, option.board) - euler_number,
                };
                let features = findings.features([own, &theirs], lane);
                option.score += dot(features, &self.weights_for(node.board).findings);
                #[cfg(test)]
                self.trials.note(option.slot.id(), left, features);
            }
            self.open.push(option);
        }
        match self.table_shows_win(base, opponent, breadth, worker) {
            true => Some(true),
            false => verdict,
        }
    }

    #[inline(always)]
    fn moves_from(&self, start: usize, board: W, mover: Player) -> Moves<W> {
        let mut moves = Moves {
            batch: Batch::of([]),
            score: [0; LANES],
            on_board: 0,
            in_value: 0,
        };
        for (lane, chosen) in self.moves[start..].iter().take(LANES).enumerate() {
            moves.batch.len += 1;
            moves.score[lane] = chosen.score();
            if chosen.square() == IN_VALUE {
                moves.in_value = 1 << lane;
                moves.batch.boards[lane] = board;
            } else {
                moves.on_board |= 1 << lane;
                moves.batch.boards[lane] = self.played(board, W::bit(chosen.square()), mover);
            }
        }
        moves
    }

    /// Enhanced transposition cut-off: looks up the open options from `base` on before any
    /// is searched, and drops those that `opponent` is known to win.
    #[inline(always)]
    fn table_shows_win(
        &mut self,
        base: usize,
        opponent: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) -> bool {
        let mut kept = base;
        for index in base..self.open.len() {
            let option = self.open[index];
            match self.known(&option, opponent, breadth) {
                Some(false) => {
                    worker.count(1);
                    return true;
                }
                Some(true) => worker.count(1),
                None => {
                    self.open[kept] = option;
                    kept += 1;
                }
            }
        }
        self.open.truncate(kept);
        false
    }
}
