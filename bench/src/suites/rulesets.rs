//! Values of Amazons, Konane, Snort and Toads and Frogs, beside the `cgt` crate.

use std::env;
use std::hash::Hash;
use std::io::Write;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::konane::Konane;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

use super::Suite;
use crate::boards;
use crate::measure::Job;
use crate::programs::{self, Programs};
use crate::report::{Race, Report};

/// With this flag the benchmark's executable prints `cgt`'s value of a ruleset's position.
pub const AS_CGT: &str = "--cgt-ruleset";

pub const SUITE: Suite = Suite {
    name: "rulesets",
    about: "Amazons, Konane, Snort and Toads and Frogs values, beside cgt",
    run,
};

fn run(programs: &Programs, report: &mut Report) -> Result<()> {
    let mut race = Race::start("Nimbra", "cgt 0.11");
    for line in include_str!("../../boards/rulesets.txt").lines() {
        let [ruleset, position] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("`{line}` is not a ruleset and a position");
        };
        let ours = programs.nimbra(&["value", ruleset, position], 1).median()?;
        let mut command = Command::new(env::current_exe()?);
        command.args([AS_CGT, ruleset, position]);
        let theirs = Job::new(command, "").median()?;
        let value = programs::value(&programs::field(&ours, "/braces")?)?;
        let agree = value == programs::value(&theirs.output)?;
        ensure!(agree, "{line} is {value}, but cgt says {}", theirs.output);
        race.add(line, &ours, &theirs);
    }
    let mean = race.finish();
    let what =
        |target| format!("other rulesets' values {mean:.0} times faster than cgt ({target})");
    report.must(what(20), mean >= 20.0);
    report.aim(what(200), mean >= 200.0);
    Ok(())
}

pub fn print_cgt_value(ruleset: &str, position: &str) -> Result<()> {
    match ruleset {
        "amazons" => print(&read::<Amazons>(position)?),
        "konane" => print(&read::<Konane>(position)?),
        "toads-and-frogs" => print(&read::<ToadsAndFrogs>(position)?),
        "snort" => print(&Snort::new(grid_graph(&boards::picture(position)))),
        _ => bail!("cgt is not asked about {ruleset}"),
    }
}

fn read<G: FromStr>(position: &str) -> Result<G> {
    (position.parse()).map_err(|_| anyhow!("bad position {position}"))
}

fn print<G: PartizanGame + Hash + Eq + Send + Sync>(game: &G) -> Result<()> {
    let table = ParallelTranspositionTable::new();
    writeln!(std::io::stdout(), "{}", game.canonical_form(&table))?;
    // Nimbra does not free its tables either.
    std::mem::forget(table);
    Ok(())
}

/// The free squares of a picture, joined to their neighbours.
fn grid_graph(picture: &str) -> UndirectedGraph<VertexKind> {
    let squares: Vec<(usize, usize)> = (picture.split('|').enumerate())
        .flat_map(|(row, text)| text.match_indices('.').map(move |(at, _)| (row, at)))
        .collect();
    let mut edges = Vec::new();
    for (index, a) in squares.iter().enumerate() {
        for (other, b) in squares[..index].iter().enumerate() {
            if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 {
                edges.push((VertexIndex { index }, VertexIndex { index: other }));
            }
        }
    }
    let vertices = vec![VertexKind::Single(VertexColor::Empty); squares.len()];
    UndirectedGraph::from_edges(&edges, &vertices)
}
