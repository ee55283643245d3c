//! How pleasant each stretch of street is, from the map and from what a city knows besides.

use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::city::{
    Basemap, Category, City, CityFileError, Edge, Evidence, LayerKind, Marks, Place, Point,
    Surface, Traits,
};

/// What a walk is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Charm {
    Beautiful,
    Quiet,
    /// Beautiful and quiet alike.
    Happy,
    Scenic,
    Safe,
    Covered,
}

/// A street is sampled about this often.
const SAMPLE_METRES: f64 = 25.0;

impl Charm {
    /// Risk and rain add up by the minute, so a longer way must have less of them in all. The
    /// others are judged by their mean.
    pub(super) fn is_a_burden(self) -> bool {
        matches!(self, Charm::Safe | Charm::Covered)
    }

    /// By edge, from 0 to 1.
    pub fn of_streets(self, city: &City) -> Result<Vec<f32>, CityFileError> {
        let edges = city.streets.edges().iter();
        if self == Charm::Covered {
            let roofs = Traits::COVERED | Traits::TUNNEL;
            return Ok(edges
                .map(|edge| f32::from(u8::from(edge.traits.intersects(roofs))))
                .collect());
        }
        let ground = Ground {
            city,
            map: city.parts.get::<Basemap>()?.unwrap_or_default(),
            marks: city.parts.get::<Marks>()?.unwrap_or_default(),
        };
        let green = ground.near(&[LayerKind::Park, LayerKind::Wood, LayerKind::Beach], 30.0);
        let water = ground.near(&[LayerKind::Sea, LayerKind::Water, LayerKind::River], 60.0);
        let noise = ground.noise();
        let old = ground.sights(|place| {
            matches!(place.category(), Category::Historic | Category::Worship | Category::Landmark)
        });
        let views = ground.sights(|place| place.category() == Category::Viewpoint);
        let (photos, incidents) =
            (ground.density(Evidence::Photos), ground.density(Evidence::Incidents));
        let score = |(index, edge): (usize, &Edge)| {
            let has = |traits| f32::from(u8::from(edge.traits.intersects(traits)));
            let on_foot = f32::from(u8::from(matches!(
                edge.surface,
                Surface::Footway | Surface::Square | Surface::Steps
            )));
            let traffic = if edge.surface == Surface::Road { 1.0 } else { noise[index] };
            let (green, water, old, sky) =
                (green[index], water[index], old[index], 1.0 - has(Traits::TUNNEL));
            let beauty = sky
                * (0.25 + 0.4 * green + 0.4 * water + 0.4 * old + 0.1 * on_foot - 0.25 * traffic);
            let quiet = 0.65 + 0.25 * green + 0.15 * on_foot - 0.6 * traffic - 0.15 * old;
            let outlook =
                sky * (0.15 + 0.5 * water + 0.5 * views[index] + 0.25 * green + 0.25 * old);
            let safety = 0.55 + 0.35 * has(Traits::LIT) + 0.1 * old
                - 0.3 * (1.0 - sky)
                - 0.25 * green * (1.0 - has(Traits::LIT));
            match self {
                Charm::Beautiful => beauty,
                Charm::Quiet => quiet,
                Charm::Scenic => {
                    photos.as_ref().map_or(outlook, |seen| 0.8 * seen[index] + 0.2 * outlook)
                }
                Charm::Safe => incidents
                    .as_ref()
                    .map_or(safety, |risk| 0.8 * (1.0 - risk[index]) + 0.2 * safety),
                _ => (beauty.min(1.0) + quiet.min(1.0)) / 2.0,
            }
            .clamp(0.0, 1.0)
        };
        let mut scores: Vec<f32> = edges.enumerate().map(score).collect();
        match self {
            Charm::Beautiful | Charm::Scenic => ground.rate(Evidence::Beauty, &mut scores),
            Charm::Quiet => ground.rate(Evidence::Quiet, &mut scores),
            Charm::Happy => ground.rate(Evidence::Happiness, &mut scores),
            Charm::Safe | Charm::Covered => {}
        }
        Ok(scores)
    }
}

/// Each of its readings is by edge, from 0 to 1.
struct Ground<'a> {
    city: &'a City,
    map: Basemap,
    marks: Marks,
}

impl Ground<'_> {
    fn field(&self) -> Field {
        Field::over(self.city.meta.bounds)
    }

    /// The mean of a field along each edge.
    fn along(&self, field: &Field) -> Vec<f32> {
        let (streets, plane) = (&self.city.streets, self.city.streets.plane());
        let mean = |edge: usize| {
            let (line, mut sum, mut length) = (streets.line(edge), 0.0, 1e-9);
            for (a, b) in line.clone().zip(line.skip(1)) {
                let metres = plane.metres(a, b);
                let samples = (metres / SAMPLE_METRES).ceil().min(100.0);
                for share in (0..samples as u32).map(|sample| (f64::from(sample) + 0.5) / samples) {
                    let part = |a: i32, b: i32| {
                        (f64::from(a) + share * (f64::from(b) - f64::from(a))) as i32
                    };
                    let at = Point { lat: part(a.lat, b.lat), lon: part(a.lon, b.lon) };
                    sum += f64::from(field.at(at)) * metres / samples;
                }
                length += metres;
            }
            (sum / length) as f32
        };
        (0..streets.edges().len()).map(mean).collect()
    }

    /// A way along the edge of a park counts as much as one through it.
    fn near(&self, kinds: &[LayerKind], metres: f64) -> Vec<f32> {
        let mut field = self.field();
        for layer in self.map.layers.iter().filter(|layer| kinds.contains(&layer.kind)) {
            let paint = |shape| {
                if layer.kind.is_area() { field.fill(shape) } else { field.draw(shape, 1.0) }
            };
            layer.shapes().for_each(paint);
        }
        self.along(&field.blurred(metres)).into_iter().map(|share| (3.0 * share).min(1.0)).collect()
    }

    fn noise(&self) -> Vec<f32> {
        let mut field = self.field();
        for layer in &self.map.layers {
            let level = match layer.kind {
                LayerKind::Motorway => 4.0,
                LayerKind::Primary => 3.0,
                LayerKind::Secondary => 2.0,
                LayerKind::Rail => 1.0,
                _ => continue,
            };
            layer.shapes().for_each(|shape| field.draw(shape, level));
        }
        self.along(&field.blurred(20.0)).into_iter().map(|level| level.min(1.0)).collect()
    }

    /// The map does not date its streets, so old ones are told by the sights along them.
    fn sights(&self, counts: impl Fn(&Place) -> bool) -> Vec<f32> {
        let mut field = self.field();
        for place in self.city.places.iter().filter(|place| counts(place)) {
            field.add(place.at.into(), f32::from(place.fame));
        }
        saturated(self.along(&field.blurred(60.0)))
    }

    fn spread(&self, evidence: Evidence, amount: impl Fn(f32) -> f32) -> Option<Vec<f32>> {
        let squares = Some(self.marks.of(evidence)).filter(|squares| squares.len() > 0)?;
        let mut field = self.field();
        squares.for_each(|(at, given)| field.add(at, amount(given)));
        Some(self.along(&field.blurred(40.0)))
    }

    fn density(&self, evidence: Evidence) -> Option<Vec<f32>> {
        self.spread(evidence, |count| count).map(saturated)
    }

    /// Where people have rated the ground, their word counts three times as much as the map's.
    fn rate(&self, evidence: Evidence, scores: &mut [f32]) {
        let Some((sums, counts)) =
            self.spread(evidence, |rating| rating).zip(self.spread(evidence, |_| 1.0))
        else {
            return;
        };
        for (score, (sum, count)) in scores.iter_mut().zip(sums.into_iter().zip(counts)) {
            if count > 1e-4 {
                *score = 0.25 * *score + 0.75 * (sum / count).clamp(0.0, 1.0);
            }
        }
    }
}

/// A half at the mean of the amounts that are not zero, and never 1.
fn saturated(amounts: Vec<f32>) -> Vec<f32> {
    let present = amounts.iter().filter(|&&amount| amount > 1e-6);
    let mean = present.clone().sum::<f32>() / present.count().max(1) as f32;
    amounts.into_iter().map(|amount| amount.max(0.0) / (amount.max(0.0) + mean.max(1e-6))).collect()
}
