//! One object's mesh at one moment, in its own space.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use once_cell::race::OnceBox;

use super::build_progress::Counts;
use super::parametric::{ALL_HEIGHTS, Recipe, Sampling, SurfacePoint, SurfaceProgram};
use super::spline::Net;
use super::{Formulas, implicit, script};
use crate::check::walls::CheckedWall;
use crate::keys::{Key, Printed};
use crate::mesh::operations::subdivision::{Stencil, Trace};
use crate::mesh::operations::{HalfEdgeCache, Refusal, Welded};
use crate::mesh::tree::SurfaceTree;
use crate::mesh::{
    self, Defect, DrawBuffers, HalfEdges, Mesh, Points, Shared, Triangles, Valences,
};

/// A box, and the radius of a ball about its middle that also holds what the box does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub bounds: [DVec3; 2],
    pub reach: f64,
}

impl Extent {
    pub(super) fn around([min, max]: [DVec3; 2], points: impl Iterator<Item = DVec3>) -> Self {
        let center = min.midpoint(max);
        let distances = points.map(|point| point.clamp(min, max).distance_squared(center));
        let widest = (max - min).max_element() / 2.0;
        Self { bounds: [min, max], reach: distances.fold(0.0, f64::max).sqrt().max(widest) }
    }

    pub(super) fn of_box(bounds: [DVec3; 2]) -> Self {
        Self::around(bounds, bounds.into_iter())
    }

    /// Of those that are finite, if any is.
    pub fn of_points(points: &[DVec3]) -> Option<Self> {
        let finite = || points.iter().copied().filter(|point| point.is_finite());
        Some(Self::around([finite().reduce(DVec3::min)?, finite().reduce(DVec3::max)?], finite()))
    }

    pub fn center(&self) -> DVec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }
}

/// What the vertex shader is given in place of a mesh.
#[derive(Clone)]
pub struct OnGpu {
    pub program: Arc<SurfaceProgram>,
    pub triangles: Shared<u32>,
    pub uvs: Shared<glam::Vec2>,
    /// Sent in place of the shader's own normals.
    pub normals: Option<Shared<glam::Vec3>>,
}

/// What its source had to say, and how long it took.
#[derive(Clone, Default)]
pub struct Report {
    pub warnings: Vec<String>,
    /// What operations did that their settings do not say.
    pub notes: Vec<(Key, String)>,
    pub printed: Vec<Printed>,
    pub build_time: Duration,
}

#[derive(Default)]
pub struct Geometry {
    /// Where formulas made it.
    pub recipe: Option<Recipe>,
    /// Where an equation made it.
    pub implicit: Option<implicit::Recipe>,
    /// Where that gave nothing: how many times as large a box would hold some of its surface.
    pub better_box: Option<f64>,
    /// Where a loop made it.
    pub script: Option<script::Recipe>,
    pub on_gpu: Option<OnGpu>,
    /// The same surface before its cuts, its normals or a fault changed it.
    pub original: Option<Arc<Geometry>>,
    /// What it was made from, where an operation made it a new surface.
    pub unrefined: Option<Arc<Geometry>>,
    /// Where that operation was subdivision.
    pub subdivision: Option<Arc<Trace>>,
    pub report: Report,
    pub(super) cache: Cache,
}

/// The mesh and what is derived from it, each made by the first thread that asks. None waits for
/// another, since a thread of a pool that waited might be the one that the other's work is queued on.
#[derive(Default)]
pub(super) struct Cache {
    make_mesh: Option<Box<dyn Fn() -> Mesh + Send + Sync>>,
    mesh: OnceBox<Mesh>,
    connectivity: Arc<Connectivity>,
    draw_buffers: OnceBox<DrawBuffers>,
    wall: OnceBox<Result<CheckedWall, Refusal>>,
    extent: OnceBox<Option<Extent>>,
}

/// What depends on positions and faces alone.
#[derive(Default)]
struct Connectivity {
    triangles: OnceBox<Triangles>,
    points: OnceBox<Points>,
    boundary: OnceBox<Vec<[u32; 2]>>,
    valences: OnceBox<Valences>,
    half_edges: HalfEdgeCache,
    tree: OnceBox<SurfaceTree>,
    shape_errors: OnceBox<Vec<f64>>,
}

impl From<Mesh> for Geometry {
    fn from(mesh: Mesh) -> Self {
        let cache = Cache { mesh: OnceBox::with_value(mesh.into()), ..Cache::default() };
        Self { cache, ..Self::default() }
    }
}

impl Geometry {
    /// Its mesh is made when it is first asked for, which it may never be while a shader draws.
    pub fn on_demand(make_mesh: impl Fn() -> Mesh + Send + Sync + 'static) -> Self {
        let cache = Cache { make_mesh: Some(Box::new(make_mesh)), ..Cache::default() };
        Self { cache, ..Self::default() }
    }

    /// For one with the same positions and faces.
    pub fn share_connectivity_of(&mut self, other: &Self) {
        self.cache.connectivity = other.cache.connectivity.clone();
    }

    /// In place of that of its vertices.
    pub fn set_extent(&mut self, extent: Extent) {
        self.cache.extent = OnceBox::with_value(Some(extent).into());
    }

    /// Those that its source made it from.
    pub fn formulas(&self) -> Option<&dyn Formulas> {
        let Self { recipe, implicit, .. } = self.authored();
        let on_grid = recipe.as_ref().map(|recipe| &*recipe.compiled.0 as &dyn Formulas);
        on_grid.or(implicit.as_ref().map(|recipe| &*recipe.equation.0 as &dyn Formulas))
    }

    /// The run of a loop that its source made it from.
    pub fn script(&self) -> Option<&script::Recipe> {
        self.authored().script.as_ref()
    }

    /// Its equation and its lattice, while its vertices are those that marching made.
    pub fn marched(&self) -> Option<&implicit::Recipe> {
        let source = self.unedited();
        source.implicit.as_ref().filter(|_| source.counts() == self.counts())
    }

    pub fn mesh(&self) -> &Mesh {
        let Cache { mesh, make_mesh, .. } = &self.cache;
        mesh.get_or_init(|| make_mesh.as_ref().map(|make| make()).unwrap_or_default().into())
    }

    pub fn triangles(&self) -> &Triangles {
        self.cache.connectivity.triangles.get_or_init(|| mesh::triangulate(self.mesh()).into())
    }

    pub fn points(&self) -> &Points {
        self.cache.connectivity.points.get_or_init(|| mesh::weld(self.mesh()).into())
    }

    pub fn welded(&self) -> Welded<'_> {
        let cache = &self.cache.connectivity.half_edges;
        Welded { mesh: self.mesh(), points: self.points(), triangles: self.triangles(), cache }
    }

    pub fn half_edges(&self) -> Result<&HalfEdges, Defect> {
        self.welded().half_edges()
    }

    pub fn valences(&self) -> &Valences {
        let find = || Valences::of(self.mesh(), self.points()).into();
        self.cache.connectivity.valences.get_or_init(find)
    }

    /// It is kept, so that a change of thickness only moves its vertices.
    pub fn wall(&self) -> Result<&CheckedWall, Refusal> {
        let wall = self.cache.wall.get_or_init(|| CheckedWall::of(self.welded()).into());
        wall.as_ref().map_err(Refusal::clone)
    }

    pub fn boundary_edges(&self) -> &[[u32; 2]] {
        let find = || mesh::topology(self.mesh(), self.points()).boundary_edges.into();
        self.cache.connectivity.boundary.get_or_init(find)
    }

    /// For each triangle, how far it lies from the mesh that its source made, in diagonals of the
    /// box around that.
    pub fn shape_errors(&self) -> &[f64] {
        let find = || {
            let source = self.authored();
            let size = mesh::bounds(source.mesh()).map(|[low, high]| low.distance(high));
            let Some(size) = size.filter(|it| it.is_normal() && !std::ptr::eq(source, self)) else {
                return vec![0.0; self.triangles().len()];
            };
            let make_tree = || SurfaceTree::new(source.mesh(), source.triangles()).into();
            let tree = source.cache.connectivity.tree.get_or_init(make_tree);
            let distances = tree.distances_of(self.mesh(), self.triangles());
            distances.into_iter().map(|distance| distance / size).collect()
        };
        self.cache.connectivity.shape_errors.get_or_init(|| find().into())
    }

    /// The formulas of the true surface, where its vertices lie on that.
    pub fn exact_surface(&self) -> Option<&Recipe> {
        self.recipe.as_ref().filter(|recipe| !recipe.is_reshaped)
    }

    /// The control points of the spline that it was made from.
    pub fn net(&self) -> Option<Net> {
        let Recipe { compiled, moment, .. } = self.recipe.as_ref()?;
        compiled.surface.net(moment)
    }

    /// A file or pasted buffers with positions, and nothing that joins them.
    pub fn has_only_points(&self) -> bool {
        self.recipe.is_none() && self.triangles().is_empty()
    }

    pub fn draw_buffers(&self) -> &DrawBuffers {
        self.cache
            .draw_buffers
            .get_or_init(|| mesh::draw_buffers(self.mesh(), self.triangles()).into())
    }

    pub fn counts(&self) -> Counts {
        match &self.on_gpu {
            Some(on_gpu) => {
                Counts { vertices: on_gpu.uvs.len(), triangles: on_gpu.triangles.len() / 3 }
            }
            None => {
                Counts { vertices: self.mesh().positions.len(), triangles: self.triangles().len() }
            }
        }
    }

    /// The row and column variables at a vertex, and the true surface there.
    pub fn surface_at(&self, vertex: u32) -> Option<([f64; 2], SurfacePoint)> {
        let Recipe { compiled, sampling, moment, .. } = self.exact_surface()?;
        let ((row, column), size) = (sampling.grid_point_of(vertex)?, sampling.size);
        let share = |(step, count): (u32, u32)| f64::from(step) / f64::from(count - 1);
        compiled.0.point_at_shares(moment, [(row, size.rows), (column, size.columns)].map(share))
    }

    pub fn unedited(&self) -> &Self {
        self.original.as_deref().unwrap_or(self)
    }

    /// What its source made.
    pub fn authored(&self) -> &Self {
        self.unedited().unrefined.as_deref().map_or(self.unedited(), Self::authored)
    }

    pub fn subdivision(&self) -> Option<&Trace> {
        self.unedited().subdivision.as_deref()
    }

    /// The old points that subdivision made a vertex from.
    pub fn stencil(&self, vertex: u32) -> Option<Stencil> {
        let (trace, subdivided) = (self.subdivision()?, self.unedited());
        let is_there = (vertex as usize) < subdivided.mesh().positions.len();
        trace.stencil(is_there.then(|| subdivided.points().of_vertex(vertex))?)
    }

    /// Which point of a grid each vertex is, where that holds for all but those that trimming added.
    pub fn sampling(&self) -> Option<Sampling> {
        let sampling =
            self.recipe.as_ref().filter(|_| self.unedited().unrefined.is_none())?.sampling;
        let is_on_grid = |mesh: &Mesh| {
            mesh.provenance.is_trimmed || mesh.positions.len() == sampling.vertex_count()
        };
        (self.exact_surface().is_some() || is_on_grid(self.mesh())).then_some(sampling)
    }

    /// A formula's spikes are left out of it, and so are a fault's effects. A refined mesh has
    /// that of the mesh that it was made from, so that nothing jumps as an operation's slider moves.
    pub fn extent(&self) -> Option<Extent> {
        if let Some(known) = self.cache.extent.get() {
            return *known;
        }
        let is_on_sphere = self.subdivision.as_ref().is_some_and(|it| it.sphere > 0.0);
        let unrefined = self.unrefined.as_ref().filter(|_| !is_on_sphere);
        if let Some(earlier) = self.original.as_ref().or(unrefined) {
            return earlier.extent();
        }
        let find = || match self.exact_surface() {
            Some(recipe) => recipe.compiled.0.extent(&recipe.moment, ALL_HEIGHTS),
            None => {
                let mesh = self.mesh();
                let points =
                    (0..mesh.positions.len() as u32).map(|vertex| mesh.positions.get(vertex));
                Some(Extent::around(mesh::bounds(mesh)?, points.filter(|point| point.is_finite())))
            }
        };
        *self.cache.extent.get_or_init(|| find().into())
    }
}
