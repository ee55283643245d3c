//! Tries an edit that might bring an absent place in, and sees what it costs.

use super::{
    Edit, Planner, Prepared, Remedy, insertion::Damage, model::Model, offer::Role, rules::Meaning,
    sketch::Sketch, words::listed,
};
use crate::problem::Review;

/// One absent place in one trip.
pub(super) struct Case<'a> {
    pub planner: &'a Planner,
    pub sketch: &'a Sketch,
    pub model: &'a Model,
    /// Of the trip as it stands.
    pub review: Review,
    pub place: usize,
    pub role: Role,
}

/// The trip after an edit that brought the place in.
pub(super) struct Trial {
    pub model: Model,
    pub review: Review,
    /// The day that has the place.
    pub day: usize,
    /// The names of the stops that had to go.
    pub lost: Vec<String>,
}

impl Case<'_> {
    pub fn id(&self) -> String {
        self.model.brief.id(self.place).to_owned()
    }

    pub fn add(&self) -> Edit {
        Edit::Add {
            place: self.id(),
            day: None,
            position: None,
            outside: self.role == Role::Outside,
        }
    }

    pub fn then_add(&self, first: impl IntoIterator<Item = Edit>) -> Edit {
        Edit::All { edits: first.into_iter().chain([self.add()]).collect() }
    }

    pub fn prepare(&self, edit: &Edit) -> Option<Prepared> {
        self.planner.prepare_sketch(self.sketch.clone(), edit).ok()
    }

    pub fn attempt(&self, edit: &Edit) -> Option<Trial> {
        self.outcome(self.prepare(edit)?, self.role)
    }

    pub fn outcome(&self, prepared: Prepared, role: Role) -> Option<Trial> {
        let tour = prepared.tour(&prepared.searches.run_all().ok()?).ok()?;
        let model = prepared.model;
        let review = model.review(&tour).ok()?;
        let wanted = Meaning::Wanted { place: model.brief.places.find(&self.id())?, role };
        let day = tour
            .routes
            .iter()
            .position(|day| day.iter().any(|&n| wanted.is_met_by(&model.offers[n])))?;
        let mut lost = Vec::new();
        for (nodes, before) in tour.routes.iter().zip(&self.sketch.before.days) {
            for stop in &before.stops {
                let place = model.brief.places.find(&stop.id);
                match Role::of(stop, before.date) {
                    role @ Role::Pause(pause)
                        if nodes.iter().all(|&n| model.offers[n].role != role) =>
                    {
                        lost.push(model.brief.pause_name(pause).to_lowercase());
                    }
                    Role::Pause(_) => {}
                    _ if tour
                        .visits()
                        .map(|n| &model.offers[n])
                        .any(|o| Some(o.place) == place && !o.role.is_rest()) => {}
                    _ => lost.push(stop.name.clone()),
                }
            }
        }
        Damage::of(&review).is_within(Damage::of(&self.review)).then_some(Trial {
            model,
            review,
            day,
            lost,
        })
    }

    /// The remedy, if it works; its text owns up to any stop that it costs.
    pub fn offer(&self, text: String, edit: Edit, role: Role) -> Option<Remedy> {
        let trial = self.outcome(self.prepare(&edit)?, role)?;
        let cost =
            (!trial.lost.is_empty()).then(|| format!(" and drop {}", listed(&trial.lost, "and")));
        Some(Remedy { text: text + &cost.unwrap_or_default(), edit })
    }
}
