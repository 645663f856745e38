//! Turns a file into the mesh that it describes, mistakes included.

mod buffers;
mod cursor;
mod draft;
mod gltf;
mod instances;
pub mod linked;
mod neighbours;
mod obj;
mod off;
mod ply;
mod records;
mod report;
mod spelling;
mod stl;
mod three_mf;

use std::io;
use std::path::{Path, PathBuf};

use crate::mesh::Mesh;
use crate::platform::disk::{self, BLOCK};
use crate::platform::parallel::*;
use cursor::Cursor;
use report::{Defect, MAX_TRIANGLES, Reading, check_limits};

pub use buffers::{Arrangement, Arrays, Layout, Primitive};
pub use report::ReadError;

const MAX_FILE_BYTES: u64 = 2 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Obj,
    Stl,
    Ply,
    Off,
    /// As JSON or as GLB.
    Gltf,
    ThreeMf,
    /// `v` and `f` lines, or buffers as a program prints them.
    Text,
}

impl Format {
    pub const EXTENSIONS: &[&str] =
        &["obj", "stl", "ply", "off", "glb", "gltf", "3mf", "txt", "json"];

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = super::lowercase_extension(path)?;
        let place = Self::EXTENSIONS.iter().position(|known| *known == extension)?;
        use Format::*;
        Some([Obj, Stl, Ply, Off, Gltf, Gltf, ThreeMf, Text, Text][place])
    }
}

#[derive(Clone, Debug)]
pub struct Loaded {
    /// It has vertices, but may have no faces.
    pub mesh: Mesh,
    /// One for each kind of trouble, starting with the file and the line.
    pub warnings: Vec<String>,
    /// The material and data files that it names, including any that do not exist yet.
    pub companions: Vec<PathBuf>,
}

/// Reads a mesh file, telling `progress` the share that is done, from 0 to 1.
pub fn read(path: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<Loaded, ReadError> {
    Arrangement::default().read(path, progress)
}

/// Reads a mesh file that is already in memory. `path` gives its format, its name in messages, and
/// the folder of any materials, textures and data files that it names.
pub fn read_bytes(
    path: &Path,
    bytes: &[u8],
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Loaded, ReadError> {
    Arrangement::default().read_bytes(path, bytes, progress)
}

/// Reads what a `.txt` file may hold. Messages call it `name`.
pub fn read_text(name: &str, text: &str) -> Result<Loaded, ReadError> {
    Arrangement::default().read_text(name, text)
}

/// The same readers, told how any printed buffers are arranged.
impl Arrangement {
    pub fn read(&self, path: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<Loaded, ReadError> {
        let bytes =
            load(path).map_err(|problem| problem.into_error(&path.display().to_string()))?;
        self.read_bytes(path, &bytes, progress)
    }

    fn read_bytes(
        &self,
        path: &Path,
        bytes: &[u8],
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Loaded, ReadError> {
        let mut reading = Reading::new(path.display().to_string(), path.parent(), progress);
        reading.arrangement = self.clone();
        let mesh = format_of(path).and_then(|format| parse(format, bytes, &mut reading));
        reading.finish(mesh)
    }

    pub fn read_text(&self, name: &str, text: &str) -> Result<Loaded, ReadError> {
        let (mesh, reading) = self.parse_text(name, text);
        reading.finish(mesh)
    }

    /// The arrangements that can be read, where this one and the text leave a choice.
    pub fn choices(&self, text: &str) -> Vec<Self> {
        let mut offers = self.parse_text("", text).1.offers;
        offers.retain(|offer| offer.parse_text("", text).0.is_ok());
        offers
    }

    fn parse_text(&self, name: &str, text: &str) -> (Result<Mesh, Defect>, Reading<'static>) {
        let mut reading = Reading::new(name.to_owned(), None, &|_| {});
        reading.arrangement = self.clone();
        (parse_text(text, &mut reading), reading)
    }
}

/// Whether a text is read as printed buffers, and not as one of the formats of files.
pub fn is_printout(text: &str) -> bool {
    format_of_text(text) == Format::Text
}

fn format_of(path: &Path) -> Result<Format, Defect> {
    Format::of_path(path).ok_or_else(|| {
        let known = Format::EXTENSIONS.join(", .");
        Defect::new(format!("its name is not that of a mesh file; use one of .{known}"))
    })
}

/// The bytes of a mesh file. One that is plainly past a limit is refused before it is in memory.
fn load(path: &Path) -> Result<Vec<u8>, Defect> {
    let (length, format) = (length_of(path)?, format_of(path)?);
    check_header_counts(format, path, length)?;
    if format == Format::Obj && length as u64 > MAX_TRIANGLES * "f 1 2 3\n".len() as u64 {
        check_limits(0, count_face_lines(path, length)?)?;
    }
    Ok(disk::read_start(path, length)?)
}

fn parse(format: Format, bytes: &[u8], reading: &mut Reading) -> Result<Mesh, Defect> {
    match format {
        Format::Obj => obj::parse(&disk::decode_marked(bytes), reading),
        Format::Text => parse_text(&disk::decode(bytes), reading),
        Format::Off => off::parse(&disk::decode(bytes), reading),
        Format::Ply => ply::parse(bytes, reading),
        Format::Stl => stl::parse(bytes, reading),
        Format::Gltf => gltf::parse(bytes, reading),
        Format::ThreeMf => three_mf::parse(bytes, reading),
    }
}

fn parse_text(text: &str, reading: &mut Reading) -> Result<Mesh, Defect> {
    match format_of_text(text) {
        Format::Ply => ply::parse_text(text, reading),
        Format::Stl => stl::parse_text(text, reading),
        Format::Off => off::parse(text, reading),
        Format::Obj => obj::parse(text.as_bytes(), reading),
        _ => buffers::parse(text, reading),
    }
}

fn format_of_text(text: &str) -> Format {
    let mut lines = Cursor::new(text);
    lines.seek_word();
    match { lines }.word() {
        b"ply" => return Format::Ply,
        b"solid" if text.contains("facet") => return Format::Stl,
        b"OFF" | b"COFF" | b"NOFF" => return Format::Off,
        _ => {}
    }
    while lines.seek_word() {
        let is_vertex = lines.word().eq_ignore_ascii_case(b"v");
        let first = lines.word();
        if is_vertex && spelling::leading_number(first).is_some() && !first.ends_with(b":") {
            return Format::Obj;
        }
        lines.take_line();
    }
    Format::Text
}

/// Refuses a file whose header puts it past a limit, without reading the rest of it.
fn check_header_counts(format: Format, path: &Path, length: usize) -> Result<(), Defect> {
    let head = disk::read_start(path, 16 << 10)?;
    let head = disk::decode(&head);
    let mut head = Cursor::new(&head);
    let counts = match format {
        Format::Off => {
            off::Header::parse(&mut head).map(|it| (it.vertices.into(), it.faces.into()))
        }
        Format::Ply => ply::Header::parse(&mut head)
            .map(|it| (it.count(ply::Kind::Vertex), it.count(ply::Kind::Face))),
        _ => return Ok(()),
    };
    match counts {
        Ok((vertices, faces)) if vertices + faces <= length as u64 => check_limits(vertices, faces),
        _ => Ok(()),
    }
}

/// An OBJ has no header, but each of these lines is at least a triangle. Little memory is needed.
fn count_face_lines(path: &Path, length: usize) -> io::Result<u64> {
    let count = |bytes: &mut Vec<u8>, start: usize| {
        // Two bytes more complete a match that starts in this block.
        bytes.resize((BLOCK + 2).min(length - start), 0);
        disk::read_at(path, start, bytes)?;
        let triples = bytes.iter().zip(bytes.iter().skip(1)).zip(bytes.iter().skip(2));
        let matches = triples.map(|((&a, &b), &c)| (a == b'\n') & (b == b'f') & (c == b' '));
        Ok(u64::from(matches.map(u32::from).sum::<u32>()))
    };
    (0..length).into_par_iter().step_by(BLOCK).map_init(Vec::new, count).sum()
}

/// The length of a file that is fit to be read whole.
fn length_of(path: &Path) -> Result<usize, Defect> {
    let length = disk::length(path)?;
    if length > MAX_FILE_BYTES {
        let size = indicatif::HumanBytes(length);
        let cause =
            format!("it holds {size}, past the limit of 2 GiB; split the mesh or simplify it");
        return Err(Defect::new(cause));
    }
    Ok(length as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_read_as_their_name_says_with_no_file_on_the_disk() {
        let read =
            |name| read_bytes(Path::new(name), b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", &|_| {});
        assert_eq!(read("absent.obj").unwrap().mesh.faces.get(0), [0, 1, 2]);
        assert!(read("absent.doc").unwrap_err().to_string().starts_with("absent.doc: its name"));
    }

    #[test]
    fn face_lines_are_counted_once_wherever_the_blocks_meet() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for lead in BLOCK - 4..=BLOCK {
            let text = "#".repeat(lead) + "\nf 1 2 3\nfo\nv 0 0 0\r\nf 3 2 1";
            std::fs::write(&file, &text).unwrap();
            assert_eq!(count_face_lines(file.path(), text.len()).unwrap(), 2);
        }
    }
}
