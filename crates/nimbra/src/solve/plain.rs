//! The slow, obvious solver, against which the tests check the fast ones.

use std::collections::HashMap;

use crate::{Board, Player, Position, Square, Value};

/// Values every option of every position, with no regions, no symmetry and no pruning.
#[derive(Default)]
pub(super) struct Plain(HashMap<Position, Value>);

impl Plain {
    pub(super) fn value(&mut self, position: &Position) -> Value {
        if let Some(&value) = self.0.get(position) {
            return value;
        }
        let [left, right] = Player::BOTH.map(|player| -> Vec<Value> {
            (position.moves(player).iter())
                .map(|option| self.value(option))
                .collect()
        });
        let value = Value::from_options(&left, &right);
        self.0.insert(position.clone(), value);
        value
    }
}

/// Every board of this size.
pub(super) fn all_boards(rows: usize, columns: usize) -> impl Iterator<Item = Board> {
    (0..1_u32 << (rows * columns)).map(move |free| {
        Board::from_fn(rows, columns, |row, column| {
            match free >> (row * columns + column) & 1 {
                1 => Square::Free,
                _ => Square::Blocked,
            }
        })
    })
}

/// Values of many kinds to set beside a board, with stops too fine and too large to be inline.
pub(super) fn assorted_values() -> Vec<Value> {
    let texts = [
        "0",
        "1",
        "-2",
        "1/2",
        "-3/4",
        "5/64",
        "*",
        "*2",
        "^",
        "-1v*",
        "{1|-1}",
        "{2|-1/2}",
        "{0|{0|-2}}",
        "{{2|1}|-3/2}",
        "{3,{4|2*}|-1/4}",
        "1/1048576",
        "{1/1048576|-1}",
        "{100000|-1}",
    ];
    let values = texts.map(|text| text.parse::<Value>().expect("a valid value"));
    values
        .into_iter()
        .flat_map(|value| [value, -value])
        .collect()
}
