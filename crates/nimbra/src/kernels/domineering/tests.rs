use itertools::Itertools;

use super::evaluation::{Batch, Evaluator};
use super::lanes::LANES;
use super::scramble::TWELFTHS;
use super::*;
use crate::kernels::testing::{Plain, all_boards, assorted_values, random_boards};
use crate::search::threads::ThreadPool;
use crate::{Domineering, Dyadic, Position, Settings, Square};

fn plain_value(plain: &mut Plain, board: &Board) -> Value {
    plain.value(&Position::new(Domineering, board.clone()))
}

fn engine(theorems: Theorems) -> DomineeringSearch {
    let sample = Position::new(Domineering, Board::new(1, 1));
    DomineeringSearch {
        theorems,
        ..DomineeringSearch::new(&Context::new(&sample, &Settings::default()))
    }
}

/// A search with no theorem, one with each theorem alone, and one with them all. Relations
/// come with gift horses, whose searches use them.
fn variants() -> impl Iterator<Item = DomineeringSearch> {
    [0, 1, 2, 4, 8, 16, 32, 8 | 64, 256, 1023]
        .into_iter()
        .map(|on| {
            engine(Theorems {
                bounds: on & 1 != 0,
                strips: on & 16 != 0,
                dominance: on & 2 != 0,
                regions: on & 4 != 0,
                bridges: on & 32 != 0,
                gift_horses: on & 8 != 0,
                relations: on & 64 != 0,
                stops: on & 128 != 0,
                breadths: on & 256 != 0,
                cuts: on & 512 != 0,
            })
        })
}

fn value(engine: &DomineeringSearch, board: &Board) -> Value {
    ThreadPool::new(1).race(|worker| engine.value(board, worker))
}

/// Checks all that the leads claim against the exact value of a board.
fn assert_leads_hold(board: &Board, exact: Value) {
    let grid = Grid::<u128>::of(board).unwrap();
    let evaluator = Evaluator::new(&grid, Cpu::fastest());
    let (exact, _) = as_seen(&grid, exact, Player::Left);
    for (player, worth) in [(Player::Left, exact), (Player::Right, -exact)] {
        let leads = evaluator.leads(&Batch::of([grid.read(board)]), player, |_| false);
        let switch = Value::from_options(&[1.into()], &[(-1).into()]);
        for (way, worth) in [worth, worth + switch].into_iter().enumerate() {
            assert!(
                worth >= Value::from(leads.second[way][0]),
                "{board} {player}"
            );
            let moving_first = worth + Value::from(1 - leads.first[way][0]);
            assert!(
                moving_first.wins_moving_first(Player::Left),
                "{board} {player}"
            );
        }
        let twelfths = worth.mean() * Dyadic::from(TWELFTHS);
        assert!(twelfths >= Dyadic::from(leads.mean[0]), "{board} {player}");
    }
}

#[test]
fn bounds_hold_on_every_small_board() {
    for (rows, columns) in [(4, 4), (5, 3), (8, 2)] {
        let mut plain = Plain::default();
        for board in all_boards(rows, columns) {
            assert_leads_hold(&board, plain_value(&mut plain, &board));
        }
    }
}

#[test]
fn bounds_hold_on_random_boards() {
    let unbounded = engine(Theorems {
        bounds: false,
        strips: false,
        ..Theorems::all(true)
    });
    for (rows, columns, free) in [(5, 5, 19), (6, 4, 20), (6, 6, 22), (9, 3, 21), (9, 9, 34)] {
        for board in random_boards(rows, columns, free).take(150) {
            assert_leads_hold(&board, value(&unbounded, &board));
        }
    }
}

#[test]
fn every_processor_and_word_evaluates_alike() {
    fn evaluate<W: Batched>(
        boards: &[Board],
        cpu: Cpu,
    ) -> impl PartialEq + std::fmt::Debug + use<W> {
        let grid = Grid::<W>::of(&boards[0]).unwrap();
        let evaluator = Evaluator::new(&grid, cpu);
        let batch = Batch::of(boards.iter().map(|board| grid.read(board)));
        Player::BOTH.map(|player| {
            let leads = evaluator.leads(&batch, player, |_| false);
            let score = evaluator.score(&batch, player, &order::Weights::both()[0].patterns);
            (leads.first, leads.second, leads.mean, score)
        })
    }
    for (rows, columns, free) in [(8, 7, 44), (21, 2, 38), (11, 10, 90), (32, 3, 80)] {
        let boards: Vec<Board> = random_boards(rows, columns, free)
            .take(40 * LANES)
            .collect();
        for (boards, cpu) in boards
            .chunks(LANES)
            .zip(Cpu::choices().collect::<Vec<_>>().repeat(40))
        {
            let expected = format!("{:?}", evaluate::<U512>(boards, cpu));
            assert_eq!(format!("{:?}", evaluate::<u128>(boards, cpu)), expected);
            if Grid::<u64>::holds(&boards[0]) {
                assert_eq!(format!("{:?}", evaluate::<u64>(boards, cpu)), expected);
            }
        }
    }
}

#[test]
fn each_theorem_keeps_values() {
    let mut plain = Plain::default();
    let engines: Vec<_> = variants().collect();
    for (rows, columns, free) in [(4, 5, 16), (5, 5, 17), (7, 3, 17), (2, 10, 17)] {
        for board in random_boards(rows, columns, free).take(20) {
            let expected = plain_value(&mut plain, &board);
            for engine in &engines {
                assert_eq!(
                    value(engine, &board),
                    expected,
                    "{board} {:?}",
                    engine.theorems
                );
            }
        }
    }
}

#[test]
fn stops_and_relations_keep_the_values_of_large_boards() {
    let [without, stops, both] = [0, 1, 2].map(|rules| {
        engine(Theorems {
            stops: rules > 0,
            relations: rules > 1,
            ..Theorems::all(true)
        })
    });
    for (rows, columns, free) in [(6, 5, 26), (7, 4, 26), (10, 3, 27), (14, 2, 27)] {
        for board in random_boards(rows, columns, free).take(2) {
            let expected = value(&without, &board);
            assert_eq!(value(&stops, &board), expected, "{board}");
            assert_eq!(value(&both, &board), expected, "{board}");
        }
    }
}

#[test]
fn relations_infer_only_what_the_sum_shows() {
    let (values, mut inferred) = (assorted_values(), 0);
    for &board in &values {
        let mut relations = relations::Relations::default();
        let questions = || values.iter().flat_map(|&it| Player::BOTH.map(|p| (it, p)));
        let wins = |beside: Value, first| (board + beside).wins_moving_first(first);
        for (beside, first) in questions() {
            relations.store([3], beside, first, wins(beside, first));
            assert_eq!(relations.wins([5], beside, first), None);
            for (beside, first) in questions() {
                if let Some(answer) = relations.wins([3], beside, first) {
                    assert_eq!(answer, wins(beside, first), "{board} + {beside}, {first}");
                    inferred += 1;
                }
            }
        }
    }
    assert!(inferred > values.len().pow(3), "{inferred}");
}

#[test]
fn caches_pass_only_to_a_search_of_the_same_stride() {
    let idle = IdleCaches::default();
    let ask = |it: cache::Caches<1>| it.relations.wins([3], Value::ZERO, Player::Left);
    let mut caches = idle.take(3);
    (caches.relations).store([3], Value::ZERO, Player::Left, true);
    idle.put(3, caches);
    assert_eq!(ask(idle.take(4)), None);
    assert_eq!(ask(idle.take(3)), Some(true));
}

#[test]
fn a_posted_result_reaches_only_searches_of_the_same_stride() {
    let bulletin = Bulletin::default();
    let post = |stride, board| (stride, ([board], Value::ZERO, Player::Left, true));
    let [mut first, mut second] = Default::default();
    let read = bulletin.exchange(post(3, 1), 0, &mut first);
    bulletin.exchange(post(4, 2), read, &mut first);
    assert_eq!(bulletin.exchange(post(3, 5), 0, &mut second), 3);
    let known = [1, 2].map(|board| second.wins([board], Value::ZERO, Player::Left));
    assert_eq!(known, [Some(true), None]);
}

/// Values of small boards, hot and infinitesimal, with a few of other kinds.
fn board_values() -> Vec<Value> {
    let mut plain = Plain::default();
    let boards = random_boards(3, 4, 10)
        .take(25)
        .chain(random_boards(2, 7, 13).take(15));
    let values = boards.map(|board| plain_value(&mut plain, &board));
    let others =
        ["{0|{0|-5}}", "{{5|0}|0}", "{1|{0|{0|-3}}}", "^*", "*3"].map(|it| it.parse().unwrap());
    values.chain(others).collect()
}

#[test]
fn a_threshold_is_the_least_lead_that_wins() {
    let mut thresholds = threshold::Thresholds::default();
    let switch = Value::from_options(&[1.into()], &[(-1).into()]);
    for (value, lead) in board_values().into_iter().cartesian_product(-7..7) {
        for (player, worth) in [(Player::Left, value), (Player::Right, -value)] {
            let threshold = thresholds.of(value)[player as usize];
            for (way, worth) in [worth, worth + switch].into_iter().enumerate() {
                let (mut leads, sum) = (evaluation::Leads::NONE, worth + Value::from(lead));
                leads.second[way][0] = lead;
                let claims = [
                    threshold.won_moving_first(&leads),
                    threshold.won_moving_second(&leads),
                ];
                let wins = [sum.wins_moving_first(Player::Left), sum >= Value::ZERO];
                assert_eq!(claims, wins.map(u32::from), "{value} {player} {lead} {way}");
            }
        }
    }
}

#[test]
fn the_search_of_a_sum_claims_only_wins_and_nearly_all_of_them() {
    let (values, mut rng) = (board_values(), fastrand::Rng::with_seed(1));
    let (mut search, mut wins, mut claims) = (sums::Sums::default(), 0, 0);
    for _ in 0..300 {
        let mut terms =
            Vec::from_iter((0..rng.usize(1..5)).map(|_| values[rng.usize(..values.len())]));
        let mean = terms.iter().map(|it| it.mean()).sum::<Dyadic>();
        terms.push((Dyadic::new(rng.i64(-4..=4), 2) - mean).into());
        let total: Value = terms.iter().copied().sum();
        let terms = Vec::from_iter(terms.into_iter().map(|it| search.term(it).unwrap()));
        let forms = terms
            .iter()
            .try_fold(sums::Forms::default(), |forms, &it| forms.with(it));
        for owner in Player::BOTH {
            let mean = terms.iter().map(|it| it.mean_for(owner)).sum();
            let claim = search.wins(forms.unwrap(), mean, owner);
            assert!(!claim || total.wins_moving_first(owner), "{total} {owner}");
            (wins, claims) = (
                wins + u32::from(total.wins_moving_first(owner)),
                claims + u32::from(claim),
            );
        }
    }
    assert!(claims * 100 >= wins * 95, "{claims} of {wins}");
}

/// Boards too large for plain recursion, each beside numbers and a hot value near its negative.
fn close_games(exact: &DomineeringSearch) -> impl Iterator<Item = (Board, Value, Value)> {
    let sizes = [(6, 5, 25), (7, 4, 25), (5, 6, 24), (8, 3, 24)].into_iter();
    let boards = sizes.flat_map(|(rows, columns, free)| random_boards(rows, columns, free).take(4));
    boards.flat_map(|board| {
        let worth = value(exact, &board);
        let offsets = ["-1", "-1/2", "0", "1/2", "1", "*", "{3/2|-1}", "{{2|0}|-1}"];
        let besides = offsets.map(|it| it.parse::<Value>().unwrap() - Value::from(worth.mean()));
        besides.map(|beside| (board.clone(), beside, worth + beside))
    })
}

#[test]
fn strips_cuts_and_narrow_searches_agree_with_exact_values() {
    let (all, pool) = (engine(Theorems::all(true)), ThreadPool::new(1));
    let exact = engine(Theorems {
        bounds: false,
        strips: false,
        ..Theorems::all(true)
    });
    let [mut by_strips, mut by_cuts] = [0, 0];
    for ((board, beside, sum), first) in close_games(&exact).cartesian_product(Player::BOTH) {
        let (expected, game) = (
            sum.wins_moving_first(first),
            format!("{board} + {beside}, {first}"),
        );
        let (strips, cut, wins) = pool.race(|worker| {
            let (mut search, free) = all.search::<u64, 1>(&board, &all.narrow).unwrap();
            let (value, mover) = as_seen(&search.grid, beside, first);
            let strips = search.wins_by_strips(free, value, mover, worker);
            let cut = all.cut(&board, beside, first, 1 << 14, worker);
            (strips, cut, all.wins(&board, beside, first, worker))
        });
        assert_eq!(wins, expected, "{game}");
        assert!(expected || !strips, "{game}");
        assert!(
            cut.iter().all(|it| (it.winner == first) == expected),
            "{game}"
        );
        by_strips += u32::from(strips);
        by_cuts += u32::from(cut.is_some());
    }
    assert!(by_strips > 30 && by_cuts > 100, "{by_strips} and {by_cuts}");
}

#[test]
fn a_search_of_any_breadth_is_right_or_in_doubt() {
    let (exact, pool) = (engine(Theorems::all(true)), ThreadPool::new(1));
    let (mut proofs, mut doubts) = (0, 0);
    let boards = [(7, 6, 33), (7, 7, 34), (5, 8, 32)].into_iter();
    for board in boards.flat_map(|it| random_boards(it.0, it.1, it.2).take(3)) {
        let worth = value(&exact, &board);
        for offset in ["-1/2", "0", "*", "1/4", "{3/2|-1}"] {
            let beside = offset.parse::<Value>().unwrap() - Value::from(worth.mean());
            let (engine, sum) = (engine(Theorems::all(true)), worth + beside);
            let (mut search, free) = engine.search::<u64, 1>(&board, &engine.narrow).unwrap();
            for (first, prover) in Player::BOTH.into_iter().cartesian_product(Player::BOTH) {
                let (value, mover) = as_seen(&search.grid, beside, first);
                let (expected, worker) = (sum.wins_moving_first(first), &mut pool.worker());
                for breadth in [Breadth::narrowest(prover), Breadth::of_cut(prover)[0]] {
                    let wins = search.wins_with(free, value, mover, breadth, worker);
                    assert_ne!(wins, Some(!expected), "{board} + {beside}, {first}");
                    *(if wins.is_some() {
                        &mut proofs
                    } else {
                        &mut doubts
                    }) += 1;
                }
            }
            for first in Player::BOTH {
                let wins = engine.wins(&board, beside, first, &mut pool.worker());
                assert_eq!(wins, sum.wins_moving_first(first), "{board} + {beside}");
            }
        }
    }
    assert!(proofs > 50 && doubts > 30, "{proofs} and {doubts}");
}

#[test]
fn the_start_of_a_region_is_whole_only_if_it_is_the_region() {
    for board in random_boards(9, 9, 50).take(50) {
        let grid = Grid::<u128>::of(&board).unwrap();
        let free = grid.read(&board);
        for seed in free.members() {
            let region = shape::region_at(&grid, seed, free);
            let (start, is_whole) = shape::start_of_region(&grid, (seed, free), (12, 0));
            assert_eq!(is_whole, region.len() <= 12, "{board}");
            assert!(
                start & !region == 0 && (start == region || !is_whole),
                "{board}"
            );
        }
    }
}

#[test]
fn a_board_too_long_for_any_word_follows_from_short_ones() {
    let engine = engine(Theorems::all(true));
    for (rows, columns, winner) in [(13, 100, Player::Right), (201, 3, Player::Left)] {
        let (board, first) = (Board::new(rows, columns), winner.opponent());
        let cut = ThreadPool::new(1).race(|it| engine.cut(&board, Value::ZERO, first, 1 << 17, it));
        let cut = cut.unwrap();
        assert_eq!(cut.winner, winner);
        assert_eq!(
            cut.parts.iter().map(|it| it.0 * it.1).sum::<usize>(),
            rows * columns
        );
    }
}

#[test]
fn cuts_of_long_rectangles_agree_with_their_values() {
    let (exact, mut cuts) = (engine(Theorems::all(true)), 0);
    for (rows, first) in (12..=22).cartesian_product(Player::BOTH) {
        let (board, all) = (Board::new(rows, 2), engine(Theorems::all(true)));
        for beside in [0, -1].map(Value::from) {
            let cut = ThreadPool::new(1).race(|it| all.cut(&board, beside, first, 1 << 12, it));
            let wins = (value(&exact, &board) + beside).wins_moving_first(first);
            assert!(cut.iter().all(|it| (it.winner == first) == wins), "{board}");
            cuts += u32::from(cut.is_some());
        }
    }
    assert!(cuts > 10, "{cuts}");
}

#[test]
fn a_board_that_fits_only_lengthwise_keeps_its_value() {
    let all = engine(Theorems::all(true));
    for board in random_boards(4, 5, 17).take(20) {
        let at = |row, column| (column >= 24).then(|| board[(row, column - 24)]);
        let long = Board::from_fn(4, 29, |row, it| {
            at(row, it).unwrap_or(crate::Square::Blocked)
        });
        assert!(!Grid::<u128>::holds(&long) && all.search::<u128, 2>(&long, &all.wide).is_some());
        assert_eq!(value(&all, &long), value(&all, &board), "{board}");
        assert_eq!(value(&all, &long.transposed()), -value(&all, &board));
    }
}

#[test]
fn every_cut_at_a_bridge_gives_the_plain_value() {
    let (mut plain, pool, mut cuts) = (Plain::default(), ThreadPool::new(1), 0);
    let engine = engine(Theorems::all(true));
    let boards = [(5, 5, 17), (6, 4, 17), (6, 6, 21)].into_iter();
    let boards =
        boards.flat_map(|(rows, columns, free)| random_boards(rows, columns, free).take(150));
    for region in boards.flat_map(|it| it.regions()) {
        let found = pool.race(|worker| {
            let (mut search, free) = engine.search::<u64, 1>(&region, &engine.narrow).unwrap();
            search.may_cut = true;
            let value = search.value_by_bridge(free, worker)?;
            Some(as_seen(&search.grid, value, Player::Left).0)
        });
        if let Some(value) = found {
            assert_eq!(value, plain_value(&mut plain, &region), "{region}");
            cuts += 1;
        }
    }
    assert!(cuts > 150, "{cuts}");
}

#[test]
fn each_theorem_keeps_winners_beside_any_value() {
    let (mut plain, pool) = (Plain::default(), ThreadPool::new(1));
    let engines: Vec<_> = variants().collect();
    for board in [(4, 5), (5, 5), (6, 3)]
        .into_iter()
        .flat_map(|(r, c)| random_boards(r, c, 15).take(12))
    {
        let exact = plain_value(&mut plain, &board);
        for beside in assorted_values()
            .into_iter()
            .chain([-exact, -Value::from(exact.mean())])
        {
            for (engine, first) in engines
                .iter()
                .flat_map(|it| Player::BOTH.map(|first| (it, first)))
            {
                let wins = pool.race(|worker| engine.wins(&board, beside, first, worker));
                let expected = (exact + beside).wins_moving_first(first);
                assert_eq!(
                    wins, expected,
                    "{board} + {beside}, {first}, {:?}",
                    engine.theorems
                );
            }
        }
    }
}

#[test]
fn a_board_has_one_value_in_every_corner_of_every_word() {
    let engine = engine(Theorems::all(true));
    for board in random_boards(5, 5, 20).take(10) {
        let expected = value(&engine, &board);
        assert_eq!(value(&engine, &board.transposed()), -expected);
        for (rows, columns) in [
            (8_usize, 7_usize),
            (5, 10),
            (11, 10),
            (10, 10),
            (22, 21),
            (5, 85),
        ] {
            let far_corner = Board::from_fn(rows, columns, |row, column| {
                (board.get((rows - 1 - row, columns - 1 - column))).unwrap_or(Square::Blocked)
            });
            assert_eq!(value(&engine, &far_corner), expected, "{far_corner}");
        }
    }
}
