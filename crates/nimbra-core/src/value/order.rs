//! The partial order of games.

use std::cmp::Ordering;

use super::Value;
use super::cache::Caches;
use super::form::Form;
use super::offset::Offset;
use super::options::Options;
use super::stops::settle;
use crate::Player::{Left, Right};
use crate::descend;

/// Whether `a <= b`, if that takes no search.
#[inline]
fn obviously_le(a: Value, b: Value) -> Option<bool> {
    let (a_form, b_form) = (a.form(), b.form());
    if a_form == b_form {
        return Some(a.offset() <= b.offset());
    }
    let settled = settle(a.stops(), b.stops());
    if settled.is_none() && !a_form.is_node() && !b_form.is_node() {
        let difference = b_form.plus_up_star(a_form.negative_up_star());
        return Some(!difference.stops().right_wins);
    }
    settled
}

impl Caches {
    /// Whether `a <= b`.
    #[inline]
    pub(super) fn le(&mut self, a: Value, b: Value) -> bool {
        obviously_le(a, b).unwrap_or_else(|| self.form_le(a.form(), b.translate(-a.offset())))
    }

    /// A <= B unless some Left option of A is >= B, or some Right option of B is <= A.
    fn form_le(&mut self, a: Form, b: Value) -> bool {
        if let Some(known) = self.orders.get((a, b)) {
            return known;
        }
        let answer = descend(|| {
            let a = Value::new(Offset::ZERO, a);
            !Options::avoiding_numbers(a, Left).any(|option| self.le(b, option))
                && !Options::avoiding_numbers(b, Right).any(|option| self.le(option, a))
        });
        self.orders.insert((a, b), answer);
        answer
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        if self == other {
            Some(Ordering::Equal)
        } else if self <= other {
            Some(Ordering::Less)
        } else {
            (other <= self).then_some(Ordering::Greater)
        }
    }

    #[inline]
    fn le(&self, other: &Value) -> bool {
        obviously_le(*self, *other).unwrap_or_else(|| {
            Caches::with(|caches| caches.form_le(self.form(), other.translate(-self.offset())))
        })
    }

    #[inline]
    fn ge(&self, other: &Value) -> bool {
        other <= self
    }

    #[inline]
    fn lt(&self, other: &Value) -> bool {
        self.0 != other.0 && self <= other
    }

    #[inline]
    fn gt(&self, other: &Value) -> bool {
        other < self
    }
}
