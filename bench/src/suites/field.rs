//! The 64-bit nim product, beside the crate `nimber`. A product is too quick to time by process,
//! so both libraries are called here.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use nimber::FiniteNimber;
use nimbra_core::Nimber;

use super::Suite;
use crate::programs::Programs;
use crate::report::{self, Report};

pub const SUITE: Suite = Suite {
    name: "nim-product",
    about: "the 64-bit nim product, beside the crate nimber",
    run,
};

const PAIRS: usize = 1000;
/// The two sides take turns this many times, so that both meet the same noise.
const ROUNDS: usize = 15;

/// Marsaglia's xorshift generator, from a fixed seed.
pub fn random_words() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0x9e37_79b9_7f4a_7c15_u64), |&x| {
        let x = x ^ x << 13;
        let x = x ^ x >> 7;
        Some(x ^ x << 17)
    })
}

fn run(_: &Programs, report: &mut Report) -> Result<()> {
    let words: Vec<u64> = random_words().take(2 * PAIRS).collect();
    let ours: Vec<Nimber> = words.iter().map(|&word| word.into()).collect();
    let theirs: Vec<FiniteNimber> = words.iter().map(|&word| word.into()).collect();
    for (a, b) in ours.chunks(2).zip(theirs.chunks(2)) {
        let product = (&a[0] * &a[1]).to_u64().map(FiniteNimber::from);
        ensure!(
            product == Some(&b[0] * &b[1]),
            "the products of {a:?} differ"
        );
    }
    let mut rounds: Vec<[f64; 2]> = (0..ROUNDS)
        .map(|_| {
            [
                nanoseconds(&ours, 4000, |a, b| (a * b).to_u64().unwrap_or(0)),
                nanoseconds(&theirs, 1, |a, b| a * b),
            ]
        })
        .collect();
    rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [ours, theirs] = rounds[ROUNDS / 2];
    let ratio = theirs / ours;
    report::heading(&["Nimbra", "nimber 0.1.1", "ratio"]);
    report::row(&[
        &format!("{ours:.1} ns"),
        &format!("{theirs:.0} ns"),
        &format!("{ratio:.0}"),
    ]);
    println!();
    let what = |target| format!("a nim product {ratio:.0} times faster than nimber ({target})");
    report.must(what(1000), ratio >= 1000.0);
    report.aim(what(5000), ratio >= 5000.0);
    Ok(())
}

/// The time of one product, over `repeats` passes through the pairs of `factors`.
fn nanoseconds<T, P>(factors: &[T], repeats: usize, product: impl Fn(&T, &T) -> P) -> f64 {
    let start = Instant::now();
    for _ in 0..repeats {
        for [a, b] in black_box(factors).as_chunks().0 {
            black_box(product(a, b));
        }
    }
    start.elapsed().as_secs_f64() * 1e9 / (repeats * PAIRS) as f64
}
