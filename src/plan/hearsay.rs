//! What other visitors and the traveller's own past say of a city's places.

use std::collections::BTreeMap;

use chrono::Datelike;
use serde::Serialize;

use super::{Planner, Trip, atlas::Atlas, words::duration};
use crate::{
    city::{
        Activity, City, CityFileError, Kind, Place, PlaceFigures, PlaceReviews, Reviews,
        VisitFigures,
    },
    taste::Interests,
    units::{Arrange, Clock, HOUR, LocalDate, MINUTE, PartyKind, Seconds},
};

#[derive(Default)]
pub(super) struct Hearsay {
    visits: VisitFigures,
    reviews: Reviews,
}

impl Hearsay {
    /// The figures of visits also amend the city's fames and lengths. The file keeps the map's.
    pub fn take_in(city: &mut City) -> Result<Hearsay, CityFileError> {
        let visits: VisitFigures = city.parts.get()?.unwrap_or_default();
        for own in &visits.places {
            if let Some(index) = city.index_of(&own.id) {
                visits.amend(own, &mut city.places[index]);
            }
        }
        if !visits.places.is_empty() {
            city.places.arrange(|place| -f64::from(place.fame));
        }
        Ok(Hearsay { visits, reviews: city.parts.get()?.unwrap_or_default() })
    }
}

/// The factors that one trip puts on scores and on the lengths of visits.
pub(super) struct Leanings {
    by_place: BTreeMap<usize, f32>,
    /// On its scores, and on its length.
    by_kind: Vec<[f32; 2]>,
}

impl Leanings {
    /// A party is planned for by what its members say, so there the profile's lessons are silent.
    pub fn new(atlas: &Atlas, trip: &Trip, stated: &Interests) -> Result<Leanings, CityFileError> {
        let Hearsay { visits, reviews } = atlas.hearsay.as_ref().map_err(Clone::clone)?;
        let nobody = Default::default();
        let profile = if trip.request.group.is_some() { &nobody } else { &trip.profile };
        let first = trip.request.days.first().map_or(LocalDate(Default::default()), |day| day.date);
        let mut liked = profile.activities.clone();
        liked.extend((profile.party == Some(PartyKind::Family)).then_some(Activity::Children));

        let mut by_place = BTreeMap::new();
        let mut scale = |id: &str, factor: f32| {
            if let Some(place) = atlas.index_of(id) {
                *by_place.entry(place).or_insert(1.0) *= factor;
            }
        };
        for own in &visits.places {
            scale(&own.id, visits.season(own, first.0.month0() as usize) as f32);
        }
        for own in &reviews.places {
            scale(&own.id, reviews.factor(own, &liked) as f32);
        }
        for lesson in &profile.lessons {
            scale(lesson.place.as_deref().unwrap_or_default(), lesson.own_factor());
        }
        // A star doubles a score.
        let factors = |&kind: &Kind| {
            [libm::exp2f(profile.leaning(kind, stated)), profile.stretch(kind, first)]
        };
        Ok(Leanings { by_place, by_kind: Kind::ALL.iter().map(factors).collect() })
    }

    pub fn factor(&self, index: usize, kind: Kind) -> f64 {
        (self.by_place.get(&index).unwrap_or(&1.0) * self.by_kind[kind as usize][0]).into()
    }

    /// Whether the profile's lessons speak clearly for a kind.
    pub fn favours(&self, kind: Kind) -> bool {
        self.by_kind[kind as usize][0] >= 1.4
    }

    /// In whole minutes, and beyond ten in fives. A length that a list gave stands.
    pub fn stretched(&self, place: &Place, seconds: Seconds) -> Seconds {
        let stretch = self.by_kind[place.kind as usize][1];
        if stretch == 1.0 || place.minutes_given {
            return seconds;
        }
        let minutes = ((seconds / MINUTE) as f32 * stretch + 0.5) as i32;
        MINUTE * if minutes > 10 { (minutes + 2) / 5 * 5 } else { minutes.max(1) }
    }
}

/// What a place's card tells of it, in sentences. Either list may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reputation {
    pub visits: Vec<String>,
    pub reviews: Vec<String>,
}

impl Planner {
    pub fn reputation(&self, place: &Place, date: LocalDate) -> Reputation {
        let Ok(Hearsay { visits, reviews }) = &self.atlas.hearsay else {
            return Reputation::default();
        };
        let rank = visits.places.iter().position(|own| own.id == place.id);
        let reviewed = reviews.places.iter().find(|own| own.id == place.id);
        Reputation {
            visits: rank.map_or(Vec::new(), |rank| self.of_visits(visits, rank, date)),
            reviews: reviewed.map_or(Vec::new(), of_reviews),
        }
    }

    /// Those that the city's reviews tell of.
    pub fn activities(&self) -> Vec<Activity> {
        let mut all = Vec::new();
        let places = self.atlas.hearsay.iter().flat_map(|hearsay| &hearsay.reviews.places);
        for &(activity, _) in places.flat_map(|place| &place.activities) {
            all.extend((!all.contains(&activity)).then_some(activity));
        }
        all
    }

    fn of_visits(&self, all: &VisitFigures, rank: usize, date: LocalDate) -> Vec<String> {
        let own @ PlaceFigures { visitors, minutes, hours, .. } = &all.places[rank];
        let who = if all.simulated { "simulated visitors" } else { "visitors" };
        let length = |minutes: u16| duration(Seconds::from(minutes.max(1)) * MINUTE);
        let peak = (0..24).rev().max_by_key(|&hour| hours[hour]).filter(|&hour| hours[hour] > 0);
        let month = date.0.format("%B");
        let onward = all.moves.iter().find(|step| step.from as usize == rank).and_then(|step| {
            let next = self.city().place(&all.places[step.to as usize].id)?;
            let later = step.minutes.map(|minutes| format!(", {} later", length(minutes)));
            Some(format!("Many go on to {}{}.", next.name, later.unwrap_or_default()))
        });
        let sentences = [
            Some(format!("Number {} in the city, with {visitors} {who}", rank + 1)),
            minutes.map(|[median, _]| format!("Half stay {} or more.", length(median))),
            peak.map(|hour| format!("Most often reached from {}.", Clock(hour as i32 * HOUR))),
            match all.season(own, date.0.month0() as usize) {
                ..0.85 => Some(format!("Out of season in {month}.")),
                1.15.. => Some(format!("In season in {month}.")),
                _ => None,
            },
            onward,
        ];
        sentences.into_iter().flatten().collect()
    }
}

fn of_reviews(own: &PlaceReviews) -> Vec<String> {
    let mood = match own.mood {
        None => "",
        Some(60..) => ", very positive",
        Some(20..) => ", positive",
        Some(..=-20) => ", negative",
        Some(_) => ", mixed",
    };
    let labels: Vec<&str> = own.activities.iter().take(4).map(|told| told.0.label()).collect();
    let good_for =
        (!labels.is_empty()).then(|| format!("Good for {}.", labels.join(", ").to_lowercase()));
    [format!("{} reviews{mood}", own.count)].into_iter().chain(good_for).collect()
}
