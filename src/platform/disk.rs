//! Reads text and replaces files, the same way everywhere.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::parallel::*;

use super::Stored;
use super::mounts::Place;
use super::stored::Seekable;
use super::system::storage;
pub use super::system::storage::*;
pub use super::system::unicode::decode;

/// What one thread reads at a time.
pub const BLOCK: usize = 2 << 20;

/// Like [`decode`], but bytes that are not UTF-8 stay as they are, so that two names in an old code
/// page stay different.
pub fn decode_marked(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => bytes[mark..].into(),
        Some(_) => decode(bytes).into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// Whether a path ends in this extension, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

// These add the files of mounts to the system's own.

pub fn length(path: &Path) -> io::Result<u64> {
    Place::of(path).map_or_else(|| storage::length(path), |place| place.file()?.length())
}

pub fn exists(path: &Path) -> bool {
    Place::of(path).map_or_else(|| storage::exists(path), |place| place.exists())
}

/// The names in a folder, or none if it cannot be read.
pub fn list(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    Place::of(folder).map_or_else(|| storage::list(folder).collect(), |it| it.list()).into_iter()
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    Place::of(path).map_or_else(|| storage::read(path), |it| it.file()?.read_start(usize::MAX))
}

/// For a file whose header may be all that is wanted.
pub fn open(path: &Path) -> io::Result<Box<dyn Seekable>> {
    Place::of(path).map_or_else(|| Stored::OnDisk(path.to_owned()).open(), |it| it.file()?.open())
}

pub fn stamp(path: &Path) -> Stamp {
    let Some(place) = Place::of(path) else { return storage::stamp(path) };
    match place.file().ok()? {
        Stored::OnDisk(path) => storage::stamp(path),
        other => Some((Duration::ZERO, other.length().ok()?)),
    }
}

/// At most this many bytes. It reads on every core, because filling fresh memory costs a third as
/// much as parsing it.
pub fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    if let Some(place) = Place::of(path) {
        return place.file()?.read_start(most);
    }
    let mut bytes = vec![0; most.min(length(path)? as usize)];
    let read = |(block, bytes): (usize, &mut [u8])| read_at(path, block * BLOCK, bytes);
    bytes.par_chunks_mut(BLOCK).enumerate().try_for_each(read)?;
    Ok(bytes)
}

/// Changes when a file does. `None` while it does not exist.
/// Its time is counted from 1970.
pub type Stamp = Option<(Duration, u64)>;

/// Where a path leads, through any links. One that leads nowhere stays as it is.
pub fn resolved(path: &Path) -> PathBuf {
    canonicalize(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// Whether a file is under a folder, once links are followed.
pub fn is_under(file: &Path, folder: &Path) -> bool {
    resolved(file).starts_with(resolved(folder))
}

/// Writes a file whole or not at all. A failure leaves the old file as it was, and names the path.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    Replacement::prepare(path, write)?.commit()
}
