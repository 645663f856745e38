//! The program as a web site.

use std::io;

use crate::platform::disk;

/// Where the running program is served from. The desktop's is served from nowhere.
pub fn address() -> Option<String> {
    None
}

/// Whether the page around the program takes a link, to try it before it is opened.
pub fn follow(_address: &str) -> bool {
    false
}

/// The site's `index.html` and its program, from the folder `web` beside the running program, or
/// among the resources of its app bundle.
pub fn files() -> io::Result<(String, Vec<u8>)> {
    let program = disk::resolved(&std::env::current_exe()?);
    let folder = match program.parent().filter(|it| it.ends_with("Contents/MacOS")) {
        Some(in_bundle) => in_bundle.with_file_name("Resources").join("web"),
        None => program.with_file_name("web"),
    };
    let programs: Vec<_> = disk::list(&folder)
        .filter(|it| {
            it.to_str().is_some_and(|it| it.starts_with("program-") && it.ends_with(".bin"))
        })
        .collect();
    let (Ok(html), [program]) = (disk::read(&folder.join("index.html")), &programs[..]) else {
        return Err(io::Error::other(format!(
            "a web page needs the browser's program, which is not in {}; build it with scripts/web, or keep the folder `web` of a release beside the program",
            folder.display()
        )));
    };
    Ok((disk::decode(&html).into_owned(), disk::read(&folder.join(program))?))
}
