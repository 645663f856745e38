//! Closes the seams and poles that miss or overlap by no more than a rounded π explains.

use glam::DVec3;

use super::places::{number, tally, vertex_place};
use super::{Code, Finding};
use crate::mesh::lists::{all_where, marked};
use crate::mesh::{Analysis, Joins, Positions, Sets, Shared};
use crate::order::Order;

/// 6.28 falls short of a turn by 0.0032 radii, and a torus may do so both ways at once. This is a
/// share of the mesh's longest side.
const WIDEST_GAP: f64 = 0.0025;

/// A gap is under this share of the edges that leave it, so it is never a missing row or column.
const SHARE_OF_AN_EDGE: f64 = 0.25;

/// At the ring that stands for a pole, the shortest edge is under this share of the longest.
const NEEDLE: f64 = 0.02;

/// These bound the search: the points that may be at a gap, and how many others each is tried with.
const MOST_SUSPECTS: usize = 100_000;
const MOST_NEIGHBORS: usize = 512;

pub struct Closed {
    /// Its vertices and faces keep their numbers.
    pub analysis: Analysis,
    pub note: Finding,
}

fn edges(analysis: &Analysis) -> impl Iterator<Item = (usize, usize, f64)> {
    let (geometry, positions) = (analysis.geometry(), &analysis.mesh.positions);
    let sides = (0..analysis.triangles.len()).flat_map(move |triangle| {
        let [a, b, c] = geometry.points(triangle);
        [(a, b), (b, c), (c, a)]
    });
    let measured = |(a, b)| (a as usize, b as usize, positions.get(a).distance(positions.get(b)));
    sides.filter(|(a, b)| a != b).map(measured)
}

/// For each vertex, the first of the point that it should be part of.
fn gaps(analysis: &Analysis, widest: f64) -> Option<Vec<u32>> {
    let positions = &analysis.mesh.positions;
    let count = positions.len();
    let (mut shortest, mut longest) = (vec![f64::INFINITY; count], vec![0.0_f64; count]);
    let mut parts = Sets::new(count);
    for (a, b, length) in edges(analysis) {
        parts.join(a as u32, b as u32);
        for end in [a, b] {
            (shortest[end], longest[end]) = (shortest[end].min(length), longest[end].max(length));
        }
    }
    let parts = parts.into_names();
    let is_on_rim = marked(count, analysis.topology.boundary_edges.iter().flatten().copied());
    let mut suspects = all_where(count, |p| is_on_rim[p] || shortest[p] < NEEDLE * longest[p]);
    if suspects.is_empty() || suspects.len() > MOST_SUSPECTS {
        return None;
    }
    // No row of a grid is likely to lie across this direction.
    let depth = |point: u32| positions.get(point).dot(DVec3::new(0.48, 0.6, 0.64));
    suspects.order_by(|&a, &b| depth(a).total_cmp(&depth(b)));

    let (mut joined, mut is_any) = (Sets::new(count), false);
    // A seam is narrow beside every edge; a pole only beside those that leave it.
    for lengths in [&shortest, &longest] {
        let reach = |point: u32| widest.min(SHARE_OF_AN_EDGE * lengths[point as usize]);
        let (mut clusters, mut has_cluster) = (Sets::new(count), false);
        for (place, &a) in suspects.iter().enumerate() {
            let later = suspects[place + 1..].iter().take(MOST_NEIGHBORS);
            for &b in later.take_while(|&&b| depth(b) - depth(a) <= reach(a)) {
                if parts[a as usize] == parts[b as usize]
                    && positions.get(a).distance(positions.get(b)) <= reach(a).min(reach(b))
                {
                    has_cluster |= clusters.join(a, b);
                }
            }
        }
        if !has_cluster {
            continue;
        }
        let first = clusters.into_names();
        let (mut width, mut allowed) = (vec![0.0_f64; count], vec![widest; count]);
        for &point in &suspects {
            let first = first[point as usize];
            let width = &mut width[first as usize];
            *width = width.max(positions.get(point).distance(positions.get(first)));
        }
        for (a, b, length) in edges(analysis).filter(|&(a, b, _)| first[a] != first[b]) {
            for end in [first[a] as usize, first[b] as usize] {
                allowed[end] = allowed[end].min(SHARE_OF_AN_EDGE * length);
            }
        }
        for &point in &suspects {
            let first = first[point as usize];
            if width[first as usize] <= allowed[first as usize] {
                is_any |= joined.join(first, point);
            }
        }
    }
    let names = is_any.then(|| joined.into_names())?;
    Some((0..count as u32).map(|v| names[analysis.points.of_vertex(v) as usize]).collect())
}

/// `None` if there is no such gap, or if closing it would change the shape.
pub fn close(analysis: &Analysis) -> Option<Closed> {
    let ([low, high], positions) = (analysis.bounds()?, &analysis.mesh.positions);
    let targets = gaps(analysis, WIDEST_GAP * (high - low).max_element())?;
    let mut mesh = analysis.mesh.clone();
    mesh.positions =
        Positions::Double(Shared::new(targets.iter().map(|&v| positions.get(v)).collect()));
    if let Joins::Listed(pairs) = &mut mesh.joins {
        let later = (0..).zip(&targets).filter(|&(vertex, &first)| vertex != first);
        *pairs = Shared::new(later.map(|(vertex, &first)| [vertex, first]).collect());
    }
    let closed = Analysis::of(&mesh);
    let (before, after) = (&analysis.statistics, &closed.statistics);
    let is_same_shape = (after.area / before.area - 1.0).abs() < 0.01
        && after.nonmanifold_edges <= before.nonmanifold_edges;

    let moved = all_where(targets.len(), |v| targets[v] != analysis.points.of_vertex(v as u32));
    let gap = |&v: &u32| positions.get(v).distance(positions.get(targets[v as usize]));
    let place = format!("at {}", vertex_place(&analysis.mesh, *moved.first()?));
    let message = format!(
        "{}. The widest gap is {}, which a rounded π explains, so the mesh is judged as if they \
         met. To make them meet, use every digit of π, copy the first column's positions to the \
         last, and give a pole one position.",
        tally(moved.len(), ["vertex just misses another", "vertices just miss others"], &place),
        number(moved.iter().map(gap).fold(0.0, f64::max)),
    );
    let note = Finding::new(Code::RoundedSeam, moved.len(), message).with_vertices(moved);
    is_same_shape.then_some(Closed { analysis: closed, note })
}
