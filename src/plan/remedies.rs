//! What would bring in a place that is left out. Each remedy is tried before it is offered.

use super::{
    Booking, Edit, LeftOut, MAX_DAYS, PlanError, Planner, Prepared, Remedy, Stop, Trip,
    frame::{LAST_MINUTE, Phase},
    insertion::Damage,
    model::{Model, Pool},
    offer::Role,
    rules::{Meaning, Purse},
    sketch::Sketch,
    words::{distance, duration, listed, money, uncapitalised},
};
use crate::{
    problem::{Review, Tour},
    units::{Clock, HOUR, MINUTE, Seconds},
};

/// So many left-out places get their remedies with the plan; the rest when asked.
const EAGER: usize = 3;
const MOST_REMEDIES: usize = 3;
const LONGEST_STRETCH: Seconds = 4 * HOUR;
const EARLIER_STARTS: [Seconds; 4] = [15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR];
const TIGHTER_TRIES: usize = 2;
const CLOSE_ENOUGH: Seconds = 20 * MINUTE;
const ROUNDING: Seconds = 5 * MINUTE;
/// Above every other priority, and above hundreds of them together.
const OVERRIDING: u32 = 10_000_000;

impl Planner {
    /// Why a place is not in a trip, and what would bring it in.
    pub fn why_not(&self, trip: &Trip, id: &str) -> Result<LeftOut, PlanError> {
        let sketch = Sketch::new(&self.atlas, trip)?;
        let place = sketch.brief()?.places.require(id)?;
        let model = sketch.model(Pool::Only(&[place]))?;
        let unmet =
            model.unmet_wants(&model.standing)?.into_iter().find(|&(unmet, _)| unmet == place);
        let is_it = sketch.same_as(id);
        let is_stop = |stop: &Stop| {
            is_it(&stop.id) && stop.rest.is_none() && stop.visit == super::Visit::Inside
        };
        let day = trip.itinerary.days.iter().find(|day| day.stops.iter().any(is_stop));
        if let (None, Some(day)) = (unmet, day) {
            return Ok(model.left_out(
                place,
                format!("It is in the plan, on {}.", day.date.in_words()),
                Vec::new(),
            ));
        }
        let role = unmet.map_or(Role::Inside, |(_, role)| role);
        self.explain(&sketch, &model, &model.standing, (place, role), true)
    }

    /// Lists the must-sees, pins and bookings that `tour` lacks.
    pub(super) fn account_for_the_wanted(
        &self,
        trip: &mut Trip,
        model: &Model,
        tour: &Tour,
    ) -> Result<(), PlanError> {
        let unmet = model.unmet_wants(tour)?;
        let mut left_out: Vec<LeftOut> = Vec::new();
        if !unmet.is_empty() {
            let sketch = Sketch::new(&self.atlas, trip)?;
            for (index, &want) in unmet.iter().enumerate() {
                left_out.push(self.explain(&sketch, model, tour, want, index < EAGER)?);
            }
        }
        for id in trip.request.wanted().filter(|id| model.brief.places.find(id).is_none()) {
            let reason = "It is no longer on the map.".to_owned();
            left_out.push(LeftOut {
                id: id.clone(),
                name: id.clone(),
                reason,
                remedies: Vec::new(),
            });
        }
        // Releasing a place would also end its bookings that hold.
        let is_absent =
            |out: &&LeftOut| trip.itinerary.stops().all(|stop| stop.id != out.id || !stop.booked);
        let given_up: Vec<&LeftOut> = left_out.iter().filter(is_absent).collect();
        trip.itinerary.conflict = (!given_up.is_empty()).then(|| Remedy {
            text: format!("Give up {}", listed(given_up.iter().map(|out| &out.name), "and")),
            edit: Edit::All {
                edits: given_up.iter().map(|out| Edit::Release { place: out.id.clone() }).collect(),
            },
        });
        trip.itinerary.left_out = left_out;
        Ok(())
    }

    fn explain(
        &self,
        sketch: &Sketch,
        model: &Model,
        tour: &Tour,
        (place, role): (usize, Role),
        with_remedies: bool,
    ) -> Result<LeftOut, PlanError> {
        let review = model.review(tour)?;
        let case = Case { planner: self, sketch, model, review, place, role };
        let remedies = if with_remedies { case.remedies() } else { Vec::new() };
        Ok(model.left_out(place, model.why_absent(tour, place, role), remedies))
    }
}

impl Model {
    fn unmet_wants(&self, tour: &Tour) -> Result<Vec<(usize, Role)>, PlanError> {
        let unmet = self.review(tour)?.unmet.into_iter().map(|unmet| self.meanings[unmet.set]);
        let want = |meaning| {
            if let Meaning::Wanted { place, role } = meaning { Some((place, role)) } else { None }
        };
        Ok(unmet.filter_map(want).collect())
    }

    fn left_out(&self, place: usize, mut reason: String, remedies: Vec<Remedy>) -> LeftOut {
        if !remedies.is_empty() {
            let ways = remedies.iter().map(|remedy| uncapitalised(&remedy.text));
            reason = format!("{reason} It fits if you {}.", ways.collect::<Vec<_>>().join(", or "));
        }
        LeftOut {
            id: self.brief.id(place).to_owned(),
            name: self.brief.name(place).to_owned(),
            reason,
            remedies,
        }
    }
}

/// One absent place in one trip.
struct Case<'a> {
    planner: &'a Planner,
    sketch: &'a Sketch,
    model: &'a Model,
    /// Of the trip as it stands.
    review: Review,
    place: usize,
    role: Role,
}

/// The trip after an edit that brought the place in.
struct Trial {
    model: Model,
    review: Review,
    /// The day that has the place.
    day: usize,
    /// The names of the stops that had to go.
    lost: Vec<String>,
}

impl Case<'_> {
    fn remedies(&self) -> Vec<Remedy> {
        let is_possible = self.model.brief.obstacle(self.place, self.role).is_none()
            || self.model.brief.never.contains(&self.place);
        let plain = is_possible.then(|| self.attempt(&self.add())).flatten();
        if plain.as_ref().is_some_and(|trial| trial.lost.is_empty()) {
            return vec![Remedy { text: "Add it".to_owned(), edit: self.add() }];
        }
        let dropping = plain.map(|trial| dropping(&trial, self.add()));
        let dropping = dropping.or_else(|| is_possible.then(|| self.give_up_others()).flatten());
        let others: [&dyn Fn() -> Option<Remedy>; 7] = [
            &|| self.raise_limits(),
            &|| self.raise_budgets(),
            &|| self.finish_later().or_else(|| self.start_earlier()),
            &|| self.change_booking(),
            &|| (!is_possible).then(|| self.shorten()).flatten(),
            &|| (!is_possible).then(|| self.look_from_outside()).flatten(),
            &|| (!is_possible).then(|| self.add_a_day()).flatten(),
        ];
        dropping
            .into_iter()
            .chain(others.iter().filter_map(|remedy| remedy()))
            .take(MOST_REMEDIES)
            .collect()
    }

    fn id(&self) -> String {
        self.model.brief.id(self.place).to_owned()
    }

    fn add(&self) -> Edit {
        Edit::Add {
            place: self.id(),
            day: None,
            position: None,
            outside: self.role == Role::Outside,
        }
    }

    fn then_add(&self, first: impl IntoIterator<Item = Edit>) -> Edit {
        Edit::All { edits: first.into_iter().chain([self.add()]).collect() }
    }

    fn prepare(&self, edit: &Edit) -> Option<Prepared> {
        self.planner.prepare_sketch(self.sketch.clone(), edit).ok()
    }

    fn attempt(&self, edit: &Edit) -> Option<Trial> {
        self.outcome(self.prepare(edit)?, self.role)
    }

    fn outcome(&self, prepared: Prepared, role: Role) -> Option<Trial> {
        let tour = prepared.tour(&prepared.searches.run_all().ok()?).ok()?;
        let model = prepared.model;
        let review = model.review(&tour).ok()?;
        let wanted = Meaning::Wanted { place: model.brief.places.find(&self.id())?, role };
        let day = tour
            .routes
            .iter()
            .position(|day| day.iter().any(|&n| wanted.is_met_by(&model.offers[n])))?;
        let mut lost = Vec::new();
        for (nodes, before) in tour.routes.iter().zip(&self.sketch.before.days) {
            for stop in &before.stops {
                let place = model.brief.places.find(&stop.id);
                match Role::of(stop, before.date) {
                    role @ Role::Pause(pause)
                        if nodes.iter().all(|&n| model.offers[n].role != role) =>
                    {
                        lost.push(model.brief.pause_name(pause).to_lowercase());
                    }
                    Role::Pause(_) => {}
                    _ if tour
                        .visits()
                        .map(|n| &model.offers[n])
                        .any(|o| Some(o.place) == place && !o.role.is_rest()) => {}
                    _ => lost.push(stop.name.clone()),
                }
            }
        }
        Damage::of(&review).is_within(Damage::of(&self.review)).then_some(Trial {
            model,
            review,
            day,
            lost,
        })
    }

    /// The remedy, if it works; its text owns up to any stop that it costs.
    fn offer(&self, text: String, edit: Edit, role: Role) -> Option<Remedy> {
        let trial = self.outcome(self.prepare(&edit)?, role)?;
        let cost =
            (!trial.lost.is_empty()).then(|| format!(" and drop {}", listed(&trial.lost, "and")));
        Some(Remedy { text: text + &cost.unwrap_or_default(), edit })
    }

    /// Finds the fewest other wishes to give up, by a search in which this one outranks them all.
    fn give_up_others(&self) -> Option<Remedy> {
        let mut prepared = self.prepare(&self.add())?;
        let wanted = Meaning::Wanted { place: self.place, role: self.role };
        let set = prepared.model.meanings.iter().position(|&meaning| meaning == wanted)?;
        prepared.searches.problem.sets[set].priority = OVERRIDING;
        let trial = self.outcome(prepared, self.role)?;
        let releases =
            trial.review.unmet.iter().filter_map(|unmet| match trial.model.meanings[unmet.set] {
                Meaning::Wanted { place, .. }
                    if !trial.model.problem.sets[unmet.set].nodes.is_empty() =>
                {
                    Some(Edit::Release { place: trial.model.brief.id(place).to_owned() })
                }
                _ => None,
            });
        let edit = self.then_add(releases);
        Some(dropping(&self.attempt(&edit)?, edit))
    }

    fn stretched(&self, day: usize, earlier: Seconds, later: Seconds) -> Edit {
        let hours = &self.sketch.trip.request.days[day];
        let until = Clock((hours.last_minute().0 + later).min(LAST_MINUTE));
        Edit::Hours { day, from: Clock((hours.from.0 - earlier).max(0)), until }
    }

    /// " on Tuesday 11 May", if the trip has other days.
    fn on(&self, day: usize) -> String {
        let frames = &self.model.brief.frames;
        if frames.len() > 1 {
            format!(" on {}", frames[day].date.in_words())
        } else {
            String::new()
        }
    }

    /// With ample time the search has no cause to be quick, so tighter ends are tried too.
    fn finish_later(&self) -> Option<Remedy> {
        let days =
            self.model.brief.days_left().map(|(day, _)| self.stretched(day, 0, LONGEST_STRETCH));
        let first = self.attempt(&self.then_add(days)).filter(|trial| self.is_clean(trial))?;
        let (day, until) = (first.day, self.model.brief.frames[first.day].until);
        let rounded = |seconds: Seconds| (seconds + ROUNDING - 1) / ROUNDING * ROUNDING;
        let needed = |trial: &Trial| rounded(trial.review.timelines[day].finish - until);
        let edit = |later| self.then_add([self.stretched(day, 0, later)]);
        let spare = until - self.review.timelines[day].finish;
        let mut least = self.model.brief.visit_seconds(self.place) - spare;
        let mut later = needed(&first);
        for _ in 0..TIGHTER_TRIES {
            if later - least.max(0) > CLOSE_ENOUGH {
                let middle = rounded((least.max(0) + later) / 2);
                match self.attempt(&edit(middle)).filter(|trial| self.is_clean(trial)) {
                    Some(trial) => later = needed(&trial),
                    None => least = middle,
                }
            }
        }
        let text = format!("Finish {} later{}", duration(later), self.on(day));
        (later > 0).then(|| self.offer(text, edit(later), self.role))?
    }

    /// A booking takes its time whatever stood there.
    fn is_clean(&self, trial: &Trial) -> bool {
        trial.lost.is_empty() || matches!(self.role, Role::Booked(_))
    }

    fn start_earlier(&self) -> Option<Remedy> {
        let ahead = self.model.brief.days_left().filter(|(_, frame)| frame.phase == Phase::Ahead);
        let days =
            ahead.map(|(day, _)| self.stretched(day, EARLIER_STARTS[EARLIER_STARTS.len() - 1], 0));
        let is_clean = |trial: &Trial| self.is_clean(trial);
        let day = self.attempt(&self.then_add(days)).filter(is_clean)?.day;
        let from = self.model.brief.frames[day].from;
        EARLIER_STARTS.into_iter().filter(|&earlier| earlier <= from).find_map(|earlier| {
            let edit = self.then_add([self.stretched(day, earlier, 0)]);
            self.attempt(&edit).filter(is_clean)?;
            self.offer(
                format!("Start {} earlier{}", duration(earlier), self.on(day)),
                edit,
                self.role,
            )
        })
    }

    fn raise_limits(&self) -> Option<Remedy> {
        let kind = self.model.brief.places[self.place].kind;
        let mut limits = self.sketch.trip.request.limits.clone();
        let mut raised = None;
        for limit in
            limits.iter_mut().filter(|limit| limit.category.covers(kind) && limit.most.is_some())
        {
            limit.most = limit.most.map(|most| most.saturating_add(1));
            raised = Some(limit.category);
        }
        let text = format!("Allow one more visit to {}", raised?.label());
        let edit = self.then_add([Edit::Limits { limits }]);
        self.attempt(&edit).filter(|trial| trial.lost.is_empty() || self.is_barred_by_limit())?;
        self.offer(text, edit, self.role)
    }

    fn is_barred_by_limit(&self) -> bool {
        let kind = self.model.brief.places[self.place].kind;
        self.sketch
            .trip
            .request
            .limits
            .iter()
            .any(|limit| limit.category.covers(kind) && limit.most == Some(0))
    }

    /// Tries with ample budgets, then asks for just what that plan spends.
    fn raise_budgets(&self) -> Option<Remedy> {
        let mut budget = self.sketch.trip.request.budget;
        self.model.purses.first()?;
        let ample = super::Budgets {
            money: budget.money.map(|_| super::validate::MAX_MONEY),
            money_per_day: budget.money_per_day.map(|_| super::validate::MAX_MONEY),
            metres: budget.metres.map(|_| u32::MAX),
            metres_per_day: budget.metres_per_day.map(|_| u32::MAX),
            ..budget
        };
        let trial = self.attempt(&self.then_add([Edit::Budget { budget: ample }]))?;
        let mut raises = Vec::new();
        for (index, purse) in trial.model.purses.iter().enumerate() {
            let days = (0..trial.review.timelines.len())
                .map(|day| trial.model.spent(&trial.review, index, day));
            let spent = [(days.clone().sum::<i64>(), ""), (days.max()?, " a day")];
            match purse {
                Purse::Money => {
                    for (limit, (cents, per)) in
                        [&mut budget.money, &mut budget.money_per_day].into_iter().zip(spent)
                    {
                        let needed = (cents as f64 / 100.0).ceil();
                        if let Some(limit) =
                            limit.as_mut().filter(|limit| **limit < cents as f64 / 100.0)
                        {
                            *limit = needed;
                            raises.push(format!("{}{per} for entries", money(needed)));
                        }
                    }
                }
                Purse::Metres => {
                    for (limit, (metres, per)) in
                        [&mut budget.metres, &mut budget.metres_per_day].into_iter().zip(spent)
                    {
                        if let Some(limit) =
                            limit.as_mut().filter(|limit| i64::from(**limit) < metres)
                        {
                            *limit = u32::try_from(metres).ok()?.next_multiple_of(100);
                            raises.push(format!("{}{per} of walking", distance(*limit as i32)));
                        }
                    }
                }
            }
        }
        raises.first()?;
        self.offer(
            format!("Allow {}", listed(raises, "and")),
            self.then_add([Edit::Budget { budget }]),
            self.role,
        )
    }

    fn change_booking(&self) -> Option<Remedy> {
        let Role::Booked(date) = self.role else { return None };
        let booking =
            Booking { despite_hours: true, ..self.model.brief.booking(self.place, date)?.clone() };
        let is_closed = self.model.brief.offer(self.place, self.role).windows().is_empty();
        let text = "Confirm that the booking holds despite those hours".to_owned();
        let confirmed = is_closed.then(|| self.offer(text, Edit::Book { booking }, self.role));
        confirmed.flatten().or_else(|| {
            let edit = self.then_add([Edit::Release { place: self.id() }]);
            let is_only = self.model.brief.wants[&self.place].bookings.len() == 1;
            is_only.then(|| self.offer("Go without the booking".to_owned(), edit, Role::Inside))?
        })
    }

    fn shorten(&self) -> Option<Remedy> {
        let half = self.model.brief.visit_seconds(self.place) / 2 / ROUNDING * ROUNDING;
        let minutes = Some(u16::try_from(half / MINUTE).ok().filter(|&minutes| minutes >= 10)?);
        let edit = self.then_add([Edit::Minutes { place: self.id(), minutes }]);
        self.offer(format!("Keep the visit to {}", duration(half)), edit, self.role)
    }

    fn look_from_outside(&self) -> Option<Remedy> {
        let is_it = self.sketch.same_as(&self.id());
        let is_new =
            self.role == Role::Inside && self.sketch.find(|entry| is_it(&entry.place)).is_none();
        let edit = Edit::Add { place: self.id(), day: None, position: None, outside: true };
        let text = "See it from outside".to_owned();
        (is_new && self.model.brief.places[self.place].facade)
            .then(|| self.offer(text, edit, Role::Outside))?
    }

    fn add_a_day(&self) -> Option<Remedy> {
        let days = &self.sketch.trip.request.days;
        let next = days.last()?.date.plus_days(1);
        let is_open = !self.model.brief.places.opening(self.place, next).is_closed_all_day();
        let edit = self.then_add([Edit::Dates { first: days.first()?.date, days: days.len() + 1 }]);
        let text = format!("Stay for {} too", next.in_words());
        (is_open && days.len() < MAX_DAYS.min(4)).then(|| self.offer(text, edit, self.role))?
    }
}

fn dropping(trial: &Trial, edit: Edit) -> Remedy {
    let text = match &trial.lost[..] {
        [] => "Put it ahead of the other places that are left out".to_owned(),
        lost => format!("Drop {}", listed(lost, "and")),
    };
    Remedy { text, edit }
}
