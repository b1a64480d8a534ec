use num_bigint::BigUint;
use proptest::prelude::*;

use crate::Nimber;

/// The slow twin: Conway's definition, for factors below `size`.
fn table_by_mex(size: usize) -> Vec<Vec<u64>> {
    let mut table = vec![vec![0; size]; size];
    for a in 0..size {
        for b in 0..size {
            let mut seen = [false; 256];
            for (x, y) in (0..a).flat_map(|x| (0..b).map(move |y| (x, y))) {
                seen[(table[x][b] ^ table[a][y] ^ table[x][y]) as usize] = true;
            }
            table[a][b] = seen.iter().take_while(|&&seen| seen).count() as u64;
        }
    }
    table
}

fn assert_is_option(a: &Nimber, b: &Nimber, target: &Nimber) {
    let (x, y) = a.product_option(b, target).unwrap();
    assert!(x < *a && y < *b, "{a} {b} {target}");
    assert_eq!(&x * b + a * &y + &x * &y, *target);
}

/// Nimbers of every length up to 320 bits, so that all levels of the tower are mixed.
fn nimber() -> impl Strategy<Value = Nimber> {
    let length = prop_oneof![0..=64usize, 0..=320usize];
    (any::<[u32; 10]>(), length)
        .prop_map(|(digits, bits)| (BigUint::from_slice(&digits) >> (320 - bits)).into())
}

#[test]
fn products_agree_with_the_definition_by_mex() {
    for (a, row) in (0u64..).zip(table_by_mex(70)) {
        for (b, product) in (0u64..).zip(row) {
            assert_eq!(Nimber::from(a) * Nimber::from(b), product.into());
        }
    }
}

/// With the field axioms, these two rules fix every product.
#[test]
fn fermat_two_powers_obey_conways_rules() {
    for level in 0..12 {
        let fermat = BigUint::from(1u8) << (1u32 << level);
        let smaller = &fermat * 5u8 / 7u8;
        let nimber = Nimber::from(fermat.clone());
        assert_eq!(&nimber * &nimber, (&fermat * 3u8 / 2u8).into());
        assert_eq!(nimber * smaller.clone().into(), (fermat * smaller).into());
    }
}

#[test]
fn zero_has_no_inverse_and_no_option() {
    assert_eq!(Nimber::ZERO.inverse(), None);
    assert_eq!(Nimber::ONE.checked_div(&Nimber::ZERO), None);
    assert_eq!(Nimber::ZERO.pow(0u8), Nimber::ONE);
    assert_eq!(
        Nimber::ZERO.product_option(&Nimber::ONE, &Nimber::ZERO),
        None
    );
}

#[test]
fn every_small_product_has_every_smaller_option() {
    for (a, b) in (0..20u64).flat_map(|a| (0..20u64).map(move |b| (a.into(), b.into()))) {
        for target in 0..Nimber::to_u64(&(&a * &b)).unwrap() {
            assert_is_option(&a, &b, &target.into());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_field_axioms_hold(a in nimber(), b in nimber(), c in nimber()) {
        prop_assert_eq!(&a * &b, &b * &a);
        prop_assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
        prop_assert_eq!(&a * &(&b + &c), &a * &b + &a * &c);
        prop_assert_eq!(&(&a * &Nimber::ONE), &a);
        if !b.is_zero() {
            prop_assert_eq!(&b * &b.inverse().unwrap(), Nimber::ONE);
            prop_assert_eq!(&(&a / &b) * &b, a);
        }
    }

    #[test]
    fn roots_and_powers_undo_and_repeat_products(a in nimber(), m in 0..40u8, n: u32) {
        prop_assert_eq!(&(a.sqrt() * a.sqrt()), &a);
        prop_assert_eq!(a.pow(m), std::iter::repeat_n(a.clone(), m.into()).product());
        prop_assert_eq!(a.pow(m) * a.pow(n), a.pow(u64::from(m) + u64::from(n)));
    }

    #[test]
    fn large_products_have_options_near_and_far(a in nimber(), b in nimber(), noise in nimber()) {
        let product = &a * &b;
        for target in [Nimber::ZERO, &product + &noise, noise] {
            if target < product {
                assert_is_option(&a, &b, &target);
            }
        }
    }
}
