//! How an object's settings turn its buffers into draws.

pub mod appearance;
mod color_range;
pub mod display;
pub mod drawable;
pub mod edges;
mod own_shaders;
pub mod scalar_field;
mod surface_fields;
pub mod textures;

use std::ops::Range;

use by_address::ByAddress;
use glam::{DMat3, DMat4, DVec3};

use super::palette::{BACK_FACE, MIPMAP_LEVELS, WHITE, with_alpha};
use super::pane::PlacedBody;
use super::{Setup, Textures};
use crate::frame::{Depth, Draw, Fill, HeightRamp, Shading, Texture};
use crate::keys::Problem;
use crate::mesh::{MaterialTexture, NO_INDEX};
use crate::pipeline::Reference;
use crate::scene::Object;
use crate::scene::faults::Faults;
use crate::scene::settings::{BackColor, ColorBy, Filtering, Front, Look};
use drawable::{Buffers, Drawable};
use textures::textured_materials;

/// The pictures for a frame, and what went wrong with them.
pub(super) struct Pictures<'a> {
    pub textures: &'a mut Textures,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
}

impl Pictures<'_> {
    fn load(
        &mut self,
        object: &Object,
        texture: &MaterialTexture,
    ) -> Result<Option<Texture>, String> {
        let MaterialTexture { source, texture_from_uv, repeat } =
            object.mapping.applied_to(texture);
        let picture = self.textures.get(&source)?;
        let Filtering { filter, sharpen, show_levels } = object.filtering;
        let level_colors = show_levels.then_some(&MIPMAP_LEVELS);
        Ok(picture.map(ByAddress).map(|picture| Texture {
            picture,
            texture_from_uv,
            repeat,
            filter,
            sharpen,
            level_colors,
        }))
    }

    fn chosen(&mut self, setup: &Setup, body: &PlacedBody) -> Option<Texture> {
        let scene = &setup.snapshot.scene;
        let loaded = self.load(&scene.objects[body.object], &body.look.texture.source()?.into());
        loaded.unwrap_or_else(|cause| {
            self.problems.push(Problem::new(scene.key_of(body.object, Look::TEXTURE), cause));
            None
        })
    }

    fn of_material(
        &mut self,
        object: &Object,
        body: &PlacedBody,
        material: u32,
    ) -> Option<Texture> {
        let material = textured_materials(object, &body.geometry).get(material as usize)?;
        let loaded = self.load(object, material.texture.as_ref()?);
        loaded.map_err(|cause| self.warnings.push(cause)).ok()?
    }
}

fn bare(drawable: &Drawable, unit_from_model: DMat4, normal_matrix: DMat3) -> Draw {
    Draw {
        vertices: drawable.vertices.clone(),
        world_from_model: (unit_from_model * DMat4::from_translation(drawable.origin)).as_mat4(),
        normal_matrix: within_f32(normal_matrix).as_mat3(),
        fill: None,
        edges: Vec::new(),
        depth: Depth::Tested,
        shadow: None,
        shown_heights: None,
    }
}

/// One draw for each of a body's materials. The last has the edges and casts the shadow.
pub(super) fn of_body(
    body: &PlacedBody,
    setup: &Setup,
    buffers: &mut Buffers,
    pictures: &mut Pictures,
) -> Vec<Draw> {
    let (object, look) = (&setup.snapshot.scene.objects[body.object], &body.look);
    let chosen = pictures.chosen(setup, body).filter(|_| look.color_by == ColorBy::Object);
    let mut drawable = Drawable::of(&body.displayed);
    let own = own_shaders::of(body, setup, &drawable);
    if chosen.is_some() || own.is_some() {
        buffers.ensure_uvs(&mut drawable.vertices);
    }
    if chosen.is_some() {
        // A picture that the user chose is shown in its own colours.
        drawable.vertices.colors = None;
    }
    body.made.into_iter().for_each(|made| drawable.truncate(made.triangles));
    let mut bare = bare(&drawable, body.unit_from_model, body.normal_matrix);
    bare.depth = if look.depth_test { Depth::Tested } else { Depth::Ignored };
    let from_origin = |height: f64| (height - drawable.origin.y) as f32;
    bare.shown_heights =
        body.shown_heights.cuts().then(|| body.shown_heights.range.map(from_origin));

    let mut draws = Vec::new();
    for (range, material) in drawable.runs.iter().filter(|_| look.fill) {
        let picture = chosen.clone().or_else(|| pictures.of_material(object, body, *material));
        let mut fill = Fill {
            range: range.clone(),
            own: own.clone(),
            ..fill(object, body, setup, &drawable, picture)
        };
        if *material != NO_INDEX && chosen.is_none() && look.color_by == ColorBy::Object {
            fill.color[3] = body.displayed.mesh().materials[*material as usize].color[3];
        }
        fill.color[3] = (f64::from(fill.color[3]) * look.opacity).round() as u8;
        fill.is_see_through = fill.color[3] < u8::MAX;
        draws.push(Draw { fill: Some(fill), ..bare.clone() });
    }
    let mut last = draws.pop().unwrap_or(bare);
    last.shadow = setup.snapshot.scene.view.shown.then(|| drawable.triangles.clone());
    if look.wireframe {
        last.edges = buffers.edges.of(body, setup, &drawable.triangles);
    }
    draws.push(last);
    draws.iter_mut().for_each(|draw| Faults::of(object).break_draw(draw, &mut buffers.swapped));
    draws
}

fn fill(
    object: &Object,
    body: &PlacedBody,
    setup: &Setup,
    drawable: &Drawable,
    picture: Option<Texture>,
) -> Fill {
    let look = &object.look;
    let has_colors = picture.is_some() || drawable.vertices.colors.is_some();
    let color = if has_colors { WHITE } else { look.color };
    let shows_levels = picture.as_ref().is_some_and(|it| it.level_colors.is_some());
    let has_legend = look.color_by != ColorBy::Object || shows_levels;
    let in_unit_space = |height: f64| setup.lens.to_unit(height * DVec3::Y).y as f32;
    Fill {
        back_color: match look.back_color {
            BackColor::Chosen(color) => Some(color),
            // A legend must hold for both sides of a surface, and unlit colours are exact.
            BackColor::Auto if !has_legend && look.shading != Shading::Unlit => {
                // Seen through the front, a second hue would only muddy the first.
                Some(with_alpha(BACK_FACE, (255.0 * (2.0 * look.opacity - 1.0)) as u8))
            }
            BackColor::Auto | BackColor::Same => None,
        },
        finish: look.material,
        // Light from above passes through two walls of most shapes.
        shadow_strength: 1.0 - (1.0 - look.opacity as f32).powi(2),
        texture: picture,
        height_ramp: (look.color_by == ColorBy::Height).then(|| {
            let Range { start, end } = setup.heights();
            let colors = *setup.snapshot.scene.view.palette.colors();
            HeightRamp { heights: in_unit_space(start)..in_unit_space(end), colors }
        }),
        cull_back: look.cull,
        // A mirror turns the winding over, but the outside is still the outside.
        clockwise_is_front: (look.front == Front::Clockwise)
            != (body.unit_from_model.determinant() < 0.0),
        ..Fill::plain(drawable.triangles.clone(), look.shading, color)
    }
}

pub(super) fn ghost(reference: &Reference, setup: &Setup) -> Draw {
    let mut drawable = Drawable::of(&reference.geometry);
    drawable.vertices.colors = None;
    let color = with_alpha(setup.palette.ink, 0x2c);
    Draw {
        fill: Some(Fill::plain(drawable.triangles.clone(), Shading::Phong, color)),
        // It must show even where it is inside the mesh.
        depth: Depth::Ignored,
        ..bare(&drawable, setup.lens.unit_from_world(), DMat3::IDENTITY)
    }
}

/// A matrix that a shader can square without overflow, and that turns vectors the same way.
fn within_f32(matrix: DMat3) -> DMat3 {
    let largest = matrix.abs().to_cols_array().into_iter().fold(0.0, f64::max);
    if largest == 0.0 || (1e-6..1e6).contains(&largest) { matrix } else { matrix / largest }
}
