//! Paints map tiles from a city's own data. It runs in a worker, so panning never waits for it.

mod ground;
mod labels;
mod lettering;
mod shapes;
mod style;

use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Pen};

use super::js::language_of;
use super::mercator::{self, TILE};
use crate::city::{CityFile, Place, Spot};
use crate::units::LatLon;
use ground::Tile;
use labels::Labels;
use shapes::{IndexedLayer, Window};
use style::Theme;

/// How far from a symbol's centre a finger may land, in CSS pixels.
const TAP_REACH: f64 = 20.0;
const ZOOMS_KEPT: usize = 4;

#[wasm_bindgen]
pub struct Painter {
    layers: Vec<IndexedLayer>,
    places: Vec<Place>,
    spots: Vec<Spot>,
    /// The zooms last painted.
    labels: Vec<Labels>,
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new(city_file: &[u8], locale: &str) -> Result<Painter, JsError> {
        let file = CityFile::open(city_file)?;
        let mut places = file.places()?;
        for place in &mut places {
            place.name = place.name_in(&language_of(locale)).to_owned();
        }
        Ok(Painter {
            layers: IndexedLayer::all(file.basemap()?),
            places,
            spots: file.spots()?,
            labels: Vec::new(),
        })
    }

    /// One tile, `pixels` device pixels a side.
    pub fn paint(
        &mut self,
        column: i32,
        row: i32,
        zoom: u8,
        pixels: u32,
        dark: bool,
    ) -> Result<ImageBitmap, JsValue> {
        let canvas = OffscreenCanvas::new(pixels, pixels)?;
        let pen: Pen = canvas.get_context("2d")?.ok_or("no canvas to paint on")?.unchecked_into();
        let density = f64::from(pixels) / TILE;
        pen.scale(density, density)?;
        let window = Window::cell([column, row], TILE);
        let tile = Tile { pen: &pen, window, zoom, theme: Theme { dark } };
        tile.paint_ground(&self.layers)?;

        let kept = self.lay_out(zoom, &pen);
        let labels = &mut self.labels[kept];
        labels.name_streets_near(window.low, &self.layers, &pen);
        labels.names.iter().try_for_each(|name| tile.paint_name(name))?;
        for &(at, place) in &labels.symbols {
            tile.paint_symbol(at, self.places[place].category())?;
        }
        canvas.transfer_to_image_bitmap()
    }

    /// The id of the place whose symbol was tapped.
    #[wasm_bindgen(js_name = placeAt)]
    pub fn place_at(&self, lat: f64, lon: f64, zoom: u8) -> Option<String> {
        let tap = mercator::pixel(LatLon { lat, lon }, mercator::world_size(zoom.into()));
        let symbols = &self.labels.iter().find(|labels| labels.zoom == zoom)?.symbols;
        let misses = symbols.iter().map(|&(at, place)| (mercator::distance(at, tap), place));
        let (miss, place) = misses.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (miss <= TAP_REACH).then(|| self.places[place].id.clone())
    }

    fn lay_out(&mut self, zoom: u8, pen: &Pen) -> usize {
        self.labels.iter().position(|labels| labels.zoom == zoom).unwrap_or_else(|| {
            self.labels.truncate(ZOOMS_KEPT - 1);
            self.labels.insert(0, Labels::new(zoom, &self.places, &self.spots, pen));
            0
        })
    }
}
