//! An instance file as numbered lines of words, and the numbers in them.

use super::InstanceError;
use crate::{
    problem::{MAX_NODES, MAX_SCORE},
    units::Score,
};

/// Far beyond any real file, and small enough that squares and sums stay finite.
const LARGEST: f64 = 1e12;

pub struct Lines<'t> {
    rest: Box<dyn Iterator<Item = (usize, &'t str)> + 't>,
    peeked: Option<Line<'t>>,
    last_number: usize,
}

#[derive(Clone)]
pub struct Line<'t> {
    number: usize,
    /// Never empty.
    pub words: Vec<&'t str>,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        Self { rest: Box::new(lines.enumerate()), peeked: None, last_number: 0 }
    }

    pub fn peek(&mut self) -> Option<&Line<'t>> {
        self.peeked = self.next();
        self.peeked.as_ref()
    }

    /// The next line, which must be there. `what` says what it should hold.
    pub fn expect(&mut self, what: &str) -> Result<Line<'t>, InstanceError> {
        self.next().ok_or_else(|| self.fault(format!("the file ends before {what}")))
    }

    pub fn expect_end(&mut self, count: usize) -> Result<(), InstanceError> {
        let extra = |line: Line| line.fault(format!("the header promises only {count} points"));
        self.next().map_or(Ok(()), |line| Err(extra(line)))
    }

    /// A fault at the last line that was read.
    pub fn fault(&self, fault: impl Into<String>) -> InstanceError {
        InstanceError::Line { line: self.last_number, fault: fault.into() }
    }
}

impl<'t> Iterator for Lines<'t> {
    type Item = Line<'t>;

    /// Passes over empty lines.
    fn next(&mut self) -> Option<Line<'t>> {
        self.peeked.take().or_else(|| {
            self.rest.find_map(|(index, text)| {
                let words = text.split(|c: char| c.is_whitespace() || c == ':' || c == ';');
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                (!words.is_empty()).then(|| {
                    self.last_number = index + 1;
                    Line { number: index + 1, words }
                })
            })
        })
    }
}

impl Line<'_> {
    pub fn fault(&self, fault: impl Into<String>) -> InstanceError {
        InstanceError::Line { line: self.number, fault: fault.into() }
    }

    /// The first word in capitals, if it begins with a letter.
    pub fn key(&self) -> Option<String> {
        self.words[0].starts_with(char::is_alphabetic).then(|| self.words[0].to_ascii_uppercase())
    }

    /// Checks that the line has one word for each in `form`, such as "x y score".
    pub fn expect_form(&self, form: &str) -> Result<(), InstanceError> {
        let (wanted, found) = (form.split(' ').count(), self.words.len());
        if wanted == found {
            return Ok(());
        }
        Err(self.fault(format!("expected the {wanted} values \"{form}\", but found {found}")))
    }

    pub fn number(&self, index: usize, what: &str) -> Result<f64, InstanceError> {
        let word = self.words.get(index).ok_or_else(|| self.fault(format!("{what} is missing")))?;
        let number = word.parse::<f64>().ok().filter(|number| number.abs() <= LARGEST);
        number.ok_or_else(|| {
            let shown: String = word.chars().take(30).collect();
            self.fault(format!(
                "{what} must be a number like 12.5, not \"{}\"",
                shown.escape_debug()
            ))
        })
    }

    /// A number from 0 to `most`.
    pub fn amount(&self, index: usize, what: &str, most: f64) -> Result<f64, InstanceError> {
        let number = self.number(index, what)?;
        if (0.0..=most).contains(&number) {
            return Ok(number);
        }
        Err(self.fault(format!("{what} must be from 0 to {most}, not {number}")))
    }

    /// A whole number from `least` to `most`.
    pub fn whole(
        &self,
        index: usize,
        what: &str,
        least: usize,
        most: usize,
    ) -> Result<usize, InstanceError> {
        let number = self.number(index, what)?;
        if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) {
            return Ok(number as usize);
        }
        Err(self
            .fault(format!("{what} must be a whole number from {least} to {most}, not {number}")))
    }

    pub fn point_count(&self, index: usize, least: usize) -> Result<usize, InstanceError> {
        self.whole(index, "the number of points", least, MAX_NODES)
    }

    pub fn score(&self, index: usize) -> Result<Score, InstanceError> {
        Ok(self.whole(index, "the score", 0, MAX_SCORE as usize)? as Score)
    }

    pub fn point(&self, index: usize) -> Result<[f64; 2], InstanceError> {
        Ok([self.number(index, "x")?, self.number(index + 1, "y")?])
    }

    /// Checks that the line begins with the point's number.
    pub fn expect_number(&self, wanted: usize) -> Result<(), InstanceError> {
        let found = self.number(0, "the point's number")?;
        if found == wanted as f64 {
            return Ok(());
        }
        Err(self.fault(format!("expected point {wanted}, but found {found}")))
    }
}
