//! Makes a mesh of the arrays that a loop filled. What a mesh can hold of a mistake is kept for the
//! checks, and the rest is named at its line.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::colors::Colors;
use super::job::{Filled, LISTS, List};
use super::wording::{self, Remark};
use crate::formats::{Arrays, Primitive};
use crate::mesh::Mesh;
use crate::words::{counted, excerpt, grouped};

pub struct Assembled {
    pub mesh: Mesh,
    /// For each face, how many vertices had been made before it.
    pub vertices_before: Vec<u32>,
    pub warnings: Vec<Remark>,
}

pub fn assemble(filled: &Filled) -> Result<Assembled, Remark> {
    let [positions, normals, uvs, colors, indices] = &filled.lists;
    let (positions, normals) =
        (&*without_w(positions, |w| w == 1.0), &*without_w(normals, |_| true));
    let primitive: Primitive = filled.mode.parse().map_err(|_| {
        let modes = r#""triangles", "strip", "fan", "quads" or "points""#;
        let cause = format!("`mode` cannot be `{}`; give {modes}", excerpt(&filled.mode));
        Remark::new(filled.mode_line, cause)
    })?;
    let mut unfilled = LISTS.iter().zip(&filled.lists).filter_map(wording::of_stand_in);
    if positions.numbers.is_empty() {
        let cause = "it makes no vertex; add one with `positions.push(x, y, z)`, or call the function that does";
        let misplaced = positions.stand_in.as_ref().and_then(|_| unfilled.next());
        return Err(misplaced.unwrap_or(Remark::new(None, cause)));
    }
    let vertices = count("positions", positions, 3, "vertex (x, y and z)")?;
    let has_alpha = match colors.groups.first() {
        Some([_, width]) => *width == 4,
        None => colors.numbers.len() == 4 * vertices,
    };
    let color_width = if has_alpha { 4 } else { 3 };
    let mut warnings: Vec<_> = filled.slips.iter().map(wording::of_slip).collect();
    warnings.extend(unfilled);
    for (name, list, width, unit) in [
        ("normals", normals, 3, "vertex (x, y and z)"),
        ("uvs", uvs, 2, "vertex (u and v)"),
        ("colors", colors, color_width, "vertex (red, green and blue)"),
    ] {
        let own = count(name, list, width, unit)?;
        if own != 0 && own != vertices {
            let (own, vertices) = (counted(own, "vertex", "vertices"), grouped(vertices));
            let cause = format!(
                "`{name}` has enough for {own}, but `positions` has {vertices}; push {width} numbers for each vertex"
            );
            warnings.push(Remark::new(list.lines.last().copied(), cause));
        }
    }
    let parts = index_lists(indices, primitive)?;
    for (name, list, width, unit) in [
        ("positions", positions, 3, "vertex (x, y and z)"),
        ("indices", indices, primitive.width(), face_unit(primitive)),
    ] {
        if let Some(size) = usual_push(list).filter(|size| !size.is_multiple_of(width)) {
            let cause =
                format!("`{name}` is given {size} numbers at a time; give {width} for each {unit}");
            warnings.push(Remark::new(list.lines[0], cause));
        }
    }
    let left_over = if parts.is_empty() { vertices % primitive.width() } else { 0 };
    if left_over > 0 {
        let cause = format!(
            "with no indices, the vertices make {primitive} in their order, and {} left over",
            counted(left_over, "is", "are")
        );
        warnings.push(Remark::new(positions.lines.last().copied(), cause));
    }
    let colors = Colors::of(colors, color_width);
    warnings.extend(colors.warning);
    let arrays = Arrays {
        positions: &positions.numbers,
        normals: &normals.numbers,
        uvs: &uvs.numbers,
        colors: (&colors.shares, color_width),
        indices: (&indices.numbers, &parts),
        primitive,
    };
    let (mut mesh, places) = arrays.mesh().map_err(|cause| Remark::new(None, cause))?;
    // A face is made where its first corner is pushed, and once its last one is.
    let (list, stride) = if parts.is_empty() { (positions, 3) } else { (indices, 1) };
    let face_lines = places.iter().map(|&place| list.lines[stride * place as usize]);
    mesh.provenance.face_lines = Some(Arc::new(face_lines.collect()));
    let by_vertex = |list: &List, width: usize| {
        (!list.lines.is_empty())
            .then(|| Arc::new(list.lines.iter().copied().step_by(width).collect()))
    };
    mesh.provenance.vertex_lines = by_vertex(positions, 3);
    mesh.provenance.normal_lines = by_vertex(normals, 3);
    mesh.provenance.uv_lines = by_vertex(uvs, 2);
    mesh.provenance.clamped_colors = colors.clamped;
    let last_corners = places.iter().map(|&place| place as usize + primitive.width() - 1);
    let mut made = 0;
    let vertices_before = last_corners.map(|corner| {
        let is_earlier = |vertex: usize| match parts.is_empty() {
            true => vertex <= corner,
            false => positions.turns[3 * vertex] <= indices.turns[corner],
        };
        made += (made..vertices).take_while(|&vertex| is_earlier(vertex)).count();
        made as u32
    });
    Ok(Assembled { vertices_before: vertices_before.collect(), mesh, warnings })
}

/// Many courses give every vector a fourth coordinate.
fn without_w(list: &List, is_plain: fn(f64) -> bool) -> Cow<'_, List> {
    let has_w =
        |&[start, length]: &[u32; 2]| length == 4 && is_plain(list.numbers[start as usize + 3]);
    let are_all_vectors = !list.groups.is_empty() && list.numbers.len() == 4 * list.groups.len();
    if !are_all_vectors || !list.groups.iter().all(has_w) {
        return Cow::Borrowed(list);
    }
    fn thinned<T: Copy>(all: &[T]) -> Vec<T> {
        all.chunks(4).flat_map(|vector| &vector[..3]).copied().collect()
    }
    let (numbers, lines, turns) =
        (thinned(&list.numbers), thinned(&list.lines), thinned(&list.turns));
    Cow::Owned(List { numbers, lines, turns, ..List::default() })
}

/// How many runs of `width` numbers a list has, if it has nothing else.
fn count(name: &str, list: &List, width: usize, unit: &str) -> Result<usize, Remark> {
    let advice = format!("give {width} for each {unit}");
    if let Some([start, length]) =
        list.groups.iter().find(|it| !(it[1] as usize).is_multiple_of(width))
    {
        let numbers = counted(*length as usize, "number", "numbers");
        let cause = format!("`{name}` is given a list of {numbers}; {advice}");
        return Err(Remark::new(list.lines[*start as usize], cause));
    }
    let length = list.numbers.len();
    if length.is_multiple_of(width) {
        return Ok(length / width);
    }
    let cause = format!("`{name}` has {} in all; {advice}", counted(length, "number", "numbers"));
    Err(Remark::new(list.lines[odd_push(list, width).unwrap_or(length - 1)], cause))
}

/// How many numbers each push has. A line of an array that is written out counts as one.
fn pushes(list: &List) -> impl Iterator<Item = usize> {
    let origin = move |place: usize| (list.turns[place], list.lines[place]);
    let mut start = 0;
    std::iter::from_fn(move || {
        let size = (start..list.lines.len()).take_while(|&it| origin(it) == origin(start)).count();
        start += size;
        (size > 0).then_some(size)
    })
}

/// The size that all pushes have, where each looks like one vertex or one face.
fn usual_push(list: &List) -> Option<usize> {
    let size = pushes(list).next().filter(|size| (2..=4).contains(size))?;
    pushes(list).all(|other| other == size).then_some(size)
}

fn face_unit(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Quads => "quad",
        _ => r#"triangle, or set `mode` to "quads", "strip" or "fan""#,
    }
}

/// Where the first push starts that has several numbers, and no whole number of runs.
fn odd_push(list: &List, width: usize) -> Option<usize> {
    let mut start = 0;
    for size in pushes(list) {
        if size > 1 && !size.is_multiple_of(width) {
            return Some(start);
        }
        start += size;
    }
    None
}

/// The parts of `indices` that are each drawn alone. A nested list is a strip or a fan of its own.
fn index_lists(indices: &List, primitive: Primitive) -> Result<Vec<Range<usize>>, Remark> {
    if let Some(place) = indices.numbers.iter().position(|index| index.fract() != 0.0) {
        let cause = match indices.numbers[place] {
            index if index.is_finite() => format!(
                "{index} is not an index, which is a whole number; `/` keeps the fraction, and `Math.floor` drops it"
            ),
            _ => "an index is `undefined` or not a number; look for a name that has no value yet, or an array that is read past its end".to_owned(),
        };
        return Err(Remark::new(indices.lines[place], cause));
    }
    count("indices", indices, primitive.width(), face_unit(primitive))?;
    let groups =
        indices.groups.iter().map(|&[start, length]| start as usize..(start + length) as usize);
    let are_all_nested = groups.clone().map(|it| it.len()).sum::<usize>() == indices.numbers.len();
    if are_all_nested && groups.clone().all(|group| group.len() > 2) {
        return Ok(groups.collect());
    }
    Ok(std::iter::once(0..indices.numbers.len()).collect())
}
