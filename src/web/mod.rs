//! The only code that knows a browser: the functions that JavaScript calls, the map and storage.

mod basemap;
mod card;
#[cfg(feature = "import")]
mod cities;
#[cfg(feature = "import")]
mod classroom;
#[cfg(feature = "import")]
mod evaluate;
#[cfg(feature = "import")]
mod group;
#[cfg(feature = "import")]
mod instance;
mod js;
mod lessons;
mod map;
mod mercator;
#[cfg(feature = "import")]
mod methods;
mod planner;
mod profiles;
#[cfg(feature = "import")]
mod qr;
#[cfg(feature = "import")]
mod study;
mod symbols;
mod trips;
#[cfg(feature = "import")]
mod visits;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
