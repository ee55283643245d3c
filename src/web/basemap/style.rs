//! Colours and widths. `level` is the usual web-map zoom: half of ours.

use crate::city::LayerKind::{self, *};

#[derive(Clone, Copy)]
pub struct Theme {
    pub dark: bool,
}

/// A line's look, in CSS pixels.
pub struct Stroke {
    pub colour: &'static str,
    pub width: f64,
    pub casing: Option<&'static str>,
    /// A dash and a gap.
    pub dashes: Option<[f64; 2]>,
}

impl Theme {
    pub fn pick(self, light: &'static str, dark: &'static str) -> &'static str {
        if self.dark { dark } else { light }
    }

    pub fn land(self) -> &'static str {
        self.pick("#f4f0e8", "#22252a")
    }

    pub fn water(self) -> &'static str {
        self.pick("#b1d7e8", "#142c3f")
    }

    pub fn street_name(self) -> &'static str {
        self.pick("#655f56", "#aab0b9")
    }

    pub fn district_name(self) -> &'static str {
        self.pick("#857c6e", "#8d949f")
    }

    pub fn water_name(self) -> &'static str {
        self.pick("#3f7390", "#6f9fc0")
    }

    pub fn halo(self) -> &'static str {
        self.pick("#fffdf9e6", "#1f2226e6")
    }

    /// An area's fill, and its outline if it has one.
    pub fn fill(self, kind: LayerKind, level: f64) -> Option<(&'static str, Option<&'static str>)> {
        let colour = match kind {
            Sea | Water => self.water(),
            Wood => self.pick("#c9dfba", "#20332a"),
            Park => self.pick("#d5e8c4", "#24382c"),
            Beach => self.pick("#f7ebc6", "#3a372b"),
            Plaza => self.pick("#faf8f3", "#2c3036"),
            Building if level >= 16.0 => self.pick("#e6dfd3", "#2e3238"),
            Building if level >= 14.0 => self.pick("#ebe5da", "#292c32"),
            _ => return None,
        };
        let outlined = kind == Building && level >= 16.0;
        Some((colour, outlined.then(|| self.pick("#d8d0c1", "#383d44"))))
    }

    pub fn stroke(self, kind: LayerKind, level: f64) -> Option<Stroke> {
        let street = (self.pick("#ffffff", "#474d57"), Some(self.pick("#ddd6c9", "#1c1f23")));
        let main = (self.pick("#fff4d3", "#5f5a4e"), Some(self.pick("#e2d0a2", "#1c1f23")));
        let foot = (self.pick("#bfb5a2", "#575d66"), None);
        // The first level that shows it, its colours, and its width at level 16.
        let (from, (colour, casing), width) = match kind {
            River => (11.0, (self.water(), None), 3.0),
            Pier => (14.0, (self.land(), None), 3.0),
            Ferry => (12.0, (self.pick("#84b4cd", "#2d516c"), None), 1.0),
            Rail => (11.0, (self.pick("#c6c1ba", "#454a52"), None), 1.2),
            Path => (15.0, foot, 0.9),
            Steps => (15.5, foot, 2.8),
            Service => (15.0, street, 2.2),
            Pedestrian => (13.5, (self.pick("#fcfaf6", "#3e444d"), street.1), 4.0),
            Minor => (12.5, street, 5.0),
            Secondary => (10.5, street, 7.5),
            Primary => (9.0, main, 8.5),
            Motorway => (9.0, (self.pick("#fbe2b0", "#6f654c"), main.1), 9.0),
            _ => return None,
        };
        let dashes = match kind {
            Ferry => Some([5.0, 4.0]),
            Path => Some([3.0, 2.0]),
            Steps => Some([1.0, 1.5]),
            _ => None,
        };
        let growth: f64 = if casing.is_some() || kind == Pier { 1.6 } else { 1.25 };
        let width = (width * growth.powf(level - 16.0)).max(0.6);
        (level >= from).then_some(Stroke { colour, width, casing, dashes })
    }
}

/// The first level at which a line of this kind is named.
pub fn named_from(kind: LayerKind) -> Option<f64> {
    match kind {
        River => Some(12.0),
        Motorway | Primary => Some(13.5),
        Secondary => Some(14.5),
        Minor | Pedestrian => Some(15.5),
        Service | Path | Steps => Some(17.0),
        _ => None,
    }
}

/// The least fame that earns a place its symbol.
pub fn least_fame(level: f64) -> f64 {
    (17.5 - level) * 14.0
}
