//! Pairs the corners of a mesh with places on the reference, to compare what each has there.

use glam::DVec3;

use super::surface::Surface;
use super::{Quantity, VertexDifference};
use crate::check::{Code, Finding};
use crate::mesh::tree::Hit;
use crate::mesh::{Attribute, Mesh};
use crate::platform::parallel::*;
use crate::words::grouped;

/// A larger mesh is judged by this many of its triangles.
const MOST_TRIANGLES: usize = 30_000;

/// Where a surface crosses itself, this share of the corners may be paired with the wrong sheet.
const MISPAIRED: f64 = 0.03;

#[derive(Clone, Copy)]
pub struct Pair {
    pub triangle: usize,
    pub vertex: u32,
    pub corner: usize,
    pub hit: Hit,
    /// The reference's vertex of the same number is at the same place.
    pub has_twin: bool,
}

pub struct Pairs<'a> {
    pub mine: &'a Surface,
    pub reference: &'a Surface,
    /// The corners of triangles with area.
    pub triangles: Vec<[Pair; 3]>,
    /// The farthest that a corner lies from the reference.
    pub widest_gap: f64,
    is_sample: bool,
    have_same_faces: bool,
}

/// A corner whose normal or UV is wrong.
pub struct Mismatch {
    pub pair: Pair,
    pub yours: DVec3,
    pub expected: DVec3,
}

impl<'a> Pairs<'a> {
    pub fn new(mine: &'a Surface, reference: &'a Surface, widest_gap: f64) -> Self {
        let (own, theirs) = (&mine.analysis, &reference.analysis);
        let count = own.triangles.len();
        let have_same_count = own.mesh.positions.len() == theirs.mesh.positions.len();
        let step = count.div_ceil(MOST_TRIANGLES);
        let of_triangle = |run: usize| {
            // An even step could fall on the same few columns of every row.
            let triangle =
                (run * step + (run.wrapping_mul(0x9e37_79b9) >> 8) % step).min(count - 1);
            let shape = Some(mine.triangle(triangle)).filter(|shape| shape.has_area())?;
            let [a, b, c] = [0, 1, 2].map(|k| {
                let vertex = own.triangles.get(triangle)[k];
                // A little way in, so that at a crease it finds the face that it belongs to.
                let inside = shape.0[k].lerp(shape.middle(), 1e-3);
                let has_twin = have_same_count
                    && reference.position(vertex).distance(shape.0[k])
                        <= 1e-4 * reference.diagonal();
                let corner = own.triangles.corners(triangle)[k];
                let hit = reference.tree.nearest(inside)?;
                Some(Pair { triangle, vertex, corner, hit, has_twin })
            });
            Some([a?, b?, c?])
        };
        Self {
            mine,
            reference,
            triangles: (0..count.div_ceil(step)).into_par_iter().filter_map(of_triangle).collect(),
            widest_gap,
            is_sample: step > 1,
            have_same_faces: own.mesh.faces.corners == theirs.mesh.faces.corners,
        }
    }

    pub fn own<T: Copy>(&self, attribute: &Attribute<T>, pair: &Pair) -> Option<T> {
        attribute.at_corner(&self.mine.analysis.mesh.faces, pair.corner)
    }

    /// The reference's value for the very same vertex, if it has that vertex.
    pub fn twin<T: Copy>(&self, attribute: &Attribute<T>, pair: &Pair) -> Option<T> {
        match &attribute.corners {
            None if pair.has_twin => attribute.values.get(pair.vertex as usize).copied(),
            Some(_) if pair.has_twin && self.have_same_faces => {
                attribute.at_corner(&self.reference.analysis.mesh.faces, pair.corner)
            }
            _ => None,
        }
    }

    /// The reference's values at the corners of the triangle that was hit.
    pub fn around<T: Copy>(&self, attribute: &Attribute<T>, hit: &Hit) -> Option<[T; 3]> {
        let theirs = &self.reference.analysis;
        let corners = theirs.triangles.corners(hit.triangle);
        let [a, b, c] = corners.map(|corner| attribute.at_corner(&theirs.mesh.faces, corner));
        Some([a?, b?, c?])
    }

    /// Whether so few corners are wrong that a guess at the cause has put them right.
    pub fn are_few(&self, mut mismatches: impl Iterator<Item = Mismatch>) -> bool {
        mismatches.nth((MISPAIRED * 3.0 * self.triangles.len() as f64) as usize).is_none()
    }

    /// `cause` is asked only if the mismatches are many.
    pub fn finding(
        &self,
        quantity: Quantity,
        mut mismatches: Vec<Mismatch>,
        cause: impl FnOnce() -> Option<String>,
        advice: &str,
    ) -> Option<Finding> {
        let are_many = mismatches.len() as f64 > MISPAIRED * 3.0 * self.triangles.len() as f64;
        mismatches.retain(|mismatch| are_many || mismatch.pair.has_twin);
        let first = mismatches.iter().min_by_key(|mismatch| mismatch.pair.vertex)?;
        let meshes: [&Mesh; 2] = [&self.mine.analysis.mesh, &self.reference.analysis.mesh];
        let difference =
            VertexDifference::new(meshes, first.pair.vertex, quantity, first.yours, first.expected);
        let mut triangles: Vec<_> =
            mismatches.iter().map(|mismatch| mismatch.pair.triangle as u32).collect();
        triangles.dedup();
        let (code, name) = match quantity {
            Quantity::Uv => (Code::UvsDiffer, "UVs"),
            _ => (Code::NormalsDiffer, "normals"),
        };
        let cause = are_many.then(cause).flatten();
        let message = format!(
            "The shape is right, but the {name} differ from the reference's on {} of {} triangles{}. {} {difference}",
            grouped(triangles.len()),
            grouped(self.triangles.len()),
            if self.is_sample { " sampled" } else { "" },
            cause.as_deref().unwrap_or(advice),
        );
        let finding = Finding::of_triangles(code, triangles, message);
        Some(Finding { names_cause: cause.is_some(), ..finding })
    }
}
