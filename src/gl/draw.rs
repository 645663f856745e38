//! Draw calls, each described in full.

use std::ops::Range;

use glow::{FLOAT, HasContext, UNSIGNED_BYTE};

use super::{Buffer, Destination, Gpu, Named, Program, State, Target, Texture, Uniform};

pub struct Call<'a> {
    pub destination: Destination,
    pub state: State,
    pub program: &'a Program,
    pub uniforms: &'a [Named],
    pub textures: &'a [(&'a str, &'a Texture)],
    pub attributes: &'a [Attribute<'a>],
    pub primitive: Primitive,
    pub elements: Elements<'a>,
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub location: u32,
    pub buffer: &'a Buffer,
    pub format: Format,
    /// In bytes.
    pub offset: usize,
    pub stride: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Floats(usize),
    /// Four bytes, each read as 0 to 1.
    Color,
    Unsigned,
}

impl Format {
    pub fn size(self) -> usize {
        match self {
            Self::Floats(count) => 4 * count,
            Self::Color | Self::Unsigned => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Primitive {
    Points = glow::POINTS,
    Lines = glow::LINES,
    Triangles = glow::TRIANGLES,
    Strip = glow::TRIANGLE_STRIP,
}

pub enum Elements<'a> {
    /// This many vertices, in order.
    Count(usize),
    /// These vertices, in order.
    Range(Range<usize>),
    /// Part of a buffer of `u32`, each of which must be a vertex of every attribute.
    Indexed(&'a Buffer, Range<usize>),
    /// Attributes move on once an instance.
    Instanced { vertices: usize, instances: usize },
}

impl Gpu {
    pub fn draw(&self, call: &Call) {
        self.prepare(call);
        self.issue(call);
    }

    /// Fills the viewport with what `program` makes of `source`, which it samples as `picture`.
    pub fn filter(
        &self,
        source: &Target,
        program: &Program,
        uniforms: &[Named],
        destination: Destination,
        state: State,
    ) {
        self.draw(&Call {
            destination,
            state,
            program,
            uniforms,
            textures: source.texture().map(|texture| ("picture", texture)).as_slice(),
            attributes: &[],
            primitive: Primitive::Strip,
            elements: Elements::Count(4),
        });
    }

    /// Runs the vertex shader alone, and writes its captured outputs. The call must draw points.
    pub fn capture(&self, call: &Call, into: &Buffer) {
        let gl = self.gl();
        self.prepare(call);
        self.switch(glow::RASTERIZER_DISCARD, true);
        unsafe {
            gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, Some(into.object.id));
            gl.begin_transform_feedback(glow::POINTS);
            self.issue(call);
            gl.end_transform_feedback();
            gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, None);
        }
        self.switch(glow::RASTERIZER_DISCARD, false);
    }

    fn prepare(&self, call: &Call) {
        let gl = self.gl();
        self.apply(&call.state);
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, call.destination);
            gl.use_program(Some(call.program.object.id));
        }
        for (name, value) in call.uniforms {
            call.program.set(name, value);
        }
        // In reverse, which leaves the first unit active.
        for (unit, (name, texture)) in call.textures.iter().enumerate().rev() {
            call.program.set(name, &Uniform::Int(unit as i32));
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit as u32);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture.0.id));
            }
        }
        let divisor = matches!(call.elements, Elements::Instanced { .. });
        self.connect(call.attributes, divisor.into());
    }

    fn connect(&self, attributes: &[Attribute], divisor: u32) {
        let gl = self.gl();
        unsafe { gl.bind_vertex_array(Some(self.0.vertex_array)) };
        let enabled = attributes.iter().fold(0, |bits, it| bits | 1 << it.location);
        let stale = self.0.enabled_attributes.replace(enabled) & !enabled;
        for location in (0..u32::BITS).filter(|location| stale >> location & 1 == 1) {
            unsafe {
                gl.disable_vertex_attrib_array(location);
                // Drawing from an array leaves undefined what a shader reads once it is off.
                gl.vertex_attrib_4_f32(location, 0.0, 0.0, 0.0, 1.0);
            }
        }
        for attribute in attributes {
            attribute.buffer.bind();
            let (at, stride, offset) =
                (attribute.location, attribute.stride as i32, attribute.offset as i32);
            unsafe {
                gl.enable_vertex_attrib_array(at);
                gl.vertex_attrib_divisor(at, divisor);
                match attribute.format {
                    Format::Floats(count) => {
                        let count = count as i32;
                        gl.vertex_attrib_pointer_f32(at, count, FLOAT, false, stride, offset);
                    }
                    Format::Color => {
                        gl.vertex_attrib_pointer_f32(at, 4, UNSIGNED_BYTE, true, stride, offset);
                    }
                    Format::Unsigned => {
                        gl.vertex_attrib_pointer_i32(at, 1, glow::UNSIGNED_INT, stride, offset);
                    }
                }
            }
        }
    }

    fn issue(&self, call: &Call) {
        let (gl, mode) = (self.gl(), call.primitive as u32);
        match call.elements {
            Elements::Count(count) => unsafe { gl.draw_arrays(mode, 0, count as i32) },
            Elements::Range(ref range) => unsafe {
                gl.draw_arrays(mode, range.start as i32, range.len() as i32)
            },
            Elements::Indexed(indices, ref range) => {
                assert!(4 * range.end <= indices.size());
                indices.bind();
                let offset = 4 * range.start as i32;
                unsafe { gl.draw_elements(mode, range.len() as i32, glow::UNSIGNED_INT, offset) }
            }
            Elements::Instanced { vertices, instances } => unsafe {
                gl.draw_arrays_instanced(mode, 0, vertices as i32, instances as i32);
            },
        }
    }
}
