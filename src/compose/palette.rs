//! The colours of everything around the object. They stay apart for the colour-blind.

use crate::mesh::Color;

/// Laid over a selected triangle on any background, where a darker colour would look dull.
pub const HIGHLIGHT: Color = [0xff, 0xd2, 0x3f, 0xff];
pub const WHITE: Color = [0xff; 4];
pub const BACK_FACE: Color = [0xe8, 0x8a, 0x3c, 0xff];
/// Where a measure has no value.
pub const NO_VALUE: Color = [0xff, 0x3c, 0xc8, 0xff];
pub const EDGE_OVER_SOLID: Color = [0x10, 0x16, 0x20, 0xe0];
/// Okabe and Ito's colours, with grey for their black. Neighbours differ in lightness too.
pub const MIPMAP_LEVELS: [Color; 8] = [
    [0x00, 0x72, 0xb2, 0xff],
    [0x56, 0xb4, 0xe9, 0xff],
    [0x00, 0x9e, 0x73, 0xff],
    [0xf0, 0xe4, 0x42, 0xff],
    [0xd5, 0x5e, 0x00, 0xff],
    [0xcc, 0x79, 0xa7, 0xff],
    [0xe6, 0x9f, 0x00, 0xff],
    [0x60, 0x60, 0x60, 0xff],
];

#[derive(Clone, Copy)]
pub struct Palette {
    pub background: Color,
    pub ink: Color,
    pub ground_line: Color,
    pub floor: Color,
    pub axes: [Color; 3],
    /// What is selected.
    pub chosen: Color,
    /// What is wrong.
    pub alert: Color,
}

impl Palette {
    /// The colours that read well on a background.
    pub fn on(background: Color) -> Self {
        let [red, green, blue, _] = background.map(f32::from);
        if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 128.0 {
            Self {
                background,
                ink: [0xe8, 0xec, 0xf2, 0xff],
                chosen: HIGHLIGHT,
                alert: [0xff, 0x4f, 0xa8, 0xff],
                ground_line: [0xb4, 0xc2, 0xd8, 0x48],
                floor: [0x8c, 0x9a, 0xb4, 0x48],
                axes: [
                    [0xff, 0x7a, 0x66, 0xff],
                    [0x5f, 0xd6, 0xa0, 0xff],
                    [0x6c, 0xb4, 0xff, 0xff],
                ],
            }
        } else {
            Self {
                background,
                ink: [0x1c, 0x22, 0x2c, 0xff],
                chosen: [0xa8, 0x62, 0x00, 0xff],
                alert: [0xd8, 0x10, 0x78, 0xff],
                ground_line: [0x40, 0x4c, 0x60, 0x48],
                floor: [0xc4, 0xcc, 0xd8, 0x60],
                axes: [
                    [0xc8, 0x3c, 0x1e, 0xff],
                    [0x00, 0x84, 0x5c, 0xff],
                    [0x14, 0x62, 0xc4, 0xff],
                ],
            }
        }
    }
}

pub fn with_alpha([red, green, blue, _]: Color, alpha: u8) -> Color {
    [red, green, blue, alpha]
}

/// For a scene that leaves its background to the theme.
pub fn background(dark: bool) -> Color {
    if dark { [0x1b, 0x20, 0x29, 0xff] } else { [0xf3, 0xf5, 0xf8, 0xff] }
}

/// The colour at a share, from 0 to 1, of the way along evenly spaced colours.
pub fn ramp(colors: &[Color], share: f64) -> Color {
    let place = share.clamp(0.0, 1.0) * (colors.len() - 1) as f64;
    let below = (place as usize).min(colors.len() - 2);
    let (from, to, along) =
        (colors[below].map(f64::from), colors[below + 1].map(f64::from), place - below as f64);
    std::array::from_fn(|channel| {
        (from[channel] + along * (to[channel] - from[channel])).round() as u8
    })
}
