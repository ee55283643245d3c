//! What the files say, before any of it is judged.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{About, Poi, Rating, Track, When};
use crate::city::Point;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub pois: Vec<Poi>,
    /// As check-ins describe them, by the number of their id. A table of places overrules them.
    pub venues: BTreeMap<u32, Poi>,
    pub sightings: Vec<Sighting>,
    pub tracks: Vec<Track>,
    /// By visitor.
    pub abouts: Vec<About>,
    /// Their `poi` is an index into `poi_ids`.
    pub ratings: Vec<Rating>,
    pub visitors: Names,
    pub poi_ids: Names,
    pub trip_ids: Names,
    pub tags: Names,
    pub simulated: bool,
}

impl Evidence {
    pub fn about(&mut self, visitor: u32) -> &mut About {
        let visitor = visitor as usize;
        self.abouts.resize(self.abouts.len().max(visitor + 1), About::default());
        &mut self.abouts[visitor]
    }
}

/// A photo, a check-in, a stay or a row of a trip. Its numbers index the [`Names`] of the evidence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sighting {
    pub visitor: u32,
    pub time: Option<When>,
    /// How long it lasted. Only a whole visit has this.
    pub seconds: Option<u32>,
    pub photos: u32,
    /// It was uploaded before it was taken.
    pub is_postdated: bool,
    pub at: Option<Point>,
    pub poi: Option<u32>,
    pub trip: Option<u32>,
    pub tags: Option<u32>,
}

/// Texts, numbered in the order that they first appear.
#[derive(Clone, Debug, Default)]
pub struct Names {
    texts: Vec<String>,
    numbers: FxHashMap<String, u32>,
}

impl Names {
    pub fn number(&mut self, text: &str) -> u32 {
        self.numbers.get(text).copied().unwrap_or_else(|| {
            self.numbers.insert(text.to_owned(), self.texts.len() as u32);
            self.texts.push(text.to_owned());
            self.texts.len() as u32 - 1
        })
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    pub fn into_texts(self) -> Vec<String> {
        self.texts
    }
}
