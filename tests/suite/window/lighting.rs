//! The lighting equation at a picked point, and the controls of lights and filters.

use egui::{Key, Modifiers};

use super::Window;

const HEAD_ON: [&str; 6] = [
    "camera.yaw=0",
    "camera.pitch=0",
    "camera.projection=orthographic",
    "light.yaw=60",
    "light.pitch=0",
    "view.color=#ff8000",
];

fn at_the_middle(more: &[&str]) -> Window {
    let mut window = Window::open("sphere", &[&HEAD_ON, more].concat());
    window.click("Look");
    assert!(!window.shows("Shininess") && !window.shows("Lighting worked out"));
    window.choose("Lighting", "Phong");
    assert!(window.shows("Click the mesh") && !window.shows("Material metal"));
    window.click_at(window.spot([0.0, 0.0, 1.0]));
    window
}

#[test]
fn a_click_shows_the_arrows_and_the_numbers() {
    let mut window =
        at_the_middle(&["light.shininess=2", "light.specular=0.4", "light.ambient=0.2"]);
    assert!(
        ["N", "L", "V", "R", "H"].iter().all(|name| window.marks(0).contains(&name.to_string()))
    );
    assert!(window.shows("R·V = 0.500") && window.shows("0.65×0.500") && window.shows("= 0.100"));
    // (1, 0.5, 0) × (0.2 + 0.325) + 0.1
    assert!(window.shows("#9f5d1a") || window.shows("#9f5d19"));
    window.choose("Lighting", "Blinn");
    assert!(window.shows("N·H = 0.866") && window.shows("= 0.300"));
    window.click("Specular term");
    assert!(window.shows("#864300") && !window.marks(0).contains(&"H".to_owned()));
    assert_eq!(window.value("light.specular"), 0.4.into());
    window.click("Clear the point");
    assert!(!window.marks(0).contains(&"N".to_owned()));
}

#[test]
fn dragging_the_point_is_one_step_and_leaves_the_camera_alone() {
    let mut window = at_the_middle(&[]);
    let before = window.value("select.lit_point");
    window.drag(window.spot([0.0, 0.0, 1.0]), window.spot([0.866, 0.0, 0.5]), Modifiers::NONE);
    assert!(window.shows("N·L = 1.000"));
    assert_eq!(window.value("camera.yaw"), 0.0.into());
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.value("select.lit_point"), before);
}

#[test]
fn a_point_with_no_pixel_or_no_light_says_so() {
    let mut window = at_the_middle(&[]);
    window.enter("Yaw value", "180");
    assert!(window.shows("out of sight"));
    window.choose("Shading", "Unlit");
    assert!(window.shows("Only the flat, Gouraud and Phong shadings"));
}

#[test]
fn a_lesson_quotes_the_point_on_both_sides() {
    let mut window = Window::open("lesson-19-lighting", &[]);
    for _ in 0..20 {
        if !window.shows("Blinn asks") {
            window.press(Key::PageDown);
        }
    }
    window.press(Key::PageDown);
    assert!(window.shows(" beats 0.") && !window.shows("…  beats") && !window.shows("{"));
    assert!(window.shows("R·V = 0.") && window.shows("N·H = 0."));
}

#[test]
fn the_filter_is_offered_with_a_texture_and_its_levels_have_a_legend() {
    let mut window = Window::open("sphere", &[]);
    window.click("Look");
    assert!(!window.shows("Mipmap levels"));
    window.choose("Texture", "Checker");
    window.click("Mipmap levels");
    assert!(
        ["0", "6", "7+", "512 × 512"]
            .iter()
            .all(|text| window.marks(0).contains(&text.to_string()))
    );
    window.choose("Filter", "Nearest");
    assert!(!window.marks(0).contains(&"1".to_owned()));
}
