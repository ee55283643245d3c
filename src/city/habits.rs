//! What a city keeps of the ranker that was fitted to its visits.

use serde::{Deserialize, Serialize};

use super::Part;

/// Where visitors who were at one place are likelier to go than its popularity alone would say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    pub ids: Vec<String>,
    /// Two indices into `ids`, and the percentage that being at the first adds to the second's score.
    pub lifts: Vec<[u16; 3]>,
}

impl Habits {
    /// In percent.
    pub const MOST_LIFT: u16 = 60;
}

impl Part for Habits {
    const TAG: [u8; 4] = *b"hab1";
    const NAME: &'static str = "visitors' habits";

    fn read(bytes: &[u8]) -> Option<Habits> {
        let habits: Habits = postcard::from_bytes(bytes).ok()?;
        let is_sound = |&[from, to, lift]: &[u16; 3]| {
            usize::from(from.max(to)) < habits.ids.len() && lift <= Habits::MOST_LIFT
        };
        habits.lifts.iter().all(is_sound).then_some(habits)
    }

    fn write(&self) -> Vec<u8> {
        postcard::to_vec(self).unwrap_or_default()
    }
}
