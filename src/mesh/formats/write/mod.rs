//! Writes meshes for other programs.

mod glb;
mod obj;
mod ply;
mod stl;
mod stream;
mod tidy;

use std::io::{self, Write};
use std::path::Path;

use glam::Mat3;

use crate::mesh::{Color, Mesh};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Obj,
    Stl,
    Ply,
    Glb,
}

impl Output {
    pub const EXTENSIONS: &[&str] = &["obj", "stl", "ply", "glb"];

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = super::lowercase_extension(path)?;
        let place = Self::EXTENSIONS.iter().position(|known| *known == extension)?;
        Some([Self::Obj, Self::Stl, Self::Ply, Self::Glb][place])
    }
}

/// One object of a scene.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub name: &'a str,
    /// In world space.
    pub mesh: &'a Mesh,
    /// For whatever the mesh does not colour itself.
    pub color: Color,
    /// A texture that covers the whole part, in place of its colours and its materials' textures.
    pub png: Option<&'a [u8]>,
    /// The texture of each of the mesh's materials, as a PNG file. It may stop short.
    pub material_pngs: &'a [Option<Vec<u8>>],
    /// For any of those textures.
    pub texture_from_uv: Mat3,
    /// False clamps.
    pub repeat: bool,
}

impl Part<'_> {
    fn vertex_color(&self, vertex: usize) -> Color {
        self.mesh.vertex_colors.as_ref().map_or(self.color, |colors| colors[vertex])
    }

    fn face_color(&self, face: usize) -> Color {
        if self.mesh.has_colors_by_face() { self.mesh.color_of(face) } else { self.color }
    }
}

/// Writes what is drawn of each part: faces with a bad index or position are left out.
pub fn write(output: Output, parts: &[Part], out: &mut (dyn Write + Send)) -> io::Result<()> {
    let meshes: Vec<_> = parts.iter().map(|part| tidy::tidy(part.mesh)).collect();
    let parts: Vec<_> =
        parts.iter().zip(&meshes).map(|(part, mesh)| Part { mesh, ..*part }).collect();
    match output {
        Output::Obj => obj::write(&parts, out),
        Output::Stl => stl::write(&parts, out),
        Output::Ply => ply::write(&parts, out),
        Output::Glb => glb::write(&parts, out),
    }
}
