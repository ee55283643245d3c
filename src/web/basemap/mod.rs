//! Paints map tiles from a city's own data. It runs in a worker, so panning never waits for it.

mod ground;
mod labels;
mod lettering;
mod ruler;
mod shapes;
mod style;

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Pen};

use super::js::{language_of, take};
use super::map::trip::day_alone;
use super::mercator::{self, TILE};
use crate::city::{CityFile, Place, Spot};
use crate::plan::Itinerary;
use crate::units::LatLon;
use ground::Tile;
use labels::{Labels, Subjects};
use shapes::{IndexedLayer, Window};
use style::Theme;

/// How far from a symbol's centre a finger may land, in CSS pixels.
const TAP_REACH: f64 = 20.0;
const VIEWS_KEPT: usize = 4;

/// A zoom, and a day of the trip.
type View = (u8, usize);

#[wasm_bindgen]
pub struct Painter {
    layers: Vec<IndexedLayer>,
    places: Vec<Place>,
    spots: Vec<Spot>,
    itinerary: Itinerary,
    screen_width: f64,
    /// Of the views last painted.
    labels: Vec<(View, Labels)>,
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
            itinerary: Itinerary::default(),
            screen_width: 0.0,
            labels: Vec::new(),
        })
    }

    /// The trip whose stops are named.
    #[wasm_bindgen(js_name = setItinerary)]
    pub fn set_itinerary(
        &mut self,
        itinerary: Ts<Itinerary>,
        screen_width: f64,
    ) -> Result<(), JsError> {
        self.itinerary = take(&itinerary)?;
        self.screen_width = screen_width;
        self.labels.clear();
        Ok(())
    }

    /// A tile of land, water, buildings and streets.
    pub fn ground(&self, order: Ts<TileOrder>) -> Result<ImageBitmap, JsValue> {
        let tile = take(&order)?.blank()?;
        tile.paint_ground(&self.layers)?;
        tile.pen.canvas().transfer_to_image_bitmap()
    }

    /// A clear tile with the names and symbols that go with one day of the trip.
    pub fn names(&mut self, order: Ts<TileOrder>, day: usize) -> Result<ImageBitmap, JsValue> {
        let tile = take(&order)?.blank()?;
        let kept = self.lay_out((tile.zoom, day), &tile.pen);
        let (_, labels) = &mut self.labels[kept];
        labels.name_streets_near(tile.window.low, &self.layers, &tile.pen);
        labels.names.iter().try_for_each(|name| tile.paint_name(name))?;
        for &(at, place) in &labels.symbols {
            tile.paint_symbol(at, self.places[place].category())?;
        }
        tile.pen.canvas().transfer_to_image_bitmap()
    }

    /// The id of the place whose symbol was tapped.
    #[wasm_bindgen(js_name = placeAt)]
    pub fn place_at(&self, lat: f64, lon: f64, zoom: u8, day: usize) -> Option<String> {
        let tap = mercator::pixel(LatLon { lat, lon }, mercator::world_size(zoom.into()));
        let (_, labels) = self.labels.iter().find(|(view, _)| *view == (zoom, day))?;
        let misses = labels.symbols.iter().map(|&(at, place)| (mercator::distance(at, tap), place));
        let (miss, place) = misses.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (miss <= TAP_REACH).then(|| self.places[place].id.clone())
    }

    fn lay_out(&mut self, view @ (zoom, day): View, pen: &Pen) -> usize {
        self.labels.iter().position(|(kept, _)| *kept == view).unwrap_or_else(|| {
            let trip = &self.itinerary.days.get(day).map(day_alone).unwrap_or_default();
            let subjects = Subjects {
                places: &self.places,
                spots: &self.spots,
                trip,
                screen_width: self.screen_width,
            };
            self.labels.truncate(VIEWS_KEPT - 1);
            self.labels.insert(0, (view, Labels::new(zoom, subjects, pen)));
            0
        })
    }
}

#[derive(Deserialize, Tsify)]
pub struct TileOrder {
    x: i32,
    y: i32,
    z: u8,
    /// Device pixels a side.
    pixels: u32,
    dark: bool,
}

impl TileOrder {
    fn blank(&self) -> Result<Tile, JsValue> {
        let canvas = OffscreenCanvas::new(self.pixels, self.pixels)?;
        let pen: Pen = canvas.get_context("2d")?.ok_or("no canvas to paint on")?.unchecked_into();
        let density = f64::from(self.pixels) / TILE;
        pen.scale(density, density)?;
        let window = Window::cell([self.x, self.y], TILE);
        Ok(Tile { pen, window, zoom: self.z, theme: Theme { dark: self.dark } })
    }
}
