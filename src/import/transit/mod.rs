//! Readers of all that moves on wheels: timetables, mapped lines, roads and traffic.

mod course;
mod gtfs;
pub(super) mod lines;
pub(super) mod roads;
mod traffic;

pub use gtfs::{GtfsError, add_timetable};
pub use traffic::{TrafficError, add_traffic, speed_table};
