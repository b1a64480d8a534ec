//! Domineering: Left places vertical dominoes, and Right horizontal ones.

use nimbra_core::Player;

use super::dominoes::{self, HORIZONTAL, VERTICAL};
use super::{Key, Ruleset};
use crate::{Board, Square, Symmetries};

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

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let direction = match player {
            Player::Left => VERTICAL,
            Player::Right => HORIZONTAL,
        };
        dominoes::placements(board, direction).collect()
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

    fn size(&self, board: &Board) -> usize {
        board.count(Square::Free)
    }
}
