//! What each stretch of street takes a walker.

use std::ops::Add;

use super::{Access, Table, Walker};
use crate::{
    city::{Edge, Surface, Traits},
    units::{Metres, Seconds},
};

/// Parts of a second and of a metre.
const TICKS: f64 = 16.0;
/// No edge counts for more than three days or 262 km, so sums cannot overflow.
const LARGEST_TICKS: f64 = (1 << 22) as f64;
/// In percent.
const STEEPEST_RAMP: u8 = 8;
const FERRY_WAIT_SECONDS: f64 = 15.0 * 60.0;
/// The time that one step adds, as metres of level walking: up, down, and direction not mapped.
const STEP_METRES: [f64; 3] = [1.2, 0.5, 0.9];

/// Time in the high half and length in the low, so the least cost is the quickest way and, of
/// equally quick ones, the shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(u64);

impl Cost {
    pub const ZERO: Cost = Cost(0);
    /// Three of these add up without overflow.
    pub const NEVER: Cost = Cost(1 << 62);

    pub fn new(seconds: f64, metres: f64) -> Cost {
        let ticks = |amount: f64| (amount * TICKS).round().min(LARGEST_TICKS) as u64;
        Cost(ticks(seconds) << 32 | ticks(metres))
    }

    pub fn is_possible(self) -> bool {
        self < Cost::NEVER
    }

    /// Rounded up, so that a detour is never quicker than the direct way.
    pub fn seconds(self) -> Seconds {
        (self.0 >> 32).div_ceil(TICKS as u64).min(Table::UNREACHABLE as u64) as Seconds
    }

    pub fn metres(self) -> Metres {
        let metres = (self.0 as u32).div_ceil(TICKS as u32) as Metres;
        if self.is_possible() { metres } else { Table::UNREACHABLE }
    }

    pub fn exact_seconds(self) -> f64 {
        (self.0 >> 32) as f64 / TICKS
    }

    /// With its time multiplied, and its length as it was.
    pub fn slowed(self, factor: f64) -> Cost {
        let metres = f64::from(self.0 as u32) / TICKS;
        if self.is_possible() { Cost::new(self.exact_seconds() * factor, metres) } else { self }
    }

    /// The cost of a share of one edge.
    pub fn part(self, share: f64) -> Cost {
        if !self.is_possible() && share > 0.0 {
            return Cost::NEVER;
        }
        let amount = |ticks: u32| f64::from(ticks) / TICKS * share;
        Cost::new(amount((self.0 >> 32) as u32), amount(self.0 as u32))
    }
}

impl Add for Cost {
    type Output = Cost;

    #[inline]
    fn add(self, other: Cost) -> Cost {
        Cost(self.0 + other.0)
    }
}

impl Walker {
    fn seconds(&self, level_metres: f64) -> f64 {
        level_metres * 3600.0 / f64::from(self.metres_per_hour.max(100))
    }

    pub(super) fn on_the_level(&self, metres: f64) -> Cost {
        Cost::new(self.seconds(metres), metres)
    }

    pub(super) fn can_use(&self, edge: &Edge) -> bool {
        let is_stairs = matches!(edge.surface, Surface::Steps | Surface::Escalator);
        let step_free = !is_stairs || edge.traits.contains(Traits::RAMP);
        let smooth = !edge.traits.intersects(Traits::ROUGH | Traits::NO_WHEELCHAIR);
        let gentle = is_stairs || edge.incline.unsigned_abs() <= STEEPEST_RAMP;
        (self.ferries || edge.surface != Surface::Ferry)
            && match self.access {
                Access::Any => true,
                Access::NoStairs => step_free,
                Access::Wheelchair => step_free && smooth && gentle,
            }
    }

    /// From `from` to `to`, and back.
    pub(super) fn costs(&self, edge: &Edge, metres: f64) -> [Cost; 2] {
        [(1, Traits::BACKWARD_ONLY), (-1, Traits::FORWARD_ONLY)].map(|(sign, forbidding)| {
            if !self.can_use(edge) || edge.traits.contains(forbidding) {
                return Cost::NEVER;
            }
            let (rise, amount) = (sign * i32::from(edge.incline), f64::from(edge.amount));
            let level_metres = match edge.surface {
                Surface::Ferry => return Cost::new(FERRY_WAIT_SECONDS + amount, 0.0),
                Surface::Lift => return Cost::new(amount, metres),
                Surface::Escalator => metres * 1.5,
                Surface::Steps => {
                    let [up, down, unknown] = STEP_METRES;
                    metres + amount * [down, unknown, up][(rise.signum() + 1) as usize]
                }
                // Traffic lights.
                Surface::Road => metres * 1.08 * slowing(rise),
                _ if edge.traits.contains(Traits::ROUGH) => metres * 1.15 * slowing(rise),
                _ => metres * slowing(rise),
            };
            Cost::new(self.seconds(level_metres), metres)
        })
    }
}

/// Tobler's hiking function, as time relative to level ground. Nobody sightsees faster downhill.
fn slowing(percent: i32) -> f64 {
    let beyond_level = (percent.clamp(-40, 40) + 5).abs() - 5;
    if beyond_level <= 0 { 1.0 } else { libm::exp(0.035 * f64::from(beyond_level)) }
}
