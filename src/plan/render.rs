//! From a tour to an itinerary.

use std::collections::BTreeSet;

use super::{
    DayPlan, Itinerary, Leg, Note, NoteKind, PlanError, Stop, Visit,
    brief::{Break, Brief},
    chance::Chances,
    crossing::{Crossing, Way},
    frame::Phase,
    legs::{Legs, Stretch},
    model::Model,
    offer::Role,
    sketch::Sketch,
    timing::Timing,
    words::distance,
};
use crate::{
    city::Feed,
    problem::{self, Time, Tour},
    units::{Arrange, DAY, LocalDate, MINUTE},
};

const LONG_DAY_METRES: i32 = 15_000;
const PASSED_OVER: usize = 6;

/// The wanted places that are left out are added later, as their remedies need a whole trip.
pub(super) fn render(sketch: &Sketch, model: &Model, tour: &Tour) -> Result<Itinerary, PlanError> {
    let timing = Timing::of(model, tour)?;
    let review = &timing.review;
    let brief = &model.brief;
    let offers = tour.visits().map(|node| &model.offers[node]);
    let visited: BTreeSet<usize> = offers.filter(|o| !o.role.is_rest()).map(|o| o.place).collect();
    let mut writer = Writer { sketch, model, timing: &timing, legs: Legs::new(brief, &visited) };
    let mut days: Vec<DayPlan> = (0..brief.frames.len())
        .map(|day| writer.day(day, timing.problem.routes[day].from))
        .collect();
    give_keys(&mut days);

    let mut unvisited: Vec<usize> =
        model.leading.iter().copied().filter(|p| !visited.contains(p)).collect();
    unvisited.arrange(|&place| -f64::from(brief.score(place)));
    let meta = &brief.atlas.city.meta;
    Ok(Itinerary {
        left_out: Vec::new(),
        conflict: None,
        members: Vec::new(),
        passed_over: unvisited
            .iter()
            .take(PASSED_OVER)
            .map(|&place| brief.sight(place, false))
            .collect(),
        notes: sketch
            .notes
            .iter()
            .chain(&brief.mobility.notes)
            .cloned()
            .chain(model.notes_on(review, None))
            .collect(),
        money: total(days.iter().map(|day| day.money)),
        metres: days.iter().fold(0, |metres, day| day.metres.saturating_add(metres)),
        score: review.rating.worth,
        time_zone: meta.zone.name.clone(),
        map_date: meta.data_date.map(LocalDate),
        credit: credit(brief),
        days,
    })
}

struct Writer<'a> {
    sketch: &'a Sketch,
    model: &'a Model,
    timing: &'a Timing<'a>,
    legs: Legs<'a>,
}

impl Writer<'_> {
    fn day(&mut self, day: usize, depart: Time) -> DayPlan {
        let (model, frame) = (self.model, &self.model.brief.frames[day]);
        let mut plan = DayPlan {
            date: frame.date,
            start: frame.start.clone(),
            end: frame.end.clone(),
            depart: frame.clock(depart),
            finish: frame.clock(self.timing.review.timelines[day].finish),
            stops: model.brief.done[day].clone(),
            way_back: Leg::default(),
            metres: 0,
            money: 0.0,
            chance: None,
            notes: Vec::new(),
        };
        let before = self.sketch.before.days.iter().find(|before| before.date == frame.date);
        if let Some(first) = plan.stops.first() {
            plan.depart = before.map_or(plan.depart, |before| before.depart).min(first.arrive);
        }
        if frame.is_over() {
            plan.finish = plan.stops.last().map_or(plan.depart, |last| last.leave);
            if let Some(before) = before {
                (plan.finish, plan.way_back) = (before.finish, before.way_back.clone());
            }
        } else {
            self.walk_through(day, depart, &mut plan);
            plan.notes = model.notes_on(&self.timing.review, Some(day));
            self.tell_chances(day, &mut plan);
        }
        let legs = plan.stops.iter().map(|stop| &stop.leg).chain([&plan.way_back]);
        let fares = legs.clone().map(Leg::fares);
        plan.money = total(plan.stops.iter().filter_map(|stop| stop.price).chain(fares));
        plan.metres = legs.fold(0, |metres, leg| leg.metres.saturating_add(metres));
        if plan.metres > LONG_DAY_METRES {
            let text = format!(
                "A long day on foot: {}. A limit on walking would shorten it.",
                distance(plan.metres)
            );
            plan.notes.push(Note::new(NoteKind::Info, text));
        }
        plan
    }

    fn walk_through(&mut self, day: usize, depart: Time, plan: &mut DayPlan) {
        let (model, frame) = (self.model, &self.model.brief.frames[day]);
        let (route, timeline) = (&model.problem.routes[day], &self.timing.review.timelines[day]);
        let ahead = &timeline.visits[route.beginning.len().min(timeline.visits.len())..];
        // Where and when the leg began, and its present stretch.
        let (mut began, mut here, mut stretches) =
            ((route.start, depart), (route.start, depart), Vec::new());
        for (index, visit) in ahead.iter().enumerate() {
            let stretch = self.stretch(day, here, visit.node);
            if index == 0 && frame.phase == Phase::Ahead && plan.stops.is_empty() {
                // Nobody need set out before their bus.
                began.1 = stretch.way.depart;
                plan.depart = frame.clock(began.1);
            }
            here = (visit.node, visit.leave);
            let is_passed = stretch.passed.is_some();
            stretches.push(stretch);
            if !is_passed {
                let leg = self.leg(
                    day,
                    [began.0, visit.node],
                    &std::mem::take(&mut stretches),
                    visit.arrive - began.1,
                );
                let next = ahead.get(index + 1).map(|next| next.node).or(route.end);
                plan.stops.push(self.stop(day, visit, leg, (began.0, next)));
                began = here;
            }
        }
        stretches.extend(route.end.map(|end| self.stretch(day, here, end)));
        if !stretches.is_empty() {
            let ends = [began.0, route.end.unwrap_or(here.0)];
            plan.way_back = self.leg(day, ends, &stretches, timeline.finish - began.1);
        }
    }

    /// The way that the problem's time for it stands for.
    fn stretch(&self, day: usize, (from, leave): (usize, Time), to: usize) -> Stretch {
        let (model, brief) = (self.model, &self.model.brief);
        let ends = [from, to].map(|node| model.positions[node]);
        let way = match model.problem.conditions_on(day) {
            Some(conditions) if conditions.legs.contains_key(&(from, to)) => {
                brief.way(day, ends, leave)
            }
            _ if brief.mobility.vehicles.is_empty() => Way { depart: leave, ..Way::NONE },
            _ => Way { depart: leave, ..Crossing::between(brief, ends).usual() },
        };
        let passing = model.offers.get(to).filter(|offer| offer.role == Role::Passing);
        Stretch { ends, way, passed: passing.map(|offer| offer.place) }
    }

    fn leg(&mut self, day: usize, ends: [usize; 2], stretches: &[Stretch], takes: Time) -> Leg {
        let visits = self.timing.review.timelines[day].visits.iter().map(|visit| visit.node);
        let nodes = visits.chain(self.model.problem.routes[day].end);
        let others: Vec<_> = nodes.map(|node| self.model.positions[node]).collect();
        match self.timing.detours.iter().find(|detour| detour.ends == ends) {
            Some(detour) => self.legs.along(detour, minutes(takes)),
            None => self.legs.over(day, stretches, minutes(takes), &others),
        }
    }

    fn tell_chances(&self, day: usize, plan: &mut DayPlan) {
        let visits = self.timing.review.timelines[day].visits.iter();
        let nodes: Vec<usize> = visits.map(|visit| visit.node).collect();
        let Some(chances) = self.model.chances(&self.timing.problem, day, &nodes) else { return };
        plan.chance = Some(Chances::shown(chances.finish));
        let booked = plan.stops.iter_mut().filter(|stop| stop.booked && !stop.done);
        booked
            .zip(&chances.bookings)
            .for_each(|(stop, &chance)| stop.chance = Some(Chances::shown(chance)));
        plan.notes.extend(self.model.chance_note(&chances));
    }

    fn stop(
        &self,
        day: usize,
        visit: &problem::Visit,
        leg: Leg,
        neighbours: (usize, Option<usize>),
    ) -> Stop {
        let (model, brief) = (self.model, &self.model.brief);
        let (offer, frame) = (&model.offers[visit.node], &brief.frames[day]);
        let place = &brief.places[offer.place];
        let want = brief.wants.get(&offer.place).filter(|_| !offer.role.is_rest());
        let is_meal =
            |pause: Break| offer.role == Role::Pause(pause) || model.is_booked_meal(offer, pause);
        let (name, rest) = match offer.role {
            Role::Pause(pause @ Break::Rest(rest)) => {
                (format!("{} by {}", brief.pause_name(pause), brief.name(offer.place)), Some(rest))
            }
            _ => (brief.name(offer.place).to_owned(), None),
        };
        let price = brief.price(offer.place).cents().filter(|_| offer.role.enters());
        let begin = visit.begin.max(visit.leave - offer.node.service);
        Stop {
            id: brief.id(offer.place).to_owned(),
            key: String::new(),
            name,
            lat: place.at.lat,
            lon: place.at.lon,
            category: place.category(),
            kind: place.kind,
            visit: if offer.role.enters() { Visit::Inside } else { Visit::Outside },
            arrive: frame.clock(visit.arrive),
            begin: frame.clock(begin),
            leave: frame.clock(visit.leave),
            begin_unix: frame.unix(begin),
            wait_minutes: minutes(begin - visit.arrive),
            queue_minutes: minutes(begin - visit.begin),
            chance: None,
            minutes: minutes(offer.node.service),
            opening_hours: place.opening_hours.clone(),
            leg,
            why: model.why(visit.node, day, neighbours),
            notes: model.stop_notes(&self.timing.review, day, visit),
            price: price.map(|cents| f64::from(cents) / 100.0),
            meal: (0..brief.request.meals.len() as u8).find(|&meal| is_meal(Break::Meal(meal))),
            rest,
            step: offer.step,
            must_see: want.is_some_and(|want| want.must_see),
            booked: matches!(offer.role, Role::Booked(_)),
            locked: want.is_some_and(|want| want.pin.is_some()),
            done: false,
        }
    }
}

fn credit(brief: &Brief) -> String {
    let mut credit = brief.atlas.city.meta.credit.clone();
    let is_used = |feed: &&Feed| {
        !feed.estimated && brief.mobility.periods.iter().flatten().any(|day| feed.covers(day.date))
    };
    brief
        .mobility
        .feeds
        .iter()
        .filter(is_used)
        .for_each(|feed| credit += &format!("; timetable of {}", feed.name));
    credit
}

/// A leg that cannot be made takes for ever, which is shown as two days.
fn minutes(time: Time) -> i32 {
    time.clamp(0, 2 * DAY) / MINUTE
}

fn total(money: impl Iterator<Item = f64>) -> f64 {
    (money.fold(0.0, |sum, amount| sum + amount) * 100.0).round() / 100.0
}

fn give_keys(days: &mut [DayPlan]) {
    let mut taken = BTreeSet::new();
    for day in days {
        for stop in &mut day.stops {
            stop.key =
                stop.rest.map_or(stop.id.clone(), |rest| format!("rest/{}/{rest}", day.date));
            while !taken.insert(stop.key.clone()) {
                stop.key.push('+');
            }
        }
    }
}
