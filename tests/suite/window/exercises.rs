//! Exercises in the window: answering, hints, solutions, keeping and handing in, and writing one.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use chalkmesh::document::Action;
use chalkmesh::keys::patch;
use egui::{Key, Modifiers, vec2};

use super::Window;
use super::files::Dropped;
use crate::commands::exercises::LESSON;

const RIGHT: &str = "positions.push(1,0,0, 0,1,0, 0,0,0);";

impl Window {
    fn write_loop(&mut self, code: &str) {
        for action in [Action::Set(patch("mesh.script", code)), Action::EndGesture] {
            self.harness.state_mut().apply(action);
        }
        self.settle();
    }

    fn loop_code(&self) -> String {
        self.value("mesh.script").to_string()
    }

    fn quit(mut self) {
        self.harness.state_mut().write_drafts();
    }
}

/// At the exercise in code.
fn open(home: &Path, lesson: &str) -> Window {
    let path = home.join("lesson.toml");
    fs::write(&path, lesson).unwrap();
    let mut window = Window::open_in(home, path.to_str().unwrap());
    while !window.shows("Make it face") {
        window.press(Key::PageDown);
    }
    window
}

#[test]
fn the_verdict_follows_the_code_and_the_hint_waits_to_be_asked_for() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open(home.path(), LESSON);
    assert!(window.shows("✗ Not solved yet") && !window.shows("clockwise"));
    window.click("Hint");
    window.click("Triangles are listed clockwise");
    assert!(window.shows("Swap two indices") && window.shows("Line 1"));
    window.type_into("Loop editor", RIGHT);
    assert!(
        window.shows("✓ Solved") && window.shows("1 of 2 solved") && !window.shows("clockwise")
    );

    assert!(!window.shows("Hint says"));

    // The last good mesh is right, and stays on screen.
    window.harness.state_mut().apply(Action::Set(patch("mesh.script", format!("{RIGHT}\noops("))));
    for _ in 0..20 {
        window.harness.step();
        assert!(!window.shows("✓ Solved"));
    }
    window.settle();
    assert!(window.shows("✗ It does not run") && window.shows("Line 2 has a mistake"));
}

#[test]
fn a_formula_for_the_position_leaves_the_panel_its_width() {
    let mut window = Window::open("lesson-24-write-motion", &[]);
    let edge = |window: &Window| window.widget("Hand in…").rect().right();
    let before = edge(&window);
    window.click("Position as formulas");
    window.type_into("Position", "0; height; 0");
    (0..20).for_each(|_| window.harness.step());
    assert_eq!(edge(&window), before);
}

#[test]
fn a_hint_brings_up_the_size_at_which_the_answer_fails() {
    let mut window = Window::open("lesson-25-find-the-bug&step=2", &[]);
    window.click("Hint");
    assert!(window.shows("With rows = 13 and columns = 6"));
    window.click("An index is out of range");
    assert_eq!(
        [window.value("grid.rows"), window.value("grid.columns")],
        [13.0.into(), 6.0.into()]
    );
    assert!(window.shows("Line 12"));
}

#[test]
fn neither_the_solution_nor_another_step_nor_the_editor_takes_the_answer() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open(home.path(), LESSON);
    let start = window.loop_code();
    window.write_loop("// mine");
    window.click("Solution");
    assert!(window.loop_code().contains("1,0,0, 0,1,0") && window.shows("This is the solution."));
    window.write_loop("// a trial on the solution");
    window.click("Back to my answer");
    assert_eq!(window.loop_code(), "// mine");
    window.press(Key::PageDown);
    window.click("3 of 3");
    window.click("2. A triangle  • begun");
    assert_eq!(window.loop_code(), "// mine");
    window.click("Edit the lesson");
    assert_eq!(window.loop_code(), start);
    window.click("Edit the lesson");
    assert_eq!(window.loop_code(), "// mine");
    assert!(!window.harness.state().session().has_unsaved_work());
    window.click("Start again");
    assert_eq!(window.loop_code(), start);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.loop_code(), "// mine");
}

#[test]
fn answers_last_through_a_restart_and_an_edit_and_stay_with_their_own_lesson() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open(home.path(), LESSON);
    window.write_loop(RIGHT);
    window.quit();
    let edited =
        LESSON.replace("A triangle", "Winding").replacen("[[step]]", "[[step]]\n[[step]]", 1);
    assert_eq!(open(home.path(), &edited).loop_code(), RIGHT);

    let mended = LESSON.replace("0,0,0,", "0,0,1,");
    assert_eq!(open(home.path(), &mended).loop_code(), RIGHT);

    let mut namesake = open(home.path(), &mended.replace("face +Z", "face you"));
    assert!(namesake.loop_code().contains("0,0,1,"));
    namesake.write_loop("// another");
    namesake.quit();
    let mut window = open(home.path(), LESSON);
    assert!(window.loop_code() == RIGHT && window.shows("✓ Solved"));
    window.click("Start again");
    window.quit();
    assert!(open(home.path(), LESSON).shows("✗ Not solved yet"));
}

#[test]
fn a_hand_in_opens_with_its_answers_and_replaces_none_of_its_readers() {
    let [student, teacher] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut window = open(student.path(), LESSON);
    window.write_loop(RIGHT);
    window.click("Hand in…");
    window.type_into("Your name", "Ann Lee");
    let link = window.copied_by("Copy the link").unwrap();
    window.click("Save the file…");
    let class = student.path().join("class");
    fs::create_dir(&class).unwrap();
    window.enter("Path", class.join("ann").to_str().unwrap());

    let mut window = open(teacher.path(), LESSON);
    window.write_loop("// the teacher's");
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(class)));
    window.settle();
    assert!(window.shows("ann: ✗ 1 of 2 solved"));
    window.open_link(&link).unwrap();
    assert_eq!(window.loop_code(), RIGHT);
    assert_eq!(window.harness.state().session().handed_in_by(), Some("Ann Lee"));
    window.quit();
    assert_eq!(open(teacher.path(), LESSON).loop_code(), "// the teacher's");
}

#[test]
fn a_teacher_writes_the_solution_first_and_is_told_what_will_not_do() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open_in(home.path(), "grid");
    window.write_loop(RIGHT);
    window.choose("Lessons", "New lesson");
    window.click("Make it an exercise");
    assert!(window.shows("The start already passes") && window.shows("✓ The solution passes."));
    window.click("Start");
    window.write_loop("positions.push(0,0,0);");
    assert!(window.shows("✓ The start does not pass."));
    window.click("Solution");
    assert_eq!(window.loop_code(), RIGHT);
    window.write_loop(&format!("{RIGHT}\nindices.push(0, 1, 3);"));
    assert!(window.shows("The solution fails."));
    window.write_loop(&format!("{RIGHT}\nindices.push(0, 1, 2);"));
    window.click("Edit the lesson");
    assert!(window.loop_code() == "positions.push(0,0,0);" && window.shows("✗ Not solved yet"));

    let path = home.path().join("mine.toml");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.enter("Path", path.to_str().unwrap());
    let mut reopened = Window::open(path.to_str().unwrap(), &[]);
    reopened.click("Solution");
    assert!(reopened.loop_code().ends_with("indices.push(0, 1, 2);"));
}

#[test]
fn the_presenter_and_a_phone_have_the_verdict() {
    let mut window = Window::open_at("lesson-21-write-a-grid", &[], vec2(1280.0, 720.0));
    window.press(Key::F5);
    assert!(window.shows("✗ Not solved yet") && window.shows("Solution"));
    let mut phone = Window::open_at("lesson-21-write-a-grid", &[], vec2(390.0, 800.0));
    phone.click("Code");
    assert!(phone.shows("Lesson ✗"));
}

#[test]
fn an_answer_that_comes_from_a_followed_file_is_judged_and_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open(home.path(), LESSON);
    window.harness.state_mut().apply(Action::Follow(patch("mesh.script", RIGHT)));
    window.settle();
    assert!(window.shows("✓ Solved"));
    window.quit();
    assert_eq!(open(home.path(), LESSON).loop_code(), RIGHT);
}

#[test]
fn the_first_tap_in_the_code_places_the_cursor() {
    let mut window = Window::open("lesson-21-write-a-grid", &[]);
    let (start, pos) = (window.loop_code(), window.widget("Loop editor").rect().center());
    let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(0));
    for phase in [egui::TouchPhase::Start, egui::TouchPhase::End] {
        window.harness.event(egui::Event::Touch { device_id, id, phase, pos, force: None });
    }
    window.click_at(pos);
    window.harness.event(egui::Event::Text("// Last.".into()));
    window.settle();
    assert_eq!(window.loop_code(), start + "// Last.");
}

#[test]
fn an_answer_in_formulas_does_not_widen_its_panel() {
    let mut window = Window::open("lesson-24-write-motion", &[]);
    let before = window.widget("3D view").rect().left();
    window.click("Position as formulas");
    window.enter("Position", "0; height; 0");
    window.harness.run_steps(20);
    assert_eq!(window.widget("3D view").rect().left(), before);
}
