//! What a plan breaks, leaves unmet or cannot vouch for, in words.

use super::{
    Note, NoteKind,
    brief::{Break, Brief, Price},
    model::Model,
    offer::{Offer, Role},
    places::cents,
    rules::{Meaning, Purse},
    words::{distance, duration, money},
};
use crate::{
    city::{Certainty, Wheelchair},
    problem::{Review, Unmet, Violation, Visit},
    travel::Access,
    units::{HOUR, LocalDate, Seconds},
};

/// A day with this much to spare says so.
const SPARE: Seconds = 3 * HOUR / 2;

impl Model {
    /// The notes of a day, or with `None` of the trip as a whole.
    pub fn notes_on(&self, review: &Review, day: Option<usize>) -> Vec<Note> {
        let too_many = review.violations.iter().filter_map(|violation| match *violation {
            Violation::TooMany { set, route, count } if route == day => self.too_many(set, count),
            _ => None,
        });
        let late = day.and_then(|day| self.lateness(review, day));
        let broken = late.into_iter().chain(too_many).chain(self.overspending(review, day));
        let unmet = review.unmet.iter().filter(|unmet| unmet.route == day);
        (broken.map(|text| Note::new(NoteKind::Broken, text)))
            .chain(
                unmet.filter_map(|unmet| Some(Note::new(NoteKind::Unmet, self.shortfall(unmet)?))),
            )
            .chain(day.and_then(|day| self.spare_time(review, day)))
            .collect()
    }

    fn lateness(&self, review: &Review, day: usize) -> Option<String> {
        let (frame, finish) = (&self.brief.frames[day], review.timelines[day].finish);
        let (until, by) =
            (frame.clock(frame.until), finish.min(frame.until + 24 * HOUR) - frame.until);
        (by > 0 && finish > frame.now)
            .then(|| format!("The day ends {} later than {until}.", duration(by)))
    }

    fn spare_time(&self, review: &Review, day: usize) -> Option<Note> {
        let spare = self.brief.frames[day].until - review.timelines[day].finish;
        (spare >= SPARE).then(|| {
            Note::new(NoteKind::Info, format!("The day has {} to spare.", duration(spare)))
        })
    }

    pub fn too_many(&self, set: usize, count: u32) -> Option<String> {
        let request = &self.brief.request;
        Some(match self.meanings[set] {
            Meaning::Limit(index) => {
                let limit = &request.limits[index];
                format!(
                    "{count} visits to {} pass your limit of {}.",
                    limit.category.label(),
                    limit.most?
                )
            }
            Meaning::Pause(pause) => {
                format!("{} comes {count} times.", self.brief.pause_name(pause))
            }
            Meaning::Step(step) => {
                format!(
                    "Your sequence has one visit to {}, not {count}.",
                    request.sequence.as_ref()?.steps[step].label()
                )
            }
            _ => "One place is visited twice.".to_owned(),
        })
    }

    /// Measured against the request, as the problem's limits give way to what cannot be helped.
    fn overspending(&self, review: &Review, day: Option<usize>) -> Vec<String> {
        let budget = self.brief.request.budget;
        let over = |(index, &purse): (usize, &Purse)| {
            let limit = match purse {
                Purse::Money => {
                    cents(if day.is_some() { budget.money_per_day } else { budget.money }?).into()
                }
                Purse::Fares => cents(day.and(self.brief.request.travel.fares_per_day)?).into(),
                // Each leg says so itself.
                Purse::Excess => return None,
                Purse::Metres => {
                    i64::from(if day.is_some() { budget.metres_per_day } else { budget.metres }?)
                }
            };
            let days =
                (0..review.timelines.len()).filter(|&other| day.is_none_or(|day| day == other));
            let by = days.map(|day| self.spent(review, index, day)).sum::<i64>() - limit;
            (by > 0).then(|| match purse {
                Purse::Fares => format!(
                    "Fares may cost {} more than your budget for them.",
                    money(by as f64 / 100.0)
                ),
                Purse::Money if self.brief.mobility.rides() => {
                    format!(
                        "Entries and fares may cost {} more than your budget.",
                        money(by as f64 / 100.0)
                    )
                }
                Purse::Money => {
                    format!("Entries cost {} more than your budget.", money(by as f64 / 100.0))
                }
                _ => format!(
                    "That is {} more walking than you allowed.",
                    distance(by.min(1 << 24) as i32)
                ),
            })
        };
        self.purses.iter().enumerate().filter_map(over).collect()
    }

    /// What a day takes from one of the problem's budgets.
    pub fn spent(&self, review: &Review, budget: usize, day: usize) -> i64 {
        let (budget, route) = (&self.problem.budgets[budget], &self.problem.routes[day]);
        let nodes = review.timelines[day].visits.iter().map(|visit| visit.node);
        let legs =
            [route.start].into_iter().chain(nodes.clone()).zip(nodes.clone().chain(route.end));
        let walked = legs.filter_map(|(from, to)| Some(budget.legs.as_ref()?.get(from, to)));
        nodes.map(|node| budget.visits[node]).chain(walked).map(i64::from).sum()
    }

    fn shortfall(&self, unmet: &Unmet) -> Option<String> {
        let request = &self.brief.request;
        Some(match self.meanings[unmet.set] {
            Meaning::Pause(pause) => {
                let (given, name) = (self.brief.pause(pause), self.brief.pause_name(pause));
                let what =
                    if matches!(pause, Break::Meal(_)) { "open place to eat" } else { "break" };
                format!(
                    "{name} is missing: the plan has no {what} between {} and {}.",
                    given.from, given.until
                )
            }
            Meaning::Limit(index) => {
                let limit = &request.limits[index];
                let had = u32::from(limit.least) - unmet.missing;
                format!(
                    "You asked for {} at least {} times, and the plan has {had}.",
                    limit.category.label(),
                    limit.least
                )
                .replace("at least 1 times", "at least once")
            }
            Meaning::Step(step) => {
                format!(
                    "The step \"{}\" of your sequence is missing.",
                    request.sequence.as_ref()?.steps[step].label()
                )
            }
            _ => return None,
        })
    }

    pub fn stop_notes(&self, review: &Review, day: usize, visit: &Visit) -> Vec<Note> {
        let (offer, date) = (&self.offers[visit.node], self.brief.frames[day].date);
        let broken = review.violations.iter().filter_map(|violation| match *violation {
            Violation::Closed { node, .. } if node == visit.node => {
                Some(self.brief.missed(offer, day, visit))
            }
            Violation::OutOfOrder { early, late, .. } if early == visit.node => Some(format!(
                "Your sequence puts this after {}.",
                self.brief.name(self.offers[late].place)
            )),
            _ => None,
        });
        let mut notes: Vec<Note> = broken.map(|text| Note::new(NoteKind::Broken, text)).collect();
        if offer.role == Role::Outside {
            notes.push(Note::new(NoteKind::Outside, self.brief.why_outside(offer.place, day)));
        }
        if !offer.role.is_rest() {
            notes.extend(self.brief.hours_note(offer.place, date));
        }
        notes.extend(self.hourly_notes(day, visit));
        if offer.role.enters() {
            notes.extend(
                self.brief
                    .access_note(offer.place)
                    .into_iter()
                    .chain(self.brief.price_note(offer.place)),
            );
        }
        notes
    }
}

impl Brief {
    /// Why a visit has missed its windows.
    fn missed(&self, offer: &Offer, day: usize, visit: &Visit) -> String {
        let frame = &self.frames[day];
        let arrive = frame.clock(visit.arrive);
        match offer.role {
            Role::Booked(date) => match self.booking(offer.place, date) {
                Some(booking) if date != frame.date => {
                    format!("Booked for {} at {}.", date.in_words(), booking.at)
                }
                Some(booking) if arrive > booking.at => {
                    format!("Booked for {}, but you arrive at {arrive}.", booking.at)
                }
                _ => self.hours_in_words(offer.place, day),
            },
            Role::Pause(pause) if offer.role.is_rest() || arrive > self.pause(pause).until => {
                format!(
                    "{} was to begin by {}, but you arrive at {arrive}.",
                    self.pause_name(pause),
                    self.pause(pause).until
                )
            }
            _ => self.barrier(offer.place, offer.role, day).unwrap_or_else(|| {
                format!(
                    "The visit from {arrive} does not fit. {}",
                    self.hours_in_words(offer.place, day)
                )
            }),
        }
    }

    fn why_outside(&self, place: usize, day: usize) -> String {
        let inside = self.offer(place, Role::Inside);
        let cause = if self.bars_wheelchair(place) {
            " It is not wheelchair accessible.".to_owned()
        } else if !self.is_affordable(place) {
            " Entry costs more than your budget.".to_owned()
        } else if inside.fits_day(day, &self.frames[day]) {
            String::new()
        } else {
            format!(" {}", self.hours_in_words(place, day))
        };
        format!("Seen from outside.{cause}")
    }

    fn hours_note(&self, place: usize, date: LocalDate) -> Option<Note> {
        let unconfirmed = |text| Some(Note::new(NoteKind::HoursNotConfirmed, text));
        match self.places.opening(place, date).certainty {
            Certainty::OpenAir => None,
            Certainty::Assumed => unconfirmed("Hours not confirmed."),
            Certainty::Unreadable => unconfirmed("Hours not confirmed: its own could not be read."),
            Certainty::Confirmed => {
                let checked = self.atlas.city.meta.old_hours(&self.places[place], date.0)?;
                let text = format!(
                    "These hours are from {} and may have changed.",
                    checked.format("%B %Y")
                );
                Some(Note::new(NoteKind::OldHours, text))
            }
        }
    }

    fn access_note(&self, place: usize) -> Option<Note> {
        let place = &self.places[place];
        let text = match place.wheelchair {
            _ if self.walker.access != Access::Wheelchair => return None,
            Some(Wheelchair::No) => "Not wheelchair accessible.",
            Some(Wheelchair::Limited) => "Only partly wheelchair accessible.",
            None if place.indoor || place.facade => "Wheelchair access not confirmed.",
            _ => return None,
        };
        Some(Note::new(NoteKind::Access, text))
    }

    fn price_note(&self, place: usize) -> Option<Note> {
        let text = match self.price(place) {
            Price::Estimated(cents) => {
                format!("Price not known: counted as {}.", money(f64::from(cents) / 100.0))
            }
            Price::Unknown if self.places[place].fee == Some(true) => {
                "There is an entry fee.".to_owned()
            }
            _ => return None,
        };
        Some(Note::new(NoteKind::Price, text))
    }
}
