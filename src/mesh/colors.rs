//! The colours that a mesh gives itself: by vertex, by face and by material, all multiplied.

use strum::{Display, EnumString, VariantNames};

use super::{Color, MaterialTexture, Mesh, NO_INDEX, Shared};

pub(crate) const WHITE: Color = [255; 4];

/// What a surface seems to be made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Finish {
    /// With a small, white highlight.
    #[default]
    Plastic,
    Clay,
    Porcelain,
    Metal,
}

impl Finish {
    /// From 0 to 1, as glTF means it.
    pub fn roughness(self) -> f64 {
        match self {
            Self::Plastic => 0.6,
            Self::Clay => 1.0,
            Self::Porcelain => 0.1,
            Self::Metal => 0.25,
        }
    }

    /// 0 or 1, as glTF means it.
    pub fn metallic(self) -> u8 {
        (self == Self::Metal).into()
    }
}

impl Mesh {
    pub fn has_colors(&self) -> bool {
        self.vertex_colors.is_some() || self.has_colors_by_face()
    }

    pub(crate) fn has_colors_by_face(&self) -> bool {
        self.face_colors.is_some() || (self.face_materials.is_some() && !self.materials.is_empty())
    }

    pub(crate) fn material_of(&self, face: usize) -> u32 {
        let chosen = self.face_materials.as_ref().and_then(|all| all.get(face).copied());
        chosen.filter(|&index| (index as usize) < self.materials.len()).unwrap_or(NO_INDEX)
    }

    pub fn texture_of(&self, face: usize) -> Option<&MaterialTexture> {
        self.materials.get(self.material_of(face) as usize)?.texture.as_ref()
    }

    pub fn without_colors(self) -> Self {
        let materials = Vec::new();
        Self { vertex_colors: None, face_colors: None, materials, face_materials: None, ..self }
    }

    pub fn color_of(&self, face: usize) -> Color {
        let material = self.materials.get(self.material_of(face) as usize);
        multiply(color_at(&self.face_colors, face), material.map_or(WHITE, |m| m.color))
    }
}

pub(crate) fn color_at(colors: &Option<Shared<Color>>, index: usize) -> Color {
    *colors.as_ref().and_then(|colors| colors.get(index)).unwrap_or(&WHITE)
}

/// glTF's colours are linear, except in pictures.
pub(crate) fn to_linear(color: Color) -> [f32; 4] {
    let [r, g, b, alpha] = color.map(|byte| f32::from(byte) / 255.0);
    let [r, g, b] =
        [r, g, b].map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
    [r, g, b, alpha]
}

pub(crate) fn from_linear([r, g, b, alpha]: [f64; 4]) -> Color {
    let encoded =
        |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    [encoded(r), encoded(g), encoded(b), alpha].map(|share| (255.0 * share).round() as u8)
}

pub(crate) fn multiply(a: Color, b: Color) -> Color {
    std::array::from_fn(|k| ((u32::from(a[k]) * u32::from(b[k]) + 127) / 255) as u8)
}
