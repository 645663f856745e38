//! Wavefront OBJ, with vertex colours after the coordinates.

use std::io::{self, Write};

use super::mtl::Palette;
use super::stream::{one_word, push_numbers, push_position, write_each};
use super::{Contents, Head, Part};
use crate::mesh::colors::color_at;
use crate::mesh::lists::table;
use crate::mesh::{Attribute, Faces, NO_INDEX};

pub fn write(contents: &Contents, head: &Head, out: &mut (dyn Write + Send)) -> io::Result<()> {
    // Other programs take vertex colours only if every vertex has one.
    let has_colors = contents.has_vertex_colors();
    head.comments.iter().try_for_each(|comment| writeln!(out, "# {comment}"))?;
    head.library.iter().try_for_each(|name| writeln!(out, "mtllib {name}"))?;
    let palette = head.library.as_ref().and_then(|_| Palette::of(contents));
    let numerals = Numerals::for_indices_of(contents);
    let (mut first_position, mut first_uv, mut first_normal) = (1, 1, 1);
    for (place, part @ Part { name, mesh, .. }) in contents.parts.iter().enumerate() {
        writeln!(out, "o {}", one_word(name))?;
        write_each(out, mesh.positions.len(), |vertex, text| {
            text.push(b'v');
            push_position(text, &mesh.positions, vertex);
            if has_colors {
                let [r, g, b, _] = match palette {
                    Some(_) => color_at(&mesh.vertex_colors, vertex),
                    None => part.vertex_color(vertex),
                };
                push_numbers(text, [r, g, b].map(|byte| f32::from(byte) / 255.0));
            }
            text.push(b'\n');
        })?;
        let uvs = write_list(out, b"vt", &mesh.uvs, |uv| uv.to_array())?;
        let normals = write_list(out, b"vn", &mesh.normals, |normal| normal.to_array())?;
        write_each(out, mesh.faces.len(), |face, text| {
            let uvs = indices_at(&mesh.uvs, &mesh.faces, face);
            let normals = indices_at(&mesh.normals, &mesh.faces, face);
            if let Some(name) = palette.as_ref().and_then(|it| it.change_at(place, face)) {
                writeln!(text, "usemtl {name}").ok();
            }
            text.push(b'f');
            for (corner, &vertex) in mesh.faces.get(face).iter().enumerate() {
                numerals.push(text, b' ', first_position + vertex);
                match uvs {
                    Some(uvs) => numerals.push(text, b'/', first_uv + uvs[corner]),
                    None if normals.is_some() => text.push(b'/'),
                    None => {}
                }
                if let Some(normals) = normals {
                    numerals.push(text, b'/', first_normal + normals[corner]);
                }
            }
            text.push(b'\n');
        })?;
        first_position += mesh.positions.len() as u32;
        first_uv += uvs;
        first_normal += normals;
    }
    Ok(())
}

/// Writes the normals or UVs, and says how many there are.
fn write_list<T: Send + Sync, const N: usize>(
    out: &mut (dyn Write + Send),
    keyword: &[u8; 2],
    attribute: &Option<Attribute<T>>,
    numbers: impl Fn(&T) -> [f32; N] + Sync,
) -> io::Result<u32> {
    let values = attribute.as_ref().map_or(&[][..], |attribute| &attribute.values);
    write_each(out, values.len(), |index, text| {
        text.extend_from_slice(keyword);
        push_numbers(text, numbers(&values[index]));
        text.push(b'\n');
    })?;
    Ok(values.len() as u32)
}

/// The format lets a face name a normal or a UV at all of its corners or at none.
#[inline]
fn indices_at<'a, T>(
    attribute: &'a Option<Attribute<T>>,
    faces: &'a Faces,
    face: usize,
) -> Option<&'a [u32]> {
    let indices = &attribute.as_ref()?.corners.as_ref().unwrap_or(&faces.corners)[faces.span(face)];
    (!indices.contains(&NO_INDEX)).then_some(indices)
}

/// Each index in digits, with their count last. An index is written six times or more, and bytes
/// of a fixed length are copied far sooner than a number is spelt.
struct Numerals(Vec<[u8; 11]>);

impl Numerals {
    fn for_indices_of(contents: &Contents) -> Self {
        let longest_list = |Part { mesh, .. }: &Part| {
            let uvs = mesh.uvs.as_ref().map_or(0, |uvs| uvs.values.len());
            let normals = mesh.normals.as_ref().map_or(0, |normals| normals.values.len());
            mesh.positions.len().max(uvs).max(normals)
        };
        Self(table(1 + contents.parts.iter().map(longest_list).sum::<usize>(), |index| {
            let (mut buffer, mut numeral) = (itoa::Buffer::new(), [0; 11]);
            let digits = buffer.format(index).as_bytes();
            numeral[..digits.len()].copy_from_slice(digits);
            numeral[10] = digits.len() as u8;
            numeral
        }))
    }

    #[inline]
    fn push(&self, text: &mut Vec<u8>, separator: u8, index: u32) {
        let numeral = &self.0[index as usize];
        text.push(separator);
        let end = text.len() + usize::from(numeral[10]);
        text.extend_from_slice(numeral);
        text.truncate(end);
    }
}
