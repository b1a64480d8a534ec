//! Searches that are stopped and resumed, or split among workers.

use nimbra::split::{Exchange, Goal, Split};
use nimbra::{Checkpoint, Claim, Convention, Finding, Game, Player, Settings, Solver, Value};

fn solver() -> Solver {
    let mut settings = Settings::default();
    settings.threads = 1;
    Solver::with_settings(settings)
}

/// Proves a claim about a winner again, with no split.
fn assert_holds(claim: &Claim, solver: &Solver) {
    let solve = |game, first| match claim.convention {
        Convention::Normal => solver.wins(game, first),
        Convention::Misere => solver.solve_misere(game, first).wins,
    };
    if let Finding::Winner {
        first,
        wins,
        winning_move,
    } = &claim.finding
    {
        assert_eq!(solve(&claim.game, *first), *wins, "{claim:?}");
        assert!(
            winning_move.iter().all(|it| !solve(it, first.opponent())),
            "{claim:?}"
        );
    }
}

/// The share of the finished nodes that are done again, if a search is stopped half way.
fn redone(text: &str, is_value: bool) -> f64 {
    let game: Game = text.parse().unwrap();
    let goal = match is_value {
        true => Goal::Value(game.clone()),
        false => Goal::Winner(game.clone(), Player::Left, Convention::Normal),
    };
    let [whole, stopped, resumed] = [(); 3].map(|()| solver());
    let finding = whole.pursue(&goal, true, u64::MAX);
    let folder = tempfile::tempdir().unwrap();
    let open =
        |solver| Checkpoint::open(folder.path().join("saved"), &game, false, solver).unwrap();
    let checkpoint = open(&stopped);
    assert_eq!(
        stopped.pursue(&goal, true, whole.progress().nodes / 2),
        None,
        "{text}"
    );
    checkpoint.save(&stopped).unwrap();
    open(&resumed);
    assert_eq!(resumed.pursue(&goal, true, u64::MAX), finding, "{text}");
    let [whole, stopped, resumed] = [whole, stopped, resumed].map(|it| it.progress().nodes as f64);
    (stopped + resumed - whole) / stopped
}

#[test]
fn a_resumed_search_redoes_at_most_a_fifth() {
    let mut worst = 0.0_f64;
    for (text, is_value) in [
        ("domineering(7x7) - 1", false),
        ("domineering(4x8)", true),
        ("cram(4x7) + *", false),
        ("cram(4x7)", true),
        ("impartial(clobber(xoxoxo|oxoxox|xoxoxo))", false),
        ("chomp(6x7)", true),
        ("clobber(xoxoxo|oxoxox|xoxoxo)", false),
        ("clobber(xoxo|oxox|xoxo)", true),
        ("clobber((xo)^32)", false),
        ("nogo(1x23)", false),
        ("col(4x5)", true),
        ("snort(grid(3, 5))", true),
        ("nogo(....|....|....)", true),
    ] {
        let share = redone(text, is_value);
        println!("{text}: {share:.2}");
        worst = worst.max(share);
    }
    assert!(worst <= 0.2);
}

/// Runs a split on so many workers, with slices of `slice` nodes, for at most so many `rounds`.
fn run(goal: &Goal, client: &Solver, count: usize, slice: f64, rounds: usize) -> Split {
    let workers = Vec::from_iter((0..count).map(|_| solver()));
    let (idle, exchange) = (Vec::from_iter(0..count), Exchange::new(goal.game(), count));
    (workers.iter()).for_each(|it| exchange.teach(it, &exchange.all(client)));
    let mut split = Split::new(goal.clone(), client);
    for _ in 0..rounds {
        let tasks = split.assign(&idle, count, client);
        assert_eq!(tasks.is_empty(), split.root().finding.is_some());
        if tasks.is_empty() {
            break;
        }
        for task in tasks {
            let (worker, allowance) = (&workers[task.worker], (slice * task.slices) as u64);
            for &id in &task.parts {
                let start = worker.progress().nodes;
                let finding = worker.pursue(&split.part(id).goal, task.is_review, allowance);
                split.report(
                    id,
                    finding,
                    task.slices,
                    worker.progress().nodes - start,
                    client,
                );
            }
            let claims = exchange.take(worker);
            exchange.keep(client, &claims);
            workers.iter().for_each(|it| exchange.teach(it, &claims));
        }
    }
    split
}

fn depth(split: &Split, id: usize) -> usize {
    let children = split.part(id).children.iter();
    1 + children.map(|&it| depth(split, it)).max().unwrap_or(0)
}

#[test]
fn every_part_of_a_split_winner_holds() {
    let mut deepest = 0;
    for (text, convention) in [
        ("domineering(5x6) + {0|-1}", Convention::Normal),
        ("cram(4x5) + *2", Convention::Normal),
        (
            "clobber(xox|oxo|xox) + domineering(3x3) + {1|-1}",
            Convention::Normal,
        ),
        ("0", Convention::Normal),
        ("domineering(3x4)", Convention::Misere),
        ("0", Convention::Misere),
    ] {
        for first in Player::BOTH {
            let (game, client) = (text.parse::<Game>().unwrap(), solver());
            let split = run(
                &Goal::Winner(game.clone(), first, convention),
                &client,
                5,
                1.0,
                9999,
            );
            let Some(Finding::Winner {
                wins, winning_move, ..
            }) = &split.root().finding
            else {
                panic!("{text} is not settled");
            };
            let has_move = game.moves(first).next().is_some();
            assert_eq!(winning_move.is_some(), *wins && has_move, "{text}");
            let checker = solver();
            (client.claims().iter()).for_each(|it| assert_holds(it, &checker));
            deepest = deepest.max(depth(&split, 0));
        }
    }
    assert!(deepest > 2);
}

#[test]
fn a_split_value_is_the_whole_one() {
    for text in [
        "domineering(4x5)",
        "domineering(5x5)",
        "-domineering(3x6) + cram(3x6) + 1/2",
        "cram(4x5)",
        "clobber(xox|oxo|xox)",
        "toads-and-frogs(TTT...FFF)",
    ] {
        let (game, client) = (text.parse::<Game>().unwrap(), solver());
        let split = run(&Goal::Value(game.clone()), &client, 3, 1.0, 9999);
        let value: Value = solver().value(&game);
        assert_eq!(split.root().finding, Some(Finding::Value(value)), "{text}");
    }
}

#[test]
fn a_split_goes_on_from_the_claims_of_another() {
    let goal = Goal::Winner(
        "cram(4x7) + *3".parse().unwrap(),
        Player::Left,
        Convention::Normal,
    );
    let [whole, first, second, third] = [(); 4].map(|()| solver());
    let whole = run(&goal, &whole, 2, 2000.0, 9999);
    let begun = run(&goal, &first, 2, 2000.0, 8);
    assert!(begun.root().finding.is_none());
    second.resume(first.claims());
    let resumed = run(&goal, &second, 2, 2000.0, 9999);
    assert!(resumed.root().nodes < whole.root().nodes);
    third.resume(second.claims());
    assert_eq!(
        Split::new(goal, &third).root().finding,
        resumed.root().finding
    );
}
