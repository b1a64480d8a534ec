//! The options of a canonical form, made on request.

use std::ops::Range;
use std::slice;

use super::Value;
use super::form::Form;
use super::offset::Offset;
use crate::{Budget, Player};

/// One side's options: a stored list, a run of nimbers, or a single value, plus an offset.
#[derive(Clone)]
pub(super) struct Options {
    stored: slice::Iter<'static, Value>,
    nimbers: Range<usize>,
    single: Option<Value>,
    offset: Offset,
}

impl Options {
    /// By the number translation theorem, the options of G + x are those of G, plus x, unless
    /// G is a number. Here a number has no options, as nobody need ever move in one.
    #[inline(always)]
    pub(super) fn avoiding_numbers(value: Value, player: Player) -> Options {
        let mut options = Options {
            stored: [].iter(),
            nimbers: 0..0,
            single: None,
            offset: value.offset(),
        };
        if let Some(node) = value.form().node() {
            options.stored = node.options(player).iter();
        } else {
            options.list_up_star(value, player);
        }
        options
    }

    fn list_up_star(&mut self, value: Value, player: Player) {
        let (ups, nimber) = value.form().clamped();
        let favoured = (ups > 0) == (player == Player::Left);
        match (ups, nimber) {
            // Nobody lives to see the end of a longer run than this.
            (0, _) => self.nimbers.end = nimber.try_into().unwrap_or(usize::MAX),
            (1 | -1, 1) if favoured => self.nimbers.end = 2,
            _ if favoured => self.nimbers.end = 1,
            _ => {
                let nearer = value
                    .form()
                    .plus_up_star(Form::from_parts(-ups.signum(), 1));
                self.single = Some(Value::new(value.offset(), nearer));
            }
        }
    }

    /// The options of the canonical form, a number's included.
    #[inline]
    pub(super) fn canonical(value: Value, player: Player) -> Options {
        let mut options = Options::avoiding_numbers(value, player);
        if let Some(number) = value.as_number() {
            options.single = number.option(player).map(Value::from);
        }
        options
    }
}

impl Iterator for Options {
    type Item = Value;

    #[inline(always)]
    fn next(&mut self) -> Option<Value> {
        if let Some(option) = self.stored.next() {
            return Some(option.translate(self.offset));
        }
        if let Some(nimber) = self.nimbers.next() {
            Budget::poll();
            return Some(Value::new(self.offset, Form::from_parts(0, nimber as u64)));
        }
        self.single.take()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.stored.len() + self.nimbers.len() + usize::from(self.single.is_some());
        (length, Some(length))
    }
}

impl ExactSizeIterator for Options {}
