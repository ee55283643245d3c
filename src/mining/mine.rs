//! The steps from evidence to trips, and their settings.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    Evidence, History, MineReport, Photo, Poi, Rating, Sighting, When,
    cleaning::{self, Area},
    matching::{self, Gazetteer},
    outings,
    simulate::SIMULATED_ID,
};
use crate::{
    city::{City, Clocks},
    units::{HOUR, LocalDate, MINUTE},
};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MineError {
    #[error("\"{0}\" is not a known time zone: give one such as Europe/Lisbon")]
    UnknownZone(String),
    #[error("{0} must be from {1} to {2}")]
    Range(&'static str, f64, f64),
    #[error("the files hold no photos, check-ins, trips or stays")]
    NothingToMine,
    #[error("the rows name places by id alone: give their table of places too")]
    NoPlaces,
    #[error("none of the rows has a position")]
    NoPositions,
}

/// How places are discovered where photos gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Discovery {
    MeanShift,
    Dbscan,
    PDbscan,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct MineOptions {
    /// Metres: of a match to a place, of a cluster and of a stay.
    pub radius: f64,
    /// A pause this long begins a new trip.
    pub gap_hours: f64,
    /// Whoever is seen over more days than this lives there. 0 keeps everyone.
    pub resident_days: u16,
    /// The shortest stay in a track.
    pub stay_minutes: f64,
    /// The zone in which Unix and UTC times show the visitors' clocks. If not given, the data's own.
    pub clock_zone: Option<String>,
    /// Among the photos that match no known place. With no places known, mean shift.
    pub discover: Option<Discovery>,
    /// The fewest distinct visitors behind a discovered place or a stored figure.
    pub least_visitors: u16,
    /// Judges and cuts anew the rows that a table has already put into trips.
    pub recut: bool,
    /// Anything later has a bad clock.
    pub today: Option<LocalDate>,
}

impl Default for MineOptions {
    fn default() -> MineOptions {
        MineOptions {
            radius: 100.0,
            gap_hours: 8.0,
            resident_days: 21,
            stay_minutes: 5.0,
            clock_zone: None,
            discover: None,
            least_visitors: 5,
            recut: false,
            today: None,
        }
    }
}

impl MineOptions {
    /// With fewer, a figure could be one person's and one other's to work out.
    pub const FEWEST_VISITORS: u16 = 3;

    pub fn validate(&self) -> Result<(), MineError> {
        let ranges = [
            ("the radius in metres", self.radius, 5.0, 2000.0),
            ("the gap between trips in hours", self.gap_hours, 0.25, 720.0),
            ("the shortest stay in minutes", self.stay_minutes, 1.0, 120.0),
            ("the fewest visitors", self.least_visitors.into(), Self::FEWEST_VISITORS.into(), 1e3),
        ];
        let wrong =
            ranges.into_iter().find(|&(_, value, low, high)| !(low..=high).contains(&value));
        wrong.map_or(Ok(()), |(what, _, low, high)| Err(MineError::Range(what, low, high)))
    }

    pub(super) fn gap(&self) -> i64 {
        (self.gap_hours * f64::from(HOUR)) as i64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mined {
    pub history: History,
    pub report: MineReport,
    /// By outing, the seconds by which its clock is ahead of UTC.
    pub offsets: Vec<i64>,
}

impl Evidence {
    /// Places are those of the evidence, or failing that the city's, or else are discovered.
    /// `progress` hears shares from 0 to 1.
    pub fn mine(
        mut self,
        city: Option<&City>,
        options: &MineOptions,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Mined, MineError> {
        options.validate()?;
        // Simulated rows stay so when they are written out and read again.
        self.simulated |= self.visitors.texts().iter().any(|id| id.starts_with(SIMULATED_ID));
        let listed: FxHashSet<String> = self.pois.iter().map(|poi| poi.id.clone()).collect();
        let venues = std::mem::take(&mut self.venues).into_values();
        self.pois.extend(venues.filter(|venue| !listed.contains(&venue.id)));
        let mut report = MineReport { simulated: self.simulated, ..MineReport::default() };
        self.find_stays(options, &mut report);
        report.rows = self.sightings.len();
        let known = Gazetteer::new(std::mem::take(&mut self.pois), city, self.poi_ids.texts());
        let area = match (&self.sightings[..], Area::of(city, &known.pois, &self.sightings)) {
            ([], _) => return Err(MineError::NothingToMine),
            ([first, ..], _)
                if first.at.is_none() && first.poi.is_some() && known.pois.is_empty() =>
            {
                return Err(MineError::NoPlaces);
            }
            (_, area) => area.ok_or(MineError::NoPositions)?,
        };
        let zone = options.clock_zone.as_deref().or(city.map(|city| city.meta.zone.name.as_str()));
        let named =
            |name: &str| Clocks::named(name).ok_or_else(|| MineError::UnknownZone(name.to_owned()));
        let clocks = zone.map_or_else(|| Ok(Clocks::at(area.middle)), named)?;
        report.clock_zone = clocks.name().to_owned();
        let far = known.pois.iter().filter(|poi| !area.holds(poi.at));
        report.far_places = far.map(|poi| poi.id.clone()).collect();

        let mut rows = self.sightings;
        rows.iter_mut().for_each(|row| row.trip = row.trip.filter(|_| !options.recut));
        cleaning::drop_faults(&mut rows, &known, &area, clocks, options, &mut report);
        progress(0.2);
        cleaning::drop_residents(&mut rows, options, &mut report);
        progress(0.4);
        known.match_all(&mut rows, self.tags.texts(), options.radius, &mut report);
        progress(0.6);
        let discovery = options.discover.or(known.pois.is_empty().then_some(Discovery::MeanShift));
        let ratings = self.ratings.iter();
        let ratings = ratings.filter_map(|r| Some(Rating { poi: known.by_id(r.poi)?, ..*r }));
        let ratings = ratings.collect();
        let mut pois: Vec<Poi> = known.pois;
        if let Some(method) = discovery {
            report.discovered = matching::discover(&mut rows, &mut pois, method, &area, options);
        }
        progress(0.8);

        let mut outings = outings::cut(&rows, self.trip_ids.texts(), options.gap());
        let offsets = outings.iter_mut().map(|trip| outings::localise(trip, clocks)).collect();
        let mut photos = Vec::with_capacity(rows.iter().filter(|row| row.at.is_some()).count());
        photos.extend(rows.iter().filter_map(|row| photo(row, clocks)));
        let history = History {
            outings,
            photos,
            visitors: self.visitors.into_texts(),
            abouts: self.abouts,
            simulated: self.simulated,
            pois,
            ratings,
        };
        report.unmatched = rows.iter().filter(|row| row.poi.is_none()).count();
        report.used = rows.len() - report.unmatched;
        report.count(&history);
        Ok(Mined { history, report, offsets })
    }

    fn find_stays(&mut self, options: &MineOptions, report: &mut MineReport) {
        let least = (options.stay_minutes * f64::from(MINUTE)) as i64;
        let mut seen = FxHashSet::default();
        for track in std::mem::take(&mut self.tracks) {
            let visitor = self.visitors.number(&track.owner);
            report.fixes += track.fixes.len();
            report.untimed_fixes += track.fixes.iter().filter(|fix| fix.time.is_none()).count();
            let stays = track.stays(options.radius, least, options.gap()).into_iter();
            // The same recording may be given twice.
            for stay in stays.filter(|stay| seen.insert((visitor, stay.arrive.seconds()))) {
                report.stays += 1;
                self.sightings.push(Sighting {
                    visitor,
                    time: Some(stay.arrive),
                    seconds: u32::try_from(stay.seconds).ok(),
                    at: Some(stay.at.into()),
                    ..Sighting::default()
                });
            }
        }
    }
}

fn photo(row: &Sighting, clocks: Clocks) -> Option<Photo> {
    let (at, time): (_, When) = (row.at?, row.time?);
    Some(Photo { visitor: row.visitor, at, taken: clocks.shown(time), poi: row.poi })
}
