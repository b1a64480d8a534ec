//! Proofs of the solver's answers, and the checker against the solver.

use nimbra::proof::{Proof, ProofError, Report, verify};
use nimbra::{Answer, Board, Claim, Convention, Finding, Game, NamedRuleset, Player, Scope};
use nimbra::{Settings, Solver, Square, Value};
use nimbra_verify::{Checker, Line, Meter, Step};

fn solver() -> Solver {
    let mut settings = Settings::default();
    settings.threads = 1;
    Solver::with_settings(settings)
}

fn text(mut proof: Proof, solver: &Solver) -> String {
    let mut bytes = Vec::new();
    proof.text = true;
    (proof.write(solver, &mut bytes)).unwrap_or_else(|error| panic!("{proof:?}: {error}"));
    String::from_utf8(bytes).unwrap()
}

fn is_true(expression: &str, solver: &Solver) -> bool {
    let answers = Scope::new().run(expression, solver).expect(expression);
    matches!(answers[..], [.., Answer::Truth(true)])
}

/// Writes and checks a proof. In normal play, the solver must agree with the claim as it is printed.
fn proved(proof: Proof, solver: &Solver) -> Report {
    let report = verify(text(proof, solver).as_bytes()).unwrap();
    assert_eq!(report.failure, None);
    let claim = &report.claim.as_ref().unwrap().expression;
    assert!(
        claim.contains("misère") || is_true(claim, solver),
        "{claim}"
    );
    report
}

/// Small games of all the short rulesets, with what is peculiar to each.
const GAMES: &str = "
    domineering(..#.|....|#...); cram(3x4); amazons(x..|.#.|..o); clobber(xoxo|oxox); \
    cannibal-clobber(xox|oo.); nogo(x..|.#o|...); konane(xo.o.|ox..o|.o.x.); fission(.....|.x.x.|.....); \
    col(x..|...|#.o); snort(...|.o.); col([a-b-c-d, b:x, d:right, e]); snort([01-1-2-3, 3:#]); \
    node-kayles(...|.#.|x..); node-kayles(cycle(7)); arc-kayles([a-b-c:blue, c-d:red, d-d, d-e-a]); \
    chomp([4, 3, 1]); toads-and-frogs(TT..FF.); gen-toads(1 2 2 1: xx..o.o); gen-toads(2 3 1 0: x...xo.o); \
    elephants(x.x..o.o); push(.xo.xo); shove(xo.xo); toppling-dominoes(xoeoxx); \
    ski-jumps(.L..|.Rl.|...r); gen-king-dirt(1 1 1: x..|.#.); gen-king-dirt(1 0 0: ...|..o); \
    sheep(3 0 0 | 0 1 0 | 0 0 -3); cutcake(3x4 1x2); maundy-cake(4x3); \
    hackenbush([0-a:blue, a-b:red, b-0:green, b-c:red, 0-0:blue]); hackenbush(LRRL); \
    impartial(toppling-dominoes(xoxo)); impartial(clobber(xox|oxo)); dicotic(domineering(3x3)); \
    dicotic(domineering(1x2) + 1); nim(2, 3); kayles(5, 2); heaps(0.137: 7); heaps(C.3F: 5); \
    heaps(grundy: 9); heaps(wythoff: 3 4); heaps(subtraction 2 4-6 squares: 11); \
    heaps(all-but 3k+1 primes: 9); heaps(subtraction fibonacci cubes powers-of-3 triangular: 9); \
    partizan-subtraction({1,3|even}: 6 2); coins(mock-turtles: THTH); coins(grunt: TTTTTHH); \
    coins(2-3 consecutive: HTTHH); coins(turtles by ruler: HT|TH); coins(twins by ruler by turtles: TT|TH||HT|TH); \
    domineering(2x3) - clobber(xoxo) + {1|*} + ^; form({0, domineering(2x2) + 1|-cram(1x2)})";

fn games() -> impl Iterator<Item = Game> {
    GAMES
        .split("; ")
        .map(|it| Scope::new().game(it, &solver()).expect(it))
}

#[test]
fn every_short_ruleset_has_proofs_of_each_kind() {
    for ruleset in NamedRuleset::all().iter().filter(|it| !it.can_loop()) {
        assert!(
            GAMES.contains(&format!(" {}(", ruleset.name())),
            "{}",
            ruleset.name()
        );
    }
    let (solver, mut random) = (solver(), fastrand::Rng::with_seed(1));
    for mut game in games() {
        for turn in 0..3 {
            proved(Proof::of_value(&game), &solver);
            proved(Proof::of_winner(&game, None, false), &solver);
            for misere in [false, true].into_iter().filter(|_| turn > 0) {
                let mut proof = Proof::of_winner(&game, Some(Player::BOTH[turn % 2]), misere);
                proof.from_definitions = turn == 2 || !misere;
                let is_bare = proof.from_definitions;
                assert!(proved(proof, &solver).theorems.iter().count() == 0 || !is_bare);
            }
            let options = Vec::from_iter(game.moves(Player::BOTH[turn % 2]));
            game = random.choice(options).unwrap_or(game);
        }
    }
}

#[test]
fn larger_games_use_the_theorems() {
    let cases = [
        ("domineering(6x7)", "packing"),
        ("domineering(13x40)", "cut"),
        ("domineering(2x15) - domineering(3x7)", "regions"),
        ("cram(20x20)", "mirror"),
        ("clobber(xoxo|oxox|xo..)", "regions"),
        (
            "amazons(x...|....|...o) - amazons(x...|....|...o)",
            "cancel",
        ),
        (
            "{9|0} + {7|-3} + {4|-5*} + {2|-8} + {3|{1|-6}} + domineering(2x3)",
            "mean",
        ),
        ("kayles(100) + nim(123456789012, 5)", "values"),
        ("coins(rugs: HTTH|TTHT|THTH)", "heads"),
    ];
    for (game, theorem) in cases {
        let (solver, game) = (solver(), game.parse().unwrap());
        let report = proved(Proof::of_winner(&game, Some(Player::Left), false), &solver);
        assert!(
            report.theorems.iter().any(|it| it.name() == theorem),
            "{game}"
        );
    }
    let game = "domineering(3x3)".parse().unwrap();
    let mut proof = Proof::of_value(&game);
    proof.from_definitions = true;
    assert_eq!(proved(proof, &solver()).theorems.iter().count(), 0);
    proved(
        Proof::of_value(&"domineering(4x6)".parse().unwrap()),
        &solver(),
    );
}

#[test]
fn what_has_no_proof_is_refused_at_once() {
    let refusal = |text| {
        let game = Scope::new().any_game(text, &solver()).unwrap();
        Proof::of_value(&game).check().unwrap_err()
    };
    assert!(matches!(refusal("on + 1"), ProofError::Loopy));
    for text in [
        "kayles(100000)",
        "1/1099511627776",
        "100000000 + *",
        "cram(300x300)",
    ] {
        assert!(matches!(refusal(text), ProofError::OutOfReach(_)), "{text}");
    }
}

#[test]
fn a_solver_that_is_made_unsound_gets_no_proof() {
    for text in [
        "domineering(4x5)",
        "cram(3x6)",
        "toads-and-frogs(TTT...FFF)",
    ] {
        let game: Game = text.parse().unwrap();
        for error in [Value::STAR, Value::UP, Value::from(-1)] {
            let (wrong, unsound) = (solver().value(&game) + error, solver());
            unsound.resume([Claim::new(
                game.clone(),
                Convention::Normal,
                Finding::Value(wrong),
                0,
            )]);
            assert_eq!(unsound.value(&game), wrong);
            let result = Proof::of_value(&game).write(&unsound, Vec::new());
            assert!(
                matches!(result, Err(ProofError::Unproved(_))),
                "{text} {error}: {result:?}"
            );
        }
    }
}

#[test]
fn lemmas_about_the_options_merge_into_one_proof() {
    for (game, first) in [
        ("domineering(5x5)", Player::Left),
        ("cram(3x6) + 1/2 - 1/2", Player::Right),
    ] {
        let game: Game = game.parse().unwrap();
        let write = |it: Game| {
            text(
                Proof::of_winner(&it, Some(first.opponent()), false),
                &solver(),
            )
        };
        let lemmas = Vec::from_iter(game.moves(first).map(write));
        let (mut proof, cold) = (Proof::of_winner(&game, Some(first), false), solver());
        proof.lemmas = lemmas.iter().map(String::as_bytes).collect();
        let merged = text(proof.clone(), &cold);
        assert_eq!(cold.progress().nodes, 0);
        assert!(merged.rsplit("claim").next().unwrap().lines().count() < 3 + 2 * lemmas.len());
        proved(proof.clone(), &cold);
        proof.lemmas[1] = b"nimbra proof 1\ngame 0 = nim(1)\nclaim 0 >= zero\nsum\nend\n";
        assert!(matches!(
            proof.write(&cold, Vec::new()),
            Err(ProofError::Lemma(1, _))
        ));
    }
}

#[test]
fn a_proof_that_is_tampered_with_proves_nothing_false() {
    let (solver, mut random, mut refused) = (solver(), fastrand::Rng::with_seed(2), 0);
    let swaps = [
        (".", "#"),
        ("x", "o"),
        ("==", ">"),
        ("<>", "=="),
        ("<>", "<"),
        ("|", " 0|"),
        ("1", "2"),
        ("0", "1"),
    ];
    let more = [
        "domineering(4x5)",
        "domineering(3x6) + 2",
        "cram(3x6)",
        "clobber(xoxo|oxox|xo..)",
    ];
    for game in games().take(6).chain(more.map(|it| it.parse().unwrap())) {
        let proofs = [Proof::of_value(&game), Proof::of_winner(&game, None, false)];
        for original in proofs.map(|it| text(it, &solver)) {
            for _ in 0..60 {
                let mut lines = Vec::from_iter(original.lines().map(String::from));
                let claim = lines.iter().position(|it| it.starts_with("claim")).unwrap();
                // First the claim is changed, and then the steps, in the hope of mending it.
                let (at, (old, new)) = (random.usize(1..=claim), random.choice(swaps).unwrap());
                lines[at] = lines[at].replacen(old, new, 1);
                for _ in 0..random.usize(0..3) {
                    let [a, b] = [(); 2].map(|()| random.usize(claim..lines.len() - 1));
                    match random.bool() {
                        true if a > claim => drop(lines.remove(a)),
                        _ => lines.insert(a + 1, lines[b].clone()),
                    }
                }
                match verify(lines.join("\n").as_bytes()) {
                    Ok(Report {
                        failure: None,
                        claim: Some(claim),
                        ..
                    }) => {
                        assert!(is_true(&claim.expression, &solver), "{}", claim.expression);
                    }
                    _ => refused += 1,
                }
            }
        }
    }
    assert!(refused > 600, "{refused}");
}

/// No theorem of the checker's proves what the value of a random board contradicts.
#[test]
fn no_step_proves_a_false_goal() {
    let (solver, mut random, mut accepted) = (solver(), fastrand::Rng::with_seed(3), 0);
    for round in 0..400 {
        let (rows, columns) = (random.usize(2..7), random.usize(2..7));
        let mut free = vec![true; rows * columns];
        while free.iter().filter(|&&it| it).count() > 16 - round % 5 {
            free[random.usize(..rows * columns)] = false;
        }
        let square = |row, column| {
            [Square::Blocked, Square::Free][usize::from(free[row * columns + column])]
        };
        let board = Board::from_fn(rows, columns, square);
        let value = solver.value(&format!("domineering({board})").parse().unwrap());
        let near = (value.mean().floor().to_i64().unwrap() * 4) + random.i64(-8..4);
        let (top, bottom) = (near + random.i64(0..6), near - random.i64(0..6));
        let form = random
            .choice([
                (2, format!("{near}/4")),
                (3, format!("{{{top}/4|{bottom}/4}}")),
            ])
            .unwrap();
        for (relation, first) in [("|>", true), (">=", false)] {
            let difference = value - form.1.parse::<Value>().unwrap();
            let wins = difference.wins_moving_first(Player::BOTH[usize::from(!first)]) == first;
            let mut checker = Checker::new(Meter::new(1 << 26, || ()));
            let lines = format!(
                "game 0 = number {top}/4; game 1 = number {bottom}/4; game 2 = number {near}/4; \
                 game 3 = form 0|1; game 4 = domineering({board}); lemma 4 {relation} {}; evaluate 1",
                form.0
            );
            let lines = Vec::from_iter(lines.split("; ").map(|it| Line::read(it).unwrap()));
            for step in (0..4).map(Step::Bound).chain([Step::Sum]) {
                if checker.goal().is_none() {
                    lines.iter().for_each(|it| checker.read(it).unwrap());
                }
                let holds = checker.step(step).is_ok();
                assert!(
                    holds == wins || wins && step != Step::Sum,
                    "{board} {relation} {}: {step:?}",
                    form.1
                );
                accepted += usize::from(holds && step != Step::Sum);
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}
