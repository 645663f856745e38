//! Finds a second object whose indices start again at 0, though its vertices follow the first's.

use super::{Cause, is_sound};
use crate::check::places::face_place;
use crate::mesh::Analysis;
use crate::order::Order;
use crate::words::grouped;

/// How many places at which the second object may start are tried.
const MOST_TRIALS: usize = 8;

/// Only if each object is sound once the second has its offset.
pub fn find(analysis: &Analysis) -> Option<Cause> {
    let (triangles, count) = (analysis.triangles.as_slice(), analysis.mesh.positions.len() as u32);
    let ends = |triangle: &[u32; 3]| triangle[0].max(triangle[1]).max(triangle[2]) + 1;
    let so_far = |most: &mut u32, triangle: &[u32; 3]| {
        *most = ends(triangle).max(*most);
        Some(*most)
    };
    // How many vertices the triangles up to each one need, and how many those from it on do.
    let before: Vec<_> = triangles.iter().scan(0, so_far).collect();
    let mut after: Vec<_> = triangles.iter().rev().scan(0, so_far).collect();
    after.reverse();
    // A sphere that leaves out its empty triangles uses neither its first vertex nor its last.
    let offset_at = |start: usize| {
        let spare = count.checked_sub(before[start - 1] + after[start])?;
        (spare <= 2 && triangles[start].iter().any(|&vertex| vertex <= 1))
            .then(|| (start, before[start - 1] + spare / 2))
    };
    let is_mended = |&(start, offset): &(usize, u32)| {
        is_sound(analysis, triangles[..start].iter().copied())
            && is_sound(analysis, triangles[start..].iter().map(|it| it.map(|v| v + offset)))
    };
    let mut starts: Vec<_> = (1..triangles.len()).filter_map(offset_at).collect();
    // An object starts with its lowest vertices, where the one before ended with its highest.
    starts.order_by_key(|&(start, _)| {
        i64::from(ends(&triangles[start])) - i64::from(ends(&triangles[start - 1]))
    });
    let (start, offset) = starts.into_iter().take(MOST_TRIALS).find(is_mended)?;
    let message = format!(
        "A second object's indices lack their offset: from {} on they start again, and no face uses \
         the last {} vertices. Add {offset} to each of them: the number of vertices before that object.",
        face_place(&analysis.mesh, analysis.triangles.face(start)),
        grouped((count - before[triangles.len() - 1]) as usize),
    );
    Some(Cause { message, turns_triangles: true })
}
