//! The site that the program is running from.

use std::io::{self, Read};

use super::host;

pub fn address() -> Option<String> {
    host::site_address()
}

pub fn follow(address: &str) -> bool {
    host::follow_link(address);
    true
}

pub fn files() -> io::Result<(String, [Vec<u8>; 2])> {
    Ok((host::site_html(), [host::site_program(), engine()?]))
}

fn engine() -> io::Result<Vec<u8>> {
    host::site_engine().map_err(unfetched)
}

fn unfetched(error: js_sys::Error) -> io::Error {
    let cause = String::from(error.message());
    io::Error::other(format!("the engine for loops could not be fetched ({cause})"))
}

pub fn fetch_engine() -> io::Result<()> {
    if host::has_engine() {
        return Ok(());
    }
    let mut wasm = Vec::new();
    flate2::bufread::GzDecoder::new(&engine()?[..]).read_to_end(&mut wasm)?;
    host::compile_engine(&wasm).map_err(unfetched)
}

/// What the browser itself ran out of.
pub enum Trap {
    Stack,
    Memory,
}

pub fn run_engine(job: &[u8], mut is_overdue: impl FnMut() -> bool) -> Result<Vec<u8>, Trap> {
    // Browsers differ in what they call a full stack, but not in what they call an abort.
    let trap = |error: js_sys::Error| if error.name() == "RuntimeError" { Trap::Memory } else { Trap::Stack };
    host::run_engine(job, &mut is_overdue).map_err(trap)
}
