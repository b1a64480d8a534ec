//! The symmetries of a rectangle, and the least image of a board under some of them.

use super::Board;

/// Which symmetries of the grid a ruleset respects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetries {
    /// Both mirrors and the half turn keep the value.
    Mirrors,
    /// The mirrors and the half turn keep the value, and a quarter turn negates it.
    QuarterTurnNegates,
    /// All eight symmetries of the square keep the value.
    All,
}

impl Board {
    /// The board with rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Board {
        Board::from_fn(self.columns(), self.rows(), |row, column| {
            self[(column, row)]
        })
    }

    /// The one image of this board that all its images share, and whether its value is the
    /// negative of this board's.
    pub fn least_image(&self, symmetries: Symmetries) -> (Board, bool) {
        let negates = symmetries == Symmetries::QuarterTurnNegates;
        if symmetries == Symmetries::Mirrors || self.rows() < self.columns() {
            return (self.least_mirror_image(), false);
        }
        let turned = self.transposed().least_mirror_image();
        if self.rows() == self.columns() {
            let upright = self.least_mirror_image();
            if upright.squares() <= turned.squares() {
                return (upright, false);
            }
        }
        (turned, negates)
    }

    fn least_mirror_image(&self) -> Board {
        let (rows, columns) = (self.rows(), self.columns());
        let seen = |(upside_down, backwards): (bool, bool), row: usize, column: usize| {
            let row = if upside_down { rows - 1 - row } else { row };
            let column = if backwards {
                columns - 1 - column
            } else {
                column
            };
            self[(row, column)]
        };
        let image = |mirror| {
            self.places()
                .map(move |(row, column)| seen(mirror, row, column))
        };
        let mut least = (false, false);
        for mirror in [(false, true), (true, false), (true, true)] {
            if image(mirror).lt(image(least)) {
                least = mirror;
            }
        }
        Board::from_fn(rows, columns, |row, column| seen(least, row, column))
    }
}
