//! Finds the option of a product that has a given value, without trying the options.
//!
//! By definition `a·b` is the least nimber that is not `a·b + (a + a')(b + b')` for any `a' < a`
//! and `b' < b`. And `a + x < a` exactly when the leading bit of `x` is set in `a`. So the task
//! is to factor a change as `x·y` with given leading bits, which the tower of fields does in a
//! few products a level.

use num_bigint::BigUint;

use super::tower::{Element, half_width, inverse, join, quadratic_root, square_root};

/// Factors `change` as `x·y`, with the leading bit of `x` set in `a` and that of `y` in `b`.
/// The leading bit of `change` must be set in `a·b`.
pub(super) fn factor(a: &BigUint, b: &BigUint, change: &BigUint) -> (BigUint, BigUint) {
    let lead = change.bits() - 1;
    let i = contributing_bit(a, b, lead);
    let j = contributing_bit(b, &two_power(i), lead);
    factor_with_leads(i, j, change)
}

/// A bit of `a` whose product with `b` has bit `lead` set, by bisection: `a·b` has it set.
fn contributing_bit(a: &BigUint, b: &BigUint, lead: u64) -> u64 {
    let mut part = a.clone();
    while part.count_ones() > 1 {
        let middle = (part.trailing_zeros().unwrap_or(0) + part.bits()) / 2;
        let (_, low) = part.split(middle);
        part = if low.times(b).bit(lead) {
            low
        } else {
            part ^ low
        };
    }
    part.bits() - 1
}

/// As [`factor`], for `a` = 2^`i` and `b` = 2^`j`.
fn factor_with_leads(i: u64, j: u64, change: &BigUint) -> (BigUint, BigUint) {
    if i < j {
        let (y, x) = factor_with_leads(j, i, change);
        return (x, y);
    }
    if j == 0 {
        return (change.clone(), two_power(0));
    }
    let half = half_width(i + 1);
    let (high, low) = change.split(half);
    if j < half {
        // y lies in the subfield, and multiplies the two halves of x apart.
        let (x, y) = factor_with_leads(i - half, j, &high);
        return (join(x, low.times(&inverse(&y)), half), y);
    }

    // x1(F + s) · y1(F + t) = q((1 + s + t)F + st + F/2), where q = x1·y1.
    let (i, j, top_bit) = (i - half, j - half, two_power(half - 1));
    let st = |q: &BigUint| low.times(&inverse(q)) ^ &top_bit;
    let (q, s, t) = if high.bits() > 0 {
        let s = square_root(&st(&high));
        (high, s.clone(), s)
    } else {
        // Now t = s + 1, and s² + s takes just the values below F/2: so low/q must reach F/2.
        let (q, _) = factor(&two_power(i).times(&two_power(j)), &top_bit, &low);
        let s = quadratic_root(&st(&q));
        (q, &s ^ two_power(0), s)
    };
    let (x1, y1) = factor_with_leads(i, j, &q);
    let (x0, y0) = (x1.times(&s), y1.times(&t));
    (join(x1, x0, half), join(y1, y0, half))
}

fn two_power(exponent: u64) -> BigUint {
    BigUint::from(1u8) << exponent
}
