//! Rain from Open-Meteo: what to ask, and what the reply means. The caller does the fetching.

use serde::{Deserialize, Serialize};

use super::{Moment, PlanError, Request, Shower};
use crate::{
    city::Meta,
    units::{Clock, HOUR, LocalDate},
};

pub const FORECAST_SERVICE: &str = "https://api.open-meteo.com/v1/forecast";
/// An hour is wet from this many millimetres, or from this chance in percent.
const WET_MILLIMETRES: f64 = 0.2;
const WET_PERCENT: f64 = 60.0;
const LARGEST_REPLY: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Forecast {
    /// For the request: its spells that were set by hand, and those of the forecast.
    pub rain: Vec<Shower>,
    /// The days of the trip that the forecast does not reach.
    pub unknown: Vec<LocalDate>,
}

#[derive(Deserialize)]
struct Reply {
    reason: Option<String>,
    hourly: Option<Hours>,
}

/// Each figure is for the hour that ends at its time.
#[derive(Deserialize)]
struct Hours {
    time: Vec<i64>,
    precipitation: Vec<Option<f64>>,
    #[serde(default)]
    precipitation_probability: Vec<Option<f64>>,
}

impl Forecast {
    /// The address to GET. It gives away only the city, to the nearest kilometre.
    pub fn address(service: &str, city: &Meta) -> String {
        let (lat, lon) = (city.centre.lat, city.centre.lon);
        format!(
            "{service}?latitude={lat:.2}&longitude={lon:.2}\
             &hourly=precipitation,precipitation_probability\
             &timeformat=unixtime&past_days=1&forecast_days=16"
        )
    }

    pub fn read(reply: &str, city: &Meta, request: &Request) -> Result<Forecast, PlanError> {
        let reply = (reply.len() <= LARGEST_REPLY).then(|| serde_json::from_str(reply).ok());
        let hours = match reply.flatten() {
            Some(Reply { hourly: Some(hours), .. }) => hours,
            Some(Reply { reason: Some(reason), .. }) => return Err(PlanError::Forecast(reason)),
            _ => return Err(PlanError::Forecast("its reply cannot be read".to_owned())),
        };
        let mut rain: Vec<Shower> = request.rain.iter().filter(|s| !s.forecast).cloned().collect();
        let mut unknown: Vec<LocalDate> = request.days.iter().map(|day| day.date).collect();
        for (index, (&end, &amount)) in hours.time.iter().zip(&hours.precipitation).enumerate() {
            let Moment { date, clock } = Moment::in_city(city, end.saturating_sub(HOUR.into()));
            let (Some(amount), Some(day)) = (amount, request.day_on(date)) else { continue };
            let until = Clock(clock.0 + HOUR);
            if until >= request.days[day].until.min(Clock(23 * HOUR)) {
                unknown.retain(|&other| other != date);
            }
            let chance = hours.precipitation_probability.get(index).copied().flatten();
            if amount < WET_MILLIMETRES && chance.unwrap_or(0.0) < WET_PERCENT {
                continue;
            }
            match rain.last_mut() {
                Some(last) if last.forecast && last.date == date && last.until >= clock => {
                    last.until = last.until.max(until);
                }
                _ => rain.push(Shower { date, from: clock, until, forecast: true }),
            }
        }
        Ok(Forecast { rain, unknown })
    }
}
