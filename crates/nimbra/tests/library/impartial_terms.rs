//! Coin games and heap games as terms: the solver, which plays them, agrees with their theory.

use nimbra::coins::{Arrangement, CoinGame};
use nimbra::heaps::{HeapRule, HeapValues};
use nimbra::{Game, Player, Scope, Settings, Solver, Value};

fn read(text: &str) -> Game {
    Scope::new().literal_game(text).unwrap()
}

/// The solver agrees with `expected` from the moves alone, and from the game's text by theorem.
fn assert_worth(game: &Game, expected: Value) {
    let mut settings = Settings::default();
    settings.pruning = false;
    assert_eq!(
        Solver::with_settings(settings).value(game),
        expected,
        "{game}"
    );
    assert_eq!(
        Solver::new().value(&read(&game.to_string())),
        expected,
        "{game}"
    );
}

#[test]
fn heaps_have_their_grundy_values() {
    for name in ["nim", "kayles", "grundy", "0.137", "4.3", "{2,5,6}"] {
        let rule: HeapRule = name.parse().unwrap();
        let expected = Value::nimber(HeapValues::new(rule.clone()).grundy(&[7, 12]).unwrap());
        let game = Game::from(rule.position(&[7, 12]));
        assert_worth(&game, expected);
    }
}

#[test]
fn coins_have_their_grundy_values() {
    let positions = [
        ("moebius", "HTTHTH"),
        ("turtles by ruler", "HTT|TTH"),
        ("1-2 by 2 by 1+", "HT|TH||TT|TH"),
    ];
    for (name, picture) in positions {
        let rules: CoinGame = name.parse().unwrap();
        let coins = Arrangement::read(picture, rules.rules().len()).unwrap();
        let expected = Value::nimber(rules.table(coins.shape()).unwrap().grundy(&coins));
        let game = Game::from(rules.position(coins).unwrap());
        assert_worth(&game, expected);
    }
}

#[test]
fn a_winning_move_in_a_mixed_sum_reads_back_as_a_loss() {
    let solver = Solver::new();
    for other in [
        "nim(6)",
        "kayles(11)",
        "heaps(wythoff: 4 4)",
        "coins(ruler: TTTH)",
    ] {
        let game = read(&format!("cram(2x3) + heaps(0.07: 4) + {other}"));
        let after = solver.solve(&game, Player::Left).winning_move.unwrap();
        assert_eq!(
            solver.value(&read(&after.to_string())),
            Value::ZERO,
            "{after}"
        );
    }
}

#[test]
fn games_far_past_search_are_won_by_their_theorems() {
    let grid = ["HTHHTTHTHHHTHTTHHTHT"; 21].join("|");
    let games = [
        "nim(1000000000000, 999999999999) + cram(3x4)".to_owned(),
        "kayles(1000000000000) - heaps(wythoff: 300 200)".to_owned(),
        format!("coins(swirling-tartans: {grid}) + nim(5)"),
        format!("coins(rugs: {grid}) + domineering(2x2)"),
    ];
    let solver = Solver::new();
    for game in games.map(|text| read(&text)) {
        let after = solver.solve(&game, Player::Left).winning_move.unwrap();
        assert!(
            !solver.solve(&read(&after.to_string()), Player::Right).wins,
            "{after}"
        );
    }
}

#[test]
fn a_move_found_by_theorem_is_one_of_the_games_moves() {
    for text in [
        "kayles(7) - nim(3) + 1/2",
        "coins(ruler: HTHH) + *300",
        "nim(300) + heaps(0.07: 9) + ^",
    ] {
        let game = read(text);
        let after = Solver::new()
            .solve(&game, Player::Left)
            .winning_move
            .unwrap();
        assert!(
            game.moves(Player::Left).any(|option| option == after),
            "{after}"
        );
    }
}
