//! One picture of a solver at work. Places are named by node.

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub iteration: u32,
    /// The last iteration, as far as it is known.
    pub length: u32,
    pub is_end: bool,
    pub sentence: String,
    /// The line of the solver's main loop that is at work.
    pub line: Option<usize>,
    /// The tour in hand, each route with its start and end.
    pub routes: Vec<Vec<usize>>,
    pub worth: i64,
    pub time: String,
    pub best: i64,
    pub marks: Vec<BoardMark>,
    pub strokes: Vec<Stroke>,
    pub clusters: Vec<Vec<usize>>,
    pub figures: Option<Figures>,
    /// The search tree near this iteration's path, a row per depth.
    pub tree: Vec<Vec<TreeNode>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BoardMark {
    pub place: usize,
    pub kind: MarkKind,
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum MarkKind {
    Chosen,
    Considered,
    Dropped,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Stroke {
    pub from: usize,
    pub to: usize,
    pub kind: StrokeKind,
    /// From 0 to 1.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum StrokeKind {
    Trail,
    Option,
}

/// The numbers behind a choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Figures {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub chosen: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TreeNode {
    pub label: String,
    pub visits: u32,
    pub mean: String,
    pub is_on_path: bool,
}

const MOST_ROWS: usize = 5;

impl Frame {
    pub(super) fn mark(&mut self, place: usize, kind: MarkKind, note: impl ToString) {
        if self.marks.iter().all(|mark| mark.place != place) {
            self.marks.push(BoardMark { place, kind, note: note.to_string() });
        }
    }

    pub(super) fn mark_all(&mut self, places: &[usize], kind: MarkKind) {
        places.iter().for_each(|&place| self.mark(place, kind, ""));
    }

    /// Shows the rows of greatest key, and the chosen one wherever it ranks.
    pub(super) fn tabulate(&mut self, head: &[&str], rows: Vec<(f32, Vec<String>)>, chosen: usize) {
        let mut rows: Vec<_> = rows.into_iter().enumerate().collect();
        rows.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let rank = rows.iter().position(|row| row.0 == chosen);
        if let Some(rank @ MOST_ROWS..) = rank {
            rows.swap(MOST_ROWS - 1, rank);
        }
        self.figures = Some(Figures {
            head: head.iter().map(|&title| title.to_owned()).collect(),
            rows: rows.into_iter().take(MOST_ROWS).map(|(_, (_, cells))| cells).collect(),
            chosen: rank.map(|rank| rank.min(MOST_ROWS - 1)),
        });
    }
}
