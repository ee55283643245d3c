//! A traveller's own list, as wishes.

use super::Request;
use crate::{
    city::{Category, City, Place},
    taste::{Interests, Profile, Topic},
    units::{HOUR, LocalDate, MINUTE, Seconds},
};

const MOST_DAYS: Seconds = 7;
/// Of the usual day's nine hours. The rest is slack for opening hours.
const USABLE_DAY: Seconds = 8 * HOUR;
const USUAL_WALK: Seconds = 12 * MINUTE;

/// Wishes for the listed places and no others, from tomorrow on, over as many days as they need.
/// Of a list that is too long for a week, the most famous are taken.
pub fn wishes_for_list(
    city: &City,
    ids: &[String],
    profile: Profile,
    unix_seconds: i64,
) -> (Request, Profile) {
    let listed: std::collections::BTreeSet<&String> = ids.iter().collect();
    let mut request = Request::default_for(&city.meta, unix_seconds);
    let mut needed = 0;
    for place in city.places.iter().filter(|place| listed.contains(&place.id)) {
        if needed + effort(place) <= MOST_DAYS * USABLE_DAY {
            needed += effort(place);
            request.must_see.push(place.id.clone());
        }
    }
    let first = request.days[0].clone();
    let later = first.date.0.iter_days().skip(1).take(((needed - 1) / USABLE_DAY) as usize);
    request.days.extend(later.map(|date| super::Day { date: LocalDate(date), ..first.clone() }));
    let nothing_else = Category::ALL.iter().map(|&category| (Topic::Category(category), 0.0));
    (request, Profile { interests: Interests(nothing_else.collect()), ..profile })
}

fn effort(place: &Place) -> Seconds {
    place.visit_seconds() + USUAL_WALK
}
