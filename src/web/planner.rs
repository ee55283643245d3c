//! The planner, for the page's planning worker and for the npm package.

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::card::PlaceCard;
use super::js::{Js, JsList, give, give_all, json, seconds, take};
use crate::city::{Activity, City, Crowds, Found, Queues, Search};
use crate::export::read_link;
use crate::plan::{
    Edit, FORECAST_SERVICE, Flag, Forecast, Itinerary, LeftOut, Moment, Planner, Prepared, Request,
    Searches, Suggestion, Trip, changes,
};
use crate::problem::Tour;
use crate::solve::Solver;
use crate::taste::Profile;
use crate::units::LocalDate;

const MOST_FOUND: usize = 30;
const MOST_SUGGESTED: usize = 12;

/// Plans trips in one city. Call `free()` when done with it.
#[wasm_bindgen]
pub struct CityPlanner {
    pub(super) planner: Planner,
    /// Of places alone, and of places and spots. Each is built when first used.
    indexes: [Option<Search>; 2],
    /// The trip being edited, and the problem whose searches are under way.
    pending: Option<(Trip, Prepared)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CitySummary {
    name: String,
    credit: String,
    data_date: Option<LocalDate>,
    /// Those that its reviews tell of, with their labels.
    activities: Vec<(Activity, &'static str)>,
    has_queues: bool,
    has_crowds: bool,
}

#[derive(Serialize, Tsify)]
pub struct Outcome {
    trip: Trip,
    /// What changed, in sentences.
    changes: Vec<String>,
}

#[wasm_bindgen]
impl CityPlanner {
    /// Takes the bytes of a `.flaneur` file.
    #[wasm_bindgen(constructor)]
    pub fn new(city_file: &[u8]) -> Result<CityPlanner, JsError> {
        #[cfg(feature = "import")]
        let planner = crate::methods::planner(City::from_bytes(city_file)?);
        #[cfg(not(feature = "import"))]
        let planner = Planner::new(City::from_bytes(city_file)?);
        Ok(CityPlanner { planner, indexes: [None, None], pending: None })
    }

    pub fn summary(&self) -> Js<CitySummary> {
        let meta = &self.planner.city().meta;
        let (name, credit) = (meta.name.clone(), meta.credit.clone());
        let parts = &self.planner.city().parts;
        let (has_queues, has_crowds) = (parts.has::<Queues>(), parts.has::<Crowds>());
        let activities = self.planner.activities().into_iter().map(|a| (a, a.label())).collect();
        give(&CitySummary {
            activities,
            name,
            credit,
            data_date: meta.data_date.map(LocalDate),
            has_queues,
            has_crowds,
        })
    }

    /// What `flaneur plan --json` prints.
    pub fn plan(&self, request: Ts<Request>) -> Js<Itinerary> {
        give(&self.trip_for(&request, &Profile::default())?.itinerary)
    }

    /// A plan together with its wishes, which is what `edit` takes.
    #[wasm_bindgen(js_name = planTrip)]
    pub fn plan_trip(&self, request: Ts<Request>, profile: Option<Ts<Profile>>) -> Js<Trip> {
        let profile = profile.as_ref().map(take).transpose()?.unwrap_or_default();
        give(&self.trip_for(&request, &profile)?)
    }

    pub fn edit(&self, trip: Ts<Trip>, edit: Ts<Edit>) -> Js<Trip> {
        give(&self.planner.apply(&take(&trip)?, &take(&edit)?)?)
    }

    /// Starts an edit whose searches run elsewhere. Gives what `search` takes, and their number.
    #[wasm_bindgen(unchecked_return_type = "[Uint8Array, number]")]
    pub fn begin(
        &mut self,
        trip: Ts<Trip>,
        edit: Ts<Edit>,
        solver: Option<String>,
    ) -> Result<Array, JsError> {
        let solver = solver.as_deref().map(str::parse::<Solver>).transpose()?;
        self.planner.set_solver(solver.unwrap_or_default());
        let trip = take(&trip)?;
        let prepared = self.planner.prepare_edit(&trip, &take(&edit)?)?;
        let problem = Uint8Array::from(postcard::to_vec(prepared.searches())?.as_slice());
        let count = prepared.searches().count;
        self.pending = Some((trip, prepared));
        Ok(Array::of2(&problem, &count.into()))
    }

    /// Ends the edit last begun, given the result of each search in order.
    pub fn finish(&mut self, tours: Vec<Uint8Array>) -> Js<Outcome> {
        let (old, prepared) =
            self.pending.take().ok_or_else(|| JsError::new("no edit was begun"))?;
        let tours = tours.iter().map(|tour| postcard::from_bytes(&tour.to_vec()));
        let trip = self.planner.finish(&prepared, &tours.collect::<Result<Vec<Tour>, _>>()?)?;
        let changes = changes(&old, &trip).into_iter().map(|change| change.text).collect();
        give(&Outcome { trip, changes })
    }

    /// A trip for the day after `now`, in Unix milliseconds, with nothing planned yet.
    #[wasm_bindgen(js_name = blankTrip)]
    pub fn blank_trip(&self, profile: Ts<Profile>, now: f64) -> Js<Trip> {
        let request = Request::default_for(&self.planner.city().meta, seconds(now));
        give(&Trip { request, profile: take(&profile)?, ..Trip::default() })
    }

    /// What the city's clocks show at `now`, in Unix milliseconds.
    pub fn moment(&self, now: f64) -> Js<Moment> {
        give(&Moment::in_city(&self.planner.city().meta, seconds(now)))
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) -> Js<Trip> {
        give(&self.planner.open(&read_link(fragment)?)?)
    }

    /// What no longer holds of a saved trip.
    pub fn recheck(&self, trip: Ts<Trip>) -> JsList<Flag> {
        give_all(&self.planner.recheck(&take(&trip)?))
    }

    #[wasm_bindgen(js_name = whyNot)]
    pub fn why_not(&self, trip: Ts<Trip>, place: &str) -> Js<LeftOut> {
        give(&self.planner.why_not(&take(&trip)?, place)?)
    }

    /// The best next stops of a day.
    pub fn suggest(&self, trip: Ts<Trip>, day: usize) -> JsList<Suggestion> {
        give_all(&self.planner.suggest(&take(&trip)?, day, MOST_SUGGESTED)?)
    }

    /// What lies round a stop, and what going there would cost.
    pub fn near(&self, trip: Ts<Trip>, stop: &str, metres: u16) -> JsList<Suggestion> {
        give_all(&self.planner.near(&take(&trip)?, stop, metres.into())?)
    }

    /// Places by name. With `spots`, hotels, stations and streets too.
    pub fn find(&mut self, text: &str, spots: bool) -> JsList<Found> {
        let city = self.planner.city();
        let build = || Search::new(&city.places, if spots { &city.spots } else { &[] });
        give_all(&self.indexes[usize::from(spots)].get_or_insert_with(build).find(text, MOST_FOUND))
    }

    /// The facts about a place, on one day of a trip.
    pub fn card(&self, trip: Ts<Trip>, place: &str, day: usize) -> Js<PlaceCard> {
        give(&PlaceCard::new(&self.planner, &take(&trip)?, place, day)?)
    }

    /// The address to GET for a forecast. `service` replaces Open-Meteo's own.
    #[wasm_bindgen(js_name = forecastAddress)]
    pub fn forecast_address(&self, service: Option<String>) -> String {
        Forecast::address(service.as_deref().unwrap_or(FORECAST_SERVICE), &self.planner.city().meta)
    }

    /// The rain of a request's days, from the body of the reply.
    #[wasm_bindgen(js_name = readForecast)]
    pub fn read_forecast(&self, request: Ts<Request>, reply: &str) -> Js<Forecast> {
        give(&Forecast::read(reply, &self.planner.city().meta, &take(&request)?)?)
    }

    /// The name of each place, or its id if the map no longer has it.
    pub fn names(&self, trip: Ts<Trip>, ids: Vec<String>) -> Result<Vec<String>, JsError> {
        let trip = take(&trip)?;
        let language = trip.profile.language.as_deref().unwrap_or("?");
        let name = |id: String| {
            self.planner.place(&trip, &id).map_or(id, |place| place.name_in(language).to_owned())
        };
        Ok(ids.into_iter().map(name).collect())
    }

    fn trip_for(&self, request: &Ts<Request>, profile: &Profile) -> Result<Trip, JsError> {
        let request = Request::from_json(&json(&request.js_value())?)?;
        Ok(self.planner.plan(&request, profile)?)
    }
}

/// Runs one search of a problem from `CityPlanner.begin`. It needs no city.
#[wasm_bindgen]
pub fn search(problem: &[u8], index: u32) -> Result<Vec<u8>, JsError> {
    let searches: Searches = postcard::from_bytes(problem)?;
    Ok(postcard::to_vec(&searches.run(index)?)?)
}
