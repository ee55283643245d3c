//! Zip archives and xlsx workbooks, within limits.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
};

use calamine::{Data, ExcelDateTime, Reader, Xlsx};
use zip::ZipArchive;

const MOST_COLUMNS: u32 = 200;

#[derive(Debug, PartialEq)]
pub enum ArchiveError {
    TooLarge,
    Damaged(String),
}

fn damaged(error: impl ToString) -> ArchiveError {
    ArchiveError::Damaged(error.to_string())
}

/// The cells of a worksheet, by row from 0. Empty rows are left out.
pub type Cells = BTreeMap<u32, Vec<String>>;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Each file under its name in lower case. An archive may lie about its sizes, so the limit on
/// bytes holds both for what it says and for what it gives.
pub fn unpack(bytes: &[u8], mut room: usize) -> Result<Vec<(String, Vec<u8>)>, ArchiveError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > room as u128) {
        return Err(ArchiveError::TooLarge);
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let (name, mut contents) =
            (String::from_utf8_lossy(file.name_raw()).to_lowercase(), Vec::new());
        file.take(room as u64 + 1).read_to_end(&mut contents).map_err(damaged)?;
        room = room.checked_sub(contents.len()).ok_or(ArchiveError::TooLarge)?;
        files.push((name, contents));
    }
    Ok(files)
}

/// Of an archive that [`unpack`] has accepted. It is read cell by cell, since one stray cell far
/// down would make a full grid enormous. Dates and times are written by `spell`.
pub fn worksheets(
    bytes: &[u8],
    mut room: usize,
    spell: fn(&ExcelDateTime) -> String,
) -> Result<Vec<Cells>, ArchiveError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            other => other.map_err(damaged)?,
        };
        let mut sheet = Cells::new();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let text = match Data::from(cell.get_value().clone()) {
                Data::DateTime(time) => spell(&time),
                other => other.to_string(),
            };
            if !text.is_empty() && column < MOST_COLUMNS {
                let row = sheet.entry(row).or_default();
                let added = (column as usize + 1).saturating_sub(row.len());
                room = room.checked_sub(text.len() + 4 * added).ok_or(ArchiveError::TooLarge)?;
                row.resize(row.len() + added, String::new());
                row[column as usize] = text;
            }
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
