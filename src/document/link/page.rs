//! One HTML file that holds the program and a link.

use std::io::{self, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Error, Opened, Shared, open, pack};
use crate::platform::{disk, site};

pub const EXTENSIONS: &[&str] = &["html", "htm"];

/// Where the site's own page has room for what a saved one carries.
const MARKER: &str = "<!--carried-->";
const PROGRAM_TAG: &str = r#"<script type="text/plain" id="program">"#;
const ENGINE_TAG: &str = r#"<script type="text/plain" id="engine">"#;
const LINK_TAG: &str = r#"<script type="text/plain" id="link">"#;
const END_TAG: &str = "</script>";

pub fn is_page(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| disk::has_extension(path, extension))
}

pub fn save(shared: &Shared, path: &Path) -> io::Result<()> {
    let (html, modules) = site::files()?;
    let unfit = || io::Error::other("the site is of another version; build it with scripts/web");
    let (before, after) = html.split_once(MARKER).ok_or_else(unfit)?;
    let link = shared.link_of_any_length().map_err(io::Error::other)?;
    let [program, engine] = modules.map(|bytes| STANDARD.encode(bytes));
    let carried = [(PROGRAM_TAG, &program), (ENGINE_TAG, &engine), (LINK_TAG, &link)];
    let carried = carried.map(|(tag, text)| [tag, text, END_TAG]);
    let parts = [&[before], carried.as_flattened(), &[after]].concat();
    disk::replace(path, |out| {
        parts.iter().try_for_each(|part| Write::write_all(out, part.as_bytes()))
    })
}

pub fn read(path: &Path) -> Result<Opened, Error> {
    let refusal = |cause: &dyn ToString| Error::File(cause.to_string());
    if disk::length(path).map_err(|cause| refusal(&cause))? > 2 * pack::MOST_BYTES {
        return Err(Error::PastLimit("64 MB"));
    }
    let bytes = disk::read(path).map_err(|cause| refusal(&cause))?;
    let html = disk::decode(&bytes);
    match html.rsplit_once(LINK_TAG).and_then(|(_, rest)| rest.split_once(END_TAG)) {
        Some((link, _)) => open(link),
        None if html.contains(PROGRAM_TAG) => {
            Err(refusal(&"this page is cut short; copy it again"))
        }
        None => Err(refusal(&"this page was not saved by Chalkmesh, so it holds no scene")),
    }
}
