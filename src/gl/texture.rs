//! Two-dimensional textures.

use glam::{UVec2, Vec3};
use glow::{HasContext, PixelUnpackData, TEXTURE_2D};
use image::RgbaImage;

use super::gpu::Owned;
use super::{Error, Gpu};
use crate::texture::Filter;

pub struct Texture(pub(super) Owned<glow::Texture>);

/// How a picture is read.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// False clamps.
    pub repeat: bool,
    pub filter: Filter,
    /// For mipmaps, where a graphics card can.
    pub anisotropic: bool,
}

/// The internal format, and the format and type of the data.
type Layout = (u32, u32, u32);

const BYTES: Layout = (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE);
const FLOATS: Layout = (glow::RGB32F, glow::RGB, glow::FLOAT);
const DEPTHS: Layout = (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT);

/// Texels in a row of a table. Every driver allows it.
const TABLE_WIDTH: usize = 1024;

impl Texture {
    /// With mipmaps. The first row is at t = 0.
    pub fn picture(gpu: &Gpu, picture: &RgbaImage) -> Result<Self, Error> {
        let size = picture.dimensions().into();
        let texture = Self::new(gpu, size, BYTES, Some(picture), glow::LINEAR)?;
        unsafe { gpu.gl().generate_mipmap(TEXTURE_2D) };
        gpu.check()?;
        Ok(texture)
    }

    /// Values for `texelFetch`, row after row.
    pub fn table(gpu: &Gpu, values: &[Vec3]) -> Result<Self, Error> {
        let rows = values.len().div_ceil(TABLE_WIDTH).max(1);
        let mut texels = values.to_vec();
        texels.resize(rows * TABLE_WIDTH, Vec3::ZERO);
        let size = UVec2::new(TABLE_WIDTH as u32, rows as u32);
        Self::new(gpu, size, FLOATS, Some(bytemuck::cast_slice(&texels)), glow::NEAREST)
    }

    pub(super) fn blank(gpu: &Gpu, size: UVec2) -> Result<Self, Error> {
        Self::new(gpu, size, BYTES, None, glow::LINEAR)
    }

    pub(super) fn depths(gpu: &Gpu, size: UVec2) -> Result<Self, Error> {
        Self::new(gpu, size, DEPTHS, None, glow::NEAREST)
    }

    fn new(
        gpu: &Gpu,
        size: UVec2,
        (internal, format, scalar): Layout,
        data: Option<&[u8]>,
        filter: u32,
    ) -> Result<Self, Error> {
        let gl = gpu.gl();
        let texture = Self(gpu.own(unsafe { gl.create_texture() }, glow::Context::delete_texture)?);
        texture.set_repeat(false);
        texture.set(glow::TEXTURE_MIN_FILTER, filter);
        texture.set(glow::TEXTURE_MAG_FILTER, filter);
        let [width, height] = size.as_ivec2().to_array();
        let pixels = PixelUnpackData::Slice(data);
        let internal = internal as i32;
        unsafe {
            gl.tex_image_2d(TEXTURE_2D, 0, internal, width, height, 0, format, scalar, pixels);
        }
        gpu.count_sent(data.map_or(0, <[u8]>::len));
        gpu.check()?;
        Ok(texture)
    }

    pub fn set_sampling(&self, Sampling { repeat, filter, anisotropic }: Sampling) {
        let (smaller, larger) = match filter {
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
            Filter::Linear => (glow::LINEAR, glow::LINEAR),
            Filter::Mipmap => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
        };
        self.set_repeat(repeat);
        self.set(glow::TEXTURE_MIN_FILTER, smaller);
        self.set(glow::TEXTURE_MAG_FILTER, larger);
        let gpu = &self.0.gpu;
        let is_offered = ["GL_EXT_texture_filter_anisotropic", "EXT_texture_filter_anisotropic"]
            .iter()
            .any(|name| gpu.gl().supported_extensions().contains(*name));
        if is_offered && !gpu.is_software() {
            let samples = if anisotropic && filter == Filter::Mipmap { 8 } else { 1 };
            self.set(glow::TEXTURE_MAX_ANISOTROPY, samples);
        }
    }

    fn set_repeat(&self, repeat: bool) {
        let wrap = if repeat { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
        self.set(glow::TEXTURE_WRAP_S, wrap);
        self.set(glow::TEXTURE_WRAP_T, wrap);
    }

    fn set(&self, parameter: u32, value: u32) {
        let gl = self.0.gpu.gl();
        unsafe {
            gl.bind_texture(TEXTURE_2D, Some(self.0.id));
            gl.tex_parameter_i32(TEXTURE_2D, parameter, value as i32);
        }
    }
}
