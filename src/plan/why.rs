//! Why a stop was chosen.

use super::{
    brief::{Break, Brief},
    model::Model,
    offer::Role,
    words::duration,
};
use crate::{
    city::Category,
    taste::Interests,
    units::{MINUTE, Seconds},
};

/// At most this many of a city's places are called its great sights.
const GREAT_SIGHTS: usize = 5;
const GREAT_FAME: u8 = 70;
const DETOUR_FAME: u8 = 45;
/// A stop that adds no more walking than this is on the way.
const ON_THE_WAY: Seconds = 3 * MINUTE;
const LONG_DETOUR: Seconds = 15 * MINUTE;

impl Model {
    /// `neighbours` are the nodes before and after the stop.
    pub fn why(&self, node: usize, day: usize, neighbours: (usize, Option<usize>)) -> String {
        let (brief, offer) = (&self.brief, &self.offers[node]);
        let between = |from, to| self.problem.travel.between(from, to);
        let (before, after) = neighbours;
        let onward = after.map_or(0, |after| between(node, after) - between(before, after));
        let way = match between(before, node) + onward {
            _ if brief.mobility.rides() && between(before, node) > LONG_DETOUR => String::new(),
            ..=ON_THE_WAY if brief.places[offer.place].fame < DETOUR_FAME => {
                ", and right on your way".to_owned()
            }
            detour @ LONG_DETOUR.. if !brief.mobility.rides() => {
                format!(", worth {} more on foot", duration(detour))
            }
            _ => String::new(),
        };
        match (offer.role, brief.wants.get(&offer.place)) {
            (Role::Booked(date), _) => {
                let booking = brief.booking(offer.place, date);
                booking.map_or_else(String::new, |booking| {
                    format!("You booked it for {}.", booking.at)
                })
            }
            (Role::Pause(Break::Rest(_)), _) => "The break that you asked for.".to_owned(),
            (Role::Pause(meal), _) => {
                let cuisine = brief.places[offer.place].cuisine.as_ref();
                let cuisine =
                    cuisine.map(|text| format!(" ({})", text.replace('_', " ").replace(';', ", ")));
                format!("{}{}{way}.", brief.pause_name(meal), cuisine.unwrap_or_default())
            }
            (_, Some(want)) if want.must_see => "One of your must-sees.".to_owned(),
            (_, Some(_)) => format!("You chose it for {}.", brief.frames[day].date.weekday()),
            _ => format!(
                "{}{way}.{}",
                brief.merit(offer.place),
                self.demand(node, day).unwrap_or_default()
            ),
        }
    }

    /// The wish or the interest that a stop serves.
    fn demand(&self, node: usize, day: usize) -> Option<String> {
        let (request, offer) = (&self.brief.request, &self.offers[node]);
        let place = &self.brief.places[offer.place];
        let sequence =
            request.sequence.as_ref().filter(|s| s.holds_on(self.brief.frames[day].date));
        if let Some(step) = offer.step.filter(|_| sequence.is_some()) {
            return Some(format!(" It is step {} of your sequence.", step + 1));
        }
        if let Some(limit) =
            request.limits.iter().find(|l| l.least > 0 && l.category.covers(place.kind))
        {
            return Some(format!(" You asked for {}.", limit.category.label()));
        }
        let stars = self.brief.taste.interests.stars(place.kind);
        if stars > Interests::NEUTRAL && request.group.is_none() {
            return Some(format!(
                " You gave {} {stars} stars.",
                self.brief.topic_of(offer.place).label()
            ));
        }
        if self.brief.leanings.favours(place.kind) {
            return Some(" Your profile leans towards such places.".to_owned());
        }
        (request.prefer_indoors && place.indoor && offer.role.enters())
            .then(|| " It is indoors.".to_owned())
    }
}

impl Brief {
    /// Its standing by fame, in the city and among its category.
    fn merit(&self, index: usize) -> String {
        let (place, all) = (&self.places[index], &self.atlas.city.places);
        if index >= all.len() {
            return "A place of your own".to_owned();
        }
        if index < GREAT_SIGHTS && place.fame >= GREAT_FAME {
            return format!("One of the great sights of {}", self.atlas.city.meta.name);
        }
        let kin = plural(place.category());
        match all[..index].iter().filter(|other| other.category() == place.category()).count() {
            0 => format!("The best known of the {kin} here"),
            1 | 2 => format!("One of the three best-known {kin} here"),
            _ if place.fame >= DETOUR_FAME => format!("One of the better-known {kin}"),
            _ => format!("One of the lesser-known {kin}"),
        }
    }
}

fn plural(category: Category) -> &'static str {
    match category {
        Category::Museum => "museums",
        Category::Worship => "places of worship",
        Category::Historic => "historic sites",
        Category::Landmark => "landmarks",
        Category::Art => "artworks and galleries",
        Category::Park => "parks and gardens",
        Category::Viewpoint => "viewpoints",
        Category::Beach => "beaches",
        Category::Market => "markets and shops",
        Category::Entertainment => "attractions",
        Category::Food => "places to eat and drink",
    }
}
