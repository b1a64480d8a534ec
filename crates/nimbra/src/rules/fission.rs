//! Fission: neutral stones that split in two.

use nimbra_core::Player;

use super::{Key, Position, Ruleset};
use crate::{Board, ReadError, Square, Symmetries};

/// Stones belong to nobody, and are written `x`.
const STONE: Square = Square::Left;

/// Left replaces a stone by two above and below it, and Right by two beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fission;

impl Ruleset for Fission {
    type Position = Board;

    fn name(&self) -> &str {
        "fission"
    }

    fn write(&self, board: &Board) -> String {
        board.to_string()
    }

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let (down, right) = match player {
            Player::Left => (1, 0),
            Player::Right => (0, 1),
        };
        let split = |stone| {
            let first = board.step_onto(stone, (-down, -right), Square::Free)?;
            let second = board.step_onto(stone, (down, right), Square::Free)?;
            Some(board.with([(stone, Square::Free), (first, STONE), (second, STONE)]))
        };
        board.places_of(STONE).filter_map(split).collect()
    }

    fn regions(&self, board: &Board) -> Vec<Board> {
        let mut regions = board.regions();
        regions.retain(|region| region.count(STONE) > 0 && region.count(Square::Free) > 1);
        regions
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

pub(super) fn read(text: &str) -> Result<Position, ReadError> {
    let board: Board = text.parse()?;
    if let Some((row, column)) = board.places_of(Square::Right).next() {
        let message = format!(
            "the `o` at ({},{}) has no meaning in Fission",
            row + 1,
            column + 1
        );
        return Err(ReadError::new(message, 0..text.len()).with_help("every stone is written `x`"));
    }
    Ok(Position::new(Fission, board))
}
