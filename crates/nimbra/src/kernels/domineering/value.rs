//! The values of Domineering regions.

use nimbra_core::{Player, Value, descend};

use super::breadth::Breadth;
use super::evaluation::Batch;
use super::lanes::{Batched, LANES};
use super::order::{Findings, dot};
use super::search::Search;
use super::shape;
use super::thin::is_corridor;
use crate::search::proof::{Options, Prover, value_by_all_options, value_by_proof};
use crate::search::threads::Worker;

/// A region of up to this many squares is valued from all its options, as is any corridor.
const ALL_OPTIONS: u32 = 10;
/// Before an option with this many squares is valued, it pays to find its parent's stops.
const COSTLY: u32 = 24;
/// How many values a thread keeps in its own cache.
const MAX_RECENT: usize = 7 << 10;

impl<W: Batched, const N: usize> Prover for Search<'_, W, N> {
    type Option = W;

    fn wins(&mut self, &board: &W, value: Value, first: Player, worker: &mut Worker) -> bool {
        self.wins_with(board, value, first, Breadth::FULL, worker) == Some(true)
    }

    fn value(&mut self, &board: &W, worker: &mut Worker) -> Value {
        let (mut rest, mut total) = (shape::live(&self.grid, board), Value::ZERO);
        while !rest.is_empty() {
            let region = shape::region_at(&self.grid, rest.lowest(), rest);
            rest = rest ^ region;
            total += self.region_value(region, worker);
        }
        total
    }

    fn is_costly(&self, board: &W) -> bool {
        self.theorems.stops && board.len() >= COSTLY
    }
}

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// The value of a region, from this thread's own cache if possible, which needs no lock.
    #[inline(always)]
    pub(super) fn region_value(&mut self, region: W, worker: &mut Worker) -> Value {
        worker.count(1);
        let lowered = shape::lowered(region);
        if let Some(&value) = self.recent.get(&lowered) {
            return value;
        }
        let value = self.shared_region_value(region, worker);
        self.relate(region, value);
        if self.recent.len() == MAX_RECENT {
            self.recent.clear();
        }
        self.recent.insert(lowered, value);
        value
    }

    /// Lets the search know the value of a region that it would not replace by its value.
    #[inline(never)]
    fn relate(&mut self, region: W, value: Value) {
        if self.theorems.relations {
            let key = shape::key(&self.grid, region);
            let board = std::array::from_fn(|limb| key.limb(limb));
            for mover in Player::BOTH {
                self.caches.relations.store(board, -value, mover, false);
            }
        }
    }

    #[inline(never)]
    fn shared_region_value(&mut self, region: W, worker: &mut Worker) -> Value {
        let upright = shape::key(&self.grid, region);
        // On a square grid, a quarter turn gives the negative.
        let turned = (self.grid.is_square())
            .then(|| shape::key(&self.grid, self.grid.transpose([region])[0]));
        let is_negated = turned.is_some_and(|turned| turned < upright);
        let least = turned.map_or(upright, |turned| turned.min(upright));
        let key = (
            std::array::from_fn(|limb| least.limb(limb)),
            self.grid.stride(),
        );
        let signed = |value: Value| if is_negated { -value } else { value };
        if let Some(value) = self.memory.values.lock().get(&key).copied() {
            return signed(value);
        }
        let value = self.catalogued(region).unwrap_or_else(|| {
            descend(|| self.new_region_value(region, turned == Some(upright), worker))
        });
        let stored = signed(value);
        self.memory.values.lock().insert(key, stored);
        value
    }

    fn catalogued(&self, region: W) -> Option<Value> {
        let (context, board) = (&self.memory.context, || self.grid.write(region));
        let value = (context.catalogues)(context.sample.ruleset(), region.len() as usize, &board)?;
        Some(super::as_seen(&self.grid, value, Player::Left).0)
    }

    fn new_region_value(&mut self, region: W, is_mirrored: bool, worker: &mut Worker) -> Value {
        if self.may_cut
            && region.len() > ALL_OPTIONS
            && let Some(value) = self.value_by_bridge(region, worker)
        {
            return value;
        }
        let may_cut = std::mem::take(&mut self.may_cut);
        let value = self.value_from_options(region, is_mirrored, worker);
        self.may_cut = may_cut;
        value
    }

    fn value_from_options(&mut self, region: W, is_mirrored: bool, worker: &mut Worker) -> Value {
        let is_small = region.len() <= ALL_OPTIONS
            || is_corridor(&self.grid, region)
            || !self.theorems.gift_horses;
        let options = |player| match is_small {
            true => self.options(region, player),
            false => self.sorted_options(region, player),
        };
        let options = match is_mirrored {
            true => Options::Mirrored(options(Player::Left)),
            false => Options::Both(Player::BOTH.map(options)),
        };
        match is_small {
            true => value_by_all_options(self, &options, worker),
            false => value_by_proof(self, &options, worker),
        }
    }

    fn options(&self, board: W, mover: Player) -> Vec<W> {
        let dominoes = self.dominoes(board, mover).members();
        dominoes
            .map(|first| self.played(board, first, mover))
            .collect()
    }

    /// The boards that `mover` can leave, the best first, and no two mirror images.
    pub(super) fn sorted_options(&self, board: W, mover: Player) -> Vec<W> {
        let (mut ranked, weights) = (Vec::new(), self.weights_for(board));
        for boards in self.options(board, mover).chunks(LANES) {
            Self::check_budget();
            let batch = Batch::of(boards.iter().copied());
            let score = self.evaluator.score(&batch, mover, &weights.patterns);
            let [own, theirs] = self.evaluator.both_leads(&batch, mover);
            for (lane, &option) in boards.iter().enumerate() {
                let live = shape::live(&self.grid, option);
                let findings = Findings {
                    detached: (option ^ live).len(),
                    splits: shape::euler_number(&self.grid, live),
                    ..Findings::default()
                };
                let score = score[lane]
                    + self.liking(board, (board ^ option).trailing_zeros(), mover)
                    + dot(findings.features([&own, &theirs], lane), &weights.findings);
                ranked.push((shape::key(&self.grid, live), -score, option));
            }
        }
        ranked.sort_unstable();
        ranked.dedup_by_key(|&mut (key, ..)| key);
        ranked.sort_by_key(|&(_, rank, _)| rank);
        ranked.into_iter().map(|(.., board)| board).collect()
    }
}
