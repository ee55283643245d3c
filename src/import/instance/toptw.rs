//! Files with time windows, on Solomon's and Cordeau's data.

use super::{Instance, InstanceError, lines::Lines};
use crate::problem::{Metric, NEVER, Node, Plane, Problem, Route, Time, Travel, Window};

/// Two header lines, then `id x y duration score ... open close`, the start first.
pub fn read(lines: &mut Lines) -> Result<Instance, InstanceError> {
    let count = lines.expect("the header")?.point_count(2, 0)? + 1;
    lines.expect("the second line of the header")?;
    let (mut points, mut rows) = (Vec::new(), Vec::new());
    for number in 0..count {
        let line = lines.expect(&format!("point {number} of {}", count - 1))?;
        line.expect_number(number)?;
        let last = line.words.len() - 1;
        if last < 6 {
            return Err(line.fault("expected \"id x y duration score ... open close\""));
        }
        for index in 5..last - 1 {
            line.number(index, "each value")?;
        }
        let time = |index, what| line.amount(index, what, f64::from(NEVER / 100));
        let (opens, closes) = (time(last - 1, "the opening")?, time(last, "the closing")?);
        if closes < opens {
            return Err(
                line.fault(format!("the window closes at {closes}, before it opens at {opens}"))
            );
        }
        points.push(line.point(1)?);
        rows.push((line.score(4)?, time(3, "the duration")?, opens, closes));
    }
    lines.expect_end(count)?;

    // Published scores round to one decimal on Solomon's whole coordinates, and two on Cordeau's.
    let scale = if points.as_flattened().iter().all(|x| x.fract() == 0.0) { 10.0 } else { 100.0 };
    let scaled = |time: f64| (time * scale).round() as Time;
    let node = |&(score, duration, opens, closes)| {
        let window = Window { route: None, earliest: scaled(opens), latest: scaled(closes) };
        Node { score, service: scaled(duration), windows: Some(vec![window]) }
    };
    let plane = Plane { points: points.clone(), metric: Metric::Down { scale } };
    let route = Route { end: Some(0), until: scaled(rows[0].3), ..Route::default() };
    Ok(Instance {
        problem: Problem::new(rows.iter().map(node).collect(), Travel::Plane(plane), vec![route]),
        points: Some(points),
        first_number: 0,
        start_score: rows[0].0.into(),
    })
}
