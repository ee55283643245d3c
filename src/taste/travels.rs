//! Lessons from elsewhere: a traveller's own photos and tracks, and a friend's profile.

use serde::Serialize;

use super::{Lesson, LessonSource, Profile, Taste, Topic};
use crate::{
    city::{Category, City, Place},
    mining::{Call, Evidence, MineError, MineOptions},
    units::MINUTE,
};

/// So many imagined visits of no preference steady what a few real ones say.
const STEADYING: f64 = 1.0;
/// A weaker lean is not worth a lesson.
const LEAST_LEAN: f32 = 0.15;
/// Photos closer together than this say nothing of the length of a visit.
const SHORTEST: i64 = 4 * MINUTE as i64;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TravelLessons {
    pub lessons: Vec<Lesson>,
    /// What was found, and what could not be used.
    pub remarks: Vec<String>,
}

/// In each city, compares where the traveller went with where one of no preference would go.
/// A trip is learned from only if its city is among `cities`.
pub fn learn_from_travels(
    evidence: &Evidence,
    cities: &[City],
) -> Result<TravelLessons, MineError> {
    let options = MineOptions { resident_days: 0, ..MineOptions::default() };
    let (mut learned, mut inside, mut last) = (TravelLessons::default(), 0, None);
    for city in cities {
        let own = Evidence { pois: Vec::new(), venues: Default::default(), ..evidence.clone() };
        let mined = own.mine(Some(city), &options, &mut |_| ())?;
        let places: Vec<Option<&Place>> =
            mined.history.pois.iter().map(|p| city.place(&p.id)).collect();
        let calls = mined.history.outings.iter().flat_map(|outing| &outing.calls);
        let visits: Vec<(&Place, &Call)> =
            calls.filter_map(|call| Some((places[call.poi as usize]?, call))).collect();
        if !visits.is_empty() {
            let sights: Vec<&Place> = places.iter().flatten().copied().collect();
            let lesson = |&category: &Category| lesson(&city.meta.name, category, &visits, &sights);
            learned.lessons.extend(Category::ALL.iter().filter_map(lesson));
            learned.remarks.push(format!("Visits found in {}: {}.", city.meta.name, visits.len()));
        }
        inside += mined.report.used + mined.report.unmatched;
        last = Some(mined.report);
    }
    let report = last.unwrap_or_default();
    let blank = report.bad_clocks + report.no_position;
    let elsewhere = (report.rows - blank).saturating_sub(inside);
    let remarks = [
        (blank > 0).then(|| {
            format!(
                "Photos with no position or no true time: {blank}. Phones often strip the \
                 position from a photo that is picked from the gallery: pick it as a file."
            )
        }),
        (elsewhere > 0).then(|| {
            format!("Photos and stays in no city on this device: {elsewhere}. Add the city first.")
        }),
        learned.lessons.is_empty().then(|| "There was nothing to learn from these.".to_owned()),
    ];
    learned.remarks.extend(remarks.into_iter().flatten());
    Ok(learned)
}

fn lesson(
    city: &str,
    category: Category,
    visits: &[(&Place, &Call)],
    sights: &[&Place],
) -> Option<Lesson> {
    let pull = |place: &&Place| f64::from(Taste::default().passing_score(place));
    let offered: f64 = sights.iter().filter(|place| place.category() == category).map(pull).sum();
    let expected = visits.len() as f64 * offered / sights.iter().map(pull).sum::<f64>().max(1.0);
    let own = || visits.iter().filter(|(place, _)| place.category() == category);
    let lift = (own().count() as f64 + STEADYING) / (expected + STEADYING);
    let lean = (libm::log2(lift) / 2.0).clamp(-1.0, 1.0) as f32;

    let timed = own().filter(|(_, call)| call.seconds() >= SHORTEST);
    let stretches = timed.map(|(place, call)| call.seconds() as f32 / place.visit_seconds() as f32);
    let mut stretches: Vec<f32> = stretches.filter(|one| Lesson::STRETCHES.contains(one)).collect();
    stretches.sort_by(f32::total_cmp);
    let stretch = stretches.get(stretches.len() / 2).copied().filter(|_| stretches.len() > 1);
    let lesson = Lesson::new(LessonSource::Travels, city, Topic::Category(category), lean);
    (lean.abs() >= LEAST_LEAN || stretch.is_some()).then_some(Lesson { stretch, ..lesson })
}

/// What a friend has said and learned, as first guesses for oneself.
pub fn learn_from_friend(name: &str, friend: &Profile) -> Vec<Lesson> {
    let lesson = |&category: &Category| {
        let kind = category.general_kind();
        let stars = friend.interests.stars(kind) + friend.leaning(kind, &friend.interests);
        let lean = Lesson::lean_of(stars.clamp(0.0, 5.0));
        let lesson = Lesson::new(LessonSource::Friend, name, Topic::Category(category), lean);
        (lean.abs() >= LEAST_LEAN).then_some(lesson)
    };
    Category::ALL.iter().filter_map(lesson).collect()
}
