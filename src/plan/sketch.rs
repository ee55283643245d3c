//! A trip while it is being changed: the wishes, and the stops in order but not yet timed.

use std::rc::Rc;

use super::{
    DayPlan, Itinerary, Leg, Note, NoteKind, OwnPlace, PlanError, Stop, Trip,
    atlas::Atlas,
    brief::Brief,
    model::{Model, Pool},
    offer::Role,
};
use crate::taste::Topic;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// That of the stop it came from, if any.
    pub key: Option<String>,
    pub place: String,
    pub role: Role,
    pub step: Option<u8>,
}

impl Entry {
    pub fn new(place: &str, role: Role) -> Entry {
        Entry { key: None, place: place.to_owned(), role, step: None }
    }

    pub fn is_stop(&self) -> bool {
        self.role != Role::Passing
    }
}

/// By day, what is still to do.
pub(super) type Layout = Vec<Vec<Entry>>;

#[derive(Clone)]
pub(super) struct Sketch {
    pub atlas: Rc<Atlas>,
    /// Its itinerary is empty.
    pub trip: Trip,
    pub before: Rc<Itinerary>,
    pub done: Vec<Vec<Stop>>,
    pub layout: Layout,
    /// What the traveller should know of how an edit was taken.
    pub notes: Vec<Note>,
}

impl Sketch {
    pub fn new(atlas: &Rc<Atlas>, trip: &Trip) -> Result<Sketch, PlanError> {
        trip.matches_its_days()?;
        let mut trip = trip.clone();
        let before = Rc::new(std::mem::take(&mut trip.itinerary));
        let done = |day: &DayPlan| day.stops.iter().filter(|stop| stop.done).cloned().collect();
        let mut sketch = Sketch {
            atlas: Rc::clone(atlas),
            done: before.days.iter().map(done).collect(),
            layout: before.days.iter().map(entries).collect(),
            before: Rc::clone(&before),
            notes: Vec::new(),
            trip,
        };
        for stop in before.stops() {
            sketch.adopt(OwnPlace {
                id: stop.id.clone(),
                name: Some(stop.name.clone()),
                lat: Some(stop.lat),
                lon: Some(stop.lon),
                category: Some(Topic::Kind(stop.kind)),
                opening_hours: stop
                    .opening_hours
                    .clone()
                    .filter(|rule| crate::city::check_hours(rule).is_ok()),
                minutes: u16::try_from(stop.minutes).ok().filter(|&minutes| minutes > 0),
                price: None,
            });
        }
        sketch.match_bookings();
        Ok(sketch)
    }

    /// Keeps a stop that the map no longer has, as a place of the traveller's own.
    pub fn adopt(&mut self, place: OwnPlace) {
        if self.atlas.index_of(&place.id).is_some() {
            return;
        }
        let own = &mut self.trip.request.places;
        match own.iter_mut().find(|own| own.id == place.id) {
            Some(own) => {
                own.name = own.name.take().or(place.name);
                (own.lat, own.lon) = (own.lat.or(place.lat), own.lon.or(place.lon));
            }
            None => own.push(place),
        }
    }

    /// A booked stop that was moved by hand to another day still stands for its booking.
    pub fn match_bookings(&mut self) {
        for booking in &self.trip.request.bookings {
            let (is_it, role) = (self.same_as(&booking.place), Role::Booked(booking.date));
            let bookings = || self.trip.request.bookings.iter().filter(|other| is_it(&other.place));
            let is_stray = |entry: &Entry| {
                is_it(&entry.place)
                    && matches!(entry.role, Role::Booked(date) if bookings().all(|other| other.date != date))
            };
            let is_placed = self.find(|entry| is_it(&entry.place) && entry.role == role).is_some();
            if let Some((day, index)) = self.find(is_stray).filter(|_| !is_placed) {
                self.layout[day][index].role = role;
            }
        }
    }

    pub fn brief(&self) -> Result<Brief, PlanError> {
        let mut brief = Brief::new(&self.atlas, &self.for_everyone(), self.done.clone())?;
        brief.favourites = self.favourites(&brief);
        let spent = |leg: &Leg| [leg.metres, super::places::cents(leg.fares())];
        brief.ways_back.extend(self.before.days.iter().map(|day| (day.date, spent(&day.way_back))));
        Ok(brief)
    }

    pub fn model(&self, pool: Pool) -> Result<Model, PlanError> {
        Ok(Model::new(self.brief()?, &self.layout, pool))
    }

    /// A test for the ids of one place, of which merging can leave several.
    pub fn same_as(&self, id: &str) -> impl Fn(&String) -> bool + use<> {
        let (atlas, id, index) = (Rc::clone(&self.atlas), id.to_owned(), self.atlas.index_of(id));
        move |other| *other == id || (index.is_some() && atlas.index_of(other) == index)
    }

    /// The day and the index in the layout of a stop that is still to do.
    pub fn locate(&self, key: &str) -> Result<(usize, usize), PlanError> {
        let found = self.find(|entry| entry.key.as_deref() == Some(key));
        found.ok_or_else(|| match self.done.iter().flatten().find(|stop| stop.key == key) {
            Some(stop) => PlanError::Past(stop.name.clone()),
            None => PlanError::UnknownStop(key.to_owned()),
        })
    }

    pub fn find(&self, is_it: impl Fn(&Entry) -> bool) -> Option<(usize, usize)> {
        let mut days = self.layout.iter().enumerate();
        days.find_map(|(day, entries)| Some((day, entries.iter().position(&is_it)?)))
    }

    /// Refuses a day that the trip lacks or that is over.
    pub fn check_day(&self, day: usize) -> Result<(), PlanError> {
        let date = self.trip.request.days.get(day).ok_or(PlanError::UnknownDay(day))?.date;
        match &self.trip.progress {
            Some(progress) if date < progress.date => Err(PlanError::Past(date.in_words())),
            _ => Ok(()),
        }
    }

    /// Takes a stop out, with the detours on either side of it.
    pub fn take(&mut self, (day, index): (usize, usize)) -> Entry {
        let entry = self.layout[day].remove(index);
        self.straighten(day, index);
        entry
    }

    /// Puts a stop at a position that counts the day's stops, done ones included.
    pub fn put(&mut self, entry: Entry, day: usize, position: usize) {
        let entries = &self.layout[day];
        let mut stops = (0..entries.len()).filter(|&index| entries[index].is_stop());
        let index =
            stops.nth(position.saturating_sub(self.done[day].len())).unwrap_or(entries.len());
        let index = self.straighten(day, index);
        self.layout[day].insert(index, entry);
    }

    /// Drops the passes of the leg at `index`, and returns where that leg then is.
    fn straighten(&mut self, day: usize, index: usize) -> usize {
        let entries = &mut self.layout[day];
        let first = entries[..index].iter().rposition(Entry::is_stop).map_or(0, |stop| stop + 1);
        let passes = entries[first..].iter().take_while(|entry| !entry.is_stop()).count();
        entries.drain(first..first + passes);
        first
    }

    /// By day, whether the plan was already broken there, as a hand-made order may be.
    pub fn broken_days(&self) -> Vec<bool> {
        let has = |notes: &[Note]| notes.iter().any(|note| note.kind == NoteKind::Broken);
        let is_broken = |day: &DayPlan| has(&day.notes) || day.stops.iter().any(|s| has(&s.notes));
        let was = |day| has(&self.before.notes) || self.before.days.get(day).is_some_and(is_broken);
        (0..self.layout.len()).map(was).collect()
    }
}

pub(super) fn entries(day: &DayPlan) -> Vec<Entry> {
    fn passes(leg: &Leg) -> impl Iterator<Item = Entry> {
        leg.passes
            .iter()
            .filter(|sight| sight.via)
            .map(|sight| Entry::new(&sight.id, Role::Passing))
    }
    let stops = day.stops.iter().filter(|stop| !stop.done).flat_map(|stop| {
        let entry = Entry::new(&stop.id, Role::of(stop, day.date));
        passes(&stop.leg).chain([Entry { key: Some(stop.key.clone()), step: stop.step, ..entry }])
    });
    stops.chain(passes(&day.way_back)).collect()
}
