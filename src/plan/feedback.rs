//! What a traveller's edits teach their profile.

use super::{Stop, Trip, Visit};
use crate::taste::{Lesson, LessonSource, Topic};

/// A removal may be for lack of time, so it counts as two stars and no fewer.
const REMOVAL_STARS: f32 = 2.0;
/// A visit within this many minutes of its plan went as planned.
const SLACK_MINUTES: i32 = 5;

impl Trip {
    /// From the stops that were removed or left since `before`, which is this trip one edit ago.
    pub fn lessons_since(&self, before: &Trip) -> Vec<Lesson> {
        let days = before.itinerary.days.iter();
        let stops = days.flat_map(|day| day.stops.iter().map(|stop| (day.date, stop)));
        let lesson = |(date, old): (_, &Stop)| {
            let about = |source, lean| Lesson {
                place: Some(old.id.clone()),
                ..Lesson::new(source, &old.name, Topic::Kind(old.kind), lean)
            };
            if self.request.never.contains(&old.id) && !before.request.never.contains(&old.id) {
                return Some(about(LessonSource::Removal, Lesson::lean_of(REMOVAL_STARS)));
            }
            let new = self.itinerary.stops().find(|new| new.key == old.key && new.done)?;
            let stretch = new.minutes as f32 / old.minutes as f32;
            let is_telling = old.visit == Visit::Inside
                && (new.minutes - old.minutes).abs() > SLACK_MINUTES
                && Lesson::STRETCHES.contains(&stretch);
            // The plan's length already held what had been learned.
            let first = before.request.days.first()?.date;
            let usual = stretch * before.profile.stretch(old.kind, first);
            is_telling.then(|| Lesson {
                stretch: Some(usual.clamp(*Lesson::STRETCHES.start(), *Lesson::STRETCHES.end())),
                date: Some(date),
                ..about(LessonSource::TimeSpent, libm::log2f(stretch).clamp(-1.0, 1.0))
            })
        };
        stops.filter(|(_, stop)| !stop.done && stop.rest.is_none()).filter_map(lesson).collect()
    }
}
