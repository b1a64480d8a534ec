//! What the registry says of each ruleset, and the names of moves in every ruleset and sum.

use itertools::Itertools;
use nimbra::{
    Board, Game, Layout, Move, MoveEntry, MoveName, NamedRuleset, Player, Position, Ruleset,
    RulesetError, Solver, Square, Value,
};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn names(text: &str, player: Player) -> Vec<String> {
    let game = game(text);
    game.named_moves(player).map(|it| it.to_string()).collect()
}

/// Plays `game` out at random, and checks at each turn that names and options match one to one.
fn check_names(mut game: Game, random: &mut fastrand::Rng) {
    loop {
        let mut all = Vec::new();
        for player in Player::BOTH {
            let moves: Vec<Move> = game.named_moves(player).collect();
            let options = game.moves(player).unique();
            assert!(options.eq(moves.iter().map(|it| it.game.clone())), "{game}");
            assert!(moves.iter().map(Move::to_string).all_unique(), "{game}");
            assert!(moves.iter().map(Move::describe).all_unique(), "{game}");
            all.extend(moves);
        }
        let Some(next) = random.choice(all) else {
            return;
        };
        game = next.game;
    }
}

#[test]
fn a_name_identifies_one_move() {
    let mut random = fastrand::Rng::with_seed(15);
    let examples = NamedRuleset::all()
        .iter()
        .filter(|it| !it.can_loop())
        .map(|it| it.read(it.example).unwrap());
    let mut positions: Vec<Position> = examples.collect();
    for (ruleset, text) in [
        ("amazons", "x..#|#..o"),
        ("amazons", "x.x|...|o.o"),
        ("konane", "xo.o.o.|o.x.xo.|.xo.x.."),
        ("snort", "[1-2-3-4-1, 1-3, 4-5, 5:left, 6:x, 6-2]"),
        ("col", "[a-b-c-a, d]"),
        (
            "hackenbush",
            "[0-a-b-0:g, 0-a:g, a-b:b, b-b:r, b-b:r, b-c-d:r, 0-0:b]",
        ),
        ("toppling-dominoes", "xxexx"),
        ("heaps", "0.77: 1 1 2 3 3"),
        ("heaps", "wythoff: 3 3"),
    ] {
        positions.push(NamedRuleset::find(ruleset).unwrap().read(text).unwrap());
    }
    for position in positions.iter().cycle().take(2 * positions.len()) {
        let other = Game::from(random.choice(&positions).unwrap().clone());
        let alone = Game::from(position.clone());
        check_names(position.to_impartial().into(), &mut random);
        check_names(alone.clone() + alone.clone(), &mut random);
        check_names(other - alone + game("{2|-1} + *2"), &mut random);
    }
}

#[test]
fn a_piece_is_followed_from_its_start_to_its_end() {
    let game = game("amazons(x..#|#..o)");
    let moves = game.named_moves(Player::Left).map(|it| it.describe());
    let moves: Vec<String> = moves.collect();
    for name in ["(1,2) (1,3)", "(1,3) (1,2)", "(2,2) (1,1)"] {
        assert!(moves.contains(&format!("at (1,1) {name}")), "{moves:?}");
    }
    for (text, name) in [
        ("-clobber(xo)", "b1 a1"),
        ("konane(.ox)", "c1 a1 b1"),
        ("fission(.|x|.)", "a2 a1 a3"),
        ("toads-and-frogs(TF.)", "a1 c1"),
        ("0 + snort([hub])", "2: vertex hub"),
        ("hackenbush([0-b:red, a-b:blue, a-c:red])", "edge a-b:blue"),
    ] {
        assert_eq!(names(text, Player::Left), [name]);
    }
}

#[test]
fn a_winning_move_has_its_name_in_the_list() {
    for text in [
        "amazons(x..#|#..o)",
        "nim(2) + snort([a-b, c-d-e])",
        "1 + hackenbush(ERE)",
    ] {
        let game = game(text);
        let option = Solver::new().solve(&game, Player::Left).winning_move;
        let named = Move::between(&game, option.unwrap());
        assert!(game.named_moves(Player::Left).contains(&named), "{named}");
    }
}

#[test]
fn a_value_too_long_to_print_is_named_by_its_place() {
    let hot = |it: Value, by: i64| Value::from_options(&[it + by.into()], &[it - by.into()]);
    let value = (1..12).fold(Value::STAR, |it, power| hot(it, 3_i64.pow(power)));
    let moves = Game::from(value).named_moves(Player::Right).collect_vec();
    assert_eq!(moves[0].describe(), "to Right option 1");
}

#[test]
fn the_registry_is_true_to_the_rules() {
    for ruleset in NamedRuleset::all() {
        let example = ruleset.read(ruleset.example).unwrap();
        assert_eq!(example.ruleset(), ruleset.name());
        for name in ruleset.aliases.iter().chain([&ruleset.name()]) {
            assert_eq!(NamedRuleset::find(name).unwrap().name(), ruleset.name());
        }
        let opening = ruleset.opening(5, 6);
        assert_eq!(opening.is_some(), ruleset.layout == Layout::Grid);
        for position in opening.into_iter().chain([example]) {
            let moves = Game::from(position.clone())
                .named_moves(Player::Left)
                .collect_vec();
            assert!(!moves.is_empty(), "{position}");
            let starts = moves.iter().map(|it| it.squares().first());
            match ruleset.entry {
                MoveEntry::List => continue,
                MoveEntry::FirstSquare => assert!(starts.clone().all_unique(), "{position}"),
                _ => assert!(!starts.clone().contains(&None), "{position}"),
            }
            let is_known = |it| it == '.' || ruleset.pieces.iter().any(|piece| piece.0 == it);
            assert!(
                position
                    .diagram()
                    .rows()
                    .unwrap()
                    .concat()
                    .chars()
                    .all(is_known)
            );
        }
    }
}

/// A player blocks a square or puts her stone on it, so one square does not name a move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct BlockOrPlace {
    names_squares: bool,
}

impl Ruleset for BlockOrPlace {
    type Position = Board;

    fn name(&self) -> &str {
        "own"
    }

    fn write(&self, board: &Board) -> String {
        format!("{board:#}")
    }

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let free = board.places().filter(|&at| board[at] == Square::Free);
        let play = |(at, square)| {
            let mut option = board.clone();
            option[at] = square;
            option
        };
        let moves = free.cartesian_product([Square::Blocked, Square::piece(player)]);
        moves.map(play).collect()
    }

    fn name_move(&self, board: &Board, option: &Board) -> Option<MoveName> {
        MoveName::between_boards(board, option).filter(|_| self.names_squares)
    }
}

#[test]
fn a_ruleset_of_ones_own_is_read_and_named_and_its_names_are_checked() {
    let read = |names_squares| Position::read(BlockOrPlace { names_squares }, ".o").unwrap();
    let game = Game::from(read(false));
    let names = game.named_moves(Player::Left).join(", ");
    assert_eq!(names, "to own(#o), to own(xo)");
    assert!(read(false).check_ruleset(10).is_ok());
    let fault = RulesetError::MoveName("own(.o)".into());
    assert_eq!(read(true).check_ruleset(10), Err(fault));
}
