//! Invented towns on a square grid of streets, for tests and examples.

use std::sync::Arc;

use chrono::NaiveDate;

use super::{Bounds, City, Edge, Holidays, Kind, Meta, Place, Plane, Streets, Surface, Zone};
use crate::units::{Clock, HOUR, LatLon, Random};

const ORIGIN: LatLon = LatLon { lat: 45.0, lon: 10.0 };

/// Corners are named by column and row, from the south-west. Clocks are an hour ahead of UTC.
///
/// ```
/// use flaneur::city::{Kind, Town};
///
/// let mut town = Town::grid(5, 5);
/// town.place("Town Museum", Kind::Museum, 1, 2).opening_hours = Some("Tu-Su 10:00-18:00".into());
/// assert_eq!(town.city().place("node/1").unwrap().name, "Town Museum");
/// ```
#[derive(Clone, Debug)]
pub struct Town {
    columns: u32,
    rows: u32,
    edges: Vec<Edge>,
    places: Vec<Place>,
}

impl Town {
    pub const BLOCK_METRES: f64 = 100.0;

    /// A town with this many corners each way, all joined to their neighbours.
    pub fn grid(columns: u32, rows: u32) -> Town {
        let corners = 0..columns * rows;
        let east = corners.clone().filter(|c| c % columns + 1 < columns).map(|c| (c, c + 1));
        let north = corners.filter(|c| c / columns + 1 < rows).map(|c| (c, c + columns));
        let edges = east.chain(north).map(|(from, to)| Edge::new(from, to, Surface::Street));
        Town { columns, rows, edges: edges.collect(), places: Vec::new() }
    }

    /// A grid with places of every kind and fame, half of them with hours of their own.
    pub fn random(size: u32, places: usize, seed: u64) -> Town {
        let (mut town, mut random) = (Town::grid(size, size), Random::new(seed));
        for number in 1..=places {
            let kind = Kind::ALL[random.below(Kind::ALL.len())];
            let [column, row] = [(); 2].map(|()| random.below(size as usize) as u32);
            let place = town.place(&format!("{} {number}", kind.label()), kind, column, row);
            place.fame = random.between(10, 95) as u8;
            let [open, close] = [8, 14].map(|hour| Clock(random.between(hour, hour + 4) * HOUR));
            place.opening_hours = random.chance(0.5).then(|| format!("Tu-Su {open}-{close}"));
        }
        town
    }

    pub fn corner(column: u32, row: u32) -> LatLon {
        let metres = [column, row].map(|blocks| f64::from(blocks) * Town::BLOCK_METRES);
        Plane::at(ORIGIN.into()).unproject(metres).into()
    }

    /// Adds a place at a corner. Ids run from `node/1`.
    pub fn place(&mut self, name: &str, kind: Kind, column: u32, row: u32) -> &mut Place {
        let index = self.places.len();
        let id = format!("node/{}", index + 1);
        self.places.push(Place::new(id, name, Town::corner(column, row), kind));
        &mut self.places[index]
    }

    /// Joins two corners, in place of any street between them.
    pub fn join(&mut self, from: (u32, u32), to: (u32, u32), surface: Surface) -> &mut Edge {
        self.cut(from, to);
        let index = self.edges.len();
        self.edges.push(Edge::new(self.junction(from), self.junction(to), surface));
        &mut self.edges[index]
    }

    /// Removes the street between two corners.
    pub fn cut(&mut self, a: (u32, u32), b: (u32, u32)) {
        let (a, b) = (self.junction(a), self.junction(b));
        self.edges.retain(|edge| (edge.from, edge.to) != (a, b) && (edge.from, edge.to) != (b, a));
    }

    fn junction(&self, (column, row): (u32, u32)) -> u32 {
        row * self.columns + column
    }

    /// Its centre is the middle corner, and its one holiday is 25 December 2027.
    pub fn city(&self) -> City {
        let mut streets = Streets::default();
        for corner in 0..self.columns * self.rows {
            streets.add_junction(Town::corner(corner % self.columns, corner / self.columns).into());
        }
        self.edges.iter().for_each(|&edge| streets.add_edge(edge, &[]));
        let far = Town::corner(self.columns - 1, self.rows - 1);
        let bounds = Bounds { west: ORIGIN.lon, south: ORIGIN.lat, east: far.lon, north: far.lat };
        let meta = Meta {
            name: "Invented Town".to_owned(),
            bounds: bounds.widened(Town::BLOCK_METRES),
            centre: Town::corner(self.columns / 2, self.rows / 2),
            centre_name: "Town centre".to_owned(),
            zone: Zone::fixed("Etc/GMT-1", HOUR),
            country: None,
            holidays: Holidays {
                public: NaiveDate::from_ymd_opt(2027, 12, 25).into_iter().collect(),
                regional: Vec::new(),
            },
            data_date: NaiveDate::from_ymd_opt(2027, 1, 1),
            credit: "Invented data".to_owned(),
        };
        let mut places = self.places.clone();
        places.sort_by_key(|place| std::cmp::Reverse(place.fame));
        City {
            meta,
            places,
            spots: Vec::new(),
            streets: Arc::new(streets),
            parts: Default::default(),
        }
    }
}
