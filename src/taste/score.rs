//! What a visit is worth to one traveller, and how long it takes them.

use super::{Interests, Pace};
use crate::{
    city::{Kind, Place},
    units::{MINUTE, Score, Seconds},
};

/// The score of twenty minutes at a place of fame 50, for a traveller of neutral interest.
const PAR: f64 = 1000.0;
/// Worth grows e-fold with this much fame, so that one great sight outweighs a dozen minor ones.
const FAME_SCALE: f64 = 18.0;
/// What 0 to 5 stars multiply a score by.
const STAR_WEIGHTS: [f64; 6] = [0.0, 0.15, 0.5, 1.0, 2.0, 4.0];
pub const OUTDOORS_IN_RAIN: f64 = 0.25;
/// Part of a larger sight, whose own score covers much of it.
const PART_OF_A_SIGHT: f64 = 0.8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Taste {
    pub interests: Interests,
    pub pace: Pace,
    pub prefer_indoors: bool,
}

impl Taste {
    /// The worth of going in. It grows with the square root of the usual length of the visit:
    /// by score per minute alone, statues would beat every museum.
    pub fn score(&self, place: &Place) -> Score {
        let length = (f64::from(place.minutes.clamp(3, 180)) / 20.0).sqrt();
        self.scaled(place, length, place.indoor)
    }

    /// The worth of a look from the street.
    pub fn outside_score(&self, place: &Place) -> Score {
        self.scaled(place, 0.35, false)
    }

    /// The worth of walking past.
    pub fn passing_score(&self, place: &Place) -> Score {
        self.scaled(place, 0.25, false)
    }

    /// The length of a visit, in whole minutes and beyond ten in fives.
    pub fn visit_seconds(&self, place: &Place) -> Seconds {
        if place.minutes_given || self.pace == Pace::Normal {
            return place.visit_seconds();
        }
        let minutes = (i32::from(place.minutes) * self.pace.visit_percent() + 50) / 100;
        MINUTE * if minutes > 10 { (minutes + 2) / 5 * 5 } else { minutes }
    }

    /// 1 at neutral interest.
    pub fn weight(&self, kind: Kind) -> f64 {
        let stars = f64::from(self.interests.stars(kind)).clamp(0.0, 5.0);
        let below = (stars as usize).min(4);
        let (low, high) = (STAR_WEIGHTS[below], STAR_WEIGHTS[below + 1]);
        low + (high - low) * (stars - below as f64)
    }

    fn scaled(&self, place: &Place, share: f64, sheltered: bool) -> Score {
        let fame = libm::exp((f64::from(place.fame.min(100)) - 50.0) / FAME_SCALE);
        let weather = if self.prefer_indoors && !sheltered { OUTDOORS_IN_RAIN } else { 1.0 };
        let part = if place.within.is_some() { PART_OF_A_SIGHT } else { 1.0 };
        (PAR * fame * share * weather * part * self.weight(place.kind)).ceil() as Score
    }
}
