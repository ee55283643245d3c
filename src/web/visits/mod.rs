//! Mining visit data, for the Lab's worker and for the npm package.

mod clusters;
mod drawing;
mod learning;

use js_sys::{Array, ArrayBuffer, Function, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::js::{Js, give, take};
use crate::{
    city::{Basemap, City, CityFile},
    export::{photo_table, visit_tables},
    import::{PackOptions, visits},
    mining::{Evidence, MineOptions, Mined, Overview, simulate},
};

/// Visit data as it is read, file by file.
#[wasm_bindgen]
#[derive(Default)]
pub struct VisitFiles(pub(super) Evidence);

#[wasm_bindgen]
impl VisitFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> VisitFiles {
        VisitFiles::default()
    }

    /// The photos of simulated visitors to a city, with the faults that real ones have.
    pub fn simulated(city_file: &[u8], visitors: usize, seed: u32) -> Result<VisitFiles, JsError> {
        let history = simulate(&City::from_bytes(city_file)?, visitors, seed.into());
        Ok(VisitFiles(Evidence::simulated(&history, seed.into())))
    }

    /// Whether a file is worth loading. It refuses one that is over the limit.
    pub fn wants(path: &str, length: f64) -> Result<bool, JsError> {
        visits::check_size(path, length as usize)?;
        Ok(!visits::is_beside_data(path))
    }

    /// Takes a table, a photo, a track or a zip of them. After a failure, begin anew.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), JsError> {
        Ok(visits::read_visits(&mut self.0, path, bytes)?)
    }

    /// The same for a large file, whose buffer is emptied first so that it is never held twice.
    #[wasm_bindgen(js_name = addBuffer)]
    pub fn add_buffer(&mut self, path: &str, buffer: &ArrayBuffer) -> Result<(), JsError> {
        let bytes = Uint8Array::new(buffer).to_vec();
        // A browser that cannot do this frees it later.
        let _ = buffer.transfer_with_length(0);
        self.add(path, &bytes)
    }

    /// The rows that have a position, as CSV that `add` reads.
    #[wasm_bindgen(js_name = photoTable)]
    pub fn photo_table(&self) -> String {
        photo_table(&self.0)
    }

    /// Uses the files up. With a city, its places serve where the files list none.
    pub fn mine(
        self,
        #[wasm_bindgen(unchecked_optional_param_type = "MineOptions")] options: Option<
            Ts<MineOptions>,
        >,
        #[wasm_bindgen(unchecked_optional_param_type = "Uint8Array")] city_file: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")]
        on_progress: Option<Function>,
    ) -> Result<VisitData, JsError> {
        let options: MineOptions = options.as_ref().map(take).transpose()?.unwrap_or_default();
        let city = city_file.as_deref().map(City::from_bytes).transpose()?;
        let mined = self.0.mine(city.as_ref(), &options, &mut listener(on_progress))?;
        Ok(VisitData { overview: mined.overview(), mined, city, options })
    }
}

/// The settings that mining has unless it is told otherwise.
#[wasm_bindgen(js_name = usualMineOptions)]
pub fn usual_mine_options() -> Js<MineOptions> {
    give(&MineOptions::default())
}

/// A listener's failure is no reason to stop.
pub(super) fn listener(on_progress: Option<Function>) -> impl FnMut(f32) {
    move |share| _ = on_progress.as_ref().map(|to| to.call1(&JsValue::NULL, &share.into()))
}

/// Mined trips. Call `free()` when done with them.
#[wasm_bindgen]
pub struct VisitData {
    pub(super) mined: Mined,
    /// The one that they were mined against.
    #[allow(dead_code)]
    pub(super) city: Option<City>,
    options: MineOptions,
    overview: Overview,
}

#[wasm_bindgen]
impl VisitData {
    /// What `flaneur mine --json` prints.
    pub fn overview(&self) -> Js<Overview> {
        give(&self.overview)
    }

    /// The tables of places and of trips, as CSV that `flaneur evaluate` reads.
    #[wasm_bindgen(unchecked_return_type = "[string, string]")]
    pub fn tables(&self) -> Array {
        visit_tables(&self.mined).into_iter().map(JsValue::from).collect()
    }

    /// A city file with the figures of these visits, and remarks. With `add_places`, well-visited
    /// places that it lacks join it.
    #[wasm_bindgen(js_name = storeIn, unchecked_return_type = "[Uint8Array, string[]]")]
    pub fn store_in(&self, city_file: &[u8], add_places: bool) -> Result<Array, JsError> {
        let (file, least) = (CityFile::open(city_file)?, self.options.least_visitors);
        let mut city = file.city()?;
        let remarks = visits::store_visits(&mut city, &self.mined, least, add_places)?;
        Ok(with_remarks(&file.rewrite(&city), remarks))
    }

    /// Only what `storeIn` adds to that city, as a small file that `addToCity` takes as visits.
    #[wasm_bindgen(js_name = figuresFor)]
    pub fn figures_for(&self, city_file: &[u8], add_places: bool) -> Result<Vec<u8>, JsError> {
        let (city, least) = (City::from_bytes(city_file)?, self.options.least_visitors);
        Ok(visits::figures_file(&city, &self.mined, least, add_places)?)
    }

    /// The same as `storeIn`, for a new city of the data's own places, with no streets.
    #[wasm_bindgen(js_name = toCity, unchecked_return_type = "[Uint8Array, string[]]")]
    pub fn to_city(&self, name: String) -> Result<Array, JsError> {
        let options = PackOptions { name: Some(name), ..PackOptions::default() };
        let city = visits::city_of_visits(&self.mined, self.options.least_visitors, &options)?;
        self.store_in(&CityFile::write(&city, &Basemap::default()), false)
    }
}

fn with_remarks(file: &[u8], remarks: Vec<String>) -> Array {
    Array::of2(&Uint8Array::from(file), &remarks.into_iter().map(JsValue::from).collect::<Array>())
}
