//! Moves a mesh into the world.

use glam::{DMat3, DMat4, DVec3, Vec3};

use super::bounds::bounds_where;
use super::lists::CHUNK;
use super::{Attribute, Faces, Mesh, Positions, Shared};
use crate::platform::parallel::*;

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
            let matrix = if mirrors { -cofactors(linear) } else { cofactors(linear) };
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

/// Takes the cross product of two vectors to that of their images, even where the matrix flattens.
pub fn cofactors(DMat3 { x_axis: x, y_axis: y, z_axis: z }: DMat3) -> DMat3 {
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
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
    if matches!(positions, Positions::Single(_))
        && bounds_where(positions, |_| true).is_none_or(fits)
    {
        Positions::Single(Shared::new(all.map(|p| p.as_vec3()).collect()))
    } else {
        Positions::Double(Shared::new(all.collect()))
    }
}

/// Whether `f32` keeps the shape of what lies in this box.
pub(crate) fn fits_single([low, high]: [DVec3; 2]) -> bool {
    let reach = low.abs().max(high.abs()).max_element();
    (1e-30..1e38).contains(&reach) && reach <= SINGLE_REACH * low.distance(high)
}
