//! The classroom: small problems, the real solvers stepped forwards and back, and races.
//!
//! A [`Setup`] says all that a run depends on, and fits in a short code. It gives a [`Stage`],
//! on which a [`Player`] shows a solver's trace as [`Frame`]s.

mod board;
mod code;
mod frame;
mod hand;
mod lessons;
mod loops;
mod optimum;
mod player;
mod race;
mod reel;
mod setup;
mod sketch;
mod story;
#[cfg(test)]
mod tests;

pub use board::{Board, HEIGHT, Stage, WIDTH};
pub use code::{read_code, write_code};
pub use frame::Frame;
pub use hand::HandTour;
pub use lessons::{BuiltInLesson, LESSONS};
pub use loops::{Method, methods};
pub use optimum::{Optimum, Verdict};
pub use player::Player;
pub use race::{Race, RaceRules, Standings};
pub use setup::{Alteration, Setup, Source};
pub use sketch::Town;

use crate::{import::instance::InstanceError, problem::ProblemError, solve::SolveError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ClassroomError {
    #[error("{what} must be from {least} to {most}, not {value}")]
    OutOfRange { what: &'static str, least: u32, most: u32, value: u64 },
    #[error("this code is mistyped or cut off: check it letter by letter")]
    Damaged,
    #[error("this code is from a newer Flaneur: reload the page, or get a new copy of the file")]
    Newer,
    #[error("the city of this problem is not open")]
    NoCity,
    #[error("this file lists its travel times, so places cannot be added, moved or removed")]
    FixedPlaces,
    #[error("a start or an end cannot be removed or given a score")]
    Terminal,
    #[error("choose at least one solver for the race")]
    NoRunners,
    #[error(transparent)]
    Instance(#[from] InstanceError),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

fn within(what: &'static str, value: u64, least: u32, most: u32) -> Result<(), ClassroomError> {
    let is_within = (least.into()..=most.into()).contains(&value);
    if is_within { Ok(()) } else { Err(ClassroomError::OutOfRange { what, least, most, value }) }
}
