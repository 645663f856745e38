//! Colours as shaders and targets hold them. In a target they are multiplied by their alpha.

use glam::Vec4;
use image::RgbaImage;

use crate::frame::Color;
use crate::gl::Blend;

pub fn straight(color: Color) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}

pub fn premultiplied(color: Color) -> Vec4 {
    let color = straight(color);
    color.with_w(1.0) * color.w
}

pub fn blend_for(color: Color) -> Blend {
    if color[3] == u8::MAX { Blend::Replace } else { Blend::Over }
}

/// Divides a target's colours by their alpha.
pub fn straighten(picture: &mut RgbaImage) {
    for pixel in picture.pixels_mut().filter(|pixel| pixel[3] != 0) {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel.0[..3] {
            *channel = ((255 * u32::from(*channel) + alpha / 2) / alpha).min(255) as u8;
        }
    }
}
