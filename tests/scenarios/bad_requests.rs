//! A bad request gets a message that names the cause.

use flaneur::{
    plan::{Planner, Request},
    taste::Profile,
};
use serde_json::{Value, json};

use crate::trips::*;

fn refusal(planner: &Planner, request: &str) -> String {
    let plan =
        Request::from_json(request).and_then(|request| planner.plan(&request, &Profile::default()));
    plan.map(drop).expect_err(request).to_string()
}

#[test]
fn bad_days_are_named() {
    let planner = Planner::new(old_town().city());
    let with = |key: &str, value: Value| {
        let mut day = full_day(TUESDAY);
        day[key] = value;
        json!([day])
    };
    let cases = [
        (json!([]), "0 days"),
        (json!(vec![full_day(TUESDAY); 22]), "22 days, and it needs from 1 to 21"),
        (json!([full_day(TUESDAY), full_day(TUESDAY)]), "2027-05-11 is in the trip twice"),
        (json!([full_day(TUESDAY), full_day(MONDAY)]), "in order"),
        (
            json!([day(MONDAY, "20:00", "03:00"), day(TUESDAY, "02:00", "09:00")]),
            "begins before 2027-05-10 ends",
        ),
        (json!([{ "date": TUESDAY, "from": "09:00" }]), "missing field `until`"),
        (with("date", json!("2027-02-30")), "\"2027-02-30\" is not a date"),
        (with("date", json!("11/05/2027")), "\"11/05/2027\" is not a date"),
        (with("from", json!("9am")), "\"9am\" is not a time"),
        (with("until", json!("08:00")), "must end after it begins"),
        (with("hotel", json!("Ritz")), "unknown field `hotel`"),
        (with("start", json!({ "lat": 46, "lon": 10 })), "the start of 2027-05-11 cannot be used"),
        (with("end", json!({ "lat": 95, "lon": 10 })), "the end of 2027-05-11 cannot be used"),
    ];
    for (days, cause) in cases {
        let message = refusal(&planner, &json!({ "days": days }).to_string());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn bad_wishes_are_named() {
    let planner = Planner::new(old_town().city());
    let cases = [
        (json!({ "mustsee": [] }), "unknown field `mustsee`"),
        (json!({ "mustSee": ["way/404"] }), "no place with the id \"way/404\""),
        (json!({ "mustSee": [ZOO], "never": [ZOO] }), "both wanted and ruled out"),
        (json!({ "interests": { "musuem": 5 } }), "\"musuem\" is not a category"),
        (json!({ "interests": { "park": 6 } }), "from 0 to 5"),
        (json!({ "travel": { "fare": -1 } }), "the fare is -1"),
        (json!({ "modes": ["zeppelin"] }), "zeppelin"),
        (json!({ "group": { "objective": "min" } }), "missing field `members`"),
        (json!({ "budget": { "money": -1 } }), "the money budget is -1"),
        (
            json!({ "limits": [{ "category": "art", "least": 3, "most": 2 }] }),
            "the least count for art",
        ),
        (json!({ "meals": [{ "from": "14:00", "until": "12:00" }] }), "the window of a meal"),
        (json!({ "places": [{ "id": "x", "name": "X" }] }), "needs a name, lat and lon"),
        (json!({ "places": [{ "id": ZOO, "openingHours": "when it suits" }] }), "when it suits"),
        (json!({ "sequence": { "steps": [{ "anyOf": ["art"], "after": [0] }] } }), "step 0"),
    ];
    for (mut request, cause) in cases {
        request["days"] = json!([full_day(TUESDAY)]);
        let message = refusal(&planner, &request.to_string());
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(&planner, "{\"days\": [").contains("line 1"));
}

#[test]
fn a_request_as_windows_saves_it_reads_the_same() {
    let clean = json!({ "days": [full_day(TUESDAY)] }).to_string();
    let typed = "\u{feff}{\r\n\"days\": [{\"date\": \"2027/5/11\", \"from\": \"9:00\", \"until\": \"18:00\"}]}\r\n";
    assert_eq!(Request::from_json(typed).unwrap(), Request::from_json(&clean).unwrap());
}
