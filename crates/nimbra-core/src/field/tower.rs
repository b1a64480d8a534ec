//! Arithmetic of any size, through the tower of fields that the Fermat 2-powers bound.
//!
//! The nimbers below F = 2^(2^k) are a field. Those below 2^(2^(k+1)) are `high`·F + `low`
//! over it, with F² = F + F/2 (Conway, *On Numbers and Games*, chapter 6).

use std::ops::{BitXor, Shl};

use num_bigint::BigUint;

use super::word;
use crate::Budget;

/// An integer read as a nimber: `^` is its sum.
pub(super) trait Element:
    Clone + From<u8> + BitXor<Output = Self> + Shl<u64, Output = Self>
{
    fn bit_length(&self) -> u64;

    /// The bits from `half` up, and those below.
    fn split(&self, half: u64) -> (Self, Self);

    fn times(&self, other: &Self) -> Self;

    /// The product with F/2, for an element below F = 2^`width`.
    fn times_top_bit(&self, width: u64) -> Self;
}

impl Element for u64 {
    fn bit_length(&self) -> u64 {
        (u64::BITS - self.leading_zeros()).into()
    }

    fn split(&self, half: u64) -> (u64, u64) {
        (self >> half, self & ((1 << half) - 1))
    }

    fn times(&self, other: &u64) -> u64 {
        word::product(*self, *other)
    }

    fn times_top_bit(&self, width: u64) -> u64 {
        word::product(*self, 1 << (width - 1))
    }
}

impl Element for BigUint {
    fn bit_length(&self) -> u64 {
        self.bits()
    }

    fn split(&self, half: u64) -> (BigUint, BigUint) {
        Budget::poll();
        let high = self >> half;
        let low = self ^ (&high << half);
        (high, low)
    }

    fn times(&self, other: &BigUint) -> BigUint {
        let (a, b) = (self.max(other), self.min(other));
        if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
            return word::product(a, b).into();
        }
        if b.bits() == 0 {
            return BigUint::ZERO;
        }
        let half = half_width(a.bits());
        let (a1, a0) = a.split(half);
        if b.bits() <= half {
            return join(a1.times(b), a0.times(b), half);
        }
        // Karatsuba: three products of halves, and one with the constant F/2.
        let (b1, b0) = b.split(half);
        let lows = a0.times(&b0);
        let highs = a1.times(&b1).times_top_bit(half);
        let crossed = (a1 ^ a0).times(&(b1 ^ b0));
        join(crossed ^ &lows, highs ^ lows, half)
    }

    fn times_top_bit(&self, width: u64) -> BigUint {
        match u64::try_from(self) {
            Ok(0) => BigUint::ZERO,
            Ok(word) if width <= 64 => word.times_top_bit(width).into(),
            _ => {
                let half = width / 2;
                let (high, low) = self.split(half);
                let twice = high.times_top_bit(half).times_top_bit(half);
                join((high ^ low).times_top_bit(half), twice, half)
            }
        }
    }
}

/// Half the width of the least field whose elements may have `bits` bits, which is at least 2.
pub(super) fn half_width(bits: u64) -> u64 {
    bits.next_power_of_two() / 2
}

pub(super) fn join<E: Element>(high: E, low: E, half: u64) -> E {
    high << half ^ low
}

/// The inverse of a nonzero element: its conjugate over its norm, which lies in the subfield.
pub(super) fn inverse<E: Element>(x: &E) -> E {
    if x.bit_length() <= 1 {
        return x.clone();
    }
    let half = half_width(x.bit_length());
    let (high, low) = x.split(half);
    let sum = high.clone() ^ low.clone();
    let scale = inverse(&(low.times(&sum) ^ high.times(&high).times_top_bit(half)));
    join(high.times(&scale), sum.times(&scale), half)
}

/// Undoes (aF + b)² = a²F + a²·F/2 + b².
pub(super) fn square_root<E: Element>(x: &E) -> E {
    if x.bit_length() <= 1 {
        return x.clone();
    }
    let half = half_width(x.bit_length());
    let (high, low) = x.split(half);
    let low = square_root(&(low ^ high.times_top_bit(half)));
    join(square_root(&high), low, half)
}

pub(super) fn power<E: Element>(base: &E, exponent: &BigUint) -> E {
    (0..exponent.bits()).rev().fold(E::from(1), |power, bit| {
        Budget::poll();
        let square = power.times(&power);
        if exponent.bit(bit) {
            square.times(base)
        } else {
            square
        }
    })
}

/// A root of s² + s = `c`. It lies in the least field whose top bit `c` does not reach.
pub(super) fn quadratic_root<E: Element>(c: &E) -> E {
    if c.bit_length() == 0 {
        return c.clone();
    }
    let half = half_width(c.bit_length() + 1);
    let (high, low) = c.split(half);
    let mut root = quadratic_root(&high);
    let mut rest = low ^ root.times(&root).times_top_bit(half);
    if rest.bit_length() == half {
        // The other root of the high half clears the top bit of what the low half must give.
        root = root ^ E::from(1);
        rest = rest ^ E::from(1) << (half - 1);
    }
    join(root, quadratic_root(&rest), half)
}
