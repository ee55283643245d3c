//! Review texts become a mood and activities for each place. Both are read from English words.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::{FxHashMap, FxHashSet};
use vader_sentimental::SentimentIntensityAnalyzer;

use super::{
    Entry, PlaceList,
    sheet::{
        Column::{self, Needed, Optional},
        Row, Sheet, SheetError,
    },
};
use crate::{
    city::{Activity, City, PlaceReviews, Point, Reviews, fold},
    mining::counted,
};

/// Behind every figure.
const FEWEST_REVIEWS: usize = 3;
/// An activity needs this percentage of a place's reviews, too.
const LEAST_PERCENT: usize = 10;
const MOST_REVIEWS: usize = 1_000_000;
/// Of a review, only so many characters are read.
const LONGEST: usize = 4000;

const COLUMNS: [Column; 5] = [
    Needed(&["place", "placeID", "poiID", "poi", "placeName", "poiName", "name", "id"]),
    Needed(&["text", "review", "reviewText", "comment", "body"]),
    Optional(&["user", "userID", "author"]),
    Optional(&["lat", "latitude"]),
    Optional(&["lon", "long", "lng", "longitude"]),
];
const PLACE: usize = 0;
const TEXT: usize = 1;
const USER: usize = 2;
const LAT: usize = 3;
const LON: usize = 4;

const WORDS: [(Activity, &str); 12] = [
    (
        Activity::Walking,
        "walk walks walked walking stroll strolled strolling wander wandering hike hiking",
    ),
    (
        Activity::Photography,
        "photo photos photograph photographs photography picture pictures selfie",
    ),
    (Activity::Relaxing, "relax relaxed relaxing unwind picnic peaceful sunbathe sunbathing"),
    (
        Activity::Learning,
        "guide guides guided audioguide learn learned learnt educational informative",
    ),
    (Activity::Children, "kid kids child children toddler toddlers playground"),
    (Activity::Eating, "eat ate eating lunch dinner brunch tasting"),
    (Activity::Shopping, "shopping shops souvenir souvenirs boutiques stalls"),
    (Activity::Music, "music concert concerts opera ballet dancing performance"),
    (Activity::Swimming, "swim swam swimming snorkel snorkelling snorkeling bathing"),
    (Activity::Climbing, "climb climbed climbing"),
    (Activity::Boating, "boat boating cruise sailing kayak kayaking rowing"),
    (Activity::Wildlife, "animals wildlife birds birdwatching"),
];
/// As `fold` leaves them: "can't" ends in the word "t".
const DENIALS: [&str; 7] = ["no", "not", "t", "never", "cannot", "forbidden", "prohibited"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReviewsError {
    #[error(
        "no place of the city has {FEWEST_REVIEWS} or more reviews: name places by id or by name"
    )]
    TooFew,
}

/// Reviews as they are read, by the place that they name.
#[derive(Default)]
pub struct Reviewed {
    by_place: BTreeMap<(String, Option<Point>), Vec<Review>>,
    count: usize,
}

struct Review {
    /// Its author, or failing that its own words, so that a copy counts once.
    voice: String,
    /// From -1 to 1. None if it has no word of feeling.
    mood: Option<f64>,
    activities: Vec<Activity>,
}

impl Reviewed {
    pub fn read(&mut self, bytes: &[u8]) -> Result<(), SheetError> {
        let analyser = SentimentIntensityAnalyzer::new();
        let words = WORDS.iter().flat_map(|&(one, words)| words.split(' ').map(move |w| (w, one)));
        let words: FxHashMap<&str, Activity> = words.collect();
        Sheet::open(bytes, &COLUMNS)?.each(|row| {
            if row.lacks(TEXT) {
                return Ok(());
            }
            self.count += 1;
            if self.count > MOST_REVIEWS {
                return Err(format!("there are more than {MOST_REVIEWS} reviews"));
            }
            let text: String = row.text(TEXT).chars().take(LONGEST).collect();
            let at = row.maybe(LAT, |row: &Row, _| row.position(LAT, LON))?.map(Point::from);
            let review = Review {
                mood: Some(analyser.polarity_scores(&text).compound).filter(|&mood| mood != 0.0),
                activities: activities(&text, &words),
                voice: if row.lacks(USER) { fold(&text) } else { row.text(USER).to_owned() },
            };
            let reviews = self.by_place.entry((row.text(PLACE).to_owned(), at)).or_default();
            reviews.push(review);
            Ok(())
        })
    }

    /// Replaces the city's reviews, and gives remarks for the user.
    pub fn store(self, city: &mut City) -> Result<Vec<String>, ReviewsError> {
        let entries = self.by_place.keys().map(|(name, at)| Entry {
            name: name.clone(),
            at: at.map(Into::into),
            ..Entry::default()
        });
        let list = PlaceList { version: 1, entries: entries.collect(), remarks: Vec::new() };
        let (mut by_index, mut unmatched) = (BTreeMap::<usize, Vec<Review>>::new(), Vec::new());
        for (((name, _), reviews), by_name) in
            self.by_place.into_iter().zip(list.matches(&city.places))
        {
            match city.index_of(&name).or(by_name) {
                Some(index) => by_index.entry(index).or_default().extend(reviews),
                None => unmatched.push(format!("\"{name:.40}\"")),
            }
        }
        let named = by_index.len();
        let places =
            by_index.into_iter().filter_map(|(index, own)| sum_up(&city.places[index].id, &own));
        let places: Vec<PlaceReviews> = places.collect();
        if places.is_empty() {
            return Err(ReviewsError::TooFew);
        }
        let moods: Vec<i32> = places.iter().filter_map(|place| place.mood).map(i32::from).collect();
        let usual_mood = (moods.iter().sum::<i32>() / moods.len().max(1) as i32) as i8;
        let (kept, silent) = (places.len(), places.len() - moods.len());
        city.parts.set(&Reviews { usual_mood, places });
        let remarks = [
            Some(format!(
                "Summed up {} for {}.",
                counted(self.count, "review"),
                counted(kept, "place")
            )),
            (named > kept)
                .then(|| format!("Places with under {FEWEST_REVIEWS} reviews: {}.", named - kept)),
            (silent > 0)
                .then(|| format!("Places whose reviews show no mood in English: {silent}.")),
            (!unmatched.is_empty()).then(|| {
                let some = unmatched[..unmatched.len().min(5)].join(", ");
                format!("Names that match no place: {}, such as {some}.", unmatched.len())
            }),
        ];
        Ok(remarks.into_iter().flatten().collect())
    }
}

/// A clause with a denial in it, such as "no swimming", tells of nothing.
fn activities(text: &str, words: &FxHashMap<&str, Activity>) -> Vec<Activity> {
    let clauses = text.split(['.', ',', ';', '!', '?', '\n']).map(fold);
    let told = clauses.filter(|clause| !clause.split(' ').any(|word| DENIALS.contains(&word)));
    let named = |clause: String| -> Vec<_> {
        clause.split(' ').filter_map(|w| words.get(w)).copied().collect()
    };
    told.flat_map(named).collect()
}

fn sum_up(id: &str, all: &[Review]) -> Option<PlaceReviews> {
    let mut voices = FxHashSet::default();
    let reviews: Vec<&Review> = all.iter().filter(|review| voices.insert(&review.voice)).collect();
    let moods: Vec<f64> = reviews.iter().filter_map(|review| review.mood).collect();
    let mean = 100.0 * moods.iter().sum::<f64>() / moods.len() as f64;
    let told = WORDS.iter().filter_map(|(activity, _)| {
        let count = reviews.iter().filter(|review| review.activities.contains(activity)).count();
        let percent = 100 * count / reviews.len().max(1);
        (count >= FEWEST_REVIEWS && percent >= LEAST_PERCENT).then_some((*activity, percent as u8))
    });
    let mut activities: Vec<(Activity, u8)> = told.collect();
    activities.sort_by_key(|&(_, percent)| Reverse(percent));
    (reviews.len() >= FEWEST_REVIEWS).then(|| PlaceReviews {
        id: id.to_owned(),
        count: reviews.len() as u32,
        mood: (moods.len() >= FEWEST_REVIEWS).then_some(mean.round() as i8),
        activities,
    })
}
