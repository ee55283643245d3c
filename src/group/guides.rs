//! Which guide leads which tour.

use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix};

use crate::{plan::Itinerary, taste::Interests};

/// A guide's expertise added up over a tour's sights, in hundredths of a star.
pub fn expertise(guide: &Interests, tour: &Itinerary) -> i64 {
    let sights = tour.stops().filter(|stop| stop.meal.or(stop.rest).is_none());
    sights.map(|stop| (f64::from(guide.stars(stop.kind)) * 100.0).round() as i64).sum()
}

/// By tour, its guide: at most one tour a guide, as many tours led as can be, and the greatest
/// total. `worth` has a row for each tour and a column for each guide.
pub fn assign_guides(worth: &[Vec<i64>]) -> Vec<Option<usize>> {
    let (tours, guides) = (worth.len(), worth.first().map_or(0, Vec::len));
    let mut leaders = vec![None; tours];
    if guides == 0 {
        return leaders;
    }
    // The Hungarian method takes no more rows than columns.
    if tours <= guides {
        let (_, chosen) = kuhn_munkres(&Matrix::from_fn(tours, guides, |(t, g)| worth[t][g]));
        return chosen.into_iter().map(Some).collect();
    }
    let (_, led) = kuhn_munkres(&Matrix::from_fn(guides, tours, |(g, t)| worth[t][g]));
    led.into_iter().enumerate().for_each(|(guide, tour)| leaders[tour] = Some(guide));
    leaders
}
