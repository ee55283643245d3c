//! Further data for a city file.

use js_sys::{Array, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::city::{City, CityFile};
use crate::import::{NamedFile, Supplement, speed_table};
use crate::web::js::take;

/// Gives the new city file, and remarks for the user. `names` has one item for each of `files`.
#[wasm_bindgen(js_name = addToCity, unchecked_return_type = "[Uint8Array, string[]]")]
pub fn add_to_city(
    city_file: &[u8],
    kind: Ts<Supplement>,
    names: Vec<String>,
    files: Vec<Uint8Array>,
) -> Result<Array, JsError> {
    let file = CityFile::open(city_file)?;
    let (city, remarks) = supplemented(&file, take(&kind)?, &names, &files)?;
    let remarks: Array = remarks.iter().map(JsValue::from).collect();
    Ok(Array::of2(&Uint8Array::from(&file.rewrite(&city)[..]), &remarks))
}

/// The mean speeds of vehicles' tracks in a city, as CSV that `addToCity` takes as traffic.
#[wasm_bindgen(js_name = trafficTable)]
pub fn traffic_table(
    city_file: &[u8],
    names: Vec<String>,
    files: Vec<Uint8Array>,
) -> Result<String, JsError> {
    let (city, _) = supplemented(&CityFile::open(city_file)?, Supplement::Traffic, &names, &files)?;
    Ok(city.parts.get()?.as_ref().map(speed_table).unwrap_or_default())
}

fn supplemented(
    file: &CityFile,
    kind: Supplement,
    names: &[String],
    files: &[Uint8Array],
) -> Result<(City, Vec<String>), JsError> {
    if names.len() != files.len() || files.is_empty() {
        return Err(JsError::new("give at least one file, and a name for each"));
    }
    let (mut city, contents) = (file.city()?, Vec::from_iter(files.iter().map(Uint8Array::to_vec)));
    let files: Vec<_> =
        names.iter().zip(&contents).map(|(name, bytes)| NamedFile { name, bytes }).collect();
    let remarks = kind.add(&mut city, &files)?;
    Ok((city, remarks))
}
