//! Setting aside bad clocks, far-off coordinates and residents.

use chrono::NaiveTime;

use super::{
    MineOptions, MineReport, Poi, Sighting, When, clocks::is_believable, matching::Gazetteer,
};
use crate::{
    city::{Bounds, City, Clocks, Point},
    units::{DAY, LatLon},
};

/// With no city to say, one reaches this far each way from the middle of the data.
const REACH_METRES: f64 = 60_000.0;
/// A position may lie this far outside a city's box.
const MARGIN_METRES: f64 = 1000.0;

/// Where the data belongs.
pub(super) struct Area {
    pub middle: LatLon,
    bounds: Bounds,
}

impl Area {
    pub fn of(city: Option<&City>, pois: &[Poi], rows: &[Sighting]) -> Option<Area> {
        if let Some(City { meta, .. }) = city {
            return Some(Area { middle: meta.centre, bounds: meta.bounds.widened(MARGIN_METRES) });
        }
        let mut points: Vec<Point> = match pois {
            [] => rows.iter().filter_map(|row| row.at).collect(),
            _ => pois.iter().map(|poi| poi.at.into()).collect(),
        };
        // The real position nearest to the medians, which may lie between two cities.
        let half = points.len().checked_sub(1)? / 2;
        let lat = points.select_nth_unstable_by_key(half, |point| point.lat).1.lat;
        let lon = points.select_nth_unstable_by_key(half, |point| point.lon).1.lon;
        let off = |p: &Point| (u64::from(p.lat.abs_diff(lat)) + u64::from(p.lon.abs_diff(lon)), *p);
        let middle = LatLon::from(points.into_iter().min_by_key(off)?);
        Some(Area { middle, bounds: Bounds::around([middle])?.widened(REACH_METRES) })
    }

    pub fn holds(&self, at: LatLon) -> bool {
        self.bounds.contains(at)
    }
}

/// Afterwards every row has a time in UTC, and its `poi` is an index into the known places.
///
/// A row that a table has put into a trip stays whatever its clock says, so that a benchmark's
/// trips remain its own. It is counted all the same.
pub(super) fn drop_faults(
    rows: &mut Vec<Sighting>,
    known: &Gazetteer,
    area: &Area,
    clocks: Clocks,
    options: &MineOptions,
    report: &mut MineReport,
) {
    let latest = options.today.map(|today| today.plus_days(2).0.and_time(NaiveTime::MIN));
    let latest = latest.map_or(i64::MAX, |midnight| midnight.and_utc().timestamp());
    rows.retain_mut(|row| {
        let shown = row.time.map(|time| clocks.shown(time));
        let is_sound = shown.is_some_and(|shown| is_believable(shown) && shown < latest);
        let is_sound = is_sound && !row.is_postdated;
        let named = row.poi.take();
        row.poi = named.and_then(|id| known.by_id(id));
        row.time = row.time.map(|time| When::Utc(clocks.unix(time)));
        let is_given = row.trip.is_some() && row.poi.is_some();
        let listed = row.poi.map(|poi| known.pois[poi as usize].at);
        let fault = match row.at.map(LatLon::from).or(listed) {
            _ if row.time.is_none() || !is_sound && !is_given => &mut report.bad_clocks,
            None if named.is_some() => &mut report.unknown_places,
            None if row.tags.is_none() => &mut report.no_position,
            Some(at) if !is_given && !area.holds(at) => &mut report.far_off,
            _ => {
                report.bad_clocks_kept += usize::from(!is_sound);
                return true;
            }
        };
        *fault += 1;
        false
    });
}

/// Also puts the rows in order of visitor and time. Ties keep the order of the file.
pub(super) fn drop_residents(
    rows: &mut Vec<Sighting>,
    options: &MineOptions,
    report: &mut MineReport,
) {
    let time = |row: &Sighting| row.time.map_or(0, When::seconds);
    rows.sort_by_cached_key(|row| (row.visitor, time(row)));
    let longest = i64::from(options.resident_days) * i64::from(DAY);
    let is_resident = |own: &&[Sighting]| {
        let mut times = own.iter().filter(|row| row.trip.is_none()).map(time);
        longest > 0 && times.next().zip(times.next_back()).is_some_and(|(a, b)| b - a > longest)
    };
    let everyone = rows.chunk_by(|a, b| a.visitor == b.visitor);
    let residents: Vec<u32> = everyone.filter(is_resident).map(|own| own[0].visitor).collect();
    let before = rows.len();
    rows.retain(|row| row.trip.is_some() || residents.binary_search(&row.visitor).is_err());
    (report.residents, report.resident_rows) = (residents.len(), before - rows.len());
}
