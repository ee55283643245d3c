//! What the legs between a model's nodes take.

use std::collections::BTreeMap;

use super::{
    atlas::metres_between,
    brief::Brief,
    crossing::{Crossing, Way},
};
use crate::{
    problem::{Conditions, Curve, Matrix, NEVER, Problem, Route, Time, Tour},
    travel::Table,
    units::{LatLon, MINUTE, Seconds},
};

/// A model has curves for this many legs, over all its days, besides those that it needs most.
const MOST_CURVES: usize = 40_000;
/// Up to this many wanted places have curves to the stops of every day.
const MOST_WANTED: usize = 30;

pub(super) struct Tables {
    /// Where no curve says otherwise.
    pub seconds: Matrix,
    pub spending: Spending,
    /// By day, with the legs that vary by the hour.
    pub conditions: Vec<Conditions>,
}

/// The most that each leg can spend, whenever it is made. Each is there if it has a limit.
#[derive(Default)]
pub(super) struct Spending {
    pub cents: Option<Matrix>,
    /// On foot.
    pub metres: Option<Matrix>,
    /// On foot, beyond the most for one leg.
    pub excess: Option<Matrix>,
}

/// Gives each route its day's conditions. A trip with none keeps the quicker schedule.
pub(super) fn set_conditions(problem: &mut Problem, days: Vec<Conditions>) {
    for (route, day) in problem.routes.iter_mut().zip(days) {
        if day != Conditions::default() {
            route.conditions = Some(problem.conditions.len());
            problem.conditions.push(day);
        }
    }
}

/// Legs take whole minutes, so that the times shown add up exactly.
pub(super) fn whole_minutes(seconds: Seconds) -> Time {
    (seconds + MINUTE - 1) / MINUTE * MINUTE
}

/// The distinct positions of the nodes. A cell is an ordered pair of them.
struct Grid {
    distinct: Vec<LatLon>,
    /// By node.
    rows: Vec<usize>,
}

impl Grid {
    fn new(positions: &[LatLon]) -> Grid {
        let (mut distinct, mut known) = (Vec::new(), BTreeMap::new());
        let row = |at: &LatLon| {
            *known.entry([at.lat, at.lon].map(f64::to_bits)).or_insert_with(|| {
                distinct.push(*at);
                distinct.len() - 1
            })
        };
        let rows = positions.iter().map(row).collect();
        Grid { distinct, rows }
    }

    fn cell(&self, from: usize, to: usize) -> usize {
        self.rows[from] * self.distinct.len() + self.rows[to]
    }

    fn rows_of(&self, cell: usize) -> [usize; 2] {
        [cell / self.distinct.len(), cell % self.distinct.len()]
    }

    fn matrix(&self, value: &dyn Fn(usize) -> i32) -> Matrix {
        let is_same = |from: usize, to: usize| self.rows[from] == self.rows[to];
        Matrix::from_fn(
            self.rows.len(),
            |a, b| if is_same(a, b) { 0 } else { value(self.cell(a, b)) },
        )
    }
}

pub(super) fn tables(
    brief: &Brief,
    positions: &[LatLon],
    routes: &[Route],
    standing: &Tour,
) -> Tables {
    let (grid, mobility) = (Grid::new(positions), &brief.mobility);
    let walks = brief.atlas.router(brief.walker).table(&grid.distinct);
    let mut cells = Cells::on_foot(&walks, brief.frames.len());
    if mobility.rides() {
        cells.ride(brief, &grid, &walks, routes, standing);
    }
    let budget = &brief.request.budget;
    // The way from a day's start to its end has to be made, however long it is.
    let bare: Vec<usize> =
        routes.iter().filter_map(|day| Some(grid.cell(day.start, day.end?))).collect();
    let excess = |most| {
        grid.matrix(&|cell| if bare.contains(&cell) { 0 } else { cells.metres[cell] - most })
    };
    let spending = Spending {
        cents: mobility
            .most_cents
            .filter(|_| mobility.rides())
            .map(|_| grid.matrix(&|cell| cells.cents[cell])),
        metres: budget
            .metres
            .or(budget.metres_per_day)
            .map(|_| grid.matrix(&|cell| cells.metres[cell])),
        excess: mobility.rider.most_metres.map(excess),
    };
    let conditions = cells.curves.iter().map(|curves| {
        let nodes = 0..if curves.is_empty() { 0 } else { positions.len() };
        let pairs = nodes.clone().flat_map(|from| nodes.clone().map(move |to| (from, to)));
        let legs =
            pairs.filter_map(|(from, to)| Some(((from, to), curves[grid.cell(from, to)].clone()?)));
        Conditions { legs: legs.collect(), ..Conditions::default() }
    });
    Tables {
        seconds: grid.matrix(&|cell| cells.seconds[cell]),
        spending,
        conditions: conditions.collect(),
    }
}

/// Each by cell.
struct Cells {
    seconds: Vec<Time>,
    cents: Vec<i32>,
    metres: Vec<i32>,
    /// By day first. Empty where no leg varies.
    curves: Vec<Vec<Option<Curve>>>,
}

impl Cells {
    fn on_foot(walks: &Table, days: usize) -> Cells {
        let known = |amounts: &[i32], rounded: fn(i32) -> i32| {
            amounts
                .iter()
                .map(|&amount| if amount < Table::UNREACHABLE { rounded(amount) } else { NEVER })
                .collect()
        };
        Cells {
            seconds: known(&walks.seconds, whole_minutes),
            cents: Vec::new(),
            metres: known(&walks.metres, |metres| metres),
            curves: vec![Vec::new(); days],
        }
    }

    fn ride(
        &mut self,
        brief: &Brief,
        grid: &Grid,
        walks: &Table,
        routes: &[Route],
        standing: &Tour,
    ) {
        let (count, mut varying) = (self.seconds.len(), Vec::new());
        self.cents = vec![0; count];
        for cell in 0..count {
            let [from, to] = grid.rows_of(cell);
            let ends = [from, to].map(|row| grid.distinct[row]);
            let crossing =
                Crossing::new(brief, ends, walks.seconds(from, to).zip(walks.metres(from, to)));
            let usual = crossing.usual();
            (self.seconds[cell], self.cents[cell], self.metres[cell]) =
                (usual.seconds, usual.cents, usual.metres);
            if from != to && crossing.varies() {
                let apart =
                    metres_between(brief.atlas.flat(ends[0]), brief.atlas.flat(ends[1])) as u32;
                varying.push((cell, apart, crossing));
            }
        }
        let mut distances: Vec<u32> = varying.iter().map(|&(_, apart, _)| apart).collect();
        distances.sort_unstable();
        let too_far = distances.get(MOST_CURVES / brief.frames.len()).copied().unwrap_or(u32::MAX);
        // A leg without its curve must never be worse than it seemed once it has one.
        let can_worsen = brief.mobility.is_budgeted()
            || brief.mobility.rider.most_metres.is_some()
            || !brief.mobility.vehicles.is_empty();
        for &(cell, apart, _) in &varying {
            if apart < too_far || can_worsen {
                (self.cents[cell], self.metres[cell]) = (0, 0);
            }
            if apart >= too_far && can_worsen {
                self.seconds[cell] = NEVER;
            }
        }
        for (day, _) in brief.days_left() {
            let weights = importance(brief, grid, &routes[day], &standing.routes[day]);
            let chosen = varying.iter().filter(|&&(cell, apart, _)| {
                apart < too_far
                    || grid.rows_of(cell).map(|row| weights[row]).iter().sum::<u8>() >= 2
            });
            let pairs: Vec<[LatLon; 2]> =
                chosen.clone().map(|(.., crossing)| crossing.ends).collect();
            for (&(cell, _, ref crossing), departures) in chosen.zip(brief.departures(day, &pairs))
            {
                let ways = crossing.on(day, &departures);
                let [cents, metres] = ways.dearest();
                (self.cents[cell], self.metres[cell]) =
                    (self.cents[cell].max(cents), self.metres[cell].max(metres));
                if !ways.is_only(Way { seconds: self.seconds[cell], ..crossing.usual() }) {
                    self.curves[day].resize(count, None);
                    self.curves[day][cell] = Some(ways.curve());
                }
            }
        }
    }
}

/// By row: 2 for a day's ends, 1 for its stops and for wanted places. A leg whose ends add up to 2
/// has its curve in a model of any size.
fn importance(brief: &Brief, grid: &Grid, route: &Route, stops: &[usize]) -> Vec<u8> {
    let wanted: Vec<LatLon> =
        brief.wants.keys().take(MOST_WANTED).map(|&place| brief.places[place].door()).collect();
    let mut weights: Vec<u8> = grid.distinct.iter().map(|at| wanted.contains(at).into()).collect();
    stops.iter().for_each(|&node| weights[grid.rows[node]] = 1);
    route.end.into_iter().chain([route.start]).for_each(|node| weights[grid.rows[node]] = 2);
    weights
}
