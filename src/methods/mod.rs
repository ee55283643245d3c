//! The survey's systems, each a short recipe over the modules below.
//!
//! To add one, write a `const METHODS: &[Method]` in a file of this folder and list it in
//! [`FAMILIES`].

mod advice;
mod baselines;
mod beam;
mod classic;
mod contextual;
pub mod interest;
mod likely;
mod parties;
mod personal;
mod ranked;
mod routes;
mod services;
mod shaping;
mod sources;
mod timely;
mod tour_groups;
mod wheels;

use std::rc::Rc;

pub use advice::{Advice, Adviser, Extent, MOST_STOPS, Query, Quota, walk_seconds};
pub use ranked::DEFAULT;
use serde::Serialize;
pub use shaping::Shaping;
pub use sources::Sources;

use crate::{
    city::City,
    plan::{PlanError, Planner, Request, Shaped, Shaper},
    taste::Profile,
};

const FAMILIES: &[&[Method]] = &[
    &[DEFAULT],
    baselines::METHODS,
    classic::METHODS,
    personal::METHODS,
    routes::METHODS,
    contextual::METHODS,
    likely::METHODS,
    services::METHODS,
    timely::METHODS,
    parties::METHODS,
    wheels::METHODS,
];

/// Rewrites a request, chooses the solver and says what it did.
pub type Recipe = fn(&mut Shaping) -> Result<(), PlanError>;

#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub name: &'static str,
    /// Of the survey. Empty for our own, and for a baseline.
    pub section: &'static str,
    /// One line, without a full stop.
    pub summary: &'static str,
    pub recipe: Recipe,
    /// How it answers the queries of an evaluation. `None` if its distinctive piece needs what a
    /// history of visits lacks, such as streets or a party.
    pub adviser: Option<Adviser>,
}

/// What `flaneur methods --json` prints of a method.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MethodCard {
    pub name: String,
    pub section: String,
    pub summary: String,
    /// Whether it can be evaluated on a history of visits.
    pub evaluable: bool,
}

impl Method {
    /// In the order of the survey, after our own and the baselines.
    pub fn all() -> Vec<Method> {
        let mut all = FAMILIES.concat();
        all.sort_by_key(|method| method.section);
        all
    }

    pub fn named(name: &str) -> Result<Method, PlanError> {
        let all = Method::all();
        let found = all.iter().find(|method| method.name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            let names = all.iter().map(|method| method.name).collect::<Vec<_>>().join(", ");
            PlanError::Method(format!(
                "there is no method called \"{name}\": choose one of {names}"
            ))
        })
    }

    pub fn card(&self) -> MethodCard {
        MethodCard {
            name: self.name.to_owned(),
            section: self.section.to_owned(),
            summary: self.summary.to_owned(),
            evaluable: self.adviser.is_some(),
        }
    }
}

/// A planner that takes requests which name a method.
pub fn planner(city: City) -> Planner {
    let mut planner = Planner::new(city);
    planner.set_shaper(Rc::new(Sources::default()));
    planner
}

impl Shaper for Sources {
    fn shape(
        &self,
        planner: &Planner,
        request: &Request,
        profile: &Profile,
    ) -> Result<Shaped, PlanError> {
        let method = Method::named(request.method.as_deref().unwrap_or_default())?;
        let mut shaping = Shaping::new(planner, request, profile, self);
        shaping.note(format!("Planned by the method {}. {}.", method.name, method.summary));
        match (method.recipe)(&mut shaping) {
            Err(PlanError::Method(cause)) if cause == shaping::NO_SIGHTS => shaping.note(cause),
            outcome => outcome?,
        }
        let Shaping { request, solver, notes, .. } = shaping;
        request.validate().map(|()| Shaped { request, solver, notes })
    }
}
