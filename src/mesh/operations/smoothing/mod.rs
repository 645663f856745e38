//! Laplacian smoothing, Taubin's, and the roughening that gives them something to do.

#[cfg(test)]
mod tests;

use glam::DVec3;
use strum::{Display, EnumString, VariantNames};

use super::new_normals::with_new_normals;
use super::{Refined, Refusal, Welded};
use crate::mesh::lists::table;
use crate::mesh::one_ring::{OneRings, Wedge, WeldedFaces};
use crate::mesh::statistics::area_and_volume;
use crate::mesh::welded_triangles::WeldedTriangles;
use crate::mesh::{Joins, Mesh, Shared, Topology, Triangle, bounds, marked, topology};
use crate::platform::IS_BROWSER;
use crate::platform::parallel::*;
use crate::words::significant;

/// Steps times points.
const MOST_MOVES: usize = if IS_BROWSER { 30_000_000 } else { 1_000_000_000 };

/// Taubin's pass band: 1/λ + 1/μ. Waves that are longer than about a dozen edges do not fade.
const PASS_BAND: f64 = 0.1;
/// With a λ much above this, his second move would make the shortest waves grow without bound.
const MOST_TAUBIN_AMOUNT: f64 = 2.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    Laplacian,
    Taubin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoothing {
    pub steps: u32,
    pub method: Method,
    /// The share of the way to the mean of its neighbours that a point moves.
    pub amount: f64,
    /// At most how far each point is first moved along its normal, in lengths of its edges.
    pub roughen: f64,
    pub seed: u32,
}

impl Smoothing {
    pub fn apply(&self, input: Welded) -> Result<Refined, Refusal> {
        let Welded { mesh, points, .. } = input;
        let most = MOST_MOVES / points.count.max(1);
        if self.steps as usize > most {
            return Err(Refusal::TooManySteps(most));
        }
        let topology = topology(mesh, points);
        if topology.faces == 0 {
            return Err(Refusal::NoFaces);
        }
        let neighbours = Neighbours::of(input, &topology);
        let mut positions = table(mesh.positions.len(), |vertex| mesh.positions.get(vertex));
        if self.roughen > 0.0 {
            positions = self.roughened(&positions, &neighbours, input);
        }
        let mut moved = positions.clone();
        for amount in std::iter::repeat_n(self.amounts(), self.steps as usize).flatten() {
            neighbours.relax(&positions, amount, &mut moved);
            std::mem::swap(&mut positions, &mut moved);
        }
        let vertices = 0..positions.len() as u32;
        let joins = vertices.map(|it| [it, points.of_vertex(it)]).filter(|[it, point]| it != point);
        let joins: Vec<_> = joins.collect();
        joins.iter().for_each(|&[it, point]| positions[it as usize] = positions[point as usize]);
        let result = Mesh {
            positions: mesh.positions.with_values(positions),
            joins: Joins::Listed(Shared::new(joins)),
            ..mesh.clone()
        };
        let notes = self.notes(input, &result, &topology);
        Ok(Refined {
            mesh: with_new_normals(result, input, &topology),
            notes,
            ..Refined::default()
        })
    }

    /// Those of one step.
    fn amounts(&self) -> Vec<f64> {
        let inward = self.amount.min(MOST_TAUBIN_AMOUNT);
        match self.method {
            Method::Laplacian => vec![self.amount],
            Method::Taubin => vec![inward, inward / (PASS_BAND * inward - 1.0)],
        }
    }

    fn roughened(&self, positions: &[DVec3], neighbours: &Neighbours, input: Welded) -> Vec<DVec3> {
        let mut normals = vec![DVec3::ZERO; positions.len()];
        for corners in input.triangles.as_slice() {
            let corners = corners.map(|vertex| input.points.of_vertex(vertex));
            let front = Triangle::of(&input.mesh.positions, corners).cross();
            // Turned to agree, so that faces that disagree do not cancel.
            for point in corners {
                let normal = &mut normals[point as usize];
                *normal += if normal.dot(front) < 0.0 { -front } else { front };
            }
        }
        table(positions.len(), |point| {
            let (here, ring) = (positions[point as usize], neighbours.around(point as usize));
            let lengths = ring.iter().map(|&other| positions[other as usize].distance(here));
            let length = lengths.sum::<f64>() / ring.len().max(1) as f64;
            let height = self.roughen * length * noise(self.seed, point);
            let moved = here + normals[point as usize].normalize_or_zero() * height;
            if moved.is_finite() { moved } else { here }
        })
    }

    fn notes(&self, input: Welded, result: &Mesh, topology: &Topology) -> Vec<String> {
        let Welded { mesh, points, triangles, .. } = input;
        let bounds = bounds(mesh);
        let [(old_area, old_volume), (area, volume)] = [mesh, result].map(|it| {
            let geometry = WeldedTriangles::new(&it.positions, points, triangles, bounds);
            area_and_volume(&geometry, topology)
        });
        let (name, share) = match topology.encloses_volume && old_volume.is_normal() {
            true => ("volume", volume / old_volume),
            false => ("area", area / old_area),
        };
        let kept = Some(100.0 * share).filter(|percent| percent.is_finite());
        let is_shrunk = self.method == Method::Taubin && kept.is_some_and(|it| it < 90.0);
        let excuse = "; Taubin's method spares only what is many edges wide";
        let excuse = if is_shrunk && self.steps > 0 { excuse } else { "" };
        let kept = kept.map(|it| format!("the {name} is {it:.1}% of what it was{excuse}"));
        let is_held = self.method == Method::Taubin && self.amount > MOST_TAUBIN_AMOUNT;
        let held = (is_held && self.steps > 0).then(|| {
            let most = significant(MOST_TAUBIN_AMOUNT, 2);
            format!("the amount is held at {most}, past which Taubin's method is unstable")
        });
        kept.into_iter().chain(held).collect()
    }
}

/// From −1 to 1, by the SplitMix64 generator.
fn noise(seed: u32, point: u32) -> f64 {
    let start = (u64::from(seed) << 32 | u64::from(point)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)]
        .into_iter()
        .fold(start, |bits, (shift, factor)| (bits ^ bits >> shift).wrapping_mul(factor));
    mixed as i64 as f64 / i64::MAX as f64
}

/// Each point's one-ring, in one list. A point on a boundary has none, so it stays. They come from
/// the faces and not from half-edges, since a mean needs no manifold.
struct Neighbours {
    starts: Vec<u32>,
    all: Vec<u32>,
}

impl Neighbours {
    fn of(Welded { mesh, points, .. }: Welded, topology: &Topology) -> Self {
        let count = mesh.positions.len();
        let stays = marked(count, topology.boundary_edges.as_flattened().iter().copied());
        let add = |(sizes, all, ring): &mut (Vec<_>, Vec<_>, Vec<_>), point, wedges: &[Wedge]| {
            if !stays[point as usize] {
                ring.clear();
                ring.extend(wedges.iter().flat_map(|wedge| [wedge.next, wedge.previous]));
                ring.sort_unstable();
                ring.dedup();
                sizes.push([point, ring.len() as u32]);
                all.extend_from_slice(ring);
            }
        };
        let faces = WeldedFaces::new(mesh, &points.point_of_vertex);
        let (mut starts, mut all) = (vec![0; count + 1], Vec::new());
        for (sizes, rings, _) in OneRings::new(&faces, count).fold(add) {
            sizes.into_iter().for_each(|[point, size]| starts[point as usize + 1] = size);
            all.extend(rings);
        }
        (0..count).for_each(|point| starts[point + 1] += starts[point]);
        Self { starts, all }
    }

    #[inline(always)]
    fn around(&self, point: usize) -> &[u32] {
        &self.all[self.starts[point] as usize..self.starts[point + 1] as usize]
    }

    /// Every point reads the old positions, so their order does not matter.
    fn relax(&self, positions: &[DVec3], amount: f64, moved: &mut [DVec3]) {
        moved.par_iter_mut().enumerate().with_min_len(4096).for_each(|(point, moved)| {
            let (here, ring) = (positions[point], self.around(point));
            let pull: DVec3 = ring.iter().map(|&other| positions[other as usize] - here).sum();
            let there = here + pull * (amount / ring.len() as f64);
            // That of a point with no neighbours is NaN.
            *moved = if there.is_finite() { there } else { here };
        });
    }
}
