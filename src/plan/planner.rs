//! The way in: one city, and every question that can be asked about a trip in it.

use std::rc::Rc;

use super::{
    Edit, PlanError, Prepared, Request, Trip, atlas::Atlas, places::Places, render::render,
    sketch::Sketch,
};
use crate::{
    city::{City, Place},
    problem::Tour,
    solve::Solver,
    taste::Profile,
};

/// Keep it for as long as the city stays the same: it remembers hours and walks.
///
/// Planning has three steps, so that the middle one can be spread over workers:
/// [`Planner::prepare`], [`super::Searches::run`] for each index, and [`Planner::finish`].
pub struct Planner {
    pub(super) atlas: Rc<Atlas>,
    pub(super) solver: Solver,
    #[cfg(feature = "import")]
    pub(super) shaper: Option<Rc<dyn super::Shaper>>,
}

impl Planner {
    pub fn new(city: City) -> Planner {
        Planner {
            atlas: Rc::new(Atlas::new(city)),
            solver: Solver::default(),
            #[cfg(feature = "import")]
            shaper: None,
        }
    }

    pub fn city(&self) -> &City {
        &self.atlas.city
    }

    /// For fresh plans. Small edits always use `lns`, which can start from the plan as it stands.
    pub fn set_solver(&mut self, solver: Solver) {
        self.solver = solver;
    }

    /// A place as a trip knows it, with its own places and corrections.
    pub fn place(&self, trip: &Trip, id: &str) -> Option<Place> {
        let places = Places::new(&self.atlas, &trip.request.places).ok()?;
        places.find(id).map(|index| places[index].clone())
    }

    /// All three steps, on this thread.
    pub fn plan(&self, request: &Request, profile: &Profile) -> Result<Trip, PlanError> {
        let prepared = self.prepare(request, profile)?;
        self.finish(&prepared, &prepared.searches().run_all()?)
    }

    /// All three steps of an edit, on this thread.
    pub fn apply(&self, trip: &Trip, edit: &Edit) -> Result<Trip, PlanError> {
        let prepared = self.prepare_edit(trip, edit)?;
        self.finish(&prepared, &prepared.searches().run_all()?)
    }

    /// Refuses an id that the city lacks, which in a new request is a slip of the pen.
    pub fn prepare(&self, request: &Request, profile: &Profile) -> Result<Prepared, PlanError> {
        request.validate()?;
        let places = Places::new(&self.atlas, &request.places)?;
        let mut ids = request.wanted().chain(&request.never).chain(request.minutes.keys());
        ids.try_for_each(|id| places.require(id).map(drop))?;
        let mut ids = request.group.iter().flat_map(super::Party::places);
        ids.try_for_each(|id| places.require(id).map(drop))?;
        let (request, profile) = (Box::new(request.clone()), Box::new(profile.clone()));
        self.prepare_edit(&Trip::default(), &Edit::Wishes { request, profile })
    }

    pub fn prepare_edit(&self, trip: &Trip, edit: &Edit) -> Result<Prepared, PlanError> {
        self.prepare_sketch(Sketch::new(&self.atlas, trip)?, edit)
    }

    pub(super) fn prepare_sketch(
        &self,
        mut sketch: Sketch,
        edit: &Edit,
    ) -> Result<Prepared, PlanError> {
        let next = sketch.edit(edit)?;
        let solver = self.shape(&mut sketch, edit)?;
        Prepared::new(sketch, next, solver)
    }

    #[cfg(not(feature = "import"))]
    fn shape(&self, sketch: &mut Sketch, _: &Edit) -> Result<Solver, PlanError> {
        sketch.trip.shaped.clear();
        sketch.trip.request.method.is_none().then_some(self.solver).ok_or(PlanError::NoMethods)
    }

    /// `tours` are the answers of the searches, in the order of their indices.
    pub fn finish(&self, prepared: &Prepared, tours: &[Tour]) -> Result<Trip, PlanError> {
        let tour = prepared.tour(tours)?;
        let mut trip = prepared.sketch.trip.clone();
        if trip.city.is_empty() {
            trip.city.clone_from(&self.city().meta.name);
        }
        trip.itinerary = render(&prepared.sketch, &prepared.model, &tour)?;
        prepared.model.account_to_party(&mut trip, &tour);
        self.account_for_the_wanted(&mut trip, &prepared.model, &tour)?;
        prepared.sketch.account_for_members(&prepared.model, &mut trip.itinerary.left_out);
        Ok(trip)
    }
}
