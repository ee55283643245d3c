//! A trip on the day: what is done, what is next, and where the rest begins.

use serde::Serialize;

use super::{
    Moment, Note, NoteKind, PlanError, Progress, Stop, Trip, Waypoint, frame::LAST_MINUTE,
    longer_day::ROUNDING, sketch::Sketch, words::duration,
};
use crate::units::{Clock, DAY, HOUR, MINUTE, Seconds};

/// After this long past its finish, a day that ran past midnight is no longer today.
const AFTERGLOW: Seconds = 2 * HOUR;
/// What a tired traveller keeps of the rest of a day.
const TIRED_PERCENT: Seconds = 60;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Today {
    pub day: usize,
    /// The time, counted from that day's midnight, as edits want it.
    pub now: Clock,
    /// The position of the first stop that is not done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<usize>,
    /// How long ago that stop should have been left, or the day finished.
    pub behind_minutes: i32,
    pub text: String,
}

impl Trip {
    /// `None` if no day of the trip is under way.
    pub fn today(&self, moment: Moment) -> Option<Today> {
        let (day, now) = self.itinerary.days.iter().enumerate().find_map(|(day, plan)| {
            let next_morning = Clock(moment.clock.0 + DAY);
            match moment.date.days_since(plan.date) {
                0 => Some((day, moment.clock)),
                1 if plan.finish.0 > DAY && next_morning.0 <= plan.finish.0 + AFTERGLOW => {
                    Some((day, next_morning))
                }
                _ => None,
            }
        })?;
        let plan = &self.itinerary.days[day];
        let next = plan.stops.iter().position(|stop| !stop.done);
        let behind = (now.0 - next.map_or(plan.finish, |next| plan.stops[next].leave).0).max(0);
        let text = match next.map(|next| &plan.stops[next]) {
            None => "That was the last stop of the day.".to_owned(),
            Some(stop) if behind > 0 => {
                format!("{} was to end {} ago.", stop.name, duration(behind))
            }
            Some(stop) if now >= stop.begin => format!("Now: {}, until {}.", stop.name, stop.leave),
            Some(stop) => {
                let walk = duration(stop.leg.minutes.saturating_mul(MINUTE));
                format!("Next: {} at {}, {walk} away.", stop.name, stop.begin)
            }
        };
        Some(Today { day, now, next, behind_minutes: behind / MINUTE, text })
    }
}

impl Sketch {
    pub fn finish_stop(&mut self, key: &str, now: Option<Clock>) -> Result<(), PlanError> {
        let at = self.locate(key)?;
        let mut stop = self.planned(key).ok_or_else(|| PlanError::UnknownStop(key.to_owned()))?;
        self.take(at);
        let day = at.0;
        self.reach_day(day);
        let earliest = self.done[day].last().map_or(Clock(0), |last| last.leave);
        let leave = now.unwrap_or(stop.leave).max(earliest);
        end_at(&mut stop, earliest, leave);
        let door =
            stop.leg.path.last().map_or(stop.at(), |&[lat, lon]| crate::units::LatLon { lat, lon });
        let place = self.atlas.index_of(&stop.id).map(|place| self.atlas.city.places[place].door());
        let is_own = self.trip.request.places.iter().any(|own| own.id == stop.id);
        let at = Waypoint::named(&stop.name, place.filter(|_| !is_own).unwrap_or(door));
        self.trip.progress =
            Some(Progress { date: self.trip.request.days[day].date, now: leave, at });
        self.done[day].push(stop);
        Ok(())
    }

    pub fn run_late(&mut self, day: usize, minutes: u16) -> Result<(), PlanError> {
        let now = self.whereabouts(day)?.now.0 + Seconds::from(minutes) * MINUTE;
        self.resume(day, Clock(now.min(LAST_MINUTE)), None)
    }

    pub fn resume(
        &mut self,
        day: usize,
        now: Clock,
        at: Option<&Waypoint>,
    ) -> Result<(), PlanError> {
        let known = Progress { now, ..self.whereabouts(day)? };
        self.reach_day(day);
        if let Some(at) = at {
            self.trip.progress = Some(Progress { at: at.clone(), ..known.clone() });
            if self.brief().is_ok() {
                return Ok(());
            }
            let last = known.at.name.as_deref().unwrap_or("where you last were");
            let text = format!(
                "Your position is not on this city's streets, so the plan goes on from {last}."
            );
            self.notes.push(Note::new(NoteKind::Info, text));
        }
        self.trip.progress = Some(known);
        Ok(())
    }

    /// Leaves a share of the rest of the day, and time for its bookings and the way back from them.
    pub fn cut_short(&mut self, day: usize, now: Clock) -> Result<(), PlanError> {
        let brief = self.brief()?;
        let (frame, stops) =
            (&brief.frames[day], self.before.days.get(day).map(|plan| &plan.stops));
        let back = |from| {
            let walk = frame
                .end
                .as_ref()
                .and_then(|end| self.atlas.walk(brief.walker, from, end.at()).ok());
            walk.map_or(0, |walk| walk.seconds)
        };
        let booked = stops.into_iter().flatten().filter(|stop| stop.booked && !stop.done);
        let door = |stop: &Stop| {
            brief.places.find(&stop.id).map_or(stop.at(), |at| brief.places[at].door())
        };
        let needed = booked.map(|stop| stop.leave.0 + back(door(stop)));
        let hours = &mut self.trip.request.days[day];
        let until = hours.last_minute().0;
        let shorter = now.0 + (until - now.0) * TIRED_PERCENT / 100;
        let end = needed
            .chain([now.0 + back(frame.here.at()), hours.from.0 + MINUTE])
            .fold(shorter, Seconds::max);
        hours.until = Clock(((end + ROUNDING - 1) / ROUNDING * ROUNDING).min(until));
        Ok(())
    }

    /// The last known place and time on a day: its start, if it is not begun.
    fn whereabouts(&self, day: usize) -> Result<Progress, PlanError> {
        self.check_day(day)?;
        let date = self.trip.request.days[day].date;
        let begun = self.trip.progress.clone().filter(|progress| progress.date == date);
        let plan = self.before.days.iter().find(|plan| plan.date == date);
        let start = plan.map(|plan| Progress { date, now: plan.depart, at: plan.start.clone() });
        begun.or(start).ok_or(PlanError::UnknownDay(day))
    }

    /// The days before are taken to have gone as planned.
    fn reach_day(&mut self, day: usize) {
        for earlier in 0..day {
            let entries = std::mem::take(&mut self.layout[earlier]);
            let stops: Vec<Stop> =
                entries.iter().filter_map(|e| self.planned(e.key.as_deref()?)).collect();
            self.done[earlier].extend(stops);
        }
    }

    /// A stop as it was planned, now done.
    fn planned(&self, key: &str) -> Option<Stop> {
        let mut stop = self.before.stops().find(|stop| stop.key == key)?.clone();
        stop.done = true;
        stop.notes.retain(|note| note.kind != NoteKind::Broken);
        Some(stop)
    }
}

/// The visit began as planned, if that can be true.
fn end_at(stop: &mut Stop, earliest: Clock, leave: Clock) {
    let length = stop.leave.0 - stop.begin.0;
    let begin = if stop.begin < leave { stop.begin } else { Clock(leave.0 - length) }.max(earliest);
    stop.begin_unix += i64::from(begin.0 - stop.begin.0);
    stop.minutes += (leave.0 - begin.0 - length) / MINUTE;
    (stop.arrive, stop.begin, stop.leave) = (stop.arrive.clamp(earliest, begin), begin, leave);
    stop.wait_minutes = (stop.begin.0 - stop.arrive.0) / MINUTE;
    (stop.queue_minutes, stop.chance) = (stop.queue_minutes.min(stop.wait_minutes), None);
}
