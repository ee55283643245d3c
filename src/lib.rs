//! Flaneur chooses, orders and times a tourist's days on real streets.
//!
//! Data flows once through: `extract -> City`, then
//! `City + Profile + Request -> Problem -> Tour -> Itinerary`.

pub mod city;
#[cfg(feature = "import")]
pub mod classroom;
#[cfg(feature = "import")]
pub mod evaluate;
pub mod export;
#[cfg(feature = "import")]
pub mod group;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "import")]
pub mod methods;
#[cfg(feature = "import")]
pub mod mining;
pub mod plan;
pub mod problem;
pub mod solve;
pub mod taste;
pub mod travel;
pub mod units;
#[cfg(target_arch = "wasm32")]
mod web;
