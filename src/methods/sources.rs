//! Whose visits a method learns from when it plans, and who the traveller is among them.

use std::{cell::OnceCell, collections::BTreeMap};

use super::Shaping;
use crate::{
    city::{City, Place, VisitFigures},
    import::visits::match_places,
    mining::{About, Call, History, Outing, Poi, Rating, simulate},
    plan::PlanError,
    taste::Interests,
};

const SIMULATED_VISITORS: usize = 400;
/// Simulated visitors are drawn e times as strongly to a place with this much more fame.
const FAME_SCALE: f64 = 16.0;
/// A traveller has rated this many of the best places of each kind that they gave stars to.
const EXAMPLES: usize = 3;

/// For one city. By default, there is no history but what can be simulated.
#[derive(Default)]
pub struct Sources {
    /// Its places are the city's. With it comes the sentence that says what it is.
    history: OnceCell<(History, String)>,
    visitor: Option<u32>,
}

impl Sources {
    /// Real visits to a city. With `user`, the traveller is that visitor.
    pub fn new(city: &City, history: &History, user: Option<&str>) -> Result<Sources, PlanError> {
        let find = |user: &str| {
            let index = history.visitors.iter().position(|id| id == user.trim());
            index.ok_or_else(|| PlanError::Method(format!("the trips have no user \"{user}\"")))
        };
        let visitor = user.map(find).transpose()?.map(|index| index as u32);
        let matches = match_places(history, city).into_iter();
        let places: Vec<Option<&Place>> = matches.map(|at| Some(&city.places[at?])).collect();
        let own = history.among(&places);
        if own.outings.is_empty() {
            let cause = format!("none of the visited places is in {}", city.meta.name);
            return Err(PlanError::Method(cause));
        }
        let note = format!(
            "It learned from {} {}trips to {} places of the city.",
            own.outings.len(),
            if own.simulated { "simulated " } else { "" },
            own.pois.len()
        );
        Ok(Sources { history: (own, note).into(), visitor })
    }

    /// The history with the traveller in it, their index, and the sentence.
    pub(super) fn for_trip(&self, trip: &Shaping) -> (History, u32, String) {
        let (mut history, note) = self.history.get_or_init(|| simulated(trip.city())).clone();
        let visitor = self.visitor.unwrap_or_else(|| add_traveller(&mut history, trip));
        (history, visitor, note)
    }
}

/// A city's figures are of no one person, so visitors are made up to fit them.
fn simulated(city: &City) -> (History, String) {
    let Ok(Some(figures)) = city.parts.get::<VisitFigures>() else {
        let note = "The city has no visits, so it learned from visitors simulated from the map.";
        return (simulate(city, SIMULATED_VISITORS, 0), note.to_owned());
    };
    let most = figures.places.first().map_or(1, |place| place.visitors);
    let places = figures.places.iter().filter_map(|own| {
        let place = city.place(&own.id)?;
        let rarity = libm::log(f64::from(most) / f64::from(own.visitors));
        Some(Place { fame: (100.0 - FAME_SCALE * rarity) as u8, ..place.clone() })
    });
    let city = City { places: places.collect(), ..city.clone() };
    let note = "It learned from visitors simulated to fit the city's visit figures.";
    (simulate(&city, SIMULATED_VISITORS, 0), note.to_owned())
}

/// Gives a newcomer the past that their wishes imply: a rating for each must-see, each place that
/// their profile has learned of, and a few places of each kind that they gave stars to; and a
/// visit, the longer the more stars, to those that they like.
fn add_traveller(history: &mut History, trip: &Shaping) -> u32 {
    let (visitor, interests) = (history.visitors.len() as u32, trip.interests());
    history.visitors.push(String::new());
    history.abouts.resize(visitor as usize, About::default());
    history.abouts.push(About { age: trip.profile.age, party: trip.profile.party });
    let lessons = trip.profile.lessons.iter();
    let lessons: BTreeMap<_, _> =
        lessons.filter_map(|l| Some((l.place.as_ref()?, l.lean))).collect();
    let mut examples = Vec::new();
    for place in &trip.city().places {
        let rating = lessons.get(&place.id).map(|lean| (Interests::NEUTRAL + 2.0 * lean).min(5.0));
        let own = trip.request.must_see.contains(&place.id).then_some(5.0).or(rating);
        let stars = own.unwrap_or(interests.stars(place.kind));
        let is_it = |poi: &Poi| poi.id == place.id;
        let earlier = || examples.iter().filter(|&&kind| kind == place.kind).count();
        let says_something = stars != Interests::NEUTRAL && (own.is_some() || earlier() < EXAMPLES);
        let Some(poi) = says_something.then(|| history.pois.iter().position(is_it)).flatten()
        else {
            continue;
        };
        examples.push(place.kind);
        history.ratings.push(Rating { visitor, poi: poi as u32, stars: stars.max(1.0) });
        if stars > Interests::NEUTRAL {
            let leave = (place.visit_seconds() as f32 * stars / Interests::NEUTRAL) as i64;
            let call = Call { poi: poi as u32, arrive: 0, leave, photos: stars as u32 };
            history.outings.push(Outing { id: String::new(), visitor, calls: vec![call] });
        }
    }
    visitor
}
