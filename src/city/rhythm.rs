//! How queues and crowds rise and fall through the week.

use chrono::{Datelike, NaiveDate, Weekday};

use super::{Meta, Part, Place};
use crate::units::{HOUR, Seconds};

pub const HOURS_A_WEEK: usize = 7 * 24;

/// A mean for each hour, from Monday's midnight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Week<'a>(&'a [u16]);

impl Week<'_> {
    /// Each mean holds at the half hour, with straight lines between.
    pub fn at(self, weekday: Weekday, clock: Seconds) -> f64 {
        let hours = f64::from(clock) / f64::from(HOUR) - 0.5;
        let before = 24 * weekday.num_days_from_monday() as i32 + hours.floor() as i32;
        let mean = |hour: i32| f64::from(self.0[hour.rem_euclid(HOURS_A_WEEK as i32) as usize]);
        mean(before) + (mean(before + 1) - mean(before)) * (hours - hours.floor())
    }
}

/// Weeks by place id, in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weeks(Vec<(String, Vec<u16>)>);

impl Weeks {
    pub fn of(&self, place: &Place) -> Option<Week<'_>> {
        if self.0.is_empty() {
            return None;
        }
        let mut ids = std::iter::once(&place.id).chain(&place.aliases);
        ids.find_map(|id| self.find(id).ok()).map(|index| Week(&self.0[index].1))
    }

    pub fn set(&mut self, id: &str, week: [u16; HOURS_A_WEEK]) {
        match self.find(id) {
            Ok(index) => self.0[index].1 = week.into(),
            Err(index) => self.0.insert(index, (id.to_owned(), week.into())),
        }
    }

    fn find(&self, id: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(id))
    }

    fn read(bytes: &[u8], most: u16) -> Option<Weeks> {
        let weeks: Vec<(String, Vec<u16>)> = postcard::from_bytes(bytes).ok()?;
        let is_sound = |week: &[u16]| week.len() == HOURS_A_WEEK && week.iter().all(|&v| v <= most);
        (weeks.is_sorted_by(|a, b| a.0 < b.0) && weeks.iter().all(|(_, week)| is_sound(week)))
            .then_some(Weeks(weeks))
    }

    fn write(&self) -> Vec<u8> {
        super::file::binary(&self.0)
    }
}

/// The minutes spent waiting to get in, by the time of joining the queue.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Queues(pub Weeks);

impl Queues {
    pub const LONGEST_MINUTES: u16 = 6 * 60;
}

impl Part for Queues {
    const TAG: [u8; 4] = *b"queu";
    const NAME: &'static str = "queues";

    fn read(bytes: &[u8]) -> Option<Queues> {
        Weeks::read(bytes, Queues::LONGEST_MINUTES).map(Queues)
    }

    fn write(&self) -> Vec<u8> {
        self.0.write()
    }
}

/// People about, in thousandths of the busiest hour at the busiest place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crowds(pub Weeks);

impl Crowds {
    pub const BUSIEST: u16 = 1000;
}

impl Part for Crowds {
    const TAG: [u8; 4] = *b"crwd";
    const NAME: &'static str = "crowds";

    fn read(bytes: &[u8]) -> Option<Crowds> {
        Weeks::read(bytes, Crowds::BUSIEST).map(Crowds)
    }

    fn write(&self) -> Vec<u8> {
        self.0.write()
    }
}

impl Meta {
    /// The weekday whose queues and crowds a date has. A public holiday is like a Sunday.
    pub fn like_weekday(&self, date: NaiveDate) -> Weekday {
        if self.holidays.public.contains(&date) { Weekday::Sun } else { date.weekday() }
    }
}
