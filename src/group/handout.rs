//! A sheet for each of an operator's groups: its guide, its tourists and its tour.

use std::io::{Cursor, Write};

use serde::Serialize;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{GroupError, Operation, TourGroup};
use crate::{
    export::{csv_of, guarded},
    plan::Stop,
    travel::Access,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Handout {
    /// Such as `group-03.csv`.
    pub file: String,
    pub text: String,
}

const COLUMNS: [&str; 7] = ["Date", "From", "Until", "Stop", "Kind", "Metres there", "Notes"];

pub fn handouts(operation: &Operation) -> Vec<Handout> {
    let digits = operation.groups.len().to_string().len();
    let handout = |(group, number): (&TourGroup, usize)| Handout {
        file: format!("group-{number:0digits$}.csv"),
        text: csv_of(rows(group)),
    };
    operation.groups.iter().zip(1..).map(handout).collect()
}

pub fn zipped(handouts: &[Handout]) -> Result<Vec<u8>, GroupError> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for Handout { file, text } in handouts {
        archive.start_file(file.as_str(), SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes()).map_err(zip::result::ZipError::from)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn rows(group: &TourGroup) -> Vec<[String; COLUMNS.len()]> {
    let row = |cells: &[&str]| std::array::from_fn(|at| guarded(cells.get(at).unwrap_or(&"")));
    let access = match group.trip.request.access.unwrap_or_default() {
        Access::Any => "Any paths",
        Access::NoStairs => "No stairs",
        Access::Wheelchair => "Wheelchair",
    };
    let guide = group.guide.as_deref().unwrap_or("None");
    let mut rows = vec![row(&[&group.name]), row(&["Guide", guide]), row(&["Access", access])];
    rows.extend([row(&[]), row(&COLUMNS)]);
    for day in &group.trip.itinerary.days {
        let date = day.date.to_string();
        let stop = |stop: &Stop| {
            let notes: Vec<&str> = stop.notes.iter().map(|note| note.text.as_str()).collect();
            let [begin, leave] = [stop.begin, stop.leave].map(|clock| clock.to_string());
            let metres = stop.leg.metres.to_string();
            row(&[&date, &begin, &leave, &stop.name, stop.kind.label(), &metres, &notes.join(" ")])
        };
        let start = day.start.name.as_deref().unwrap_or_default();
        rows.push(row(&[&date, &day.depart.to_string(), "", "Meet", "", "", start]));
        rows.extend(day.stops.iter().map(stop));
        let back = day.way_back.metres.to_string();
        rows.push(row(&[&date, &day.finish.to_string(), "", "Finish", "", &back]));
    }
    rows.extend([row(&[]), row(&["Number", "Tourist"])]);
    rows.extend(group.tourists.iter().zip(1..).map(|(name, n)| row(&[&n.to_string(), name])));
    rows
}
