//! Writes meshes for other programs.

mod glb;
mod mtl;
mod obj;
mod ply;
mod stl;
mod stream;
mod three_mf;
mod tidy;
mod uvs;

use std::io::{self, Write};
use std::path::Path;

use indexmap::IndexMap;

use crate::mesh::colors::{Finish, WHITE, color_at};
use crate::mesh::{Color, Material, Mesh};
use crate::texture::{Filter, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Obj,
    Stl,
    Ply,
    Glb,
    ThreeMf,
}

impl Output {
    pub const EXTENSIONS: &[&str] = &["obj", "stl", "ply", "glb", "3mf"];

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = super::lowercase_extension(path)?;
        let place = Self::EXTENSIONS.iter().position(|known| *known == extension)?;
        Some([Self::Obj, Self::Stl, Self::Ply, Self::Glb, Self::ThreeMf][place])
    }
}

/// One object of a scene.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    /// In world space.
    pub mesh: Mesh,
    /// For a mesh with no colours of its own.
    pub color: Color,
    /// A default colour is left out of a file that would need colours only for it.
    pub is_color_chosen: bool,
    pub finish: Finish,
    /// Of its textures.
    pub filter: Filter,
    /// The measure that colours it, by vertex. NaN is no value.
    pub quality: Option<Vec<f64>>,
}

/// A texture, as a PNG file.
pub struct Png {
    pub bytes: Vec<u8>,
    pub has_alpha: bool,
    /// For the formats that keep it in a file beside them.
    pub file_name: String,
}

/// What a file is to hold.
pub struct Contents {
    parts: Vec<Part>,
    pictures: IndexMap<Source, Png>,
}

impl Contents {
    /// Faces with a bad index or position are left out, and so is a texture that `pictures` lacks.
    pub fn new(mut parts: Vec<Part>, pictures: IndexMap<Source, Png>) -> Self {
        for Part { mesh, .. } in &mut parts {
            for Material { texture, .. } in &mut mesh.materials {
                texture.take_if(|it| mesh.uvs.is_none() || !pictures.contains_key(&it.source));
            }
            uvs::apply_texture_matrices(mesh);
            *mesh = tidy::tidy(mesh);
        }
        Self { parts, pictures }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn pictures(&mut self) -> impl Iterator<Item = &mut Png> {
        self.pictures.values_mut()
    }

    /// The MTL file that an OBJ needs, if it needs one.
    pub fn material_library(&self) -> Option<String> {
        mtl::Palette::of(self).map(|palette| palette.text(self))
    }

    pub fn write(
        &self,
        output: Output,
        head: &Head,
        out: &mut (dyn Write + Send),
    ) -> io::Result<()> {
        match output {
            Output::Obj => obj::write(self, head, out),
            Output::Stl => stl::write(&self.parts, out),
            Output::Ply => ply::write(self, head, out),
            Output::Glb => glb::write(self, out),
            Output::ThreeMf => three_mf::write(self, out),
        }
    }

    fn has_vertex_colors(&self) -> bool {
        self.parts.iter().any(|part| part.mesh.vertex_colors.is_some())
    }

    fn has_colors(&self) -> bool {
        self.parts.iter().any(|part| part.is_color_chosen || part.mesh.has_colors())
    }

    /// The place among the pictures of a face's texture.
    fn picture_of(&self, mesh: &Mesh, face: usize) -> Option<usize> {
        self.pictures.get_index_of(&mesh.texture_of(face)?.source)
    }
}

/// What an OBJ or a PLY says of the files beside it.
#[derive(Default)]
pub struct Head {
    /// The name of the MTL file.
    pub library: Option<String>,
    /// Each is one line.
    pub comments: Vec<String>,
}

impl Part {
    /// Multiplies the opacity of every face.
    pub fn with_opacity(mut self, opacity: f64) -> Self {
        let fade = |color: &mut Color| color[3] = (f64::from(color[3]) * opacity).round() as u8;
        let mesh = &mut self.mesh;
        if opacity < 1.0 && mesh.has_colors() {
            let plain = mesh.materials.len() as u32;
            let chosen: Vec<_> =
                (0..mesh.faces.len()).map(|face| mesh.material_of(face).min(plain)).collect();
            if chosen.contains(&plain) {
                mesh.materials.push(Material {
                    name: self.name.clone(),
                    color: WHITE,
                    texture: None,
                });
            }
            mesh.face_materials = Some(chosen.into());
            mesh.materials.iter_mut().for_each(|material| fade(&mut material.color));
        } else if opacity < 1.0 {
            fade(&mut self.color);
            self.is_color_chosen = true;
        }
        self
    }

    /// In a file that colours every vertex.
    fn vertex_color(&self, vertex: usize) -> Color {
        if self.mesh.has_colors() { color_at(&self.mesh.vertex_colors, vertex) } else { self.color }
    }

    /// In a file that colours every face. It multiplies the vertices' colours, if there are any.
    fn face_color(&self, face: usize, has_vertex_colors: bool) -> Color {
        match (self.mesh.has_colors(), has_vertex_colors) {
            (true, _) => self.mesh.color_of(face),
            (false, true) => WHITE,
            (false, false) => self.color,
        }
    }
}
