//! The `flaneur` command: the only code that knows files and a terminal.

mod city;
mod enrich;
mod evaluate;
mod history;
mod methods;
mod mine;
mod operate;
mod pack;
mod places;
mod plan;
mod solve;
mod supplements;

use std::process::ExitCode;

use clap::Parser;

/// Decoding an extract makes many small allocations on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "flaneur", version, about)]
enum Command {
    /// Score methods against real trips, each left out in turn
    Evaluate(evaluate::Args),
    /// List the methods that `plan` and `evaluate` take by name
    Methods(methods::Args),
    /// Turn photos, check-ins and tracks into trips, and into figures for a city
    Mine(mine::Args),
    /// Form groups of tourists, plan a tour for each and assign guides
    Operate(operate::Args),
    /// Turn an OpenStreetMap extract into a city file
    Pack(Box<pack::Args>),
    /// Show what a list of places says, and check it against a city
    Places(places::Args),
    /// Plan a trip in a city
    Plan(plan::Args),
    /// Solve an OPLib, TOPTW, TOP or classic orienteering file
    Solve(solve::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Evaluate(args) => evaluate::run(args),
        Command::Methods(args) => methods::run(args),
        Command::Mine(args) => mine::run(args),
        Command::Operate(args) => operate::run(args),
        Command::Pack(args) => pack::run(*args),
        Command::Places(args) => places::run(args),
        Command::Plan(args) => plan::run(args),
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
