//! Grundy values of Cram, beside `igsolve`.

use anyhow::{Result, ensure};

use super::Suite;
use crate::programs::{self, Programs};
use crate::report::{Race, Report};

pub const SUITE: Suite = Suite {
    name: "cram",
    about: "Grundy values of Cram, beside igsolve",
    run,
};

fn run(programs: &Programs, report: &mut Report) -> Result<()> {
    let sizes = ["4x9", "5x7", "5x8", "3x14"];
    let jobs = sizes.map(programs::igsolve);
    let mut race = Race::start("Nimbra", "igsolve 0.1.2");
    let mut ratios = Vec::new();
    for (size, job) in sizes.into_iter().zip(jobs) {
        let ours = programs.nimbra(&["value", "cram", size], 1).median()?;
        let theirs = job?.median()?;
        let grundy = programs::field(&ours, "/grundy")?;
        let other = programs::igsolve_grundy(&theirs)?;
        ensure!(
            grundy == other,
            "{size} is {grundy}, but igsolve says {other}"
        );
        ratios.push(race.add(size, &ours, &theirs));
    }
    let mean = race.finish();
    report.must("Cram 5x7 no slower than igsolve".into(), ratios[1] >= 1.0);
    let what = |target| format!("Cram {mean:.1} times faster than igsolve ({target})");
    report.must(what(3), mean >= 3.0);
    report.aim(what(30), mean >= 30.0);
    Ok(())
}
