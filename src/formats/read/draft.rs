//! The arrays that a reader fills for one block of a file, and how blocks become a mesh.

use std::sync::{Arc, Mutex};

use glam::{DVec3, Vec2, Vec3, Vec4};

use super::report::{Defect, Reading, Repeated, check_limits};
use crate::formats::offsets_of;
use crate::mesh::{Attribute, Color, Faces, Mesh, NO_INDEX, Positions, Provenance, Shared};
use crate::platform::parallel::*;

/// For whatever has no colour in a file that colours the rest.
pub const PLAIN: Color = [204, 204, 204, 255];

/// An array that is optional may stop short: the vertices, faces or corners after it have none.
#[derive(Default)]
pub struct Draft {
    pub positions: Vec<DVec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub corners: Vec<u32>,
    pub normal_corners: Vec<u32>,
    pub uv_corners: Vec<u32>,
    pub face_materials: Vec<u32>,
    /// From 0 to 1, or to 255: only the whole file tells. NaN where a channel is not given.
    vertex_colors: Vec<Vec4>,
    face_colors: Vec<Vec4>,
    /// How many corners each face has. It stops short at the last that is not a triangle.
    face_sizes: Vec<u32>,
    face_lines: Vec<u32>,
    faces: usize,
    /// The corners of finished faces.
    closed_corners: usize,
    short_faces: Repeated,
}

impl AsRef<Draft> for Draft {
    fn as_ref(&self) -> &Draft {
        self
    }
}

/// Sets the entry at `place`, which is past the end of an array that may stop short.
#[inline]
pub fn put<T: Clone>(array: &mut Vec<T>, place: usize, value: T, absent: T) {
    if array.len() != place {
        array.resize(place, absent);
    }
    array.push(value);
}

/// An index as a `u32`, if it is a whole number.
#[inline]
pub fn index_from(number: f64) -> Option<u32> {
    let whole = number as i64;
    (whole as f64 == number).then(|| u32::try_from(whole).unwrap_or(NO_INDEX))
}

fn channels(given: &[f64]) -> Vec4 {
    Vec4::from_array([0, 1, 2, 3].map(|channel| given.get(channel).map_or(f32::NAN, |&c| c as f32)))
}

impl Draft {
    pub fn face_count(&self) -> usize {
        self.faces
    }

    fn triangle_count(&self) -> usize {
        self.closed_corners - 2 * self.faces
    }

    /// Makes a face of the corners added since the last. False if they are too few.
    #[inline]
    pub fn close_face(&mut self, line: Option<u32>) -> bool {
        let size = self.corners.len() - self.closed_corners;
        if size < 3 {
            self.drop_open_corners(line);
            return false;
        }
        if size > 3 {
            put(&mut self.face_sizes, self.faces, size as u32, 3);
        }
        if let Some(line) = line {
            self.face_lines.push(line);
        }
        self.closed_corners += size;
        self.faces += 1;
        true
    }

    #[cold]
    fn drop_open_corners(&mut self, line: Option<u32>) {
        for corners in [&mut self.corners, &mut self.normal_corners, &mut self.uv_corners] {
            corners.truncate(self.closed_corners);
        }
        let cause = "a face with fewer than three corners is left out";
        self.short_faces.note(|| Defect::on(line, cause));
    }

    pub fn color_last_vertex(&mut self, color: &[f64]) {
        put(&mut self.vertex_colors, self.positions.len() - 1, channels(color), Vec4::NAN);
    }

    pub fn color_last_face(&mut self, color: &[f64]) {
        put(&mut self.face_colors, self.faces - 1, channels(color), Vec4::NAN);
    }
}

/// Parses the blocks of a file on every core. The error, if any, is the first in the file.
pub fn parse_blocks<Block: Send, Piece: AsRef<Draft> + Send>(
    reading: &Reading,
    blocks: Vec<Block>,
    parse: impl Fn(Block) -> Result<Piece, Defect> + Sync,
) -> Result<Vec<Piece>, Defect> {
    // Working through the file in rounds stops soon after an error or a limit.
    const ROUND: usize = 256;
    let (total, done) = (blocks.len(), Mutex::new(0));
    let (mut vertices, mut triangles) = (0, 0);
    let mut pieces = Vec::with_capacity(total);
    let mut blocks = blocks.into_iter();
    while pieces.len() < total {
        let round: Vec<_> = blocks.by_ref().take(ROUND).collect();
        let results = round.into_par_iter().with_max_len(1).map(|block| {
            let piece = parse(block);
            if let Ok(mut done) = done.lock() {
                *done += 1;
                (reading.progress)(0.9 * *done as f32 / total as f32);
            }
            piece
        });
        for piece in results.collect::<Vec<_>>() {
            let piece = piece?;
            vertices += piece.as_ref().positions.len() as u64;
            triangles += piece.as_ref().triangle_count() as u64;
            check_limits(vertices, triangles)?;
            pieces.push(piece);
        }
    }
    Ok(pieces)
}

/// Joins the blocks of a file. Normals and UVs go by vertex unless corners name them.
pub fn assemble(mut drafts: Vec<Draft>, reading: &mut Reading) -> Mesh {
    reading.warn_once(drafts.iter_mut().map(|it| std::mem::take(&mut it.short_faces)).collect());

    let drafts = &drafts[..];
    let per_face = |draft: &Draft| draft.faces;
    let per_corner = |draft: &Draft| draft.corners.len();
    let per_vertex = |draft: &Draft| draft.positions.len();
    let ((positions, face_lines), corners) = join(
        || (chain(drafts, |draft| &draft.positions), chain(drafts, |draft| &draft.face_lines)),
        || chain(drafts, |draft| &draft.corners),
    );
    let normal_corners = || pad(drafts, |draft| &draft.normal_corners, per_corner, NO_INDEX);
    let uv_corners = || pad(drafts, |draft| &draft.uv_corners, per_corner, NO_INDEX);
    let (normals, uvs) = join(
        || attribute(chain(drafts, |draft| &draft.normals), normal_corners()),
        || attribute(chain(drafts, |draft| &draft.uvs), uv_corners()),
    );
    let offsets = pad(drafts, |draft| &draft.face_sizes, per_face, 3).map(offsets_of);
    Mesh {
        positions: Positions::Double(Arc::new(positions)),
        faces: Faces { corners: Arc::new(corners), offsets },
        normals,
        uvs,
        vertex_colors: pad(drafts, |draft| &draft.vertex_colors, per_vertex, Vec4::NAN)
            .map(to_colors),
        face_colors: pad(drafts, |draft| &draft.face_colors, per_face, Vec4::NAN).map(to_colors),
        face_materials: pad(drafts, |draft| &draft.face_materials, per_face, NO_INDEX)
            .map(Arc::new),
        provenance: Provenance {
            face_lines: (!face_lines.is_empty()).then(|| Arc::new(face_lines)),
            ..Provenance::default()
        },
        ..Mesh::default()
    }
}

fn chain<T: Copy>(drafts: &[Draft], array: impl Fn(&Draft) -> &Vec<T>) -> Vec<T> {
    drafts.iter().map(|draft| &array(draft)[..]).collect::<Vec<_>>().concat()
}

/// Chains arrays that may stop short, if any has an entry.
fn pad<T: Copy>(
    drafts: &[Draft],
    array: impl Fn(&Draft) -> &Vec<T>,
    full_length: impl Fn(&Draft) -> usize,
    absent: T,
) -> Option<Vec<T>> {
    drafts.iter().find(|draft| !array(draft).is_empty())?;
    let mut whole = Vec::with_capacity(drafts.iter().map(&full_length).sum());
    for draft in drafts {
        let end = whole.len() + full_length(draft);
        whole.extend_from_slice(array(draft));
        whole.resize(end, absent);
    }
    Some(whole)
}

fn attribute<T>(values: Vec<T>, corners: Option<Vec<u32>>) -> Option<Attribute<T>> {
    (!values.is_empty() || corners.is_some())
        .then(|| Attribute { values: Arc::new(values), corners: corners.map(Arc::new) })
}

fn to_colors(given: Vec<Vec4>) -> Shared<Color> {
    // `f32::max` passes over NaN.
    let largest = |of: fn(&Vec4) -> f32| given.iter().map(of).fold(0.0, f32::max);
    let (brightest, most_opaque) = (largest(|c| c.x.max(c.y).max(c.z)), largest(|c| c.w));
    let scale = |largest: f32| if largest < 2.0 { 255.0 } else { 1.0 };
    let colors = given.iter().map(|color| {
        let [r, g, b] = (color.truncate() * scale(brightest)).round().to_array().map(|c| c as u8);
        // Some programs fill an alpha channel that they do not use with zeros.
        let has_alpha = most_opaque > 0.0 && !color.w.is_nan();
        let alpha = if has_alpha { (color.w * scale(most_opaque)).round() as u8 } else { 255 };
        if color.x.is_nan() { PLAIN } else { [r, g, b, alpha] }
    });
    Arc::new(colors.collect())
}
