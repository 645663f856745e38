//! Reads a texture from a file.

use std::fs;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage, RgbaImage};

use crate::disk;
use crate::words::grouped;

pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "bmp", "raw"];

/// In pixels.
const MAX_TEXTURE_SIDE: u32 = 16_384;

#[derive(Debug, thiserror::Error)]
#[error("cannot read the texture {}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("it is not a PNG, JPEG, BMP or RAW picture; save it as one of those")]
    Format,
    #[error("it is damaged or of an unusual kind ({0}); save it again as a PNG")]
    Damaged(ImageError),
    #[error("it is {0} × {1} pixels, and each side must be from 1 to {MAX_TEXTURE_SIDE}")]
    Size(u64, u64),
    #[error(
        "{} bytes fit no RAW picture, which is 3 bytes a pixel with no header, and square or \
         twice as wide as high (256 × 256 is 196,608 bytes)",
        grouped(*.0 as usize)
    )]
    RawLength(u64),
}

impl From<ImageError> for Cause {
    fn from(error: ImageError) -> Self {
        use image::error::UnsupportedErrorKind::Format;
        match error {
            ImageError::Unsupported(error) if matches!(error.kind(), Format(_)) => Self::Format,
            error => Self::Damaged(error),
        }
    }
}

/// A PNG, JPEG, BMP or RAW picture, upright and with its top row first.
pub fn load(path: &Path) -> Result<RgbaImage, Error> {
    let picture = read(path).map_err(|cause| Error { path: path.to_owned(), cause })?;
    Ok(picture.into_rgba8())
}

fn read(path: &Path) -> Result<DynamicImage, Cause> {
    let length = disk::length(path)?;
    if disk::has_extension(path, "raw") {
        return read_raw(path, length);
    }
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// Bare RGB, whose length gives its size.
fn read_raw(path: &Path, length: u64) -> Result<DynamicImage, Cause> {
    let with_aspect = |aspect: u64| {
        let height = (length / (3 * aspect)).isqrt();
        (3 * aspect * height * height == length).then_some((aspect * height, height))
    };
    let (width, height) = with_aspect(1).or(with_aspect(2)).ok_or(Cause::RawLength(length))?;
    check_size(width, height)?;
    let picture = RgbImage::from_raw(width as u32, height as u32, fs::read(path)?);
    Ok(picture.ok_or(Cause::RawLength(length))?.into())
}

fn check_size(width: u64, height: u64) -> Result<(), Cause> {
    let allowed = 1..=u64::from(MAX_TEXTURE_SIDE);
    if allowed.contains(&width) && allowed.contains(&height) {
        Ok(())
    } else {
        Err(Cause::Size(width, height))
    }
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use image::{ImageEncoder, ImageFormat, Rgb};

    use super::*;

    /// Red in the top left quarter, and blue elsewhere.
    fn flag() -> RgbImage {
        RgbImage::from_fn(64, 32, |x, y| {
            Rgb(if x < 32 && y < 16 { [255, 0, 0] } else { [0, 0, 255] })
        })
    }

    fn load_bytes(name: &str, bytes: &[u8]) -> Result<RgbaImage, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        load(&path).map_err(|error| error.to_string())
    }

    fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn every_format_is_read_upright_whatever_its_extension_says() {
        for (name, bytes) in [
            ("a.PNG", encoded(&flag(), ImageFormat::Png)),
            ("a.bmp", encoded(&flag(), ImageFormat::Bmp)),
            ("a.Jpeg", encoded(&flag(), ImageFormat::Jpeg)),
            ("jpeg.png", encoded(&flag(), ImageFormat::Jpeg)),
            ("a.RAW", flag().into_raw()),
        ] {
            let picture = load_bytes(name, &bytes).unwrap();
            assert_eq!(picture.dimensions(), (64, 32), "{name}");
            assert!(picture[(8, 8)][0] > 240 && picture[(8, 24)][2] > 240, "{name}");
        }
    }

    #[test]
    fn a_photograph_is_turned_as_its_camera_says() {
        // One EXIF entry: the orientation is 6, a quarter turn clockwise.
        let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        flag().write_with_encoder(encoder).unwrap();
        let picture = load_bytes("photo.jpg", &file).unwrap();
        assert_eq!(picture.dimensions(), (32, 64));
        assert!(picture[(24, 8)][0] > 240);
    }

    #[test]
    fn a_refusal_names_the_file_and_the_cause() {
        let png = encoded(&flag(), ImageFormat::Png);
        let wide = RgbImage::new(MAX_TEXTURE_SIDE + 1, 1);
        for (name, bytes, cause) in [
            ("wide.png", encoded(&wide, ImageFormat::Png), "16384"),
            ("wide.bmp", encoded(&wide, ImageFormat::Bmp), "16384"),
            ("wide.jpg", encoded(&wide, ImageFormat::Jpeg), "16384"),
            ("cut.png", png[..png.len() / 2].to_vec(), "damaged"),
            ("words.txt", b"hello".to_vec(), "PNG, JPEG"),
            ("moving.gif", b"GIF89a".to_vec(), "PNG, JPEG"),
            ("odd.raw", vec![0; 1000], "1,000 bytes"),
            ("empty.raw", Vec::new(), "0 × 0"),
        ] {
            let message = load_bytes(name, &bytes).unwrap_err();
            assert!(message.contains(name) && message.contains(cause), "{message}");
        }
    }
}
