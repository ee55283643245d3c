//! Further data for a city, by kind: the one way in for the command, the page and the package.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{
    marks::{Marking, Squares},
    reviews::Reviewed,
    transit::{add_timetable, add_traffic},
    visits::add_visits,
    weeks::Readings,
};
use crate::city::City;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Supplement {
    Timetable,
    Traffic,
    Queues,
    Crowds,
    Photos,
    Incidents,
    Ratings,
    Visits,
    Reviews,
}

/// A file, with the name that messages call it by.
#[derive(Clone, Copy)]
pub struct NamedFile<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct SupplementError {
    pub file: String,
    pub fault: String,
}

impl Supplement {
    /// Gives remarks for the user. After an error the city is as it was.
    pub fn add(self, city: &mut City, files: &[NamedFile]) -> Result<Vec<String>, SupplementError> {
        let (mut changed, mut readings) = (city.clone(), Readings::default());
        let names = files.iter().map(|file| file.name).collect::<Vec<_>>().join(", ");
        let mut mark = |marking| {
            let mut squares = Squares::new(marking);
            each(files, |bytes| squares.read(city, bytes))?;
            squares.store(&mut changed).map_err(blame(&names))
        };
        let remarks = match self {
            Supplement::Timetable => {
                each(files, |bytes| add_timetable(&mut changed, bytes))?.concat()
            }
            Supplement::Traffic => {
                let all: Vec<&[u8]> = files.iter().map(|file| file.bytes).collect();
                let name =
                    |file: Option<usize>| file.map_or(names.as_str(), |file| files[file].name);
                add_traffic(&mut changed, &all).map_err(|(file, fault)| blame(name(file))(fault))?
            }
            Supplement::Photos => mark(Marking::Photos)?,
            Supplement::Incidents => mark(Marking::Incidents)?,
            Supplement::Ratings => mark(Marking::Ratings)?,
            Supplement::Visits => add_visits(&mut changed, files).map_err(blame(&names))?,
            Supplement::Reviews => {
                let mut reviewed = Reviewed::default();
                each(files, |bytes| reviewed.read(bytes))?;
                reviewed.store(&mut changed).map_err(blame(&names))?
            }
            Supplement::Queues => {
                each(files, |bytes| readings.read_waits(bytes))?;
                readings.into_queues(&mut changed).map_err(blame(&names))?
            }
            Supplement::Crowds => {
                each(files, |bytes| readings.read_counts(bytes))?;
                readings.into_crowds(&mut changed).map_err(blame(&names))?
            }
        };
        *city = changed;
        Ok(remarks)
    }
}

fn each<T, E: Display>(
    files: &[NamedFile],
    mut read: impl FnMut(&[u8]) -> Result<T, E>,
) -> Result<Vec<T>, SupplementError> {
    files.iter().map(|file| read(file.bytes).map_err(blame(file.name))).collect()
}

fn blame<E: Display>(file: &str) -> impl Fn(E) -> SupplementError {
    move |fault| SupplementError { file: file.to_owned(), fault: fault.to_string() }
}
