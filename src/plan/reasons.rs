//! What keeps a place out of a trip.

use super::{
    brief::Brief,
    insertion::Damage,
    model::Model,
    offer::Role,
    rules::{Meaning, Purse},
    words::{duration, listed, money},
};
use crate::{
    city::Certainty,
    problem::{Tour, Violation},
    taste::{Interests, Topic},
    travel::Access,
    units::{Clock, DAY, Seconds},
};

impl Model {
    /// Why a place is not in `tour`, of which the model must hold any offer that is possible.
    pub fn why_absent(&self, tour: &Tour, place: usize, role: Role) -> String {
        if let Some(obstacle) = self.brief.obstacle(place, role) {
            return obstacle;
        }
        let nodes = self.nodes_where(|offer| {
            offer.place == place && offer.role == role && offer.done.is_none()
        });
        let best = self.best_insertion(tour, &nodes, self.brief.days_left().map(|(day, _)| day));
        let (Some(best), Ok(before)) = (best, self.review(tour)) else {
            return "There is no time left for it.".to_owned();
        };
        if Damage::of(&best.review).is_within(Damage::of(&before)) {
            return self.brief.why_passed_over(place);
        }
        let rule = best.review.violations.iter().find_map(|violation| match *violation {
            Violation::TooMany { set, count, .. } if self.meanings[set] != Meaning::Once => Some(
                format!("With it, {}", super::words::uncapitalised(&self.too_many(set, count)?)),
            ),
            Violation::OverBudget { budget, .. } => Some(match self.purses[budget] {
                Purse::Money if self.brief.mobility.rides() => {
                    "Its entry and the fares do not fit in your budget.".to_owned()
                }
                Purse::Fares => "The way there does not fit in your budget for fares.".to_owned(),
                Purse::Excess => "It means a longer walk than you allowed.".to_owned(),
                Purse::Money => "Its entry does not fit in your budget.".to_owned(),
                Purse::Metres => "It means more walking than you allowed.".to_owned(),
            }),
            _ => None,
        });
        rule.unwrap_or_else(|| {
            match self.brief.wants.contains_key(&place) && self.brief.wants.len() > 1 {
                true => {
                    "There is no time for it beside the other places that you asked for.".to_owned()
                }
                false => "There is no time left for it.".to_owned(),
            }
        })
    }
}

impl Brief {
    /// The topic whose stars count for a place.
    pub fn topic_of(&self, place: usize) -> Topic {
        let kind = self.places[place].kind;
        let is_given = self.taste.interests.0.contains_key(&Topic::Kind(kind));
        if is_given { Topic::Kind(kind) } else { Topic::Category(kind.category()) }
    }

    fn why_passed_over(&self, place: usize) -> String {
        let stars = self.taste.interests.stars(self.places[place].kind);
        if self.wants.contains_key(&place) {
            "It is not in the plan as you have arranged it.".to_owned()
        } else if stars < Interests::NEUTRAL {
            format!("You gave {} {stars} of 5 stars.", self.topic_of(place).label())
        } else {
            "Other places add more to the day.".to_owned()
        }
    }

    /// What keeps a place out whatever else is planned.
    pub fn obstacle(&self, place: usize, role: Role) -> Option<String> {
        let pinned = self.wants.get(&place).and_then(|want| Some(want.pin.as_ref()?.date));
        let (date, how) = match role {
            Role::Booked(date) => (Some(date), "booked for"),
            _ => (pinned, "pinned to"),
        };
        let days: Vec<usize> = self
            .days_left()
            .filter(|(_, f)| date.is_none_or(|d| d == f.date))
            .map(|(day, _)| day)
            .collect();
        if self.never.contains(&place) {
            return Some("You ruled it out.".to_owned());
        }
        if days.is_empty() {
            return date.map(|date| {
                format!("It is {how} {}, which is not a day left in this trip.", date.in_words())
            });
        }
        if role.enters() && !self.is_affordable(place) {
            let price = f64::from(self.price(place).cents()?) / 100.0;
            return Some(format!(
                "Its entry, counted as {}, is more than your budget.",
                money(price)
            ));
        }
        if role == Role::Inside && days.iter().all(|&day| self.is_closed(place, day)) {
            return Some(self.closed_in_words(place, &days));
        }
        let causes: Vec<String> =
            days.iter().map(|&day| self.obstacle_on(place, role, day)).collect::<Option<_>>()?;
        let open = days.iter().position(|&day| !self.is_closed(place, day));
        causes.into_iter().nth(open.unwrap_or(0))
    }

    pub fn obstacle_on(&self, place: usize, role: Role, day: usize) -> Option<String> {
        let (frame, offer) = (&self.frames[day], self.offer(place, role));
        let door = self.places[place].door();
        let back = frame.end.as_ref().map_or(Some(0), |end| self.quickest(day, [door, end.at()]));
        let (Some(there), Some(back)) = (self.quickest(day, [frame.here.at(), door]), back) else {
            let way = match self.walker.access {
                Access::Any if self.mobility.rides() => "in the ways that you allowed",
                Access::Any => "on foot",
                _ => "without stairs",
            };
            return Some(format!("It cannot be reached {way}."));
        };
        let (first, last) = (frame.now + there, frame.until - back - offer.node.service);
        if offer
            .node
            .windows_on(day)
            .any(|(earliest, latest)| earliest.max(first) <= latest.min(last))
        {
            return None;
        }
        let (visit, away) = (duration(offer.node.service), duration(there));
        let hours =
            format!("your day from {} to {}", frame.clock(frame.now), frame.clock(frame.until));
        let booking = self.booking(place, frame.date).filter(|_| role == Role::Booked(frame.date));
        Some(self.barrier(place, role, day).unwrap_or_else(|| match booking {
            Some(booking) if offer.windows().is_empty() && frame.time(booking.at.0) >= frame.now => {
                format!("It is booked for {}, and a visit of {visit} then is outside its hours. {}", booking.at, self.hours_in_words(place, day))
            }
            Some(booking) => format!("It is booked for {}, lasts {visit} and is {away} away, which does not fit {hours}.", booking.at),
            None if first > last => format!("It takes {visit} and is {away} away, too much for {hours}."),
            None => format!("{} A visit of {visit} then does not fit {hours}.", self.hours_in_words(place, day)),
        }))
    }

    /// What bars a visit on a day, apart from the time.
    pub fn barrier(&self, place: usize, role: Role, day: usize) -> Option<String> {
        let frame = &self.frames[day];
        match role {
            Role::Booked(_) | Role::Passing => None,
            Role::Pause(pause) if !self.is_due(pause, frame) => {
                Some(format!("{} is not planned for this day.", self.pause_name(pause)))
            }
            Role::Inside | Role::Outside
                if self.is_sequence_only(frame)
                    && (role == Role::Outside
                        || !self.suits_sequence(self.places[place].kind, frame)) =>
            {
                Some("Your sequence has no step for it.".to_owned())
            }
            _ if !role.enters() => None,
            _ if self.bars_wheelchair(place) => Some("It is not wheelchair accessible.".to_owned()),
            _ => self.is_closed(place, day).then(|| self.closed_in_words(place, &[day])),
        }
    }

    fn is_closed(&self, place: usize, day: usize) -> bool {
        let frame = &self.frames[day];
        let opening = self.places.opening(place, frame.date);
        opening
            .periods
            .first()
            .is_none_or(|first| first.open >= frame.clock(frame.until).0.max(DAY))
    }

    /// "Mondays" if it is also closed in the weeks around, else the date.
    fn closed_in_words(&self, place: usize, days: &[usize]) -> String {
        let mut when: Vec<String> = Vec::new();
        for date in days.iter().map(|&day| self.frames[day].date) {
            let weekly = [-14, -7, 7, 14].iter().all(|&shift| {
                self.places.opening(place, date.plus_days(shift)).is_closed_all_day()
            });
            let words = if weekly { format!("{}s", date.weekday()) } else { date.in_words() };
            when.extend((!when.contains(&words)).then_some(words));
        }
        let when =
            if when.len() > 3 { "every day of the trip".to_owned() } else { listed(when, "and") };
        format!("It is {}closed on {when}.", self.hedge(place, days[0]))
    }

    pub fn hours_in_words(&self, place: usize, day: usize) -> String {
        if self.is_closed(place, day) {
            return self.closed_in_words(place, &[day]);
        }
        let date = self.frames[day].date;
        let opening = self.places.opening(place, date);
        let periods = opening
            .periods
            .iter()
            .enumerate()
            .filter(|(index, period)| *index == 0 || period.open < DAY);
        let shown = |time: Seconds| Clock(if time > DAY { time % DAY } else { time });
        let periods = periods
            .map(|(_, period)| format!("from {} to {}", shown(period.open), shown(period.close)));
        let light = self.light_for(place, Role::Inside, day).map(|light| match light.first() {
            Some(&(dawn, dusk)) => {
                let [dawn, dusk] = [dawn, dusk].map(|time| shown(self.frames[day].clock(time).0));
                format!(" It is outdoors, and there is daylight from {dawn} to {dusk}.")
            }
            None => " It is outdoors, and the sun does not rise.".to_owned(),
        });
        format!(
            "On {} it is {}open {}.{}",
            date.weekday(),
            self.hedge(place, day),
            listed(periods, "and"),
            light.unwrap_or_default()
        )
    }

    fn hedge(&self, place: usize, day: usize) -> &'static str {
        let is_sure =
            self.places.opening(place, self.frames[day].date).certainty == Certainty::Confirmed;
        if is_sure { "" } else { "probably " }
    }
}
