//! The buffers that a graphics card wants: `f32`, and one index for all of a vertex's attributes.

use std::ops::Range;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::colors::{WHITE, color_at, multiply};
use super::lists::CHUNK;
use super::{
    Attribute, Color, Mesh, NO_INDEX, Positions, Shared, Triangles, Weighting, bounds,
    summed_normals,
};
use crate::platform::parallel::*;

/// Nothing in them is NaN or infinite.
#[derive(Clone, Debug, Default)]
pub struct DrawBuffers {
    pub origin: DVec3,
    /// About `origin`. The authored vertices come first, in their order, and then any copies.
    pub positions: Shared<Vec3>,
    pub normals: Shared<Vec3>,
    pub uvs: Option<Shared<Vec2>>,
    /// The product of the vertex's, the face's and the material's colours.
    pub colors: Option<Shared<Color>>,
    /// In the order of [`Triangles`].
    pub triangles: Shared<u32>,
    /// All of `triangles`, in indices, by place in the mesh's materials or [`NO_INDEX`].
    pub material_runs: Vec<(Range<usize>, u32)>,
    /// Each vertex's authored vertex, when some had to be copied.
    pub source_vertex: Option<Shared<u32>>,
}

/// Shares the mesh's own buffers wherever they are fit to draw.
pub fn draw_buffers(mesh: &Mesh, triangles: &Triangles) -> DrawBuffers {
    if mesh.provenance.shares_creases && mesh.normals.is_none() {
        let normals = Some(super::creases::creased_normals(mesh, triangles));
        return draw_buffers(&Mesh { normals, ..mesh.clone() }, triangles);
    }
    let by_corner = mesh.normals.as_ref().is_some_and(|normals| normals.corners.is_some())
        || mesh.uvs.as_ref().is_some_and(|uvs| uvs.corners.is_some())
        || mesh.has_colors_by_face();
    let (indices, variants) = if by_corner {
        let (indices, variants) = split(mesh, triangles);
        (indices.into(), Some(variants))
    } else {
        (triangles.indices.clone(), None)
    };
    let vertices =
        Vertices { count: variants.as_ref().map_or(mesh.positions.len(), Vec::len), variants };
    let has_copies = vertices.count > mesh.positions.len();
    let (origin, positions) = match &mesh.positions {
        Positions::Single(positions) if !has_copies => (DVec3::ZERO, positions.clone()),
        positions => {
            let center = |[low, high]: [DVec3; 2]| low / 2.0 + high / 2.0;
            let origin = bounds(mesh).map_or(DVec3::ZERO, center);
            let about_origin = |variant: Variant| match positions.get(variant.vertex) {
                position if position.is_finite() => {
                    (position - origin).as_vec3().clamp(Vec3::MIN, Vec3::MAX)
                }
                _ => Vec3::ZERO,
            };
            (origin, vertices.map(about_origin))
        }
    };
    let uvs = mesh.uvs.as_ref().map(|uvs| {
        vertices.ready(uvs, |uv| uv.is_finite()).unwrap_or_else(|| {
            let given = |variant: Variant| uvs.values.get(variant.uv as usize).copied();
            vertices.map(|variant| given(variant).filter(|uv| uv.is_finite()).unwrap_or_default())
        })
    });
    let colors = mesh.has_colors().then(|| match &mesh.vertex_colors {
        Some(colors) if !by_corner && colors.len() == vertices.count => colors.clone(),
        colors => vertices.map(|v| multiply(color_at(colors, v.vertex as usize), v.color)),
    });
    DrawBuffers {
        origin,
        positions,
        normals: normals(mesh, triangles, &vertices),
        uvs,
        colors,
        triangles: indices,
        material_runs: material_runs(mesh, triangles),
        source_vertex: has_copies.then(|| vertices.map(|variant| variant.vertex)),
    }
}

/// UVs for vertices that have none.
pub fn projected_from_the_front(positions: &[Vec3]) -> Vec<Vec2> {
    let flat = || positions.iter().map(|position| position.xy());
    let min = flat().fold(Vec2::MAX, Vec2::min);
    let size = (flat().fold(Vec2::MIN, Vec2::max) - min).max(Vec2::splat(f32::MIN_POSITIVE));
    flat().map(|spot| (spot - min) / size).collect()
}

fn normals(mesh: &Mesh, triangles: &Triangles, vertices: &Vertices) -> Shared<Vec3> {
    let is_fit = |normal: &Vec3| normal.length_squared().is_normal();
    if let Some(ready) = mesh.normals.as_ref().and_then(|given| vertices.ready(given, is_fit)) {
        return ready;
    }
    let summed = summed_normals(mesh, triangles, Weighting::Area);
    if mesh.normals.is_none() && vertices.count == summed.len() {
        return summed.into();
    }
    let given = mesh.normals.as_ref().map_or(&[][..], |normals| &normals.values);
    vertices.map(|variant| {
        let given = given.get(variant.normal as usize).copied().filter(is_fit);
        given.unwrap_or(summed[variant.vertex as usize])
    })
}

/// What one drawn vertex is made of.
#[derive(Clone, Copy, PartialEq)]
struct Variant {
    vertex: u32,
    normal: u32,
    uv: u32,
    color: Color,
}

impl Variant {
    fn plain(vertex: u32) -> Self {
        Self { vertex, normal: vertex, uv: vertex, color: WHITE }
    }
}

struct Vertices {
    count: usize,
    /// `None` when all are plain.
    variants: Option<Vec<Variant>>,
}

impl Vertices {
    fn map<T: Send>(&self, value: impl Fn(Variant) -> T + Sync) -> Shared<T> {
        let variant = |index: usize| match &self.variants {
            Some(variants) => variants[index],
            None => Variant::plain(index as u32),
        };
        let all = (0..self.count).into_par_iter().with_min_len(CHUNK);
        Shared::new(all.map(|index| value(variant(index))).collect())
    }

    /// The attribute's own buffer, if it can be drawn as it is.
    fn ready<T: Sync>(
        &self,
        attribute: &Attribute<T>,
        is_fit: impl Fn(&T) -> bool + Sync,
    ) -> Option<Shared<T>> {
        let values = &attribute.values;
        let all_fit =
            |chunk: &[T]| chunk.iter().filter(|value| is_fit(value)).count() == chunk.len();
        let by_vertex = self.variants.is_none() && values.len() == self.count;
        (by_vertex && values.par_chunks(CHUNK).all(all_fit)).then(|| values.clone())
    }
}

/// Gives each different use of a vertex a vertex of its own.
fn split(mesh: &Mesh, triangles: &Triangles) -> (Vec<u32>, Vec<Variant>) {
    /// A vertex with thousands of variants gets a spare copy sooner than a long search.
    const SEARCHED: usize = 16;

    fn index_at<T>(attribute: &Option<Attribute<T>>, corner: usize) -> Option<u32> {
        Some(attribute.as_ref()?.corners.as_ref()?[corner])
    }

    let count = mesh.positions.len();
    let mut variants: Vec<_> = (0..count as u32).map(Variant::plain).collect();
    // Each vertex's variants form a chain, from the newest back.
    let (mut newest, mut older) = (vec![None; count], vec![None; count]);
    let mut indices = Vec::with_capacity(triangles.indices.len());
    for triangle in 0..triangles.len() {
        let mut color = mesh.color_of(triangles.face(triangle));
        // A material's opacity is given to its run as a whole.
        color[3] = u8::MAX;
        for (vertex, corner) in triangles.get(triangle).into_iter().zip(triangles.corners(triangle))
        {
            let variant = Variant {
                vertex,
                normal: index_at(&mesh.normals, corner).unwrap_or(vertex),
                uv: index_at(&mesh.uvs, corner).unwrap_or(vertex),
                color,
            };
            let newest: &mut Option<u32> = &mut newest[vertex as usize];
            let chain = std::iter::successors(*newest, |&index| older[index as usize]);
            let known = chain.take(SEARCHED).find(|&index| variants[index as usize] == variant);
            indices.push(known.unwrap_or_else(|| {
                if newest.is_none() {
                    variants[vertex as usize] = variant;
                    return *newest.insert(vertex);
                }
                variants.push(variant);
                older.push(*newest);
                *newest.insert(variants.len() as u32 - 1)
            }));
        }
    }
    (indices, variants)
}

fn material_runs(mesh: &Mesh, triangles: &Triangles) -> Vec<(Range<usize>, u32)> {
    if mesh.face_materials.is_none() {
        return vec![(0..triangles.indices.len(), NO_INDEX)];
    }
    let mut runs: Vec<(Range<usize>, u32)> = Vec::new();
    for triangle in 0..triangles.len() {
        let material = mesh.material_of(triangles.face(triangle));
        match runs.last_mut() {
            Some((run, last)) if *last == material => run.end += 3,
            _ => runs.push((3 * triangle..3 * triangle + 3, material)),
        }
    }
    runs
}
