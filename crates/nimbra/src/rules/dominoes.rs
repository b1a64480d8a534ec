//! What Domineering and Cram share: placing dominoes on free squares.

use crate::grid::Place;
use crate::{Board, Square};

/// The step from a vertical domino's first square to its second.
pub(crate) const VERTICAL: (usize, usize) = (1, 0);
/// The step from a horizontal domino's first square to its second.
pub(crate) const HORIZONTAL: (usize, usize) = (0, 1);

/// The board after each placement of a domino in one direction, in reading order.
pub(crate) fn placements(board: &Board, step: Place) -> impl Iterator<Item = Board> {
    let covered = |place| (place, Square::Blocked);
    free_pairs(board, step).map(move |pair| board.with(pair.map(covered)))
}

/// The pairs of free squares that lie `step` apart.
pub(super) fn free_pairs(board: &Board, step: Place) -> impl Iterator<Item = [Place; 2]> {
    (board.places())
        .map(move |(row, column)| [(row, column), (row + step.0, column + step.1)])
        .filter(|pair| pair.iter().all(|&it| board.get(it) == Some(Square::Free)))
}

/// The regions with room for a domino. A piece only covers its square, and the theorems about
/// regions need their free squares to be connected.
pub(super) fn regions(board: &Board) -> Vec<Board> {
    let is_piece = |it: &Square| matches!(it, Square::Left | Square::Right);
    let mut regions = match board.squares().iter().any(is_piece) {
        true => covered(board.clone()).regions(),
        false => board.regions(),
    };
    regions.retain(|region| region.squares().len() > 1);
    regions
}

/// `board` with a blocked square in place of each piece.
pub(super) fn covered(mut board: Board) -> Board {
    for place in board.places() {
        if board[place] != Square::Free {
            board[place] = Square::Blocked;
        }
    }
    board
}
