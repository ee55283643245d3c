//! Where real visitors went, and when.

use chrono::{DateTime, NaiveDateTime};

use super::clocks::is_believable;
use crate::{
    city::{Place, Point},
    units::{AgeBand, LatLon, PartyKind},
};

/// It holds people's trails, so it never enters a city file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub pois: Vec<Poi>,
    /// Their ids, as the source writes them.
    pub visitors: Vec<String>,
    pub outings: Vec<Outing>,
    /// By visitor. It may be shorter than `visitors`: ask [`History::about`].
    pub abouts: Vec<About>,
    pub ratings: Vec<Rating>,
    /// Those with a position of their own, by visitor and time. Tables of trips have none.
    pub photos: Vec<Photo>,
    /// Whatever shows it must say so.
    pub simulated: bool,
}

impl History {
    pub fn about(&self, visitor: u32) -> About {
        self.abouts.get(visitor as usize).copied().unwrap_or_default()
    }

    /// The places of each outing.
    pub fn sequences(&self) -> Vec<Vec<usize>> {
        let places = |outing: &Outing| outing.calls.iter().map(|call| call.poi as usize).collect();
        self.outings.iter().map(places).collect()
    }
}

/// A place, as a data set knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Poi {
    pub id: String,
    /// Empty where the data set has none.
    pub name: String,
    pub at: LatLon,
    /// The data set's own word.
    pub category: String,
}

impl Poi {
    /// Begins the id of a place that was discovered in the data.
    pub const DISCOVERED: &str = "spot/";

    pub fn is_discovered(&self) -> bool {
        self.id.starts_with(Poi::DISCOVERED)
    }

    /// Such as "Museum 12" where it has no name.
    pub fn label(&self) -> String {
        match (self.name.as_str(), self.category.as_str()) {
            ("", "") => format!("Place {}", self.id),
            ("", category) => format!("{category} {}", self.id),
            (name, _) => name.to_owned(),
        }
    }
}

impl From<&Place> for Poi {
    fn from(place: &Place) -> Poi {
        let category = place.category().name().to_owned();
        Poi { id: place.id.clone(), name: place.name.clone(), at: place.at, category }
    }
}

/// One visitor's trip.
#[derive(Clone, Debug, PartialEq)]
pub struct Outing {
    pub id: String,
    /// An index into [`History::visitors`].
    pub visitor: u32,
    /// In visiting order.
    pub calls: Vec<Call>,
}

/// One visit to one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Call {
    /// An index into [`History::pois`].
    pub poi: u32,
    /// Seconds from 1970 on the visitor's own clock.
    pub arrive: i64,
    pub leave: i64,
    pub photos: u32,
}

impl Call {
    pub fn seconds(&self) -> i64 {
        self.leave - self.arrive
    }

    /// What the clock showed on arrival, unless that cannot be true.
    pub fn clock(&self) -> Option<NaiveDateTime> {
        let shown = DateTime::from_timestamp(self.arrive, 0)?.naive_utc();
        is_believable(self.arrive).then_some(shown)
    }
}

/// What a visitor says of themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct About {
    pub age: Option<AgeBand>,
    pub party: Option<PartyKind>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub visitor: u32,
    pub poi: u32,
    /// From 1 to 5.
    pub stars: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Photo {
    pub visitor: u32,
    pub at: Point,
    /// Seconds from 1970 on the visitor's own clock.
    pub taken: i64,
    /// The place that it was matched to.
    pub poi: Option<u32>,
}
