//! The survey's methods, for the page and for the npm package.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::{
    js::{JsList, give_all},
    planner::CityPlanner,
    visits::VisitData,
};
use crate::methods::{Method, MethodCard, Sources};

/// What `flaneur methods --json` prints. A request's `method` is one of these names.
#[wasm_bindgen]
pub fn methods() -> JsList<MethodCard> {
    give_all(&Method::all().iter().map(Method::card).collect::<Vec<_>>())
}

#[wasm_bindgen]
impl CityPlanner {
    /// From now on, methods learn from these visits. With `user`, the traveller is that visitor.
    #[wasm_bindgen(js_name = learnFrom)]
    pub fn learn_from(&mut self, visits: &VisitData, user: Option<String>) -> Result<(), JsError> {
        let sources = Sources::new(self.planner.city(), &visits.mined.history, user.as_deref())?;
        self.planner.set_shaper(Rc::new(sources));
        Ok(())
    }
}
