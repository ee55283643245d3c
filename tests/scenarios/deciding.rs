//! Companions who join by link, and the decision table.

use flaneur::{
    city::Category,
    export::write_link,
    group::{
        Compromise, Invitation, Opinion, decision_table, join, read_companion,
        write_companion_file, write_companion_link,
    },
    plan::Companion,
    taste::Topic,
    units::Random,
};
use serde_json::json;

use crate::{party::only, trips::*};

fn opinions(given: &[(f64, f64)]) -> Vec<Opinion> {
    given.iter().map(|&(stars, cares)| Opinion { stars, cares, weight: 1.0 }).collect()
}

fn ana() -> Companion {
    let wishes =
        json!({ "name": "Ana", "interests": { "park": 5 }, "access": "noStairs", "never": [ZOO] });
    serde_json::from_value(wishes).unwrap()
}

#[test]
fn the_four_rules_on_a_case_worked_by_hand() {
    // The says are 1/8, 2/8 and 5/8.
    let three = opinions(&[(0.0, 1.0), (1.0, 2.0), (5.0, 5.0)]);
    assert_eq!(Compromise::Average.settle(&three, 0.0), 27.0 / 8.0);
    assert_eq!(Compromise::Median.settle(&three, 0.0), 5.0);
    assert_eq!(
        [0.1, 0.2, 0.4].map(|draw| Compromise::Random.settle(&three, draw)),
        [0.0, 1.0, 5.0]
    );
    // The median of 0, 1 and 5 with the phantoms 0, 5/3, 10/3 and 5.
    assert!((Compromise::StrategyProof.settle(&three, 0.0) - 5.0 / 3.0).abs() < 1e-9);
    assert_eq!(Compromise::Median.settle(&opinions(&[(1.0, 0.0), (4.0, 0.0)]), 0.0), 2.5);
    for rule in Compromise::ALL {
        assert!((rule.settle(&opinions(&[(4.0, 1.0); 3]), 0.99) - 4.0).abs() < 1e-9);
    }
}

/// How often a member brings the proposal nearer to their true stars by lying about them or about
/// how much they care.
fn lies_that_pay(rule: Compromise) -> usize {
    let (mut random, mut paying) = (Random::new(1), 0);
    for _ in 0..500 {
        let size = 1 + random.below(7);
        let honest = |_| Opinion {
            stars: random.below(11) as f64 / 2.0,
            cares: random.below(6) as f64,
            weight: 1.0 + random.below(3) as f64,
        };
        let honest: Vec<Opinion> = (0..size).map(honest).collect();
        for liar in 0..size {
            let regret = |told: &[Opinion]| (rule.settle(told, 0.5) - honest[liar].stars).abs();
            for (halves, cares) in (0..=10).flat_map(|halves| [(halves, 0.0), (halves, 5.0)]) {
                let mut told = honest.clone();
                (told[liar].stars, told[liar].cares) = (f64::from(halves) / 2.0, cares);
                paying += usize::from(regret(&told) < regret(&honest) - 1e-9);
            }
        }
    }
    paying
}

#[test]
fn no_lie_pays_under_the_strategy_proof_rule_alone() {
    assert_eq!(Compromise::ALL.map(|rule| lies_that_pay(rule) == 0), [false, false, false, true]);
}

#[test]
fn an_accepted_compromise_shapes_the_plan_and_lapses_with_new_ratings() {
    let members = json!([only("A", "museum"), only("B", "museum"), only("C", "park")]);
    let request =
        json!({ "days": [full_day(TUESDAY)], "group": { "objective": "min", "members": members } });
    let mut tourist = Tourist::new(&old_town(), request);
    assert!(tourist.count(Category::Park) > 0);
    let median = decision_table(&tourist.trip).unwrap().proposals[1].clone();
    let mut request = tourist.trip.request.clone();
    let party = request.group.as_mut().unwrap();
    party.members[1].accepts.push(median.key);
    party.agreed = median.interests;
    tourist.edit(json!({ "type": "wishes", "request": request, "profile": {} }));
    assert!(tourist.count(Category::Park) == 0 && tourist.plan().members[2].satisfaction == 0.0);
    let median = &decision_table(&tourist.trip).unwrap().proposals[1];
    assert!(median.applied && median.accepted_by == ["B"]);

    let first = &mut tourist.trip.request.group.as_mut().unwrap().members[0];
    first.interests.0.insert(Topic::Category(Category::Park), 4.0);
    assert!(decision_table(&tourist.trip).unwrap().proposals[1].accepted_by.is_empty());
}

#[test]
fn a_reply_joins_once_and_cannot_set_its_own_weight() {
    let mut trip = Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)] })).trip;
    let invitation = Invitation::read(&Invitation::to(&trip).write().unwrap()).unwrap();
    assert!(invitation.places.iter().any(|place| place.id == CATHEDRAL));
    let pushy = Companion { weight: Some(100.0), organiser: true, ..ana() };
    let link = write_companion_link(&pushy).unwrap();
    let wrapped = format!("https://example.org/?a=b#companion={}\r\n{}", &link[..30], &link[30..]);
    for reply in [link, wrapped, write_companion_file(&pushy).unwrap()] {
        trip.request.group = Some(join(&trip, read_companion(&reply).unwrap()).unwrap());
        let members = &trip.request.group.as_ref().unwrap().members;
        assert!(members[0].organiser && members[1..] == [ana()]);
    }
}

#[test]
fn a_damaged_or_foreign_reply_is_refused_as_such() {
    let trip = Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)] })).trip;
    let (link, file) =
        (write_companion_link(&ana()).unwrap(), write_companion_file(&ana()).unwrap());
    assert!((0..link.len()).all(|length| read_companion(&link[..length]).is_err()));
    for (reply, cause) in [
        (link[..link.len() - 9].to_owned(), "this companion's reply is damaged"),
        (file.replace("Ana", "Anna"), "checksum does not match"),
        (link.replacen("1.", "2.", 1), "newer Flaneur"),
        (file.replace("\"version\":1", "\"version\":2"), "newer Flaneur"),
        (Invitation::to(&trip).write().unwrap(), "not a Flaneur companion's reply"),
        (write_link(&trip).unwrap(), "companion's reply"),
        ("x".repeat(100_000), "larger than the limit"),
    ] {
        let error = read_companion(&reply).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_first_formats_still_open() {
    assert_eq!(read_companion(include_str!("../samples/companion-1.txt")).unwrap(), ana());
    assert_eq!(read_companion(include_str!("../samples/companion-1.json")).unwrap(), ana());
    let invitation = Invitation::read(include_str!("../samples/invitation-1.txt")).unwrap();
    assert_eq!(invitation.places[0].name, "Little Zoo");
}
