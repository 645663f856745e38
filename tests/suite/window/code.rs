//! The editor of loops and shaders.

use chalkmesh::document::Action;
use egui::{Event, Key, Modifiers, Rect, Vec2, vec2};

use super::Window;

const FIELD: &str = "Loop editor";
const DESK: Vec2 = vec2(1280.0, 720.0);
const SQUARE: &str = "positions.push(0, 0, 0, 1, 0, 0);
positions.push(1, 1, 0, 0, 1, 0);
indices.push(0, 1, 2);
indices.push(0, 2, 3);";

fn with_loop(code: &str, size: Vec2) -> Window {
    Window::open_at("sphere", &[&format!("mesh.script={code}")], size)
}

fn press(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        modifiers,
        pressed,
        physical_key: None,
        repeat: false,
    })
}

impl Window {
    fn code(&self) -> String {
        self.value("mesh.script").to_string()
    }

    /// With the cursor at the end.
    fn start_typing(&mut self) {
        self.widget(FIELD).focus();
        self.settle();
        self.press_with(Modifiers::CTRL, Key::End);
    }

    /// Key by key, and all within one frame, as on a slow machine. `←` is that arrow.
    fn type_code(&mut self, text: &str) {
        for letter in text.chars() {
            let key = match letter {
                '\n' => Some(Key::Enter),
                '\t' => Some(Key::Tab),
                '←' => Some(Key::ArrowLeft),
                _ => Key::from_name(&letter.to_string()),
            };
            let events = &mut self.harness.input_mut().events;
            events.extend(key.into_iter().flat_map(|key| press(key, Modifiers::NONE)));
            events.extend((!"\n\t←".contains(letter)).then(|| Event::Text(letter.into())));
        }
        self.harness.run_steps(1 + text.matches('←').count());
        self.settle();
    }

    #[track_caller]
    fn assert_side_by_side(&self, names: &[&str]) {
        let screen = self.harness.ctx.content_rect();
        let rects: Vec<Rect> = names.iter().map(|name| self.widget(name).rect()).collect();
        for (place, rect) in rects.iter().enumerate() {
            assert!(screen.expand(1.0).contains_rect(*rect), "{} is at {rect}", names[place]);
            assert!(rects[..place].iter().all(|it| !it.intersects(rect.shrink(1.0))), "{rects:?}");
        }
    }
}

#[test]
fn typing_makes_the_mesh_and_no_letter_is_a_shortcut() {
    let mut window = with_loop("// Mine", DESK);
    let before = window.scene().clone();
    window.start_typing();
    window.type_code("\nfor (const z of [1, 2]) {\npositions.push(0,0,z, 1,0,z, 0,1,)←z\n\n}");
    let typed = "// Mine\nfor (const z of [1, 2]) {\n  positions.push(0,0,z, 1,0,z, 0,1,z\n\n  })";
    assert_eq!(window.code(), typed);
    window.press_with(Modifiers::COMMAND, Key::A);
    window.press(Key::Backspace);
    window.type_code("for (const z of [1, 2, 3]) {\npositions.push(0,0,z, 1,0,z, 0,1,z);\n}");
    assert!(window.code().ends_with("{\n  positions.push(0,0,z, 1,0,z, 0,1,z);\n}"));
    assert!(window.shows("9 vertices, 3 triangles"));
    assert!(window.scene().objects[0].look == before.objects[0].look);
    assert_eq!(window.value("camera.yaw"), before.get("camera.yaw").unwrap());
}

#[test]
fn undo_is_the_scenes_and_takes_back_a_burst_of_typing() {
    let mut window = with_loop(SQUARE, DESK);
    window.enter("Rows value", "5");
    window.start_typing();
    window.harness.event(Event::Text(" //".into()));
    window.harness.step();
    window.type_code(" last");
    window.press_with(Modifiers::CTRL, Key::Home);
    window.type_code("// first\n");
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.code(), format!("{SQUARE} // last"));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!((window.code(), window.value("grid.rows")), (SQUARE.into(), 5.0.into()));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.value("grid.rows"), 19.0.into());
    window.press_with(Modifiers::COMMAND, Key::Y);
    window.press(Key::Escape);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    // The cursor is where the code changed.
    window.press(Key::E);
    window.type_code("!");
    assert_eq!(window.code(), format!("{SQUARE} // last!"));
}

#[test]
fn a_mistake_is_said_under_the_code_and_moves_nothing() {
    let mut window = with_loop(SQUARE, DESK);
    let places = |window: &Window| [FIELD, "3D view"].map(|name| window.widget(name).rect());
    let before = places(&window);
    window.start_typing();
    window.type_code("\npositions[2] = lift;");
    assert!(window.shows("Line 5: lift is not defined") && !window.shows("Dismiss"));
    assert_eq!((places(&window), window.statistics().triangles), (before, 2));
    window.click("Close the editor");
    window.settle();
    window.click("Go to Loop");
    window.click("Add a slider for lift");
    window.enter("Lift value", "3");
    assert!(window.shows("It runs.") && window.statistics().bounds.unwrap()[1][2] == 3.0);
}

#[test]
fn pasted_code_is_made_plain_and_lines_are_commented_and_indented() {
    let mut window = with_loop("// Mine", DESK);
    window.start_typing();
    window.press_with(Modifiers::COMMAND, Key::A);
    let copied = format!("\u{feff}{}", SQUARE.replace('\n', "\r\n").replace(' ', "\u{a0}"));
    window.harness.event(Event::Paste(copied));
    window.settle();
    assert_eq!(window.code(), SQUARE);
    window.press_with(Modifiers::COMMAND, Key::Slash);
    assert!(window.code().ends_with("\n// indices.push(0, 2, 3);"));
    assert_eq!(window.statistics().triangles, 1);
    window.press_with(Modifiers::COMMAND, Key::A);
    window.press(Key::Tab);
    assert!(window.code().lines().all(|line| line.starts_with("  ")));
    window.press_with(Modifiers::SHIFT, Key::Tab);
    assert!(window.code().starts_with("positions"));
}

#[test]
fn escape_and_tab_lead_out_of_the_editor_both_ways() {
    let mut window = with_loop(SQUARE, DESK);
    let field = window.widget(FIELD).rect();
    for (modifiers, is_before) in [(Modifiers::NONE, false), (Modifiers::SHIFT, true)] {
        window.start_typing();
        window.press(Key::Escape);
        window.press_with(modifiers, Key::Tab);
        let ctx = &window.harness.ctx;
        let next = ctx.read_response(ctx.memory(|memory| memory.focused()).unwrap()).unwrap().rect;
        assert!(!ctx.text_edit_focused() && next.bottom() > 30.0, "{next}");
        assert_eq!(next.center().x < field.right(), is_before, "{next}");
    }
    assert_eq!(window.code(), SQUARE);
}

#[test]
fn a_click_or_a_finding_brings_its_line_into_view() {
    let code = format!("{}{SQUARE}\nindices.push(0, 1, 9);", "// far down\n".repeat(2000));
    let mut window = with_loop(&code, DESK);
    let bottom = |window: &Window| window.widget(FIELD).rect().bottom();
    assert!(bottom(&window) > 20_000.0);
    window.click_at(window.spot([0.3, 0.7, 0.0]));
    assert!(window.shows("Line 2004 made triangle 1.") && bottom(&window) < DESK.y);
    window.click_at(window.spot([0.995, 0.99, 0.0]));
    assert!(window.shows("Line 2002 made vertex 2."));
    window.click_starting("✗");
    assert!(window.shows("→ Line 2005: "));
}

#[test]
fn a_loop_with_no_name_has_plain_lines_in_findings_and_warnings() {
    let mut window = with_loop(&format!("{SQUARE}\nindices.push(0, 1, 9);"), DESK);
    window.click_starting("✗");
    assert!(window.shows("at line 5") && !window.shows("mesh.script"));
    assert!(with_loop(&format!("{SQUARE}\nrows ^ 2"), DESK).shows("⚠ Line 5: "));
}

#[test]
fn the_replay_marks_the_line_that_has_just_pushed() {
    let settings = [&format!("mesh.script={SQUARE}"), "build.progress=0.2"];
    assert!(Window::open_at("sphere", &settings, DESK).shows("Line 1 made vertex"));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_uniform_becomes_a_slider_and_a_mistake_in_other_code_is_marked() {
    let shader = "uniform float blue;\nout vec4 color;\nvoid main() { color = vec4(blue); }";
    let settings = [format!("mesh.script={SQUARE}"), format!("shader.fragment={shader}")];
    let mut window = Window::open_at("sphere", &settings.each_ref().map(String::as_str), DESK);
    window.click("Fragment shader ✗");
    assert!(window.shows("Line 1: ") && !window.shows("Dismiss"));
    window.click("Add a slider for blue");
    assert!(window.shows("It compiles.") && window.shows("Blue value"));
}

#[test]
fn the_console_shows_what_was_printed_with_its_line() {
    let mut window = with_loop(SQUARE, DESK);
    assert!(!window.shows("Console"));
    window.start_typing();
    window.type_code("\nconsole.log('corners', indices.length);\n(");
    window.press(Key::Backspace);
    window.type_code("(");
    assert!(window.shows("corners 6") && window.shows("never closed"));
    window.click("line 5");
    window.type_code("// ");
    assert!(window.code().contains("\n// console.log"));
}

#[test]
fn the_editor_comes_and_goes_with_the_code() {
    let mut window = Window::open_at("sphere", &[], DESK);
    assert!(!window.shows(FIELD) && !window.shows("Show the code"));
    window.harness.state_mut().apply(Action::Set(vec![("mesh.script".into(), SQUARE.into())]));
    window.settle();
    window.assert_side_by_side(&[FIELD, "3D view", "4 vertices, 2 triangles", "Radius value"]);
    window.click("Close the editor");
    window.click("Show the code");
    window.choose("More code", "Remove the loop");
    assert!(!window.shows(FIELD) && window.statistics().vertices == 703);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(window.shows(FIELD) && window.code() == SQUARE);
}

#[test]
fn a_split_view_has_the_code_of_the_side_in_focus() {
    let mut window =
        Window::open_at("sphere", &[&format!("mesh.script={SQUARE}"), "view.split=true"], DESK);
    window.click("The right side");
    window.start_typing();
    window.press_with(Modifiers::COMMAND, Key::Slash);
    assert_eq!(window.code(), SQUARE);
    assert!(window.shows("4 vertices, 1 triangle"));
}

#[test]
fn a_steps_words_its_code_and_the_picture_are_all_in_view() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.toml");
    let steps = format!(
        "[[step]]\ntitle = 'Mend it'\ntab = 'code'\n[step.set]\nmesh.script = '''{SQUARE}'''\n\
         [[step]]\ntitle = 'Look'\n"
    );
    std::fs::write(&path, format!("version = 1\ntitle = 'Squares'\nshape = 'grid'\n{steps}"))
        .unwrap();
    let mut window = Window::open_at(path.to_str().unwrap(), &[], DESK);
    window.assert_side_by_side(&["Mend it", FIELD, "3D view", "4 vertices, 2 triangles"]);
    window.start_typing();
    window.press(Key::PageDown);
    window.press(Key::F5);
    window.start_typing();
    window.press(Key::Escape);
    assert!(window.shows("Leave") && window.shows("Mend it") && window.shows(FIELD));
    window.press(Key::PageDown);
    assert!(window.shows("Look") && !window.shows(FIELD));
}

#[test]
fn a_small_window_and_an_embedded_page_have_the_editor() {
    for size in [vec2(390.0, 800.0), vec2(844.0, 390.0), vec2(870.0, 600.0)] {
        for is_embedded in [false, true] {
            let mut window = with_loop(SQUARE, size);
            window.harness.state_mut().embed(is_embedded);
            window.settle();
            window.assert_side_by_side(&[FIELD, "3D view"]);
            assert!(window.widget("3D view").rect().size().min_elem() > 200.0);
            window.start_typing();
            window.press_with(Modifiers::COMMAND, Key::Slash);
            assert_eq!(window.statistics().triangles, 1);
        }
    }
}
