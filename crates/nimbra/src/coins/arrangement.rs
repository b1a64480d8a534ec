//! Coins laid out in a row, a grid or a box, and the moves that turn them.

use std::fmt;

use itertools::Itertools;
use nimbra_core::Budget;

use crate::ReadError;
use crate::words::offset;

/// Heads and tails, in a row or a grid of any number of sides.
///
/// It is written with `H` and `T`, and `|` between rows. A third side puts `||` between layers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Arrangement {
    shape: Vec<usize>,
    /// True for heads, with the last index changing fastest.
    faces: Vec<bool>,
}

/// A move: it turns every coin where the chosen lines cross.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CoinMove {
    lines: Vec<Vec<usize>>,
}

impl CoinMove {
    /// The move that chooses these coins along each side, in any order.
    pub fn new(mut lines: Vec<Vec<usize>>) -> CoinMove {
        for line in &mut lines {
            line.sort_unstable();
            line.dedup();
        }
        CoinMove { lines }
    }

    /// What is chosen along each side, in rising order: for a grid, the rows and then the columns.
    pub fn lines(&self) -> &[Vec<usize>] {
        &self.lines
    }

    /// The last coin turned, which goes from heads to tails.
    pub fn corner(&self) -> Vec<usize> {
        self.lines
            .iter()
            .filter_map(|line| line.last().copied())
            .collect()
    }
}

impl Arrangement {
    /// Lays out `faces`, true for heads, row by row. Gives `None` unless there is at least one
    /// and they fill `shape`.
    pub fn new(shape: &[usize], faces: Vec<bool>) -> Option<Arrangement> {
        let size = shape
            .iter()
            .try_fold(1usize, |size, &side| size.checked_mul(side))?;
        let fits = size == faces.len() && size > 0 && !shape.is_empty();
        fits.then(|| Arrangement {
            shape: shape.to_vec(),
            faces,
        })
    }

    /// Reads a picture for a game of `sides` rules.
    ///
    /// Heads are `H` or `1` and tails `T` or `0`, in either case. Rows end at `|`, `/` or a line
    /// end. Spaces, commas, semicolons and quotes between coins are ignored, and so are empty rows.
    pub fn read(text: &str, sides: usize) -> Result<Arrangement, ReadError> {
        let coins = read_block(text, sides.max(2))?.ok_or_else(|| {
            ReadError::new("there are no coins", 0..text.len())
                .with_help("write H for heads and T for tails, as in HTTH")
        })?;
        match coins.shape[..] {
            _ if sides > 1 => Ok(coins),
            [1, length] | [length, 1] => Ok(Arrangement {
                shape: vec![length],
                ..coins
            }),
            _ => Err(ReadError::new(
                "one rule plays on one row, but this is a grid",
                0..text.len(),
            )
            .with_help("give a second rule for the columns")),
        }
    }

    /// The number of coins along each side.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// True for each head, row by row.
    pub fn faces(&self) -> &[bool] {
        &self.faces
    }

    /// Whether the coin at `place` is a head, if there is such a coin.
    pub fn get(&self, place: &[usize]) -> Option<bool> {
        self.index(place).map(|index| self.faces[index])
    }

    /// The places of the heads, row by row.
    pub fn heads(&self) -> impl Iterator<Item = Vec<usize>> {
        let places = self
            .shape
            .iter()
            .map(|&side| 0..side)
            .multi_cartesian_product();
        places
            .zip(&self.faces)
            .filter_map(|(place, &head)| head.then_some(place))
    }

    /// Turns the coins of a move, legal or not.
    ///
    /// # Panics
    /// If the move reaches outside the arrangement.
    pub fn turn(&mut self, turn: &CoinMove) {
        assert!(
            self.index(&turn.corner()).is_some(),
            "the move must fit the arrangement"
        );
        turn_block(&mut self.faces, &self.shape, &turn.lines);
    }

    fn index(&self, place: &[usize]) -> Option<usize> {
        let mut steps = self.shape.iter().zip(place);
        let index = steps.try_fold(0, |index, (&side, &at)| {
            (at < side).then(|| index * side + at)
        });
        index.filter(|_| place.len() == self.shape.len())
    }
}

fn turn_block(faces: &mut [bool], shape: &[usize], lines: &[Vec<usize>]) {
    let Some((line, inner)) = lines.split_first() else {
        faces[0] = !faces[0];
        return;
    };
    let size = faces.len() / shape[0];
    for &index in line {
        turn_block(&mut faces[index * size..][..size], &shape[1..], inner);
    }
}

/// Reads a block of `sides` sides, or nothing if the text holds no coin.
fn read_block(text: &str, sides: usize) -> Result<Option<Arrangement>, ReadError> {
    let (noun, parts): (_, Vec<&str>) = match sides {
        1 => return read_row(text),
        2 => ("row", text.split(['|', '/', '\n', '\r']).collect()),
        _ => ("layer", text.split(&"|".repeat(sides - 1)).collect()),
    };
    let mut whole: Option<Arrangement> = None;
    for part in parts {
        Budget::poll();
        let start = offset(text, part);
        let Some(block) = read_block(part, sides - 1).map_err(|error| error.shifted(start))? else {
            continue;
        };
        let whole = whole.get_or_insert_with(|| Arrangement {
            shape: [&[0], block.shape()].concat(),
            faces: Vec::new(),
        });
        whole.shape[0] += 1;
        if whole.shape[1..] != block.shape {
            let [has, first] = [block.shape(), &whole.shape[1..]].map(|it| it.iter().join("x"));
            let number = whole.shape[0];
            let message = format!("{noun} {number} has {has} coin(s), but {noun} 1 has {first}");
            let error = ReadError::new(message, start..start + part.len());
            return Err(
                error.with_help(format!("give every {noun} the same size, with T for tails"))
            );
        }
        whole.faces.extend(block.faces);
    }
    Ok(whole)
}

fn read_row(text: &str) -> Result<Option<Arrangement>, ReadError> {
    let mut faces = Vec::new();
    for (at, symbol) in text.char_indices() {
        match symbol {
            'H' | 'h' | '1' => faces.push(true),
            'T' | 't' | '0' => faces.push(false),
            ',' | ';' | '"' => {}
            _ if symbol.is_whitespace() => {}
            _ => {
                let message = format!("`{}` is not a coin", symbol.escape_debug());
                let error = ReadError::new(message, at..at + symbol.len_utf8());
                return Err(error.with_help("write H for heads and T for tails"));
            }
        }
    }
    Ok(Arrangement::new(&[faces.len()], faces))
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (&length, outer) = self.shape.split_last().expect("there is at least one side");
        for (number, row) in self.faces.chunks(length).enumerate() {
            if number > 0 {
                // One bar, and another for each enclosing block that ends here.
                let sizes = outer.iter().rev().scan(1, |rows, side| {
                    *rows *= side;
                    Some(*rows)
                });
                let ended = sizes
                    .take_while(|&rows| number.is_multiple_of(rows))
                    .count();
                f.write_str(&"|".repeat(1 + ended))?;
            }
            let symbols = row.iter().map(|&head| if head { 'H' } else { 'T' });
            f.write_str(&symbols.collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
