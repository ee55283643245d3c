//! From a request to a problem, and from a tour to an itinerary; reasons, edits and re-planning.
//!
//! Every change takes one road. An [`Edit`] alters a `Sketch` (wishes and an order of stops); a
//! `Brief` resolves the wishes against the city; a `Model` turns the brief into a problem;
//! [`Searches`] solve it; and `render` writes the tour out as an [`Itinerary`].

mod atlas;
mod brief;
mod case;
mod chance;
mod changes;
mod crossing;
mod edit;
mod error;
mod feedback;
mod fleet;
mod forecast;
mod frame;
mod habits;
mod hearsay;
mod hourly;
mod insertion;
mod itinerary;
mod left_out;
mod legs;
mod listed;
mod longer_day;
mod margins;
mod mobility;
mod model;
mod modes;
mod notes;
mod offer;
mod outlook;
mod party;
mod pauses;
mod places;
mod planner;
mod reasons;
mod recheck;
mod remedies;
mod render;
mod request;
mod revise;
mod rhythm;
mod rides;
mod rules;
mod searches;
mod settle;
#[cfg(feature = "import")]
mod shaped;
mod shared;
mod shortlist;
mod sketch;
mod suggest;
mod tables;
mod timing;
mod trip;
mod underway;
mod validate;
mod variety;
mod waits;
mod ways;
mod why;
mod wishes;
pub mod words;

pub use changes::{Change, ChangeKind, changes};
pub use error::PlanError;
pub use forecast::{FORECAST_SERVICE, Forecast};
pub use hearsay::Reputation;
pub use itinerary::{DayPlan, Itinerary, LeftOut, Note, NoteKind, Remedy, Sight, Stop, Visit};
pub use listed::wishes_for_list;
pub use modes::{Leg, Mode, Ride, TravelWishes};
pub use outlook::{PleasantWays, Shower, Uncertainty};
pub use party::{Aim, Companion, MAX_MEMBERS, Party, Satisfaction, SubGroup, Yardstick};
pub use planner::Planner;
pub use recheck::Flag;
pub use request::{Day, Moment, Request, Waypoint};
pub use rhythm::DayCurve;
pub use searches::Searches;
pub use settle::Prepared;
#[cfg(feature = "import")]
pub use shaped::{Shaped, Shaper};
pub use shared::SharedTrip;
pub use suggest::Suggestion;
pub use trip::{Edit, Progress, Trip};
pub use underway::Today;
pub use validate::{MAX_DAYS, MAX_REQUEST_BYTES};
pub use wishes::{
    Booking, Budgets, CategoryLimit, DayPart, OwnPlace, Pause, Pin, Sequence, SequenceStep,
};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
