//! A profile's lessons: making them, adding them and telling of them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::js::{Js, JsList, give, give_all, take};
use crate::{
    city::{Category, Kind},
    plan::Trip,
    taste::{Lesson, LessonSource, Profile, Topic},
};

/// In stars. A weaker leaning is not worth telling.
const NOTICEABLE: f32 = 0.1;

/// What one edit of a trip teaches: stops removed, and time spent.
#[wasm_bindgen(js_name = lessonsOfEdit)]
pub fn lessons_of_edit(before: Ts<Trip>, after: Ts<Trip>) -> JsList<Lesson> {
    give_all(&take(&after)?.lessons_since(&take(&before)?))
}

/// `stars` run from 0 to 5.
#[wasm_bindgen(js_name = lessonOfRating)]
pub fn lesson_of_rating(id: String, name: &str, kind: Ts<Kind>, stars: u8) -> Js<Lesson> {
    let (topic, lean) = (Topic::Kind(take(&kind)?), Lesson::lean_of(stars.min(5).into()));
    give(&Lesson { place: Some(id), ..Lesson::new(LessonSource::Rating, name, topic, lean) })
}

/// The stars that a profile has given a place.
#[wasm_bindgen(js_name = ratingOf)]
pub fn rating_of(profile: Ts<Profile>, id: String) -> Result<Option<f32>, JsError> {
    let (lessons, place) = (take(&profile)?.lessons, Some(id));
    Ok(lessons
        .iter()
        .find(|l| l.source == LessonSource::Rating && l.place == place)
        .map(Lesson::stars))
}

#[wasm_bindgen(js_name = withLessons)]
pub fn with_lessons(profile: Ts<Profile>, lessons: Vec<Ts<Lesson>>) -> Js<Profile> {
    let mut profile = take(&profile)?;
    for lesson in &lessons {
        profile.learn(take(lesson)?);
    }
    profile.validate()?;
    give(&profile)
}

#[derive(Serialize, Tsify)]
pub struct Learned {
    /// The categories that are favoured.
    more: Vec<&'static str>,
    less: Vec<&'static str>,
    /// A sentence for each of the profile's lessons.
    lessons: Vec<String>,
}

#[wasm_bindgen(js_name = whatIsLearned)]
pub fn what_is_learned(profile: Ts<Profile>) -> Js<Learned> {
    let profile = take(&profile)?;
    let leaning = |sign: f32| {
        let leans = |category: &&Category| {
            let all = category.kinds().map(|kind| profile.leaning(kind, &profile.interests));
            sign * all.sum::<f32>() / category.kinds().count() as f32 >= NOTICEABLE
        };
        Category::ALL.iter().filter(leans).map(|category| category.label()).collect()
    };
    let lessons = profile.lessons.iter().map(Lesson::in_words).collect();
    give(&Learned { more: leaning(1.0), less: leaning(-1.0), lessons })
}
