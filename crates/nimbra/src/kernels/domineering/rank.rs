//! Listing the moves of a position, the best first.

use nimbra_core::{Player, Value};

use super::breadth::Breadth;
use super::evaluation::Batch;
use super::lanes::{Batched, LANES};
use super::order::{self, LARGE, Weights, dot};
use super::search::{Node, Search};
use super::shape;
use super::threshold::Threshold;
use crate::search::threads::Worker;

/// The low bits of a [`Move`], which name a square or [`IN_VALUE`].
const SQUARE_BITS: u32 = 10;
pub(super) const IN_VALUE: u32 = (1 << SQUARE_BITS) - 1;

/// A domino, or all the moves in the value, packed so that the best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move(i32);

impl Move {
    #[inline(always)]
    fn new(square: u32, score: i32) -> Move {
        Move(-score << SQUARE_BITS | square as i32)
    }

    #[inline(always)]
    pub(super) fn square(self) -> u32 {
        self.0 as u32 & IN_VALUE
    }

    #[inline(always)]
    pub(super) fn score(self) -> i32 {
        -(self.0 >> SQUARE_BITS)
    }
}

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// The first squares of the moves worth trying.
    #[inline(always)]
    pub(super) fn dominoes(&self, board: W, mover: Player) -> W {
        let axes = self.evaluator.axes(mover);
        match self.theorems.dominance {
            true => shape::undominated_moves(board, axes),
            false => board & board >> (axes.own.step % 64),
        }
    }

    /// `board` after the domino whose first square is `first`.
    #[inline(always)]
    pub(super) fn played(&self, board: W, first: W, mover: Player) -> W {
        board ^ first ^ first << (self.evaluator.axes(mover).own.step % 64)
    }

    #[inline(always)]
    pub(super) fn weights_for(&self, board: W) -> &Weights {
        &self.weights[usize::from(board.len() >= LARGE)]
    }

    /// What the place of the domino at `square` adds to its score. It counts only on a large board.
    #[inline(always)]
    pub(super) fn liking(&self, board: W, square: u32, mover: Player) -> i32 {
        let liking = self.likings.get(square as usize);
        liking
            .filter(|_| board.len() >= LARGE)
            .map_or(0, |it| it[mover as usize])
    }

    /// Those of `dominoes` that two of the opponent's packings do not refute, if `needed` is his
    /// threshold.
    #[inline(always)]
    fn sift<const CROSSED: bool>(
        &self,
        (board, dominoes): (W, W),
        mover: Player,
        needed: Threshold,
    ) -> W {
        let (mut dominoes, mut kept) = (dominoes.members(), W::EMPTY);
        loop {
            let batch = Batch::of(dominoes.by_ref().map(|it| self.played(board, it, mover)));
            if batch.len == 0 {
                return kept;
            }
            let leads = (self.evaluator).half_leads::<W, CROSSED>(&batch, mover.opponent());
            let mut open = !needed.won_moving_first(&leads) & ((1 << batch.len) - 1);
            while open != 0 {
                let option = batch.boards[open.trailing_zeros() as usize % LANES];
                (kept, open) = (kept | (board ^ option).lowest(), open & (open - 1));
            }
        }
    }

    /// Pushes the moves of `node` on the stack of moves, the best first. If all of them will need
    /// an answer, it costs less to drop those that the bound refutes than to rank them.
    #[inline(always)]
    pub(super) fn rank_moves(
        &mut self,
        node: &Node<W, N>,
        mover: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) {
        let base = self.moves.len();
        let mut dominoes = self.dominoes(node.board, mover);
        if self.theorems.bounds && breadth.is_against(mover) {
            let needed = self.caches.thresholds.of(node.value)[mover.opponent() as usize];
            let count = dominoes.len();
            dominoes = self.sift::<false>((node.board, dominoes), mover, needed);
            dominoes = self.sift::<true>((node.board, dominoes), mover, needed);
            worker.count((count - dominoes.len()) as usize);
        }
        let mut in_value = node.value != Value::ZERO;
        while !dominoes.is_empty() || in_value {
            let mut batch = Batch::of([]);
            let (mut squares, mut gains) = ([IN_VALUE; LANES], [0; LANES]);
            while batch.len < LANES && !dominoes.is_empty() {
                let first = dominoes.lowest();
                squares[batch.len] = dominoes.trailing_zeros();
                batch.boards[batch.len] = self.played(node.board, first, mover);
                gains[batch.len] = self.liking(node.board, squares[batch.len], mover);
                batch.len += 1;
                dominoes = dominoes ^ first;
            }
            let weights = self.weights_for(node.board);
            if batch.len < LANES && std::mem::take(&mut in_value) {
                gains[batch.len] = dot(order::place_in(node.value), &weights.place);
                batch.boards[batch.len] = node.board;
                batch.len += 1;
            }
            let score = self.evaluator.score(&batch, mover, &weights.patterns);
            let end = self.moves.len() + batch.len;
            let moves: [Move; LANES] =
                std::array::from_fn(|lane| Move::new(squares[lane], score[lane] + gains[lane]));
            self.moves.extend_from_slice(&moves);
            self.moves.truncate(end);
        }
        sort(&mut self.moves[base..]);
    }
}

/// Counting the lesser moves takes no branches, and so beats a comparison sort on short lists.
#[inline(always)]
fn sort(moves: &mut [Move]) {
    const SHORT: usize = 32;
    if moves.len() > SHORT {
        return moves.sort_unstable();
    }
    let mut unsorted = [i32::MAX; SHORT];
    let mut ranks = [0_u32; SHORT];
    for (slot, chosen) in unsorted.iter_mut().zip(&*moves) {
        *slot = chosen.0;
    }
    for &lesser in &unsorted[..moves.len()] {
        for (rank, &other) in ranks.iter_mut().zip(&unsorted) {
            *rank += u32::from(lesser < other);
        }
    }
    for index in 0..moves.len() {
        moves[ranks[index] as usize] = Move(unsorted[index]);
    }
}
