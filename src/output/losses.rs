//! What a mesh file cannot keep of what is drawn.

use glam::Vec2;

use crate::formats::{Output, Part};
use crate::mesh::colors::{Finish, color_at};
use crate::mesh::{Color, Mesh};
use crate::texture::Filter;

/// Normals nearer than this differ only by a file's rounding.
const SAME_NORMAL: f32 = 1e-3;

/// Nobody expects more than triangles of STL, nor normals of 3MF. GLB keeps everything.
pub fn warnings(output: Output, parts: &[Part]) -> Vec<String> {
    let any = |has: fn(&Mesh) -> bool| parts.iter().any(|part| has(&part.mesh));
    let is_ply = output == Output::Ply;
    let is_3mf = output == Output::ThreeMf;
    let losses = [
        (
            is_ply && any(has_clamped_texture),
            "PLY cannot say that a texture is clamped, so it repeats; .obj, .glb and .3mf can",
        ),
        (
            is_3mf && any(|mesh| has_texture_under(mesh, |color| color[..3] != [u8::MAX; 3])),
            "the colours that tint a texture are left out; .obj, .ply and .glb keep them",
        ),
        (
            is_3mf && any(|mesh| has_texture_under(mesh, |color| color[3] != u8::MAX)),
            "the opacity of a textured surface is left out; .obj and .glb keep it",
        ),
        (
            (is_ply || is_3mf) && parts.iter().any(|part| part.finish != Finish::Plastic),
            "the material (clay, porcelain or metal) is left out; .obj and .glb keep it",
        ),
        (
            (is_ply || output == Output::Obj) && parts.iter().any(has_own_filter),
            "the texture's filter is left out; .glb and .3mf keep it",
        ),
        (
            is_ply && any(has_creases),
            "PLY has one normal for each vertex, so those at creases are averaged; .obj and .glb keep them",
        ),
        (
            is_ply && any(|mesh| mesh.normals.is_some()) && any(|mesh| mesh.normals.is_none()),
            "the normals are left out, as some object has none; .obj and .glb keep them",
        ),
    ];
    losses.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, loss)| loss.to_owned()).collect()
}

fn has_own_filter(part: &Part) -> bool {
    part.filter != Filter::default() && part.mesh.materials.iter().any(|it| it.texture.is_some())
}

/// One that shows, since some UV lies outside the picture.
fn has_clamped_texture(mesh: &Mesh) -> bool {
    let is_outside = |uv: &Vec2| uv.min_element() < 0.0 || uv.max_element() > 1.0;
    mesh.materials.iter().flat_map(|material| &material.texture).any(|texture| !texture.repeat)
        && mesh.uvs.as_ref().is_some_and(|uvs| uvs.values.iter().any(is_outside))
}

/// Whether such a colour multiplies the texture of some face.
fn has_texture_under(mesh: &Mesh, is_such: fn(Color) -> bool) -> bool {
    (0..mesh.faces.len()).filter(|&face| mesh.texture_of(face).is_some()).any(|face| {
        let of_vertex = |&vertex: &u32| color_at(&mesh.vertex_colors, vertex as usize);
        mesh.faces.get(face).iter().map(of_vertex).chain([mesh.color_of(face)]).any(is_such)
    })
}

/// Whether the corners at some vertex have different normals.
fn has_creases(mesh: &Mesh) -> bool {
    let Some(normals) = mesh.normals.as_ref().filter(|normals| normals.corners.is_some()) else {
        return false;
    };
    let mut firsts = vec![None; mesh.positions.len()];
    mesh.faces.corners.iter().enumerate().any(|(corner, &vertex)| {
        let normal = normals.at_corner(&mesh.faces, corner).and_then(|it| it.try_normalize());
        let pair = firsts.get_mut(vertex as usize).zip(normal);
        pair.is_some_and(|(first, normal)| {
            first.get_or_insert(normal).distance(normal) > SAME_NORMAL
        })
    })
}
