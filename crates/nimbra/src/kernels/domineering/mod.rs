//! The tuned search for Domineering. `docs/internals/domineering.md` gives the method.

mod advice;
mod axes;
mod breadth;
mod bridges;
mod cache;
mod cuts;
mod detach;
mod evaluation;
mod expand;
mod image;
mod known;
mod lanes;
mod order;
mod outlook;
#[cfg(test)]
#[path = "../../../fitting/outlooks.rs"]
mod outlooks;
mod packing;
mod rank;
#[cfg(target_arch = "x86_64")]
mod registers;
mod relations;
mod scramble;
mod search;
mod shape;
mod strips;
mod sums;
#[cfg(test)]
mod tests;
mod thin;
mod threshold;
#[cfg(test)]
#[path = "../../../fitting/trials.rs"]
mod trials;
mod value;
#[cfg(target_arch = "x86_64")]
mod vectors;

use hashbrown::HashMap;
use nimbra_core::{Player, Value};
use parking_lot::Mutex;

use self::breadth::Breadth;
use self::cache::IdleCaches;
use self::evaluation::{Batch, Evaluator};
use self::known::UnusualValues;
use self::lanes::Batched;
use self::relations::Bulletin;
use self::search::Search;
use crate::bitboard::{Geometry, Grid, U512, Word};
use crate::game::Proved;
use crate::game::adviser::{Adviser, Band};
use crate::game::kernel::{BoardSearch, Context};
use crate::search::cpu::Cpu;
use crate::search::image::Image;
use crate::search::memory::TableMemory;
use crate::search::proof::Prover;
use crate::search::table::Table;
use crate::search::threads::Worker;
use crate::{Board, Cut};

/// Winners and values of Domineering boards, and what has been proved about them.
pub(crate) struct DomineeringSearch {
    theorems: Theorems,
    cpu: Cpu,
    parts: cuts::Parts,
    cut_log: advice::CutLog,
    narrow: Memory<1>,
    wide: Memory<2>,
    widest: Memory<8>,
}

/// The rules that prune the search, each with its switch.
#[derive(Clone, Copy, Debug)]
struct Theorems {
    /// See [`packing`].
    bounds: bool,
    /// See [`strips`].
    strips: bool,
    /// See [`shape::undominated_moves`].
    dominance: bool,
    /// A region that breaks off can be replaced by its value.
    regions: bool,
    /// See [`bridges`].
    bridges: bool,
    /// See [`proof`](crate::search::proof).
    gift_horses: bool,
    /// The best numbers below and above a position's options are found before any is valued.
    stops: bool,
    /// See [`relations`].
    relations: bool,
    /// See [`cuts`].
    cuts: bool,
    /// See [`breadth`].
    breadths: bool,
}

impl Theorems {
    fn all(on: bool) -> Theorems {
        Theorems {
            bounds: on,
            strips: on,
            dominance: on,
            regions: on,
            bridges: on,
            gift_horses: on,
            stops: on,
            relations: on,
            cuts: on,
            breadths: on,
        }
    }
}

/// A result that took fewer nodes is mostly met again soon or never, so it earns the table no room,
/// and other threads are not told of it.
const CHEAP: u64 = 32;

/// What is remembered about the boards that one kind of word holds.
struct Memory<const N: usize> {
    context: Context,
    table: Table<N>,
    /// Kept apart, since they are few and so stay in the processor's cache.
    doubts: Table<N>,
    /// The values of regions, by key and stride.
    values: Mutex<HashMap<([u64; N], u32), Value>>,
    unusual: UnusualValues,
    idle: IdleCaches<N>,
    bulletin: Bulletin<N>,
}

impl<const N: usize> Memory<N> {
    fn new(context: &Context) -> Self {
        let table = || Table::new(TableMemory::new(&context.settings)).frugal_below(CHEAP);
        Memory {
            context: context.clone(),
            table: table(),
            doubts: table(),
            values: Mutex::default(),
            unusual: UnusualValues::default(),
            idle: IdleCaches::default(),
            bulletin: Bulletin::default(),
        }
    }
}

/// Evaluates `$work` with a search and a board's free squares, in the narrowest word that
/// holds them. The board must fit.
macro_rules! with_search {
    ($engine:expr, $board:expr, |$search:ident, $free:ident| $work:expr) => {
        if let Some((mut $search, $free)) = $engine.search::<u64, 1>($board, &$engine.narrow) {
            $work
        } else if let Some((mut $search, $free)) = $engine.search::<u128, 2>($board, &$engine.wide)
        {
            $work
        } else {
            let widest = $engine.search::<U512, 8>($board, &$engine.widest);
            let (mut $search, $free) = widest.expect("the caller has checked that the board fits");
            $work
        }
    };
}

impl DomineeringSearch {
    pub(crate) fn new(context: &Context) -> DomineeringSearch {
        let settings = &context.settings;
        DomineeringSearch {
            theorems: Theorems {
                bounds: settings.pruning && settings.bounds,
                strips: settings.pruning && settings.bounds,
                cuts: settings.pruning && settings.bounds,
                ..Theorems::all(settings.pruning)
            },
            cpu: Cpu::fastest(),
            parts: cuts::Parts::default(),
            cut_log: advice::CutLog::default(),
            narrow: Memory::new(context),
            wide: Memory::new(context),
            widest: Memory::new(context),
        }
    }

    fn search<'a, W: Batched, const N: usize>(
        &'a self,
        board: &Board,
        memory: &'a Memory<N>,
    ) -> Option<(Search<'a, W, N>, W)> {
        // The widest word is twenty times slower, so a board is laid any way that avoids it.
        let lengthwise = || Geometry::lengthwise::<W>(board).filter(|_| N == 2);
        let grid = Grid::new(Geometry::of::<W>(board).or_else(lengthwise)?);
        let free = grid.read(board);
        Some((Search::new(self, memory, grid, free), free))
    }

    /// Whether a narrow search shows that Left wins `board + value` when `first` starts.
    fn proves_left_wins(
        &self,
        board: &Board,
        value: Value,
        first: Player,
        worker: &mut Worker,
    ) -> bool {
        with_search!(self, board, |search, free| {
            let (_, left) = as_seen(&search.grid, value, Player::Left);
            let (value, first) = as_seen(&search.grid, value, first);
            let wins = |breadth| search.wins_with(free, value, first, breadth, worker);
            Breadth::of_cut(left).into_iter().find_map(wins) == Some(first == left)
        })
    }
}

impl BoardSearch for DomineeringSearch {
    fn fits(&self, board: &Board) -> bool {
        Grid::<U512>::holds(board)
    }

    fn negative(&self, board: &Board) -> Board {
        board.transposed()
    }

    fn join(&self, first: &Board, second: &Board) -> Option<Board> {
        Some(first.above(second)).filter(|both| self.fits(both))
    }

    fn value(&self, board: &Board, worker: &mut Worker) -> Value {
        with_search!(self, board, |search, free| {
            search.may_cut = self.theorems.bridges;
            let value = search.value(&free, worker);
            as_seen(&search.grid, value, Player::Left).0
        })
    }

    fn wins(&self, board: &Board, value: Value, first: Player, worker: &mut Worker) -> bool {
        if is_turned_for(board, first) {
            return self.wins(&board.transposed(), -value, Player::Left, worker);
        }
        with_search!(self, board, |search, free| {
            let (value, first) = as_seen(&search.grid, value, first);
            search.solve(free, value, first, worker)
        })
    }

    /// A square board is turned whoever starts, as it is after a first move of Left's.
    fn wins_part(&self, board: &Board, value: Value, first: Player, worker: &mut Worker) -> bool {
        if !is_turned_for(board, Player::Right) {
            return self.wins(board, value, first, worker);
        }
        with_search!(self, &board.transposed(), |search, free| {
            let (value, first) = as_seen(&search.grid, -value, first.opponent());
            search.solve(free, value, first, worker)
        })
    }

    fn cut(
        &self,
        board: &Board,
        value: Value,
        first: Player,
        nodes: u64,
        worker: &mut Worker,
    ) -> Option<Cut> {
        (self.theorems.cuts).then(|| self.deciding_cut((board, value), first, nodes, worker))?
    }

    fn cut_for_left(
        &self,
        game: (&Board, Value),
        first: Player,
        must: bool,
        worker: &mut Worker,
    ) -> Option<Vec<Band>> {
        let earlier = self.cut_log.nodes(game.0).map(|it| it.saturating_mul(8));
        let doubled = (14..28).filter(|_| must).map(|it| 1 << it);
        let cut = |nodes| self.winning_cut(game, [Player::Left, first], nodes, worker);
        earlier.into_iter().chain(doubled).find_map(cut)
    }

    fn adviser(&self, board: &Board) -> Option<Box<dyn Adviser + '_>> {
        Some(match self.search::<u64, 1>(board, &self.narrow) {
            Some((search, _)) => Box::new(search),
            None => Box::new(self.search::<u128, 2>(board, &self.wide)?.0),
        })
    }

    #[allow(unused_mut)]
    fn options(&self, board: &Board, mover: Player) -> Vec<Board> {
        if is_turned_for(board, mover) {
            let options = self.options(&board.transposed(), Player::Left);
            return options.iter().map(Board::transposed).collect();
        }
        with_search!(self, board, |search, free| {
            let (_, mover) = as_seen(&search.grid, Value::ZERO, mover);
            let options = search.sorted_options(free, mover).into_iter();
            options.map(|option| search.grid.write(option)).collect()
        })
    }

    fn transfer(&self, image: &mut Image) {
        self.narrow.transfer(image);
        self.wide.transfer(image);
        self.widest.transfer(image);
    }

    fn learn(&self, board: &Board, value: Value, proved: Proved) {
        with_search!(self, board, |search, free| {
            let (value, first) = as_seen(&search.grid, value, proved.first);
            search.learn(free, value, Proved { first, ..proved });
        });
    }
}

/// Integers between which the value of `board` is sure to lie, by the [`packing`] bound.
pub(crate) fn bounds(board: &Board) -> (i64, i64) {
    let Some(grid) = Grid::<U512>::of(board) else {
        let max_moves = board.squares().len() as i64 / 2;
        return (-max_moves, max_moves);
    };
    let (evaluator, batch) = (
        Evaluator::new(&grid, Cpu::fastest()),
        Batch::of([grid.read(board)]),
    );
    let (_, left) = as_seen(&grid, Value::ZERO, Player::Left);
    let [left, right] = evaluator.both_leads(&batch, left);
    (left.second[0][0].into(), (-right.second[0][0]).into())
}

/// A square board is turned so that Left starts. Then, if the turn leaves it unchanged, one
/// search serves both players.
fn is_turned_for(board: &Board, first: Player) -> bool {
    first == Player::Right && board.rows() == board.columns()
}

/// Translates between the user's board and the grid, either way: turning a board exchanges
/// the players.
fn as_seen<W: Word>(grid: &Grid<W>, value: Value, player: Player) -> (Value, Player) {
    match grid.is_turned() {
        true => (-value, player.opponent()),
        false => (value, player),
    }
}
