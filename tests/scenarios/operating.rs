//! An operator's sheets, groups and guides.

use std::{fs, process::Command};

use flaneur::{
    city::{Basemap, Category, CityFile},
    group::{
        Bundle, GroupError, Operation, Roster, Sizes, assign_guides, expertise, form_groups,
        handouts, operate, simulated_guides, simulated_tourists,
    },
    plan::{Planner, Request},
    travel::Access,
    units::Random,
};
use serde_json::{Value, json};

use crate::trips::*;

const TOURISTS: &str = "name,party,access,museum,park,must see,veto
Ana,Silva,,5,0,,
Bo,,,0,5,Zoo,
Cy,silva,no stairs,4.5,1,,
Di,,,0,4,,
Ed,,,5,0,Castle,
Flo,,,1,5,Cathedral,
=Gus,,,0,5,,node/1
";
const GUIDES: &str = "name,museum,park\nAll-rounder,4,3\nGardener,0,5\nNovice,1,\n";

fn run(tourists: &str, guides: &str, most: usize) -> Result<Operation, GroupError> {
    let planner = Planner::new(old_town().city());
    let request = Request::from_json(&json!({ "days": [full_day(TUESDAY)] }).to_string())?;
    let rosters = (
        Roster::of_tourists(tourists.as_bytes(), planner.city())?,
        Roster::of_guides(guides.as_bytes())?,
    );
    operate(
        &planner,
        &request,
        (&rosters.0, &rosters.1),
        Sizes { most, ..Sizes::default() },
        &mut |_| {},
    )
}

#[test]
fn like_goes_with_like_and_each_guide_to_what_they_know() {
    let operation = run(TOURISTS, GUIDES, 4).unwrap();
    let [parks, museums] = &operation.groups[..] else { panic!("{:?}", operation.remarks) };
    assert!(museums.tourists == ["Ana", "Cy", "Ed"] && museums.likes == [Category::Museum]);
    assert_eq!(
        [museums, parks].map(|group| group.guide.as_deref()),
        [Some("All-rounder"), Some("Gardener")]
    );
    assert_eq!(operation.spare_guides, ["Novice"]);
    assert_eq!(museums.trip.request.access, Some(Access::NoStairs));
    assert!(
        museums.trip.itinerary.find(CASTLE).is_some() && parks.trip.itinerary.find(ZOO).is_some()
    );
    assert!(parks.trip.itinerary.find(CATHEDRAL).is_none());
    assert_eq!(
        operation.remarks,
        ["Group 1 leaves out Cathedral. It is a must-see for Flo, but vetoed by =Gus."]
    );
    operation.groups.iter().for_each(|group| verify(&old_town().city(), &group.trip));
    let sheet = &handouts(&operation)[0].text;
    assert!(
        sheet.contains("Guide,Gardener") && sheet.contains(",Zoo,") && sheet.contains(",'=Gus")
    );
}

#[test]
fn a_sheet_as_people_save_it_gives_the_same_groups() {
    let (header, rows) = TOURISTS.split_once('\n').unwrap();
    let header = header.to_uppercase().replace("MUSEUM", "Museums").replace(',', ";");
    let rows = rows.replace(',', ";").replace("4.5", "4,5").replace('\n', "\r\n;;\r\n");
    let saved = format!("\u{feff}Tuesday's guests\r\n\r\n{header}\r\n{rows}");
    assert_eq!(run(&saved, GUIDES, 4).unwrap(), run(TOURISTS, GUIDES, 4).unwrap());
}

#[test]
fn a_bad_sheet_is_refused_with_its_line() {
    for (tourists, most, cause) in [
        (TOURISTS.replace("4.5", "45"), 4, "line 4: \"45\" under \"museum\" is not from 0 to 5"),
        (TOURISTS.replace("no stairs", "maybe"), 4, "line 4: \"maybe\" under \"access\""),
        (TOURISTS.replace("Zoo", "Moon"), 4, "has no place called \"Moon\""),
        (TOURISTS.replace("Di,", ","), 4, "line 5: \"name\" is empty"),
        ("name,age\nAna,30".to_owned(), 4, "no column for a category"),
        (simulated_tourists(3001, 1), 25, "more than 3000 tourists"),
        (TOURISTS.to_owned(), 1, "the party of Ana has 2 people"),
    ] {
        let error = run(&tourists, GUIDES, most).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let noted = run(&format!("{TOURISTS}Printed on Monday"), GUIDES, 4).unwrap();
    assert_eq!(noted.remarks[0], "No stars are given for 1 of the tourists: see line 9.");
    let misspelt = run(&TOURISTS.replace("park", "prak"), GUIDES, 4).unwrap();
    assert!(misspelt.remarks[0].contains("\"prak\" of the tourists is not used"));
}

fn squares(bundles: &[Bundle], groups: &[Vec<usize>]) -> f64 {
    let of = |group: &Vec<usize>| {
        let mean = group.iter().map(|&b| bundles[b].sum[0]).sum::<f64>() / group.len() as f64;
        group.iter().map(|&b| (bundles[b].sum[0] - mean).powi(2)).sum::<f64>()
    };
    groups.iter().map(of).sum()
}

#[test]
fn groups_keep_to_their_bounds_and_small_ones_are_the_best() {
    let mut random = Random::new(1);
    for seed in 0..100 {
        let bundle = |_| Bundle { people: 1 + random.below(3), sum: vec![random.unit().into()] };
        let bundles: Vec<Bundle> = (0..20 + seed as usize).map(bundle).collect();
        let sizes = Sizes { least: 1 + random.below(4), most: 7 + random.below(20), groups: None };
        let groups = form_groups(&bundles, sizes, seed).unwrap();
        let people = |group: &Vec<usize>| group.iter().map(|&b| bundles[b].people).sum::<usize>();
        assert!(groups.iter().all(|group| (sizes.least..=sizes.most).contains(&people(group))));
        let mut all = groups.concat();
        all.sort_unstable();
        assert!(all.into_iter().eq(0..bundles.len()));

        let eight: Vec<Bundle> =
            (0..8).map(|_| Bundle { people: 1, sum: vec![random.unit().into()] }).collect();
        let splits = (0..256u32).filter(|bits| (3..=5).contains(&bits.count_ones()));
        let splits = splits
            .map(|bits| [0, 1].map(|side| (0..8).filter(|b| bits >> b & 1 == side).collect()));
        let best = splits.map(|split| squares(&eight, &split)).fold(f64::MAX, f64::min);
        let found = form_groups(&eight, Sizes { least: 3, most: 5, groups: None }, seed).unwrap();
        assert!(squares(&eight, &found) < best + 1e-9);
    }
    let couples = vec![Bundle { people: 2, sum: vec![0.0] }; 3];
    let sizes = Sizes { most: 3, ..Sizes::default() };
    assert_eq!(form_groups(&couples, sizes, 1).unwrap().len(), 3);
    let error = form_groups(&couples, Sizes { groups: Some(2), ..sizes }, 1).unwrap_err();
    assert!(error.to_string().starts_with("6 tourists do not go into 2 groups of 1 to 3"));
}

fn best_total(worth: &[Vec<i64>], taken: u32) -> i64 {
    let Some((tour, rest)) = worth.split_first() else { return 0 };
    let free = (0..tour.len()).filter(|guide| taken >> guide & 1 == 0);
    free.map(|guide| tour[guide] + best_total(rest, taken | 1 << guide))
        .fold(best_total(rest, taken), i64::max)
}

#[test]
fn no_assignment_of_guides_is_better() {
    let mut random = Random::new(2);
    for _ in 0..200 {
        let (tours, guides) = (1 + random.below(5), random.below(6));
        let worth: Vec<Vec<i64>> =
            (0..tours).map(|_| (0..guides).map(|_| random.below(20) as i64).collect()).collect();
        let leaders = assign_guides(&worth);
        let total: i64 =
            leaders.iter().zip(&worth).filter_map(|(leader, row)| Some(row[(*leader)?])).sum();
        let distinct: std::collections::BTreeSet<_> = leaders.iter().flatten().collect();
        assert_eq!((total, distinct.len()), (best_total(&worth, 0), tours.min(guides)));
    }
    let guides = simulated_guides(4, 3);
    let operation = run(&simulated_tourists(50, 3), &guides, 10).unwrap();
    let guides = Roster::of_guides(guides.as_bytes()).unwrap().people;
    let tours = operation.groups.iter().map(|group| &group.trip.itinerary);
    let worth: Vec<Vec<i64>> =
        tours.map(|tour| guides.iter().map(|g| expertise(&g.stars, tour)).collect()).collect();
    assert_eq!(operation.expertise, best_total(&worth, 0) as f64 / 100.0);
    assert!(operation.remarks.last().unwrap().starts_with("No guide is left for Group"));
}

#[test]
fn the_command_writes_a_sheet_for_each_group_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("town.flaneur", &CityFile::write(&old_town().city(), &Basemap::default()));
    write("day.json", json!({ "days": [full_day(TUESDAY)] }).to_string().as_bytes());
    write("tourists.csv", TOURISTS.as_bytes());
    let run = |guides: &str| {
        write("guides.csv", guides.as_bytes());
        let line = "operate town.flaneur day.json --tourists tourists.csv --guides guides.csv --most 4 -o out --json";
        Command::new(env!("CARGO_BIN_EXE_flaneur"))
            .current_dir(&folder)
            .args(line.split(' '))
            .output()
            .unwrap()
    };
    let refused = run("name,park\nGardener,lots");
    assert!(String::from_utf8(refused.stderr).unwrap().contains("guides.csv: line 2"));
    assert!(refused.status.code() == Some(1) && !folder.path().join("out").exists());
    let printed: Value = serde_json::from_slice(&run(GUIDES).stdout).unwrap();
    assert_eq!(printed["groups"][0]["guide"], "Gardener");
    assert!(fs::read_to_string(folder.path().join("out/group-2.csv")).unwrap().contains("Ana"));
}
