//! Stars from 1 to 5: the ratings that a history has, or else what visits imply.

use std::collections::BTreeMap;

use super::mean_stays;
use crate::mining::Past;

const NEUTRAL: f64 = 3.0;

/// By place, the mean of its ratings and one neutral one.
pub fn mean_stars(past: Past) -> Vec<f64> {
    let mut sums = vec![(NEUTRAL, 1.0); past.pois().len()];
    for rating in past.ratings() {
        let (stars, count) = &mut sums[rating.poi as usize];
        (*stars, *count) = (*stars + f64::from(rating.stars), *count + 1.0);
    }
    sums.into_iter().map(|(stars, count)| stars / count).collect()
}

/// By visitor and place, how far their stars are above neutral.
pub struct Stars(BTreeMap<(u32, usize), f64>);

impl Stars {
    /// A visit that was not rated counts as 4 stars, or 5 if it was longer than usual.
    pub fn new(past: Past) -> Stars {
        let (usual, mut stars) = (mean_stays(past), BTreeMap::new());
        for outing in past.outings() {
            for call in &outing.calls {
                let is_long = call.seconds() as f64 > usual[call.poi as usize];
                stars.insert((outing.visitor, call.poi as usize), 1.0 + f64::from(is_long));
            }
        }
        for rating in past.ratings() {
            stars.insert((rating.visitor, rating.poi as usize), f64::from(rating.stars) - NEUTRAL);
        }
        Stars(stars)
    }

    fn of(&self, visitor: Option<u32>) -> impl Iterator<Item = (usize, f64)> + Clone {
        let own = visitor.into_iter().flat_map(|own| self.0.range((own, 0)..=(own, usize::MAX)));
        own.map(|(&(_, poi), &stars)| (poi, stars))
    }

    /// By place, what a visitor's own stars say of it through a hierarchy. Each of `levels`, from
    /// the most general, gives the group of every place. A group's estimate is the mean of the
    /// stars within it and the estimate of the group above.
    pub fn inherited(&self, visitor: Option<u32>, levels: &[Vec<usize>]) -> Vec<f64> {
        let mut estimates = vec![0.0; levels.first().map_or(0, Vec::len)];
        for groups in levels {
            let mut sums: BTreeMap<usize, (f64, f64)> = BTreeMap::new();
            for (poi, stars) in self.of(visitor) {
                let (sum, count) = sums.entry(groups[poi]).or_default();
                (*sum, *count) = (*sum + stars, *count + 1.0);
            }
            for (estimate, group) in estimates.iter_mut().zip(groups) {
                let (sum, count) = sums.get(group).copied().unwrap_or_default();
                *estimate = (sum + *estimate) / (count + 1.0);
            }
        }
        estimates.into_iter().map(|above| NEUTRAL + above).collect()
    }

    /// By place, the stars of the other visitors, who count for more the better they agree with
    /// this one. Whoever did not go there counts as neutral.
    pub fn borrowed(&self, past: Past, visitor: Option<u32>) -> Vec<f64> {
        /// The say of a visitor with nothing in common, so that a newcomer gets the general view.
        const STRANGER: f64 = 0.02;
        let mut own = vec![0.0; past.pois().len()];
        self.of(visitor).for_each(|(poi, stars)| own[poi] = stars);
        let own_square: f64 = own.iter().map(|stars| stars * stars).sum();
        let (mut sums, mut all) = (vec![0.0; own.len()], f64::MIN_POSITIVE);
        for other in (0..past.visitor_count() as u32).filter(|&other| Some(other) != visitor) {
            let theirs = self.of(Some(other));
            let product: f64 = theirs.clone().map(|(poi, stars)| stars * own[poi]).sum();
            let square: f64 = theirs.clone().map(|(_, stars)| stars * stars).sum();
            if square > 0.0 {
                let say = (product / (square * own_square).sqrt().max(1e-9)).max(STRANGER);
                theirs.for_each(|(poi, stars)| sums[poi] += say * stars);
                all += say;
            }
        }
        sums.into_iter().map(|sum| NEUTRAL + sum / all).collect()
    }
}
