//! The folders of the file system in memory, and the browser's file chooser.

use std::path::{Path, PathBuf};

use super::host;
use super::storage::OF_USER;
use crate::platform::{Stored, mounts};

const OF_LINKS: &str = "/linked";

pub fn home() -> Option<PathBuf> {
    None
}

pub fn of_preferences() -> Option<PathBuf> {
    Some("/preferences".into())
}

pub fn of_unsaved_work() -> Option<PathBuf> {
    Some("/unsaved".into())
}

pub fn of_running_shaders() -> Option<PathBuf> {
    Some("/running".into())
}

pub fn of_answers() -> Option<PathBuf> {
    Some("/answers".into())
}

pub fn of_linked_files() -> Option<PathBuf> {
    Some(OF_LINKS.into())
}

/// The user never sees the folder that each handful of files is given.
pub fn as_shown(message: &str) -> String {
    [OF_USER, OF_LINKS].into_iter().fold(mounts::as_shown(message), |message, all| {
        let all = format!("{all}/");
        let mut pieces = message.split(&all);
        let first = pieces.next().unwrap_or_default();
        let names = pieces.map(|piece| piece.split_once('/').map_or(piece, |(_, name)| name));
        [first].into_iter().chain(names).collect()
    })
}

/// It offers every file: a mesh needs its companions, and phones know few extensions.
pub fn choose_file(_title: &str, _extensions: &[&str], _new_name: Option<String>) -> Option<PathBuf> {
    host::choose_files();
    None
}

/// A folder that is dropped on the page arrives as its files, and has no path.
pub fn is_folder(_: &Path) -> bool {
    false
}

pub fn walk(_: &Path) -> Vec<(String, Stored)> {
    Vec::new()
}

pub fn choose_folder() -> Option<PathBuf> {
    None
}
