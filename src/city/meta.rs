//! What is true of a city as a whole.

use chrono::{Months, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Bounds, Place, Zone};
use crate::units::LatLon;

/// Hours older than this are shown with their date.
const FRESH_FOR: Months = Months::new(24);

/// City files hold it as JSON, so a field added later must have a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    pub name: String,
    pub bounds: Bounds,
    /// The heart of the sights: where a day starts unless the traveller says otherwise.
    pub centre: LatLon,
    /// The name of the square or street at `centre`.
    pub centre_name: String,
    pub zone: Zone,
    /// ISO 3166-1, such as `PT`.
    pub country: Option<String>,
    pub holidays: Holidays,
    /// When the map data was taken.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | undefined"))]
    pub data_date: Option<NaiveDate>,
    /// Plain text that must be shown with the map.
    pub credit: String,
}

/// The country's holidays, stored so that planning needs no tables for the rest of the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Holidays {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[]"))]
    pub public: Vec<NaiveDate>,
    /// Public holidays in only some of the country's regions.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[]"))]
    pub regional: Vec<NaiveDate>,
}

impl Meta {
    /// The date of a place's own hours, if they are over two years old on `date`.
    pub fn old_hours(&self, place: &Place, date: NaiveDate) -> Option<NaiveDate> {
        place.opening_hours.as_ref().filter(|_| !place.hours_given)?;
        let checked = place.hours_date.or(self.data_date)?;
        (checked.checked_add_months(FRESH_FOR)? < date).then_some(checked)
    }
}
