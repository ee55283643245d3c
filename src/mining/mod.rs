//! Photos, check-ins and tracks become visits, trips and statistics.
//!
//! `files -> Evidence -> History -> aggregates`. Only the last may enter a city file.

mod cleaning;
mod clocks;
mod cluster;
mod evidence;
mod history;
mod matching;
mod mine;
mod outings;
mod overview;
mod past;
mod ranker;
mod rebase;
mod report;
mod sequences;
mod simulate;
mod statistics;
mod tracks;

pub use clocks::When;
pub use cluster::{Clusters, dbscan, mean_shift, p_dbscan};
pub use evidence::{Evidence, Names, Sighting};
pub use history::{About, Call, History, Outing, Photo, Poi, Rating};
pub use matching::trigram_similarity;
pub use mine::{Discovery, MineError, MineOptions, Mined};
pub use overview::{Flow, FrequentSequence, Overview, PlaceOverview};
pub use past::{Archive, Past};
pub use ranker::{Ask, Ranker, Ranking};
pub use report::{MineReport, counted};
pub use sequences::{Pattern, prefix_span};
pub use simulate::{MOST_SIMULATED, simulate};
pub use tracks::{Fix, Stay, Track};
