//! Tells Cargo of the embedded files, and gives the Windows program its stack, icon and manifest.

use std::path::Path;
use std::{env, fs, io};

fn main() {
    // Cargo cannot see which files `include_dir!` embeds.
    println!("cargo::rerun-if-changed=assets");
    if env::var("CARGO_CFG_WINDOWS").is_err() {
        return;
    }
    // The limits on nesting assume the main thread's 8 MiB of Linux and macOS. Windows gives it 1.
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
    let stack = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={stack}{}", 8 << 20);
    // They need a resource compiler, which is not worth failing an installation for.
    if let Err(error) = embed_resources() {
        println!("cargo::warning=the program will have no icon or manifest: {error}");
    }
}

fn embed_resources() -> io::Result<()> {
    let icon = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("icon.ico");
    fs::write(&icon, ico_of(&fs::read("assets/icon.png")?))?;
    winresource::WindowsResource::new()
        .set("ProductName", "Chalkmesh")
        .set("FileDescription", "Chalkmesh")
        .set_icon(&icon.to_string_lossy())
        .set_manifest(include_str!("assets/windows.manifest"))
        .compile_for("chalkmesh")
}

/// An icon file that holds one PNG, of up to 256 pixels a side.
fn ico_of(png: &[u8]) -> Vec<u8> {
    let (one_icon, one_plane_of_32_bits) = ([0, 0, 1, 0, 1, 0], [0, 0, 1, 0, 32, 0]);
    let width_and_height = [png[19], png[23]];
    let (length, start) = ((png.len() as u32).to_le_bytes(), 22u32.to_le_bytes());
    [&one_icon[..], &width_and_height, &one_plane_of_32_bits, &length, &start, png].concat()
}
