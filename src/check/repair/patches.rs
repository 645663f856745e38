//! The triangles that fill a hole, and how they join the mesh.

use std::collections::HashSet;

use glam::{DVec3, Vec2};

use super::effort::Effort;
use super::obstacles::Obstacles;
use super::pieces::Pieces;
use super::rims::Side;
use crate::check::intersections::first_bad_pairs;
use crate::check::predicates::is_bad_pair;
use crate::mesh::colors::color_at;
use crate::mesh::{Analysis, Attribute, Faces, Joins, Mesh, NO_INDEX, Positions, Shared, Triangle};
use crate::order::Order;
use crate::platform::parallel::*;

/// In a patch of up to this many triangles, each is compared with every other.
const SMALL_PATCH: usize = 64;
/// Of 35°. A patch that bends further from a normal on its rim has its own normal there.
const SMOOTH_COSINE: f32 = 0.82;

pub struct Patch<'a> {
    pub rim: &'a [Side],
    /// The start of each side, and then the tip if it is a cone.
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[usize; 3]>,
    /// It may cross other components.
    pub crosses: bool,
}

impl Patch<'_> {
    pub fn shapes(&self) -> impl Iterator<Item = Triangle> {
        self.triangles.iter().map(|corners| Triangle(corners.map(|it| self.positions[it])))
    }

    /// Each once, with its lower end first.
    pub fn inner_edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        sides.filter(|&[from, to]| from < to && (to - from > 1 || to == self.rim.len()))
    }

    pub fn crosses_itself(&self) -> bool {
        if self.triangles.len() <= SMALL_PATCH {
            let shapes: Vec<_> = self.shapes().collect();
            let crosses = |at: usize| shapes[..at].iter().any(|it| is_bad_pair(it, &shapes[at]));
            return (0..shapes.len()).any(crosses);
        }
        let corners = self.triangles.iter().flatten().map(|&corner| corner as u32);
        let mesh = Mesh {
            positions: Positions::Double(self.positions.clone().into()),
            faces: Faces::triangles(Shared::new(corners.collect())),
            joins: Joins::Listed(Shared::default()),
            ..Mesh::default()
        };
        !first_bad_pairs(&Analysis::of(&mesh), 1).is_empty()
    }
}

/// Less each that crosses a smaller one, or has an edge in common with it.
pub fn that_fit_together<'a>(mut patches: Vec<Patch<'a>>, effort: &Effort) -> Vec<Patch<'a>> {
    let area = |patch: &Patch| patch.shapes().map(|shape| shape.cross().length()).sum::<f64>();
    patches.order_by_key(|patch| area(patch).to_bits());
    let owners = patches.iter().enumerate().flat_map(|(place, it)| vec![place; it.triangles.len()]);
    let owners: Vec<_> = owners.collect();
    let all = Obstacles::new(patches.iter().flat_map(Patch::shapes).collect(), effort);
    let is_clear = |(place, patch): (usize, &Patch)| {
        patch.crosses || patch.shapes().all(|shape| !all.block(&shape, |it| owners[it] < place))
    };
    let mut are_clear =
        patches.par_iter().enumerate().map(is_clear).collect::<Vec<_>>().into_iter();
    let mut edges = HashSet::new();
    patches.retain(|patch| {
        let chords = patch.inner_edges().filter(|&[_, to]| to < patch.rim.len());
        let mut chords = chords.map(|ends| ends.map(|place| patch.rim[place].points[0]));
        are_clear.next() == Some(true) && chords.all(|[a, b]| edges.insert([a.min(b), a.max(b)]))
    });
    patches
}

/// A new triangle takes its colour, its material and its corners from the faces on its rim.
pub fn added(analysis: &Analysis, patches: &[Patch]) -> Mesh {
    let Analysis { mesh: old, triangles, .. } = analysis;
    let mut pieces = Pieces::default();
    (0..old.faces.len()).for_each(|face| pieces.keep(old, face));
    for Patch { rim, triangles: new, .. } in patches {
        for places in new {
            let corners = places.map(|place| rim.get(place).unwrap_or(&rim[places[0]]).corners[0]);
            pieces.add(triangles.face(rim[places[0]].triangle), corners);
        }
    }
    let mut mesh = pieces.mesh(old);
    let mut start = old.faces.corners.len();
    for patch in patches {
        let corners = start..start + 3 * patch.triangles.len();
        start = corners.end;
        if let Some(tip) = patch.positions.get(patch.rim.len()) {
            let vertex =
                add_vertex(&mut mesh, *tip / analysis.geometry().scale, patch.rim[0].points[0]);
            let tips = Shared::make_mut(&mut mesh.faces.corners)[corners].iter_mut().skip(2);
            tips.step_by(3).for_each(|corner| *corner = vertex);
        }
    }
    mesh
}

/// It has the colour of the vertex `like`. Every corner keeps the normal and the UV that it has.
fn add_vertex(mesh: &mut Mesh, position: DVec3, like: u32) -> u32 {
    mesh.normals.iter_mut().for_each(|normals| _ = own_corners(normals, &mesh.faces));
    mesh.uvs.iter_mut().for_each(|uvs| _ = own_corners(uvs, &mesh.faces));
    if let Positions::Single(_) = mesh.positions {
        mesh.positions = Positions::Double(Shared::new(mesh.positions.iter().collect()));
    }
    if let Positions::Double(positions) = &mut mesh.positions {
        Shared::make_mut(positions).push(position);
    }
    let (count, color) = (mesh.positions.len(), color_at(&mesh.vertex_colors, like as usize));
    mesh.vertex_colors.iter_mut().for_each(|all| Shared::make_mut(all).resize(count, color));
    count as u32 - 1
}

/// Gives an attribute its own index for each corner, if it went by vertex.
pub fn own_corners<'a, T>(attribute: &'a mut Attribute<T>, faces: &Faces) -> &'a mut Vec<u32> {
    Shared::make_mut(attribute.corners.get_or_insert_with(|| faces.corners.clone()))
}

pub fn set_at<T: Clone>(attribute: &mut Attribute<T>, faces: &Faces, corner: usize, value: T) {
    let index = u32::try_from(attribute.values.len()).unwrap_or(NO_INDEX);
    own_corners(attribute, faces)[corner] = index;
    Shared::make_mut(&mut attribute.values).push(value);
}

/// Gives the faces from `first` on normals that suit them, and UVs that span no seam.
pub fn with_attributes(mut mesh: Mesh, first: usize) -> Mesh {
    let Mesh { positions, faces, normals, uvs, .. } = &mut mesh;
    for corners in (first..faces.len()).map(|face| faces.span(face)) {
        let triangle =
            Triangle([0, 1, 2].map(|it| positions.get(faces.corners[corners.start + it])));
        let own = triangle.cross().normalize_or(DVec3::Y).as_vec3();
        for corner in corners.clone() {
            if let Some(normals) = normals
                && !normals.at_corner(faces, corner).is_some_and(|it| it.dot(own) > SMOOTH_COSINE)
            {
                set_at(normals, faces, corner, own);
            }
        }
        let Some(uvs) = uvs else { continue };
        let given: Vec<Vec2> = corners.clone().filter_map(|it| uvs.at_corner(faces, it)).collect();
        if given.iter().any(|a| given.iter().any(|b| (*a - *b).max_element() > 0.5)) {
            corners.for_each(|corner| set_at(uvs, faces, corner, given[0]));
        }
    }
    mesh
}
