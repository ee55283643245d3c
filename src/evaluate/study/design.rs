//! What a study asks, of which itineraries.

use serde::{Deserialize, Serialize};

use super::{Exhibit, StudyError};
use crate::{
    city::Category,
    export::{Sealed, checksum},
    plan::{Day, Itinerary, Planner, Request},
    taste::{Interests, Profile, Topic},
    units::{LocalDate, Random},
};

const LINK: Sealed = Sealed { what: "study link", version: 1 };
const FILE: Sealed = Sealed { what: "study", version: 1 };
const MOST_QUESTIONS: usize = 10;
const MOST_TASKS: usize = 12;
const MOST_STOPS: usize = 500;
const MOST_LETTERS: usize = 4000;
/// The variant that is the planner with no method.
const PLANNER: &str = "default";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum StudyDesign {
    /// Everyone sees both itineraries, and says which is better.
    SideBySide,
    /// Each participant rates the itineraries of one variant.
    Methods,
    /// Each participant rates the same itineraries in one of two layouts.
    Layouts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum StudyLayout {
    List,
    Timeline,
    Map,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct StudyDraft {
    pub title: String,
    /// Who asks, and what for. What is recorded is added to it.
    pub consent: String,
    pub design: StudyDesign,
    /// Two methods, of which `default` is the planner's own, or two layouts.
    pub variants: [String; 2],
    /// Statements, such as "I would enjoy this day".
    pub questions: Vec<String>,
    /// Makes the study unique, and decides which variant comes first in its link.
    pub seed: u32,
}

/// All that participants are sent. Its variants are in an order drawn by lot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Study {
    pub salt: u32,
    pub title: String,
    pub consent: String,
    pub design: StudyDesign,
    pub questions: Vec<String>,
    pub layouts: [StudyLayout; 2],
    pub tasks: Vec<StudyTask>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StudyTask {
    /// What the participant is to imagine.
    pub situation: String,
    /// One for each variant; in a sitting, those on screen from left to right.
    pub exhibits: Vec<Exhibit>,
}

/// What the researcher keeps: the study, and the key to its blinding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeptStudy {
    pub study: Study,
    /// In the researcher's order. An effect is the second less the first.
    pub variants: [String; 2],
    /// The study has them the other way round.
    pub swapped: bool,
}

impl StudyDraft {
    /// A task for each of `tastes`: a day for a lover of that category, or for anyone.
    pub fn plan(
        &self,
        planner: &Planner,
        date: LocalDate,
        tastes: &[Option<Category>],
        progress: &mut dyn FnMut(f64),
    ) -> Result<KeptStudy, StudyError> {
        count("situations", tastes.len(), 1, MOST_TASKS)?;
        let (city, mut pairs) = (&planner.city().meta.name, Vec::new());
        for taste in tastes {
            let interests = Interests(taste.iter().map(|&c| (Topic::Category(c), 5.0)).collect());
            let request = Request { days: vec![Day::usual(date)], interests, ..Request::default() };
            let plan = |variant: &String| {
                let is_method = self.design != StudyDesign::Layouts && variant != PLANNER;
                let request =
                    Request { method: is_method.then(|| variant.clone()), ..request.clone() };
                planner.plan(&request, &Profile::default()).map(|trip| trip.itinerary)
            };
            let situation = match taste {
                Some(liked) => format!(
                    "You have a day in {city}, and you love {}.",
                    liked.label().to_lowercase()
                ),
                None => format!("You have a day in {city}, and it is your first visit."),
            };
            pairs.push((situation, [plan(&self.variants[0])?, plan(&self.variants[1])?]));
            progress(pairs.len() as f64 / tastes.len() as f64);
        }
        self.showing(&pairs)
    }

    /// A task for each situation, with each variant's itinerary for it, made in any way.
    pub fn showing(&self, pairs: &[(String, [Itinerary; 2])]) -> Result<KeptStudy, StudyError> {
        let mut random = Random::new(self.seed.into());
        let swapped = random.chance(0.5);
        let order = if swapped { [1, 0] } else { [0, 1] };
        let layout = |variant: usize| match (self.design, self.variants[variant].as_str()) {
            (StudyDesign::Layouts, "list") => Ok(StudyLayout::List),
            (StudyDesign::Layouts, "timeline") => Ok(StudyLayout::Timeline),
            (StudyDesign::Layouts, other) if other != "map" => {
                Err(StudyError::UnknownLayout(other.to_owned()))
            }
            _ => Ok(StudyLayout::Map),
        };
        let task = |(situation, tours): &(String, [Itinerary; 2])| StudyTask {
            situation: situation.clone(),
            exhibits: Exhibit::in_one_frame(&order.map(|variant| &tours[variant])),
        };
        let questions = self.questions.iter().map(|question| question.trim().to_owned());
        let study = Study {
            salt: random.bits(),
            title: self.title.trim().to_owned(),
            consent: self.consent.trim().to_owned(),
            design: self.design,
            questions: questions.filter(|question| !question.is_empty()).collect(),
            layouts: [layout(order[0])?, layout(order[1])?],
            tasks: pairs.iter().map(task).collect(),
        };
        study.link()?;
        Ok(KeptStudy { study, variants: self.variants.clone(), swapped })
    }
}

impl Study {
    /// Differs between any two studies, and between any two editions of one.
    pub fn id(&self) -> String {
        checksum(&serde_json::to_string(self).unwrap_or_default())
    }

    /// What follows `#study=` in a link.
    pub fn link(&self) -> Result<String, StudyError> {
        self.validate()?;
        Ok(LINK.write_link(self)?)
    }

    pub fn from_link(link: &str) -> Result<Study, StudyError> {
        let study: Study = LINK.read_link(link)?;
        study.validate().map_err(|cause| LINK.damaged(cause))?;
        Ok(study)
    }

    pub(super) fn validate(&self) -> Result<(), StudyError> {
        count("letters in its title", self.title.chars().count(), 1, 200)?;
        count("letters in its request for consent", self.consent.chars().count(), 1, MOST_LETTERS)?;
        count("questions", self.questions.len(), 1, MOST_QUESTIONS)?;
        count("situations", self.tasks.len(), 1, MOST_TASKS)?;
        for task in &self.tasks {
            count("itineraries for each situation", task.exhibits.len(), 2, 2)?;
            for exhibit in &task.exhibits {
                count("days in each itinerary", exhibit.days.len(), 1, crate::plan::MAX_DAYS)?;
                count("stops in each itinerary", exhibit.stops(), 1, MOST_STOPS)?;
            }
        }
        Ok(())
    }
}

impl KeptStudy {
    pub fn write(&self) -> String {
        FILE.write_file(self)
    }

    pub fn read(text: &str) -> Result<KeptStudy, StudyError> {
        let kept: KeptStudy = FILE.read_file(text)?;
        kept.study.validate().map_err(|cause| FILE.damaged(cause))?;
        Ok(kept)
    }
}

fn count(what: &'static str, count: usize, least: usize, most: usize) -> Result<(), StudyError> {
    (least..=most).contains(&count).then_some(()).ok_or(StudyError::Count { what, least, most })
}
