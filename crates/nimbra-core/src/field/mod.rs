//! The nimbers as a field of characteristic 2.

mod factor;
#[cfg(test)]
mod tests;
mod tower;
mod word;

use std::iter::Product;
use std::ops::{Div, Mul, MulAssign};

use num_bigint::BigUint;

use self::tower::Element;
use crate::Nimber;

/// The nim product.
///
/// ```
/// use nimbra_core::Nimber;
///
/// let [two, three, eight] = [2u32, 3, 8].map(Nimber::from);
/// assert_eq!(&two * &two, three);
/// assert_eq!(&(&eight * &three) / &three, eight);
/// assert_eq!(three.sqrt(), two);
/// ```
impl Mul for &Nimber {
    type Output = Nimber;

    #[inline]
    fn mul(self, other: &Nimber) -> Nimber {
        match (self.to_u64(), other.to_u64()) {
            (Some(a), Some(b)) => word::product(a, b).into(),
            _ => big_product(self, other),
        }
    }
}

#[cold]
fn big_product(a: &Nimber, b: &Nimber) -> Nimber {
    a.to_biguint().times(&b.to_biguint()).into()
}

impl Mul for Nimber {
    type Output = Nimber;

    #[inline]
    fn mul(self, other: Nimber) -> Nimber {
        &self * &other
    }
}

impl MulAssign for Nimber {
    fn mul_assign(&mut self, other: Nimber) {
        *self = &*self * &other;
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Nimber>>(factors: I) -> Nimber {
        factors.fold(Nimber::ONE, Mul::mul)
    }
}

/// The nim quotient.
///
/// # Panics
/// On division by zero, as integers do. [`Nimber::checked_div`] does not.
impl Div for &Nimber {
    type Output = Nimber;

    fn div(self, divisor: &Nimber) -> Nimber {
        self.checked_div(divisor).expect("division by the nimber 0")
    }
}

impl Div for Nimber {
    type Output = Nimber;

    fn div(self, divisor: Nimber) -> Nimber {
        &self / &divisor
    }
}

impl Nimber {
    /// The nimber whose nim product with this one is \*1. Zero has none.
    pub fn inverse(&self) -> Option<Nimber> {
        match self.to_u64() {
            Some(0) => None,
            Some(word) => Some(tower::inverse(&word).into()),
            None => Some(tower::inverse(&self.to_biguint()).into()),
        }
    }

    /// The nim quotient, unless `divisor` is zero.
    pub fn checked_div(&self, divisor: &Nimber) -> Option<Nimber> {
        Some(self * &divisor.inverse()?)
    }

    /// The nim product of `exponent` copies of this nimber; of no copies, \*1.
    #[must_use]
    pub fn pow(&self, exponent: impl Into<BigUint>) -> Nimber {
        match self.to_u64() {
            Some(word) => tower::power(&word, &exponent.into()).into(),
            None => tower::power(&self.to_biguint(), &exponent.into()).into(),
        }
    }

    /// The one nimber whose nim square is this one.
    #[must_use]
    pub fn sqrt(&self) -> Nimber {
        match self.to_u64() {
            Some(word) => tower::square_root(&word).into(),
            None => tower::square_root(&self.to_biguint()).into(),
        }
    }

    /// The move in Turning Corners from this nimber a and `other` b to `target`: some a′ < a and
    /// b′ < b with a′b + ab′ + a′b′ = `target`. Gives `None` unless `target` is below ab.
    ///
    /// It takes a few products, however large a and b are.
    ///
    /// ```
    /// use nimbra_core::Nimber;
    ///
    /// let (a, b) = (Nimber::from(1u64 << 40), Nimber::from(u64::MAX));
    /// let (x, y) = a.product_option(&b, &Nimber::ONE).unwrap();
    /// assert!(x < a && y < b);
    /// assert_eq!(&x * &b + &a * &y + &x * &y, Nimber::ONE);
    /// ```
    pub fn product_option(&self, other: &Nimber, target: &Nimber) -> Option<(Nimber, Nimber)> {
        let product = self * other;
        (*target < product).then(|| {
            let [a, b, change] = [self, other, &(&product + target)].map(Nimber::to_biguint);
            let (x, y) = factor::factor(&a, &b, &change);
            ((a ^ x).into(), (b ^ y).into())
        })
    }
}
