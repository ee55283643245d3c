//! The line that a vehicle follows, cut into the links between its halts.

use std::collections::BTreeMap;

use geo::{Distance, Euclidean, Line, LineString, Simplify};

use crate::city::{Call, Halt, Link, Plane, Point};

/// Bends smaller than this are left out.
const TOLERANCE_METRES: f64 = 4.0;
/// A halt further than this from the line is joined to its neighbours by straight ones.
const ASIDE_METRES: f64 = 100.0;
/// A course that is not known is this much longer than the straight line.
const DETOUR: f64 = 1.2;
/// Of halts times segments.
const LARGEST_FIT: usize = 2_000_000;

/// The first course between two halts serves every line that joins them.
pub struct Courses {
    plane: Plane,
    /// With their metres. A straight one needs no link.
    links: BTreeMap<[u32; 2], (f64, Option<Link>)>,
}

impl Courses {
    pub fn new(plane: Plane) -> Courses {
        Courses { plane, links: BTreeMap::new() }
    }

    pub fn add(&mut self, halts: &[Halt], calls: &[Call], course: &[Point]) {
        let ends = |pair: &[Call]| [pair[0].halt, pair[1].halt];
        if calls.windows(2).all(|pair| self.links.contains_key(&ends(pair))) {
            return;
        }
        let flat: LineString = course.iter().map(|&point| self.plane.project(point)).collect();
        let line = flat.simplify(TOLERANCE_METRES);
        let point = |call: &Call| halts[call.halt as usize].point();
        let stops: Vec<geo::Point> =
            calls.iter().map(|c| self.plane.project(point(c)).into()).collect();
        let segments = fit(&stops, &line.lines().collect::<Vec<_>>());
        for (pair, segments) in calls.windows(2).zip(segments.windows(2)) {
            let [Some(first), Some(last)] = *segments else { continue };
            let bends =
                line.0[first + 1..last + 1].iter().map(|&bend| self.plane.unproject(bend.into()));
            let whole: Vec<Point> =
                [point(&pair[0])].into_iter().chain(bends).chain([point(&pair[1])]).collect();
            let link =
                (first < last).then(|| Link::new(ends(pair), whole[0], &whole[1..whole.len() - 1]));
            self.links.entry(ends(pair)).or_insert((self.plane.length(&whole), link));
        }
    }

    pub fn metres(&self, halts: &[Halt], ends: [u32; 2]) -> f64 {
        let [from, to] = ends.map(|halt| halts[halt as usize].point());
        self.links.get(&ends).map_or(DETOUR * self.plane.metres(from, to), |&(metres, _)| metres)
    }

    pub fn into_links(self) -> Vec<Link> {
        self.links.into_values().filter_map(|(_, link)| link).collect()
    }
}

/// The segment of each stop, never going back, with the least distances in all. The nearest
/// segment alone would be wrong where a line comes back along the same street.
fn fit(stops: &[geo::Point], segments: &[Line]) -> Vec<Option<usize>> {
    if segments.is_empty() || stops.len().saturating_mul(segments.len()) > LARGEST_FIT {
        return Vec::new();
    }
    let aside = |stop: &geo::Point, segment: usize| Euclidean.distance(stop, &segments[segment]);
    // After each stop: the least total with that stop on each segment or before it, and where it is.
    let (mut totals, mut chosen) = (vec![0.0; segments.len()], Vec::new());
    for stop in stops {
        let mut best = (f64::INFINITY, 0);
        let places = totals.iter_mut().enumerate().map(|(segment, total)| {
            let here = *total + aside(stop, segment).min(2.0 * ASIDE_METRES);
            best = if here < best.0 { (here, segment) } else { best };
            *total = best.0;
            best.1
        });
        chosen.push(places.collect::<Vec<_>>());
    }
    let (mut segment, mut fitted) = (segments.len() - 1, vec![None; stops.len()]);
    for (index, stop) in stops.iter().enumerate().rev() {
        segment = chosen[index][segment];
        fitted[index] = (aside(stop, segment) <= ASIDE_METRES).then_some(segment);
    }
    fitted
}
