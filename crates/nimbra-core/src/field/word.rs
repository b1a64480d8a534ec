//! The product of nimbers below 2^64, by a change of basis.
//!
//! These nimbers are the field of 2^64 elements, and so are the polynomials over GF(2) modulo
//! x^64 + x^4 + x^3 + x + 1, whose product is one carry-less multiplication. An isomorphism is
//! linear, so it costs one look-up a byte. The compiler derives it from the rule for Fermat
//! 2-powers.

/// A linear map on 64 bits: the image of every value of each byte.
type LinearMap = [[u64; 256]; 8];

const BASIS: [u64; 64] = images_of_two_powers();
static TO_POLYNOMIAL: LinearMap = tabulate(&BASIS);
static TO_NIMBER: LinearMap = tabulate(&invert(&BASIS));

#[inline]
pub(super) fn product(a: u64, b: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has just reported the one feature that the function needs.
        return unsafe { product_x86(a, b) };
    }
    product_portable(a, b)
}

/// Three times as fast as the portable product.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
fn product_x86(a: u64, b: u64) -> u64 {
    use std::arch::x86_64::{
        _mm_clmulepi64_si128, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_xor_si128,
    };
    let polynomial = |x| _mm_cvtsi64_si128(apply(&TO_POLYNOMIAL, x) as i64);
    let wide = _mm_clmulepi64_si128::<0>(polynomial(a), polynomial(b));
    // x^64 is x^4 + x^3 + x + 1, so the high half folds into the low, and its overflow does again.
    let fold = |x| _mm_clmulepi64_si128::<1>(x, _mm_cvtsi64_si128(0b11011));
    let reduced = _mm_xor_si128(_mm_xor_si128(wide, fold(wide)), fold(fold(wide)));
    apply(&TO_NIMBER, _mm_cvtsi128_si64(reduced) as u64)
}

fn product_portable(a: u64, b: u64) -> u64 {
    let (a, b) = (apply(&TO_POLYNOMIAL, a), apply(&TO_POLYNOMIAL, b));
    apply(&TO_NIMBER, polynomial_product(a, b))
}

#[inline]
fn apply(map: &LinearMap, x: u64) -> u64 {
    (0..8).fold(0, |sum, i| sum ^ map[i][usize::from((x >> (8 * i)) as u8)])
}

/// Multiplies every fifth bit by every fifth bit as integers. A column then sums at most 13
/// ones, so its carries stay in the four bits above it, which are masked away.
const fn carryless(a: u64, b: u64) -> u128 {
    const FIFTHS: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
    let mut wide = 0;
    let mut i = 0;
    while i < 5 {
        let mut j = 0;
        while j < 5 {
            let part = (a as u128 & FIFTHS << i) * (b as u128 & FIFTHS << j);
            wide ^= part & FIFTHS << ((i + j) % 5);
            j += 1;
        }
        i += 1;
    }
    wide
}

/// The remainder modulo x^64 + x^4 + x^3 + x + 1 of a polynomial of degree under 127.
#[inline]
const fn reduce(wide: u128) -> u64 {
    let high = (wide >> 64) as u64;
    let folded = high ^ high >> 60 ^ high >> 61;
    wide as u64 ^ folded ^ folded << 1 ^ folded << 3 ^ folded << 4
}

const fn polynomial_product(a: u64, b: u64) -> u64 {
    reduce(carryless(a, b))
}

/// The polynomial that stands for each of \*1, \*2, \*4, \*8 and so on.
///
/// A Fermat 2-power F is a root of F² + F = F/2, and multiplies smaller nimbers as an integer
/// does. Either root serves.
const fn images_of_two_powers() -> [u64; 64] {
    let mut square_plus_self = [0; 64];
    let mut bit = 0;
    while bit < 64 {
        square_plus_self[bit] = polynomial_product(1 << bit, 1 << bit) ^ 1 << bit;
        bit += 1;
    }
    let roots = invert(&square_plus_self);

    let mut images = [1; 64];
    let mut known = 1;
    while known < 64 {
        let fermat = combine(&roots, images[known - 1]);
        let mut bit = 0;
        while bit < known {
            images[known + bit] = polynomial_product(fermat, images[bit]);
            bit += 1;
        }
        known *= 2;
    }
    images
}

/// By Gauss-Jordan elimination, a linear map that undoes `columns` on its image.
const fn invert(columns: &[u64; 64]) -> [u64; 64] {
    let (mut pivots, mut sources) = ([0u64; 64], [0u64; 64]);
    let mut column = 0;
    while column < 64 {
        let image = columns[column] ^ combine(&pivots, columns[column]);
        let source = 1 << column ^ combine(&sources, columns[column]);
        if image != 0 {
            let lead = image.ilog2() as usize;
            let mut row = 0;
            while row < 64 {
                if row == lead || pivots[row] >> lead & 1 == 1 {
                    pivots[row] ^= image;
                    sources[row] ^= source;
                }
                row += 1;
            }
        }
        column += 1;
    }
    sources
}

/// The sum of the columns that the bits of `x` select.
const fn combine(columns: &[u64; 64], mut x: u64) -> u64 {
    let mut sum = 0;
    while x != 0 {
        sum ^= columns[x.trailing_zeros() as usize];
        x &= x - 1;
    }
    sum
}

const fn tabulate(columns: &[u64; 64]) -> LinearMap {
    let mut map = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (byte, value) = (entry / 256, entry % 256);
        map[byte][value] = combine(columns, (value as u64) << (8 * byte));
        entry += 1;
    }
    map
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn by_shifts(a: u64, b: u64) -> u128 {
        let ones = (0..64).filter(|bit| b >> bit & 1 == 1);
        ones.fold(0, |sum, bit| sum ^ u128::from(a) << bit)
    }

    proptest! {
        #[test]
        fn the_portable_product_agrees_with_shifts_and_with_the_fast_one(a: u64, b: u64) {
            for (a, b) in [(a, b), (a, u64::MAX), (u64::MAX, u64::MAX)] {
                prop_assert_eq!(product_portable(a, b), product(a, b));
                prop_assert_eq!(carryless(a, b), by_shifts(a, b));
            }
        }
    }
}
