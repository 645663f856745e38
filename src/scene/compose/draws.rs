//! How an object's settings turn its buffers into draws.

use glam::{DMat3, DMat4};

use super::drawable::{Buffers, Culling};
use super::palette::{BACK_FACE, EDGE_OVER_SOLID, RAMP, WHITE, with_alpha};
use super::{Composition, Setup, Textures};
use crate::frame::{ByAddress, Depth, Draw, Edges, Fill, HeightRamp, Texture};
use crate::scene::Problem;
use crate::scene::motion::normal_matrix;
use crate::scene::pipeline::Body;
use crate::scene::settings::{ColorBy, Front, TextureChoice, Wrap};

/// One draw for each of a body's materials. The last has the edges and casts the shadow.
pub(super) fn of_body(
    body: &Body,
    setup: &Setup,
    buffers: &mut Buffers,
    textures: &mut Textures,
    composition: &mut Composition,
) -> Vec<Draw> {
    let object = setup.snapshot.object(body);
    let look = &object.look;
    let chosen = textures.chosen(&look.texture).unwrap_or_else(|cause| {
        let key = format!("{}view.texture", setup.snapshot.scene.prefix(body.object));
        composition.problems.push(Problem::new(&key, cause));
        None
    });
    let drawable = buffers.drawable(&body.geometry, chosen.is_some());
    let stage_from_model = setup.lens.stage_from_world() * body.world_from_model;
    let clockwise_is_front = look.front == Front::Clockwise;
    let bare = Draw {
        vertices: drawable.vertices.clone(),
        world_from_model: (stage_from_model * DMat4::from_translation(drawable.origin)).as_mat4(),
        normal_matrix: within_f32(normal_matrix(body.world_from_model)).as_mat3(),
        fill: None,
        edges: Vec::new(),
        depth: if look.depth_test {
            Depth::Tested
        } else {
            Depth::Ignored
        },
        shadow: None,
    };

    let mut draws = Vec::new();
    for (range, material) in drawable.runs.into_iter().filter(|_| look.fill) {
        let mut draw = bare.clone();
        let mut picture = chosen.clone();
        if look.texture == TextureChoice::Material
            && body.geometry.recipe.is_none()
            && draw.vertices.uvs.is_some()
        {
            let material = body.geometry.mesh().materials.get(material as usize);
            let loaded = material
                .and_then(|material| material.texture.as_ref())
                .map(|path| textures.file(path));
            picture = loaded.and_then(|loaded| {
                loaded
                    .map_err(|cause| composition.warnings.push(cause))
                    .ok()
            });
        }
        // A picture that the user chose is shown in its own colours.
        draw.vertices.colors.take_if(|_| chosen.is_some());
        let has_colors = picture.is_some() || draw.vertices.colors.is_some();
        draw.fill = Some(Fill {
            triangles: drawable.triangles.clone(),
            range,
            shading: look.shading,
            color: if has_colors { WHITE } else { look.color },
            back_color: Some(BACK_FACE),
            texture: picture.map(|picture| Texture {
                picture: ByAddress(picture),
                texture_from_uv: object.mapping.texture_from_uv(),
                repeat: object.mapping.wrap == Wrap::Repeat,
            }),
            height_ramp: (look.color_by == ColorBy::Height).then(|| {
                let [low, high] = setup
                    .extent
                    .bounds
                    .map(|corner| setup.lens.to_stage(corner).y as f32);
                HeightRamp {
                    heights: low..high.max(low + 1e-6),
                    colors: RAMP,
                }
            }),
            cull_back: look.cull,
            // A mirror turns the winding over, but the outside is still the outside.
            clockwise_is_front: clockwise_is_front != (body.world_from_model.determinant() < 0.0),
            normalize: true,
        });
        draws.push(draw);
    }

    let mut last = draws.pop().unwrap_or(bare);
    last.shadow = setup
        .snapshot
        .scene
        .stage
        .shown
        .then(|| drawable.triangles.clone());
    if look.wireframe {
        let color = if look.fill {
            EDGE_OVER_SOLID
        } else {
            setup.palette.ink
        };
        let sets = if look.cull {
            let eye = stage_from_model.inverse() * setup.lens.eye();
            vec![buffers.front_edges(
                &body.geometry,
                Culling {
                    eye,
                    clockwise_is_front,
                },
            )]
        } else {
            buffers.edges(&body.geometry, &drawable.triangles).to_vec()
        };
        let colors = [color, with_alpha(color, 0x70)];
        last.edges = sets
            .into_iter()
            .zip(colors)
            .map(|(pairs, color)| Edges { pairs, color })
            .collect();
    }
    draws.push(last);
    draws
}

/// A matrix that a shader can square without overflow, and that turns vectors the same way.
fn within_f32(matrix: DMat3) -> DMat3 {
    let largest = matrix.abs().to_cols_array().into_iter().fold(0.0, f64::max);
    if largest == 0.0 || (1e-6..1e6).contains(&largest) {
        matrix
    } else {
        matrix / largest
    }
}
