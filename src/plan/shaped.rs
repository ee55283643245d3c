//! What a method makes of a traveller's wishes.
//!
//! A trip's request is always the traveller's own. The method's changes are kept beside it and
//! laid over it for each plan, so they never compound, and they go when the method goes.

use std::{borrow::Cow, rc::Rc};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Edit, Note, NoteKind, PlanError, Planner, Request, Trip, sketch::Sketch};
use crate::{solve::Solver, taste::Profile};

/// The methods, as a planner sees them.
pub trait Shaper {
    /// `request.method` is set.
    fn shape(
        &self,
        planner: &Planner,
        request: &Request,
        profile: &Profile,
    ) -> Result<Shaped, PlanError>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shaped {
    /// It names no method.
    pub request: Request,
    pub solver: Solver,
    pub notes: Vec<String>,
}

/// What [`Trip::shaped`] holds: the fields of the request that the method changed.
#[derive(Serialize, Deserialize)]
struct Overlay {
    method: String,
    before: Value,
    after: Value,
    solver: Solver,
    notes: Vec<String>,
}

impl Overlay {
    fn new(own: &Request, Shaped { request, solver, notes }: Shaped) -> Overlay {
        let method = own.method.clone();
        let (mut before, mut after) = (fields(own), fields(&Request { method, ..request }));
        before.retain(|key, old| after.get(key) != Some(old) || after.remove(key).is_none());
        let method = own.method.clone().unwrap_or_default();
        Overlay { method, before: before.into(), after: after.into(), solver, notes }
    }

    fn of(trip: &Trip) -> Option<Overlay> {
        let method = trip.request.method.as_ref()?;
        serde_json::from_str::<Overlay>(&trip.shaped).ok().filter(|kept| kept.method == *method)
    }

    /// `None` if later edits contradict the method.
    fn over(&self, own: &Request) -> Option<Request> {
        let merged = merge(&self.before, &self.after, &fields(own).into());
        let mut request: Request = serde_json::from_str(&merged.to_string()).ok()?;
        request.must_see.retain(|id| !own.never.contains(id));
        request.pins.retain(|pin| !own.never.contains(&pin.place));
        request.never.retain(|id| own.wanted().all(|wanted| wanted != id));
        request.validate().is_ok().then_some(request)
    }
}

fn fields(request: &Request) -> Map<String, Value> {
    // Through text, so that an `f32` keeps its short spelling.
    let text = serde_json::to_string(request).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

/// Makes in `now` the change from `before` to `after`. Where both changed a value, `now` wins.
/// Null stands for what is absent.
fn merge(before: &Value, after: &Value, now: &Value) -> Value {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    match (after, now) {
        _ if now == before => after.clone(),
        _ if after == before => now.clone(),
        (Value::Object(changed), Value::Object(present)) => {
            let keys = changed.keys().chain(present.keys());
            let merged = keys.map(|key| (key.clone(), merge(&before[key], &after[key], &now[key])));
            merged.filter(|(_, value)| !value.is_null()).collect()
        }
        (Value::Array(changed), Value::Array(present)) if changed.len() == items(before).len() => {
            (0..present.len()).map(|at| merge(&before[at], &after[at], &now[at])).collect()
        }
        (Value::Array(changed), Value::Array(_) | Value::Null) => {
            let (old, mut list) = (items(before), items(now));
            list.retain(|item| changed.contains(item) || !old.contains(item));
            let added = changed.iter().filter(|item| !old.contains(item) && !list.contains(item));
            list.extend(added.cloned().collect::<Vec<_>>());
            list.into()
        }
        _ => now.clone(),
    }
}

impl Trip {
    /// With the wishes that are planned for: the traveller's, as their method shapes them.
    pub fn as_shaped(&self) -> Cow<'_, Trip> {
        match Overlay::of(self).and_then(|overlay| overlay.over(&self.request)) {
            Some(request) => Cow::Owned(Trip { request, shaped: String::new(), ..self.clone() }),
            None => Cow::Borrowed(self),
        }
    }
}

impl Planner {
    /// Without one, a request that names a method is refused.
    pub fn set_shaper(&mut self, shaper: Rc<dyn Shaper>) {
        self.shaper = Some(shaper);
    }

    /// Runs the trip's method if its wishes are new, and returns the solver for a fresh plan.
    pub(super) fn shape(&self, sketch: &mut Sketch, edit: &Edit) -> Result<Solver, PlanError> {
        let trip = &mut sketch.trip;
        if trip.request.method.is_none() {
            trip.shaped.clear();
            return Ok(self.solver);
        }
        let overlay = match Overlay::of(trip).filter(|_| !edit.renews_wishes()) {
            Some(overlay) => overlay,
            None => {
                trip.request.validate()?;
                let shaper = self.shaper.as_ref().ok_or(PlanError::NoMethods)?;
                Overlay::new(&trip.request, shaper.shape(self, &trip.request, &trip.profile)?)
            }
        };
        trip.shaped = serde_json::to_string(&overlay).unwrap_or_default();
        sketch.notes.retain(|note| !overlay.notes.contains(&note.text));
        sketch.notes.extend(overlay.notes.iter().map(|text| Note::new(NoteKind::Info, text)));
        Ok(if self.solver == Solver::default() { overlay.solver } else { self.solver })
    }
}

impl Edit {
    fn renews_wishes(&self) -> bool {
        match self {
            Edit::Wishes { .. } | Edit::Adjust { .. } | Edit::Dates { .. } => true,
            Edit::All { edits } => edits.iter().any(Edit::renews_wishes),
            _ => false,
        }
    }
}
