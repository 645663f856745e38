//! Real OpenGL, through `render` and `--from-gpu`.

use chalkmesh::output::largest_difference;

use super::{Shell, changed};

const BARE: [&str; 6] = [
    "view.stage=false",
    "view.background=#ff00ff",
    "view.samples=1",
    "camera.yaw=0",
    "camera.pitch=0",
    "camera.projection=orthographic",
];

pub fn bare(shell: &Shell, source: &str, settings: &[&str]) -> image::RgbaImage {
    shell.rendered(source, &[&BARE, settings].concat())
}

/// The share of a bare picture that the object covers.
pub fn covered(picture: &image::RgbaImage) -> f64 {
    picture.pixels().filter(|pixel| pixel.0 != [255, 0, 255, 255]).count() as f64
        / picture.pixels().len() as f64
}

#[test]
#[ignore = "needs OpenGL"]
fn culling_hides_a_back_and_its_edges_unless_the_front_is_clockwise() {
    let shell = Shell::new();
    let behind = |more: &[&str]| {
        covered(&bare(&shell, "grid", &[&["camera.yaw=180", "view.wireframe=true"], more].concat()))
    };
    assert!(behind(&[]) > 0.2);
    assert_eq!(behind(&["view.cull=true"]), 0.0);
    assert_eq!(behind(&["view.cull=true", "view.front=clockwise"]), behind(&[]));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_squashed_balls_normals_are_square_to_it() {
    let shell = Shell::new();
    for path in ["view.evaluate=cpu", "view.evaluate=gpu"] {
        // At 0.8 s it is half as wide as it is high, and halfway up.
        let ball =
            bare(&shell, "bounce --time 0.8", &["view.shading=normals", "grid.spacing=2", path]);
        let height = (0..200).filter(|&y| ball[(100, y)].0 != [255, 0, 255, 255]).count() as f32;
        let (x, y) = (12.5 / (height / 4.0), 19.5 / (height / 2.0));
        let true_normal = glam::vec3(2.0 * x, y, 2.0 * (1.0 - x * x - y * y).sqrt()).normalize();
        let [red, green, blue, _] = ball[(112, 80)].0.map(|value| f32::from(value) / 127.5 - 1.0);
        assert!(
            glam::vec3(red, green, blue).angle_between(true_normal).to_degrees() < 1.5,
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_texture_matrix_flips_a_users_picture() {
    let shell = Shell::new();
    let top_left_is_red =
        |x, y| image::Rgb(if x < 8 && y < 8 { [200u8, 0, 0] } else { [0, 0, 200] });
    image::RgbImage::from_fn(16, 16, top_left_is_red).save(shell.path("corner.png")).unwrap();
    for (change, red_spot) in [
        ("texture.flip_u=false", (70, 70)),
        ("texture.flip_u=true", (130, 70)),
        ("texture.offset_v=0.5", (70, 130)),
    ] {
        let picture =
            bare(&shell, "grid", &["view.texture=corner.png", "view.shading=unlit", change]);
        assert_eq!(picture[red_spot].0, [200, 0, 0, 255], "{change}");
        assert_eq!(picture[(130, 130)].0, [0, 0, 200, 255], "{change}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mesh_looks_the_same_at_any_size_and_distance() {
    let shell = Shell::new();
    let usual = bare(&shell, "cube", &["camera.yaw=30"]);
    for placed in [
        "transform.position=5e6; 5e6; 5e6",
        "transform.scale=1e-12; 1e-12; 1e-12",
        "transform.scale=1e20; 1e20; 1e20",
    ] {
        assert!(
            changed(&usual, &bare(&shell, "cube", &["camera.yaw=30", placed])) < 0.002,
            "{placed}"
        );
    }
}

fn random_formula(random: &mut fastrand::Rng, depth: u32) -> String {
    if depth == 0 {
        return ["u", "v", "t", "a", "0.7"][random.usize(..5)].to_owned();
    }
    let shallower = random.u32(..depth);
    let (a, b) = (random_formula(random, depth - 1), random_formula(random, shallower));
    let forms = [
        "(A + B)",
        "(A - B)",
        "A sin(B)",
        "A/(2 + cos(B))",
        "tanh(A)",
        "sqrt(1 + (A)^2)",
        "exp(-(A)^2)",
        "ln(2 + sin(A))",
        "atan2(A, 3 + cos(B))",
        "cos(A)^3",
        "hypot(A, 2 + sin(B))",
        "smoothstep(-3, 3, A)",
    ];
    forms[random.usize(..forms.len())].replace('A', &a).replace('B', &b)
}

#[test]
#[ignore = "needs OpenGL"]
fn the_shader_and_the_cpu_agree_on_random_formulas() {
    let (shell, mut random) = (Shell::new(), fastrand::Rng::with_seed(3));
    for _ in 0..12 {
        let height = format!("formula.y={}", random_formula(&mut random, 5));
        let settings = [
            "formula.x=u + a",
            "formula.z=v",
            "param.a=-1.3",
            "grid.rows=9",
            "grid.columns=9",
            &height,
        ];
        let [cpu, gpu] = ["surface --time 1.25", "surface --time 1.25 --from-gpu"]
            .map(|source| shell.exported(source, &settings));
        assert!(largest_difference(&cpu, &gpu) < 1e-3, "{height}");
        let [cpu, gpu] = [cpu, gpu].map(|mesh| mesh.normals.unwrap().values);
        assert!(cpu.iter().zip(gpu.iter()).all(|(a, b)| a.distance(*b) < 2e-3), "{height}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_shader_and_the_cpu_draw_the_same_holes() {
    let shell = Shell::new();
    let [cpu, gpu] = ["view.evaluate=cpu", "view.evaluate=gpu"]
        .map(|path| bare(&shell, "revolution", &["formula.f=2 + sqrt(sin x)", path]));
    assert!(covered(&cpu) > 0.05 && changed(&cpu, &gpu) < 0.002);
}

#[test]
#[ignore = "needs OpenGL, and xvfb-run"]
#[cfg(target_os = "linux")]
fn the_real_window_shows_its_mesh() {
    let shell = Shell::new();
    let status = std::process::Command::new("xvfb-run")
        .args([
            "-a",
            "-s",
            "-screen 0 1280x720x24",
            env!("CARGO_BIN_EXE_chalkmesh"),
            "sphere",
            "--screenshot",
        ])
        .arg(shell.path("window.png"))
        .args(["--set", "view.shading=unlit", "--set", "view.color=#c81e64"])
        .env("XDG_CONFIG_HOME", shell.path("home"))
        .env("XDG_DATA_HOME", shell.path("home"))
        .env_remove("WAYLAND_DISPLAY")
        .status();
    assert!(status.unwrap().success());
    let window = image::open(shell.path("window.png")).unwrap().into_rgb8();
    assert_eq!(window.dimensions(), (1280, 720));
    assert_eq!(window[(640, 220)].0, [0xc8, 0x1e, 0x64]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_wireframe_is_the_same_from_a_shader_and_survives_flattening() {
    let shell = Shell::new();
    let large = |evaluate| {
        let settings =
            ["view.wireframe=true", "formula.y=sqrt(u - 1)", "grid.spacing=30", evaluate];
        shell.run("render surface -o out.png --size 1000x1000", &settings);
        image::open(shell.path("out.png")).unwrap().into_rgba8()
    };
    assert!(changed(&large("view.evaluate=cpu"), &large("view.evaluate=gpu")) < 2e-3);
    let flat = ["transform.scale=0;1;1", "view.stage=false", "view.fill=false", "view.cull=true"];
    let wired = [&flat[..], &["view.wireframe=true"]].concat();
    assert!(changed(&shell.rendered("sphere", &flat), &shell.rendered("sphere", &wired)) > 0.02);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_vertex_that_is_not_made_yet_has_no_normal() {
    let shell = Shell::new();
    let with = |normals| shell.rendered("sphere", &["build.progress=0", normals]);
    assert_eq!(changed(&with("show.normals=true"), &with("show.normals=false")), 0.0);
}
