//! The day on which a value is born.

use num_traits::Signed;

use super::Memo;
use crate::value::UpStar;
use crate::{Dyadic, Nimber, Value};

impl Value {
    /// The height of the canonical form's game tree: an integer, which may be of any size.
    pub fn birthday(self) -> Dyadic {
        birthday(self, &mut Memo::new())
    }
}

fn birthday(value: Value, memo: &mut Memo<Value, Dyadic>) -> Dyadic {
    if let Some(up_star) = value.form().up_star() {
        return value.left_stop().birthday() + up_star_birthday(up_star);
    }
    memo.get(value, |memo| {
        let latest = value
            .all_options()
            .map(|option| birthday(option, memo))
            .max();
        latest.unwrap_or_default() + Dyadic::ONE
    })
}

/// Each move against the ups takes one of them and adds a star, down to a nimber. If that
/// nimber is 0, the last step is from up-star, which is born on day 2.
fn up_star_birthday(UpStar { ups, nimber }: UpStar) -> Dyadic {
    let ups = ups.abs();
    let last = nimber + Nimber::from(u32::from(ups.bit(0)));
    let extra = u32::from(last.is_zero() && ups.is_positive());
    Dyadic::from(ups + extra) + Dyadic::from(last.to_biguint())
}
