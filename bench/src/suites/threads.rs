//! Two threads beside one.

use anyhow::{Result, bail, ensure};

use super::Suite;
use crate::measure::Run;
use crate::programs::{self, Programs};
use crate::report::{Race, Report};

pub const SUITE: Suite = Suite {
    name: "threads",
    about: "two threads beside one, on searches of 10 seconds or more",
    run,
};

const LEAST_SECONDS: f64 = 10.0;
const TIMEOUT: &str = "5m";

/// A kind of search, and boards from easy to hard. The first that is long enough is used, so
/// the suite stays right as the solver and the machines get faster.
struct Ladder {
    command: &'static [&'static str],
    /// Where the answer is in the JSON.
    answer: &'static str,
    boards: &'static [&'static str],
}

const LADDERS: &[Ladder] = &[
    Ladder {
        command: &["solve", "--first", "left"],
        answer: "/left_first/result",
        boards: &[
            "domineering(9x9) + 2",
            "domineering(9x9) + 1",
            "domineering(9x9)",
        ],
    },
    Ladder {
        command: &["value", "domineering"],
        answer: "/braces",
        boards: &["5x9", "3x21", "2x37", "3x23", "5x10"],
    },
    Ladder {
        command: &["value", "cram"],
        answer: "/grundy",
        boards: &["6x7", "3x21", "3x20", "5x11"],
    },
];

fn run(programs: &Programs, report: &mut Report) -> Result<()> {
    let mut race = Race::start("two threads", "one thread");
    let mut ratios = Vec::new();
    for ladder in LADDERS {
        let (board, one) = ladder.climb(programs)?;
        let two = ladder.run(programs, board, 2)?;
        let answer = |run| programs::field(run, ladder.answer);
        let name = format!("{} {board}", ladder.command.join(" "));
        ensure!(
            answer(&one)? == answer(&two)?,
            "the answers for {name} differ"
        );
        ratios.push((race.add(&name, &two, &one), name));
    }
    race.finish();
    for (ratio, name) in ratios {
        let what = format!("two threads {ratio:.2} times faster on {name} (1.7)");
        report.must(what, ratio >= 1.7);
    }
    Ok(())
}

impl Ladder {
    fn climb(&self, programs: &Programs) -> Result<(&'static str, Run)> {
        for board in self.boards {
            let run = self.run(programs, board, 1)?;
            if run.seconds >= LEAST_SECONDS {
                return Ok((board, run));
            }
        }
        bail!("add a harder board for {}", self.command.join(" "))
    }

    fn run(&self, programs: &Programs, board: &str, threads: usize) -> Result<Run> {
        let args = [self.command, &[board, "--timeout", TIMEOUT]].concat();
        programs.nimbra(&args, threads).median()
    }
}
