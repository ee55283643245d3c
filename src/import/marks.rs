//! Tables of photos, incidents and ratings by position become scores for a city's streets.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::{
    Column::{self, Needed, Optional},
    Row, Sheet, SheetError,
};
use crate::{
    city::{City, CityFileError, Evidence, Marks, Plane},
    units::LatLon,
};

/// A square with fewer photographers is left out, so that nobody's trail can be read from the file.
const LEAST_PHOTOGRAPHERS: usize = 3;
const HIGHEST_RATING: f64 = 5.0;

const LAT: usize = 0;
const LON: usize = 1;
const USER: usize = 2;
const WEIGHT: usize = 3;
const RATING: usize = 4;
const ASPECTS: [(usize, Evidence); 3] =
    [(5, Evidence::Beauty), (6, Evidence::Quiet), (7, Evidence::Happiness)];
const COLUMNS: &[Column] = &[
    Needed(&["lat", "latitude"]),
    Needed(&["lon", "longitude", "lng", "long"]),
    Optional(&["user", "user id", "nsid", "owner"]),
    Optional(&["weight", "count"]),
    Optional(&["rating", "stars", "score"]),
    Optional(&["beauty", "beautiful"]),
    Optional(&["quiet"]),
    Optional(&["happiness", "happy"]),
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MarksError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("no row lies in this city: are lat and lon swapped?")]
    Elsewhere,
    #[error(
        "no spot has {LEAST_PHOTOGRAPHERS} photographers, which it takes to hide each one's trail"
    )]
    TooFew,
    #[error(transparent)]
    City(#[from] CityFileError),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marking {
    Photos,
    Incidents,
    Ratings,
}

type Square = [i32; 2];

/// Gathers tables of one kind.
pub struct Squares {
    marking: Marking,
    /// The sum of the amounts, and their number.
    sums: BTreeMap<(Evidence, Square), (f64, usize)>,
    photographers: BTreeSet<(Square, String)>,
    inside: usize,
    outside: usize,
}

impl Squares {
    pub fn new(marking: Marking) -> Squares {
        Squares {
            marking,
            sums: BTreeMap::new(),
            photographers: BTreeSet::new(),
            inside: 0,
            outside: 0,
        }
    }

    pub fn read(&mut self, city: &City, bytes: &[u8]) -> Result<(), SheetError> {
        let (sheet, plane) = (Sheet::open(bytes, COLUMNS)?, Plane::at(city.meta.centre.into()));
        let is_rated = sheet.has(RATING) || ASPECTS.iter().any(|&(column, _)| sheet.has(column));
        if self.marking == Marking::Ratings && !is_rated {
            return Err(SheetError::Missing("rating"));
        }
        sheet.each(|row| {
            let at: Option<LatLon> = row.maybe(LAT, |row, _| row.position(LAT, LON))?;
            let Some(at) = at.filter(|&at| city.meta.bounds.contains(at)) else {
                self.outside += 1;
                return Ok(());
            };
            self.inside += 1;
            let square = plane
                .project(at.into())
                .map(|metres| (metres / Marks::SQUARE_METRES).round() as i32);
            self.add(row, square)
        })
    }

    fn add(&mut self, row: &Row, square: Square) -> Result<(), String> {
        let mut note = |evidence, amount: f64| {
            let (sum, count) = self.sums.entry((evidence, square)).or_default();
            (*sum, *count) = (*sum + amount, *count + 1);
        };
        let within = |column, low: f64, high: f64| {
            let amount = row.maybe(column, Row::number)?;
            let fits = amount.is_none_or(|amount| (low..=high).contains(&amount));
            fits.then_some(amount)
                .ok_or_else(|| row.refuse(column, &format!("from {low} to {high}")))
        };
        match self.marking {
            Marking::Photos
                if row.lacks(USER)
                    || self.photographers.insert((square, row.text(USER).to_owned())) =>
            {
                note(Evidence::Photos, 1.0);
            }
            Marking::Photos => {}
            Marking::Incidents => {
                note(Evidence::Incidents, within(WEIGHT, 0.0, 1e6)?.unwrap_or(1.0))
            }
            Marking::Ratings => {
                for (column, evidence) in ASPECTS {
                    let stars = within(column, 0.0, HIGHEST_RATING)?.or(within(
                        RATING,
                        0.0,
                        HIGHEST_RATING,
                    )?);
                    stars.into_iter().for_each(|stars| note(evidence, stars / HIGHEST_RATING));
                }
            }
        }
        Ok(())
    }

    /// Replaces what the city had of this kind.
    pub fn store(self, city: &mut City) -> Result<Vec<String>, MarksError> {
        let (mut marks, plane) =
            (city.parts.get::<Marks>()?.unwrap_or_default(), Plane::at(city.meta.centre.into()));
        let (kinds, least) = match self.marking {
            Marking::Photos => (vec![Evidence::Photos], LEAST_PHOTOGRAPHERS),
            Marking::Incidents => (vec![Evidence::Incidents], 1),
            Marking::Ratings => (ASPECTS.map(|aspect| aspect.1).to_vec(), 1),
        };
        if self.sums.is_empty() {
            return Err(MarksError::Elsewhere);
        } else if self.sums.values().all(|&(_, count)| count < least) {
            return Err(MarksError::TooFew);
        }
        for kind in kinds {
            let squares = self
                .sums
                .iter()
                .filter(|((evidence, _), (_, count))| *evidence == kind && *count >= least);
            let mark = |(&(_, square), &(sum, count)): (&(Evidence, Square), &(f64, usize))| {
                let amount = if self.marking == Marking::Ratings {
                    sum / count as f64
                } else {
                    sum.min(1e9)
                };
                (
                    plane.unproject(square.map(|index| f64::from(index) * Marks::SQUARE_METRES)),
                    amount as f32,
                )
            };
            marks.replace(kind, squares.map(mark));
        }
        city.parts.set(&marks);
        let outside = (self.outside > 0)
            .then(|| format!("Rows with no position, or outside the city: {}.", self.outside));
        Ok([Some(format!("Rows in the city: {}.", self.inside)), outside]
            .into_iter()
            .flatten()
            .collect())
    }
}
