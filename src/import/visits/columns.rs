//! The columns of visit data under all their headings, and the cells that need more than a parse.

use chrono::DateTime;

use super::{MOST_ROWS, VisitsError};
use crate::{
    import::sheet::{self, Column, Column::Optional, Row, Sheet, SheetError, Stamp},
    mining::When,
    units::{AgeBand, DAY, LatLon, PartyKind},
};

/// The day on which Unix time begins, as spreadsheets count.
const SERIAL_1970: f64 = 25_569.0;

macro_rules! columns {
    ($($name:ident $headings:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name),* }
        $(pub const $name: usize = Index::$name as usize;)*
        pub const ALL: [Column; [$($name),*].len()] = [$(Optional(&$headings)),*];
    };
}

columns! {
    USER ["userID", "user", "nsid", "owner", "ownerID", "visitor", "visitorID", "person"];
    TRIP ["trajID", "seqID", "tripID", "trip"];
    POI ["poiID", "venueID", "placeID", "locationID", "poi", "place", "venue"];
    CLUSTER ["clus"];
    ID ["id"];
    NAME ["poiName", "name", "venueName", "pois"];
    CATEGORY ["category", "poiCat", "poiTheme", "theme", "venueCategory", "categories"];
    LAT ["lat", "latitude", "poiLat"];
    LON ["lon", "long", "lng", "longitude", "poiLon"];
    TAKEN ["dateTaken", "takenUnix", "taken", "dateTimeOriginal"];
    TIME ["time", "startTime", "timestamp", "dateTime", "utcTimestamp", "trackedAt", "arrive"];
    DATE ["date"];
    END ["endTime", "leave"];
    PHOTOS ["#photo", "photos"];
    PHOTO_ID ["photoID", "file", "fileName"];
    UPLOADED ["dateUpload", "dateUploaded", "uploaded"];
    TAGS ["tags", "userTags", "title"];
    TRACK ["track", "trackID", "vehicle", "vehicleID", "taxi", "taxiID", "device", "deviceID"];
    INSTRUMENT ["ele", "elevation", "altitude", "speed", "hdop"];
    RATING ["rating", "stars"];
    AGE ["age", "ageBand"];
    PARTY ["party"];
}

/// Stops at the limit on rows, before they fill the memory.
pub fn each(
    sheet: &Sheet,
    mut read: impl FnMut(&Row) -> Result<(), String>,
) -> Result<(), SheetError> {
    let mut rows = 0..MOST_ROWS;
    sheet.each(|row| {
        rows.next().map_or_else(|| Err(VisitsError::TooLong.to_string()), |_| read(row))
    })
}

/// A data frame writes the id 7 as 7.0 once its column has a gap.
pub fn id<'a>(row: &Row<'a>, column: usize) -> &'a str {
    let (text, is_whole) = (row.text(column), |digits: &&str| digits.parse::<u64>().is_ok());
    text.strip_suffix(".0").or(text.strip_suffix(",0")).filter(is_whole).unwrap_or(text)
}

/// None where the cells are empty, off the globe, or the 0, 0 that exports write for none.
pub fn position(row: &Row) -> Result<Option<LatLon>, String> {
    let both = row.maybe(LAT, Row::number)?.zip(row.maybe(LON, Row::number)?);
    let at = both.map(|(lat, lon)| LatLon { lat, lon });
    Ok(at.filter(|at| at.is_on_earth() && (at.lat, at.lon) != (0.0, 0.0)))
}

pub fn of_stamp(Stamp { shown, offset }: Stamp) -> When {
    let seconds = shown.and_utc().timestamp();
    offset.map_or(When::Shown(seconds), |offset| When::Utc(seconds - i64::from(offset)))
}

/// None for an empty cell, and for the zeros that stand for an unknown date.
pub fn when(row: &Row, column: usize) -> Result<Option<When>, String> {
    let text = row.text(column);
    if row.lacks(column) || text.starts_with("0000") {
        return Ok(None);
    }
    // As a Unix time, a spreadsheet's count of days would fall on the first day of 1970.
    let serial =
        (text.len() > 6 && matches!(text.as_bytes()[5], b'.' | b',')).then(|| row.number(column));
    if let Some(Ok(days @ 30_000.0..80_000.0)) = serial {
        return Ok(Some(When::Shown(((days - SERIAL_1970) * f64::from(DAY)).round() as i64)));
    }
    row.stamp(column).map(|stamp| Some(of_stamp(stamp))).or_else(|fault| {
        // As Foursquare and Twitter write it.
        let moment = DateTime::parse_from_str(text, "%a %b %d %T %z %Y").map_err(|_| fault)?;
        Ok(Some(When::Utc(moment.timestamp())))
    })
}

/// From one column, or from a date beside a time of day.
pub fn time(row: &Row) -> Result<Option<When>, String> {
    let column = [TAKEN, TIME, DATE].into_iter().find(|&column| !row.text(column).is_empty());
    match column {
        Some(TIME) if !row.lacks(DATE) && sheet::clock(row.text(TIME)).is_some() => {
            let (day, clock) = (when(row, DATE)?, i64::from(row.clock(TIME)?));
            Ok(day.map(|day| When::Shown(day.seconds() + clock)))
        }
        Some(column) => when(row, column),
        None => Ok(None),
    }
}

/// Years, or a band such as `30-44`, which goes by its first year.
pub fn age(row: &Row, column: usize) -> Result<AgeBand, String> {
    let years = row.text(column).split(|c: char| !c.is_ascii_digit()).next();
    let years = years.and_then(|years| years.parse().ok());
    years.map(AgeBand::of).ok_or_else(|| row.refuse(column, "an age"))
}

pub fn party(row: &Row, column: usize) -> Result<PartyKind, String> {
    let is_it = |party: &PartyKind| party.name().eq_ignore_ascii_case(row.text(column));
    let party = PartyKind::ALL.into_iter().find(is_it);
    party.ok_or_else(|| row.refuse(column, "solo, couple, family or friends"))
}

pub fn stars(row: &Row, column: usize) -> Result<f32, String> {
    let stars = Some(row.number(column)?).filter(|stars| (1.0..=5.0).contains(stars));
    stars.map(|stars| stars as f32).ok_or_else(|| row.refuse(column, "from 1 to 5"))
}
