//! Travel, visits and scores that vary by the hour. The constant-time check of [`Windows`], on
//! optimistic values, refuses most insertions; the rest of the route is replayed for the others.

use super::{Fit, Kind, Schedule, Windows, windows::pull_deadlines};
use crate::{
    problem::{Conditions, Curve, NEVER, Time},
    solve::{
        draft::{Link, Totals},
        model::{Model, Slot},
    },
};

#[derive(Clone)]
pub struct TimeOfDay;

/// One set of [`Conditions`], indexed by node.
pub struct Curves {
    /// For each pair of nodes, an index into `legs`, past its end if the leg does not vary.
    leg_index: Vec<u32>,
    legs: Vec<Steps>,
    pub service: Vec<Option<Steps>>,
    pub score: Vec<Option<Steps>>,
}

#[derive(Clone)]
pub struct Steps(Box<[Step]>);

#[derive(Clone)]
struct Step {
    from: Time,
    value: i32,
    /// For a leg, the soonest arrival by waiting for any later step.
    by_waiting: Time,
}

/// The stretch of a route from one departure to its end.
#[derive(Default)]
struct Replay {
    travel: i64,
    service: i64,
    score: i64,
    late: bool,
}

impl Schedule for TimeOfDay {
    const KIND: Kind = Kind::TimeOfDay;

    fn fit(
        model: &Model,
        links: &[Link],
        totals: &Totals,
        place: Slot,
        after: Slot,
    ) -> Option<Fit> {
        Windows::fit(model, links, totals, place, after)?;
        let Link { route, leave, next, .. } = links[after];
        let rest = std::iter::successors(Some(next), |&slot| Some(links[slot].next));
        // Once a visit ends when it did before, the rest of a sound route is as it was.
        let (mut left, mut rejoined) = (leave, None);
        let with = replay(
            model,
            route,
            after,
            leave,
            [place].into_iter().chain(rest.clone()),
            |stop, end, late| {
                if stop == place {
                    left = end;
                } else if end == links[stop].leave && !totals.late {
                    rejoined = Some(stop);
                }
                !late && rejoined.is_none()
            },
        );
        if with.late {
            return None;
        }
        let without = replay(model, route, after, leave, rest, |stop, _, _| Some(stop) != rejoined);
        let detour = (with.travel - without.travel) as Time;
        let wait = (model.days[route].earliest[place] - leave - model.time(after, place))
            .clamp(0, left - leave);
        let delay = detour + wait + (with.service - without.service) as Time;
        Some(Fit { detour, delay, score: with.score - without.score })
    }

    fn retime(model: &Model, links: &mut [Link], totals: &mut Totals, route: usize) {
        let day = &model.days[route];
        let cells = std::cell::Cell::from_mut(links).as_slice_of_cells();
        let stops = std::iter::successors(Some(day.head), |&slot| Some(cells[slot].get().next));
        let note = |slot: Slot, leave, _| {
            cells[slot].update(|link| Link { leave, ..link });
            true
        };
        let whole = replay(model, route, day.head, day.from, stops.skip(1), note);
        (totals.travel, totals.score, totals.late) = (whole.travel, whole.score, whole.late);
        pull_deadlines(model, day, links, links[day.tail].prev, |_| false);
    }
}

/// Leaves `here` at `clock` and follows `stops` to the tail, or for as long as `goes_on` says when
/// it is told of a visit, its end and whether the route is late.
#[inline(always)]
fn replay(
    model: &Model,
    route: usize,
    mut here: Slot,
    mut clock: Time,
    stops: impl Iterator<Item = Slot>,
    mut goes_on: impl FnMut(Slot, Time, bool) -> bool,
) -> Replay {
    let (day, problem) = (&model.days[route], &model.problem);
    let curves = problem.routes[route].conditions.map(|index| &model.curves[index]);
    let mut replay = Replay::default();
    for stop in stops {
        let arrive = model.node[here].zip(model.node[stop]).map_or(clock, |(from, to)| {
            let varying = curves.and_then(|curves| curves.leg(from, to));
            varying
                .map_or_else(|| clock + problem.travel.between(from, to), |leg| leg.arrival(clock))
        });
        replay.travel += i64::from(arrive - clock);
        if stop == day.tail {
            replay.late |= arrive > day.until;
            break;
        }
        let begin = day.begin(stop, arrive);
        let value = |steps: Option<&Option<Steps>>, fixed| match steps {
            Some(Some(steps)) => steps.at(begin).value,
            _ => fixed,
        };
        let node = &problem.nodes[stop];
        replay.late |= begin > day.latest[stop];
        replay.score += i64::from(node.score + value(curves.map(|c| &c.score[stop]), 0));
        clock = NEVER.min(begin + value(curves.map(|c| &c.service[stop]), node.service));
        here = stop;
        replay.service += i64::from(clock - begin);
        if !goes_on(stop, clock, replay.late) {
            break;
        }
    }
    replay
}

impl Curves {
    pub fn new(conditions: &Conditions, nodes: usize) -> Self {
        let mut leg_index = vec![u32::MAX; nodes * nodes];
        for (index, (from, to)) in conditions.legs.keys().enumerate() {
            leg_index[from * nodes + to] = index as u32;
        }
        Self {
            leg_index,
            legs: conditions.legs.values().map(Steps::new).collect(),
            service: (0..nodes).map(|n| conditions.service.get(&n).map(Steps::new)).collect(),
            score: (0..nodes).map(|n| conditions.score.get(&n).map(Steps::new)).collect(),
        }
    }

    pub fn leg(&self, from: usize, to: usize) -> Option<&Steps> {
        self.legs.get(self.leg_index[from * self.score.len() + to] as usize)
    }
}

impl Steps {
    fn new(curve: &Curve) -> Self {
        let mut soonest = Time::MAX;
        let mut steps: Box<[Step]> = (curve.0.iter().rev())
            .map(|&(from, value)| {
                let by_waiting = soonest;
                soonest = soonest.min(from + value);
                Step { from, value, by_waiting }
            })
            .collect();
        steps.reverse();
        Self(steps)
    }

    fn at(&self, time: Time) -> &Step {
        &self.0[self.0.partition_point(|step| step.from <= time).saturating_sub(1)]
    }

    fn arrival(&self, leave: Time) -> Time {
        let step = self.at(leave);
        step.by_waiting.min(leave + step.value)
    }

    pub fn least(&self) -> i32 {
        self.0.iter().map(|step| step.value).fold(i32::MAX, i32::min)
    }

    pub fn most(&self) -> i32 {
        self.0.iter().map(|step| step.value).fold(i32::MIN, i32::max)
    }
}
