//! Which of a city's places are worth putting before the solver.

use std::collections::BTreeSet;

use super::{
    atlas::metres_between,
    brief::Brief,
    frame::Frame,
    offer::{Offer, Role},
};
use crate::{
    city::{Category, Kind},
    taste::Interests,
    units::{Arrange, HOUR, LatLon, Score, Seconds},
};

/// Below this a place is street furniture, unless the traveller is keen on its kind.
const LEAST_FAME: u8 = 15;
/// A place to eat that is a sight in itself.
const FOOD_FAME: u8 = 45;
/// Streets are about this much longer than the straight line.
const DETOUR: f64 = 1.25;
/// Seconds to get on and off a vehicle, and for a metre of the straight line.
const RIDING: (f64, f64) = (600.0, 0.2);
/// In a trip of one day, a place this far from its ends ranks half as high.
const HALVING_SECONDS: f64 = 1500.0;
const STOPS_A_DAY: usize = 13;
const LEAST_UNIT: Score = 30;

struct Candidate {
    place: usize,
    /// Its score, evened out for the length of the visit.
    merit: f64,
    /// The seconds from the nearest end of a day, or from a wanted place.
    away: f64,
}

/// The places that may be visited unasked, best first.
pub(super) struct Ranking<'a> {
    brief: &'a Brief,
    candidates: Vec<Candidate>,
}

impl<'a> Ranking<'a> {
    /// By straight lines, which is cheap enough for every place of a large city.
    pub fn new(brief: &'a Brief, visited: &BTreeSet<usize>) -> Ranking<'a> {
        let wanted = brief.wants.keys().map(|&place| brief.places[place].door());
        let anchors: Vec<[f64; 2]> =
            ends(brief).into_iter().chain(wanted).map(|at| brief.atlas.flat(at)).collect();
        let seconds_per_metre = DETOUR * f64::from(HOUR) / f64::from(brief.walker.metres_per_hour);
        let by_wheels = |metres: f64| {
            if brief.mobility.rides() { RIDING.0 + RIDING.1 * metres } else { f64::MAX }
        };
        let is_free = |place: &usize| {
            !(brief.wants.contains_key(place)
                || brief.never.contains(place)
                || visited.contains(place))
        };
        let candidates = (0..brief.places.count()).filter(is_free).map(|place| {
            let at = brief.places.flat(place);
            let metres = anchors.iter().map(|&to| metres_between(at, to)).fold(f64::MAX, f64::min);
            let score = brief.score(place) + Score::from(brief.places[place].fame);
            let length = (f64::from(brief.places[place].minutes) + 10.0).sqrt();
            Candidate {
                place,
                merit: f64::from(score) / length,
                away: (metres * seconds_per_metre).min(by_wheels(metres)),
            }
        });
        let mut ranking = Ranking { brief, candidates: candidates.collect() };
        ranking.sort();
        ranking
    }

    /// The score of a stop that only just earns its place: the yardstick for walks and variety.
    pub fn unit(&self) -> Score {
        let stops = STOPS_A_DAY * self.brief.frames.len();
        let score = |place: usize| self.brief.score(place);
        let mut scores: Vec<Score> = self.attractive().take(stops + 5).map(score).collect();
        scores.arrange(|&score| score.into());
        scores.get(scores.len() / 5).map_or(LEAST_UNIT, |&score| score.max(LEAST_UNIT))
    }

    pub fn attractive(&self) -> impl Iterator<Item = usize> {
        let places = self.candidates.iter().map(|candidate| candidate.place);
        places.filter(|&place| self.brief.is_attractive(place))
    }

    /// The best `size` places that can be reached and are open, each with its best offer.
    pub fn shortlist(&mut self, size: usize) -> Vec<Offer> {
        self.measure(3 * size);
        self.attractive().filter_map(|place| self.brief.best_offer(place)).take(size).collect()
    }

    /// Enough places to meet the least counts and the sequence, whatever the interests.
    pub fn demanded(&self) -> Vec<Offer> {
        let request = &self.brief.request;
        let days = self.brief.days_left().count();
        let mut offers = Vec::new();
        for limit in request.limits.iter().filter(|limit| limit.least > 0) {
            let count = usize::from(limit.least) * if limit.per_day { days } else { 1 };
            offers.extend(self.supply(|kind| limit.category.covers(kind), count));
        }
        let steps = request.sequence.iter().flat_map(|sequence| &sequence.steps);
        for step in steps.clone() {
            let alike = steps.clone().filter(|other| other.any_of == step.any_of).count();
            offers.extend(self.supply(|kind| step.covers(kind), days * alike));
        }
        offers
    }

    /// The best of some kinds, then for each day the nearest and the cheapest that are open.
    fn supply(&self, covers: impl Fn(Kind) -> bool, count: usize) -> Vec<Offer> {
        let (brief, spare) = (self.brief, 3);
        let fitting = self.candidates.iter().map(|candidate| candidate.place);
        let mut places: Vec<usize> = fitting
            .filter(|&place| covers(brief.places[place].kind) && brief.is_affordable(place))
            .collect();
        let inside = |&place: &usize| brief.offer(place, Role::Inside);
        let best = places.iter().map(inside).filter(|offer| brief.is_possible(offer));
        let mut offers: Vec<Offer> = best.take(count.min(200) + spare).collect();
        let each = count.min(200).div_ceil(brief.frames.len()) + 1;
        for (day, frame) in brief.days_left() {
            let here = brief.atlas.flat(frame.here.at());
            places.arrange(|&p| metres_between(here, brief.places.flat(p)));
            let open = |offer: &Offer| offer.fits_day(day, frame);
            offers.extend(places.iter().map(inside).filter(open).take(each + 1));
            places.arrange(|&place| brief.price(place).cents().unwrap_or(0).into());
            offers.extend(places.iter().map(inside).filter(open).take(each));
        }
        offers
    }

    /// Ranks the leading candidates again by real walks and rides, which know of rivers and harbours.
    fn measure(&mut self, count: usize) {
        let brief = self.brief;
        let leading: Vec<usize> = self.attractive().take(count).collect();
        let doors: Vec<LatLon> = leading.iter().map(|&place| brief.places[place].door()).collect();
        let mut walks: Vec<Option<Seconds>> = vec![None; doors.len()];
        let on_foot = ends(brief)
            .into_iter()
            .map(|end| brief.atlas.router(brief.walker).seconds_from(end, &doors));
        let ridden = brief.mobility.rides().then(|| brief.riding_seconds(&doors, &ends(brief)));
        for from_end in on_foot.chain(ridden) {
            for (walk, seconds) in walks.iter_mut().zip(from_end) {
                *walk = [*walk, seconds].into_iter().flatten().min();
            }
        }
        let longest = brief.days_left().map(|(_, frame)| reach(frame)).max().unwrap_or(0);
        let mut walks = leading.into_iter().zip(walks).peekable();
        self.candidates.retain_mut(|candidate| {
            let Some((_, walk)) = walks.next_if(|&(place, _)| place == candidate.place) else {
                return false;
            };
            let Some(walk) = walk.filter(|&walk| walk <= longest) else { return false };
            // Beside a wanted place it is near, however long the walk from the ends.
            let is_beside_wanted =
                !brief.wants.is_empty() && candidate.away < HALVING_SECONDS / 3.0;
            candidate.away = if is_beside_wanted { candidate.away } else { f64::from(walk) };
            true
        });
        self.sort();
    }

    fn sort(&mut self) {
        let halving = HALVING_SECONDS * (self.brief.frames.len() as f64).sqrt();
        let rank = |candidate: &Candidate| {
            let far = candidate.away / halving;
            candidate.merit / (1.0 + far * far)
        };
        self.candidates.arrange(|candidate| -rank(candidate));
    }
}

impl Brief {
    /// Whether a place may be chosen with no wish asking for it.
    pub fn is_attractive(&self, index: usize) -> bool {
        self.attracts(index, self.taste.interests.stars(self.places[index].kind))
    }

    pub fn attracts(&self, index: usize, stars: f32) -> bool {
        let place = &self.places[index];
        let least = if place.category() == Category::Food { FOOD_FAME } else { LEAST_FAME };
        let appeal = self.appeal(index);
        stars > 0.0
            && appeal > 0.0
            && (place.fame >= least
                || stars > Interests::NEUTRAL
                || appeal > 1.0
                || self.places.is_own(index))
    }
}

/// No place farther than this from both ends of a day can be visited on it.
fn reach(frame: &Frame) -> Seconds {
    (frame.until - frame.now) / if frame.end.is_some() { 2 } else { 1 }
}

/// The distinct positions at which the days left begin and end.
pub(super) fn ends(brief: &Brief) -> Vec<LatLon> {
    let mut ends = Vec::new();
    for end in brief.days_left().flat_map(|(_, day)| [Some(&day.here), day.end.as_ref()]).flatten()
    {
        if !ends.contains(&end.at()) {
            ends.push(end.at());
        }
    }
    ends
}
