//! What is known of a city's streets besides the map: where people photograph, what they think of
//! a spot, and where incidents happen.

use super::{Part, Point};

/// One kind of evidence. City files store the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// An amount is a number of photographers or check-ins.
    Photos = 0,
    /// An amount is a number of incidents, weighted by severity.
    Incidents = 1,
    /// An amount is a mean rating, from 0 to 1.
    Beauty = 2,
    Quiet = 3,
    Happiness = 4,
}

/// Latitude, longitude and amount. Each stands for a square of the ground, never for one record.
type Square = (i32, i32, f32);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks([Vec<Square>; 5]);

impl Marks {
    pub const SQUARE_METRES: f64 = 25.0;

    pub fn of(&self, evidence: Evidence) -> impl ExactSizeIterator<Item = (Point, f32)> + '_ {
        self.0[evidence as usize].iter().map(|&(lat, lon, amount)| (Point { lat, lon }, amount))
    }

    pub fn replace(&mut self, evidence: Evidence, squares: impl Iterator<Item = (Point, f32)>) {
        self.0[evidence as usize] = squares.map(|(at, amount)| (at.lat, at.lon, amount)).collect();
    }
}

impl Part for Marks {
    const TAG: [u8; 4] = *b"mark";
    const NAME: &'static str = "street scores";

    fn read(bytes: &[u8]) -> Option<Marks> {
        let marks = Marks(postcard::from_bytes(bytes).ok()?);
        marks.0.iter().flatten().all(|square| (0.0..=1e9).contains(&square.2)).then_some(marks)
    }

    fn write(&self) -> Vec<u8> {
        super::file::binary(&self.0)
    }
}
