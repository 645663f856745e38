//! A folder or a zip file stands for the mesh files and the loops in and under it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::class::Only;
use crate::class::files::{self, Entry};
use crate::cli::warn;
use crate::platform::{Mount, Stored, disk};
use crate::words::some_of;

/// Of the files passed over in one subfolder, which may be a build's thousands.
const MOST_NAMED: usize = 20;

#[derive(Default)]
pub struct Sources {
    pub paths: Vec<PathBuf>,
    /// What makes the files in zip files readable.
    mounts: Vec<Mount>,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Meshes,
    HandIns,
}

pub fn expand(sources: &[PathBuf], only: &[Only], wanted: Wanted) -> Sources {
    let mut expanded = Sources::default();
    for source in sources {
        let before = expanded.paths.len();
        if is_folder(source) {
            expanded.add(source, only, wanted);
        }
        // An empty folder is reported in its turn.
        expanded.paths.extend((expanded.paths.len() == before).then(|| source.clone()));
    }
    expanded
}

/// What `*` and `?` in a path match, in any case, or else the path itself.
pub fn matching(source: PathBuf) -> Vec<PathBuf> {
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    // Brackets are common in names, and no wildcards on Windows.
    let pattern = source.to_str().filter(|it| it.contains(['*', '?']));
    let found = pattern.and_then(|it| glob::glob_with(&it.replace('[', "[[]"), options).ok());
    let found: Vec<_> = found.into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![source] } else { found }
}

/// A zip file is one. A built-in name never is, even where a folder has that name.
pub fn is_folder(source: &Path) -> bool {
    files::holds_files(source)
        && crate::document::catalogue::names().all(|name| source.as_os_str() != name)
}

/// Where there are mesh files. Beside one, a script is what wrote it or what shows it.
struct Meshes {
    /// The subfolders that have any, with an empty name for the folder itself.
    holders: BTreeSet<String>,
    /// How many names of each path are those of the folder.
    depth: usize,
}

impl Meshes {
    fn among(files: &[Entry], only: &[Only], depth: usize) -> Self {
        let has_scripts = files.iter().any(Entry::is_script);
        let meshes = files.iter().filter(|it| has_scripts && Only::admit(only, it) && it.is_mesh());
        Self { holders: meshes.map(|it| subfolder(it, depth).to_owned()).collect(), depth }
    }

    fn are_beside(&self, file: &Entry) -> bool {
        self.holders.contains(subfolder(file, self.depth))
    }
}

fn subfolder(file: &Entry, depth: usize) -> &str {
    let mut names = file.path.split('/').skip(depth);
    names.next().filter(|_| names.next().is_some()).unwrap_or_default()
}

impl Sources {
    fn add(&mut self, source: &Path, only: &[Only], wanted: Wanted) {
        let (folder, entries) = match source.is_dir() {
            true => (source, files::list(source).unwrap_or_default()),
            false => (source.parent().unwrap_or(source), files::gather([source])),
        };
        let mut passed_over = BTreeMap::<String, Vec<String>>::new();
        let mut counts = |file: &Entry, among: &Meshes| {
            let is_wanted = match wanted {
                Wanted::HandIns => Only::admit(only, file) && file.is_hand_in(),
                Wanted::Meshes => {
                    Only::admit(only, file) && file.is_mesh()
                        || !among.are_beside(file) && Only::admit_loop(only, file)
                }
            };
            let counts = file.is_closed() || is_wanted;
            // A mesh file reads these when it names them.
            let is_companion =
                ["mtl", "bin"].iter().any(|it| disk::has_extension(file.path.as_ref(), it));
            if !counts && !is_companion {
                let (top, rest) = file.split();
                let (top, name) = if rest.is_empty() { ("", top) } else { (top, rest) };
                passed_over.entry(top.to_owned()).or_default().push(name.to_owned());
            }
            counts
        };
        let on_disk = Meshes::among(&entries, only, 0);
        for mut entry in entries.into_iter().filter(|entry| !entry.is_folder()) {
            if let Stored::Link(Some(path)) = &entry.stored
                && path.is_file()
            {
                entry.stored = Stored::OnDisk(path.clone());
            }
            match &entry.stored {
                Stored::OnDisk(path) if !entry.is_zip() => {
                    self.paths.extend(counts(&entry, &on_disk).then(|| path.clone()))
                }
                _ => {
                    let depth = entry.path.split('/').count();
                    let inner = files::unzip(&[entry]);
                    let zipped = Meshes::among(&inner, only, depth);
                    let mount = files::mount(&inner, folder.join("").display().to_string());
                    let meshes = inner.iter().filter(|file| counts(file, &zipped));
                    self.paths.extend(meshes.map(|file| mount.path_of(&file.path)));
                    self.mounts.push(mount);
                }
            }
        }
        for (top, names) in passed_over {
            let is_source = top.is_empty() || !source.is_dir();
            let names = some_of(&names, if is_source { 1000 } else { MOST_NAMED });
            let place = if is_source { source.to_owned() } else { source.join(top) };
            warn(format!("{}: passed over {names}", place.display()));
        }
    }
}
