//! Making, describing and comparing city files, for the page's second module and the package.

mod area;
mod lists;
mod services;
mod supplements;

use js_sys::{Function, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::js::{Js, JsList, give, give_all, take};
use crate::city::{Bounds, CityFile, fold};
use crate::import::{self, PackOptions, PackProgress};
use crate::taste::{CityFacts, Destination, Ranked, Traveller, rank};
use crate::units::LocalDate;

/// Refuses an extract that is over its format's limit, given its first bytes and its length.
#[wasm_bindgen(js_name = checkExtractSize)]
pub fn check_extract_size(start: &[u8], length: f64) -> Result<(), JsError> {
    Ok(import::check_extract_size(start, length as usize)?)
}

/// Makes a `.flaneur` file from an .osm.pbf, .osm or Overpass JSON file. A city file stays as it is.
#[wasm_bindgen(js_name = packCity)]
pub fn pack_city(
    extract: Vec<u8>,
    #[wasm_bindgen(unchecked_optional_param_type = "PackOptions")] options: Option<Ts<PackOptions>>,
    #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")] on_progress: Option<
        Function,
    >,
) -> Result<Vec<u8>, JsError> {
    if CityFile::recognises(&extract) {
        CityFile::open(&extract)?.city()?;
        return Ok(extract);
    }
    let options = options.as_ref().map(take).transpose()?.unwrap_or_default();
    let mut tell = |progress: PackProgress| {
        // A listener's failure is no reason to stop.
        let _ = on_progress.as_ref().map(|to| to.call1(&JsValue::NULL, &progress.done.into()));
    };
    Ok(import::pack(&extract, &options, &mut tell)?.to_bytes())
}

#[derive(Serialize, Tsify)]
pub struct CityDescription {
    name: String,
    /// Its name in letters that are safe in an address.
    slug: String,
    bounds: Bounds,
    date: Option<LocalDate>,
    credit: String,
    /// Differs between any two editions of the file.
    edition: String,
}

#[wasm_bindgen(js_name = describeCity)]
pub fn describe_city(file: &[u8]) -> Js<CityDescription> {
    let meta = CityFile::open(file)?.meta()?;
    let folded = fold(&meta.name);
    let words = folded.split(|letter: char| !letter.is_ascii_alphanumeric());
    let slug = words.filter(|word| !word.is_empty()).take(6).collect::<Vec<_>>().join("-");
    give(&CityDescription {
        slug: if slug.is_empty() {
            format!("city-{:08x}", crc(meta.name.as_bytes()))
        } else {
            slug
        },
        name: meta.name,
        bounds: meta.bounds,
        date: meta.data_date.map(LocalDate),
        credit: meta.credit,
        edition: format!("{:08x}", crc(file)),
    })
}

fn crc(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}

#[wasm_bindgen(js_name = boxesOverlap)]
pub fn boxes_overlap(first: Ts<Bounds>, second: Ts<Bounds>) -> Result<bool, JsError> {
    Ok(take(&first)?.overlaps(take(&second)?))
}

/// Orders city files for a traveller, the best first. `facts` has one item for each file.
#[wasm_bindgen(js_name = rankCities)]
pub fn rank_cities(
    files: Vec<Uint8Array>,
    facts: Vec<Ts<CityFacts>>,
    traveller: Ts<Traveller>,
) -> JsList<Ranked> {
    let read = |(file, facts): (&Uint8Array, &Ts<CityFacts>)| -> Result<_, JsError> {
        Ok(Destination { places: CityFile::open(&file.to_vec())?.places()?, facts: take(facts)? })
    };
    let destinations = files.iter().zip(&facts).map(read).collect::<Result<Vec<_>, _>>()?;
    give_all(&rank(&destinations, &take(&traveller)?))
}
