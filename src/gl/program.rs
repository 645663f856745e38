//! Shader programs and their uniforms.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use glow::HasContext;

use super::gpu::Owned;
use super::{Error, Gpu};
use crate::words::excerpt;

pub struct Program {
    pub(super) object: Owned<glow::Program>,
    uniforms: HashMap<String, glow::UniformLocation>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Uniform {
    Int(i32),
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Vec3s(Vec<Vec3>),
    Mat3(Mat3),
    Mat4(Mat4),
}

/// A uniform's name and value.
pub type Named = (Cow<'static, str>, Uniform);

impl Uniform {
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Named {
        (name.into(), self)
    }
}

impl Program {
    /// `captured` names the vertex shader's outputs that [`Gpu::capture`] writes, in order.
    pub fn new(gpu: &Gpu, vertex: &str, fragment: &str, captured: &[&str]) -> Result<Self, Error> {
        Self::with_attributes(gpu, [vertex, fragment], captured, &[])
    }

    /// Gives these locations to the attributes with these names.
    pub fn with_attributes(
        gpu: &Gpu,
        [vertex, fragment]: [&str; 2],
        captured: &[&str],
        attributes: &[(u32, &str)],
    ) -> Result<Self, Error> {
        let gl = gpu.gl();
        let object = gpu.own(unsafe { gl.create_program() }, glow::Context::delete_program)?;
        let id = object.id;
        let vertex = compile(gpu, glow::VERTEX_SHADER, vertex)?;
        let fragment = compile(gpu, glow::FRAGMENT_SHADER, fragment)?;
        unsafe {
            gl.attach_shader(id, vertex.id);
            gl.attach_shader(id, fragment.id);
            gl.transform_feedback_varyings(id, captured, glow::INTERLEAVED_ATTRIBS);
            attributes.iter().for_each(|&(at, name)| gl.bind_attrib_location(id, at, name));
            gl.link_program(id);
            if !gl.get_program_link_status(id) {
                let log = gl.get_program_info_log(id);
                return Err(Error::Shader(Rejection { stage: None, log, header: 0 }));
            }
        }
        let locate = |index| {
            let name = unsafe { gl.get_active_uniform(id, index) }?.name;
            let location = unsafe { gl.get_uniform_location(id, &name) }?;
            Some((name.trim_end_matches("[0]").to_owned(), location))
        };
        let uniforms = (0..unsafe { gl.get_active_uniforms(id) }).filter_map(locate).collect();
        Ok(Self { object, uniforms })
    }

    pub fn attribute_location(&self, gpu: &Gpu, name: &str) -> Option<u32> {
        unsafe { gpu.gl().get_attrib_location(self.object.id, name) }
    }

    /// The program must be in use. A uniform that it does not read is skipped.
    pub(super) fn set(&self, name: &str, value: &Uniform) {
        let at @ Some(_) = self.uniforms.get(name) else { return };
        let gl = self.object.gpu.gl();
        unsafe {
            match value {
                Uniform::Int(value) => gl.uniform_1_i32(at, *value),
                Uniform::Float(value) => gl.uniform_1_f32(at, *value),
                Uniform::Vec2(value) => gl.uniform_2_f32_slice(at, value.as_ref()),
                Uniform::Vec3(value) => gl.uniform_3_f32_slice(at, value.as_ref()),
                Uniform::Vec4(value) => gl.uniform_4_f32_slice(at, value.as_ref()),
                Uniform::Vec3s(values) => gl.uniform_3_f32_slice(at, bytemuck::cast_slice(values)),
                Uniform::Mat3(value) => gl.uniform_matrix_3_f32_slice(at, false, value.as_ref()),
                Uniform::Mat4(value) => gl.uniform_matrix_4_f32_slice(at, false, value.as_ref()),
            }
        }
    }
}

fn compile(gpu: &Gpu, stage: u32, source: &str) -> Result<Owned<glow::Shader>, Error> {
    let gl = gpu.gl();
    let shader = gpu.own(unsafe { gl.create_shader(stage) }, glow::Context::delete_shader)?;
    unsafe {
        gl.shader_source(shader.id, &[header(gl.version()), source].concat());
        gl.compile_shader(shader.id);
        if !gl.get_shader_compile_status(shader.id) {
            return Err(Error::Shader(Rejection {
                stage: Some(usize::from(stage == glow::FRAGMENT_SHADER)),
                log: gl.get_shader_info_log(shader.id),
                header: header(gl.version()).lines().count() as u32,
            }));
        }
    }
    Ok(shader)
}

/// The shaders keep to what the two dialects share.
fn header(version: &glow::Version) -> &'static str {
    match version.is_embedded {
        true => {
            "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
        }
        false => "#version 330 core\n",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// 0 is the vertex shader, 1 the fragment shader, and `None` the linker.
    pub stage: Option<usize>,
    pub log: String,
    /// The lines that were put before the text.
    pub header: u32,
}

impl fmt::Display for Rejection {
    /// Later errors in a log mostly follow from the first.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let first = self.log.lines().find(|line| line.to_lowercase().contains("error"));
        formatter.write_str(&first.map_or_else(|| excerpt(&self.log), str::to_owned))
    }
}
