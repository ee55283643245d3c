//! Times in 16 bits, so that SIMD prices eight places at once.
//!
//! All are rounded down. A sum of them is therefore hopeful: it never hides a visit that fits.

use wide::i16x8;

use crate::{
    problem::Time,
    solve::{
        draft::Link,
        model::{Day, Model, Slot},
    },
};

pub type Tick = i16;

/// More than any route's hours. Three of these add up without overflow.
pub const NO_ROOM: Tick = 10_900;
const LANES: usize = 8;

#[derive(Default)]
pub struct Ticks {
    /// A tick is two to the power of this many units of time.
    shift: u32,
    /// The vectors in a row. Lanes past the last slot are closed.
    width: usize,
    /// A row per origin: the travel to each slot.
    travel: Vec<i16x8>,
    /// A row per destination: each slot's visit and the travel from it.
    visit_and_travel: Vec<i16x8>,
    /// A row per route, counted from its start.
    earliest: Vec<i16x8>,
    latest: Vec<i16x8>,
}

impl Ticks {
    pub fn new(model: &Model) -> Self {
        let hours = model.days.iter().map(Day::hours).max().unwrap_or(0);
        let shift = (0..31).find(|shift| hours >> shift < Time::from(NO_ROOM)).unwrap_or(0);
        let (slots, days) = (model.slots(), &model.days);
        let through = |to, from| model.service[from] + model.time(from, to);
        Self {
            shift,
            width: slots.div_ceil(LANES),
            travel: table(slots, slots, shift, |from, to| model.time(from, to)),
            visit_and_travel: table(slots, slots, shift, through),
            earliest: table(days.len(), slots, shift, |at, slot| {
                days[at].earliest[slot] - days[at].from
            }),
            latest: table(days.len(), slots, shift, |at, slot| {
                days[at].latest[slot] - days[at].from
            }),
        }
    }

    /// The length of a row, in slots.
    pub fn row(&self) -> usize {
        self.width * LANES
    }

    #[inline]
    pub fn of(&self, time: Time) -> Tick {
        tick(time, self.shift)
    }

    /// Lowers each slot's entry in `least` to the ticks that its visit adds in the gap after
    /// `after`, if it may fit there.
    #[inline]
    pub fn price_gap(
        &self,
        model: &Model,
        links: &[Link],
        after: Slot,
        waits: bool,
        least: &mut [Tick],
    ) {
        let Link { next, route, leg, leave, .. } = links[after];
        let from = model.days[route].from;
        let [leg, leave, deadline] =
            [leg, leave - from, links[next].latest - from].map(|time| i16x8::splat(self.of(time)));
        let (wait_mask, no_room) = (i16x8::splat(-Tick::from(waits)), i16x8::splat(NO_ROOM));
        let row = |at: usize| at * self.width..(at + 1) * self.width;
        let legs = self.travel[row(after)].iter().zip(&self.visit_and_travel[row(next)]);
        let windows = self.earliest[row(route)].iter().zip(&self.latest[row(route)]);
        for (least, ((&there, &onward), (&earliest, &latest))) in
            least.as_chunks_mut::<LANES>().0.iter_mut().zip(legs.zip(windows))
        {
            let arrive = leave + there;
            let begin = arrive.max(earliest);
            let late = begin.simd_gt(latest.min(deadline - onward));
            let added = there + onward - leg + ((begin - arrive) & wait_mask);
            *least = i16x8::from(*least).min(added.max(late & no_room)).into();
        }
    }
}

fn table(rows: usize, slots: usize, shift: u32, time: impl Fn(usize, Slot) -> Time) -> Vec<i16x8> {
    let mut cells = vec![-1; slots.next_multiple_of(LANES)];
    let mut table = Vec::with_capacity(rows * cells.len() / LANES);
    for row in 0..rows {
        (0..slots).for_each(|slot| cells[slot] = tick(time(row, slot), shift));
        table.extend(cells.as_chunks::<LANES>().0.iter().map(|&lanes| i16x8::from(lanes)));
    }
    table
}

#[inline]
fn tick(time: Time, shift: u32) -> Tick {
    (time >> shift).clamp(-1, NO_ROOM.into()) as Tick
}
