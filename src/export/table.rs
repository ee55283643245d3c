//! CSV: a row for each stop.

use super::{description, plain};
use crate::plan::{DayPlan, Stop, Trip, Visit, words::money};

const COLUMNS: [&str; 16] = [
    "date",
    "number",
    "id",
    "name",
    "lat",
    "lon",
    "category",
    "visit",
    "arrive",
    "begin",
    "leave",
    "minutes",
    "metres",
    "price",
    "opening_hours",
    "notes",
];

pub fn write(trip: &Trip) -> String {
    let rows = trip
        .itinerary
        .days
        .iter()
        .flat_map(|day| day.stops.iter().zip(1..).map(|(stop, n)| row(day, n, stop)));
    csv_of([COLUMNS.map(str::to_owned)].into_iter().chain(rows))
}

/// It begins with a byte-order mark, without which Excel garbles names that are not ASCII.
pub fn csv_of<R: AsRef<[String]>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    // Rows of one length are written to memory, which cannot fail.
    let written = rows.into_iter().try_for_each(|row| writer.write_record(row.as_ref()));
    let bytes = written.ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn row(day: &DayPlan, number: u32, stop: &Stop) -> [String; COLUMNS.len()] {
    [
        day.date.to_string(),
        number.to_string(),
        guarded(&stop.id),
        guarded(&stop.name),
        stop.lat.to_string(),
        stop.lon.to_string(),
        stop.category.name().to_owned(),
        if stop.visit == Visit::Inside { "inside" } else { "outside" }.to_owned(),
        stop.arrive.to_string(),
        stop.begin.to_string(),
        stop.leave.to_string(),
        stop.minutes.to_string(),
        stop.leg.metres.to_string(),
        stop.price.map(money).unwrap_or_default(),
        guarded(stop.opening_hours.as_deref().unwrap_or_default()),
        guarded(&description(stop)),
    ]
}

/// An apostrophe keeps a spreadsheet from running the cell as a formula. A spreadsheet set to
/// split at semicolons begins a cell after each of those too.
pub fn guarded(cell: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    plain(cell).split(';').map(guard).collect::<Vec<_>>().join(";")
}
