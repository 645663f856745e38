//! What the triangles around each point add up to: angles, areas and the cotangent Laplacian.

use std::f64::consts::PI;

use glam::{DVec3, DVec4};
use multiversion::multiversion;

use crate::formula::atan2;
use crate::mesh::partition::{Partition, reach_of};
use crate::platform::parallel::*;

/// The Laplacian with the area, and the normal with the angle. Adding to each is one instruction.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Sum([DVec4; 2]);

impl Sum {
    pub fn angle(&self) -> f64 {
        self.0[1].w
    }

    /// The mixed Voronoi area of Meyer, Desbrun, Schröder and Barr. Those of all points tile the mesh.
    pub fn area(&self) -> f64 {
        self.0[0].w
    }

    /// The sum of (cot α + cot β)(p − q) over the neighbours q, which is 4·area·H·n.
    pub fn laplacian(&self) -> DVec3 {
        self.0[0].truncate()
    }

    /// Of any length.
    pub fn normal(&self) -> DVec3 {
        self.0[1].truncate()
    }
}

/// Triangles that are worked out side by side.
const BATCH: usize = 32;

/// Sums that take the shares of other parts' points, as a branch would often be mispredicted.
const SPARES: usize = 16;

/// The squared sine of an angle that is nothing but rounding.
const FLAT: f64 = 1e-26;

/// Hands each point and its sum to `finish`. Every triangle has three distinct points.
pub fn for_each_point<P, T>(
    (positions, scale): (&[P], f64),
    triangles: &[[u32; 3]],
    results: &mut [T],
    finish: impl Fn(u32, &Sum) -> T + Sync,
) where
    P: Into<DVec3> + Copy + Sync,
    T: Send,
{
    let partition = Partition::new(triangles.len(), positions.len(), |block| {
        reach_of(triangles[block].as_flattened())
    });
    let parts = results.par_chunks_mut(partition.part_size).enumerate();
    parts.for_each_init(Vec::new, |sums, (part, results)| {
        sums.clear();
        sums.resize(results.len() + SPARES, Sum::default());
        let points = partition.vertices(part);
        for block in partition.faces(part) {
            add(positions, scale, &triangles[block], points.start, sums);
        }
        for ((result, sum), point) in results.iter_mut().zip(&*sums).zip(points) {
            *result = finish(point, sum);
        }
    });
}

/// Adds to the sums of the points from `first` on, which the spares follow.
#[multiversion(targets = "simd")]
fn add<P: Into<DVec3> + Copy>(
    positions: &[P],
    scale: f64,
    triangles: &[[u32; 3]],
    first: u32,
    sums: &mut [Sum],
) {
    let Some(spare) = sums.len().checked_sub(SPARES) else { return };
    let slot =
        |point: u32| (spare + point as usize % SPARES).min(point.wrapping_sub(first) as usize);
    // One array for each number, so that the middle loop runs on vectors.
    let (mut sides, mut weights) = ([[0.0; BATCH]; 6], [[[0.0; BATCH]; 3]; 3]);
    let mut vectors = [[DVec4::default(); 3]; BATCH];
    for batch in triangles.chunks(BATCH) {
        for (lane, triangle) in batch.iter().enumerate() {
            let at = |corner: usize| -> DVec3 { positions[triangle[corner] as usize].into() };
            let [a, b, c] = [at(0) * scale, at(1) * scale, at(2) * scale];
            let (ab, ac) = (b - a, c - a);
            for axis in 0..3 {
                (sides[axis][lane], sides[3 + axis][lane]) = (ab[axis], ac[axis]);
            }
            vectors[lane] = [ab.extend(0.0), ac.extend(0.0), ab.cross(ac).extend(0.0)];
        }
        for lane in 0..BATCH {
            let side =
                |x: usize| DVec3::new(sides[x][lane], sides[x + 1][lane], sides[x + 2][lane]);
            let found = weights_of(side(0), side(3));
            for kind in 0..3 {
                for corner in 0..3 {
                    weights[kind][corner][lane] = found[kind][corner];
                }
            }
        }
        let [angles, areas, cotangents] = &weights;
        for (lane, (triangle, &[ab, ac, cross])) in batch.iter().zip(&vectors).enumerate() {
            let along_ab = ab * cotangents[2][lane];
            let along_ac = ac * cotangents[1][lane];
            let along_bc = (ac - ab) * cotangents[0][lane];
            let pulls = [-along_ab - along_ac, along_ab - along_bc, along_ac + along_bc];
            for corner in 0..3 {
                let Sum([first, second]) = &mut sums[slot(triangle[corner])];
                *first += pulls[corner] + DVec4::W * areas[corner][lane];
                *second += cross + DVec4::W * angles[corner][lane];
            }
        }
    }
}

/// The angles, the areas and the cotangents at a, b and c. With no area, the cotangents are NaN.
#[inline(always)]
fn weights_of(ab: DVec3, ac: DVec3) -> [[f64; 3]; 3] {
    let (bc, cross) = (ac - ab, ab.cross(ac));
    let [ab2, ac2, bc2] = [ab.length_squared(), ac.length_squared(), bc.length_squared()];
    let [dot_a, dot_b, dot_c] = [ab.dot(ac), -ab.dot(bc), ac.dot(bc)];
    let squared = cross.length_squared();
    let twice_area = squared.sqrt();
    let inverse = if squared > FLAT * ab2 * ac2 { twice_area.recip() } else { f64::NAN };
    let [cot_a, cot_b, cot_c] = [dot_a * inverse, dot_b * inverse, dot_c * inverse];
    let [at_a, at_b] = [atan2(twice_area, dot_a), atan2(twice_area, dot_b)];
    // The Voronoi cells of an obtuse triangle reach outside it, so it is shared by halves and quarters.
    let is_obtuse = (dot_a < 0.0) | (dot_b < 0.0) | (dot_c < 0.0);
    let area = |dot: f64, voronoi: f64| {
        let fallback = twice_area * if dot < 0.0 { 0.25 } else { 0.125 };
        if is_obtuse { fallback } else { 0.125 * voronoi }
    };
    let areas = [
        area(dot_a, ab2 * cot_c + ac2 * cot_b),
        area(dot_b, ab2 * cot_c + bc2 * cot_a),
        area(dot_c, ac2 * cot_b + bc2 * cot_a),
    ];
    [[at_a, at_b, PI - at_a - at_b], areas, [cot_a, cot_b, cot_c]]
}
