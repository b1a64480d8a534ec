//! Sums and negatives.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use std::sync::atomic::Ordering;

use super::Value;
use super::cache::Caches;
use super::canonical::Side;
use super::form::Form;
use super::offset::Offset;
use super::options::Options;
use super::remote::is_huge_nimber;
use super::stops::Stops;
use super::store::{self, Node};
use crate::Player::{self, Left, Right};
use crate::descend;

/// Adds the offsets, and leaves to `add_nodes` the sum of two forms that are not both up-stars.
#[inline]
fn add_with(a: Value, b: Value, add_nodes: impl FnOnce(Form, Form) -> Value) -> Value {
    let offset = a.offset() + b.offset();
    let (low, high) = (a.form().min(b.form()), a.form().max(b.form()));
    if low == Form::ZERO {
        Value::new(offset, high)
    } else if high.is_node() {
        add_nodes(low, high).translate(offset)
    } else {
        Value::new(offset, low.plus_up_star(high))
    }
}

impl Caches {
    #[inline]
    pub(super) fn add(&mut self, a: Value, b: Value) -> Value {
        add_with(a, b, |a, b| self.add_forms(a, b))
    }

    #[inline]
    fn add_forms(&mut self, a: Form, b: Form) -> Value {
        (self.sums.get((a, b))).unwrap_or_else(|| self.add_new_forms(a, b))
    }

    #[inline(never)]
    fn add_new_forms(&mut self, a: Form, b: Form) -> Value {
        let sum = descend(|| {
            let (a, b) = (Value::new(Offset::ZERO, a), Value::new(Offset::ZERO, b));
            let (mut left, mut right) = (Side::new(), Side::new());
            self.moves_in_sum(a, b, Left, &mut left);
            self.moves_in_sum(a, b, Right, &mut right);
            self.simplify(&left, &right)
        });
        self.sums.insert((a, b), sum);
        sum
    }

    /// Collects the undominated options of `a + b`. Since both are canonical, a move can only
    /// be dominated by a move in the other term.
    #[inline]
    fn moves_in_sum(&mut self, a: Value, b: Value, player: Player, side: &mut Side) {
        for option in Options::avoiding_numbers(b, player) {
            side.push(self.add(a, option));
        }
        if is_huge_nimber(a.form()) && self.outbids_nimbers(b, player) {
            return;
        }
        let mut others = Side::new();
        for option in Options::avoiding_numbers(a, player) {
            let sum = self.add(option, b);
            if self.admit(side, sum, player) {
                others.push(sum);
            }
        }
        side.extend_from_slice(&others);
    }
}

#[inline(never)]
fn add_forms(a: Form, b: Form) -> Value {
    Caches::with(|caches| caches.add_forms(a, b))
}

/// The form of the negative of `form`, whose node is `node`.
#[cold]
fn negate_node(form: Form, node: &Node) -> Form {
    // The negative of a canonical form is canonical. Its left stop is minus the right stop.
    let mirror = |player| -> Side {
        let options = node.options(player).iter();
        options
            .map(|&option| (-option).translate(node.stops.right))
            .collect()
    };
    let stops = Stops {
        right: node.stops.right,
        left_wins: node.stops.right_wins,
        right_wins: node.stops.left_wins,
    };
    let negative = descend(|| store::intern(&mut mirror(Right), &mut mirror(Left), stops));
    node.negative.store(negative.0, Ordering::Release);
    if let Some(other) = negative.node() {
        other.negative.store(form.0, Ordering::Release);
    }
    negative
}

impl Neg for Value {
    type Output = Value;

    #[inline]
    fn neg(self) -> Value {
        let Some(node) = self.form().node() else {
            return Value::new(-self.offset(), self.form().negative_up_star());
        };
        let form = match node.negative.load(Ordering::Acquire) {
            0 => negate_node(self.form(), node),
            known => Form(known),
        };
        Value::new(-(self.offset() + node.stops.right), form)
    }
}

impl Add for Value {
    type Output = Value;

    #[inline]
    fn add(self, other: Value) -> Value {
        add_with(self, other, add_forms)
    }
}

impl Sub for Value {
    type Output = Value;

    #[inline]
    fn sub(self, other: Value) -> Value {
        if self.form() == other.form() {
            return Value::new(self.offset() - other.offset(), Form::ZERO);
        }
        self + -other
    }
}

impl AddAssign for Value {
    #[inline]
    fn add_assign(&mut self, other: Value) {
        *self = *self + other;
    }
}

impl SubAssign for Value {
    #[inline]
    fn sub_assign(&mut self, other: Value) {
        *self = *self - other;
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Value>>(terms: I) -> Value {
        terms.fold(Value::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Value> for Value {
    fn sum<I: Iterator<Item = &'a Value>>(terms: I) -> Value {
        terms.copied().sum()
    }
}
