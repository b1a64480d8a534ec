//! `help`, and `help WORD`.

use nimbra::{Function, NamedRuleset};

use super::show;
use crate::{Context, Failure};

/// What is written without a function: how, what it means, and everyday words for it.
const NOTATION: &[(&str, &str, &str)] = &[
    (
        "3  -3/4  0.75",
        "numbers",
        "integer fraction dyadic decimal",
    ),
    (
        "*  *5  1*2",
        "nimbers; `*` never multiplies",
        "star heap multiply",
    ),
    ("^  v  ^^*  ^3*2", "ups and downs", "arrow infinitesimal"),
    (
        "{1,*|-1}  {2||1|0}",
        "Left's and Right's options",
        "braces moves game slash bar",
    ),
    ("+-1  3+-1  +-(0,*)", "switches", "plus minus hot"),
    (
        "Tiny(2)  Miny(2)",
        "tinies and minies",
        "tiny miny infinitesimal",
    ),
    (
        "^<2>  ^[2]",
        "the second power of up, and the sum of the first two",
        "uptimal infinitesimal",
    ),
    (
        "domineering(..#|...)",
        "a position: `.` is free and `#` is blocked",
        "board grid picture",
    ),
    (
        "G + H  G - H  -G",
        "sums, differences and negatives",
        "add plus subtract minus negate",
    ),
    ("3.G", "a multiple", "multiply multiplication times copies"),
    (
        "<  <=  ==  !=  >=  >",
        "comparisons",
        "compare equal less greater order better",
    ),
    (
        "G <> H",
        "whether G is confused with H",
        "compare fuzzy incomparable",
    ),
    (
        "G = {1|0}; G + G",
        "variables; `_` is the last answer",
        "assign name store let",
    ),
    ("# words", "a comment", "script note"),
    (
        "vars  quit",
        "list the variables; leave the prompt",
        "exit stop",
    ),
];

/// The words after `help` or `?`, if `line` asks for help.
pub(super) fn request(line: &str) -> Option<&str> {
    let line = line.trim();
    let is_frame = |c: char| c.is_whitespace() || "()'\"".contains(c);
    let after_help = line
        .strip_prefix("help")
        .filter(|rest| rest.is_empty() || rest.starts_with(is_frame));
    Some(
        after_help
            .or(line.strip_prefix('?'))?
            .trim_matches(is_frame),
    )
}

pub(super) fn print(topic: &str, context: &Context) -> Result<(), Failure> {
    let rows = if topic.is_empty() {
        overview()
    } else {
        search(topic)
    };
    if rows.is_empty() {
        return Err(Failure::input(format!("there is no help on `{topic}`"))
            .with_help("try another word; `help` alone lists everything"));
    }
    show::text(&rows.join("\n"), context)
}

fn row(usage: impl std::fmt::Display, about: &str) -> String {
    format!("  {usage:<22} {about}")
}

fn overview() -> Vec<String> {
    let mut rows = vec!["Notation".to_owned()];
    rows.extend(NOTATION.iter().map(|(usage, about, _)| row(usage, about)));
    rows.push("\nFunctions".to_owned());
    rows.extend(Function::all().iter().map(|it| row(it, it.about())));
    rows.push("\nRulesets".to_owned());
    rows.extend(
        NamedRuleset::all()
            .iter()
            .map(|it| row(it.name(), it.about())),
    );
    rows.push(
        "\n`help WORD` finds an operation by an everyday word, such as `multiply`.".to_owned(),
    );
    rows
}

/// All that has to do with every word of `topic`.
fn search(topic: &str) -> Vec<String> {
    let topic = topic.to_lowercase();
    let mentions = |texts: &[&str]| {
        let text = texts.join(" ").to_lowercase();
        topic.split_whitespace().all(|word| text.contains(word))
    };
    let notation = NOTATION
        .iter()
        .filter(|(usage, about, words)| mentions(&[usage, about, words, "notation"]));
    let mut rows: Vec<String> = notation
        .map(|(usage, about, _)| row(usage, about))
        .collect();
    for function in Function::all() {
        let finds = |word| Function::search(word).any(|found| std::ptr::eq(found, function));
        if topic == "functions" || topic.split_whitespace().all(finds) {
            rows.push(row(function, function.about()));
            rows.push(row("", &format!("for example: {}", function.example())));
        }
    }
    let rulesets = NamedRuleset::all()
        .iter()
        .filter(|it| mentions(&[it.name(), it.about(), "rulesets"]));
    rows.extend(rulesets.map(|it| row(it.name(), it.about())));
    rows
}
