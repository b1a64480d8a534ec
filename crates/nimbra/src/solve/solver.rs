//! The solver's front door.

use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use nimbra_core::{Budget, Player, Value};
use parking_lot::Mutex;

use super::Settings;
use super::crew::Crew;
use super::journal::Fact;
use super::misere::MisereSearch;
use crate::{Game, Position, Term};

/// Finds values and winners, and remembers what it has proved for later questions.
///
/// Its methods run until they have the exact answer. To limit or cancel them, call them
/// inside [`Budget::run`](crate::Budget::run).
pub struct Solver {
    pub(super) crew: Crew,
    pub(super) misere: MisereSearch,
    values: Mutex<HashMap<Position, Value>>,
}

/// What happens when one player moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether that player wins.
    pub wins: bool,
    /// The whole game after a winning move. In misère play a player who has no move wins,
    /// and there is none.
    pub winning_move: Option<Game>,
}

/// How far a solver has got. Another thread may ask for it at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Positions entered since the solver was made, those settled by a bound or a table too.
    pub nodes: u64,
    /// How many first moves the latest [`Solver::solve`] has proved to lose.
    pub moves_done: usize,
    /// How many first moves it has to try, not counting symmetric ones.
    pub moves: usize,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::with_settings(Settings::default())
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver with empty tables.
    pub fn with_settings(settings: Settings) -> Solver {
        Solver {
            crew: Crew::new(settings.threads),
            misere: MisereSearch::new(&settings),
            values: Mutex::default(),
        }
    }

    /// The canonical form of `game`.
    pub fn value(&self, game: &Game) -> Value {
        let value = |term: &Term| match term {
            Term::Position(position) => self.position_value(position),
            Term::Value(value) => *value,
        };
        game.terms().iter().map(value).sum()
    }

    fn position_value(&self, position: &Position) -> Value {
        let region_value = |region: &Position| {
            let key = region.key();
            let known = self.values.lock().get(&key).copied();
            known.unwrap_or_else(|| {
                Budget::poll();
                let [left, right] = Player::BOTH.map(|player| -> Vec<Value> {
                    let options = key.moves(player);
                    options.iter().map(|it| self.position_value(it)).collect()
                });
                let value = Value::from_options(&left, &right);
                self.values.lock().insert(key, value);
                value
            })
        };
        position.regions().iter().map(region_value).sum()
    }

    /// Whether `first` wins `game` moving first, and by which move.
    pub fn solve(&self, game: &Game, first: Player) -> Verdict {
        let loses = |option: &Game| !self.value(option).wins_moving_first(first.opponent());
        let winning_move = game.moves(first).find(loses);
        Verdict {
            wins: winning_move.is_some(),
            winning_move,
        }
    }

    /// How far the solver has got.
    pub fn progress(&self) -> Progress {
        Progress {
            nodes: self.crew.nodes.load(Relaxed),
            moves_done: self.crew.moves_done.load(Relaxed),
            moves: self.crew.moves.load(Relaxed),
        }
    }

    /// Takes `facts` as proved, and from now on keeps costly results for [`Solver::facts`].
    pub(crate) fn resume(&self, facts: Vec<Fact>) {
        self.crew.journal.open();
        facts.iter().for_each(|fact| self.misere.learn(fact));
        facts
            .into_iter()
            .for_each(|fact| self.crew.journal.add(fact));
    }

    /// The costliest results so far.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        self.crew.journal.facts()
    }
}
