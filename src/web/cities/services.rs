//! What to ask of outside services, and what their replies mean. The page does the fetching.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::city::{Bounds, City, CityFile};
use crate::import::{self, Enrichment, Locality, Services};
use crate::web::js::{Js, JsList, give, give_all, language_of, take};

#[wasm_bindgen(js_name = usualServices)]
pub fn usual_services() -> Js<Services> {
    give(&Services::default())
}

#[wasm_bindgen(js_name = photonRequest)]
pub fn photon_request(services: Ts<Services>, name: &str) -> Result<String, JsError> {
    Ok(import::photon_request(&take(&services)?, name)?)
}

#[wasm_bindgen(js_name = readPhoton)]
pub fn read_photon(reply: &[u8]) -> JsList<Locality> {
    give_all(&import::read_photon(reply)?)
}

#[wasm_bindgen(js_name = overpassQuery)]
pub fn overpass_query(bounds: Ts<Bounds>) -> Result<String, JsError> {
    Ok(import::overpass_query(take(&bounds)?)?)
}

/// GET each `request`, one at a time, and `accept` its body. Then `finish` gives the new file.
#[wasm_bindgen]
pub struct Enricher {
    file: Vec<u8>,
    city: City,
    enrichment: Enrichment,
}

#[wasm_bindgen]
impl Enricher {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>, services: Ts<Services>, locale: &str) -> Result<Enricher, JsError> {
        let city = City::from_bytes(&file)?;
        let enrichment = Enrichment::new(&city, &take(&services)?, &language_of(locale))?;
        Ok(Enricher { file, city, enrichment })
    }

    pub fn request(&self) -> Option<String> {
        self.enrichment.request()
    }

    /// From 0 to 1.
    pub fn done(&self) -> f32 {
        self.enrichment.done()
    }

    /// Gives the service's words if it refused, and then goes on without that reply.
    pub fn accept(&mut self, reply: &[u8]) -> Option<String> {
        let refusal = self.enrichment.accept(reply).err()?;
        self.enrichment.skip();
        Some(refusal.to_string())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, JsError> {
        self.enrichment.apply(&mut self.city);
        Ok(CityFile::open(&self.file)?.rewrite(&self.city))
    }
}
