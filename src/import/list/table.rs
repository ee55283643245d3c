//! Tables with a header, in any of the usual separators; and plain lines of names.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{
    coordinates,
    row::{Field, Row, Rows},
};
use crate::import::sheet::{Records, SEPARATORS};

pub fn read(text: &str, rows: &mut Rows) {
    let headers = SEPARATORS
        .into_iter()
        .filter_map(|separator| Some((Header::among(&Records::top(text, separator))?, separator)));
    let Some((header, separator)) =
        headers.max_by_key(|(header, _)| (header.known, header.columns.len()))
    else {
        return read_lines(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()), rows);
    };
    let mut records = Records::new(text, separator);
    for _ in 0..=header.index {
        records.advance();
    }
    while let Some((line, cells)) = records.advance().filter(|_| !rows.is_full()) {
        header.add(line, &cells.iter().collect::<Vec<_>>(), rows);
    }
}

pub struct Header {
    /// Among the rows that were searched.
    pub index: usize,
    columns: Vec<Option<Field>>,
    known: usize,
}

impl Header {
    /// The first row with the most known headings. One heading alone counts only at the very top,
    /// since further down it may be the name of a place.
    pub fn among(top: &[Vec<String>]) -> Option<Header> {
        let headers = top.iter().enumerate().map(|(index, cells)| {
            let columns: Vec<_> = cells.iter().map(|heading| Field::named(heading)).collect();
            Header { index, known: columns.iter().flatten().count(), columns }
        });
        let is_named = |header: &Header| {
            header.columns.iter().flatten().any(|&field| field <= Field::OtherName)
        };
        let likely =
            headers.filter(|header| header.known > 1 || header.index < 3 && is_named(header));
        let mut header = likely.min_by_key(|header| std::cmp::Reverse(header.known))?;
        if !is_named(&header) {
            let unknown = |&column: &usize| {
                header.columns[column].is_none() && !top[header.index][column].trim().is_empty()
            };
            if let Some(first) = (0..header.columns.len()).find(unknown) {
                header.columns[first] = Some(Field::Name);
            }
        }
        Some(header)
    }

    pub fn add(&self, number: usize, cells: &[&str], rows: &mut Rows) {
        let mut row = Row::default();
        let fields =
            self.columns.iter().zip(cells).filter_map(|(field, cell)| Some(((*field)?, *cell)));
        let is_repeated = || {
            self.known > 1 && fields.clone().all(|(field, cell)| Field::named(cell) == Some(field))
        };
        if fields.clone().next().is_some_and(|(field, cell)| rows.field(cell) == Some(field))
            && is_repeated()
        {
            return;
        }
        let (source, shifted) = (format!("row {number}"), self.is_shifted(cells));
        fields
            .filter(|(field, _)| !shifted || *field <= Field::OtherName)
            .for_each(|(field, cell)| row.set(field, cell));
        if shifted {
            rows.remark(source.clone(), &row, "it has more cells than it should, so only its name was read: put quotes round any value with a comma");
        } else if row.get(Field::Name).is_some_and(|name| name.lines().count() > 2) {
            rows.remark(
                source.clone(),
                &row,
                "its name runs over several lines: a quotation mark may not be closed",
            );
        }
        let is_total = row
            .get(Field::Id)
            .or(row.get(Field::Name))
            .is_some_and(|first| first.eq_ignore_ascii_case("total"));
        if !is_total || row.get(Field::Id).and(row.get(Field::Name)).is_some() {
            rows.add(source, &row);
        }
    }

    /// Whether a separator inside a value, such as a decimal comma, has pushed the cells along.
    fn is_shifted(&self, cells: &[&str]) -> bool {
        let coordinate =
            self.columns.iter().position(|field| matches!(field, Some(Field::Lat | Field::Lon)));
        let four = coordinate.and_then(|first| cells.get(first..first + 4));
        let is_whole = |cell: &&str| cell.trim().parse::<i64>().is_ok();
        cells.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty())
            || four.is_some_and(|four| four.iter().all(is_whole) && four[1].len() > 1)
    }
}

/// Pasted names, one a line, each perhaps with a bullet before it and a position or link after.
pub fn read_lines<'a>(lines: impl Iterator<Item = &'a str>, rows: &mut Rows) {
    static BULLET: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:(?:[-*•–·]|\d{1,3}[.)]|\[[ x]?\])\s+)+").expect("a valid pattern")
    });
    for (number, line) in (1..).zip(lines) {
        let line = BULLET.replace(line.trim(), "");
        let mut row = Row::default();
        let (name, rest) = line.split_at(
            line.find("http://")
                .or(line.find("https://"))
                .or_else(|| position_in(&line))
                .unwrap_or(line.len()),
        );
        row.set(
            Field::Name,
            name.trim_matches(|c: char| c.is_whitespace() || ",;:-–\"".contains(c)),
        );
        row.set(Field::Link, rest);
        rows.add(format!("line {number}"), &row);
        if rows.is_full() {
            break;
        }
    }
}

/// Where a position begins that runs to the end of the line. "Pier 39, 2" is none.
fn position_in(line: &str) -> Option<usize> {
    let is_precise = |rest: &str| {
        rest.contains('°')
            || rest
                .split(['.', ','])
                .skip(1)
                .filter(|part| part.bytes().take_while(u8::is_ascii_digit).count() > 1)
                .count()
                > 1
    };
    let starts = line.match_indices([',', ';', '\t', ' ']).map(|(at, _)| at + 1);
    [0].into_iter()
        .chain(starts)
        .filter(|&at| line.len() - at < 100)
        .find(|&at| is_precise(&line[at..]) && coordinates::pair(&line[at..]).is_some())
}
