//! Studies, for the page's second module and the package.

use js_sys::Function;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::js::{Js, give, take};
use crate::city::{Category, City};
use crate::evaluate::study::{
    AnswerFile, KeptStudy, Sitting, Study, StudyDraft, StudyReport, TaskAnswer,
};
use crate::methods;
use crate::plan::Itinerary;
use crate::units::LocalDate;

/// A day for each taste: for a lover of a category, or with `null` for anyone.
#[derive(Deserialize, Tsify)]
pub struct StudyDays {
    date: LocalDate,
    #[tsify(type = "(Category | null)[]")]
    tastes: Vec<Option<Category>>,
}

/// A study of itineraries that its two variants plan in the city of a `.flaneur` file.
#[wasm_bindgen(js_name = planStudy)]
pub fn plan_study(
    draft: Ts<StudyDraft>,
    city_file: &[u8],
    days: Ts<StudyDays>,
    #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")] on_progress: Option<
        Function,
    >,
) -> Js<KeptStudy> {
    let (planner, days) = (methods::planner(City::from_bytes(city_file)?), take(&days)?);
    let mut tell = |share: f64| {
        // A listener's failure is no reason to stop.
        let _ = on_progress.as_ref().map(|to| to.call1(&JsValue::NULL, &share.into()));
    };
    give(&take(&draft)?.plan(&planner, days.date, &days.tastes, &mut tell)?)
}

/// A study of two given itineraries, such as a plan and a day made by hand.
#[wasm_bindgen(js_name = studyOfTrips)]
pub fn study_of_trips(
    draft: Ts<StudyDraft>,
    situation: String,
    first: Ts<Itinerary>,
    second: Ts<Itinerary>,
) -> Js<KeptStudy> {
    give(&take(&draft)?.showing(&[(situation, [take(&first)?, take(&second)?])])?)
}

/// The researcher's file, which holds the key to the blinding.
#[wasm_bindgen(js_name = writeStudy)]
pub fn write_study(kept: Ts<KeptStudy>) -> Result<String, JsError> {
    Ok(take(&kept)?.write())
}

#[wasm_bindgen(js_name = readStudy)]
pub fn read_study(text: &str) -> Js<KeptStudy> {
    give(&KeptStudy::read(text)?)
}

/// What follows `#study=` in the link for participants.
#[wasm_bindgen(js_name = writeStudyLink)]
pub fn write_study_link(study: Ts<Study>) -> Result<String, JsError> {
    Ok(take(&study)?.link()?)
}

#[wasm_bindgen(js_name = readStudyLink)]
pub fn read_study_link(link: &str) -> Js<Study> {
    give(&Study::from_link(link)?)
}

#[wasm_bindgen(js_name = studyId)]
pub fn study_id(study: Ts<Study>) -> Result<String, JsError> {
    Ok(take(&study)?.id())
}

/// What the participant with this random id is shown.
#[wasm_bindgen(js_name = studySitting)]
pub fn study_sitting(study: Ts<Study>, participant: &str) -> Js<Sitting> {
    give(&take(&study)?.sitting(participant)?)
}

#[wasm_bindgen(js_name = writeAnswers)]
pub fn write_answers(
    study: Ts<Study>,
    participant: &str,
    tasks: Vec<Ts<TaskAnswer>>,
) -> Result<String, JsError> {
    let tasks = tasks.iter().map(take).collect::<Result<_, _>>()?;
    Ok(take(&study)?.answer_file(participant, tasks)?)
}

#[wasm_bindgen(js_name = studyReport)]
pub fn study_report(kept: Ts<KeptStudy>, files: Vec<Ts<AnswerFile>>) -> Js<StudyReport> {
    let files = files.iter().map(take).collect::<Result<Vec<_>, _>>()?;
    give(&take(&kept)?.report(&files)?)
}
