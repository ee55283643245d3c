//! Tables as people save them: CSV with any separator, or xlsx; perhaps under a title, with empty
//! rows, decimal commas and dates in any spelling. A fault is told with its line.

mod records;
mod times;

use std::{borrow::Cow, cell::OnceCell};

use calamine::ExcelDateTime;
use csv::StringRecord;
pub(super) use records::{HEADER_SEARCH, Records, SEPARATORS};
use times::DateOrder;
pub use times::{Stamp, clock, stamp};

use super::{
    archive::{self, ArchiveError, Cells},
    values::decimal,
};
use crate::units::{LatLon, Seconds};

const LARGEST: usize = 256 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SheetError {
    #[error("this is not a table: give CSV or xlsx")]
    Foreign,
    #[error("the table is over the limit of {} MB", LARGEST >> 20)]
    TooLarge,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("line {0} is not UTF-8 text: save the file as \"CSV UTF-8\" or as xlsx")]
    Encoding(usize),
    #[error("the table has no column called \"{0}\"")]
    Missing(&'static str),
    #[error("the table has no rows below its header")]
    Empty,
    #[error("line {line}: {fault}")]
    Row { line: usize, fault: String },
}

impl From<ArchiveError> for SheetError {
    fn from(error: ArchiveError) -> SheetError {
        match error {
            ArchiveError::TooLarge => SheetError::TooLarge,
            ArchiveError::Damaged(cause) => SheetError::Damaged(cause),
        }
    }
}

/// The headings that a column goes by, the preferred one first. Only letters and digits count,
/// whatever their case. A row's cells are asked for by the index of their column among those given.
#[derive(Clone, Copy, Debug)]
pub enum Column {
    Needed(&'static [&'static str]),
    Optional(&'static [&'static str]),
}

impl Column {
    fn names(self) -> &'static [&'static str] {
        let (Column::Needed(names) | Column::Optional(names)) = self;
        names
    }
}

pub struct Sheet<'a> {
    text: Cow<'a, str>,
    header: Header,
    columns: Vec<Column>,
    /// By column, once a date in it has needed this.
    orders: Vec<OnceCell<Option<DateOrder>>>,
}

struct Header {
    separator: u8,
    /// Among the records.
    index: usize,
    headings: Vec<String>,
    /// By column, its position among the cells.
    positions: Vec<Option<usize>>,
}

impl Header {
    fn find(text: &str, columns: &[Column]) -> Option<Header> {
        let rows = SEPARATORS.into_iter().flat_map(|separator| {
            Records::top(text, separator).into_iter().enumerate().map(move |(index, headings)| {
                let bare: Vec<String> = headings.iter().map(|heading| bare(heading)).collect();
                let position = |name: &&str| bare.iter().position(|cell| *cell == self::bare(name));
                let positions = columns.iter().map(|c| c.names().iter().find_map(position));
                Header { separator, index, positions: positions.collect(), headings }
            })
        });
        rows.min_by_key(|header| std::cmp::Reverse(header.fit()))
    }

    fn fit(&self) -> (usize, usize) {
        (self.positions.iter().flatten().count(), self.headings.len())
    }
}

impl<'a> Sheet<'a> {
    /// Of a workbook, the worksheet that has the most of the columns.
    pub fn open(bytes: &'a [u8], columns: &[Column]) -> Result<Sheet<'a>, SheetError> {
        let texts = match bytes.len() {
            length if length > LARGEST => return Err(SheetError::TooLarge),
            _ if archive::is_archive(bytes) => workbook(bytes)?,
            _ => vec![text(bytes)?],
        };
        let headed =
            texts.into_iter().filter_map(|text| Some((Header::find(&text, columns)?, text)));
        let best = headed.min_by_key(|(header, _)| std::cmp::Reverse(header.fit().0));
        let (header, text) = best.ok_or(SheetError::Empty)?;
        for (column, position) in columns.iter().zip(&header.positions) {
            if let (Column::Needed(names), None) = (column, position) {
                return Err(SheetError::Missing(names[0]));
            }
        }
        let orders = vec![OnceCell::new(); columns.len()];
        Ok(Sheet { text, header, columns: columns.to_vec(), orders })
    }

    pub fn has(&self, column: usize) -> bool {
        self.header.positions[column].is_some()
    }

    /// The headings that belong to none of the given columns, each with its position for [`Row::cell`].
    pub fn others(&self) -> impl Iterator<Item = (usize, &str)> {
        let headings = self.header.headings.iter().map(|heading| heading.trim()).enumerate();
        headings
            .filter(|&(at, text)| !text.is_empty() && !self.header.positions.contains(&Some(at)))
    }

    /// Every row but empty ones, totals and repeats of the header. Stops at the first fault.
    pub fn each(&self, mut read: impl FnMut(&Row) -> Result<(), String>) -> Result<(), SheetError> {
        let Header { separator, index, headings, .. } = &self.header;
        let (mut records, mut any) = (Records::new(&self.text, *separator), false);
        for _ in 0..=*index {
            records.advance();
        }
        while let Some((line, cells)) = records.advance() {
            let is_blank = |cell: &str| cell.trim().is_empty();
            let is_total =
                cells.get(0).is_some_and(|first| first.trim().eq_ignore_ascii_case("total"));
            if is_total || cells.iter().all(is_blank) || cells == headings {
                continue;
            }
            any = true;
            let outcome = if cells.iter().skip(headings.len()).all(is_blank) {
                read(&Row { sheet: self, cells, line })
            } else {
                Err("it has more cells than the header: put quotes round any value with a comma"
                    .into())
            };
            outcome.map_err(|fault| SheetError::Row { line, fault })?;
        }
        any.then_some(()).ok_or(SheetError::Empty)
    }

    /// The first date that can be read only one way speaks for its column. Failing that, dots do:
    /// nobody who writes them puts the month first.
    fn order(&self, column: usize, example: &str) -> Option<DateOrder> {
        *self.orders[column].get_or_init(|| {
            let position = self.header.positions[column]?;
            let mut records = Records::new(&self.text, self.header.separator);
            let next = || Some(records.advance()?.1.get(position).and_then(times::order_of));
            let has_dots =
                example.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
            std::iter::from_fn(next).flatten().next().or(has_dots.then_some(DateOrder::DayFirst))
        })
    }
}

/// Its errors are clauses that follow "line 7: ".
pub struct Row<'a> {
    sheet: &'a Sheet<'a>,
    cells: &'a StringRecord,
    pub line: usize,
}

impl<'a> Row<'a> {
    /// Trimmed. Empty where the table lacks the column.
    pub fn text(&self, column: usize) -> &'a str {
        self.sheet.header.positions[column].map_or("", |position| self.cell(position))
    }

    pub fn cell(&self, position: usize) -> &'a str {
        self.cells.get(position).map_or("", str::trim)
    }

    /// Whether the cell is empty, or holds a usual mark for no value.
    pub fn lacks(&self, column: usize) -> bool {
        let marks = ["", "-", "na", "n/a", "#n/a", "nan", "null"];
        marks.iter().any(|mark| mark.eq_ignore_ascii_case(self.text(column)))
    }

    /// Such as `row.maybe(WAIT, Row::number)`.
    pub fn maybe<T>(
        &self,
        column: usize,
        read: impl FnOnce(&Self, usize) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        (!self.lacks(column)).then(|| read(self, column)).transpose()
    }

    /// A comma is a decimal mark.
    pub fn number(&self, column: usize) -> Result<f64, String> {
        decimal(self.text(column)).ok_or_else(|| self.refuse(column, "a number"))
    }

    /// A whole number, in which any mark before three digits groups thousands.
    pub fn count(&self, column: usize) -> Result<u32, String> {
        let text = self.text(column);
        let groups: Vec<&str> = text.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
        let grouped = groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat());
        let number = decimal(grouped.as_deref().unwrap_or(text));
        let whole = number.filter(|n| n.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(n));
        whole.map(|count| count as u32).ok_or_else(|| self.refuse(column, "a count"))
    }

    pub fn position(&self, lat: usize, lon: usize) -> Result<LatLon, String> {
        let at = LatLon { lat: self.number(lat)?, lon: self.number(lon)? };
        let off = || format!("{}, {} is not on the globe", at.lat, at.lon);
        Some(at).filter(|at| at.is_on_earth()).ok_or_else(off)
    }

    /// A time of day, or a bare hour, in seconds after midnight.
    pub fn clock(&self, column: usize) -> Result<Seconds, String> {
        clock(self.text(column)).ok_or_else(|| self.refuse(column, "a time of day"))
    }

    pub fn stamp(&self, column: usize) -> Result<Stamp, String> {
        let text = self.text(column);
        stamp(text, || self.sheet.order(column, text)).ok_or_else(|| {
            let is_ambiguous = self.sheet.order(column, text).is_none()
                && stamp(text, || Some(DateOrder::DayFirst)).is_some();
            if is_ambiguous {
                format!(
                    "\"{text}\" could have the day or the month first: write it like 2027-05-11"
                )
            } else {
                self.refuse(column, "a date")
            }
        })
    }

    /// Says that a cell is not what was `expected`, such as "a number".
    pub fn refuse(&self, column: usize, expected: &str) -> String {
        let name = self.sheet.columns[column].names()[0];
        match self.text(column) {
            "" => format!("\"{name}\" is empty"),
            text => format!("\"{text:.60}\" under \"{name}\" is not {expected}"),
        }
    }
}

fn bare(heading: &str) -> String {
    heading.chars().take(200).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, SheetError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') || text.starts_with("%PDF") {
        Err(SheetError::Foreign)
    } else if malformed {
        Err(SheetError::Encoding(text.lines().take_while(|l| !l.contains('\u{fffd}')).count() + 1))
    } else {
        Ok(text)
    }
}

/// Each worksheet as text, with every row on the line of its number.
fn workbook(bytes: &[u8]) -> Result<Vec<Cow<'static, str>>, SheetError> {
    if !archive::unpack(bytes, LARGEST)?.iter().any(|(name, _)| name == "xl/workbook.xml") {
        return Err(SheetError::Foreign);
    }
    let lines = |cells: Cells| {
        let (mut text, mut last) = (String::new(), 0);
        for (number, row) in cells.into_iter().take_while(|&(number, _)| number < 1 << 21) {
            text.extend(std::iter::repeat_n('\n', (number - last) as usize));
            let plain = |cell: &String| cell.replace(['\t', '\n', '\r'], " ").replace('"', "\"\"");
            text += &row
                .iter()
                .map(|cell| format!("\"{}\"", plain(cell)))
                .collect::<Vec<_>>()
                .join("\t");
            last = number;
        }
        Cow::Owned(text)
    };
    Ok(archive::worksheets(bytes, LARGEST, spell)?.into_iter().map(lines).collect())
}

fn spell(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let clock = format!("{hour:02}:{minute:02}:{second:02}");
    if time.as_f64() < 1.0 { clock } else { format!("{year}-{month:02}-{day:02} {clock}") }
}
