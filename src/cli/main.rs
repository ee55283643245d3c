//! The `flaneur` command: the only code that knows files and a terminal.

use clap::Parser;

#[derive(Parser)]
#[command(name = "flaneur", version, about)]
struct Cli {}

fn main() {
    Cli::parse();
}
