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

/// The engine that runs loops is a part of the desktop's program.
pub fn fetch_engine() -> io::Result<()> {
    Ok(())
}

/// The site's `index.html`, its program and its engine, from the folder `web` beside the running
/// program, or among the resources of its app bundle.
pub fn files() -> io::Result<(String, [Vec<u8>; 2])> {
    let program = disk::resolved(&std::env::current_exe()?);
    let folder = match program.parent().filter(|it| it.ends_with("Contents/MacOS")) {
        Some(in_bundle) => in_bundle.with_file_name("Resources").join("web"),
        None => program.with_file_name("web"),
    };
    let [programs, engines] = ["program-", "engine-"].map(|start| {
        let is_it = |name: &str| name.starts_with(start) && name.ends_with(".bin");
        Vec::from_iter(disk::list(&folder).filter(|name| name.to_str().is_some_and(is_it)))
    });
    let html = disk::read(&folder.join("index.html"));
    let (Ok(html), [program], [engine]) = (html, &programs[..], &engines[..]) else {
        return Err(io::Error::other(format!(
            "a web page needs the browser's program, which is not in {}; build it with scripts/web, or keep the folder `web` of a release beside the program",
            folder.display()
        )));
    };
    let [program, engine] = [program, engine].map(|name| disk::read(&folder.join(name)));
    Ok((disk::decode(&html).into_owned(), [program?, engine?]))
}
