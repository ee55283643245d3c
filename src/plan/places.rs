//! A city's places together with a request's own, by index.

use std::{collections::BTreeMap, ops::Index, rc::Rc};

use super::{OwnPlace, PlanError, atlas::Atlas};
use crate::{
    city::{Kind, Opening, Place},
    taste::Topic,
    units::LocalDate,
};

const OWN_PLACE_MINUTES: u16 = 30;

/// The city's keep their indices, corrected or not; new ones follow.
pub(super) struct Places {
    atlas: Rc<Atlas>,
    own: BTreeMap<usize, Place>,
    new_ids: BTreeMap<String, usize>,
}

impl Places {
    pub fn new(atlas: &Rc<Atlas>, own: &[OwnPlace]) -> Result<Places, PlanError> {
        let mut places =
            Places { atlas: Rc::clone(atlas), own: BTreeMap::new(), new_ids: BTreeMap::new() };
        for given in own {
            let (index, place) = match atlas.index_of(&given.id) {
                Some(index) => (index, atlas.city.places[index].clone()),
                None => {
                    let index = places.count();
                    places.new_ids.insert(given.id.clone(), index);
                    (index, new_place(given)?)
                }
            };
            places.own.insert(index, corrected(place, given));
        }
        Ok(places)
    }

    pub fn count(&self) -> usize {
        self.atlas.city.places.len() + self.new_ids.len()
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.atlas.index_of(id).or_else(|| self.new_ids.get(id).copied())
    }

    pub fn require(&self, id: &str) -> Result<usize, PlanError> {
        let city = || self.atlas.city.meta.name.clone();
        self.find(id).ok_or_else(|| PlanError::UnknownPlace { id: id.to_owned(), city: city() })
    }

    pub fn is_own(&self, place: usize) -> bool {
        self.own.contains_key(&place)
    }

    pub fn opening(&self, place: usize, date: LocalDate) -> Rc<Opening> {
        match self.own.get(&place) {
            Some(own) => self.atlas.opening_of(own, date),
            None => self.atlas.opening(place, date),
        }
    }

    pub fn flat(&self, place: usize) -> [f64; 2] {
        self.atlas.flat(self[place].door())
    }
}

impl Index<usize> for Places {
    type Output = Place;

    fn index(&self, index: usize) -> &Place {
        self.own.get(&index).unwrap_or_else(|| &self.atlas.city.places[index])
    }
}

pub(super) fn cents(money: f64) -> i32 {
    (money * 100.0).round() as i32
}

fn kind_of(topic: Topic) -> Kind {
    match topic {
        Topic::Category(category) => category.general_kind(),
        Topic::Kind(kind) => kind,
    }
}

/// With no category it is a building that is always open, such as a friend's house.
fn new_place(given: &OwnPlace) -> Result<Place, PlanError> {
    let (Some(name), Some(at)) = (&given.name, given.at()) else {
        let fault = "is not on the map, so it needs a name, lat and lon";
        return Err(PlanError::OwnPlace { id: given.id.clone(), fault });
    };
    Ok(match given.category {
        Some(topic) => Place::new(&given.id, name, at, kind_of(topic)),
        None => {
            Place { minutes: OWN_PLACE_MINUTES, ..Place::new(&given.id, name, at, Kind::Building) }
        }
    })
}

fn corrected(mut place: Place, given: &OwnPlace) -> Place {
    if let Some(name) = &given.name {
        (place.name, place.names) = (name.clone(), Vec::new());
    }
    if let Some(at) = given.at() {
        (place.at, place.entrance) = (at, None);
    }
    if let Some(topic) = given.category.filter(|topic| !topic.covers(place.kind)) {
        place.kind = kind_of(topic);
    }
    if let Some(rule) = &given.opening_hours {
        // The traveller's own word is never old, whatever the date of the map.
        (place.opening_hours, place.hours_date) =
            (Some(rule.clone()), Some(chrono::NaiveDate::MAX));
    }
    if let Some(minutes) = given.minutes {
        (place.minutes, place.minutes_given) = (minutes, true);
    }
    if let Some(price) = given.price {
        place.price_cents = Some(cents(price) as u32);
    }
    place
}
