//! Which search takes which region.

use hashbrown::HashMap;
use nimbra_core::{Player, Value};
use parking_lot::Mutex;

use super::Settings;
use super::cram::CramSearch;
use super::crew::Worker;
use super::domineering::DomineeringSearch;
use super::general::GeneralSearch;
use super::journal::Fact;
use super::sum::{self, Sum};
use crate::{Board, Cram, Domineering, Position, Square, Term};

/// In a sum, a region of this size or less is always replaced by its value.
const SMALL: usize = 12;
/// Beside a larger region, so is one of this size or less.
const MIDDLING: usize = 28;

/// The searches for normal play, with all that they have proved.
pub(super) struct Engines {
    pruning: bool,
    domineering: DomineeringSearch,
    cram: CramSearch,
    general: GeneralSearch,
    /// The values of the regions that have been asked for, by key, with no sign.
    values: Mutex<HashMap<Position, Value>>,
}

/// A region, as the search that suits it takes it.
enum Route {
    Domineering(Board),
    Cram(Board),
    General,
}

impl Engines {
    pub(super) fn new(settings: &Settings) -> Engines {
        Engines {
            pruning: settings.pruning,
            domineering: DomineeringSearch::new(settings),
            cram: CramSearch::new(settings),
            general: GeneralSearch::new(settings),
            values: Mutex::default(),
        }
    }

    fn route(&self, region: &Position) -> Route {
        if let Some(board) = region
            .downcast::<Domineering>()
            .filter(|it| DomineeringSearch::fits(it))
        {
            Route::Domineering(match region.is_negated() {
                true => board.transposed(),
                false => board.clone(),
            })
        } else if let Some(board) = region.downcast::<Cram>().filter(|it| self.cram.fits(it)) {
            Route::Cram(board.clone())
        } else {
            Route::General
        }
    }

    /// The value of `sum`.
    pub(super) fn value(&self, sum: &Sum, worker: &mut Worker) -> Value {
        sum::total(self.values_beside(sum, &sum.regions, worker))
    }

    /// The values in `sum`, and those of some of its `regions`.
    fn values_beside(&self, sum: &Sum, regions: &[Position], worker: &mut Worker) -> Vec<Value> {
        let values = regions.iter().map(|it| self.region_value(it, worker));
        values.chain(sum.values.iter().copied()).collect()
    }

    fn region_value(&self, key: &Position, worker: &mut Worker) -> Value {
        worker.count(1);
        let region = key.unsigned();
        let known =
            (self.known_value(&region)).or_else(|| self.values.lock().get(&region).copied());
        let value = known.unwrap_or_else(|| {
            let value = match self.route(&region) {
                Route::Domineering(board) => self.domineering.value(&board, worker),
                Route::Cram(board) => Value::nimber(self.cram.grundy(&board, worker)),
                Route::General => (region.downcast::<Cram>())
                    .and_then(|board| self.cram.strip_value(board))
                    .map_or_else(|| self.general.value(&region, worker), Value::nimber),
            };
            self.values.lock().insert(region, value);
            value
        });
        if key.is_negated() { -value } else { value }
    }

    /// Whether `first` wins `sum` moving first. The largest region is searched, with any
    /// other large ones that the same search can take, and the rest are valued.
    pub(super) fn wins(&self, sum: &Sum, first: Player, worker: &mut Worker) -> bool {
        let split = sum.regions.split_last();
        let Some((largest, others)) = split.filter(|(largest, _)| !self.is_easy(largest)) else {
            let values = self.values_beside(sum, &sum.regions, worker);
            return sum::wins(values, first, self.pruning);
        };
        let mut valued = others.to_vec();
        let rest = |valued: &[Position], worker: &mut Worker| {
            sum::total(self.values_beside(sum, valued, worker))
        };
        match self.route(largest) {
            Route::Domineering(mut board) => {
                valued.retain(|region| !self.stack_on(&mut board, region));
                let rest = rest(&valued, worker);
                self.domineering.wins(&board, rest, first, worker)
            }
            Route::Cram(board) => {
                let rest = rest(&valued, worker);
                self.cram_wins(&board, rest, first, worker)
            }
            Route::General => {
                let is_partner = |it: &mut Position| {
                    !self.is_easy(it)
                        && !it.is_impartial()
                        && matches!(self.route(it), Route::General)
                };
                let searched: Vec<Position> = (valued.extract_if(.., is_partner))
                    .chain([largest.clone()])
                    .collect();
                let rest = rest(&valued, worker);
                self.general.wins(&searched, rest, first, worker)
            }
        }
    }

    fn known_value(&self, region: &Position) -> Option<Value> {
        self.pruning.then(|| region.known_value())?
    }

    /// Whether a region is cheaper to value than to search.
    pub(super) fn is_easy(&self, region: &Position) -> bool {
        region.size() <= SMALL || self.known_value(region).is_some()
    }

    /// Puts a large Domineering `region` below `board`, if there is room in one word.
    fn stack_on(&self, board: &mut Board, region: &Position) -> bool {
        let (true, Route::Domineering(below)) = (region.size() > MIDDLING, self.route(region))
        else {
            return false;
        };
        let gap = board.rows();
        let columns = board.columns().max(below.columns());
        let both = Board::from_fn(gap + 1 + below.rows(), columns, |row, column| {
            let square = match row.checked_sub(gap + 1) {
                Some(row) => below.get((row, column)),
                None => board.get((row, column)),
            };
            square.unwrap_or(Square::Blocked)
        });
        let fits = DomineeringSearch::fits(&both);
        if fits {
            *board = both;
        }
        fits
    }

    fn cram_wins(&self, board: &Board, rest: Value, first: Player, worker: &mut Worker) -> bool {
        let heap = rest
            .as_nimber()
            .map(|heap| heap.to_u64().and_then(|n| u32::try_from(n).ok()));
        if let Some(heap) = heap {
            // No board that fits in a word has a Grundy value past 32 bits.
            return heap.is_none_or(|n| !self.cram.has_grundy(board, n, worker));
        }
        // A nimber is infinitesimal, so it only matters when the rest stops at 0.
        let stop = match first {
            Player::Left => rest.left_stop(),
            Player::Right => rest.right_stop(),
        };
        let heap = match stop.is_zero() || !self.pruning {
            true => self.cram.grundy(board, worker),
            false => 0,
        };
        (rest + Value::nimber(heap)).wins_moving_first(first)
    }

    /// What `mover` can leave of a region, the likeliest to win first. Options that another
    /// dominates may be missing. The order does not depend on the tables.
    pub(super) fn options(&self, region: &Position, mover: Player) -> Vec<Position> {
        let signed = |option: Position| if region.is_negated() { -option } else { option };
        let role = if region.is_negated() {
            mover.opponent()
        } else {
            mover
        };
        match self.route(&region.unsigned()) {
            Route::Domineering(board) => (self.domineering.options(&board, role).into_iter())
                .map(|option| signed(Position::new(Domineering, option)))
                .collect(),
            Route::Cram(board) => (self.cram.options(&board).into_iter())
                .map(|option| signed(Position::new(Cram, option)))
                .collect(),
            Route::General => region.moves(mover),
        }
    }

    /// Hands a fact about normal play to the search that proved it.
    pub(super) fn learn(&self, fact: &Fact) {
        if let Some(Term::Position(position)) = fact.game.terms().first() {
            match self.route(position) {
                Route::Domineering(_) => self.domineering.learn(fact),
                Route::Cram(_) => self.cram.learn(fact),
                Route::General => self.general.learn(fact),
            }
        }
    }
}
