//! The rulesets that expressions and commands know by name.

use super::coins::Coins;
use super::heaps::{Heaps, KAYLES, NIM};
use super::{Cram, Domineering, Position};
use crate::{Board, ReadError, Square};

/// A built-in ruleset, and the reader of its positions.
#[derive(Debug)]
pub struct NamedRuleset {
    name: &'static str,
    about: &'static str,
    read: fn(&str) -> Result<Position, ReadError>,
}

static ALL: &[NamedRuleset] = &[
    NamedRuleset {
        name: "domineering",
        about: "Left places vertical dominoes, Right horizontal ones",
        read: |text| Ok(Position::new(Domineering, read_domino_board(text)?)),
    },
    NamedRuleset {
        name: "cram",
        about: "either player places a domino either way",
        read: |text| Ok(Position::new(Cram, read_domino_board(text)?)),
    },
    NamedRuleset {
        name: "nim",
        about: "either player takes any number from one heap: nim(3, 4)",
        read: |text| NIM.read(text),
    },
    NamedRuleset {
        name: "kayles",
        about: "either player knocks down one pin or two neighbours in a row: kayles(9)",
        read: |text| KAYLES.read(text),
    },
    NamedRuleset {
        name: "heaps",
        about: "any heap game, by its code or name: heaps(0.137: 5 7)",
        read: Heaps::read_any,
    },
    NamedRuleset {
        name: "coins",
        about: "any coin-turning game: coins(turtles by ruler: HTT|THT)",
        read: Coins::read,
    },
];

/// Reads a board for a game of dominoes, where a piece only covers its square.
fn read_domino_board(text: &str) -> Result<Board, ReadError> {
    let mut board: Board = text.parse()?;
    for place in board.places() {
        if board[place] != Square::Free {
            board[place] = Square::Blocked;
        }
    }
    Ok(board)
}

impl NamedRuleset {
    /// Every built-in ruleset.
    pub fn all() -> &'static [NamedRuleset] {
        ALL
    }

    /// The ruleset called `name`. Case does not matter, and `_` may stand for `-`.
    pub fn find(name: &str) -> Option<&'static NamedRuleset> {
        let name = name.replace('_', "-");
        ALL.iter().find(|it| it.name.eq_ignore_ascii_case(&name))
    }

    /// The ruleset that a misspelt or shortened `name` most likely means, if any is close.
    ///
    /// ```
    /// # use nimbra::NamedRuleset;
    /// assert_eq!(NamedRuleset::nearest("Dominering").unwrap().name(), "domineering");
    /// assert!(NamedRuleset::nearest("chess").is_none());
    /// ```
    pub fn nearest(name: &str) -> Option<&'static NamedRuleset> {
        let name: String = name.to_lowercase().chars().take(64).collect();
        let likeness = |it: &NamedRuleset| strsim::jaro_winkler(&name, it.name);
        (ALL.iter().filter(|it| likeness(it) > 0.75))
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }

    /// The name, in lower case with hyphens.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The rules in one line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Reads one position.
    pub fn read(&self, text: &str) -> Result<Position, ReadError> {
        (self.read)(text)
    }
}
