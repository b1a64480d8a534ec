//! Who wins a Domineering board plus a value.

use hashbrown::HashMap;
use nimbra_core::{Budget, Player, Value, descend};

use super::breadth::Breadth;
use super::cache::Caches;
use super::evaluation::{Batch, Evaluator};
use super::known::Slot;
use super::lanes::{Batched, LANES};
use super::order::{self, LARGE, Weights};
use super::outlook::Odds;
use super::rank::Move;
use super::{CHEAP, DomineeringSearch, Memory, Theorems, shape, strips, thin};
use crate::bitboard::Grid;
use crate::game::Proved;
use crate::search::cpu::Cpu;
use crate::search::table::View;
use crate::search::threads::Worker;
use crate::{Claim, Convention, Game};

/// Once the answers to an opponent's moves have taken this many nodes, a cut is tried.
const COSTLY: u64 = 1 << 15;
/// A cut may take this share of the nodes that the position has taken.
const CUT_SHARE: u64 = 4;

/// A position of the search: the large regions, and the value of everything else.
#[derive(Clone, Copy)]
pub(super) struct Node<W, const N: usize> {
    pub(super) board: W,
    pub(super) value: Value,
    /// How good the move to it looks.
    pub(super) score: i32,
    /// How likely that move is to win, if it is the prover's and her breadth is limited.
    pub(super) outlook: i32,
    pub(super) slot: Slot<N>,
}

/// One thread's search on boards of one size, in words of `N` limbs.
/// Left plays from row to row of the grid, however the user's board was turned.
pub(super) struct Search<'a, W, const N: usize> {
    engine: &'a DomineeringSearch,
    pub(super) grid: Grid<W>,
    pub(super) theorems: Theorems,
    /// A mask of lanes: all ones if the bounds are switched on, and zero if not.
    pub(super) trusted: u32,
    /// Whether to look for [bridges](super::bridges). Inside a proof they cost more than they save.
    pub(super) may_cut: bool,
    /// Whether the board that it began with [is thin](super::thin::is_thin).
    pub(super) is_thin: bool,
    pub(super) cpu: Cpu,
    pub(super) evaluator: Evaluator,
    pub(super) weights: [Weights; 2],
    pub(super) odds: Odds,
    /// What each square adds to the score of Left's domino there, and of Right's.
    pub(super) likings: Vec<[i32; 2]>,
    /// The lines between which each player's [`strips`] are cut.
    pub(super) lines: [Vec<W>; 2],
    pub(super) memory: &'a Memory<N>,
    /// The values of some regions, each moved down to bit 0.
    pub(super) recent: HashMap<W, Value>,
    pub(super) table: View<'a, N>,
    doubts: View<'a, N>,
    pub(super) caches: Caches<N>,
    /// How much of the [bulletin](super::relations::Bulletin) it has read.
    read: u64,
    /// The options still open at each level of the recursion.
    pub(super) open: Vec<Node<W, N>>,
    /// The moves at each level of the recursion.
    pub(super) moves: Vec<Move>,
    #[cfg(test)]
    pub(super) trials: super::trials::Trials<W>,
}

impl<W, const N: usize> Drop for Search<'_, W, N> {
    fn drop(&mut self) {
        let caches = std::mem::take(&mut self.caches);
        self.memory.idle.put(self.grid.stride(), caches);
    }
}

impl<'a, W: Batched, const N: usize> Search<'a, W, N> {
    /// A search of the positions that follow `board`.
    pub(super) fn new(
        engine: &'a DomineeringSearch,
        memory: &'a Memory<N>,
        grid: Grid<W>,
        board: W,
    ) -> Self {
        let (theorems, cpu, weights) = (engine.theorems, engine.cpu, Weights::both());
        let place = |square, mover| order::place(&grid, board, square, mover);
        let liking =
            |square| Player::BOTH.map(|it| order::dot(place(square, it), &weights[1].place));
        let squares = (0..W::BITS - board.leading_zeros()).filter(|_| board.len() >= LARGE);
        Search {
            engine,
            evaluator: Evaluator::new(&grid, cpu),
            weights,
            odds: Odds::new(),
            likings: squares.map(liking).collect(),
            lines: strips::lines(&grid),
            is_thin: thin::is_thin(&grid, board),
            caches: memory.idle.take(grid.stride()),
            grid,
            theorems,
            trusted: if theorems.bounds { u32::MAX } else { 0 },
            may_cut: false,
            cpu,
            memory,
            table: memory.table.view(),
            doubts: memory.doubts.view(),
            read: 0,
            recent: HashMap::new(),
            open: Vec::new(),
            moves: Vec::new(),
            #[cfg(test)]
            trials: super::trials::Trials::new(board),
        }
    }

    /// Whether `mover` wins `board + value` moving first, by [ever broader](super::breadth)
    /// searches for each player in turn.
    pub(super) fn solve(
        &mut self,
        board: W,
        value: Value,
        mover: Player,
        worker: &mut Worker,
    ) -> bool {
        // Each player's bound falls short of the mean by about as much. The move is worth a half.
        let thresholds = self.caches.thresholds.of(value);
        let mut provers = [mover, mover.opponent()];
        let [own, theirs] = self.evaluator.both_leads(&Batch::of([board]), mover);
        let needed = provers.map(|it| thresholds[it as usize].mean);
        if own.mean[0] - needed[0] + 12 < theirs.mean[0] - needed[1] {
            provers.reverse();
        }
        let mut breadths = provers.map(Breadth::narrowest);
        loop {
            let breadth = if self.theorems.breadths {
                breadths[0]
            } else {
                Breadth::FULL
            };
            if let Some(wins) = self.wins_with(board, value, mover, breadth, worker) {
                return wins;
            }
            breadths = [breadths[1], breadth.wider()];
        }
    }

    /// Whether `mover` wins `board + value` moving first, unless this `breadth` leaves it in doubt.
    pub(super) fn wins_with(
        &mut self,
        board: W,
        value: Value,
        mover: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) -> Option<bool> {
        let [own, theirs] = self.evaluator.both_leads(&Batch::of([board]), mover);
        let thresholds = self.caches.thresholds.of(value);
        let won = thresholds[mover as usize].won_moving_first(&own);
        let lost = thresholds[mover.opponent() as usize].won_moving_second(&theirs);
        if (won | lost) & self.trusted & 1 == 1 {
            worker.count(1);
            return Some(won & 1 == 1);
        }
        let mut position = (shape::live(&self.grid, board), value);
        self.detach_small_regions_at(&mut position, board, worker);
        let node = self.node(position.0, position.1, mover);
        self.visit(&node, mover, breadth, worker)
    }

    #[inline(always)]
    pub(super) fn node(&self, board: W, value: Value, mover: Player) -> Node<W, N> {
        let shape = (shape::key(&self.grid, board), self.grid.stride());
        Node {
            board,
            value,
            score: 0,
            outlook: 0,
            slot: Slot::of(shape, value, mover, &self.memory.unusual),
        }
    }

    /// Whether `mover` wins `node`, if that takes no search.
    #[inline(always)]
    pub(super) fn known(&self, node: &Node<W, N>, mover: Player, breadth: Breadth) -> Option<bool> {
        #[cfg(test)]
        if let wins @ Some(_) = self.trials.result(node.slot.id()) {
            return wins;
        }
        match node.board.is_empty() {
            true => Some(node.value.wins_moving_first(mover)),
            false => node.slot.wins(&self.table).or_else(|| {
                let relations = Some(&self.caches.relations).filter(|_| breadth == Breadth::FULL);
                relations?.wins(node.slot.board(), node.value, mover)
            }),
        }
    }

    pub(super) fn visit(
        &mut self,
        node: &Node<W, N>,
        mover: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) -> Option<bool> {
        let (open, moves) = (self.open.len(), self.moves.len());
        let rewind = |search: &mut Self| {
            search.open.truncate(open);
            search.moves.truncate(moves);
        };
        let is_doubted = |search: &Self| {
            breadth.limits(node.board.len())
                && node.slot.of_doubt(breadth).wins(&search.doubts).is_some()
        };
        worker.visit(
            self,
            || node.slot.id(),
            |search, worker| {
                worker.count(1);
                let known = search.known(node, mover, breadth);
                (known.is_some() || is_doubted(search)).then_some(known)
            },
            |search, worker| {
                let wins = search.search(node, mover, breadth, worker);
                rewind(search);
                wins
            },
            rewind,
        )
    }

    fn search(
        &mut self,
        node: &Node<W, N>,
        mover: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) -> Option<bool> {
        if !breadth.is_against(mover) && self.wins_by_strips(node.board, node.value, mover, worker)
        {
            return Some(true);
        }
        let start = worker.nodes();
        let result = descend(|| self.any_option_wins(node, mover, breadth, worker));
        let nodes = worker.nodes() - start;
        #[cfg(test)]
        if self.trials.keeps(node.slot.id(), result) {
            return result;
        }
        let Some(wins) = result else {
            let doubt = node.slot.of_doubt(breadth);
            doubt.store(&mut self.doubts, mover != breadth.prover, nodes);
            return None;
        };
        node.slot.store(&mut self.table, wins, nodes);
        // Only a valuation meets one board beside many values.
        if self.theorems.relations && breadth == Breadth::FULL {
            let (board, relations) = (node.slot.board(), &mut self.caches.relations);
            relations.store(board, node.value, mover, wins);
            if nodes >= CHEAP && worker.has_helpers() {
                let post = (self.grid.stride(), (board, node.value, mover, wins));
                self.read = self.memory.bulletin.exchange(post, self.read, relations);
            }
        }
        (self.memory.context.journal).record(nodes, || self.claim(node, mover, wins, nodes));
        result
    }

    fn any_option_wins(
        &mut self,
        node: &Node<W, N>,
        mover: Player,
        breadth: Breadth,
        worker: &mut Worker,
    ) -> Option<bool> {
        let (base, first, began) = (self.open.len(), self.moves.len(), worker.nodes());
        Self::with_cpu(
            self.cpu,
            #[inline(always)]
            || self.rank_moves(node, mover, breadth, worker),
        );
        let (is_against, end) = (breadth.is_against(mover), self.moves.len());
        // The prover will probably need only her first move, so no thread turns to another.
        let may_share = is_against || breadth == Breadth::FULL;
        let (most, mut tried) = (breadth.moves(mover, node.board.len()), 0);
        let (mut put_off, mut verdict, mut cut_at) = (Vec::new(), Some(false), COSTLY);
        let mut starts = (first..end).step_by(LANES);
        loop {
            let option = if let Some(option) = self.take_best(base) {
                if may_share && tried > 0 && worker.is_busy(option.slot.id()) {
                    put_off.push(option);
                    continue;
                }
                option
            } else if let Some(start) = starts.next() {
                Self::check_budget();
                match Self::with_cpu(
                    self.cpu,
                    #[inline(always)]
                    || self.finds_win(node, [first, start], mover, breadth, worker),
                ) {
                    Some(true) => return Some(true),
                    Some(false) => {}
                    None => verdict = None,
                }
                #[cfg(test)]
                self.hold_trial(node, base, start == first, mover, worker);
                continue;
            } else if let Some(option) = put_off.pop() {
                option
            } else {
                return verdict;
            };
            if tried == most {
                return None;
            }
            tried += 1;
            let spent = worker.nodes() - began;
            if is_against && spent >= cut_at {
                cut_at = 3 * spent;
                if self.loses_by_cut(node, mover, spent / CUT_SHARE, worker) {
                    return Some(false);
                }
            }
            match self.reply(&option, mover, breadth, worker) {
                Some(false) => return Some(true),
                Some(true) => {}
                None if is_against => return None,
                None => verdict = None,
            }
        }
    }

    /// Whether the opponent of `mover` wins `option`.
    fn reply(
        &mut self,
        option: &Node<W, N>,
        mover: Player,
        mut breadth: Breadth,
        worker: &mut Worker,
    ) -> Option<bool> {
        loop {
            let wins = self.visit(option, mover.opponent(), breadth, worker);
            if wins.is_some()
                || mover != breadth.prover
                || !breadth.is_too_narrow_for(option.outlook)
            {
                return wins;
            }
            breadth = breadth.wider();
        }
    }

    #[cold]
    fn loses_by_cut(
        &self,
        node: &Node<W, N>,
        mover: Player,
        nodes: u64,
        worker: &mut Worker,
    ) -> bool {
        let (value, first) = super::as_seen(&self.grid, node.value, mover);
        let (game, players) = (
            (&self.grid.write(node.board), value),
            [first.opponent(), first],
        );
        self.theorems.cuts && (self.engine.winning_cut(game, players, nodes, worker)).is_some()
    }

    /// Boards in the widest word are too rare to be worth a copy of the code for each processor.
    #[inline(always)]
    fn with_cpu<T>(cpu: Cpu, work: impl FnOnce() -> T) -> T {
        if const { N <= 2 } {
            cpu.run(
                #[inline(always)]
                |_| work(),
            )
        } else {
            work()
        }
    }

    /// The worker checks the budget every few hundred nodes, which is too seldom in the widest
    /// word.
    #[inline(always)]
    pub(super) fn check_budget() {
        if const { N > 2 } {
            Budget::check();
        }
    }

    fn take_best(&mut self, base: usize) -> Option<Node<W, N>> {
        let best = (base..self.open.len()).min_by_key(|&index| -self.open[index].score)?;
        Some(self.open.remove(best))
    }

    #[cold]
    fn claim(&self, node: &Node<W, N>, mover: Player, wins: bool, nodes: u64) -> Claim {
        let board = self.memory.context.position(self.grid.write(node.board));
        let (value, first) = super::as_seen(&self.grid, node.value, mover);
        Proved::new(first, wins, nodes).claim(Game::from(board) + value.into(), Convention::Normal)
    }

    pub(super) fn learn(&mut self, board: W, value: Value, proved: Proved) {
        let node = self.node(board, value, proved.first);
        node.slot.store(&mut self.table, proved.wins, proved.nodes);
        self.table.flush();
    }
}
