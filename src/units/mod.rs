//! Quantities that every other module shares.

mod clock;
mod date;
mod order;
mod people;
mod position;
mod random;

pub use clock::{Clock, ClockError};
pub use date::{DateError, LocalDate};
pub use order::Arrange;
pub use people::{AgeBand, PartyKind};
pub use position::LatLon;
pub use random::Random;

/// A duration, or a time of day counted from midnight.
pub type Seconds = i32;

/// A length on the ground.
pub type Metres = i32;

/// What one visit is worth. Only comparisons between scores of one problem mean anything.
pub type Score = i32;

pub const MINUTE: Seconds = 60;
pub const HOUR: Seconds = 60 * MINUTE;
pub const DAY: Seconds = 24 * HOUR;
