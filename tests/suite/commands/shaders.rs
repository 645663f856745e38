//! Shaders that users write: their pixels, and what is read back from them.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use chalkmesh::compose::{Canvas, Composer};
use chalkmesh::document::Document;
use chalkmesh::keys::patch;
use chalkmesh::pipeline::Pipeline;
use chalkmesh::shape::Purpose;
use glam::{DVec3, Vec3Swizzles, uvec2};

use super::{Shell, assert_near, changed, gif_frames};

const BARE: &[&str] =
    &["view.background=#000000", "view.stage=false", "camera.pitch=0", "camera.yaw=0"];
const CLIP: &str = "gl_Position = projection * view * vec4(world_position, 1.0);";
/// The unit square as a cylinder of radius 2 and height 3.
const ROLLED: &str =
    "float a = 6.28318531 * uv.x; vec3 p = vec3(2.0 * sin(a), 3.0 * uv.y, 2.0 * cos(a));";

/// `main` starts on line 6.
fn vertex(main: &str) -> String {
    format!(
        "shader.vertex=in vec3 position, normal; in vec2 uv;\n\
         uniform mat4 model, view, projection; uniform mat3 normal_matrix;\n\
         uniform float t; uniform sampler2D picture;\n\
         out vec3 world_position, world_normal;\nvoid main() {{\n{main}\n}}"
    )
}

/// Puts each vertex at `p`.
fn placing(statements: &str) -> String {
    vertex(&format!("{statements} world_position = (model * vec4(p, 1.0)).xyz; {CLIP}"))
}

/// `main` starts on line 5.
fn fragment(main: &str) -> String {
    format!(
        "shader.fragment=in vec3 world_position, world_normal; in vec2 texture_uv;\n\
         uniform vec3 eye, light; uniform mat4 view; uniform float t; uniform sampler2D picture;\n\
         out vec4 color;\nvoid main() {{\n{main}\n}}"
    )
}

#[track_caller]
fn assert_middle(shell: &Shell, source: &str, settings: &[&str], wanted: [f64; 3]) {
    let found = shell.rendered(source, &[BARE, settings].concat())[(100, 100)].0;
    let is_near = found.iter().zip(wanted).all(|(&a, b)| (f64::from(a) - 255.0 * b).abs() <= 3.0);
    assert!(is_near, "{found:?} is not {wanted:?} for {settings:?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_colour_is_shown_as_written_in_any_dialect() {
    let shell = Shell::new();
    let modern = "in vec2 texture_uv; uniform float blue;\nlayout(location = 0) out vec4 FragColor;\n\
        void main() { FragColor = vec4(texture_uv.x, 0.25f, blue, 0.0); }";
    let old = "#ifdef GL_ES\nprecision mediump float;\n#endif\nvarying vec2 texture_uv;\n\
        uniform float blue = 1.0;\nvoid main() { gl_FragColor = vec4(texture_uv.x, .25, blue, 1); }";
    for text in [
        modern.to_owned(),
        format!("\u{feff}// Grün\r\n\r\n#version 300 es\r\nprecision lowp float;\r\n{modern}"),
        format!("#version 460 core\n#extension GL_OES_standard_derivatives : require\n{modern}"),
        format!("#version 120\n{old}"),
        format!("#ifndef GL_ES\n#define lowp\n#define mediump\n#endif\n{old}"),
        format!("#if __VERSION__ < 130\n#define FragColor gl_FragColor\n#endif\n{modern}"),
    ] {
        let settings = [&*format!("shader.fragment={text}"), "param.blue=0.8"];
        assert_middle(&shell, "grid", &settings, [0.5, 0.25, 0.8]);
    }
    let clear = [&*fragment("color = vec4(1.0, 0.0, 1.0, 0.5);"), "view.opacity=0.5"];
    assert_middle(&shell, "grid", &clear, [0.25, 0.0, 0.25]);
}

#[test]
#[ignore = "needs OpenGL"]
fn places_are_those_of_the_world() {
    let shell = Shell::new();
    let far = [
        "transform.position=100; 20; -50",
        "transform.scale=8; 8; 8",
        "light.yaw=60",
        "light.pitch=0",
    ];
    let paint = |color: &str, wanted| {
        let shader = fragment(&format!("color = vec4({color}, 1.0);"));
        assert_middle(&shell, "grid", &[&far[..], &[&shader]].concat(), wanted);
    };
    paint("abs(world_position) / 200.0", [0.5, 0.1, 0.25]);
    paint("world_normal * 0.5", [0.0, 0.0, 0.5]);
    paint("abs(normalize(eye - world_position))", [0.0, 0.0, 1.0]);
    paint(
        "vec3(-0.5 * (view * vec4(world_position, 1.0)).z / distance(eye, world_position))",
        [0.5; 3],
    );
    let shader = fragment("color = vec4(abs(normalize(light - world_position)), 1.0);");
    let settings = [&far[..], &[&shader]].concat();
    let found = shell.rendered("grid", &[BARE, &settings].concat())[(100, 100)].0;
    assert!(found[0] > found[2] && found[1] < 4, "{found:?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn the_picture_is_upright_in_both_stages() {
    let shell = Shell::new();
    let top_is_red =
        image::RgbaImage::from_fn(8, 8, |_, y| [255 * u8::from(y < 4), 0, 0, 255].into());
    top_is_red.save(shell.path("map.png")).unwrap();
    let top = fragment("color = texture(picture, vec2(0.5, 0.8));");
    assert_middle(&shell, "grid", &[&top, "view.texture=map.png"], [1.0, 0.0, 0.0]);
    assert_middle(&shell, "grid", &[&top, "view.texture=none"], [1.0; 3]);
    let raised = placing("vec3 p = vec3(position.xy, texture(picture, 0.2 + 0.6 * uv).r);");
    let mesh = shell.exported("grid", &[&raised, "view.texture=map.png", "grid.rows=2"]);
    assert!(mesh.positions.iter().all(|at| at.z == f64::from(at.y > 0.0)));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_rolled_grid_is_welded_and_measured_however_its_place_is_written() {
    let shell = Shell::new();
    let by_clip =
        vertex(&format!("{ROLLED} gl_Position = projection * view * model * vec4(p, 1.0);"));
    let by_world = vertex(&format!("{ROLLED} world_position = (model * vec4(p, 1.0)).xyz;"));
    let pictures = [placing(ROLLED), by_clip, by_world].map(|shader| {
        let settings =
            [&*shader, "grid.columns=41", "transform.position=5; 0; 0", "transform.scale=1; 2; 1"];
        let stats = shell.stats("grid", &settings);
        assert_eq!((&stats["euler"], &stats["boundary_edges"]), (&0.into(), &80.into()));
        assert_near(&stats["area"], 6.0 * 160.0 * (PI / 40.0).sin(), 1e-5);
        let mesh = shell.exported("grid", &settings);
        for (corner, &vertex) in mesh.faces.corners.iter().enumerate() {
            let outward = (mesh.positions.get(vertex).xz() - glam::dvec2(5.0, 0.0)) / 2.0;
            assert!(mesh.normal_at(corner).unwrap().as_dvec3().xz().distance(outward) < 1e-4);
        }
        assert_eq!(shell.attempt("stats grid", &settings).err, "");
        shell.rendered("grid", &settings)
    });
    assert!(pictures.iter().all(|picture| changed(picture, &pictures[0]) < 0.002));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_sphere_closes_and_a_mistake_in_its_normals_is_found() {
    let shell = Shell::new();
    let ball = |normal: &str| {
        placing(&format!(
            "float a = 6.28318531 * uv.x, b = 3.14159265 * uv.y;\n\
             vec3 p = vec3(sin(b) * sin(a), -cos(b), sin(b) * cos(a)); world_normal = {normal};"
        ))
    };
    let errors = |normal| {
        let [errors, _] = shell
            .codes("grid --against sphere", &[&ball(normal), "grid.rows=40", "grid.columns=60"]);
        errors
    };
    assert_eq!(errors("p"), [""; 0]);
    assert_eq!(errors("-p"), ["normals-oppose-winding"]);
    assert_eq!(errors("2.0 * p"), ["normals-not-unit"]);
    let stats = shell.stats("grid", &[&ball("p"), "grid.rows=100", "grid.columns=200"]);
    assert_near(&stats["volume"], 4.0 * PI / 3.0, 1e-3);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_vertex_that_is_drawn_twice_can_go_two_ways() {
    let shell = Shell::new();
    let faces = "f 1//1 2//1 3//1\nf 1//2 3//2 4//2\n";
    shell.write(
        "roof.obj",
        format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 1\nvn 1 0 0\n{faces}"),
    );
    for (reach, edges) in [("0.0", 4), ("0.5", 6)] {
        let shader = placing(&format!("vec3 p = 2.0 * position + {reach} * normal;"));
        let stats = shell.stats("roof.obj", &[&shader]);
        assert_eq!(stats["boundary_edges"], edges);
        assert_near(&stats["area"], 4.0, 1e-6);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn varyings_pass_between_the_two_and_the_picture_follows_gl_position() {
    let shell = Shell::new();
    let vertex_shader = "shader.vertex=#version 330 core\nlayout (location = 3) in vec4 position;\n\
        uniform mat4 model, view, projection;\nflat out int first; out float side;\n\
        void main() { first = 1; side = position.w; gl_Position = projection * view * model * position; }";
    let fragment_shader = "shader.fragment=flat in int first; in float side; in vec2 texture_uv; out vec3 c;\n\
        void main() { c = vec3(float(first), 0.25 * side, texture_uv.y); }";
    assert_middle(&shell, "grid", &[vertex_shader, fragment_shader], [1.0, 0.25, 0.5]);

    let elsewhere =
        vertex("world_position = position; gl_Position = vec4(0.1 * position + 0.5, 1.0);");
    assert_middle(&shell, "grid", &[&elsewhere], [0.0; 3]);
    let warning = shell.attempt("stats grid", &[&elsewhere]).err;
    assert!(warning.contains("warning: shader.vertex: `gl_Position` is not"), "{warning}");
    let seen = vertex("world_position = (view * vec4(position, 1.0)).xyz;");
    assert!(shell.attempt("stats grid", &[&seen]).err.contains("changes with the camera"));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mistake_is_refused_at_the_users_own_line() {
    let shell = Shell::new();
    for (shader, naming) in [
        (vertex("\ngl_Position = vec4(posit, 1.0);"), "shader.vertex, line 7: `posit` undeclared"),
        (vertex("position.x = 1.0;"), "shader.vertex, line 6"),
        (vertex("if (t > 0.0) {"), "shader.vertex, line 5: this `{`"),
        (vertex("for (float x = 0.0; x <= t; x *= 2.0) gl_Position.x += x;"), "line 6: this loop"),
        (fragment("color = vec3(1.0);"), "shader.fragment, line 5"),
        (fragment("\nwhile (true) color.r += t;"), "shader.fragment, line 6: this loop"),
        (fragment("color = vec4(1.0 − t);"), "line 5: GLSL allows `−` only in a comment"),
        (
            fragment("color = vec4(f(t));").replace("out vec4", "float f(float x); out vec4"),
            "shader.fragment, line 3",
        ),
        (
            fragment("color = vec4(red);").replace("float t", "float red"),
            "line 2: there is no parameter `param.red`",
        ),
        (
            "shader.fragment=\n\n#version 300 es\nout vec4 c;\nvoid main() { c = d; }".into(),
            "line 5",
        ),
        // A command line holds 32,767 characters there.
        #[cfg(not(windows))]
        (fragment(&" ".repeat(100_000)), "past the limit of 100,000 characters"),
    ] {
        shell.assert_refused("render grid -o out.png", &[&shader], naming);
    }
    assert!(!shell.path("out.png").exists());
}

#[test]
#[ignore = "needs OpenGL"]
fn a_shader_that_reads_the_clock_moves_and_is_framed_whole() {
    let shell = Shell::new();
    let swinging = placing("vec3 p = position + vec3(3.0 * sin(2.0 * t), 0.0, 0.0);");
    let mesh = shell.exported("grid --time 0.4", &[&swinging]);
    let middle = mesh.positions.iter().sum::<DVec3>() / 9.0;
    assert!(middle.distance(3.0 * 0.8f64.sin() * DVec3::X) < 1e-5);
    let white = fragment("color = vec4(1.0);");
    let settings = [BARE, &[&swinging, &white]].concat();
    let outcome = shell.attempt("render grid -o out.gif --size 100x100 --frames 12", &settings);
    assert_eq!(outcome.err, "");
    let frames = gif_frames(&shell.path("out.gif"));
    let seconds = frames.iter().map(|frame| f64::from(frame.1)).sum::<f64>() / 100.0;
    assert!((seconds - TAU / 2.0).abs() < 0.02, "{seconds}");
    let areas =
        Vec::from_iter(frames.iter().map(|it| it.0.pixels().filter(|it| it[0] > 127).count()));
    assert!(areas.iter().all(|&area| area > 100 && area.abs_diff(areas[0]) < 30), "{areas:?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn the_starting_shaders_draw_what_was_drawn_and_measure_the_same() {
    let shell = Shell::new();
    shell.write("tinted.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    let tinted = shell.path("tinted.obj");
    let cases: [(&str, &[&str]); 10] = [
        ("bounce", &[]),
        ("revolution", &["light.model=phong"]),
        ("graph", &["view.stage=false"]),
        ("graph", &["formula.f=10 x^2 + 10 y^2", "view.stage=false"]),
        ("cube", &["transform.scale=1; -2; 1", "transform.fit=true"]),
        ("grid", &["texture.scale_u=2", "texture.rotation=30", "camera.yaw=170"]),
        ("sphere", &["view.shading=gouraud", "grid.spacing=30", "light.model=blinn"]),
        ("torus", &["view.shading=flat", "view.wireframe=true", "camera.projection=orthographic"]),
        ("klein-eight", &["view.shading=normals"]),
        (tinted.to_str().unwrap(), &[]),
    ];
    for (source, settings) in cases {
        let mut document = Document::open(source.as_ref()).unwrap();
        let entries = settings.iter().filter_map(|it| it.split_once('='));
        document
            .set(&entries.map(|(key, value)| (key.into(), value.into())).collect::<Vec<_>>())
            .unwrap();
        let snapshot =
            Pipeline::default().snapshot(&Arc::new(document.scene), 0.0, Purpose::Measure);
        let canvas = Canvas::for_picture(uvec2(200, 200), true);
        let composition = Composer::default().compose(&snapshot, canvas, None);
        let (pane, light) = (&composition.panes[0], &composition.frame.views[0].light);
        let [vertex, fragment] = pane.bodies[0].starting_shaders(&pane.lens, light, true);
        assert!(vertex.lines().count().max(fragment.lines().count()) < 48);
        let shaders = [format!("shader.vertex={vertex}"), format!("shader.fragment={fragment}")];
        let with = [settings, &[&shaders[0], &shaders[1]]].concat();
        let share = changed(&shell.rendered(source, settings), &shell.rendered(source, &with));
        assert!(share < 0.02, "{source} {settings:?}: {share}");
        assert_eq!(shell.stats(source, settings), shell.stats(source, &with));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_class_is_graded_on_what_each_shader_makes() {
    let shell = Shell::new();
    let turned = |radius: &str| {
        let place = format!("float a = 6.28318531 * uv.x, y = 10.0 * uv.y, r = {radius};");
        placing(&format!("{place} vec3 p = vec3(r * sin(a), y, r * cos(a));"))
    };
    let endless = placing("vec3 p = position; while (p.z < 1.0) p.x += t;");
    for (name, shader) in
        [("a", turned("cos(y) + 2.0")), ("b", turned("sin(y) + 2.0")), ("c", endless)]
    {
        let text = shader.trim_start_matches("shader.vertex=");
        shell.write(&format!("class/{name}/work.vert"), text);
    }
    let words = "check class --class --csv --only *.vert --against revolution";
    let outcome = shell.attempt(words, &["grid.rows=65", "grid.columns=49"]);
    let rows = Vec::from_iter(outcome.out.lines().skip(1));
    let wanted = [",pass,", "differs-from-reference", "line 6: this loop"];
    assert!(
        rows.len() == 3 && rows.iter().zip(wanted).all(|(row, it)| row.contains(it)),
        "{rows:?}"
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn a_vertex_shader_is_read_as_its_compiler_reads_it() {
    let shell = Shell::new();
    let main = "uniform mat4 model, view, projection; uniform float theta = 5.0;
        void main() {
            vec4 p = model * vec4(theta * aPos, 1.0);
        #ifdef SKINNED
            world_position = (bones[0] * weights).xyz;
        #endif
            gl_Position = projection * view * p;
        }";
    for head in [
        "",
        "#ifdef SKINNED\nin vec4 weights; uniform mat4 bones[4]; out vec3 world_position;\n#endif",
        "invariant gl_Position;",
        "out gl_PerVertex { vec4 gl_Position; float gl_PointSize; };",
    ] {
        let names = "#define IN in\n#define aPos position\nIN vec3 aPos;";
        let shader = format!("shader.vertex={names}\n{head}\n{main}");
        assert_near(&shell.stats("cube", &[&shader, "param.theta=2"])["volume"], 64.0, 1e-6);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_loop_that_a_slider_made_too_long_runs_once_the_slider_is_back() {
    chalkmesh::shader::trial::run_with(chalkmesh::render::run_trial);
    let code = "in vec3 position; uniform float n; out vec3 world_position;
        void main() { for (float i = 0.0; i < n; i++) world_position += position; }";
    let scene = Document::open("cube".as_ref()).unwrap().scene;
    let mut pipeline = Pipeline::default();
    let problems = [1e6, 2.0].map(|turns| {
        let settings = [patch("shader.vertex", code), patch("param.n", turns)].concat();
        let scene = Arc::new(scene.with(&settings).unwrap());
        pipeline.snapshot(&scene, 0.0, Purpose::Measure).problems.len()
    });
    assert_eq!(problems, [1, 0]);
}
