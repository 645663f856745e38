//! The simplified mesh, with the UVs and colours that the original has under its points.

use std::collections::BTreeMap;

use glam::{DVec3, U8Vec4, Vec2, Vec3, Vec4};

use super::outlines::Freedom;
use super::rings::Rings;
use super::surface::{Space, Surface};
use crate::mesh::colors::color_at;
use crate::mesh::lists::table;
use crate::mesh::tree::nearest_weights;
use crate::mesh::{Attribute, Color, Faces, Joins, Mesh, Shared, Triangle};
use crate::platform::parallel::*;

/// A place on the original mesh: a triangle, and the shares of its corners.
type Place = (usize, Vec3);

/// `source` has triangles for faces. `rings` are its own, if it has UVs or colours by vertex.
pub(super) fn mesh(surface: &Surface, source: &Mesh, rings: Option<&Rings>, space: Space) -> Mesh {
    let Surface { nodes, outlines, .. } = surface;
    let mut positions = table(nodes.len(), |node| {
        let node = &nodes[node as usize];
        let original = source.positions.get(node.source);
        if space.enter(original) == node.position { original } else { space.leave(node.position) }
    });
    let (triangles, corners): (Vec<_>, Vec<_>) = surface.rings.triangles().into_iter().unzip();
    let mut corners = corners.into_flattened();
    let mut mesh = Mesh { joins: Joins::Listed(Shared::default()), ..Mesh::default() };
    if let Some(rings) = rings {
        let place_of = |(node, &position): (usize, &DVec3)| {
            place_under(position, nodes[node].source, source, rings, &outlines.freedoms)
        };
        let mut places: Vec<_> = positions.par_iter().enumerate().map(place_of).collect();
        // A point on a seam has a vertex for each side.
        let (mut vertices, mut joins) = (BTreeMap::new(), Vec::new());
        let mut is_placed = vec![false; nodes.len()];
        for (corner, vertex) in corners.iter_mut().enumerate() {
            let node = *vertex as usize;
            if outlines.is_split(nodes[node].source) {
                let carrier = outlines.carriers[3 * triangles[corner / 3] as usize + corner % 3];
                *vertex = *vertices.entry(carrier).or_insert_with(|| {
                    if !std::mem::replace(&mut is_placed[node], true) {
                        places[node] = place_of_corner(carrier);
                        return node as u32;
                    }
                    joins.push([positions.len() as u32, node as u32]);
                    positions.push(positions[node]);
                    places.push(place_of_corner(carrier));
                    positions.len() as u32 - 1
                });
            }
        }
        let uvs = || Shared::new(places.iter().map(|&place| uv_at(source, place)).collect());
        let colors = || Shared::new(places.iter().map(|&place| blended(source, place)).collect());
        mesh.uvs = source.uvs.as_ref().map(|_| Attribute::by_vertex(uvs()));
        mesh.vertex_colors = source.vertex_colors.as_ref().map(|_| colors());
        mesh.joins = Joins::Listed(joins.into());
    }
    let originals = || triangles.iter().map(|&triangle| triangle as usize);
    let colors = || originals().map(|face| color_at(&source.face_colors, face)).collect();
    let materials = || originals().map(|face| source.material_of(face)).collect();
    Mesh {
        positions: source.positions.with_values(positions),
        faces: Faces::triangles(corners.into()),
        face_colors: source.face_colors.as_ref().map(|_| Shared::new(colors())),
        face_materials: source.face_materials.as_ref().map(|_| Shared::new(materials())),
        materials: source.materials.clone(),
        ..mesh
    }
}

fn place_of_corner(corner: u32) -> Place {
    (corner as usize / 3, Vec3::AXES[corner as usize % 3])
}

/// Walks from an original point toward a position, and never across a seam. The nearest place of
/// all might lie across one, or on another sheet of the surface.
fn place_under(position: DVec3, start: u32, mesh: &Mesh, rings: &Rings, all: &[Freedom]) -> Place {
    let mut best = place_of_corner(rings.around(start)[0].face);
    let mut least = position.distance_squared(mesh.positions.get(start));
    let (mut waiting, mut visited) = (vec![start], Vec::new());
    while let Some(point) = waiting.pop().filter(|_| least > 0.0) {
        if all[point as usize] != Freedom::Free || visited.contains(&point) {
            continue;
        }
        visited.push(point);
        for wedge in rings.around(point) {
            let index = wedge.face as usize / 3;
            let triangle = Triangle::of(&mesh.positions, mesh.faces.corners.as_chunks().0[index]);
            let weights = nearest_weights(&triangle, position);
            let squared = triangle.at(weights).distance_squared(position);
            if squared < least {
                (best, least) = ((index, weights.as_vec3()), squared);
                waiting.clear();
                // A place within a triangle has no nearer one beside it that is worth the search.
                if weights.min_element() <= 0.0 {
                    waiting.extend([wedge.next, wedge.previous]);
                }
            }
        }
    }
    best
}

fn uv_at(mesh: &Mesh, (triangle, weights): Place) -> Vec2 {
    let uv = |corner: usize| mesh.uv_at(corner).filter(|uv| uv.is_finite()).unwrap_or_default();
    (0..3).map(|k| uv(3 * triangle + k) * weights[k]).sum()
}

fn blended(mesh: &Mesh, (triangle, weights): Place) -> Color {
    let color = |corner: usize| color_at(&mesh.vertex_colors, mesh.faces.corners[corner] as usize);
    let terms = (0..3).map(|k| U8Vec4::from(color(3 * triangle + k)).as_vec4() * weights[k]);
    terms.sum::<Vec4>().round().as_u8vec4().to_array()
}
