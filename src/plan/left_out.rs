//! The places that a trip lacks, each with its reason and its remedies.

use super::{
    Edit, LeftOut, PlanError, Planner, Remedy, Stop, Trip,
    case::Case,
    model::{Model, Pool},
    offer::Role,
    rules::Meaning,
    sketch::Sketch,
    words::{listed, uncapitalised},
};
use crate::problem::Tour;

/// So many left-out places get their remedies with the plan; the rest when asked.
const EAGER: usize = 3;

impl Planner {
    /// Why a place is not in a trip, and what would bring it in.
    pub fn why_not(&self, trip: &Trip, id: &str) -> Result<LeftOut, PlanError> {
        let sketch = Sketch::new(&self.atlas, trip)?;
        let place = sketch.brief()?.places.require(id)?;
        let model = sketch.model(Pool::Only(&[place]))?;
        if let Some(vetoed) = sketch.vetoed(&model, id) {
            return Ok(vetoed);
        }
        let unmet =
            model.unmet_wants(&model.standing)?.into_iter().find(|&(unmet, _)| unmet == place);
        let is_it = sketch.same_as(id);
        let is_stop = |stop: &Stop| {
            is_it(&stop.id) && stop.rest.is_none() && stop.visit == super::Visit::Inside
        };
        let day = trip.itinerary.days.iter().find(|day| day.stops.iter().any(is_stop));
        if let (None, Some(day)) = (unmet, day) {
            return Ok(model.left_out(
                place,
                format!("It is in the plan, on {}.", day.date.in_words()),
                Vec::new(),
            ));
        }
        let role = unmet.map_or(Role::Inside, |(_, role)| role);
        self.explain(&sketch, &model, &model.standing, (place, role), true)
    }

    /// Lists the must-sees, pins and bookings that `tour` lacks.
    pub(super) fn account_for_the_wanted(
        &self,
        trip: &mut Trip,
        model: &Model,
        tour: &Tour,
    ) -> Result<(), PlanError> {
        let unmet = model.unmet_wants(tour)?;
        let mut left_out: Vec<LeftOut> = Vec::new();
        if !unmet.is_empty() {
            let sketch = Sketch::new(&self.atlas, trip)?;
            for (index, &want) in unmet.iter().enumerate() {
                left_out.push(self.explain(&sketch, model, tour, want, index < EAGER)?);
            }
        }
        for id in trip.request.wanted().filter(|id| model.brief.places.find(id).is_none()) {
            let reason = "It is no longer on the map.".to_owned();
            left_out.push(LeftOut {
                id: id.clone(),
                name: id.clone(),
                cause: reason.clone(),
                reason,
                remedies: Vec::new(),
            });
        }
        // Releasing a place would also end its bookings that hold.
        let is_absent =
            |out: &&LeftOut| trip.itinerary.stops().all(|stop| stop.id != out.id || !stop.booked);
        let given_up: Vec<&LeftOut> = left_out.iter().filter(is_absent).collect();
        trip.itinerary.conflict = (!given_up.is_empty()).then(|| Remedy {
            text: format!("Give up {}", listed(given_up.iter().map(|out| &out.name), "and")),
            edit: Edit::All {
                edits: given_up.iter().map(|out| Edit::Release { place: out.id.clone() }).collect(),
            },
        });
        trip.itinerary.left_out = left_out;
        Ok(())
    }

    fn explain(
        &self,
        sketch: &Sketch,
        model: &Model,
        tour: &Tour,
        (place, role): (usize, Role),
        with_remedies: bool,
    ) -> Result<LeftOut, PlanError> {
        let review = model.review(tour)?;
        let case = Case { planner: self, sketch, model, review, place, role };
        let remedies = if with_remedies { case.remedies() } else { Vec::new() };
        Ok(model.left_out(place, model.why_absent(tour, place, role), remedies))
    }
}

impl Model {
    fn unmet_wants(&self, tour: &Tour) -> Result<Vec<(usize, Role)>, PlanError> {
        let unmet = self.review(tour)?.unmet.into_iter().map(|unmet| self.meanings[unmet.set]);
        let want = |meaning| {
            if let Meaning::Wanted { place, role } = meaning { Some((place, role)) } else { None }
        };
        Ok(unmet.filter_map(want).collect())
    }

    fn left_out(&self, place: usize, cause: String, remedies: Vec<Remedy>) -> LeftOut {
        let mut reason = cause.clone();
        if !remedies.is_empty() {
            let ways = remedies.iter().map(|remedy| uncapitalised(&remedy.text));
            reason = format!("{reason} It fits if you {}.", ways.collect::<Vec<_>>().join(", or "));
        }
        LeftOut {
            id: self.brief.id(place).to_owned(),
            name: self.brief.name(place).to_owned(),
            reason,
            cause,
            remedies,
        }
    }
}
