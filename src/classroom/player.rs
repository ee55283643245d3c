//! Steps through a solver's trace. An iteration has several moments, each shown as one frame.

use std::{collections::BTreeMap, rc::Rc};

use super::{ClassroomError, Frame, Setup, Stage, reel::Reel, story};
use crate::{
    problem::Tour,
    solve::{
        Proof, Solver,
        trace::{Event, Moment},
    },
};

/// How many runs of iterations with nothing to show are remembered.
const MOST_SILENCES: usize = 10_000;

pub struct Player {
    stage: Rc<Stage>,
    solver: Solver,
    reel: Reel,
    /// The last iteration: the effort, until the search is seen to end sooner.
    length: u32,
    /// Of the iteration last made, and the index of the one in view.
    shots: Vec<Shot>,
    index: usize,
    best_before: Tour,
    /// For an iteration that a step reached by skipping, the one that it came from.
    silences: BTreeMap<u32, u32>,
}

/// A moment, with the pheromone as it stood then.
struct Shot {
    moment: Moment,
    trails: Rc<[(usize, usize, f32)]>,
}

impl Player {
    pub fn new(stage: Rc<Stage>, setup: &Setup) -> Result<Self, ClassroomError> {
        let mut search = setup.settings().begin_tuned(&stage.problem, &setup.tuning())?;
        search.pace(setup.effort().into());
        Ok(Self {
            solver: setup.solver,
            length: if search.is_done() { 0 } else { setup.effort() },
            shots: Vec::new(),
            index: 0,
            best_before: search.best(),
            silences: BTreeMap::new(),
            reel: Reel::new(search),
            stage,
        })
    }

    /// Looks ahead for the end of a solver that stops by itself, for as long as there is time.
    pub fn measure(&mut self, mut has_time: impl FnMut() -> bool) {
        if matches!(
            self.solver,
            Solver::Lns | Solver::Ils | Solver::Grasp | Solver::Aco | Solver::Mcts
        ) {
            return;
        }
        let (mut search, mut made) = (self.reel.start(), 0);
        while made < self.length && !search.is_done() && has_time() {
            search.step();
            made += 1;
        }
        if search.is_done() {
            self.length = made;
        }
    }

    /// To the next moment, past any iterations that show nothing.
    pub fn forward(&mut self) {
        if self.index + 1 < self.count() {
            self.index += 1;
            return;
        }
        let from = self.reel.made;
        while self.reel.made < self.length {
            self.observe();
            if !self.shots.is_empty() {
                break;
            }
        }
        if self.reel.made > from + 1 && self.silences.len() < MOST_SILENCES {
            self.silences.insert(self.reel.made, from);
        }
    }

    pub fn back(&mut self) {
        if self.index > 0 {
            self.index -= 1;
        } else if let Some(before) = self.reel.made.checked_sub(1) {
            self.seek(self.silences.get(&self.reel.made).copied().unwrap_or(before), || true);
        }
    }

    /// To the last moment of an iteration, or as far towards it as there is time for.
    pub fn seek(&mut self, iteration: u32, has_time: impl FnMut() -> bool) {
        let iteration = iteration.min(self.length);
        self.reel.wind(iteration.saturating_sub(1), has_time);
        if self.reel.search.is_done() && self.reel.made < self.length {
            self.length = self.reel.made;
            self.reel.wind(self.length.saturating_sub(1), || true);
        }
        self.shots.clear();
        if iteration.min(self.length) > 0 {
            self.observe();
        }
        self.index = self.count() - 1;
    }

    pub fn frame(&self) -> Frame {
        let (search, made) = (&self.reel.search, self.reel.made);
        let is_last = self.index + 1 >= self.shots.len();
        let best = if is_last { search.best() } else { self.best_before.clone() };
        let is_end = made == self.length && self.index + 1 == self.count();
        let mut frame = match self.shots.get(self.index) {
            Some(Shot { moment, trails }) => story::tell(&self.stage, self.solver, moment, trails),
            None if is_end => {
                let proof = search.proof();
                story::ending(&self.stage, &best, made, proof == Proof::Optimal, search.is_done())
            }
            None => story::pause(&self.stage, self.solver, &best, made),
        };
        (frame.iteration, frame.length, frame.is_end) = (made, self.length, is_end);
        frame.best = self.stage.worth(&best);
        frame
    }

    /// The memory that the snapshots hold.
    pub fn bytes(&self) -> usize {
        self.reel.bytes()
    }

    /// The frames of this iteration. The last iteration has one more, for the result.
    fn count(&self) -> usize {
        (self.shots.len() + usize::from(self.reel.made == self.length)).max(1)
    }

    fn observe(&mut self) {
        self.best_before = self.reel.search.best();
        let mut trails: Rc<[_]> = Rc::new([]);
        (self.shots, self.index) = (Vec::new(), 0);
        for moment in self.reel.observe() {
            match moment.event {
                Event::Trails(legs) => trails = legs.into(),
                _ => self.shots.push(Shot { moment, trails: trails.clone() }),
            }
        }
        if self.reel.search.is_done() {
            self.length = self.reel.made;
        }
    }
}
