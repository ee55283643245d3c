//! `flaneur plan`, as a script would call it.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use flaneur::city::{Basemap, CityFile};
use serde_json::{Value, json};

use crate::trips::*;

fn run(name: &str, request: &Value, options: &[&str]) -> Output {
    let [city, path] = ["flaneur", "json"]
        .map(|end| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.{end}")));
    fs::write(&city, CityFile::write(&old_town().city(), &Basemap::default())).unwrap();
    fs::write(&path, request.to_string()).unwrap();
    Command::new(env!("CARGO_BIN_EXE_flaneur"))
        .arg("plan")
        .args([city, path])
        .args(options)
        .output()
        .unwrap()
}

#[test]
fn json_is_one_value_with_the_documented_keys() {
    let request = json!({ "days": [full_day(MONDAY)], "mustSee": [NAVAL_MUSEUM], "modes": ["walk"], "seed": 1 });
    let plan: Value = serde_json::from_slice(&run("keys", &request, &["--json"]).stdout).unwrap();
    let has = |value: &Value, keys: &str| keys.split(' ').all(|key| value.get(key).is_some());
    let day = &plan["days"][0];
    assert!(has(day, "date finish return stops") && has(&day["return"], "mode metres"));
    assert!(has(
        &day["stops"][0],
        "id name lat lon category visit arrive begin leave openingHours leg"
    ));
    assert!(day["stops"][0]["leg"]["mode"] == "walk" && has(&plan["leftOut"][0], "id reason"));
}

#[test]
fn without_json_it_is_readable() {
    let request = json!({ "days": [full_day(MONDAY)] });
    let text = |options: &[&str]| String::from_utf8(run("text", &request, options).stdout).unwrap();
    assert!(
        text(&[]).contains("Monday 10 May 2027")
            && text(&["--solver", "greedy"]).contains("Cathedral (cathedral)")
    );
    assert!(
        text(&["--why-not", NAVAL_MUSEUM]).starts_with("Naval Museum: It is closed on Mondays.")
    );
    assert!(text(&["--format", "ics"]).starts_with("BEGIN:VCALENDAR"));
}

#[test]
fn failures_print_nothing_but_their_cause() {
    let good = json!({ "days": [full_day(MONDAY)] });
    let cases = [
        (&json!({ "day": [] }), ["--solver", "lns"], 1, "unknown field `day`"),
        (&good, ["--method", "oracle"], 1, "no method called \"oracle\""),
        (&good, ["--solver", "oracle"], 2, "no solver called \"oracle\""),
    ];
    for (request, options, code, cause) in cases {
        let output = run("failures", request, &options);
        assert!(output.stdout.is_empty() && output.status.code() == Some(code));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}
