//! What a visit is worth, and how long it takes, by the hour: queues, crowds, rain, darkness and
//! interests of the time of day. All of it reaches the solver as curves and windows.

use std::cell::OnceCell;

use super::{
    Note, NoteKind, PlanError, Request,
    atlas::Atlas,
    brief::Brief,
    frame::Frame,
    model::Model,
    offer::{Offer, Role},
    words::duration,
};
use crate::{
    city::{Crowds, Place, Queues},
    problem::{Conditions, Curve, NEVER, Time, Visit},
    taste::{OUTDOORS_IN_RAIN, Taste},
    units::{Clock, DAY, HOUR, LocalDate, MINUTE, Score, Seconds},
};

/// Curves have a step this often. Rain, which is felt by the minute, is averaged over the visit.
const STEP: Seconds = 10 * MINUTE;
/// At the full wish for quiet, the busiest spot is worth e^-6 of an empty one. That just outweighs
/// the whole range of fame.
const QUIET_SCALE: f64 = 6.0;
/// Beyond the time it takes, a minute in a queue costs this share of a minute's walk; but no queue
/// costs more than this share of its visit.
const QUEUE_PRICE: f64 = 0.3;
const DEAREST_QUEUE: f64 = 0.5;
/// Where people were counted, the busiest spot also costs this many marginal stops. Without that,
/// a day with time to spare would be filled with whatever is near, however crowded.
const CROWD_PRICE: f64 = 3.0;
/// A wanted sight may be seen in the dark, at this share of its worth.
const IN_THE_DARK: f64 = 0.1;
/// From this bustle on, a stop is said to be crowded.
const CROWDED: f64 = 0.75;

/// Empty for a trip that nothing hourly bears on, which then costs nothing.
#[derive(Default)]
pub(super) struct Hourly {
    /// By period of the request.
    tastes: Vec<Taste>,
    /// By place, the factor of its best hour in the trip.
    peaks: Vec<OnceCell<f64>>,
    /// By day.
    daylight: Vec<Vec<(Time, Time)>>,
}

impl Hourly {
    pub fn new(
        atlas: &Atlas,
        request: &Request,
        taste: &Taste,
        frames: &[Frame],
        places: usize,
    ) -> Result<Hourly, PlanError> {
        atlas.rhythms()?;
        let tastes = request.periods.iter().map(|period| Taste {
            interests: taste.interests.overruled_by(&period.interests),
            ..taste.clone()
        });
        let varies = request.quiet > 0.0
            || request.daylight
            || !(request.rain.is_empty() && request.periods.is_empty());
        let daylight = frames.iter().filter(|_| request.daylight).map(|frame| {
            let periods = atlas.daylight(frame.date).into_iter();
            periods.map(|light| (frame.time(light.open), frame.time(light.close))).collect()
        });
        Ok(Hourly {
            tastes: tastes.collect(),
            peaks: vec![OnceCell::new(); if varies { places } else { 0 }],
            daylight: daylight.collect(),
        })
    }
}

/// A city's queues and crowds.
#[derive(Default)]
pub(super) struct Rhythms {
    pub queues: Queues,
    pub crowds: Crowds,
}

impl Atlas {
    /// In minutes.
    pub fn queue(&self, place: &Place, date: LocalDate, clock: Seconds) -> Option<f64> {
        let week = self.rhythms().ok()?.queues.0.of(place)?;
        Some(week.at(self.city.meta.like_weekday(date.0), clock))
    }

    /// From 0 to 1, by the square root of the count, which is how close together people are.
    pub fn bustle(&self, place: &Place, date: LocalDate, clock: Seconds) -> Option<f64> {
        let week = self.rhythms().ok()?.crowds.0.of(place)?;
        let count = week.at(self.city.meta.like_weekday(date.0), clock);
        Some((count / f64::from(Crowds::BUSIEST)).sqrt())
    }
}

impl Brief {
    /// The factor on a place's scores at its best hour of the trip.
    pub fn peak(&self, place: usize) -> f64 {
        let best = || {
            let length = self.visit_seconds(place);
            let days = self.days_left().flat_map(|(day, frame)| {
                let hours = (frame.now..=frame.until.max(frame.now)).step_by(HOUR as usize);
                hours.map(move |time| self.factor(place, Role::Inside, day, time, length))
            });
            days.fold(1e-3, f64::max)
        };
        self.hourly.peaks.get(place).map_or(1.0, |peak| *peak.get_or_init(best))
    }

    /// On the worth of a visit that begins at `time`.
    fn factor(&self, index: usize, role: Role, day: usize, time: Time, length: Seconds) -> f64 {
        let (place, frame) = (&self.places[index], &self.frames[day]);
        let clock = frame.clock(time);
        let mut periods = self.request.periods.iter().zip(&self.hourly.tastes);
        let period = periods.find(|(period, _)| {
            [clock, Clock(clock.0 % DAY)].iter().any(|at| (period.from..period.until).contains(at))
        });
        let usual = self.taste.weight(place.kind).max(1e-3);
        let mut factor = period.map_or(1.0, |(_, taste)| taste.weight(place.kind) / usual);
        if self.request.quiet > 0.0 {
            // Where nobody has counted, fame stands in for the crowd.
            let bustle = self.atlas.bustle(place, frame.date, clock.0 + length / 2);
            let bustle = bustle.unwrap_or(f64::from(place.fame) / 100.0);
            factor *= libm::exp(QUIET_SCALE * self.request.quiet * (0.5 - bustle));
        }
        if self.is_outdoors(index, role) {
            if !self.request.prefer_indoors {
                factor *=
                    1.0 - (1.0 - OUTDOORS_IN_RAIN) * self.wet_share(frame, time, time + length);
            }
            let is_lit = |&(dawn, dusk): &(Time, Time)| dawn <= time && time + length <= dusk;
            if self.hourly.daylight.get(day).is_some_and(|light| !light.iter().any(is_lit)) {
                factor *= IN_THE_DARK;
            }
        }
        factor
    }

    fn is_outdoors(&self, place: usize, role: Role) -> bool {
        !(role.enters() && self.places[place].indoor)
    }

    /// The share of a stretch of a day that is in the rain.
    pub fn wet_share(&self, frame: &Frame, from: Time, until: Time) -> f64 {
        let (from, until) = (frame.clock(from).0, frame.clock(until.max(from + MINUTE)).0);
        let wet = self.request.rain.iter().map(|shower| {
            let midnight = shower.date.days_since(frame.date).clamp(-3, 3) as Seconds * DAY;
            (until.min(midnight + shower.until.0) - from.max(midnight + shower.from.0)).max(0)
        });
        (f64::from(wet.sum::<Seconds>()) / f64::from((until - from).max(1))).min(1.0)
    }

    /// The periods of daylight that a visit must keep to. What is asked for by name need not.
    pub fn light_for(&self, place: usize, role: Role, day: usize) -> Option<&[(Time, Time)]> {
        let is_bound = matches!(role, Role::Inside | Role::Outside)
            && self.is_outdoors(place, role)
            && !self.wants.contains_key(&place);
        self.hourly.daylight.get(day).filter(|_| is_bound).map(Vec::as_slice)
    }

    /// Whole minutes, in seconds. A booking, a meal or a look from outside has no queue.
    pub fn queue(&self, place: usize, role: Role, frame: &Frame, time: Time) -> Seconds {
        if role != Role::Inside || self.request.ignore_queues || !self.has_queue(place) {
            return 0;
        }
        let step = frame.clock(time - time.rem_euclid(STEP)).0 + STEP / 2;
        let minutes = self.atlas.queue(&self.places[place], frame.date, step).unwrap_or(0.0);
        minutes.round() as Seconds * MINUTE
    }

    pub fn has_queue(&self, place: usize) -> bool {
        self.atlas.rhythms().is_ok_and(|rhythms| rhythms.queues.0.of(&self.places[place]).is_some())
    }

    /// The last moment to join the queue and still begin the visit by `latest`.
    pub fn last_to_queue(&self, place: usize, frame: &Frame, open: Time, latest: Time) -> Time {
        let is_late = |time: Time| time + self.queue(place, Role::Inside, frame, time) > latest;
        let mut time = latest;
        while time >= open && is_late(time) {
            time -= MINUTE;
        }
        time
    }
}

impl Model {
    /// Call it once the price of travel is set.
    pub fn add_hourly(&mut self) {
        let (brief, problem) = (&self.brief, &mut self.problem);
        let price = f64::from(problem.objective.travel_price) / 1000.0 * QUEUE_PRICE;
        let crowd_price = CROWD_PRICE * brief.request.quiet * f64::from(self.unit);
        let is_timed = |offer: &Offer| {
            offer.done.is_none()
                && !matches!(offer.role, Role::Pause(_))
                && (!brief.hourly.peaks.is_empty() || brief.has_queue(offer.place))
        };
        for (node, offer) in self.offers.iter().enumerate().filter(|(_, offer)| is_timed(offer)) {
            let (place, role, length) = (offer.place, offer.role, offer.node.service);
            for (day, frame) in brief.days_left() {
                let queue = |time| brief.queue(place, role, frame, time);
                let change = |time| {
                    let wait = queue(time);
                    let factor = brief.factor(place, role, day, time + wait, length);
                    let share = (factor / brief.peak(place)).min(2.0);
                    let clock = frame.clock(time + wait + length / 2).0;
                    let bustle =
                        brief.atlas.bustle(&brief.places[place], frame.date, clock).unwrap_or(0.0);
                    let score = f64::from(offer.node.score);
                    (score * (share - 1.0)
                        - crowd_price * bustle * bustle
                        - (price * f64::from(wait)).min(DEAREST_QUEUE * score * share))
                        as Score
                };
                let (waits, changes) = (curve(frame, |t| length + queue(t)), curve(frame, change));
                let [waits, changes] = [(waits, length), (changes, 0)]
                    .map(|(c, usual)| (*c.0 != [(0, usual)]).then_some(c));
                if waits.is_some() || changes.is_some() {
                    let index = *problem.routes[day].conditions.get_or_insert_with(|| {
                        problem.conditions.push(Conditions::default());
                        problem.conditions.len() - 1
                    });
                    problem.conditions[index].service.extend(waits.map(|curve| (node, curve)));
                    problem.conditions[index].score.extend(changes.map(|curve| (node, curve)));
                }
            }
        }
    }

    /// Most of its places have queues. There, the tenth ride is as welcome as the first.
    pub fn is_theme_park(&self) -> bool {
        let sights = self.offers.iter().filter(|offer| offer.role.is_sight());
        2 * sights.clone().filter(|offer| self.brief.has_queue(offer.place)).count()
            > sights.count()
    }

    /// What the hour brings to a stop.
    pub fn hourly_notes(&self, day: usize, visit: &Visit) -> impl Iterator<Item = Note> {
        let (brief, offer) = (&self.brief, &self.offers[visit.node]);
        let (frame, place) = (&brief.frames[day], &brief.places[offer.place]);
        let enter = visit.leave - offer.node.service;
        let is_wet = brief.wet_share(frame, enter, visit.leave) >= 0.5;
        let bustle =
            brief.atlas.bustle(place, frame.date, frame.clock((enter + visit.leave) / 2).0);
        let usual = brief.request.ignore_queues.then(|| {
            let minutes = brief.atlas.queue(place, frame.date, frame.clock(enter).0)?.round();
            (offer.role == Role::Inside && minutes > 0.0).then_some(minutes as Seconds * MINUTE)
        });
        let notes = [
            is_wet.then(|| match brief.is_outdoors(offer.place, offer.role) {
                true => "Outdoors, in the rain.".to_owned(),
                false => "Indoors while it rains.".to_owned(),
            }),
            bustle.filter(|&bustle| bustle >= CROWDED).map(|_| "Usually crowded then.".to_owned()),
            usual.flatten().map(|wait| format!("A queue of {} is not counted.", duration(wait))),
        ];
        notes.into_iter().flatten().map(|text| Note::new(NoteKind::Info, text))
    }
}

/// Over what is left of a day, with equal steps joined.
fn curve(frame: &Frame, value: impl Fn(Time) -> i32) -> Curve {
    let first = frame.now - frame.now.rem_euclid(STEP);
    let times = (first..=frame.until.clamp(first, NEVER)).step_by(STEP as usize);
    let mut steps: Vec<(Time, i32)> = times.map(|time| (time, value(time))).collect();
    steps.dedup_by_key(|step| step.1);
    steps[0].0 = 0;
    Curve(steps.into())
}
