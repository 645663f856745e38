//! Chains the boundary edges into rims, whichever way their faces are wound.

use glam::DVec3;

use crate::check::edges::triangles_at;
use crate::mesh::{Analysis, NO_INDEX, Sets};
use crate::order::Order;

/// At a point with more boundary edges, each fan's own two are taken to follow each other.
const MOST_SPOKES: usize = 32;

/// A boundary edge, in the direction of its rim.
#[derive(Clone, Copy)]
pub struct Side {
    pub points: [u32; 2],
    /// Its places in the mesh's corners.
    pub corners: [usize; 2],
    pub triangle: usize,
    /// The third point of its triangle.
    pub apex: u32,
    /// Its triangle runs along it the other way, and so agrees with a patch that runs this way.
    pub agrees: bool,
}

impl Side {
    pub fn reversed(mut self) -> Self {
        self.points.reverse();
        self.corners.reverse();
        Self { agrees: !self.agrees, ..self }
    }
}

/// Those that close. Each runs the way that agrees with most of the faces along it.
pub fn rims(analysis: &Analysis) -> Vec<Vec<Side>> {
    if analysis.topology.boundary_edges.is_empty() {
        return Vec::new();
    }
    let (sides, following) = linked_sides(analysis);
    let (mut is_used, mut rims) = (vec![false; sides.len()], Vec::new());
    for first in 0..sides.len() {
        let (mut rim, mut entry) = (Vec::new(), 2 * first as u32);
        while entry != NO_INDEX && !std::mem::replace(&mut is_used[entry as usize / 2], true) {
            let side = sides[entry as usize / 2];
            rim.push(if entry % 2 == 0 { side } else { side.reversed() });
            entry = following[entry as usize ^ 1];
        }
        if entry == 2 * first as u32 && rim.len() >= 3 {
            if 2 * rim.iter().filter(|side| side.agrees).count() < rim.len() {
                rim = rim.into_iter().rev().map(Side::reversed).collect();
            }
            rims.push(rim);
        }
    }
    rims
}

/// The sides and, for end `2·side` and `2·side + 1` of each, the end that meets it on its rim.
fn linked_sides(analysis: &Analysis) -> (Vec<Side>, Vec<u32>) {
    let (geometry, edges) = (analysis.geometry(), &analysis.topology.boundary_edges);
    let near = triangles_at(analysis, edges.iter().flatten().copied());
    // A point, the far end of an edge, and the corner there, as `3·(place in near) + corner`.
    let mut spokes = Vec::new();
    let (mut sides, mut ends) = (Vec::new(), Vec::new());
    for (place, &triangle) in near.iter().enumerate() {
        let triangle = triangle as usize;
        let (all, corners) = (geometry.points(triangle), analysis.triangles.corners(triangle));
        for [from, to, apex] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let (points, at) = ([all[from], all[to]], |corner| (3 * place + corner) as u32);
            spokes.extend([[all[from], all[to], at(from)], [all[to], all[from], at(to)]]);
            if edges.binary_search(&[all[from].min(all[to]), all[from].max(all[to])]).is_ok() {
                let end = 2 * sides.len() as u32;
                ends.extend([[points[0], at(from), end], [points[1], at(to), end + 1]]);
                let corners = [corners[from], corners[to]];
                sides.push(Side { points, corners, triangle, apex: all[apex], agrees: false });
            }
        }
    }
    spokes.sort_unstable();
    let mut fans = Sets::new(3 * near.len());
    for pair in spokes.windows(2).filter(|pair| pair[0][..2] == pair[1][..2]) {
        fans.join(pair[0][2], pair[1][2]);
    }
    ends.iter_mut().for_each(|end| end[1] = fans.find(end[1]));
    ends.sort_unstable();

    let mut following = vec![NO_INDEX; ends.len()];
    for here in ends.chunk_by(|a, b| a[0] == b[0]) {
        let direction = |&[point, _, end]: &[u32; 3]| {
            let far_end = sides[end as usize / 2].points[(end as usize + 1) % 2];
            (geometry.position(far_end) - geometry.position(point)).normalize_or_zero()
        };
        let pairs = match here.len() {
            // A rim that ends at an edge of three faces surrounds nothing.
            count if count % 2 == 1 => Vec::new(),
            3..=MOST_SPOKES => across_gaps(
                &Vec::from_iter(here.iter().map(|it| (it[1], direction(it)))),
                &mut fans,
            ),
            count => (0..count / 2).map(|pair| [2 * pair, 2 * pair + 1]).collect(),
        };
        for [a, b] in pairs.into_iter().map(|pair| pair.map(|place| here[place][2])) {
            (following[a as usize], following[b as usize]) = (b, a);
        }
    }
    (sides, following)
}

/// Pairs the boundary edges at a point, each with its fan, across the narrowest gaps first. Filling
/// those gaps must make one fan, so no edge is paired within its own until the last.
fn across_gaps(spokes: &[(u32, DVec3)], fans: &mut Sets) -> Vec<[usize; 2]> {
    let mut gaps: Vec<_> = (0..spokes.len()).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let width = |&[a, b]: &[usize; 2]| -spokes[a].1.dot(spokes[b].1);
    gaps.order_by(|a, b| width(a).total_cmp(&width(b)));
    let (mut is_paired, mut pairs) = (vec![false; spokes.len()], Vec::new());
    for is_closing in [false, true] {
        for &[a, b] in &gaps {
            if !is_paired[a] && !is_paired[b] && (fans.join(spokes[a].0, spokes[b].0) || is_closing)
            {
                (is_paired[a], is_paired[b]) = (true, true);
                pairs.push([a, b]);
            }
        }
    }
    pairs
}
