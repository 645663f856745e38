//! Reads and writes mesh files. `docs/mesh-files.md` says what each format keeps.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{
    Arrangement, Arrays, Format, Layout, Loaded, Primitive, ReadError, is_printout, linked, read,
    read_bytes, read_text,
};
pub use write::{Contents, Head, Output, Part, Png};

fn lowercase_extension(path: &std::path::Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// [`Faces::offsets`](crate::mesh::Faces::offsets) for faces with these numbers of corners.
fn offsets_of(sizes: impl IntoIterator<Item = u32>) -> crate::mesh::Shared<u32> {
    let ends = sizes.into_iter().scan(0, |end, size| {
        *end += size;
        Some(*end)
    });
    std::sync::Arc::new(std::iter::once(0).chain(ends).collect())
}
