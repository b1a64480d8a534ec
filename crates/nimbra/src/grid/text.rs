//! Boards as text: `RxC`, or a picture of the rows.

use std::fmt;
use std::str::FromStr;

use super::{Board, Square};
use crate::ReadError;

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        let bad = || ReadError::new("not a board", 0..text.len());
        if let Some((Ok(rows), Ok(columns))) =
            (text.split_once('x')).map(|(rows, columns)| (rows.parse(), columns.parse()))
        {
            return Ok(Board::new(rows, columns));
        }
        let rows: Vec<&[u8]> = text.split(['|', '/']).map(str::as_bytes).collect();
        let columns = rows[0].len();
        let is_row = |row: &&[u8]| row.len() == columns && row.iter().all(|c| b".#".contains(c));
        if !rows.iter().all(is_row) {
            return Err(bad());
        }
        Ok(Board::from_fn(
            rows.len(),
            columns,
            |row, column| match rows[row][column] {
                b'.' => Square::Free,
                _ => Square::Blocked,
            },
        ))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, column) in self.places() {
            if row > 0 && column == 0 {
                f.write_str("|")?;
            }
            f.write_str(match self[(row, column)] {
                Square::Free => ".",
                Square::Blocked => "#",
                Square::Left => "x",
                Square::Right => "o",
            })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
