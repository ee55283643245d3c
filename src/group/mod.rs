//! Travelling together: companions who join by link, the decision table, and an operator's groups.
//! The planning for a party is in `plan`, because the page's first module needs it.

pub mod consensus;
mod decision;
mod forming;
mod guides;
mod handout;
mod joining;
mod operator;
mod roster;
mod simulate;
pub mod taxonomy;

pub use decision::{Compromise, DecisionRow, DecisionTable, Opinion, Proposal, decision_table};
pub use forming::{Bundle, Sizes, form_groups};
pub use guides::{assign_guides, expertise};
pub use handout::{Handout, handouts, zipped};
pub use joining::{
    Invitation, InvitedPlace, companion_from, join, read_companion, write_companion_file,
    write_companion_link,
};
pub use operator::{Operation, TourGroup, operate};
pub use roster::{Person, Roster};
pub use simulate::{simulated_guides, simulated_tourists};

use crate::{export::StoredError, import::sheet::SheetError, plan::PlanError};

#[derive(Debug, thiserror::Error)]
pub enum GroupError {
    #[error("the trip has no party: add a companion first")]
    NoParty,
    #[error("an operator's request cannot have a \"group\": the tourists come from the sheet")]
    HasParty,
    #[error("{0}")]
    Sizes(String),
    #[error("the table has no column for a category, such as \"museum\" or \"park\"")]
    NoCategories,
    #[error("the sheets cannot be packed: {0}")]
    Archive(#[from] zip::result::ZipError),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Stored(#[from] StoredError),
    #[error(transparent)]
    Plan(#[from] PlanError),
}
