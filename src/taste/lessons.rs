//! What a profile has learned. Each lesson is kept as it came, so that any one can be undone.

use serde::{Deserialize, Serialize};

use super::{Interests, Profile, TasteError, Topic};
use crate::{
    city::{Category, Kind},
    units::{AgeBand, LocalDate, PartyKind},
};

/// The oldest are forgotten first.
const MOST_LESSONS: usize = 500;
/// The stars that a lean of 1 is worth, given evidence enough.
const STARS_A_LEAN: f32 = 2.0;
/// The first guess weighs as much as this many ratings.
const FIRST_GUESS: f32 = 2.0;
/// The share of a lesson about one kind that goes to the other kinds of its category.
const KINSHIP: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Lesson {
    pub source: LessonSource,
    /// The name of a place, a city or a friend.
    pub about: String,
    /// Its id, if it is about one place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    pub topic: Topic,
    /// 1 for five stars, 0 for three, and -1.5 for none.
    pub lean: f32,
    /// The time spent, as a multiple of the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stretch: Option<f32>,
    /// A `stretch` holds only for trips that begin after this day, so that it retimes none under way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<LocalDate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum LessonSource {
    Rating,
    Removal,
    TimeSpent,
    /// The traveller's own photos and tracks.
    Travels,
    Friend,
}

impl Lesson {
    /// Time spent is trusted within these multiples. Beyond them a button was pressed late or early.
    pub const STRETCHES: std::ops::RangeInclusive<f32> = 0.25..=3.0;

    pub fn new(source: LessonSource, about: &str, topic: Topic, lean: f32) -> Lesson {
        // A category's general kind has its name, and so would be read back as the category.
        let topic = match topic {
            Topic::Kind(kind) if kind == kind.category().general_kind() => {
                Topic::Category(kind.category())
            }
            other => other,
        };
        Lesson {
            source,
            about: about.to_owned(),
            place: None,
            topic,
            lean,
            stretch: None,
            date: None,
        }
    }

    pub fn lean_of(stars: f32) -> f32 {
        (stars - Interests::NEUTRAL) / STARS_A_LEAN
    }

    pub fn stars(&self) -> f32 {
        Interests::NEUTRAL + STARS_A_LEAN * self.lean
    }

    /// In ratings, for places of one kind.
    fn weight(&self, kind: Kind) -> f32 {
        let weight = match self.source {
            LessonSource::Removal | LessonSource::TimeSpent => 0.5,
            LessonSource::Rating | LessonSource::Friend => 1.0,
            LessonSource::Travels => 2.0,
        };
        match self.topic {
            topic if topic.covers(kind) => weight,
            Topic::Kind(other) if other.category() == kind.category() => KINSHIP * weight,
            _ => 0.0,
        }
    }

    /// The factor on the scores of its own place.
    pub fn own_factor(&self) -> f32 {
        libm::exp2f(self.lean * if self.lean < 0.0 { 3.0 } else { 1.0 })
    }

    pub fn in_words(&self) -> String {
        let (about, topic) = (&self.about, self.topic.label());
        let liking = if self.lean < 0.0 { "little taste for" } else { "a taste for" };
        let time = |stretch: f32| format!("{}% of the usual time", (100.0 * stretch) as u32);
        match (self.source, self.stretch.map(time)) {
            (LessonSource::Rating, _) => {
                format!("You gave {about} {} of 5 stars", self.stars() as u8)
            }
            (LessonSource::Removal, _) => format!("You removed {about}"),
            (LessonSource::TimeSpent, time) => {
                format!("You spent {} at {about}", time.unwrap_or_default())
            }
            (LessonSource::Travels, None) => format!("Your days in {about}: {liking} {topic}"),
            (LessonSource::Travels, Some(time)) => {
                format!("Your days in {about}: {liking} {topic}, {time}")
            }
            (LessonSource::Friend, _) => format!("From {about}: {liking} {topic}"),
        }
    }
}

impl Profile {
    /// A lesson takes the place of an earlier one from the same source on the same matter.
    pub fn learn(&mut self, lesson: Lesson) {
        self.lessons.retain(|old| {
            let is_same = match lesson.place {
                Some(_) => old.place == lesson.place,
                None => old.about == lesson.about && old.topic == lesson.topic,
            };
            !(is_same && old.source == lesson.source)
        });
        self.lessons.push(lesson);
        self.lessons.drain(..self.lessons.len().saturating_sub(MOST_LESSONS));
    }

    /// The stars that the lessons add to a kind, or take from it. They begin from a guess by party
    /// and age. That guess, and a friend's word, count only where `stated` is silent.
    pub fn leaning(&self, kind: Kind, stated: &Interests) -> f32 {
        let is_stated = stated.0.keys().any(|topic| topic.covers(kind));
        let guess =
            if is_stated { 0.0 } else { first_guess(self.party, self.age, kind.category()) };
        let (mut sum, mut weights) = (FIRST_GUESS * guess, FIRST_GUESS);
        for lesson in
            self.lessons.iter().filter(|l| !(is_stated && l.source == LessonSource::Friend))
        {
            sum += lesson.weight(kind) * STARS_A_LEAN * lesson.lean;
            weights += lesson.weight(kind);
        }
        sum / weights
    }

    /// How long a visit takes, as a multiple of the usual, on a trip that begins on `first`.
    pub fn stretch(&self, kind: Kind, first: LocalDate) -> f32 {
        let (mut sum, mut weights) = (0.0, 1.0);
        for lesson in self.lessons.iter().filter(|lesson| lesson.date.is_none_or(|day| day < first))
        {
            if let Some(stretch) = lesson.stretch {
                sum += lesson.weight(kind) * libm::log2f(stretch);
                weights += lesson.weight(kind);
            }
        }
        libm::exp2f(sum / weights)
    }

    /// What a link may carry: enough to time the same visits, and nothing of where one has been.
    pub fn for_sharing(&self) -> Profile {
        let timed = self.lessons.iter().filter(|lesson| lesson.stretch.is_some());
        let bare = |lesson: &Lesson| Lesson {
            about: lesson.topic.label(),
            place: None,
            lean: 0.0,
            ..lesson.clone()
        };
        let (name, never, lessons) = (String::new(), Vec::new(), timed.map(bare).collect());
        Profile { name, never, lessons, party: None, age: None, ..self.clone() }
    }

    pub fn validate(&self) -> Result<(), TasteError> {
        let is_sound = |lesson: &Lesson| {
            (-1.5..=1.0).contains(&lesson.lean)
                && lesson.stretch.is_none_or(|stretch| Lesson::STRETCHES.contains(&stretch))
        };
        if self.lessons.len() > MOST_LESSONS || !self.lessons.iter().all(is_sound) {
            return Err(TasteError::Lessons(MOST_LESSONS));
        }
        self.interests.validate()
    }
}

/// In stars. These are rules of thumb, fitted to no data, which a few lessons outweigh.
fn first_guess(party: Option<PartyKind>, age: Option<AgeBand>, category: Category) -> f32 {
    use Category::*;
    let by_party = match (party, category) {
        (Some(PartyKind::Family), Entertainment | Park | Beach) => 1.0,
        (Some(PartyKind::Family), Worship | Art) => -0.7,
        (Some(PartyKind::Couple), Viewpoint | Park | Food) => 0.6,
        (Some(PartyKind::Friends), Market | Entertainment | Beach | Food) => 0.6,
        (Some(PartyKind::Friends), Worship) => -0.5,
        (Some(PartyKind::Solo), Museum | Art | Historic) => 0.5,
        _ => 0.0,
    };
    let bands_above_middle = age.map_or(0.0, |age| f32::from(age as u8) - 2.0);
    let by_age = match category {
        Museum | Worship | Historic => 0.25 * bands_above_middle,
        Beach | Entertainment => -0.25 * bands_above_middle,
        _ => 0.0,
    };
    by_party + by_age
}
