//! Loops that are written from formulas make the formulas' meshes.

use std::path::Path;
use std::sync::Arc;

use chalkmesh::document::{Document, catalogue};
use chalkmesh::formula::functions;
use chalkmesh::keys::{Key, Patch, Value};
use chalkmesh::mesh::{self, Analysis, Mesh};
use chalkmesh::pipeline::Pipeline;
use chalkmesh::scene::Scene;
use chalkmesh::shape::Purpose;

use super::Shell;

fn patch(settings: &[&str]) -> Patch {
    let entry = |setting: &&str| setting.split_once('=').map(|(key, it)| (key.into(), it.into()));
    settings.iter().filter_map(entry).collect()
}

/// On a grid that is coarse enough to be quick.
fn coarse(shape: &str, settings: &[&str]) -> Scene {
    let scene = Document::open(Path::new(shape)).unwrap().scene;
    scene
        .with(&patch(&["grid.rows=14", "grid.columns=12"]))
        .unwrap()
        .with(&patch(settings))
        .unwrap()
}

fn mesh_of(scene: &Scene, time: f64) -> Result<Mesh, String> {
    let snapshot = Pipeline::default().snapshot(&Arc::new(scene.clone()), time, Purpose::Measure);
    match snapshot.problems.first() {
        Some(problem) => Err(problem.to_string()),
        None => Ok(snapshot.bodies[0].geometry.mesh().clone()),
    }
}

/// Corner by corner, since a loop has no vertex where there is no value.
fn difference(wanted: &Mesh, found: &Mesh) -> Option<String> {
    let corners = [wanted, found].map(|mesh| &mesh.faces.corners);
    if corners[0].len() != corners[1].len() {
        return Some(format!("it has {} corners, and not {}", corners[1].len(), corners[0].len()));
    }
    let is_whole = wanted.provenance.undefined_vertices.is_empty();
    if is_whole && (corners[0] != corners[1] || wanted.positions.len() != found.positions.len()) {
        return Some("its indices differ".to_owned());
    }
    let size = mesh::bounds(wanted).map_or(1.0, |[min, max]| min.distance(max));
    let mut turned = 0;
    for (&a, &b) in corners[0].iter().zip(corners[1].iter()) {
        let both = [(wanted, a as usize), (found, b as usize)];
        let [p, q] = both.map(|(mesh, at)| mesh.positions.get(at as u32));
        let [uv, own_uv] = both.map(|(mesh, at)| mesh.uvs.as_ref().unwrap().values[at]);
        let [n, own_n] = both.map(|(mesh, at)| mesh.normals.as_ref().unwrap().values[at]);
        if p.distance(q) > 2e-5 * size || !q.is_finite() || uv.distance(own_uv) > 1e-6 {
            return Some(format!("vertex {a} is at {q} with {own_uv}, and not at {p} with {uv}"));
        }
        turned += usize::from(n.distance(own_n) > 0.02 || !own_n.is_normalized());
    }
    let [own, theirs] = [found, wanted].map(|it| Analysis::of(it).statistics.boundary_edges);
    // A pinch point has no one normal.
    (turned > corners[0].len() / 40)
        .then(|| format!("{turned} of {} normals differ", corners[0].len()))
        .or((own != theirs).then(|| format!("it has {own} boundary edges, and not {theirs}")))
}

/// Compares at two times, and with each slider moved and other counts.
fn differences(formulas: &Scene) -> Vec<String> {
    let object = &formulas.objects[0];
    let looped = formulas.with(&object.as_code(0.0).unwrap().changes).unwrap();
    let untrimmed = formulas.with(&patch(&["grid.trim=false"])).unwrap();
    let mut moved = patch(&["grid.rows=12", "grid.columns=14"]);
    for (name, slider) in &object.parameters {
        let way = if slider.value < slider.max { slider.max } else { slider.min } - slider.value;
        let step = if slider.whole { way.signum() } else { 0.137 * way };
        moved.push((Key::from(format!("param.{name}").as_str()), Value::from(slider.value + step)));
    }
    let compare = |(time, changes): (f64, Patch)| {
        let wanted = mesh_of(&untrimmed.with(&changes).unwrap(), time).unwrap();
        let found = mesh_of(&looped.with(&changes).unwrap(), time);
        let difference = found.map_or_else(Some, |found| difference(&wanted, &found))?;
        Some(format!("at {time} s, {difference}"))
    };
    [(0.0, Patch::new()), (0.7, Patch::new()), (2.1, moved)]
        .into_iter()
        .filter_map(compare)
        .collect()
}

#[track_caller]
fn assert_all_same(scenes: impl Iterator<Item = (String, Scene)>) {
    let listed = |(name, scene): (String, Scene)| {
        differences(&scene).into_iter().map(move |it| format!("{name}: {it}"))
    };
    let all: Vec<_> = scenes.flat_map(listed).collect();
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn every_shape_on_a_grid_is_the_same_as_a_loop() {
    let is_on_a_grid = |entry: &&catalogue::Entry| {
        let first = &entry.document.scene.objects[0];
        entry.kind == catalogue::Kind::Shape && first.on_grid().is_some() && !first.is_refined()
    };
    let names: Vec<_> =
        catalogue::entries().iter().filter(is_on_a_grid).map(|it| it.name).collect();
    assert!(names.len() > 80, "{names:?}");
    let open = ["solid.caps=false", "solid.wall=0"];
    // Its border lies on a crease, which has no one normal.
    let off_creases = ["formula.x_min=0.013", "formula.x_max=0.99"];
    let scene = |name: &str| coarse(name, if name == "takagi" { &off_creases } else { &open });
    assert_all_same(names.iter().map(|name| (name.to_string(), scene(name))));
}

#[test]
fn layouts_holes_calls_and_awkward_names_are_the_same_as_a_loop() {
    let cases: &[(&str, &[&str])] = &[
        ("sphere", &["formula.theta_min=pi", "formula.theta_max=0"]),
        ("sphere", &["formula.phi_min=5", "formula.phi_max=1", "grid.rows_run=right"]),
        (
            "sphere",
            &[
                "formula.x=sin φ sin θ",
                "formula.y=cos φ",
                "formula.z=sin φ cos θ",
                "formula.theta_max=2pi",
                "formula.phi_max=pi",
            ],
        ),
        ("sphere", &["formula.x=sign(sin φ) |sin φ|^0.3 sin θ", "formula.y=(cos θ)^(1/3)"]),
        ("henneberg", &["grid.columns=11"]),
        ("torus", &["param.r=2.5"]),
        ("torus", &["grid.layout=strips"]),
        ("cylinder", &["grid.layout=strips", "grid.rows=2"]),
        ("graph", &["grid.layout=strips", "formula.f=sqrt(9 - x^2 - y^2)"]),
        ("graph", &["formula.f=ln(x y + 3) {x < 3}"]),
        (
            "graph",
            &[
                "formula.f=-x^2/9 + 2^-y/9 - -(x - (y - 1))/(2 x^2 + 1) + (0 < x < 2) + (x > y == 1)",
            ],
        ),
        (
            "graph",
            &["term.h=sin(x + t) y", "term.w=h(x + 1, y) + h", "formula.f=w(2x, y) - h(y, x)"],
        ),
        ("graph", &["term.g(a, t)=a sin(t y)", "param.n=3", "formula.f=sum(i, 1, n, g(x, i/4)/i)"]),
        (
            "graph",
            &[
                "param.new=2",
                "param.a₁=0.5",
                "term.class=x new",
                "term.rows=y a₁",
                "formula.f=sin(class) + rows",
            ],
        ),
        (
            "graph",
            &[
                "param.i=2",
                "param.cross=1",
                "term.point=x/i",
                "term.dx=y cross",
                "term.fade=2",
                "term.Math=1",
                "formula.f=fade noise(point, dx) Math",
            ],
        ),
        (
            "revolution",
            &["formula.f=sqrt(2 - x^2)", "formula.x_min=-sqrt(2)", "formula.x_max=sqrt(2)"],
        ),
        ("revolution", &["formula.f=x - 4.1"]),
        ("surface", &["param.θ=0.4", "formula.y=θ sin v"]),
        ("tube", &["tube.frame=frenet"]),
        ("tube", &["formula.u_min=4", "formula.u_max=1", "formula.radius=0.3 + 0.1 cos 3v"]),
        (
            "lathe",
            &["spline.basis=bezier", "param.w=1", "spline.points=0, 3; w, 2; 2w, sin t; 0, -2"],
        ),
        ("patch", &["spline.basis=b-spline"]),
        ("patch", &["spline.basis=catmull-rom", "grid.layout=strips"]),
    ];
    assert_all_same(cases.iter().map(|(shape, it)| (format!("{shape} {it:?}"), coarse(shape, it))));
}

#[test]
fn every_function_is_the_same_in_a_loop() {
    let borrowed = "sine cosine tangent exp2 expm1 log1p inversesqrt square absolute saturate deg2rad \
        rad2deg cotangent arctg secd cscd cotd asind acosd atand sinpi cospi sincpi cuberoot ceiling int \
        fractionalpart unitstep heaviside logical_not zeros_like ones_like float";
    let of_two = "rem copysign logical_and logical_or log atan atand heaviside";
    let own = functions().filter(|it| !["if", "sum"].contains(&it.name));
    let calls = (own.map(|it| (it.name, it.usage.matches(',').count() + 1)))
        .chain(borrowed.split_whitespace().map(|name| (name, 1)))
        .chain(of_two.split(' ').map(|name| (name, 2)));
    let graph = |(name, count): (&str, usize)| {
        let call = format!(
            "formula.f={name}({})",
            ["0.41x + 0.013", "3.07 + 0.11y", "x y + 3.1"][..count].join(", ")
        );
        (call.clone(), coarse("graph", &[&call]))
    };
    assert_all_same(calls.map(graph));
}

#[test]
fn a_sphere_is_the_textbooks_loop_and_its_file_brings_its_sliders() {
    let shell = Shell::new();
    shell.run("export sphere -o loop.js", &["param.radius=2"]);
    let code = shell.read("loop.js");
    assert!(code.contains("const theta = Math.PI * i / (rows - 1);"), "{code}");
    assert!(
        code.contains("  Math.sin(theta) * Math.sin(phi),") && !code.contains("function"),
        "{code}"
    );
    let [own, wanted] = [shell.stats("loop.js", &[]), shell.stats("sphere", &["param.radius=2"])];
    for count in ["vertices", "triangles", "euler"] {
        assert_eq!(own[count], wanted[count]);
    }
    super::assert_near(&own["area"], wanted["area"].as_f64().unwrap(), 1e-6);
    assert_eq!(shell.codes("loop.js", &[]), shell.codes("sphere", &[]));
    assert_eq!(shell.codes("loop.js --against sphere", &["param.radius=1"])[0], [""; 0]);
}

#[test]
fn strips_have_the_same_points_and_edges_as_a_loop() {
    for shape in ["sphere", "cone", "torus"] {
        let formulas = coarse(shape, &["grid.layout=strips"]);
        let looped = formulas.with(&formulas.objects[0].as_code(0.0).unwrap().changes).unwrap();
        let [wanted, found] = [formulas, looped].map(|scene| {
            let mesh = mesh_of(&scene, 0.0).unwrap();
            let analysis = Analysis::of(&mesh);
            (analysis.statistics.points, analysis.statistics.edges)
        });
        assert_eq!(found, wanted, "{shape}");
    }
}

#[test]
fn what_a_loop_leaves_out_is_said() {
    let shell = Shell::new();
    for (shape, setting, said) in [
        ("graph", "formula.f=sqrt(9 - x^2 - y^2)", "does not trim"),
        ("revolution", "solid.caps=true", "no caps"),
        ("revolution", "solid.wall=0.1", "wall"),
        ("planet", "grid.rows=20", "not coloured"),
        ("sphere", "grid.spacing=0.125", "slower than formulas"),
        ("tube", "formula.y=u (2pi - u)/4", "at an angle"),
        ("torus", "formula.y=0", "touches itself"),
        ("sphere", "bounce.enabled=true", "before any"),
        ("sphere", "transform.scale=1; 2; 1", "before any"),
    ] {
        let outcome = shell.attempt(&format!("export {shape} -o loop.js"), &[setting]);
        assert!(outcome.status == 0 && outcome.err.contains(said), "{shape}: {}", outcome.err);
    }
    assert_eq!(shell.attempt("export torus -o loop.js", &[]).err, "");
    shell.assert_refused("export cube -o loop.js", &[], "on a grid");
    shell.assert_refused("export graph -o a.js", &["param.mode=1", "formula.f=mode"], "rename");
}
