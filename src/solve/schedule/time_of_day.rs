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

/// A curve's times are cut into this many equal spans, so that a look-up reads few steps.
const SPANS: usize = 16;

#[derive(Clone)]
pub struct Steps {
    steps: Box<[Step]>,
    /// The spans begin here, and each is `1 << shift` long.
    origin: Time,
    shift: u32,
    /// How many steps begin before each span, and last of all how many there are.
    before: [u32; SPANS + 1],
}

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
        // The first step also holds for all earlier times, so its own is of no interest.
        let origin = steps.get(1).or(steps.first()).map_or(0, |step| step.from);
        let length = steps.last().map_or(0, |step| step.from.abs_diff(origin));
        let shift = (length / SPANS as u32).bit_width();
        let before = std::array::from_fn(|span| {
            let begins = i64::from(origin) + ((span as i64) << shift);
            steps.partition_point(|step| i64::from(step.from) < begins) as u32
        });
        Self { steps, origin, shift, before }
    }

    #[inline]
    fn at(&self, time: Time) -> &Step {
        let span = time.max(self.origin).abs_diff(self.origin) >> self.shift;
        let span = (span as usize).min(SPANS - 1);
        let (first, end) = (self.before[span] as usize, self.before[span + 1] as usize);
        let begun = first + self.steps[first..end].partition_point(|step| step.from <= time);
        &self.steps[begun.saturating_sub(1)]
    }

    fn arrival(&self, leave: Time) -> Time {
        let step = self.at(leave);
        step.by_waiting.min(leave + step.value)
    }

    pub fn least(&self) -> i32 {
        self.steps.iter().map(|step| step.value).fold(i32::MAX, i32::min)
    }

    pub fn most(&self) -> i32 {
        self.steps.iter().map(|step| step.value).fold(i32::MIN, i32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::Random;

    #[test]
    fn a_look_up_finds_the_last_step_that_has_begun() {
        let mut random = Random::new(7);
        for _ in 0..300 {
            let (mut from, widest) = (0, 1 << random.below(12));
            let step = |value| {
                from += 1 + random.below(widest) as Time;
                (from, value)
            };
            let curve = Curve((0..1 + widest as i32 % 37).map(step).collect());
            let steps = Steps::new(&curve);
            let edges = curve.0.iter().flat_map(|&(from, _)| [from - 1, from, from + 1]);
            for time in edges.chain([0, NEVER]) {
                let plain = curve.0.iter().rfind(|step| step.0 <= time).unwrap_or(&curve.0[0]);
                assert_eq!(steps.at(time).value, plain.1);
            }
        }
    }
}
