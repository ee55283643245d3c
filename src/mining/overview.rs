//! A mined data set as its owner looks it over. Unlike a city's figures, it hides no small count.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{MineReport, Mined, Poi, prefix_span};

const MOST_SEQUENCES: usize = 200;
const LONGEST_SEQUENCE: usize = 6;
const MOST_FLOWS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub report: MineReport,
    /// Each kind of row that was left out, in words, with its number.
    pub set_aside: Vec<(String, usize)>,
    pub remarks: Vec<String>,
    /// Those with a visit, the most visited first.
    pub places: Vec<PlaceOverview>,
    /// The most made moves from one place straight to another.
    pub flows: Vec<Flow>,
    /// The most frequent first.
    pub sequences: Vec<FrequentSequence>,
    /// Visitors to places by month, from January.
    pub by_month: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlaceOverview {
    pub id: String,
    pub name: String,
    pub lat: f64,
    pub lon: f64,
    pub discovered: bool,
    pub visitors: u32,
    /// The median of the visits that have a length.
    pub minutes: Option<u16>,
}

/// Its ends are indices into the overview's places.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Flow {
    pub from: usize,
    pub to: usize,
    pub visitors: u32,
    /// The median time between leaving and arriving.
    pub minutes: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FrequentSequence {
    /// Indices into the overview's places. Others may come between them.
    pub places: Vec<usize>,
    pub trips: usize,
}

impl Mined {
    pub fn overview(&self) -> Overview {
        let Mined { history, report, .. } = self;
        let ids: Vec<_> = history.pois.iter().map(|poi| Some(poi.id.as_str())).collect();
        let figures = history.figures(&ids, 1);
        let pois: BTreeMap<&str, &Poi> = history.pois.iter().map(|poi| (&*poi.id, poi)).collect();
        let ranks: BTreeMap<&str, usize> = figures.places.iter().map(|p| &*p.id).zip(0..).collect();
        let places = figures.places.iter().map(|own| {
            let poi = pois[&*own.id];
            PlaceOverview {
                id: own.id.clone(),
                name: poi.label(),
                lat: poi.at.lat,
                lon: poi.at.lon,
                discovered: poi.is_discovered(),
                visitors: own.visitors,
                minutes: own.minutes.map(|[median, _]| median),
            }
        });
        let flows = figures.moves.iter().take(MOST_FLOWS).map(|step| Flow {
            from: step.from as usize,
            to: step.to as usize,
            visitors: step.visitors,
            minutes: step.minutes,
        });
        let patterns = prefix_span(&history.sequences(), 2, LONGEST_SEQUENCE, MOST_SEQUENCES);
        let sequences = patterns.into_iter().map(|pattern| FrequentSequence {
            places: pattern.items.iter().map(|&poi| ranks[&*history.pois[poi].id]).collect(),
            trips: pattern.support,
        });
        Overview {
            report: report.clone(),
            set_aside: report.set_aside(),
            remarks: report.remarks(),
            places: places.collect(),
            flows: flows.collect(),
            sequences: sequences.collect(),
            by_month: figures.months.to_vec(),
        }
    }
}
