//! A tour that the class builds by hand.

use serde::{Deserialize, Serialize};

use super::{Frame, Stage, frame::MarkKind, story::showing};
use crate::problem::{Tour, Violation};

/// For each day its visits in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HandTour(pub Vec<Vec<usize>>);

impl HandTour {
    /// Adds a place to the end of a day, or takes it out if it is in the tour.
    pub fn toggle(&mut self, stage: &Stage, place: usize, day: usize) {
        self.0 = self.tour(stage).routes;
        if self.0.iter().any(|visits| visits.contains(&place)) {
            self.0.iter_mut().for_each(|visits| visits.retain(|&other| other != place));
        } else if let Some(visits) = self.0.get_mut(day) {
            visits.push(place);
        }
        self.0 = self.tour(stage).routes;
    }

    /// `optimum` is the proven one, if it is shown.
    pub fn frame(&self, stage: &Stage, optimum: Option<i64>) -> Frame {
        let tour = self.tour(stage);
        let mut frame = showing(stage, &tour, String::new());
        let worth = frame.worth;
        frame.sentence = match (stage.problem.check(&tour), optimum) {
            (Err(Violation::Closed { node, arrive, .. }), _) => {
                frame.mark(node, MarkKind::Dropped, "shut");
                format!(
                    "You reach {} at {}, after its window. Choose it again to take it out.",
                    stage.label(node),
                    stage.time(arrive)
                )
            }
            (Err(Violation::Late { route, by }), _) => {
                let day = if tour.routes.len() > 1 {
                    format!("Day {}", route + 1)
                } else {
                    "Your tour".into()
                };
                format!(
                    "{day} ends {} too late. Choose a stop again to take it out.",
                    stage.time(by)
                )
            }
            (Err(violation), _) => format!("This tour is not valid: {violation}."),
            _ if tour.visits().next().is_none() => {
                "Choose places in the order that you would visit them.".into()
            }
            (_, Some(best)) if worth >= best => {
                format!("Your {worth} points are the proven optimum.")
            }
            (_, Some(best)) => format!(
                "Your tour has {worth} points, {} short of the proven optimum of {best}.",
                best - worth
            ),
            (_, None) => format!("Your tour has {worth} points and takes {}.", frame.time),
        };
        frame
    }

    /// Without any day or place that the problem no longer has.
    fn tour(&self, stage: &Stage) -> Tour {
        let is_place =
            |&place: &usize| stage.board.pins.get(place).is_some_and(|pin| !pin.is_terminal);
        let day = |day| self.0.get(day).into_iter().flatten().copied().filter(is_place).collect();
        Tour { routes: (0..stage.board.days).map(day).collect() }
    }
}
