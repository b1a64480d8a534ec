//! The expression language: reference answers, laziness, literal games and errors.

use std::time::Duration;

use nimbra::{Answer, Budget, Dyadic, ExpressionError, Function, Game, ParseDyadicError};
use nimbra::{Player, Scope, Solver, Stop, Term};

fn answer(text: &str) -> Result<Answer, ExpressionError> {
    Scope::new().evaluate(text, &Solver::new())
}

fn shown(text: &str) -> String {
    answer(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .to_string()
}

fn literal(text: &str) -> Game {
    Scope::new()
        .literal_game(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn every_reference_expression_has_its_answer() {
    let lines = include_str!("../../../../testdata/values.jsonl").lines();
    assert_eq!(lines.clone().count(), 620);
    for line in lines {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let [expression, expected] =
            ["expression", "expected"].map(|key| case[key].as_str().unwrap());
        let found = answer(expression).unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(Ok(&found), answer(expected).as_ref(), "{line}");
        assert_eq!(Ok(&found), answer(&found.to_string()).as_ref(), "{line}");
        // The reference's order of options is its own, but its characters must be ours.
        if let Answer::Value(value) = found {
            let [mut ours, mut theirs] =
                [value.braces().to_string(), expected.into()].map(String::into_bytes);
            ours.sort_unstable();
            theirs.sort_unstable();
            assert_eq!(ours, theirs, "{line}");
        }
    }
}

#[test]
fn positions_functions_and_variables_combine() {
    for (text, expected) in [
        ("domineering(2x2) + CRAM(..) - *", "+-1"),
        ("Domineering ( 2x1, 2x1 , ..#|... )", "{3|1}"),
        ("{domineering(2x1)|-domineering(2x1)}", "+-1"),
        ("3.domineering(2x1)", "3"),
        ("-1000000.domineering(2x1)", "-1000000"),
        ("G = domineering(2x3); G - G", "0"),
        ("G := {1|0}; G = G + G; G", "1"),
        ("value = 1; value-value", "0"),
        ("x = 1/2", "1/2"),
        ("outcome(domineering(3x3)) == N", "true"),
        ("domineering(2x3) < 3", "true"),
        ("domineering(2x3) == -domineering(3x2)", "true"),
        ("1 != *", "true"),
        ("^<2", "true"),
        ("LeftStop({3|1})", "3"),
        ("incentives(^)", "[^*]"),
        ("left_options(*3)", "[0, *, *2]"),
        ("uptimal(^[2] + v) + *", "^<2>*"),
        ("form({0,1|} + *)", "2*"),
        ("heaps(0.17: 2, 4, 9) == heaps(0.17: 2 4 9)", "true"),
        ("heaps(wythoff: 1, 2) + heaps({1,2}: 4, {3}: 3)", "0"),
        ("nim(3, 4, 0) + kayles(1,1)", "*7"),
        ("times(2,100)", "200"),
        (r"\uparrow \ge \ast_2", "true"),
        ("birthday(1000000)", "1000000"),
        ("conway_product(*4294967296, *4294967296)", "*6442450944"),
    ] {
        assert_eq!(shown(text), expected, "{text}");
    }
}

#[test]
fn a_function_that_depends_on_the_form_takes_a_form_as_it_is_written() {
    for (call, form, of_form, of_value) in [
        ("ordinal_sum(G, 1)", "form({-1|1})", "1/2", "1"),
        ("ordinal_sum(-1.G, -1)", "form({-1|1})", "-1/2", "-1"),
        (
            "ordinal_sum(G, 1)",
            "hackenbush(l) + hackenbush(r)",
            "1/2",
            "1",
        ),
        ("ordinal_sum(G, *)", "nim(1, 1)", "*2", "*"),
        ("birthday(G)", "form({-1|1})", "2", "0"),
        ("is_all_small(G)", "form({-1|1})", "false", "true"),
        ("left_options(G)", "form({0,1,1|})", "[1, 0]", "[1]"),
        ("right_options(G)", "domineering(1x2, 2x1)", "[1]", "[]"),
        ("left_incentives(G)", "form({0,*|*})", "[v, v*]", "[v]"),
        (
            "heat(G, 1) == {{3|1},1|-1}",
            "form({1*,0|0})",
            "true",
            "false",
        ),
        (
            "overheat(G, 1, 1) == {{2|0},1|0}",
            "form({*,0|1})",
            "true",
            "false",
        ),
        ("norton(1/2, G)", "form({1/2|})", "1/2*", "1/2"),
        (
            "conway_product(G, ^) == {0,*,*2|*,*2}",
            "form({0,*|*})",
            "true",
            "false",
        ),
    ] {
        let found = [form, &format!("value({form})")].map(|it| shown(&format!("G = {it}; {call}")));
        assert_eq!(found, [of_form, of_value], "{call} of {form}");
    }
}

#[test]
fn a_canonical_form_that_is_written_out_gives_what_its_value_does() {
    let games = ["0", "-2", "3/4", "*2", "^*", "{2|-1/2}", "{1|{0|-2}}", "1v"];
    let calls = [
        "birthday(G)",
        "is_all_small(G)",
        "left_options(G)",
        "incentives(G)",
        "heat(G, H)",
        "overheat(G, H, 1*)",
        "ordinal_sum(G, H)",
        "conway_product(G, H)",
        "norton(H, G)",
    ];
    for (g, h, call) in itertools::iproduct!(games, &games[..5], calls) {
        let [form, value] =
            ["form", "value"].map(|kind| answer(&format!("G = {kind}({g}); H = {h}; {call}")).ok());
        assert_eq!(form, value, "{call} of {g} and {h}");
    }
}

#[test]
fn every_function_has_an_example_that_runs_and_can_be_found() {
    for function in Function::all() {
        assert!(function.example().starts_with(function.name()));
        assert!(!shown(function.example()).is_empty());
        assert!(Function::search(function.name()).any(|found| found.name() == function.name()));
    }
    let found: Vec<_> = Function::search("multiply").map(Function::name).collect();
    assert_eq!(found, ["times", "norton", "conway_product", "nim_product"]);
}

#[test]
fn a_script_keeps_its_variables_and_its_latest_answer() {
    let (mut scope, solver) = (Scope::new(), Solver::new());
    assert_eq!(
        scope.run("big = domineering(20x20) # never valued", &solver),
        Ok(vec![])
    );
    let answers = scope.run("1; _ + _; _ > 0", &solver).unwrap();
    assert_eq!(
        answers,
        [
            Answer::Value(1.into()),
            Answer::Value(2.into()),
            true.into()
        ]
    );
    assert_eq!(scope.variables().collect::<Vec<_>>(), ["_", "big"]);
}

#[test]
fn a_text_that_is_stopped_assigns_nothing() {
    let (mut scope, solver) = (Scope::new(), Solver::new());
    scope.run("G = 1", &solver).unwrap();
    let brief = Budget::unlimited().with_timeout(Duration::from_millis(20));
    let stopped = brief.run(|| scope.run("G = G + G; *999999999 + ^<2>", &solver));
    assert_eq!(stopped, Err(Stop::Time));
    assert_eq!(scope.evaluate("G", &solver), Ok(Answer::Value(1.into())));
}

#[test]
fn a_game_keeps_its_terms_unvalued_and_reads_back() {
    let game: Game = "domineering(20x20) - (2.cram(9x9) - {2|-1}) + mean({1|0}) - 1^"
        .parse()
        .unwrap();
    let is_position = |term: &Term| matches!(term, Term::Position(_));
    let kinds: Vec<bool> = game.terms().iter().map(is_position).collect();
    assert_eq!(kinds, [true, true, true, false, false, false]);
    assert_eq!(game.to_string().parse(), Ok(game));
}

#[test]
fn a_literal_game_keeps_every_option_and_its_moves_read_back() {
    assert_eq!(literal("* + *").terms().len(), 2);
    assert_eq!(literal("{0,1,1|}").moves(Player::Left).count(), 3);
    let close = literal("{1, 500|2,3}");
    assert_eq!(literal(&close.to_string()), close);
    let game = literal("-{* + *, -{0|}, cram(2x2)|-1^, 2.*2} + +-(0, 1)");
    let solver = Solver::new();
    for option in Player::BOTH
        .into_iter()
        .flat_map(|player| game.moves(player))
    {
        let again = literal(&option.to_string());
        for player in Player::BOTH {
            let values = |game: &Game| {
                game.moves(player)
                    .map(|it| solver.value(&it))
                    .collect::<Vec<_>>()
            };
            assert_eq!(values(&again), values(&option), "{option}");
        }
    }
}

#[test]
fn a_literal_game_refuses_what_needs_canonical_forms() {
    let deep = "{".repeat(600) + &"|}".repeat(600);
    for text in [
        "mean(*)",
        "1 < 2",
        "G = *; G",
        "Tiny(2)",
        "9999.9999.*",
        "form(form(*))",
        &deep,
    ] {
        assert!(Scope::new().literal_game(text).is_err(), "{text}");
    }
}

#[test]
fn an_error_names_the_place_and_the_cure() {
    let squares = "x = 3;".to_owned() + &"x = conway_product(x, x);".repeat(40);
    for (text, fault, words) in [
        (
            "dominering(..#|...)",
            "dominering",
            "did you mean `domineering`",
        ),
        (
            "1 + temprature(*)",
            "temprature",
            "did you mean `temperature`",
        ),
        ("multiply(2, ^)", "multiply", "times(n, G)"),
        ("chess(8x8)", "chess", "the rulesets are"),
        ("game = 1; gane", "gane", "did you mean `game`"),
        ("dots-and-boxes(3x3)", "dots-and-boxes", "the rulesets are"),
        ("G-cram(2x2)", "G", "G = "),
        ("G + 1", "G", "G = "),
        ("cram + 1", "cram", "cram(POSITION)"),
        ("1 + cram 3x3", "3", "cram(POSITION)"),
        ("cram(2x2", "(", "never closed"),
        ("mean(domineering(20x20)) + cram(2x2, ?)", "?", ""),
        ("1/2^3 == 1/8", "1/2^3", "1/2^3*0"),
        ("heaps({1,500}: 3)", "500", "`1, 500` for two"),
        ("3/2^4 + 1/2^4", "3/2^4", "3/16"),
        ("2. domineering(2x3)", "2", "an item in a list"),
        ("G = 1; 2. 1/2", "2", "2.G with no space"),
        ("nim(2+3)", "2+3", "not the size of a heap"),
        ("_2 = 1", "_2", "a subscript"),
        (
            "ordinal_sum(times(1,form({-1|1})),1)",
            "times(1,form({-1|1}))",
            "loses the form",
        ),
        ("hackenbush(l, r)", "l, r", "within one"),
        ("domineering(.,.)", ".,.", "within one"),
        ("cool(1)", "cool(1)", "takes 2 arguments"),
        ("cool(1, *)", "*", "a number"),
        ("cool(1, -2)", "-2", "-1 or more"),
        ("atomic_weight({1|0})", "{1|0}", "all-small"),
        ("nim_product(2, *3)", "2", "a nimber"),
        ("nim_inverse(0)", "0", "no inverse"),
        ("uptimal(+-1)", "+-1", "an uptimal"),
        ("1 + outcome(1)", "outcome(1)", "this is an outcome"),
        ("0 < 1 < 2", "<", "two games at a time"),
        (" ", "", "empty"),
        (&squares, "conway_product(x, x)", "100000 digits"),
    ] {
        let error = answer(text).unwrap_err();
        let said = format!("{error}; {}", error.help().unwrap_or_default());
        assert_eq!(&text[error.span()], fault, "{text}: {said}");
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn deep_and_long_expressions_overflow_no_stack() {
    let depth = 20_000;
    assert_eq!(
        shown(&("(1+".repeat(depth) + "0" + &")".repeat(depth))),
        "20000"
    );
    assert_eq!(shown(&("{".repeat(depth) + &"|}".repeat(depth))), "19999");
    assert_eq!(
        shown(&("mean(-".repeat(depth) + "1" + &")".repeat(depth))),
        "1"
    );
}

#[test]
fn a_long_text_of_any_reader_obeys_the_budget() {
    let no_time = Budget::unlimited().with_timeout(Duration::ZERO);
    let long = |part: &str| part.repeat(2000);
    for text in [
        long(";"),
        long("9"),
        format!("*{}", long("9")),
        "cram(2048x2048)".into(),
        format!("cram(\n{}\n..)", long("a ")),
        format!("amazons(.{})", long(";")),
        format!("snort([{}a])", long("a-b-")),
        format!("nim({})", long("1 ")),
        format!("heaps({}: 1)", long("a ")),
        "heaps({1-1000000}: 1)".into(),
        format!("coins({}ruler: H)", long("ruler by ")),
        format!("coins(ruler: {}?)", long("H")),
    ] {
        // The unknown name is an error as soon as the rest has been read.
        let read = no_time.run(|| answer(&format!("{text}; unknown")));
        assert_eq!(read, Err(Stop::Time), "{text:.30}");
    }
}

#[test]
fn long_sums_and_lists_of_heaps_are_not_copied_past_the_cap() {
    let (mut scope, solver) = (Scope::new(), Solver::new());
    scope.run("G = 1000.cram(1x1)", &solver).unwrap();
    scope.run(&"G = G + G;".repeat(5), &solver).unwrap();
    let no_memory = Budget::unlimited().with_memory(1);
    let doubled = no_memory.run(|| scope.run("G = G + G", &solver));
    assert_eq!(doubled, Err(Stop::Memory));

    let heaps = literal(&format!("nim({})", "1 ".repeat(100_000)));
    let budget = Budget::unlimited().with_memory(10 << 30);
    assert_eq!(
        budget.run(|| heaps.moves(Player::Left).count()),
        Err(Stop::Memory)
    );
}

#[test]
fn no_reader_or_product_makes_a_number_of_unbounded_length() {
    let digits = "9".repeat(200_001);
    for text in [format!("1/{digits}"), format!("0.{digits}"), digits] {
        assert_eq!(text.parse::<Dyadic>(), Err(ParseDyadicError::TooLong));
    }
    let factor = format!("{}.(", "9".repeat(2000));
    let error = answer(&(factor.repeat(51) + "^" + &")".repeat(51))).unwrap_err();
    assert!(error.to_string().contains("over 100000 digits"), "{error}");
}

#[test]
fn the_ranges_of_a_subtraction_set_may_overlap_in_any_order() {
    let game = literal("heaps({7-9, 2-4, 3, 1-2, 8-12, 9}: 5)");
    assert_eq!(game.to_string(), "heaps(subtraction 1-4 7-12: 5)");
    let rule: nimbra::heaps::HeapRule = "subtraction 1, 500, 501".parse().unwrap();
    assert_eq!(rule.to_string().parse(), Ok(rule));
}
