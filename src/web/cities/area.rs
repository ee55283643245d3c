//! A world map from a tile server, on which a box is chosen: the box is what the map shows.

use js_sys::{Array, Function};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::city::Bounds;
use crate::units::LatLon;
use crate::web::js::{give, take};
use crate::web::map::leaflet::{LatLng, Layer, Leaflet, Map, Options, lat_lngs, pair};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, js_name = tileLayer)]
    fn tile_layer(this: &Leaflet, address: &str, options: &Options) -> Layer;
    #[wasm_bindgen(method, js_name = setView)]
    fn set_view(this: &Map, centre: &Array, zoom: f64);
    #[wasm_bindgen(method, js_name = getBounds)]
    fn bounds(this: &Map) -> LatLngBounds;
    #[wasm_bindgen(method, js_name = wrapLatLngBounds)]
    fn wrapped(this: &Map, bounds: &LatLngBounds) -> LatLngBounds;

    type LatLngBounds;
    #[wasm_bindgen(method, js_name = getSouthWest)]
    fn south_west(this: &LatLngBounds) -> LatLng;
    #[wasm_bindgen(method, js_name = getNorthEast)]
    fn north_east(this: &LatLngBounds) -> LatLng;
}

#[wasm_bindgen]
pub struct AreaMap(Map);

#[wasm_bindgen]
impl AreaMap {
    /// `tiles` is an address with `{z}`, `{x}` and `{y}`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        leaflet: Leaflet,
        element: &HtmlElement,
        tiles: &str,
        start: Option<Ts<Bounds>>,
        #[wasm_bindgen(unchecked_param_type = "(bounds: Bounds) => void")] on_move: Function,
    ) -> Result<AreaMap, JsError> {
        let options = Options::new().with("zoomSnap", 0).with("attributionControl", false);
        let map = leaflet.map(element, &options);
        match start.as_ref().map(take).transpose()?.filter(|start| start.is_valid()) {
            Some(start) => map.fit_bounds(&lat_lngs(start.corners()), &Options::new()),
            None => map.set_view(&pair(30.0, 10.0), 1.0),
        }
        leaflet.tile_layer(tiles, &Options::new().with("updateWhenIdle", true)).add_to(&map);
        let moved = map.clone();
        let tell = move || on_move.call1(&JsValue::NULL, &give(&shown(&moved))?.js_value());
        map.on(
            "moveend",
            &Closure::<dyn Fn() -> Result<JsValue, JsValue>>::new(tell).into_js_value(),
        );
        Ok(AreaMap(map))
    }
}

/// To ten metres or so.
fn shown(map: &Map) -> Bounds {
    let bounds = map.wrapped(&map.bounds());
    let (low, high) = (LatLon::from(bounds.south_west()), LatLon::from(bounds.north_east()));
    let [west, south, east, north] =
        [low.lon, low.lat, high.lon, high.lat].map(|degrees| (degrees * 1e4).round() / 1e4);
    Bounds { west, south, east, north }
}

impl Drop for AreaMap {
    fn drop(&mut self) {
        self.0.remove();
    }
}
