//! Catalogues against published counts, the solver, and damage.

use std::time::Duration;

use nimbra::catalogue::{Catalogue, CatalogueError, Contents, Entry, Query};
use nimbra::census::Census;
use nimbra::{
    Board, Budget, Cram, Domineering, Game, Outcome, Player, Position, Ruleset, Solver, Square,
    Stop, Symmetries, Value,
};

const TESTDATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata");
const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

fn census(ruleset: &str, reach: usize) -> Census {
    Census::new(ruleset, reach).unwrap()
}

fn built(mut census: Census) -> Catalogue {
    census.build(|_| {}).unwrap()
}

fn bytes(census: Census) -> Vec<u8> {
    built(census).to_bytes().unwrap()
}

fn entries(catalogue: &Catalogue) -> Result<Vec<Entry>, CatalogueError> {
    catalogue.query(&Query::default()).collect()
}

fn published_counts(table: &str, sizes: usize) -> Vec<u64> {
    let text = std::fs::read_to_string(format!("{TESTDATA}/published.json")).unwrap();
    let tables: serde_json::Value = serde_json::from_str(&text).unwrap();
    let counts = tables[table]["counts"].as_array().unwrap();
    counts[..sizes]
        .iter()
        .map(|it| it.as_u64().unwrap())
        .collect()
}

fn random_board(random: &mut fastrand::Rng) -> Board {
    Board::from_fn(
        random.usize(1..7),
        random.usize(1..7),
        |_, _| match random.u8(..10) {
            ..7 => Square::Free,
            _ => Square::Blocked,
        },
    )
}

#[test]
fn domineering_to_twelve_squares_has_the_published_census() {
    let catalogue = built(census("domineering", 12));
    assert_eq!((catalogue.shapes(), catalogue.values()), (174_036, 6718));
    let sizes = catalogue.summary().unwrap();
    let shapes: Vec<u64> = sizes.iter().map(|it| it.shapes).collect();
    assert_eq!(
        shapes,
        published_counts("polyominoes_rectangle_symmetries", 12)
    );
    assert_eq!(sizes[..10].iter().map(|it| it.new_values).sum::<u64>(), 804);
    let hottest = sizes.iter().map(|it| it.hottest.value.temperature()).max();
    assert_eq!(hottest.unwrap().to_string(), "7/4");
    let mut query = Query::default();
    query.value = Some(Value::nimber(2_u32));
    let counts = catalogue.count_by_size(&query).unwrap();
    assert_eq!(counts[..11], [0; 11]);
    assert!(counts[11] > 0 && sizes[10].new_nimbers[0].value == Value::nimber(2_u32));
}

#[test]
fn cram_has_one_entry_for_each_free_polyomino() {
    let counts = built(census("cram", 11))
        .count_by_size(&Query::default())
        .unwrap();
    assert_eq!(counts[1..], published_counts("polyominoes_free", 11));
}

#[test]
fn any_image_of_a_region_is_found_with_the_solvers_value() {
    let (solver, mut random) = (Solver::new(), fastrand::Rng::with_seed(1));
    let catalogues = [built(census("domineering", 9)), built(census("cram", 9))];
    let mut found = 0;
    for region in (0..400).flat_map(|_| random_board(&mut random).regions()) {
        let is_within = region.count(Square::Free) <= 9;
        let domineering = Position::new(Domineering, region.clone());
        let cram = Position::new(Cram, region);
        assert_eq!(catalogues[0].value(&cram).unwrap(), None);
        for (index, position) in [(0, -domineering.clone()), (0, domineering), (1, cram)] {
            let expected = is_within.then(|| solver.value(&position.clone().into()));
            assert_eq!(
                catalogues[index].value(&position).unwrap(),
                expected,
                "{position}"
            );
        }
        found += usize::from(is_within);
    }
    assert!(found > 300);
}

#[test]
fn a_solver_with_a_catalogue_gives_the_same_answers_from_fewer_nodes() {
    let (plain, helped, mut random) = (Solver::new(), Solver::new(), fastrand::Rng::with_seed(2));
    helped.use_catalogue(built(census("domineering", 10)));
    helped.use_catalogue(built(census("cram", 8)));
    for _ in 0..80 {
        let game = Game::from(Position::new(Domineering, random_board(&mut random)))
            + Game::from(Position::new(Cram, random_board(&mut random)));
        assert_eq!(helped.value(&game), plain.value(&game), "{game}");
        for first in Player::BOTH {
            assert_eq!(
                helped.solve(&game, first).wins,
                plain.solve(&game, first).wins,
                "{game}"
            );
        }
    }
    assert!(helped.progress().nodes < plain.progress().nodes);
}

#[test]
fn a_query_finds_what_a_filter_of_all_entries_does() {
    let catalogue = built(census("domineering", 8));
    let (all, solver) = (entries(&catalogue).unwrap(), Solver::new());
    for entry in &all {
        assert_eq!(
            solver.value(&catalogue.position(entry).unwrap().into()),
            entry.value
        );
    }
    let mut query = Query::default();
    query.squares = Some(6..=7);
    query.min_temperature = Some(0.into());
    query.max_temperature = Some(1.into());
    query.outcome = Some(Outcome::Left);
    let is_wanted = |it: &&Entry| {
        (6..=7).contains(&it.squares)
            && (0.into()..=1.into()).contains(&it.value.temperature())
            && it.value.outcome() == Outcome::Left
    };
    let found: Vec<Entry> = catalogue.query(&query).map(Result::unwrap).collect();
    assert!(!found.is_empty() && found.iter().eq(all.iter().filter(is_wanted)));
}

#[test]
fn threads_shards_and_bases_leave_the_bytes_alone() {
    let whole = bytes(census("domineering", 10).with_threads(1));
    assert_eq!(bytes(census("domineering", 10).with_threads(3)), whole);
    let base = built(census("domineering", 8));
    assert_eq!(
        bytes(census("domineering", 10).with_base(base.clone())),
        whole
    );
    for count in [1, 2, 7] {
        let shard = |index| {
            census("domineering", 10)
                .with_threads(2)
                .with_shard(index, count)
        };
        let mut shards: Vec<_> = (1..=count).rev().map(|it| built(shard(it))).collect();
        shards[0] = built(shard(count).with_base(base.clone()));
        assert_eq!(
            Catalogue::merge(&shards).unwrap().to_bytes().unwrap(),
            whole
        );
        shards.pop();
        assert!(Catalogue::merge(&shards).is_err());
    }
}

#[test]
fn a_stopped_build_goes_on_from_what_it_had() {
    let cancel = nimbra::Cancel::new();
    let mut stopped = census("domineering", 11).with_threads(1);
    let result = Budget::unlimited().with_cancel(cancel.clone()).run(|| {
        stopped.build(|stage| {
            if stage.squares == 11 && stage.done > 5000 {
                cancel.cancel();
            }
        })
    });
    assert_eq!(result.err(), Some(Stop::Cancelled));
    let so_far = stopped.so_far().unwrap();
    assert!(census("domineering", 200).so_far().is_err());
    assert_eq!(so_far.contents(), Contents::Unfinished);
    let mut first_done = None;
    let resumed = census("domineering", 11).with_base(so_far).build(|stage| {
        if stage.squares == 11 && stage.total > 0 {
            first_done.get_or_insert(stage.done);
        }
    });
    assert!(first_done > Some(5000));
    assert_eq!(
        resumed.unwrap().to_bytes().unwrap(),
        bytes(census("domineering", 11))
    );
}

#[test]
fn chosen_shapes_are_taken_in_order_while_there_is_room() {
    let boards =
        ["4x5", "2x2", "2x3", "3x2", "1x40", "x.", "..|.#", "1x2"].map(|it| it.parse().unwrap());
    let chosen = || census("domineering", 30).only(boards.clone(), 6);
    let catalogue = built(chosen());
    assert_eq!((catalogue.shapes(), catalogue.reach()), (6, 20));
    assert_eq!(catalogue.recheck(6, &Solver::new()).unwrap(), 4);
    let value = |board: &Board| {
        catalogue
            .value(&Position::new(Domineering, board.clone()))
            .unwrap()
    };
    assert_eq!(
        [value(&boards[6]), value(&boards[7])],
        [Some(Value::STAR), None]
    );
    let shards = [1, 2].map(|index| built(chosen().with_shard(index, 2)));
    assert_eq!(
        Catalogue::merge(&shards).unwrap().to_bytes().unwrap(),
        bytes(chosen())
    );
}

/// Left takes a square that has one to its right, and Right one that has one below it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Nibble(&'static str);

impl Ruleset for Nibble {
    type Position = Board;

    fn name(&self) -> &str {
        self.0
    }

    fn write(&self, board: &Board) -> String {
        board.to_string()
    }

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let (down, right) = if player == Player::Left {
            (0, 1)
        } else {
            (1, 0)
        };
        let is_free = |place| board.get(place) == Some(Square::Free);
        let places = board
            .places()
            .filter(|&it| is_free(it) && is_free((it.0 + down, it.1 + right)));
        let taken = |place| {
            let mut option = board.clone();
            option[place] = Square::Blocked;
            option
        };
        places.map(taken).collect()
    }
}

#[test]
fn a_ruleset_with_no_symmetry_has_an_entry_for_every_image() {
    let catalogue = built(Census::of_ruleset(Nibble("nibble"), None, 5));
    assert_eq!(catalogue.shapes(), 1 + 2 + 6 + 19 + 63);
    for entry in entries(&catalogue).unwrap() {
        let position = Position::new(Nibble("nibble"), entry.shape);
        assert_eq!(
            catalogue.value(&position).unwrap(),
            Some(Solver::new().value(&position.into()))
        );
    }
}

#[test]
fn wrong_values_under_right_checksums_fail_a_recheck_and_a_merge() {
    let forged = built(Census::of_ruleset(Nibble("cram"), Some(Symmetries::All), 4));
    forged.verify().unwrap();
    let error = forged.recheck(100, &Solver::new()).unwrap_err();
    assert!(error.to_string().contains("not the solver's"), "{error}");
    let error = Catalogue::merge(&[forged, built(census("cram", 5))]).unwrap_err();
    assert!(error.to_string().contains("disagree"), "{error}");
}

#[test]
fn damage_anywhere_is_an_error_and_never_a_wrong_value() {
    let whole = bytes(census("domineering", 9));
    let all = entries(&Catalogue::from_bytes(whole.clone()).unwrap()).unwrap();
    for at in (0..200)
        .chain((200..whole.len()).step_by(211))
        .chain([whole.len() - 1])
    {
        let error = Catalogue::from_bytes(whole[..at].to_vec())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(if at == 0 {
                "not a catalogue"
            } else {
                "truncated"
            }),
            "{error}"
        );
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        let Ok(catalogue) = Catalogue::from_bytes(damaged) else {
            assert!(at < 160);
            continue;
        };
        assert!(
            catalogue
                .verify()
                .unwrap_err()
                .to_string()
                .contains("damaged")
        );
        for entry in all.iter().step_by(97) {
            let value = catalogue.value(&Position::new(Domineering, entry.shape.clone()));
            assert!(value.is_err() || value.unwrap() == Some(entry.value));
        }
    }
}

#[test]
fn nonsense_under_right_checksums_does_not_panic() {
    let (whole, mut random) = (bytes(census("domineering", 6)), fastrand::Rng::with_seed(3));
    let mut refused = 0;
    for _ in 0..1500 {
        let (mut forged, end) = (whole.clone(), whole.len() - 4);
        forged[random.usize(12..end)] = random.u8(..);
        let header = crc32fast::hash(&forged[..156]);
        forged[156..160].copy_from_slice(&header.to_le_bytes());
        let page = crc32fast::hash(&[&forged[152..156], &[0; 8], &forged[160..end]].concat());
        forged[end..].copy_from_slice(&page.to_le_bytes());
        let read = || {
            let catalogue = Catalogue::from_bytes(forged)?;
            let _ = catalogue.summary();
            for entry in catalogue.query(&Query::default()).flatten() {
                // The picture has the entry's squares, and no empty row or column at its edge.
                let free = || (entry.shape.places()).filter(|&it| entry.shape[it] == Square::Free);
                assert_eq!(free().count(), entry.squares);
                for column in [0, entry.shape.columns() - 1] {
                    assert!(free().any(|it| it.1 == column));
                }
                assert!(free().any(|it| it.0 == 0));
            }
            let _ = catalogue.value(&Position::new(Domineering, Board::new(2, 3)));
            catalogue.verify()
        };
        let result = Budget::unlimited()
            .with_timeout(Duration::from_secs(2))
            .run(read);
        refused += usize::from(!matches!(result, Ok(Ok(()))));
    }
    assert!(refused > 1400);
}

#[test]
fn a_file_that_is_overwritten_while_open_gives_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("open.catalogue");
    built(census("domineering", 8)).save(&path).unwrap();
    let (catalogue, solver) = (Catalogue::open(&path).unwrap(), Solver::new());
    std::fs::write(&path, bytes(census("domineering", 9))).unwrap();
    solver.use_catalogue(catalogue.clone());
    assert_eq!(
        solver
            .value(&"domineering(2x3)".parse().unwrap())
            .to_string(),
        "{2|-1/2}"
    );
    assert!(catalogue.error().unwrap().to_string().contains("damaged"));
}

#[test]
fn files_of_format_version_1_open_whole_and_merge_with_new_shards() {
    let old = Catalogue::open(format!("{DATA}/version-1.catalogue")).unwrap();
    assert_eq!(
        entries(&old).unwrap(),
        entries(&built(census("domineering", 8))).unwrap()
    );
    old.verify().unwrap();
    let shard = Catalogue::open(format!("{DATA}/version-1-shard.catalogue")).unwrap();
    let [first, third] = [1, 3].map(|index| built(census("cram", 9).with_shard(index, 3)));
    let merged = Catalogue::merge(&[first, shard, third]).unwrap();
    assert_eq!(merged.to_bytes().unwrap(), bytes(census("cram", 9)));
}

#[test]
fn chosen_and_unfinished_files_of_format_version_1_open_whole() {
    let solver = Solver::new();
    let files = [
        ("chosen", Contents::Chosen, 30),
        ("unfinished", Contents::Unfinished, 56),
    ];
    for (name, contents, shapes) in files {
        let old = Catalogue::open(format!("{DATA}/version-1-{name}.catalogue")).unwrap();
        old.verify().unwrap();
        let entries = entries(&old).unwrap();
        assert_eq!((old.contents(), entries.len()), (contents, shapes));
        for entry in entries {
            let position = old.position(&entry).unwrap();
            assert_eq!(solver.value(&position.into()), entry.value);
        }
    }
}

/// Every board of this size with these squares, as a position.
fn all_positions(ruleset: &str, squares: &[char], columns: usize, count: usize) -> Vec<Position> {
    let ruleset = nimbra::NamedRuleset::find(ruleset).unwrap();
    let position = |number: usize| {
        let square = |at: usize| squares[number / squares.len().pow(at as u32) % squares.len()];
        let board = Vec::from_iter((0..count).map(square));
        ruleset.read(&Vec::from_iter(board.chunks(columns).map(String::from_iter)).join("|"))
    };
    (0..squares.len().pow(count as u32))
        .map(|it| position(it).unwrap())
        .collect()
}

#[test]
fn a_catalogue_with_pieces_has_every_region_within_reach_and_no_other() {
    let mut settings = nimbra::Settings::default();
    (settings.threads, settings.pruning) = (1, false);
    let plain = Solver::with_settings(settings);
    for (ruleset, reach, squares) in [
        ("amazons", 3, &['.', '#', 'x', 'o'][..]),
        ("clobber", 5, &['.', 'x', 'o']),
        ("fission", 5, &['.', '#', 'x']),
        ("konane", 4, &['.', '#', 'x', 'o']),
    ] {
        let catalogue = built(census(ruleset, reach));
        catalogue.verify().unwrap();
        assert_eq!(
            catalogue.shapes(),
            census(ruleset, reach).shapes_by_reach()[reach]
        );
        for entry in entries(&catalogue).unwrap() {
            let position = catalogue.position(&entry).unwrap();
            assert_eq!(position.regions(), std::slice::from_ref(&position));
            assert_eq!(
                plain.value(&position.into()),
                entry.value,
                "{}",
                entry.shape
            );
        }
        for region in all_positions(ruleset, squares, 3, 6)
            .iter()
            .flat_map(Position::regions)
        {
            let is_there = region.squares() <= reach && region.regions() == [region.clone()];
            let value = is_there.then(|| -plain.value(&region.clone().into()));
            assert_eq!(
                catalogue.value(&-region.clone()).unwrap(),
                value,
                "{region}"
            );
        }
    }
}

#[test]
fn shards_with_pieces_merge_and_the_solver_looks_their_regions_up() {
    let shards = [1, 2, 3].map(|index| built(census("clobber", 6).with_shard(index, 3)));
    let merged = Catalogue::merge(&shards).unwrap();
    assert_eq!(merged.to_bytes().unwrap(), bytes(census("clobber", 6)));
    let game: Game = "clobber(xox.xo|oxo.ox)".parse().unwrap();
    let (alone, helped) = (Solver::new(), Solver::new());
    helped.use_catalogue(merged);
    assert_eq!(helped.value(&game), alone.value(&game));
    assert!(helped.progress().nodes <= 2 && alone.progress().nodes > 2);
}

#[test]
fn a_file_of_format_version_2_opens_whole() {
    let old = Catalogue::open(format!("{DATA}/version-2.catalogue")).unwrap();
    old.verify().unwrap();
    assert_eq!((old.info().format, old.ruleset()), (2, "amazons"));
    assert_eq!(
        entries(&old).unwrap(),
        entries(&built(census("amazons", 3))).unwrap()
    );
    assert_eq!(built(census("cram", 3)).info().format, 1);
}
