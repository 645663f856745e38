//! Links and web pages, with the files that they carry.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use image::{Rgb, RgbImage};

use super::{Shell, changed};

const SITE: &str = "https://example.org/class/";
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn link(shell: &Shell, source: &str, settings: &[&str]) -> String {
    shell.run(&format!("link {source} --base {SITE}"), settings).trim().to_owned()
}

fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbImage::from_pixel(2, 2, Rgb(color)).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A link with any entries, as a stranger could make.
fn forged(entries: &[(&str, &str)]) -> String {
    let index: String =
        entries.iter().map(|(name, text)| format!("{} {name}\n", text.len())).collect();
    let contents: String = entries.iter().map(|(_, text)| *text).collect();
    let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(stream, "{index}\n{contents}").unwrap();
    format!("v1.{}", URL_SAFE_NO_PAD.encode(stream.finish().unwrap()))
}

fn unpacked(link: &str) -> String {
    let word = link.split_once("#v1.").unwrap().1.split('&').next().unwrap();
    let mut stream = flate2::write::ZlibDecoder::new(Vec::new());
    stream.write_all(&URL_SAFE_NO_PAD.decode(word).unwrap()).unwrap();
    String::from_utf8_lossy(&stream.finish().unwrap()).into_owned()
}

/// Three steps, with files in steps, on the right side, in materials and in a reference.
fn with_a_lesson() -> Shell {
    let shell = Shell::new();
    let faces = "usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1/1 3/3 4/4\n";
    shell.write("private/models/Tile.obj", format!("mtllib looks/Tile.mtl\n{SQUARE}{faces}"));
    let materials = "newmtl a\nmap_Kd ../red/Map.png\nnewmtl b\nmap_Kd ../../green/Map.png\n";
    shell.write("private/models/looks/Tile.mtl", materials);
    shell.write("private/models/red/Map.png", png([255, 0, 0]));
    shell.write("private/green/Map.png", png([0, 255, 0]));
    shell.write("private/blue.png", png([0, 0, 255]));
    shell.write("private/other/#1.obj", TRIANGLE);
    shell.write("private/other/Half.OBJ", TRIANGLE);
    shell.write("private/other/right.toml", "version = 1\nmesh.file = '#1.obj'");
    let lesson = "version = 1\ntitle = 'Tiles' # a remark of my own
        mesh.file = 'models/Tile.obj'\nview.texture = 'material'
        [[step]]\ntitle = 'One'
        [[step]]\nset.split.view.texture = 'blue.png'\nset.split.mesh.file = 'other/Half.OBJ'
        [[step]]\nset.view.split = false\nset.compare.against = 'other/right.toml'";
    shell.write("private/talk.toml", lesson);
    shell
}

#[test]
fn a_link_needs_a_site_and_reads_back() {
    let shell = Shell::new();
    shell.assert_refused("link sphere", &[], "--base");
    shell.assert_refused("link sphere --base chalkmesh", &[], "not a site's address");
    shell.assert_refused(&format!("link graph --base {SITE}"), &["formula.f=sqtr(x)"], "sqrt");
    shell.assert_refused("stats https://example.org/teapot.obj", &[], "downloads nothing");
    assert_eq!(
        link(&shell, "lesson-02-sphere --step 3", &[]),
        format!("{SITE}#lesson-02-sphere&step=3")
    );
    let settings =
        ["formula.f=a cos x + 2 + t", "param.a=0.6", "grid.rows=17", "title=θ & 模型 #1"];
    let link = link(&shell, "revolution --time 0.25", &settings);
    assert_eq!(shell.stats(&link, &[]), shell.stats("revolution --time 0.25", &settings));
    shell.assert_refused(&format!("check {}", &link[..link.len() - 25]), &[], "cut short");
    if cfg!(target_os = "linux") {
        shell.write(".config/chalkmesh/preferences.toml", "site = 'https://a.org/'");
        assert_eq!(
            shell.run("link sphere", &["grid.rows=9"]),
            "https://a.org/#sphere&grid.rows=9\n"
        );
    }
}

#[test]
fn a_link_carries_every_file_and_none_of_the_senders_folders() {
    let (sender, reader) = (with_a_lesson(), Shell::new());
    let link = link(&sender, "private/talk.toml", &[]);
    let contents = unpacked(&link);
    assert!(
        ["private", "models", "other", "remark"].iter().all(|it| !contents.contains(it)),
        "{contents}"
    );
    for step in 1..=3 {
        let check = |shell: &Shell, source: &str| {
            let outcome = shell.attempt(&format!("check {source} --step {step} --csv"), &[]);
            (outcome.status, outcome.out.replace(source, ""), outcome.err)
        };
        assert_eq!(check(&reader, &link), check(&sender, "private/talk.toml"));
    }
    let mesh = reader.exported(&link, &[]);
    let textures =
        mesh.materials.iter().map(|it| it.texture.as_ref().unwrap().source.path().unwrap());
    let colors: Vec<_> =
        textures.map(|path| image::open(path).unwrap().to_rgb8()[(0, 0)].0).collect();
    assert_eq!(colors, [[255, 0, 0], [0, 255, 0]]);

    // What is saved from a link still has its files, and can be passed on.
    reader.run(&format!("export {link} -o kept.toml"), &[]);
    assert_eq!(unpacked(&self::link(&reader, "kept.toml", &[])).matches("PNG").count(), 3);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_link_looks_as_its_scene_does() {
    let (sender, reader) = (with_a_lesson(), Shell::new());
    let (source, settings) =
        ("private/talk.toml --step 2", ["camera.yaw=-20", "view.wireframe=true"]);
    let sent = reader.rendered(&link(&sender, source, &settings), &[]);
    assert_eq!(changed(&sent, &sender.rendered(source, &settings)), 0.0);
}

#[test]
fn a_gltf_file_brings_its_data() {
    let (sender, reader) = (Shell::new(), Shell::new());
    sender.write("a/Data/B 1.bin", bytemuck::cast_slice(&[0f32, 0., 0., 2., 0., 0., 0., 3., 0.]));
    sender.write("a/b.gltf", gltf("Data/B%201.bin"));
    assert_eq!(reader.stats(&link(&sender, "a/b.gltf", &[]), &[])["area"], 3.0);
}

fn gltf(uri: &str) -> String {
    serde_json::json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": uri, "byteLength": 36 }],
    })
    .to_string()
}

#[test]
fn no_file_in_a_link_reaches_one_outside_it() {
    let shell = Shell::new();
    shell.write("own.mtl", "newmtl a\nKd 1 0 0");
    shell.write("own.png", png([255, 0, 0]));
    shell.write("own.obj", TRIANGLE);
    shell.write("own.bin", [0; 36]);
    let scene = |file: &str| format!("version=1\nview.texture='material'\nmesh.file='1/{file}'");
    let obj = |library: &str| format!("mtllib {library}\n{SQUARE}usemtl a\nf 1/1 2/2 3/3");
    let said =
        |entries: &[(&str, &str)]| shell.attempt(&format!("stats {}", forged(entries)), &[]).err;
    let absolute = shell.path("own").display().to_string();
    for own in
        [&absolute, "../../../../../own", "..\\..\\..\\..\\..\\own", "../1/../../../../../own"]
    {
        let found =
            said(&[("scene.toml", &scene("a.obj")), ("1/a.obj", &obj(&format!("{own}.mtl")))]);
        assert!(found.contains("its materials are missing"), "{own}: {found}");
        let library = format!("newmtl a\nmap_Kd {own}.png");
        let found = said(&[
            ("scene.toml", &scene("a.obj")),
            ("1/a.obj", &obj("a.mtl")),
            ("1/a.mtl", &library),
        ]);
        assert!(
            found.contains("png` is missing") || found.contains("the texture"),
            "{own}: {found}"
        );
        let found =
            said(&[("scene.toml", &scene("a.gltf")), ("1/a.gltf", &gltf(&format!("{own}.bin")))]);
        assert!(found.contains("is missing"), "{own}: {found}");
        let outer = "version=1\nshape='cube'\ncompare.against='reference-1.toml'";
        let inner = format!("version=1\nmesh.file='{}.obj'", own.replacen("../", "", 1));
        let link = forged(&[("scene.toml", outer), ("reference-1.toml", &inner)]);
        shell.assert_refused(&format!("check {link}"), &[], "only the files that it holds");
    }
}

#[test]
fn what_a_link_cannot_hold_is_refused() {
    let shell = Shell::new();
    let refused =
        |source, naming| shell.assert_refused(&format!("link {source} --base {SITE}"), &[], naming);
    for size in [100, 300] {
        let counts = [format!("grid.rows={size}"), format!("grid.columns={size}")];
        shell.run("export torus -o big.obj", &[&counts[0], &counts[1]]);
        refused("big.obj", "save it as a web page");
    }
    shell.write("password", "secret");
    shell.write("sly.obj", format!("mtllib password\n{TRIANGLE}"));
    refused("sly.obj", "cannot share");
}

#[test]
fn a_page_holds_the_program_and_none_of_the_users_text() {
    let shell = with_a_lesson();
    // A copy of a program that another thread's child has open for writing could not be run.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("chalkmesh{}", std::env::consts::EXE_SUFFIX));
    let built = env!("CARGO_BIN_EXE_chalkmesh");
    std::fs::hard_link(built, &program)
        .or_else(|_| std::fs::copy(built, &program).map(drop))
        .unwrap();
    let export = || {
        let words = "export private/talk.toml --step 3 -o page.html";
        shell.attempt_with(&program, words, &["title=</script><script>alert(1)"])
    };
    assert!(export().err.contains("scripts/web") && !shell.path("page.html").exists());

    let site = folder.path().join("web");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "<body><!--carried--></body>").unwrap();
    std::fs::write(site.join("program-1a2b.bin"), [0, 255, 7]).unwrap();
    std::fs::write(site.join("engine-3c4d.bin"), [1]).unwrap();
    assert_eq!(export().status, 0);
    // In an app bundle, it is among the resources.
    let [code, resources] =
        ["MacOS", "Resources"].map(|it| folder.path().join("Contents").join(it));
    [&code, &resources].map(std::fs::create_dir_all).into_iter().for_each(Result::unwrap);
    std::fs::rename(site, resources.join("web")).unwrap();
    let bundled = code.join(program.file_name().unwrap());
    std::fs::rename(&program, &bundled).unwrap();
    assert_eq!(shell.attempt_with(&bundled, "export sphere -o bundled.html", &[]).status, 0);

    let (page, program) = (shell.read("page.html"), STANDARD.encode([0, 255, 7]));
    let start = format!(
        r#"<body><script type="text/plain" id="program">{program}</script><script type="text/plain" id="engine">AQ==</script><script type="text/plain" id="link">v1."#
    );
    let word = page.strip_prefix(&start).unwrap().strip_suffix("&step=3</script></body>").unwrap();
    assert!(URL_SAFE_NO_PAD.decode(word).is_ok());

    let reader = Shell::new();
    reader.write("Page.HTML", &page);
    assert_eq!(reader.stats("Page.HTML", &[]), shell.stats("private/talk.toml --step 3", &[]));
    shell.write("loop.js", "positions.push(0,0,0, 4,0,0, 0,1,0); // </script>");
    assert_eq!(shell.attempt_with(&bundled, "export loop.js -o loop.html", &[]).status, 0);
    reader.write("loop.html", shell.read("loop.html"));
    assert_eq!(reader.stats("loop.html", &[])["area"], 2.0);
    reader.write("cut.html", &page[..page.len() / 2]);
    reader.assert_refused("stats cut.html", &[], "cut short");
    reader.write("other.html", "<p>Hello");
    reader.assert_refused("stats other.html", &[], "not saved by Chalkmesh");
}

#[test]
fn links_and_pages_of_version_1_open() {
    let shell = Shell::new();
    for line in include_str!("../../stored/version-1-links.txt").lines() {
        let (vertices, link) = line.split_once(' ').unwrap();
        assert_eq!(shell.stats(link, &[])["vertices"].to_string(), vertices, "{link}");
    }
    shell.write("page.html", include_str!("../../stored/version-1.html"));
    assert_eq!(shell.stats("page.html", &[])["vertices"], 33 * 13);
    assert_eq!(shell.stats("page.html --step 3", &[])["vertices"], 8);
}
