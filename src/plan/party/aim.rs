//! Has a search weigh the members' shares of their own best trips.

use super::Aim;
use crate::{
    plan::{Prepared, model::Model, offer::Role, settle::Next},
    problem::{Combine, Group, MAX_SCORE, Member, Problem},
    solve::Solver,
    units::{MINUTE, Score, Seconds},
};

/// In a fresh plan the shares count this many times, so that walking and evenness only break ties.
const EMPHASIS: f64 = 1024.0;
/// Where the days have time for every sight, the shares are had anyway and those two are the task.
const EMPHASIS_WITH_TIME_TO_SPARE: f64 = 8.0;
/// With the usual effort for one day, a search for `min` can fall 0.7% short.
const LEAST_EFFORT: u64 = 3600;
const USUAL_WALK: Seconds = 15 * MINUTE;
/// The part of `min` and `fair` that is left to the mean. Without it, a search sees no gain in a
/// place that the least happy member does not care for.
const MEAN_IN_FRESH_PLANS: f64 = 1.0 / 512.0;
/// Changes to a plan weigh stops against walking, and so need more of it to fill spare time.
const MEAN_IN_CHANGES: f64 = 0.5;
pub(super) const FAIR_PERCENT: u32 = 50;
/// A bonus below this bars a visit, and must go on doing so against emphasised scores.
const BAR: Score = -1_000_000;
const HIGHEST: f64 = MAX_SCORE as f64 / 4.0;
/// Where a visit would lose this percentage to sameness, a party's day has had enough of its kind.
const ENOUGH: f64 = 70.0;

impl Prepared {
    /// Making room for a wish needs no more than the party's blended interests.
    pub(in crate::plan) fn aim_at_party(&mut self, next: Next) {
        let Some(party) = &self.model.brief.request.group else { return };
        if next >= Next::Refill && party.agreed.is_empty() {
            let bests: Vec<i64> = self.sketch.trip.yardsticks.iter().map(|y| y.score).collect();
            let scores = self.model.scores_by_member();
            self.model.aim(&mut self.searches.problem, &scores, &bests, next);
            if next == Next::Afresh && matches!(self.searches.solver, Solver::Auto | Solver::Lns) {
                self.searches.effort = self.searches.effort.max(LEAST_EFFORT);
            }
        }
    }
}

impl Model {
    /// Replaces each visit's blended score, and keeps what was added to it or varies by the hour.
    pub(super) fn aim(
        &self,
        problem: &mut Problem,
        scores: &[Vec<Score>],
        bests: &[i64],
        next: Next,
    ) {
        let Some(party) = &self.brief.request.group else { return };
        // One whose own trip is worth nothing has no stake in the party's.
        let staked: Vec<usize> = (0..bests.len()).filter(|&member| bests[member] > 0).collect();
        let (count, weights) = (staked.len() as f64, party.weights());
        let total_weight: f64 = staked.iter().map(|&member| weights[member]).sum();
        let usual = bests.iter().map(|&best| best as f64).sum::<f64>() / count;
        let plain = |member: usize, node: usize| {
            usual * (f64::from(scores[member][node]) / bests[member] as f64).min(1.0)
        };
        let nodes = 0..self.offers.len();
        let all = staked.iter().flat_map(|&member| nodes.clone().map(move |node| (member, node)));
        let room = HIGHEST / all.map(|(member, node)| plain(member, node)).fold(1.0, f64::max);
        let (emphasis, to_mean) = match next {
            Next::Afresh if self.has_time_to_spare() => {
                (EMPHASIS_WITH_TIME_TO_SPARE.min(room), MEAN_IN_CHANGES)
            }
            Next::Afresh => (EMPHASIS.min(room), MEAN_IN_FRESH_PLANS),
            _ => (room.min(1.0), MEAN_IN_CHANGES),
        };
        let share = |member: usize, node: usize| emphasis * plain(member, node);
        let combine = match party.objective {
            Aim::Min if staked.len() > 1 => Some(Combine::Min),
            Aim::Fair if staked.len() > 1 => Some(Combine::Fair { percent: FAIR_PERCENT }),
            _ => None,
        };
        // What each member's share adds to a node's own score. `Fair` brings the plain mean itself.
        let part = |member: usize| match (combine, weights[member] / total_weight) {
            (None, weight) => weight,
            (Some(Combine::Min), weight) => to_mean * weight,
            (Some(_), weight) => weight - (1.0 - to_mean) / count,
        };
        let scaled = |score: Score, more: f64| {
            (emphasis * f64::from(score) + more).clamp(-HIGHEST, HIGHEST).ceil() as Score
        };
        for (node, offer) in self.offers.iter().enumerate() {
            let own = staked.iter().map(|&member| part(member) * share(member, node)).sum();
            let blended = if matches!(offer.role, Role::Pause(_)) { 0 } else { offer.node.score };
            problem.nodes[node].score = scaled(problem.nodes[node].score - blended, own);
        }
        let curves = problem.conditions.iter_mut().flat_map(|day| day.score.values_mut());
        curves.for_each(|curve| curve.change_values(|score| scaled(score, 0.0)));
        let bonuses = problem.sets.iter_mut().flat_map(|set| &mut set.bonuses);
        bonuses.filter(|bonus| **bonus <= BAR).for_each(|bonus| *bonus = -MAX_SCORE);
        let member = |&member: &usize| {
            let score = |node: usize| ((1.0 - to_mean) * share(member, node)).round() as Score;
            Member { scores: (0..problem.nodes.len()).map(score).collect() }
        };
        let members = staked.iter().map(member).collect();
        problem.objective.group = combine.map(|combine| Group { members, combine });
    }

    fn has_time_to_spare(&self) -> bool {
        let sights = self.offers.iter().filter(|offer| !matches!(offer.role, Role::Pause(_)));
        let needed: i64 = sights.map(|offer| i64::from(offer.node.service + USUAL_WALK)).sum();
        let hours = self.brief.days_left().map(|(_, frame)| i64::from(frame.until - frame.now));
        self.brief.frames.len() > 1 && needed <= hours.sum()
    }

    /// A party's variety is a cap and not a price, so that its objective is the shares alone.
    /// The keener its keenest member, the higher the cap.
    pub(in crate::plan) fn capped(&self, losses: &[Score], nodes: &[usize]) -> Vec<Score> {
        let (brief, mut taste) = (&self.brief, self.brief.taste.clone());
        let mut keenness: f64 = 1.0;
        for member in brief.request.group.iter().flat_map(|party| &party.members) {
            taste.interests.clone_from(&member.interests);
            let weights =
                nodes.iter().map(|&n| taste.weight(brief.places[self.offers[n].place].kind));
            keenness = weights.map(f64::sqrt).fold(keenness, f64::max);
        }
        let Some(most) = losses.iter().position(|&loss| f64::from(loss) / keenness >= ENOUGH)
        else {
            return Vec::new();
        };
        let held = |route: &Vec<usize>| route.iter().filter(|node| nodes.contains(node)).count();
        let wanted =
            nodes.iter().filter(|&&n| self.brief.wants.contains_key(&self.offers[n].place));
        let most = self.standing.routes.iter().map(held).fold(most.max(wanted.count()), usize::max);
        let mut bonuses = vec![0; most];
        bonuses.push(BAR);
        bonuses
    }
}
