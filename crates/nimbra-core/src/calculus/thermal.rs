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
}

fn cool(value: Value, t: &Dyadic, memo: &mut Memo<Value, Value>) -> Value {
    if t.is_zero() || value.as_number().is_some_and(|x| x.is_integer()) {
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
