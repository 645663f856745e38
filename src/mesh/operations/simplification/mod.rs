//! Simplification by quadric error: edges collapse, those that change the surface least first.

mod attributes;
mod collapse;
mod outlines;
mod passes;
mod quadric;
mod rings;
mod soundness;
mod surface;
#[cfg(test)]
mod tests;

use super::new_normals::with_new_normals;
use super::{Refined, Refusal, Welded};
use crate::mesh::bounds::bounds_where;
use crate::mesh::{Mesh, Topology, topology};
use crate::platform::parallel;
use crate::words::{counted, grouped};
use outlines::{Outlines, edge};
use rings::Rings;
use surface::{Space, Surface};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simplification {
    /// The share of the triangles, from 0 to 1.
    pub keep: f64,
}

impl Simplification {
    pub fn apply(&self, input: Welded) -> Result<Refined, Refusal> {
        let Welded { points, triangles, .. } = input;
        let (Cut { mesh, topology, rings }, crowded) = Cut::of(input);
        let usable = rings.triangle_count();
        let bounds = bounds_where(&mesh.positions, |vertex| points.is_used(vertex as u32));
        let space = Space::around(bounds.filter(|_| usable > 0).ok_or(Refusal::NoFaces)?);
        let outlines = Outlines::of(&mesh, &rings, &topology);
        let original = (mesh.uvs.is_some() || mesh.vertex_colors.is_some()).then(|| rings.clone());

        // 0.29 of 100 must be 29, though the product is a little less.
        let target = (self.keep * triangles.len() as f64 + 1e-6) as usize;
        let mut surface = Surface::new((&mesh, points), space, rings, outlines);
        surface.reduce_to(target);
        if usable <= target {
            surface.compact();
        }
        let result = attributes::mesh(&surface, &mesh, original.as_ref(), space);
        let result = with_new_normals(result, input, &topology);
        let mut notes = notes(&surface, target, triangles.len() - usable, &topology);
        notes.extend((crowded > 0).then(|| {
            let edges = counted(crowded, "non-manifold edge", "non-manifold edges");
            format!("cutting the polygons into triangles made {edges}")
        }));
        Ok(Refined { mesh: result, notes, ..Refined::default() })
    }
}

/// A mesh with its triangles for faces.
struct Cut {
    mesh: Mesh,
    topology: Topology,
    rings: Rings,
}

impl Cut {
    /// And how many of its non-manifold edges the polygons did not have.
    fn of(Welded { mesh, points, triangles, .. }: Welded) -> (Self, usize) {
        let new = |mesh: Mesh| {
            let (topology, rings) =
                parallel::join(|| topology(&mesh, points), || Rings::of(&mesh, points));
            Self { mesh, topology, rings }
        };
        let first = new(mesh.triangulated(triangles));
        let flaws = |cut: &Self| cut.topology.nonmanifold_edges.len();
        if mesh.faces.offsets.is_none() || flaws(&first) == 0 {
            return (first, 0);
        }
        // Two quads that share three points may both have been cut between the same two.
        let second = new(mesh.triangulated_without(triangles, |ends| {
            let [from, to] = ends.map(|vertex| points.of_vertex(vertex));
            first.topology.nonmanifold_edges.binary_search(&edge(from, to)).is_ok()
        }));
        let best = std::cmp::min_by_key(first, second, flaws);
        let added = flaws(&best).saturating_sub(topology(mesh, points).nonmanifold_edges.len());
        (best, added)
    }
}

fn notes(surface: &Surface, target: usize, left_out: usize, topology: &Topology) -> Vec<String> {
    let lines = || surface.outlines.lines.values();
    let harms = [
        Some("change the topology"),
        lines().any(|line| line.is_boundary).then_some("move a boundary"),
        (!surface.outlines.split_points.is_empty()).then_some("move a seam"),
    ];
    let short = (surface.triangles > target).then(|| {
        format!(
            "it stopped at {}, not {}: going on would {} or fold the surface",
            counted(surface.triangles, "triangle", "triangles"),
            grouped(target),
            Vec::from_iter(harms.into_iter().flatten()).join(", ")
        )
    });
    let left_out = (left_out > 0).then(|| {
        let triangles = counted(left_out, "triangle was", "triangles were");
        format!("{triangles} left out, for want of three distinct points")
    });
    let stuck = (!topology.is_manifold())
        .then(|| "the non-manifold edges and points stay as they are".to_owned());
    [short, left_out, stuck].into_iter().flatten().collect()
}
