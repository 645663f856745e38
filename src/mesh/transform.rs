//! Moves a mesh into the world, and finds the box around it.

use glam::{DMat3, DMat4, DVec3, Vec3};
use rayon::prelude::*;

use super::triangles::{CHUNK, UsableFaces, chunks};
use super::{Attribute, Faces, Mesh, Positions, Shared};

/// How many of its own diagonals from the origin a mesh may lie and stay in `f32`.
const SINGLE_REACH: f64 = 32.0;

impl Mesh {
    /// Normals keep their length, and a mirror reverses the faces, so that outside stays outside.
    pub fn transformed(&self, world_from_model: DMat4) -> Mesh {
        let mut mesh = self.clone();
        if world_from_model == DMat4::IDENTITY {
            return mesh;
        }
        mesh.positions = moved(&self.positions, world_from_model);
        let linear = DMat3::from_mat4(world_from_model);
        if linear == DMat3::IDENTITY {
            return mesh;
        }
        let largest = linear.abs().to_cols_array().into_iter().fold(0.0, f64::max);
        let linear = linear / largest;
        let mirrors = linear.determinant() < 0.0;
        if let Some(normals) = &mut mesh.normals {
            let [x, y, z] = [linear.x_axis, linear.y_axis, linear.z_axis];
            let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
            let matrix = if mirrors { -cofactors } else { cofactors };
            let turn = |normal: &Vec3| {
                let given = normal.as_dvec3();
                let turned = matrix * given;
                let scale = (given.length_squared() / turned.length_squared()).sqrt();
                if scale.is_finite() { (turned * scale).as_vec3() } else { *normal }
            };
            let turned = normals.values.par_iter().with_min_len(CHUNK).map(turn);
            normals.values = Shared::new(turned.collect());
        }
        if mirrors {
            mesh.reverse_faces();
        }
        mesh
    }

    /// Lists every face the other way round, from the same first corner.
    pub fn reverse_faces(&mut self) {
        fn reverse<T>(attribute: &mut Option<Attribute<T>>, faces: &Faces) {
            if let Some(corners) = attribute.as_mut().and_then(|a| a.corners.as_mut()) {
                *corners = reversed(corners, faces);
            }
        }
        reverse(&mut self.normals, &self.faces);
        reverse(&mut self.uvs, &self.faces);
        self.faces.corners = reversed(&self.faces.corners, &self.faces);
    }
}

fn reversed(corners: &[u32], faces: &Faces) -> Shared<u32> {
    let mut corners = corners.to_vec();
    for face in 0..faces.len() {
        if let Some((_, rest)) = corners[faces.span(face)].split_first_mut() {
            rest.reverse();
        }
    }
    corners.into()
}

fn moved(positions: &Positions, matrix: DMat4) -> Positions {
    let place = |position: DVec3| matrix.transform_point3(position);
    let all = (0..positions.len() as u32).into_par_iter().with_min_len(CHUNK);
    let all = all.map(|vertex| place(positions.get(vertex)));
    let fits = |[low, high]: [DVec3; 2]| {
        let half = DMat3::from_mat4(matrix).abs() * (high - low) / 2.0;
        let center = place(low.midpoint(high));
        fits_single([center - half, center + half])
    };
    if matches!(positions, Positions::Single(_)) && extent(positions).is_none_or(fits) {
        Positions::Single(Shared::new(all.map(|p| p.as_vec3()).collect()))
    } else {
        Positions::Double(Shared::new(all.collect()))
    }
}

/// Whether `f32` keeps the shape of what lies in this box.
pub(super) fn fits_single([low, high]: [DVec3; 2]) -> bool {
    let reach = low.abs().max(high.abs()).max_element();
    (1e-30..1e38).contains(&reach) && reach <= SINGLE_REACH * low.distance(high)
}

const NO_BOX: [DVec3; 2] = [DVec3::INFINITY, DVec3::NEG_INFINITY];

fn union([low, high]: [DVec3; 2], other: [DVec3; 2]) -> [DVec3; 2] {
    [low.min(other[0]), high.max(other[1])]
}

fn box_of(boxes: impl ParallelIterator<Item = [DVec3; 2]>) -> Option<[DVec3; 2]> {
    // Adding zero turns −0 into 0, whichever of the two came first.
    let found = boxes.reduce(|| NO_BOX, union).map(|corner| corner + 0.0);
    found[0].is_finite().then_some(found)
}

fn around(positions: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    positions.fold(NO_BOX, |so_far, position| union(so_far, [position; 2]))
}

/// The box around every finite position, used or not.
pub(super) fn extent(positions: &Positions) -> Option<[DVec3; 2]> {
    box_of(chunks(positions.len()).map(|vertices| {
        around(vertices.map(|v| positions.get(v as u32)).filter(|p| p.is_finite()))
    }))
}

/// The box around the faces that can be drawn or, in a mesh with none, around its real vertices.
pub fn bounds(mesh: &Mesh) -> Option<[DVec3; 2]> {
    let mut wanted = used_vertices(mesh);
    if !wanted.contains(&true) {
        wanted.fill(true);
        for &vertex in mesh.provenance.undefined_vertices.iter() {
            wanted[vertex as usize] = false;
        }
    }
    bounds_where(&mesh.positions, |vertex| wanted[vertex])
}

pub(super) fn bounds_where(
    positions: &Positions,
    wanted: impl Fn(usize) -> bool + Sync,
) -> Option<[DVec3; 2]> {
    box_of(chunks(positions.len()).map(|vertices| {
        let chosen = vertices.filter(|&v| wanted(v)).map(|v| positions.get(v as u32));
        around(chosen.filter(|p| p.is_finite()))
    }))
}

/// For each vertex, whether a face that can be drawn uses it.
pub(super) fn used_vertices(mesh: &Mesh) -> Vec<bool> {
    let usable = UsableFaces::of(mesh);
    let mut used = vec![false; mesh.positions.len()];
    let mut mark = |vertices: &[u32]| vertices.iter().for_each(|&v| used[v as usize] = true);
    if usable.are_clean_triangles() {
        mark(&mesh.faces.corners);
    } else {
        (0..mesh.faces.len()).filter_map(|face| usable.get(face)).for_each(mark);
    }
    used
}
