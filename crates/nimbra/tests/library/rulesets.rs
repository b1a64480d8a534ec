//! The built-in rulesets against reference values, and against plain recursion that neither
//! splits nor uses symmetry; and the checker against rulesets with planted faults.

use std::collections::HashMap;

use nimbra::heaps::{HeapRule, HeapValues};
use nimbra::{
    Budget, Game, Key, NamedRuleset, Player, Position, ReadError, Ruleset, RulesetError, Settings,
    Solver, Stop, Term, Value,
};
use proptest::prelude::RngExt as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

fn read(ruleset: &str, text: &str) -> Result<Position, ReadError> {
    NamedRuleset::find(ruleset).unwrap().read(text)
}

fn solver() -> Solver {
    let mut settings = Settings::default();
    settings.threads = 1;
    Solver::with_settings(settings)
}

#[test]
fn the_reference_values_are_found() {
    let solver = solver();
    for line in include_str!("../../../../testdata/rulesets.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| case[name].as_str().unwrap();
        let position = read(field("ruleset"), field("position")).unwrap();
        assert_eq!(
            solver.value(&position.into()),
            field("value").parse().unwrap(),
            "{line}"
        );
    }
}

#[test]
fn graphs_and_impartial_versions_have_their_textbook_values() {
    for (game, value) in [
        ("hackenbush(LRRL)", "3/8"),
        ("hackenbush(EEE)", "*3"),
        ("hackenbush([0-a:green, a-b:blue])", "^*"),
        ("hackenbush([ground-a-b-ground:green])", "*"),
        ("hackenbush([0-0:red, 0-a:blue, 0-a:blue, a-a:red])", "0"),
        ("snort([a-b-c])", "+-2"),
        ("snort([hub-a, hub-b, hub-c, hub-d])", "+-4"),
        ("snort([a-b, a:x])", "1"),
        ("col([a-b, a:left])", "1/2"),
        ("col([a])", "*"),
        ("snort([a-b\n# the next edge, b-c\nb-c])", "+-2"),
        ("ToadsAndFrogs(\"t.tf\")", "1/2"),
        ("toppling-dominoes(X#X)", "{1,*,{0,*|0}|1}"),
        ("toppling-dominoes(xex)", "{1,*,{0,*|0}|1}"),
        ("cutcake(4x9) + cutcake(2x8 3x1)", "2"),
        ("maundy-cake(999x1000)", "6"),
        ("push(..ox)", "15/8"),
        ("shove(xox)", "9/4"),
        ("ski-jumps(.L...|.R...|.....)", "5/2"),
        ("ski-jumps(L....|....R|.....)", "1/2"),
        ("partizan-subtraction({1|2}: 2)", "{1|0}"),
        ("partizan-subtraction({odd}, {all-but 1}: 1)", "1"),
        ("gen-toads(1,1,1,0: t.tf) - toads-and-frogs(t.tf)", "0"),
        ("gen-toads(2 3 0 0: x....)", "2"),
        ("gen-toads(1 1 1 1: xx.)", "2"),
        ("elephants(x.o)", "*"),
        ("cannibal-clobber(xx)", "1"),
        ("gen-king-dirt(1 0 1: ...)", "3"),
        ("sheep(3 0 0)", "2"),
        ("sheep(0 2 | 0 1) + sheep(-2 1 | 1 0)", "1"),
        ("dicotic(domineering(1x2, 2x1))", "*"),
        ("dicotic({1|{2|3}})", "^"),
        ("impartial(3)", "*"),
        ("impartial(toppling-dominoes(xoxo))", "*4"),
        ("impartial(hackenbush LRL)", "*3"),
        ("impartial(domineering(2x3)) + cram(2x3)", "0"),
    ] {
        let found = solver().value(&game.parse().unwrap());
        assert_eq!(found, value.parse().unwrap(), "{game}");
    }
}

/// The value, and whether each player wins in misère play moving first, from the moves alone.
fn plain(
    position: &Position,
    seen: &mut HashMap<Position, (Value, [bool; 2])>,
) -> (Value, [bool; 2]) {
    if let Some(&known) = seen.get(position) {
        return known;
    }
    let [(left, left_wins), (right, right_wins)] = Player::BOTH.map(|player| {
        let options: Vec<_> = position
            .moves(player)
            .iter()
            .map(|it| plain(it, seen))
            .collect();
        let wins = options.is_empty() || options.iter().any(|it| !it.1[player.opponent() as usize]);
        (options.iter().map(|it| it.0).collect::<Vec<_>>(), wins)
    });
    let known = (Value::from_options(&left, &right), [left_wins, right_wins]);
    seen.insert(position.clone(), known);
    known
}

fn agrees_with_plain_recursion(position: &Position, solver: &Solver) {
    let mut seen = HashMap::new();
    let (value, misere) = plain(position, &mut seen);
    let game = Game::from(position.clone());
    assert_eq!(
        game.to_string().parse::<Game>().unwrap().to_string(),
        game.to_string()
    );
    for player in Player::BOTH {
        let verdict = solver.solve(&game, player);
        assert_eq!(verdict.wins, value.wins_moving_first(player), "{game}");
        if let Some(after) = verdict.winning_move {
            let [Term::Position(option)] = after.terms() else {
                panic!("{after} is not one position");
            };
            assert!(position.moves(player).contains(option), "{game} to {after}");
            let left = plain(option, &mut seen).0;
            assert!(
                !left.wins_moving_first(player.opponent()),
                "{game} to {after}"
            );
            assert_eq!(
                solver.value(&after.to_string().parse().unwrap()),
                left,
                "{after}"
            );
        }
        assert_eq!(
            solver.solve_misere(&game, player).wins,
            misere[player as usize],
            "{game}"
        );
    }
    assert_eq!(solver.value(&game), value, "{game}");
    let nothing = -game + value.into();
    assert!(!solver.solve(&nothing, Player::Left).wins, "{nothing}");
}

fn pick<T: Copy>(rng: &mut TestRng, from: &[T]) -> T {
    from[rng.random_range(0..from.len())]
}

/// Each position is checked as it is, and every fourth in its impartial version too.
fn check_random(ruleset: &str, mut text: impl FnMut(&mut TestRng) -> String) {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let solver = solver();
    let positions = std::iter::repeat_with(|| read(ruleset, &text(&mut rng))).flatten();
    for (index, position) in positions.take(8).enumerate() {
        let impartial = (index % 4 == 0).then(|| position.to_impartial());
        for position in [position].iter().chain(&impartial) {
            assert_eq!(position.check_ruleset(1 << 20).err(), None);
            agrees_with_plain_recursion(position, &solver);
        }
    }
}

#[test]
fn the_games_on_squares_agree_with_plain_recursion() {
    for (ruleset, squares, sizes) in [
        ("amazons", "...##xo", &[(2, 4), (3, 3), (4, 2), (1, 7)][..]),
        ("clobber", ".xxoo", &[(3, 3), (2, 4), (5, 2)]),
        ("nogo", "....#xo", &[(3, 3), (2, 4), (1, 8)]),
        (
            "konane",
            "......#xxxooo",
            &[(4, 4), (3, 6), (5, 4), (1, 12)],
        ),
        ("fission", ".........#xx", &[(4, 4), (3, 5), (5, 4)]),
        ("col", ".....#xo", &[(3, 3), (2, 4), (4, 2)]),
        ("snort", ".....#xo", &[(3, 3), (2, 4), (4, 2)]),
        ("toads-and-frogs", "TTFF.", &[(1, 9), (1, 13)]),
        ("cannibal-clobber", "..xxoo", &[(3, 2), (2, 3)]),
        ("elephants", "xo..", &[(1, 7), (1, 9)]),
        ("push", "xo.", &[(1, 5), (1, 6)]),
        ("shove", "xo.", &[(1, 5), (1, 7)]),
        ("ski-jumps", ".......LLRRlr", &[(3, 2), (4, 2)]),
        ("toppling-dominoes", "xxooe", &[(1, 5), (1, 10)]),
    ] {
        let squares: Vec<char> = squares.chars().collect();
        check_random(ruleset, |rng| {
            let (rows, columns) = pick(rng, sizes);
            let row = |_| (0..columns).map(|_| pick(rng, &squares)).collect();
            (0..rows).map(row).collect::<Vec<String>>().join("|")
        });
    }
}

#[test]
fn the_games_with_numbers_agree_with_plain_recursion() {
    let rows = |rng: &mut TestRng, [rows, columns]: [usize; 2], cells: &[&str]| {
        let row = |_| (0..columns).map(|_| pick(rng, cells)).collect();
        (0..rows).map(row).collect::<Vec<String>>().join("|")
    };
    for ruleset in ["cutcake", "maundy-cake"] {
        check_random(ruleset, |rng| {
            format!("{}x{}", rng.random_range(1..3), rng.random_range(1..5))
        });
    }
    check_random("partizan-subtraction", |rng| {
        let mut set = || pick(rng, &["1,3", "2,3", "squares", "all-but 2", "1-2 5"]);
        format!("{{{}|{}}}: 5 2", set(), set())
    });
    for numbers in ["1 1 1 0", "1 2 2 0", "2 3 1 1", "1 1 3 1", "1 2 0 0"] {
        check_random("gen-toads", |rng| {
            format!(
                "{numbers}: {}",
                rows(rng, [1, 8], &["x", "o", "x", "o", "."])
            )
        });
    }
    check_random("gen-king-dirt", |rng| {
        let numbers = pick(rng, &["0 0 0", "1 0 1", "1 1 0", "0 2 1"]);
        format!(
            "{numbers}: {}",
            rows(rng, [2, 3], &[".", ".", "#", "x", "o"])
        )
    });
    check_random("sheep", |rng| {
        rows(
            rng,
            [2, 3],
            &["0 ", "0 ", "0 ", "1 ", "-1 ", "3 ", "-2 ", "-3 "],
        )
    });
    check_random("dicotic", |rng| {
        let ruleset = pick(rng, &["domineering", "nogo", "snort"]);
        format!("{ruleset}({})", rows(rng, [2, 4], &[".", ".", ".", "#"]))
    });
}

#[test]
fn a_cake_is_worth_what_its_cuts_give() {
    let solver = solver();
    for (ruleset, rows, columns) in itertools::iproduct!(["cutcake", "maundy-cake"], 1..13, 1..31) {
        let cake = read(ruleset, &format!("{rows}x{columns}")).unwrap();
        let value = |it: Position| solver.value(&it.into());
        let [left, right] =
            Player::BOTH.map(|it| Vec::from_iter(cake.moves(it).into_iter().map(value)));
        assert_eq!(
            value(cake.clone()),
            Value::from_options(&left, &right),
            "{cake}"
        );
    }
}

#[test]
fn infinite_sets_and_hexadecimal_codes_have_their_plain_values() {
    for (rule, takes) in [
        ("subtraction squares", &[1, 4, 9, 16][..]),
        ("subtraction cubes, 3", &[1, 3, 8]),
        ("subtraction primes", &[2, 3, 5, 7, 11, 13]),
        ("subtraction fibonacci", &[1, 2, 3, 5, 8, 13]),
        ("subtraction triangular", &[1, 3, 6, 10, 15]),
        ("subtraction powers-of-3 5k+2", &[1, 2, 3, 7, 9, 12]),
        ("all but odd, 2-9", &[10, 12, 14, 16]),
        ("all-but:2,3,7-15", &[1, 4, 5, 6, 16]),
        ("0.3F", &[]),
        ("c.0b9", &[]),
        ("0.8", &[]),
    ] {
        let rule: HeapRule = rule.parse().unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule.clone()));
        let taken = rule.moves(16).map(|left| 16 - left.iter().sum::<u64>());
        assert!(
            takes.is_empty() || taken.eq(takes.iter().copied()),
            "{rule}"
        );
        let (mut values, mut plain) = (HeapValues::new(rule.clone()), Vec::<u64>::new());
        for heap in 0..70 {
            let worth = |left: Vec<u64>| left.iter().fold(0, |sum, &it| sum ^ plain[it as usize]);
            let options: Vec<u64> = rule.moves(heap).map(worth).collect();
            assert_eq!(rule.count_moves(heap), options.len() as u128, "{rule}");
            plain.extend((0..).find(|it| !options.contains(it)));
            assert_eq!(
                values.grundy(&[heap]),
                Ok(plain[heap as usize]),
                "{rule}: {heap}"
            );
            if let Some(winner) = values.winning_move(&[heap]).unwrap() {
                assert!(rule.moves(heap).any(|it| it == winner.leaves));
                assert_eq!(values.grundy(&winner.leaves), Ok(0));
            }
        }
    }
    let splits = Vec::from_iter("0.8".parse::<HeapRule>().unwrap().moves(7));
    assert_eq!(splits, [[1, 1, 4], [1, 2, 3], [2, 2, 2]]);
}

#[test]
fn the_games_on_graphs_agree_with_plain_recursion() {
    let edge = |rng: &mut TestRng| format!("{}-{}", rng.random_range(0..6), rng.random_range(0..6));
    check_random("hackenbush", |rng| {
        let coloured = |_| format!("{}:{}", edge(rng), pick(rng, &["blue", "red", "green"]));
        format!("[{}]", (0..7).map(coloured).collect::<Vec<_>>().join(","))
    });
    for ruleset in ["col", "snort"] {
        check_random(ruleset, |rng| {
            let edges: Vec<String> = (0..6).map(|_| edge(rng)).collect();
            let marks = ["x", "o", "left", "right", "#"];
            format!(
                "[{}, 1:{}, 4:{}, z]",
                edges.join(","),
                pick(rng, &marks),
                pick(rng, &marks)
            )
        });
    }
}

#[test]
fn hackenbush_trees_and_green_cycles_have_their_plain_values() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for colours in ["br", "brg", "brgggggg"].into_iter().cycle().take(90) {
        let colours: Vec<char> = colours.chars().collect();
        let mut edges = Vec::new();
        for top in 1..7 {
            let foot = rng.random_range(top.max(3) - 3..top);
            edges.push(format!("{foot}-{top}:{}", pick(&mut rng, &colours)));
        }
        for _ in 0..rng.random_range(0..3) {
            let (a, b) = (rng.random_range(0..7), rng.random_range(0..7));
            edges.push(format!("{a}-{b}:{}", pick(&mut rng, &colours)));
        }
        let position = read("hackenbush", &format!("[{}]", edges.join(","))).unwrap();
        let value = plain(&position, &mut HashMap::new()).0;
        assert_eq!(
            solver().value(&position.clone().into()),
            value,
            "{position}"
        );
    }
}

#[test]
fn large_hackenbush_trees_and_green_graphs_take_no_search() {
    let ladder = (1..300).map(|top| format!("{}-{top}-{}:green", top - 1, top.max(2) - 2));
    let ladder = format!("[{}, 0-a:green]", Vec::from_iter(ladder).join(","));
    let stalk = format!("L{}", "R".repeat(40));
    for (text, value) in [(ladder, "*"), (stalk, "1/1099511627776")] {
        let (solver, position) = (solver(), read("hackenbush", &text).unwrap());
        assert_eq!(solver.value(&position.into()), value.parse().unwrap());
        assert!(solver.progress().nodes < 10);
    }
}

#[test]
fn bad_positions_are_refused_at_their_place() {
    for (ruleset, text, place, words) in [
        ("nogo", "xo.|o..", "xo.|o..", "(1,1) has no liberty"),
        ("fission", ".o.", ".o.", "no meaning"),
        ("toads-and-frogs", "T.xF", "x", "not a square"),
        ("toppling-dominoes", "xoé", "é", "not a colour"),
        ("snort", "a-b", "a-b", "square brackets"),
        ("snort", "[a-b, c d]", "c d", "not a vertex"),
        ("col", "[a-b, b-b]", "b-b", "own neighbour"),
        ("col", "[a:x, a:o]", "a:o", "mark already"),
        ("col", "[a-b:x]", "a-b:x", "one vertex"),
        ("hackenbush", "[0-a:blue, b-c:red]", "b-c:red", "ground"),
        ("hackenbush", "[0-a]", "0-a", "colour"),
        ("cutcake", "3x4 5", "5", "size of a cake"),
        ("ski-jumps", ".L|x.", "x", "not a square"),
        ("gen-toads", "2 1 0 0: x.o", "2 1 0 0", "numbers"),
        ("gen-king-dirt", "x.o", "x.o", "numbers"),
        ("sheep", "0 2|0", "0", "as long"),
        ("sheep", "0 51", "51", "not a stack"),
        ("partizan-subtraction", "{1|0}: 5", "0", "counters"),
        ("impartial", "chess(8x8)", "chess", "ruleset"),
        ("impartial", "clobber(xo, ox)", ",", "second position"),
        ("impartial", "col([a-b, ?])", "?", "not a vertex"),
    ] {
        let error = read(ruleset, text).unwrap_err();
        assert_eq!(&text[error.span()], place);
        assert!(error.to_string().contains(words), "{error}");
    }
}

/// Left takes one counter from a heap and Right takes two, but for one mistake.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Faulty {
    Nothing,
    Splits,
    Mirrors,
    Rejoins,
    IsImpartial,
    Knows,
    Prunes,
    Cancels,
    Loops,
    Circles,
    Passes,
    Grows,
}

impl Ruleset for Faulty {
    type Position = u32;

    fn name(&self) -> &str {
        "heap"
    }

    fn write(&self, heap: &u32) -> String {
        heap.to_string()
    }

    fn moves(&self, &heap: &u32, player: Player) -> Vec<u32> {
        match (self, heap) {
            (Faulty::Loops, 0..=2) => vec![3],
            (Faulty::Circles, _) => vec![20 + (heap + 1) % 7],
            (Faulty::Passes, _) => Vec::from_iter((player == Player::Left).then_some(heap)),
            (Faulty::Grows, _) => vec![heap + 1],
            _ => Vec::from_iter(heap.checked_sub(1 + player as u32)),
        }
    }

    fn is_impartial(&self) -> bool {
        *self == Faulty::IsImpartial
    }

    fn sensible_moves(&self, heap: &u32, player: Player) -> Vec<u32> {
        match (self, heap) {
            (Faulty::Prunes, 3) => Vec::new(),
            _ => self.moves(heap, player),
        }
    }

    fn is_own_negative(&self, _: &u32) -> bool {
        *self == Faulty::Cancels
    }

    fn regions(&self, &heap: &u32) -> Vec<u32> {
        match (self, heap) {
            (Faulty::Splits, 4) => vec![2, 2],
            _ => vec![heap],
        }
    }

    fn rejoin(&self, whole: &u32, _: &u32, option: &u32) -> Option<u32> {
        Some(if *self == Faulty::Rejoins {
            *whole
        } else {
            *option
        })
    }

    fn key(&self, &heap: &u32) -> Key<u32> {
        match self {
            Faulty::Mirrors => Key::Negative(heap),
            _ => Key::Same(heap),
        }
    }

    fn known_value(&self, _: &u32) -> Option<Value> {
        (*self == Faulty::Knows).then_some(Value::ZERO)
    }

    fn size(&self, &heap: &u32) -> usize {
        heap as usize
    }
}

#[test]
fn the_checker_names_each_kind_of_mistake() {
    let check = |ruleset| Position::new(ruleset, 5).check_ruleset(100);
    let at = |heap: u32| format!("heap({heap})");
    assert_eq!(check(Faulty::Nothing), Ok(6));
    assert_eq!(check(Faulty::Splits), Err(RulesetError::Regions(at(4))));
    assert_eq!(check(Faulty::Mirrors), Err(RulesetError::Key(at(1))));
    assert_eq!(check(Faulty::Rejoins), Err(RulesetError::Rejoin(at(1))));
    assert_eq!(
        check(Faulty::IsImpartial),
        Err(RulesetError::Impartial(at(1)))
    );
    assert_eq!(check(Faulty::Knows), Err(RulesetError::Value(at(1))));
    assert_eq!(
        check(Faulty::Prunes),
        Err(RulesetError::SensibleMoves(at(3)))
    );
    assert_eq!(
        check(Faulty::Cancels),
        Err(RulesetError::OwnNegative(at(1)))
    );
    assert_eq!(check(Faulty::Loops), Err(RulesetError::NotShort(at(3))));
    assert_eq!(check(Faulty::Grows), Err(RulesetError::TooLarge(100)));
}

#[test]
fn a_game_in_which_one_player_can_pass_has_no_value() {
    let game = Game::from(Position::new(Faulty::Passes, 20));
    let budget = Budget::unlimited().with_timeout(std::time::Duration::from_secs(60));
    assert_eq!(budget.run(|| solver().value(&game)), Err(Stop::NotShort));
}

#[test]
fn a_search_that_meets_a_loop_stops() {
    // Small heaps are valued from all their options, and large ones are searched.
    for (ruleset, heap) in [(Faulty::Loops, 5), (Faulty::Circles, 20)] {
        let game = Game::from(Position::new(ruleset, heap));
        for solver in [solver(), Solver::new()] {
            let budget = Budget::unlimited().with_timeout(std::time::Duration::from_secs(60));
            assert_eq!(budget.run(|| solver.value(&game)), Err(Stop::NotShort));
            assert_eq!(
                budget.run(|| solver.solve(&game, Player::Left)),
                Err(Stop::NotShort)
            );
            let misere = budget.run(|| solver.solve_misere(&game, Player::Left));
            assert_eq!(misere, Err(Stop::NotShort));
        }
    }
}
