//! Reading and printing.

use nimbra_core::Value;
use proptest::prelude::*;

use crate::{cases, games, v};

#[test]
fn what_books_write_is_read() {
    for (written, plain) in [
        ("0.75", "3/4"),
        ("6/8", "3/4"),
        ("3/6", "1/2"),
        (".5", "1/2"),
        ("1½", "3/2"),
        ("−1", "-1"),
        ("1*2", "1*2"),
        ("*0", "0"),
        ("*1", "*"),
        ("*↑", "^*"),
        ("^^*", "^2*"),
        ("^3*2", "^3*2"),
        ("1/2v", "1/2v"),
        ("⇓", "v2"),
        ("↑↑↑", "^3"),
        ("vv*", "v2*"),
        ("2^62", "2^62"),
        ("-1^", "-1^"),
        ("-^", "v"),
        ("0 -4^", "-4v"),
        ("0 + -4^", "-4^"),
        ("-(1^)", "-1v"),
        ("--1^", "1v"),
        ("{1,*|-1}", "{1|-1}"),
        ("{|}", "0"),
        ("{ | }", "0"),
        ("{2||1|0}", "{2|{1|0}}"),
        ("{3|2||1}", "{{3|2}|1}"),
        ("{4|3||2|1|||0}", "{{{4|3}|{2|1}}|0}"),
        ("+-1", "{1|-1}"),
        ("±1", "{1|-1}"),
        ("3+-1", "{4|2}"),
        ("3 + -1", "2"),
        ("-3+-1", "{-2|-4}"),
        ("+-(0,*)", "*2"),
        ("+-{2|1}", "{{2|1}|{-1|-2}}"),
        ("+-1*", "{1*|-1*}"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("miny(2)", "{{2|0}|0}"),
        ("Tiny", "{0|{0|-1}}"),
        ("-1Tiny(2)", "{-1|{-1|-3}}"),
        ("^<1>", "^"),
        ("^<2>", "{0|v*}"),
        ("^[2]", "{^|*}"),
        ("v<2>", "{^*|0}"),
        ("-1^[2]*", "{-1,-1^*|-1}"),
        ("3.^", "^3"),
        ("-2·{1|0}", "-1"),
        ("2 × *", "0"),
        ("\u{feff} 1 +\n1 # two", "2"),
    ] {
        assert_eq!(v(written).braces().to_string(), plain, "{written}");
    }
}

#[test]
fn the_short_form_uses_the_names_in_books() {
    for name in [
        "+-1",
        "+-1*",
        "+-(*,^)",
        "+-{2|1}",
        "{4|2}",
        "^^",
        "vv*",
        "^3",
        "Tiny(2)",
        "Miny(1/2)",
        "-1Tiny(1*)",
        "Tiny({2|1})",
        "^<2>",
        "^<3>*",
        "v<4>",
        "^[2]",
        "1/2v[5]*",
        "{1|+-1/2}",
    ] {
        assert_eq!(v(name).to_string(), name);
    }
}

#[test]
fn an_error_points_at_the_fault() {
    for (text, fault, words) in [
        ("1 + 1/3", "1/3", "not dyadic"),
        ("0.1", "0.1", "not dyadic"),
        ("1/0", "1/0", "be 0"),
        ("{3|2|1}", "|", "ambiguous"),
        ("{1,2}", "{1,2}", "no `|`"),
        ("1 + {1|0", "{", "never closed"),
        ("(1}", "}", "`)` is missing"),
        ("1)", ")", "closes nothing"),
        ("1 +", "", "should follow"),
        ("{1,|0}", "|", "should stand here"),
        ("2 * 3", "*", "never multiplies"),
        ("1 2", "2", "put +"),
        ("4x4", "x4", "ruleset"),
        ("1 $", "$", "unexpected"),
        ("1 | 0", "|", "braces"),
        ("1 = 1", "=", "=="),
        ("v = 1", "=", "down"),
        ("^<0>", "<0>", "from 1"),
        ("1/2.*", ".", "integer"),
        ("G", "G", "plain value"),
        ("", "", "plain value"),
    ] {
        let error = text.parse::<Value>().unwrap_err();
        let said = format!("{error}; {}", error.help().unwrap_or_default());
        assert_eq!(&text[error.span()], fault, "{text}: {said}");
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn options_print_in_an_order_of_their_own() {
    let (first, second) = ("{77|{75|70}},{78|{74|69}}", "{78|{74|69}},{77|{75|70}}");
    assert_eq!(
        v(&format!("{{{first}|0}}")).to_string(),
        format!("{{{second}|0}}")
    );
    assert_eq!(v("{*,0|-1}").to_string(), "{0,*|-1}");
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn whatever_is_printed_reads_back(a in games(3), b in games(1)) {
        for game in [a, a + b, Value::switch(&[a, b]), a.tiny() + b.left_stop().into()] {
            prop_assert_eq!(v(&game.to_string()), game);
            prop_assert_eq!(v(&game.braces().to_string()), game);
            prop_assert_eq!(v(&format!("0 - {game}")), -game);
        }
    }

    #[test]
    fn any_text_is_a_value_or_an_error_within_it(text in proptest::collection::vec(proptest::sample::select(&[
        "{", "}", "|", ",", "(", ")", "+", "-", "±", "*", "^", "v", "<", ">", "[", "]", "1", "2", "/", ".",
        " ", "é", "x", "Tiny", "=", ";", "⇑", "#", "½",
    ]), 0..9).prop_map(|parts| parts.concat())) {
        if let Err(error) = text.parse::<Value>() {
            prop_assert!(text.get(error.span()).is_some());
        }
    }
}
