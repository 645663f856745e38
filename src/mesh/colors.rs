//! The colours that a mesh gives itself: by vertex, by face and by material, all multiplied.

use super::{Color, Mesh, NO_INDEX, Shared};

pub(super) const WHITE: Color = [255; 4];

impl Mesh {
    pub fn has_colors(&self) -> bool {
        self.vertex_colors.is_some() || self.has_colors_by_face()
    }

    pub(super) fn has_colors_by_face(&self) -> bool {
        self.face_colors.is_some() || (self.face_materials.is_some() && !self.materials.is_empty())
    }

    pub(super) fn material_of(&self, face: usize) -> u32 {
        let chosen = self.face_materials.as_ref().and_then(|all| all.get(face).copied());
        chosen.filter(|&index| (index as usize) < self.materials.len()).unwrap_or(NO_INDEX)
    }

    pub(super) fn color_of(&self, face: usize) -> Color {
        let material = self.materials.get(self.material_of(face) as usize);
        multiply(color_at(&self.face_colors, face), material.map_or(WHITE, |m| m.color))
    }
}

pub(super) fn color_at(colors: &Option<Shared<Color>>, index: usize) -> Color {
    *colors.as_ref().and_then(|colors| colors.get(index)).unwrap_or(&WHITE)
}

pub(super) fn multiply(a: Color, b: Color) -> Color {
    std::array::from_fn(|k| ((u32::from(a[k]) * u32::from(b[k]) + 127) / 255) as u8)
}
