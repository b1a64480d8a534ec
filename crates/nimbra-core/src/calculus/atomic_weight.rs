//! Atomic weights of all-small games.

use std::cmp::Ordering;

use super::Memo;
use crate::{DomainError, Dyadic, Player, Value};

impl Value {
    /// Roughly how many ups this game is worth. The weight is itself a game, and weights add.
    ///
    /// # Errors
    /// Unless the game is all-small.
    pub fn atomic_weight(self) -> Result<Value, DomainError> {
        if !self.is_all_small() {
            return Err(DomainError(
                "atomic weight needs an all-small game, with no number but 0 among its positions",
            ));
        }
        Ok(weigh(self, self.remote_star(), &mut Memo::new()))
    }

    /// A nimber that is larger than any in this game's positions.
    pub(crate) fn remote_star(self) -> Value {
        let nimber = |part: Value| part.form().up_star().map(|up_star| up_star.nimber);
        let largest = self.max_over_parts(nimber, &mut Memo::new());
        // An up-star's positions hold its nimber with the lowest bit either way.
        Value::nimber(largest.unwrap_or_default().to_biguint() + 2u32)
    }
}

/// The atomic weight calculus of Winning Ways, chapter 8. `remote` is a nimber that is not a
/// position of the game.
fn weigh(value: Value, remote: Value, memo: &mut Memo<Value, Value>) -> Value {
    if let Some(up_star) = value.form().up_star() {
        return Dyadic::from(up_star.ups).into();
    }
    memo.get(value, |memo| {
        let mut shifted =
            |option, player| weigh(option, remote, memo) - Value::from(2).seen_by(player);
        let plain = value.map_options(&mut shifted);
        if !plain.is_integer() {
            return plain;
        }
        // The eccentric case: the winner against a remote star gets the best integer that fits.
        let loser = match value.partial_cmp(&remote) {
            Some(Ordering::Greater) => Player::Right,
            Some(_) => Player::Left,
            None => return Value::ZERO,
        };
        let bounds = (value.options(loser))
            .map(|option| least_integer_not_below(shifted(option, loser).seen_by(loser)));
        Value::from(bounds.max().expect("both players can move")).seen_by(loser)
    })
}

/// The least integer that is greater than `value` or confused with it.
fn least_integer_not_below(value: Value) -> Dyadic {
    let floor = value.right_stop().floor();
    if Value::from(floor.clone()) <= value {
        floor + Dyadic::ONE
    } else {
        floor
    }
}
