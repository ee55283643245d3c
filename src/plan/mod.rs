//! From a request to a problem, and from a tour to an itinerary; reasons, edits and re-planning.

mod itinerary;
mod request;
mod trip;
mod wishes;

pub use itinerary::{DayPlan, Itinerary, LeftOut, Leg, Note, NoteKind, Remedy, Sight, Stop, Visit};
pub use request::{Day, Mode, Moment, Request, Waypoint};
pub use trip::{Edit, Progress, Trip};
pub use wishes::{Booking, Budgets, CategoryLimit, OwnPlace, Pause, Pin, Sequence, SequenceStep};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
