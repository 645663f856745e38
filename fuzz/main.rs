//! Any text gets a result or a message, never a panic. `PARSER` says which parser is given it.
#![no_main]

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chalkmesh::document::{Document, file, link};
use chalkmesh::keys::Key;
use chalkmesh::mesh::Analysis;
use chalkmesh::pipeline::Pipeline;
use chalkmesh::shape::Purpose;
use chalkmesh::{check, formats, shader};

static PARSER: LazyLock<fn(&str)> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("formulas") => formula,
    Ok("buffers") => buffers,
    Ok("scenes") => scene,
    Ok("links") => address,
    Ok("shaders") => shaders,
    _ => panic!("PARSER is formulas, buffers, scenes, links or shaders"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(&String::from_utf8_lossy(bytes)));

/// The first line is a coordinate, and the second is a function that it may call.
fn formula(text: &str) {
    static SURFACE: LazyLock<Document> = LazyLock::new(|| {
        link::open("surface&grid.rows=3&grid.columns=3&param.a=2").expect("it is built in").document
    });
    let keys = ["formula.y", "term.g(x, y)"].map(Key::from);
    let patch = Vec::from_iter(keys.into_iter().zip(text.splitn(2, '\n').map(Into::into)));
    if let Ok(scene) = SURFACE.scene.with_from(&patch, Path::new("")) {
        Pipeline::default().snapshot(&Arc::new(scene), 0.5, Purpose::ReadBack);
    }
}

fn buffers(text: &str) {
    if let Ok(loaded) = formats::read_text("pasted", text) {
        check::check(&Analysis::of(&loaded.mesh));
    }
}

/// What opens can be saved, and opens the same again.
fn scene(text: &str) {
    let path = Path::new("scene.toml");
    let saved = |it: &Document| file::to_text(&it.scene, it.lesson.as_ref(), Path::new(""));
    if let Ok(document) = file::parse(path, text) {
        let first = saved(&document);
        let again = file::parse(path, &first).unwrap_or_else(|error| panic!("{error}\n{first}"));
        assert_eq!(first, saved(&again));
    }
}

/// As it is, and as the contents of a pack, which no fuzzer would find through their checksum.
fn address(text: &str) {
    link::open(text).ok();
    let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    let packed = stream.write_all(text.as_bytes()).and(stream.finish()).expect("it is in memory");
    link::open(&format!("v1.{}", URL_SAFE_NO_PAD.encode(packed))).ok();
}

fn shaders(text: &str) {
    for [vertex, fragment] in [[text, ""], ["", text]] {
        if let Ok(Some(program)) = shader::Program::parse(vertex, fragment) {
            program.vertex_text("", "", "");
            program.fragment_text("");
        }
    }
}
