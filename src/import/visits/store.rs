//! Mined visits enter a city, as figures.

use std::cmp::Reverse;

use super::{VisitsError, read_visits};
use crate::{
    city::{Category, City, Kind, Place, fold},
    import::{
        Entry, PackOptions, PlaceList,
        list::words::{kind, kind_in_name},
    },
    mining::{Evidence, History, MineOptions, Mined, Poi},
};

/// A place that no name identifies is the sight that lies this near.
const SAME_PLACE_METRES: f64 = 100.0;
/// What a discovered place starts from, before its visitors have their say.
const DISCOVERED_FAME: u8 = 30;

/// Mines one file, or a zip of several, with the usual settings. Gives the report, a line each.
pub fn add_visits(city: &mut City, bytes: &[u8]) -> Result<Vec<String>, VisitsError> {
    let (mut evidence, options) = (Evidence::default(), MineOptions::default());
    read_visits(&mut evidence, "", bytes)?;
    let mined = evidence.mine(Some(city), &options, &mut |_| ())?;
    Ok([mined.report.lines(), store_visits(city, &mined, options.least_visitors, false)?].concat())
}

/// For each place of the history, the index of the city's place that it is: by id, by name and
/// position, or else the most famous sight close by.
pub fn match_places(history: &History, city: &City) -> Vec<Option<usize>> {
    let by_name = list(history.pois.iter()).matches(&city.places);
    let find = |(poi, by_name): (&Poi, Option<usize>)| {
        let is_near = |place: &Place| {
            (place.at.lat - poi.at.lat).abs() < 0.002
                && place.at.metres_to(poi.at) <= SAME_PLACE_METRES
        };
        let by_id = city.places.iter().position(|place| place.id == poi.id && is_near(place));
        let is_food = kind_of(poi).category() == Category::Food;
        let is_alike = |place: &Place| (place.category() == Category::Food) == is_food;
        let close = || city.places.iter().position(|place| is_near(place) && is_alike(place));
        by_id.or(by_name.filter(|_| !poi.is_discovered())).or_else(close)
    };
    history.pois.iter().zip(by_name).map(find).collect()
}

/// Replaces the city's visit figures. With `add_places`, the well-visited places that it lacks
/// join it. Gives remarks for the user.
pub fn store_visits(
    city: &mut City,
    mined: &Mined,
    least: u16,
    add_places: bool,
) -> Result<Vec<String>, VisitsError> {
    let (history, least) = (&mined.history, least.max(MineOptions::FEWEST_VISITORS));
    let matches = match_places(history, city);
    let new_ids: Vec<String> = history.pois.iter().map(new_id).collect();
    let ids =
        history.pois.iter().zip(&matches).zip(&new_ids).map(|((poi, found), new)| match found {
            Some(index) => Some(city.places[*index].id.as_str()),
            None => (add_places && city.meta.bounds.contains(poi.at)).then_some(new.as_str()),
        });
    let ids: Vec<Option<&str>> = ids.collect();
    let mut figures = history.figures(&ids, least);
    if figures.places.is_empty() {
        return Err(VisitsError::TooFew(least));
    }
    if mined.report.doubtful_daytime().is_some() {
        figures.places.iter_mut().for_each(|place| place.hours = [0; 24]);
    }
    let unmatched = ids.iter().filter(|id| id.is_none()).count();

    let ids: Vec<Option<String>> = ids.into_iter().map(|id| id.map(str::to_owned)).collect();

    let before = city.places.len();
    for ((poi, id), _) in history.pois.iter().zip(&new_ids).zip(matches).filter(|p| p.1.is_none()) {
        if figures.places.iter().any(|place| place.id == *id) && city.index_of(id).is_none() {
            let place = Place::new(id, poi.label(), poi.at, kind_of(poi));
            city.places.push(Place { fame: DISCOVERED_FAME, ..place });
        }
    }
    city.places.sort_by_key(|place| Reverse(place.fame));
    city.parts.set(&figures);
    let places: Vec<_> = ids.iter().map(|id| city.place(id.as_ref()?)).collect();
    let habits = history.among(&places).habits(least);
    city.parts.set(&habits);

    let (places, moves, added) =
        (figures.places.len(), figures.moves.len(), city.places.len() - before);
    let remarks = [
        Some(format!(
            "Stored figures for {places} places and {moves} moves between them, each about \
             {least} or more visitors."
        )),
        (added > 0).then(|| format!("Places added to the city: {added}.")),
        (unmatched > 0).then(|| format!("Places of the data that the city lacks: {unmatched}.")),
    ];
    Ok(remarks.into_iter().flatten().collect())
}

/// A city of the data's own places, with no streets: its distances are estimates. A place that too
/// few have visited is left out, since a venue may be somebody's home.
pub fn city_of_visits(
    mined: &Mined,
    least: u16,
    options: &PackOptions,
) -> Result<City, VisitsError> {
    let (history, least) = (&mined.history, least.max(MineOptions::FEWEST_VISITORS));
    let ids: Vec<_> = history.pois.iter().map(|poi| Some(poi.id.as_str())).collect();
    let figures = history.figures(&ids, least);
    let known = figures.places.iter().filter(|place| !mined.report.far_places.contains(&place.id));
    let known = known.filter_map(|place| history.pois.iter().find(|poi| poi.id == place.id));
    let mut places = list(known.clone());
    for (entry, poi) in places.entries.iter_mut().zip(known) {
        (entry.id, entry.name) = (Some(poi.id.clone()), poi.label());
    }
    if places.entries.is_empty() {
        return Err(VisitsError::TooFew(least));
    }
    let mut city = places.to_city(options)?.0;
    city.meta.credit = "No street map: distances are estimates".to_owned();
    Ok(city)
}

fn list<'a>(pois: impl Iterator<Item = &'a Poi>) -> PlaceList {
    let entry = |poi: &Poi| Entry {
        name: poi.name.clone(),
        at: Some(poi.at),
        likely_kind: Some(kind_of(poi)),
        ..Entry::default()
    };
    PlaceList { version: 1, entries: pois.map(entry).collect(), remarks: Vec::new() }
}

/// A data set's "17" would mean another place in the next data set.
fn new_id(poi: &Poi) -> String {
    format!("{}{:.5}/{:.5}", Poi::DISCOVERED, poi.at.lat, poi.at.lon)
}

fn kind_of(poi: &Poi) -> Kind {
    let by_word = || fold(&poi.category).split(' ').find_map(kind);
    let found = kind_in_name(&poi.name).or_else(|| kind(&poi.category)).or_else(by_word);
    found.unwrap_or(Kind::Landmark)
}
