//! Who wins a Domineering board plus a value.

use nimbra_core::{Player, Value, descend};

use super::appraisal::Appraiser;
use super::known::Place;
use super::lanes::{Batched, LANES};
use super::order::p;
use super::stake::Stakes;
use super::{Memory, Theorems, shape};
use crate::solve::cram::{Cpu, Grid};
use crate::solve::crew::Worker;
use crate::solve::journal::Fact;
use crate::solve::table::View;
use crate::{Domineering, Game, Position};

/// A position of the search: the large regions, and the value of everything else.
#[derive(Clone, Copy)]
pub(super) struct Node<W, const N: usize> {
    pub(super) board: W,
    pub(super) value: Value,
    /// How good the move to it looks.
    pub(super) promise: i32,
    pub(super) place: Place<N>,
}

impl<W, const N: usize> Node<W, N> {
    #[inline(always)]
    pub(super) fn unplaced(board: W, value: Value, promise: i32) -> Self {
        Node {
            board,
            value,
            promise,
            place: Place::NONE,
        }
    }
}

/// One thread's search on boards of one size, in words of `N` limbs.
/// Left plays from row to row of the grid, however the user's board was turned.
pub(super) struct Search<'a, W, const N: usize> {
    pub(super) grid: Grid<W>,
    pub(super) theorems: Theorems,
    /// The lanes in which bounds are believed: all or none.
    pub(super) trusted: u32,
    pub(super) cpu: Cpu,
    pub(super) appraiser: Appraiser,
    pub(super) memory: &'a Memory<N>,
    pub(super) table: View<'a, N>,
    /// The options still open at each level of the recursion.
    pub(super) open: Vec<Node<W, N>>,
    /// Scratch space for the boards after each move.
    pub(super) boards: Vec<W>,
}

impl<'a, W: Batched, const N: usize> Search<'a, W, N> {
    pub(super) fn new(grid: Grid<W>, memory: &'a Memory<N>, theorems: Theorems, cpu: Cpu) -> Self {
        Search {
            appraiser: Appraiser::new(&grid, cpu),
            grid,
            theorems,
            trusted: if theorems.bounds { u32::MAX } else { 0 },
            cpu,
            memory,
            table: memory.table.view(),
            open: Vec::new(),
            boards: Vec::new(),
        }
    }

    /// Whether `mover` wins `board + value`, moving first.
    pub(super) fn wins(
        &mut self,
        board: W,
        value: Value,
        mover: Player,
        worker: &mut Worker,
    ) -> bool {
        let mut node = Node::unplaced(shape::live(&self.grid, board), value, 0);
        let appraisal = self
            .appraiser
            .appraise(&[board; LANES], 1, mover.opponent());
        let (lost, won) = Stakes::of(value, mover.opponent()).settle(&appraisal, self.trusted);
        if (lost | won) & 1 == 1 {
            worker.count(1);
            return won & 1 == 1;
        }
        self.detach_small_regions_at(&mut node, board, worker);
        let node = self.node(node.board, node.value, mover, 0);
        self.visit(&node, mover, worker)
    }

    #[inline(always)]
    pub(super) fn node(&self, board: W, value: Value, mover: Player, promise: i32) -> Node<W, N> {
        let shape = (shape::key(&self.grid, board), self.grid.stride());
        Node {
            board,
            value,
            promise,
            place: Place::of(shape, value, mover, &self.memory.unusual),
        }
    }

    /// Whether `mover` wins `node`, if that takes no search.
    #[inline(always)]
    pub(super) fn known(&self, node: &Node<W, N>, mover: Player) -> Option<bool> {
        match node.board.is_empty() {
            true => Some(node.value.wins_moving_first(mover)),
            false => node.place.wins(&self.table),
        }
    }

    fn visit(&mut self, node: &Node<W, N>, mover: Player, worker: &mut Worker) -> bool {
        let base = self.open.len();
        loop {
            worker.count(1);
            if let Some(wins) = self.known(node, mover) {
                return wins;
            }
            let wins = worker.attempt(node.place.id(), |worker| self.search(node, mover, worker));
            self.open.truncate(base);
            if let Some(wins) = wins {
                return wins;
            }
        }
    }

    fn search(&mut self, node: &Node<W, N>, mover: Player, worker: &mut Worker) -> bool {
        let (base, start) = (self.open.len(), worker.nodes());
        let wins = self.cpu.run(
            #[inline(always)]
            |_| self.finds_win(node, mover, worker),
        ) || descend(|| self.any_open_option_wins(base, mover, worker));
        let nodes = worker.nodes() - start;
        node.place.store(&mut self.table, wins, nodes);
        worker.record(nodes, || self.fact(node, mover, wins, nodes));
        wins
    }

    fn any_open_option_wins(&mut self, base: usize, mover: Player, worker: &mut Worker) -> bool {
        let end = self.open.len();
        let mut index = base;
        while let Some(&option) = self.open.get(index) {
            if (base + 1..end).contains(&index) && worker.is_busy(option.place.id()) {
                self.open.push(option);
            } else if !self.visit(&option, mover.opponent(), worker) {
                return true;
            }
            index += 1;
        }
        false
    }

    /// Adds to the value any small region that the move from `before` has broken off.
    #[inline(always)]
    pub(super) fn detach_small_regions(
        &mut self,
        node: &mut Node<W, N>,
        before: W,
        worker: &mut Worker,
    ) {
        let grid = &self.grid;
        if shape::euler_number(grid, node.board) > shape::euler_number(grid, before)
            || node.board.len() <= p(2) as u32
        {
            self.detach_small_regions_at(node, grid.around(before ^ node.board), worker);
        }
    }

    /// Adds to the value the small regions that hold any of `seeds`.
    #[inline(always)]
    fn detach_small_regions_at(&mut self, node: &mut Node<W, N>, seeds: W, worker: &mut Worker) {
        let mut seeds = seeds & node.board;
        while self.theorems.regions && !seeds.is_empty() {
            let region = shape::region_at(&self.grid, seeds.lowest(), node.board);
            seeds = seeds & !region;
            if region.len() <= p(2).max(p(6)) as u32 {
                let value = self.region_value(region, worker);
                if region.len() <= p(2) as u32 || value.is_number() {
                    node.board = node.board ^ region;
                    node.value += value;
                }
            }
        }
    }

    #[cold]
    fn fact(&self, node: &Node<W, N>, mover: Player, wins: bool, nodes: u64) -> Fact {
        let board = Position::new(Domineering, self.grid.write(node.board));
        let (value, first) = super::as_seen(&self.grid, node.value, mover);
        Fact {
            game: Game::from(board) + value.into(),
            misere: false,
            first,
            wins,
            nodes,
        }
    }

    /// Takes it as proved that `mover` wins `board + value` moving first, or that she loses.
    pub(super) fn learn(&mut self, board: W, value: Value, mover: Player, fact: &Fact) {
        let node = self.node(board, value, mover, 0);
        node.place.store(&mut self.table, fact.wins, fact.nodes);
    }
}
