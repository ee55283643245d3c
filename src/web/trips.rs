//! What can be done with a trip without its city.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::js::{Js, JsList, give, give_all, take};
use crate::export::{self, Backup, Format, HandOff};
use crate::plan::{MAX_DAYS, Moment, Today, Trip};
use crate::solve::Solver;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Exported {
    text: String,
    extension: &'static str,
    media_type: &'static str,
}

#[wasm_bindgen(js_name = exportTrip)]
pub fn export_trip(trip: Ts<Trip>, format: Ts<Format>) -> Js<Exported> {
    let format = take(&format)?;
    let text = format.write(&take(&trip)?);
    give(&Exported { text, extension: format.extension(), media_type: format.media_type() })
}

/// The trip in its stored, versioned form.
#[wasm_bindgen(js_name = writeTrip)]
pub fn write_trip(trip: Ts<Trip>) -> Result<String, JsError> {
    Ok(export::write_trip(&take(&trip)?))
}

#[wasm_bindgen(js_name = readTrip)]
pub fn read_trip(text: &str) -> Js<Trip> {
    give(&export::read_trip(text)?)
}

/// What follows `#trip=` in a link.
#[wasm_bindgen(js_name = writeLink)]
pub fn write_link(trip: Ts<Trip>) -> Result<String, JsError> {
    Ok(export::write_link(&take(&trip)?)?)
}

#[wasm_bindgen(js_name = cityOfLink)]
pub fn city_of_link(fragment: &str) -> Result<String, JsError> {
    Ok(export::read_link(fragment)?.city)
}

#[wasm_bindgen(js_name = writeBackup)]
pub fn write_backup(backup: Ts<Backup>) -> Result<String, JsError> {
    Ok(export::write_backup(&take(&backup)?))
}

/// What a backup adds to what is `present`. A profile that differs from its namesake is renamed.
#[wasm_bindgen(js_name = mergeBackup)]
pub fn merge_backup(text: &str, present: Ts<Backup>) -> Js<Backup> {
    let (mut added, present) = (export::read_backup(text)?, take(&present)?);
    let is_present = |trip: &Trip| {
        present.trips.iter().any(|old| *old == Trip { id: old.id.clone(), ..trip.clone() })
    };
    added.trips.retain(|trip| !is_present(trip));
    added.profiles.retain_mut(|profile| {
        while let Some(namesake) = present.profiles.iter().find(|old| old.name == profile.name) {
            if namesake == profile {
                return false;
            }
            profile.name += " (restored)";
        }
        true
    });
    give(&added)
}

/// Links that show one leg in a navigation app. One past the last stop is the way back.
#[wasm_bindgen]
pub fn directions(trip: Ts<Trip>, day: usize, position: usize) -> JsList<HandOff> {
    give_all(&export::directions(&take(&trip)?, day, position))
}

/// How the trip stands at a moment, if that falls on one of its days.
#[wasm_bindgen(js_name = standing)]
pub fn standing(trip: Ts<Trip>, now: Ts<Moment>) -> Result<Option<Ts<Today>>, JsError> {
    take(&trip)?.today(take(&now)?).as_ref().map(give).transpose()
}

#[wasm_bindgen(js_name = mostDays)]
pub fn most_days() -> usize {
    MAX_DAYS
}

/// The names of the solvers, the default first.
#[wasm_bindgen]
pub fn solvers() -> Vec<String> {
    Solver::ALL.iter().map(|solver| solver.name().to_owned()).collect()
}

/// Whether the page's first module has this solver.
#[wasm_bindgen(js_name = isBasicSolver)]
pub fn is_basic_solver(name: &str) -> bool {
    name.parse().is_ok_and(Solver::is_basic)
}
