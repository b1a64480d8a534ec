//! The rulesets that expressions and commands know by name.

use super::{Cram, Domineering, Position};
use crate::ReadError;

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
        read: |text| Ok(Position::new(Domineering, text.parse()?)),
    },
    NamedRuleset {
        name: "cram",
        about: "either player places a domino either way",
        read: |text| Ok(Position::new(Cram, text.parse()?)),
    },
];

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
