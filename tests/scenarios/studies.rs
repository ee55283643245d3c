//! Studies, with simulated participants.

use flaneur::{
    evaluate::study::{
        AnswerFile, FileFate, KeptStudy, Study, StudyDesign, StudyDraft, StudyLayout, StudyTask,
        TaskAnswer,
        statistics::{EffectSize, holm, one_sample, split_p, welch},
    },
    methods,
    plan::Itinerary,
    units::Random,
};
use serde_json::json;

use crate::trips::*;

fn draft(design: StudyDesign, seed: u32) -> StudyDraft {
    let variants = if design == StudyDesign::Layouts { ["list", "map"] } else { ["short", "long"] };
    StudyDraft {
        title: "Days".to_owned(),
        consent: "For a test.".to_owned(),
        design,
        variants: variants.map(str::to_owned),
        questions: vec!["I like it".to_owned(), "It is varied".to_owned()],
        seed,
    }
}

/// Two situations, each with a day of one stop and a day of two.
fn pairs() -> Vec<(String, [Itinerary; 2])> {
    let mut long = Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)] })).trip.itinerary;
    long.days[0].stops.truncate(2);
    let mut short = long.clone();
    short.days[0].stops.pop();
    vec![("A day".to_owned(), [short, long]); 2]
}

/// A simulated participant, who has a mood of their own and answers the first question `liking`
/// higher for the longer day. They know only what is on their screen.
fn answers(study: &Study, number: usize, liking: f32, random: &mut Random) -> AnswerFile {
    let (participant, mood) = (format!("p{number}"), random.unit() - 0.5);
    let answer = |task: &StudyTask| {
        let is_long = |side: usize| task.exhibits[side].stops() == 2;
        let pull = match task.exhibits.len() {
            1 => liking * (f32::from(u8::from(is_long(0))) - 0.5),
            _ => {
                if is_long(1) {
                    liking
                } else {
                    -liking
                }
            }
        };
        let mut rating = |pull: f32| {
            (3.0 + mood + pull + 2.0 * (random.unit() - 0.5)).round().clamp(1.0, 5.0) as u8
        };
        TaskAnswer {
            ratings: vec![rating(pull), rating(0.0)],
            seconds: 20 + random.below(60) as u32,
            skipped: 0,
        }
    };
    let tasks = study.sitting(&participant).unwrap().tasks.iter().map(answer).collect();
    AnswerFile {
        name: format!("{participant}.json"),
        text: study.answer_file(&participant, tasks).unwrap(),
    }
}

fn crowd(kept: &KeptStudy, size: usize, liking: f32, random: &mut Random) -> Vec<AnswerFile> {
    let study = Study::from_link(&kept.study.link().unwrap()).unwrap();
    (0..size).map(|number| answers(&study, number, liking, random)).collect()
}

/// The expected values are those of scipy 1.17: `ttest_ind` with `equal_var=False`, `ttest_1samp`
/// and `binomtest`.
#[test]
fn the_statistics_are_scipys() {
    let close = |found: &[f64], expected: &[f64]| {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
    };
    let parts = |size: Option<EffectSize>| size.map(|size| [size.p, size.low, size.high]).unwrap();
    let (first, second) =
        ([3.0, 4.0, 2.0, 5.0, 3.0, 3.5, 4.0, 1.0, 2.5], [4.0, 5.0, 4.5, 3.0, 5.0, 4.0, 4.5]);
    close(
        &parts(welch(&first, &second)),
        &[0.028410312539639625, 0.14476125042185006, 2.2044450987844986],
    );
    let paired = [1.0, 0.5, -1.0, 2.0, 0.0, 1.5, 1.0, -0.5];
    close(
        &parts(one_sample(&paired)),
        &[0.16116849528146354, -0.2864832592998655, 1.4114832592998656],
    );
    let splits = [(17, 3), (10, 10), (470, 530), (0, 5), (0, 0)].map(|(a, b)| split_p(a, b));
    close(&splits, &[0.0025768280029296875, 1.0, 0.06202319509836343, 0.0625, 1.0]);
    // 3 * 0.01; then 2 * 0.03; then 0.04, raised to the one before it.
    close(&holm(&[0.04, 0.01, 0.03]), &[0.06, 0.03, 0.06]);
    // Without spread: 2 of the 32 patterns of signs, and 2 of the 6 ways to deal four answers.
    close(
        &[parts(one_sample(&[2.0; 5]))[0], parts(welch(&[1.0; 2], &[5.0; 2]))[0]],
        &[0.0625, 1.0 / 3.0],
    );
    assert!(one_sample(&[1.0]).is_none() && welch(&[1.0, 2.0], &[1.0]).is_none());
}

#[test]
fn a_real_difference_is_found_whichever_way_the_lot_fell() {
    let (pairs, mut random, mut orders) = (pairs(), Random::new(1), Vec::new());
    for (design, seed) in [StudyDesign::SideBySide, StudyDesign::Methods]
        .into_iter()
        .flat_map(|d| (0..6).map(move |s| (d, s)))
    {
        let kept = draft(design, seed).showing(&pairs).unwrap();
        let report = kept.report(&crowd(&kept, 120, 1.0, &mut random)).unwrap();
        let effect = &report.effects[0];
        assert!(
            effect.higher == Some(1) && (effect.size.unwrap().value - 1.0).abs() < 0.3,
            "{effect:?}"
        );
        assert_eq!(report.table.lines().count(), 121);
        orders.push(kept.swapped);
    }
    assert!(orders.contains(&true) && orders.contains(&false));
}

#[test]
fn identical_variants_differ_in_one_study_of_twenty() {
    const STUDIES: u32 = 400;
    let (pairs, mut random) = (pairs(), Random::new(2));
    for design in [StudyDesign::SideBySide, StudyDesign::Methods] {
        let (mut missed, mut found, mut uneven) = (0, 0, 0);
        for seed in 0..STUDIES {
            let kept = draft(design, seed).showing(&pairs).unwrap();
            let report = kept.report(&crowd(&kept, 30, 0.0, &mut random)).unwrap();
            missed += u32::from(
                report.effects[0].size.is_some_and(|size| size.low > 0.0 || size.high < 0.0),
            );
            found += u32::from(report.effects.iter().any(|effect| effect.higher.is_some()));
            uneven += u32::from(!report.is_split_fair);
        }
        println!(
            "{design:?}: of {STUDIES}, {missed} intervals miss 0, {found} find something, {uneven} are uneven"
        );
        // At 5% the count has mean 20 and deviation 4.4; at 1%, mean 4 and deviation 2.
        assert!(
            (8..=33).contains(&missed) && found <= 33 && uneven <= 10,
            "{missed} {found} {uneven}"
        );
    }
}

#[test]
fn the_lot_is_even_and_sticky_and_a_lopsided_return_is_noticed() {
    let kept = draft(StudyDesign::Layouts, 5).showing(&pairs()).unwrap();
    let layout = |number: usize| kept.study.sitting(&format!("p{number}")).unwrap().layout;
    let listed: Vec<usize> =
        (0..2000).filter(|&number| layout(number) == StudyLayout::List).collect();
    assert!(split_p(listed.len(), 2000 - listed.len()) > 0.01);
    assert!(listed.iter().all(|&number| layout(number) == StudyLayout::List));
    let returned = listed.iter().copied().take(40).chain(1980..2000);
    let mut random = Random::new(3);
    let files: Vec<AnswerFile> =
        returned.map(|number| answers(&kept.study, number, 0.0, &mut random)).collect();
    let report = kept.report(&files).unwrap();
    assert!(!report.is_split_fair && report.split[0] >= 40);
}

#[test]
fn duplicates_count_once_and_bad_files_are_refused_by_name() {
    let [kept, other] =
        [1, 2].map(|seed| draft(StudyDesign::Methods, seed).showing(&pairs()).unwrap());
    let mut random = Random::new(4);
    let good = crowd(&kept, 12, 1.0, &mut random);
    let text = &good[0].text;
    let extras = [
        (text.replace(',', ",\n  "), "is from the same participant as p0.json, and"),
        (answers(&kept.study, 0, -2.0, &mut random).text, "with other answers"),
        (text[..text.len() / 2].to_owned(), "is damaged"),
        (text.replace("\"p0\"", "\"p99\""), "checksum does not match"),
        (text.replace("\"version\":1", "\"version\":2"), "newer Flaneur"),
        (answers(&other.study, 50, 1.0, &mut random).text, "belong to another study"),
        (kept.write(), "not a Flaneur answer file"),
        ("name,stars".to_owned(), "not a Flaneur answer file"),
    ];
    let named = extras
        .iter()
        .map(|(text, _)| AnswerFile { name: "extra.json".to_owned(), text: text.clone() });
    let (clean, report) = (
        kept.report(&good).unwrap(),
        kept.report(&good.iter().cloned().chain(named).collect::<Vec<_>>()).unwrap(),
    );
    assert!(report.participants == 12 && report.effects == clean.effects);
    for (fate, (_, cause)) in report.fates[12..].iter().zip(extras) {
        let (FileFate::Duplicate { text } | FileFate::Refused { text }) = fate else {
            panic!("{cause}")
        };
        assert!(text.starts_with("extra.json") && text.contains(cause), "{text}");
    }
    let off_the_scale = vec![TaskAnswer { ratings: vec![6, 1], seconds: 1, skipped: 0 }; 2];
    assert!(kept.study.answer_file("p", off_the_scale).is_err());
}

#[test]
fn what_participants_are_sent_names_no_method() {
    let variants = ["default", "popularity"].map(str::to_owned);
    let draft = StudyDraft { variants, ..draft(StudyDesign::SideBySide, 1) };
    let planner = methods::planner(old_town().city());
    let kept = draft.plan(&planner, TUESDAY.parse().unwrap(), &[None], &mut |_| {}).unwrap();
    let sent =
        serde_json::to_string(&Study::from_link(&kept.study.link().unwrap()).unwrap()).unwrap();
    assert!(!sent.contains("popularity") && !sent.contains("default"));
    assert_ne!(kept.study.tasks[0].exhibits[0], kept.study.tasks[0].exhibits[1]);
    assert_eq!(KeptStudy::read(&kept.write()).unwrap(), kept);
    let mute = StudyDraft { questions: vec![" ".to_owned()], ..draft }.showing(&pairs());
    assert_eq!(mute.unwrap_err().to_string(), "a study needs from 1 to 10 questions");
}

#[test]
fn the_first_formats_still_open_and_draw_the_same_lots() {
    let kept = KeptStudy::read(include_str!("../samples/study-1.json")).unwrap();
    assert_eq!(Study::from_link(include_str!("../samples/study-link-1.txt")).unwrap(), kept.study);
    let text = include_str!("../samples/answers-1.json").to_owned();
    let report = kept.report(&[AnswerFile { name: String::new(), text }]).unwrap();
    assert_eq!(report.table.lines().nth(1), Some("simulated,long,4,100,30"));
}
