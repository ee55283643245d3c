//! Profiles, and the model that turns one into a score per place.

mod destination;
mod lessons;
#[cfg(feature = "import")]
pub mod models;
mod profile;
mod score;
mod topic;
#[cfg(feature = "import")]
mod travels;

pub use destination::{CityFacts, Destination, Ranked, Traveller, rank};
pub use lessons::{Lesson, LessonSource};
pub use profile::{Interests, Pace, Profile, TasteError};
pub use score::{OUTDOORS_IN_RAIN, Taste};
pub use topic::Topic;
#[cfg(feature = "import")]
pub use travels::{TravelLessons, learn_from_friend, learn_from_travels};
