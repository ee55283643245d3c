//! A setup's problem, and how it is drawn.

use serde::Serialize;

use super::{
    Alteration, ClassroomError, LESSONS, Setup, Source, Town,
    setup::MOST_PLACES,
    sketch::{Ground, Site, Sketch, View, letters},
    within,
};
use crate::problem::{Metric, NEVER, Node, Plane, Problem, Tour, Travel};

/// The board's size, in its own units, with y pointing down.
pub const WIDTH: f64 = 1000.0;
pub const HEIGHT: f64 = 620.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Board {
    /// By node.
    pub pins: Vec<BoardPin>,
    pub days: usize,
    /// Each day's, with its unit.
    pub budget: String,
    /// Whether places can be added, moved and removed.
    pub is_movable: bool,
    /// For a city's map.
    pub credit: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BoardPin {
    pub label: String,
    pub x: f64,
    pub y: f64,
    pub score: i32,
    pub window: Option<String>,
    pub is_terminal: bool,
    /// All about it, in words.
    pub description: String,
}

#[derive(Clone)]
pub struct Stage {
    pub problem: Problem,
    pub board: Board,
    view: View,
    per_unit: f64,
    unit: &'static str,
}

impl Stage {
    /// `town` is needed only if the setup names a city.
    pub fn new(setup: &Setup, town: Option<&mut Town>) -> Result<Self, ClassroomError> {
        setup.check()?;
        let town =
            town.filter(|town| matches!(&setup.source, Source::City { id, .. } if *id == town.id));
        let mut sketch = match (&setup.source, &town) {
            (&Source::Lesson(index), _) => Sketch::lesson(&LESSONS[index as usize].layout),
            (&Source::Random { places, seed, windows }, _) => {
                Sketch::random(places as usize, seed, windows)
            }
            (&Source::City { places, .. }, Some(town)) => Sketch::city(town, places as usize),
            (Source::City { .. }, None) => return Err(ClassroomError::NoCity),
            (Source::File(text), _) => Sketch::file(text)?,
        };
        let mut made = sketch.sites.len();
        setup.changes.iter().try_for_each(|&change| sketch.change(change, &mut made))?;
        within("the number of points in a classroom", sketch.sites.len() as u64, 1, MOST_PLACES)?;

        let credit = town.as_ref().map(|town| town.credit().to_owned());
        let problem = sketch.problem(setup, town)?;
        let Sketch { sites, view, per_unit, unit, ground, .. } = sketch;
        let (days, is_movable) = (problem.routes.len(), !matches!(ground, Ground::Table(_)));
        let board = Board { pins: Vec::new(), days, budget: String::new(), is_movable, credit };
        let mut stage = Self { problem, board, view, per_unit, unit };
        stage.board.budget = stage.time(stage.hours());
        stage.board.pins = sites.iter().enumerate().map(|(at, site)| stage.pin(at, site)).collect();
        Ok(stage)
    }

    /// A point of the board, in the source's own coordinates.
    pub fn off_board(&self, at: [f64; 2]) -> [f64; 2] {
        self.view.off_board(at)
    }

    pub(super) fn hours(&self) -> i32 {
        self.problem.routes[0].until - self.problem.routes[0].from
    }

    pub(super) fn label(&self, node: usize) -> &str {
        &self.board.pins[node].label
    }

    /// In the unit that is shown.
    pub(super) fn units(&self, time: impl Into<i64>) -> f64 {
        time.into() as f64 / self.per_unit
    }

    pub(super) fn number(&self, time: impl Into<i64>) -> String {
        ((10.0 * self.units(time)).round() / 10.0).to_string()
    }

    pub(super) fn time(&self, time: impl Into<i64>) -> String {
        format!("{} {}", self.number(time), self.unit)
    }

    /// Each route with its start and end, as it is drawn.
    pub(super) fn lines(&self, tour: &Tour) -> Vec<Vec<usize>> {
        let routes = self.problem.routes.iter().zip(&tour.routes);
        let line = |(day, visits): (&crate::problem::Route, &Vec<usize>)| {
            [day.start].into_iter().chain(visits.iter().copied()).chain(day.end).collect()
        };
        routes.map(line).collect()
    }

    pub(super) fn worth(&self, tour: &Tour) -> i64 {
        tour.visits().map(|place| i64::from(self.problem.nodes[place].score)).sum()
    }

    /// How long each route takes, of how long it may.
    pub(super) fn time_used(&self, tour: &Tour) -> String {
        let timelines = self.problem.review(tour).map_or(Vec::new(), |review| review.timelines);
        let from = self.problem.routes[0].from;
        let used: Vec<_> = timelines.iter().map(|line| self.number(line.finish - from)).collect();
        format!("{} of {}", used.join(", "), self.board.budget)
    }

    fn pin(&self, index: usize, Site { label, name, at, node }: &Site) -> BoardPin {
        let ([x, y], is_terminal) = (self.view.on_board(*at), self.problem.is_terminal(index));
        let window = node.windows.iter().flatten().next().filter(|_| !is_terminal);
        let window =
            window.map(|w| format!("{}–{}", self.number(w.earliest), self.number(w.latest)));
        let mut description =
            name.as_ref().map_or(label.clone(), |name| format!("{label}, {name}"));
        if !is_terminal {
            description +=
                &format!(": {} points, a visit of {}", node.score, self.time(node.service));
            description.extend(window.iter().map(|window| format!(", to begin within {window}")));
        }
        BoardPin { label: label.clone(), x, y, score: node.score, window, is_terminal, description }
    }
}

impl Sketch {
    /// `made` counts the sites there have ever been, so that no label is given twice.
    fn change(&mut self, change: Alteration, made: &mut usize) -> Result<(), ClassroomError> {
        if matches!(self.ground, Ground::Table(_)) && !matches!(change, Alteration::Rescore { .. })
        {
            return Err(ClassroomError::FixedPlaces);
        }
        let point = |x: u32, y: u32| self.view.off_board([x.into(), y.into()]);
        match change {
            Alteration::Add { x, y } => {
                let label =
                    if self.unit == "min" { letters(*made - 1) } else { (*made + 1).to_string() };
                let service = self.sites.last().map_or(0, |site| site.node.service);
                let node = Node { score: 10, service, windows: None };
                self.sites.push(Site { label, name: None, at: point(x, y), node });
                *made += 1;
            }
            Alteration::Move { place, x, y } => {
                let place = self.site(place)?;
                self.sites[place].at = point(x, y);
            }
            Alteration::Rescore { place, score } => {
                let place = self.place(place)?;
                self.sites[place].node.score = score as i32;
            }
            Alteration::Remove { place } => {
                let place = self.place(place)?;
                self.sites.remove(place);
                let ends = [&mut self.route.start].into_iter().chain(&mut self.route.end);
                ends.for_each(|end| *end -= usize::from(*end > place));
            }
        }
        Ok(())
    }

    fn site(&self, index: u32) -> Result<usize, ClassroomError> {
        within("a place's number", index.into(), 0, self.sites.len() as u32 - 1)?;
        Ok(index as usize)
    }

    fn place(&self, index: u32) -> Result<usize, ClassroomError> {
        let site = self.site(index)?;
        let is_terminal = site == self.route.start || Some(site) == self.route.end;
        if is_terminal { Err(ClassroomError::Terminal) } else { Ok(site) }
    }

    fn problem(&self, setup: &Setup, town: Option<&mut Town>) -> Result<Problem, ClassroomError> {
        let (mut route, share) = (self.route.clone(), f64::from(setup.budget) / 100.0);
        let hours = (i64::from(route.until - route.from) * i64::from(setup.budget) + 99) / 100;
        route.until = (i64::from(route.from) + hours).min(i64::from(NEVER - 1)) as i32;
        let plane = |metric| {
            Travel::Plane(Plane { points: self.sites.iter().map(|site| site.at).collect(), metric })
        };
        let travel = match self.ground {
            Ground::Plane(Metric::Unrounded { scale, limit }) => {
                plane(Metric::Unrounded { scale, limit: limit * share })
            }
            Ground::Plane(metric) => plane(metric),
            Ground::Table(ref table) => Travel::Table(table.clone()),
            Ground::Streets => {
                Travel::Table(town.ok_or(ClassroomError::NoCity)?.table(&self.sites))
            }
        };
        let days = if setup.days == 0 { self.days } else { setup.days as usize };
        let nodes = self.sites.iter().map(|site| site.node.clone()).collect();
        let problem = Problem::new(nodes, travel, vec![route; days]);
        problem.validate()?;
        Ok(problem)
    }
}
