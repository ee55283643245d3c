//! The edits that replace a trip's wishes or dates as a whole.

use super::{
    Day, MAX_DAYS, PlanError, Request,
    offer::Role,
    settle::Next,
    sketch::{Entry, Sketch},
};
use crate::{taste::Profile, units::LocalDate};

impl Sketch {
    pub fn replace_wishes(&mut self, request: &Request, profile: &Profile) -> Next {
        self.adjust(request);
        self.trip.profile = profile.clone();
        self.trip.shown.clear();
        self.layout.iter_mut().for_each(Vec::clear);
        Next::Afresh
    }

    pub fn turn_down(&mut self) -> Next {
        for entry in self.layout.iter_mut().flat_map(|day| day.drain(..)) {
            if matches!(entry.role, Role::Inside | Role::Outside) {
                let times = self.trip.shown.entry(entry.place).or_default();
                *times = times.saturating_add(1);
            }
        }
        self.trip.request.seed = self.trip.request.seed.wrapping_add(1);
        Next::Another
    }

    /// Each day keeps the stops of its date or, if all the dates are new, of its place in the trip.
    pub fn adjust(&mut self, request: &Request) -> Next {
        let old = std::mem::replace(&mut self.trip.request, request.clone());
        let by_date: Vec<Option<usize>> =
            request.days.iter().map(|day| old.day_on(day.date)).collect();
        if by_date.iter().all(Option::is_none) {
            self.start_over(request.days.len(), &old);
            return Next::Refill;
        }
        self.done = rearranged(&self.done, &by_date);
        self.layout = rearranged(&self.layout, &by_date);
        let progress = self.trip.progress.take();
        self.trip.progress = progress.filter(|progress| request.day_on(progress.date).is_some());
        if by_date.contains(&None) { Next::Refill } else { Next::Repair }
    }

    pub fn move_dates(&mut self, first: LocalDate, count: usize) -> Result<Next, PlanError> {
        let mut request = self.trip.request.clone();
        let (Some(old_first), 1..=MAX_DAYS) = (request.days.first(), count) else {
            return Err(PlanError::DayCount(count));
        };
        let shift = first.days_since(old_first.date);
        resize(&mut request.days, count);
        let pauses = request.meals.iter_mut().chain(&mut request.rests);
        let dates = (request.days.iter_mut().map(|day| &mut day.date))
            .chain(request.pins.iter_mut().map(|pin| &mut pin.date))
            .chain(pauses.flat_map(|pause| &mut pause.except))
            .chain(request.sequence.iter_mut().flat_map(|sequence| &mut sequence.date));
        dates.for_each(|date| *date = date.plus_days(shift));
        if shift == 0 {
            self.adjust(&request);
        } else {
            let old = std::mem::replace(&mut self.trip.request, request);
            self.start_over(count, &old);
        }
        Ok(Next::Refill)
    }

    /// On other dates nothing has been done yet.
    fn start_over(&mut self, days: usize, old: &Request) {
        self.trip.progress = None;
        for ((entries, done), day) in self.layout.iter_mut().zip(&self.done).zip(&old.days) {
            entries.splice(
                ..0,
                done.iter().map(|stop| Entry::new(&stop.id, Role::of(stop, day.date))),
            );
        }
        self.layout.resize(days, Vec::new());
        self.done = vec![Vec::new(); days];
    }
}

fn rearranged<T: Clone>(days: &[Vec<T>], sources: &[Option<usize>]) -> Vec<Vec<T>> {
    sources.iter().map(|source| source.map_or(Vec::new(), |day| days[day].clone())).collect()
}

/// A new day has the hours of the day before it, and starts where that one ends.
fn resize(days: &mut Vec<Day>, count: usize) {
    days.truncate(count);
    while let Some(last) = days.last().filter(|_| days.len() < count) {
        let next = Day::usual(last.date.plus_days(1));
        days.push(Day { from: last.from, until: last.until, open_end: last.open_end, ..next });
    }
}
