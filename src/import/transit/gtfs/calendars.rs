//! calendar.txt and calendar_dates.txt.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    GtfsError,
    files::{Files, Keyed, choice, day},
};
use crate::{
    city::{Calendar, Feed},
    import::sheet::Column::Needed,
};

pub fn read(files: &Files) -> Result<Keyed<Calendar>, GtfsError> {
    let columns = [
        Needed(&["monday"]),
        Needed(&["tuesday"]),
        Needed(&["wednesday"]),
        Needed(&["thursday"]),
        Needed(&["friday"]),
        Needed(&["saturday"]),
        Needed(&["sunday"]),
        Needed(&["service_id"]),
        Needed(&["start_date"]),
        Needed(&["end_date"]),
    ];
    let mut calendars = Keyed::new("an id in calendar.txt or calendar_dates.txt");
    files.any("calendar", &columns, |row| {
        let bit = |weekday: usize| choice(row, weekday, 1).map(|runs| (runs as u8) << weekday);
        let (weekdays, days) =
            ((0..7).map(bit).sum::<Result<_, _>>()?, [day(row, 8)?, day(row, 9)?]);
        if days[1] < days[0] {
            return Err("the service ends before it starts".to_owned());
        }
        calendars.add(row, 7, Calendar { weekdays, days, exceptions: Vec::new() }).map(drop)
    })?;
    let columns = [Needed(&["service_id"]), Needed(&["date"]), Needed(&["exception_type"])];
    let mut given = BTreeMap::new();
    files.any("calendar_dates", &columns, |row| {
        let calendar = calendars.entry(row.text(0), Calendar::default);
        let runs = match choice(row, 2, 2) {
            Ok(kind @ 1..) => kind == 1,
            _ => return Err(row.refuse(2, "1 or 2")),
        };
        match given.insert((calendar, day(row, 1)?), runs) {
            Some(before) if before != runs => Err("the date is both added and removed".to_owned()),
            _ => Ok(()),
        }
    })?;
    for ((calendar, day), runs) in given {
        let calendar = &mut calendars.items[calendar as usize];
        if calendar.runs_on(day) != runs {
            calendar.exceptions.push(day);
        }
    }
    if calendars.items.is_empty() { Err(GtfsError::Lacks("calendar")) } else { Ok(calendars) }
}

/// The first and the last day of the calendars that have a run in the city.
pub fn span(feed: &Feed) -> Option<[i32; 2]> {
    let runs = feed.patterns.iter().flat_map(|pattern| &pattern.runs);
    let used: BTreeSet<u32> = runs.map(|run| run.calendar).collect();
    let days = used.iter().map(|&index| &feed.calendars[index as usize]).flat_map(|calendar| {
        let added = calendar.exceptions.iter().copied().filter(|&day| calendar.runs_on(day));
        calendar.days.into_iter().filter(|_| calendar.weekdays != 0).chain(added)
    });
    Some([days.clone().min()?, days.max()?])
}
