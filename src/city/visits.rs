//! What a city keeps of real visits: figures about many people, and nothing about any one.

use serde::{Deserialize, Serialize};

use super::{Part, Place};

/// The fame that its visitors alone would give the most visited place.
const TOP_FAME: f64 = 90.0;
/// And how much less for each e-fold fewer visitors, down to the fame of a stop in passing.
const FAME_SLOPE: f64 = 14.0;
const LEAST_FAME: f64 = 25.0;
/// The visitors' share in a place's fame. The map has the rest.
const VISITORS_SAY: f64 = 2.0 / 3.0;
/// So many imagined visitors of no season steady the figures of a small place.
const STEADYING: f64 = 20.0;

/// Every count is of distinct visitors, and is either 0 or at least `least`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VisitFigures {
    pub simulated: bool,
    pub least: u16,
    /// The most visited first.
    pub places: Vec<PlaceFigures>,
    /// The most made first.
    pub moves: Vec<MoveFigures>,
    /// The sum of the places' visitors in each month from January, hidden ones included.
    pub months: [u32; 12],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaceFigures {
    pub id: String,
    pub visitors: u32,
    /// The median and the 75th percentile of the visits that have a length.
    pub minutes: Option<[u16; 2]>,
    /// By the hour of arrival.
    pub hours: [u32; 24],
    pub months: [u32; 12],
}

/// From one place straight to another. Both are indices into the places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveFigures {
    pub from: u32,
    pub to: u32,
    pub visitors: u32,
    /// The median time between leaving and arriving.
    pub minutes: Option<u16>,
}

impl Part for VisitFigures {
    const TAG: [u8; 4] = *b"vis1";
    const NAME: &'static str = "visit figures";

    fn read(bytes: &[u8]) -> Option<VisitFigures> {
        let figures: VisitFigures = postcard::from_bytes(bytes).ok()?;
        let mut ends = figures.moves.iter().map(|step| step.from.max(step.to) as usize);
        let is_sound = ends.all(|end| end < figures.places.len())
            && figures.places.iter().all(|place| place.visitors > 0);
        is_sound.then_some(figures)
    }

    fn write(&self) -> Vec<u8> {
        postcard::to_vec(self).unwrap_or_default()
    }
}

impl VisitFigures {
    /// Gives a place the fame and the length of visit that its figures speak for.
    ///
    /// Photos show less than the whole of a visit, so the length is the 75th percentile, and is
    /// kept between half and three times the usual one. A length that a list gave stands.
    pub fn amend(&self, own: &PlaceFigures, place: &mut Place) {
        let most = self.places.first().map_or(own.visitors, |first| first.visitors);
        let rarity = libm::log(f64::from(most) / f64::from(own.visitors)).max(0.0);
        let (earned, mapped) = ((TOP_FAME - FAME_SLOPE * rarity).max(LEAST_FAME), place.fame);
        place.fame = (VISITORS_SAY * earned + (1.0 - VISITORS_SAY) * f64::from(mapped)) as u8;
        if let Some([_, long]) = own.minutes.filter(|_| !place.minutes_given) {
            let minutes = long.max(place.minutes / 2).min(place.minutes.saturating_mul(3));
            place.minutes = (minutes.clamp(3, 600) + 2) / 5 * 5;
        }
    }

    /// From a half to 2: how much more a place is visited in a month (0 is January) and the two
    /// beside it than the seasons of the whole city would lead one to expect.
    pub fn season(&self, own: &PlaceFigures, month: usize) -> f64 {
        let all: f64 = self.months.iter().map(|&visitors| f64::from(visitors)).sum();
        let (mut seen, mut expected) = (STEADYING, STEADYING);
        for month in [11, 0, 1].map(|shift| (month + shift) % 12) {
            let usual = f64::from(own.visitors) * f64::from(self.months[month]) / all.max(1.0);
            expected += usual;
            seen += match own.months[month] {
                0 => usual.min(self.least.into()),
                visitors => visitors.into(),
            };
        }
        (seen / expected).clamp(0.5, 2.0)
    }
}
