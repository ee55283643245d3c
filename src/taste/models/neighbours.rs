//! User-based collaborative filtering: a traveller likes what visitors like them liked.

use super::scaled;
use crate::mining::{Outing, Past};

/// How many like-minded visitors are asked.
const ASKED: usize = 30;

/// Visitors with their likeness to one traveller, from 0 to 1, the most alike first.
#[derive(Debug, PartialEq)]
pub struct Neighbours(pub Vec<(u32, f64)>);

impl Neighbours {
    /// By the cosine between the counts of visits to each of `width` things, such as places or
    /// categories, to which `thing` maps a place. `also` are places that the traveller is known
    /// to want besides those of their past.
    pub fn by(
        past: Past,
        visitor: Option<u32>,
        also: &[usize],
        width: usize,
        thing: impl Fn(usize) -> usize,
    ) -> Neighbours {
        let mut own = vec![0.0; width];
        places(past, visitor).chain(also.iter().copied()).for_each(|poi| own[thing(poi)] += 1.0);
        let own_square: f64 = own.iter().map(|count| count * count).sum();
        let mut counts = vec![0.0; width];
        let mut likeness = |other: u32| {
            let (mut product, mut square) = (0.0, 0.0);
            for thing in places(past, Some(other)).map(&thing) {
                product += own[thing];
                square += 2.0 * counts[thing] + 1.0;
                counts[thing] += 1.0;
            }
            places(past, Some(other)).for_each(|poi| counts[thing(poi)] = 0.0);
            product / f64::max(square * own_square, 1.0).sqrt()
        };
        let others = (0..past.visitor_count() as u32).filter(|&other| Some(other) != visitor);
        let mut found: Vec<(u32, f64)> =
            others.map(|other| (other, likeness(other))).filter(|found| found.1 > 0.0).collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        Neighbours(found)
    }

    pub fn by_places(past: Past, visitor: Option<u32>, also: &[usize]) -> Neighbours {
        Neighbours::by(past, visitor, also, past.pois().len(), |poi| poi)
    }

    pub fn by_categories(past: Past, visitor: Option<u32>, also: &[usize]) -> Neighbours {
        Neighbours::by(past, visitor, also, past.categories().len(), |poi| past.category(poi))
    }

    /// The outings of the nearest neighbours that went anywhere `known` lacks, each with its
    /// visitor's likeness. A visitor who saw only what the traveller knows has nothing to tell.
    pub fn outings<'a>(&self, past: Past<'a>, known: &[usize]) -> Vec<(&'a Outing, f64)> {
        let tells =
            |&&(other, _): &&(u32, f64)| places(past, Some(other)).any(|poi| !known.contains(&poi));
        let asked = self.0.iter().filter(tells).take(ASKED);
        asked.flat_map(|&(other, like)| past.of(Some(other)).map(move |o| (o, like))).collect()
    }

    /// By place, the visits of [`Neighbours::outings`], weighed by likeness.
    pub fn votes(&self, past: Past, known: &[usize]) -> Vec<f64> {
        let mut votes = vec![0.0; past.pois().len()];
        for (outing, likeness) in self.outings(past, known) {
            outing.calls.iter().for_each(|call| votes[call.poi as usize] += likeness);
        }
        votes
    }
}

fn places(past: Past<'_>, visitor: Option<u32>) -> impl Iterator<Item = usize> {
    past.calls_of(visitor).map(|call| call.poi as usize)
}

/// By place, from 0 to 1: how much those who went to the same places went there (PersCT).
pub fn collaborative_interest(past: Past, visitor: Option<u32>, also: &[usize]) -> Vec<f64> {
    let mut votes = Neighbours::by_places(past, visitor, also).votes(past, also);
    also.iter().for_each(|&poi| votes[poi] = 0.0);
    scaled(votes)
}

/// By place, from 0 to 1. Feature-centric filtering: likeness and liking are both of a place's
/// feature, its category, so that a place that no neighbour has seen can still be liked. The
/// traveller's own shares of visits count as much as their neighbours' together.
pub fn feature_interest(past: Past, visitor: Option<u32>, also: &[usize]) -> Vec<f64> {
    let width = past.categories().len();
    let (mut own, mut theirs) = (vec![0.0; width], vec![0.0; width]);
    places(past, visitor).chain(also.iter().copied()).for_each(|p| own[past.category(p)] += 1.0);
    let votes = Neighbours::by_categories(past, visitor, also).votes(past, also);
    votes.iter().enumerate().for_each(|(poi, vote)| theirs[past.category(poi)] += vote);
    let [all_own, all_theirs] = [&own, &theirs].map(|sums| sums.iter().sum::<f64>().max(1e-9));
    let liking = |feature: usize| own[feature] / all_own + theirs[feature] / all_theirs;
    scaled((0..past.pois().len()).map(|poi| liking(past.category(poi))).collect())
}
