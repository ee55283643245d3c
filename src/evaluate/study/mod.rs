//! Studies with people: blind side-by-side comparisons, and controlled experiments.
//!
//! A researcher's [`StudyDraft`] becomes a [`KeptStudy`]. Its [`Study`] goes out as a link, and holds
//! nothing that tells the variants apart by name. Each participant gets a [`Sitting`] and sends
//! back [`StudyAnswers`]; [`KeptStudy::report`] merges those.

mod design;
mod exhibit;
mod report;
mod sitting;
pub mod statistics;

pub use design::{KeptStudy, Study, StudyDesign, StudyDraft, StudyLayout, StudyTask};
pub use exhibit::{Exhibit, ExhibitDay, ExhibitStop};
pub use report::{AnswerFile, Effect, FileFate, StudyReport};
pub use sitting::{Sitting, StudyAnswers, TaskAnswer};

use crate::{export::StoredError, plan::PlanError};

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("a study needs from {least} to {most} {what}")]
    Count { what: &'static str, least: usize, most: usize },
    #[error("there is no layout called \"{0:.60}\": choose list, timeline or map")]
    UnknownLayout(String),
    #[error("these answers belong to another study")]
    OtherStudy,
    #[error("these answers do not fit the study's questions")]
    Misfit,
    #[error(transparent)]
    Stored(#[from] StoredError),
    #[error(transparent)]
    Plan(#[from] PlanError),
}
