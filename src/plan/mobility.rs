//! The modes that a request allows, resolved against a city: what runs, and what it is worth.

use std::{cell::RefCell, rc::Rc};

use chrono::Datelike;

use super::{
    Mode, Note, NoteKind, PlanError, Planner, Request, TravelWishes,
    atlas::Atlas,
    frame::Frame,
    places::{Places, cents},
    words::listed,
};
use crate::{
    city::{Feed, HOURS_A_WEEK, Traffic, Vehicle},
    problem::Time,
    travel::{Access, Period, Rider, RoadRouter},
    units::{Arrange, HOUR, LatLon, MINUTE, Metres, Seconds},
};

const BOARDING_MINUTES: u32 = 4;
/// Rides are known for this long after a day's end, for a plan that overruns.
pub(super) const OVERTIME: Seconds = 2 * HOUR;
/// Prices that are not given, in fares: an hour, a taxi's first charge and a kilometre, a car's.
const IN_FARES: [f64; 4] = [15.0, 2.0, 0.75, 0.15];
/// Where no fare is known, the usual entry costs this many.
const FARES_AN_ENTRY: u32 = 5;
/// A leg that spent all of a day's money, or all of its metres, would have to save this long.
const WORTH_OF_MONEY: f64 = HOUR as f64;
const WORTH_OF_METRES: f64 = 3.0 * HOUR as f64;
/// Seconds a metre: what walking takes anyway, and the most that is added for a budget.
const WALKING: (f64, f64) = (0.8, 3.0);
/// Seconds for 100 m, which steer one who walks little to the nearer stop.
const RELUCTANCE: Seconds = 160;

/// Money is in cents.
#[derive(Default)]
pub(super) struct Mobility {
    /// Those that are allowed and can be had.
    pub vehicles: Vec<(Mode, Vehicle)>,
    pub roads: Option<Rc<RefCell<RoadRouter>>>,
    pub traffic: Option<Rc<Traffic>>,
    pub feeds: Rc<[Feed]>,
    /// By day, where public transport can be taken.
    pub periods: Vec<Option<Period>>,
    /// By day and hour of the problem's time, the hour of the week. Only with traffic.
    hours: Vec<Vec<u8>>,
    pub rider: Rider,
    /// Each a first charge and a price for a metre.
    pub taxi: (f64, f64),
    pub car: (f64, f64),
    /// The most that one leg can cost, under a budget.
    pub most_cents: Option<i32>,
    pub counts_metres: bool,
    /// The seconds that a cent must save: in itself, and under the budget.
    pub cent_tolls: [f64; 2],
    pub metre_toll: f64,
    /// The ends of the days, the must-sees and the bookings, and what each leg among them may cost.
    pub vital: (Vec<LatLon>, i32),
    pub notes: Vec<Note>,
}

impl Mobility {
    pub fn new(
        atlas: &Atlas,
        request: &Request,
        access: Access,
        frames: &[Frame],
        places: &Places,
    ) -> Result<Mobility, PlanError> {
        let mut mobility = Mobility { periods: vec![None; frames.len()], ..Mobility::default() };
        mobility.rider.most_metres = request.travel.most_walk_metres.map(|metres| metres as Metres);
        if request.modes.iter().all(|mode| matches!(mode, Mode::Walk | Mode::Ferry)) {
            return Ok(mobility);
        }
        mobility.feeds = atlas.feeds()?;
        if request.modes.contains(&Mode::Transit) {
            mobility.find_timetables(frames);
        }
        mobility.find_roads(atlas, request, access, frames)?;
        mobility.set_prices(atlas, request);
        mobility.set_budgets(request, frames, places);
        Ok(mobility)
    }

    pub fn rides(&self) -> bool {
        !self.vehicles.is_empty() || self.has_transit()
    }

    pub fn has_transit(&self) -> bool {
        self.periods.iter().any(Option::is_some)
    }

    /// Under a budget each leg keeps to one mode all day, so that the solver knows what it spends.
    pub fn is_budgeted(&self) -> bool {
        self.most_cents.is_some() || self.counts_metres
    }

    pub fn may_walk(&self, metres: Metres) -> bool {
        self.rider.most_metres.is_none_or(|most| metres <= most)
    }

    pub fn hour_of_week(&self, day: usize, time: Time) -> usize {
        let hours = &self.hours[day];
        hours[((time / HOUR) as usize).min(hours.len() - 1)].into()
    }

    fn note(&mut self, text: String) {
        self.notes.push(Note::new(NoteKind::Info, text));
    }

    fn find_timetables(&mut self, frames: &[Frame]) {
        let feeds = Rc::clone(&self.feeds);
        let hours =
            |frame: &Frame| (frame.from.min(frame.now), frame.until.max(frame.now) + OVERTIME);
        // Days with the same hours and vehicles are worked out once, so like hours are made the same.
        let all = frames.iter().map(hours);
        let longest = all.clone().map(|(from, until)| until - from).max().unwrap_or(0);
        let common = all.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let common = common.filter(|(from, until)| until - from <= longest + longest / 2);
        for (frame, period) in frames.iter().zip(&mut self.periods) {
            let (date, origin) = (frame.date.0, frame.unix(0));
            let (from, until) = common.unwrap_or_else(|| hours(frame));
            let is_served = !frame.is_over() && feeds.iter().any(|feed| feed.covers(date));
            *period = is_served.then_some(Period { date, origin, from, until });
        }
        if feeds.is_empty() {
            self.note("This city has no timetable and no lines on its map, so the plan uses no public transport.".to_owned());
        }
        for feed in feeds.iter() {
            let dates = |is_meant: &dyn Fn(&Frame) -> bool| {
                let meant = frames.iter().filter(|frame| !frame.is_over() && is_meant(frame));
                Some(listed(meant.map(|frame| frame.date.to_string()), "or"))
                    .filter(|text| !text.is_empty())
            };
            let (name, [first, last]) = (&feed.name, feed.dates());
            if feed.estimated {
                self.note("This city has no timetable: rides follow the lines on the map, and their times are estimates.".to_owned());
            } else if let Some(dates) = dates(&|frame| !feed.covers(frame.date.0)) {
                self.note(format!("The timetable of {name} runs from {first} to {last}. It does not cover {dates}, and is not used then."));
            }
            let is_idle = |frame: &Frame| {
                let day = frame.date.0.num_days_from_ce();
                let mut runs = feed.patterns.iter().flat_map(|pattern| &pattern.runs);
                feed.covers(frame.date.0)
                    && !runs.any(|run| feed.calendars[run.calendar as usize].runs_on(day))
            };
            if let Some(dates) = dates(&is_idle) {
                self.note(format!("The timetable of {name} has no service on {dates}."));
            }
        }
    }

    fn find_roads(
        &mut self,
        atlas: &Atlas,
        request: &Request,
        access: Access,
        frames: &[Frame],
    ) -> Result<(), PlanError> {
        self.vehicles
            .extend(Mode::ON_ROADS.into_iter().filter(|(mode, _)| request.modes.contains(mode)));
        if access != Access::Any && request.modes.contains(&Mode::Bicycle) {
            self.vehicles.remove(0);
            self.note("A party that avoids stairs is not sent by bicycle.".to_owned());
        }
        if self.vehicles.is_empty() {
            return Ok(());
        }
        self.roads = atlas.roads()?;
        if self.roads.is_none() {
            self.vehicles.clear();
            self.note("This city's file has no roads, so the plan uses no bicycle, taxi or car. Making the city again from its map adds them.".to_owned());
        }
        if self.vehicles.iter().any(|&(mode, _)| mode != Mode::Bicycle) {
            self.traffic = atlas.traffic()?;
        }
        for frame in frames.iter().filter(|_| self.traffic.is_some()) {
            let midnight = 24 * frame.date.0.weekday().num_days_from_monday() as usize;
            let hour =
                |hour| (midnight + (frame.clock(hour * HOUR).0 / HOUR) as usize) % HOURS_A_WEEK;
            self.hours.push((0..48).map(|index| hour(index) as u8).collect());
        }
        Ok(())
    }

    fn set_prices(&mut self, atlas: &Atlas, request: &Request) {
        let wishes = request.travel;
        let usual = usual_fare(atlas, &self.feeds, wishes);
        let given =
            [wishes.money_per_hour, wishes.taxi_base, wishes.taxi_per_km, wishes.car_per_km];
        let [hour, base, taxi_km, car_km] = [0, 1, 2, 3].map(|price| {
            given[price].map_or(IN_FARES[price] * f64::from(usual), |money| money * 100.0)
        });
        self.rider.usual_fare =
            wishes.fare.map_or(usual, cents).min(crate::city::DEAREST_FARE as i32);
        self.rider.boarding_toll =
            wishes.boarding_minutes.unwrap_or(BOARDING_MINUTES) as Seconds * MINUTE;
        (self.taxi, self.car) = ((base, taxi_km / 1000.0), (0.0, car_km / 1000.0));
        self.cent_tolls = [f64::from(HOUR) / hour.max(1.0); 2];
    }

    /// It depends on no pin and no stop, so that an edit leaves the other legs as they were.
    fn set_budgets(&mut self, request: &Request, frames: &[Frame], places: &Places) {
        let (budget, days) = (request.budget, frames.len() as f64);
        let least = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(f64::min);
        let per_day = least(budget.money_per_day, request.travel.fares_per_day);
        self.most_cents = least(budget.money, per_day).map(cents);
        if let Some(daily) = least(budget.money.map(|money| money / days), per_day) {
            self.cent_tolls[1] = self.cent_tolls[0].max(WORTH_OF_MONEY / (100.0 * daily).max(1.0));
            let wanted = request.must_see.iter().chain(request.bookings.iter().map(|b| &b.place));
            let mut doors: Vec<LatLon> =
                wanted.filter_map(|id| Some(places[places.find(id)?].door())).collect();
            let allowance = cents(daily / (1.0 + doors.len() as f64 / days));
            doors.extend(
                frames
                    .iter()
                    .flat_map(|day| [Some(&day.start), day.end.as_ref()])
                    .flatten()
                    .map(|end| end.at()),
            );
            self.vital = (doors, allowance);
        }
        let metres = budget.metres.map(|metres| f64::from(metres) / days);
        if let Some(daily) = least(metres, budget.metres_per_day.map(f64::from)) {
            self.counts_metres = true;
            self.metre_toll = (WORTH_OF_METRES / daily.max(1.0) - WALKING.0).clamp(0.0, WALKING.1);
        }
        let reluctance = self.rider.most_metres.map_or(0, |_| RELUCTANCE);
        self.rider.walking_toll = reluctance.max((100.0 * self.metre_toll) as Seconds);
    }
}

/// In cents: the scale of every price that is not given.
fn usual_fare(atlas: &Atlas, feeds: &[Feed], wishes: TravelWishes) -> i32 {
    let patterns = feeds.iter().flat_map(|feed| &feed.patterns);
    let mut fares: Vec<u32> =
        patterns.filter_map(|pattern| Some(pattern.fares.first()?[2])).collect();
    fares.retain(|&fare| fare > 0);
    fares.arrange(|&fare| fare.into());
    let known = fares.get(fares.len() / 2).map(|&fare| fare as i32);
    let by_taxi = wishes.taxi_base.map(|base| cents(base / IN_FARES[1]));
    let mut clues = [wishes.fare.map(cents), known, by_taxi].into_iter().flatten();
    clues.find(|&fare| fare > 0).unwrap_or((atlas.usual_price / FARES_AN_ENTRY) as i32)
}

impl Planner {
    /// Of one ride on public transport, in the local currency: given, known or assumed.
    pub fn usual_fare(&self, request: &Request) -> Result<f64, PlanError> {
        Ok(f64::from(usual_fare(&self.atlas, &self.atlas.feeds()?, request.travel)) / 100.0)
    }
}
