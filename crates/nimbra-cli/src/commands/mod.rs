//! The commands, a file each.

mod completions;

use crate::{Context, Failure};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a shell's script for completing commands
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(&self, context: &Context) -> Result<(), Failure> {
        match self {
            Command::Completions(args) => completions::run(args, context),
        }
    }
}
