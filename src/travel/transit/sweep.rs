//! The best way on from every hop of a day, to several destinations at once.

use std::rc::Rc;

use super::{
    BOARDING_SECONDS, Departure, Journey, Stage,
    day::{Day, Hop, NONE},
    label::{Label, NEVER, boarded, plus},
    network::Network,
};
use crate::{
    city::Point,
    travel::nearby::Footpath,
    units::{LatLon, MINUTE, Seconds},
};

pub const LANES: usize = 32;

/// A label for each destination.
pub type Lanes = [Label; LANES];

pub struct Sweep {
    /// By lane.
    pub targets: Vec<Point>,
    /// By hop, for one who stands at its halt in time for it, and may let it go.
    waiting: Vec<Lanes>,
}

#[inline(always)]
fn lower(known: &mut Lanes, offered: &Lanes, more: Label) {
    for lane in 0..LANES {
        known[lane] = known[lane].min(plus(offered[lane], more));
    }
}

impl Sweep {
    /// `exits` are the walks from halts to each target.
    pub fn new(day: &Day, targets: Vec<Point>, exits: &[Rc<[Footpath]>]) -> Sweep {
        let mut walks: Vec<Vec<(usize, Seconds, Label)>> = vec![Vec::new(); day.boardings.len()];
        for (lane, exits) in exits.iter().enumerate() {
            for exit in exits.iter() {
                walks[exit.halt as usize].push((lane, exit.seconds, day.scale.walk(exit.metres)));
            }
        }
        let mut waiting = vec![[NEVER; LANES]; day.hops.len()];
        let mut aboard = vec![[NEVER; LANES]; day.passages.len()];
        for (index, hop) in day.hops.iter().enumerate().rev() {
            let kept = &mut aboard[hop.passage as usize];
            if hop.alights {
                for &(lane, seconds, walk) in &walks[hop.to as usize] {
                    kept[lane] =
                        kept[lane].min(plus(day.scale.arrival(hop.arrive + seconds), walk));
                }
            }
            let mut best = *kept;
            for &(other, walk) in day.changes(hop) {
                lower(&mut best, &waiting[other as usize], walk);
            }
            *kept = best;
            if hop.boarding > 0 {
                let later = waiting.get(hop.later as usize).unwrap_or(&[NEVER; LANES]);
                for lane in 0..LANES {
                    best[lane] = later[lane].min(boarded(best[lane], hop.boarding));
                }
                waiting[index] = best;
            }
        }
        Sweep { targets, waiting }
    }

    pub fn lane(&self, target: LatLon) -> Option<usize> {
        let target = Point::from(target);
        self.targets.iter().position(|&known| known == target)
    }

    /// From the origin of `approaches` to the target of each of `lanes`.
    pub fn departures(
        &self,
        day: &Day,
        approaches: &[Footpath],
        lanes: &[usize],
    ) -> Vec<Rc<[Departure]>> {
        let [first, last] = day.hours.map(|time| time.div_euclid(MINUTE));
        let mut minutes = vec![[NEVER; LANES]; (last - first + 1) as usize];
        for approach in approaches {
            let walk = day.scale.walk(approach.metres);
            for &(depart, hop) in &day.boardings[approach.halt as usize] {
                let minute = (depart - BOARDING_SECONDS - approach.seconds).div_euclid(MINUTE);
                let Some(leaving) = minutes.get_mut((minute - first) as usize) else { continue };
                let waiting = &self.waiting[hop as usize];
                match *lanes {
                    [lane] => leaving[lane] = leaving[lane].min(plus(waiting[lane], walk)),
                    _ => lower(leaving, waiting, walk),
                }
            }
        }
        let profile = |&lane: &usize| {
            let (mut best, mut departures) = (NEVER, Vec::new());
            for (minute, labels) in minutes.iter().enumerate().rev() {
                if labels[lane] < best {
                    best = labels[lane];
                    departures.push(day.scale.departure((first + minute as i32) * MINUTE, best));
                }
            }
            departures.into_iter().rev().collect()
        };
        lanes.iter().map(profile).collect()
    }

    /// Retraces the choices that made a label.
    pub fn journey(
        &self,
        day: &Day,
        network: &Network,
        lane: usize,
        [approaches, exits]: [&[Footpath]; 2],
        depart: Seconds,
    ) -> Option<Journey> {
        let label = |hop: u32| self.waiting.get(hop as usize).map_or(NEVER, |labels| labels[lane]);
        let beginnings = approaches.iter().filter_map(|&walk| {
            let hop = day.first_boarding(walk.halt, depart + walk.seconds + BOARDING_SECONDS, 0)?;
            Some((plus(label(hop), day.scale.walk(walk.metres)), hop, walk))
        });
        let (_, mut next, mut walk) =
            beginnings.filter(|&(label, ..)| label < NEVER).min_by_key(|&(label, ..)| label)?;
        let mut stages = Vec::new();
        loop {
            while label(day.hops[next as usize].later) == label(next) {
                next = day.hops[next as usize].later;
            }
            let first = &day.hops[next as usize];
            let aboard = label(next) - first.boarding;
            let ride = std::iter::successors(Some(first), |hop| day.hops.get(hop.onward as usize));
            let way_off = |hop: &Hop| {
                let arrives = |exit: &&Footpath| {
                    let arrival = || day.scale.arrival(hop.arrive + exit.seconds);
                    exit.halt == hop.to && plus(arrival(), day.scale.walk(exit.metres)) == aboard
                };
                let exit = exits.iter().find(arrives).map(|&exit| (exit, NONE));
                exit.or_else(|| {
                    let mut changes = day.changes(hop).iter();
                    let &(other, _) =
                        changes.find(|&&(to, walk)| plus(label(to), walk) == aboard)?;
                    Some((network.change(hop.to, day.hops[other as usize].from)?, other))
                })
            };
            let (last, (onward, then)) =
                ride.filter(|hop| hop.alights).find_map(|hop| Some((hop, way_off(hop)?)))?;
            let passage = &day.passages[first.passage as usize];
            stages.push(Stage {
                walk: (walk.seconds, walk.metres),
                feed: passage.feed,
                pattern: passage.pattern,
                run: passage.run,
                calls: [first.call as usize, last.call as usize + 1],
                depart: first.depart,
                arrive: last.arrive,
            });
            if then == NONE {
                return Some(Journey { stages, walk: (onward.seconds, onward.metres) });
            }
            (next, walk) = (then, onward);
        }
    }
}
