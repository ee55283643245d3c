//! Profiles, and the model that turns one into a score per place.

mod destination;
#[cfg(feature = "import")]
pub mod models;
mod profile;
mod score;
mod topic;

pub use destination::{CityFacts, Destination, Ranked, Traveller, rank};
pub use profile::{Interests, Pace, Profile, TasteError};
pub use score::{OUTDOORS_IN_RAIN, Taste};
pub use topic::Topic;
