//! Coin games and heap games as terms: the solver, which plays them, agrees with their theory.

use nimbra::coins::{Arrangement, CoinGame};
use nimbra::heaps::{HeapRule, HeapValues};
use nimbra::{Game, Player, Scope, Solver, Value};

fn read(text: &str) -> Game {
    Scope::new().literal_game(text).unwrap()
}

/// The value from the moves alone.
fn by_play(game: &Game) -> Value {
    let options: Vec<Value> = game
        .moves(Player::Left)
        .map(|it| Solver::new().value(&it))
        .collect();
    Value::from_options(&options, &options)
}

#[test]
fn heaps_have_their_grundy_values() {
    for name in ["nim", "kayles", "grundy", "0.137", "4.3", "{2,5,6}"] {
        let rule: HeapRule = name.parse().unwrap();
        let expected = Value::nimber(HeapValues::new(rule.clone()).grundy(&[7, 12]).unwrap());
        let game = Game::from(rule.position(&[7, 12]));
        assert_eq!(by_play(&game), expected, "{name}");
        assert_eq!(
            Solver::new().value(&read(&game.to_string())),
            expected,
            "{game}"
        );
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
        assert_eq!(by_play(&game), expected, "{name}");
        assert_eq!(
            Solver::new().value(&read(&game.to_string())),
            expected,
            "{game}"
        );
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
