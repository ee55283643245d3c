//! A city's timetables, roads and traffic, each read when a trip first needs it.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use super::atlas::Atlas;
use crate::{
    city::{CityFileError, Feed, MappedLines, Timetable, Traffic},
    travel::{Rider, RoadRouter, Router, Transit, Walker},
};

type Read<T> = OnceCell<Result<T, CityFileError>>;

#[derive(Default)]
pub(super) struct Fleet {
    feeds: Read<Rc<[Feed]>>,
    roads: Read<Option<Rc<RefCell<RoadRouter>>>>,
    traffic: Read<Option<Rc<Traffic>>>,
    transit: RefCell<Option<Transit>>,
}

impl Atlas {
    /// The lines of the map stand in only for a city that has no timetable at all.
    pub fn feeds(&self) -> Result<Rc<[Feed]>, CityFileError> {
        let read = || match self.city.parts.get()? {
            Some(Timetable(feeds)) => Ok(feeds.into()),
            None => Ok(Vec::from_iter(self.city.parts.get()?.map(|MappedLines(feed)| feed)).into()),
        };
        self.fleet.feeds.get_or_init(read).clone()
    }

    pub fn roads(&self) -> Result<Option<Rc<RefCell<RoadRouter>>>, CityFileError> {
        let read =
            || Ok(self.city.parts.get()?.map(|roads| Rc::new(RoadRouter::new(roads).into())));
        self.fleet.roads.get_or_init(read).clone()
    }

    pub fn traffic(&self) -> Result<Option<Rc<Traffic>>, CityFileError> {
        self.fleet.traffic.get_or_init(|| Ok(self.city.parts.get()?.map(Rc::new))).clone()
    }

    pub fn with_transit<T>(
        &self,
        walker: Walker,
        rider: Rider,
        ask: impl FnOnce(&mut Transit, &Router) -> T,
    ) -> T {
        let (router, mut transit) = (self.router(walker), self.fleet.transit.borrow_mut());
        transit.take_if(|transit| !transit.is_for(walker, rider));
        let new =
            || Transit::new(self.feeds().unwrap_or_default(), &self.city.meta.zone, &router, rider);
        ask(transit.get_or_insert_with(new), &router)
    }
}
