//! Several solvers on one problem, with equal effort or equal time, over many seeds.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{ClassroomError, Method, Setup, Stage, setup::MOST_ITERATIONS, within};
use crate::{
    problem::Tour,
    solve::{Search, Settings, Solver, Tuning},
};

const CHECKPOINTS: u32 = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RaceRules {
    pub solvers: Vec<Solver>,
    pub seeds: u32,
    /// Iterations for each run, or milliseconds if it is timed.
    pub limit: u32,
    pub is_timed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Standings {
    pub finished: usize,
    pub runs: usize,
    /// In the unit of the limit.
    pub checkpoints: Vec<f64>,
    /// Those that have finished a run.
    pub runners: Vec<Runner>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Runner {
    pub solver: Solver,
    pub title: &'static str,
    /// By seed.
    pub scores: Vec<i64>,
    pub mean: f64,
    /// The mean over the seeds at each checkpoint.
    pub curve: Vec<f64>,
    /// Its best tour.
    pub routes: Vec<Vec<usize>>,
}

pub struct Race {
    stage: Rc<Stage>,
    setup: Setup,
    rules: RaceRules,
    checkpoints: Vec<f64>,
    runs: Vec<Run>,
    running: Option<(Box<dyn Search>, Run)>,
}

struct Run {
    solver: Solver,
    seed: u64,
    iterations: u64,
    milliseconds: f64,
    /// At each checkpoint passed.
    scores: Vec<i64>,
    tour: Tour,
}

impl Race {
    /// Seeds count up from the setup's. Its own solver keeps its settings; the rest have the usual.
    pub fn new(stage: Rc<Stage>, setup: Setup, rules: RaceRules) -> Result<Self, ClassroomError> {
        if rules.solvers.is_empty() {
            return Err(ClassroomError::NoRunners);
        }
        within("the number of solvers", rules.solvers.len() as u64, 1, Solver::ALL.len() as u32)?;
        within("the number of seeds", rules.seeds.into(), 1, 200)?;
        match rules.is_timed {
            true => within("the milliseconds for each run", rules.limit.into(), 1, 10_000)?,
            false => within("the iterations for each run", rules.limit.into(), 1, MOST_ITERATIONS)?,
        }
        // Most of the gain comes early, so checkpoints start close together.
        let at = |step: u32| {
            f64::from(rules.limit) * f64::from(step.pow(2)) / f64::from(CHECKPOINTS.pow(2))
        };
        let mut checkpoints: Vec<_> = (1..=CHECKPOINTS)
            .map(|step| if rules.is_timed { at(step) } else { at(step).ceil() })
            .collect();
        checkpoints.dedup();
        Ok(Self { stage, setup, rules, checkpoints, runs: Vec::new(), running: None })
    }

    /// Runs on for as long as there is time. Each seed is run by all solvers before the next.
    pub fn advance(
        &mut self,
        mut has_time: impl FnMut() -> bool,
    ) -> Result<Standings, ClassroomError> {
        let runs = self.rules.solvers.len() * self.rules.seeds as usize;
        while self.runs.len() < runs && has_time() {
            let (mut search, mut run) = self.running.take().map_or_else(|| self.next_run(), Ok)?;
            self.stride(search.as_mut(), &mut run);
            if run.scores.len() == self.checkpoints.len() {
                self.runs.push(run);
            } else {
                self.running = Some((search, run));
            }
        }
        let runners = self.rules.solvers.iter().filter_map(|&solver| self.runner(solver)).collect();
        Ok(Standings {
            finished: self.runs.len(),
            runs,
            checkpoints: self.checkpoints.clone(),
            runners,
        })
    }

    /// A row per run, with its score at each checkpoint in the last columns.
    pub fn csv(&self) -> String {
        let unit = if self.rules.is_timed { "ms" } else { "iterations" };
        let head =
            ["solver", "seed", "score", "iterations", "milliseconds", "tour"].map(String::from);
        let after = self.checkpoints.iter().map(|at| format!("score after {at} {unit}"));
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = [head.into_iter().chain(after).collect()]
            .into_iter()
            .chain(self.runs.iter().map(|run| self.row(run)));
        rows.for_each(|row: Vec<String>| writer.write_record(row).expect("it writes to memory"));
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }

    fn row(&self, run: &Run) -> Vec<String> {
        let day = |visits: &Vec<usize>| {
            visits.iter().map(|&place| self.stage.label(place)).collect::<Vec<_>>().join(" ")
        };
        let tour = run.tour.routes.iter().map(day).collect::<Vec<_>>().join(" | ");
        let (score, time) =
            (self.stage.worth(&run.tour).to_string(), format!("{:.1}", run.milliseconds));
        let cells = [
            run.solver.to_string(),
            run.seed.to_string(),
            score,
            run.iterations.to_string(),
            time,
            tour,
        ];
        cells.into_iter().chain(run.scores.iter().map(i64::to_string)).collect()
    }

    fn next_run(&self) -> Result<(Box<dyn Search>, Run), ClassroomError> {
        let (solvers, index) = (&self.rules.solvers, self.runs.len());
        let solver = solvers[index % solvers.len()];
        let seed = u64::from(self.setup.seed) + (index / solvers.len()) as u64;
        let tuning =
            if solver == self.setup.solver { self.setup.tuning() } else { Tuning::default() };
        let began = Instant::now();
        let mut search = Settings { solver, seed, ..Settings::default() }
            .begin_tuned(&self.stage.problem, &tuning)?;
        if !self.rules.is_timed {
            search.pace(self.rules.limit.into());
        }
        let (milliseconds, tour) = (1000.0 * began.elapsed().as_secs_f64(), search.best());
        Ok((search, Run { solver, seed, iterations: 0, milliseconds, scores: Vec::new(), tour }))
    }

    /// A few iterations, never past the next checkpoint of effort.
    fn stride(&self, search: &mut dyn Search, run: &mut Run) {
        let mut batch = (run.iterations / 64).clamp(1, 32);
        if !self.rules.is_timed {
            batch = batch.min(self.checkpoints[run.scores.len()] as u64 - run.iterations);
        }
        let (began, until) = (Instant::now(), run.iterations + batch);
        while run.iterations < until && !search.is_done() {
            search.step();
            run.iterations += 1;
        }
        run.milliseconds += 1000.0 * began.elapsed().as_secs_f64();
        let spent = if self.rules.is_timed { run.milliseconds } else { run.iterations as f64 };
        if self.rules.is_timed && spent > 0.0 {
            search.pace((run.iterations as f64 * f64::from(self.rules.limit) / spent) as u64);
        }
        let passed = self.checkpoints.partition_point(|&at| at <= spent || search.is_done());
        if passed > run.scores.len() {
            run.tour = search.best();
            run.scores.resize(passed, self.stage.worth(&run.tour));
        }
    }

    fn runner(&self, solver: Solver) -> Option<Runner> {
        let runs: Vec<_> = self.runs.iter().filter(|run| run.solver == solver).collect();
        let best = runs.iter().max_by_key(|run| self.stage.worth(&run.tour))?;
        let mean = |at: usize| {
            runs.iter().map(|run| run.scores[at] as f64).sum::<f64>() / runs.len() as f64
        };
        Some(Runner {
            solver,
            title: Method::of(solver).title,
            scores: runs.iter().map(|run| self.stage.worth(&run.tour)).collect(),
            mean: mean(self.checkpoints.len() - 1),
            curve: (0..self.checkpoints.len()).map(mean).collect(),
            routes: self.stage.lines(&best.tour),
        })
    }
}
