//! Separated text, record by record.

use csv::StringRecord;

pub const SEPARATORS: [u8; 4] = *b",;|\t";
/// A title and notes may fill this many rows above the header.
pub const HEADER_SEARCH: usize = 20;

pub struct Records<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    line_end: u8,
    /// The line at byte `counted`. The reader's own numbers leave out empty lines.
    line: usize,
    counted: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Records<'a> {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true);
        Records {
            text,
            reader: reader.from_reader(text.as_bytes()),
            record: StringRecord::new(),
            line_end: if text.contains('\n') { b'\n' } else { b'\r' },
            line: 1,
            counted: 0,
        }
    }

    /// The rows among which the header is.
    pub fn top(text: &str, separator: u8) -> Vec<Vec<String>> {
        let mut records = Records::new(text, separator);
        let next = || Some(records.advance()?.1.iter().map(str::to_owned).collect());
        std::iter::from_fn(next).take(HEADER_SEARCH).collect()
    }

    /// The next record, with the line that it begins on. Text in memory cannot fail to be read.
    pub fn advance(&mut self) -> Option<(usize, &StringRecord)> {
        self.reader.read_record(&mut self.record).ok().filter(|&more| more)?;
        let start = self.record.position().map_or(self.counted, |at| at.byte() as usize);
        let start = self.text.len() - self.text[start..].trim_start_matches(['\n', '\r']).len();
        let passed = self.text.as_bytes()[self.counted..start].iter();
        self.line += passed.filter(|&&byte| byte == self.line_end).count();
        self.counted = start;
        Some((self.line, &self.record))
    }
}
