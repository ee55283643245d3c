//! Profiles, and the model that turns one into a score per place.

mod profile;
mod score;
mod topic;

pub use profile::{Interests, Pace, Profile, TasteError};
pub use score::Taste;
pub use topic::Topic;
