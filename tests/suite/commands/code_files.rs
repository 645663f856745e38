//! Files of code as sources, in scenes and links, and among a class's files.

use std::path::Path;

use chalkmesh::document::{CodeKind, Document};

use super::Shell;

const TRIANGLE: &str = "// Größe\nconst side = 2;\npositions.push(0,0,0, side,0,0, 0,side,0);\n";
const TINT: &str =
    "uniform float blue;\nout vec4 color;\nvoid main() { color = vec4(0.0, 0.0, blue, 1.0); }\n";
const OBJ: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn code_of(source: &Path, kind: CodeKind) -> String {
    kind.of_object(&Document::open(source).unwrap().scene.objects[0]).unwrap().to_owned()
}

#[test]
fn code_is_the_same_however_its_file_was_saved() {
    let shell = Shell::new();
    let windows = format!("\u{feff}{}", TRIANGLE.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in
        [("a.js", TRIANGLE.as_bytes()), ("B.JS", windows.as_bytes()), ("c.mjs", &wide)]
    {
        shell.write(name, bytes);
        assert_eq!(code_of(&shell.path(name), CodeKind::Loop), TRIANGLE);
        assert_eq!(shell.stats(name, &[])["area"], 2.0);
    }
    assert_eq!(shell.stats("sphere --code a.js", &[])["triangles"], 1);
    shell.assert_refused("export a.js -o a.js", &[], "made from");
    shell.write("large.js", " ".repeat(2 << 20));
    shell.assert_refused("stats large.js", &[], "limit of 1 MB");
    shell.write("binary.frag", [0, 1, 2]);
    shell.assert_refused("stats binary.frag", &[], "not text");
    shell.write("a.obj", OBJ);
    shell.assert_refused("stats sphere --code a.obj", &[], "no loop or shader");
    shell.assert_refused("stats sphere --code absent.js", &[], "cannot read absent.js");
}

#[test]
fn a_shaders_kind_comes_from_its_name_or_else_from_its_text() {
    let shell = Shell::new();
    let placing = "void main() { gl_Position = vec4(0.0); }\n";
    for (name, text, kind) in [
        ("a.vs", TINT, CodeKind::Vertex),
        ("a.vert.glsl", TINT, CodeKind::Vertex),
        ("phong_fragment_shader.glsl", placing, CodeKind::Fragment),
        ("a.glsl", placing, CodeKind::Vertex),
        ("b.glsl", TINT, CodeKind::Fragment),
    ] {
        shell.write(name, text);
        assert_eq!(code_of(&shell.path(name), kind), text);
        assert_eq!(Document::open(&shell.path(name)).unwrap().scene.objects[0].shape, "grid");
    }
}

#[test]
fn scenes_links_and_files_keep_code_exactly() {
    let shell = Shell::new();
    let comments = [
        "",
        "// \\n \"a\" \\\n",
        "// ''' and \"\"\"\n\t// \\u0041 \u{a0}“é”\u{7}\n\n",
        "// '",
        "// \"",
    ];
    for comment in comments {
        let (code, shader) = (format!("\n{TRIANGLE}{comment}"), format!("{TINT}{comment}"));
        shell.write("loop.js", &code);
        shell.write("tint.frag", &shader);
        shell.run("export loop.js --code tint.frag -o scene.toml", &["param.blue=0.5"]);
        let scene = shell.read("scene.toml");
        assert!(scene.contains("\nconst side = 2;\n"), "{scene}");
        shell.write("windows.toml", scene.replace('\n', "\r\n"));
        shell.run("export windows.toml -o again.toml", &["param.blue=0.25"]);
        shell.run("export again.toml -o copy.js", &[]);
        shell.run("export again.toml -o copy.frag", &[]);
        let link = shell.run("link scene.toml --base https://example.org/", &[]);
        let scenes = ["scene.toml", "windows.toml", "again.toml"].map(|name| shell.path(name));
        for source in scenes.into_iter().chain([link.trim().into()]) {
            assert_eq!(code_of(&source, CodeKind::Loop), code, "{source:?}");
            assert_eq!(code_of(&source, CodeKind::Fragment), shader);
        }
        assert_eq!(shell.read("copy.js"), code);
        assert_eq!(code_of(&shell.path("copy.frag"), CodeKind::Fragment), shader);
        assert!(shell.read("copy.frag").ends_with("\n// Sliders: blue = 0.25\n"));
    }
}

#[test]
fn a_students_loop_is_graded_and_other_scripts_are_not() {
    let shell = Shell::new();
    let page = "const positions = []; gl.bufferData(positions);";
    for (name, text) in [
        ("ann/loop.js", TRIANGLE),
        ("ann/three.min.js", "positions"),
        ("ann/main.js", page),
        ("bob/ball.obj", OBJ),
        ("bob/src/writer.js", "positions.push(oops);"),
        ("cy/main.js", page),
        ("di/loop.js", "positions.push(0,\n oops);"),
        ("ed.js", TRIANGLE),
    ] {
        shell.write(&format!("class/{name}"), text);
    }
    let rows = |options: &str| {
        let out =
            shell.attempt(&format!("check class --csv {options}"), &[]).out.replace('\\', "/");
        let row = |line: &str| Vec::from_iter(line.split(',').take(2)).join(" ");
        Vec::from_iter(out.lines().skip(1).map(row)).join(", ")
    };
    assert_eq!(rows("--class"), "ann pass, bob pass, cy missing, di unreadable, ed pass");
    assert_eq!(
        rows(""),
        "class/ann/loop.js pass, class/bob/ball.obj pass, class/di/loop.js unreadable, class/ed.js pass"
    );
    assert_eq!(rows("--only writer.js"), "class/bob/src/writer.js unreadable");
    assert!(shell.attempt("check class --class", &[]).out.contains("loop.js:2"));
}
