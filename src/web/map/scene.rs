//! What lies over the basemap: lines, pins and a ring. Their looks are CSS classes.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::leaflet::{Layer, Leaflet, Map, Options, lat_lng, lat_lngs, pair};
use crate::units::LatLon;
use crate::web::mercator::{self, Point};

/// The side of a pin in CSS pixels.
pub const PIN: f64 = 26.0;

#[derive(Default)]
pub struct Scene {
    pub lines: Vec<Line>,
    pub pins: Vec<Pin>,
    /// A centre and a radius in metres.
    pub ring: Option<(LatLon, f64)>,
}

pub struct Line {
    pub path: Vec<LatLon>,
    pub class: String,
}

pub struct Pin {
    pub at: LatLon,
    pub label: String,
    pub title: String,
    pub class: String,
    /// What a tap reports.
    pub id: Option<String>,
    /// Whether it steps aside for the other pins that do.
    pub spreads: bool,
}

/// A scene on a map. Dropping it takes it off.
#[derive(Default)]
pub struct Drawn {
    layers: Vec<Layer>,
    spreading: Vec<(Layer, LatLon)>,
}

impl Scene {
    pub fn draw(&self, leaflet: &Leaflet, map: &Map, on_pin: &Function) -> Result<Drawn, JsValue> {
        let mut drawn = Drawn::default();
        let styled =
            |class: &str| Options::new().with("className", class).with("interactive", false);
        if let Some((centre, metres)) = self.ring {
            let options = styled("ring").with("radius", metres);
            drawn.layers.push(leaflet.circle(&lat_lng(centre), &options));
        }
        for stroke in ["casing", "route"] {
            for line in &self.lines {
                let options = styled(&format!("{stroke} {}", line.class));
                drawn.layers.push(leaflet.polyline(&lat_lngs(line.path.iter().copied()), &options));
            }
        }
        for pin in &self.pins {
            let marker = pin.marker(leaflet, on_pin)?;
            if pin.spreads {
                drawn.spreading.push((marker.clone(), pin.at));
            }
            drawn.layers.push(marker);
        }
        drawn.spread(map);
        drawn.layers.iter().for_each(|layer| layer.add_to(map));
        Ok(drawn)
    }
}

impl Pin {
    /// A pin with no label, which takes no taps.
    pub fn dot(at: LatLon, title: &str, class: &str) -> Pin {
        let (title, class) = (title.to_owned(), class.to_owned());
        Pin { at, label: String::new(), title, class, id: None, spreads: false }
    }

    fn marker(&self, leaflet: &Leaflet, on_pin: &Function) -> Result<Layer, JsValue> {
        // An element, not HTML, so that a label stays text.
        let document = web_sys::window().and_then(|window| window.document());
        let face = document.ok_or("the map needs a document")?.create_element("span")?;
        face.set_text_content(Some(&self.label));
        let icon = Options::new()
            .with("html", face)
            .with("className", format!("pin {}", self.class))
            .with("iconSize", pair(PIN, PIN));
        let options = Options::new()
            .with("icon", leaflet.div_icon(&icon))
            .with("title", &self.title)
            .with("interactive", self.id.is_some())
            .with("zIndexOffset", if self.spreads { 1000 } else { 0 })
            // The list beside the map offers every pin to the keyboard.
            .with("keyboard", false);
        let marker = leaflet.marker(&lat_lng(self.at), &options);
        if let Some(id) = &self.id {
            marker.on("click", &on_pin.bind1(&JsValue::NULL, &id.into()));
        }
        Ok(marker)
    }
}

impl Drawn {
    /// Moves pins off each other at the map's present zoom.
    pub fn spread(&self, map: &Map) {
        let Some(size) = map.zoom().map(mercator::world_size) else { return };
        let pixels = spread(self.spreading.iter().map(|(_, at)| *at), size);
        for ((marker, _), pixel) in self.spreading.iter().zip(pixels) {
            marker.move_to(&lat_lng(mercator::unproject(mercator::scaled(pixel, 1.0 / size))));
        }
    }
}

impl Drop for Drawn {
    fn drop(&mut self) {
        self.layers.iter().for_each(Layer::remove);
    }
}

/// The pixels of pins that have stepped aside for each other, in a world `size` wide.
pub fn spread(pins: impl Iterator<Item = LatLon>, size: f64) -> Vec<Point> {
    let mut points: Vec<Point> = pins.map(|at| mercator::pixel(at, size)).collect();
    let gap = PIN - 1.0;
    for _ in 0..12 {
        for second in 1..points.len() {
            for first in 0..second {
                if points[first] == points[second] {
                    points[second][0] += 0.5;
                }
                let (a, b) = (points[first], points[second]);
                let apart = mercator::distance(a, b);
                if apart < gap {
                    let push = (gap - apart) / apart / 2.0;
                    points[first] = mercator::between(a, b, -push);
                    points[second] = mercator::between(b, a, -push);
                }
            }
        }
    }
    points
}
