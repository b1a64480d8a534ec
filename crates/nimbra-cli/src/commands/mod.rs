//! The commands, a file each.

mod completions;
mod eval;

use crate::{Context, Failure};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Evaluate an expression or a script; alone, start a prompt
    Eval(eval::Args),
    /// Print a shell's script for completing commands
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(&self, context: &Context) -> Result<(), Failure> {
        match self {
            Command::Eval(args) => eval::run(args, context),
            Command::Completions(args) => completions::run(args, context),
        }
    }
}
