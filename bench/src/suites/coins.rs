//! Large arrangements of Turtles by Ruler, and the brute force of the tartan study.

use std::fs;

use anyhow::{Result, ensure};

use super::Suite;
use super::field::random_words;
use crate::measure::Run;
use crate::programs::{self, Programs, field};
use crate::report::{self, Report};

pub const ARRANGEMENTS: Suite = Suite {
    name: "coins",
    about: "the value and a winning move of random grids of Turtles by Ruler",
    run: arrangements,
};

pub const TARTAN: Suite = Suite {
    name: "tartan",
    about: "the brute force on every arrangement of 5x5",
    run: tartan,
};

fn arrangements(programs: &Programs, report: &mut Report) -> Result<()> {
    report::heading(&["grid", "time", "memory", "a coin"]);
    let mut each = Vec::new();
    for side in [1000, 2000, 4000] {
        let mut faces = random_words().map(|word| if word >> 63 == 1 { 'H' } else { 'T' });
        let rows: Vec<String> = (0..side)
            .map(|_| faces.by_ref().take(side).collect())
            .collect();
        let run = play(programs, &rows.join("\n"))?;
        let after = play(programs, &field(&run, "/move")?)?;
        ensure!(
            field(&after, "/grundy")? == "0",
            "the move on {side}x{side} does not win"
        );
        let nanoseconds = run.seconds * 1e9 / (side * side) as f64;
        let (size, cost) = (format!("{side}x{side}"), format!("{nanoseconds:.0} ns"));
        report::row(&[&size, &report::time(&run), &report::memory(&run), &cost]);
        each.push(nanoseconds);
    }
    println!();
    report.must("1000x1000 coins within a second".into(), each[0] <= 1000.0);
    let growth = each[2] / each[0];
    report.must(
        format!("16 times the coins cost {growth:.2} times as much each (1.5)"),
        growth <= 1.5,
    );
    Ok(())
}

fn play(programs: &Programs, picture: &str) -> Result<Run> {
    let directory = programs::root().join("bench/target");
    fs::create_dir_all(&directory)?;
    let path = directory.join("coins.txt");
    fs::write(&path, picture)?;
    let args = [
        "coins",
        "turtles",
        "--by",
        "ruler",
        "--file",
        &path.to_string_lossy(),
    ];
    programs.nimbra(&args, 1).median()
}

fn tartan(programs: &Programs, report: &mut Report) -> Result<()> {
    let run = programs
        .nimbra(&["study", "tartan", "turtles", "ruler", "5x5"], 1)
        .median()?;
    ensure!(
        field(&run, "/checked")? == (1 << 25).to_string(),
        "some arrangements were not checked"
    );
    let (time, memory) = (report::time(&run), report::memory(&run));
    report.must(
        format!("5x5 checked in {time} and {memory} (two minutes)"),
        run.seconds <= 120.0,
    );
    Ok(())
}
