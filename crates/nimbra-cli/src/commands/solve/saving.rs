//! Keeping a checkpoint up to date while a search runs.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use nimbra::{Checkpoint, Game, Solver};

use crate::{Failure, output};

/// A save is followed by a pause this many times as long, however short the interval.
const REST: u32 = 4;

#[derive(Clone)]
pub(super) struct Saving(Checkpoint);

impl Saving {
    pub(super) fn open(
        path: &Path,
        game: &Game,
        misere: bool,
        solver: &Solver,
    ) -> Result<Saving, Failure> {
        let refuse = |error: nimbra::CheckpointError| {
            Failure::input(error.to_string()).with_help(error.help())
        };
        (Checkpoint::open(path, game, misere, solver).map(Saving)).map_err(refuse)
    }

    /// Runs `search`, while another thread saves after each `interval`.
    pub(super) fn every(&self, interval: Duration, solver: &Solver, search: impl FnOnce()) {
        thread::scope(|scope| {
            // Dropping the sender ends the thread, also when a stop unwinds.
            let (_searching, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let mut pause = interval;
                while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    let start = Instant::now();
                    self.save(solver);
                    pause = interval.max(start.elapsed() * REST);
                }
            });
            search();
        });
    }

    /// Saves, and says how to resume. A failure is only a warning: the search is worth more
    /// than the file, and the disk may have room again later.
    pub(super) fn save(&self, solver: &Solver) -> Option<String> {
        let saved = self.0.save(solver);
        if let Err(error) = &saved {
            output::warn(&format!("{error}; the earlier checkpoint is unchanged"));
        }
        let path = self.0.path().display();
        (saved.ok()).map(|()| format!("the work is saved in {path}: run the same command to go on"))
    }
}
