//! Boards as people type and save them.

use nimbra::{Board, Budget, NamedRuleset, ReadError, Square, Symmetries};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(text: &str) -> Result<String, ReadError> {
    text.parse::<Board>().map(|board| board.to_string())
}

#[track_caller]
fn assert_refused(text: &str, message: &str, at: &str) {
    let error = read(text).expect_err(text);
    assert!(error.to_string().contains(message), "{text:?}: {error}");
    assert_eq!(&text[error.span()], at, "{text:?}: {error}");
    assert!(error.help().is_some());
}

/// A line end sends the same text through the reader of files.
#[test]
fn the_short_way_to_read_a_printed_board_agrees_with_the_long() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let length = random.usize(..9);
        let text: String = (0..length)
            .map(|_| ['.', '#', 'x', 'o', '|'][random.usize(..5)])
            .collect();
        assert_eq!(read(&text).ok(), read(&format!("{text}\n")).ok(), "{text}");
    }
}

#[test]
fn sizes_are_rows_by_columns() {
    for text in [
        "2x3",
        "2X3",
        "2×3",
        " 2 x 3 ",
        "...|...",
        "…/…",
        "Small\n2x3\n",
        "2x3,,",
    ] {
        assert_eq!(text.parse(), Ok(Board::new(2, 3)), "{text:?}");
        assert_eq!(read(text).unwrap(), "2x3");
    }
    assert_eq!(read("2048x2048").unwrap(), "2048x2048");
}

#[test]
fn a_saved_board_reads_as_the_clean_one() {
    for text in [
        "..#.|....|#...",
        "..#./..../#...",
        "'..#.|....|#...'",
        "|..#.|....|#...|",
        ". . # . | . . . . | # . . .",
        "\u{feff}..#.\r\n....\r\n#...\r\n",
        "..#.\r....\r#...",
        "\n\n\t..#.  \n\n    ....\n \n  #...\n\n",
        "..#.\n\n....\n#...",
        "..#.|\n....|\n#...",
        "My board, 25/12 (no. 2)\n\n..#.\n....\n#...\nLeft to move",
        "# 3x4\n..#.\n....\n#...",
        "# Test\n..#.\n....\n#...",
        "3x4\n..#.\n....\n#...",
        "```text\n..#.\n….\n#...\n```",
        "+----+\n|..#.|\n|....|\n|#...|\n+----+",
        "  1 2 3 4\n1 . . # .\n2 . . . .\n3 # . . .",
        ".,.,#,.\n.,.,.,.\n#,.,.,.\n,,,",
        "sep=;\nA;B;C;D\n.;.;#;.;\n.;.;.;.;\n#;.;.;.;",
        ".\t.\t#\t.\n.\t.\t.\t.\n#\t.\t.\t.",
        "\".\", \".\", \"#\", \".\"\n., ., ., .\n#, ., ., .",
        "Title,,,,\n,,,,\n,.,.,#,.\n,.,.,.,.\n,#,.,.,.",
        ",0,1,2,3\n0,.,.,#,.\n1,.,.,.,.\n2,#,.,.,.",
        "\"..#.\"\n\"....\"\n\"#...\"",
    ] {
        assert_eq!(read(text).as_deref(), Ok("..#.|....|#..."), "{text:?}");
    }
}

#[test]
fn a_mistake_is_named_and_pointed_at() {
    assert_refused("...|..|...", "row 2 has 2 squares, but row 1 has 3", "..");
    assert_refused("#\n...\n...", "row 1 has 1 square, but row 2 has 3", "#");
    assert_refused("..||..", "row 2 is empty", "");
    assert_refused("..|.é", "'é' in row 2 is not a square", "é");
    assert_refused("...\nnote\n...", "'n' in row 2", "n");
    assert_refused(" \n", "no board", "");
    assert_refused("0x5", "no squares", "0x5");
    for size in ["4x", "-4x5", "4x5x6", "4*5", "4 x", "45"] {
        assert_refused(size, "not a board", size);
    }
    for size in [
        "2049x2048",
        "99999999999999999999999x2",
        "4294967296x4294967296",
    ] {
        assert_refused(size, "more than 4194304 squares", size);
    }
}

#[test]
fn a_first_or_last_row_with_a_mistake_is_not_taken_for_a_caption() {
    assert_refused("a..\n...\n...", "row 1", "a");
    assert_refused("ab.\n...\n...", "row 1", "a");
    assert_refused("..a.\n...\n...", "row 1", "a");
    assert_refused("...\n...\n000", "row 3", "0");
    assert_refused("xoz\nxox", "row 1", "z");
    assert_refused("***\n...", "row 1", "*");
}

#[test]
fn a_first_or_last_row_with_a_note_is_not_taken_for_a_caption() {
    let boards = [
        [".", "#"],
        [".x", "##"],
        ["...", "..#"],
        ["###", "xox"],
        ["…", ".o."],
        ["....", "#..#"],
        [". . #", "x o x"],
        [".,.,.", "#,.,x"],
        ["|..#|", "|...|"],
    ];
    let notes = [
        "@ # bottom",
        "@  <- last row",
        "@ top row",
        "@,note",
        "top row: @",
        "a (@) row",
    ];
    for (rows, note) in boards.iter().flat_map(|it| notes.map(|note| (it, note))) {
        for row in rows {
            let (noted, rest) = (note.replace('@', row), rows.join("\n"));
            for text in [format!("{noted}\n{rest}"), format!("{rest}\n{noted}")] {
                let (error, start) = (read(&text).expect_err(&text), text.find(&noted).unwrap());
                let line = start..=start + noted.len();
                assert!(line.contains(&error.span().start), "{text:?}: {error}");
            }
        }
    }
    for noted in [
        "xoxtop row",
        ".. top row",
        ".a. top row",
        ".... top row",
        "1 ... top row",
    ] {
        assert!(read(&format!("{noted}\n...\n...")).is_err(), "{noted}");
    }
    assert_refused(".,.,.,note\n.,.,.,\n.,.,.,\n", "row 1", "n");
}

#[test]
fn a_title_is_skipped_or_its_error_speaks_of_titles() {
    for title in [
        "# comment",
        "## Box of oxen",
        "Fig. 2: x to move.",
        "25.12.2026",
        "# Options",
    ] {
        assert_eq!(
            read(&format!("{title}\n...\n...")).as_deref(),
            Ok("2x3"),
            "{title}"
        );
    }
    assert!(
        read("Box\n...")
            .unwrap_err()
            .help()
            .unwrap()
            .contains("title")
    );
}

#[test]
fn text_that_could_mean_two_boards_is_refused() {
    assert_refused("..\n..\n\n.#\n..", "second board", ".#");
    assert_refused("..|..\n.#|..", "board of its own", ".#|..");
    assert_refused(".. .#", "space in row 1", " ");
    assert_refused("..,.#", "row of its own", "..");
    assert_refused("2x2\n3x3", "second size", "3x3");
    assert_refused("3x3\n..\n..", "not the picture's", "3x3");
    assert_refused(".,,#\n.,.,.", "row 1 has an empty cell", "");
    assert_refused(".,.,\n.,.,.", "row 1 has an empty cell", ".,.");
    assert_refused(".,.,\n,.,.", "row 1 has an empty cell", ".,.");
    assert_refused("#,,\n,,\n,,", "row 1 has an empty cell", "#");
}

#[test]
fn pieces_cover_their_squares_in_games_of_dominoes() {
    assert_eq!(read("xX.|oO.").unwrap(), "xx.|oo.");
    for name in ["Domineering", "CRAM"] {
        let position = NamedRuleset::find(name).unwrap().read("xX.|oO.").unwrap();
        assert_eq!(position.text(), "##.|##.");
    }
}

fn position(ruleset: &str, text: &str) -> Result<String, ReadError> {
    Ok(NamedRuleset::find(ruleset).unwrap().read(text)?.text())
}

#[test]
fn ordinary_files_give_their_positions() {
    let corner = "..#|...";
    let path = "[0-1, 1-2]";
    for (ruleset, text, clean) in [
        ("domineering", "001\n000\n", corner),
        ("domineering", "001|000", corner),
        ("cram", "1. ..#\n2. ...\n", corner),
        ("cram", "1) ..#\n2) ...\n", corner),
        ("cram", "123\n..#\n...\n", corner),
        ("cram", "..#\n...\n123\n", corner),
        ("cram", "0,1,2\n0,0,1\n0,0,0\n", corner),
        ("cram", "From the 8x8 game, move 12\n..#\n...\n", corner),
        ("nim", "# Heaps, 2 of them\n3\n5 # the last\n", "3, 5"),
        (
            "heaps",
            "subtraction:1,10,100: 7",
            "subtraction 1 10 100: 7",
        ),
        ("heaps", "subtraction:2,5,120: 7", "subtraction 2 5 120: 7"),
        ("coins", "rugs: Rugs\nHT\nTH", "ruler by ruler: HT|TH"),
        ("coins", "ruler: A game of Ruler\n1 H\n2 T", "ruler: HT"),
        ("snort", "a-b,b-c,c-hub", "[a-b, b-c, c-hub]"),
        ("snort", "a-b, b-c\nc-hub", "[a-b, b-c, c-hub]"),
        ("snort", "a b\nb c\nc hub", "[a-b, b-c, c-hub]"),
        (
            "snort",
            "Source,Target,Type,Id,Label,Weight\n0,1,Undirected,0,,1",
            "[0-1]",
        ),
        ("hackenbush", "Ground a blue\n", "[0-a:blue]"),
        ("cram", "Board no. 2: rooms\n.#\n..\n棋盘图\n", ".#|.."),
        ("domineering", "Position 10, 2026\n0 0 1\n0 0 0\n", corner),
        ("cram", "a,b,c\n0.0,0.0,1.0\n0.0,0.0,0.0\n", corner),
        (
            "cram",
            "0.000e+00 1.000e+00\n0.000e+00 0.000e+00\n",
            ".#|..",
        ),
        ("cram", "1 0 0 1\n2 0 0 0\n", corner),
        ("cram", "0 001\n1 000\n", corner),
        ("cram", ",0,1,2\n0,0,0,1\n1,0,0,0\n", corner),
        ("cram", "0 0 1\n1 0 0\n", "..#|#.."),
        ("cram", "2 . . #\n1 . . .\n  a b c\n", corner),
        (
            "cram",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,1\n\"2\",0,0,0\n",
            corner,
        ),
        (
            "cram",
            "| a | b | c |\n|---|---|---|\n| . | . | # |\n| . | . | . |",
            corner,
        ),
        (
            "cram",
            "Cram 2x3\n..#\n...\nFigure 3: Left to move\n",
            corner,
        ),
        ("cram", "# Domineering + 1\n```\n..#\n...\n```\n", corner),
        ("cram", "Board\n.#\n..\n", ".#|.."),
        ("domineering", "domineering(2x3)", "2x3"),
        ("nogo", "BW\n..\n..\n", "xo|..|.."),
        (
            "clobber",
            "x is Left, o is Right\nx,o,x,\no,x,o,\n,,,\n",
            "xox|oxo",
        ),
        ("clobber", "...|...", "...|..."),
        ("toads-and-frogs", "A short strip\nT.F\n", "T.F"),
        ("snort", "x o\n. .\n", "xo|.."),
        ("snort", "0-1,1-2", path),
        ("snort", "0 1\n1 2\n", path),
        (
            "snort",
            "#\n# Made today\n0\t1\n% more\n1\t2 # last\n",
            path,
        ),
        ("snort", "0 1 {}\n1 2 {'weight': 3}\n", path),
        ("snort", "Source;Target\n0;1\n1;2\n", path),
        ("snort", ",weight,source,target\n0,2.5,0,1\n1,4,1,2\n", path),
        ("snort", "# A path\n[0-1,\n1-2]\n", path),
        ("snort", "from-to\na-b\n", "[a-b]"),
        ("col", "a,b\nc,d\na:x\n", "[a-b, c-d, a:x, b:right]"),
        (
            "col",
            "ann bob\ndi ed\nbob cy\n",
            "[cy-bob, di-ed, ann-bob]",
        ),
        ("hackenbush", "0 a blue\na b red\n", "[0-a:blue, a-b:red]"),
        ("hackenbush", "0 1 {'color': 'green'}\n", "[0-1:green]"),
    ] {
        assert_eq!(position(ruleset, text).as_deref(), Ok(clean), "{text:?}");
    }
}

#[test]
fn what_could_be_part_of_the_question_is_named() {
    for (ruleset, text, at) in [
        ("clobber", "oxo\nxox\n×o×\n", "×"),
        ("clobber", "0x0x\nxoxo\n", "0"),
        ("clobber", "0 x o\n0 o x\n", "0"),
        ("clobber", "1 x o\n3 o x\n", "1"),
        ("clobber", "010\n101\n", "0"),
        ("clobber", "Cornerx.o\noxo\n", "C"),
        ("snort", "LLR\n...\n", "L"),
        ("col", "LLRR\n...\n", "L"),
        ("snort", "x o\no q\n", "q"),
        ("cram", "---\n...\n", "-"),
        ("cram", "Title\n.....\n", "T"),
        ("cram", "0,0,0\n0,1,2\n", "2"),
        ("cram", "1. . #\n2. . .\n", "1"),
        ("clobber", "BWBW\nWBWB\nbwbwq", "b"),
        ("clobber", "xox0", "0"),
        (
            "domineering",
            "Misère Domineering\n...\n",
            "Misère Domineering",
        ),
        ("domineering", "Negative of\n...\n", "Negative of"),
        ("domineering", "Board (Cram)\n...\n", "Board (Cram)"),
        ("domineering", "Toads and Frogs\n...\n", "Toads and Frogs"),
        ("coins", "ruler: mock-turtles\nHTTH", "mock-turtles"),
        ("coins", "turtles: Mock Turtles\nHTTH", "Mock Turtles"),
        (
            "coins",
            "rugs: Turtles by ruler\nHTT\nTHT",
            "Turtles by ruler",
        ),
        ("coins", "ruler:3 H\n2 T\n1 T", "3 H\n2 T\n1 T"),
        ("nim", "3 5\n+ 1", "3 5"),
        ("kayles", "2+3", "2+3"),
        ("nim", ",0\n0,3\n1,4\n2,5", "0,3"),
        ("nim", "1 2 3\n3 5 7", "1 2 3"),
        ("nim", "1 5\n2 7\n12", "1 5"),
        ("nim", "3,4,,5", "3,4,,5"),
        ("heaps", "subtraction:2,1,500: 7", "500"),
        ("snort", "2024-05-01\n1-2\n2-3", "2024-05-01"),
        ("snort", "1-2\n2-3\n2024-11-12", "2024-11-12"),
        ("snort", "ann bob\nbob cat\nthe end", "the end"),
        ("hackenbush", "1 2 blue\n2 3 red", "1 2 blue"),
        ("cram", "000\n...\n", "0"),
        ("cram", "10", "10"),
        ("cram", "#DIV/0!,0,1\n0,0,0\n", "#"),
        ("cram", "...\nxoq top\n", "q"),
        ("cram", "Corner..\n..\n", "C"),
        ("snort", "#DIV/0!,1\n1,2\n", "#DIV/0!,1"),
        ("cram", "inf,0,1\n0,0,0\n", "i"),
        ("cram", ".,.\nwall,free\n", "w"),
        ("cram", "2x3\n4 x 5 board\n", "4 x 5 board"),
        ("cram", "2x3\n4y5\n", "4"),
        ("nim", "0,3\n1,5\n", "0,3"),
        ("snort", "#REF!,1\n1,2\n", "#REF!,1"),
        ("snort", "[a,b\nb,c]", "a"),
        ("snort", "A,B\nb,c\n", "A,B"),
        ("snort", "Graph-1\n1-2\n", "Graph-1"),
        ("clobber", "2x3", "2x3"),
        ("cram", "\t\t#\n#\t\t\n", "#"),
        ("cram", "#,#\n,\n", ","),
        ("cram", ".,.\n,\n.,.\n", ","),
        ("cram", "Board 3x3\n..\n..\n", "Board 3x3"),
        ("cram", "Domineering\n..\n..\n", "Domineering"),
        ("cram", "2x2\nnim 3\n", "nim 3"),
        ("toads-and-frogs", "\tT\tF\n", "T\tF"),
        ("snort", "0 1 3\n1 2 5\n", "3"),
        ("snort", "0 1 1\n1 0 1\n1 1 0\n", "1"),
        ("snort", "My graph\na b\nb c\n", "My graph"),
        ("snort", "Graph 1\n0 1\n1 2\n", "Graph 1"),
        ("snort", "u,v\na,b\n", "u,v"),
        ("snort", "node1-node2\nn1-n2\n", "node1-node2"),
        ("snort", "3 2\n0 1\n1 2\n", "3 2"),
        ("snort", "0 1\n1 2\nThe end\n", "The end"),
        ("snort", "source,target\nsource,a\n", "source,target"),
        ("snort", "source,target,sign\na,b,minus\n", "minus"),
        ("snort", "1 x\n2 x\n", "1 x\n2 x\n"),
        ("hackenbush", "\n", "\n"),
    ] {
        let error = position(ruleset, text).expect_err(text);
        assert_eq!(&text[error.span()], at, "{text:?}: {error}");
    }
}

#[test]
fn a_term_beside_a_board_is_refused() {
    let terms = "- 3,+ 1/2,128,0.125,*,^*,v,{1|0},+-1,Tiny(2),cram(2x2),+ cram 2x2,Board + 1,\
                 board - 3,plus star,minus three,up,Tiny 2,and {2|0},less 3,komi 3,and *,\
                 sum with *2,and Cram 2x3,with 3 free moves for Left,times 2,(2 copies),and 2x3,\
                 3 free moves for Left,two copies of";
    for term in terms.split(',') {
        for board in ["2x3", "...\n...", "0 0 0\n0 1 0", "........"] {
            for text in [format!("{board}\n{term}\n"), format!("{term}\n{board}\n")] {
                assert!(position("domineering", &text).is_err(), "{text:?}");
            }
        }
    }
}

#[test]
fn a_caption_beneath_a_board_has_no_number() {
    for caption in [
        "Left has 3 in hand",
        "take away one",
        "Figure 2: Left is owed 1/2",
    ] {
        assert_refused(&format!("...\n...\n{caption}"), "add a term", caption);
        assert_refused(&format!("2x3\n{caption}"), "add a term", caption);
    }
    assert_refused("cram(2x3) + 1", "an expression", "cram(2x3) + 1");
}

#[test]
fn work_on_a_huge_board_obeys_the_budget() {
    let board = Board::new(600, 600);
    let text = format!("{board:#}");
    let no_time = Budget::unlimited().with_timeout(std::time::Duration::ZERO);
    for budget in [no_time, Budget::unlimited().with_memory(1)] {
        assert!(budget.run(|| text.parse::<Board>()).is_err());
        assert!(budget.run(|| board.regions()).is_err());
        assert!(budget.run(|| board.transposed()).is_err());
        assert!(
            budget
                .run(|| board.least_image(Symmetries::Mirrors))
                .is_err()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_printed_reads_back(rows in 1..6_usize, columns in 1..6_usize, bits: u64) {
        let squares = [Square::Free, Square::Blocked, Square::Left, Square::Right];
        let square = |row, column| squares[(bits >> (2 * (5 * row + column)) & 3) as usize];
        let board = Board::from_fn(rows, columns, square);
        prop_assert_eq!(&board.to_string().parse::<Board>()?, &board);
        prop_assert_eq!(&format!("{board:#}").parse::<Board>()?, &board);
    }

    #[test]
    fn any_text_gives_a_board_or_a_place(text in "[..#xo|/,;\t\n\r \"12×…a-]{0,14}") {
        match text.parse::<Board>() {
            Ok(board) => prop_assert!(board.rows() > 0 && board.columns() > 0),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }

    #[test]
    fn any_text_gives_a_position_or_a_place(text in r#"([\[\]{}(#%:,;|\t\n\r "012abx.é-]|to|from|cram){0,12}"#) {
        for name in ["cram", "clobber", "snort", "hackenbush", "toads-and-frogs", "nim"] {
            match position(name, &text) {
                Ok(written) => prop_assert_eq!(position(name, &written), Ok(written)),
                Err(error) => prop_assert!(text.get(error.span()).is_some()),
            }
        }
    }
}
