//! TOP and classic files: paths from a start to an end, on unrounded distances.

use super::{
    Instance, InstanceError, copies,
    lines::{Line, Lines},
};
use crate::{
    problem::{MAX_NODES, MAX_ROUTES, Metric, NEVER, Node, Plane, Problem, Route, Time, Travel},
    units::Score,
};

/// A route's limit is scaled to about this, which leaves room for legs several times as long.
const SCALED_LIMIT: Time = NEVER / 16;

/// `n`, `m` and `tmax` lines, then the points. The last point is the end.
pub fn read_top(lines: &mut Lines) -> Result<Instance, InstanceError> {
    let mut header = |key: &str| {
        let line = lines.expect(&format!("the line \"{key}\""))?;
        if !line.words[0].eq_ignore_ascii_case(key) {
            return Err(line.fault(format!("expected a line that begins with \"{key}\"")));
        }
        line.expect_form(&format!("{key} number")).map(|()| line)
    };
    let count = header("n")?.point_count(1, 2)?;
    let routes = header("m")?.whole(1, "the number of routes", 1, MAX_ROUTES)?;
    let limit = header("tmax")?.amount(1, "the time limit", 1e12)?;
    let points = (1..=count)
        .map(|nth| point(&lines.expect(&format!("point {nth} of {count}"))?))
        .collect::<Result<_, _>>()?;
    lines.expect_end(count)?;
    instance(points, count - 1, routes, limit)
}

/// `tmax routes`, then the points. The second point is the end.
pub fn read_classic(lines: &mut Lines) -> Result<Instance, InstanceError> {
    let header = lines.expect("the header")?;
    let limit = header.amount(0, "the time limit", 1e12)?;
    let routes = header.whole(1, "the number of routes", 1, MAX_ROUTES)?;
    let mut points = vec![point(&lines.expect("the start")?)?, point(&lines.expect("the end")?)?];
    for line in lines {
        if points.len() == MAX_NODES {
            return Err(line.fault(format!("a file may have at most {MAX_NODES} points")));
        }
        points.push(point(&line)?);
    }
    instance(points, 1, routes, limit)
}

fn point(line: &Line) -> Result<([f64; 2], Score), InstanceError> {
    line.expect_form("x y score")?;
    Ok((line.point(0)?, line.score(2)?))
}

fn instance(
    rows: Vec<([f64; 2], Score)>,
    end: usize,
    routes: usize,
    limit: f64,
) -> Result<Instance, InstanceError> {
    let points: Vec<_> = rows.iter().map(|row| row.0).collect();
    let nodes = rows.iter().map(|row| Node { score: row.1, ..Node::default() }).collect();
    let scale = f64::from(SCALED_LIMIT) / (limit + 2.0 * Metric::TOLERANCE);
    let plane = Plane { points: points.clone(), metric: Metric::Unrounded { scale, limit } };
    let route = Route { end: Some(end), until: SCALED_LIMIT, ..Route::default() };
    Ok(Instance {
        problem: Problem::new(nodes, Travel::Plane(plane), copies(route, routes)?),
        points: Some(points),
        first_number: 0,
        start_score: rows[0].1.into(),
    })
}
