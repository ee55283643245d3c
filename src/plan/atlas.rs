//! A city, with what has been worked out about it so far.

use std::{
    cell::{OnceCell, RefCell, RefMut},
    collections::BTreeMap,
    rc::Rc,
};

use super::hearsay::Hearsay;
use super::{fleet::Fleet, hourly::Rhythms};
use crate::{
    city::{City, CityFileError, Hours, Opening, Period, Place, Plane},
    travel::{Charm, Router, TravelError, Walk, Walker},
    units::{LatLon, LocalDate},
};

/// A cache starts again once it has this many entries.
const CACHE_LIMIT: usize = 50_000;
const WALK_CACHE_LIMIT: usize = 3000;
/// In cents, for a city where no price is known.
const FALLBACK_PRICE: u32 = 1000;

pub(super) struct Atlas {
    pub city: City,
    /// The median of the known prices, in cents.
    pub usual_price: u32,
    pub hearsay: Result<Hearsay, CityFileError>,
    pub fleet: Fleet,
    ids: BTreeMap<String, usize>,
    plane: Plane,
    hours: RefCell<Hours>,
    openings: RefCell<BTreeMap<(usize, LocalDate), Rc<Opening>>>,
    router: RefCell<Router>,
    /// For the router's present walker, by the bits of both ends.
    walks: RefCell<BTreeMap<[u64; 4], Rc<Walk>>>,
    pub habits: OnceCell<Option<crate::city::Habits>>,
    rhythms: OnceCell<Result<Rhythms, CityFileError>>,
    /// By charm, its score for each edge.
    charms: RefCell<Vec<(Charm, Rc<[f32]>)>>,
}

impl Atlas {
    pub fn new(mut city: City) -> Atlas {
        let hearsay = Hearsay::take_in(&mut city);
        let places = || city.places.iter().enumerate();
        let aliases = places().flat_map(|(at, p)| p.aliases.iter().map(move |id| (id.clone(), at)));
        let mut ids: BTreeMap<String, usize> = aliases.collect();
        ids.extend(places().map(|(index, place)| (place.id.clone(), index)));
        let mut prices: Vec<u32> = city.places.iter().filter_map(|p| p.price_cents).collect();
        prices.retain(|&cents| cents > 0);
        prices.sort_unstable();
        Atlas {
            usual_price: prices.get(prices.len() / 2).copied().unwrap_or(FALLBACK_PRICE),
            fleet: Fleet::default(),
            hearsay,
            ids,
            plane: Plane::at(city.meta.centre.into()),
            hours: RefCell::new(city.hours()),
            openings: RefCell::default(),
            router: RefCell::new(Router::new(&city, Walker::default())),
            walks: RefCell::default(),
            habits: OnceCell::new(),
            rhythms: OnceCell::new(),
            charms: RefCell::default(),
            city,
        }
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    /// Metres east and north of the centre.
    pub fn flat(&self, at: LatLon) -> [f64; 2] {
        self.plane.project(at.into())
    }

    pub fn opening(&self, place: usize, date: LocalDate) -> Rc<Opening> {
        let mut openings = self.openings.borrow_mut();
        if openings.len() >= CACHE_LIMIT {
            openings.clear();
        }
        let read = || self.opening_of(&self.city.places[place], date);
        Rc::clone(openings.entry((place, date)).or_insert_with(read))
    }

    /// For a place that need not be the city's.
    pub fn opening_of(&self, place: &Place, date: LocalDate) -> Rc<Opening> {
        Rc::new(self.hours.borrow_mut().on(place, date.0))
    }

    pub fn daylight(&self, date: LocalDate) -> Vec<Period> {
        self.hours.borrow_mut().daylight(date.0)
    }

    pub fn rhythms(&self) -> Result<&Rhythms, CityFileError> {
        let parts = &self.city.parts;
        let read = || {
            Ok(Rhythms {
                queues: parts.get()?.unwrap_or_default(),
                crowds: parts.get()?.unwrap_or_default(),
            })
        };
        self.rhythms.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub fn charms(&self, charm: Charm) -> Result<Rc<[f32]>, CityFileError> {
        let mut known = self.charms.borrow_mut();
        if let Some((_, scores)) = known.iter().find(|(other, _)| *other == charm) {
            return Ok(Rc::clone(scores));
        }
        let scores: Rc<[f32]> = charm.of_streets(&self.city)?.into();
        known.push((charm, Rc::clone(&scores)));
        Ok(scores)
    }

    pub fn router(&self, walker: Walker) -> RefMut<'_, Router> {
        let mut router = self.router.borrow_mut();
        if router.walker() != walker {
            router.set_walker(walker);
            self.walks.borrow_mut().clear();
        }
        router
    }

    pub fn walk(&self, walker: Walker, from: LatLon, to: LatLon) -> Result<Rc<Walk>, TravelError> {
        let mut router = self.router(walker);
        let mut walks = self.walks.borrow_mut();
        let key = [from.lat, from.lon, to.lat, to.lon].map(f64::to_bits);
        if let Some(walk) = walks.get(&key) {
            return Ok(Rc::clone(walk));
        }
        if walks.len() >= WALK_CACHE_LIMIT {
            walks.clear();
        }
        let walk = Rc::new(router.walk(from, to)?);
        walks.insert(key, Rc::clone(&walk));
        Ok(walk)
    }
}

/// The straight line between two results of [`Atlas::flat`].
pub(super) fn metres_between([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> f64 {
    ((x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2)).sqrt()
}
