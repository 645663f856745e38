//! Edit as code, and files of code that the window opens, follows and saves.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use chalkmesh::document::Action;
use chalkmesh::keys::patch;

use super::Window;
use super::files::Dropped;

const TINT: &str = "out vec4 color;\nvoid main() { color = vec4(1.0); }\n";

fn triangles(count: usize) -> String {
    format!("for (let i = 0; i < {count}; i++) positions.push(0,0,i, 1,0,i, 0,1,i);\n")
}

impl Window {
    fn drop_files(&mut self, paths: &[&Path]) {
        for path in paths {
            self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_path_buf())));
        }
        self.settle();
    }

    fn carry_out(&mut self, action: Action) {
        self.harness.state_mut().apply(action);
        self.settle();
    }
}

#[test]
fn edit_as_code_is_one_undo_step_and_keeps_the_sliders() {
    for shape in ["torus", "lathe"] {
        let mut window = Window::open(shape, &["grid.rows=9", "grid.columns=7"]);
        let (scene, before) = (window.scene().clone(), window.statistics());
        window.click("Edit as code");
        assert!(window.value("mesh.script").to_string().contains("for (let j = 0;"));
        assert_eq!(window.statistics().triangles, before.triangles);
        window.enter("Rows value", "5");
        assert_eq!(window.statistics().vertices, 5 * 7);
        window.carry_out(Action::Undo);
        window.carry_out(Action::Undo);
        assert!(*window.scene() == scene);
    }
    let mut window = Window::open("graph", &["formula.f=sqrt(9 - x^2 - y^2)", "grid.rows=9"]);
    window.click("Edit as code");
    assert!(window.shows("does not trim"));
}

#[test]
fn a_loops_file_is_followed_and_undo_brings_back_what_was_typed() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["loop.js", "loop.js~"].map(|name| folder.path().join(name));
    fs::write(&path, triangles(1)).unwrap();
    let mut window = Window::open(path.to_str().unwrap(), &[]);
    fs::write(&path, "").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(600));
    window.settle();
    fs::write(&other, triangles(20)).unwrap();
    fs::rename(&other, &path).unwrap();
    window.wait_until(|window| window.statistics().triangles == 20);
    assert!(!window.harness.state().session().has_unsaved_work());

    window.carry_out(Action::Set(patch("mesh.script", triangles(3))));
    fs::write(&path, triangles(400)).unwrap();
    window.wait_until(|window| window.statistics().triangles == 400);
    assert!(window.shows("replaced what was typed"));
    for count in [3, 20, 1] {
        window.carry_out(Action::Undo);
        assert_eq!(window.statistics().triangles, count);
    }
    assert!(!window.harness.state().session().can_undo());
}

#[test]
fn a_dropped_shader_goes_to_the_object_and_a_script_beside_a_mesh_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let [shader, script, mesh] = ["a.frag", "main.js", "a.obj"].map(|it| folder.path().join(it));
    fs::write(&shader, TINT).unwrap();
    fs::write(&script, triangles(2)).unwrap();
    fs::write(&mesh, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    let mut window = Window::open("sphere", &[]);
    window.drop_files(&[&shader]);
    assert_eq!(
        (window.value("shape"), window.value("shader.fragment")),
        ("sphere".into(), TINT.into())
    );
    fs::write(&shader, TINT.replace("1.0", "0.25")).unwrap();
    window.wait_until(|window| window.value("shader.fragment").to_string().contains("0.25"));
    window.drop_files(&[&script, &mesh]);
    assert_eq!(window.statistics().triangles, 1);
    window.drop_files(&[&shader, &script]);
    assert!(window.statistics().triangles == 2 && window.value("shader.fragment") != "".into());
}

#[test]
fn saved_code_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ball.js");
    let mut window = Window::open("sphere", &["grid.rows=5"]);
    window.click("Edit as code");
    window.choose("File", "Save the code");
    assert!(window.widget("Path").value().unwrap().ends_with("sphere.js"));
    window.enter("Path", path.to_str().unwrap());
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.ends_with("// Sliders: rows = 5, columns = 37, radius = 1\n"), "{saved}");
    fs::write(&path, triangles(2)).unwrap();
    window.wait_until(|window| window.statistics().triangles == 2);
}
