//! Recognising the infinitesimals that have names in books.

use hashbrown::HashMap;

use crate::Player::{self, Left, Right};
use crate::value::Form;
use crate::{Value, descend};

/// `^<n>` or `^[n]`, or a negative of one, perhaps with a star.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Power {
    /// Whether this is `^[n]`, the sum of the first n powers.
    pub(crate) summed: bool,
    pub(crate) exponent: usize,
    /// Left for ups, and Right for downs.
    pub(crate) owner: Player,
    pub(crate) star: bool,
}

/// Finds powers of up by the shapes of their canonical forms, and remembers them.
#[derive(Default)]
pub(crate) struct Powers(HashMap<Form, Option<Power>>);

impl Powers {
    /// The power that `value` is, if any. Up itself counts as `^[1]`.
    pub(crate) fn recognise(&mut self, value: Value) -> Option<Power> {
        if value != value.untranslated() || !value.is_numberish() {
            return None;
        }
        if let Some(&known) = self.0.get(&value.form()) {
            return known;
        }
        let power = descend(|| self.shape(value, Left).or_else(|| self.shape(value, Right)));
        self.0.insert(value.form(), power);
        power
    }

    /// With S for `^[n-1]`: `^[n]` is `{S|*}`, `^[n]*` is `{0,S*|0}`, `^<n>` is `{0|-S*}`, and
    /// `^<n>*` is `{0,*|-S}`.
    fn shape(&mut self, value: Value, owner: Player) -> Option<Power> {
        let other = only(value.options(owner.opponent()))?;
        let mut own = value.options(owner);
        let (star, last) = match (own.next()?, own.next(), own.next()) {
            (last, None, _) => (false, last),
            (Value::ZERO, Some(last), None) | (last, Some(Value::ZERO), None) => (true, last),
            _ => return None,
        };
        let star_if = |star| if star { Value::STAR } else { Value::ZERO };
        let summed = other == star_if(!star);
        let exponent = 1 + if summed {
            self.sum_length(last, owner, star)?
        } else if last == star_if(star) {
            self.sum_length(other, owner.opponent(), !star)?
        } else {
            return None;
        };
        Some(Power {
            summed,
            exponent,
            owner,
            star,
        })
    }

    /// The n for which `value` is `^[n]` with this owner and star.
    fn sum_length(&mut self, value: Value, owner: Player, star: bool) -> Option<usize> {
        if value == if star { Value::STAR } else { Value::ZERO } {
            return Some(0);
        }
        let power = self.recognise(value)?;
        (power.summed && power.owner == owner && power.star == star).then_some(power.exponent)
    }
}

/// The G, above some positive number, for which `value` is `Tiny(G)` if `owner` is Left, or
/// `Miny(G)` if Right.
pub(super) fn tiny_subscript(value: Value, owner: Player) -> Option<Value> {
    let after_threat = |game: Value| {
        let passes = only(game.options(owner)) == Some(Value::ZERO);
        only(game.options(owner.opponent())).filter(|_| passes)
    };
    let threat = after_threat(after_threat(value)?)?;
    (threat.stop(owner).seen_by(owner).is_negative()).then(|| threat.seen_by(owner.opponent()))
}

fn only(mut options: impl ExactSizeIterator<Item = Value>) -> Option<Value> {
    (options.len() == 1).then(|| options.next())?
}
