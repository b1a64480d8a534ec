//! Adding and comparing random games, beside the `cgt` library.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::Command;
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cgt::short::partizan::canonical_form::CanonicalForm;
use nimbra_core::Value;

use super::Suite;
use crate::boards::Random;
use crate::measure::Job;
use crate::programs::{self, Programs};
use crate::report::{self, Report};

pub const SUITE: Suite = Suite {
    name: "arithmetic",
    about: "sums and comparisons of random games born on days 3 to 5",
    run,
};

/// With this flag and a library's name, the benchmark's executable does that library's part.
pub const AS_LIBRARY: &str = "--arithmetic";
/// Each game is in one pair, so no question is asked twice. Day 3 has only 1,452 new games.
const PAIRS: usize = 200;
const RUNS: usize = 5;

fn run(_: &Programs, report: &mut Report) -> Result<()> {
    report::heading(&["day", "Nimbra", "cgt", "ratio"]);
    let mut random = Random(1);
    let mut earlier = vec![Value::ZERO];
    let mut ratios = Vec::new();
    for (day, count) in [
        (1, 3),
        (2, 18),
        (3, 2 * PAIRS),
        (4, 2 * PAIRS),
        (5, 2 * PAIRS),
    ] {
        let games = born_on(day, count, &earlier, &mut random);
        earlier.extend(&games);
        if day < 3 {
            continue;
        }
        let (ours, our_answers) = ask("nimbra", &games)?;
        let (theirs, their_answers) = ask("cgt", &games)?;
        ensure!(
            our_answers == their_answers,
            "the answers differ on day {day}"
        );
        let [a, b] = [ours, theirs].map(|seconds| format!("{:.2} ms", seconds * 1e3));
        report::row(&[&day.to_string(), &a, &b, &format!("{:.1}", theirs / ours)]);
        ratios.push(theirs / ours);
    }
    println!();
    let mean = ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64);
    let what = format!("arithmetic is {mean:.1} times faster than cgt's, as a geometric mean (10)");
    report.must(what, mean >= 10.0);
    Ok(())
}

/// Different games whose birthday is `day`, with up to three `earlier` games on each side.
fn born_on(day: i32, count: usize, earlier: &[Value], random: &mut Random) -> Vec<Value> {
    let mut games = Vec::new();
    while games.len() < count {
        let [left, right] = [(); 2].map(|()| -> Vec<Value> {
            let options = 0..random.pick(0..=3);
            options
                .map(|_| earlier[random.pick(0..=earlier.len() - 1)])
                .collect()
        });
        let game = Value::from_options(&left, &right);
        if game.birthday() == day.into() && !games.contains(&game) {
            games.push(game);
        }
    }
    games
}

/// The median of the seconds that `library` takes in a new process, and each pair's order and sum.
fn ask(library: &str, games: &[Value]) -> Result<(f64, Vec<(String, Value)>)> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([AS_LIBRARY, library]);
    let input: String = games
        .iter()
        .map(|game| format!("{}\n", game.braces()))
        .collect();
    let mut job = Job::new(command, input);
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let run = job.once()?;
        let (seconds, answers) = run.output.split_once('\n').context("no time was printed")?;
        runs.push((seconds.parse::<f64>()?, answers.to_owned()));
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (seconds, answers) = runs.swap_remove(RUNS / 2);
    let answer = |line: &str| {
        let (order, sum) = line.split_once(' ').context("an answer is cut short")?;
        Ok((order.to_owned(), programs::value(sum)?))
    };
    Ok((seconds, answers.lines().map(answer).collect::<Result<_>>()?))
}

/// Reads games from standard input, and prints the time and the answers for each two in turn.
pub fn answer_as(library: &str) -> Result<()> {
    match library {
        "nimbra" => answer::<Value>(|a, b| *a + *b),
        "cgt" => answer::<CanonicalForm>(|a, b| a + b),
        _ => bail!("the libraries are nimbra and cgt"),
    }
}

fn answer<G: FromStr + PartialOrd + Display>(add: fn(&G, &G) -> G) -> Result<()> {
    let read = |line: &str| line.parse().map_err(|_| anyhow!("cannot read {line}"));
    let games: Vec<G> = io::read_to_string(io::stdin())?
        .lines()
        .map(read)
        .collect::<Result<_>>()?;
    let start = Instant::now();
    let both = |pair: &[G]| (pair[0].partial_cmp(&pair[1]), add(&pair[0], &pair[1]));
    let answers: Vec<_> = games.chunks_exact(2).map(both).collect();
    let seconds = start.elapsed().as_secs_f64();
    let mut out = io::BufWriter::new(io::stdout().lock());
    writeln!(out, "{seconds}")?;
    for (order, sum) in answers {
        writeln!(out, "{order:?} {sum}")?;
    }
    Ok(out.flush()?)
}
