//! The partial order of games.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Value;
use super::cache::Caches;
use super::form::Form;
use super::offset::Offset;
use super::options::Options;
use super::remote::{is_huge_nimber, stand_in};
use super::stops::{Stops, settle};
use crate::Player::{Left, Right};
use crate::descend;

/// Whether `a <= b`, if that takes no search.
#[inline(always)]
fn obviously_le(a: Value, b: Value) -> Option<bool> {
    compare_stops((a, a.form().stops()), (b, b.form().stops()))
}

#[inline(always)]
fn compare_stops((a, a_stops): (Value, Stops), (b, b_stops): (Value, Stops)) -> Option<bool> {
    let (a_form, b_form) = (a.form(), b.form());
    if a_form == b_form {
        return Some(a.offset() <= b.offset());
    }
    let settled = settle((a.offset(), a_stops), (b.offset(), b_stops));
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

    #[inline]
    fn form_le(&mut self, a: Form, b: Value) -> bool {
        self.orders
            .get((a, b))
            .unwrap_or_else(|| self.search_le(a, b))
    }

    /// A <= B unless some Left option of A is >= B, or some Right option of B is <= A. All of
    /// those are tried against the stops, and then the cache, before any is searched.
    #[inline(never)]
    fn search_le(&mut self, a: Form, b: Value) -> bool {
        let form = Value::new(Offset::ZERO, a);
        if is_huge_nimber(a) || is_huge_nimber(b.form()) {
            match (stand_in(form, b), stand_in(b, form)) {
                (Some(small), _) => return self.le(small, b),
                (_, Some(small)) => return self.le(form, small),
                _ => {}
            }
        }
        let mut open = Questions::new();
        let refuted = obviously_refuted(form, b, &mut open) || self.any_le(&mut open);
        self.orders.insert((a, b), !refuted);
        !refuted
    }

    #[inline]
    fn any_le(&mut self, questions: &mut Questions) -> bool {
        let mut found = false;
        questions.retain(|&mut question| {
            let known = self.orders.get(question);
            found |= known == Some(true);
            known.is_none()
        });
        found
            || (!questions.is_empty()
                && descend(|| questions.iter().any(|&(a, b)| self.form_le(a, b))))
    }
}

/// Pairs of a form and a value that it may be at most.
type Questions = SmallVec<[(Form, Value); 12]>;

/// Whether an option shows at once that `a <= b` is false. Those that still might go in `open`.
#[inline]
fn obviously_refuted(a: Value, b: Value, open: &mut Questions) -> bool {
    let with_stops = |value: Value| (value, value.form().stops());
    let (a, b) = (with_stops(a), with_stops(b));
    for option in Options::avoiding_numbers(a.0, Left) {
        match compare_stops(b, with_stops(option)) {
            Some(true) => return true,
            Some(false) => {}
            None => open.push((b.0.form(), option.translate(-b.0.offset()))),
        }
    }
    for option in Options::avoiding_numbers(b.0, Right) {
        match compare_stops(with_stops(option), a) {
            Some(true) => return true,
            Some(false) => {}
            None => open.push((option.form(), a.0.translate(-option.offset()))),
        }
    }
    false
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
