//! What visits, reviews and the traveller's own past do to a plan.

use flaneur::{
    city::{Activity, Category, City, Kind, PlaceFigures, Reviews, Town, VisitFigures},
    export,
    import::{NamedFile, Supplement, visits::read_visits},
    mining::Evidence,
    plan::{Day, Edit, Planner, Request, Trip},
    taste::{
        Interests, Lesson, LessonSource, Profile, Topic, learn_from_friend, learn_from_travels,
    },
    units::{AgeBand, Clock, MINUTE, PartyKind},
};

use crate::mining::{photo_file, spread_town};

const PARK: &str = "node/1";
const GALLERY: &str = "node/2";

/// An hour has room for one of the two. Other things being equal, the gallery wins by its fame.
fn rivals() -> City {
    let mut town = Town::grid(3, 3);
    for (name, kind, column, fame) in
        [("Rose Park", Kind::Park, 0, 60), ("Gallery", Kind::Gallery, 2, 62)]
    {
        let place = town.place(name, kind, column, 1);
        (place.fame, place.minutes, place.opening_hours) = (fame, 40, Some("24/7".into()));
    }
    town.city()
}

fn plan(city: &City, profile: &Profile, date: &str, until: &str) -> Trip {
    let (from, until) = ("11:00".parse().unwrap(), until.parse().unwrap());
    let days = vec![Day { from, until, ..Day::usual(date.parse().unwrap()) }];
    Planner::new(city.clone()).plan(&Request { days, ..Request::default() }, profile).unwrap()
}

fn choice(city: &City, profile: &Profile, date: &str) -> String {
    plan(city, profile, date, "12:00").itinerary.stops().map(|stop| &*stop.id).collect()
}

fn chosen_by(profile: &Profile) -> String {
    choice(&rivals(), profile, "2027-05-11")
}

fn taught(lessons: impl IntoIterator<Item = Lesson>) -> Profile {
    let mut profile = Profile::default();
    lessons.into_iter().for_each(|lesson| profile.learn(lesson));
    profile
}

fn rating(stars: f32) -> Lesson {
    let lesson = Lesson::new(
        LessonSource::Rating,
        "Hyde Park",
        Topic::Kind(Kind::Park),
        Lesson::lean_of(stars),
    );
    Lesson { place: Some("way/9".into()), ..lesson }
}

#[test]
fn a_rating_elsewhere_changes_the_next_plan_until_it_is_undone() {
    let mut profile = taught([rating(1.0), rating(5.0)]);
    // The second replaces the first: 2 stars above neutral, against a first guess of two ratings.
    assert_eq!(
        (profile.lessons.len(), profile.leaning(Kind::Park, &profile.interests)),
        (1, 2.0 / 3.0)
    );
    let church = taught([Lesson { topic: Topic::Kind(Kind::Church), ..rating(5.0) }]);
    assert_eq!(
        [Kind::Chapel, Kind::Zoo].map(|kind| church.leaning(kind, &church.interests)),
        [0.4, 0.0]
    );
    assert_eq!(chosen_by(&profile), PARK);
    profile.lessons.clear();
    assert_eq!(chosen_by(&profile), GALLERY);
}

#[test]
fn a_removal_teaches_and_other_edits_do_not() {
    let (planner, trip) =
        (Planner::new(rivals()), plan(&rivals(), &Profile::default(), "2027-05-11", "12:00"));
    let lessons = |edit: Edit| planner.apply(&trip, &edit).unwrap().lessons_since(&trip);
    assert_eq!(lessons(Edit::Lock { stop: GALLERY.into(), locked: true }), []);
    assert_eq!(lessons(Edit::Done { stop: GALLERY.into(), now: None }), []);
    let removal = lessons(Edit::Remove { stop: GALLERY.into() });
    assert_eq!(removal.iter().map(Lesson::in_words).collect::<Vec<_>>(), ["You removed Gallery"]);
    assert_eq!(chosen_by(&taught(removal)), PARK);
}

#[test]
fn time_spent_lengthens_later_trips_and_a_link_keeps_only_that() {
    let (city, planner) = (rivals(), Planner::new(rivals()));
    let trip = plan(&city, &Profile::default(), "2027-05-11", "17:00");
    let stop = trip.itinerary.stops().find(|stop| stop.id == GALLERY).unwrap();
    let done = Edit::Done { stop: GALLERY.into(), now: Some(Clock(stop.begin.0 + 120 * MINUTE)) };
    let lessons = planner.apply(&trip, &done).unwrap().lessons_since(&trip);
    let profile =
        Profile { age: Some(AgeBand::From65), ..taught(lessons.into_iter().chain([rating(5.0)])) };
    let minutes =
        |trip: &Trip| trip.itinerary.stops().find(|stop| stop.id == GALLERY).unwrap().minutes;
    assert_eq!(minutes(&plan(&city, &profile, "2027-05-11", "17:00")), 40);
    // Three times as long, with a weight of a half against one: 40 minutes by the cube root of 3.
    let later = plan(&city, &profile, "2027-05-12", "17:00");
    assert_eq!(minutes(&later), 60);

    let opened =
        planner.open(&export::read_link(&export::write_link(&later).unwrap()).unwrap()).unwrap();
    let shared = export::write_profile(&opened.profile);
    assert_eq!(minutes(&opened), 60);
    assert!(
        ["Hyde", "way/9", GALLERY, "65+"].iter().all(|secret| !shared.contains(secret)),
        "{shared}"
    );
}

#[test]
fn a_cold_start_yields_to_stated_stars() {
    let stars = |category, stars| Interests([(Topic::Category(category), stars)].into());
    let friend = Profile { interests: stars(Category::Park, 5.0), ..Profile::default() };
    let family = Profile { party: Some(PartyKind::Family), ..Profile::default() };
    for profile in [family, taught(learn_from_friend("Friend", &friend))] {
        assert_eq!(chosen_by(&profile), PARK);
        let interests = stars(Category::Park, 3.0).overruled_by(&stars(Category::Art, 3.0));
        assert_eq!(chosen_by(&Profile { interests, ..profile }), GALLERY);
    }
    let museums = |age| {
        Profile { age: Some(age), ..Profile::default() }
            .leaning(Kind::Museum, &Interests::default())
    };
    assert!(museums(AgeBand::From18) < 0.0 && museums(AgeBand::From65) > 0.0);
}

#[test]
fn own_photos_teach_what_was_favoured_and_for_how_long() {
    let (city, mut evidence) = (spread_town().city(), Evidence::default());
    let parks = city.places.iter().filter(|place| place.kind == Kind::Park).map(|place| place.at);
    let abroad = flaneur::units::LatLon { lat: 60.0, lon: 25.0 };
    for (at, hour) in parks.chain([abroad]).zip(10..) {
        for minute in ["00", "50"] {
            let file = photo_file(at, &format!("2026:03:02 {hour}:{minute}:00"));
            read_visits(&mut evidence, "photo.jpg", &file).unwrap();
        }
    }
    let learned = learn_from_travels(&evidence, &[city]).unwrap();
    let words: Vec<String> = learned.lessons.iter().map(Lesson::in_words).collect();
    assert!(words.contains(
        &"Your days in Invented Town: a taste for parks and gardens, 200% of the usual time".into()
    ));
    assert!(
        words.contains(&"Your days in Invented Town: little taste for museums".into()),
        "{words:?}"
    );
    assert!(learned.remarks[1].contains("in no city on this device: 2"), "{:?}", learned.remarks);
}

fn with_figures(places: [(&str, u32, [u32; 12]); 2]) -> City {
    let months = std::array::from_fn(|month| places.iter().map(|place| place.2[month]).sum());
    let place = |(id, visitors, months): (&str, _, _)| PlaceFigures {
        id: id.into(),
        visitors,
        months,
        minutes: Some([20, 44]),
        ..PlaceFigures::default()
    };
    let mut city = rivals();
    city.parts.set(&VisitFigures {
        least: 5,
        places: places.map(place).into(),
        months,
        ..Default::default()
    });
    city
}

#[test]
fn popularity_lengths_and_seasons_reach_the_plan() {
    let nobody = Profile::default();
    let popular = with_figures([(PARK, 600, [50; 12]), (GALLERY, 120, [10; 12])]);
    let trip = plan(&popular, &nobody, "2027-05-11", "12:00");
    assert_eq!(
        trip.itinerary.stops().map(|stop| (&*stop.id, stop.minutes)).collect::<Vec<_>>(),
        [(PARK, 45)]
    );

    let summer = [5, 5, 5, 5, 95, 95, 95, 95, 95, 95, 5, 5];
    let seasonal = with_figures([(PARK, 600, summer), (GALLERY, 600, [50; 12])]);
    assert_eq!(choice(&seasonal, &nobody, "2027-07-13"), PARK);
    assert_eq!(choice(&seasonal, &nobody, "2027-01-12"), GALLERY);
    let park = seasonal.place(PARK).unwrap();
    let told =
        Planner::new(seasonal.clone()).reputation(park, "2027-07-13".parse().unwrap()).visits;
    assert_eq!(
        told,
        [
            "Number 1 in the city, with 600 visitors",
            "Half stay 20 minutes or more.",
            "In season in July."
        ]
    );
}

fn with_reviews(rows: &str) -> Result<City, String> {
    let (mut city, table) = (rivals(), format!("Place;Text\n{rows}"));
    let added = Supplement::Reviews
        .add(&mut city, &[NamedFile { name: "reviews", bytes: table.as_bytes() }]);
    added.map(|_| city).map_err(|error| error.to_string())
}

#[test]
fn the_mood_and_the_activities_of_reviews_count() {
    let each = |place: &str, text: &str| {
        (1..=4).map(|n| format!("{place};{text} {n}\n")).collect::<String>()
    };
    let moods =
        each("rose park", "Wonderful, we loved it") + &each(GALLERY, "Not good. Rude staff");
    let city = with_reviews(&moods).unwrap();
    assert_eq!(choice(&city, &Profile::default(), "2027-05-11"), PARK);

    let city = with_reviews(
        &(each(PARK, "We swam here. No picnic") + &each(GALLERY, "We came. No picnic")),
    )
    .unwrap();
    let reviews: Reviews = city.parts.get().unwrap().unwrap();
    assert_eq!(reviews.places[1].activities, [(Activity::Swimming, 100)]);
    let swimmer = Profile { activities: vec![Activity::Swimming], ..Profile::default() };
    assert_eq!(choice(&city, &Profile::default(), "2027-05-11"), GALLERY);
    assert_eq!(choice(&city, &swimmer, "2027-05-11"), PARK);
    assert!(with_reviews(&"Gallery;Superb\n".repeat(9)).unwrap_err().contains("3 or more reviews"));
}

#[test]
fn the_samples_of_lessons_and_figures_open_and_absurd_lessons_do_not() {
    let text = include_str!("../samples/profile-2.json");
    let profile = export::read_profile(text).unwrap();
    assert_eq!((profile.party, profile.lessons[0].clone()), (Some(PartyKind::Family), rating(5.0)));
    assert_eq!(export::read_profile(&export::write_profile(&profile)).unwrap(), profile);
    assert!(export::read_profile(&text.replace("\"stretch\": 1.5", "\"stretch\": 1e9")).is_err());

    let city = City::from_bytes(include_bytes!("../samples/simulated-visits-v1.flaneur")).unwrap();
    let figures: VisitFigures = city.parts.get().unwrap().unwrap();
    let reviews: Reviews = city.parts.get().unwrap().unwrap();
    assert!(figures.simulated && city.place(&figures.places[0].id).is_some());
    assert_eq!(reviews.places[0].activities, [(Activity::Walking, 100)]);
}
