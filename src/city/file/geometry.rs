//! Streets and basemap as columns of small differences, which compress well.

use serde::{Deserialize, Serialize};

use super::binary;
use crate::city::{Basemap, Edge, Layer, LayerKind, Point, Streets, Surface, Traits};

/// Each point as its step from the one before, in units of `grain` ten-millionths of a degree.
#[derive(Serialize, Deserialize)]
struct Steps {
    grain: u16,
    lat: Vec<i32>,
    lon: Vec<i32>,
}

impl Steps {
    fn of(points: impl Iterator<Item = Point> + Clone, grain: u16) -> Steps {
        let column = |coordinate: fn(Point) -> i32| {
            let grain = i32::from(grain);
            differences(points.clone().map(|p| (coordinate(p) + grain / 2).div_euclid(grain)))
        };
        Steps { grain, lat: column(|point| point.lat), lon: column(|point| point.lon) }
    }

    fn points(&self) -> Option<Vec<Point>> {
        let grain = i32::from(self.grain);
        let point = |(lat, lon): (i32, i32)| {
            let point = Point { lat: lat.checked_mul(grain)?, lon: lon.checked_mul(grain)? };
            (point.lat.unsigned_abs() <= 900_000_000).then_some(point)
        };
        let mut points = Vec::with_capacity(self.lat.len());
        for pair in sums(&self.lat).zip(sums(&self.lon)) {
            points.push(point(pair)?);
        }
        Some(points)
    }
}

fn differences(values: impl Iterator<Item = i32>) -> Vec<i32> {
    values.scan(0, |last, value| Some(value.wrapping_sub(std::mem::replace(last, value)))).collect()
}

fn sums(differences: &[i32]) -> impl Iterator<Item = i32> {
    differences.iter().scan(0i32, |sum, step| {
        *sum = sum.wrapping_add(*step);
        Some(*sum)
    })
}

fn counts(starts: &[u32]) -> Vec<u32> {
    starts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The inverse of [`counts`], if they add up to `total`.
fn starts(counts: &[u32], total: usize) -> Option<Vec<u32>> {
    let mut starts = vec![0u32];
    for count in counts {
        starts.push(starts.last()?.checked_add(*count)?);
    }
    (*starts.last()? as usize == total).then_some(starts)
}

#[derive(Serialize, Deserialize)]
struct StoredStreets {
    junctions: Steps,
    bends: Steps,
    bend_counts: Vec<u32>,
    /// `from` and `to` of each edge in turn, as differences.
    ends: Vec<i32>,
    surfaces: Vec<u8>,
    traits: Vec<u16>,
    inclines: Vec<i8>,
    amounts: Vec<u16>,
}

pub fn write_streets(streets: &Streets, grain: u16) -> Vec<u8> {
    let edges = || streets.edges.iter();
    binary(&StoredStreets {
        junctions: Steps::of(streets.junctions.iter().copied(), grain),
        bends: Steps::of(streets.bends.iter().copied(), grain),
        bend_counts: counts(&[&[0], &streets.bend_ends[..]].concat()),
        ends: differences(edges().flat_map(|edge| [edge.from as i32, edge.to as i32])),
        surfaces: edges().map(|edge| edge.surface as u8).collect(),
        traits: edges().map(|edge| edge.traits.bits()).collect(),
        inclines: edges().map(|edge| edge.incline).collect(),
        amounts: edges().map(|edge| edge.amount).collect(),
    })
}

pub fn read_streets(raw: &[u8]) -> Option<Streets> {
    let stored: StoredStreets = postcard::from_bytes(raw).ok()?;
    let (junctions, bends) = (stored.junctions.points()?, stored.bends.points()?);
    let bend_ends = starts(&stored.bend_counts, bends.len())?.split_off(1);
    let mut ends = sums(&stored.ends).map(|end| end as u32);
    let mut end = || ends.next().filter(|&junction| (junction as usize) < junctions.len());
    let edge = |index: usize| {
        Some(Edge {
            from: end()?,
            to: end()?,
            surface: *Surface::ALL.get(usize::from(*stored.surfaces.get(index)?))?,
            traits: Traits::from_bits_retain(*stored.traits.get(index)?),
            incline: *stored.inclines.get(index)?,
            amount: *stored.amounts.get(index)?,
        })
    };
    let edges = (0..bend_ends.len()).map(edge).collect::<Option<_>>()?;
    Some(Streets { junctions, edges, bends, bend_ends })
}

/// About a third of a metre: under a pixel at the closest zoom.
const BASEMAP_GRAIN: u16 = 32;

#[derive(Serialize, Deserialize)]
struct StoredLayer {
    /// By name, so that layers can be added anywhere in the drawing order.
    kind: String,
    points: Steps,
    ring_sizes: Vec<u32>,
    shape_sizes: Vec<u32>,
    names: Vec<(u32, String)>,
}

pub fn write_basemap(basemap: &Basemap) -> Vec<u8> {
    let layers = basemap.layers.iter().map(|layer| StoredLayer {
        kind: serde_json::json!(layer.kind).as_str().unwrap_or_default().to_owned(),
        points: Steps::of(layer.points.iter().copied(), BASEMAP_GRAIN),
        ring_sizes: counts(&layer.rings),
        shape_sizes: counts(&layer.shapes),
        names: layer.names.clone(),
    });
    binary(&layers.collect::<Vec<_>>())
}

pub fn read_basemap(raw: &[u8]) -> Option<Basemap> {
    let mut layers = Vec::new();
    for stored in postcard::from_bytes::<Vec<StoredLayer>>(raw).ok()? {
        let Ok(kind) = serde_json::from_value::<LayerKind>(stored.kind.into()) else { continue };
        let points = stored.points.points()?;
        let rings = starts(&stored.ring_sizes, points.len())?;
        let shapes = starts(&stored.shape_sizes, stored.ring_sizes.len())?;
        layers.push(Layer { kind, points, rings, shapes, names: stored.names });
    }
    Some(Basemap { layers })
}
