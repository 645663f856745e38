//! Closes the slits that have no area: those at T-junctions, and those that a flat triangle hid.

use std::collections::BTreeMap;

use glam::DVec3;

use super::Changes;
use super::pieces::Pieces;
use super::rims::{Side, rims};
use crate::mesh::polygon::cut_polygon;
use crate::mesh::{Analysis, Mesh, Triangle};
use crate::order::Order;

/// With each edge split at the corners that lie on it. `None` if there are none.
pub fn closed(analysis: &Analysis, changes: &mut Changes) -> Option<Mesh> {
    let Analysis { mesh, triangles, .. } = analysis;
    // By triangle: the two corners of an edge, and a corner of another face that lies between them.
    let mut splits = BTreeMap::<usize, Vec<([usize; 2], usize)>>::new();
    for rim in rims(analysis) {
        zip(analysis, rim, |triangle, edge, corner| {
            splits.entry(triangle).or_default().push((edge, corner));
            changes.split_edges += 1;
        });
    }
    splits.first_key_value()?;
    let position = |corner: usize| mesh.positions.get(mesh.faces.corners[corner]);
    let mut pieces = Pieces::default();
    for face in 0..mesh.faces.len() {
        if splits.range(triangles.of_face(face)).next().is_none() {
            pieces.keep(mesh, face);
            continue;
        }
        for triangle in triangles.of_face(face) {
            let ([a, b, c], mut ring) = (triangles.corners(triangle), Vec::new());
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let all = splits.get(&triangle).into_iter().flatten();
                let own = all.filter(|(edge, _)| [[from, to], [to, from]].contains(edge));
                let start = ring.len();
                ring.extend([from].into_iter().chain(own.map(|&(_, corner)| corner)));
                let along = |&corner: &usize| position(corner).distance(position(from));
                ring[start..].order_by(|a, b| along(a).total_cmp(&along(b)));
            }
            let outline: Vec<DVec3> = ring.iter().map(|&corner| position(corner)).collect();
            cut_polygon(&outline, |places| pieces.add(face, places.map(|place| ring[place])));
        }
    }
    Some(pieces.mesh(mesh))
}

/// Wherever the rim turns straight back, the shorter side takes its length off the longer.
fn zip(analysis: &Analysis, rim: Vec<Side>, mut split: impl FnMut(usize, [usize; 2], usize)) {
    let geometry = analysis.geometry();
    // Each side, and the points and corners at the ends of what is left of it.
    let whole = |side: Side| (side, [0, 1].map(|end| (side.points[end], side.corners[end])));
    let mut ahead: std::collections::VecDeque<_> = rim.into_iter().map(whole).collect();
    let mut unchanged = 0;
    while ahead.len() > 2 && unchanged < ahead.len() {
        let ((before, [start, tip]), (after, [_, end])) = (ahead[0], ahead[1]);
        let corners @ Triangle([a, b, c]) = geometry.spanned_by([start.0, tip.0, end.0]);
        if corners.has_area() || (a - b).dot(c - b) <= 0.0 || a == c && start.0 != end.0 {
            ahead.rotate_left(1);
            unchanged += 1;
            continue;
        }
        ahead.drain(..2);
        if start.0 != end.0 {
            let (longer, corner) =
                if a.distance(b) > c.distance(b) { (before, end.1) } else { (after, start.1) };
            split(longer.triangle, longer.corners, corner);
            ahead.push_front((longer, [start, end]));
        }
        ahead.rotate_right(1);
        unchanged = 0;
    }
}
