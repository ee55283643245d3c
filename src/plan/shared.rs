//! A trip without all that its city can work out again: small enough for a link.

use serde::{Deserialize, Serialize};

use super::{
    Edit, OwnPlace, PlanError, Planner, Progress, Request, Stop, Trip,
    brief::Break,
    is_default,
    offer::Role,
    sketch::{Entry, Sketch, entries},
    validate::at_most,
};
use crate::{
    city::Kind,
    taste::{Profile, Topic},
    units::LocalDate,
};

const MAX_STOPS: usize = 1500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SharedTrip {
    pub city: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    request: Request,
    #[serde(default, skip_serializing_if = "is_default")]
    profile: Profile,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    progress: Option<Progress>,
    days: Vec<SharedDay>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    yardsticks: Vec<super::Yardstick>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SharedDay {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    done: Vec<Stop>,
    stops: Vec<SharedStop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SharedStop {
    id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    how: How,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step: Option<u8>,
    /// Name, kind, latitude and longitude, for a reader whose map lacks the place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    is: Option<(String, Kind, f32, f32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum How {
    #[default]
    Inside,
    Outside,
    Passing,
    Booked,
    Meal(u8),
    Rest(u8),
}

impl How {
    fn of(role: Role) -> How {
        match role {
            Role::Inside => How::Inside,
            Role::Outside => How::Outside,
            Role::Passing => How::Passing,
            Role::Booked(_) => How::Booked,
            Role::Pause(Break::Meal(meal)) => How::Meal(meal),
            Role::Pause(Break::Rest(rest)) => How::Rest(rest),
        }
    }

    fn role(self, date: LocalDate) -> Role {
        match self {
            How::Inside => Role::Inside,
            How::Outside => Role::Outside,
            How::Passing => Role::Passing,
            How::Booked => Role::Booked(date),
            How::Meal(meal) => Role::Pause(Break::Meal(meal)),
            How::Rest(rest) => Role::Pause(Break::Rest(rest)),
        }
    }
}

impl SharedTrip {
    /// The profile that it was planned for, with the trip's own interests.
    #[cfg(feature = "import")]
    pub fn tastes(self) -> Profile {
        let interests = self.profile.interests.overruled_by(&self.request.interests);
        Profile { interests, ..self.profile }
    }

    /// The profile's name and its list of places visited elsewhere stay at home.
    pub fn of(trip: &Trip) -> SharedTrip {
        let days = trip.itinerary.days.iter().map(|day| {
            let shared = |entry: Entry| {
                let stop = day.stops.iter().find(|stop| Some(&stop.key) == entry.key.as_ref());
                let is = stop
                    .map(|stop| (stop.name.clone(), stop.kind, stop.lat as f32, stop.lon as f32));
                SharedStop { id: entry.place, how: How::of(entry.role), step: entry.step, is }
            };
            let mut done: Vec<Stop> = day.stops.iter().filter(|stop| stop.done).cloned().collect();
            done.iter_mut().for_each(|stop| stop.leg.path.clear());
            SharedDay { done, stops: entries(day).into_iter().map(shared).collect() }
        });
        SharedTrip {
            city: trip.city.clone(),
            name: trip.name.clone(),
            request: trip.request.clone(),
            profile: trip.profile.for_sharing(),
            progress: trip.progress.clone(),
            days: days.collect(),
            yardsticks: trip.yardsticks.clone(),
        }
    }
}

impl Planner {
    /// The same stops in the same order, timed on this city's streets.
    pub fn open(&self, shared: &SharedTrip) -> Result<Trip, PlanError> {
        let SharedTrip { city, name, request, profile, progress, days, yardsticks } =
            shared.clone();
        at_most("stops", days.iter().map(|day| day.stops.len() + day.done.len()).sum(), MAX_STOPS)?;
        if days.len() != request.days.len() {
            return Err(PlanError::Mismatched);
        }
        let mut sketch = Sketch::new(&self.atlas, &Trip::default())?;
        sketch.trip =
            Trip { name, city, request, profile, progress, yardsticks, ..Trip::default() };
        for (day, asked) in days.into_iter().zip(&shared.request.days) {
            let entry = |stop: &SharedStop| Entry {
                step: stop.step,
                ..Entry::new(&stop.id, stop.how.role(asked.date))
            };
            sketch.layout.push(day.stops.iter().map(entry).collect());
            sketch.done.push(day.done);
            for SharedStop { id, is, .. } in day.stops {
                let Some((name, kind, lat, lon)) = is else { continue };
                let (name, category) = (Some(name), Some(Topic::Kind(kind)));
                let (lat, lon) = (Some(lat.into()), Some(lon.into()));
                sketch.adopt(OwnPlace { id, name, category, lat, lon, ..OwnPlace::default() });
            }
        }
        sketch.match_bookings();
        let prepared = self.prepare_sketch(sketch, &Edit::Retime)?;
        self.finish(&prepared, &[])
    }
}
