//! Lists what a folder or a zip file holds, and tells the mesh files from the rest.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use crate::document::{CodeKind, LARGEST_CODE_FILE};
use crate::formats::{Format, read_text};
use crate::order::Order;
use crate::platform::unicode::nfc;
use crate::platform::{Mount, Stored, disk, folders};
use crate::words::grouped;

/// What one student's zip files may hold in all: the bytes of their meshes and of the zip files in
/// them, the number of files, and the depth of zip files in zip files.
const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 200_000;
const DEEPEST: usize = 4;

/// How a compiler's `.obj` starts: COFF for four processors, big COFF, ELF and LLVM.
const OBJECT_CODE: [&[u8]; 7] = [
    b"\x64\x86",
    b"\x4c\x01",
    b"\x64\xaa",
    b"\xc4\x01",
    b"\0\0\xff\xff",
    b"\x7fELF",
    b"BC\xc0\xde",
];

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its names.
    pub path: String,
    pub stored: Stored,
    /// Other paths that it answers to, since a download renames files.
    pub aliases: Vec<String>,
}

impl Entry {
    /// Of what a system or version control put there, only the folder that it is in is kept.
    pub fn new(path: &str, stored: Stored) -> Option<Self> {
        let names = path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "." | ".."));
        let names: Vec<_> = names.collect();
        let is_litter = |name: &&str| {
            name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(name)
        };
        let (names, stored) = match names.iter().position(is_litter) {
            Some(litter) => (&names[..litter], Stored::Folder),
            None => (&names[..], stored),
        };
        let path = nfc(&names.join("/"));
        (!names.is_empty()).then_some(Self { path, stored, aliases: Vec::new() })
    }

    /// The first name of its path, and the rest.
    pub fn split(&self) -> (&str, &str) {
        self.path.split_once('/').unwrap_or((&self.path, ""))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.stored, Stored::Folder)
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder() && is_zip(self.path.as_ref())
    }

    /// One of those that are not opened.
    pub fn is_other_archive(&self) -> bool {
        let kinds = ["rar", "7z", "tar", "gz", "tgz", "xz", "bz2"];
        kinds.iter().any(|kind| disk::has_extension(self.path.as_ref(), kind))
    }

    /// It could not be looked into, so it may hold a mesh.
    pub fn is_closed(&self) -> bool {
        matches!(self.stored, Stored::Refused(_))
            && (self.is_zip() || Path::new(&self.path).extension().is_none())
    }

    /// It is a student's, even where it lies loose in a download.
    pub fn is_work(&self) -> bool {
        self.is_mesh() || self.is_hand_in()
    }

    /// A broken mesh is one, but a README and a compiler's `.obj` are not.
    pub fn is_mesh(&self) -> bool {
        let start = |most| self.stored.read_start(most).ok();
        match Format::of_path(self.path.as_ref()).filter(|_| !self.is_folder()) {
            Some(Format::Text) if disk::has_extension(self.path.as_ref(), "json") => {
                start(1 << 20).is_none_or(|start| names_positions(&start) && !is_prose(&start))
            }
            Some(Format::Text) => !start(1 << 16).is_some_and(|start| is_prose(&start)),
            Some(Format::Obj) => {
                !start(4).is_some_and(|start| OBJECT_CODE.iter().any(|it| start.starts_with(it)))
            }
            format => format.is_some(),
        }
    }

    pub fn is_script(&self) -> bool {
        !self.is_folder() && CodeKind::of_path(self.path.as_ref()) == Some(CodeKind::Loop)
    }

    /// A script that fills `positions`, and is no library and no part of a page or of a program.
    pub fn is_loop(&self) -> bool {
        self.is_script()
            && !self.path.to_lowercase().ends_with(".min.js")
            && self.stored.length().is_ok_and(|length| length <= LARGEST_CODE_FILE)
            && self.stored.read_start(usize::MAX).is_ok_and(|it| stands_alone(&disk::decode(&it)))
    }
}

/// Whether a script names `positions`, and nothing that only a page or a module has. What follows
/// `//` is prose.
fn stands_alone(script: &str) -> bool {
    const FOREIGN: &str =
        "document window THREE BABYLON gl require import export exports module process";
    let lines = script.lines().filter(|line| !line.trim_start().starts_with(['*', '/']));
    let code = lines.filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.clone().any(|word| word == "positions")
        && !words.into_iter().any(|word| FOREIGN.split(' ').any(|foreign| foreign == word))
}

/// A README.txt or a CMakeLists.txt has few numbers, and a mesh, even a broken one, has many.
fn is_prose(start: &[u8]) -> bool {
    let text = disk::decode(start);
    let count = |kind: fn(&char) -> bool| text.chars().filter(kind).count();
    5 * count(char::is_ascii_digit) < count(char::is_ascii_alphabetic)
        && read_text("", &text).is_err()
}

/// A project's own JSON, such as a lock file, may have many numbers too.
fn names_positions(start: &[u8]) -> bool {
    let text = disk::decode(start).to_lowercase();
    ["position", "posbuf", "vertices", "vertex", "verts"].iter().any(|name| text.contains(name))
}

pub fn is_zip(path: &Path) -> bool {
    disk::has_extension(path, "zip")
}

/// Whether it is a folder or a zip file.
pub fn holds_files(path: &Path) -> bool {
    folders::is_folder(path) || is_zip(path)
}

/// What is in and under a folder or a zip file, in order of name.
pub fn list(path: &Path) -> Result<Vec<Entry>> {
    if folders::is_folder(path) {
        return Ok(entries_of("", folders::walk(path)));
    }
    let listed = Stored::OnDisk(path.to_owned()).unzip();
    Ok(entries_of("", listed.with_context(|| format!("cannot read {}", path.display()))?))
}

/// These files and folders themselves, with what is in the folders.
pub fn gather<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Vec<Entry> {
    let gathered = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !folders::is_folder(path) {
            return Vec::from_iter(Entry::new(&name, Stored::OnDisk(path.to_owned())));
        }
        entries_of(&name, folders::walk(path))
    };
    paths.into_iter().flat_map(gathered).collect()
}

pub fn entries_of(folder: &str, listed: Vec<(String, Stored)>) -> Vec<Entry> {
    let entry = |(path, stored): (String, _)| Entry::new(&format!("{folder}/{path}"), stored);
    let mut entries: Vec<_> = listed.into_iter().filter_map(entry).collect();
    entries.order_by(|a, b| a.path.split('/').cmp(b.path.split('/')));
    entries
}

/// The files among these, with each zip file as a folder. One that is damaged or past a limit
/// stays, and is [closed](Entry::is_closed).
pub fn unzip(entries: &[Entry]) -> Vec<Entry> {
    Unpacked::default().expand(entries.to_vec(), 0)
}

#[derive(Clone, Copy, Default)]
struct Unpacked {
    bytes: u64,
    files: usize,
}

impl Unpacked {
    fn expand(&mut self, entries: Vec<Entry>, depth: usize) -> Vec<Entry> {
        let mut files = Vec::new();
        for entry in entries.into_iter().filter(|entry| !entry.is_folder()) {
            match entry.is_zip().then(|| self.open(&entry, depth)) {
                None => files.push(entry),
                Some(Ok(inner)) => files.extend(self.expand(inner, depth + 1)),
                Some(Err(cause)) => {
                    files.push(Entry { stored: Stored::Refused(cause.to_string()), ..entry })
                }
            }
        }
        files
    }

    fn open(&mut self, zip: &Entry, depth: usize) -> io::Result<Vec<Entry>> {
        let past = |limit: &str| Err(io::Error::other(format!("it is past the limit of {limit}")));
        if depth == DEEPEST {
            return past(&format!("{DEEPEST} zip files inside each other"));
        }
        let inner = entries_of(&zip.path, zip.stored.unzip()?);
        let is_read = |it: &&Entry| it.is_zip() || Format::of_path(it.path.as_ref()).is_some();
        // A file that is past the limit by itself is refused by itself.
        let lengths = inner.iter().filter(is_read).filter_map(|it| it.stored.length().ok());
        let all =
            Self { bytes: self.bytes + lengths.sum::<u64>(), files: self.files + inner.len() };
        if all.bytes > MOST_BYTES {
            return past("1 GiB of meshes and zip files once it is unpacked");
        }
        if all.files > MOST_FILES {
            return past(&format!("{} files; leave out the build folders", grouped(MOST_FILES)));
        }
        *self = all;
        Ok(inner)
    }
}

/// Makes these files readable. They reach each other, and nothing else.
pub fn mount(files: &[Entry], shown_as: String) -> Mount {
    let aliases = files.iter().flat_map(|file| file.aliases.iter().map(move |path| (path, file)));
    let all = aliases.chain(files.iter().map(|file| (&file.path, file)));
    Mount::new(all.map(|(path, file)| (path.clone(), file.stored.clone())).collect(), shown_as)
}
