//! Simulated visitors, for a first try where there is no real data. They show how a method works,
//! and prove nothing about how well.

use super::{About, Call, Evidence, History, Outing, Photo, Poi, Rating, Sighting, When};
use crate::{
    city::{Category, City, Place, Plane, Point},
    units::{AgeBand, DAY, HOUR, MINUTE, PartyKind, Random},
};

pub const MOST_SIMULATED: usize = 100_000;
/// Begins the id of each.
pub(super) const SIMULATED_ID: &str = "simulated-";
/// They go to this many of the city's most famous sights.
const SIGHTS: usize = 60;
/// Midnight on 1 January 2024.
const FIRST_DAY: i64 = 1_704_067_200;
const METRES_A_SECOND: f64 = 0.9;
/// The pull of a place falls e-fold with this distance, and grows e-fold with this much fame.
const NEAR_METRES: f64 = 700.0;
const FAME_SCALE: f64 = 16.0;

/// Visitors who each spend one to three days among a city's sights, with an age, a party, tastes
/// that lean on both, photos and ratings. The places are the city's, under their ids.
pub fn simulate(city: &City, visitors: usize, seed: u64) -> History {
    let sights = city.places.iter().filter(|place| place.category() != Category::Food);
    let sights: Vec<&Place> = sights.take(SIGHTS).collect();
    let plane = Plane::at(city.meta.centre.into());
    let pois = sights.iter().map(|&place| Poi::from(place)).collect();
    let mut world = World {
        spots: sights.iter().map(|place| plane.project(place.at.into())).collect(),
        history: History { pois, simulated: true, ..History::default() },
        random: Random::new(seed),
        sights,
        plane,
    };
    (0..visitors.min(MOST_SIMULATED) as u32).for_each(|visitor| world.add_visitor(visitor));
    world.history
}

struct World<'a> {
    sights: Vec<&'a Place>,
    spots: Vec<[f64; 2]>,
    plane: Plane,
    random: Random,
    history: History,
}

/// The log of what an age and a party multiply the pull of a category by.
fn leaning(age: AgeBand, party: PartyKind, category: Category) -> f64 {
    use Category::*;
    let years = age as usize as f64 - 2.0;
    let by_age = match category {
        Museum | Worship | Historic => 0.35 * years,
        Beach | Entertainment | Market => -0.35 * years,
        _ => 0.0,
    };
    let favourites = match party {
        PartyKind::Solo => [Museum, Art],
        PartyKind::Couple => [Viewpoint, Historic],
        PartyKind::Family => [Entertainment, Park],
        PartyKind::Friends => [Market, Landmark],
    };
    by_age + if favourites.contains(&category) { 0.9 } else { 0.0 }
}

/// Bell-shaped, with mean 0 and deviation 1.
fn noise(random: &mut Random) -> f64 {
    2.0 * (f64::from(random.unit() + random.unit() + random.unit()) - 1.5)
}

fn draw(random: &mut Random, weights: &[f64]) -> Option<usize> {
    let mut left = f64::from(random.unit()) * weights.iter().sum::<f64>();
    weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    })
}

impl World<'_> {
    fn add_visitor(&mut self, visitor: u32) {
        let random = &mut self.random;
        let age = AgeBand::ALL[draw(random, &[1.0, 6.0, 6.0, 5.0, 3.0]).unwrap_or(0)];
        let party = PartyKind::ALL[random.below(PartyKind::ALL.len())];
        let taste = |&category: &Category| leaning(age, party, category) + 0.7 * noise(random);
        let tastes: Vec<f64> = Category::ALL.iter().map(taste).collect();
        // Most come in the middle of the year.
        let first = 365 * random.below(2) + random.below(183) + random.below(183);
        let days = 1 + draw(random, &[4.0, 4.0, 2.0]).unwrap_or(0);
        self.history.visitors.push(format!("{SIMULATED_ID}{}", visitor + 1));
        self.history.abouts.push(About { age: Some(age), party: Some(party) });

        let summer = 1.0 - ((first % 365) as f64 - 182.0).abs() / 91.0;
        let pull = |place: &&Place| {
            let season = if place.indoor { 0.0 } else { 0.4 * summer };
            libm::exp(
                f64::from(place.fame) / FAME_SCALE + tastes[place.category() as usize] + season,
            )
        };
        let mut pulls: Vec<f64> = self.sights.iter().map(pull).collect();
        for day in first..first + days {
            self.add_day(visitor, FIRST_DAY + day as i64 * i64::from(DAY), &tastes, &mut pulls);
        }
    }

    /// A place that has been seen loses its pull.
    fn add_day(&mut self, visitor: u32, midnight: i64, tastes: &[f64], pulls: &mut [f64]) {
        let mut now = midnight + i64::from(self.random.between(9 * HOUR, 13 * HOUR));
        let mut calls: Vec<Call> = Vec::new();
        for _ in 0..self.random.between(1, 4) + self.random.between(0, 4) {
            let here = calls.last().map(|call| self.spots[call.poi as usize]);
            let metres = |[x, y]: [f64; 2]| here.map_or(0.0, |[a, b]| libm::hypot(x - a, y - b));
            let weights = pulls.iter().zip(&self.spots);
            let weights = weights.map(|(pull, &at)| pull * libm::exp(-metres(at) / NEAR_METRES));
            let Some(next) = draw(&mut self.random, &weights.collect::<Vec<_>>()) else { break };
            let walk = (metres(self.spots[next]) / METRES_A_SECOND).min(HOUR.into()) as i64;
            let arrive = now + walk + i64::from(self.random.between(MINUTE, 10 * MINUTE));
            if arrive > midnight + i64::from(19 * HOUR) {
                break;
            }
            if let Some([x, y]) = here.filter(|_| self.random.chance(0.5)) {
                let ([a, b], share) = (self.spots[next], f64::from(self.random.unit()));
                let time = now + 1 + (share * walk as f64) as i64;
                self.snap(visitor, [x + (a - x) * share, y + (b - y) * share], time, None);
            }
            let call =
                self.visit(visitor, next, arrive, tastes[self.sights[next].category() as usize]);
            (pulls[next], now) = (0.0, call.leave);
            calls.push(call);
        }
        if !calls.is_empty() {
            let id = (self.history.outings.len() + 1).to_string();
            self.history.outings.push(Outing { id, visitor, calls });
        }
    }

    /// Whoever likes a category stays longer, and rates higher.
    fn visit(&mut self, visitor: u32, sight: usize, arrive: i64, taste: f64) -> Call {
        let (place, poi) = (self.sights[sight], sight as u32);
        let stretch = libm::exp(0.25 * taste + 0.25 * noise(&mut self.random));
        let seconds = (f64::from(place.visit_seconds()) * stretch).min((4 * HOUR).into()) as i64;
        let photos = self.random.between(2, 5);
        for shot in 0..photos {
            let time = arrive + seconds * i64::from(shot) / i64::from(photos - 1);
            self.snap(visitor, self.spots[sight], time, Some(poi));
        }
        if self.random.chance(0.6) {
            let merit = (f64::from(place.fame) - 55.0) / 40.0;
            let stars = 3.3 + merit + 0.8 * taste + 0.5 * noise(&mut self.random);
            let stars = stars.round().clamp(1.0, 5.0) as f32;
            self.history.ratings.push(Rating { visitor, poi, stars });
        }
        Call { poi, arrive, leave: arrive + seconds, photos: photos as u32 }
    }

    fn snap(&mut self, visitor: u32, near: [f64; 2], taken: i64, poi: Option<u32>) {
        let at = self.plane.unproject(near.map(|metres| metres + 12.0 * noise(&mut self.random)));
        self.history.photos.push(Photo { visitor, at, taken, poi });
    }
}

impl Evidence {
    /// The photos of simulated visitors as a photo site would have them: not matched to places,
    /// with some clocks never set, some positions wrong, and some owners who come back for months.
    pub fn simulated(history: &History, seed: u64) -> Evidence {
        let mut random = Random::new(!seed);
        let mut evidence = Evidence {
            pois: history.pois.clone(),
            abouts: history.abouts.clone(),
            ratings: history.ratings.clone(),
            simulated: true,
            ..Evidence::default()
        };
        history.visitors.iter().for_each(|id| _ = evidence.visitors.number(id));
        history.pois.iter().for_each(|poi| _ = evidence.poi_ids.number(&poi.id));
        for own in history.photos.chunk_by(|a, b| a.visitor == b.visitor) {
            let (is_unset, is_resident) = (random.chance(0.01), random.chance(0.03));
            for (&Photo { visitor, at, taken, .. }, index) in own.iter().zip(0..) {
                let drift = if is_resident { index * 15 * i64::from(DAY) } else { 0 };
                let time = if is_unset { taken - own[0].taken } else { taken - drift };
                let at =
                    if random.chance(0.003) { Point { lat: -at.lat, lon: -at.lon } } else { at };
                let (time, at) = (Some(When::Shown(time)), Some(at));
                evidence.sightings.push(Sighting {
                    visitor,
                    time,
                    at,
                    photos: 1,
                    ..Sighting::default()
                });
            }
        }
        evidence
    }
}
