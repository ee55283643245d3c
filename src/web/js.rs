//! Values to and from JavaScript, in the shapes that the command line prints and reads.

use serde::{Serialize, de::DeserializeOwned};
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub type Js<T> = Result<Ts<T>, JsError>;
pub type JsList<T> = Result<Vec<Ts<T>>, JsError>;

pub fn give<T: Tsify + Serialize>(value: &T) -> Js<T> {
    Ok(Ts::new_unchecked(value.serialize(&Serializer::json_compatible())?))
}

pub fn give_all<T: Tsify + Serialize>(values: &[T]) -> JsList<T> {
    values.iter().map(give).collect()
}

/// Goes through JSON text, because only that reader sees, and so refuses, unknown keys.
pub fn take<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> Result<T, JsError> {
    Ok(serde_json::from_str(&json(&value.js_value())?)?)
}

pub fn json(value: &JsValue) -> Result<String, JsError> {
    let text = js_sys::JSON::stringify(value).ok().and_then(|text| text.as_string());
    text.ok_or_else(|| JsError::new("a value is missing, or is not plain data"))
}

/// Unix seconds from what `Date.now()` gives.
pub fn seconds(milliseconds: f64) -> i64 {
    (milliseconds / 1000.0) as i64
}

/// The `en` of a browser's `en-GB`.
pub fn language_of(locale: &str) -> String {
    locale.split('-').next().unwrap_or(locale).to_lowercase()
}
