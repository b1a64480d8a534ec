//! [`Boards`] in AVX-512 registers. Loops over arrays would be safe, but take the compiler
//! many minutes to turn into the same instructions.
//!
//! The types are private, and made only by the two functions here that take a [`Vectors`].
//! So whoever holds a value knows that the processor has the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::lanes::{Boards, Counts, Job, LANES};
use crate::solve::bitboard::Vectors;

/// Calls intrinsics on values whose existence shows that the processor has them.
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: see the module's comment. No intrinsic that is called here touches memory,
        // and any bits are a valid vector or array of integers.
        unsafe { $intrinsics }
    };
}

#[inline(always)]
pub(super) fn run_narrow(vectors: Vectors, boards: &[u64; LANES], job: &mut impl Job) {
    vectors.run(
        #[inline(always)]
        || {
            job.run(
                Narrow(vector!(transmute::<[u64; LANES], __m512i>(*boards))),
                0,
            )
        },
    );
}

#[inline(always)]
pub(super) fn run_wide(vectors: Vectors, boards: &[u128; LANES], job: &mut impl Job) {
    vectors.run(
        #[inline(always)]
        || {
            let [first, second] = vector!(transmute::<[u128; LANES], [__m512i; 2]>(*boards));
            let even = vector!(_mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14));
            let odd = vector!(_mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15));
            let low = Narrow(vector!(_mm512_permutex2var_epi64(first, even, second)));
            let high = Narrow(vector!(_mm512_permutex2var_epi64(first, odd, second)));
            job.run(Wide { low, high }, 0);
        },
    );
}

/// Eight words of 64 bits.
#[derive(Clone, Copy)]
struct Narrow(__m512i);

/// Eight words of 128 bits.
#[derive(Clone, Copy)]
struct Wide {
    low: Narrow,
    high: Narrow,
}

macro_rules! operators {
    ($type:ident: $($operator:ident<$other:ty> $method:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl $operator<$other> for $type {
            type Output = $type;

            #[inline(always)]
            fn $method(self, $b: $other) -> $type {
                let $a = self;
                $result
            }
        }
    )*};
}

operators! { Narrow:
    BitAnd<Narrow> bitand |a, b| Narrow(vector!(_mm512_and_si512(a.0, b.0)));
    BitOr<Narrow> bitor |a, b| Narrow(vector!(_mm512_or_si512(a.0, b.0)));
    BitXor<Narrow> bitxor |a, b| Narrow(vector!(_mm512_xor_si512(a.0, b.0)));
    Add<Narrow> add |a, b| Narrow(vector!(_mm512_add_epi64(a.0, b.0)));
    Sub<Narrow> sub |a, b| Narrow(vector!(_mm512_sub_epi64(a.0, b.0)));
    Mul<i64> mul |a, b| Narrow(vector!(_mm512_mullo_epi64(a.0, Narrow::splat(b).0)));
    Shl<u32> shl |a, b| Narrow(vector!(_mm512_sllv_epi64(a.0, Narrow::splat(b.into()).0)));
    Shr<u32> shr |a, b| Narrow(vector!(_mm512_srlv_epi64(a.0, Narrow::splat(b.into()).0)));
}

operators! { Wide:
    BitAnd<Wide> bitand |a, b| Wide { low: a.low & b.low, high: a.high & b.high };
    BitOr<Wide> bitor |a, b| Wide { low: a.low | b.low, high: a.high | b.high };
    BitXor<Wide> bitxor |a, b| Wide { low: a.low ^ b.low, high: a.high ^ b.high };
    Shl<u32> shl |a, b| Wide {
        low: a.low << b,
        high: Narrow(vector!(_mm512_shldv_epi64(a.high.0, a.low.0, Narrow::splat(b.into()).0))),
    };
    Shr<u32> shr |a, b| Wide {
        low: Narrow(vector!(_mm512_shrdv_epi64(a.low.0, a.high.0, Narrow::splat(b.into()).0))),
        high: a.high >> b,
    };
}

impl Not for Narrow {
    type Output = Narrow;

    #[inline(always)]
    fn not(self) -> Narrow {
        self ^ Narrow::splat(-1)
    }
}

impl Not for Wide {
    type Output = Wide;

    #[inline(always)]
    fn not(self) -> Wide {
        Wide {
            low: !self.low,
            high: !self.high,
        }
    }
}

impl Boards for Narrow {
    type Counts = Narrow;

    #[inline(always)]
    fn count(self) -> Narrow {
        Narrow(vector!(_mm512_popcnt_epi64(self.0)))
    }
}

impl Boards for Wide {
    type Counts = Narrow;

    #[inline(always)]
    fn count(self) -> Narrow {
        self.low.count() + self.high.count()
    }
}

impl Counts for Narrow {
    #[inline(always)]
    fn splat(count: i64) -> Narrow {
        Narrow(vector!(_mm512_set1_epi64(count)))
    }

    #[inline(always)]
    fn greater(self, other: Narrow) -> Narrow {
        Narrow(vector!(_mm512_max_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn unzip(self, pair: impl Fn(i64) -> (i64, i64)) -> (Narrow, Narrow) {
        let counts = vector!(transmute::<__m512i, [i64; LANES]>(self.0));
        let (mut first, mut second) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            (first[lane], second[lane]) = pair(counts[lane]);
        }
        let [first, second] = vector!(transmute::<[[i64; LANES]; 2], [__m512i; 2]>([
            first, second
        ]));
        (Narrow(first), Narrow(second))
    }

    #[inline(always)]
    fn store(self, out: &mut [i32; LANES], _: usize) {
        *out = vector!(transmute::<__m256i, [i32; LANES]>(_mm512_cvtepi64_epi32(
            self.0
        )));
    }
}
