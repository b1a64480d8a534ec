//! Domineering: Left places vertical dominoes, and Right horizontal ones.

use nimbra_core::{Budget, Player, Value};

use super::dominoes::{self, HORIZONTAL, VERTICAL};
use super::named::{Layout, MoveEntry, NamedRuleset, WALLS};
use super::{Key, MoveName, Position, Ruleset};
use crate::{Board, Kernel, ReadError, Square, Symmetries, kernels};

pub(super) const ENTRY: NamedRuleset = NamedRuleset {
    name: "domineering",
    title: "Domineering",
    aliases: &[],
    about: "Left places vertical dominoes, Right horizontal ones",
    example: "...#...|...#.#.|####.##|..#.#.#|##.....|..##.##",
    layout: Layout::Grid,
    pieces: WALLS,
    entry: MoveEntry::FirstSquare,
    read: |text| Position::read(Domineering, text),
};

/// Left covers two free squares in a column, and Right two in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domineering;

impl Ruleset for Domineering {
    type Position = Board;

    fn name(&self) -> &str {
        "domineering"
    }

    fn write(&self, board: &Board) -> String {
        board.to_string()
    }

    fn read(&self, text: &str) -> Result<Board, ReadError> {
        Ok(dominoes::covered(Board::read_without_pieces(text)?))
    }

    fn name_move(&self, board: &Board, option: &Board) -> Option<MoveName> {
        MoveName::between_boards(board, option)
    }

    fn symmetries(&self) -> Option<Symmetries> {
        Some(Symmetries::QuarterTurnNegates)
    }

    fn is_dominoes(&self) -> bool {
        true
    }

    fn is_dead_ending(&self) -> bool {
        true
    }

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        dominoes::placements(board, [VERTICAL, HORIZONTAL][player as usize]).collect()
    }

    /// Making the moves only to count them would take the square of a long board's length.
    fn mobility(&self, board: &Board, player: Player) -> usize {
        Budget::poll();
        dominoes::free_pairs(board, [VERTICAL, HORIZONTAL][player as usize]).count()
    }

    /// In a line no move is better than the one at its end, and listing the others would take
    /// the square of its length.
    fn sensible_moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let second = [(1, 0), (0, 1)][player as usize];
        match self.known_value(board).and(board.get(second)) {
            Some(_) => vec![board.with([((0, 0), Square::Blocked), (second, Square::Blocked)])],
            None => {
                let mut moves = self.moves(board, player);
                // On a rectangle the likeliest move is the one beside the corner's.
                let beside_corner = [1, board.columns() - 1][player as usize].min(moves.len());
                moves.rotate_left(beside_corner);
                moves
            }
        }
    }

    fn regions(&self, board: &Board) -> Vec<Board> {
        dominoes::regions(board)
    }

    fn rejoin(&self, whole: &Board, region: &Board, option: &Board) -> Option<Board> {
        Some(whole.with_move(region, option))
    }

    fn key(&self, board: &Board) -> Key<Board> {
        Key::new(board.least_image(Symmetries::QuarterTurnNegates))
    }

    /// A quarter turn exchanges the players.
    fn is_own_negative(&self, board: &Board) -> bool {
        let upright = |board: &Board| board.least_image(Symmetries::Mirrors);
        upright(board) == upright(&board.transposed())
    }

    /// Only one player can move in a straight line, which is worth the dominoes that fit.
    fn known_value(&self, region: &Board) -> Option<Value> {
        let (rows, columns) = (region.rows() as i64, region.columns() as i64);
        let is_line =
            rows.min(columns) == 1 && region.count(Square::Free) == region.squares().len();
        is_line.then(|| Value::from(rows / 2 - columns / 2))
    }

    fn bounds(&self, board: &Board) -> Option<(i64, i64)> {
        Some(kernels::domineering::bounds(board))
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(kernels::DOMINEERING)
    }

    fn size(&self, board: &Board) -> usize {
        board.count(Square::Free)
    }
}
