//! Dates and times of day, in the ways that people and spreadsheets write them.

use chrono::{DateTime, Month, NaiveDate, NaiveDateTime, TimeDelta};

use crate::units::{HOUR, MINUTE, Seconds};

/// A moment as a table gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// What the clock showed. Midnight for a date alone.
    pub shown: NaiveDateTime,
    /// Seconds ahead of UTC, where the text says; 0 for a Unix time.
    pub offset: Option<Seconds>,
}

/// How to read `03/04/2027`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// `9`, `9h30`, `09:30:15.5` or `9:30 pm`, as seconds after midnight. Up to 48 hours.
pub fn clock(text: &str) -> Option<Seconds> {
    // Data frames write a whole hour as 10.0.
    let text = text.trim().strip_suffix(".0").unwrap_or(text);
    let digits = text.trim().trim_end_matches(|c: char| !c.is_ascii_digit());
    let half = text.trim()[digits.len()..].replace(['.', ' ', '\u{202f}'], "").to_lowercase();
    let mut parts = digits.split([':', 'h', 'H', '.', ',']);
    let mut next = |most: u8| match parts.next() {
        None => Some(0),
        Some(part) if most == 59 && part.len() != 2 => None,
        Some(part) => part.parse().ok().filter(|&number: &u8| number <= most).map(Seconds::from),
    };
    let (hours, minutes, seconds) = (next(47)?, next(59)?, next(59)?);
    let hours = match half.as_str() {
        "" | "h" => hours,
        "am" if hours <= 12 => hours % 12,
        "pm" if hours <= 12 => hours % 12 + 12,
        _ => return None,
    };
    Some(hours * HOUR + minutes * MINUTE + seconds)
}

/// A date with or without a time and an offset, or a Unix time in seconds or milliseconds.
/// `order` is asked only about a date that needs it.
pub fn stamp(text: &str, order: impl FnOnce() -> Option<DateOrder>) -> Option<Stamp> {
    let text = text.trim();
    if let Ok(number) = text.parse::<f64>() {
        return from_number(number, text);
    }
    let (words, rest) = date_words(text)?;
    let midnight = date(words, order)?.and_hms_opt(0, 0, 0)?;
    let rest = rest.trim_start_matches([' ', ',', 'T', 't']);
    let (time, offset) = match rest.find(['+', '-', 'Z', 'z', 'U', 'G']) {
        Some(at) => (&rest[..at], Some(offset(&rest[at..])?)),
        None => (rest, None),
    };
    let seconds = if time.trim().is_empty() { 0 } else { clock(time)? };
    Some(Stamp { shown: midnight.checked_add_signed(TimeDelta::seconds(seconds.into()))?, offset })
}

/// The order that one date proves. Dots and dashes alone prove nothing.
pub fn order_of(text: &str) -> Option<DateOrder> {
    let ([first, second, _], _) = date_words(text.trim())?;
    match (first.parse::<u16>().ok()?, second.parse::<u16>().ok()?) {
        (13..=31, _) => Some(DateOrder::DayFirst),
        (..=12, 13..) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

fn from_number(number: f64, text: &str) -> Option<Stamp> {
    let compact = (text.len() == 8).then(|| NaiveDate::parse_from_str(text, "%Y%m%d").ok());
    if let Some(date) = compact.flatten() {
        return Some(Stamp { shown: date.and_hms_opt(0, 0, 0)?, offset: None });
    }
    let seconds = if number.abs() < 1e11 { number } else { number / 1000.0 };
    let utc = DateTime::from_timestamp(seconds.is_finite().then_some(seconds)? as i64, 0)?;
    Some(Stamp { shown: utc.naive_utc(), offset: Some(0) })
}

/// The first three runs of digits or of letters, after any weekday, and what follows them.
fn date_words(mut text: &str) -> Option<([&str; 3], &str)> {
    let mut word = || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_number = text.starts_with(|c: char| c.is_ascii_digit());
        let is_end = |c: char| if is_number { !c.is_ascii_digit() } else { !c.is_alphabetic() };
        let word;
        (word, text) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    };
    let first = word()?;
    let first = if first.parse::<chrono::Weekday>().is_ok() { word()? } else { first };
    let words = [first, word()?, word()?];
    Some((words, text))
}

fn date(words: [&str; 3], order: impl FnOnce() -> Option<DateOrder>) -> Option<NaiveDate> {
    let named = |word: &str| word.parse::<Month>().ok().map(|month| month.number_from_month());
    let [year, month, day] = match words {
        [year, month, day] if year.len() == 4 && named(year).is_none() => [year, month, day],
        [month, day, year] if named(month).is_some() => [year, month, day],
        [day, month, year] if named(month).is_some() || day == month => [year, month, day],
        [a, b, year] => match order()? {
            DateOrder::DayFirst => [year, b, a],
            DateOrder::MonthFirst => [year, a, b],
        },
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year @ ..70) => 2000 + year,
        (2, year) => 1900 + year,
        (4, year) => year,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month.parse().ok().or_else(|| named(month))?, day.parse().ok()?)
}

/// `Z`, `UTC`, `+02`, `-0330` or `GMT+02:00`.
fn offset(text: &str) -> Option<Seconds> {
    let names = ["Z", "z", "UTC", "GMT"];
    let text = names.iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text).trim();
    if text.is_empty() {
        return Some(0);
    }
    let digits = text.strip_prefix(['+', '-'])?.replace(':', "");
    let number = Seconds::from(digits.parse::<u16>().ok()?);
    let (hours, minutes) =
        if digits.len() > 2 { (number / 100, number % 100) } else { (number, 0) };
    let size = (hours <= 14 && minutes < 60).then_some(hours * HOUR + minutes * MINUTE)?;
    Some(if text.starts_with('-') { -size } else { size })
}
