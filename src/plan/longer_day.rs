//! The remedies that lengthen a day.

use super::{
    Edit, Remedy,
    case::{Case, Trial},
    frame::{LAST_MINUTE, Phase},
    offer::Role,
    words::duration,
};
use crate::units::{Clock, HOUR, MINUTE, Seconds};

const LONGEST_STRETCH: Seconds = 4 * HOUR;
const EARLIER_STARTS: [Seconds; 4] = [15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR];
const TIGHTER_TRIES: usize = 2;
const CLOSE_ENOUGH: Seconds = 20 * MINUTE;
pub(super) const ROUNDING: Seconds = 5 * MINUTE;

impl Case<'_> {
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
    pub fn finish_later(&self) -> Option<Remedy> {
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

    pub fn start_earlier(&self) -> Option<Remedy> {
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
}
