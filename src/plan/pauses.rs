//! Where meals and rests can be taken.

use std::collections::BTreeSet;

use super::{
    atlas::metres_between,
    brief::{Break, Brief},
    offer::{Offer, Role},
    shortlist::ends,
};
use crate::{
    city::{Category, Kind},
    units::{Arrange, HOUR, MINUTE, Score},
};

/// The score of a perfect place for a pause. The problem scales it to be worth a short detour.
pub(super) const IDEAL: Score = 1000;
/// How much farther a perfect restaurant may be than the poorest, when shortlisting.
const IDEAL_METRES: f64 = 500.0;

impl Brief {
    /// From 0 to [`IDEAL`]: for a meal mostly a kitchen that is known to be open.
    pub fn pause_score(&self, index: usize, pause: Break) -> Score {
        let place = &self.places[index];
        if let Break::Rest(_) = pause {
            return match place.kind {
                _ if self.taste.prefer_indoors => IDEAL * Score::from(place.indoor),
                Kind::Park | Kind::Garden | Kind::Beach | Kind::Cafe => IDEAL,
                Kind::Square | Kind::Viewpoint | Kind::Harbour | Kind::Fountain => IDEAL * 2 / 3,
                _ => 0,
            };
        }
        let hour = self.pause(pause).from.0 / HOUR;
        let is_light =
            hour < 11 || (15..18).contains(&hour) || self.pause_seconds(pause) <= 30 * MINUTE;
        let suits = match (place.kind, is_light) {
            (Kind::Cafe, true) | (Kind::Restaurant, false) => 400,
            (Kind::Bar, _) => 0,
            // Known hours make no snack bar the place for a whole meal.
            (Kind::Snack, false) => return 30 + 150 * Score::from(place.opening_hours.is_some()),
            _ => 130,
        };
        suits + 450 * Score::from(place.opening_hours.is_some()) + Score::from(place.fame) * 3 / 2
    }

    /// Places for a pause beside the ends of the days and beside `sights`, the best first.
    pub fn pause_offers(
        &self,
        pause: Break,
        sights: &[usize],
        visited: &BTreeSet<usize>,
    ) -> Vec<Offer> {
        let count = 12 + 4 * self.days_left().filter(|(_, day)| self.is_due(pause, day)).count();
        let anchors: Vec<[f64; 2]> = (ends(self).into_iter().map(|at| self.atlas.flat(at)))
            .chain(sights.iter().map(|&place| self.places.flat(place)))
            .collect();
        let mut offers = match pause {
            Break::Meal(_) => self.meal_offers(pause, &anchors, count, visited),
            Break::Rest(_) => self.rest_offers(pause, sights, count),
        };
        offers.retain(|offer| self.is_possible(offer));
        offers
    }

    fn meal_offers(
        &self,
        meal: Break,
        anchors: &[[f64; 2]],
        count: usize,
        visited: &BTreeSet<usize>,
    ) -> Vec<Offer> {
        let serves = |place: &usize| {
            self.places[*place].category() == Category::Food
                && !self.never.contains(place)
                && !visited.contains(place)
                && self.is_affordable(*place)
        };
        let (wanted, others): (Vec<usize>, Vec<usize>) = (0..self.places.count())
            .filter(serves)
            .partition(|place| self.wants.contains_key(place));
        let offer = |place: usize| self.offer(place, Role::Pause(meal));
        let unbooked = wanted.into_iter().filter(|place| self.wants[place].bookings.is_empty());
        let mut offers: Vec<Offer> = unbooked.map(offer).collect();

        let charm = |place| f64::from(self.pause_score(place, meal)) / f64::from(IDEAL);
        let mut left: Vec<(usize, [f64; 2], f64)> =
            others.into_iter().map(|p| (p, self.places.flat(p), IDEAL_METRES * charm(p))).collect();
        let days = self.days_left().filter(|(_, frame)| self.is_due(meal, frame));
        for (&anchor, (day, frame)) in anchors.iter().cycle().zip(days.cycle()).take(count) {
            left.arrange(|&(_, at, charm)| metres_between(anchor, at) - charm);
            let nearest = left.iter().map(|&(place, ..)| offer(place)).enumerate();
            if let Some((index, open)) = nearest.take(100).find(|(_, o)| o.fits_day(day, frame)) {
                left.swap_remove(index);
                offers.push(open);
            }
        }
        offers
    }

    /// A rest needs no open door, so beside any sight will do; pleasant ones come first.
    fn rest_offers(&self, rest: Break, sights: &[usize], count: usize) -> Vec<Offer> {
        let nearest = |end| {
            let distance = |&place: &usize| metres_between(end, self.places.flat(place)) as i64;
            (0..self.places.count())
                .filter(|place| !self.never.contains(place))
                .min_by_key(distance)
        };
        let by_ends = ends(self).into_iter().filter_map(|at| nearest(self.atlas.flat(at)));
        let pleasant = sights.iter().copied().filter(|&place| self.pause_score(place, rest) > 0);
        let places = by_ends.chain(pleasant.take(count / 2)).chain(sights.iter().copied());
        let mut seen = BTreeSet::new();
        let distinct = places.filter(|&place| seen.insert(place)).take(count);
        distinct.map(|place| self.offer(place, Role::Pause(rest))).collect()
    }
}
