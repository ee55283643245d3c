//! Merges answer files, and says what they show. The unit is the participant: each one's answers
//! are averaged over the situations first.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    KeptStudy, StudyAnswers, StudyDesign, StudyError, TaskAnswer,
    statistics::{ALPHA, EffectSize, holm, one_sample, split_p, welch},
};
use crate::export::{csv_of, guarded};

/// The answer of someone who likes both equally.
const MIDDLE: f64 = 3.0;
/// A fair split fails this check in one study of a hundred.
const SPLIT_ALPHA: f64 = 0.01;
/// Someone who took longer over one itinerary had left it.
const LONGEST_SECONDS: u32 = 600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AnswerFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum FileFate {
    Counted,
    /// `text` is a sentence that names the file.
    Duplicate {
        text: String,
    },
    Refused {
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StudyReport {
    /// By file.
    pub fates: Vec<FileFate>,
    pub participants: usize,
    /// By variant: its participants or, side by side, the times that it was on the left.
    pub split: [usize; 2],
    pub split_p: f64,
    /// False if chance hardly explains the split: answers are missing unevenly, and effects may be biased.
    pub is_split_fair: bool,
    pub effects: Vec<Effect>,
    /// CSV, with a row for each participant and a column for each measure.
    pub table: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub measure: String,
    /// The second variant less the first. Side by side: from -2 to 2, in the second's favour.
    /// Absent with fewer than two participants in a sample.
    pub size: Option<EffectSize>,
    /// After Holm's adjustment for the number of measures.
    pub adjusted_p: Option<f64>,
    /// The variant that is higher, where chance does not explain it.
    pub higher: Option<usize>,
}

/// One participant, with variants in the researcher's order.
struct Respondent<'a> {
    id: &'a str,
    /// By task, as in `Study::lots`.
    lots: Vec<usize>,
    /// By measure.
    values: Vec<f64>,
}

impl KeptStudy {
    /// Of several files from one participant, the first counts.
    pub fn report(&self, files: &[AnswerFile]) -> Result<StudyReport, StudyError> {
        self.study.validate()?;
        let id = self.study.id();
        let mut counted: BTreeMap<String, (&str, StudyAnswers)> = BTreeMap::new();
        let mut fates = Vec::new();
        for AnswerFile { name, text } in files {
            fates.push(match self.study.read_answers(&id, text) {
                Err(cause) => FileFate::Refused { text: format!("{name} is refused: {cause}.") },
                Ok(answers) => match counted.get(&answers.participant) {
                    Some((first, old)) => {
                        let how = if *old == answers { "" } else { ", with other answers" };
                        let text = format!("{name} is from the same participant as {first}{how}, and is not counted again.");
                        FileFate::Duplicate { text }
                    }
                    None => {
                        counted.insert(answers.participant.clone(), (name, answers));
                        FileFate::Counted
                    }
                },
            });
        }
        let people: Vec<Respondent> =
            counted.values().map(|(_, answers)| self.respondent(answers)).collect();
        let drawn = if self.is_side_by_side() { self.study.tasks.len() } else { 1 };
        let lots = || people.iter().flat_map(|person| &person.lots[..drawn]);
        let split = [0, 1].map(|variant| lots().filter(|&&lot| lot == variant).count());
        let split_p = split_p(split[0], split[1]);
        Ok(StudyReport {
            fates,
            participants: people.len(),
            split,
            split_p,
            is_split_fair: split_p >= SPLIT_ALPHA,
            effects: self.effects(&people),
            table: self.table(&people),
        })
    }

    fn is_side_by_side(&self) -> bool {
        self.study.design == StudyDesign::SideBySide
    }

    /// The questions and, in an experiment, what participants did.
    fn measures(&self) -> Vec<String> {
        let done = ["Stops kept, in percent", "Seconds on an itinerary"].map(str::to_owned);
        let done = done.into_iter().filter(|_| !self.is_side_by_side());
        self.study.questions.iter().cloned().chain(done).collect()
    }

    fn respondent<'a>(&self, answers: &'a StudyAnswers) -> Respondent<'a> {
        let (study, swap) = (&self.study, usize::from(self.swapped));
        let lots = study.lots(&answers.study, &answers.participant);
        let mean = |value: &dyn Fn(&TaskAnswer, usize) -> f64| {
            let values = answers.tasks.iter().enumerate().map(|(task, answer)| value(answer, task));
            values.sum::<f64>() / lots.len() as f64
        };
        let rating = |question: usize| {
            mean(
                &|answer, task| match (f64::from(answer.ratings[question]), self.is_side_by_side())
                {
                    (rating, false) => rating,
                    (rating, true) if lots[task] == swap => rating - MIDDLE,
                    (rating, true) => MIDDLE - rating,
                },
            )
        };
        let mut values: Vec<f64> = (0..study.questions.len()).map(rating).collect();
        if !self.is_side_by_side() {
            let stops = |task: usize| study.tasks[task].exhibits[lots[task]].stops() as f64;
            values.push(mean(&|answer, task| {
                100.0 * (1.0 - f64::from(answer.skipped) / stops(task))
            }));
            values.push(mean(&|answer, _| answer.seconds.min(LONGEST_SECONDS).into()));
        }
        Respondent {
            id: &answers.participant,
            lots: lots.iter().map(|lot| lot ^ swap).collect(),
            values,
        }
    }

    fn effects(&self, people: &[Respondent]) -> Vec<Effect> {
        let size = |measure: usize| {
            let sample = |arm: Option<usize>| -> Vec<f64> {
                let given =
                    people.iter().filter(|person| arm.is_none_or(|arm| person.lots[0] == arm));
                given.map(|person| person.values[measure]).collect()
            };
            match self.is_side_by_side() {
                true => one_sample(&sample(None)),
                false => welch(&sample(Some(0)), &sample(Some(1))),
            }
        };
        let measures = self.measures();
        let sizes: Vec<Option<EffectSize>> = (0..measures.len()).map(size).collect();
        let adjusted =
            holm(&sizes.iter().map(|size| size.map_or(1.0, |size| size.p)).collect::<Vec<_>>());
        let effect = |((measure, size), p): ((String, Option<EffectSize>), f64)| Effect {
            measure,
            size,
            adjusted_p: size.map(|_| p),
            higher: size.filter(|_| p < ALPHA).map(|size| usize::from(size.value > 0.0)),
        };
        measures.into_iter().zip(sizes).zip(adjusted).map(effect).collect()
    }

    fn table(&self, people: &[Respondent]) -> String {
        let headings = ["participant", "variant"].map(str::to_owned).into_iter();
        let header = headings.chain(self.measures().iter().map(|text| guarded(text))).collect();
        let row = |person: &Respondent| -> Vec<String> {
            let variant =
                if self.is_side_by_side() { "both" } else { &self.variants[person.lots[0]] };
            let values = person.values.iter().map(f64::to_string);
            [person.id, variant].map(guarded).into_iter().chain(values).collect()
        };
        csv_of([header].into_iter().chain(people.iter().map(row)))
    }
}
