//! A traveller's lists, applied to a city file.

use std::collections::BTreeMap;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::city::{Basemap, City, CityFile};
use crate::import::{Applied, Entry, ListError, Listed, PackOptions, PlaceList, Remark};
use crate::plan::{Request, wishes_for_list};
use crate::taste::Profile;
use crate::units::LatLon;
use crate::web::js::{Js, give, give_all, seconds, take};

/// Stands where a map's credit would.
const NO_STREETS: &str = "No street map: distances are estimates";

/// A list as the page keeps it.
#[derive(Deserialize, Tsify)]
pub struct KeptList {
    name: String,
    /// What `readList` gave.
    text: String,
    /// By the key of an unplaced entry, so that they outlast a new edition of the list.
    #[tsify(type = "Record<string, HandPin>")]
    pins: BTreeMap<String, HandPin>,
}

/// Where the user says an entry is.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HandPin {
    At(LatLon),
    Place(String),
}

#[derive(Serialize, Tsify)]
pub struct ListReport {
    entries: usize,
    /// Whether any entry has a position.
    located: bool,
    /// Of the places that the list names.
    ids: Vec<String>,
    added: usize,
    removed: usize,
    hotels: usize,
    unplaced: Vec<Unplaced>,
    remarks: Vec<Remark>,
}

#[derive(Serialize, Tsify)]
pub struct Unplaced {
    key: String,
    name: String,
    source: String,
    candidates: Vec<Candidate>,
}

#[derive(Serialize, Tsify)]
pub struct Candidate {
    id: String,
    name: String,
    lat: f64,
    lon: f64,
}

#[derive(Serialize, Tsify)]
pub struct ListWishes {
    request: Request,
    profile: Profile,
}

#[wasm_bindgen(js_name = checkListSize)]
pub fn check_list_size(length: f64) -> Result<(), JsError> {
    Ok(PlaceList::check_size(length as usize)?)
}

/// Reads a list in any format, and gives its stored, versioned form.
#[wasm_bindgen(js_name = readList)]
pub fn read_list(bytes: &[u8]) -> Result<String, JsError> {
    Ok(PlaceList::read(bytes)?.to_json())
}

/// Gives the corrected city file, and a report on each list. With no file, the first list is the city.
#[wasm_bindgen(js_name = applyLists, unchecked_return_type = "[Uint8Array, ListReport[]]")]
pub fn apply_lists(file: Option<Vec<u8>>, lists: Vec<Ts<KeptList>>) -> Result<Array, JsError> {
    let base = file.as_deref().map(CityFile::open).transpose()?;
    let mut city = base.as_ref().map(CityFile::city).transpose()?;
    let mut reports = Vec::new();
    for kept in &lists {
        let kept = take(kept)?;
        let list = kept.pinned()?;
        let (applied, changed) = match city.take() {
            Some(mut city) => (list.apply(&mut city), city),
            None => city_of(&list, kept.name)?,
        };
        reports.push(ListReport::new(&list, applied, &changed));
        city = Some(changed);
    }
    let city = city.ok_or(ListError::Empty)?;
    let file = match base {
        Some(base) => base.rewrite(&city),
        None => CityFile::write(&city, &Basemap::default()),
    };
    let reports: Array = give_all(&reports)?.iter().map(Ts::js_value).collect();
    Ok(Array::of2(&Uint8Array::from(file.as_slice()), &reports))
}

/// Wishes for a walk through the places `ids`. `now` is in Unix milliseconds.
#[wasm_bindgen(js_name = listWishes)]
pub fn list_wishes(
    file: &[u8],
    ids: Vec<String>,
    profile: Ts<Profile>,
    now: f64,
) -> Js<ListWishes> {
    let (request, profile) =
        wishes_for_list(&City::from_bytes(file)?, &ids, take(&profile)?, seconds(now));
    give(&ListWishes { request, profile })
}

fn city_of(list: &PlaceList, name: String) -> Result<(Applied, City), ListError> {
    let options = PackOptions { name: Some(name), ..PackOptions::default() };
    let (mut city, applied) = list.to_city(&options)?;
    city.meta.credit = NO_STREETS.to_owned();
    Ok((applied, city))
}

impl KeptList {
    fn pinned(&self) -> Result<PlaceList, ListError> {
        let mut list = PlaceList::from_json(&self.text)?;
        for entry in list.entries.iter_mut().filter(|_| !self.pins.is_empty()) {
            match self.pins.get(&entry.place_id()) {
                Some(HandPin::At(at)) => entry.at = Some(*at),
                // With a name or a position, the entry would rename or move the place.
                Some(HandPin::Place(id)) => {
                    (entry.id, entry.name, entry.at) = (Some(id.clone()), String::new(), None);
                }
                None => {}
            }
        }
        Ok(list)
    }
}

impl ListReport {
    fn new(list: &PlaceList, applied: Applied, city: &City) -> ListReport {
        let count = |is: fn(&Listed) -> bool| applied.outcomes.iter().filter(|one| is(one)).count();
        let places: BTreeMap<_, _> = city.places.iter().map(|place| (&place.id, place)).collect();
        let candidate = |id: &String| {
            let (name, LatLon { lat, lon }) = places.get(id).map(|it| (it.name.clone(), it.at))?;
            Some(Candidate { id: id.clone(), name, lat, lon })
        };
        let unplaced = |(entry, outcome): (&Entry, &Listed)| match outcome {
            Listed::Unplaced { candidates } => Some(Unplaced {
                key: entry.place_id(),
                name: entry.label(),
                source: entry.source.clone(),
                candidates: candidates.iter().filter_map(candidate).collect(),
            }),
            _ => None,
        };
        ListReport {
            entries: list.entries.len(),
            located: list.entries.iter().any(|entry| entry.at.is_some()),
            ids: applied.ids().into_iter().map(str::to_owned).collect(),
            added: count(|one| matches!(one, Listed::Added { .. })),
            removed: count(|one| matches!(one, Listed::Removed)),
            hotels: count(|one| matches!(one, Listed::Lodging)),
            unplaced: list.entries.iter().zip(&applied.outcomes).filter_map(unplaced).collect(),
            remarks: applied.remarks,
        }
    }
}
