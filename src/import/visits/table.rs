//! Tables of places, photos, check-ins, trips, ratings and visitors, told apart by their columns.

use rustc_hash::FxHashMap;

use super::{MOST_ROWS, VisitsError, columns::*, tracks};
use crate::{
    import::sheet::{Row, Sheet, SheetError},
    mining::{Evidence, Poi, Rating, Sighting, When},
    units::{DAY, LatLon},
};

/// An upload may seem this much earlier than its photo, since the camera's zone is unknown.
const ZONE_SLACK: i64 = DAY as i64;
/// Two rows with one id must be this close to be one place.
const SAME_PLACE_METRES: f64 = 250.0;

pub fn read(evidence: &mut Evidence, owner: &str, bytes: &[u8]) -> Result<(), VisitsError> {
    let sheet = Sheet::open(bytes, &ALL)?;
    let any = |columns: &[usize]| columns.iter().any(|&column| sheet.has(column));
    let (is_located, is_timed) = (sheet.has(LAT) && sheet.has(LON), any(&[TAKEN, TIME, DATE]));
    let is_of_photos = any(&[TAKEN, PHOTO_ID, UPLOADED, TAGS]);
    if is_located && (sheet.has(CLUSTER) || !is_timed && !sheet.has(USER) && any(&[POI, ID, NAME]))
    {
        let id =
            [CLUSTER, POI, ID, NAME].into_iter().find(|&column| sheet.has(column)).unwrap_or(POI);
        Ok(list(&mut evidence.pois, &sheet, id)?)
    } else if is_located
        && is_timed
        && !is_of_photos
        && !sheet.has(POI)
        && (any(&[TRACK, INSTRUMENT]) || !sheet.has(USER))
    {
        evidence.tracks.extend(tracks::from_sheet(&sheet)?);
        Ok(())
    } else if is_timed && (is_located || sheet.has(POI)) {
        // Growing by doubling would leave as much again behind, which WebAssembly never gives back.
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
        evidence.sightings.reserve(lines.min(MOST_ROWS));
        Ok(each(&sheet, |row| {
            let visitor = visitor(evidence, row, if sheet.has(USER) { "" } else { owner })?;
            let sighting = sighting(evidence, row, visitor)?;
            evidence.sightings.push(Sighting {
                photos: if sheet.has(END) { sighting.photos } else { is_of_photos.into() },
                ..sighting
            });
            Ok(())
        })?)
    } else if sheet.has(USER) && (any(&[AGE, PARTY]) || sheet.has(POI) && sheet.has(RATING)) {
        Ok(each(&sheet, |row| visitor(evidence, row, "").map(drop))?)
    } else {
        Err(VisitsError::Foreign)
    }
}

/// The row's visitor, after noting what the row says of them.
fn visitor(evidence: &mut Evidence, row: &Row, otherwise: &str) -> Result<u32, String> {
    let named = [id(row, USER), otherwise].into_iter().find(|id| !id.is_empty());
    let visitor = evidence.visitors.number(named.ok_or_else(|| row.refuse(USER, "an id"))?);
    let (age, party) = (row.maybe(AGE, age)?, row.maybe(PARTY, party)?);
    if age.is_some() || party.is_some() {
        let about = evidence.about(visitor);
        (about.age, about.party) = (age.or(about.age), party.or(about.party));
    }
    if !row.lacks(POI) {
        let (poi, stars) = (evidence.poi_ids.number(id(row, POI)), row.maybe(RATING, stars)?);
        evidence.ratings.extend(stars.map(|stars| Rating { visitor, poi, stars }));
    }
    Ok(visitor)
}

fn sighting(evidence: &mut Evidence, row: &Row, visitor: u32) -> Result<Sighting, String> {
    let (time, at) = (time(row)?, position(row)?);
    let since = |later: Option<When>| Some(later?.seconds() - time?.seconds());
    let given = |column: usize| (!row.lacks(column)).then(|| id(row, column));
    let seconds = since(when(row, END)?);
    let named = given(POI).map(|id| evidence.poi_ids.number(id));
    if let Some((number, at)) = named.zip(at) {
        evidence.venues.entry(number).or_insert_with(|| poi(row, id(row, POI), at));
    }
    Ok(Sighting {
        visitor,
        time,
        seconds: seconds.map(|seconds| seconds.clamp(0, u32::MAX.into()) as u32),
        photos: seconds.map_or(Ok(None), |_| row.maybe(PHOTOS, Row::count))?.unwrap_or(0),
        is_postdated: seconds.is_some_and(|seconds| seconds < 0)
            || since(when(row, UPLOADED)?).is_some_and(|wait| wait < -ZONE_SLACK),
        at: at.map(Into::into),
        poi: named,
        trip: given(TRIP).map(|id| evidence.trip_ids.number(id)),
        tags: given(TAGS).map(|tags| evidence.tags.number(tags)),
    })
}

fn list(pois: &mut Vec<Poi>, sheet: &Sheet, column: usize) -> Result<(), SheetError> {
    let mut known: FxHashMap<String, LatLon> =
        pois.iter().map(|poi| (poi.id.clone(), poi.at)).collect();
    each(sheet, |row| {
        let (id, at) = (id(row, column), row.position(LAT, LON)?);
        match known.insert(id.to_owned(), at) {
            _ if id.is_empty() => return Err(row.refuse(column, "an id")),
            Some(other) if other.metres_to(at) > SAME_PLACE_METRES => {
                return Err(format!(
                    "another place already has the id \"{id:.60}\": give one table of places"
                ));
            }
            Some(_) => {}
            None => pois.push(poi(row, id, at)),
        }
        Ok(())
    })
}

/// Of several names or categories in a cell, the first is taken.
fn poi(row: &Row, id: &str, at: LatLon) -> Poi {
    let first = |column: usize| row.text(column).split(';').next().unwrap_or("").trim();
    Poi { id: id.to_owned(), name: title(first(NAME)), at, category: first(CATEGORY).to_owned() }
}

/// Data sets name places as Wikipedia's addresses do: `Arthur%27s_Seat`.
fn title(name: &str) -> String {
    if name.contains(' ') {
        return name.to_owned();
    }
    let query = name.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    url::form_urlencoded::parse(query.as_bytes()).map(|(text, _)| text.replace('_', " ")).collect()
}
