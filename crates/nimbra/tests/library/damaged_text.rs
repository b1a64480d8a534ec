//! A valid file with one character damaged, or one line added, gives the clean answer, the answer
//! to what is now plainly written, or an error.

use nimbra::mcgs::{self, Status};
use nimbra::{NamedRuleset, Position, Solver};

const SLIPS: &str = ".#xoBW012 ,;\t\n|-+*\"qT×é:";
/// Lines that must be skipped or refused, and lines that must be used or refused.
const NOTES: [&str; 4] = ["", "# a note", "Saved on Monday by Ann", "```"];
const STRAYS: [&str; 14] = [
    "- 3",
    "+ 1/2",
    "*",
    "7",
    "{1|0}",
    "nim(3)",
    "+ cram 5x5",
    "9x9",
    "LLR",
    "x?o",
    "..",
    "xox",
    "0 1",
    "0 1 0",
];

/// A ruleset, the lines above the data, the data, and the lines below.
type Sample = (&'static str, &'static str, &'static str, &'static str);

/// Each damaged text, with what its data has become.
fn damaged((_, above, data, below): Sample, seed: u64) -> Vec<(String, String)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let slips: Vec<String> = SLIPS
        .chars()
        .map(String::from)
        .chain([String::new()])
        .collect();
    let mut damage = |part: &str| {
        let at = random.usize(..part.len());
        let (slip, lost) = (random.choice(&slips).unwrap(), random.usize(..2));
        format!("{}{slip}{}", &part[..at], &part[at + lost..])
    };
    let mut texts = Vec::new();
    for _ in 0..600 {
        let changed = damage(data);
        texts.push((format!("{above}{changed}{below}"), changed));
        if !above.is_empty() {
            let title = damage(above);
            // A slip in place of the title's line end falls into the first row.
            let joined = title.rsplit_once('\n').map_or(&*title, |it| it.1);
            texts.push((format!("{title}{data}{below}"), format!("{joined}{data}")));
        }
    }
    let starts = data.match_indices('\n').map(|it| it.0 + 1).chain([0]);
    for (at, line) in starts.flat_map(|at| NOTES.iter().chain(&STRAYS).map(move |it| (at, it))) {
        let changed = format!("{}{line}\n{}", &data[..at], &data[at..]);
        let plain = if NOTES.contains(line) { data } else { &changed };
        texts.push((format!("{above}{changed}{below}"), plain.to_owned()));
    }
    texts
}

/// Holds the reader against `plain`, which rewrites the data strictly, or gives up.
fn check(samples: &[Sample], plain: fn(&str) -> Option<String>) {
    let mut misread = Vec::new();
    for (&sample, seed) in samples.iter().zip(1..) {
        let (name, above, data, below) = sample;
        let ruleset = NamedRuleset::find(name).unwrap();
        let expected = |data: &str| -> Option<Position> { ruleset.read(&plain(data)?).ok() };
        let clean = ruleset.read(&format!("{above}{data}{below}"));
        assert_eq!(clean.ok(), Some(expected(data).unwrap()), "{sample:?}");
        for (text, data) in damaged(sample, seed) {
            if let Ok(position) = ruleset.read(&text)
                && expected(&data).as_ref() != Some(&position)
            {
                misread.push(format!("{text:?} gives {position}"));
            }
        }
    }
    misread.sort();
    misread.dedup();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

/// Every character that is not padding is a square.
fn rows(data: &str) -> Option<String> {
    let squares = |line: &str| line.replace([' ', ',', ';', '\t', '"'], "");
    let rows = data
        .split(['\n', '|'])
        .map(squares)
        .filter(|it| !it.is_empty());
    Some(rows.collect::<Vec<_>>().join("|"))
}

#[test]
fn pictures() {
    let samples = [
        ("domineering", "", "..#\n...\n#..\n", ""),
        (
            "domineering",
            "My corner\n",
            ". . # .\n. . . .\n",
            "Left to move\n",
        ),
        ("cram", "", "0,0,1\n0,0,0\n0,1,0\n", ""),
        ("cram", "A matrix\n", "0010\n0000\n", ""),
        ("clobber", "Opening\n", "xox\noxo\n", "The end\n"),
        ("clobber", "", "x o\no x\n", ""),
        ("amazons", "A;B;C\n", "x;.;#\n.;.;o\n", ""),
        ("konane", "", ".\tx\to\no\tx\t.\n", ""),
        ("nogo", "Two stones\n", "BW.\n...\n", ""),
        ("fission", "", "...|.x.|...\n", ""),
        ("snort", "", "x.\n..\n", ""),
        ("col", "", "x o\n. .\n", ""),
        ("toads-and-frogs", "A short strip\n", "TT..FF\n", ""),
        ("toppling-dominoes", "", "x,o,o,x\n", ""),
        ("hackenbush", "", "LRRL\n", ""),
    ];
    check(&samples, rows);
}

#[test]
fn numbered_pictures() {
    let samples = [
        ("amazons", "  a b c\n", "3 x . .\n2 . # .\n1 . . o\n", ""),
        (
            "cram",
            ",0,1,2\n",
            "0,0,0,1\n1,0,0,0\n2,1,0,0\n3,0,0,0\n",
            "",
        ),
    ];
    check(&samples, |data| {
        let is_padding = |c| " ,;\t\"|:".contains(c);
        let lines = data
            .lines()
            .map(|it| it.trim_matches(is_padding))
            .filter(|it| !it.is_empty());
        let lines: Option<Vec<_>> = lines.map(|it| Some(it.split_once(is_padding)?.1)).collect();
        rows(&lines?.join("\n"))
    });
}

#[test]
fn edge_lists() {
    let samples = [
        ("snort", "", "a-b\nb-c\nc-d\n", ""),
        ("snort", "# Edges\n", "0 1\n1 2\n2 3\n", ""),
        ("col", "source,target\n", "a,b\nb,c\n", ""),
        ("col", "from\tto\n", "10\t11\n11\t12\n", ""),
    ];
    check(&samples, |data| {
        let lines = data.lines().map(|line| line.split('#').next().unwrap());
        let lines = lines.flat_map(|it| it.split(|c| it.contains('-') && ",;".contains(c)));
        let lines = lines.map(|line| line.split([' ', ',', ';', '\t', '-', '"']));
        let paths = lines.map(|names| Vec::from_iter(names.filter(|it| !it.is_empty())).join("-"));
        Some(format!("[{}]", Vec::from_iter(paths).join(",")))
    });
}

#[test]
fn heaps() {
    check(
        &[("nim", "", "3, 4, 15\n", ""), ("nim", "", "3\n4\n15\n", "")],
        |data| {
            let lines = data.lines().filter_map(|line| line.split("# ").next());
            Some(
                Vec::from_iter(lines)
                    .join(" ")
                    .replace([',', ';', '\t', '"'], " "),
            )
        },
    );
}

/// The games are boards, whose readers are tested above, so here the slips fall on all else.
#[test]
fn mcgs_files() {
    let (solver, around) = (
        Solver::new(),
        "/* two */ [clobber_1xn] @ [nimber] % {B loss, W loss}\n",
    );
    for (_, text) in damaged(("", "", around, ""), 1) {
        if text.contains(" @ ") && text.contains(" % ") {
            let text = text.replace('@', "XO").replace('%', "1");
            for case in mcgs::read(&text).unwrap_or_default() {
                // A number that is added to the sum is plainly a further nimber.
                let has_more = text.matches(char::is_numeric).count() > 2;
                let finding = case.check(&solver);
                assert!(has_more || finding.0 == Status::Passed, "{text:?}");
            }
        }
    }
}
