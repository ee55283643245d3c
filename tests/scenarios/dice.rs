//! Seeded random wishes, in any city.

use flaneur::{
    city::Kind,
    plan::Request,
    units::{Clock, LatLon, LocalDate, MINUTE, Random},
};
use serde_json::{Value, json};

pub const KINDS: [Kind; 5] = [Kind::Museum, Kind::Church, Kind::Park, Kind::Square, Kind::Castle];

pub struct Dice {
    pub random: Random,
    /// The places that wishes name.
    pub ids: Vec<String>,
    /// Eight rows of eight, where days start and end.
    pub spots: Vec<LatLon>,
    /// Trips fall on the three days after it.
    pub eve: LocalDate,
}

impl Dice {
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())].clone()
    }

    pub fn waypoint(&mut self) -> Value {
        json!(self.spots[8 * self.random.below(8) + self.random.below(8)])
    }

    /// Gives an object each of the fields by chance.
    pub fn sprinkle<const N: usize>(
        &mut self,
        on: &mut Value,
        fields: [(&str, Value); N],
        chance: f32,
    ) {
        for (key, value) in fields.into_iter().filter(|_| self.random.chance(chance)) {
            on[key] = value;
        }
    }

    pub fn clock(&mut self, from_hour: i32, until_hour: i32) -> Clock {
        Clock(15 * MINUTE * self.random.between(4 * from_hour, 4 * until_hour))
    }

    pub fn place(&mut self) -> String {
        self.ids[self.random.below(self.ids.len())].clone()
    }

    pub fn category(&mut self) -> &'static str {
        self.pick(&KINDS).category().name()
    }

    fn day(&mut self, date: LocalDate) -> Value {
        let mut day =
            json!({ "date": date, "from": self.clock(9, 11), "until": self.clock(13, 17) });
        let [start, end] = [self.waypoint(), self.waypoint()];
        day["start"] = start;
        match self.random.below(3) {
            0 => day["end"] = end,
            1 => day["openEnd"] = json!(true),
            _ => {}
        }
        day
    }

    pub fn request(&mut self, most_days: usize, chance: f32) -> Request {
        let dates = &[1, 2, 3].map(|days| self.eve.plus_days(days))[self.random.below(2)..];
        let dates = &dates[..dates.len().min(1 + self.random.below(most_days))];
        let days: Vec<Value> = dates.iter().map(|&date| self.day(date)).collect();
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
        self.sprinkle(&mut request, wishes, chance);
        let mut request: Request = serde_json::from_value(request).unwrap();
        let wanted: Vec<String> = request.wanted().cloned().collect();
        request.never.retain(|id| !wanted.contains(id));
        request
    }
}
