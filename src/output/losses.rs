//! What a mesh file cannot keep of what is drawn.

use crate::mesh::Mesh;
use crate::mesh::formats::Output;
use crate::scene::settings::{Look, TextureChoice};

/// Normals nearer than this differ only by a file's rounding.
const SAME_NORMAL: f32 = 1e-3;

/// Nobody expects more than triangles of STL, and GLB keeps everything.
pub fn warnings(output: Output, objects: &[(&Look, &Mesh)]) -> Vec<String> {
    let any = |has: fn(&Look, &Mesh) -> bool| objects.iter().any(|(look, mesh)| has(look, mesh));
    let (is_obj, is_ply) = (output == Output::Obj, output == Output::Ply);
    let losses = [
        ((is_obj || is_ply) && any(is_textured), "the texture is left out; .glb keeps it"),
        (
            is_obj && any(|_, mesh| mesh.face_colors.is_some() || mesh.face_materials.is_some()),
            "the colours of faces and materials are left out; .glb and .ply keep them",
        ),
        (
            is_ply && any(|_, mesh| has_creases(mesh)),
            "PLY has one normal for each vertex, so those at creases are averaged; .obj and .glb keep them",
        ),
        (
            is_ply
                && any(|_, mesh| mesh.normals.is_some())
                && any(|_, mesh| mesh.normals.is_none()),
            "the normals are left out, as some object has none; .obj and .glb keep them",
        ),
    ];
    losses.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, loss)| loss.to_owned()).collect()
}

fn is_textured(look: &Look, mesh: &Mesh) -> bool {
    mesh.uvs.is_some()
        && match look.texture {
            TextureChoice::None => false,
            TextureChoice::Material => mesh.materials.iter().any(|it| it.texture.is_some()),
            TextureChoice::BuiltIn(_) | TextureChoice::File(_) => true,
        }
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
