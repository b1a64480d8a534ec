//! The search on a region plus a nimber.
//!
//! A region has the value `n` just when no option has that value and the region has no lower
//! one (Lemoine and Viennot). So one option with the value `n` settles the question, and the
//! other options are never valued.

use nimbra_core::{Player, Value, descend};

use super::cpu::Cpu;
use super::graph::Graphs;
use super::known::Known;
use super::order;
use super::shape::Shape;
use super::sum::{Regions, Sum};
use super::word::Word;
use crate::solve::crew::Worker;
use crate::solve::journal::Fact;
use crate::solve::table::Key;
use crate::{Cram, Game, Position};

/// How many options are worked out together where the processor has vectors.
const LANES: usize = 16;
/// A smaller region is settled before another thread could join in.
const SHARED_SQUARES: u32 = 18;
/// Small regions are cheap to value but asked for all the time, so they are stored as if
/// they had cost this many nodes more.
const SMALL_REGION_NODES: u64 = 1000;
/// Added to the rank of an option that another thread is searching.
const PUT_OFF: i32 = 1 << 24;
const NEVER: i32 = i32::MAX;
/// No region has this value, and to find that out is to find its value.
const ANY: u32 = u32::MAX;

/// One thread's search of the positions of one grid.
///
/// Its methods take `free`, the squares of the first board that no move has covered. That is
/// only needed to turn a reduced region back into a board.
pub(super) struct Search<'a, W, const N: usize> {
    regions: Regions<'a, W, N>,
    cpu: Cpu,
    graphs: Graphs,
    /// The options of each region on the path, and their ranks.
    options: Vec<Sum<W>>,
    ranks: Vec<i32>,
}

impl<'a, W: Word, const N: usize> Search<'a, W, N> {
    pub(super) fn new(regions: Regions<'a, W, N>, cpu: Cpu) -> Self {
        Search {
            regions,
            cpu,
            graphs: Graphs::new(),
            options: Vec::new(),
            ranks: Vec::new(),
        }
    }

    /// The value of these squares. Given `n`, it is enough to learn that it is not `n`.
    pub(super) fn run(&mut self, free: W, n: Option<u32>, worker: &mut Worker) -> Option<u32> {
        let mut sum = self.regions.split(Shape::new(free));
        sum.replace_others(self.value(sum.others, free, worker));
        sum.known = self.settle(&sum, n.map_or(ANY, |n| n ^ sum.nimber), free, worker);
        sum.value()
    }

    /// Takes it as proved that these squares have the value `n`, or that they have not.
    pub(super) fn learn(&mut self, free: W, n: u32, has_value: bool, nodes: u64) {
        let sum = self.regions.split(Shape::new(free));
        let known = match has_value {
            true => Known::exactly(n ^ sum.nimber),
            false => Known::default().without(n ^ sum.nimber),
        };
        if sum.others.squares.is_empty() {
            let keys = [Some(self.regions.key(sum.image)), self.graph_key(&sum)];
            (keys.iter().flatten()).for_each(|key| self.regions.store(key, nodes, known));
        }
    }

    /// The value of any number of regions.
    fn value(&mut self, shape: Shape<W>, free: W, worker: &mut Worker) -> u32 {
        if shape.squares.is_empty() {
            return 0;
        }
        let start = worker.nodes();
        let mut sum = self.regions.split(shape);
        sum.replace_others(self.value(sum.others, free, worker));
        sum.known = self.settle(&sum, ANY, free, worker);
        let value = sum.value().expect("a search for any value finds it");
        let nodes = worker.nodes() - start + SMALL_REGION_NODES;
        let key = self.regions.key(shape.aligned());
        self.regions.store(&key, nodes, Known::exactly(value));
        value
    }

    /// Finds out whether the largest region of `sum` has the value `n`.
    fn settle(&mut self, sum: &Sum<W>, n: u32, free: W, worker: &mut Worker) -> Known {
        let key = self.regions.key(sum.image);
        let known = sum.known.and(self.regions.look_up(&key, sum.hash));
        let longest_play = (sum.largest.squares.len() + sum.largest.marks.len()) / 2;
        if known.is(n).is_some() || self.regions.theorems.length && n != ANY && n > longest_play {
            return known.without(n);
        }
        let (start, base) = (worker.nodes(), self.options.len());
        let mut known = self.list_options(sum.largest, known);
        worker.count(self.options.len() - base);
        // Most regions are settled by now, for less than their graph's key would have cost.
        if known.is(n).is_none() {
            let graph = self.graph_key(sum);
            if let Some(graph) = &graph {
                known = known.and(self.regions.look_up(graph, graph.hash()));
            }
            known = descend(|| self.search_options(sum, base, known, n, free, worker));
            if let Some(graph) = &graph {
                self.regions.store(graph, worker.nodes() - start, known);
            }
        }
        self.options.truncate(base);
        let nodes = worker.nodes() - start;
        self.regions.store(&key, nodes, known);
        worker.record(nodes, || self.fact(sum.largest, free, known, n, nodes));
        known
    }

    fn list_options(&mut self, region: Shape<W>, known: Known) -> Known {
        let (regions, options) = (&mut self.regions, &mut self.options);
        self.cpu.run(
            #[inline(always)]
            |has_vectors| match has_vectors && W::BITS == 64 {
                true => regions.list::<LANES>(region, known, options),
                false => regions.list::<1>(region, known, options),
            },
        )
    }

    fn graph_key(&mut self, sum: &Sum<W>) -> Option<Key<N>> {
        if !self.regions.theorems.graphs {
            return None;
        }
        self.cpu.run(
            #[inline(always)]
            |_| self.graphs.key(sum.largest, &self.regions.grid),
        )
    }

    /// The rest of [`Search::settle`], for the options from `base` on.
    fn search_options(
        &mut self,
        sum: &Sum<W>,
        base: usize,
        mut known: Known,
        n: u32,
        free: W,
        worker: &mut Worker,
    ) -> Known {
        // A cheap option with the value `n` saves ruling out all the values below it.
        if n != ANY && known.is(n).is_none() && known.open_below(n) != 0 {
            let limit = order::heap_rank(sum, known, n);
            self.find_option(base, n, limit, &mut known, free, worker);
        }
        for value in 0..=n {
            if known.is(n).is_some() {
                break;
            }
            if known.is(value).is_none()
                && !self.find_option(base, value, NEVER, &mut known, free, worker)
            {
                return Known::exactly(value);
            }
        }
        known
    }

    /// Whether an option that ranks before `limit` has the value `n`. The values of all the
    /// options that get valued on the way are ruled out of `known`.
    fn find_option(
        &mut self,
        base: usize,
        n: u32,
        limit: i32,
        known: &mut Known,
        free: W,
        worker: &mut Worker,
    ) -> bool {
        let end = self.options.len();
        let rank = |option: &Sum<W>| match option.is_not(n) {
            true => NEVER,
            false => Some(order::rank(option, n))
                .filter(|&it| it < limit)
                .unwrap_or(NEVER),
        };
        self.ranks.resize(base, NEVER);
        self.ranks.extend(self.options[base..].iter().map(rank));
        let mut tried = 0;
        while let Some(at) = (base..end).min_by_key(|&at| self.ranks[at]) {
            let (mut option, rank) = (self.options[at], self.ranks[at]);
            if rank == NEVER {
                break;
            }
            let free = free & !option.covered;
            option.replace_others(self.value(option.others, free, worker));
            let wanted = n ^ option.nimber;
            let is_shared = option.largest.squares.len() >= SHARED_SQUARES;
            let notice = option.hash ^ u64::from(wanted);
            if is_shared && tried > 0 && rank < PUT_OFF / 2 && worker.is_busy(notice) {
                self.ranks[at] += PUT_OFF;
                continue;
            }
            let mut settle = |worker: &mut Worker| self.settle(&option, wanted, free, worker);
            let found = match is_shared {
                true => worker.attempt(notice, settle),
                false => Some(settle(worker)),
            };
            let Some(found) = found else {
                self.options.truncate(end);
                continue;
            };
            option.known = found;
            (self.options[at], self.ranks[at]) = (option, NEVER);
            tried += 1;
            if let Some(value) = option.value() {
                *known = known.without(value);
                if value == n {
                    return true;
                }
            }
        }
        false
    }

    /// The board keeps the grid's size, so that the region gets the same key when it is learnt.
    fn fact(&self, region: Shape<W>, free: W, known: Known, n: u32, nodes: u64) -> Fact {
        let grid = &self.regions.grid;
        let board = grid.write(region.unreduced(free, grid));
        let heap = Value::nimber(u64::from(known.value().unwrap_or(n)));
        Fact {
            game: Game::from(Position::new(Cram, board)) + heap.into(),
            misere: false,
            first: Player::Left,
            wins: known.value().is_none(),
            nodes,
        }
    }
}
