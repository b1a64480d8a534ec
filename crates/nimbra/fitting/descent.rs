//! Stochastic gradient descent.

use fastrand::Rng;

/// How many examples each step learns from.
const BATCH: usize = 256;
/// How strongly a weight is held near its start, which keeps rare features from running wild.
const STIFFNESS: f64 = 0.01;

/// Lowers a loss, whose gradient at some weights `add_gradient` adds for one example. Adam gives each
/// weight its own step size, which suits features of unlike sizes.
pub(crate) fn descend<E>(
    examples: &[E],
    steps: usize,
    add_gradient: impl Fn(&E, &[f64], &mut [f64]),
    weights: &mut [f64],
    rng: &mut Rng,
) {
    let start = weights.to_vec();
    let mut moments = vec![(0.0, f64::EPSILON); weights.len()];
    for step in (0..steps).filter(|_| !examples.is_empty()) {
        let held = weights.iter().zip(&start);
        let mut gradient = Vec::from_iter(held.map(|(now, start)| (now - start) * STIFFNESS));
        for _ in 0..BATCH {
            add_gradient(
                &examples[rng.usize(..examples.len())],
                weights,
                &mut gradient,
            );
        }
        let rate = 1.0 - step as f64 / steps as f64;
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut moments)
        {
            (*mean, *square) = (
                0.9 * *mean + 0.1 * slope,
                0.99 * *square + 0.01 * slope * slope,
            );
            *weight -= rate * *mean / square.sqrt();
        }
    }
}
