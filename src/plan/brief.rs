//! A request and a profile, resolved against a city.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{
    Booking, Mode, Pause, Pin, PlanError, Request, Stop, Trip,
    atlas::Atlas,
    frame::Frame,
    hearsay::Leanings,
    hourly::Hourly,
    mobility::Mobility,
    places::{Places, cents},
};
use crate::{
    city::{Kind, Wheelchair},
    problem::NEVER,
    taste::Taste,
    travel::{Access, Walker},
    units::{HOUR, LocalDate, MINUTE, Score, Seconds},
};

const MEAL_MINUTES: u16 = 60;
const REST_MINUTES: u16 = 20;
/// Above any score without an appeal, and below the loss for a stop too many.
const HIGHEST_SCORE: f64 = 400_000.0;

pub(super) struct Brief {
    pub atlas: Rc<Atlas>,
    pub places: Places,
    pub request: Request,
    pub taste: Taste,
    pub walker: Walker,
    pub mobility: Mobility,
    pub frames: Vec<Frame>,
    pub hourly: Hourly,
    pub leanings: Leanings,
    pub wants: BTreeMap<usize, Want>,
    pub never: BTreeSet<usize>,
    /// By day, the stops that are behind the traveller.
    pub done: Vec<Vec<Stop>>,
    /// By date, the metres on foot and the cents of the planned ways to the ends of the days.
    pub ways_back: BTreeMap<LocalDate, [i32; 2]>,
    /// Places that the shortlist must hold for the members of a party.
    pub favourites: Vec<usize>,
    minutes: BTreeMap<usize, u16>,
    appeal: BTreeMap<usize, f32>,
    language: Option<String>,
}

/// All that is asked of one place. Bookings overrule the rest.
#[derive(Clone, Default)]
pub(super) struct Want {
    pub id: String,
    pub must_see: bool,
    pub pin: Option<Pin>,
    pub bookings: Vec<Booking>,
}

impl Want {
    pub fn is_outside(&self) -> bool {
        !self.must_see && self.bookings.is_empty() && self.pin.as_ref().is_some_and(|p| p.outside)
    }

    pub fn booking_on(&self, date: LocalDate) -> Option<&Booking> {
        self.bookings.iter().find(|booking| booking.date == date)
    }
}

/// One of the request's meals or rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    Meal(u8),
    Rest(u8),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Price {
    Unknown,
    Known(i32),
    Estimated(i32),
}

impl Price {
    pub fn cents(self) -> Option<i32> {
        match self {
            Price::Unknown => None,
            Price::Known(cents) | Price::Estimated(cents) => Some(cents),
        }
    }
}

impl Brief {
    /// Passes over ids that the city lacks, since a saved trip outlives changes to the map.
    pub fn new(atlas: &Rc<Atlas>, trip: &Trip, done: Vec<Vec<Stop>>) -> Result<Brief, PlanError> {
        let Trip { request, profile, .. } = trip;
        request.validate()?;
        profile.validate()?;
        let places = Places::new(atlas, &request.places)?;
        let taste = Taste {
            interests: profile.interests.overruled_by(&request.interests),
            pace: request.pace.unwrap_or(profile.pace),
            prefer_indoors: request.prefer_indoors,
        };
        let walker = Walker {
            metres_per_hour: taste.pace.metres_per_hour(),
            access: request.access.unwrap_or(profile.access),
            ferries: request.modes.contains(&Mode::Ferry),
        };
        let frames = Frame::all(atlas, &request.days, trip.progress.as_ref());
        let mobility = Mobility::new(atlas, request, walker.access, &frames, &places)?;
        let wants = wants(request, &places);
        let never = request.never.iter().chain(&profile.never).filter_map(|id| places.find(id));
        let minutes = request.minutes.iter();
        let mut appeal = BTreeMap::new();
        let given = request.appeal.iter().filter_map(|(id, &by)| Some((places.find(id)?, by)));
        for (place, factor) in given.chain(atlas.habitual(request)) {
            *appeal.entry(place).or_insert(1.0) *= factor;
        }
        let brief = Brief {
            atlas: Rc::clone(atlas),
            request: request.clone(),
            ways_back: BTreeMap::new(),
            favourites: Vec::new(),
            never: never.filter(|place| !wants.contains_key(place)).collect(),
            minutes: minutes.filter_map(|(id, &own)| Some((places.find(id)?, own))).collect(),
            appeal,
            hourly: Hourly::new(atlas, request, &taste, &frames, places.count())?,
            leanings: Leanings::new(atlas, trip, &taste.interests)?,
            language: profile.language.clone(),
            places,
            taste,
            walker,
            mobility,
            frames,
            wants,
            done,
        };
        for (day, frame) in brief.days_left() {
            let can_ride =
                |ends| brief.mobility.rides() && brief.way(day, ends, frame.now).seconds < NEVER;
            frame.check_ends(walker, can_ride)?;
        }
        Ok(brief)
    }

    /// The days that are not over, with their indices.
    pub fn days_left(&self) -> impl Iterator<Item = (usize, &Frame)> + Clone {
        self.frames.iter().enumerate().filter(|(_, frame)| !frame.is_over())
    }

    /// As the request spells it, for a place that has several ids.
    pub fn id(&self, place: usize) -> &str {
        self.wants.get(&place).map_or(&self.places[place].id, |want| &want.id)
    }

    pub fn name(&self, place: usize) -> &str {
        let place = &self.places[place];
        self.language.as_deref().map_or(&place.name, |language| place.name_in(language))
    }

    /// The factor on all of a place's scores.
    pub fn appeal(&self, place: usize) -> f64 {
        self.appeal.get(&place).map_or(1.0, |&factor| factor.into())
    }

    /// The worth of going in, at the best hour.
    pub fn score(&self, place: usize) -> Score {
        self.appealing(place, self.taste.score(&self.places[place]))
    }

    pub fn appealing(&self, place: usize, score: Score) -> Score {
        let leaning = self.leanings.factor(place, self.places[place].kind);
        (f64::from(score) * leaning * self.appeal(place) * self.peak(place))
            .min(HIGHEST_SCORE)
            .ceil() as Score
    }

    pub fn own_seconds(&self, place: usize) -> Option<Seconds> {
        self.minutes.get(&place).map(|&minutes| Seconds::from(minutes) * MINUTE)
    }

    pub fn visit_seconds(&self, place: usize) -> Seconds {
        let usual = |place| self.leanings.stretched(place, self.taste.visit_seconds(place));
        self.own_seconds(place).unwrap_or_else(|| usual(&self.places[place]))
    }

    pub fn bars_wheelchair(&self, place: usize) -> bool {
        self.walker.access == Access::Wheelchair
            && self.places[place].wheelchair == Some(Wheelchair::No)
    }

    /// Prices are estimated only where a budget needs them.
    pub fn price(&self, place: usize) -> Price {
        use Kind::{Aquarium, Baths, Castle, Entertainment, Museum, Palace, ThemePark, Tower, Zoo};
        let (place, budget) = (&self.places[place], &self.request.budget);
        let usually_charges =
            [Museum, Castle, Palace, Tower, Zoo, Aquarium, ThemePark, Baths, Entertainment];
        let charges = place.fee.unwrap_or(usually_charges.contains(&place.kind));
        let counted = budget.money.or(budget.money_per_day).or(budget.unknown_price).is_some();
        let fitted = |cents: u32| i32::try_from(cents).unwrap_or(i32::MAX);
        match place.price_cents {
            Some(cents) => Price::Known(fitted(cents)),
            None if place.fee == Some(false) => Price::Known(0),
            None if charges && counted => {
                Price::Estimated(budget.unknown_price.map_or(fitted(self.atlas.usual_price), cents))
            }
            None => Price::Unknown,
        }
    }

    pub fn is_affordable(&self, place: usize) -> bool {
        let budget = &self.request.budget;
        let price = self.price(place).cents().unwrap_or(0);
        [budget.money, budget.money_per_day].into_iter().flatten().all(|most| price <= cents(most))
    }

    pub fn breaks(&self) -> impl Iterator<Item = Break> + use<> {
        let meals = (0..self.request.meals.len() as u8).map(Break::Meal);
        meals.chain((0..self.request.rests.len() as u8).map(Break::Rest))
    }

    pub fn pause(&self, pause: Break) -> &Pause {
        match pause {
            Break::Meal(index) => &self.request.meals[usize::from(index)],
            Break::Rest(index) => &self.request.rests[usize::from(index)],
        }
    }

    pub fn pause_seconds(&self, pause: Break) -> Seconds {
        let usual = if matches!(pause, Break::Meal(_)) { MEAL_MINUTES } else { REST_MINUTES };
        Seconds::from(self.pause(pause).minutes.unwrap_or(usual)) * MINUTE
    }

    pub fn pause_name(&self, pause: Break) -> &str {
        let given = self.pause(pause);
        given.name.as_deref().unwrap_or(match (pause, given.from.0 / HOUR) {
            (Break::Rest(_), _) => "Rest",
            (_, ..11) => "Breakfast",
            (_, ..16) => "Lunch",
            _ => "Dinner",
        })
    }

    /// Whether the hours of a day have room for a pause, and it is not excepted.
    pub fn is_due(&self, pause: Break, frame: &Frame) -> bool {
        let given = self.pause(pause);
        let latest = frame.time(given.until.0).min(frame.until - self.pause_seconds(pause));
        !given.except.contains(&frame.date) && frame.time(given.from.0).max(frame.from) <= latest
    }
}

fn wants(request: &Request, places: &Places) -> BTreeMap<usize, Want> {
    let mut wants: BTreeMap<usize, Want> = BTreeMap::new();
    let mut note = |id: &str, wish: &dyn Fn(&mut Want)| {
        let new = || Want { id: id.to_owned(), ..Want::default() };
        places.find(id).into_iter().for_each(|place| wish(wants.entry(place).or_insert_with(new)));
    };
    for id in &request.must_see {
        note(id, &|want| want.must_see = true);
    }
    for pin in &request.pins {
        note(&pin.place, &|want| want.pin = Some(pin.clone()));
    }
    for booking in &request.bookings {
        note(&booking.place, &|want| want.bookings.push(booking.clone()));
    }
    wants
}
