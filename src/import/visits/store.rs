//! Mined visits enter a city, as figures.

use std::{cmp::Reverse, sync::Arc};

use super::{VisitsError, read_visits};
use crate::{
    city::{Basemap, Category, City, CityFile, Habits, Kind, Parts, Place, VisitFigures, fold},
    import::{
        Entry, NamedFile, PackOptions, PlaceList,
        list::words::{kind, kind_in_name},
    },
    mining::{Evidence, History, MineOptions, Mined, Poi, counted},
};

/// A place that no name identifies is the sight that lies this near.
const SAME_PLACE_METRES: f64 = 100.0;
/// What a discovered place starts from, before its visitors have their say.
const DISCOVERED_FAME: u8 = 30;

/// Mines the files with the usual settings, and gives the report, a line each. A city file gives
/// the figures that it already has.
pub fn add_visits(city: &mut City, files: &[NamedFile]) -> Result<Vec<String>, VisitsError> {
    if let Some(file) = files.iter().rfind(|file| CityFile::recognises(file.bytes)) {
        return adopt(city, City::from_bytes(file.bytes)?);
    }
    let (mut evidence, options) = (Evidence::default(), MineOptions::default());
    let path = |name| if files.len() > 1 { name } else { "" };
    files.iter().try_for_each(|file| read_visits(&mut evidence, path(file.name), file.bytes))?;
    let mined = evidence.mine(Some(city), &options, &mut |_| ())?;
    Ok([mined.report.lines(), store_visits(city, &mined, options.least_visitors, false)?].concat())
}

/// A city file with nothing but what [`store_visits`] would add to `city`. Unlike the files that
/// were mined, it may be kept and passed on.
pub fn figures_file(
    city: &City,
    mined: &Mined,
    least: u16,
    add_places: bool,
) -> Result<Vec<u8>, VisitsError> {
    let mut bare = City {
        spots: Vec::new(),
        streets: Arc::default(),
        parts: Parts::default(),
        ..city.clone()
    };
    store_visits(&mut bare, mined, least, add_places)?;
    bare.places.retain(|place| add_places && place.id.starts_with(Poi::DISCOVERED));
    Ok(CityFile::write(&bare, &Basemap::default()))
}

fn adopt(city: &mut City, source: City) -> Result<Vec<String>, VisitsError> {
    let figures: VisitFigures = source.parts.get()?.ok_or(VisitsError::NoFigures)?;
    let is_new = |place: &&Place| {
        place.id.starts_with(Poi::DISCOVERED)
            && city.meta.bounds.contains(place.at)
            && city.index_of(&place.id).is_none()
    };
    let new: Vec<Place> = source.places.iter().filter(is_new).cloned().collect();
    if new.is_empty() && figures.places.iter().all(|own| city.index_of(&own.id).is_none()) {
        return Err(VisitsError::NoFigures);
    }
    Ok(install(city, &figures, &source.parts.get()?.unwrap_or_default(), new))
}

fn install(
    city: &mut City,
    figures: &VisitFigures,
    habits: &Habits,
    new: Vec<Place>,
) -> Vec<String> {
    let (places, moves, least) = (
        counted(figures.places.len(), "place"),
        counted(figures.moves.len(), "move"),
        figures.least,
    );
    let who = if figures.simulated { "simulated visitors" } else { "visitors" };
    let stored = format!(
        "Stored figures for {places} and {moves} between them, each about {least} or \
         more {who}."
    );
    let added = (!new.is_empty()).then(|| format!("Places added to the city: {}.", new.len()));
    city.places.extend(new);
    city.places.sort_by_key(|place| Reverse(place.fame));
    city.parts.set(figures);
    city.parts.set(habits);
    [stored].into_iter().chain(added).collect()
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

    let mut new: Vec<Place> = Vec::new();
    for (poi, id) in history.pois.iter().zip(&new_ids) {
        let is_known = || city.index_of(id).is_some() || new.iter().any(|place| place.id == *id);
        if figures.places.iter().any(|place| place.id == *id) && !is_known() {
            let place = Place::new(id, poi.label(), poi.at, kind_of(poi));
            new.push(Place { fame: DISCOVERED_FAME, ..place });
        }
    }
    let find = |id: &str| city.place(id).or_else(|| new.iter().find(|place| place.id == id));
    let places: Vec<Option<&Place>> = ids.iter().map(|id| find((*id)?)).collect();
    let habits = history.among(&places).habits(least);
    let mut remarks = install(city, &figures, &habits, new);
    remarks.extend(
        (unmatched > 0).then(|| format!("Places of the data that the city lacks: {unmatched}.")),
    );
    Ok(remarks)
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
