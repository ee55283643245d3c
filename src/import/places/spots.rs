//! Hotels, stations, streets and districts to start from, and the name of the city itself.

use std::collections::BTreeMap;

use rstar::{RTree, primitives::GeomWithData};

use super::kinds::is_lodging;
use crate::{
    city::{Category, Kind, Place, Spot, SpotKind},
    import::{osm::Element, outline::Ground},
    units::LatLon,
};

/// Two streets of one name that are further apart than this are different streets.
const SAME_STREET_METRES: f64 = 1500.0;
const SAME_SPOT_METRES: f64 = 200.0;
/// A box this wide holds a region or a country rather than a town.
const REGION_METRES: f64 = 30_000.0;

fn spot_kind(element: Element) -> Option<SpotKind> {
    element.tags().find_map(|tag| match tag {
        ("tourism", _) if is_lodging(element) => Some(SpotKind::Hotel),
        ("railway", "station" | "halt") | ("amenity", "bus_station" | "ferry_terminal") => {
            Some(SpotKind::Station)
        }
        ("aeroway", "terminal") => Some(SpotKind::Station),
        ("place", "city" | "town" | "village") if element.is_node() => Some(SpotKind::Town),
        ("place", "suburb" | "quarter" | "neighbourhood") if element.is_node() => {
            Some(SpotKind::District)
        }
        ("highway", "motorway" | "motorway_link" | "proposed" | "construction" | "platform") => {
            None
        }
        ("highway", _) if element.is_way() && !element.has("tunnel") => Some(SpotKind::Street),
        _ => None,
    })
}

fn position(ground: Ground, element: Element) -> Option<LatLon> {
    let nodes =
        || ground.extract.nodes(element).map(|node| LatLon::from(ground.extract.point(node)));
    let inside = || nodes().filter(|&at| ground.bounds.contains(at));
    inside().nth(inside().count() / 2)
}

pub fn spots(ground: Ground, named: &[Element]) -> Vec<Spot> {
    let mut by_name: BTreeMap<(SpotKind, &str), Vec<Spot>> = BTreeMap::new();
    for &element in named {
        let Some((kind, name)) = spot_kind(element).zip(element.name()) else { continue };
        let Some(at) = position(ground, element) else { continue };
        let namesakes = by_name.entry((kind, name)).or_default();
        let apart = if kind == SpotKind::Street { SAME_STREET_METRES } else { SAME_SPOT_METRES };
        if namesakes.iter().all(|other| ground.plane.metres(other.at.into(), at.into()) > apart) {
            let mut names: Vec<String> = element
                .translations()
                .map(|(_, other)| other.to_owned())
                .filter(|other| other != name)
                .collect();
            names.sort();
            names.dedup();
            namesakes.push(Spot { name: name.to_owned(), at, kind, names });
        }
    }
    by_name.into_values().flatten().collect()
}

/// Tells the viewpoints that have no name apart, by the nearest sight or street.
pub fn name_viewpoints(ground: Ground, places: &mut [Place], spots: &[Spot]) {
    let is_nameless = |place: &Place| place.name == Kind::Viewpoint.label();
    let sights = places.iter().filter(|place| {
        !is_nameless(place) && place.category() != Category::Food && place.fame >= 20
    });
    let marks = sights
        .map(|place| (place.at, &place.name))
        .chain(spots.iter().map(|spot| (spot.at, &spot.name)));
    let marks =
        marks.map(|(at, name)| GeomWithData::new(ground.plane.project(at.into()), name.clone()));
    let marks = RTree::bulk_load(marks.collect());
    for place in places.iter_mut().filter(|place| is_nameless(place)) {
        if let Some(mark) = marks.nearest_neighbor(ground.plane.project(place.at.into())) {
            place.name = format!("Viewpoint near {}", mark.data);
        }
    }
}

/// The largest settlement near the sights, or else the city that most addresses name.
pub fn city_name(ground: Ground, named: &[Element], centre: LatLon) -> Option<String> {
    let [low, high] = ground.bounds.corners();
    let is_region = low.metres_to(high) > REGION_METRES;
    let settlements = named.iter().filter(|element| element.is_node()).filter_map(|&node| {
        let rank = match node.tag("place") {
            "country" if is_region => 0,
            "city" => 1,
            "town" => 2,
            "village" => 3,
            _ => return None,
        };
        Some((rank, position(ground, node)?.metres_to(centre) as u32, node.name()?))
    });
    let most_addressed = || {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for city in named.iter().filter_map(|element| element.get("addr:city")) {
            *counts.entry(city).or_default() += 1;
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(city, _)| city)
    };
    settlements.min().map(|(.., name)| name).or_else(most_addressed).map(str::to_owned)
}
