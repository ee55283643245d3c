//! A request in the hands of a recipe.

use std::{collections::BTreeMap, rc::Rc};

use super::{Advice, Adviser, Extent, Query, Sources};
use crate::{
    city::{Category, City, Place},
    mining::{Archive, Past},
    plan::{CategoryLimit, PlanError, Planner, Request, Sequence, SequenceStep, Waypoint},
    solve::Solver,
    taste::{Interests, Profile, Taste, Topic, models},
    units::LatLon,
};

pub(super) const NO_SIGHTS: &str = "The city has no sights for it to choose among.";
/// The score, at neutral interest, of the place that a method likes best.
const BEST_SCORE: f64 = 12_000.0;
/// The share of that score which is left to a place of which a method knows nothing.
const UNKNOWN: f64 = 0.02;
/// The share of their score which is left to places off a method's own route. They fill spare time.
const OFF_ROUTE: f64 = 0.15;
/// How many of the map's best places have their scores replaced. The rest are too minor to matter.
const RIVALS: usize = 300;
/// A visit known from one photo lasts no time at all, so shorter stays are not believed.
const SHORTEST_STAY_MINUTES: f64 = 5.0;
const LONGEST_STAY_MINUTES: f64 = 240.0;

pub struct Shaping<'a> {
    /// For trial plans of `request`.
    pub planner: &'a Planner,
    /// The traveller's own wishes at first, less the name of the method.
    pub request: Request,
    pub profile: &'a Profile,
    pub solver: Solver,
    pub(super) notes: Vec<String>,
    sources: &'a Sources,
}

impl<'a> Shaping<'a> {
    pub(super) fn new(
        planner: &'a Planner,
        request: &Request,
        profile: &'a Profile,
        sources: &'a Sources,
    ) -> Shaping<'a> {
        let request = Request { method: None, ..request.clone() };
        Shaping { planner, request, profile, solver: Solver::Auto, notes: Vec::new(), sources }
    }

    pub fn city(&self) -> &'a City {
        self.planner.city()
    }

    /// Whole sentences for the itinerary, such as what stood in for data that the city lacks.
    pub fn note(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.notes.contains(&text) {
            self.notes.push(text);
        }
    }

    /// The profile's, overruled by the request's.
    pub fn interests(&self) -> Interests {
        self.profile.interests.overruled_by(&self.request.interests)
    }

    /// Multiplies the score of a place.
    pub fn favour(&mut self, id: &str, factor: f64) {
        let appeal = self.request.appeal.entry(id.to_owned()).or_insert(1.0);
        *appeal = (f64::from(*appeal) * factor * 1000.0).clamp(0.0, 1e6).ceil() as f32 / 1000.0;
    }

    /// Plans by an adviser's scores, stays, quotas, order and solver.
    pub fn follow(&mut self, adviser: Adviser) -> Result<(), PlanError> {
        let (archive, query) = self.consult()?;
        self.take(&archive, &query, &adviser(archive.whole(), &query));
        Ok(())
    }

    /// The best visits to be had, whose places have the city's ids and categories, and the trip as
    /// a query about them. A note says where they are from.
    pub fn consult(&mut self) -> Result<(Rc<Archive>, Query), PlanError> {
        let (history, visitor, source) = self.sources.for_trip(self);
        if history.pois.is_empty() {
            return Err(PlanError::Method(NO_SIGHTS.to_owned()));
        }
        self.note(source);
        let nearest = |at: LatLon| {
            let metres = |&poi: &usize| history.pois[poi].at.metres_to(at);
            (0..history.pois.len()).min_by(|a, b| metres(a).total_cmp(&metres(b))).unwrap_or(0)
        };
        let days = &self.request.days;
        let start = days[0].start.as_ref().map_or(self.city().meta.centre, Waypoint::at);
        let end = days.iter().rev().find_map(|day| day.end.as_ref().or(day.start.as_ref()));
        let query = Query {
            visitor: Some(visitor),
            start: nearest(start),
            end: nearest(end.map_or(start, Waypoint::at)),
            extent: Extent::Seconds(days.iter().map(|day| day.last_minute().0 - day.from.0).sum()),
            when: days[0].date.0.and_time(chrono::NaiveTime::MIN).and_utc().timestamp()
                + i64::from(days[0].from.0),
            seed: self.request.seed,
        };
        Ok((Rc::new(Archive::new(Rc::new(history))), query))
    }

    /// The city's place for each of those that [`Shaping::consult`] gave.
    pub fn places_of(&self, past: Past) -> Vec<&'a Place> {
        let by_id: BTreeMap<&str, &Place> =
            self.city().places.iter().map(|p| (&*p.id, p)).collect();
        past.pois().iter().map(|poi| by_id[poi.id.as_str()]).collect()
    }

    /// Where the traveller has spoken, of a visit's length, a limit or an order, their word stands.
    pub fn take(&mut self, archive: &Archive, query: &Query, advice: &Advice) {
        let past = archive.whole();
        self.solver = advice.solver;
        let mut shares = models::scaled(advice.scores.clone());
        if let Some(route) = &advice.route {
            for (poi, share) in shares.iter_mut().enumerate() {
                *share =
                    if route.contains(&poi) { (1.0 + *share) / 2.0 } else { *share * OFF_ROUTE };
            }
        }
        // Advisers take the places nearest the trip's ends as given, but here they must earn a visit.
        let popularity = models::scaled(models::popularity(past));
        query.ends().into_iter().for_each(|end| shares[end] = shares[end].max(popularity[end]));
        let ids = || past.pois().iter().map(|poi| poi.id.as_str());
        self.score(&ids().zip(shares).collect());
        for (id, seconds) in ids().zip(advice.stays.iter().flatten()) {
            let minutes = (seconds / 60.0).min(LONGEST_STAY_MINUTES).round();
            if minutes >= SHORTEST_STAY_MINUTES {
                self.request.minutes.entry(id.to_owned()).or_insert(minutes as u16);
            }
        }
        let topic = |category: usize| past.categories()[category].parse::<Topic>().ok();
        let interests = self.interests();
        let is_liked = |topic: &Topic| interests.0.get(topic).is_none_or(|&stars| stars > 0.0);
        for quota in &advice.quotas {
            let is_free = |topic: &Topic| self.request.limits.iter().all(|l| l.category != *topic);
            if let Some(category) = topic(quota.category).filter(is_free).filter(is_liked) {
                let (least, most) = (quota.least, quota.most);
                self.request.limits.push(CategoryLimit {
                    category,
                    least,
                    most,
                    per_day: most.is_some(),
                });
            }
        }
        let step = |topic| SequenceStep { any_of: vec![topic], optional: true, after: None };
        let steps: Vec<_> = advice.order.iter().copied().filter_map(topic).map(step).collect();
        if !steps.is_empty() {
            self.request.sequence.get_or_insert(Sequence { steps, date: None, only: false });
        }
    }

    /// Puts a method's scores, from 0 to 1 by place id, where those from the map's fame were. The
    /// traveller's stars still multiply them.
    pub(super) fn score(&mut self, shares: &BTreeMap<&str, f64>) {
        let usual = |place: &Place| f64::from(Taste::default().score(place).max(1));
        let mut places: Vec<&Place> = self.city().places.iter().collect();
        places.sort_by_cached_key(|place| std::cmp::Reverse(usual(place) as i64));
        for (rank, place) in places.into_iter().enumerate() {
            let factor = |share: f64| share.max(UNKNOWN) * BEST_SCORE / usual(place);
            match shares.get(place.id.as_str()) {
                Some(&share) => self.favour(&place.id, factor(share)),
                None if rank < RIVALS
                    && place.category() != Category::Food
                    && factor(0.0) < 1.0 =>
                {
                    self.favour(&place.id, factor(0.0));
                }
                None => {}
            }
        }
    }
}
