//! Seeded random requests that mix all the wishes, against slow and obvious checks.
//! `FLANEUR_ROUNDS=20` makes twenty times as many.

use flaneur::{
    city::{Kind, Surface, Town, Wheelchair},
    plan::{Edit, Planner, Request, Trip},
    problem::{Problem, Tour},
    taste::Profile,
    units::{Clock, MINUTE, Random},
};
use serde_json::{Value, json};

use crate::trips::*;

const SIZE: u32 = 8;
const KINDS: [Kind; 5] = [Kind::Museum, Kind::Church, Kind::Park, Kind::Square, Kind::Castle];
const HOURS: [&str; 4] = ["Tu-Su 10:00-17:00", "09:00-12:00,14:00-18:00", "11:00-15:00", "24/7"];

fn rounds(usual: u64) -> u64 {
    usual * std::env::var("FLANEUR_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

struct Dice {
    random: Random,
    /// The town has this many sights, then two places to eat.
    sights: usize,
}

impl Dice {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())].clone()
    }

    fn spot(&mut self) -> (u32, u32) {
        (self.random.below(SIZE as usize) as u32, self.random.below(SIZE as usize) as u32)
    }

    fn clock(&mut self, from_hour: i32, until_hour: i32) -> Clock {
        Clock(15 * MINUTE * self.random.between(4 * from_hour, 4 * until_hour))
    }

    fn place(&mut self) -> String {
        format!("node/{}", 1 + self.random.below(self.sights + 2))
    }

    fn category(&mut self) -> &'static str {
        self.pick(&KINDS).category().name()
    }

    fn town(&mut self) -> Town {
        let mut town = Town::grid(SIZE, SIZE);
        town.join((3, 3), (3, 4), Surface::Steps);
        for number in 0..self.sights + 2 {
            let kind = if number < self.sights { self.pick(&KINDS) } else { Kind::Restaurant };
            let (column, row) = self.spot();
            let place = town.place(&format!("<{number}>"), kind, column, row);
            place.fame = self.random.between(5, 90) as u8;
            place.opening_hours = self.random.chance(0.6).then(|| self.pick(&HOURS).to_owned());
            place.price_cents = self.random.chance(0.4).then(|| self.pick(&[250, 800, 1500]));
            place.wheelchair = self.random.chance(0.1).then_some(Wheelchair::No);
        }
        town
    }

    fn day(&mut self, date: &str) -> Value {
        let mut day =
            json!({ "date": date, "from": self.clock(9, 11), "until": self.clock(13, 17) });
        let [start, end] = [self.spot(), self.spot()].map(|(column, row)| corner(column, row));
        day["start"] = start;
        match self.random.below(3) {
            0 => day["end"] = end,
            1 => day["openEnd"] = json!(true),
            _ => {}
        }
        day
    }

    fn request(&mut self, most_days: usize, chance: f32) -> Request {
        let dates = &[MONDAY, TUESDAY, WEDNESDAY][self.random.below(2)..];
        let dates = &dates[..dates.len().min(1 + self.random.below(most_days))];
        let days: Vec<Value> = dates.iter().map(|date| self.day(date)).collect();
        let step = |dice: &mut Dice| json!({ "anyOf": [dice.category(), dice.category()], "optional": dice.random.chance(0.3) });
        let wishes = [
            ("mustSee", json!([self.place(), self.place()])),
            ("never", json!([self.place()])),
            ("pins", json!([{ "place": self.place(), "date": self.pick(dates) }])),
            (
                "bookings",
                json!([{ "place": self.place(), "date": self.pick(dates), "at": self.clock(11, 14) }]),
            ),
            ("minutes", json!({ self.place(): self.random.between(5, 90) })),
            ("meals", json!([{ "from": "12:00", "until": self.clock(12, 14), "minutes": 40 }])),
            ("rests", json!([{ "from": "11:00", "until": self.clock(11, 14) }])),
            (
                "limits",
                json!([{ "category": self.category(), "least": self.random.below(2), "most": 1, "perDay": self.random.chance(0.5) }]),
            ),
            (
                "sequence",
                json!({ "steps": [step(self), step(self)], "only": self.random.chance(0.2) }),
            ),
            (
                "budget",
                json!({ self.pick(&["money", "moneyPerDay"]): self.random.between(5, 40), self.pick(&["metres", "metresPerDay"]): self.random.between(1600, 2600) * dates.len() as i32 }),
            ),
            ("interests", json!({ self.category(): self.random.below(6) })),
            ("access", json!(self.pick(&["noStairs", "wheelchair"]))),
            ("pace", json!(self.pick(&["relaxed", "brisk"]))),
            ("coverage", json!(true)),
            ("preferIndoors", json!(true)),
        ];
        let mut request = json!({ "days": days, "seed": self.random.bits() });
        for (key, wish) in wishes.into_iter().filter(|_| self.random.chance(chance)) {
            request[key] = wish;
        }
        let mut request: Request = serde_json::from_value(request).unwrap();
        let wanted: Vec<String> = request.wanted().cloned().collect();
        request.never.retain(|id| !wanted.contains(id));
        request
    }

    fn edit(&mut self, trip: &Trip) -> Edit {
        let keys: Vec<&str> =
            trip.itinerary.stops().map(|stop| stop.key.as_str()).chain(["none"]).collect();
        let (stop, place, day) =
            (self.pick(&keys), self.place(), self.random.below(trip.request.days.len()));
        let edits = [
            json!({ "type": "add", "place": place }),
            json!({ "type": "add", "place": place, "day": day, "outside": self.random.chance(0.3) }),
            json!({ "type": "remove", "stop": stop }),
            json!({ "type": "swap", "stop": stop, "place": place }),
            json!({ "type": "move", "stop": stop, "day": day, "position": self.random.below(5) }),
            json!({ "type": "move", "stop": stop, "day": day }),
            json!({ "type": "lock", "stop": stop, "locked": true }),
            json!({ "type": "book", "booking": { "place": place, "date": TUESDAY, "at": self.clock(10, 15) } }),
            json!({ "type": "dates", "first": self.pick(&[SUNDAY, TUESDAY]), "days": 1 + self.random.below(3) }),
            json!({ "type": "done", "stop": stop }),
            json!({ "type": "skip", "stop": stop }),
            json!({ "type": "late", "day": day, "minutes": 30 }),
            json!({ "type": "replan", "day": day, "now": self.clock(10, 13) }),
            json!({ "type": "another" }),
            json!({ "type": "fill" }),
        ];
        serde_json::from_value(self.pick(&edits)).unwrap()
    }
}

/// Tries every tour in which each visit meets some demand. No other visit can help, as no detour
/// is a short cut here.
fn can_meet_all(problem: &Problem, tour: &mut Tour, day: usize) -> bool {
    let review = problem.review(tour).unwrap();
    let is_lost = |unmet: &flaneur::problem::Unmet| unmet.route.is_some_and(|route| route < day);
    if review.unmet.is_empty() || !review.violations.is_empty() || review.unmet.iter().any(is_lost)
    {
        return review.unmet.is_empty() && review.violations.is_empty();
    }
    let open = review.unmet.iter().filter(|unmet| unmet.route.is_none_or(|route| route == day));
    let mut helpful: Vec<usize> =
        open.flat_map(|unmet| problem.sets[unmet.set].nodes.clone()).collect();
    helpful.sort_unstable();
    helpful.dedup();
    helpful.retain(|&node| tour.visits().all(|visited| visited != node));
    let extends = helpful.into_iter().any(|node| {
        tour.routes[day].push(node);
        let works = can_meet_all(problem, tour, day);
        tour.routes[day].pop();
        works
    });
    extends || (day + 1 < problem.routes.len() && can_meet_all(problem, tour, day + 1))
}

#[test]
fn the_default_agrees_with_brute_force_on_feasibility() {
    let (mut verdicts, mut wrong) = ([0, 0], Vec::new());
    for seed in 0..rounds(120) {
        let mut dice = Dice { random: Random::new(seed), sights: 6 };
        let (planner, request) = (Planner::new(dice.town().city()), dice.request(2, 0.45));
        let prepared = planner.prepare(&request, &Profile::default()).unwrap();
        let (problem, tours) =
            (&prepared.searches().problem, prepared.searches().run_all().unwrap());
        let plan = planner.finish(&prepared, &tours).unwrap().itinerary;
        let is_met = plan.left_out.is_empty()
            && plan.all_notes().all(|note| note.kind != flaneur::plan::NoteKind::Unmet);
        let is_hopeless = problem.sets.iter().any(|set| set.nodes.len() < set.least as usize);
        if is_met != (!is_hopeless && can_meet_all(problem, &mut Tour::bare(problem), 0)) {
            wrong.push(seed);
        }
        verdicts[usize::from(is_met)] += 1;
    }
    assert!(wrong.is_empty(), "seeds {wrong:?}");
    assert!(verdicts.iter().all(|&count| count >= 30), "{verdicts:?}");
}

#[test]
fn random_requests_and_edits_give_only_plans_that_hold() {
    for seed in 0..rounds(16) {
        println!("seed {seed}");
        let mut dice = Dice { random: Random::new(seed), sights: 22 };
        let mut tourist = Tourist::new(&dice.town(), json!(dice.request(3, 0.5)));
        for left_out in &tourist.plan().left_out {
            for remedy in &left_out.remedies {
                let plan = tourist.after(&remedy.edit).itinerary;
                assert!(
                    !plan.is_broken() && plan.stops().any(|stop| stop.id == left_out.id),
                    "{}",
                    remedy.text
                );
            }
        }
        for _ in 0..6 {
            let edit = dice.edit(&tourist.trip);
            println!("{edit:?}");
            match tourist.planner.apply(&tourist.trip, &edit) {
                Ok(trip) => tourist.trip = trip,
                Err(cause) => assert!(
                    ["behind you", "no stop", "cannot be locked"]
                        .iter()
                        .any(|c| cause.to_string().contains(c)),
                    "{cause}"
                ),
            }
            if !tourist.plan().is_broken() {
                verify(tourist.planner.city(), &tourist.trip);
            }
            let retimed = tourist.planner.apply(&tourist.trip, &Edit::Retime).unwrap();
            let text = |trip| flaneur::export::Format::Text.write(trip);
            assert_eq!(
                flaneur::plan::changes(&tourist.trip, &retimed),
                [],
                "{}{}",
                text(&tourist.trip),
                text(&retimed)
            );
        }
    }
}
