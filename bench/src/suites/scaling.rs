//! The cost of starting, and of many small regions.

use std::fs;

use anyhow::{Result, ensure};
use nimbra_core::Value;

use super::Suite;
use crate::measure::Run;
use crate::programs::{self, Programs};
use crate::report::{self, Report};

pub const SUITE: Suite = Suite {
    name: "scaling",
    about: "a small board, and boards of many small regions",
    run,
};

/// Four regions side by side, and a wall below them.
const STRIP: &str = "..#..#.###...#\n..#.##.###.#.#\n##############\n";
const REGIONS_IN_STRIP: usize = 4;

fn run(programs: &Programs, report: &mut Report) -> Result<()> {
    report::heading(&["board", "time", "memory"]);
    let show =
        |name: &str, run: &Run| report::row(&[name, &report::time(run), &report::memory(run)]);
    let small = programs
        .nimbra(&["value", "domineering", "4x4"], 1)
        .median()?;
    show("4x4", &small);

    let by_cgt = programs::cgt(&STRIP.trim().replace('\n', "|"))?.median()?;
    let strip = programs::value(&by_cgt.output)?;
    let mut seconds = Vec::new();
    for strips in [250, 2500, 25_000] {
        let run = many_regions(programs, strips, strip)?;
        show(&format!("{} regions", strips * REGIONS_IN_STRIP), &run);
        seconds.push(run.seconds);
    }
    println!();
    let what = format!("4x4 answered in {} (10 ms)", report::time(&small));
    report.must(what, small.seconds <= 0.010);
    let growth = seconds[2] / seconds[1];
    let what = format!("ten times the regions take {growth:.1} times as long (15 at most)");
    report.must(what, growth <= 15.0);
    Ok(())
}

/// Values a board of `strips` strips, each of which is worth `strip`.
fn many_regions(programs: &Programs, strips: usize, strip: Value) -> Result<Run> {
    let path = programs::root().join("bench/target/regions.txt");
    fs::create_dir_all(programs::root().join("bench/target"))?;
    fs::write(&path, STRIP.repeat(strips))?;
    let args = ["value", "domineering", "--file", &path.to_string_lossy()];
    let run = programs.nimbra(&args, 1).median()?;
    let value = programs::value(&programs::field(&run, "/braces")?)?;
    let expected: Value = std::iter::repeat_n(strip, strips).sum();
    ensure!(
        value == expected,
        "{strips} strips are {expected}, not {value}"
    );
    Ok(run)
}
