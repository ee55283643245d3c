//! What no longer holds in a saved trip, now that the map may have changed.

use serde::Serialize;

use super::{
    Leg, NoteKind, Planner, Stop, Trip, Visit, brief::Brief, sketch::Sketch, tables::whole_minutes,
    words::duration,
};
use crate::{
    city::Certainty,
    units::{LatLon, MINUTE, Seconds},
};

/// Maps are redrawn all the time: smaller differences are no news.
const MOVED_METRES: f64 = 100.0;
const LONGER: Seconds = 3 * MINUTE;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Flag {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<usize>,
    /// A stop's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<String>,
    pub text: String,
}

impl Planner {
    /// Empty if everything still holds. The trip itself is left as it was saved.
    pub fn recheck(&self, trip: &Trip) -> Vec<Flag> {
        let brief = match Sketch::new(&self.atlas, trip).and_then(|sketch| sketch.brief()) {
            Ok(brief) => brief,
            Err(cause) => {
                return vec![Flag {
                    day: None,
                    stop: None,
                    text: format!("This trip cannot be changed: {cause}."),
                }];
            }
        };
        let mut flags = Vec::new();
        for (day, frame) in brief.days_left() {
            let plan = &trip.itinerary.days[day];
            let mut here = frame.here.at();
            for stop in plan.stops.iter().filter(|stop| !stop.done) {
                let Some(place) = brief.places.find(&stop.id) else { continue };
                let is_own =
                    trip.request.places.iter().any(|own| own.id == stop.id && own.lat.is_some());
                let is_gone = !is_own && self.atlas.index_of(&stop.id).is_none();
                let door = brief.places[place].door();
                let faults = [
                    is_gone.then(|| "It is no longer on the map.".to_owned()),
                    brief.stop_fault(place, day, stop),
                    brief.leg_fault([here, door], &stop.leg, stop.wait_minutes),
                ];
                let flag = |text| Flag {
                    day: Some(day),
                    stop: Some(stop.key.clone()),
                    text: format!("{}: {text}", stop.name),
                };
                flags.extend(faults.into_iter().flatten().map(flag));
                here = door;
            }
            let back = frame
                .end
                .as_ref()
                .and_then(|end| brief.leg_fault([here, end.at()], &plan.way_back, 0));
            flags.extend(back.map(|text| Flag {
                day: Some(day),
                stop: None,
                text: format!("The day's end: {text}"),
            }));
        }
        flags
    }
}

impl Brief {
    fn stop_fault(&self, place: usize, day: usize, stop: &Stop) -> Option<String> {
        let date = self.frames[day].date;
        if self.places[place].at.metres_to(stop.at()) > MOVED_METRES {
            return Some("It has moved on the map.".to_owned());
        }
        if stop.visit == Visit::Outside
            || stop.notes.iter().any(|note| note.kind == NoteKind::Broken)
        {
            return None;
        }
        let opening = self.places.opening(place, date);
        let booking = self.booking(place, date);
        let is_trusted =
            booking.is_some_and(|b| b.despite_hours || opening.certainty != Certainty::Confirmed);
        if !is_trusted && !opening.admits(stop.begin.0, stop.leave.0) {
            return Some(format!(
                "The visit at {} no longer fits. {}",
                stop.begin,
                self.hours_in_words(place, day)
            ));
        }
        (self.bars_wheelchair(place) && booking.is_none())
            .then(|| "It is no longer wheelchair accessible.".to_owned())
    }

    fn leg_fault(&self, [from, to]: [LatLon; 2], leg: &Leg, spare_minutes: i32) -> Option<String> {
        match self.atlas.walk(self.walker, from, to) {
            Ok(walk) => {
                let allowed = leg.minutes.saturating_add(spare_minutes).saturating_mul(MINUTE);
                let longer = whole_minutes(walk.seconds).saturating_sub(allowed);
                (longer >= LONGER)
                    .then(|| format!("The way there now takes {} longer.", duration(longer)))
            }
            Err(_) if leg.notes.iter().any(|note| note.kind == NoteKind::Broken) => None,
            Err(_) => Some("The map no longer has a way there.".to_owned()),
        }
    }
}
