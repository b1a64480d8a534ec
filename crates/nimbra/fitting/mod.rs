//! Programs that fit the weights by which the searches order their moves.
//!
//! They are compiled into the library's unit tests, where they can call the kernels' private
//! code and replace the weights, so the shipped library holds nothing of them. Each is an ignored
//! test that `scripts/fit` runs. Beside each is a quick test, which fits to tiny boards.
//!
//! The shipped weights were found by the same methods but not by these programs, so a run
//! does not reproduce them.

/// Marks move-order weights, and gives the ones on trial in their place.
macro_rules! tunable {
    ($weights:ident) => {
        crate::kernels::fitting::weights::current(stringify!($weights), $weights)
    };
}

pub(super) mod descent;
mod perturbation;
pub(super) mod weights;

use fastrand::Rng;

use self::weights::Model;
use super::testing::solver;
use crate::{Board, Convention, Game, Player, Square};

/// A kind of random board: a rectangle with some squares blocked.
#[derive(Clone, Copy)]
pub(super) struct Boards {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) free: usize,
}

impl Boards {
    pub(super) fn new(rows: usize, columns: usize, free: usize) -> Boards {
        Boards {
            rows,
            columns,
            free,
        }
    }

    /// A board with `free` squares, chosen uniformly.
    pub(super) fn sample(self, rng: &mut Rng) -> Board {
        let mut board = Board::new(self.rows, self.columns);
        while board.count(Square::Free) > self.free {
            board[(rng.usize(..self.rows), rng.usize(..self.columns))] = Square::Blocked;
        }
        board
    }
}

/// Whether `first` wins, and how many nodes a new solver takes to prove it. The solver runs on
/// the calling thread alone, so it sees the weights on trial and its count repeats exactly.
pub(super) fn solve(game: &Game, first: Player, convention: Convention) -> (bool, u64) {
    let solver = solver(1, None, true);
    let verdict = match convention {
        Convention::Normal => solver.solve(game, first),
        Convention::Misere => solver.solve_misere(game, first),
    };
    (verdict.wins, solver.progress().nodes)
}

/// Prints the `fitted` weights, and what `games` cost in nodes with the `start`, the `fitted` and
/// the shipped weights. Returns those three totals.
pub(super) fn compare(
    model: &Model,
    [start, fitted]: [&[f64]; 2],
    games: &[Game],
    convention: Convention,
) -> [u64; 3] {
    println!("\n{}", model.as_rust(fitted));
    let results = [start, fitted, &model.shipped()].map(|weights| {
        let results = games.iter().map(|it| solve(it, Player::Left, convention));
        model.with(weights, || results.collect::<(Vec<bool>, Vec<u64>)>())
    });
    let is_unanimous = results.iter().all(|(wins, _)| *wins == results[0].0);
    assert!(is_unanimous, "the order of moves changed an answer");
    let totals @ [start, fitted, shipped] = results.map(|(_, nodes)| nodes.iter().sum());
    let count = games.len();
    println!("nodes on {count} unseen boards: start {start}, fitted {fitted}, shipped {shipped}");
    totals
}
