//! Lessons for a profile, from one's own photos and tracks or from a friend.

use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::VisitFiles;
use crate::{
    city::City,
    export::read_link,
    taste::{Lesson, Profile, TravelLessons, learn_from_friend, learn_from_travels},
    web::js::{Js, JsList, give, give_all, take},
};

#[wasm_bindgen]
impl VisitFiles {
    /// Takes the files for one traveller's own, and learns from their days in these cities.
    pub fn lessons(&self, city_files: Vec<Uint8Array>) -> Js<TravelLessons> {
        let cities = city_files.iter().map(|file| City::from_bytes(&file.to_vec()));
        give(&learn_from_travels(&self.0, &cities.collect::<Result<Vec<_>, _>>()?)?)
    }
}

#[wasm_bindgen(js_name = lessonsOfFriend)]
pub fn lessons_of_friend(name: &str, friend: Ts<Profile>) -> JsList<Lesson> {
    let friend = take(&friend)?;
    friend.validate()?;
    give_all(&learn_from_friend(name, &friend))
}

/// The tastes that a shared trip was planned for. `fragment` is what follows `#trip=`.
#[wasm_bindgen(js_name = profileOfLink)]
pub fn profile_of_link(fragment: &str) -> Js<Profile> {
    give(&read_link(fragment)?.tastes())
}
