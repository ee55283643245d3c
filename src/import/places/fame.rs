//! How well known a place is, from the traces that fame leaves on the map.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    candidate::{Candidate, Nearby},
    kinds,
};
use crate::{
    city::Kind::{self, *},
    import::osm::Element,
};

/// The share of a city's names that are given in each language. A Swedish name says nothing in
/// Helsinki, where every street has one.
#[derive(Default)]
pub struct Languages<'a>(BTreeMap<&'a str, f64>);

impl<'a> Languages<'a> {
    pub fn of(named: &[Element<'a>]) -> Languages<'a> {
        let mut shares = BTreeMap::new();
        for (language, _) in named.iter().flat_map(|element| element.translations()) {
            *shares.entry(language).or_default() += 1.0 / named.len() as f64;
        }
        Languages(shares)
    }

    /// The number of foreign languages into which somebody has translated the name.
    fn translations(&self, candidate: &Candidate) -> f64 {
        let names = candidate.elements.iter().flat_map(|element| element.translations());
        let languages: BTreeSet<&str> = names.map(|(language, _)| language).collect();
        let rarity = |language| (1.0 - 5.0 * self.0.get(language).unwrap_or(&0.0)).max(0.0);
        languages.into_iter().map(rarity).sum()
    }
}

/// The points that a kind starts with, and how much its evidence counts.
fn prior(kind: Kind) -> (f64, f64) {
    match kind {
        Cathedral => (34.0, 1.0),
        Castle | Palace => (30.0, 1.0),
        Museum | Aquarium => (25.0, 1.0),
        Zoo | ThemePark => (26.0, 0.8),
        Tower | Market | Beach | Casino | Viewpoint | Bridge | Harbour => (22.0, 1.0),
        Monastery | Garden | Ruins | Shop => (19.0, 1.0),
        Gate | Square | Park | Church | Temple | Mosque | Synagogue => (15.0, 1.0),
        Landmark | Nature | Monument | Gallery | Entertainment | Baths => (12.0, 1.0),
        Theatre | Historic | Cemetery | Street => (10.0, 0.9),
        Building | Chapel | Worship | Fountain => (8.0, 0.95),
        Art | Memorial => (5.0, 0.85),
        Food | Restaurant | Cafe => (18.0, 0.9),
        Snack | Bar => (10.0, 0.9),
    }
}

/// Fame on a scale of its own, before it is fitted to the city.
pub fn points(candidate: &Candidate, languages: &Languages) -> f64 {
    let (start, weight) = prior(candidate.kind);
    let evidence = encyclopaedias(candidate)
        + (6.5 * libm::log2(1.0 + languages.translations(candidate))).min(36.0)
        + recognition(candidate)
        + care(candidate)
        + size(candidate);
    let is_chain =
        candidate.is_food() && candidate.any(|one| one.has("brand") || one.has("brand:wikidata"));
    if is_chain {
        start / 2.0
    } else {
        (start + weight * evidence) * if is_dull(candidate) { 0.7 } else { 1.0 }
    }
}

/// What is written about it is no reason to go there: an office block, a motorway bridge, the
/// site of something that is gone.
fn is_dull(candidate: &Candidate) -> bool {
    let admired = candidate.any(kinds::is_attraction) || candidate.any(kinds::is_protected);
    match candidate.kind {
        Building => candidate.any(kinds::is_everyday) && !candidate.any(kinds::is_attraction),
        Bridge => !admired && candidate.square_metres > 6000.0,
        Ruins | Historic => candidate.get("end_date").is_some(),
        _ => candidate.name.is_empty(),
    }
}

/// Wikidata numbered its first items roughly by how many Wikipedias had an article on them.
fn encyclopaedias(candidate: &Candidate) -> f64 {
    let points = |one: &Element| {
        let article = one.tags().any(|(key, _)| key.starts_with("wikipedia"));
        let item = match one.tag("wikidata").strip_prefix('Q').and_then(|id| id.parse::<u32>().ok())
        {
            Some(..400_000) => 21.0,
            Some(..1_600_000) => 19.0,
            Some(..4_000_000) => 14.0,
            Some(..20_000_000) => 11.0,
            Some(_) => 7.0,
            None if article => 9.0,
            None => 0.0,
        };
        // The article on a building says less about the museum that rents it.
        let is_host = candidate.kind != Building
            && kinds::kind(*one) == Some(Building)
            && one.name() != candidate.elements[0].name();
        (item + if article { 5.0 } else { 0.0 }) * if is_host { 0.6 } else { 1.0 }
    };
    candidate.elements.iter().map(points).fold(0.0, f64::max)
}

/// Points for its setting: for what stands in it, and for the great sights and the life around.
pub fn setting(index: usize, candidates: &[Candidate], points: &[f64], nearby: &Nearby) -> f64 {
    let candidate = &candidates[index];
    let (mut parts, mut bustle) = (0.0, 0.0);
    for other in nearby.around(candidate.at, 250.0).filter(|&other| other != index) {
        let (neighbour, renown) = (&candidates[other], points[other] / 50.0);
        let closeness = (1.0 - candidate.metres_to(neighbour) / 250.0).max(0.0);
        bustle += closeness * if neighbour.is_food() { 0.05 } else { renown * renown * renown };
        if !neighbour.is_food() && candidate.encloses(neighbour) {
            parts += if neighbour.kind == Viewpoint { 4.0 } else { 1.0 };
        }
    }
    let most = match candidate.kind {
        Square => 22.0,
        Viewpoint | Park | Garden | Street | Harbour | Bridge => 14.0,
        _ => 7.0,
    };
    (2.5 * libm::log2(1.0 + parts)).min(8.0) + most * bustle / (bustle + 2.5)
}

/// What mappers and authorities have said of it.
fn recognition(candidate: &Candidate) -> f64 {
    let is_world_heritage = |one: Element| {
        one.tag("heritage") == "1"
            || one.has("ref:whc")
            || one.tag("heritage:operator").contains("whc")
    };
    let heritage = match () {
        () if candidate.any(is_world_heritage) => 16.0,
        () if candidate.get("heritage") == Some("2") => 5.0,
        () if candidate
            .any(|one| kinds::is_protected(one) || one.has("historic") && one.has("building")) =>
        {
            3.0
        }
        () => 0.0,
    };
    let attraction = if candidate.any(kinds::is_attraction) { 14.0 } else { 0.0 };
    let is_basilica = candidate.kind == Church && candidate.any(kinds::is_basilica);
    let civic = if is_basilica || candidate.any(kinds::is_civic) { 7.0 } else { 0.0 };
    let sights = |one: Element| matches!(one.tag("tourism"), "museum" | "viewpoint" | "yes");
    let doubly = !matches!(candidate.kind, Museum | Viewpoint) && candidate.any(sights);
    heritage + civic + if doubly { f64::max(attraction, 10.0) } else { attraction }
}

/// Mappers describe the places that people ask about.
fn care(candidate: &Candidate) -> f64 {
    const DETAILS: [&[&str]; 6] = [
        &["website", "contact:website", "url"],
        &["opening_hours"],
        &["fee", "charge", "wheelchair"],
        &["wikimedia_commons", "image"],
        &["architect", "artist_name", "start_date", "cuisine"],
        &["alt_name", "loc_name", "official_name", "short_name", "old_name"],
    ];
    let given = DETAILS.iter().filter(|keys| keys.iter().any(|key| candidate.get(key).is_some()));
    1.5 * given.count() as f64 + if candidate.get("fee") == Some("yes") { 3.0 } else { 0.0 }
}

/// Points for each doubling of the usual area of its kind.
fn size(candidate: &Candidate) -> f64 {
    let (usual, each, most) = match candidate.kind {
        _ if candidate.square_metres == 0.0 || candidate.is_food() => return 0.0,
        Park | Garden | Zoo | ThemePark | Beach | Cemetery | Harbour => (4000.0, 2.5, 10.0),
        Nature | Bridge | Street => return 0.0,
        Square => (1500.0, 2.5, 7.0),
        Building | Theatre => (1000.0, 1.5, 4.0),
        _ => (500.0, 2.5, 8.0),
    };
    let doublings = libm::log2(candidate.square_metres / usual);
    let least = if matches!(candidate.kind, Park | Square | Castle) { -6.0 } else { 0.0 };
    (each * doublings).clamp(least, most)
}

/// Maps differ in how richly they are tagged, so each city's best few sights set its scale.
pub struct Scale(f64);

impl Scale {
    pub fn fitting(sights: impl Iterator<Item = f64>) -> Scale {
        let mut points: Vec<f64> = sights.collect();
        points.sort_by(|a, b| b.total_cmp(a));
        points.truncate(10);
        let best = points.iter().sum::<f64>() / points.len().max(1) as f64;
        Scale((78.0 / best.max(1.0)).clamp(0.75, 1.25))
    }

    /// Past 80 the scale narrows, so that the greatest sights stay apart and under 100.
    pub fn fame(&self, points: f64) -> u8 {
        let scaled = points * self.0;
        let fame =
            if scaled > 80.0 { 100.0 - 20.0 * libm::exp((80.0 - scaled) / 20.0) } else { scaled };
        fame.round().max(1.0) as u8
    }
}
