//! Markdown tables of measurements, and the targets that they meet or miss.

use std::process::ExitCode;

use crate::measure::Run;

/// The verdicts so far, which are printed again at the end.
#[derive(Default)]
pub struct Report {
    lines: Vec<String>,
    failed: bool,
}

impl Report {
    /// Records a requirement. Missing one makes the exit status 1.
    pub fn must(&mut self, what: String, is_met: bool) {
        self.failed |= !is_met;
        self.add(if is_met { "met" } else { "MISSED" }, &what);
    }

    /// Records an ambition.
    pub fn aim(&mut self, what: String, is_met: bool) {
        self.add(if is_met { "aim met" } else { "aim not met" }, &what);
    }

    pub fn skip(&mut self, why: &str) {
        self.add("skipped", why);
    }

    fn add(&mut self, verdict: &str, what: &str) {
        let line = format!("- {verdict}: {what}");
        println!("{line}");
        self.lines.push(line);
    }

    pub fn finish(self) -> ExitCode {
        println!("\n## Summary\n\n{}", self.lines.join("\n"));
        u8::from(self.failed).into()
    }
}

/// A table of one program beside another on the same boards.
pub struct Race {
    ratios: Vec<f64>,
}

impl Race {
    pub fn start(ours: &str, theirs: &str) -> Race {
        heading(&["board", ours, "memory", theirs, "memory", "ratio"]);
        Race { ratios: Vec::new() }
    }

    /// Prints a row, and returns how many times faster `ours` was.
    pub fn add(&mut self, board: &str, ours: &Run, theirs: &Run) -> f64 {
        let ratio = theirs.seconds / ours.seconds;
        let times = format!("{ratio:.1}");
        row(&[
            &code(board),
            &time(ours),
            &memory(ours),
            &time(theirs),
            &memory(theirs),
            &times,
        ]);
        self.ratios.push(ratio);
        ratio
    }

    /// Ends the table, and returns the geometric mean of the ratios.
    pub fn finish(self) -> f64 {
        let logarithms: f64 = self.ratios.iter().map(|ratio| ratio.ln()).sum();
        let mean = (logarithms / self.ratios.len() as f64).exp();
        row(&["geometric mean", "", "", "", "", &format!("{mean:.1}")]);
        println!();
        mean
    }
}

pub fn heading(cells: &[&str]) {
    row(cells);
    println!("{}|", "|---".repeat(cells.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// A board as Markdown, with `/` between its rows since `|` would end the cell.
pub fn code(board: &str) -> String {
    format!("`{}`", board.replace('|', "/"))
}

pub fn time(run: &Run) -> String {
    match run.seconds {
        ..1.0 => format!("{:.1} ms", run.seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

pub fn memory(run: &Run) -> String {
    format!("{} MiB", run.peak_bytes.div_ceil(1 << 20))
}
