//! Values form a partially ordered group, in every thread and at every scale.

use nimbra_core::{Dyadic, Player, Value, ValueNodes};
use num_bigint::BigInt;
use proptest::prelude::*;

use crate::{cases, games, v};

/// Numbers around each size at which the representation changes.
fn numbers() -> impl Strategy<Value = Dyadic> {
    let powers =
        || proptest::sample::select(&[0u64, 1, 14, 15, 16, 17, 31, 32, 33, 62, 63, 64, 90]);
    (-2..=2, powers(), -2..=2, powers())
        .prop_map(|(a, up, b, down)| Dyadic::new(BigInt::from(a) << up, 0) + Dyadic::new(b, down))
}

/// The game with every number at which play stops multiplied by `factor`.
fn stretch(game: Value, factor: &Dyadic) -> Value {
    if let Some(number) = game.as_number() {
        return (number * factor).into();
    }
    let [left, right] = Player::BOTH.map(|p| {
        game.options(p)
            .map(|x| stretch(x, factor))
            .collect::<Vec<_>>()
    });
    Value::from_options(&left, &right)
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn addition_is_an_abelian_group(a in games(3), b in games(2), c in games(2)) {
        prop_assert_eq!(a + b, b + a);
        prop_assert_eq!((a + b) + c, a + (b + c));
        prop_assert_eq!(a + -a, Value::ZERO);
        prop_assert_eq!(-(a + b), -a - b);
        prop_assert_eq!((a + b).mean(), a.mean() + b.mean());
        prop_assert!((a + b).temperature() <= a.temperature().max(b.temperature()));
    }

    #[test]
    fn the_order_respects_addition(a in games(3), b in games(3), c in games(1)) {
        let order = a.partial_cmp(&b);
        prop_assert_eq!(order, (a - b).partial_cmp(&Value::ZERO));
        prop_assert_eq!(order, (a + c).partial_cmp(&(b + c)));
        prop_assert_eq!(order, (-b).partial_cmp(&-a));
        prop_assert!(!(a <= b && b <= c) || a <= c);
    }

    #[test]
    fn numbers_are_exact_at_every_size(x in numbers(), y in numbers()) {
        let scaled = |x: &Dyadic| x.numerator() << (100 - x.exponent());
        prop_assert_eq!(scaled(&(&x + &y)), scaled(&x) + scaled(&y));
        prop_assert_eq!(x.cmp(&y), scaled(&x).cmp(&scaled(&y)));
        prop_assert_eq!(scaled(&x.floor()), scaled(&x) >> 100 << 100);
        prop_assert_eq!(x.half() + x.half(), x.clone());
        prop_assert_eq!(x.to_string().parse(), Ok(x.clone()));
        prop_assert_eq!(Value::from(x.clone()) - y.clone().into(), (&x - &y).into());
        let [left, right] = Player::BOTH.map(|p| Value::from(x.clone()).options(p).collect::<Vec<_>>());
        prop_assert_eq!(Value::from_options(&left, &right), x.into());
    }

    #[test]
    fn huge_and_fine_stops_behave_like_small_ones(a in games(2), b in games(2), x in numbers()) {
        prop_assume!(x > Dyadic::ZERO);
        let (big_a, big_b) = (stretch(a, &x), stretch(b, &x));
        prop_assert_eq!(big_a + big_b, stretch(a + b, &x));
        prop_assert_eq!(big_a.partial_cmp(&big_b), a.partial_cmp(&b));
        prop_assert_eq!(big_a.mean(), a.mean() * &x);
        prop_assert_eq!(-big_a, stretch(-a, &x));
    }

    #[test]
    fn lists_of_nodes_read_back(a in games(3), b in games(2), x in numbers()) {
        let values = vec![a, a + b, b + x.into()];
        prop_assert_eq!(ValueNodes::new(values.clone()).to_values(), Ok(values));
    }
}

#[test]
fn a_list_of_nodes_that_refers_forward_is_refused() {
    let mut list = ValueNodes::new([v("{2|{1|*}}")]);
    list.nodes.reverse();
    assert!(list.to_values().is_err());
}

#[test]
fn threads_that_race_to_make_a_value_get_the_same_word() {
    let terms: Vec<Value> = (1..9)
        .map(|n| v(&format!("{{{n}01|{{{n}|-{n}/8*}}}}")))
        .collect();
    let sum_from = |start: usize| {
        let sum: Value = terms.iter().cycle().skip(start).take(terms.len()).sum();
        (sum, -sum, sum.temperature())
    };
    let results = std::thread::scope(|scope| {
        let threads = [0, 0, 3, 5].map(|start| scope.spawn(move || sum_from(start)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert!(results.iter().all(|result| *result == sum_from(1)));
}
