//! Coarse pictures during a drag, and statistics that are behind the picture.

use std::time::Duration;

use chalkmesh::document::Action;
use chalkmesh::keys::patch;
use egui::{Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::Window;

const NOTE: &str = "Coarse preview";
const OUTDATED: &str = "From before the last change";
const LARGE: [&str; 2] = ["grid.rows=181", "grid.columns=181"];
const SLOW: Duration = Duration::from_micros(5);
const FAST: Duration = Duration::from_nanos(5);

impl Window {
    /// On a machine that takes `cost` for each triangle, and has made the mesh of these settings.
    fn on_machine(cost: Duration, source: &str, settings: &[&str]) -> Self {
        let mut window = Self::open(source, &[]);
        window.harness.state_mut().assume_cost(cost);
        let entries = settings.iter().filter_map(|setting| setting.split_once('='));
        let changes = entries.flat_map(|(key, value)| patch(key, value)).collect();
        window.harness.state_mut().apply(Action::Set(changes));
        window.settle();
        window
    }

    /// Drags, and keeps the button down.
    fn drag_and_hold(&mut self, from: Pos2, to: Pos2) -> Pos2 {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for at in [from.lerp(to, 0.5), to] {
            self.harness.step();
            self.harness.hover_at(at);
        }
        self.settle();
        to
    }

    fn hold_slider(&mut self, name: &str, shares: [f32; 2]) -> Pos2 {
        self.turn_to(name);
        let [from, to] = shares.map(|share| self.widget(name).rect().lerp_inside([share, 0.5]));
        self.drag_and_hold(from, to)
    }

    fn let_go(&mut self, at: Pos2) {
        self.harness.drop_at(at);
        self.settle();
    }

    fn triangles_drawn(&self) -> usize {
        self.harness.state().shown().unwrap().0.triangle_count()
    }
}

#[test]
fn a_slow_mesh_is_coarse_and_says_so_until_the_slider_is_let_go() {
    let mut window = Window::on_machine(SLOW, "sphere", &LARGE);
    assert!(!window.shows(NOTE) && window.shows("64,440"));
    let at = window.hold_slider("Radius", [0.3, 0.2]);
    let radius = window.value("param.radius").as_number().unwrap();
    let [_, high] = window.statistics().bounds.unwrap();
    assert!(window.triangles_drawn() < 15_000 && (high[1] - radius).abs() < 1e-6 && radius != 1.0);
    assert!(window.shows(NOTE) && window.shows("64,440") && window.shows(OUTDATED));
    assert!(!window.shows("valid triangulation") && window.value("grid.rows") == 181.0.into());
    let camera = window.frame().views[0].view_from_world;
    let placement = window.frame().views[0].draws[0].world_from_model;

    window.let_go(at);
    assert!(window.triangles_drawn() == 64_440 && window.shows("valid triangulation"));
    assert!(!window.shows(NOTE) && !window.shows(OUTDATED));
    let view = &window.frame().views[0];
    assert_eq!((view.view_from_world, view.draws[0].world_from_model), (camera, placement));
}

#[test]
fn a_fast_machine_a_small_scene_and_a_turn_of_the_camera_stay_exact() {
    for (cost, settings) in [(FAST, LARGE), (100 * SLOW, ["grid.rows=80", "grid.columns=80"])] {
        let mut window = Window::on_machine(cost, "sphere", &settings);
        let exact = window.triangles_drawn();
        window.hold_slider("Radius", [0.3, 0.2]);
        assert!(
            window.triangles_drawn() == exact && !window.shows(NOTE) && !window.shows(OUTDATED)
        );
    }
    let mut window = Window::on_machine(SLOW, "sphere", &LARGE);
    let middle = window.widget("3D view").rect().center();
    window.drag_and_hold(middle, middle + vec2(60.0, 0.0));
    assert!(window.scene().camera.yaw != 30.0 && !window.shows(NOTE));
}

#[test]
fn dragging_the_rows_builds_none_of_the_sizes_on_the_way() {
    let mut window = Window::on_machine(SLOW, "sphere", &LARGE);
    window.hold_slider("Rows", [0.6, 1.0]);
    assert_eq!(window.value("grid.rows"), 4096.0.into());
    assert!(window.triangles_drawn() < 15_000 && window.shows("64,440"));
}

#[test]
fn lattices_levels_and_control_points_are_dragged_coarsely_too() {
    for (source, settings, slider) in [
        ("gyroid", &["grid.points=64"][..], Some("Level")),
        ("cube", &["subdivide.levels=6"], Some("Levels")),
        ("patch", &LARGE, None),
    ] {
        let mut window = Window::on_machine(SLOW, source, settings);
        let at = if let Some(name) = slider {
            window.hold_slider(name, [0.7, if name == "Levels" { 1.0 } else { 0.6 }])
        } else {
            let net = window.harness.state().shown().unwrap().0.bodies[0].geometry.net().unwrap();
            let from = window.spot(net.points[12].as_vec3().into());
            window.drag_and_hold(from, from + vec2(30.0, -40.0))
        };
        let (coarse, placed) = (window.triangles_drawn(), window.spot([1.0; 3]));
        assert!(window.shows(NOTE), "{source}");
        window.let_go(at);
        assert!(!window.shows(NOTE) && window.triangles_drawn() > 2 * coarse, "{source}");
        assert!(window.spot([1.0; 3]).distance(placed) < 1.0, "{source}");
    }
}

#[test]
fn no_table_or_selection_is_read_from_a_coarse_mesh() {
    let settings = [LARGE[0], LARGE[1], "select.vertex=2000"];
    let mut window = Window::on_machine(SLOW, "sphere", &settings);
    window.click("Buffers");
    let marks = window.marks(0);
    assert!(window.shows("Clear the selection"));
    let at = window.hold_slider("Radius", [0.3, 0.2]);
    assert!(window.shows("waits for the exact mesh") && !window.shows("Clear the selection"));
    assert!(window.marks(0).len() < marks.len());
    window.let_go(at);
    assert!(!window.shows("waits for the exact mesh") && window.shows("Clear the selection"));
}

#[test]
fn the_slider_of_the_selection_runs_through_the_exact_mesh() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.toml");
    let step = "[[step]]\ntitle = 'Pick'\ntext = 'Any.'\ncontrols = ['select.vertex']";
    std::fs::write(&path, format!("version = 1\nshape = 'cube'\n{step}")).unwrap();
    let mut window = Window::on_machine(SLOW, path.to_str().unwrap(), &["subdivide.levels=6"]);
    window.hold_slider("Vertex", [0.3, 1.0]);
    let last = window.statistics().vertices - 1;
    assert!(!window.shows(NOTE) && window.value("select.vertex") == (last as f64).into());
}

#[test]
fn a_slider_follows_the_pointer_on_after_a_note_appears_above_it() {
    let mut window = Window::on_machine(SLOW, "sphere", &LARGE);
    window.choose("File", "3D print");
    let at = window.hold_slider("Height of the print", [0.3, 0.4]);
    let before = window.value("print.height").as_number();
    window.harness.state_mut().apply(Action::Set(patch("param.radius", 1.5)));
    window.settle();
    assert!(window.shows(OUTDATED));
    window.harness.hover_at(at + vec2(30.0, 0.0));
    window.settle();
    assert!(window.value("print.height").as_number() > before);
}

#[test]
fn the_error_of_the_normals_follows_what_is_on_show() {
    let mut window = Window::open("sphere", &["transform.scale=1;0.5;1"]);
    window.turn_to("Normals");
    let mut most_after = |key, value| {
        window.harness.state_mut().apply(Action::Set(patch(key, value)));
        window.settle();
        let label = window.harness.get_by_label_contains("off on average").value().unwrap();
        label.split([',', '°']).nth(2).unwrap().trim().parse::<f64>().unwrap()
    };
    assert_eq!(most_after("view.color_by", "normal-error"), 0.0);
    // The angle between (x, y/2) and (x, 2y) is greatest where its sine is 3/5.
    assert!((most_after("fault.normal-matrix", "true") - 0.6f64.asin().to_degrees()).abs() < 1.0);
}

#[test]
fn a_drag_of_the_look_leaves_the_statistics_true() {
    let mut window = Window::on_machine(SLOW, "sphere", &LARGE);
    window.hold_slider("Opacity", [0.9, 0.6]);
    assert!(window.shows(NOTE) && window.shows("valid triangulation") && !window.shows(OUTDATED));
}

#[test]
fn the_numbers_of_a_large_moving_mesh_give_their_time_until_it_stops() {
    let mut window = Window::open("revolution", &LARGE);
    window.widget("Play").click();
    let is_dated = |_| {
        window.harness.step();
        std::thread::sleep(Duration::from_millis(1));
        window.shows("Measured at t = ") && window.shows("Checked at t = ")
    };
    assert!((0..5000).any(is_dated));
    window.settle();
    assert!(!window.shows(" at t = "));
}
