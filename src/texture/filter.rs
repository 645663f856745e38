//! How a picture is read between its texels, and where many of them share a pixel.

use glam::{IVec2, UVec2, Vec2, Vec4, ivec2};
use image::RgbaImage;
use strum::{Display, EnumString, VariantNames};

/// A texel of a small level averages at most this many of the picture's, each way.
const MOST_AVERAGED: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Filter {
    Nearest,
    /// Bilinear, in the picture at its full size.
    Linear,
    /// Trilinear: bilinear in the two nearest levels, and linear between them.
    #[default]
    Mipmap,
}

/// Each level is half as wide and high as the one before.
pub fn level_size(picture: &RgbaImage, level: u32) -> UVec2 {
    (UVec2::from(picture.dimensions()) >> level).max(UVec2::ONE)
}

impl Filter {
    /// As OpenGL reads it, from 0 to 1. `at` runs from the picture's top left corner to (1, 1).
    pub fn read(self, picture: &RgbaImage, at: Vec2, repeat: bool, level: f32) -> Vec4 {
        if picture.is_empty() {
            return Vec4::ONE;
        }
        let at = if repeat { at.fract_gl() } else { at.clamp(Vec2::ZERO, Vec2::ONE) };
        let in_texels = |level| at * level_size(picture, level).as_vec2();
        let bilinear = |level: u32| {
            let place = in_texels(level) - 0.5;
            let (first, share) = (place.floor().as_ivec2(), place.fract_gl());
            let read = |x, y| texel(picture, level, first + ivec2(x, y), repeat);
            let row = |y| read(0, y).lerp(read(1, y), share.x);
            row(0).lerp(row(1), share.y)
        };
        match self {
            Self::Nearest => texel(picture, 0, in_texels(0).as_ivec2(), repeat),
            Self::Linear => bilinear(0),
            Self::Mipmap => {
                bilinear(level as u32).lerp(bilinear(level.ceil() as u32), level.fract())
            }
        }
    }
}

fn texel(picture: &RgbaImage, level: u32, at: IVec2, repeat: bool) -> Vec4 {
    let (whole, size) = (level_size(picture, 0), level_size(picture, level));
    let last = size.as_ivec2() - 1;
    let at = if repeat { at.rem_euclid(last + 1) } else { at.clamp(IVec2::ZERO, last) }.as_uvec2();
    let (from, to) = (at * whole / size, (at + 1) * whole / size);
    let along =
        |from: u32, to: u32| (from..to).step_by((to - from).div_ceil(MOST_AVERAGED) as usize);
    let covered = along(from.y, to.y).flat_map(|y| along(from.x, to.x).map(move |x| (x, y)));
    let sum: Vec4 = covered.clone().map(|at| Vec4::from(picture[at].0.map(f32::from))).sum();
    sum / (255 * covered.count()) as f32
}
