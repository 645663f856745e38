//! One set of triangles or lines over a draw's vertices, with all that it takes to draw them.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec4};

use super::layers::Surface;
use super::programs::{Shader, Variant};
use super::resources::Resources;
use super::small_primitive_culling::SmallPrimitiveCulling;
use super::source::{Input, Source, Texels};
use super::store::Store;
use super::{color, stream};
use crate::frame::{Buffer, Color, Draw, Placement, Shared};
use crate::gl::{
    Attribute, Blend, BufferKind, Call, Elements, Error, Gpu, Named, Primitive, State, Target,
    Uniform,
};

/// With more primitives than this a mesh is dense: on a screen they are a few pixels each.
const DENSE: usize = 1 << 17;

/// Indices in one buffer. Software OpenGL clears a new buffer all at once, so a huge one stalls.
pub const PIECE: usize = 6 << 19;

pub struct Pass {
    pub variant: Variant,
    pub uniforms: Vec<Named>,
    pub inputs: Vec<Input>,
    pub texels: Vec<Texels>,
    pub state: State,
    /// Whether a triangle's last corner must see the other two.
    pub whole_triangles: bool,
    indices: Shared<u32>,
    index_pieces: Vec<Source>,
    range: Range<usize>,
    primitive: Primitive,
    clip_from_model: Mat4,
    /// Whether the CPU picks out the primitives that can be seen, and sends only their corners.
    is_culled: bool,
    may_stream: bool,
}

/// Where a pass is drawn.
#[derive(Clone, Copy)]
pub struct Camera {
    pub clip_from_world: Mat4,
    pub state: State,
}

impl Pass {
    /// As much of `range` as there is, in whole primitives.
    pub fn new(
        gpu: &Gpu,
        camera: &Camera,
        draw: &Draw,
        primitive: Primitive,
        indices: &Buffer<u32>,
        range: Range<usize>,
    ) -> Self {
        let placement = &draw.vertices.placement;
        let clip_from_model = camera.clip_from_world * draw.world_from_model;
        // A piece also has the rest of any primitive that starts in it.
        let piece = |first| Source::new(&indices.0, first..first + PIECE + 2, BufferKind::Indices);
        let mut pass = Self {
            variant: Variant::of(Shader::Mesh),
            uniforms: vec![Uniform::Mat4(clip_from_model).named("cm_clip_from_model")],
            inputs: Input::placing(placement),
            texels: Vec::new(),
            state: camera.state,
            whole_triangles: false,
            indices: indices.0.clone(),
            index_pieces: (0..indices.len()).step_by(PIECE).map(piece).collect(),
            range: range.start..range.end.min(indices.len()),
            primitive,
            clip_from_model,
            is_culled: false,
            may_stream: true,
        };
        if let Some(heights) = draw.shown_heights {
            pass.variant.define("CUT_OFF");
            pass.state.clips = heights.map(f32::is_finite);
            let finite = Vec2::from(heights.map(|at| if at.is_finite() { at } else { 0.0 }));
            pass.set("cm_shown_heights", Uniform::Vec2(finite));
            pass.set("cm_cuts", Uniform::Vec2(pass.state.clips.map(f32::from).into()));
        }
        match placement {
            Placement::Given(_) => pass.is_culled = gpu.is_software() && pass.count() > DENSE,
            Placement::Computed(program) => {
                pass.uniforms.extend(pass.variant.compute(&program.0));
                pass.texels.push(Texels::Pins(program.pins.clone()));
            }
        }
        pass
    }

    pub fn set(&mut self, name: &'static str, value: Uniform) {
        self.uniforms.push(value.named(name));
    }

    pub fn set_color(&mut self, color: Color) {
        self.set("cm_color", Uniform::Vec4(color::straight(color)));
        self.state.blend = color::blend_for(color);
        if self.state.blend == Blend::Over {
            self.variant.define("BLENDED");
            self.state.write_depth = false;
        }
    }

    /// Makes a see-through fill the layer's surface: the nearest one replaces the others.
    pub fn peel(&mut self) {
        (self.state.blend, self.state.write_depth) = (Blend::Replace, true);
    }

    /// Measures each vertex's world height: 0 at `base`, and 1 at `unit` above it.
    pub fn measure_height(&mut self, draw: &Draw, base: f32, unit: f32) {
        let height = (draw.world_from_model.row(1) - base * Vec4::W) / unit;
        let height = if height.is_finite() { height } else { 0.5 * Vec4::W };
        self.set("cm_height_from_model", Uniform::Vec4(height));
    }

    fn corners(&self) -> usize {
        if self.primitive == Primitive::Lines { 2 } else { 3 }
    }

    /// Its triangles or lines.
    pub fn count(&self) -> usize {
        self.range.len() / self.corners()
    }

    /// Whether sending each primitive's corners anew on every frame is cheap enough.
    pub fn can_stream(&self) -> bool {
        self.may_stream && (self.is_culled || self.count() <= DENSE)
    }

    /// For a user's vertex shader, which may read `gl_VertexID` and put a vertex anywhere.
    pub fn keep_indices(&mut self) {
        (self.is_culled, self.may_stream) = (false, false);
    }

    fn streams(&self) -> bool {
        self.is_culled || self.whole_triangles
    }

    /// What must be in the store before it is drawn.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let attributes = self.inputs.iter().map(|input| &input.source);
        attributes.chain(&self.index_pieces).filter(|_| !self.streams())
    }

    /// Draws the primitives with the numbers in `part`.
    pub fn draw(
        &self,
        resources: &mut Resources,
        surface: Surface,
        part: Range<usize>,
    ) -> Result<(), Error> {
        let target = surface.target;
        let Resources { gpu, programs, store, stream, .. } = resources;
        let index = |primitive| self.range.start + primitive * self.corners();
        let part = index(part.start)..index(part.end);
        for texels in &self.texels {
            store.load(gpu, texels)?;
        }
        let (attributes, runs) = if self.streams() {
            let culling = self.is_culled.then(|| self.culling(gpu, target));
            let count = stream::send(stream, &self.inputs, &self.indices[part], culling.as_ref())?;
            let attributes = stream::attributes(stream, &self.inputs, self.whole_triangles);
            (attributes, vec![Elements::Count(count)])
        } else {
            let attribute = |input: &Input| {
                let (format, buffer) = (input.format, store.buffer(&input.source)?);
                let location = input.slot as u32;
                Some(Attribute { location, buffer, format, offset: 0, stride: format.size() })
            };
            (self.inputs.iter().filter_map(attribute).collect(), self.runs(store, part))
        };
        let own = self.texels.iter().map(|it| (it.sampler(), store.texture(it)));
        let textures: Vec<_> = own.chain(surface.texture()).collect();
        let mut variant = surface.variant(&self.variant);
        if variant.own.is_some() && programs.get(gpu, &variant).is_err() {
            // The other objects are still drawn, and `Renderer::rejection` says why this one is plain.
            variant.own = None;
        }
        let program = programs.get(gpu, &variant)?;
        for elements in runs {
            gpu.draw(&Call {
                destination: target.destination(),
                state: self.state,
                program,
                uniforms: &self.uniforms,
                textures: &textures,
                attributes: &attributes,
                primitive: self.primitive,
                elements,
            });
        }
        Ok(())
    }

    /// Cuts a range of indices where it passes from one piece to the next.
    fn runs<'a>(&self, store: &'a Store, mut indices: Range<usize>) -> Vec<Elements<'a>> {
        let mut runs = Vec::new();
        while !indices.is_empty() {
            let (piece, first) = (indices.start / PIECE, indices.start % PIECE);
            let count = (PIECE - first).next_multiple_of(self.corners()).min(indices.len());
            let buffer = store.buffer(&self.index_pieces[piece]);
            runs.extend(buffer.map(|buffer| Elements::Indexed(buffer, first..first + count)));
            indices.start += count;
        }
        runs
    }

    fn culling(&self, gpu: &Gpu, target: &Target) -> SmallPrimitiveCulling<'_> {
        let viewport = self.state.viewport;
        let half = viewport.size().as_vec2() / 2.0;
        let center: Vec2 = viewport.corner().as_vec2() + half;
        let pixel_from_clip =
            Mat4::from_translation(center.extend(0.0)) * Mat4::from_scale(half.extend(1.0));
        SmallPrimitiveCulling {
            positions: bytemuck::cast_slice(self.inputs[0].source.bytes()),
            pixel_from_model: pixel_from_clip * self.clip_from_model,
            bounds: self.state.scissor.unwrap_or(viewport),
            samples: target.samples(),
            rounding: gpu.subpixel_step(),
            primitive: self.primitive,
        }
    }
}
