//! Vertex normals summed from the triangles.

use glam::{DVec3, Vec3};
use multiversion::multiversion;

use super::lists::{CHUNK, table};
use super::partition::{Partition, reach_of};
use super::{Mesh, Positions, Triangle, Triangles};
use crate::platform::parallel::*;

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

impl Weighting {
    /// What a triangle adds at one corner. [`summed_normals`] does the same for many at once.
    pub fn term(self, triangle: Triangle, corner: usize) -> DVec3 {
        let [a, b, c] = [0, 1, 2].map(|step| triangle.0[(corner + step) % 3]);
        let cross = (b - a).cross(c - a);
        let unit = direction(cross).unwrap_or_default();
        match self {
            Self::Plain => unit,
            Self::Area => cross,
            Self::Angle => unit * cross.dot(unit).atan2((b - a).dot(c - a)),
        }
    }
}

/// One unit normal for each vertex. Where the sum is zero, it is +Y.
pub fn summed_normals(mesh: &Mesh, triangles: &Triangles, weighting: Weighting) -> Vec<Vec3> {
    let triangles = triangles.as_slice();
    match &mesh.positions {
        Positions::Single(positions) => {
            sum::<f32>(bytemuck::cast_slice(positions), triangles, weighting)
        }
        Positions::Double(positions) => {
            sum::<f64>(bytemuck::cast_slice(positions), triangles, weighting)
        }
    }
}

fn sum<T>(coordinates: &[T], triangles: &[[u32; 3]], weighting: Weighting) -> Vec<Vec3>
where
    T: Into<f64> + Copy + Sync,
{
    let vertices = coordinates.len() / 3;
    let partition = Partition::new(triangles.len(), vertices, |block| {
        reach_of(triangles[block].as_flattened())
    });
    // Where every part looks at every triangle, each fetching its corners would take the most time.
    let mut known = Vec::new();
    if partition.len() > 1 && are_shuffled(triangles) {
        known = table(triangles.len(), |_| Sum::default());
        let chunks = known.par_chunks_mut(CHUNK).zip(triangles.par_chunks(CHUNK));
        chunks.for_each(|(crosses, triangles)| cross_products(coordinates, triangles, crosses));
    }
    let mut normals = table(vertices, |_| Vec3::ZERO);
    let parts = normals.par_chunks_mut(partition.part_size).enumerate();
    parts.for_each_init(Vec::new, |sums, (part, normals)| {
        sums.clear();
        sums.resize(normals.len() + SPARES, Sum::default());
        let (first, mut own) = (partition.vertices(part).start, [Sum::default(); BATCH]);
        for block in partition.faces(part) {
            for start in block.clone().step_by(BATCH) {
                let places = start..block.end.min(start + BATCH);
                let batch = &triangles[places.clone()];
                let crosses = known.get(places).unwrap_or_else(|| {
                    cross_products(coordinates, batch, &mut own);
                    &own
                });
                add(coordinates, batch, crosses, weighting, first, sums);
            }
        }
        normalize(sums, bytemuck::cast_slice_mut(normals));
    });
    normals
}

/// Whether most triangles have no vertex that lies in memory near one of the triangle before.
fn are_shuffled(triangles: &[[u32; 3]]) -> bool {
    let sample = triangles.windows(2).step_by(triangles.len() / 256 + 1);
    let is_near =
        |pair: &&[[u32; 3]]| pair[0].iter().any(|a| pair[1].iter().any(|b| a.abs_diff(*b) < 1024));
    2 * sample.clone().filter(is_near).count() < sample.len()
}

/// Padded with any number, so that arithmetic on it takes vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sum([f64; 4]);

impl Sum {
    #[inline(always)]
    fn of(vector: DVec3) -> Self {
        Self([vector.x, vector.y, vector.z, 0.0])
    }

    #[inline(always)]
    fn vector(self) -> DVec3 {
        DVec3::from_slice(&self.0)
    }

    #[inline(always)]
    fn add(&mut self, Self(other): Self) {
        let [x, y, z, spare] = self.0;
        self.0 = [x + other[0], y + other[1], z + other[2], spare + other[3]];
    }
}

/// Triangles whose shares are all found before any is added, so that many loads are in flight.
const BATCH: usize = 64;

/// Sums that take the shares of other parts' vertices, as a branch would often be mispredicted.
/// With only one, each addition would wait for the last.
const SPARES: usize = 64;

#[inline(always)]
fn position<T: Into<f64> + Copy>(coordinates: &[T], vertex: u32) -> DVec3 {
    let [x, y, z] = coordinates.as_chunks().0[vertex as usize];
    DVec3::new(x.into(), y.into(), z.into())
}

/// With the next vertex's first coordinate, unless it is the last.
#[inline(always)]
fn padded<T: Into<f64> + Copy>(coordinates: &[T], vertex: u32) -> Option<[f64; 4]> {
    let &[x, y, z, spare] = coordinates.get(3 * vertex as usize..3 * vertex as usize + 4)? else {
        return None;
    };
    Some([x.into(), y.into(), z.into(), spare.into()])
}

#[multiversion(targets = "simd")]
fn cross_products<T: Into<f64> + Copy>(
    coordinates: &[T],
    triangles: &[[u32; 3]],
    crosses: &mut [Sum],
) {
    for (cross, &[i, j, k]) in crosses.iter_mut().zip(triangles) {
        let (Some(a), Some(b), Some(c)) =
            (padded(coordinates, i), padded(coordinates, j), padded(coordinates, k))
        else {
            std::hint::cold_path();
            *cross = Sum::of(Triangle([i, j, k].map(|it| position(coordinates, it))).cross());
            continue;
        };
        let p = [b[0] - a[0], b[1] - a[1], b[2] - a[2], b[3] - a[3]];
        let q = [c[0] - a[0], c[1] - a[1], c[2] - a[2], c[3] - a[3]];
        let part = |i: usize, j: usize| p[i] * q[j] - p[j] * q[i];
        *cross = Sum([part(1, 2), part(2, 0), part(0, 1), part(3, 3)]);
    }
}

/// Adds a batch to the sums of the vertices from `first` on, which the spares follow.
#[multiversion(targets = "simd")]
fn add<T: Into<f64> + Copy>(
    coordinates: &[T],
    triangles: &[[u32; 3]],
    crosses: &[Sum],
    weighting: Weighting,
    first: u32,
    sums: &mut [Sum],
) {
    let (spare, mut slots) = ((sums.len() - SPARES) as u32, [[0; 3]; BATCH]);
    for (slot, &vertex) in slots.as_flattened_mut().iter_mut().zip(triangles.as_flattened()) {
        *slot = (spare + vertex % SPARES as u32).min(vertex.wrapping_sub(first));
    }
    if weighting == Weighting::Area {
        for (&cross, &[a, b, c]) in crosses.iter().zip(&slots).take(triangles.len()) {
            sums[a as usize].add(cross);
            sums[b as usize].add(cross);
            sums[c as usize].add(cross);
        }
        return;
    }
    for ((triangle, cross), slots) in triangles.iter().zip(crosses).zip(slots) {
        let (unit, mut weights) = (direction(cross.vector()).unwrap_or_default(), [1.0; 3]);
        if weighting == Weighting::Angle {
            let [a, b, c] = triangle.map(|vertex| position(coordinates, vertex));
            let cosines = [(b - a).dot(c - a), (c - b).dot(a - b), (a - c).dot(b - c)];
            weights = cosines.map(|cosine| cross.vector().dot(unit).atan2(cosine));
        }
        for (slot, weight) in slots.into_iter().zip(weights) {
            sums[slot as usize].add(Sum::of(unit * weight));
        }
    }
}

/// The first loop has no branch, so it runs on vectors. The second is seldom needed.
#[multiversion(targets = "simd")]
fn normalize(sums: &[Sum], normals: &mut [[f32; 3]]) {
    let mut in_range = true;
    for (normal, sum) in normals.iter_mut().zip(sums) {
        let squared = sum.vector().length_squared();
        in_range &= squared.is_normal();
        *normal = (sum.vector() * squared.sqrt().recip()).as_vec3().to_array();
    }
    if !in_range {
        for (normal, sum) in normals.iter_mut().zip(sums) {
            *normal = direction(sum.vector()).unwrap_or(DVec3::Y).as_vec3().to_array();
        }
    }
}

/// Works where the square of the length is out of range, too.
#[inline]
fn direction(vector: DVec3) -> Option<DVec3> {
    let squared = vector.length_squared();
    if squared.is_normal() {
        Some(vector * squared.sqrt().recip())
    } else {
        (vector / vector.abs().max_element()).try_normalize()
    }
}
