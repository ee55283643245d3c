//! DBSCAN and P-DBSCAN, cell by cell: the core points of one cell are always of one cluster.

use petgraph::unionfind::UnionFind;

use super::{Clusters, grid::Grid, squared};

/// A core point has `least` points within `radius`, itself included. Clusters are numbered by
/// their first core point, and a point on the edge of several joins the first.
pub fn dbscan(points: &[[f64; 2]], radius: f64, least: usize) -> Clusters {
    let each_its_own: Vec<u32> = (0..points.len() as u32).collect();
    p_dbscan(points, &each_its_own, radius, least)
}

/// The same, counting owners instead of points, so that one keen photographer makes no place.
/// Owners are numbered from 0, and there is one for each point.
pub fn p_dbscan(points: &[[f64; 2]], owners: &[u32], radius: f64, least: usize) -> Clusters {
    let grid = Grid::new(points, radius);
    let neighbours: Vec<Vec<usize>> = (grid.cells.iter())
        .map(|cell| grid.around(grid.points[cell.members.start]).collect())
        .collect();
    let is_core = cores(&grid, &neighbours, owners, least);
    let cell_labels = join_cells(&grid, &neighbours, &is_core);
    let mut labels = vec![None; points.len()];
    for (index, cell) in grid.cells.iter().enumerate() {
        for member in cell.members.clone() {
            let reached = neighbours[index].iter().filter_map(|&other| {
                let label = cell_labels[other]?;
                grid.within(other, grid.points[member]).any(|near| is_core[near]).then_some(label)
            });
            labels[grid.origins[member] as usize] =
                if is_core[member] { cell_labels[index] } else { reached.min() };
        }
    }
    Clusters { centres: means(points, &labels), labels }
}

/// In the order of the grid's points.
fn cores(grid: &Grid, neighbours: &[Vec<usize>], owners: &[u32], least: usize) -> Vec<bool> {
    let mut last_seen = vec![0; owners.iter().max().map_or(0, |&most| most as usize + 1)];
    let mut round = 0_u32;
    let mut are_enough = |members: &mut dyn Iterator<Item = usize>| {
        round += 1;
        let is_new = |&member: &usize| {
            let owner = owners[grid.origins[member] as usize];
            std::mem::replace(&mut last_seen[owner as usize], round) != round
        };
        members.filter(is_new).take(least).count() == least
    };
    let mut is_core = vec![false; grid.points.len()];
    for (cell, around) in grid.cells.iter().zip(neighbours) {
        if are_enough(&mut cell.members.clone()) {
            is_core[cell.members.clone()].fill(true);
        } else if are_enough(&mut around.iter().flat_map(|&near| grid.cells[near].members.clone()))
        {
            for member in cell.members.clone() {
                let at = grid.points[member];
                is_core[member] = match member > cell.members.start && grid.points[member - 1] == at
                {
                    true => is_core[member - 1],
                    false => are_enough(&mut around.iter().flat_map(|&near| grid.within(near, at))),
                };
            }
        }
    }
    is_core
}

/// The cluster of each cell's core points.
fn join_cells(grid: &Grid, neighbours: &[Vec<usize>], is_core: &[bool]) -> Vec<Option<u32>> {
    let cores_of = |cell: usize| grid.cells[cell].members.clone().filter(|&member| is_core[member]);
    let facing = |cell: usize, other: usize| {
        let points = cores_of(cell).map(|member| grid.points[member]);
        points.filter(move |&at| grid.cells[other].nearest(at) <= grid.reach())
    };
    let mut joined = UnionFind::<usize>::new(grid.cells.len());
    for (cell, around) in neighbours.iter().enumerate() {
        for &other in around.iter().filter(|&&other| other > cell) {
            let touches = |at| facing(other, cell).any(|near| squared(at, near) <= grid.reach());
            if joined.find_mut(cell) != joined.find_mut(other) && facing(cell, other).any(touches) {
                joined.union(cell, other);
            }
        }
    }
    let mut firsts: Vec<(u32, usize)> = (0..grid.cells.len())
        .filter_map(|cell| Some((grid.origins[cores_of(cell).next()?], cell)))
        .collect();
    firsts.sort_unstable();
    let (mut labels, mut count) = (vec![None; grid.cells.len()], 0);
    for (_, cell) in firsts {
        let label = *labels[joined.find_mut(cell)].get_or_insert(count);
        count = count.max(label + 1);
        labels[cell] = Some(label);
    }
    labels
}

fn means(points: &[[f64; 2]], labels: &[Option<u32>]) -> Vec<[f64; 2]> {
    let mut sums =
        vec![[0.0; 3]; labels.iter().flatten().max().map_or(0, |&most| most as usize + 1)];
    for ([x, y], label) in points.iter().zip(labels) {
        if let Some(sum) = label.map(|label| &mut sums[label as usize]) {
            *sum = [sum[0] + x, sum[1] + y, sum[2] + 1.0];
        }
    }
    sums.into_iter().map(|[x, y, count]| [x / count, y / count]).collect()
}
