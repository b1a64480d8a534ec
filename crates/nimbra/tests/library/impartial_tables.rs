//! Nim products, rows of coins and heap games against the published tables.

use nimbra::Nimber;
use nimbra::coins::{CoinRule, Turns};
use nimbra::heaps::HeapValues;
use serde_json::Value as Json;

fn published(section: &str) -> Json {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/published.json");
    let all: Json = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    all[section].clone()
}

/// A list of numbers, or of strings of digits.
fn numbers(list: &Json) -> Vec<u64> {
    let number = |item: &Json| item.to_string().trim_matches('"').parse().unwrap();
    list.as_array().unwrap().iter().map(number).collect()
}

fn assert_starts(values: &HeapValues, expected: &Json) {
    for (heap, value) in (0..).zip(numbers(expected)) {
        assert_eq!(values.get(heap), Some(value), "{} at {heap}", values.rule());
    }
}

fn assert_octal_game(code: &str, game: &Json) {
    let mut values = HeapValues::new(code.parse().unwrap());
    values
        .extend_to(game["heaps_computed"].as_u64().unwrap())
        .unwrap();
    assert_starts(&values, &game["values"]);
    let period = values.period();
    assert_eq!(
        period.map(|it| it.length),
        game["period"].as_u64(),
        "{code}"
    );
    assert_eq!(
        period.map(|it| it.preperiod),
        game["preperiod"].as_u64(),
        "{code}"
    );
}

const LONG_RUNS: [&str; 2] = ["0.376", "0.354"];

#[test]
fn nim_products() {
    let data = published("nim_multiplication");
    let product = |a: u64, b: u64| (Nimber::from(a) * Nimber::from(b)).to_u64().unwrap();
    for (a, row) in (0..).zip(data["table"].as_array().unwrap()) {
        assert_eq!(Vec::from_iter((0..16).map(|b| product(a, b))), numbers(row));
    }
    for entry in data["products"].as_array().unwrap().iter().map(numbers) {
        assert_eq!(product(entry[0], entry[1]), entry[2]);
    }
}

#[test]
fn rows_of_coins() {
    for (name, game) in published("coin_turning_games")["games"]
        .as_object()
        .unwrap()
    {
        let rule: Turns = name.parse().unwrap();
        let expected: Vec<Nimber> = numbers(&game["values"])
            .into_iter()
            .map(Into::into)
            .collect();
        assert_eq!(rule.values(expected.len()), Ok(expected), "{name}");
        assert_eq!(game["first_index"], rule.first_index(), "{name}");
    }
}

#[test]
fn grundys_game() {
    let mut values = HeapValues::new("grundy".parse().unwrap());
    values.extend_to(100).unwrap();
    assert_starts(&values, &published("grundys_game")["values"]);
    assert_eq!(values.rule().moves(92_679).count(), 46_339);
}

#[test]
fn octal_games() {
    for (code, game) in published("octal_games")["games"].as_object().unwrap() {
        if !LONG_RUNS.contains(&code.as_str()) {
            assert_octal_game(code, game);
        }
    }
}

#[test]
#[ignore = "values 25 million heaps; run it with --release"]
fn octal_games_with_late_periods() {
    for code in LONG_RUNS {
        assert_octal_game(code, &published("octal_games")["games"][code]);
    }
}
