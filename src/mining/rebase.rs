//! A history in terms of a city's own places.

use std::collections::BTreeMap;

use super::{Call, History, Outing, Photo, Poi, Rating};
use crate::city::Place;

impl History {
    /// `places` has, for each place of the history, the city's. Those that share one become one,
    /// and visits to those that have none are dropped.
    pub fn among(&self, places: &[Option<&Place>]) -> History {
        let (mut pois, mut indices) = (Vec::new(), BTreeMap::new());
        let mut index = |place: &Place| {
            *indices.entry(place.id.clone()).or_insert_with(|| {
                pois.push(Poi::from(place));
                pois.len() as u32 - 1
            })
        };
        let new: Vec<Option<u32>> = places.iter().map(|place| place.map(&mut index)).collect();
        let new = |poi: u32| new[poi as usize];
        let outing = |old: &Outing| {
            let calls = old.calls.iter().filter_map(|c| Some(Call { poi: new(c.poi)?, ..*c }));
            let mut calls: Vec<Call> = calls.collect();
            calls.dedup_by(|next, kept| {
                if next.poi == kept.poi {
                    kept.leave = kept.leave.max(next.leave);
                    kept.photos = kept.photos.saturating_add(next.photos);
                }
                next.poi == kept.poi
            });
            (!calls.is_empty()).then(|| Outing { id: old.id.clone(), visitor: old.visitor, calls })
        };
        let rating = |old: &Rating| Some(Rating { poi: new(old.poi)?, ..*old });
        History {
            visitors: self.visitors.clone(),
            outings: self.outings.iter().filter_map(outing).collect(),
            abouts: self.abouts.clone(),
            ratings: self.ratings.iter().filter_map(rating).collect(),
            photos: self.photos.iter().map(|p| Photo { poi: p.poi.and_then(new), ..*p }).collect(),
            simulated: self.simulated,
            pois,
        }
    }
}
