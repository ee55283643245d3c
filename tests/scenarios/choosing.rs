//! Choosing among cities, and turning a list into wishes.

use flaneur::{
    city::{Category, Kind, Place, Town},
    plan::{Planner, wishes_for_list},
    taste::{CityFacts, Destination, Interests, Profile, Topic, Traveller, rank},
    units::LatLon,
};

fn city_of(kind: Kind, facts: CityFacts) -> Destination {
    let place = Place::new("1", "The sight", LatLon { lat: 0.0, lon: 0.0 }, kind);
    Destination { places: vec![Place { minutes: 20, ..place }], facts }
}

fn codes(code: &str) -> Option<Vec<String>> {
    Some(vec![code.to_owned()])
}

#[test]
fn interests_choose_the_city() {
    let cities = [Kind::Museum, Kind::Park].map(|kind| city_of(kind, CityFacts::default()));
    for (liked, best) in [(Category::Museum, 0), (Category::Park, 1)] {
        let interests = Interests([(Topic::Category(liked), 5.0)].into());
        assert_eq!(rank(&cities, &Traveller { interests, ..Traveller::default() })[0].index, best);
    }
}

#[test]
fn language_cost_and_visas_count_only_where_they_are_given() {
    let unknown = CityFacts::default;
    let facts = [
        CityFacts { daily_cost: Some(200.0), ..unknown() },
        CityFacts { visa_free: codes("NZ"), ..unknown() },
        CityFacts { languages: codes("pt"), ..unknown() },
        CityFacts { languages: codes("EN"), daily_cost: Some(80.0), visa_free: codes("ca") },
        unknown(),
    ];
    let traveller = Traveller {
        languages: vec!["en".to_owned()],
        daily_budget: Some(100.0),
        passport: Some("CA".to_owned()),
        ..Traveller::default()
    };
    let ranking = rank(&facts.map(|facts| city_of(Kind::Museum, facts)), &traveller);
    let percents: Vec<_> =
        ranking.iter().map(|city| (city.index, (city.share * 100.0).round() as u8)).collect();
    assert_eq!(percents, [(3, 100), (4, 100), (2, 75), (1, 40), (0, 25)]);
}

#[test]
fn a_list_is_walked_whole_and_alone() {
    let mut city = Town::random(8, 60, 1).city();
    for place in &mut city.places {
        (place.opening_hours, place.minutes) = (Some("24/7".to_owned()), 60);
    }
    // Ten hours of visits need two days.
    let mut ids: Vec<String> = city.places.iter().take(10).map(|place| place.id.clone()).collect();
    let (request, profile) = wishes_for_list(&city, &ids, Profile::default(), 1_810_000_000);
    let days = Planner::new(city).plan(&request, &profile).unwrap().itinerary.days;
    let mut visited: Vec<_> =
        days.iter().flat_map(|day| &day.stops).map(|s| s.id.clone()).collect();
    visited.sort();
    ids.sort();
    assert_eq!((days.len(), visited), (2, ids));
}
