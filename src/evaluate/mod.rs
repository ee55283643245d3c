//! Metrics, protocols and experiments: how well the methods do.

mod answer;
mod comparison;
mod metrics;
mod protocol;
pub mod study;

pub use answer::{Answer, answer};
pub use comparison::{Comparison, MethodResult, RealTrip};
pub use metrics::{METRICS, MeanScore, measure};
pub use protocol::{EvaluateError, Protocol, QueryKind};
