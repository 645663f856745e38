//! How an object's settings turn its buffers into draws.

use std::sync::Arc;

use glam::{DMat3, DMat4};
use image::RgbaImage;

use super::drawable::{Buffers, Culling, Drawable};
use super::overlays::made;
use super::palette::{BACK_FACE, EDGE_OVER_SOLID, RAMP, WHITE, with_alpha};
use super::pane::Placed;
use super::{Setup, Textures};
use crate::frame::{
    ByAddress, Depth, Draw, Edges, Fill, HeightRamp, Placement, Segment, Shading, Strokes, Texture,
};
use crate::scene::faults::Faults;
use crate::scene::pipeline::Reference;
use crate::scene::settings::{ColorBy, Front, TextureChoice, Wrap};
use crate::scene::{Object, Problem};

/// The pictures for a frame, and what went wrong with them.
pub(super) struct Pictures<'a> {
    pub textures: &'a mut Textures,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
}

impl Pictures<'_> {
    fn chosen(&mut self, setup: &Setup, body: &Placed) -> Option<Arc<RgbaImage>> {
        self.textures.chosen(&body.look.texture).unwrap_or_else(|cause| {
            let key = setup.snapshot.scene.key_of(body.object, "view.texture");
            self.problems.push(Problem::new(&key, cause));
            None
        })
    }

    fn of_material(&mut self, body: &Placed, material: u32) -> Option<Arc<RgbaImage>> {
        let is_wanted =
            body.look.texture == TextureChoice::Material && body.geometry.recipe.is_none();
        let mesh = is_wanted.then(|| body.displayed.mesh()).filter(|mesh| mesh.uvs.is_some())?;
        let path = mesh.materials.get(material as usize)?.texture.as_ref()?;
        self.textures.file(path).map_err(|cause| self.warnings.push(cause)).ok()
    }
}

fn bare(drawable: &Drawable, stage_from_model: DMat4, normal_matrix: DMat3) -> Draw {
    Draw {
        vertices: drawable.vertices.clone(),
        world_from_model: (stage_from_model * DMat4::from_translation(drawable.origin)).as_mat4(),
        normal_matrix: within_f32(normal_matrix).as_mat3(),
        fill: None,
        edges: Vec::new(),
        depth: Depth::Tested,
        shadow: None,
    }
}

/// One draw for each of a body's materials. The last has the edges and casts the shadow.
pub(super) fn of_body(
    body: &Placed,
    setup: &Setup,
    buffers: &mut Buffers,
    pictures: &mut Pictures,
) -> Vec<Draw> {
    let (object, look) = (&setup.snapshot.scene.objects[body.object], &body.look);
    let chosen = pictures.chosen(setup, body).filter(|_| look.color_by == ColorBy::Object);
    let mut drawable = Drawable::of(&body.displayed);
    if chosen.is_some() {
        buffers.ensure_uvs(&mut drawable.vertices);
        // A picture that the user chose is shown in its own colours.
        drawable.vertices.colors = None;
    }
    made(object, body).into_iter().for_each(|made| drawable.truncate(made.triangles));
    let mut bare = bare(&drawable, body.stage_from_model, body.normal_matrix);
    bare.depth = if look.depth_test { Depth::Tested } else { Depth::Ignored };

    let mut draws = Vec::new();
    for (range, material) in drawable.runs.iter().filter(|_| look.fill) {
        let picture = chosen.clone().or_else(|| pictures.of_material(body, *material));
        let fill = Fill { range: range.clone(), ..fill(object, body, setup, &drawable, picture) };
        draws.push(Draw { fill: Some(fill), ..bare.clone() });
    }
    let mut last = draws.pop().unwrap_or(bare);
    last.shadow = setup.snapshot.scene.stage.shown.then(|| drawable.triangles.clone());
    if look.wireframe {
        last.edges = edges(body, setup, &drawable, buffers);
    }
    draws.push(last);
    draws.iter_mut().for_each(|draw| Faults::of(object).break_draw(draw, &mut buffers.swapped));
    draws
}

fn fill(
    object: &Object,
    body: &Placed,
    setup: &Setup,
    drawable: &Drawable,
    picture: Option<Arc<RgbaImage>>,
) -> Fill {
    let look = &object.look;
    let has_colors = picture.is_some() || drawable.vertices.colors.is_some();
    Fill {
        // A legend must hold for both sides of a surface.
        back_color: (look.color_by == ColorBy::Object).then_some(BACK_FACE),
        texture: picture.map(|picture| Texture {
            picture: ByAddress(picture),
            texture_from_uv: object.mapping.texture_from_uv(),
            repeat: object.mapping.wrap == Wrap::Repeat,
        }),
        height_ramp: (look.color_by == ColorBy::Height).then(|| {
            let [low, high] =
                setup.extent.bounds.map(|corner| setup.lens.to_stage(corner).y as f32);
            HeightRamp { heights: low..high.max(low + 1e-6), colors: RAMP }
        }),
        cull_back: look.cull,
        // A mirror turns the winding over, but the outside is still the outside.
        clockwise_is_front: (look.front == Front::Clockwise)
            != (body.stage_from_model.determinant() < 0.0),
        ..Fill::plain(
            drawable.triangles.clone(),
            look.shading,
            if has_colors { WHITE } else { look.color },
        )
    }
}

fn edges(body: &Placed, setup: &Setup, drawable: &Drawable, buffers: &mut Buffers) -> Vec<Edges> {
    let sets = if body.look.cull {
        let eye = body.stage_from_model.inverse() * setup.lens.eye();
        let culling = Culling { eye, clockwise_is_front: body.look.front == Front::Clockwise };
        vec![buffers.front_edges(&body.displayed, &drawable.triangles, culling)]
    } else {
        buffers.edges(&body.displayed, &drawable.triangles).to_vec()
    };
    let color = if body.look.fill { EDGE_OVER_SOLID } else { setup.palette.ink };
    let colors = [color, with_alpha(color, 0x70)];
    sets.into_iter().zip(colors).map(|(pairs, color)| Edges { pairs, color }).collect()
}

/// A line of one pixel vanishes on a projector or in a large picture, so there a coarse mesh's
/// edges become strokes.
pub(super) fn widen_edges(draw: &mut Draw, pixels_per_point: f32) -> Option<Strokes> {
    const MOST_EDGES: usize = 4000;
    let Placement::Given(positions) = &draw.vertices.placement else { return None };
    let count: usize = draw.edges.iter().map(|edges| edges.pairs.0.len() / 2).sum();
    if pixels_per_point < 1.25 || !(1..=MOST_EDGES).contains(&count) {
        return None;
    }
    let place = |vertex: u32| draw.world_from_model.transform_point3(positions.0[vertex as usize]);
    let mut segments = Vec::new();
    for Edges { pairs, color } in draw.edges.drain(..) {
        segments.extend(
            pairs
                .0
                .as_chunks()
                .0
                .iter()
                .map(|pair| Segment { ends: pair.map(place), colors: [color; 2] }),
        );
    }
    let depth = if draw.depth == Depth::Tested { Depth::Decal } else { draw.depth };
    Some(Strokes { segments, width: if count < 400 { 1.4 } else { 0.8 }, depth })
}

pub(super) fn ghost(reference: &Reference, setup: &Setup) -> Draw {
    let mut drawable = Drawable::of(&reference.geometry);
    drawable.vertices.colors = None;
    let color = with_alpha(setup.palette.ink, 0x2c);
    Draw {
        fill: Some(Fill::plain(drawable.triangles.clone(), Shading::Phong, color)),
        // It must show even where it is inside the mesh.
        depth: Depth::Ignored,
        ..bare(&drawable, setup.lens.stage_from_world(), DMat3::IDENTITY)
    }
}

/// A matrix that a shader can square without overflow, and that turns vectors the same way.
fn within_f32(matrix: DMat3) -> DMat3 {
    let largest = matrix.abs().to_cols_array().into_iter().fold(0.0, f64::max);
    if largest == 0.0 || (1e-6..1e6).contains(&largest) { matrix } else { matrix / largest }
}
