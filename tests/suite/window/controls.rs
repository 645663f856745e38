//! Every control changes the mesh or the picture.

use chalkmesh::gl::Headless;
use chalkmesh::render::Renderer;
use egui::{Key, Modifiers, vec2};

use super::Window;
use crate::commands::changed;

#[derive(Debug)]
enum Move {
    Slide(&'static str, f32),
    Enter(&'static str, &'static str),
    Click(&'static str),
    Choose(&'static str, &'static str),
}
use Move::*;

const MESH_MOVES: &[Move] = &[
    Slide("Rows", 0.15),
    Slide("Columns", 0.2),
    Slide("Spacing", 0.7),
    Slide("Radius", 0.2),
    Slide("Height", 0.2),
    Slide("Squash", 0.9),
    Slide("Phase", 0.6),
    Slide("Time", 0.3),
    Enter("Position X", "0.4"),
    Enter("Rotation Z", "30"),
    Enter("Scale Y", "0.7"),
    Slide("Spin", 0.6),
    Click("Step forward"),
    Click("Step back"),
    Click("Bounce"),
];

const PICTURE_MOVES: &[Move] = &[
    Choose("Shading", "Flat"),
    Choose("Shading", "Gouraud"),
    Choose("Shading", "Unlit"),
    Choose("Shading", "Normals"),
    Choose("Shading", "UV"),
    Choose("Shading", "Phong"),
    Choose("Texture", "Checker"),
    Choose("Texture", "Card"),
    Slide("Scale u", 0.7),
    Slide("Scale v", 0.7),
    Slide("Offset u", 0.6),
    Slide("Offset v", 0.6),
    Slide("Turn", 0.6),
    Click("Flip u"),
    Click("Flip v"),
    Choose("Wrap", "Clamp"),
    Choose("Texture", "None"),
    Choose("Colour by", "Height"),
    Choose("Colour by", "Order"),
    Choose("Colour by", "Smallest angle"),
    Click("Points"),
    Click("Normal lines"),
    Click("Vertex numbers"),
    Click("Triangle numbers"),
    Slide("Explode", 0.3),
    Slide("Light yaw", 0.7),
    Slide("Light pitch", 0.3),
    Slide("Distance", 0.5),
    Slide("Ambient", 0.1),
    Slide("Specular", 0.95),
    Choose("Lighting", "Phong"),
    Slide("Shininess", 0.1),
    Choose("Lighting", "Blinn"),
    Slide("Diffuse", 0.3),
    Click("Ambient term"),
    Click("Specular term"),
    Choose("Lighting", "Studio"),
    Click("Follow the camera"),
    Click("Depth test"),
    Click("Cull backs"),
    Choose("Front faces", "Clockwise"),
    Click("Wireframe"),
    Click("Faces"),
    Slide("Yaw", 0.3),
    Slide("Pitch", 0.8),
    Slide("Zoom", 0.45),
    Choose("Projection", "Orthographic"),
    Click("Axes"),
    Click("Ground and guides"),
];

fn unfolded() -> Window {
    let mut window = Window::open("bounce", &["grid.spacing=30"]);
    window.click("Texture matrix");
    window.click("Pipeline");
    window
}

fn make(window: &mut Window, the_move: &Move) {
    match *the_move {
        Slide(name, share) => window.slide(name, share),
        Enter(name, text) => window.enter(name, text),
        Click(name) => window.click(name),
        Choose(list, item) => window.choose(list, item),
    }
}

#[test]
fn the_controls_of_shape_and_motion_change_the_mesh() {
    let mut window = unfolded();
    for the_move in MESH_MOVES {
        let before = window.statistics();
        make(&mut window, the_move);
        let after = window.statistics();
        assert_ne!(
            (before.vertices, before.bounds),
            (after.vertices, after.bounds),
            "{the_move:?}"
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_controls_of_the_look_change_the_picture() {
    let headless = Headless::new().unwrap();
    let mut renderer = Renderer::new(headless.gpu()).unwrap();
    let mut window = unfolded();
    let mut picture = |window: &Window| {
        let frame = chalkmesh::frame::Frame { samples: 1, ..window.frame() };
        renderer.picture(&frame).unwrap()
    };
    let mut before = picture(&window);
    for the_move in PICTURE_MOVES {
        make(&mut window, the_move);
        let after = picture(&window);
        assert!(changed(&before, &after) > 1e-4, "{the_move:?}");
        before = after;
    }
}

#[test]
fn evaluate_moves_the_work_to_the_shader() {
    let mut window = unfolded();
    let is_computed = |window: &Window| {
        matches!(
            window.frame().views[0].draws[0].vertices.placement,
            chalkmesh::frame::Placement::Computed(_)
        )
    };
    assert!(!is_computed(&window));
    window.choose("Compute on", "GPU");
    assert!(is_computed(&window));
}

#[test]
fn the_main_controls_and_statistics_need_no_scrolling() {
    let window = Window::open_at("bounce", &[], vec2(1280.0, 720.0));
    for name in [
        "Rows", "Columns", "Spacing", "Height", "Squash", "Period", "Phase", "Shading", "Vertices",
        "Volume",
    ] {
        assert!(window.widget(name).rect().bottom() < 720.0, "{name}");
    }
    assert!(window.widget("3D view").rect().contains(egui::pos2(640.0, 300.0)));
}

#[test]
fn the_statistics_follow_the_mesh() {
    let mut window = Window::open("sphere", &[]);
    assert!(
        window.shows("1,224")
            && window.shows("under exact 12.566")
            && window.shows("under exact 4.1888")
    );
    window.enter("Rows value", "50");
    window.enter("Columns value", "50");
    window.click("More statistics");
    assert!(
        window.shows("4,704")
            && window.shows("7,056")
            && window.shows("Steps of 3.67° in θ and 7.35° in φ")
    );
}

#[test]
fn spacing_snaps_to_a_divisor_of_ninety() {
    let mut window = Window::open("sphere", &[]);
    window.enter("Spacing value", "29");
    assert_eq!(window.value("grid.spacing"), 30.0.into());
    assert_eq!(window.statistics().vertices, 7 * 13);
}

#[test]
fn a_typed_value_may_lie_beyond_its_slider_and_can_be_reset() {
    let mut window = Window::open("bounce", &[]);
    window.enter("Height value", "2pi");
    assert_eq!(window.value("bounce.height"), std::f64::consts::TAU.into());
    window.click("Reset Height");
    assert_eq!(window.value("bounce.height"), 1.3.into());
}

#[test]
fn dragging_the_period_does_not_move_the_ball() {
    let mut window = Window::open("bounce", &[]);
    let top = |window: &Window| window.statistics().bounds.unwrap()[1][1];
    let before = top(&window);
    window.slide("Period", 0.8);
    assert!(window.scene().objects[0].bounce.period > 4.0 && (top(&window) - before).abs() < 1e-6);
    window.click("Step forward");
    assert!((top(&window) - before).abs() > 1e-3);
}

#[test]
fn the_equations_and_matrices_have_live_numbers() {
    let mut window = Window::open("bounce", &[]);
    window.enter("Time value", "0.8");
    assert!(window.shows("1.30 (½ sin(2π(0.80 + 0.90)/1.70) + ½) = 0.65"));
    window.click("Matrices");
    assert!(
        window.shows("Model matrix: 0.50 0 0 0 0 1.00 0 0.65")
            && window.shows("Inverse transpose: 2.00 0 0 0 1.00")
    );
}

#[test]
fn one_drag_is_one_undo_step() {
    let mut window = Window::open("bounce", &[]);
    let first = window.scene().clone();
    window.slide("Height", 0.9);
    let second = window.scene().clone();
    window.slide("Squash", 0.1);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(*window.scene(), second);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(*window.scene(), first);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(*window.scene(), second);
    window.choose("Edit", "Reset everything");
    assert_eq!(*window.scene(), first);
}

#[test]
fn passing_through_a_number_field_keeps_every_digit() {
    let settings = ["bounce.height=1.23456789", "transform.position=0.00123456; 0; 0"];
    let mut window = Window::open("bounce", &settings);
    let before = window.scene().clone();
    for name in ["Height value", "Position X", "Spacing value", "Speed", "Time value"] {
        window.turn_to(name);
        window.widget(name).focus();
        window.settle();
        window.press(Key::Tab);
    }
    assert_eq!((window.scene(), window.time()), (&before, 0.3));
}

#[test]
fn a_typed_value_is_refused_as_on_the_command_line() {
    let mut window = Window::open("bounce", &[]);
    let before = window.scene().clone();
    for (name, text, why) in [("Rows value", "5000", "4096"), ("Height value", "0,5", "point")] {
        window.enter(name, text);
        assert!(window.shows(why) && *window.scene() == before, "{text}");
    }
    window.enter("Height value", "1/2");
    assert!(!window.shows("0,5") && window.value("bounce.height") == 0.5.into());
}

#[test]
fn arrow_keys_step_a_count_and_a_coordinate_takes_a_formula() {
    let mut window = Window::open("sphere", &[]);
    window.widget("Rows value").focus();
    window.settle();
    window.press(Key::ArrowUp);
    assert_eq!(window.value("grid.rows"), 20.0.into());
    window.click("Scene");
    window.enter("Position Y", "sin t");
    assert_eq!(window.value("transform.position"), "0; sin t; 0".into());
}

#[test]
fn the_arrow_keys_step_a_field_and_a_field_reads_its_own_unit() {
    let mut window = Window::open("sphere", &["grid.spacing=10", "transform.spin=1"]);
    for (name, key, stepped) in
        [("Spacing value", "grid.spacing", 11.25), ("Rows value", "grid.rows", 18.0)]
    {
        window.widget(name).focus();
        window.settle();
        window.press(egui::Key::ArrowUp);
        window.press(egui::Key::Enter);
        assert_eq!(window.value(key), stepped.into());
    }
    window.enter("Speed", "2×");
    assert_eq!(window.value("time.speed"), 2.0.into());
}

#[test]
fn a_spacing_of_nothing_is_refused() {
    let mut window = Window::open("sphere", &[]);
    for typed in ["0", "-1"] {
        window.enter("Spacing value", typed);
        assert!(window.shows("does not divide 90") && window.value("grid.rows") == 19.0.into());
    }
}
