//! Fits the weights of the Domineering search to the size of its proofs.
//!
//! Random boards are solved, and at some positions of those searches a *trial* is held: each of
//! the best moves is proved in turn, with the table as it stands, and what the proof adds is then
//! forgotten. So a move costs only what the whole proof would grow by, and one that transposes
//! into known positions is cheap. Gradient descent then lowers the expected logarithm of that cost,
//! when a move is chosen by the softmax of the scores. New weights change the proofs, so the whole
//! is repeated a few times.

use std::cell::RefCell;

use fastrand::Rng;
use hashbrown::HashMap;
use nimbra_core::{Dyadic, Player, Value};

use super::breadth::Breadth;
use super::lanes::Batched;
use super::order::{self, FINDINGS, LARGE, PLACE};
use super::search::{Node, Search};
use super::{DomineeringSearch, bounds};
use crate::bitboard::Word;
use crate::game::kernel::{BoardSearch, Context};
use crate::kernels::fitting::descent::descend;
use crate::kernels::fitting::weights::Model;
use crate::kernels::fitting::{Boards, compare};
use crate::search::threads::{ThreadPool, Worker};
use crate::{Board, Convention, Domineering, Game, Position, Settings};

const SEED: u64 = 1;
/// The nodes for the first winning move of a trial. Each later one gets a multiple of the best.
const TRIAL_NODES: u64 = 10_000;
/// No move counts as more than this many times worse than the best.
const WORST: u64 = 8;
/// A move that scores this much more than another is `e` times as likely to be chosen.
const SCALE: f64 = 25.0;

/// One move of a trial: its features, and the logarithm of its cost over the best move's.
type Example = (Vec<f64>, f64);
type Trial = Vec<Example>;

thread_local! {
    /// While boards are being sampled: what chooses the positions, and the trials so far, for small
    /// boards and for large.
    static HELD: RefCell<Option<(Rng, [Vec<Trial>; 2])>> = const { RefCell::new(None) };
}

/// A search's part in the fitting.
pub(super) struct Trials<W> {
    first_board: W,
    is_sampled: bool,
    /// For each open option: the board that its move left, and its findings.
    notes: HashMap<u64, (W, [i32; FINDINGS])>,
    /// During a trial, the results that would have gone into the table.
    results: Option<HashMap<u64, bool>>,
}

impl<W: Word> Trials<W> {
    pub(super) fn new(first_board: W) -> Self {
        Trials {
            first_board,
            is_sampled: HELD.with_borrow(Option::is_some),
            notes: HashMap::new(),
            results: None,
        }
    }

    pub(super) fn note(&mut self, id: u64, board: W, findings: [i32; FINDINGS]) {
        if self.is_sampled && self.results.is_none() {
            self.notes.insert(id, (board, findings));
        }
    }

    pub(super) fn result(&self, id: u64) -> Option<bool> {
        self.results.as_ref()?.get(&id).copied()
    }

    /// Whether a trial takes this result in place of the table.
    pub(super) fn keeps(&mut self, id: u64, wins: Option<bool>) -> bool {
        let results = self.results.as_mut();
        results
            .map(|it| it.extend(wins.map(|wins| (id, wins))))
            .is_some()
    }
}

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// Now and then, holds a trial of the options of `node` that are open from `base` on.
    pub(super) fn hold_trial(
        &mut self,
        node: &Node<W, N>,
        base: usize,
        is_first: bool,
        mover: Player,
        worker: &mut Worker,
    ) {
        if !self.trials.is_sampled || self.trials.results.is_some() {
            return;
        }
        let notes = std::mem::take(&mut self.trials.notes);
        // Large boards are far rarer than small ones.
        let odds = 3.max(160 >> (node.board.len() / 10));
        let is_chosen = HELD.with_borrow_mut(|held| held.as_mut().unwrap().0.u32(..odds) == 0);
        let mut options = self.open[base..].to_vec();
        if !is_first || !is_chosen || options.len() < 2 {
            return;
        }
        options.sort_by_key(|it| -it.score);
        let Some(costs) = self.costs(&options, mover, worker) else {
            return;
        };
        let example = |(option, cost): (&Node<W, N>, f64)| {
            let (left, findings) = notes[&option.slot.id()];
            let axes = [mover, mover.opponent()].map(|it| self.evaluator.axes(it));
            let patterns = axes.map(|axes| order::patterns(left, axes).map(|it| it.len() as i32));
            let square = (node.board ^ left).trailing_zeros();
            let place = match (left == node.board, node.board.len() >= LARGE) {
                (true, _) => order::place_in(node.value),
                (_, true) => order::place(&self.grid, self.trials.first_board, square, mover),
                _ => [0; PLACE],
            };
            let features = patterns.into_iter().flatten().chain(place).chain(findings);
            (features.map(f64::from).collect(), cost)
        };
        let trial = options.iter().zip(costs).map(example).collect();
        let size = usize::from(node.board.len() >= LARGE);
        HELD.with_borrow_mut(|held| held.as_mut().unwrap().1[size].push(trial));
    }

    /// What it costs to try each option first, if one of the best three wins. After a move that
    /// loses, a winning one is still to be found.
    fn costs(
        &mut self,
        options: &[Node<W, N>],
        mover: Player,
        worker: &mut Worker,
    ) -> Option<Vec<f64>> {
        let (mut best, mut tries) = (None::<u64>, Vec::new());
        for option in options {
            let (open, moves, start) = (self.open.len(), self.moves.len(), worker.nodes());
            self.trials.results = Some(HashMap::new());
            let allowance = best.map_or(TRIAL_NODES, |best| best * WORST);
            let visit = |it: &mut Worker| self.visit(option, mover.opponent(), Breadth::FULL, it);
            let reply = worker.within(allowance, visit).flatten();
            self.trials.results = None;
            self.open.truncate(open);
            self.moves.truncate(moves);
            let (nodes, wins) = (worker.nodes() - start + 4, reply == Some(false));
            best = best.into_iter().chain(wins.then_some(nodes)).min();
            tries.push((nodes, wins));
            if best.is_none() && (reply.is_none() || tries.len() == 3) {
                return None;
            }
        }
        let best = best?;
        let cost = |(nodes, wins): (u64, bool)| nodes + if wins { 0 } else { best * 3 / 2 };
        let ratio = |it| cost(it).min(best * WORST) as f64 / best as f64;
        Some(tries.into_iter().map(|it| ratio(it).ln()).collect())
    }
}

/// One run of the program.
struct Fit {
    /// Boards whose winners are found, and boards that are valued.
    solved: Vec<Boards>,
    valued: Vec<Boards>,
    /// Of another size, so that none of them can have been trained on.
    unseen: Boards,
    /// How many boards each round samples, and the nodes for each.
    boards: usize,
    nodes: u64,
    rounds: usize,
    steps: usize,
}

/// The board, and a number beside which it is a close game.
pub(super) fn close_game(board: Board, rng: &mut Rng) -> (Board, Value) {
    let (least, most) = bounds(&board);
    (board, Dyadic::new(rng.i64(-3..=1) - least - most, 1).into())
}

impl Fit {
    fn hold_trials(&self, rng: &mut Rng) -> [Vec<Trial>; 2] {
        HELD.set(Some((rng.fork(), Default::default())));
        for index in 0..self.boards {
            let kinds = [&self.solved, &self.solved, &self.valued][index % 3];
            let (board, value) = close_game(kinds[rng.usize(..kinds.len())].sample(rng), rng);
            let sample = Position::new(Domineering, board.clone());
            let engine = DomineeringSearch::new(&Context::new(&sample, &Settings::default()));
            ThreadPool::new(1).race(|worker| {
                worker.within(self.nodes, |worker| match index % 3 {
                    2 => _ = engine.value(&board, worker),
                    _ => _ = engine.wins(&board, value, Player::Left, worker),
                })
            });
        }
        HELD.take().unwrap().1
    }

    /// Returns the totals of [`compare`].
    fn run(&self, start: fn(&Model) -> Vec<f64>) -> [u64; 3] {
        let rng = &mut Rng::with_seed(SEED);
        let model = Model::used_by(|| _ = order::Weights::both());
        let (start, size) = (start(&model), model.zeros().len() / 2);
        let mut weights = start.clone();
        for _ in 0..self.rounds {
            let trials = model.with(&weights, || self.hold_trials(rng));
            println!(
                "{} trials on small boards, {} on large",
                trials[0].len(),
                trials[1].len()
            );
            for (trials, weights) in trials.iter().zip(weights.chunks_mut(size)) {
                let gradient = |it: &Trial, at: &[f64], sum: &mut [f64]| add_gradient(it, at, sum);
                descend(trials, self.steps, gradient, weights, rng);
            }
        }
        let games = (0..30).map(|_| close_game(self.unseen.sample(rng), rng));
        let games = games
            .map(|(board, value)| Game::from(Position::new(Domineering, board)) + value.into());
        compare(
            &model,
            [&start, &weights],
            &games.collect::<Vec<_>>(),
            Convention::Normal,
        )
    }
}

/// Adds the gradient of the expected cost of one trial.
fn add_gradient(trial: &[Example], weights: &[f64], gradient: &mut [f64]) {
    let score = |it: &Example| it.0.iter().zip(weights).map(|(a, b)| a * b).sum::<f64>() / SCALE;
    let scores = Vec::from_iter(trial.iter().map(score));
    let best = scores.iter().copied().fold(f64::MIN, f64::max);
    let odds = Vec::from_iter(scores.iter().map(|score| (score - best).exp()));
    let total: f64 = odds.iter().sum();
    let expected = odds
        .iter()
        .zip(trial)
        .map(|(odds, it)| odds * it.1)
        .sum::<f64>()
        / total;
    for (odds, (features, cost)) in odds.iter().zip(trial) {
        for (slope, feature) in gradient.iter_mut().zip(features) {
            *slope += odds / total * (cost - expected) * feature;
        }
    }
}

#[test]
#[ignore = "a fitting program: see scripts/fit"]
fn fit_domineering() {
    let kinds = |kinds: &[(usize, usize, usize)]| {
        kinds
            .iter()
            .map(|it| Boards::new(it.0, it.1, it.2))
            .collect()
    };
    let fit = Fit {
        solved: kinds(&[
            (8, 8, 61),
            (9, 7, 60),
            (7, 9, 60),
            (10, 6, 58),
            (9, 9, 68),
            (8, 9, 64),
            (9, 9, 74),
        ]),
        valued: kinds(&[(6, 7, 39), (5, 9, 42), (4, 10, 39), (7, 7, 42), (3, 17, 50)]),
        unseen: Boards::new(8, 7, 54),
        boards: 60,
        nodes: 1_500_000,
        rounds: 2,
        steps: 1000,
    };
    fit.run(Model::shipped);
}

#[test]
fn domineering_needs_fewer_nodes_after_a_fit() {
    let fit = Fit {
        solved: vec![Boards::new(6, 6, 33)],
        valued: vec![Boards::new(5, 5, 21)],
        unseen: Boards::new(5, 7, 31),
        boards: 24,
        nodes: 20_000,
        rounds: 1,
        steps: 40,
    };
    let [start, fitted, _] = fit.run(Model::zeros);
    assert!(fitted < start, "{fitted} nodes, from {start}");
}
