//! What would bring in a place that is left out. Each remedy is tried before it is offered.

use super::{
    Booking, Edit, MAX_DAYS, Remedy,
    case::{Case, Trial},
    longer_day::ROUNDING,
    offer::Role,
    rules::{Meaning, Purse},
    words::{distance, duration, listed, money},
};
use crate::units::MINUTE;

const MOST_REMEDIES: usize = 3;
/// Above every other priority, and above hundreds of them together.
const OVERRIDING: u32 = 10_000_000;

impl Case<'_> {
    pub fn remedies(&self) -> Vec<Remedy> {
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
                            let fares =
                                if self.model.brief.mobility.rides() { " and fares" } else { "" };
                            raises.push(format!("{}{per} for entries{fares}", money(needed)));
                        }
                    }
                }
                Purse::Excess | Purse::Fares => {}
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
