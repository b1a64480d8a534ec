//! The `nimbra` command.

fn main() {}
