//! The tables of a feed, the ids by which they refer to each other, and their kinds of cell.

use chrono::{Datelike, NaiveDate};
use rustc_hash::FxHashMap;

use super::GtfsError;
use crate::{
    city::LATEST_TIME,
    import::{
        archive::{self, ArchiveError},
        sheet::{Column, Row, Sheet, SheetError},
    },
    units::Seconds,
};

pub const LARGEST: usize = 512 << 20;
const LONGEST_NAME: usize = 120;

/// By name, without the folder and the extension.
pub struct Files(FxHashMap<String, Vec<u8>>);

impl Files {
    pub fn open(bytes: &[u8]) -> Result<Files, GtfsError> {
        if !archive::is_archive(bytes) {
            return Err(GtfsError::Foreign);
        }
        let unpacked = archive::unpack(bytes, LARGEST).map_err(|error| match error {
            ArchiveError::TooLarge => GtfsError::TooLarge,
            ArchiveError::Damaged(cause) => GtfsError::Damaged(cause),
        })?;
        let (mut folders, mut tables) = (Vec::new(), Vec::new());
        for (path, contents) in unpacked {
            let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", &path));
            let Some((name, "txt" | "csv")) = name.rsplit_once('.') else { continue };
            if ["stops", "stop_times"].contains(&name) && !folders.iter().any(|f| f == folder) {
                folders.push(folder.to_owned());
            }
            tables.push((folder.to_owned(), name.to_owned(), contents));
        }
        let [feed] = &folders[..] else {
            return Err(if folders.is_empty() { GtfsError::Foreign } else { GtfsError::Several });
        };
        let own = tables.into_iter().filter(|(folder, ..)| folder == feed);
        Ok(Files(own.map(|(_, name, contents)| (name, contents)).collect()))
    }

    pub fn each(
        &self,
        file: &'static str,
        columns: &[Column],
        read: impl FnMut(&Row) -> Result<(), String>,
    ) -> Result<(), GtfsError> {
        let bytes = self.0.get(file).ok_or(GtfsError::Lacks(file))?;
        let outcome = Sheet::open(bytes, columns).and_then(|sheet| sheet.each(read));
        outcome.map_err(|cause| GtfsError::In { file, cause })
    }

    /// For a file that may be missing or empty.
    pub fn any(
        &self,
        file: &'static str,
        columns: &[Column],
        read: impl FnMut(&Row) -> Result<(), String>,
    ) -> Result<(), GtfsError> {
        match self.each(file, columns, read) {
            Err(GtfsError::Lacks(_) | GtfsError::In { cause: SheetError::Empty, .. }) => Ok(()),
            outcome => outcome,
        }
    }
}

/// The rows of a table, in order and by id.
pub struct Keyed<T> {
    pub items: Vec<T>,
    indices: FxHashMap<String, u32>,
    /// Such as "an id in stops.txt".
    what: &'static str,
}

impl<T> Keyed<T> {
    pub fn new(what: &'static str) -> Keyed<T> {
        Keyed { items: Vec::new(), indices: FxHashMap::default(), what }
    }

    pub fn add(&mut self, row: &Row, column: usize, item: T) -> Result<u32, String> {
        let (id, index) = (row.text(column), self.items.len() as u32);
        if id.is_empty() {
            return Err(row.refuse(column, "an id"));
        }
        if self.indices.contains_key(id) {
            return Err(format!("the id \"{id:.60}\" is given twice"));
        }
        self.entry(id, || item);
        Ok(index)
    }

    pub fn entry(&mut self, id: &str, new: impl FnOnce() -> T) -> u32 {
        self.index(id).unwrap_or_else(|| {
            self.indices.insert(id.to_owned(), self.items.len() as u32);
            self.items.push(new());
            self.items.len() as u32 - 1
        })
    }

    pub fn index(&self, id: &str) -> Option<u32> {
        self.indices.get(id).copied()
    }

    pub fn find(&self, row: &Row, column: usize) -> Result<u32, String> {
        self.index(row.text(column)).ok_or_else(|| row.refuse(column, self.what))
    }

    /// `None` for an empty cell.
    pub fn refer(&self, row: &Row, column: usize) -> Result<Option<u32>, String> {
        (!row.text(column).is_empty()).then(|| self.find(row, column)).transpose()
    }
}

impl<T> std::ops::Index<u32> for Keyed<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

/// On one line, and of a length that can be shown.
pub fn name(row: &Row, column: usize) -> String {
    row.text(column)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .take(LONGEST_NAME)
        .collect()
}

/// One of the numbers from 0 to `most`. An empty cell is 0.
pub fn choice(row: &Row, column: usize, most: u32) -> Result<u32, String> {
    let number = if row.text(column).is_empty() { Ok(0) } else { whole(row, column) };
    let refusal = || row.refuse(column, &format!("a number from 0 to {most}"));
    number.ok().filter(|&number| number <= most).ok_or_else(refusal)
}

pub fn whole(row: &Row, column: usize) -> Result<u32, String> {
    row.text(column).parse().or_else(|_| row.count(column))
}

/// 1 is yes, 2 no, and 0 not known.
pub fn wheelchair(row: &Row, column: usize) -> Result<Option<bool>, String> {
    choice(row, column, 2).map(|number| (number > 0).then_some(number == 1))
}

/// `H:MM:SS`, which may be past 24:00:00. A spreadsheet may have dropped the seconds.
pub fn time(row: &Row, column: usize) -> Result<Seconds, String> {
    let mut parts = row.text(column).split(':').map(|part| part.parse::<u8>().map(Seconds::from));
    let time = match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(Ok(hours)), Some(Ok(minutes @ ..60)), Some(Ok(seconds @ ..60)), None] => {
            Some((hours * 60 + minutes) * 60 + seconds)
        }
        [_, Some(_), _, None] => row.clock(column).ok(),
        _ => None,
    };
    time.filter(|&time| time <= LATEST_TIME)
        .ok_or_else(|| row.refuse(column, "a time like 08:30:00"))
}

/// `YYYYMMDD`, or as a spreadsheet may have rewritten it. Numbered as in a [`crate::city::Feed`].
pub fn day(row: &Row, column: usize) -> Result<i32, String> {
    let date = match row.text(column) {
        text if text.parse::<f64>().is_ok() => {
            let text = text.trim_end_matches(".0");
            let date = NaiveDate::parse_from_str(text, "%Y%m%d").ok().filter(|_| text.len() == 8);
            date.ok_or_else(|| row.refuse(column, "a date like 20270511"))?
        }
        _ => row.stamp(column)?.shown.date(),
    };
    Ok(date.num_days_from_ce())
}
