//! One plain sentence for each event of a trace, with the marks and figures that go with it.

mod searches;

use super::{
    Frame, Method, Stage,
    frame::{MarkKind::*, Stroke, StrokeKind},
    loops,
};
use crate::{
    problem::Tour,
    solve::{
        Solver,
        trace::{Candidate, Event, Moment},
    },
};

/// Only the strongest so many trails are drawn.
const MOST_TRAILS: usize = 400;
const MOST_NAMED: usize = 6;

struct Teller<'a> {
    stage: &'a Stage,
    frame: Frame,
}

pub fn showing(stage: &Stage, tour: &Tour, sentence: String) -> Frame {
    let (routes, worth, time) = (stage.lines(tour), stage.worth(tour), stage.time_used(tour));
    Frame { sentence, routes, worth, time, ..Frame::default() }
}

pub fn tell(
    stage: &Stage,
    solver: Solver,
    moment: &Moment,
    trails: &[(usize, usize, f32)],
) -> Frame {
    let mut teller = Teller { stage, frame: showing(stage, &moment.tour, String::new()) };
    let mut trails = trails.to_vec();
    trails.sort_by(|a, b| b.2.total_cmp(&a.2));
    let stroke = |&(from, to, weight): &_| Stroke { from, to, kind: StrokeKind::Trail, weight };
    teller.frame.strokes.extend(trails.iter().take(MOST_TRAILS).map(stroke));
    let sentence = teller.sentence(solver, &moment.event);
    Frame { sentence, line: loops::line(solver, &moment.event), ..teller.frame }
}

/// Before the first iteration, or at one that has nothing to show.
pub fn pause(stage: &Stage, solver: Solver, best: &Tour, made: u32) -> Frame {
    let sentence = match made {
        0 => format!("{} is ready. Step forward to see its first move.", Method::of(solver).title),
        _ => format!(
            "Iteration {made} only works on the solver's own tables; this is the best tour so far."
        ),
    };
    showing(stage, best, sentence)
}

pub fn ending(stage: &Stage, best: &Tour, made: u32, is_proved: bool, is_done: bool) -> Frame {
    let (worth, made) = (stage.worth(best), count(made as usize, "iteration"));
    let sentence = match (is_proved, is_done) {
        (true, _) => format!(
            "After {made} no better tour can be left: {worth} points is the proven optimum."
        ),
        (_, true) => {
            format!("After {made} there is nothing left to try: it ends with {worth} points.")
        }
        _ => format!("It stops after {made}. Its best tour has {worth} points."),
    };
    showing(stage, best, sentence)
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

impl Teller<'_> {
    fn sentence(&mut self, solver: Solver, event: &Event) -> String {
        let (stage, worth) = (self.stage, self.frame.worth);
        match *event {
            Event::Added { visit, ref rivals } => self.added(solver, visit, rivals),
            Event::Drawn { visit, ref list, of } => self.drawn(visit, list, of),
            Event::Removed { ref places } if places.is_empty() => {
                "Nothing is removed this time.".into()
            }
            Event::Removed { ref places } => {
                self.frame.mark_all(places, Dropped);
                format!("Remove {}, which leaves {worth} points.", self.names(places))
            }
            Event::Refilled { ref added, ref dropped } => self.refilled(added, dropped),
            Event::Shortened { saved } => {
                format!("A better order saves {} of walking.", stage.time(saved))
            }
            Event::Exchanged { out, into, gained } => self.exchanged(out, into, gained),
            Event::Judged { rating, best } if rating.worth > best.worth => format!(
                "{worth} points beat the best so far, {}: this is the new best tour.",
                best.worth
            ),
            Event::Judged { rating, best } if rating > best => format!(
                "The same {worth} points with {} less walking: this is the new best tour.",
                stage.time(best.travel - rating.travel)
            ),
            Event::Judged { best, .. } => {
                format!("{worth} points do not beat the best so far, {}.", best.worth)
            }
            Event::Annealed { change, leeway, is_valid, accepted } => {
                annealed(change, leeway, is_valid, accepted)
            }
            Event::Founded => {
                format!("Build a first tour by quick insertions: {worth} points so far.")
            }
            Event::Crossed => {
                format!("Graft part of another good tour onto this one: {worth} points so far.")
            }
            Event::Restarted if solver == Solver::Aco => {
                "The colony has stopped improving, so its trails are wiped.".into()
            }
            Event::Restarted => format!(
                "This line of search is spent, so it starts again from a tour of {worth} points."
            ),
            Event::Walked { ant, from, ref odds, chosen } => self.walked(ant, from, odds, chosen),
            Event::Evaporated { share } => {
                format!("The round is over, and {:.0}% of all pheromone evaporates.", 100.0 * share)
            }
            Event::Deposited { worth, amount } => format!(
                "The round's best tour, of {worth} points, lays {amount:.2} of pheromone on each of its legs."
            ),
            Event::Trails(_) => String::new(),
            Event::Selected { ref rivals, chosen, ref tree } => {
                self.plant(tree).selected(rivals, chosen)
            }
            Event::Expanded { place, ref tree } => self.plant(tree).expanded(place),
            Event::Simulated { added, ref tree } => {
                self.plant(tree);
                format!(
                    "Finish the tour at random, leaning to score per minute: {} more, {worth} points.",
                    count(added, "stop")
                )
            }
            Event::Propagated { reward, ref tree } => {
                let nodes = count(
                    self.plant(tree)
                        .frame
                        .tree
                        .iter()
                        .flatten()
                        .filter(|node| node.is_on_path)
                        .count(),
                    "node",
                );
                format!(
                    "{worth} points are {reward:.2} of the best, and that reward updates the {nodes} on the path."
                )
            }
            Event::Bounded { bound, best } => format!(
                "With some rules relaxed, no tour can pass {bound} points; the best so far has {best}."
            ),
            Event::Branched { bound, best, fate, ref open, ref pruned } => {
                self.branched((bound, best), fate, open, pruned)
            }
            Event::Split { from, middle, to, first, whole, depth } => {
                self.split([from, middle, to], first, whole, depth)
            }
            Event::Clustered { ref clusters, gap } => {
                self.frame.clusters = clusters.clone();
                format!(
                    "Join the two nearest clusters, {} apart on average, which leaves {}.",
                    stage.time(gap),
                    clusters.len()
                )
            }
            Event::Routed { ref clusters, ref path, spare } => self.routed(clusters, path, spare),
            Event::Packed { ref places, of, worth } => {
                self.frame.mark_all(places, Chosen);
                format!(
                    "The knapsack takes {} of the {} in those clusters, for {worth} points.",
                    places.len(),
                    count(of, "place")
                )
            }
            Event::Extended { clock, best, ref kept, ref beaten, .. } => {
                self.extended(clock, best, kept, beaten)
            }
        }
    }

    fn added(&mut self, solver: Solver, visit: Candidate, rivals: &[Candidate]) -> String {
        let squared = solver == Solver::Ils;
        self.compare(&[&[visit], rivals].concat(), 0, squared);
        let (place, time) = (self.stage.label(visit.place), self.stage.time(visit.delay));
        let (rule, rate) = (
            if squared { "points² per minute" } else { "points per minute" },
            self.rate(visit, squared),
        );
        format!(
            "Add {place}: {} points for {time} more, the best rate at {rate:.2} {rule}.",
            visit.worth
        )
    }

    fn drawn(&mut self, visit: Candidate, list: &[Candidate], of: usize) -> String {
        self.compare(list, list.iter().position(|other| *other == visit).unwrap_or(0), false);
        let place = self.stage.label(visit.place);
        format!(
            "The short list holds {} of the {} that fit, and chance picks {place}, for {} points.",
            list.len(),
            count(of, "visit"),
            visit.worth
        )
    }

    fn refilled(&mut self, added: &[usize], dropped: &[usize]) -> String {
        self.frame.mark_all(added, Chosen);
        self.frame.mark_all(dropped, Dropped);
        let drops = if dropped.is_empty() {
            String::new()
        } else {
            format!(" and drop {}", self.names(dropped))
        };
        format!("Insert {}{drops}, which makes {} points.", self.names(added), self.frame.worth)
    }

    fn exchanged(&mut self, out: usize, into: usize, gained: i64) -> String {
        self.frame.mark(into, Chosen, "");
        self.frame.mark(out, Dropped, "");
        let (out, into) = (self.stage.label(out), self.stage.label(into));
        match gained {
            _ if out == into => format!("Drop {out}, which adds nothing."),
            0 => format!("Trade {out} for {into}: the same points for less walking."),
            _ => format!("Trade {out} for {into}, which gains {gained} points."),
        }
    }

    fn compare(&mut self, visits: &[Candidate], chosen: usize, squared: bool) {
        self.frame.mark(visits[chosen].place, Chosen, "");
        visits.iter().for_each(|visit| self.frame.mark(visit.place, Considered, ""));
        let row = |&visit: &Candidate| {
            let (rate, time) = (self.rate(visit, squared), self.stage.number(visit.delay));
            let cells = [
                self.stage.label(visit.place).into(),
                visit.worth.to_string(),
                time,
                format!("{rate:.2}"),
            ];
            (rate as f32, cells.into())
        };
        let rows = visits.iter().map(row).collect();
        self.frame.tabulate(&["Place", "Points", "Time", "Rate"], rows, chosen);
    }

    fn rate(&self, Candidate { worth, delay, .. }: Candidate, squared: bool) -> f64 {
        (worth * if squared { worth } else { 1 }) as f64 / self.stage.units(delay.max(1))
    }

    fn names(&self, places: &[usize]) -> String {
        let names: Vec<_> = places.iter().map(|&place| self.stage.label(place)).collect();
        match names[..] {
            [] => "nothing".into(),
            [only] => only.into(),
            [ref front @ .., last] if names.len() <= MOST_NAMED => {
                format!("{} and {last}", front.join(", "))
            }
            _ => count(names.len(), "place"),
        }
    }
}

fn annealed(change: f64, leeway: f64, is_valid: bool, accepted: bool) -> String {
    let (loss, late) = (-change, if is_valid { "" } else { ", although it runs late for now" });
    match accepted {
        true if change > 0.0 => {
            format!("Net of the price of time the tour gains {change:.1}, so it is accepted{late}.")
        }
        true if change == 0.0 => format!("The tour is as good as before, so it is accepted{late}."),
        true => format!(
            "Net of the price of time it loses {loss:.1}, within the {leeway:.1} that the temperature allows: accepted{late}."
        ),
        false if loss > leeway => format!(
            "Net of the price of time it loses {loss:.1}, more than the {leeway:.1} that the temperature allows: undone."
        ),
        false => "The tour breaks a rule, so the change is undone.".into(),
    }
}
