//! What the page tells of one place.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::city::{Category, Kind, Opening, Place, Wheelchair};
use crate::plan::{DayCurve, Planner, Reputation, Sight, Trip};
use crate::units::{Clock, DAY, LocalDate};

/// Places this close share a symbol on the map, so each card leads to the others.
const SAME_ADDRESS_METRES: f64 = 12.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlaceCard {
    id: String,
    name: String,
    /// What the signs say, if that is not `name`.
    local_name: Option<String>,
    lat: f64,
    lon: f64,
    category: Category,
    /// Such as "Cathedral".
    kind: &'static str,
    kind_name: Kind,
    minutes: u16,
    date: LocalDate,
    /// On that date, such as "Open 10:00–18:00".
    hours: String,
    /// Why not to rely on them.
    doubt: Option<String>,
    rule: Option<String>,
    price: Option<String>,
    wheelchair: Option<&'static str>,
    cuisine: Option<String>,
    description: Option<String>,
    /// Pairs of a title and an address.
    links: Vec<(&'static str, String)>,
    also_here: Vec<Sight>,
    curves: Vec<DayCurve>,
    reputation: Reputation,
}

impl PlaceCard {
    pub fn new(planner: &Planner, trip: &Trip, id: &str, day: usize) -> Result<Self, JsError> {
        let missing = || JsError::new("this place is no longer on the map");
        let place = planner.place(trip, id).ok_or_else(missing)?;
        let date = trip.request.days.get(day).ok_or_else(|| JsError::new("no such day"))?.date;
        let (city, language) = (planner.city(), trip.profile.language.as_deref().unwrap_or("?"));
        let opening = city.hours().on(&place, date.0);
        let old = city.meta.old_hours(&place, date.0);
        let name = place.name_in(language).to_owned();
        let beside = city.places.iter().filter(|other| {
            other.id != place.id && other.at.metres_to(place.at) < SAME_ADDRESS_METRES
        });
        let sight = |other: &Place| Sight {
            id: other.id.clone(),
            name: other.name_in(language).to_owned(),
            via: false,
        };
        Ok(PlaceCard {
            local_name: (name != place.name).then(|| place.name.clone()),
            name,
            lat: place.at.lat,
            lon: place.at.lon,
            category: place.category(),
            kind: place.kind.label(),
            kind_name: place.kind,
            minutes: place.minutes,
            date,
            hours: hours_in_words(&opening),
            doubt: match old {
                _ if opening.certainty.is_unconfirmed() => Some("Hours not confirmed".to_owned()),
                old => old.map(|date| format!("These hours date from {}", date.format("%B %Y"))),
            },
            price: price_in_words(&place),
            wheelchair: place.wheelchair.map(|access| match access {
                Wheelchair::Yes => "Wheelchair accessible",
                Wheelchair::Limited => "Limited wheelchair access",
                Wheelchair::No => "Not wheelchair accessible",
            }),
            links: links(&place),
            also_here: beside.map(sight).collect(),
            curves: planner.day_curves(&place, date),
            reputation: planner.reputation(&place, date),
            id: place.id,
            rule: place.opening_hours,
            cuisine: place.cuisine.map(|kinds| kinds.replace(';', ", ").replace('_', " ")),
            description: place.description,
        })
    }
}

fn hours_in_words(opening: &Opening) -> String {
    if opening.is_closed_all_day() {
        return "Closed".to_owned();
    } else if opening.admits(0, DAY) {
        return "Open all day".to_owned();
    }
    let today = opening.periods.iter().filter(|period| period.open < DAY);
    let spans: Vec<String> = today
        .map(|period| format!("{}–{}", Clock(period.open), Clock(period.close % DAY)))
        .collect();
    let verb = if opening.certainty.is_unconfirmed() { "Probably open" } else { "Open" };
    format!("{verb} {}", spans.join(", "))
}

fn price_in_words(place: &Place) -> Option<String> {
    match (place.price_cents, place.fee) {
        (Some(0), _) | (None, Some(false)) => Some("Free entry".to_owned()),
        (Some(cents), _) => Some(format!("Entry: {} (local currency)", f64::from(cents) / 100.0)),
        (None, Some(true)) => Some("Entry is charged for".to_owned()),
        (None, None) => None,
    }
}

fn links(place: &Place) -> Vec<(&'static str, String)> {
    let encoded = |text: &str| String::from(js_sys::encode_uri_component(text));
    let is_language = |code: &str| code.bytes().all(|c| c.is_ascii_lowercase() || c == b'-');
    let article = place.wikipedia.as_ref().and_then(|article| article.split_once(':'));
    let article = article.filter(|(language, _)| is_language(language));
    let is_mapped = ["node/", "way/", "relation/"].iter().any(|kind| place.id.starts_with(kind));
    let links = [
        ("Website", place.website.clone()),
        (
            "Wikipedia",
            article
                .map(|(at, title)| format!("https://{at}.wikipedia.org/wiki/{}", encoded(title))),
        ),
        ("Source of the text", place.description_source.clone()),
        ("OpenStreetMap", is_mapped.then(|| format!("https://www.openstreetmap.org/{}", place.id))),
    ];
    // A city file may come from anyone.
    let is_web =
        |address: &String| address.starts_with("https://") || address.starts_with("http://");
    links
        .into_iter()
        .filter_map(|(title, address)| Some((title, address.filter(is_web)?)))
        .collect()
}
