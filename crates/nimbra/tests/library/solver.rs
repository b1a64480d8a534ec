//! The solver against the reference tables, and against itself under every setting.

use std::time::Duration;

use nimbra::{
    Board, Budget, Game, Outcome, Player, Position, Ruleset, Settings, Solver, Stop, Term, Value,
};
use serde_json::Value as Json;

fn table(name: &str) -> String {
    let path = format!("{}/../../testdata/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn lines(name: &str) -> Vec<Json> {
    let table = table(name);
    table
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}

fn game(expression: &str) -> Game {
    expression.parse().unwrap()
}

fn solver(threads: usize, table_bytes: Option<usize>, pruning: bool) -> Solver {
    let mut settings = Settings::default();
    (settings.threads, settings.table_bytes, settings.pruning) = (threads, table_bytes, pruning);
    Solver::with_settings(settings)
}

/// The outcome, after checking that each winning move leaves the opponent lost.
fn outcome(solver: &Solver, game: &Game) -> Outcome {
    let [left, right] = Player::BOTH.map(|first| {
        let verdict = solver.solve(game, first);
        assert_eq!(verdict.wins, verdict.winning_move.is_some());
        if let Some(after) = verdict.winning_move {
            let typed = self::game(&after.to_string());
            assert!(
                !solver.solve(&typed, first.opponent()).wins,
                "{game} to {after}"
            );
        }
        verdict.wins
    });
    Outcome::from_first_moves(left, right)
}

fn assert_value_is(solver: &Solver, board: &str, record: &Json) {
    let value = solver.value(&game(&format!("domineering({board})")));
    assert_eq!(value, text(&record["value"]).parse().unwrap(), "{board}");
    assert_eq!(
        value.temperature().to_string(),
        text(&record["temperature"]),
        "{board}"
    );
    assert_eq!(value.mean().to_string(), text(&record["mean"]), "{board}");
    assert_eq!(
        value.outcome().to_string(),
        text(&record["outcome"]),
        "{board}"
    );
}

#[test]
fn domineering_values_are_the_reference_values() {
    let solver = Solver::new();
    for record in lines("domineering-values.jsonl") {
        assert_value_is(&solver, text(&record["grid"]), &record);
    }
    let published: Json = serde_json::from_str(&table("published.json")).unwrap();
    for (size, record) in published["domineering_values"]["boards"]
        .as_object()
        .unwrap()
    {
        assert_value_is(&solver, size, record);
    }
}

#[test]
fn domineering_winners_are_the_reference_winners() {
    check_reference_winners(0..500_000);
}

#[test]
#[ignore = "searches the thirteen hardest boards; run it with --release"]
fn hard_domineering_winners_are_the_reference_winners() {
    check_reference_winners(500_000..u64::MAX);
}

/// The boards are chosen by the nodes that Obsequi needed.
fn check_reference_winners(nodes: std::ops::Range<u64>) {
    let solver = Solver::new();
    let records = ["domineering-outcomes.jsonl", "domineering-values.jsonl"].map(lines);
    let is_chosen = |it: &&Json| nodes.contains(&it["obsequi_nodes"].as_u64().unwrap_or(0));
    for record in records.iter().flatten().filter(is_chosen) {
        let game = game(&format!("domineering({})", text(&record["grid"])));
        assert_eq!(
            outcome(&solver, &game).to_string(),
            text(&record["outcome"]),
            "{game}"
        );
    }
}

#[test]
fn domineering_rectangles_have_their_published_winners() {
    let published: Json = serde_json::from_str(&table("published.json")).unwrap();
    let solver = Solver::new();
    for (rows, letters) in published["domineering_outcomes"]["rows"]
        .as_object()
        .unwrap()
    {
        let rows: usize = rows.parse().unwrap();
        for (columns, letter) in (1..).zip(text(letters).chars()) {
            // Past these sizes, only the boards that a bound settles are quick.
            let is_small = rows * columns <= 48 || rows.max(columns) <= 8;
            let is_settled = match rows {
                1 | 3 => true,
                5 | 7 => columns % 2 == 0,
                9 | 11 => [8, 12].contains(&columns),
                _ => false,
            };
            if is_small || is_settled {
                let game = game(&format!("domineering({rows}x{columns})"));
                assert_eq!(
                    outcome(&solver, &game).to_string(),
                    letter.to_string(),
                    "{game}"
                );
            }
        }
    }
}

#[test]
fn cram_is_won_just_when_its_grundy_value_is_not_zero() {
    let solver = Solver::new();
    for record in lines("cram.jsonl") {
        let (grid, grundy) = (text(&record["grid"]), record["grundy"].as_u64().unwrap());
        if grid.matches('.').count() <= 30 {
            let game = game(&format!("cram({grid})"));
            assert_eq!(
                outcome(&solver, &game) == Outcome::Next,
                grundy != 0,
                "{game}"
            );
            assert_eq!(solver.value(&game), Value::nimber(grundy), "{game}");
        }
    }
}

/// Sums of the smaller reference boards of both rulesets and a plain value, with their values.
fn mixed_sums() -> Vec<(Game, Value)> {
    let small = |record: &Json| (10..=19).contains(&text(&record["grid"]).matches('.').count());
    let domineering: Vec<Json> = lines("domineering-values.jsonl")
        .into_iter()
        .filter(small)
        .collect();
    let cram = lines("cram.jsonl")
        .into_iter()
        .filter(small)
        .collect::<Vec<_>>();
    let plain = ["0", "*2", "{1|-1}", "-1/2", "^", "{2|{0|-3}}"];
    let sum = |((pair, cram), plain): ((&[Json], &Json), &&str)| {
        let [a, b] = [0, 1].map(|index| (text(&pair[index]["grid"]), text(&pair[index]["value"])));
        let (grid, grundy) = (text(&cram["grid"]), &cram["grundy"]);
        let game = game(&format!(
            "domineering({}) - domineering({}) + cram({grid}) + {plain}",
            a.0, b.0
        ));
        let value = self::game(&format!("({}) - ({}) + *{grundy} + {plain}", a.1, b.1));
        (game, Solver::new().value(&value))
    };
    (domineering
        .windows(2)
        .zip(cram.iter().cycle())
        .zip(plain.iter().cycle()))
    .map(sum)
    .take(60)
    .collect()
}

#[test]
fn sums_of_different_rulesets_are_solved_alike_under_every_setting() {
    let solvers = [
        solver(1, None, true),
        solver(3, Some(4096), true),
        solver(1, None, false),
    ];
    for (game, value) in mixed_sums() {
        for solver in &solvers {
            assert_eq!(outcome(solver, &game), value.outcome(), "{game}");
            assert_eq!(solver.value(&game), value, "{game}");
        }
        if let Some(after) = solvers[0].solve(&game, Player::Left).winning_move {
            assert!(
                game.moves(Player::Left).any(|option| option == after),
                "{game} to {after}"
            );
        }
    }
}

#[test]
fn threads_and_small_tables_change_neither_values_nor_moves() {
    let answers = |solver: Solver| {
        let moves = Player::BOTH.map(|first| solver.solve(&game("domineering(7x7) + *"), first));
        (moves, solver.value(&game("domineering(5x6, 3x10)")))
    };
    let expected = answers(solver(1, None, true));
    assert_eq!(answers(solver(4, None, true)), expected);
    assert_eq!(answers(solver(2, Some(64 << 10), true)), expected);
}

/// A built-in ruleset under another name, so that it gets the general search.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Disguised<R>(R);

impl<R: Ruleset<Position = Board>> Ruleset for Disguised<R> {
    type Position = Board;

    fn name(&self) -> &str {
        self.0.name()
    }

    fn write(&self, board: &Board) -> String {
        self.0.write(board)
    }

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        self.0.moves(board, player)
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn regions(&self, board: &Board) -> Vec<Board> {
        self.0.regions(board)
    }

    fn key(&self, board: &Board) -> nimbra::Key<Board> {
        self.0.key(board)
    }
}

#[test]
fn the_general_search_agrees_with_the_tuned_ones() {
    let disguise = |term: &Term| match term {
        Term::Position(position) => {
            let board = position.board().unwrap().clone();
            let disguised = match position.is_impartial() {
                true => Position::new(Disguised(nimbra::Cram), board),
                false => Position::new(Disguised(nimbra::Domineering), board),
            };
            Term::Position(if position.is_negated() {
                -disguised
            } else {
                disguised
            })
        }
        _ => term.clone(),
    };
    let solver = Solver::new();
    for (game, value) in mixed_sums().into_iter().take(25) {
        let game: Game = game.terms().iter().map(disguise).collect();
        assert_eq!(outcome(&solver, &game), value.outcome(), "{game}");
        assert_eq!(solver.value(&game), value, "{game}");
    }
}

#[test]
fn boards_wider_than_any_word_have_their_values() {
    let solver = Solver::new();
    for (expression, value) in [
        ("domineering(1x256)", "-128"),
        ("domineering(1x300)", "-150"),
        ("domineering(2001x1)", "1000"),
        ("cram(1x64)", "*4"),
        ("domineering(8x8) - domineering(8x8) + cram(9x9, 9x9)", "0"),
    ] {
        assert_eq!(
            solver.value(&game(expression)),
            value.parse().unwrap(),
            "{expression}"
        );
    }
}

#[test]
fn a_large_value_settles_a_board_that_is_out_of_reach() {
    let solver = Solver::new();
    for expression in [
        "domineering(13x13) + 20",
        "cram(9x11) + 1/2",
        "domineering(12x12) + 100000000000000000000",
    ] {
        assert!(
            !solver.solve(&game(expression), Player::Right).wins,
            "{expression}"
        );
    }
}

#[test]
fn a_stopped_solver_gives_no_answer_and_stays_usable() {
    let solver = Solver::new();
    let budget = || Budget::unlimited().with_timeout(Duration::from_millis(50));
    assert_eq!(
        budget().run(|| solver.value(&game("domineering(8x8)"))),
        Err(Stop::Time)
    );
    assert_eq!(
        budget().run(|| solver.solve(&game("domineering(12x12)"), Player::Left)),
        Err(Stop::Time)
    );
    assert_eq!(solver.value(&game("domineering(5x5)")), Value::ZERO);
}

#[test]
fn many_regions_have_the_winner_of_their_sum() {
    let records = lines("domineering-values.jsonl");
    let sized = |squares: std::ops::RangeInclusive<usize>| -> Vec<(String, Value)> {
        let fits = |record: &&Json| squares.contains(&text(&record["grid"]).matches('.').count());
        let read = |it: &Json| {
            (
                text(&it["grid"]).into(),
                text(&it["value"]).parse().unwrap(),
            )
        };
        records.iter().filter(fits).map(read).collect()
    };
    let (solver, large) = (Solver::new(), sized(29..=32));
    for (index, boards) in sized(6..=11).windows(6).step_by(2).enumerate() {
        let boards = [boards, &large[..index % 2]].concat();
        let total: Value = boards.iter().map(|(_, value)| *value).sum();
        let grids = boards.iter().map(|(grid, _)| grid.as_str());
        let sum = game(&format!(
            "domineering({})",
            grids.collect::<Vec<_>>().join(", ")
        ));
        for lead in ["-3", "-1/2", "0", "1", "2"] {
            let beside = lead.parse::<Value>().unwrap() - total.mean().into();
            let game = sum.clone() + beside.into();
            assert_eq!(
                outcome(&solver, &game),
                (total + beside).outcome(),
                "{game}"
            );
        }
    }
}

#[test]
fn sums_that_are_too_long_to_play_out_have_winners() {
    let hot: Vec<String> = (1..200)
        .map(|n| format!("{{{n}/128|{{-{n}/256|-2}}}}"))
        .collect();
    let hot = hot.join(" + ");
    let solver = Solver::new();
    for (expression, expected) in [
        (format!("{hot} + 1000"), Outcome::Left),
        (format!("{hot} + domineering(7x7) - 1000"), Outcome::Right),
        ("domineering(5x5) + ^1000000000".into(), Outcome::Left),
        ("domineering(4x5) + v1000000".into(), Outcome::Left),
        ("*1000000000000 + {1|-1}".into(), Outcome::Next),
        ("domineering(12x12, 12x12) + 1".into(), Outcome::Left),
        ("domineering(100000x1)".into(), Outcome::Left),
        ("cram(24x24)".into(), Outcome::Previous),
        ("cram(2x201)".into(), Outcome::Next),
    ] {
        let budget = Budget::unlimited().with_timeout(Duration::from_secs(60));
        let found = budget.run(|| outcome(&solver, &game(&expression)));
        assert_eq!(found, Ok(expected), "{expression}");
    }
}

#[test]
fn a_piece_on_a_board_of_dominoes_is_a_wall() {
    for picture in [
        "..x..",
        "...o...|###.###",
        "..x..|..o..",
        "...x..|.o.x..|...o.#",
    ] {
        let board: Board = picture.parse().unwrap();
        let cram = Position::new(nimbra::Cram, board.clone());
        for position in [cram, Position::new(nimbra::Domineering, board)] {
            let walled = game(
                &position
                    .to_string()
                    .replace(picture, &picture.replace(['x', 'o'], "#")),
            );
            let (game, [own, other]) = (Game::from(position), [(); 2].map(|()| Solver::new()));
            assert_eq!(own.value(&game), other.value(&walled), "{game}");
            assert_eq!(outcome(&own, &game), outcome(&other, &walled), "{game}");
            for first in Player::BOTH {
                let [found, due] = [
                    own.solve_misere(&game, first),
                    other.solve_misere(&walled, first),
                ];
                assert_eq!(found.wins, due.wins, "{game}");
            }
        }
    }
}

#[test]
fn claims_of_a_value_and_of_a_winning_move_spare_the_whole_search() {
    let [sum, region] =
        ["cram(3x9) + cram(3x5) + *2", "-domineering(4x6)"].map(|it| it.parse::<Game>().unwrap());
    let answers = |it: &Solver| (it.solve(&sum, Player::Left), it.value(&region));
    let (first, second) = (Solver::new(), Solver::new());
    first.resume([]);
    let expected = answers(&first);
    let mut claims = first.claims();
    claims.retain(|it| it.game == sum || matches!(it.finding, nimbra::Finding::Value(_)));
    second.resume(claims);
    assert_eq!(answers(&second), expected);
    assert_eq!(second.progress().nodes, 1);
}

/// Hot values with a few infinitesimals in them, from the reference table.
fn hot_values() -> Vec<Value> {
    let records = lines("domineering-values.jsonl");
    let small = |record: &&Json| (7..=13).contains(&text(&record["grid"]).matches('.').count());
    let values = (records.iter().filter(small)).map(|it| text(&it["value"]).parse().unwrap());
    values.filter(|it: &Value| !it.is_number()).collect()
}

#[test]
fn the_search_of_many_values_agrees_with_their_canonical_sum() {
    let (values, solvers) = (
        hot_values(),
        [solver(1, None, true), solver(2, Some(1024), true)],
    );
    let small = [
        "^",
        "*2",
        "Tiny(1)",
        "{1|{0|-2}}",
        "{{3|*}|v}",
        "{0|{*|-1}}",
    ];
    let small = small.map(|it| it.parse::<Value>().unwrap());
    for seed in 0..120 {
        let pick = |index: usize| values[(seed * 31 + index * index * 7) % values.len()];
        let terms: Vec<Value> = (0..3 + seed % 4)
            .map(pick)
            .chain([small[seed % 6]])
            .collect();
        let total: Value = terms.iter().sum();
        let sum: Game = terms.iter().map(|&it| Term::Value(it)).collect();
        let solver = &solvers[seed % 2];
        assert_eq!(solver.mean(&sum), total.mean(), "{sum}");
        for (first, stop) in Player::BOTH
            .into_iter()
            .zip([total.left_stop(), total.right_stop()])
        {
            assert_eq!(solver.stop(&sum, first), stop, "{sum}");
            let tied = sum.clone() - Value::from(stop.clone()).into();
            let expected = (total - stop.into()).outcome();
            assert_eq!(solver.outcome(&tied), expected, "{tied}");
            assert_eq!(outcome(solver, &tied), expected, "{tied}");
        }
    }
}

#[test]
fn the_endgame_names_the_best_of_all_moves() {
    let (solver, sums) = (
        Solver::new(),
        mixed_sums().into_iter().take(12).map(|it| it.0),
    );
    let odd = [
        "domineering(2x2, 2x2)",
        "domineering(1x2) + 1/2",
        "form({0,*,-1|*}) + {1|-1} + {2|0} - 1",
        "0",
    ];
    for game in sums.chain(odd.map(game)) {
        let endgame = nimbra::Endgame::of(&game, &solver);
        assert!((endgame.ranking).is_sorted_by(|a, b| a.temperature >= b.temperature));
        for (player, start) in Player::BOTH.into_iter().zip([endgame.left, endgame.right]) {
            let result = |option: &Game| {
                let value = solver.value(option);
                let value = if player == Player::Left {
                    value
                } else {
                    -value
                };
                (value >= Value::ZERO, value.right_stop())
            };
            let best = game.moves(player).map(|it| result(&it)).max();
            assert_eq!(start.option.as_ref().map(result), best, "{game}");
            assert_eq!(start.wins, best.is_some_and(|it| it.0), "{game}");
        }
    }
}

/// The answer of `ask` on one thread, and the nodes that it took.
fn cost<T>(ask: impl FnOnce(&Solver) -> T) -> (T, u64) {
    let solver = solver(1, None, true);
    (ask(&solver), solver.progress().nodes)
}

#[test]
fn a_sum_costs_little_more_than_its_easy_route() {
    for (part, rest) in [
        ("domineering(4x8)", "domineering(5x8)"),
        ("domineering(1x41) + 20", "clobber(xoxoxoxoxoxoxoxoxoxo)"),
        ("col(1x30)", "domineering(5x6)"),
    ] {
        let solve = |solver: &Solver, part: Game| solver.solve(&(part + game(rest)), Player::Left);
        let easy = cost(|it| solve(it, it.value(&game(part)).into()).wins);
        let whole = cost(|it| solve(it, game(part)).wins);
        assert_eq!(whole.0, easy.0, "{part} + {rest}");
        assert!(
            whole.1 <= 3 * easy.1 + 20_000,
            "{part} + {rest}: {whole:?} beside {easy:?}"
        );
    }
}

#[test]
fn bounds_settle_a_sum_of_regions_that_are_too_hard_to_value() {
    let sum = game("domineering(11x11) + cram(9x11) + clobber(xoxoxo|oxoxox|xoxoxo|oxoxox) + 40");
    assert_eq!(Solver::new().outcome(&sum), Outcome::Left);
}

#[test]
fn a_corridor_has_few_positions() {
    let bends = "|########.|.........|.########|.........".repeat(4);
    let (value, nodes) = cost(|it| it.value(&game(&format!("domineering(.........{bends})"))));
    assert_eq!(value, Value::from(-28));
    assert!(nodes < 500_000, "{nodes}");
}
