//! The `nimbra` executable.

fn main() -> std::process::ExitCode {
    nimbra_cli::run(std::env::args_os()).into()
}
