use super::*;

const TOP: &str = "n 4\nm 2\ntmax 10.0\n0 0 0\n3 4 7\n3 -4 5\n6 0 0\n";
const CLASSIC: &str = "10\t1\n0 0 0\n6 0 0\n3 4 7\n3 -4 5\n";
const TOPTW: &str =
    "4 1 2 1\n0 0\n0 0 0 0 0 0 0 0 40\n1 1 1 5 8 1 1 1 0 2\n2 10 0 5 9 1 1 1 0 10\n";
const OPLIB: &str = "NAME : tiny\nTYPE : OP\nDIMENSION: 3\nCOST_LIMIT : 10\nEDGE_WEIGHT_TYPE : EUC_2D\n\
    NODE_COORD_SECTION\n1 0 0\n2 5.4 0\n3 0 5.5\nNODE_SCORE_SECTION\n1 2\n2 3\n3 40\n\
    DEPOT_SECTION\n1\n-1\nEOF\n";

fn solved(text: &str, routes: Option<usize>) -> (i64, Vec<Vec<usize>>) {
    let options = InstanceOptions { routes, effort: Some(500), ..InstanceOptions::default() };
    let mut solution = solve_instance(text, &options).unwrap();
    solution.routes.sort();
    (solution.score, solution.routes)
}

fn refusal(text: &str) -> String {
    Instance::read(text, None).unwrap_err().to_string()
}

fn time(text: &str, from: usize, to: usize) -> i32 {
    Instance::read(text, None).unwrap().problem.travel.between(from, to)
}

#[test]
fn a_route_may_use_its_whole_budget() {
    // Either place is 5 from both ends.
    assert_eq!(solved(TOP, None), (12, vec![vec![1], vec![2]]));
    assert_eq!(solved(TOP, Some(1)), (7, vec![vec![1]]));
    assert_eq!(solved(CLASSIC, None), (7, vec![vec![2]]));
}

#[test]
fn a_route_that_only_rounding_lets_through_is_refused() {
    // Twice the root of 2 is 2.82842712474..., and a scaled unit is about 0.0000002.
    let file = |limit: &str| format!("{limit} 1\n0 0 0\n2 0 0\n1 1 9\n");
    assert_eq!(solved(&file("2.828427125"), None).0, 9);
    assert_eq!(solved(&file("2.82842712"), None).0, 0);
}

#[test]
fn oplib_counts_the_depot_and_rounds_to_nearest() {
    assert_eq!(solved(OPLIB, None), (5, vec![vec![2]]));
    assert_eq!(time(&OPLIB.replace("EUC_2D", "CEIL_2D"), 0, 1), 6);
    // The root of 5.4 squared over ten is 1.7.
    assert_eq!(time(&OPLIB.replace("EUC_2D", "ATT"), 0, 1), 2);
    // 5 degrees 40 minutes of latitude are 630.8 km, and the rule adds one.
    assert_eq!(time(&OPLIB.replace("EUC_2D", "GEO"), 0, 1), 631);
}

#[test]
fn every_layout_of_a_table_gives_the_same_times() {
    let layouts = [
        ("UPPER_ROW", "4 5\n6"),
        ("LOWER_ROW", "4\n5 6"),
        ("LOWER_DIAG_ROW", "0 4 0 5\n6 0"),
        ("UPPER_DIAG_ROW", "0 4 5 0 6 0"),
        ("FULL_MATRIX", "0 4 5\n4 0 6\n5 6 0"),
    ];
    for (name, cells) in layouts {
        let section = format!("EXPLICIT\nEDGE_WEIGHT_FORMAT: {name}\nEDGE_WEIGHT_SECTION\n{cells}");
        let text = OPLIB.replace("EUC_2D", &section);
        assert_eq!([(1, 0), (0, 2), (2, 1)].map(|(a, b)| time(&text, a, b)), [4, 5, 6], "{name}");
    }
}

#[test]
fn whole_coordinates_round_down_to_tenths_and_others_to_hundredths() {
    assert_eq!(time(TOPTW, 0, 1), 14);
    assert_eq!(time(&TOPTW.replace("2 10 0", "2 10.5 0"), 0, 1), 141);
}

#[test]
fn a_visit_must_begin_inside_its_window() {
    // After place 1, place 2 is reached at 1.4 + 5 + 9 = 15.4, and it closes at 10.
    assert_eq!(solved(TOPTW, None), (9, vec![vec![2]]));
    assert_eq!(solved(TOPTW, Some(2)).0, 17);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for clean in [TOP, CLASSIC, TOPTW, OPLIB] {
        let saved = format!("\u{feff}\r\n{}\r\n", clean.to_lowercase().replace('\n', " \r\n\r\n"));
        for saved in [saved, clean.replace('\n', "\r")] {
            assert_eq!(Instance::read(&saved, None), Instance::read(clean, None));
        }
    }
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    let cases = [
        (TOP.replace("3 4 7", "3 4,5 7"), "line 5: y must be a number like 12.5, not \"4,5\""),
        (TOP.replace("6 0 0\n", ""), "line 6: the file ends before point 4 of 4"),
        (format!("{TOP}1 1 1"), "line 8: the header promises only 4 points"),
        (TOP.replace("n 4", "n 4000000000"), "line 1: the number of points must be"),
        (CLASSIC.replace("3 4 7", "3 NaN 7"), "line 4: y must be a number"),
        (CLASSIC.replace("3 4 7", "3 4"), "line 4: expected the 3 values"),
        (TOPTW.replace("0 10\n", "20 10\n"), "line 5: the window closes at 10"),
        (OPLIB.replace("3 0 5.5\n", ""), "line 9: the section ends before node 3 of 3"),
        (OPLIB.replace("2 3\n", "2 -3\n"), "line 12: the score must be"),
        (OPLIB.replace("EUC_2D", "XRAY1"), "line 5: EDGE_WEIGHT_TYPE XRAY1 is not supported"),
        (OPLIB.replace("COST_LIMIT : 10\n", ""), "line 16: the file ends with no COST_LIMIT"),
        ("<html>\n".into(), "line 1: this begins no OPLib"),
        (" \n".into(), "the file is empty"),
    ];
    for (text, message) in cases {
        assert!(refusal(&text).starts_with(message), "{}", refusal(&text));
    }
}

#[test]
fn a_file_cut_anywhere_is_read_or_refused_without_a_panic() {
    for text in [TOP, CLASSIC, TOPTW, OPLIB] {
        let options = InstanceOptions { effort: Some(20), ..InstanceOptions::default() };
        let refused =
            (0..text.len()).filter(|&end| solve_instance(&text[..end], &options).is_err());
        assert!(refused.count() > text.len() / 2);
    }
}

#[test]
fn impossible_options_are_refused() {
    let with = |options| solve_instance(TOP, &options).unwrap_err().to_string();
    let usual = InstanceOptions::default;
    assert!(with(InstanceOptions { routes: Some(0), ..usual() }).contains("from 1 to 100"));
    assert!(with(InstanceOptions { seconds: Some(f64::NAN), ..usual() }).contains("time limit"));
    assert!(
        with(InstanceOptions { seconds: Some(1.0), effort: Some(1), ..usual() })
            .contains("not both")
    );
}
