//! The rest of a journey in 32 bits, such that the least number is the best journey.
//!
//! From the highest bits down: the arrival with the rider's tolls, in ticks (13 bits); the vehicles
//! boarded (3); the metres on foot, in steps (8); the fares, in coins (8). All of them add up.

use super::{Departure, Period, Rider};
use crate::units::{Metres, Seconds};

pub type Label = u32;

pub const NEVER: Label = Label::MAX;
const TICK: Label = 1 << 19;
const RIDE: Label = 1 << 16;
const RIDES: Label = 7 * RIDE;
const STEP: Label = 1 << 8;
const MOST_TICKS: Seconds = (NEVER / TICK) as Seconds;
/// Two approaches and six changes come to fewer than 256 steps.
const STEP_METRES: Metres = 20;
/// Seven rides come to fewer than 256 coins.
pub const MOST_COINS: i32 = 36;
/// They divide a minute, so that rounding up to a tick never leads to another minute.
const TICKS: [Seconds; 8] = [1, 2, 4, 6, 10, 15, 30, 60];

/// What the fields of a day's labels stand for.
#[derive(Clone, Copy)]
pub struct Scale {
    from: Seconds,
    tick: Seconds,
    /// In cents.
    coin: i32,
    /// In ticks, for a boarding and for a step.
    tolls: [Label; 2],
}

impl Scale {
    pub fn new(period: Period, rider: Rider, coin: i32) -> Scale {
        let longest =
            period.until - period.from + 2 * rider.boarding_toll + 10 * rider.walking_toll;
        let tick = TICKS.into_iter().find(|tick| longest < MOST_TICKS * tick).unwrap_or(60);
        let tolls = [rider.boarding_toll, rider.walking_toll * STEP_METRES / 100];
        Scale { from: period.from, tick, coin, tolls: tolls.map(|toll| units(toll, tick)) }
    }

    pub fn arrival(&self, time: Seconds) -> Label {
        units(time - self.from, self.tick).saturating_mul(TICK)
    }

    pub fn walk(&self, metres: Metres) -> Label {
        let step = self.tolls[1].saturating_mul(TICK).saturating_add(STEP);
        units(metres, STEP_METRES).saturating_mul(step)
    }

    pub fn boarding(&self, cents: i32) -> Label {
        self.tolls[0].saturating_mul(TICK).saturating_add(RIDE + units(cents, self.coin))
    }

    pub fn departure(&self, depart: Seconds, label: Label) -> Departure {
        let (rides, steps, coins) = ((label & RIDES) / RIDE, label % RIDE / STEP, label % STEP);
        let ticks = (label / TICK).saturating_sub(rides * self.tolls[0] + steps * self.tolls[1]);
        Departure {
            depart,
            arrive: self.from + ticks as Seconds * self.tick,
            rides: rides as u8,
            metres: (steps * STEP_METRES as u32) as u16,
            cents: coins as i32 * self.coin,
        }
    }
}

fn units(amount: i32, unit: i32) -> Label {
    (amount.max(0) as u32).div_ceil(unit as u32)
}

/// [`NEVER`] if it overflows. Written so that it compiles to vector instructions.
#[inline(always)]
pub fn plus(label: Label, more: Label) -> Label {
    label.min(!more) + more
}

/// A journey has seven rides at the most.
#[inline(always)]
pub fn boarded(aboard: Label, boarding: Label) -> Label {
    if aboard & RIDES == RIDES { NEVER } else { plus(aboard, boarding) }
}
