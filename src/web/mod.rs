//! The only code that knows a browser: the functions that JavaScript calls, the map and storage.

mod basemap;
#[cfg(feature = "import")]
mod instance;
mod js;
mod map;
mod mercator;
mod symbols;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
