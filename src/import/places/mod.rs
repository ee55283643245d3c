//! The places of an extract: found, merged, ranked and described.

mod candidate;
mod details;
mod fame;
mod kinds;
mod merge;
mod spots;

use candidate::{Candidate, Nearby};
pub use spots::{city_name, name_viewpoints, spots};

use super::{osm::Element, outline::Ground};
use crate::city::{Kind, Place};

/// The elements that may be places or spots.
pub fn named<'a>(ground: Ground<'a>) -> Vec<Element<'a>> {
    ground.extract.elements().filter(|&element| kinds::is_worth_a_look(element)).collect()
}

/// Most famous first.
pub fn build<'a>(ground: Ground<'a>, named: &[Element<'a>]) -> Vec<Place> {
    let candidates =
        merge::merge(named.iter().filter_map(|&element| Candidate::new(ground, element)).collect());
    let (languages, nearby) = (fame::Languages::of(named), Nearby::new(&candidates));
    let own: Vec<f64> = candidates.iter().map(|one| fame::points(one, &languages)).collect();
    let setting = |index: usize| {
        if candidates[index].is_food() {
            0.0
        } else {
            fame::setting(index, &candidates, &own, &nearby)
        }
    };
    let alone: Vec<f64> =
        own.iter().enumerate().map(|(index, points)| points + setting(index)).collect();
    let wholes: Vec<Option<usize>> =
        (0..candidates.len()).map(|part| whole_of(part, &candidates, &alone, &nearby)).collect();
    let points: Vec<f64> = (candidates.iter().zip(&alone).zip(&wholes))
        .map(|((one, points), whole)| {
            points * whole.map_or(1.0, |whole| share(one, &candidates[whole]))
        })
        .collect();
    let sights = candidates.iter().zip(&points).filter(|(one, _)| !one.is_food());
    let scale = fame::Scale::fitting(sights.map(|(_, &points)| points));
    let entrances = details::Entrances::of(ground);
    let mut places: Vec<Place> = (candidates.iter().zip(points).zip(wholes))
        .map(|((one, points), whole)| Place {
            within: whole.map(|whole| candidates[whole].elements[0].id().to_string()),
            ..details::describe(ground, one, scale.fame(points), &entrances)
        })
        .collect();
    places.sort_by(|a, b| b.fame.cmp(&a.fame).then_with(|| a.id.cmp(&b.id)));
    places
}

/// The best known sight around a place, if it is better known than the place itself.
fn whole_of(
    part: usize,
    candidates: &[Candidate],
    points: &[f64],
    nearby: &Nearby,
) -> Option<usize> {
    let inner = &candidates[part];
    let holds = |outer: &Candidate| match outer.kind {
        Kind::Nature | Kind::Harbour | Kind::Bridge | Kind::Historic => false,
        // A museum in a park is a sight of its own. A statue there is part of the park.
        Kind::Park | Kind::Square | Kind::Beach => {
            merge::is_ornament(inner.kind) || inner.kind == outer.kind
        }
        _ => !inner.is_food() && !outer.is_food(),
    };
    let around = nearby.around(inner.at, 0.0).filter(|&outer| points[outer] > points[part]);
    let around =
        around.filter(|&outer| holds(&candidates[outer]) && candidates[outer].encloses(inner));
    around.max_by(|&a, &b| points[a].total_cmp(&points[b]).then(a.cmp(&b)))
}

/// How much of its fame a part keeps, since a visit to the whole takes it in.
fn share(part: &Candidate, whole: &Candidate) -> f64 {
    match (part.any(kinds::is_documented), whole.kind) {
        (_, Kind::Zoo | Kind::ThemePark | Kind::Aquarium) => 0.3,
        (true, _) if part.kind.usual().indoor && part.kind != Kind::Chapel => 0.9,
        (true, _) => 0.8,
        (false, _) => 0.6,
    }
}
