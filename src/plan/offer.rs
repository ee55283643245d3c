//! The ways of visiting a place, each of which becomes a node of the problem.

use super::{
    Booking, Stop, Visit,
    brief::{Break, Brief},
    frame::Frame,
};
use crate::{
    city::{Category, Certainty, Kind},
    problem::{NEVER, Node, Time, Window},
    units::{LocalDate, MINUTE, Score, Seconds},
};

const OUTSIDE_SECONDS: Seconds = 10 * MINUTE;
/// Less famous places are not worth a walk to their closed door.
const OUTSIDE_FAME: u8 = 45;
const PASSING_FAME: u8 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Inside,
    Outside,
    /// Walked past on purpose. It is part of a leg, not a stop.
    Passing,
    Booked(LocalDate),
    Pause(Break),
}

impl Role {
    pub fn of(stop: &Stop, date: LocalDate) -> Role {
        match (stop.meal, stop.rest) {
            _ if stop.booked => Role::Booked(date),
            (Some(meal), _) => Role::Pause(Break::Meal(meal)),
            (_, Some(rest)) => Role::Pause(Break::Rest(rest)),
            _ if stop.visit == Visit::Outside => Role::Outside,
            _ => Role::Inside,
        }
    }

    pub fn is_rest(self) -> bool {
        matches!(self, Role::Pause(Break::Rest(_)))
    }

    /// Through the door, for whatever reason.
    pub fn enters(self) -> bool {
        self.is_sight() || matches!(self, Role::Pause(Break::Meal(_)))
    }

    /// A visit for the sake of the place, which can take a step of the sequence.
    pub fn is_sight(self) -> bool {
        matches!(self, Role::Inside | Role::Booked(_))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub place: usize,
    pub role: Role,
    pub step: Option<u8>,
    /// The day and position of a stop that is done. It takes no time, but the rules count it.
    pub done: Option<(usize, usize)>,
    pub node: Node,
}

impl Offer {
    pub fn windows(&self) -> &[Window] {
        self.node.windows.as_deref().unwrap_or_default()
    }

    /// Whether the visit lies within the hours of a day, leaving travel aside.
    pub fn fits_day(&self, day: usize, frame: &Frame) -> bool {
        self.node.windows_on(day).any(|(earliest, latest)| {
            earliest.max(frame.now) <= latest.min(frame.until - self.node.service)
        })
    }
}

impl Brief {
    /// Made whether or not it can be taken: a hand-made order may hold a closed door.
    pub fn offer(&self, place: usize, role: Role) -> Offer {
        let service = self.seconds_as(place, role);
        let days = self.days_left().filter(|(_, frame)| self.is_allowed(place, role, frame));
        let windows = days.flat_map(|(day, frame)| {
            let mut beginnings = self.beginnings(place, role, service, frame);
            if let Some(light) = self.light_for(place, role, day) {
                let lit = beginnings.iter().flat_map(|&(earliest, latest)| {
                    light
                        .iter()
                        .map(move |&(dawn, dusk)| (earliest.max(dawn), latest.min(dusk - service)))
                });
                beginnings = lit.collect();
            }
            (beginnings.into_iter())
                .filter(|&(earliest, latest)| earliest <= latest && latest >= frame.now)
                .map(move |(earliest, latest)| Window { route: Some(day), earliest, latest })
        });
        let node =
            Node { score: self.score_as(place, role), service, windows: Some(windows.collect()) };
        Offer { place, role, step: None, done: None, node }
    }

    pub fn is_possible(&self, offer: &Offer) -> bool {
        self.days_left().any(|(day, frame)| offer.fits_day(day, frame))
    }

    pub fn done_offers(&self) -> impl Iterator<Item = Offer> {
        let stops = self.done.iter().enumerate().flat_map(|(day, stops)| {
            stops.iter().enumerate().map(move |(position, stop)| (day, position, stop))
        });
        stops.filter_map(|(day, position, stop)| {
            let window = Window { route: Some(day), earliest: 0, latest: NEVER };
            Some(Offer {
                place: self.places.find(&stop.id)?,
                role: Role::of(stop, self.frames[day].date),
                step: stop.step,
                done: Some((day, position)),
                node: Node { score: 0, service: 0, windows: Some(vec![window]) },
            })
        })
    }

    /// The ways to meet what is asked of a wanted place, meals aside.
    pub fn wanted_offers(&self, place: usize) -> Vec<Offer> {
        let want = &self.wants[&place];
        let roles = match &want.bookings[..] {
            [] if want.is_outside() => vec![Role::Outside],
            [] => vec![Role::Inside],
            bookings => bookings.iter().map(|booking| Role::Booked(booking.date)).collect(),
        };
        roles.into_iter().map(|role| self.offer(place, role)).collect()
    }

    /// Going in or, for a landmark that cannot be entered on this trip, a look from outside.
    pub fn best_offer(&self, place: usize) -> Option<Offer> {
        let inside = self.offer(place, Role::Inside);
        if self.is_possible(&inside) && self.is_affordable(place) {
            return Some(inside);
        }
        let is_landmark = self.places[place].facade && self.places[place].fame >= OUTSIDE_FAME;
        let is_open =
            self.is_possible(&Offer { node: Node { service: 0, ..inside.node.clone() }, ..inside });
        // A door that is open, on a day too short to go in, is no closed landmark.
        let is_barred = !is_open || !self.is_affordable(place);
        let outside = (is_landmark && is_barred).then(|| self.offer(place, Role::Outside));
        outside.filter(|offer| self.is_possible(offer))
    }

    /// Whether there is something to see in walking past.
    pub fn shows_from_street(&self, place: usize) -> bool {
        let place = &self.places[place];
        place.fame >= PASSING_FAME
            && (place.facade || !place.indoor)
            && place.category() != Category::Food
    }

    /// One copy for each step of the sequence that the offer could take, if there are any.
    pub fn in_steps(&self, offer: Offer) -> Vec<Offer> {
        let kind = self.places[offer.place].kind;
        let steps = self.request.sequence.iter().flat_map(|sequence| &sequence.steps).zip(0..);
        let copies: Vec<Offer> = (steps
            .filter(|(step, _)| offer.role.is_sight() && step.covers(kind)))
        .map(|(_, step)| Offer { step: Some(step), ..offer.clone() })
        .collect();
        if copies.is_empty() { vec![offer] } else { copies }
    }

    pub fn booking(&self, place: usize, date: LocalDate) -> Option<&Booking> {
        self.wants.get(&place)?.booking_on(date)
    }

    fn score_as(&self, index: usize, role: Role) -> Score {
        let place = &self.places[index];
        match role {
            Role::Inside | Role::Booked(_) => self.score(index),
            Role::Outside => self.appealing(index, self.taste.outside_score(place)),
            Role::Passing => self.appealing(index, self.taste.passing_score(place)),
            Role::Pause(pause) => self.pause_score(index, pause),
        }
    }

    fn seconds_as(&self, place: usize, role: Role) -> Seconds {
        match role {
            Role::Inside => self.visit_seconds(place),
            Role::Outside if self.wants.contains_key(&place) => {
                self.own_seconds(place).unwrap_or(OUTSIDE_SECONDS)
            }
            Role::Outside => OUTSIDE_SECONDS,
            Role::Passing => 0,
            Role::Booked(date) => self.booked_seconds(place, date),
            Role::Pause(pause) if role.is_rest() => self.pause_seconds(pause),
            Role::Pause(pause) => self.own_seconds(place).unwrap_or(self.pause_seconds(pause)),
        }
    }

    /// A late ticket cuts the usual visit short at closing time, by up to a half.
    fn booked_seconds(&self, place: usize, date: LocalDate) -> Seconds {
        let usual = self.visit_seconds(place);
        let Some(booking) = self.booking(place, date) else { return usual };
        if let Some(minutes) = booking.minutes {
            return Seconds::from(minutes) * MINUTE;
        }
        let opening = self.places.opening(place, date);
        let at = booking.at.0;
        let period =
            opening.periods.iter().find(|period| (period.open..period.close).contains(&at));
        let is_given = self.own_seconds(place).is_some() || self.places[place].minutes_given;
        let may_cut =
            opening.certainty == Certainty::Confirmed && !is_given && !booking.despite_hours;
        let left =
            period.map(|period| period.close - at).filter(|&left| may_cut && 2 * left >= usual);
        left.map_or(usual, |left| left.min(usual))
    }

    fn is_allowed(&self, place: usize, role: Role, frame: &Frame) -> bool {
        let pin = self.wants.get(&place).and_then(|want| want.pin.as_ref());
        let on_its_day = pin.is_none_or(|pin| pin.date == frame.date);
        let can_enter = || on_its_day && !self.bars_wheelchair(place);
        match role {
            Role::Booked(date) => date == frame.date,
            Role::Inside => can_enter() && self.suits_sequence(self.places[place].kind, frame),
            Role::Outside => on_its_day && (pin.is_some() || !self.is_sequence_only(frame)),
            Role::Passing => true,
            Role::Pause(pause) => self.is_due(pause, frame) && (role.is_rest() || can_enter()),
        }
    }

    pub fn is_sequence_only(&self, frame: &Frame) -> bool {
        self.request.sequence.as_ref().is_some_and(|s| s.only && s.holds_on(frame.date))
    }

    pub fn suits_sequence(&self, kind: Kind, frame: &Frame) -> bool {
        let mut steps = self.request.sequence.iter().flat_map(|sequence| &sequence.steps);
        !self.is_sequence_only(frame) || steps.any(|step| step.covers(kind))
    }

    /// The earliest and latest beginnings on a day, of which some may be empty.
    fn beginnings(
        &self,
        place: usize,
        role: Role,
        service: Seconds,
        frame: &Frame,
    ) -> Vec<(Time, Time)> {
        let within = |(from, until): (Time, Time)| {
            let open = self.open_beginnings(place, service, frame).into_iter();
            open.map(|(earliest, latest)| (earliest.max(from), latest.min(until))).collect()
        };
        match role {
            Role::Inside => (self.open_beginnings(place, service, frame).into_iter())
                .map(|(open, latest)| (open, self.last_to_queue(place, frame, open, latest)))
                .collect(),
            Role::Outside | Role::Passing => vec![(0, NEVER)],
            Role::Pause(pause) => {
                let given = self.pause(pause);
                let window = (frame.time(given.from.0), frame.time(given.until.0));
                if role.is_rest() { vec![window] } else { within(window) }
            }
            Role::Booked(date) => {
                let Some(booking) = self.booking(place, date) else { return Vec::new() };
                let at = frame.time(booking.at.0);
                // A ticket is better evidence than hours that were only assumed.
                let is_sure = self.places.opening(place, date).certainty == Certainty::Confirmed;
                if is_sure && !booking.despite_hours { within((at, at)) } else { vec![(at, at)] }
            }
        }
    }

    /// The whole visit fits in one open period. Periods that begin after the day are left out,
    /// so that a late arrival is told of a closed door and not of a wait until morning.
    fn open_beginnings(&self, place: usize, service: Seconds, frame: &Frame) -> Vec<(Time, Time)> {
        let opening = self.places.opening(place, frame.date);
        let periods = opening.periods.iter().map(|period| (frame.time(period.open), period.close));
        let reached = periods.take_while(|&(open, _)| open < frame.until);
        reached.map(|(open, close)| (open, frame.time(close) - service)).collect()
    }
}
