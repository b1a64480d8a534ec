//! Standard output, and values and outcomes in words for people.

use std::io::{self, Write};

use nimbra::{Outcome, Value};
use serde_json::Value as Json;

use crate::Failure;

/// A longer value is cut for people.
const MOST_CHARACTERS: usize = 2000;

/// Writes `text` as it is. Never use `print!`, which panics on a closed pipe.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    (out.write_all(text.as_bytes()).and_then(|()| out.flush()))
        .map_err(|error| Failure::output(&error))
}

/// Writes `line` and a line end.
pub(crate) fn print_line(line: impl Into<String>) -> Result<(), Failure> {
    print(&(line.into() + "\n"))
}

/// Writes one JSON object on one line.
pub(crate) fn print_json(json: impl Into<Json>) -> Result<(), Failure> {
    print_line(json.into().to_string())
}

/// The short form of `value` on one line. One that is too long is cut, with a note.
pub(crate) fn show_value(value: Value) -> String {
    show_value_within(value, MOST_CHARACTERS)
}

/// As [`show_value`], cut after `limit` characters.
pub(crate) fn show_value_within(value: Value, limit: usize) -> String {
    match value.short().cut(limit) {
        (text, true) => text,
        (text, false) => text + "... (cut: --json gives all of it)",
    }
}

/// Who wins, in words.
pub(crate) fn show_outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "the first player wins",
        Outcome::Previous => "the second player wins",
    }
}
