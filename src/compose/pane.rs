//! One side of the viewport: where its meshes are on the screen, and what is under the pointer.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DMat3, DMat4, DVec3, Vec2};

use super::camera::height_limit::Heights;
use super::draws::scalar_field::{ScalarField, Values};
use super::handles::rounded;
use super::{Lens, LitPoint};
use crate::frame::{Fill, Texture};
use crate::mesh::Triangle;
use crate::mesh::tree::{Hit, cast_once};
use crate::pipeline::curvature::Curvatures;
use crate::scene::settings::{Front, Look};
use crate::shape::build_progress::Counts;
use crate::shape::{Geometry, Part, VERTEX_REACH};

/// Up to this many vertices, one on the outline can be picked from beside the mesh.
const MOST_VERTICES_TO_SEARCH: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub object: usize,
    pub part: Part,
}

/// A body in unit space.
#[derive(Clone)]
pub struct PlacedBody {
    pub object: usize,
    pub geometry: Arc<Geometry>,
    /// It has the same triangles, but they may be pulled apart.
    pub(super) displayed: Arc<Geometry>,
    pub(super) unit_from_model: DMat4,
    pub(super) normal_matrix: DMat3,
    pub(super) look: Look,
    /// What is made so far, if the build is not complete.
    pub(super) made: Option<Counts>,
    /// The last of that.
    pub(super) newest: Option<Part>,
    pub(super) shown_heights: Heights,
    pub texture: Option<Texture>,
    /// One of those that draw it, with a texture if any has.
    pub(super) fill: Option<Fill>,
    pub(super) field: Option<Arc<ScalarField>>,
}

impl PlacedBody {
    /// While it is coloured by one.
    pub fn curvatures(&self) -> Option<&Curvatures> {
        self.field.as_ref()?.curvatures.as_deref()
    }

    /// The name of the measure that colours a vertex or a triangle, and its value there.
    pub fn measure_at(&self, part: Part) -> Option<(&'static str, f64)> {
        let field = self.field.as_ref()?;
        match (&field.values, part) {
            (Values::OfVertices(all), Part::Vertex(index))
            | (Values::OfTriangles(all), Part::Triangle(index)) => {
                Some((field.legend.title, *all.get(index as usize)?))
            }
            _ => None,
        }
    }

    /// In unit space. `None` where it has no place, or is cut off.
    pub fn vertex(&self, vertex: u32) -> Option<DVec3> {
        self.edge([vertex; 2]).map(|ends| ends[0])
    }

    /// What shows of the line between two vertices, in unit space.
    pub(super) fn edge(&self, [from, to]: [u32; 2]) -> Option<[DVec3; 2]> {
        self.line([self.in_model(from)?, self.in_model(to)?])
    }

    /// What shows of a line in the model, in unit space.
    pub(super) fn line(&self, ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let shown = self.shown_heights.clip(ends)?;
        Some(shown.map(|end| self.unit_from_model.transform_point3(end)))
    }

    /// The vertices that its source made, in unit space: its own, or its cage's.
    pub(super) fn handles(&self) -> impl Iterator<Item = (u32, DVec3)> {
        let positions = (0..).zip(self.geometry.authored().mesh().positions.iter());
        let finite = positions.filter(|(_, at)| at.is_finite());
        finite.filter_map(|(vertex, at)| Some((vertex, self.line([at; 2])?[0])))
    }

    fn in_model(&self, vertex: u32) -> Option<DVec3> {
        let mesh = self.geometry.mesh();
        let is_there = (vertex as usize) < mesh.positions.len()
            && mesh.provenance.undefined_vertices.binary_search(&vertex).is_err();
        is_there.then(|| mesh.positions.get(vertex)).filter(|at| at.is_finite())
    }

    /// In unit space, as it is displayed.
    pub fn triangle(&self, triangle: u32) -> Option<Triangle> {
        let corners = *self.displayed.triangles().as_slice().get(triangle as usize)?;
        let in_model = Triangle::of(&self.displayed.mesh().positions, corners);
        Some(Triangle(in_model.0.map(|corner| self.unit_from_model.transform_point3(corner))))
    }

    /// The corners of a triangle or a face, in unit space, as they are displayed.
    pub(super) fn corners(&self, part: Part) -> Option<Vec<DVec3>> {
        if let Part::Triangle(triangle) = part {
            return Some(self.triangle(triangle)?.0.into());
        }
        let mut spots = HashMap::new();
        for triangle in self.geometry.triangles_at(part) {
            let vertices = self.geometry.triangles().get(triangle as usize);
            spots.extend(vertices.into_iter().zip(self.triangle(triangle)?.0));
        }
        let corners = self.geometry.vertices_of(part).into_iter();
        corners
            .map(|it| spots.get(&it).copied())
            .collect::<Option<_>>()
            .filter(|_| !spots.is_empty())
    }

    pub(super) fn normal(&self, in_model: DVec3) -> DVec3 {
        (self.normal_matrix * in_model).normalize_or_zero()
    }

    /// A ray in unit space as one in the model, with the same measure along it.
    pub(super) fn ray_in_model(&self, [origin, direction]: [DVec3; 2]) -> [DVec3; 2] {
        let model_from_unit = self.unit_from_model.inverse();
        [model_from_unit.transform_point3(origin), model_from_unit.transform_vector3(direction)]
    }

    /// Whether a ray in the model's space meets a triangle that is made, and not culled or cut off.
    pub(super) fn is_drawn(&self, &Hit { triangle, position, .. }: &Hit, direction: DVec3) -> bool {
        let (mesh, triangles) = (self.displayed.mesh(), self.displayed.triangles());
        let corners = Triangle::of(&mesh.positions, triangles.get(triangle));
        let is_front =
            (corners.cross().dot(direction) < 0.0) == (self.look.front == Front::CounterClockwise);
        self.made.is_none_or(|made| triangle < made.triangles)
            && (is_front || !self.look.cull)
            && self.shown_heights.contains(position.y)
    }
}

#[derive(Clone)]
pub struct Pane {
    /// Where it starts, in points from the viewport's left edge.
    pub left: f32,
    pub lens: Lens,
    pub bodies: Vec<PlacedBody>,
    /// At the picked point, under a textbook's model; or else why the light does nothing there.
    pub lighting: Option<Result<LitPoint, &'static str>>,
}

impl Pane {
    pub fn body(&self, object: usize) -> Option<&PlacedBody> {
        self.bodies.iter().find(|body| body.object == object)
    }

    pub fn lit_point(&self) -> Option<&LitPoint> {
        self.lighting.as_ref()?.as_ref().ok()
    }

    /// The nearest surface at a spot of the pane, in points from its top left.
    pub(super) fn hit(&self, at: Vec2) -> Option<(&PlacedBody, Hit)> {
        let ray = self.lens.ray(at);
        let hits = self.bodies.iter().filter_map(|body| {
            let [origin, direction] = body.ray_in_model(ray);
            let (mesh, triangles) = (body.displayed.mesh(), body.displayed.triangles());
            let hit =
                cast_once(mesh, triangles, origin, direction, |hit| body.is_drawn(hit, direction))?;
            Some((body, hit))
        });
        hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
    }

    /// The object there, and the place in its model, to a ten-thousandth of its size.
    pub fn point_at(&self, at: Vec2) -> Option<(usize, DVec3)> {
        let (body, hit) = self.hit(at)?;
        let [min, max] = body.geometry.extent()?.bounds;
        Some((body.object, rounded(hit.position, min.distance(max) / 100.0)))
    }

    /// The vertex or the triangle there.
    pub fn pick(&self, at: Vec2) -> Option<Pick> {
        let Some((body, hit)) = self.hit(at) else {
            return self.bodies.iter().find_map(|body| {
                Some(Pick { object: body.object, part: Part::Vertex(self.vertex_near(body, at)?) })
            });
        };
        let Triangle(corners) = body.triangle(hit.triangle as u32)?;
        let corners = corners.map(|corner| self.lens.project(corner).unwrap_or(Vec2::INFINITY));
        let part = body.geometry.part_at(hit.triangle, hit.weights, corners, at);
        Some(Pick { object: body.object, part })
    }

    /// The side of a picked triangle's face that is nearest on the screen.
    pub fn half_edge_near(&self, pick: Pick, at: Vec2) -> Option<u32> {
        let (body, Part::Triangle(triangle)) = (self.body(pick.object)?, pick.part) else {
            return None;
        };
        let all = body.geometry.walkable()?;
        let gap = |side: u32| {
            let [from, to] = body.edge(all.ends(side))?.map(|end| self.lens.project(end));
            let (along, offset) = (to? - from?, at - from?);
            let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            Some((side, offset.distance(share * along))).filter(|(_, gap)| gap.is_finite())
        };
        let gaps = body.geometry.half_edges_around(triangle).filter_map(gap);
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(side, _)| side)
    }

    /// A small mesh's nearest vertex on the screen, whether or not anything hides it.
    pub fn vertex_near(&self, body: &PlacedBody, at: Vec2) -> Option<u32> {
        let count = Some(body.geometry.mesh().positions.len())
            .filter(|&count| count <= MOST_VERTICES_TO_SEARCH)?;
        self.nearest((0..count as u32).filter_map(|it| Some((it, body.vertex(it)?))), at)
    }

    /// The same among the vertices that its source made.
    pub fn handle_near(&self, body: &PlacedBody, at: Vec2) -> Option<u32> {
        self.nearest(body.handles().take(MOST_VERTICES_TO_SEARCH), at)
    }

    fn nearest(&self, spots: impl Iterator<Item = (u32, DVec3)>, at: Vec2) -> Option<u32> {
        let gaps = spots
            .filter_map(|(vertex, spot)| Some((vertex, self.lens.project(spot)?.distance(at))));
        let near = gaps.filter(|&(_, gap)| gap < VERTEX_REACH);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(vertex, _)| vertex)
    }

    /// A vertex's spot on the screen, or the corners of a triangle or a face.
    pub fn outline(&self, pick: Pick) -> Option<Vec<Vec2>> {
        let body = self.body(pick.object)?;
        let corners = match pick.part {
            Part::Vertex(vertex) => vec![body.vertex(vertex)?],
            part => body.corners(part)?,
        };
        corners.into_iter().map(|corner| self.lens.project(corner)).collect()
    }

    /// Where in the model a dragged vertex goes: along the mesh if that is flat, else across the view.
    pub fn dragged(&self, body: &PlacedBody, vertex: u32, to: Vec2) -> Option<DVec3> {
        let [origin, direction] = body.ray_in_model(self.lens.ray(to));
        let [_, ahead] = body.ray_in_model(self.lens.ray(self.lens.size / 2.0));
        let [min, max] = body.geometry.extent()?.bounds;
        let flat_axis =
            (0..3).rfind(|&axis| min[axis] == max[axis] && ahead.normalize()[axis].abs() > 0.1);
        let plane = flat_axis.map_or(ahead, |axis| DVec3::AXES[axis]);
        let from = body.geometry.authored().mesh().positions.get(vertex);
        let mut moved = origin + direction * (from - origin).dot(plane) / direction.dot(plane);
        // Round numbers are easy to read, and let a vertex land exactly on an edge.
        moved = rounded(moved, min.distance(max));
        flat_axis.into_iter().for_each(|axis| moved[axis] = from[axis]);
        moved.is_finite().then_some(moved)
    }
}
