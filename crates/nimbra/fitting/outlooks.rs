//! Fits the weights of the [outlook](super::outlook) by logistic regression.
//!
//! Random openings are searched, and some of the prover's moves are sampled, whether she tries them
//! or not. Each is then solved. A doubt is never a label, since a fit to doubts learns its own faults.

use std::cell::RefCell;

use fastrand::Rng;
use nimbra_core::{Player, Value};

use super::lanes::Batched;
use super::outlook::{Odds, SIGNS, UNIT};
use super::search::Search;
use super::trials::close_game;
use super::{DomineeringSearch, as_seen, order};
use crate::game::kernel::{BoardSearch, Context};
use crate::kernels::fitting::Boards;
use crate::kernels::fitting::descent::descend;
use crate::kernels::fitting::weights::Model;
use crate::search::threads::ThreadPool;
use crate::{Board, Domineering, Position, Settings, Square};

const SEED: u64 = 1;
/// A move that takes more nodes to solve is left out.
const LABEL_NODES: u64 = 100_000;
/// Each move of an opening is one of so many, the best.
const CHOICES: usize = 6;

/// The board and the value that a move leaves, the player who moves next, and the move's features.
type Sample = (Board, Value, Player, Vec<f64>);
/// A move's features, and whether it wins.
type Example = (Vec<f64>, bool);

thread_local! {
    /// While moves are being sampled: what chooses them, the odds against each, and those so far.
    static SAMPLES: RefCell<Option<(Rng, u32, Vec<Sample>)>> = const { RefCell::new(None) };
}

impl<W: Batched, const N: usize> Search<'_, W, N> {
    /// Now and then, notes a move of `mover`'s that leaves `board + value`.
    pub(super) fn sample_outlook(
        &self,
        (board, value): (W, Value),
        mover: Player,
        signs: [i32; SIGNS],
    ) {
        SAMPLES.with_borrow_mut(|held| {
            if let Some((rng, odds, samples)) = held
                && rng.u32(..*odds) == 0
            {
                let axes = [mover, mover.opponent()].map(|it| self.evaluator.axes(it));
                let patterns = axes.map(|it| order::patterns(board, it).map(|it| it.len() as i32));
                let features = patterns.into_iter().flatten().chain(signs).map(f64::from);
                let (value, next) = as_seen(&self.grid, value, mover.opponent());
                samples.push((self.grid.write(board), value, next, features.collect()));
            }
        });
    }
}

/// One run of the program.
struct Fit {
    kinds: Vec<Boards>,
    /// Of other sizes, so that none of them can have been trained on.
    unseen: Vec<Boards>,
    /// How many boards are searched, the most squares of each after its opening, and its nodes.
    boards: usize,
    squares: usize,
    nodes: u64,
    /// One move in so many is sampled.
    odds: u32,
    steps: usize,
}

impl Fit {
    fn examples(&self, kinds: &[Boards], boards: usize, rng: &mut Rng) -> Vec<Example> {
        let (pool, mut examples) = (ThreadPool::new(1), Vec::new());
        for _ in 0..boards {
            let mut board = kinds[rng.usize(..kinds.len())].sample(rng);
            let sample = Position::new(Domineering, board.clone());
            let engine = DomineeringSearch::new(&Context::new(&sample, &Settings::default()));
            let squares = self.squares - rng.usize(..self.squares / 4);
            for ply in 0..board.count(Square::Free).saturating_sub(squares) / 2 {
                let mut options = engine.options(&board, Player::BOTH[ply % 2]);
                board = options.swap_remove(rng.usize(..CHOICES.min(options.len())));
            }
            let (board, value) = close_game(board, rng);
            let wins = |board: &Board, value, first, nodes| {
                (pool.worker()).within(nodes, |it| engine.wins(board, value, first, it))
            };
            SAMPLES.set(Some((rng.fork(), self.odds, Vec::new())));
            wins(&board, value, Player::Left, self.nodes);
            for (board, value, next, features) in SAMPLES.take().unwrap().2 {
                examples.extend(wins(&board, value, next, LABEL_NODES).map(|it| (features, !it)));
            }
        }
        examples
    }

    /// Prints the fitted weights. Returns the mean loss on unseen boards, in bits for each move, with
    /// the starting, the fitted and the shipped weights.
    fn run(&self, start: fn(&Model) -> Vec<f64>) -> [f64; 3] {
        let (rng, model) = (
            &mut Rng::with_seed(SEED),
            Model::used_by(|| _ = Odds::new()),
        );
        let (start, examples) = (start(&model), self.examples(&self.kinds, self.boards, rng));
        let mut weights = start.clone();
        descend(&examples, self.steps, add_gradient, &mut weights, rng);
        let unseen = self.examples(&self.unseen, self.boards / 3, rng);
        let losses @ [start, fitted, shipped] =
            [&start, &weights, &model.shipped()].map(|weights| {
                let loss = |it: &Example| -chance(it, weights).log2();
                unseen.iter().map(loss).sum::<f64>() / unseen.len() as f64
            });
        println!("{} moves\n\n{}", examples.len(), model.as_rust(&weights));
        println!(
            "bits lost on unseen moves: start {start:.3}, fitted {fitted:.3}, shipped {shipped:.3}"
        );
        losses
    }
}

/// The chance that `weights` give to the true result.
fn chance((features, wins): &Example, weights: &[f64]) -> f64 {
    let outlook = features
        .iter()
        .zip(weights)
        .map(|(a, b)| a * b)
        .sum::<f64>()
        / f64::from(UNIT);
    1.0 / (1.0 + if *wins { -outlook } else { outlook }.exp())
}

fn add_gradient(example: &Example, weights: &[f64], gradient: &mut [f64]) {
    let error = (1.0 - chance(example, weights)) * if example.1 { -1.0 } else { 1.0 };
    for (slope, feature) in gradient.iter_mut().zip(&example.0) {
        *slope += error * feature;
    }
}

#[test]
#[ignore = "a fitting program: see scripts/fit"]
fn fit_outlook() {
    let kinds = |sizes: &[(usize, usize)]| {
        let holes = itertools::iproduct!(sizes, [0, 0, 2, 5]);
        Vec::from_iter(holes.map(|(it, holes)| Boards::new(it.0, it.1, it.0 * it.1 - holes)))
    };
    let fit = Fit {
        kinds: kinds(&[
            (8, 9),
            (9, 9),
            (10, 8),
            (10, 10),
            (7, 11),
            (13, 6),
            (4, 17),
            (11, 9),
        ]),
        unseen: kinds(&[(9, 10), (12, 7)]),
        boards: 150,
        squares: 80,
        nodes: 500_000,
        odds: 100,
        steps: 4000,
    };
    fit.run(Model::shipped);
}

#[test]
fn outlooks_are_better_than_a_guess_after_a_fit() {
    let fit = Fit {
        kinds: vec![Boards::new(7, 7, 46)],
        unseen: vec![Boards::new(6, 8, 45)],
        boards: 18,
        squares: 48,
        nodes: 5000,
        odds: 4,
        steps: 200,
    };
    let [start, fitted, shipped] = fit.run(Model::zeros);
    assert!(
        fitted < start && shipped < start,
        "{fitted} and {shipped} bits, from {start}"
    );
}
