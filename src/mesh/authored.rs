//! A mesh exactly as a file or a formula gave it, mistakes included.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, Mat3, Vec2, Vec3};

use crate::texture::Source;

/// A buffer that never changes while it is shared, so its address says whether it is new.
pub type Shared<T> = Arc<Vec<T>>;

/// sRGB and alpha.
pub type Color = [u8; 4];

/// A corner with no normal or UV, a face with no material, or an index that no `u32` can hold.
pub const NO_INDEX: u32 = u32::MAX;

/// Cloning one is cheap: it shares its buffers.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Positions,
    pub faces: Faces,
    pub normals: Option<Attribute<Vec3>>,
    pub uvs: Option<Attribute<Vec2>>,
    pub vertex_colors: Option<Shared<Color>>,
    pub face_colors: Option<Shared<Color>>,
    pub materials: Vec<Material>,
    /// For each face, its place in `materials`, or [`NO_INDEX`].
    pub face_materials: Option<Shared<u32>>,
    pub joins: Joins,
    pub provenance: Provenance,
}

impl Mesh {
    #[inline(always)]
    pub fn normal_at(&self, corner: usize) -> Option<Vec3> {
        self.normals.as_ref()?.at_corner(&self.faces, corner)
    }

    #[inline]
    pub fn uv_at(&self, corner: usize) -> Option<Vec2> {
        self.uvs.as_ref()?.at_corner(&self.faces, corner)
    }
}

#[derive(Clone, Debug)]
pub enum Positions {
    /// Generated, and ready to draw. Always finite.
    Single(Shared<Vec3>),
    /// Far from the origin, or read from a file, where they may also not be finite.
    Double(Shared<DVec3>),
}

impl Default for Positions {
    fn default() -> Self {
        Self::Single(Shared::default())
    }
}

impl Positions {
    pub fn len(&self) -> usize {
        match self {
            Self::Single(positions) => positions.len(),
            Self::Double(positions) => positions.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, vertex: u32) -> DVec3 {
        match self {
            Self::Single(positions) => positions[vertex as usize].as_dvec3(),
            Self::Double(positions) => positions[vertex as usize],
        }
    }

    /// Others, held as precisely as these.
    pub fn with_values(&self, values: Vec<DVec3>) -> Self {
        let single = |value: &DVec3| value.as_vec3().clamp(Vec3::MIN, Vec3::MAX);
        match self {
            Self::Single(_) => Self::Single(Shared::new(values.iter().map(single).collect())),
            Self::Double(_) => Self::Double(values.into()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = DVec3> {
        (0..self.len() as u32).map(|vertex| self.get(vertex))
    }
}

/// Polygons as runs of vertex indices, counted from 0. An index may be out of range.
#[derive(Clone, Debug, Default)]
pub struct Faces {
    pub corners: Shared<u32>,
    /// Where each face starts in `corners`, and then where the last ends. `None` for triangles.
    pub offsets: Option<Shared<u32>>,
}

impl Faces {
    pub fn triangles(corners: Shared<u32>) -> Self {
        Self { corners, offsets: None }
    }

    pub fn len(&self) -> usize {
        match &self.offsets {
            Some(offsets) => offsets.len() - 1,
            None => self.corners.len() / 3,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Where a face lies in `corners`, and in an [`Attribute`]'s corners.
    #[inline]
    pub fn span(&self, face: usize) -> Range<usize> {
        match &self.offsets {
            Some(offsets) => offsets[face] as usize..offsets[face + 1] as usize,
            None => 3 * face..3 * face + 3,
        }
    }

    #[inline]
    pub fn get(&self, face: usize) -> &[u32] {
        &self.corners[self.span(face)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|face| self.get(face))
    }
}

/// Normals or UVs: one for each vertex, or a list that corners index by themselves.
#[derive(Clone, Debug)]
pub struct Attribute<T> {
    pub values: Shared<T>,
    /// For each of [`Faces::corners`], its place in `values`, or [`NO_INDEX`].
    pub corners: Option<Shared<u32>>,
}

impl<T: Copy> Attribute<T> {
    pub fn by_vertex(values: Shared<T>) -> Self {
        Self { values, corners: None }
    }

    #[inline]
    pub fn at_corner(&self, faces: &Faces, corner: usize) -> Option<T> {
        let index = self.corners.as_ref().unwrap_or(&faces.corners)[corner];
        self.values.get(index as usize).copied()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    pub color: Color,
    pub texture: Option<MaterialTexture>,
}

/// The material's colour multiplies it.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialTexture {
    pub source: Source,
    pub texture_from_uv: Mat3,
    /// False clamps.
    pub repeat: bool,
}

impl From<Source> for MaterialTexture {
    fn from(source: Source) -> Self {
        Self { source, texture_from_uv: Mat3::IDENTITY, repeat: true }
    }
}

/// Which vertices are one point.
#[derive(Clone, Debug, Default)]
pub enum Joins {
    /// Those at identical positions, and those on a boundary that all but touch.
    #[default]
    ByPosition,
    /// Only these `[vertex, earlier vertex]` pairs, sorted, so that a surface that passes through
    /// itself keeps its topology. The earlier vertex is the first of its point.
    Listed(Shared<[u32; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridSize {
    pub rows: u32,
    pub columns: u32,
}

/// Where a mesh came from, for messages that name a place or a cause.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// Set when vertex `row * columns + column` belongs to that row and column.
    pub grid: Option<GridSize>,
    /// Vertices where the formula has no value, sorted. No face uses them; each holds a finite
    /// stand-in.
    pub undefined_vertices: Shared<u32>,
    /// Cells were trimmed to the formula's domain. Any added vertices follow the grid's.
    pub is_trimmed: bool,
    /// The file's name, as messages show it.
    pub file: Option<String>,
    /// For each face of a text file or a loop, its line, counted from 1.
    pub face_lines: Option<Shared<u32>>,
    /// The same for the position, the normal and the UV of each vertex of a loop.
    pub vertex_lines: Option<Shared<u32>>,
    pub normal_lines: Option<Shared<u32>>,
    pub uv_lines: Option<Shared<u32>>,
    /// How many of a loop's vertices had a colour that was out of range.
    pub clamped_colors: usize,
    /// The number that the file gives its first vertex, so that messages count as the user does.
    pub first_index: u32,
    /// Messages name vertices and faces from 0, as the picture's labels do, whatever the file does.
    pub is_named_from_zero: bool,
    /// The format counts from 1, but this file counted from 0, and was read that way.
    pub counted_from_zero: bool,
    /// The format has no normals, and shares vertices even across sharp edges.
    pub shares_creases: bool,
    /// Its flat faces are the shape itself, and stand for no curved surface.
    pub is_polyhedron: bool,
    /// The objects of a scene that were merged into this mesh, in order, each with its name and
    /// its own mesh.
    pub objects: Vec<(String, Mesh)>,
}

impl Provenance {
    /// Those of a file or a loop.
    pub fn shown_face_lines(&self) -> Option<&Shared<u32>> {
        self.face_lines.as_ref().filter(|_| self.file.is_some() || self.vertex_lines.is_some())
    }
}

/// `ball.obj:41`, or with no file, `line 41`.
pub fn line_place(file: Option<&str>, line: u32) -> String {
    file.map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}"))
}
