//! A city: its places, streets and basemap, and the file that holds them.

mod basemap;
mod category;
#[cfg(feature = "import")]
mod clocks;
mod file;
mod habits;
mod hours;
mod marks;
mod meta;
mod place;
mod point;
mod reviews;
mod rhythm;
mod roads;
mod search;
mod streets;
mod timetable;
mod town;
mod visits;
mod zone;

use std::sync::Arc;

pub use basemap::{Basemap, Layer, LayerKind, Shape};
pub use category::{Category, Kind, Usual};
#[cfg(feature = "import")]
pub use clocks::Clocks;
pub use file::{CityFile, CityFileError, Part, Parts};
pub use habits::Habits;
pub use hours::{Certainty, Hours, HoursError, Opening, Period, check_hours};
pub use marks::{Evidence, Marks};
pub use meta::{Holidays, Meta};
pub use place::{Place, Spot, SpotKind, Wheelchair};
pub use point::{Bounds, Plane, Point};
pub use reviews::{Activity, PlaceReviews, Reviews};
pub use rhythm::{Crowds, HOURS_A_WEEK, Queues, Week, Weeks};
pub use roads::{Roads, Traffic};
pub use search::{Found, Search, fold};
pub use streets::{Edge, Streets, Surface, Traits};
pub use timetable::{
    Calendar, Call, DEAREST_FARE, Feed, Halt, Interchange, LATEST_TIME, Link, MappedLines, Pattern,
    Run, Timetable, Vehicle,
};
pub use town::Town;
pub use visits::{MoveFigures, PlaceFigures, VisitFigures};
pub use zone::Zone;

/// What planning needs. The [`Basemap`] lies in the same file and is read apart.
#[derive(Clone, Debug, PartialEq)]
pub struct City {
    pub meta: Meta,
    /// Most famous first.
    pub places: Vec<Place>,
    pub spots: Vec<Spot>,
    /// Empty in a city made from a list alone, whose distances are estimates.
    pub streets: Arc<Streets>,
    pub parts: Parts,
}

impl City {
    pub fn from_bytes(bytes: &[u8]) -> Result<City, CityFileError> {
        CityFile::open(bytes)?.city()
    }

    /// The position in `places` of the place with this id, or that it was merged into.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        let merged = || self.places.iter().position(|place| place.aliases.iter().any(|a| a == id));
        self.places.iter().position(|place| place.id == id).or_else(merged)
    }

    pub fn place(&self, id: &str) -> Option<&Place> {
        self.index_of(id).map(|index| &self.places[index])
    }

    /// Reads this city's opening hours. Keep it: it remembers each rule it has parsed.
    pub fn hours(&self) -> Hours {
        Hours::new(&self.meta)
    }
}
