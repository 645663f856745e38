//! The user's own folders, and the system's dialog for choosing a file.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::platform::{Stored, mounts};

pub use dirs::home_dir as home;

/// `dirs` heeds the variable only on Linux, and tests need folders of their own on every system.
fn own_folder(variable: &str, usual: fn() -> Option<PathBuf>) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
    Some(named.or_else(usual)?.join("chalkmesh"))
}

fn of_data() -> Option<PathBuf> {
    own_folder("XDG_DATA_HOME", dirs::data_dir)
}

pub fn of_preferences() -> Option<PathBuf> {
    own_folder("XDG_CONFIG_HOME", dirs::config_dir)
}

pub fn of_unsaved_work() -> Option<PathBuf> {
    Some(of_data()?.join("unsaved"))
}

/// Where a shader is marked while it first runs.
pub fn of_running_shaders() -> Option<PathBuf> {
    Some(of_data()?.join("running"))
}

pub fn of_answers() -> Option<PathBuf> {
    Some(of_data()?.join("answers"))
}

/// Where the files that come in links are kept, so that drafts and saved scenes can name them.
pub fn of_linked_files() -> Option<PathBuf> {
    Some(of_data()?.join("linked"))
}

/// A message with the paths in it as the user knows them.
pub fn as_shown(message: &str) -> String {
    mounts::as_shown(message)
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// A folder, and what is in and under it, by its path from there. It follows no link, and enters no hidden
/// folder.
pub fn walk(folder: &Path) -> Vec<(String, Stored)> {
    let name = |path: &Path| {
        let names = path.strip_prefix(folder).unwrap_or(path).iter();
        // Two names in an old code page must stay different.
        let name = |name: &[u8]| match std::str::from_utf8(name) {
            Ok(name) => name.to_owned(),
            Err(_) => encoding_rs::WINDOWS_1252.decode(name).0.into_owned(),
        };
        names.map(|it| name(it.as_encoded_bytes())).collect::<Vec<_>>().join("/")
    };
    let is_visible =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let listed = |found: Result<DirEntry, walkdir::Error>| match found {
        Ok(it) if it.file_type().is_dir() => Some((name(it.path()), Stored::Folder)),
        Ok(it) if it.file_type().is_file() => Some((name(it.path()), Stored::OnDisk(it.into_path()))),
        Ok(it) => Some((name(it.path()), Stored::Link(Some(it.into_path())))),
        Err(error) => Some((name(error.path()?), Stored::Refused(error.io_error()?.to_string()))),
    };
    WalkDir::new(folder).into_iter().filter_entry(is_visible).filter_map(listed).collect()
}

pub fn choose_folder() -> Option<PathBuf> {
    rfd::FileDialog::new().pick_folder()
}

/// Asks for a file to open, or with `new_name` for one to save. `None` if it was cancelled, and in a
/// browser, where the answer comes later.
pub fn choose_file(title: &str, extensions: &[&str], new_name: Option<String>) -> Option<PathBuf> {
    let patterns: Vec<_> = extensions.iter().map(|it| in_any_case(it)).collect();
    let dialog = rfd::FileDialog::new().add_filter(title, &patterns);
    match new_name {
        Some(name) => dialog.set_file_name(name).save_file(),
        None => dialog.pick_file(),
    }
}

/// The choosers of Windows and macOS ignore case. The others match a glob, which does not.
fn in_any_case(extension: &str) -> String {
    if cfg!(any(windows, target_os = "macos")) {
        return extension.to_owned();
    }
    let either = |letter: char| match letter.to_ascii_uppercase() {
        capital if capital == letter => letter.to_string(),
        capital => format!("[{letter}{capital}]"),
    };
    extension.chars().map(either).collect()
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_filter_takes_capitals_too() {
    assert_eq!(["stl", "3mf"].map(in_any_case), ["[sS][tT][lL]", "3[mM][fF]"]);
}
