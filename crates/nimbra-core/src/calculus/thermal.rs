//! Cooling and heating.

use super::Memo;
use crate::{DomainError, Dyadic, Value};

impl Value {
    /// This game with a tax of `t` on every move, until it freezes to its mean. Cooling by
    /// exactly the temperature keeps the infinitesimal: `{3|1}` cooled by 1 is `2*`.
    ///
    /// # Errors
    /// If `t` is below -1.
    pub fn cool(self, t: impl Into<Dyadic>) -> Result<Value, DomainError> {
        let t = t.into();
        if t < -Dyadic::ONE {
            return Err(DomainError("cooling needs a temperature of -1 or more"));
        }
        Ok(cool(self, &t, &mut Memo::new()))
    }

    /// This game cooled by its temperature: its mean plus an infinitesimal. A number is unchanged.
    #[must_use]
    pub fn freeze(self) -> Value {
        cool(
            self,
            &self.temperature().max(Dyadic::ZERO),
            &mut Memo::new(),
        )
    }

    /// This game with a bonus of `t` for every move, except in numbers.
    #[must_use]
    pub fn heat(self, t: Value) -> Value {
        reward(
            self,
            &[t],
            &|x| x.is_number().then_some(x),
            &mut Memo::new(),
        )
    }

    /// This game overheated from `s` to `t`: each integer n in it becomes n copies of `s`, and
    /// every other move earns `t`.
    #[must_use]
    pub fn overheat(self, s: Value, t: Value) -> Value {
        self.scale(s, &[t])
    }

    /// Turns each integer n into n copies of `unit`, and adds each of `bonuses` to other moves.
    pub(super) fn scale(self, unit: Value, bonuses: &[Value]) -> Value {
        let leaf = |x: Value| Some(unit.times(x.as_integer()?));
        reward(self, bonuses, &leaf, &mut Memo::new())
    }
}

/// Pays the mover a choice of `bonuses` for each move, down to the games that `leaf` replaces.
fn reward(
    value: Value,
    bonuses: &[Value],
    leaf: &dyn Fn(Value) -> Option<Value>,
    memo: &mut Memo<Value, Value>,
) -> Value {
    memo.get(value, |memo| {
        leaf(value).unwrap_or_else(|| {
            Value::from_sides(|player, side| {
                for option in value.options(player) {
                    let option = reward(option, bonuses, leaf, memo);
                    side.extend(bonuses.iter().map(|bonus| option + bonus.seen_by(player)));
                }
            })
        })
    })
}

fn cool(value: Value, t: &Dyadic, memo: &mut Memo<Value, Value>) -> Value {
    if t.is_zero() || value.is_integer() {
        return value;
    }
    if *t > value.temperature() {
        return value.mean().into();
    }
    // A positive tax leaves numbers alone, so all translations of a form share one result.
    let base = if t.is_negative() {
        value
    } else {
        value.untranslated()
    };
    let tax = Value::from(t.clone());
    let cooled = memo.get(base, |memo| {
        base.map_options(|option, player| cool(option, t, memo) - tax.seen_by(player))
    });
    cooled + (value - base)
}
