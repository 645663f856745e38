//! How a picture is read between its texels, and where many of them share a pixel.

use strum::{Display, EnumString, VariantNames};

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
