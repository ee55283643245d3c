//! How well known a place is, from the traces that fame leaves on the map.

use std::collections::{BTreeMap, BTreeSet};

use super::{candidate::Candidate, kinds};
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
        Cathedral => (42.0, 1.0),
        Castle | Palace => (32.0, 1.0),
        Museum | Aquarium => (30.0, 1.0),
        Zoo | ThemePark => (28.0, 0.8),
        Monastery | Tower | Market => (24.0, 1.0),
        Beach | Garden | Casino => (22.0, 1.0),
        Viewpoint | Ruins | Gate | Landmark | Shop | Harbour | Bridge => (18.0, 1.0),
        Church | Temple | Mosque | Synagogue => (15.0, 0.95),
        Square | Park | Nature | Monument | Gallery | Entertainment | Baths => (14.0, 1.0),
        Theatre | Historic | Cemetery | Street => (10.0, 0.85),
        Building => (8.0, 0.95),
        Chapel | Worship | Fountain => (8.0, 0.9),
        Art | Memorial => (5.0, 0.75),
        Food | Restaurant | Cafe => (18.0, 0.9),
        Snack | Bar => (10.0, 0.9),
    }
}

/// Fame on a scale of its own, before it is fitted to the city.
pub fn points(candidate: &Candidate, languages: &Languages) -> f64 {
    let (start, weight) = prior(candidate.kind);
    let evidence = encyclopaedias(candidate)
        + (7.0 * libm::log2(1.0 + languages.translations(candidate))).min(32.0)
        + recognition(candidate)
        + care(candidate)
        + size(candidate);
    let chain =
        candidate.is_food() && candidate.any(|one| one.has("brand") || one.has("brand:wikidata"));
    let everyday = candidate.kind == Building
        && candidate.any(kinds::is_everyday)
        && !candidate.any(kinds::is_attraction);
    match () {
        () if chain => start / 2.0,
        () if candidate.name.is_empty() || everyday => (start + weight * evidence) * 0.7,
        () => start + weight * evidence,
    }
}

/// Wikidata numbered its first items roughly by how many Wikipedias had an article on them.
fn encyclopaedias(candidate: &Candidate) -> f64 {
    let items = candidate
        .elements
        .iter()
        .filter_map(|one| one.tag("wikidata").strip_prefix('Q')?.parse::<u32>().ok());
    let article = candidate.any(|one| one.tags().any(|(key, _)| key.starts_with("wikipedia")));
    let item = match items.min() {
        Some(..400_000) => 21.0,
        Some(..1_500_000) => 18.0,
        Some(..4_000_000) => 13.0,
        Some(..20_000_000) => 9.0,
        Some(_) => 5.0,
        None if article => 8.0,
        None => 0.0,
    };
    item + if article { 6.0 } else { 0.0 }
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
    let civic = if candidate.any(kinds::is_civic) { 7.0 } else { 0.0 };
    let sights = |one: Element| matches!(one.tag("tourism"), "museum" | "viewpoint" | "yes");
    let doubly = !matches!(candidate.kind, Museum | Viewpoint) && candidate.any(sights);
    heritage + civic + if doubly { f64::max(attraction, 10.0) } else { attraction }
}

/// Mappers describe the places that people ask about.
fn care(candidate: &Candidate) -> f64 {
    const DETAILS: [&[&str]; 6] = [
        &["website", "contact:website", "url"],
        &["opening_hours"],
        &["fee", "charge"],
        &["wikimedia_commons", "image"],
        &["architect", "artist_name", "start_date", "cuisine"],
        &["alt_name", "loc_name", "official_name", "short_name", "old_name"],
    ];
    let given = DETAILS.iter().filter(|keys| keys.iter().any(|key| candidate.get(key).is_some()));
    1.5 * given.count() as f64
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
        Scale((78.0 / best.max(1.0)).clamp(0.75, 1.4))
    }

    /// Past 80 the scale narrows, so that the greatest sights stay apart and under 100.
    pub fn fame(&self, points: f64) -> u8 {
        let scaled = points * self.0;
        let fame =
            if scaled > 80.0 { 100.0 - 20.0 * libm::exp((80.0 - scaled) / 20.0) } else { scaled };
        fame.round().max(1.0) as u8
    }
}
