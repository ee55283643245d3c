//! The Lab's drawings over a map: photos, places, flows and trips. Their looks are CSS classes.

use js_sys::Array;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    Insets, MapView,
    leaflet::{Layer, Options, lat_lngs},
    scene::{Drawn, Line, Pin, Scene},
};
use crate::{units::LatLon, web::js::take};

const MARGIN: f64 = 28.0;
/// A whole region fits on a phone.
const WIDEST_ZOOM: u8 = 12;

#[derive(Default, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct Figure {
    /// From the bottom up.
    pub strokes: Vec<FigureStroke>,
    /// Drawn as a day's walk is.
    pub routes: Vec<FigureRoute>,
    pub pins: Vec<FigurePin>,
    /// What the map moves to show. With none, it stays where it is.
    pub frame: Vec<LatLon>,
}

/// Paths of one look. A path of one point is a disc.
#[derive(Serialize, Deserialize, Tsify)]
pub struct FigureStroke {
    pub paths: Vec<Vec<LatLon>>,
    pub class: String,
    /// In CSS pixels.
    pub width: f64,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct FigureRoute {
    pub path: Vec<LatLon>,
    /// Such as `day-1`.
    pub class: String,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct FigurePin {
    pub at: LatLon,
    pub label: String,
    pub title: String,
    pub class: String,
}

/// Freeing it takes the figure off the map.
#[wasm_bindgen]
pub struct ShownFigure(Vec<Layer>, #[allow(dead_code)] Drawn);

impl Drop for ShownFigure {
    fn drop(&mut self) {
        self.0.iter().for_each(Layer::remove);
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = super::leaflet::Map)]
    type WideMap;
    #[wasm_bindgen(method, js_name = setMinZoom)]
    fn set_min_zoom(this: &WideMap, zoom: u8);
}

#[wasm_bindgen]
impl MapView {
    #[wasm_bindgen(js_name = showFigure)]
    pub fn show_figure(&self, figure: Ts<Figure>) -> Result<ShownFigure, JsValue> {
        let Figure { strokes, routes, pins, frame } = take(&figure)?;
        self.map.unchecked_ref::<WideMap>().set_min_zoom(WIDEST_ZOOM);
        self.fit(
            frame,
            &Insets { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
            false,
        );
        let layers: Vec<Layer> = strokes.iter().map(|stroke| self.stroke(stroke)).collect();
        layers.iter().for_each(|layer| layer.add_to(&self.map));
        let pin = |FigurePin { at, label, title, class }| Pin {
            label,
            spreads: true,
            ..Pin::dot(at, &title, &class)
        };
        let lines = routes.into_iter().map(|FigureRoute { path, class }| Line { path, class });
        let scene = Scene {
            lines: lines.collect(),
            pins: pins.into_iter().map(pin).collect(),
            ..Scene::default()
        };
        Ok(ShownFigure(layers, scene.draw(&self.leaflet, &self.map, &self.on_pin)?))
    }

    /// One SVG path holds thousands of discs, each a line of no length with round ends.
    fn stroke(&self, FigureStroke { paths, class, width }: &FigureStroke) -> Layer {
        let path = |path: &Vec<LatLon>| lat_lngs(path.iter().chain(path.last()).copied());
        let options = Options::new()
            .with("className", class)
            .with("weight", *width)
            .with("interactive", false);
        self.leaflet.polyline(&paths.iter().map(path).collect::<Array>(), &options)
    }
}
