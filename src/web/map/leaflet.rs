//! The little of Leaflet 1.9 that we call. The page hands over its namespace, since workers load
//! this module too and Leaflet cannot start without a window.

use js_sys::{Array, Function, Object};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::units::LatLon;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type Leaflet;
    #[wasm_bindgen(method)]
    pub fn map(this: &Leaflet, element: &HtmlElement, options: &Options) -> Map;
    #[wasm_bindgen(method, js_name = gridLayer)]
    pub fn grid_layer(this: &Leaflet, options: &Options) -> GridLayer;
    #[wasm_bindgen(method)]
    pub fn polyline(this: &Leaflet, path: &Array, options: &Options) -> Layer;
    #[wasm_bindgen(method)]
    pub fn circle(this: &Leaflet, centre: &Array, options: &Options) -> Layer;
    #[wasm_bindgen(method)]
    pub fn marker(this: &Leaflet, at: &Array, options: &Options) -> Layer;
    #[wasm_bindgen(method, js_name = divIcon)]
    pub fn div_icon(this: &Leaflet, options: &Options) -> JsValue;
    #[wasm_bindgen(method, getter = CRS)]
    pub fn systems(this: &Leaflet) -> Systems;

    pub type Systems;
    #[wasm_bindgen(method, getter = EPSG3857)]
    pub fn web_mercator(this: &Systems) -> Object;

    #[derive(Clone)]
    pub type Evented;
    #[wasm_bindgen(method)]
    pub fn on(this: &Evented, names: &str, listener: &JsValue);

    pub type Event;
    #[wasm_bindgen(method, getter)]
    pub fn latlng(this: &Event) -> LatLng;

    pub type LatLng;
    #[wasm_bindgen(method, getter)]
    fn lat(this: &LatLng) -> f64;
    #[wasm_bindgen(method, getter)]
    fn lng(this: &LatLng) -> f64;

    #[wasm_bindgen(extends = Evented)]
    #[derive(Clone)]
    pub type Map;
    #[wasm_bindgen(method, js_name = fitBounds)]
    pub fn fit_bounds(this: &Map, points: &Array, options: &Options);
    #[wasm_bindgen(method, js_name = panInside)]
    pub fn pan_inside(this: &Map, at: &Array, options: &Options);
    #[wasm_bindgen(method, js_name = setZoom)]
    pub fn set_zoom(this: &Map, zoom: f64);
    /// `None` until the map has a view.
    #[wasm_bindgen(method, js_name = getZoom)]
    pub fn zoom(this: &Map) -> Option<f64>;
    #[wasm_bindgen(method, js_name = invalidateSize)]
    pub fn invalidate_size(this: &Map);
    #[wasm_bindgen(method)]
    pub fn remove(this: &Map);

    #[wasm_bindgen(extends = Evented)]
    #[derive(Clone)]
    pub type Layer;
    #[wasm_bindgen(method, js_name = addTo)]
    pub fn add_to(this: &Layer, map: &Map);
    #[wasm_bindgen(method)]
    pub fn remove(this: &Layer);
    #[wasm_bindgen(method, js_name = setLatLng)]
    pub fn move_to(this: &Layer, at: &Array);

    #[wasm_bindgen(extends = Layer, extends = Evented)]
    #[derive(Clone)]
    pub type GridLayer;
    #[wasm_bindgen(method, js_name = isLoading)]
    pub fn is_loading(this: &GridLayer) -> bool;
    #[wasm_bindgen(method, setter = createTile)]
    pub fn set_create_tile(this: &GridLayer, create: &Function);
    #[wasm_bindgen(method, getter = _pruneTiles)]
    pub fn prune_tiles(this: &GridLayer) -> Function;
    #[wasm_bindgen(method, setter = _pruneTiles)]
    pub fn set_prune_tiles(this: &GridLayer, prune: &JsValue);

    pub type Options;
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Options, key: &str, value: JsValue);
}

impl Options {
    pub fn new() -> Self {
        Object::new().unchecked_into()
    }

    pub fn with(self, key: &str, value: impl Into<JsValue>) -> Self {
        self.set(key, value.into());
        self
    }
}

impl From<LatLng> for LatLon {
    fn from(at: LatLng) -> Self {
        LatLon { lat: at.lat(), lon: at.lng() }
    }
}

pub fn pair(first: f64, second: f64) -> Array {
    Array::of2(&first.into(), &second.into())
}

pub fn lat_lng(at: LatLon) -> Array {
    pair(at.lat, at.lon)
}

pub fn lat_lngs(path: impl IntoIterator<Item = LatLon>) -> Array {
    path.into_iter().map(lat_lng).collect()
}
