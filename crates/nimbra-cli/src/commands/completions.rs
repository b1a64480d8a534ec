//! `nimbra completions`: scripts that let a shell complete commands and flags.

use clap::CommandFactory;
use serde_json::json;

use crate::arguments::Cli;
use crate::{Context, Failure, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "nimbra", &mut script);
    let script = String::from_utf8_lossy(&script);
    if context.options.json {
        output::print_json(json!({"script": script}))
    } else {
        output::print(&script)
    }
}
