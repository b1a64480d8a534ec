//! Very large, very deep and very long values.

use std::time::Duration;

use nimbra_core::{Budget, Player, Stop, Value, ValueNodes, raw};

use proptest::prelude::*;

use crate::{cases, games, v};

#[test]
fn nothing_wraps() {
    assert_eq!(
        v("4611686018427387904 + 4611686018427387904").to_string(),
        "9223372036854775808"
    );
    assert_eq!(
        v("*18446744073709551616 + *3").to_string(),
        "*18446744073709551619"
    );
    assert_eq!(v("^511 + ^ + v2147483648 + ^2147483647"), v("^511"));
    assert_eq!(v("{0|^511}"), v("^512*"));
    assert_eq!(
        v("{v99999999999999999999*2|0}"),
        v("v100000000000000000000*3")
    );
    assert!(v("^99999999999999999999") < v("^100000000000000000000*2"));
    assert_eq!(raw::summary(v("{16000|-16000} + 1000")), None);
}

#[test]
fn big_atoms_are_not_spelled_out() {
    assert_eq!(v("1000000").birthday(), 1_000_000.into());
    assert_eq!(v("^1000000*4").birthday(), 1_000_004.into());
    assert_eq!(
        v("*1000000000000").options(Player::Left).len(),
        1_000_000_000_000
    );
    assert_eq!(v("1000000000000.{1|0}"), v("500000000000"));
}

#[test]
fn a_huge_nimber_is_remote() {
    assert_eq!(v("*1000000 + {1|0}").to_string(), "{1*1000000|*1000000}");
    assert_eq!(v("*99999999999999999999").partial_cmp(&v("Tiny(1)")), None);
}

proptest! {
    #![proptest_config(cases(200))]

    /// `*40` is remote for these games too, but takes no shortcut.
    #[test]
    fn the_shortcuts_for_huge_nimbers_agree_with_listing_options(game in games(2)) {
        let (huge, large) = (v("*1000000"), v("*40"));
        prop_assert_eq!(game.partial_cmp(&huge), game.partial_cmp(&large));
        let plain = (game + large).braces().to_string();
        if (8..40).all(|heap| !plain.contains(&format!("*{heap}"))) && !game.is_numberish() {
            let shortcut = (game + v("*10000")).braces().to_string().replace("*1000", "*4");
            prop_assert_eq!(shortcut, plain);
        }
    }
}

#[test]
fn work_on_a_huge_nimber_obeys_the_budget() {
    let budget = Budget::unlimited().with_timeout(Duration::from_millis(20));
    assert_eq!(budget.run(|| v("*1000000000000 + ^<2>")), Err(Stop::Time));
    assert_eq!(v("* + {1|0}"), v("{1*|*}"));
}

#[test]
fn a_deep_form_overflows_no_stack() {
    let depth = 20_000;
    let deep = (1..=depth).fold(Value::ZERO, |inner, n| {
        Value::from_options(&[n.into()], &[inner])
    });
    assert_eq!(deep.birthday(), (depth + 1).into());
    assert_eq!(v(&deep.to_string()), deep);
    assert_eq!(-(-deep), deep);
    assert_eq!(deep + Value::STAR + Value::STAR, deep);
    assert!(deep < deep + Value::UP);
    assert_eq!(deep.freeze().left_stop(), deep.mean());
    assert_eq!(ValueNodes::new([deep]).to_values(), Ok(vec![deep]));
}

#[test]
fn an_exponentially_long_text_is_cut_at_once() {
    let sum: Value = (0..80)
        .map(|k| Value::switch(&[v("1").times(1u128 << k)]))
        .sum();
    assert_eq!(sum.braces().within(1 << 16), None);
    assert_eq!(sum.braces().cut(5), ("{{{{{".into(), false));
    assert_eq!(ValueNodes::new([sum]).nodes.len(), 81);
    assert_eq!(v("{2|1}").braces().within(5).as_deref(), Some("{2|1}"));
}

#[test]
fn input_past_a_limit_is_refused() {
    for text in ["(".repeat(250_002), "9".repeat(100_001), "^<250001>".into()] {
        let message = text.parse::<Value>().unwrap_err().to_string();
        assert!(message.contains("0000"), "{message}");
    }
}
