//! The theorems that the operations of the calculus must satisfy.

use nimbra_core::{Dyadic, Player, Value};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{all_small, cases, games, v};

fn uptimal(base: Value, digits: &[i32]) -> Value {
    let terms = digits
        .iter()
        .zip(1..)
        .map(|(&digit, n)| Value::up_power(n).times(digit));
    base + terms.sum()
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn multiples_are_repeated_sums(game in games(2), count in 0..6usize) {
        let sum: Value = std::iter::repeat_n(game, count).sum();
        prop_assert_eq!((game.times(count), game.times(-BigInt::from(count))), (sum, -sum));
    }

    #[test]
    fn cooling_is_additive(a in games(2), b in games(2), eighths in -7..24) {
        let cool = |game: Value| game.cool(Dyadic::new(eighths, 3)).unwrap();
        prop_assert_eq!(cool(a + b), cool(a) + cool(b));
    }

    #[test]
    fn atomic_weight_is_additive(a in all_small(3), b in all_small(2)) {
        let weight = |game: Value| game.atomic_weight().unwrap();
        prop_assert_eq!(weight(a + b), weight(a) + weight(b));
        prop_assert!(weight(a) < 2.into() || weight(a).partial_cmp(&2.into()).is_none() || a > Value::ZERO);
    }

    #[test]
    fn the_reduced_form_stands_for_its_class(a in games(3), b in games(1), small in all_small(2)) {
        let game = a + b;
        prop_assert!((game - game.reduced()).is_infinitesimal());
        prop_assert_eq!((game + small + v("Tiny(1)")).reduced(), game.reduced());
    }

    #[test]
    fn the_norton_product_is_additive(a in games(1), b in games(1), unit in proptest::sample::select(&["^", "1*", "1/2", "{2|1}"])) {
        let product = |game: Value| game.norton(v(unit)).unwrap();
        prop_assert_eq!(product(a + b), product(a) + product(b));
    }

    #[test]
    fn every_uptimal_is_expanded(digits in vec(-3..=3, 0..6), base in proptest::sample::select(&["0", "*", "-1/2*"])) {
        let game = uptimal(v(base), &digits);
        let expansion = game.uptimal().unwrap();
        let length = digits.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1);
        let expected: Vec<BigInt> = digits[..length].iter().map(|&digit| digit.into()).collect();
        prop_assert_eq!((expansion.base(), expansion.digits()), (v(base), &expected[..]));
        prop_assert_eq!(v(&expansion.to_string()), game);
    }

    #[test]
    fn an_expansion_is_never_wrong(game in all_small(3)) {
        if let Some(expansion) = game.uptimal() {
            prop_assert_eq!(v(&expansion.to_string()), game);
        }
    }
}

#[test]
fn ordinal_sums_of_numbers_follow_the_definition() {
    let numbers = || (-12..=12).map(|quarters| Value::from(Dyadic::new(quarters, 2)));
    for (base, branch) in numbers().flat_map(|x| numbers().map(move |y| (x, y))) {
        let [left, right] = Player::BOTH.map(|player| {
            let above = branch
                .options(player)
                .map(|option| base.ordinal_sum(option));
            base.options(player).chain(above).collect::<Vec<_>>()
        });
        assert_eq!(base.ordinal_sum(branch), Value::from_options(&left, &right));
    }
}

#[test]
fn known_results() {
    assert_eq!(v("{{3|2*}|1*}").reduced(), v("{{3|2}|1}"));
    assert_eq!(Value::UP.conway_product(Value::UP), v("^*3"));
    assert_eq!(Value::UP.incentives(Player::Left), [v("v")]);
    assert_eq!(Value::UP.incentives(Player::Right), [v("^*")]);
    assert_eq!(Value::up_sum(4), (1..=4).map(Value::up_power).sum());
    assert!(v("Tiny(1)").is_infinitesimal() && !v("Tiny(1)").is_all_small());
    assert!(v("1^").is_numberish() && !v("1^").is_infinitesimal());
}

#[test]
fn an_operation_outside_its_domain_says_what_it_needs() {
    let needs = |result: Result<Value, nimbra_core::DomainError>| result.unwrap_err().to_string();
    assert!(needs(v("+-1").atomic_weight()).contains("all-small"));
    assert!(needs(v("+-1").cool(-2)).contains("-1 or more"));
    assert!(needs(v("1").norton(Value::STAR)).contains("greater than 0"));
}
