//! Where a day starts by default.

use crate::city::{Category, Kind, Place, Plane};

/// Sights this far away count half.
const STROLL_METRES: f64 = 500.0;
const SIGHTS_WEIGHED: usize = 300;

/// The place with the most fame around it, for choice a square. `places` are most famous first.
pub fn heart(places: &[Place]) -> Option<&Place> {
    let sights = places.iter().filter(|place| place.category() != Category::Food);
    let sights: Vec<&Place> = sights.take(SIGHTS_WEIGHED).collect();
    let plane = Plane::at(places.first()?.at.into());
    let pull = |place: &Place| {
        let each = sights.iter().map(|sight| {
            let strolls = plane.metres(place.at.into(), sight.at.into()) / STROLL_METRES;
            f64::from(u32::from(sight.fame).pow(4)) / (1.0 + strolls * strolls)
        });
        let welcome = if place.kind == Kind::Square { 1.2 } else { 1.0 };
        each.sum::<f64>() * welcome * (1.0 + f64::from(place.fame) / 400.0)
    };
    let pulls = sights.iter().map(|&place| (pull(place), place));
    pulls.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place).or(places.first())
}
