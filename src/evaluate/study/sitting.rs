//! One participant's part in a study. What they see follows from the study and from their random
//! id alone, so it never changes, and the researcher can work it out again.

use serde::{Deserialize, Serialize};

use super::{Study, StudyDesign, StudyError, StudyLayout, StudyTask};
use crate::{export::Sealed, units::Random};

const ANSWERS: Sealed = Sealed { what: "answer file", version: 1 };
const MOST_ID_LETTERS: usize = 100;
pub(super) const SCALE: std::ops::RangeInclusive<u8> = 1..=5;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sitting {
    pub layout: StudyLayout,
    pub tasks: Vec<StudyTask>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct StudyAnswers {
    /// The study's id.
    pub study: String,
    /// Drawn at random on consent, and used for no other study.
    pub participant: String,
    pub tasks: Vec<TaskAnswer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct TaskAnswer {
    /// By question, from 1 to 5: from disagreeing to agreeing, or from the left one to the right.
    pub ratings: Vec<u8>,
    pub seconds: u32,
    /// In an experiment, how many stops they struck out.
    pub skipped: u16,
}

impl Study {
    /// By task, the variant that a participant is shown or, of two, is shown on the left.
    pub(super) fn lots(&self, id: &str, participant: &str) -> Vec<usize> {
        // Each byte reseeds the generator, which spreads similar ids far apart.
        let mut random = Random::new(self.salt.into());
        for byte in id.bytes().chain(participant.bytes()) {
            random = Random::new(
                u64::from(random.bits()) << 32 | u64::from(random.bits() ^ u32::from(byte)),
            );
        }
        let arm = random.below(2);
        let lot = |_| if self.design == StudyDesign::SideBySide { random.below(2) } else { arm };
        self.tasks.iter().map(lot).collect()
    }

    pub fn sitting(&self, participant: &str) -> Result<Sitting, StudyError> {
        self.validate()?;
        let lots = self.lots(&self.id(), participant);
        let shown = if self.design == StudyDesign::SideBySide { 2 } else { 1 };
        let task = |(task, &lot): (&StudyTask, &usize)| StudyTask {
            situation: task.situation.clone(),
            exhibits: (0..shown).map(|side| task.exhibits[lot ^ side].clone()).collect(),
        };
        Ok(Sitting {
            layout: self.layouts[lots[0]],
            tasks: self.tasks.iter().zip(&lots).map(task).collect(),
        })
    }

    /// The file that a participant sends back, once every question is answered.
    pub fn answer_file(
        &self,
        participant: &str,
        tasks: Vec<TaskAnswer>,
    ) -> Result<String, StudyError> {
        self.validate()?;
        let answers = StudyAnswers { study: self.id(), participant: participant.to_owned(), tasks };
        self.check(&answers).map(|()| ANSWERS.write_file(&answers))
    }

    pub(super) fn read_answers(&self, id: &str, text: &str) -> Result<StudyAnswers, StudyError> {
        let answers: StudyAnswers = ANSWERS.read_file(text)?;
        if answers.study != id {
            return Err(StudyError::OtherStudy);
        }
        self.check(&answers).map(|()| answers)
    }

    fn check(&self, answers: &StudyAnswers) -> Result<(), StudyError> {
        if !(1..=MOST_ID_LETTERS).contains(&answers.participant.len()) {
            return Err(StudyError::Misfit);
        }
        let lots = self.lots(&answers.study, &answers.participant);
        let fits = |((answer, task), lot): ((&TaskAnswer, &StudyTask), usize)| {
            answer.ratings.len() == self.questions.len()
                && answer.ratings.iter().all(|rating| SCALE.contains(rating))
                && usize::from(answer.skipped) <= task.exhibits[lot].stops()
        };
        let is_whole = answers.tasks.len() == self.tasks.len()
            && answers.tasks.iter().zip(&self.tasks).zip(lots).all(fits);
        is_whole.then_some(()).ok_or(StudyError::Misfit)
    }
}
