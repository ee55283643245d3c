//! Why a request or an edit is refused.

use crate::{
    city::HoursError,
    solve::SolveError,
    taste::TasteError,
    travel::TravelError,
    units::{Clock, LocalDate},
};

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("the request cannot be read: {0}")]
    Unreadable(String),
    #[error("the trip has {0} days, and it needs from 1 to {max}", max = super::MAX_DAYS)]
    DayCount(usize),
    #[error("the request has {count} {what}, and the limit is {limit}")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("{0} is in the trip twice")]
    RepeatedDate(LocalDate),
    #[error("the days must be in order and apart, but {later} begins before {earlier} ends")]
    DayOrder { earlier: LocalDate, later: LocalDate },
    #[error("{what} runs from {from} until {until}, but it must end after it begins")]
    Backwards { what: String, from: Clock, until: Clock },
    #[error("{0} has both an end and an open end")]
    TwoEnds(LocalDate),
    #[error("the {which} of {date} cannot be used: {cause}")]
    Waypoint { date: LocalDate, which: &'static str, cause: TravelError },
    #[error("{city} has no place with the id \"{id}\"")]
    UnknownPlace { id: String, city: String },
    #[error("the place \"{id}\" is {fault}")]
    Contradiction { id: String, fault: &'static str },
    #[error("the own place \"{id}\" {fault}")]
    OwnPlace { id: String, fault: &'static str },
    #[error("the own place \"{id}\" is refused: {cause}")]
    OwnHours { id: String, cause: HoursError },
    #[error("{what} is {value}, and it must be from {low} to {high}")]
    OutOfRange { what: String, value: f64, low: f64, high: f64 },
    #[error("step {step} of the sequence, counted from 0, {fault}")]
    Sequence { step: usize, fault: &'static str },
    #[error("\"{name:.60}\" {fault}")]
    Party { name: String, fault: String },
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("{0}")]
    Method(String),
    #[error("this planner was made without the methods")]
    NoMethods,
    #[error("the trip has no stop \"{0}\"")]
    UnknownStop(String),
    #[error("the trip has no day {}", .0.saturating_add(1))]
    UnknownDay(usize),
    #[error("{0} is already behind you")]
    Past(String),
    #[error("the trip is damaged: its plan does not match its days")]
    Mismatched,
    #[error("Open-Meteo gave no forecast: {0:.200}")]
    Forecast(String),
    #[error(transparent)]
    City(#[from] crate::city::CityFileError),
    #[error(transparent)]
    Taste(#[from] TasteError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}
