//! Encodes pictures as a looping GIF with one palette, so that no colour flickers.

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::UVec2;
use image::{Rgba, RgbaImage};

use crate::platform::parallel::*;

/// The palette's last two places: the background's exact colour, and see-through.
const BACKGROUND: u8 = 254;
const CLEAR: u8 = 255;
const MOST_SAMPLES: usize = 120_000;
/// Of each channel, in the table from colours to places in the palette.
const BITS: u32 = 6;
/// Bayer's order, in which the pixels of a block turn opaque.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub(super) struct Palette {
    colors: Vec<u8>,
    place_of: Vec<u8>,
    background: [u8; 4],
    is_dithered: bool,
}

impl Palette {
    /// A GIF's pixel is opaque or clear. `is_dithered` shows what lies between as a pattern of both.
    pub fn of(samples: &[RgbaImage], background: [u8; 4], is_dithered: bool) -> Self {
        let faintest = if is_dithered { 8 } else { 128 };
        let is_drawn = |pixel: &&Rgba<u8>| pixel.0 != background && pixel[3] >= faintest;
        let drawn = || samples.iter().flat_map(RgbaImage::pixels).filter(is_drawn);
        let every = drawn().count().div_ceil(MOST_SAMPLES).max(1);
        let opaque = |[red, green, blue, _]: [u8; 4]| [red, green, blue, 0xff];
        let pixels: Vec<_> =
            drawn().step_by(every).map(|pixel| pixel.0).chain([background]).map(opaque).collect();
        // The network needs many samples to settle, even of a few colours.
        let training: Vec<_> =
            pixels.iter().cycle().take(MOST_SAMPLES).flatten().copied().collect();
        let network = NeuQuant::new(1, BACKGROUND.into(), &training);
        let place = |cell: u32| {
            let channel =
                |shift: u32| (((cell >> (shift * BITS)) << (8 - BITS)) as u8) | 1 << (7 - BITS);
            network.index_of(&[channel(2), channel(1), channel(0), 0xff]) as u8
        };
        let place_of = (0..1 << (3 * BITS)).into_par_iter().map(place).collect();
        let colors = [&network.color_map_rgb(), &background[..3], &[0; 3]].concat();
        Self { colors, place_of, background, is_dithered }
    }

    fn places(&self, picture: &RgbaImage) -> Vec<u8> {
        let append = |cell: usize, &channel: &u8| cell << BITS | usize::from(channel >> (8 - BITS));
        let faintest = |x: u32, y: u32| {
            if self.is_dithered { 8 + 16 * DITHER[y as usize % 4][x as usize % 4] } else { 128 }
        };
        let place = |(x, y, &Rgba(pixel)): (u32, u32, &Rgba<u8>)| match pixel {
            [.., alpha] if alpha < faintest(x, y) => CLEAR,
            _ if pixel == self.background => BACKGROUND,
            _ => self.place_of[pixel[..3].iter().fold(0, append)],
        };
        picture.enumerate_pixels().map(place).collect()
    }
}

/// Takes its pictures one at a time, so that none is kept.
pub(super) struct Writer {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    /// The pictures together last this long.
    seconds: f64,
    count: u32,
    written: u32,
    shown: Vec<u8>,
}

impl Writer {
    pub fn new(size: UVec2, palette: Palette, count: u32, seconds: f64) -> Result<Self> {
        let mut encoder = Encoder::new(Vec::new(), size.x as u16, size.y as u16, &palette.colors)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, seconds, count, written: 0, shown: Vec::new() })
    }

    /// True once it has all of its pictures.
    pub fn add(&mut self, picture: &RgbaImage) -> Result<bool> {
        let is_see_through = self.palette.background[3] == 0;
        // Delays are whole hundredths of a second, so each makes up for the rounding of the last.
        let end_of =
            |frame: u32| (100.0 * self.seconds * f64::from(frame) / f64::from(self.count)).round();
        let places = self.palette.places(picture);
        let mut changes = places.clone();
        if !is_see_through {
            let kept =
                changes.iter_mut().zip(&self.shown).filter(|(place, before)| *place == *before);
            kept.for_each(|(place, _)| *place = CLEAR);
        }
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        self.encoder.write_frame(&Frame {
            // Browsers slow a shorter delay down to a tenth of a second.
            delay: (end_of(self.written + 1) - end_of(self.written)).max(2.0) as u16,
            dispose: if is_see_through { DisposalMethod::Background } else { DisposalMethod::Keep },
            ..Frame::from_indexed_pixels(width, height, changes, Some(CLEAR))
        })?;
        (self.shown, self.written) = (places, self.written + 1);
        Ok(self.written == self.count)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}
