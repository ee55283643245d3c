//! Places to add by hand: the best next stops, and what lies round a stop.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{
    Edit, PlanError, Planner, Trip,
    brief::Brief,
    insertion::Insertion,
    model::{Model, Pool},
    offer::Role,
    rules::Meaning,
    sketch::Sketch,
    words::duration,
};
use crate::{
    city::{Category, Kind},
    problem::Review,
    units::{Arrange, LatLon, MINUTE, Seconds},
};

/// No more places than this are weighed or listed.
const MOST_CANDIDATES: usize = 60;
/// Each stop costs this much besides its own time, so that statues do not lead the list.
const OVERHEAD: Seconds = 15 * MINUTE;
const HALVING_METRES: f64 = 800.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub category: Category,
    pub lat: f64,
    pub lon: f64,
    /// In a straight line, from the stop asked about or the day's last one.
    pub metres: i32,
    /// The visit and the further walking; 0 if it cannot be visited that day.
    pub added_minutes: i32,
    /// Nothing has to make room for it.
    pub fits: bool,
    pub text: String,
    pub edit: Edit,
}

impl Planner {
    /// The best stops to add to a day, after its last one where they can be.
    pub fn suggest(
        &self,
        trip: &Trip,
        day: usize,
        limit: usize,
    ) -> Result<Vec<Suggestion>, PlanError> {
        let sketch = Sketch::new(&self.atlas, trip)?;
        sketch.check_day(day)?;
        let brief = sketch.brief()?;
        let last = trip.itinerary.days[day]
            .stops
            .last()
            .map_or(brief.frames[day].here.at(), |stop| stop.at());
        let mut places = unplanned(&brief, trip);
        places.retain(|&place| brief.is_attractive(place) || brief.wants.contains_key(&place));
        places.arrange(|&place| {
            let far = last.metres_to(brief.places[place].at) / HALVING_METRES;
            -f64::from(brief.score(place)) / (1.0 + far)
        });
        places.arrange(|place| f64::from(!brief.wants.contains_key(place)));
        places.truncate(limit.saturating_mul(2).saturating_add(15).min(MOST_CANDIDATES));
        let mut weighed = Scales::new(&sketch, &places, day, last)?.weigh_all(&places, true);
        weighed.retain(|(suggestion, _)| suggestion.added_minutes > 0);
        weighed.arrange(|&(_, merit)| -(merit.1 as f64));
        weighed.arrange(|&(_, merit)| -(merit.0 as f64));
        weighed.arrange(|(suggestion, _)| f64::from(!suggestion.fits));
        Ok(weighed.into_iter().map(|(suggestion, _)| suggestion).take(limit).collect())
    }

    /// What lies within a radius of a stop, nearest first, with what it would cost that day.
    pub fn near(
        &self,
        trip: &Trip,
        stop: &str,
        radius_metres: f64,
    ) -> Result<Vec<Suggestion>, PlanError> {
        let sketch = Sketch::new(&self.atlas, trip)?;
        let (day, position) =
            trip.itinerary.find(stop).ok_or_else(|| PlanError::UnknownStop(stop.to_owned()))?;
        sketch.check_day(day)?;
        let (brief, centre) = (sketch.brief()?, trip.itinerary.days[day].stops[position].at());
        let mut places = unplanned(&brief, trip);
        places.retain(|&place| centre.metres_to(brief.places[place].at) <= radius_metres);
        places.arrange(|&place| -f64::from(brief.score(place)));
        places.arrange(|&place| f64::from(!brief.is_attractive(place)));
        places.truncate(MOST_CANDIDATES);
        let weighed = Scales::new(&sketch, &places, day, centre)?.weigh_all(&places, false);
        let mut near: Vec<Suggestion> =
            weighed.into_iter().map(|(suggestion, _)| suggestion).collect();
        near.arrange(|suggestion| suggestion.metres.into());
        Ok(near)
    }
}

fn unplanned(brief: &Brief, trip: &Trip) -> Vec<usize> {
    let stops = trip.itinerary.stops().filter(|stop| stop.rest.is_none());
    let planned: BTreeSet<usize> = stops.filter_map(|stop| brief.places.find(&stop.id)).collect();
    let is_booked =
        |place: &usize| brief.wants.get(place).is_some_and(|want| !want.bookings.is_empty());
    (0..brief.places.count())
        .filter(|p| !planned.contains(p) && !brief.never.contains(p) && !is_booked(p))
        .collect()
}

/// One day as it stands, to try places against.
struct Scales {
    model: Model,
    before: Review,
    day: usize,
    centre: LatLon,
}

impl Scales {
    fn new(
        sketch: &Sketch,
        places: &[usize],
        day: usize,
        centre: LatLon,
    ) -> Result<Scales, PlanError> {
        let mut model = sketch.model(Pool::Only(places))?;
        // How many stops are too many is for the traveller to say here, and a place that is
        // only passed so far may still become a stop.
        for (set, meaning) in model.problem.sets.iter_mut().zip(&model.meanings) {
            match meaning {
                Meaning::Stops => set.nodes.clear(),
                Meaning::Once => set.most = None,
                _ => {}
            }
        }
        let before = model.review(&model.standing)?;
        Ok(Scales { model, before, day, centre })
    }

    /// Each with its merit: the wishes that it meets, then its gain for the time that it takes.
    fn weigh_all(&self, places: &[usize], prefers_last: bool) -> Vec<(Suggestion, (i64, i64))> {
        let weigh = |&place: &usize| {
            let best = self.insertion(place, prefers_last);
            let merit = best.as_ref().map_or((0, 0), |best| {
                let (before, after) = (self.before.rating, best.review.rating);
                let gain =
                    (after.worth - before.worth) * 1000 / i64::from(self.added(best) + OVERHEAD);
                (before.shortfall - after.shortfall, gain)
            });
            (self.suggestion(place, best.as_ref()), merit)
        };
        places.iter().map(weigh).collect()
    }

    fn insertion(&self, place: usize, prefers_last: bool) -> Option<Insertion> {
        let (model, day, tour) = (&self.model, self.day, &self.model.standing);
        let nodes = model.nodes_where(|offer| {
            offer.place == place
                && matches!(offer.role, Role::Inside | Role::Outside)
                && model.brief.obstacle_on(place, offer.role, day).is_none()
        });
        let last = nodes.iter().filter(|_| prefers_last);
        let mut last =
            last.filter_map(|&node| model.insertion(tour, node, day, tour.routes[day].len()));
        let is_prompt = |last: &Insertion| {
            let visit = last.review.timelines[day].visits[last.index];
            last.breaks_no_more_than(&self.before) && visit.begin - visit.arrive <= OVERHEAD
        };
        last.find(is_prompt).or_else(|| model.best_insertion(tour, &nodes, [day]))
    }

    fn added(&self, insertion: &Insertion) -> Seconds {
        let walking =
            (insertion.review.rating.travel - self.before.rating.travel).clamp(0, 1 << 20);
        walking as Seconds + self.model.problem.nodes[insertion.node].service
    }

    fn suggestion(&self, index: usize, best: Option<&Insertion>) -> Suggestion {
        let (brief, place) = (&self.model.brief, &self.model.brief.places[index]);
        let fitting = best.filter(|best| best.breaks_no_more_than(&self.before));
        let outside = best.is_some_and(|best| self.model.offers[best.node].role == Role::Outside);
        let text = match best {
            Some(best) => {
                let look = if outside { ", seen from outside" } else { "" };
                let room = if fitting.is_some() { "" } else { ": something else would have to go" };
                format!("Adds {}{look}{room}.", duration(self.added(best)))
            }
            None => brief
                .obstacle_on(index, Role::Inside, self.day)
                .or_else(|| brief.obstacle(index, Role::Inside))
                .unwrap_or_default(),
        };
        let (id, position) =
            (brief.id(index).to_owned(), fitting.map(|best| self.model.stops_before(best)));
        Suggestion {
            edit: Edit::Add { place: id.clone(), day: Some(self.day), position, outside },
            id,
            name: brief.name(index).to_owned(),
            kind: place.kind,
            category: place.category(),
            lat: place.at.lat,
            lon: place.at.lon,
            metres: self.centre.metres_to(place.at).round() as i32,
            added_minutes: best.map_or(0, |best| self.added(best) / MINUTE),
            fits: fitting.is_some(),
            text,
        }
    }
}
