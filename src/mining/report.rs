//! What became of every row.

use chrono::Timelike;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::History;

/// With less of its activity from 09:00 to 21:00, a data set's clocks are in doubt.
const LEAST_BY_DAY: f64 = 0.55;
/// Fewer visits than this say nothing about the clocks.
const ENOUGH_VISITS: usize = 50;

/// `rows` is the sum of `used` and the six kinds that are set aside: `badClocks`, `farOff`,
/// `noPosition`, `unknownPlaces`, `residentRows` and `unmatched`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MineReport {
    pub simulated: bool,
    /// Photos, check-ins, rows of trips, and stays.
    pub rows: usize,
    pub used: usize,
    pub bad_clocks: usize,
    pub far_off: usize,
    pub no_position: usize,
    pub unknown_places: usize,
    pub resident_rows: usize,
    pub unmatched: usize,
    /// Among `used`: a table had already put them into trips.
    pub bad_clocks_kept: usize,
    /// Among `used`.
    pub matched_by_tags: usize,
    pub residents: usize,
    /// The points of all tracks.
    pub fixes: usize,
    pub untimed_fixes: usize,
    pub stays: usize,
    /// The ids of listed places that lie far from the rest, or outside the city.
    pub far_places: Vec<String>,
    pub visitors: usize,
    pub trips: usize,
    pub visits: usize,
    /// Those with a visit.
    pub places: usize,
    pub discovered: usize,
    pub clock_zone: String,
    /// Visits by the hour in which they begin.
    pub by_hour: Vec<usize>,
}

impl MineReport {
    pub(super) fn count(&mut self, history: &History) {
        let calls = || history.outings.iter().flat_map(|outing| &outing.calls);
        self.visitors = history.outings.iter().map(|o| o.visitor).collect::<FxHashSet<_>>().len();
        self.places = calls().map(|call| call.poi).collect::<FxHashSet<_>>().len();
        (self.trips, self.visits) = (history.outings.len(), calls().count());
        self.by_hour = vec![0; 24];
        calls()
            .filter_map(|call| call.clock())
            .for_each(|at| self.by_hour[at.hour() as usize] += 1);
    }

    /// The share of visits that begin from 09:00 to 21:00, if it is too low to be true.
    pub fn doubtful_daytime(&self) -> Option<f64> {
        let all: usize = self.by_hour.iter().sum();
        let share = self.by_hour.iter().skip(9).take(12).sum::<usize>() as f64 / all as f64;
        (all >= ENOUGH_VISITS && share < LEAST_BY_DAY).then_some(share)
    }

    /// Each kind of row that was left out, with its number.
    pub fn set_aside(&self) -> Vec<(String, usize)> {
        let kinds = [
            ("Bad or missing time".to_owned(), self.bad_clocks),
            ("Far-off coordinates".to_owned(), self.far_off),
            ("No position".to_owned(), self.no_position),
            ("At a place that is not in the table".to_owned(), self.unknown_places),
            (format!("By residents ({})", self.residents), self.resident_rows),
            ("Near no place".to_owned(), self.unmatched),
        ];
        kinds.into_iter().filter(|kind| kind.1 > 0).collect()
    }

    /// What else the user should know, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        let MineReport { fixes, stays, untimed_fixes, bad_clocks_kept, matched_by_tags, .. } = self;
        let far = self.far_places.iter().take(10).cloned().collect::<Vec<_>>().join(", ");
        let more = if self.far_places.len() > 10 { " and more" } else { "" };
        let remarks = [
            self.doubtful_daytime().map(|share| {
                format!(
                    "Only {:.0}% of visits begin from 09:00 to 21:00 in {}, so hours of the day \
                     are not stored. Give the zone that the clocks are in: for the public Flickr \
                     data sets it is Australia/Melbourne, whatever the city.",
                    100.0 * share,
                    self.clock_zone
                )
            }),
            (!far.is_empty()).then(|| {
                format!("Listed places that lie far off, and enter no city, by id: {far}{more}.")
            }),
            (*bad_clocks_kept > 0).then(|| {
                format!(
                    "Rows with a bad clock that stay in the trips that the table gives: \
                     {bad_clocks_kept}."
                )
            }),
            (*fixes > 0).then(|| format!("Points of tracks: {fixes}. Stays among them: {stays}.")),
            (*untimed_fixes > 0)
                .then(|| format!("Points of tracks with no time: {untimed_fixes}.")),
            (*matched_by_tags > 0).then(|| format!("Photos matched by tags: {matched_by_tags}.")),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// Such as "812 trips with 2210 visits by 640 visitors to 45 places".
    pub fn outcome(&self) -> String {
        let who = if self.simulated { "simulated visitor" } else { "visitor" };
        let [trips, visits, visitors, places] = [
            (self.trips, "trip"),
            (self.visits, "visit"),
            (self.visitors, who),
            (self.places, "place"),
        ]
        .map(|(number, noun)| counted(number, noun));
        format!("{trips} with {visits} by {visitors} to {places}")
    }

    /// All of it, a line each.
    pub fn lines(&self) -> Vec<String> {
        let head = format!("{} of {} rows make {}.", self.used, self.rows, self.outcome());
        let aside = self.set_aside().into_iter();
        let aside = aside.map(|(why, rows)| format!("Set aside: {rows}. {why}."));
        let found =
            (self.discovered > 0).then(|| format!("Places discovered: {}.", self.discovered));
        [head].into_iter().chain(aside).chain(found).chain(self.remarks()).collect()
    }
}

/// Such as "1 place" or "2 places".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
