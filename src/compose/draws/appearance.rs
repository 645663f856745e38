//! Meshes that carry, as their own, the colours and textures that they are drawn with.

use std::sync::Arc;

use super::scalar_field::{FieldInput, ScalarField};
use super::textures::textured_materials;
use crate::compose::camera::framing;
use crate::compose::height_range;
use crate::compose::palette::WHITE;
use crate::compose::side::{Side, shown_heights};
use crate::mesh::{Attribute, Material, Mesh, projected_from_the_front};
use crate::pipeline::{Body, Snapshot};
use crate::scene::Object;
use crate::scene::settings::ColorBy;

/// The measure that colours a mesh.
pub struct Quality {
    /// By vertex. NaN is no value.
    pub values: Vec<f64>,
    /// How many points or triangles have none, and why.
    pub gaps: Option<String>,
}

/// Each body's mesh, in the world.
pub fn meshes_as_drawn(snapshot: &Snapshot) -> Vec<(Mesh, Option<Quality>)> {
    let fields_of = |side: &Snapshot| -> Vec<_> {
        side.bodies.iter().map(|body| FieldInput::of(side, body).field().map(Arc::new)).collect()
    };
    let by_side: Vec<_> = snapshot.sides().map(fields_of).collect();
    let all: Vec<_> = by_side.iter().flatten().flatten().cloned().collect();
    let heights = std::cell::LazyCell::new(|| {
        let mut sides: Vec<_> = snapshot.sides().map(|_| Side::default()).collect();
        let (shown, _) = shown_heights(snapshot, &mut sides);
        let (framing, extent) = framing::Framer::default().frame(snapshot, &shown, 1.0);
        height_range(&extent, framing.radius)
    });
    let as_drawn = |(body, field): (&Body, &Option<Arc<ScalarField>>)| match field {
        Some(field) => {
            let range = field.range_among(&all).unwrap_or_else(|| heights.clone());
            let mesh = field.painted(&body.geometry, body.world_from_model, &range);
            let values = field.by_vertex(&body.geometry, &mesh);
            (mesh, Some(Quality { values, gaps: field.gaps.clone() }))
        }
        None => (textured(snapshot.object(body), body).transformed(body.world_from_model), None),
    };
    snapshot.bodies.iter().zip(&by_side[0]).map(as_drawn).collect()
}

fn textured(object: &Object, body: &Body) -> Mesh {
    let mut mesh = body.geometry.mesh().clone();
    let chosen = object.look.texture.source().filter(|_| object.look.color_by == ColorBy::Object);
    if let Some(source) = chosen {
        mesh = mesh.without_colors();
        let texture = Some(source.into());
        mesh.materials = vec![Material { name: object.name.clone(), color: WHITE, texture }];
        mesh.face_materials = Some(vec![0; mesh.faces.len()].into());
        mesh.uvs.get_or_insert_with(|| {
            let positions = &body.geometry.draw_buffers().positions;
            let mut uvs = projected_from_the_front(positions);
            uvs.truncate(mesh.positions.len());
            Attribute::by_vertex(uvs.into())
        });
    } else if textured_materials(object, &body.geometry).is_empty() {
        mesh.materials.iter_mut().for_each(|material| material.texture = None);
    }
    for texture in mesh.materials.iter_mut().flat_map(|material| &mut material.texture) {
        *texture = object.mapping.applied_to(texture);
    }
    mesh
}
