//! A list corrects a city's places and adds to them.

use std::{collections::BTreeSet, sync::Arc};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    Entry, ListError, PlaceList, Remark,
    coordinates::{SWAPPED, swapped},
    entry::is_map_id,
    matching::Matcher,
};
use crate::{
    city::{Bounds, City, Kind, Place, Point, Spot, SpotKind, check_hours},
    import::{PackOptions, heart::heart, pack::meta, values},
    travel::{Router, Walker},
    units::LatLon,
};

/// A position may lie this far outside the city's box.
const MARGIN_METRES: f64 = 1000.0;
/// A place further than this from any street has no footpath.
const FOOTPATH_METRES: f64 = 150.0;
/// A city made from a list takes in the entries this near to its middle.
const LIST_CITY_METRES: f64 = 60_000.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", tag = "outcome")]
pub enum Listed {
    /// One of the city's places, corrected by whatever the entry gives.
    Matched {
        id: String,
    },
    Added {
        id: String,
    },
    Removed,
    /// A hotel, which can now be searched for as a start.
    Lodging,
    /// To be pinned by hand, or given the id of one of the places that it might be.
    Unplaced {
        candidates: Vec<String>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Applied {
    /// One for each entry.
    pub outcomes: Vec<Listed>,
    /// Those from reading the list, and those from checking it against the city.
    pub remarks: Vec<Remark>,
}

impl Applied {
    /// The listed places, each once and in the list's order: what "my list as a walk" visits.
    pub fn ids(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let ids = self.outcomes.iter().filter_map(|outcome| match outcome {
            Listed::Matched { id } | Listed::Added { id } => Some(id.as_str()),
            _ => None,
        });
        ids.filter(|id| seen.insert(*id)).collect()
    }
}

impl PlaceList {
    /// Applying a list twice changes nothing more.
    pub fn apply(&self, city: &mut City) -> Applied {
        let mapped = city.places.clone();
        let mut editor = Editor::new(city, Matcher::new(&mapped), self.remarks.clone());
        let outcomes = self.entries.iter().map(|entry| editor.apply(entry)).collect();
        Applied { outcomes, remarks: editor.finish() }
    }

    /// A city with no streets, in which distances are estimates.
    pub fn to_city(&self, options: &PackOptions) -> Result<(City, Applied), ListError> {
        let middle = self.middle().ok_or(ListError::NoPositions)?;
        let near = self
            .entries
            .iter()
            .filter_map(|entry| entry.at)
            .filter(|at| at.metres_to(middle) < LIST_CITY_METRES);
        let bounds = Bounds::around(near).ok_or(ListError::NoPositions)?.widened(200.0);
        let mut meta = meta(&[], bounds, options)?;
        meta.name = options.name.clone().unwrap_or("My list".to_owned());
        let mut city = City {
            meta,
            places: Vec::new(),
            spots: Vec::new(),
            streets: Arc::default(),
            parts: Default::default(),
        };
        let applied = self.apply(&mut city);
        if let Some(heart) = heart(&city.places) {
            (city.meta.centre, city.meta.centre_name) = (heart.at, heart.name.clone());
        }
        Ok((city, applied))
    }

    /// The index of the place that each entry certainly means.
    pub(in crate::import) fn matches(&self, places: &[Place]) -> Vec<Option<usize>> {
        let matcher = Matcher::new(places);
        self.entries
            .iter()
            .map(|entry| <[usize; 1]>::try_from(matcher.find(entry)).ok().map(|[only]| only))
            .collect()
    }
}

struct Editor<'a> {
    city: &'a mut City,
    matcher: Matcher<'a>,
    by_id: FxHashMap<String, usize>,
    /// The first entry to speak of each place.
    claims: FxHashMap<usize, &'a Entry>,
    /// Places that were added or moved, whose footpaths are yet to be checked.
    placed: Vec<(usize, &'a Entry)>,
    remarks: Vec<Remark>,
}

impl<'a> Editor<'a> {
    fn new(city: &'a mut City, matcher: Matcher<'a>, remarks: Vec<Remark>) -> Editor<'a> {
        let ids = city.places.iter().enumerate().flat_map(|(index, place)| {
            place.aliases.iter().chain([&place.id]).map(move |id| (id.clone(), index))
        });
        Editor {
            by_id: ids.collect(),
            city,
            matcher,
            claims: FxHashMap::default(),
            placed: Vec::new(),
            remarks,
        }
    }

    fn apply(&mut self, written: &'a Entry) -> Listed {
        let entry = &Entry { at: self.position(written), ..written.clone() };
        if let Some(&index) = self.by_id.get(&entry.place_id()) {
            self.rename_and_move(index, entry, written);
            return self.correct(index, written);
        }
        let is_elsewhere = written.at.is_some() && entry.at.is_none();
        let is_new = entry.id.as_deref().is_some_and(|id| !is_map_id(id)) && entry.at.is_some();
        let mut found = if is_elsewhere || is_new || entry.lodging {
            Vec::new()
        } else {
            self.matcher.find(entry)
        };
        // Two entries with different names at one address are two places.
        found.retain(|index| {
            entry.at.is_none()
                || self.claims.get(index).is_none_or(|first| first.name == entry.name)
        });
        match (&found[..], entry.at) {
            (&[index], _) | (&[index, ..], Some(_)) => {
                self.city.places[index].aliases.extend(entry.id.clone());
                self.by_id.extend(entry.id.clone().map(|id| (id, index)));
                self.correct(index, written)
            }
            _ if entry.fame == Some(0) && found.is_empty() => Listed::Removed,
            (_, Some(at)) if entry.lodging => self.add_lodging(entry, at),
            (_, Some(at)) => self.add(entry, at, written),
            (_, None) => {
                let problem = match (found.len(), &entry.id) {
                    (2.., _) => "several places have this name: give an id or a position",
                    (_, Some(_)) => "no place has this id or name, and it has no position",
                    (_, None) => "no place has this name, and it has no position",
                };
                self.remarks.extend((!is_elsewhere).then(|| entry.remark(problem)));
                Listed::Unplaced {
                    candidates: found
                        .iter()
                        .map(|&index| self.city.places[index].id.clone())
                        .collect(),
                }
            }
        }
    }

    /// The entry's position if it is in the city, either way round.
    fn position(&mut self, entry: &Entry) -> Option<LatLon> {
        let (at, bounds) = (entry.at?, self.city.meta.bounds);
        let is_inside = |at: LatLon| at.is_on_earth() && bounds.metres_to(at) <= MARGIN_METRES;
        if is_inside(at) {
            return Some(at);
        }
        let turned = Some(swapped(at)).filter(|&turned| is_inside(turned));
        let outside = format!(
            "its position is {:.0} km outside the city, and was not used",
            bounds.metres_to(at) / 1000.0
        );
        self.remarks.push(entry.remark(if turned.is_some() { SWAPPED } else { &outside }));
        turned
    }

    /// Only an entry that gives a place's id may do this: a match by name is too loose.
    fn rename_and_move(&mut self, index: usize, entry: &Entry, written: &'a Entry) {
        let place = &mut self.city.places[index];
        if !entry.name.is_empty() && entry.name != place.name {
            let old = std::mem::replace(&mut place.name, entry.name.clone());
            place.names.push((String::new(), old));
        }
        if let Some(at) = entry.at.filter(|at| at.metres_to(place.at) > 2.0) {
            (place.at, place.entrance) = (at, None);
            self.placed.push((index, written));
        }
    }

    fn add(&mut self, entry: &Entry, at: LatLon, written: &'a Entry) -> Listed {
        let (index, id) = (self.city.places.len(), entry.place_id());
        self.city.places.push(Place::new(&id, entry.label(), at, entry.place_kind()));
        self.by_id.insert(id.clone(), index);
        self.placed.push((index, written));
        self.correct(index, written);
        Listed::Added { id }
    }

    fn add_lodging(&mut self, entry: &Entry, at: LatLon) -> Listed {
        self.city.spots.push(Spot {
            name: entry.label(),
            at,
            kind: SpotKind::Hotel,
            names: Vec::new(),
        });
        Listed::Lodging
    }

    fn correct(&mut self, index: usize, entry: &'a Entry) -> Listed {
        let first = *self.claims.entry(index).or_insert(entry);
        if entry.id.is_some()
            && first.id == entry.id
            && (first.name != entry.name || first.at != entry.at)
        {
            self.remarks.push(
                entry
                    .remark(&format!("it has the same id as {}, which it overrides", first.source)),
            );
        }
        let place = &mut self.city.places[index];
        amend(place, entry);
        if place.fame == 0 { Listed::Removed } else { Listed::Matched { id: place.id.clone() } }
    }

    fn finish(mut self) -> Vec<Remark> {
        if !self.placed.is_empty() && !self.city.streets.is_empty() {
            let mut router = Router::new(self.city, Walker { ferries: true, ..Walker::default() });
            for (index, entry) in &self.placed {
                let at = self.city.places[*index].at;
                let problem = match router.snap(at).map(|street| street.metres_to(at)) {
                    Ok(..FOOTPATH_METRES)
                        if router.seconds_from(self.city.meta.centre, &[at])[0].is_some() =>
                    {
                        continue;
                    }
                    Ok(..FOOTPATH_METRES) => "no footpath joins it to the centre".to_owned(),
                    Ok(metres) => format!("no footpath comes within {metres:.0} m of it"),
                    Err(error) => format!("no footpath leads to it: {error}"),
                };
                self.remarks.push(entry.remark(&problem));
            }
        }
        let mut known = BTreeSet::new();
        self.city.spots.retain(|spot| known.insert((spot.name.clone(), Point::from(spot.at))));
        self.city.places.retain(|place| place.fame > 0);
        self.city.places.sort_by_key(|place| std::cmp::Reverse(place.fame));
        self.remarks
    }
}

/// Takes over whatever the entry gives. Hours that cannot be read replace none that the map has.
fn amend(place: &mut Place, entry: &Entry) {
    let is_news = |kind: &Kind| *kind != place.kind && *kind != place.category().general_kind();
    if let Some(kind) = entry.kind.filter(is_news) {
        let usual = kind.usual();
        (place.kind, place.indoor, place.facade) = (kind, usual.indoor, usual.facade);
        place.minutes = if place.minutes_given { place.minutes } else { usual.minutes };
    }
    if let Some(rule) = entry
        .opening_hours
        .as_ref()
        .filter(|rule| place.opening_hours.is_none() || check_hours(rule).is_ok())
    {
        (place.opening_hours, place.hours_date, place.hours_given) =
            (Some(rule.clone()), None, true);
    }
    if let Some(minutes) = entry.minutes {
        (place.minutes, place.minutes_given) = (minutes, true);
    }
    if let Some(cents) = entry.price_cents {
        (place.price_cents, place.fee) = (Some(cents), Some(cents > 0));
    }
    if let Some(description) = &entry.description {
        (place.description, place.description_source) = (Some(description.clone()), None);
    }
    place.fame = entry.fame.unwrap_or(place.fame).min(100);
    place.wheelchair = entry.wheelchair.or(place.wheelchair);
    place.wikidata = place.wikidata.take().or(entry.wikidata.clone());
    place.website = entry.website.as_deref().and_then(values::web_address).or(place.website.take());
}
