//! Lists in zip archives: xlsx workbooks, KMZ, and Google Takeout as it is downloaded.

use calamine::ExcelDateTime;

use super::{
    LARGEST, ListError, read_text,
    row::Rows,
    table::{self, Header},
};
use crate::import::{
    archive::{self, ArchiveError},
    sheet::HEADER_SEARCH,
};

impl From<ArchiveError> for ListError {
    fn from(error: ArchiveError) -> ListError {
        match error {
            ArchiveError::TooLarge => ListError::TooLarge,
            ArchiveError::Damaged(cause) => ListError::Damaged(cause),
        }
    }
}

pub fn read(bytes: &[u8], rows: &mut Rows) -> Result<(), ListError> {
    let files = archive::unpack(bytes, LARGEST)?;
    if files.iter().any(|(name, _)| name == "xl/workbook.xml") {
        return read_workbook(bytes, rows);
    }
    let is_list = |name: &str| {
        !name.starts_with("__macosx")
            && [".kml", ".gpx", ".csv", ".json", ".geojson"].iter().any(|end| name.ends_with(end))
    };
    let mut lists = files.iter().filter(|(name, _)| is_list(name)).peekable();
    lists.peek().ok_or(ListError::Foreign)?;
    lists.try_for_each(|(_, contents)| read_text(contents, rows))
}

/// Every sheet that has a header, or else the first sheet as plain names.
fn read_workbook(bytes: &[u8], rows: &mut Rows) -> Result<(), ListError> {
    let mut headless = None;
    for sheet in archive::worksheets(bytes, LARGEST, as_minutes)? {
        let top: Vec<Vec<String>> = sheet.values().take(HEADER_SEARCH).cloned().collect();
        let Some(header) = Header::among(&top) else {
            headless.get_or_insert(sheet);
            continue;
        };
        for (number, cells) in sheet.iter().skip(header.index + 1) {
            let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
            header.add(*number as usize + 1, &cells, rows);
            if rows.is_full() {
                return Err(ListError::TooLong);
            }
        }
    }
    if let Some(sheet) = headless.filter(|_| rows.entries.is_empty()) {
        let lines: Vec<String> = sheet.values().map(|cells| cells.join("\t")).collect();
        table::read_lines(lines.iter().map(String::as_str), rows);
    }
    Ok(())
}

/// What was typed as 1:30 is kept as a share of a day.
fn as_minutes(time: &ExcelDateTime) -> String {
    match time.as_f64() {
        days @ ..1.0 => format!("{:.0} min", days * 1440.0),
        days => days.to_string(),
    }
}
