//! The Export dialog, and the files that it makes.

use std::fs;

use super::Window;

#[test]
fn a_3mf_is_exported_at_its_print_height_and_opens_with_its_texture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ball.3mf");
    let mut window = Window::open("sphere", &["view.texture=checker", "print.height=50"]);
    window.choose("File", "Export");
    window.click("3MF");
    assert!(window.shows("Print height"));
    window.enter("Path", path.to_str().unwrap());
    window.choose("File", "Open");
    window.enter("Path", path.to_str().unwrap());
    let [low, high] = window.statistics().bounds.unwrap();
    assert!((high[1] - low[1] - 50.0).abs() < 1e-4);
    let fill = window.frame().views[0].draws[0].fill.clone().unwrap();
    assert_eq!(fill.texture.unwrap().picture.0.dimensions(), (1024, 1024));
}

#[test]
fn neither_an_export_nor_a_picture_replaces_what_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let [mesh, texture] = ["work.obj", "skin.png"].map(|name| folder.path().join(name));
    fs::write(&mesh, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    image::RgbImage::new(2, 2).save(&texture).unwrap();
    let setting = format!("view.texture={}", texture.display());
    let mut window = Window::open(mesh.to_str().unwrap(), &[&setting]);
    for (command, path) in [("Export", &mesh), ("Save a picture", &texture)] {
        let before = fs::read(path).unwrap();
        window.choose("File", command);
        window.enter("Path", path.to_str().unwrap());
        assert!(window.shows("made from") && !window.shows("Replace"), "{command}");
        window.click("Cancel");
        assert_eq!(fs::read(path).unwrap(), before);
    }
}

#[test]
fn a_graph_is_exported_whole_and_the_window_says_if_its_view_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let export = |name: &str, settings: &[&str]| {
        let (mut window, path) = (Window::open("graph", settings), folder.path().join(name));
        window.choose("File", "Export");
        window.enter("Path", path.to_str().unwrap());
        (window, fs::read(path).unwrap())
    };
    let (window, cut) = export("cut.ply", &["formula.f=x^2 + y^2"]);
    assert!(window.shows("whole graph, at true scale; the height limit only cuts the view"));
    let (window, whole) = export("whole.ply", &["formula.f=x^2 + y^2", "view.height_limit=none"]);
    assert!(window.shows("Saved") && !window.shows("whole graph"));
    assert!(cut == whole, "the limit changes the file");
    assert!(export("flat.stl", &["formula.f=30 sin x cos y"]).0.shows("only flattens the view"));
}

#[test]
fn an_export_proposes_a_mesh_after_the_scene_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open("sphere", &[]);
    window.choose("File", "Save as");
    window.enter("Path", folder.path().join("ball.toml").to_str().unwrap());
    window.choose("File", "Export");
    window.click("Export");
    assert!(folder.path().join("ball.obj").exists());
}

#[test]
fn a_print_has_the_millimetres_that_its_dialog_shows_and_stands_on_z() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cup.stl");
    let mut window =
        Window::open("revolution", &["formula.f=1", "formula.x_min=0", "formula.x_max=4"]);
    window.choose("File", "3D print");
    assert!(window.shows("40 mm wide, 40 mm deep, 80 mm tall") && window.shows("not closed"));
    window.enter("Wall of the print value", "0.3");
    assert!(window.shows("too thin"));
    window.enter("Wall of the print value", "50");
    assert!(window.shows("thinner"));
    window.enter("Wall of the print value", "2");
    window.enter("Height of the print value", "120");
    assert!(window.shows("60 mm wide, 60 mm deep, 120 mm tall") && window.shows("is closed"));
    window.enter("Path", path.with_extension("obj").to_str().unwrap());
    assert!(window.shows("use a .stl or .3mf file"));
    window.enter("Path", path.to_str().unwrap());

    let mesh = chalkmesh::formats::read(&path, &|_| ()).unwrap().mesh;
    let is_at = |radius: f64, z: f64| {
        let mut spots = (0..mesh.positions.len() as u32).map(|vertex| mesh.positions.get(vertex));
        spots.any(|at| (at.truncate().length() - radius).abs() < 1e-3 && (at.z - z).abs() < 1e-3)
    };
    assert!(is_at(30.0, 0.0) && is_at(30.0, 120.0), "the outside");
    assert!(is_at(28.0, 2.0) && is_at(28.0, 120.0), "the hollow");
}

#[test]
fn a_flat_mesh_is_not_offered_for_printing() {
    let mut window = Window::open("graph", &["formula.f=0"]);
    window.choose("File", "3D print");
    assert!(window.shows("cannot be printed"));
}

#[test]
fn every_dialog_fits_the_smallest_window() {
    for (command, answer, format) in [
        ("Open…", "Open", None),
        ("Export", "Export", Some("3MF")),
        ("3D print", "Save", Some("3MF")),
        ("Save a picture", "Save", Some("GIF")),
    ] {
        let mut window = Window::open("vase", &[]);
        window.choose("File", command);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(360.0, 400.0));
        window.harness.set_size(screen.size());
        window.settle();
        format.into_iter().for_each(|format| window.click(format));
        for name in ["Path", "Browse…", answer, "Cancel"] {
            assert!(screen.contains_rect(window.widget(name).rect()), "{command}: {name}");
        }
    }
}

#[test]
fn cancel_puts_back_what_the_dialog_changed_and_nothing_else() {
    let mut window = Window::open("vase", &[]);
    window.enter("Rows value", "40");
    let before = window.scene().clone();
    window.choose("File", "3D print");
    window.enter("Height of the print value", "60");
    window.enter("Wall of the print value", "50");
    assert!(window.shows("leaves no hollow") && !window.shows("Go to Wall"));
    window.click("Cancel");
    assert!(*window.scene() == before && !window.shows("leaves no hollow"));
    window.choose("File", "Save a picture");
    window.click("Transparent background");
    window.click("Cancel");
    assert!(*window.scene() == before && !window.harness.state().session().can_redo());
    window.choose("Edit", "Undo");
    assert!(!window.harness.state().session().can_undo());
}

#[test]
fn a_file_is_named_after_the_whole_scene() {
    for (source, settings, name) in [
        ("solar-system", &[][..], "solar-system.obj"),
        ("sphere", &["title=Ada's moon: 2"], "adas-moon-2.obj"),
    ] {
        let mut window = Window::open(source, settings);
        window.choose("File", "Export");
        let path = window.widget("Path").value().unwrap();
        assert!(path.ends_with(name), "{path}");
    }
}

#[test]
fn a_shape_that_is_chosen_during_a_lesson_is_exported_under_its_own_name() {
    let mut window = Window::open("lesson-01-grid", &[]);
    window.search("vase");
    window.choose("File", "Export");
    assert!(window.widget("Path").value().unwrap().ends_with("vase.obj"));
}

#[test]
fn the_dialog_gives_a_gifs_length_once_its_loop_is_found() {
    let mut window = Window::open("bounce", &[]);
    window.choose("File", "Save a picture");
    window.click("GIF");
    assert!(window.shows("43 frames in 1.7 s"));
    window
        .harness
        .state_mut()
        .apply(chalkmesh::document::Action::Set(chalkmesh::keys::patch("time.loop", 2.0)));
    window.settle();
    assert!(window.shows("50 frames in 2 s"));
}
