//! One day's ends and hours, as far as it is still to be planned.
//!
//! A problem's time runs evenly from the day's `from`. It equals the wall clock unless the
//! clocks change that day.

use std::rc::Rc;

use super::{Day, PlanError, Progress, Waypoint, atlas::Atlas};
use crate::{
    problem::Time,
    travel::Walker,
    units::{Clock, DAY, LatLon, LocalDate, MINUTE, Seconds},
};

/// The latest time that a [`Clock`] can be written as.
pub(super) const LAST_MINUTE: Seconds = 2 * DAY - MINUTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Over,
    Begun,
    Ahead,
}

pub(super) struct Frame {
    atlas: Rc<Atlas>,
    pub date: LocalDate,
    pub phase: Phase,
    pub start: Waypoint,
    pub end: Option<Waypoint>,
    /// Where and when the rest of the day begins: the start, unless it is begun.
    pub here: Waypoint,
    pub now: Time,
    pub from: Time,
    pub until: Time,
}

impl Frame {
    pub fn all(atlas: &Rc<Atlas>, days: &[Day], progress: Option<&Progress>) -> Vec<Frame> {
        let meta = &atlas.city.meta;
        let mut base = Waypoint::named(&meta.centre_name, meta.centre);
        let frame = |day: &Day| {
            let start = day.start.clone().unwrap_or_else(|| base.clone());
            base = day.end.clone().unwrap_or_else(|| start.clone());
            let mut frame = Frame {
                atlas: Rc::clone(atlas),
                date: day.date,
                phase: Phase::Ahead,
                here: start.clone(),
                start,
                end: (!day.open_end).then(|| base.clone()),
                now: day.from.0,
                from: day.from.0,
                until: day.last_minute().0,
            };
            frame.until = frame.time(day.last_minute().0).max(frame.from);
            // Where the clocks skip the day's last minute, it ends before they do.
            while frame.until > frame.from && frame.clock(frame.until) > day.last_minute() {
                frame.until -= MINUTE;
            }
            progress.into_iter().for_each(|progress| frame.advance(progress));
            frame
        };
        days.iter().map(frame).collect()
    }

    fn advance(&mut self, progress: &Progress) {
        if self.date < progress.date {
            self.phase = Phase::Over;
        } else if self.date == progress.date {
            self.phase = Phase::Begun;
            self.here = progress.at.clone();
            self.now = self.time(progress.now.0);
        }
    }

    pub fn check_ends(
        &self,
        walker: Walker,
        can_ride: impl Fn([LatLon; 2]) -> bool,
    ) -> Result<(), PlanError> {
        let refuse = |which| move |cause| PlanError::Waypoint { date: self.date, which, cause };
        let here = if self.phase == Phase::Begun { "present position" } else { "start" };
        self.atlas.router(walker).snap(self.here.at()).map_err(refuse(here))?;
        let Some(end) = &self.end else { return Ok(()) };
        match self.atlas.walk(walker, self.here.at(), end.at()) {
            Err(cause) if !can_ride([self.here.at(), end.at()]) => Err(refuse("end")(cause)),
            _ => Ok(()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// The problem's time when the wall clock shows `clock`.
    pub fn time(&self, clock: Seconds) -> Time {
        (self.from + self.atlas.city.meta.zone.elapsed(self.date.0, self.from, clock)).max(0)
    }

    pub fn clock(&self, time: Time) -> Clock {
        let zone = &self.atlas.city.meta.zone;
        let elapsed = time.min(3 * DAY) - self.from;
        Clock(zone.clock_after(self.date.0, self.from, elapsed).clamp(0, LAST_MINUTE))
    }

    pub fn unix(&self, time: Time) -> i64 {
        let from = self.atlas.city.meta.zone.utc(self.date.0, self.from);
        from.and_utc().timestamp() + i64::from(time.min(3 * DAY) - self.from)
    }
}
