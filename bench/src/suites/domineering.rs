//! Domineering against the published chart of winners, and beside an earlier release.

use std::env;

use anyhow::{Result, ensure};

use super::Suite;
use crate::boards::Random;
use crate::programs::{self, Programs};
use crate::report::{self, Race, Report};

pub const CHART: Suite = Suite {
    name: "chart",
    about: "the 242 published outcomes of Domineering rectangles",
    run: chart,
};

pub const BESIDE_RELEASE: Suite = Suite {
    name: "release",
    about: "winners and values of Domineering and Cram, beside release 0.1",
    run: beside_release,
};

/// A board counts beside 0.1 if that takes between these numbers of seconds.
const SECONDS: (f64, u32) = (2.0, 60);

fn chart(programs: &Programs, report: &mut Report) -> Result<()> {
    let (mut in_a_second, mut in_a_minute) = (0, 0);
    report::heading(&["board that takes over a second", "time"]);
    let chart = include_str!("../../../testdata/domineering-chart.txt");
    for (rows, line) in (1..).zip(chart.lines()) {
        for (columns, published) in (1..).zip(line.chars()).filter(|it| it.1 != '.') {
            let board = format!("{rows}x{columns}");
            let args = ["solve", "domineering", &board, "--timeout", "60s"];
            let run = programs.nimbra(&args, 1).once()?;
            if !run.status.success() {
                report::row(&[&board, "over a minute"]);
                continue;
            }
            let outcome = programs::field(&run, "/outcome")?;
            ensure!(
                outcome.starts_with(published),
                "{board} is {published}, not {outcome}"
            );
            in_a_minute += 1;
            match run.seconds <= 1.0 {
                true => in_a_second += 1,
                false => report::row(&[&board, &report::time(&run)]),
            }
        }
    }
    report.must(
        format!("{in_a_second} boards in a second each (212)"),
        in_a_second >= 212,
    );
    report.must(
        format!("{in_a_minute} boards in a minute each (228)"),
        in_a_minute >= 228,
    );
    Ok(())
}

fn beside_release(programs: &Programs, report: &mut Report) -> Result<()> {
    let Some(release) = env::var_os("NIMBRA_0_1").map(Programs::at) else {
        report.skip("release: set NIMBRA_0_1 to the path of release 0.1's executable");
        return Ok(());
    };
    let solve = ["solve", "domineering", "--first", "left"];
    let kinds: [(&[&str], _, _, _, _); 3] = [
        (
            &solve,
            "/left_first/result",
            5.0,
            "4x15 4x17 6x12 10x8 7x11 11x6 14x6",
            (8, 9, 4),
        ),
        (
            &["value", "domineering"],
            "/braces",
            3.0,
            "4x10 5x9 3x19 3x21 2x35 2x37",
            (6, 8, 7),
        ),
        (
            &["value", "cram"],
            "/grundy",
            3.0,
            "5x9 3x17 3x18 3x19 6x7",
            (6, 7, 2),
        ),
    ];
    for (command, answer, target, rectangles, (rows, columns, blocked)) in kinds {
        let mut race = Race::start("Nimbra", "0.1");
        let rectangles = Vec::from_iter(rectangles.split(' ').map(str::to_owned));
        let irregular = (1..40).map(|seed| Random(seed).board(rows, columns, blocked));
        for boards in [rectangles, irregular.collect()] {
            let mut wanted = 5;
            for board in boards {
                let args = [command, &[&board]].concat();
                let limit = format!("--timeout={}s", SECONDS.1);
                let theirs = release
                    .nimbra(&[&args, &[&*limit][..]].concat(), 1)
                    .once()?;
                if !theirs.status.success() || theirs.seconds < SECONDS.0 {
                    continue;
                }
                let ours = programs.nimbra(&args, 1).once()?;
                let agree = programs::field(&ours, answer)? == programs::field(&theirs, answer)?;
                ensure!(agree, "the answers for {board} differ");
                race.add(&board, &ours, &theirs);
                wanted -= 1;
                if wanted == 0 {
                    break;
                }
            }
        }
        let (mean, name) = (race.finish(), command[..2].join(" "));
        report.must(
            format!("{name} {mean:.1} times faster than 0.1 ({target})"),
            mean >= target,
        );
    }
    Ok(())
}
