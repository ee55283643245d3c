//! A source's places, in its own coordinates and units, before any change is made to them.

use super::{ClassroomError, HEIGHT, WIDTH, lessons::Layout, setup::MOST_PLACES, within};
use crate::{
    city::{Category, City},
    import::instance::Instance,
    problem::{Matrix, Metric, NEVER, Node, Route, Time, Travel, Window},
    travel::{Router, Walker},
    units::{LatLon, MINUTE, Random},
};

/// Of the board, around the outermost places.
const MARGIN: f64 = 45.0;
const METRES_PER_DEGREE: f64 = 111_195.0;
/// A place this far from a city's centre ranks half as high.
const HALVING_METRES: f64 = 1200.0;

pub struct Sketch {
    pub sites: Vec<Site>,
    pub route: Route,
    pub days: usize,
    pub ground: Ground,
    pub view: View,
    /// The problem's units of time in one that is shown, and that one's name.
    pub per_unit: f64,
    pub unit: &'static str,
}

#[derive(Clone)]
pub struct Site {
    pub label: String,
    pub name: Option<String>,
    pub at: [f64; 2],
    pub node: Node,
}

pub enum Ground {
    Plane(Metric),
    Table(Matrix),
    Streets,
}

/// From a source's coordinates to the board's.
#[derive(Clone, Copy)]
pub struct View {
    centre: [f64; 2],
    scale: [f64; 2],
}

/// A city to set problems in. Its coordinates are metres east and south of its centre.
pub struct Town {
    pub id: String,
    city: City,
    router: Router,
}

impl Sketch {
    pub fn lesson(layout: &Layout) -> Self {
        let site = |(index, &(x, y, score)): (usize, &(i32, i32, i32))| {
            let window = layout.windows.iter().find(|window| window.0 == index);
            let windows = window.map(|&(_, earliest, latest)| one_window(earliest, latest));
            ([x.into(), y.into()], Node { score, service: layout.visit, windows })
        };
        let (hotel, places) = (layout.hotel, layout.places.iter().enumerate().map(site));
        let view = View { centre: [50.0, 31.0], scale: [WIDTH / 100.0; 2] };
        let sketch = Self::walk([hotel.0.into(), hotel.1.into()], places, layout.budget, view);
        Self { days: layout.days, ..sketch }
    }

    /// Places on a jittered grid, so that none hides another, with room for about half of them.
    pub fn random(places: usize, seed: u32, has_windows: bool) -> Self {
        const CELL: i32 = 10;
        let random = &mut Random::new(seed.into());
        let rows = (places * 5 / 4).isqrt().max(4) as i32;
        let (columns, budget) = (rows * 13 / 8, 60 + 7 * places as Time);
        let mut cells: Vec<_> = (0..rows * columns).collect();
        random.shuffle(&mut cells);
        let mut site = |cell: &i32| {
            let at = [cell % columns, cell / columns].map(|at| at * CELL + random.between(-2, 2));
            let score =
                if random.chance(0.2) { random.between(25, 50) } else { random.between(3, 20) };
            let opens = random.between(0, budget * 3 / 4);
            let windows = has_windows && random.chance(0.5);
            let windows = windows.then(|| one_window(opens, opens + budget / 4));
            (at.map(f64::from), Node { score, service: 5, windows })
        };
        let sites: Vec<_> = cells[..=places].iter().map(&mut site).collect();
        let view = View::around(sites.iter().map(|site| site.0), 1.0);
        Self::walk(sites[0].0, sites.into_iter().skip(1), budget, view)
    }

    /// The best-known sights near the centre, scored by their fame, with no opening hours.
    pub fn city(town: &Town, places: usize) -> Self {
        let sights = town.city.places.iter().filter(|place| place.category() != Category::Food);
        let mut sights: Vec<_> = sights.map(|place| (town.flat(place.door()), place)).collect();
        sights.sort_by_cached_key(|([x, y], place)| {
            let away = (x * x + y * y) / (HALVING_METRES * HALVING_METRES);
            -(1000.0 * f64::from(place.fame) / (1.0 + away)) as i64
        });
        // Sights that would hide a better one, or the hotel, on the board are passed over.
        let first = sights.iter().take(places).map(|sight| sight.0).chain([[0.0; 2]]);
        let spacing = 330.0 / (places as f64).sqrt() / View::around(first, 1.0).scale[0];
        let mut taken = vec![[0.0; 2]];
        sights.retain(|&([x, y], _)| {
            let is_clear =
                |[a, b]: &[f64; 2]| (x - a) * (x - a) + (y - b) * (y - b) > spacing * spacing;
            let fits = taken.len() <= places && taken.iter().all(is_clear);
            taken.extend(fits.then_some([x, y]));
            fits
        });
        let view = View::around(sights.iter().map(|sight| sight.0).chain([[0.0; 2]]), 1.0);
        let nodes = sights.iter().map(|&(at, place)| {
            (at, Node { score: place.fame.into(), service: place.minutes.into(), windows: None })
        });
        let mut sketch = Self::walk([0.0; 2], nodes, 300, view);
        for (site, (_, place)) in sketch.sites[1..].iter_mut().zip(&sights) {
            site.name = Some(place.name.clone());
        }
        Self { ground: Ground::Streets, ..sketch }
    }

    pub fn file(text: &str) -> Result<Self, ClassroomError> {
        let Instance { problem, points, first_number, .. } = Instance::read(text, None)?;
        let size = problem.nodes.len();
        within("the number of points in a classroom", size as u64, 1, MOST_PLACES)?;
        let on_ring = |index: usize| {
            let (y, x) = libm::sincos(std::f64::consts::TAU * index as f64 / size as f64);
            [1.6 * x, y]
        };
        let points = points.unwrap_or_else(|| (0..size).map(on_ring).collect());
        let (ground, per_unit) = match problem.travel {
            Travel::Table(table) => (Ground::Table(table), 1.0),
            Travel::Plane(plane) => match plane.metric {
                Metric::Down { scale } | Metric::Unrounded { scale, .. } => {
                    (Ground::Plane(plane.metric), scale)
                }
                metric => (Ground::Plane(metric), 1.0),
            },
        };
        let view = View::around(points.iter().copied(), -1.0);
        let site = |(index, (at, node)): (usize, _)| Site {
            label: (index + first_number).to_string(),
            name: None,
            at,
            node,
        };
        let sites = points.into_iter().zip(problem.nodes).enumerate().map(site).collect();
        let (route, days) = (problem.routes[0].clone(), problem.routes.len());
        Ok(Self { sites, route, days, ground, view, per_unit, unit: "units" })
    }

    /// A round trip from a hotel, in whole minutes.
    fn walk(
        hotel: [f64; 2],
        places: impl Iterator<Item = ([f64; 2], Node)>,
        until: Time,
        view: View,
    ) -> Self {
        let hotel = Site { label: "Hotel".into(), name: None, at: hotel, node: Node::default() };
        let site = |(index, (at, node))| Site { label: letters(index), name: None, at, node };
        Self {
            sites: [hotel].into_iter().chain(places.enumerate().map(site)).collect(),
            route: Route { end: Some(0), until, ..Route::default() },
            days: 1,
            ground: Ground::Plane(Metric::Up),
            view,
            per_unit: 1.0,
            unit: "min",
        }
    }
}

fn one_window(earliest: Time, latest: Time) -> Vec<Window> {
    vec![Window { route: None, earliest, latest }]
}

/// A, B, ... Z, AA, AB, ...
pub fn letters(index: usize) -> String {
    let front = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{front}{}", char::from(b'A' + (index % 26) as u8))
}

impl View {
    /// `down` is 1 if the source's y points down, and else -1.
    fn around(points: impl Iterator<Item = [f64; 2]> + Clone, down: f64) -> Self {
        let [x, y] = [0, 1].map(|axis| {
            let along = || points.clone().map(|point| point[axis]);
            (along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max))
        });
        let fit =
            |room: f64, (low, high): (f64, f64)| (room - 2.0 * MARGIN) / (high - low).max(1e-3);
        let scale = fit(WIDTH, x).min(fit(HEIGHT, y));
        Self { centre: [(x.0 + x.1) / 2.0, (y.0 + y.1) / 2.0], scale: [scale, scale * down] }
    }

    pub fn on_board(&self, at: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            (at[axis] - self.centre[axis]) * self.scale[axis] + [WIDTH, HEIGHT][axis] / 2.0
        })
    }

    pub fn off_board(&self, at: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            (at[axis] - [WIDTH, HEIGHT][axis] / 2.0) / self.scale[axis] + self.centre[axis]
        })
    }
}

impl Town {
    pub fn new(id: String, city: City) -> Self {
        Self { id, router: Router::new(&city, Walker::default()), city }
    }

    pub fn credit(&self) -> &str {
        &self.city.meta.credit
    }

    pub fn position(&self, [x, y]: [f64; 2]) -> LatLon {
        let centre = self.city.meta.centre;
        LatLon { lat: centre.lat - y / METRES_PER_DEGREE, lon: centre.lon + x / self.metres_east() }
    }

    /// Walking times on the streets, in minutes rounded up.
    pub(super) fn table(&mut self, sites: &[Site]) -> Matrix {
        let positions: Vec<_> = sites.iter().map(|site| self.position(site.at)).collect();
        let table = self.router.table(&positions);
        let minutes = |a, b| table.seconds(a, b).map_or(NEVER, |time| (time + MINUTE - 1) / MINUTE);
        Matrix::from_fn(sites.len(), |a, b| if a == b { 0 } else { minutes(a, b) })
    }

    fn flat(&self, at: LatLon) -> [f64; 2] {
        let centre = self.city.meta.centre;
        [(at.lon - centre.lon) * self.metres_east(), (centre.lat - at.lat) * METRES_PER_DEGREE]
    }

    fn metres_east(&self) -> f64 {
        METRES_PER_DEGREE * libm::cos(self.city.meta.centre.lat.to_radians())
    }
}
