//! Where real visitors went, and when.

use crate::units::LatLon;

/// It holds people's trails, so it never enters a city file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub pois: Vec<Poi>,
    /// Their ids, as the source writes them.
    pub visitors: Vec<String>,
    pub outings: Vec<Outing>,
}

/// A place, as a data set knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Poi {
    pub id: String,
    pub name: String,
    pub at: LatLon,
    /// The data set's own word.
    pub category: String,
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
