//! Long runs of octal games, beside `ogsolve`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Suite;
use crate::measure::Job;
use crate::programs::{self, Programs};
use crate::report::{Race, Report};

pub const SUITE: Suite = Suite {
    name: "heaps",
    about: "the values of octal games, beside ogsolve",
    run,
};

const MILLION: &str = "1000000";
/// Nimbra stops computing once it has proved a period. The shorter runs end before it can.
const RUNS: [(&str, &str); 5] = [
    ("0.6", MILLION),
    ("0.16", MILLION),
    ("0.56", MILLION),
    ("0.16", "500000"),
    ("0.56", "650000"),
];
/// Its sparse-space methods, of which the fastest counts. `OGSOLVE_METHODS` may name fewer.
const METHODS: &str = "rc rcs rc2 rc2s";

/// `ogsolve` is installed on first use, unless `OGSOLVE` names it.
fn peer() -> Result<PathBuf> {
    if let Some(path) = std::env::var_os("OGSOLVE") {
        return Ok(path.into());
    }
    let root = programs::root().join("bench/target/peers");
    let path = root.join("bin/ogsolve");
    if !path.exists() {
        let mut install = Command::new("cargo");
        install
            .args(["install", "ogsolve@0.0.7", "--root"])
            .arg(root);
        ensure!(install.status()?.success(), "cannot install ogsolve");
    }
    Ok(path)
}

fn run(programs: &Programs, report: &mut Report) -> Result<()> {
    let peer = peer()?;
    let ogsolve = |args: &[&str]| {
        let mut command = Command::new(&peer);
        command.args(args);
        Job::new(command, "")
    };
    let methods = std::env::var("OGSOLVE_METHODS").unwrap_or_else(|_| METHODS.into());
    let mut race = Race::start("Nimbra", "ogsolve 0.0.7");
    let mut least = f64::INFINITY;
    for (code, last) in RUNS {
        let ours = programs
            .nimbra(&["heaps", code, "--to", last, "--summary"], 1)
            .median()?;
        let runs = methods
            .split(' ')
            .map(|method| ogsolve(&["-m", method, "-n", last, code]).median());
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let theirs = runs
            .iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .context("no method")?;
        let ratio = race.add(&format!("{code} to {last}"), &ours, theirs);
        if last == MILLION {
            least = least.min(ratio);
        }
    }
    race.finish();
    // Only now, since a child's peak memory starts from this process's.
    for (code, last) in &RUNS[..3] {
        let listed = programs.nimbra(&["heaps", code, "--to", last], 1).once()?;
        let printed = ogsolve(&["-m", "rc2", "-n", last, "-p", code]).once()?;
        let other = printed
            .output
            .lines()
            .find_map(|line| line.strip_prefix(" nimbers: "));
        let other = format!(
            "[{}]",
            other
                .context("ogsolve printed no values")?
                .trim()
                .replace(' ', ",")
        );
        ensure!(
            programs::field(&listed, "/values")? == other,
            "the values of {code} differ"
        );
    }
    let what = |target| {
        format!("a million heaps at least {least:.1} times faster than ogsolve ({target})")
    };
    report.must(what(1), least >= 1.0);
    report.aim(what(3), least >= 3.0);
    Ok(())
}
