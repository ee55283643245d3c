//! Zip archives: xlsx workbooks, KMZ, and Google Takeout as it is downloaded.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
};

use calamine::{Data, Reader, Xlsx};
use zip::ZipArchive;

use super::{
    LARGEST, ListError, MOST_ENTRIES, damaged, read_text,
    row::Rows,
    table::{self, HEADER_SEARCH, Header},
};

const MOST_COLUMNS: u32 = 200;

pub fn read(bytes: &[u8], rows: &mut Rows) -> Result<(), ListError> {
    let files = unpack(bytes)?;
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

/// An archive may lie about its sizes, so the limit holds both for what it says and what it gives.
fn unpack(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, ListError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > LARGEST as u128) {
        return Err(ListError::TooLarge);
    }
    let (mut files, mut room) = (Vec::new(), LARGEST);
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let (name, mut contents) =
            (String::from_utf8_lossy(file.name_raw()).to_lowercase(), Vec::new());
        file.take(room as u64 + 1).read_to_end(&mut contents).map_err(damaged)?;
        room = room.checked_sub(contents.len()).ok_or(ListError::TooLarge)?;
        files.push((name, contents));
    }
    Ok(files)
}

/// Every sheet that has a header, or else the first sheet as plain names.
fn read_workbook(bytes: &[u8], rows: &mut Rows) -> Result<(), ListError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut headless = None;
    for name in workbook.sheet_names() {
        let sheet = read_sheet(&mut workbook, &name)?;
        let top: Vec<Vec<String>> = sheet.values().take(HEADER_SEARCH).cloned().collect();
        if let Some(header) = Header::among(&top) {
            for (number, cells) in sheet.iter().skip(header.index + 1) {
                header.add(
                    *number as usize + 1,
                    &cells.iter().map(String::as_str).collect::<Vec<_>>(),
                    rows,
                );
            }
        } else {
            headless.get_or_insert(sheet);
        }
    }
    if let Some(sheet) = headless.filter(|_| rows.entries.is_empty()) {
        let lines: Vec<String> = sheet.values().map(|cells| cells.join("\t")).collect();
        table::read_lines(lines.iter().map(String::as_str), rows);
    }
    Ok(())
}

/// Cell by cell, since one stray cell far down would make a full grid enormous.
fn read_sheet(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
) -> Result<BTreeMap<u32, Vec<String>>, ListError> {
    let mut sheet: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let mut cells = match workbook.worksheet_cells_reader(name) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(sheet),
        other => other.map_err(damaged)?,
    };
    let mut room = LARGEST;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let text = match Data::from(cell.get_value().clone()) {
            // What was typed as 1:30 is kept as a share of a day.
            Data::DateTime(time) if time.as_f64() < 1.0 => {
                format!("{:.0} min", time.as_f64() * 1440.0)
            }
            other => other.to_string(),
        };
        room = room.checked_sub(text.len()).ok_or(ListError::TooLarge)?;
        if !text.is_empty() && column < MOST_COLUMNS {
            let row = sheet.entry(row).or_default();
            row.resize(row.len().max(column as usize + 1), String::new());
            row[column as usize] = text;
        }
        if sheet.len() > MOST_ENTRIES + HEADER_SEARCH {
            return Err(ListError::TooLong);
        }
    }
    Ok(sheet)
}
