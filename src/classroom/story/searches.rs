//! The events of the solvers that keep more than a tour: trails, trees, tables and clusters.

use super::{Teller, count};
use crate::{
    classroom::frame::{MarkKind::*, Stroke, StrokeKind, TreeNode},
    solve::trace::{Fate, Odds, Twig, Uct},
};

/// Only the likeliest so many of an ant's choices are drawn.
const MOST_OPTIONS: usize = 12;

impl Teller<'_> {
    pub(super) fn walked(
        &mut self,
        ant: usize,
        from: usize,
        odds: &[Odds],
        chosen: usize,
    ) -> String {
        let percent = |odds: &Odds| format!("{:.0}%", 100.0 * odds.chance);
        let mut likely: Vec<_> = odds.iter().collect();
        likely.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        self.frame.mark(odds[chosen].visit.place, Chosen, percent(&odds[chosen]));
        for odds in likely.into_iter().take(MOST_OPTIONS).filter(|odds| odds.chance >= 0.005) {
            let (to, weight) = (odds.visit.place, odds.chance);
            self.frame.mark(to, Considered, percent(odds));
            self.frame.strokes.push(Stroke { from, to, kind: StrokeKind::Option, weight });
        }
        let row = |odds: &Odds| {
            let (trail, rate) =
                (format!("{:.2}", odds.trail), format!("{:.2}", self.rate(odds.visit, false)));
            (
                odds.chance,
                vec![self.stage.label(odds.visit.place).into(), trail, rate, percent(odds)],
            )
        };
        let rows = odds.iter().map(row).collect();
        self.frame.tabulate(&["To", "Trail", "Rate", "Chance"], rows, chosen);
        let (from, to) = (self.stage.label(from), self.stage.label(odds[chosen].visit.place));
        format!(
            "At {from}, ant {ant} has {} and draws {to}, whose chance was {}.",
            count(odds.len(), "choice"),
            percent(&odds[chosen])
        )
    }

    pub(super) fn selected(&mut self, rivals: &[Uct], chosen: usize) -> String {
        let row = |&Uct { place, visits, mean, bonus }: &Uct| {
            let terms = [mean, bonus, mean + bonus].map(|term| format!("{term:.2}"));
            let cells =
                [self.stage.label(place).into(), visits.to_string()].into_iter().chain(terms);
            (mean + bonus, cells.collect())
        };
        let rows = rivals.iter().map(row).collect();
        self.frame.tabulate(&["To", "Visits", "Mean", "Bonus", "UCT"], rows, chosen);
        let Uct { place, visits, mean, bonus } = rivals[chosen];
        self.frame.mark(place, Chosen, "");
        rivals.iter().for_each(|rival| self.frame.mark(rival.place, Considered, ""));
        let (place, visits) = (self.stage.label(place), count(visits as usize, "visit"));
        format!(
            "Select {place}: its mean of {mean:.2} and its bonus of {bonus:.2}, after {visits}, make the highest sum."
        )
    }

    pub(super) fn expanded(&mut self, place: Option<usize>) -> String {
        let Some(place) = place else {
            return "No further stop fits, so this branch of the tree ends here.".into();
        };
        self.frame.mark(place, Chosen, "new");
        format!(
            "Expand the tree by {}, the most appealing stop not yet tried from here.",
            self.stage.label(place)
        )
    }

    pub(super) fn branched(
        &mut self,
        (bound, best): (i64, i64),
        fate: Fate,
        open: &[usize],
        pruned: &[(usize, i64)],
    ) -> String {
        self.frame.mark_all(open, Considered);
        pruned
            .iter()
            .for_each(|&(place, bound)| self.frame.mark(place, Dropped, format!("≤{bound}")));
        let numbers = [bound, best, open.len() as i64, pruned.len() as i64].map(|n| n.to_string());
        self.frame.tabulate(&["Bound", "Best", "Open", "Pruned"], vec![(0.0, numbers.into())], 1);
        match fate {
            Fate::Opened => format!(
                "This beginning might reach {bound} against the best of {best}, with {} left open and {} pruned.",
                count(open.len(), "next stop"),
                pruned.len()
            ),
            Fate::Hopeless if pruned.is_empty() => {
                "No further stop fits, so the search backs up.".into()
            }
            Fate::Hopeless => format!(
                "No next stop can lead past the best of {best}, so the search prunes {} and backs up.",
                count(pruned.len(), "stop")
            ),
            Fate::Dominated => {
                "The same places were reached as soon in another order, so this one is pruned."
                    .into()
            }
            Fate::OverBudget => "This beginning is over a budget already, so it is pruned.".into(),
        }
    }

    pub(super) fn split(
        &mut self,
        stops: [usize; 3],
        first: i32,
        whole: i32,
        depth: usize,
    ) -> String {
        self.frame.mark(stops[1], Chosen, format!("level {}", depth + 1));
        self.frame.mark_all(&stops, Considered);
        let [from, middle, to] = stops.map(|stop| self.stage.label(stop));
        let (first, whole) = (self.stage.number(first), self.stage.time(whole));
        format!(
            "Between {from} and {to}, guess {middle} as the middle, and give {first} of the spare {whole} to the first half."
        )
    }

    pub(super) fn routed(&mut self, clusters: &[Vec<usize>], path: &[usize], spare: i32) -> String {
        let (day, firsts) = (&self.stage.problem.routes[0], path.iter().map(|&at| clusters[at][0]));
        let stops: Vec<_> = [day.start].into_iter().chain(firsts.clone()).chain(day.end).collect();
        let stroke = |leg: &[usize]| Stroke {
            from: leg[0],
            to: leg[1],
            kind: StrokeKind::Option,
            weight: 0.5,
        };
        self.frame.strokes.extend(stops.windows(2).map(stroke));
        firsts
            .zip(1..)
            .for_each(|(place, order)| self.frame.mark(place, Considered, format!("#{order}")));
        self.frame.clusters = clusters.to_vec();
        format!(
            "A path over {} leaves {} for visits, if walks within a cluster are free.",
            count(path.len(), "cluster"),
            self.stage.time(spare)
        )
    }

    pub(super) fn extended(
        &mut self,
        clock: i32,
        best: i64,
        kept: &[usize],
        beaten: &[usize],
    ) -> String {
        self.frame.mark_all(kept, Considered);
        self.frame.mark_all(beaten, Dropped);
        let (worth, clock) = (self.frame.worth, self.stage.time(clock));
        let numbers = [worth, best, kept.len() as i64, beaten.len() as i64].map(|n| n.to_string());
        self.frame.tabulate(&["State", "Best", "Kept", "Pruned"], vec![(0.0, numbers.into())], 1);
        format!(
            "From {worth} points at {clock}, the table keeps {} and prunes {} for a better route to the same place and time.",
            count(kept.len(), "extension"),
            beaten.len()
        )
    }

    pub(super) fn plant(&mut self, twigs: &[Twig]) -> &mut Self {
        let node = |twig: &Twig| TreeNode {
            label: if twig.depth == 0 { "Start" } else { self.stage.label(twig.place) }.into(),
            visits: twig.visits,
            mean: if twig.visits == 0 { "new".into() } else { format!("{:.2}", twig.mean) },
            is_on_path: twig.is_on_path,
        };
        let rows = twigs.chunk_by(|a, b| a.depth == b.depth);
        self.frame.tree = rows.map(|row| row.iter().rev().map(node).collect()).collect();
        self
    }
}
