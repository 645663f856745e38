//! Finds the files that a mesh file names. They travel without the folders of the machine that
//! made them, and most come from systems that ignore the case of a name.

use std::path::{Path, PathBuf};

use super::linked;
use super::report::{Defect, Repeated};
use super::spelling::quoted;
use crate::platform::unicode::nfc;
use crate::platform::{disk, mounts, network};
use crate::texture::Source;

/// How many of a path's last names are tried under the mesh file's folder.
const MOST_NAMES: usize = 4;

/// The picture that `line` of a mesh file calls for.
pub fn find_texture(
    folder: Option<&Path>,
    name: &str,
    line: impl Into<Option<u32>>,
    missing: &mut Repeated,
) -> Option<Source> {
    let in_textures = || find_under(&entry(folder?, "textures")?, name);
    let path = find(folder, name).or_else(in_textures);
    if path.is_none() {
        let name = quoted(name.as_bytes());
        missing.note(|| {
            Defect::on(line, format!("the texture {name} is missing; put it beside this file"))
        });
    }
    path.map(Source::File)
}

/// Where the name says, or else under `folder`.
pub fn find(folder: Option<&Path>, name: &str) -> Option<PathBuf> {
    let (folder, whole) = (folder?, with_slashes(name));
    if linked::pack_around(folder).is_some() {
        return find_under(folder, name);
    }
    let as_named = Some(whole).filter(|name| !is_remote(name)).map(|name| folder.join(name));
    let above = || follow(folder, &names(&with_slashes(name)).collect::<Vec<_>>());
    as_named
        .filter(|path| mounts::around(path) == mounts::around(folder) && disk::length(path).is_ok())
        .or_else(|| find_under(folder, name))
        .or_else(above)
}

/// Where a file that was not found would be.
pub fn expected(folder: &Path, name: &str) -> PathBuf {
    let is_packed = linked::pack_around(folder).or(mounts::around(folder)).is_some();
    match is_packed || is_remote(name) {
        true => folder.join(linked::plain_name(name)),
        false => folder.join(name),
    }
}

fn is_remote(name: &str) -> bool {
    network::host_of(name.as_ref()).is_some()
}

/// The file under `folder` whose path is the longest ending of `name`.
pub fn find_under(folder: &Path, name: &str) -> Option<PathBuf> {
    let whole = with_slashes(name);
    let names: Vec<_> = names(&whole).collect();
    if let Some(pack) = linked::pack_around(folder) {
        return linked::find(&pack, folder, &names);
    }
    let below = names.rsplit(|name| *name == "..").next()?;
    let shorter = below.len().saturating_sub(MOST_NAMES).max(1)..below.len();
    [0].into_iter().chain(shorter).find_map(|first| follow(folder, &below[first..]))
}

fn with_slashes(name: &str) -> String {
    name.trim_matches('"').replace('\\', "/")
}

/// The folders and the file of a path, without its drive.
fn names(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', ':']).filter(|name| !matches!(*name, "" | "."))
}

fn follow(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    let path = names.iter().try_fold(folder.to_owned(), |folder, name| entry(&folder, name))?;
    disk::length(&path).is_ok().then_some(path)
}

/// What a folder holds under this name, or under one that differs in case or in how its accents
/// are composed.
fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    let folded = |name: &str| nfc(name).to_lowercase();
    Some(folder.join(name)).filter(|path| disk::exists(path)).or_else(|| {
        let wanted = folded(name);
        let names = disk::list(folder);
        Some(folder.join(names.filter(|name| folded(&name.to_string_lossy()) == wanted).min()?))
    })
}
