//! Companions, the decision table and the operator, for the page's second module and the package.

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::js::{Js, JsList, give, give_all, json, take};
use crate::city::City;
use crate::group::{self, DecisionTable, Handout, Invitation, Operation, Roster, Sizes};
use crate::plan::{Companion, Party, Planner, Request, Trip};
use crate::taste::Profile;

/// What follows `#invitation=` in a link that asks a companion for their wishes.
#[wasm_bindgen(js_name = writeInvitation)]
pub fn write_invitation(trip: Ts<Trip>) -> Result<String, JsError> {
    Ok(Invitation::to(&take(&trip)?).write()?)
}

#[wasm_bindgen(js_name = readInvitation)]
pub fn read_invitation(link: &str) -> Js<Invitation> {
    give(&Invitation::read(link)?)
}

/// What follows `#companion=` in the link that a companion sends back.
#[wasm_bindgen(js_name = writeCompanionLink)]
pub fn write_companion_link(companion: Ts<Companion>) -> Result<String, JsError> {
    Ok(group::write_companion_link(&take(&companion)?)?)
}

#[wasm_bindgen(js_name = writeCompanionFile)]
pub fn write_companion_file(companion: Ts<Companion>) -> Result<String, JsError> {
    Ok(group::write_companion_file(&take(&companion)?)?)
}

/// Takes a companion's link, or the text of their file.
#[wasm_bindgen(js_name = readCompanion)]
pub fn read_companion(text: &str) -> Js<Companion> {
    give(&group::read_companion(text)?)
}

#[wasm_bindgen(js_name = companionFrom)]
pub fn companion_from(profile: Ts<Profile>) -> Js<Companion> {
    give(&group::companion_from(&take(&profile)?))
}

/// The trip's party with this companion in it, for `request.group`.
#[wasm_bindgen(js_name = joinParty)]
pub fn join_party(trip: Ts<Trip>, companion: Ts<Companion>) -> Js<Party> {
    give(&group::join(&take(&trip)?, take(&companion)?)?)
}

#[wasm_bindgen(js_name = decisionTable)]
pub fn decision_table(trip: Ts<Trip>) -> Js<DecisionTable> {
    give(&group::decision_table(&take(&trip)?)?)
}

/// What `flaneur operate --json` prints, from the bytes of a city file and of two sheets.
#[wasm_bindgen]
pub fn operate(
    city_file: &[u8],
    request: Ts<Request>,
    tourists: &[u8],
    guides: Option<Vec<u8>>,
    #[wasm_bindgen(unchecked_optional_param_type = "Sizes")] sizes: Option<Ts<Sizes>>,
    #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")] on_progress: Option<
        Function,
    >,
) -> Js<Operation> {
    let request = Request::from_json(&json(&request.js_value())?)?;
    let sizes = sizes.as_ref().map(take).transpose()?.unwrap_or_default();
    let planner = Planner::new(City::from_bytes(city_file)?);
    let in_sheet = |who: &str, cause| JsError::new(&format!("the sheet of {who}: {cause}"));
    let tourists = Roster::of_tourists(tourists, planner.city());
    let tourists = tourists.map_err(|cause| in_sheet("tourists", cause))?;
    let guides = guides.as_deref().map(Roster::of_guides).transpose();
    let guides = guides.map_err(|cause| in_sheet("guides", cause))?.unwrap_or_default();
    let mut tell = |share: f64| {
        // A listener's failure is no reason to stop.
        let _ = on_progress.as_ref().map(|to| to.call1(&JsValue::NULL, &share.into()));
    };
    give(&group::operate(&planner, &request, (&tourists, &guides), sizes, &mut tell)?)
}

/// A CSV sheet for each group.
#[wasm_bindgen(js_name = groupSheets)]
pub fn group_sheets(operation: Ts<Operation>) -> JsList<Handout> {
    give_all(&group::handouts(&take(&operation)?))
}

/// The same, in one zip archive.
#[wasm_bindgen(js_name = zipGroupSheets)]
pub fn zip_group_sheets(operation: Ts<Operation>) -> Result<Vec<u8>, JsError> {
    Ok(group::zipped(&group::handouts(&take(&operation)?))?)
}

/// CSV sheets of simulated tourists and of simulated guides, in that order.
#[wasm_bindgen(js_name = simulatedSheets)]
pub fn simulated_sheets(tourists: u16, guides: u16, seed: u32) -> Vec<String> {
    let tourists = group::simulated_tourists(tourists.into(), seed.into());
    vec![tourists, group::simulated_guides(guides.into(), seed.into())]
}
