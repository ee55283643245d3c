//! Comparing methods on visits, for the Lab and for the npm package.

use std::rc::Rc;

use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    js::{Js, JsList, give, give_all, take},
    map::figure::{Figure, FigurePin, FigureRoute},
    visits::{VisitData, listener},
};
use crate::{
    evaluate::{Comparison, METRICS, Protocol},
    mining::Poi,
};

#[derive(Serialize, Tsify)]
pub struct MetricName {
    key: String,
    label: String,
}

/// The keys of a method's `scores`, the chief ones first.
#[wasm_bindgen]
pub fn metrics() -> JsList<MetricName> {
    give_all(&METRICS.map(|(key, label)| MetricName { key: key.into(), label: label.into() }))
}

/// What `flaneur evaluate --csv` writes.
#[wasm_bindgen(js_name = comparisonTable)]
pub fn comparison_table(comparison: Ts<Comparison>) -> Result<String, JsError> {
    Ok(take(&comparison)?.to_csv())
}

/// What `flaneur evaluate --predictions` writes, for one of the methods compared.
#[wasm_bindgen(js_name = predictionLines)]
pub fn prediction_lines(comparison: Ts<Comparison>, method: &str) -> Result<String, JsError> {
    let comparison = take(&comparison)?;
    let result = comparison.results.iter().find(|result| result.method == method);
    Ok(comparison.predictions(result.ok_or_else(|| JsError::new("that method was not compared"))?))
}

#[wasm_bindgen]
impl VisitData {
    /// What `flaneur evaluate --json` prints.
    pub fn evaluate(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Protocol")] protocol: Option<Ts<Protocol>>,
        #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")]
        on_progress: Option<Function>,
    ) -> Js<Comparison> {
        let protocol: Protocol = protocol.as_ref().map(take).transpose()?.unwrap_or_default();
        give(&protocol.compare(Rc::new(self.mined.history.clone()), &mut listener(on_progress))?)
    }

    /// One of two routes, as ids of places, in a frame that holds both. Its stops are marked by
    /// whether the other has them.
    #[wasm_bindgen(js_name = routeFigure)]
    pub fn route_figure(&self, route: Vec<String>, other: Vec<String>, class: &str) -> Js<Figure> {
        let find = |id: &String| self.mined.history.pois.iter().find(|poi| poi.id == *id);
        let pois: Vec<&Poi> = route.iter().filter_map(find).collect();
        let pin = |(poi, number): (&&Poi, u32)| FigurePin {
            at: poi.at,
            label: number.to_string(),
            title: poi.label(),
            class: format!(
                "numbered {class} {}",
                if other.contains(&poi.id) { "" } else { "lone" }
            ),
        };
        let path = pois.iter().map(|poi| poi.at).collect();
        let mut frame: Vec<&Poi> = route.iter().chain(&other).filter_map(find).collect();
        frame.sort_by_key(|poi| &poi.id);
        give(&Figure {
            routes: vec![FigureRoute { path, class: class.to_owned() }],
            pins: pois.iter().zip(1..).map(pin).collect(),
            frame: frame.iter().map(|poi| poi.at).collect(),
            ..Figure::default()
        })
    }
}
