//! Simplification: from lists of options to the canonical form.

use smallvec::SmallVec;

use super::Value;
use super::cache::Caches;
use super::form::Form;
use super::offset::Offset;
use super::options::Options;
use super::stops::{Stops, settle};
use super::store;
use crate::Player::{self, Left, Right};
use crate::{Budget, Dyadic, descend};

/// One player's options.
pub(super) type Side = SmallVec<[Value; 12]>;

/// A game that is not a number, and is not yet in canonical form.
struct Draft<'a> {
    left: &'a [Value],
    right: &'a [Value],
    stops: (Offset, Stops),
}

impl Draft<'_> {
    fn options(&self, player: Player) -> &[Value] {
        match player {
            Left => self.left,
            Right => self.right,
        }
    }
}

impl Caches {
    /// Whether `player` likes `a` at least as well as `b`.
    #[inline]
    fn prefers(&mut self, player: Player, a: Value, b: Value) -> bool {
        match player {
            Left => self.le(b, a),
            Right => self.le(a, b),
        }
    }

    /// Whether no member of `side` dominates `option`. If so, removes those that it dominates.
    #[inline]
    pub(super) fn admit(&mut self, side: &mut Side, option: Value, player: Player) -> bool {
        if side.iter().any(|&kept| self.prefers(player, kept, option)) {
            return false;
        }
        Budget::poll();
        side.retain(|kept| !self.prefers(player, option, *kept));
        true
    }

    /// The value of the game with these options, none of which is dominated.
    pub(super) fn simplify(&mut self, left: &[Value], right: &[Value]) -> Value {
        let (low, high) = (best_stop(left, Left), best_stop(right, Right));
        // By the simplicity theorem, the game is a number if one fits between its options.
        let (Some((offset, left_wins)), Some((right_stop, right_wins))) = (low, high) else {
            return simplest_number(low, high);
        };
        if offset < right_stop || (offset == right_stop && !left_wins && !right_wins) {
            return simplest_number(low, high);
        }
        let stops = Stops {
            right: right_stop - offset,
            left_wins,
            right_wins,
        };
        let draft = Draft {
            left,
            right,
            stops: (offset, stops),
        };
        self.stamp = self.stamp.wrapping_add(2);
        if self.stamp == 0 {
            self.draft_orders.clear();
        }
        let mut left = self.bypass_reversible(&draft, Left);
        let mut right = self.bypass_reversible(&draft, Right);
        for option in left.iter_mut().chain(&mut right) {
            *option = option.translate(-offset);
        }
        let form = as_up_star(&left, &right);
        let form = form.unwrap_or_else(|| store::intern(&mut left, &mut right, stops));
        Value::new(offset, form)
    }

    /// The canonical options of `player`.
    ///
    /// Numbers count as having no options. That is sound because the draft is not a number: an
    /// option that a number reverses through, or leads to, lies short of the draft's stop, and
    /// is dominated by the option that attains it.
    #[inline]
    fn bypass_reversible(&mut self, draft: &Draft, player: Player) -> Side {
        let mut pending = Side::from_slice(draft.options(player));
        let mut kept = Side::new();
        while let Some(option) = pending.pop() {
            let reversal = Options::avoiding_numbers(option, player.opponent())
                .find(|&reply| self.prefers_to_draft(player.opponent(), reply, draft));
            let Some(reply) = reversal else {
                kept.push(option);
                continue;
            };
            for next in Options::avoiding_numbers(reply, player) {
                if self.admit(&mut kept, next, player) && self.admit(&mut pending, next, player) {
                    pending.push(next);
                }
            }
        }
        kept
    }

    /// Whether `player` likes `value` at least as well as the draft.
    #[inline]
    fn prefers_to_draft(&mut self, player: Player, value: Value, draft: &Draft) -> bool {
        let settled = match player {
            Left => settle(draft.stops, value.stops()),
            Right => settle(value.stops(), draft.stops),
        };
        settled.unwrap_or_else(|| self.search_against_draft(player, value, draft))
    }

    fn search_against_draft(&mut self, player: Player, value: Value, draft: &Draft) -> bool {
        let mut own = draft.options(player).iter();
        if own.any(|&option| self.prefers(player, option, value)) {
            return false;
        }
        let key = (Form(self.stamp + player as u32), value);
        if let Some(known) = self.draft_orders.get(key) {
            return known;
        }
        let opponent = player.opponent();
        let answer = descend(|| {
            !Options::avoiding_numbers(value, opponent)
                .any(|reply| self.prefers_to_draft(opponent, reply, draft))
        });
        self.draft_orders.insert(key, answer);
        answer
    }
}

/// The best stop that `player` can force by moving to one of `options`, and whether that wins
/// against the stop itself.
#[inline]
fn best_stop(options: &[Value], player: Player) -> Option<(Offset, bool)> {
    let stops = options.iter().map(|option| option.stops());
    match player {
        Left => stops
            .map(|(at, stops)| (at + stops.right, !stops.right_wins))
            .max(),
        Right => (stops.map(|(at, stops)| (at, stops.left_wins)).min())
            .map(|(at, left_wins)| (at, !left_wins)),
    }
}

/// The simplest number between two results of [`best_stop`].
fn simplest_number(low: Option<(Offset, bool)>, high: Option<(Offset, bool)>) -> Value {
    if let (Some((low, _)), Some((high, _))) = (low, high)
        && low == high
    {
        return Value::new(low, Form::ZERO);
    }
    if low.is_none_or(|end| end.0 < Offset::ZERO) && high.is_none_or(|end| end.0 > Offset::ZERO) {
        return Value::ZERO;
    }
    let end = |(stop, wins): (Offset, bool)| (stop.to_dyadic(), !wins);
    Dyadic::simplest(low.map(end), high.map(end)).into()
}

/// The up-star whose canonical options these are, if there is one.
#[inline]
fn as_up_star(left: &[Value], right: &[Value]) -> Option<Form> {
    let up_star = |option: &Value| option.offset() == Offset::ZERO && !option.form().is_node();
    if !left.iter().chain(right).all(up_star) {
        return None;
    }
    // Options are distinct, so n nimbers below *n are all of them.
    let heap = |side: &[Value]| {
        let mut parts = side.iter().map(|option| option.form().clamped());
        parts.all(|(ups, nimber)| ups == 0 && nimber < side.len() as u64)
    };
    let leans = |option: &Value, way: i32| option.form().clamped().0.signum() != -way;
    let step = |option: &Value, way| option.form().plus_up_star(Form::from_parts(way, 1));
    match (left, right) {
        _ if left.len() == right.len() && heap(left) && heap(right) => {
            Some(Form::from_parts(0, left.len() as u64))
        }
        ([_, _], [Value::ZERO]) if heap(left) => Some(Form::from_parts(1, 1)),
        ([Value::ZERO], [_, _]) if heap(right) => Some(Form::from_parts(-1, 1)),
        ([Value::ZERO], [option]) if leans(option, 1) => Some(step(option, 1)),
        ([option], [Value::ZERO]) if leans(option, -1) => Some(step(option, -1)),
        _ => None,
    }
}
