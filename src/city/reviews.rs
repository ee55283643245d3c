//! What a city keeps of review texts: their mood and what they tell of doing, never their words.

use serde::{Deserialize, Serialize};

use super::Part;

/// So many imagined reviews in the city's usual mood steady the figure of a place with few.
const STEADYING: f64 = 5.0;

/// Something that people do at a place, whatever its category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    Walking,
    Photography,
    Relaxing,
    Learning,
    Children,
    Eating,
    Shopping,
    Music,
    Swimming,
    Climbing,
    Boating,
    Wildlife,
}

impl Activity {
    pub fn label(self) -> &'static str {
        match self {
            Activity::Walking => "Walks",
            Activity::Photography => "Photography",
            Activity::Relaxing => "Relaxing",
            Activity::Learning => "Guided tours",
            Activity::Children => "Time with children",
            Activity::Eating => "Eating",
            Activity::Shopping => "Shopping",
            Activity::Music => "Music and shows",
            Activity::Swimming => "Swimming",
            Activity::Climbing => "Climbing",
            Activity::Boating => "Boat trips",
            Activity::Wildlife => "Seeing animals",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reviews {
    /// The mean of the places' moods.
    pub usual_mood: i8,
    pub places: Vec<PlaceReviews>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceReviews {
    pub id: String,
    pub count: u32,
    /// From -100 to 100. None if too few reviews show any.
    pub mood: Option<i8>,
    /// With the percentage of the reviews that tell of each, the highest first.
    pub activities: Vec<(Activity, u8)>,
}

impl Part for Reviews {
    const TAG: [u8; 4] = *b"rev1";
    const NAME: &'static str = "reviews";

    fn read(bytes: &[u8]) -> Option<Reviews> {
        postcard::from_bytes(bytes).ok()
    }

    fn write(&self) -> Vec<u8> {
        postcard::to_vec(self).unwrap_or_default()
    }
}

impl Reviews {
    /// The factor on a place's score: from a third to 2 for its mood against the city's usual one,
    /// and up to 3 more for the activities that a traveller likes.
    pub fn factor(&self, own: &PlaceReviews, liked: &[Activity]) -> f64 {
        let trust = f64::from(own.count) / (f64::from(own.count) + STEADYING);
        let above = own.mood.map_or(0.0, |mood| f64::from(mood) - f64::from(self.usual_mood));
        let offered = own.activities.iter().filter(|(activity, _)| liked.contains(activity));
        let share: f64 = offered.map(|&(_, percent)| f64::from(percent) / 100.0).sum();
        libm::exp(trust * above / 100.0).clamp(1.0 / 3.0, 2.0) * (1.0 + 4.0 * share.min(0.5))
    }
}
