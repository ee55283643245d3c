//! Further data for a city file.

use js_sys::{Array, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::city::CityFile;
use crate::import::{NamedFile, Supplement};
use crate::web::js::take;

/// Gives the new city file, and remarks for the user. `names` has one item for each of `files`.
#[wasm_bindgen(js_name = addToCity, unchecked_return_type = "[Uint8Array, string[]]")]
pub fn add_to_city(
    city_file: &[u8],
    kind: Ts<Supplement>,
    names: Vec<String>,
    files: Vec<Uint8Array>,
) -> Result<Array, JsError> {
    if names.len() != files.len() || files.is_empty() {
        return Err(JsError::new("give at least one file, and a name for each"));
    }
    let (file, contents) = (CityFile::open(city_file)?, files.iter().map(Uint8Array::to_vec));
    let (mut city, contents) = (file.city()?, contents.collect::<Vec<_>>());
    let files: Vec<_> =
        names.iter().zip(&contents).map(|(name, bytes)| NamedFile { name, bytes }).collect();
    let remarks: Array = take(&kind)?.add(&mut city, &files)?.iter().map(JsValue::from).collect();
    Ok(Array::of2(&Uint8Array::from(&file.rewrite(&city)[..]), &remarks))
}
