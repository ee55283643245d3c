//! One sight mapped twice is one place.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::{
    candidate::{Candidate, Nearby},
    fame, kinds,
};
use crate::city::{Category, Kind};

/// Two mappings of one thing lie no further apart than this.
const FURTHEST_METRES: f64 = 400.0;

pub fn merge(candidates: Vec<Candidate<'_>>) -> Vec<Candidate<'_>> {
    let nearby = Nearby::new(&candidates);
    let mut same = UnionFind::new(candidates.len());
    for (index, one) in candidates.iter().enumerate() {
        let near = nearby.around(one.at, if one.is_food() { 20.0 } else { FURTHEST_METRES });
        let near: Vec<usize> = near.filter(|&other| other != index).collect();
        for &other in near.iter().filter(|&&other| are_one(one, &candidates[other])) {
            same.union(index, other);
        }
        let mut tenants = near.iter().filter(|&&other| could_be_its_use(one, &candidates[other]));
        if let (Some(&only), None) = (tenants.next(), tenants.next()) {
            same.union(index, only);
        }
    }
    let mut groups: BTreeMap<usize, Vec<Candidate>> = BTreeMap::new();
    for (label, candidate) in same.into_labeling().into_iter().zip(candidates) {
        groups.entry(label).or_default().push(candidate);
    }
    groups.into_values().map(combine).collect()
}

fn are_one(a: &Candidate, b: &Candidate) -> bool {
    if a.is_food() || b.is_food() {
        return a.is_food() == b.is_food()
            && a.name == b.name
            && (a.metres_to(b) < 20.0 || a.encloses(b));
    }
    let overlap = || a.encloses(b) || b.encloses(a);
    let alike = a.kind.category() == b.kind.category() || is_vague(a.kind) || is_vague(b.kind);
    let paved = |kind| matches!(kind, Kind::Square | Kind::Street | Kind::Bridge);
    if a.name == b.name {
        return match (a.name.is_empty(), paved(a.kind), paved(b.kind)) {
            (true, ..) => a.metres_to(b) < 60.0,
            (_, true, true) => true,
            _ => a.metres_to(b) < if alike { 120.0 } else { 60.0 } || overlap(),
        };
    }
    if a.name.is_empty() && b.kind == Kind::Viewpoint {
        return a.metres_to(b) < 60.0;
    }
    // A viewpoint is often named after what it stands on.
    if a.kind == Kind::Viewpoint
        && a.metres_to(b) < 120.0
        && is_short_for(&a.name, &b.name)
        && !is_ornament(b.kind)
    {
        return true;
    }
    // A statue often carries the item of the person or the square that it is named after.
    let comparable = alike || !is_ornament(a.kind) && !is_ornament(b.kind);
    let shared = |key| a.get(key).is_some_and(|value| b.get(key) == Some(value));
    let renamed = || {
        alike
            && is_short_for(&a.name, &b.name)
            && is_ornament(a.kind) == is_ornament(b.kind)
            && paved(a.kind) == paved(b.kind)
    };
    comparable && (shared("wikidata") || shared("wikipedia")) && (alike || a.metres_to(b) < 150.0)
        || renamed() && (a.metres_to(b) < 40.0 || overlap() && a.kind == b.kind)
}

/// Whether one name is the other with more words, and itself more than a word like "church".
fn is_short_for(short: &str, long: &str) -> bool {
    short.contains(' ') && short.split(' ').all(|word| long.split(' ').any(|other| other == word))
}

/// Whether a point inside a building could be what the building is: its museum, its church.
fn could_be_its_use(building: &Candidate, point: &Candidate) -> bool {
    let fits = match building.kind {
        Kind::Building | Kind::Landmark => matches!(
            point.kind,
            Kind::Museum | Kind::Theatre | Kind::Casino | Kind::Market | Kind::Church
        ),
        Kind::Church | Kind::Chapel | Kind::Mosque | Kind::Synagogue => {
            point.kind.category() == Category::Worship
        }
        _ => false,
    };
    let both_known = building.any(kinds::is_documented) && point.any(kinds::is_documented);
    fits && point.square_metres == 0.0
        && !(both_known && building.any(kinds::is_attraction))
        && !building.any(kinds::is_civic)
        && building.any(|element| element.has("building"))
        && building.encloses(point)
}

fn is_vague(kind: Kind) -> bool {
    matches!(kind, Kind::Building | Kind::Landmark | Kind::Historic)
}

pub fn is_ornament(kind: Kind) -> bool {
    matches!(kind, Kind::Art | Kind::Memorial | Kind::Monument | Kind::Fountain)
}

/// The best described of a group lends its id, name and kind; the largest lends its shape.
fn combine(mut group: Vec<Candidate<'_>>) -> Candidate<'_> {
    if group.len() > 1 {
        group.sort_by_cached_key(|one| {
            let points = fame::points(one, &fame::Languages::default());
            (one.name.is_empty(), is_vague(one.kind), -(points as i32), one.elements[0].id())
        });
    }
    let mut whole = group.remove(0);
    for other in group {
        whole.elements.extend(other.elements);
        if other.square_metres > whole.square_metres {
            (whole.area, whole.square_metres) = (other.area, other.square_metres);
        }
    }
    whole
}
