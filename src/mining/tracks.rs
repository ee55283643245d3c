//! GPS tracks, and the points where their bearer stayed.

use super::When;
use crate::{
    city::{Plane, Point},
    units::LatLon,
};

/// One unbroken recording.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// Whose it is, where the file says.
    pub owner: String,
    /// In the order of their times.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    pub at: LatLon,
    /// A drawn route has none.
    pub time: Option<When>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay {
    /// The mean of its fixes.
    pub at: LatLon,
    pub arrive: When,
    pub seconds: i64,
}

impl Track {
    /// Each run of fixes that keeps within `metres` of its first for `least` seconds or more.
    /// A silence of `gap` seconds ends a run.
    pub fn stays(&self, metres: f64, least: i64, gap: i64) -> Vec<Stay> {
        let timed = self.fixes.iter().filter_map(|fix| Some((Point::from(fix.at), fix.time?)));
        let mut fixes: Vec<(Point, When)> = timed.collect();
        fixes.sort_by_key(|fix| fix.1.seconds());
        let (mut stays, mut first) = (Vec::new(), 0);
        while let Some(&(anchor, arrive)) = fixes.get(first) {
            let plane = Plane::at(anchor);
            let goes_on = |pair: &&[(Point, When)]| {
                plane.metres(anchor, pair[1].0) <= metres
                    && pair[1].1.seconds() - pair[0].1.seconds() < gap
            };
            let run = &fixes[first..=first + fixes[first..].windows(2).take_while(goes_on).count()];
            let seconds = run[run.len() - 1].1.seconds() - arrive.seconds();
            if seconds >= least {
                let sum =
                    |axis: usize| run.iter().map(|fix| plane.project(fix.0)[axis]).sum::<f64>();
                let at = plane.unproject([0, 1].map(|axis| sum(axis) / run.len() as f64)).into();
                stays.push(Stay { at, arrive, seconds });
                first += run.len();
            } else {
                // Of fixes with one time only the first is tried, or a stuck clock would take ages.
                first += run.iter().take_while(|fix| fix.1 == arrive).count();
            }
        }
        stays
    }
}
