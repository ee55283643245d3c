//! Readers of other people's files: map extracts and lists of places.

mod archive;
mod basemap;
mod heart;
pub mod instance;
mod list;
mod locale;
mod marks;
mod osm;
mod outline;
mod pack;
mod places;
mod reviews;
mod services;
pub mod sheet;
mod streets;
mod supplement;
mod transit;
mod values;
pub mod visits;
mod weeks;
mod xml;

use std::borrow::Cow;

pub use list::{Applied, Entry, ListError, Listed, PlaceList, Remark};
pub use osm::check_extract_size;
pub use pack::{PackError, PackOptions, PackProgress, Packed, pack};
pub use services::{
    Enrichment, Locality, ServiceError, Services, overpass_query, photon_request, read_photon,
};
pub use supplement::{NamedFile, Supplement, SupplementError};
pub use transit::{GtfsError, TrafficError, add_timetable, add_traffic, speed_table};

/// UTF-8, or UTF-16 with a byte-order mark.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
