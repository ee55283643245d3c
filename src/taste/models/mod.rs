//! Models of a traveller's interest that are learned from other people's visits.
//!
//! Each reads a [`Past`](crate::mining::Past), and most give a number for each of its places.

mod chain;
mod context;
mod neighbours;
mod ratings;
mod restart;
mod spots;
mod terms;
mod topics;
mod usage;

pub use chain::{Chain, kinship};
pub use context::{PERIODS, context_lift, period_interests, period_of, season_of};
pub use neighbours::{Neighbours, collaborative_interest, feature_interest};
pub use ratings::{Stars, mean_stars};
pub use restart::CoVisits;
pub use spots::Spots;
pub use terms::Terms;
pub use topics::Topics;
pub use usage::{
    category_visits, mean_stays, percentile, photo_interest, popularity, scaled, shares,
    stays_within, time_interest, transits, visits,
};
