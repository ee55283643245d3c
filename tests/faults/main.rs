//! Damaged files and random requests, in the dev profile, where an overflow panics.
//!
//! With no arguments it replays the inputs in `found/` and runs a little of each. Otherwise:
//!
//! - `fuzz SECONDS [READER]` mutates inputs for that long per reader, and saves those that fail;
//! - `requests COUNT [FIRST_SEED]` plans that many, also in the cities of `FLANEUR_DATA` if set.

#[path = "../scenarios/dice.rs"]
mod dice;
mod fuzz;
mod guard;
mod invented;
mod mutate;
mod readers;
mod requests;
#[path = "../scenarios/verify/mod.rs"]
mod verify;
mod wrappers;

use std::{process::ExitCode, time::Duration};

use flaneur::plan::{PlanError, Planner, Prepared, Searches, Trip};

/// The iterations of a search. Effort bears on a plan's score, and not on the rules that it keeps.
const EFFORT: u64 = 30;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|w| !w.starts_with('-')).collect();
    let number = |word: &str| word.parse().expect("a whole number");
    guard::start();
    let faults = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => fuzz::replay() + fuzz::run(fuzz::Length::Inputs(100), "") + requests::run(0..60),
        ["fuzz", seconds, ref reader @ ..] => {
            let length = fuzz::Length::Time(Duration::from_secs(number(seconds)));
            fuzz::replay() + fuzz::run(length, reader.first().unwrap_or(&""))
        }
        ["requests", count] => requests::run(0..number(count)),
        ["requests", count, first] => requests::run(number(first)..number(first) + number(count)),
        // A filter that is meant for the other tests.
        _ => 0,
    };
    println!("{faults} faults");
    ExitCode::from(u8::from(faults > 0))
}

/// By one short search, whose tour `finish` puts to the problem's checker.
fn finish_quickly(planner: &Planner, prepared: &Prepared) -> Result<Trip, PlanError> {
    let usual = prepared.searches();
    let (count, effort) = (usual.count.min(1), usual.effort.min(EFFORT));
    planner.finish(prepared, &Searches { count, effort, ..usual.clone() }.run_all()?)
}
