//! Vertex normals summed from the triangles.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::partition::{NO_REACH, Partition, widened};
use super::{Mesh, Positions, Triangles};

/// How much a triangle's normal counts at each of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weighting {
    /// Every triangle the same.
    Plain,
    /// By its area: the sum of the cross products.
    Area,
    /// By its angle at that corner, so that it does not matter how a polygon was cut.
    Angle,
}

/// One unit normal for each vertex. Where the sum is zero, it is +Y.
pub fn summed_normals(mesh: &Mesh, triangles: &Triangles, weighting: Weighting) -> Vec<Vec3> {
    let triangles = triangles.as_slice();
    match &mesh.positions {
        Positions::Single(positions) => sum(positions, triangles, weighting),
        Positions::Double(positions) => sum(positions, triangles, weighting),
    }
}

fn sum<P>(positions: &[P], triangles: &[[u32; 3]], weighting: Weighting) -> Vec<Vec3>
where
    P: Into<DVec3> + Copy + Sync,
{
    let partition = Partition::new(triangles.len(), positions.len(), |block| {
        let vertices = triangles[block].as_flattened().iter();
        vertices.fold(NO_REACH, |reach, &vertex| widened(reach, vertex))
    });
    // Zeroed arrays cost nothing until the thread that fills them touches them.
    let mut normals = vec![[0.0; 3]; positions.len()];
    let parts = normals.par_chunks_mut(partition.part_size).enumerate();
    parts.for_each_init(Vec::new, |sums, (part, normals)| {
        sums.clear();
        sums.resize(normals.len() + 1, DVec3::ZERO);
        let first = partition.vertices(part).start;
        for block in partition.faces(part) {
            add(positions, &triangles[block], weighting, first, sums);
        }
        for (normal, &sum) in normals.iter_mut().zip(sums.iter()) {
            *normal = direction(sum).unwrap_or(DVec3::Y).as_vec3().to_array();
        }
    });
    normals.into_iter().map(Vec3::from).collect()
}

/// Adds to the sums of the vertices from `first` on. The last sum takes all the others, as a
/// branch would often be mispredicted.
fn add<P: Into<DVec3> + Copy>(
    positions: &[P],
    triangles: &[[u32; 3]],
    weighting: Weighting,
    first: u32,
    sums: &mut [DVec3],
) {
    let spare = sums.len() - 1;
    for triangle in triangles {
        let at = |corner: usize| positions[triangle[corner] as usize].into();
        let (a, b, c): (DVec3, DVec3, DVec3) = (at(0), at(1), at(2));
        let cross = (b - a).cross(c - a);
        let shares = match weighting {
            Weighting::Area => [cross; 3],
            Weighting::Plain => [direction(cross).unwrap_or_default(); 3],
            Weighting::Angle => {
                let unit = direction(cross).unwrap_or_default();
                let cosines = [(b - a).dot(c - a), (c - b).dot(a - b), (a - c).dot(b - c)];
                cosines.map(|cosine| unit * cross.dot(unit).atan2(cosine))
            }
        };
        for corner in 0..3 {
            sums[spare.min(triangle[corner].wrapping_sub(first) as usize)] += shares[corner];
        }
    }
}

/// Works where the square of the length is out of range, too.
#[inline]
pub(super) fn direction(vector: DVec3) -> Option<DVec3> {
    let squared = vector.length_squared();
    if squared.is_normal() {
        Some(vector * squared.sqrt().recip())
    } else {
        (vector / vector.abs().max_element()).try_normalize()
    }
}
