//! What no longer holds in a saved trip, now that the map may have changed.

use serde::Serialize;

use super::{
    Leg, Mode, NoteKind, Planner, Ride, Stop, Trip, Visit, brief::Brief, rides::Piece,
    sketch::Sketch, words::duration,
};
use crate::{
    city::Certainty,
    problem::NEVER,
    units::{Clock, LatLon, MINUTE, Seconds},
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
            // Timetables are searched for many legs at once.
            let places = plan
                .stops
                .iter()
                .filter(|stop| !stop.done)
                .filter_map(|stop| brief.places.find(&stop.id));
            let doors = places
                .map(|place| brief.places[place].door())
                .chain(frame.end.iter().map(|end| end.at()));
            let legs = doors.scan(here, |from, to| Some([std::mem::replace(from, to), to]));
            brief.departures(day, &legs.collect::<Vec<_>>());
            for stop in plan.stops.iter().filter(|stop| !stop.done) {
                let Some(place) = brief.places.find(&stop.id) else { continue };
                let is_own =
                    trip.request.places.iter().any(|own| own.id == stop.id && own.lat.is_some());
                let is_gone = !is_own && self.atlas.index_of(&stop.id).is_none();
                let door = brief.places[place].door();
                let faults = [
                    is_gone.then(|| "It is no longer on the map.".to_owned()),
                    brief.stop_fault(place, day, stop),
                    brief.leg_fault(day, [here, door], &stop.leg, stop.arrive, stop.wait_minutes),
                ];
                let flag = |text| Flag {
                    day: Some(day),
                    stop: Some(stop.key.clone()),
                    text: format!("{}: {text}", stop.name),
                };
                flags.extend(faults.into_iter().flatten().map(flag));
                here = door;
            }
            let back = frame.end.as_ref().and_then(|end| {
                brief.leg_fault(day, [here, end.at()], &plan.way_back, plan.finish, 0)
            });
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

    fn leg_fault(
        &self,
        day: usize,
        ends: [LatLon; 2],
        leg: &Leg,
        arrive: Clock,
        spare_minutes: i32,
    ) -> Option<String> {
        let (arrive, takes) =
            (self.frames[day].time(arrive.0), leg.minutes.clamp(0, 1 << 16) * MINUTE);
        let (is_ridden, leave) = (!leg.rides.is_empty(), (arrive - takes).max(0));
        if is_ridden && leg.passes.iter().any(|sight| sight.via) {
            return None;
        }
        let way = self.way(day, ends, leave);
        if way.seconds >= NEVER {
            let is_known = leg.notes.iter().any(|note| note.kind == NoteKind::Broken);
            return (!is_known).then(|| "The map no longer has a way there.".to_owned());
        }
        if is_ridden && leg.mode == Mode::Transit {
            let pieces = self.pieces(day, ends, way, &[]);
            let is_gone = |old: &&Ride| {
                let is_it = |new: &Ride| {
                    (&new.line, &new.from, new.depart) == (&old.line, &old.from, old.depart)
                };
                !pieces.iter().any(|piece| matches!(piece, Piece::Ride(new, _) if is_it(new)))
            };
            if let Some(Ride { line, depart, .. }) = leg.rides.iter().find(is_gone) {
                return Some(format!("Line {line} at {depart} is no longer the way there."));
            }
        }
        let longer =
            (way.arrive() - leave - takes).saturating_sub(spare_minutes.saturating_mul(MINUTE));
        (longer >= LONGER).then(|| format!("The way there now takes {} longer.", duration(longer)))
    }
}
