//! Leave-one-out: each outing of three places or more is hidden in turn, and asked for.

use std::{collections::BTreeMap, rc::Rc};

use serde::{Deserialize, Serialize};

use super::{Answer, Comparison, METRICS, MeanScore, MethodResult, RealTrip, answer, measure};
use crate::{
    methods::{self, Adviser, Extent, Method, Query},
    mining::{Archive, History, Outing, Past},
    plan::PlanError,
    solve::SolveError,
    taste::models,
    units::{DAY, Random},
};

const FEWEST_PLACES: usize = 3;
/// An outing with more is not asked for: it is somebody's whole year, run together.
pub const MOST_PLACES: usize = 100;
const LONGEST_BUDGET: i64 = 30 * DAY as i64;

#[derive(Debug, thiserror::Error)]
pub enum EvaluateError {
    #[error(
        "no trip has from {FEWEST_PLACES} to {MOST_PLACES} places, so there is nothing to predict"
    )]
    NoQueries,
    #[error(
        "the method {0} cannot be evaluated on visits: it needs streets, a timetable or a party"
    )]
    NotEvaluable(&'static str),
    #[error(transparent)]
    Method(#[from] PlanError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// What a method is told of a trip, besides its visitor, its ends and when it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "camelCase")]
pub enum QueryKind {
    /// How many places it has
    #[default]
    Length,
    /// How long it lasted
    Time,
    /// What its real route would take by the method's own model. This gives the route away in
    /// part, and serves only to compare with figures that were published so
    Cost,
}

impl QueryKind {
    pub fn name(self) -> &'static str {
        ["length", "time", "cost"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Protocol {
    /// Names, or `all`. If none is given, Flaneur's own.
    pub methods: Vec<String>,
    pub query: QueryKind,
    /// Asks for this many trips at most, drawn by lot. The others are still learned from.
    pub sample: Option<usize>,
    pub seed: u32,
}

impl Protocol {
    pub fn advisers(&self) -> Result<Vec<(&'static str, Adviser)>, EvaluateError> {
        let mut chosen = Vec::new();
        for name in &self.methods {
            if name.eq_ignore_ascii_case("all") {
                chosen.extend(Method::all().into_iter().filter(|method| method.adviser.is_some()));
            } else {
                chosen.push(Method::named(name)?);
            }
        }
        chosen.extend(chosen.is_empty().then_some(methods::DEFAULT));
        let mut advisers: Vec<(&str, Adviser)> = Vec::new();
        for Method { name, adviser, .. } in chosen {
            if advisers.iter().all(|(other, _)| *other != name) {
                advisers.push((name, adviser.ok_or(EvaluateError::NotEvaluable(name))?));
            }
        }
        Ok(advisers)
    }

    /// The outings to ask for, by index, each with all that a method is told of it.
    pub fn queries(&self, history: &History) -> Vec<(usize, Query)> {
        let query = |(index, outing): (usize, &Outing)| {
            let (route, span) = (outing.route(), outing.span());
            (FEWEST_PLACES..=MOST_PLACES).contains(&route.len()).then(|| {
                let seconds = (span.end() - span.start()).min(LONGEST_BUDGET);
                let extent = match self.query {
                    QueryKind::Length => Extent::Stops(route.len() - 2),
                    QueryKind::Time | QueryKind::Cost => Extent::Seconds(seconds as i32),
                };
                let (start, end, when) = (route[0], route[route.len() - 1], *span.start());
                let seed = u64::from(self.seed) << 32 | index as u64;
                (index, Query { visitor: Some(outing.visitor), start, end, extent, when, seed })
            })
        };
        let mut queries: Vec<_> = history.outings.iter().enumerate().filter_map(query).collect();
        Random::new(self.seed.into()).shuffle(&mut queries);
        queries.truncate(self.sample.unwrap_or(usize::MAX).max(1));
        queries.sort_by_key(|&(index, _)| index);
        queries
    }

    /// `progress` hears shares from 0 to 1.
    pub fn compare(
        &self,
        history: Rc<History>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Comparison, EvaluateError> {
        let (advisers, queries) = (self.advisers()?, self.queries(&history));
        if queries.is_empty() {
            return Err(EvaluateError::NoQueries);
        }
        let archive = Archive::new(Rc::clone(&history));
        let mut names = BTreeMap::new();
        let mut ids = |route: &[usize]| -> Vec<String> {
            let pois = route.iter().map(|&poi| &history.pois[poi]);
            pois.clone()
                .for_each(|poi| _ = names.entry(poi.id.clone()).or_insert_with(|| poi.label()));
            pois.map(|poi| poi.id.clone()).collect()
        };
        let (mut results, all) = (Vec::new(), advisers.len() * queries.len());
        for (name, adviser) in advisers {
            let (mut columns, mut routes) = (vec![Vec::new(); METRICS.len()], Vec::new());
            for (index, query) in &queries {
                let past = archive.without(*index);
                let query = &match self.query {
                    QueryKind::Cost => costed(past, query, adviser, &history.outings[*index]),
                    _ => query.clone(),
                };
                let given: Answer = answer(past, query, adviser(past, query))?;
                let values = measure(past, &history.outings[*index], &given);
                columns.iter_mut().zip(values).for_each(|(column, value)| column.extend(value));
                routes.push(ids(&given.route));
                let done = results.len() * queries.len() + routes.len();
                if done.is_multiple_of(all / 200 + 1) {
                    progress(done as f32 / all as f32);
                }
            }
            let score = |((key, _), column): (&(&str, _), &Vec<f64>)| {
                Some(((*key).to_owned(), MeanScore::of(column)?))
            };
            let scores = METRICS.iter().zip(&columns).filter_map(score).collect();
            let (method, f1) = (name.to_owned(), columns.swap_remove(0));
            results.push(MethodResult { method, scores, behind: None, routes, f1 });
        }
        let real = |(index, _): &(usize, Query)| {
            let outing = &history.outings[*index];
            RealTrip { id: outing.id.clone(), route: ids(&outing.route()) }
        };
        let (trips, simulated) = (queries.iter().map(real).collect(), history.simulated);
        Ok(Comparison { query: self.query, simulated, trips, names, results }.ranked())
    }
}

/// With a budget that the real route just fits, though each walk and stay is rounded up.
fn costed(past: Past, query: &Query, adviser: Adviser, real: &Outing) -> Query {
    let stays = adviser(past, query).stays.unwrap_or_else(|| models::mean_stays(past));
    let route = real.route();
    let seconds =
        query.seconds(past, &stays, &route[1..route.len() - 1]) + 2.0 * route.len() as f64;
    Query { extent: Extent::Seconds(seconds.min(LONGEST_BUDGET as f64) as i32), ..query.clone() }
}
