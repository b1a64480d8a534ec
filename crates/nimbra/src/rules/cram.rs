//! Cram: impartial Domineering.

use nimbra_core::Player;

use super::dominoes::{self, HORIZONTAL, VERTICAL};
use super::{Key, Ruleset};
use crate::{Board, Square, Symmetries};

/// Either player covers two free squares in a row or in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cram;

impl Ruleset for Cram {
    type Position = Board;

    fn name(&self) -> &str {
        "cram"
    }

    fn write(&self, board: &Board) -> String {
        board.to_string()
    }

    fn moves(&self, board: &Board, _: Player) -> Vec<Board> {
        let placements = |direction| dominoes::placements(board, direction);
        placements(VERTICAL).chain(placements(HORIZONTAL)).collect()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn regions(&self, board: &Board) -> Vec<Board> {
        dominoes::regions(board)
    }

    fn rejoin(&self, whole: &Board, region: &Board, option: &Board) -> Option<Board> {
        Some(whole.with_move(region, option))
    }

    fn key(&self, board: &Board) -> Key<Board> {
        Key::new(board.least_image(Symmetries::All))
    }

    fn size(&self, board: &Board) -> usize {
        board.count(Square::Free)
    }
}
