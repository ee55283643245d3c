//! What a draft is worth to a group, and what one more visit promises it.

use super::model::Slot;
use crate::problem::{Combine, Group};

/// Totals that differ by less than this share of their mean count as about level.
const LEVEL: f32 = 0.03;

#[derive(Clone, Default)]
pub struct Together {
    /// By member.
    totals: Vec<i64>,
    /// By member: the slope of a smoothed objective. The true one is a poor guide to filling a
    /// route, as `Min` sees only one member, and only until another falls behind.
    slopes: Vec<f32>,
}

impl Together {
    pub fn new(group: Option<&Group>) -> Self {
        let size = group.map_or(0, |group| group.members.len());
        let mut together = Self { totals: vec![0; size], slopes: vec![0.0; size] };
        group.into_iter().for_each(|group| together.find_slopes(group.combine));
        together
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.totals.copy_from_slice(&other.totals);
        self.slopes.copy_from_slice(&other.slopes);
    }

    pub fn count(&mut self, group: &Group, place: Slot, sign: i64) {
        for (total, member) in self.totals.iter_mut().zip(&group.members) {
            *total += sign * i64::from(member.scores[place]);
        }
        self.find_slopes(group.combine);
    }

    pub fn worth(&self, group: &Group) -> i64 {
        combined(group.combine, self.totals.iter().copied())
    }

    pub fn gain(&self, group: &Group, place: Slot) -> i64 {
        let totals = self.totals.iter().zip(&group.members);
        let more = totals.map(|(total, member)| total + i64::from(member.scores[place]));
        combined(group.combine, more) - self.worth(group)
    }

    #[inline]
    pub fn promise(&self, group: &Group, place: Slot) -> i64 {
        let members = self.slopes.iter().zip(&group.members);
        members.map(|(slope, member)| slope * member.scores[place] as f32).sum::<f32>() as i64
    }

    fn find_slopes(&mut self, combine: Combine) {
        let size = self.totals.len() as f32;
        let totals = self.totals.iter().map(|&total| total as f32);
        let mean = totals.clone().sum::<f32>() / size;
        let level = LEVEL * mean.abs() + 1.0;
        let slopes = self.slopes.iter_mut().zip(totals.clone());
        match combine {
            Combine::Sum => self.slopes.fill(1.0),
            Combine::Min => {
                let least = totals.fold(f32::MAX, f32::min);
                for (slope, total) in slopes {
                    let lead = 1.0 + (total - least) / level;
                    *slope = 1.0 / (lead * lead * lead);
                }
                let sum: f32 = self.slopes.iter().sum();
                self.slopes.iter_mut().for_each(|slope| *slope /= sum);
            }
            Combine::Fair { percent } => {
                let variance =
                    totals.map(|total| (total - mean) * (total - mean)).sum::<f32>() / size;
                let price = percent as f32 / 100.0 / (variance + level * level).sqrt();
                slopes.for_each(|(slope, total)| *slope = (1.0 - price * (total - mean)) / size);
            }
        }
    }
}

fn combined(combine: Combine, totals: impl ExactSizeIterator<Item = i64> + Clone) -> i64 {
    match combine {
        Combine::Sum => totals.sum(),
        Combine::Min => totals.min().unwrap_or(0),
        Combine::Fair { percent } => {
            let (size, sum) = (totals.len() as i64, totals.clone().sum::<i64>());
            let squares: i128 = totals.map(|total| i128::from(total).pow(2)).sum();
            let spread = i128::from(size) * squares - i128::from(sum).pow(2);
            // The root of 128 bits takes several times as long.
            let root = u64::try_from(spread).map_or_else(|_| spread.isqrt() as u64, u64::isqrt);
            sum.div_euclid(size) - root as i64 / size * i64::from(percent) / 100
        }
    }
}
