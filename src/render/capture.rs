//! Reads back the vertices that a surface's shader computes.

use glam::UVec2;

use super::programs::{Programs, Shader, Variant};
use super::source::{Input, Texels};
use super::store::Store;
use super::stream;
use crate::frame::{Pin, SurfaceProgram};
use crate::gl::{Buffer, BufferKind, Call, Elements, Error, Gpu, Primitive, State, Target};

/// Vertices in one draw, which bounds the memory on the GPU.
const BATCH: u32 = 1 << 18;

/// The outputs of `capture.vert`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Captured {
    vertex: Pin,
    has_value: f32,
}

pub fn vertices(
    gpu: &Gpu,
    programs: &mut Programs,
    surface: &SurfaceProgram,
) -> Result<Vec<Option<Pin>>, Error> {
    let mut variant = Variant::of(Shader::Capture);
    let uniforms = variant.compute(surface);
    let program = programs.get(gpu, &variant)?;
    let inputs = Input::computing(surface);
    let pins = Texels::Pins(surface.pins.clone());
    let mut store = Store::default();
    store.load(gpu, &pins)?;
    // Nothing is drawn, but a draw needs a framebuffer, and a headless context has none.
    let target = Target::new(gpu, UVec2::ONE, 1)?;
    let mut input = Buffer::new(gpu, BufferKind::Vertices, 0)?;
    let mut output = Buffer::new(gpu, BufferKind::Vertices, 0)?;

    let count = surface.parameters.len() as u32;
    let mut vertices = Vec::with_capacity(count as usize);
    for first in (0..count).step_by(BATCH as usize) {
        let indices: Vec<u32> = (first..count.min(first + BATCH)).collect();
        let mut batch: Vec<Captured> = vec![bytemuck::Zeroable::zeroed(); indices.len()];
        stream::send(&mut input, &inputs, &indices, None)?;
        output.restart(size_of_val(batch.as_slice()))?;
        let call = Call {
            destination: target.destination(),
            state: State::default(),
            program,
            uniforms: &uniforms,
            textures: &[(pins.sampler(), store.texture(&pins))],
            attributes: &stream::attributes(&input, &inputs, false),
            primitive: Primitive::Points,
            elements: Elements::Count(indices.len()),
        };
        gpu.capture(&call, &output);
        output.read(bytemuck::cast_slice_mut(&mut batch));
        gpu.check()?;
        vertices.extend(batch.iter().map(|it| (it.has_value != 0.0).then_some(it.vertex)));
    }
    Ok(vertices)
}
