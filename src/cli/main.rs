//! The `flaneur` command: the only code that knows files and a terminal.

mod city;
mod pack;
mod solve;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "flaneur", version, about)]
enum Command {
    /// Turn an OpenStreetMap extract into a city file
    Pack(pack::Args),
    /// Solve an OPLib, TOPTW, TOP or classic orienteering file
    Solve(solve::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Pack(args) => pack::run(args),
        Command::Solve(args) => solve::run(args),
    };
    result.map_or_else(
        |error| {
            eprintln!("flaneur: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
