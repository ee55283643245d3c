//! The map on the page's own thread: Leaflet, with tiles from a painter and a scene on top.

#[cfg(feature = "import")]
pub mod figure;
pub mod leaflet;
pub mod scene;
pub mod trip;

use std::{cell::RefCell, rc::Rc};

use js_sys::{Function, Object};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::js::take;
use super::mercator::{self, MAX_ZOOM};
use crate::city::Bounds;
use crate::plan::Itinerary;
use crate::units::LatLon;
use leaflet::{Event, GridLayer, Leaflet, Map, Options, lat_lng, lat_lngs, pair};
use scene::Drawn;
use trip::Marks;

const MIN_ZOOM: u8 = 18;
/// A day of one stop is framed no closer than this.
const CLOSEST_FRAME: u8 = 34;

#[wasm_bindgen]
pub struct MapView {
    leaflet: Leaflet,
    map: Map,
    on_pin: Function,
    tiles: Vec<GridLayer>,
    drawn: Rc<RefCell<Drawn>>,
    itinerary: Itinerary,
}

/// CSS pixels of each edge that panels cover.
#[derive(Deserialize, Tsify)]
pub struct Insets {
    top: f64,
    right: f64,
    bottom: f64,
    left: f64,
}

#[wasm_bindgen]
impl MapView {
    #[wasm_bindgen(constructor)]
    pub fn new(
        leaflet: Leaflet,
        element: &HtmlElement,
        #[wasm_bindgen(unchecked_param_type = "(lat: number, lon: number, zoom: number) => void")]
        on_tap: Function,
        #[wasm_bindgen(unchecked_param_type = "(id: string) => void")] on_pin: Function,
    ) -> MapView {
        let options = Options::new()
            .with("crs", half_step_mercator(&leaflet))
            .with("minZoom", MIN_ZOOM)
            .with("maxZoom", MAX_ZOOM)
            .with("zoomDelta", 2)
            .with("wheelPxPerZoomLevel", 30)
            .with("zoomAnimationThreshold", 8)
            .with("fadeAnimation", false)
            .with("trackResize", false)
            .with("zoomControl", false)
            .with("attributionControl", false);
        let map = leaflet.map(element, &options);
        let drawn = Rc::new(RefCell::new(Drawn::default()));

        let (zoomed, pins) = (map.clone(), drawn.clone());
        let spread = move || pins.borrow().spread(&zoomed);
        map.on("zoomend", &Closure::<dyn Fn()>::new(spread).into_js_value());

        let tapped = map.clone();
        let tap = move |event: Event| {
            let at = LatLon::from(event.latlng());
            on_tap.call3(&JsValue::NULL, &at.lat.into(), &at.lon.into(), &tapped.zoom().into())
        };
        let tap = Closure::<dyn Fn(Event) -> Result<JsValue, JsValue>>::new(tap);
        map.on("click", &tap.into_js_value());

        MapView { leaflet, map, on_pin, tiles: Vec::new(), drawn, itinerary: Itinerary::default() }
    }

    /// Replaces the basemap. Each function is a `createTile`: names go over routes, ground under.
    #[wasm_bindgen(js_name = setTiles)]
    pub fn set_tiles(&mut self, ground: Option<Function>, names: Option<Function>) {
        self.tiles.drain(..).for_each(|old| old.remove());
        for (create, pane) in [(ground, "tilePane"), (names, "shadowPane")] {
            let Some(create) = create else { continue };
            let options = Options::new()
                .with("pane", pane)
                .with("updateWhenZooming", false)
                .with("updateWhenIdle", false)
                .with("updateInterval", 60)
                .with("keepBuffer", 1);
            let tiles = self.leaflet.grid_layer(&options);
            tiles.set_create_tile(&create);
            if pane == "tilePane" {
                keep_old_tiles_while_loading(&tiles);
            }
            tiles.add_to(&self.map);
            self.tiles.push(tiles);
        }
    }

    #[wasm_bindgen(js_name = setItinerary)]
    pub fn set_itinerary(&mut self, itinerary: Ts<Itinerary>) -> Result<(), JsError> {
        self.itinerary = take(&itinerary)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = showDay)]
    pub fn show_day(&self, day: usize, marks: Ts<Marks>) -> Result<(), JsValue> {
        let scene = trip::scene(&self.itinerary, day, &take(&marks)?);
        self.drawn.replace(scene.draw(&self.leaflet, &self.map, &self.on_pin)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = frameDay)]
    pub fn frame_day(&self, day: usize, insets: Ts<Insets>, glide: bool) -> Result<(), JsError> {
        let day = self.itinerary.days.get(day);
        self.fit(day.into_iter().flat_map(trip::extent), &take(&insets)?, glide);
        Ok(())
    }

    /// Brings a point out from under the panels, moving as little as it can.
    pub fn reveal(&self, at: Ts<LatLon>, insets: Ts<Insets>) -> Result<(), JsError> {
        if self.map.zoom().is_some() {
            self.map.pan_inside(&lat_lng(take(&at)?), &take(&insets)?.padding());
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = frameRing)]
    pub fn frame_ring(
        &self,
        at: Ts<LatLon>,
        metres: f64,
        insets: Ts<Insets>,
    ) -> Result<(), JsError> {
        let around = Bounds::around([take(&at)?]).map(|point| point.widened(metres));
        self.fit(around.into_iter().flat_map(Bounds::corners), &take(&insets)?, true);
        Ok(())
    }

    #[wasm_bindgen(js_name = zoomBy)]
    pub fn zoom_by(&self, doublings: f64) {
        if let Some(zoom) = self.map.zoom() {
            self.map.set_zoom(zoom + 2.0 * doublings);
        }
    }

    pub fn resized(&self) {
        self.map.invalidate_size();
    }
}

impl MapView {
    fn fit(&self, points: impl IntoIterator<Item = LatLon>, insets: &Insets, glide: bool) {
        let points = lat_lngs(points);
        if points.length() > 0 {
            let options = insets.padding().with("maxZoom", CLOSEST_FRAME);
            let options = if glide { options } else { options.with("animate", false) };
            self.map.fit_bounds(&points, &options);
        }
    }
}

impl Drop for MapView {
    fn drop(&mut self) {
        self.drawn.take();
        self.map.remove();
    }
}

impl Insets {
    fn padding(&self) -> Options {
        Options::new()
            .with("paddingTopLeft", pair(self.left, self.top))
            .with("paddingBottomRight", pair(self.right, self.bottom))
    }
}

fn half_step_mercator(leaflet: &Leaflet) -> Options {
    let function = |of: fn(f64) -> f64| Closure::<dyn Fn(f64) -> f64>::new(of).into_js_value();
    let system: Options = Object::create(&leaflet.systems().web_mercator()).unchecked_into();
    system.with("scale", function(mercator::world_size)).with("zoom", function(mercator::zoom_of))
}

/// Leaflet picks the tiles to keep during a zoom as if each level doubled the last. Ours do not.
fn keep_old_tiles_while_loading(tiles: &GridLayer) {
    let (layer, prune) = (tiles.clone(), tiles.prune_tiles());
    let when_loaded = move || match layer.is_loading() {
        true => Ok(JsValue::UNDEFINED),
        false => prune.call0(&layer),
    };
    let when_loaded = Closure::<dyn Fn() -> Result<JsValue, JsValue>>::new(when_loaded);
    tiles.set_prune_tiles(&when_loaded.into_js_value());
}
