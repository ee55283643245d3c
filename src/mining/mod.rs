//! Photos, check-ins and tracks become visits, trips and statistics.

mod history;

pub use history::{Call, History, Outing, Poi};
