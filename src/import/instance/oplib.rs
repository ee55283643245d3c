//! OPLib files: TSPLIB's format, with a cost limit and a score for each node.

use super::{
    Instance, InstanceError,
    lines::{Line, Lines},
};
use crate::{
    problem::{Matrix, Metric, NEVER, Node, Plane, Problem, Route, Time, Travel},
    units::Score,
};

/// `GEO` distances go into a table, which takes 100 MB at this size.
const MAX_GEO_NODES: usize = 5000;

#[derive(Clone, Copy)]
enum Weights {
    Plane(Metric),
    Geo,
    Explicit,
}

/// Which cells of each row an `EDGE_WEIGHT_SECTION` lists.
#[derive(Clone, Copy)]
struct Layout {
    lower: bool,
    diagonal: bool,
    upper: bool,
}

#[derive(Default)]
struct Fields {
    size: Option<usize>,
    limit: Option<Time>,
    weights: Option<Weights>,
    layout: Option<Layout>,
    points: Option<Vec<[f64; 2]>>,
    table: Option<Matrix>,
    scores: Option<Vec<Score>>,
    depot: Option<usize>,
}

pub fn read(lines: &mut Lines) -> Result<Instance, InstanceError> {
    let mut fields = Fields::default();
    while let Some(line) = lines.next().filter(|line| line.key().as_deref() != Some("EOF")) {
        fields.read(&line, lines)?;
    }
    let lacks = |what: &str| lines.fault(format!("the file ends with no {what}"));
    let scores = fields.scores.ok_or_else(|| lacks("NODE_SCORE_SECTION"))?;
    let points = || fields.points.clone().ok_or_else(|| lacks("NODE_COORD_SECTION"));
    let travel = match fields.weights.ok_or_else(|| lacks("EDGE_WEIGHT_TYPE"))? {
        Weights::Plane(metric) => Travel::Plane(Plane { points: points()?, metric }),
        Weights::Geo if scores.len() > MAX_GEO_NODES => {
            return Err(lines.fault(format!("a GEO file may have at most {MAX_GEO_NODES} nodes")));
        }
        Weights::Geo => Travel::Table(geo_table(&points()?)),
        Weights::Explicit => {
            Travel::Table(fields.table.ok_or_else(|| lacks("EDGE_WEIGHT_SECTION"))?)
        }
    };
    let until = fields.limit.ok_or_else(|| lacks("COST_LIMIT"))?;
    let depot = fields.depot.ok_or_else(|| lacks("DEPOT_SECTION"))?;
    let nodes = scores.iter().map(|&score| Node { score, ..Node::default() }).collect();
    let route = Route { start: depot, end: Some(depot), until, ..Route::default() };
    Ok(Instance {
        problem: Problem::new(nodes, travel, vec![route]),
        points: fields.points,
        first_number: 1,
        start_score: scores[depot].into(),
    })
}

impl Fields {
    /// Reads a header line, or the section that it begins.
    fn read(&mut self, line: &Line, lines: &mut Lines) -> Result<(), InstanceError> {
        let size =
            || self.size.ok_or_else(|| line.fault("DIMENSION must come before this section"));
        let value = line.words.get(1).map(|word| word.to_ascii_uppercase()).unwrap_or_default();
        let unknown = || line.fault(format!("{} {value} is not supported", line.words[0]));
        match line.key().as_deref() {
            Some(
                "NAME" | "COMMENT" | "TYPE" | "TSPSOL" | "DISPLAY_DATA_TYPE" | "NODE_COORD_TYPE",
            ) => {}
            Some("DIMENSION") if self.size.is_some() => {
                return Err(line.fault("DIMENSION is repeated"));
            }
            Some("DIMENSION") => self.size = Some(line.point_count(1, 1)?),
            Some("COST_LIMIT") => self.limit = Some(time(line, 1, "the cost limit")?),
            Some("EDGE_WEIGHT_TYPE") => self.weights = Some(weights(&value).ok_or_else(unknown)?),
            Some("EDGE_WEIGHT_FORMAT") if value == "FUNCTION" => {}
            Some("EDGE_WEIGHT_FORMAT") => self.layout = Some(layout(&value).ok_or_else(unknown)?),
            Some(key @ ("NODE_COORD_SECTION" | "DISPLAY_DATA_SECTION")) => {
                let points = by_node(lines, size()?, "id x y", |line| line.point(1))?;
                if key == "NODE_COORD_SECTION" || self.points.is_none() {
                    self.points = Some(points);
                }
            }
            Some("NODE_SCORE_SECTION") => {
                self.scores = Some(by_node(lines, size()?, "id score", |line| line.score(1))?);
            }
            Some("EDGE_WEIGHT_SECTION") => {
                let early = || line.fault("EDGE_WEIGHT_FORMAT must come before this section");
                self.table = Some(table(lines, size()?, self.layout.ok_or_else(early)?)?);
            }
            Some("DEPOT_SECTION") => {
                self.depot =
                    Some(lines.expect("the depot")?.whole(0, "the depot", 1, size()?)? - 1);
                if lines.peek().is_some_and(|line| line.words == ["-1"]) {
                    lines.next();
                }
            }
            Some(_) => {
                return Err(
                    line.fault("this is not a line of an OPLib, TOPTW, TOP or classic file")
                );
            }
            None => return Err(line.fault("the section has more lines than DIMENSION allows")),
        }
        Ok(())
    }
}

fn weights(name: &str) -> Option<Weights> {
    Some(match name {
        "EUC_2D" => Weights::Plane(Metric::Nearest),
        "CEIL_2D" => Weights::Plane(Metric::Up),
        "ATT" => Weights::Plane(Metric::Att),
        "GEO" => Weights::Geo,
        "EXPLICIT" => Weights::Explicit,
        _ => return None,
    })
}

fn layout(name: &str) -> Option<Layout> {
    let (lower, diagonal, upper) = match name {
        "FULL_MATRIX" => (true, true, true),
        "UPPER_ROW" | "LOWER_COL" => (false, false, true),
        "LOWER_ROW" | "UPPER_COL" => (true, false, false),
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => (false, true, true),
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => (true, true, false),
        _ => return None,
    };
    Some(Layout { lower, diagonal, upper })
}

fn time(line: &Line, index: usize, what: &str) -> Result<Time, InstanceError> {
    Ok(line.whole(index, what, 0, NEVER as usize - 1)? as Time)
}

/// A section with one line for each node, in order.
fn by_node<T>(
    lines: &mut Lines,
    size: usize,
    form: &str,
    value: impl Fn(&Line) -> Result<T, InstanceError>,
) -> Result<Vec<T>, InstanceError> {
    (1..=size)
        .map(|number| {
            let line = lines.expect("the section does")?;
            if line.key().is_some() {
                return Err(line.fault(format!("the section ends before node {number} of {size}")));
            }
            line.expect_number(number)?;
            line.expect_form(form)?;
            value(&line)
        })
        .collect()
}

fn table(lines: &mut Lines, size: usize, layout: Layout) -> Result<Matrix, InstanceError> {
    let Layout { lower, diagonal, upper } = layout;
    let columns = |row: usize| {
        let first = if lower { 0 } else { row + usize::from(!diagonal) };
        first..if upper { size } else { row + usize::from(diagonal) }
    };
    let mut row_starts = vec![0];
    (0..size).for_each(|row| row_starts.push(row_starts[row] + columns(row).len()));
    let mut cells = Vec::new();
    while cells.len() < row_starts[size] {
        let line = lines.expect("the table of weights does")?;
        for index in 0..line.words.len() {
            cells.push(time(&line, index, "each weight")?);
        }
    }
    if cells.len() > row_starts[size] {
        return Err(lines.fault("the table has more weights than DIMENSION allows"));
    }
    let cell = |row: usize, column: usize| {
        let listed = columns(row);
        listed.contains(&column).then(|| cells[row_starts[row] + column - listed.start])
    };
    Ok(Matrix::from_fn(size, |a, b| {
        if a == b { 0 } else { cell(a, b).or_else(|| cell(b, a)).unwrap_or(0) }
    }))
}

/// Kilometres by TSPLIB's rule, which reads degrees.minutes and has its own short value of pi.
fn geo_table(points: &[[f64; 2]]) -> Matrix {
    #[expect(clippy::approx_constant)]
    let radians = |x: f64| 3.141592 * (x.trunc() + 5.0 * x.fract() / 3.0) / 180.0;
    let towards = |point: &[f64; 2]| {
        let [(sin_lat, cos_lat), (sin_lon, cos_lon)] = point.map(|x| libm::sincos(radians(x)));
        [cos_lat * cos_lon, cos_lat * sin_lon, sin_lat]
    };
    let directions: Vec<_> = points.iter().map(towards).collect();
    let kilometres = |a: &[f64; 3], b: &[f64; 3]| {
        let cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        (6378.388 * libm::acos(cosine.clamp(-1.0, 1.0)) + 1.0) as Time
    };
    let row = |a: usize| directions[..a].iter().map(|b| kilometres(&directions[a], b)).collect();
    let lower: Vec<Vec<Time>> = (0..points.len()).map(row).collect();
    Matrix::from_fn(points.len(), |a, b| lower[a.max(b)].get(a.min(b)).copied().unwrap_or(0))
}
