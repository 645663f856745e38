//! The materials that an OBJ uses, with the diffuse colour and texture from its MTL files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::{Named, Piece};
use crate::disk;
use crate::mesh::formats::read::cursor::Cursor;
use crate::mesh::formats::read::draft::PLAIN;
use crate::mesh::formats::read::report::{Problem, Reading, Repeated};
use crate::mesh::formats::read::spelling::quoted;
use crate::mesh::formats::read::{length_of, read_bytes};
use crate::mesh::{Color, Material, NO_INDEX};

struct Definition {
    color: Color,
    /// As the MTL file names it, and that file's folder.
    texture: Option<(String, PathBuf)>,
}

/// Gives each face its material, and returns them in order of use. If the files define none of
/// them, the mesh has none.
pub fn assign(pieces: &mut [Piece], reading: &mut Reading) -> Vec<Material> {
    let mut unread = Repeated::default();
    let (defined, all_read) = read_libraries(pieces, &mut unread, reading);
    reading.warn_once(unread);

    let (mut undefined, mut no_texture) = (Repeated::default(), Repeated::default());
    let mut used = IndexMap::new();
    let mut current = NO_INDEX;
    for Piece { draft, material_changes, .. } in pieces {
        for (faces_before, Named { name, line }) in material_changes.drain(..) {
            if current != NO_INDEX || defined.contains_key(&name) {
                draft.face_materials.resize(faces_before, current);
            }
            let Some(definition) = defined.get(&name) else {
                current = NO_INDEX;
                // Blender writes these for a face with no material.
                if all_read && !["", "(null)", "None"].contains(&name.as_str()) {
                    let name = quoted(name.as_bytes());
                    undefined.note(|| {
                        Problem::on(
                            line,
                            format!("no material file defines {name}, so its faces are plain"),
                        )
                    });
                }
                continue;
            };
            let entry = used.entry(name.clone());
            current = entry.index() as u32;
            entry.or_insert_with(|| {
                let texture = definition.texture.as_ref().and_then(|(texture, folder)| {
                    find_texture(Some(folder), texture, line, &mut no_texture)
                });
                Material { name, color: definition.color, texture }
            });
        }
        if current != NO_INDEX {
            draft.face_materials.resize(draft.face_count(), current);
        }
    }
    reading.warn_once(undefined);
    reading.warn_once(no_texture);
    used.into_values().collect()
}

fn read_libraries(
    pieces: &[Piece],
    unread: &mut Repeated,
    reading: &mut Reading,
) -> (HashMap<String, Definition>, bool) {
    let (mut defined, mut all_read) = (HashMap::new(), true);
    let mut seen = HashSet::new();
    for Named { name, line } in pieces.iter().flat_map(|piece| &piece.libraries) {
        // Spaces may be part of one name, or stand between several.
        let is_list = find(reading.folder, name).is_none()
            && name.split_whitespace().all(|part| part.to_lowercase().ends_with(".mtl"));
        let names = if is_list { name.split_whitespace().collect() } else { vec![name.as_str()] };
        for name in names.into_iter().filter(|&name| seen.insert(name)) {
            let path = find(reading.folder, name).or_else(|| Some(reading.folder?.join(name)));
            let outcome = match &path {
                Some(path) => read_library(path, &mut defined),
                None => Err(Problem::new("pasted text has no folder; save it as a file")),
            };
            if let Err(problem) = outcome {
                all_read = false;
                unread.note(|| {
                    let cause = problem.in_file(&crate::words::excerpt(name));
                    Problem::on(*line, format!("its materials are missing ({cause})"))
                });
            }
            reading.companions.extend(path);
        }
    }
    (defined, all_read)
}

fn read_library(path: &Path, defined: &mut HashMap<String, Definition>) -> Result<(), Problem> {
    let bytes = read_bytes(path, length_of(path)?)?;
    let text = disk::decode(&bytes);
    let mut text = Cursor::new(&text);
    let mut current = None;
    while text.seek_word() {
        let keyword = text.word().to_ascii_lowercase();
        match (&keyword[..], &mut current) {
            (b"newmtl", _) => {
                let plain = Definition { color: PLAIN, texture: None };
                current = Some(defined.entry(text.name()).insert_entry(plain).into_mut());
            }
            (b"kd", Some(material)) if !matches!({ text }.word(), b"spectral" | b"xyz") => {
                const EXPECTED: &str = "`Kd r g b`";
                // One number stands for all three.
                let mut rgb = [text.number(EXPECTED)?; 3];
                text.last_numbers(&mut rgb[1..], EXPECTED)?;
                material.color[..3].copy_from_slice(&rgb.map(to_byte));
            }
            (b"d", Some(material)) if { text }.word() != b"-halo" => {
                material.color[3] = to_byte(text.number("`d opacity`")?);
            }
            (b"map_kd", Some(material)) => {
                skip_texture_options(&mut text);
                let folder = path.parent().unwrap_or(path).to_owned();
                material.texture = Some((text.name(), folder)).filter(|(name, _)| !name.is_empty());
            }
            _ => {}
        }
        text.take_line();
    }
    Ok(())
}

fn to_byte(share: f64) -> u8 {
    (share * 255.0).round() as u8
}

fn skip_texture_options(text: &mut Cursor) {
    loop {
        let mut ahead = *text;
        let most_values = match ahead.word() {
            b"-o" | b"-s" | b"-t" => 3,
            b"-mm" => 2,
            b"-blendu" | b"-blendv" | b"-bm" | b"-boost" | b"-cc" | b"-clamp" | b"-imfchan"
            | b"-texres" | b"-type" => 1,
            _ => return,
        };
        ahead.word();
        *text = ahead;
        for _ in 1..most_values {
            if ahead.number("").is_err() {
                break;
            }
            *text = ahead;
        }
    }
}

/// The picture that `line` of a mesh file calls for.
pub fn find_texture(
    folder: Option<&Path>,
    name: &str,
    line: u32,
    missing: &mut Repeated,
) -> Option<PathBuf> {
    let path = find(folder, name);
    if path.is_none() {
        let name = quoted(name.as_bytes());
        missing.note(|| {
            Problem::on(line, format!("the texture {name} is missing; put it beside this file"))
        });
    }
    path
}

/// Files travel without the folders of the machine that made them, so the bare name is tried too.
fn find(folder: Option<&Path>, name: &str) -> Option<PathBuf> {
    let (folder, name) = (folder?, name.trim_matches('"').replace('\\', "/"));
    // Merely looking at a network path would make Windows sign in to that machine.
    let whole = Some(name.as_str()).filter(|name| !name.starts_with("//"));
    let candidates = [whole, name.rsplit('/').next()].into_iter().flatten();
    candidates.map(|name| folder.join(name)).find(|path| path.is_file())
}
