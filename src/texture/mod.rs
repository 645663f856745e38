//! Pictures in and out: textures from files, the built-in ones, and PNG.

mod built_in;
mod card;
mod file;
mod filter;
mod source;

pub use built_in::BuiltIn;
pub use file::{EXTENSIONS, Error, load, pixel_count};
pub use filter::{Filter, level_size};
pub use source::Source;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, RgbaImage};

/// The bytes of a PNG file, with no alpha channel if the picture is opaque. It must have pixels.
pub fn png(picture: &RgbaImage) -> Vec<u8> {
    let (pixels, _) = picture.as_chunks::<4>();
    let opaque: Option<Vec<[u8; 3]>> = pixels
        .iter()
        .map(|&[red, green, blue, alpha]| (alpha == u8::MAX).then_some([red, green, blue]))
        .collect();
    let (channels, layout) = match &opaque {
        Some(pixels) => (pixels.as_flattened(), ExtendedColorType::Rgb8),
        None => (pixels.as_flattened(), ExtendedColorType::Rgba8),
    };
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Level(2), FilterType::Up)
        .write_image(channels, picture.width(), picture.height(), layout)
        .expect("a picture with pixels can be encoded in memory");
    file
}

#[cfg(test)]
mod tests {
    use image::{ColorType, Rgba};

    use super::*;

    #[test]
    fn a_png_keeps_every_value_and_has_alpha_only_when_needed() {
        for (alpha, layout) in [(255, ColorType::Rgb8), (7, ColorType::Rgba8)] {
            let mut picture = RgbaImage::from_fn(5, 3, |x, y| Rgba([x as u8, y as u8, 9, 255]));
            picture[(4, 2)][3] = alpha;
            let decoded = image::load_from_memory(&png(&picture)).unwrap();
            assert_eq!(decoded.color(), layout);
            assert_eq!(decoded.into_rgba8(), picture);
        }
    }
}
