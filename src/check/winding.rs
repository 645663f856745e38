//! Decides which way each triangle should face.
//!
//! A closed patch faces out, unless it is the wall of a cavity. An open one faces as its normals
//! say or, without them, as most of its triangles do.

use std::collections::BTreeMap;

use glam::DVec3;

use super::edges::triangles_along;
use super::manifold_patches::{Sums, patch_of, sum_patches};
use super::places::{edge_place, triangle_tally};
use super::{Code, Finding};
use crate::mesh::Analysis;
use crate::mesh::lists::{all_where, marked, members};
use crate::mesh::topology::ManifoldPatch;
use crate::mesh::tree::SurfaceTree;
use crate::platform::parallel::*;
use crate::words::counted;

/// Rays that ask whether a patch lies within a solid. They go one into each octant.
pub const RAYS: usize = 8;
/// So many may escape through holes.
pub const STRAY_RAYS: usize = 2;

pub fn ray_direction(ray: usize) -> DVec3 {
    let signs = [1, 2, 4].map(|bit| if ray & bit == 0 { 1.0 } else { -1.0 });
    DVec3::new(0.5381, 0.7129, 0.4493) * DVec3::from(signs)
}

struct Verdict {
    sums: Sums,
    should_turn: bool,
}

pub struct Winding<'a> {
    analysis: &'a Analysis,
    /// By the patch's name.
    verdicts: BTreeMap<u32, Verdict>,
    /// The triangles that face the wrong way, sorted.
    pub backward: Vec<u32>,
}

impl<'a> Winding<'a> {
    pub fn of(analysis: &'a Analysis) -> Self {
        let judge =
            |(name, sums): (u32, Sums)| (name, Verdict { sums, should_turn: sums.should_turn() });
        let verdicts = sum_patches(analysis).into_iter().map(judge).collect();
        let mut winding = Self { analysis, verdicts, backward: Vec::new() };
        winding.excuse_cavities();
        let has_backward = |v: &Verdict| v.sums.triangles[usize::from(!v.should_turn)] > 0;
        if winding.verdicts.values().any(has_backward) {
            winding.backward = all_where(analysis.triangles.len(), |t| winding.is_backward(t));
        }
        winding
    }

    /// `None` for a triangle with no area.
    fn verdict(&self, triangle: usize) -> Option<(ManifoldPatch, &Verdict)> {
        let patch = patch_of(self.analysis, triangle);
        let has_area = self.analysis.geometry().triangle(triangle).has_area();
        Some((patch, self.verdicts.get(&patch.name).filter(|_| has_area)?))
    }

    fn is_backward(&self, triangle: usize) -> bool {
        let differs = |(patch, verdict): (ManifoldPatch, &Verdict)| {
            patch.orientable && patch.turned != verdict.should_turn
        };
        self.verdict(triangle).is_some_and(differs)
    }

    /// Whether much of some patch has its normals behind it.
    pub fn has_inverted_patch(&self) -> bool {
        self.verdicts.values().any(Verdict::has_inverted_normals)
    }

    /// Whether so much of this triangle's patch opposes its normals that it cannot be chance.
    pub fn is_on_inverted_patch(&self, triangle: usize) -> bool {
        self.verdict(triangle).is_some_and(|(_, verdict)| verdict.has_inverted_normals())
    }

    /// A closed patch that mostly faces in is right to, if it lies within a solid.
    fn excuse_cavities(&mut self) {
        let faces_in = |Verdict { sums, should_turn }: &Verdict| {
            let outward = usize::from(*should_turn);
            sums.has_inside() && sums.triangles[outward] < sums.triangles[1 - outward]
        };
        let inward = self.verdicts.iter().filter(|(_, verdict)| faces_in(verdict));
        let mut suspects: BTreeMap<_, _> = inward.map(|(&name, _)| (name, Vec::new())).collect();
        if suspects.is_empty() || self.verdicts.len() == 1 {
            return;
        }
        let Analysis { mesh, triangles, .. } = self.analysis;
        for triangle in 0..triangles.len() {
            if let Some(members) = suspects.get_mut(&patch_of(self.analysis, triangle).name) {
                members.push(triangles.get(triangle)[0]);
            }
        }
        let tree = SurfaceTree::new(mesh, triangles);
        // The rays start all over the patch.
        let is_cavity = |name: u32, vertices: &[u32]| {
            let is_inside = |&ray: &usize| {
                let origin = mesh.positions.get(vertices[ray * vertices.len() / RAYS]);
                self.depth(&tree, name, origin, ray_direction(ray)) > 0
            };
            (0..RAYS).filter(|ray| !is_inside(ray)).nth(STRAY_RAYS).is_none()
        };
        let cavities: Vec<_> = suspects
            .into_par_iter()
            .filter(|(name, vertices)| is_cavity(*name, vertices))
            .collect();
        for (name, _) in cavities {
            self.verdicts.entry(name).and_modify(|verdict| verdict.should_turn ^= true);
        }
    }

    /// How many more times a ray leaves the other patches than it enters them.
    fn depth(&self, tree: &SurfaceTree, own: u32, origin: DVec3, direction: DVec3) -> i32 {
        let (geometry, mut depth) = (self.analysis.geometry(), 0);
        tree.cast_where(origin, direction, |hit| {
            if patch_of(self.analysis, hit.triangle).name != own {
                depth += geometry.triangle(hit.triangle).cross().dot(direction).signum() as i32;
            }
            false
        });
        depth
    }

    fn backward_where(&self, is_mixed: bool) -> Vec<u32> {
        let fits =
            |&t: &u32| self.verdict(t as usize).is_some_and(|(_, v)| v.sums.is_mixed() == is_mixed);
        self.backward.par_iter().copied().filter(fits).collect()
    }

    pub fn inside_out(&self) -> Option<Finding> {
        let triangles = self.backward_where(false);
        let wording = ["triangle is listed clockwise", "triangles are listed clockwise"];
        let what = triangle_tally(self.analysis, &triangles, wording)?;
        let whole = if self.verdicts.len() == 1 { "The surface" } else { "A closed part" };
        let message = format!(
            "{whole} is inside out: seen from outside, {what}. Culling will remove the near side \
             and show the far one. Swap two indices of each triangle; a mirrored axis, or rows \
             that run from the top down, turns them all around."
        );
        Some(Finding::of_triangles(Code::InsideOut, triangles, message))
    }

    /// `edges` are flipped edges. On a one-sided surface some must be, which is no mistake.
    pub fn flipped_and_one_sided(&self, edges: &[[u32; 2]]) -> [Option<Finding>; 2] {
        let analysis = self.analysis;
        if edges.is_empty() {
            return [None, None];
        }
        let (geometry, mut beside) = (analysis.geometry(), triangles_along(analysis, edges));
        let twisted: Vec<_> =
            beside.extract_if(.., |&mut t| !patch_of(analysis, t as usize).orientable).collect();
        let corners = twisted.iter().flat_map(|&t| geometry.points(t as usize));
        let marks = marked(analysis.mesh.positions.len(), corners);
        let (seam, flipped): (Vec<_>, Vec<_>) =
            edges.iter().partition(|edge| edge.iter().all(|&end| marks[end as usize]));
        [self.flipped_winding(flipped, beside), self.non_orientable(seam, twisted)]
    }

    fn flipped_winding(&self, edges: Vec<[u32; 2]>, beside: Vec<u32>) -> Option<Finding> {
        let first = edge_place(&self.analysis.mesh, *edges.first()?);
        let triangles =
            Some(self.backward_where(true)).filter(|all| !all.is_empty()).unwrap_or(beside);
        let wording = [
            "triangle is listed the other way round from its neighbours",
            "triangles are listed the other way round from the rest",
        ];
        let what = triangle_tally(self.analysis, &triangles, wording)?;
        let message = format!(
            "{what}. Two faces run the same way along {}, such as the one {first}. Culling will \
             leave holes. Swap two indices of each such triangle: both triangles of a cell must \
             turn the same way, and a mirrored part must be turned around.",
            counted(edges.len(), "edge", "edges"),
        );
        Some(Finding::of_triangles(Code::FlippedWinding, triangles, message))
    }

    fn non_orientable(&self, seam: Vec<[u32; 2]>, beside: Vec<u32>) -> Option<Finding> {
        let message = format!(
            "The surface has only one side, like a Möbius strip: no order of indices makes all \
             neighbours agree. Front meets back along {}, such as the one {}. If that is meant, \
             draw it without culling; if not, a seam is joined with a twist.",
            counted(seam.len(), "edge", "edges"),
            edge_place(&self.analysis.mesh, *seam.first()?),
        );
        let finding = Finding::new(Code::NonOrientable, seam.len(), message);
        Some(finding.with_triangles(beside).with_vertices(members(seam)))
    }
}

impl Verdict {
    /// A surface sampled more coarsely than it waves has a few such triangles by chance, and so
    /// has the seam of a one-sided one.
    fn has_inverted_normals(&self) -> bool {
        let side = usize::from(self.should_turn);
        3 * self.sums.opposing_normals[side] > self.sums.triangles[side]
    }
}
