//! A user's shaders in the window.

use chalkmesh::document::Action;
use chalkmesh::keys::patch;
use chalkmesh::pipeline::shaders::quarantine;
use chalkmesh::scene::settings::Shader;
use chalkmesh::shader::Program;
use egui::{Key, Modifiers};

use super::Window;

fn scaled(factor: &str) -> String {
    format!(
        "in vec3 position;\nout vec3 world_position;\nvoid main() {{\n\
         world_position = {factor} * position;\n}}"
    )
}

fn set_vertex_shader(window: &mut Window, text: String) {
    window.harness.state_mut().apply(Action::Set(patch(Shader::VERTEX, text)));
    window.settle();
}

fn is_drawn_by_own_shaders(window: &Window) -> bool {
    window.frame().views[0].draws[0].fill.as_ref().unwrap().own.is_some()
}

#[test]
#[ignore = "needs OpenGL"]
fn editing_the_shader_changes_no_measure_and_is_one_step() {
    let mut window = Window::open("torus", &[]);
    let before = window.statistics();
    window.click("Edit the shader");
    assert!(is_drawn_by_own_shaders(&window) && window.shows("It compiles."));
    assert!(window.scene().objects[0].shader.vertex.contains("gl_Position = projection * view"));
    assert_eq!(window.statistics().area, before.area);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!window.scene().objects[0].shader.is_given() && !is_drawn_by_own_shaders(&window));
}

#[test]
#[ignore = "needs OpenGL"]
fn the_last_good_shader_stays_while_the_next_has_a_mistake() {
    let mut window = Window::open("grid", &[&format!("shader.vertex={}", scaled("nothing"))]);
    assert!(window.shows("`nothing` undeclared") || window.shows("nothing undeclared"));
    assert!(!is_drawn_by_own_shaders(&window));
    for factor in ["3.0", "(3.0", "three"] {
        set_vertex_shader(&mut window, scaled(factor));
        assert!(is_drawn_by_own_shaders(&window));
        assert!((window.statistics().area - 9.0).abs() < 1e-6);
    }
    assert!(window.shows("ine 4"));
    set_vertex_shader(&mut window, String::new());
    assert!((window.statistics().area - 1.0).abs() < 1e-6);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_shader_that_was_running_when_the_program_stopped_waits_to_be_asked() {
    let (folder, text) = (tempfile::tempdir().unwrap(), scaled("7.0"));
    let mark = Program::parse(&text, "").unwrap().unwrap().fingerprint();
    let mark = folder.path().join(mark.to_string());
    std::fs::write(&mark, "").unwrap();
    quarantine::start(folder.path());
    let mut window = Window::open("grid", &[&format!("shader.vertex={text}")]);
    assert!(window.shows("switched off") && !is_drawn_by_own_shaders(&window));
    assert_eq!(window.scene().objects[0].shader.vertex, text);
    window.click("Run the shader");
    assert!(!window.shows("switched off") && (window.statistics().area - 49.0).abs() < 1e-5);
    window.harness.run_steps(60);
    assert!(!mark.exists());

    let mut window = Window::open("lesson-25-find-the-bug&step=7", &[]);
    let answer = window.scene().objects[0].shader.vertex.replace("mat3(model)", "mat3(2.0)");
    let mark = Program::parse(&answer, "").unwrap().unwrap().fingerprint();
    std::fs::write(folder.path().join(mark.to_string()), "").unwrap();
    quarantine::start(folder.path());
    set_vertex_shader(&mut window, answer);
    assert!(window.shows("It does not run"));
    window.click("Run the shader");
    assert!(window.shows("Not solved yet"));
}
