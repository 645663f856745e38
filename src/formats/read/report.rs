//! What a reader tells its caller besides the mesh: errors, warnings and progress.

use std::io;
use std::path::{Path, PathBuf};

use super::spelling::quoted;
use super::{Arrangement, Loaded};
use crate::mesh::{Mesh, NO_INDEX};
use crate::platform::parallel;
use crate::texture::Source;
use crate::words::{counted, grouped};

pub const MAX_TRIANGLES: u64 = 50_000_000;
const MAX_VERTICES: u64 = 3 * MAX_TRIANGLES;

/// Shown as `teapot.obj:41: the cause; what would work`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// The cause of an error or a warning, and its line if it has one.
#[derive(Clone, Debug)]
pub struct Defect(Box<(Option<u32>, String)>);

impl Defect {
    pub fn new(cause: impl Into<String>) -> Self {
        Self::on(None, cause)
    }

    pub fn on(line: impl Into<Option<u32>>, cause: impl Into<String>) -> Self {
        Self(Box::new((line.into(), cause.into())))
    }

    pub fn cause(&self) -> &str {
        &self.0.1
    }

    /// The same cause, with other advice after it.
    pub fn advising(self, advice: &str) -> Self {
        let cause = self.cause().split_once("; ").map_or(self.cause(), |(cause, _)| cause);
        Self::on(self.0.0, format!("{cause}; {advice}"))
    }

    pub fn into_error(self, file: &str) -> ReadError {
        ReadError(self.in_file(file))
    }

    pub fn in_file(&self, file: &str) -> String {
        // A terminal would obey the control characters of quoted text.
        let cause = self.cause().replace(char::is_control, "\u{fffd}");
        match self.0.0 {
            Some(line) => format!("{file}:{line}: {cause}"),
            None => format!("{file}: {cause}"),
        }
    }
}

impl From<io::Error> for Defect {
    fn from(error: io::Error) -> Self {
        Self::new(match error.kind() {
            io::ErrorKind::NotFound => error.to_string(),
            io::ErrorKind::UnexpectedEof => "it changed while it was read; try again".into(),
            _ => format!("it cannot be read: {error}"),
        })
    }
}

/// One kind of trouble that may come up on many lines.
#[derive(Default)]
pub struct Repeated {
    first: Option<Defect>,
    count: usize,
}

impl Repeated {
    pub fn note(&mut self, problem: impl FnOnce() -> Defect) {
        self.first.get_or_insert_with(problem);
        self.count += 1;
    }
}

/// Joins what the blocks of a file found, in their order.
impl FromIterator<Self> for Repeated {
    fn from_iter<Blocks: IntoIterator<Item = Self>>(blocks: Blocks) -> Self {
        blocks.into_iter().fold(Self::default(), |earlier, later| Self {
            first: earlier.first.or(later.first),
            count: earlier.count + later.count,
        })
    }
}

pub fn check_limits(vertices: u64, triangles: u64) -> Result<(), Defect> {
    let (limit, what) = if triangles > MAX_TRIANGLES {
        (MAX_TRIANGLES, "triangles")
    } else if vertices > MAX_VERTICES {
        (MAX_VERTICES, "vertices")
    } else {
        return Ok(());
    };
    Err(Defect::new(format!(
        "it counts more {what} than the limit of {} million; split the mesh or simplify it",
        limit / 1_000_000
    )))
}

/// One file being read.
pub struct Reading<'a> {
    name: String,
    /// Where the files that it names are looked for. Pasted text has no folder.
    pub folder: Option<&'a Path>,
    pub progress: &'a (dyn Fn(f32) + Sync),
    warnings: Vec<String>,
    pub companions: Vec<PathBuf>,
    /// What the settings say of printed buffers.
    pub arrangement: Arrangement,
    /// The arrangements to choose from, where printed buffers leave theirs unclear.
    pub offers: Vec<Arrangement>,
}

impl<'a> Reading<'a> {
    pub fn new(name: String, folder: Option<&'a Path>, progress: &'a (dyn Fn(f32) + Sync)) -> Self {
        Self {
            name,
            folder,
            progress,
            warnings: Vec::new(),
            companions: Vec::new(),
            arrangement: Arrangement::default(),
            offers: Vec::new(),
        }
    }

    /// A picture inside the file, which calls it `name`.
    pub fn embedded(&self, name: &str, bytes: Vec<u8>) -> Source {
        Source::embedded(format!("{} in {}", quoted(name.as_bytes()), self.name), bytes)
    }

    pub fn warn(&mut self, problem: Defect) {
        self.warnings.push(problem.in_file(&self.name));
    }

    pub fn warn_once(&mut self, repeated: Repeated) {
        let Some(mut problem) = repeated.first else { return };
        if repeated.count > 1 {
            problem.0.1 += &format!(" (and {} more like it)", grouped(repeated.count - 1));
        }
        self.warn(problem);
    }

    pub fn finish(mut self, mesh: Result<Mesh, Defect>) -> Result<Loaded, ReadError> {
        let mut mesh = mesh.map_err(|problem| problem.into_error(&self.name))?;
        if mesh.positions.is_empty() {
            let cause = "it holds no vertices; check that it is a mesh file, and was saved whole";
            return Err(Defect::new(cause).into_error(&self.name));
        }
        let (indices, positions) = parallel::join(|| bad_indices(&mesh), || bad_positions(&mesh));
        for problem in [indices, positions].into_iter().flatten() {
            self.warn(problem);
        }
        (self.progress)(1.0);
        mesh.provenance.file = Some(self.name);
        Ok(Loaded { mesh, warnings: self.warnings, companions: self.companions })
    }
}

pub fn line_of_face(mesh: &Mesh, face: usize) -> Option<u32> {
    Some(mesh.provenance.face_lines.as_ref()?[face])
}

fn bad_indices(mesh: &Mesh) -> Option<Defect> {
    const LINES_NAMED: usize = 5;
    let vertices = mesh.positions.len() as u32;
    mesh.faces.corners.iter().copied().max().filter(|&largest| largest >= vertices)?;
    let mut bad = (0..mesh.faces.len())
        .filter_map(|face| Some((face, *mesh.faces.get(face).iter().find(|&&i| i >= vertices)?)));
    let (face, index) = bad.next()?;
    let (first, line) = (mesh.provenance.first_index, line_of_face(mesh, face));
    let index = match index {
        NO_INDEX => "an index".to_owned(),
        index => format!("index {}", index + first),
    };
    let face = line.map_or(format!("face {face}"), |_| "the face".to_owned());
    let last = vertices - 1 + first;
    let mut cause = format!(
        "{index} is out of range, as the vertices are numbered {first} to {last}; {face} is left out"
    );
    let others = bad.clone().count();
    if others > 0 {
        cause += &format!(", with {}", counted(others, "other", "others"));
        let lines = bad.take(LINES_NAMED).filter_map(|(face, _)| line_of_face(mesh, face));
        let mut lines: Vec<_> = lines.map(|line| format!("line {line}")).collect();
        lines.dedup();
        if !lines.is_empty() {
            let more = if others > LINES_NAMED { ", …" } else { "" };
            cause += &format!(" ({}{more})", lines.join(", "));
        }
    }
    Some(Defect::on(line, cause))
}

fn bad_positions(mesh: &Mesh) -> Option<Defect> {
    let vertices = 0..mesh.positions.len() as u32;
    let mut bad = vertices.filter(|&vertex| !mesh.positions.get(vertex).is_finite());
    let first = bad.next()? + mesh.provenance.first_index;
    Some(Defect::new(format!(
        "{} no finite position, starting with vertex {first}; look for a division by zero",
        counted(bad.count() + 1, "vertex has", "vertices have")
    )))
}
