//! What makes a day good beyond the sum of its sights: variety, little walking, no rush and no
//! idle hours. All is measured in the model's unit, the score of a marginal stop.

use super::{
    model::Model,
    offer::{Offer, Role},
    rules::Meaning,
};
use crate::{
    city::{Category, Kind},
    problem::{NodeSet, Scope},
    taste::Pace,
    units::{Arrange, HOUR, MINUTE, Score, Seconds},
};

/// A marginal stop is worth this much walking, besides the time that the walk takes.
const WALK_PER_UNIT: Seconds = 25 * MINUTE;
/// An empty day loses this many units: enough to fill it, and more where days must be balanced.
const FILLING: Score = 8;
const EVENNESS: Score = 20;
/// What the first, second, ... visit to one category in a day loses, as a percentage of the
/// category's typical score.
const SAME_CATEGORY: [Score; 8] = [0, 0, 10, 25, 45, 70, 95, 120];
/// The same for one kind, such as squares, on top of that.
const SAME_KIND: [Score; 6] = [0, 5, 20, 40, 55, 70];
const SAME_FOOD: [Score; 4] = [0, 100, 250, 1000];
/// Statues and plaques cost no time, so only this keeps a day from filling with them.
const TRIFLES: [Score; 5] = [0, 0, 30, 70, 150];
const TRIFLE_SECONDS: Seconds = 5 * MINUTE;
/// Where the sights are too few to fill the days, what the first stops of each day gain.
const FIRST_STOPS: [Score; 10] = [500, 320, 240, 190, 150, 115, 85, 60, 40, 20];
/// What a stop past the last of a day loses: more than any sight is worth.
const TOO_MANY: Score = 2_000_000;

impl Model {
    pub fn add_variety(&mut self) {
        self.problem.objective.travel_price =
            (i64::from(self.unit) * 1000 / i64::from(WALK_PER_UNIT)).max(1) as Score;
        let units = if self.brief.frames.len() > 1 { EVENNESS } else { FILLING };
        self.problem.objective.evenness = self.unit.saturating_mul(units);
        for &category in Category::ALL {
            let losses = if category == Category::Food { &SAME_FOOD[..] } else { &SAME_CATEGORY };
            self.diminish(losses, |kind, _| kind.category() == category);
            for same in category.kinds().filter(|_| category.kinds().count() > 1) {
                self.diminish(&SAME_KIND, |kind, _| kind == same);
            }
        }
        self.diminish(&TRIFLES, |_, seconds| seconds <= TRIFLE_SECONDS);
        let stops = self.nodes_where(|offer| offer.role != Role::Passing);
        let days = self.brief.frames.len();
        let is_scarce = days > 1 && self.leading.len() < FIRST_STOPS.len() * days;
        for day in 0..days {
            let first = |earlier: usize| self.unit * FIRST_STOPS.get(earlier).unwrap_or(&0) / 100;
            let bonus = |earlier| if is_scarce { first(earlier) } else { 0 };
            let mut bonuses: Vec<Score> = (0..self.most_stops(day)).map(bonus).collect();
            bonuses.push(-TOO_MANY);
            let set = NodeSet {
                nodes: stops.clone(),
                scope: Scope::Route(day),
                bonuses,
                ..NodeSet::default()
            };
            self.add_set(Meaning::Stops, set);
        }
    }

    /// Eighteen in nine hours at a normal pace, and never fewer than the day has already.
    pub fn most_stops(&self, day: usize) -> usize {
        let frame = &self.brief.frames[day];
        let tenths_an_hour = match self.brief.taste.pace {
            Pace::Relaxed => 11,
            Pace::Normal => 17,
            Pace::Brisk => 21,
        };
        let usual = 3 + (frame.until - frame.from) * tenths_an_hour / (10 * HOUR);
        (usual as usize).max(self.standing.routes[day].len())
    }

    /// The score of the third best of some nodes, for each day of the trip.
    fn typical_score(&self, nodes: &[usize]) -> Score {
        let mut scores: Vec<Score> =
            nodes.iter().map(|&node| self.offers[node].node.score).collect();
        scores.arrange(|&score| -f64::from(score));
        let third = scores.get(3 * self.brief.frames.len() - 1).or(scores.last());
        third.map_or(self.unit, |&score| score.max(self.unit))
    }

    /// The keener the traveller on these places, the more slowly they pall.
    fn diminish(&mut self, losses: &[Score], belongs: impl Fn(Kind, Seconds) -> bool) {
        let kind = |offer: &Offer| self.brief.places[offer.place].kind;
        let is_visit = |offer: &Offer| offer.role.is_sight() || offer.role == Role::Outside;
        let length = |offer: &Offer| self.brief.places[offer.place].visit_seconds();
        let nodes =
            self.nodes_where(|offer| is_visit(offer) && belongs(kind(offer), length(offer)));
        if nodes.len() <= losses.iter().take_while(|&&loss| loss == 0).count()
            || self.is_theme_park()
        {
            return;
        }
        let weights = nodes.iter().map(|&node| self.brief.taste.weight(kind(&self.offers[node])));
        let keenness = weights.fold(1.0, f64::max).sqrt();
        let typical = f64::from(self.typical_score(&nodes));
        let bonus = |&loss: &Score| -(typical * f64::from(loss) / 100.0 / keenness) as Score;
        let bonuses = match self.brief.request.group {
            Some(_) => self.capped(losses, &nodes),
            None => losses.iter().map(bonus).collect(),
        };
        self.add_set(
            Meaning::Variety,
            NodeSet { nodes, scope: Scope::EachRoute, bonuses, ..NodeSet::default() },
        );
    }
}
