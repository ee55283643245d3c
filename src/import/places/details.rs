//! The particulars of a place: names, door, price, links and the length of a visit.

use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use crate::{
    city::{Kind, Place},
    import::{osm::Element, outline::Ground, values},
    units::LatLon,
};

/// The nodes by which the public enters, each with its rank: the main door is 0.
pub struct Entrances(FxHashMap<u32, u8>);

impl Entrances {
    pub fn of(ground: Ground) -> Entrances {
        let nodes = ground.extract.elements().filter(|element| element.is_node());
        let doors = nodes.filter_map(|node| {
            let rank = ["main", "yes", "entrance"]
                .iter()
                .position(|&kind| kind == node.tag("entrance"))?;
            let public = !super::kinds::is_private(node);
            public.then_some((ground.extract.nodes(node).next()?, rank as u8))
        });
        Entrances(doors.collect())
    }

    /// An open space is visited at its middle, whatever gates it has.
    fn door(&self, ground: Ground, candidate: &Candidate) -> Option<LatLon> {
        if matches!(
            candidate.kind,
            Kind::Park | Kind::Square | Kind::Street | Kind::Bridge | Kind::Nature | Kind::Beach
        ) {
            return None;
        }
        let outlines = candidate.elements.iter().filter(|element| !element.is_node());
        let nodes = outlines.flat_map(|&element| ground.extract.nodes(element));
        let (_, node) =
            nodes.filter_map(|node| Some((*self.0.get(&node)?, node))).min_by_key(|door| door.0)?;
        Some(ground.extract.point(node).into())
    }
}

pub fn describe(ground: Ground, candidate: &Candidate, fame: u8, entrances: &Entrances) -> Place {
    let (main, kind) = (candidate.elements[0], candidate.kind);
    let name = main.name().unwrap_or(kind.label());
    let first = |keys: &[&str]| keys.iter().find_map(|key| candidate.get(key));
    let text = |key| candidate.get(key).map(str::to_owned);
    let usual = Place::new(main.id().to_string(), name, ground.point(candidate.at).into(), kind);
    let price_cents = first(&["charge", "fee:amount", "fee"]).and_then(values::price_in_prose);
    let fee = candidate.get("fee").map(|fee| !matches!(fee, "no" | "donation"));
    let others =
        candidate.elements.iter().map(|element| element.id()).filter(|&id| id != main.id());
    Place {
        fame,
        minutes: minutes(candidate, fame),
        indoor: usual.indoor
            || matches!(kind, Kind::Market | Kind::Landmark)
                && candidate.any(|one| one.has("building")),
        facade: usual.facade && (kind != Kind::Museum || candidate.any(|one| one.has("building"))),
        entrance: entrances.door(ground, candidate),
        opening_hours: text("opening_hours").filter(|rule| !rule.trim().is_empty()),
        hours_date: first(&["check_date:opening_hours", "opening_hours:lastcheck"])
            .and_then(|date| date.parse().ok()),
        fee: fee.or(price_cents.map(|cents| cents > 0)),
        price_cents: if fee == Some(false) { Some(0) } else { price_cents },
        wheelchair: candidate.get("wheelchair").and_then(values::wheelchair),
        aliases: others.map(|id| id.to_string()).collect(),
        names: names(&candidate.elements, name),
        website: first(&["website", "contact:website", "url"]).and_then(values::web_address),
        wikidata: text("wikidata").filter(|item| values::is_wikidata_item(item)),
        wikipedia: text("wikipedia").filter(|article| Place::article(article).is_some()),
        cuisine: candidate.get("cuisine").map(|list| list.replace(';', ", ").replace('_', " ")),
        description: first(&["description:en", "description"]).map(str::to_owned),
        ..usual
    }
}

fn names(elements: &[Element], shown: &str) -> Vec<(String, String)> {
    let mut names: Vec<(String, String)> = Vec::new();
    for element in elements {
        let keys = ["name", "alt_name", "short_name", "official_name", "loc_name", "int_name"];
        let local =
            keys.into_iter().filter_map(|key| element.get(key)).flat_map(|all| all.split(';'));
        for (language, name) in element.translations().chain(local.map(|name| ("", name.trim()))) {
            let known = |(code, other): &(String, String)| {
                if language.is_empty() { other == name } else { code == language }
            };
            if name != shown && !names.iter().any(known) {
                names.push((language.to_owned(), name.to_owned()));
            }
        }
    }
    names
}

/// A great sight takes longer than a minor one of its kind, and a large park than a small one.
fn minutes(candidate: &Candidate, fame: u8) -> u16 {
    let ticketed = candidate.get("fee") == Some("yes") && !candidate.is_food();
    let usual = f64::from(candidate.kind.usual().minutes.max(if ticketed { 25 } else { 0 }));
    let factor = match candidate.kind {
        _ if candidate.is_food() => 1.0,
        Kind::Church | Kind::Mosque | Kind::Temple if candidate.square_metres > 3000.0 => {
            0.5 + f64::from(fame) / 50.0
        }
        Kind::Park | Kind::Garden | Kind::Zoo | Kind::Castle | Kind::Cemetery
            if candidate.square_metres > 0.0 =>
        {
            (libm::cbrt(candidate.square_metres / 15_000.0) * (0.6 + f64::from(fame) / 120.0))
                .clamp(0.3, 2.0)
        }
        _ => (0.3 + f64::from(fame) / 80.0).clamp(0.5, 1.5),
    };
    ((usual * factor / 5.0).round() as u16).max(1) * 5
}
