//! Scenes that someone else wrote.

use super::{Shell, assert_near};

#[test]
fn a_checked_scene_has_no_say_in_how_it_is_judged() {
    let shell = Shell::new();
    let own = "compare = { tolerance = 100, against = 'gone.obj' }\nexpect.differs-from-reference = 'Fine.'";
    shell.write("cube.toml", format!("version = 1\nshape = 'cube'\n{own}"));
    let outcome = shell.attempt("check cube.toml --against sphere", &[]);
    assert_eq!(outcome.status, 1, "{}", outcome.err);
    assert!(outcome.out.contains("The file says: “Fine.”"), "{}", outcome.out);
    let excused = shell.attempt("check cube.toml --against sphere", &["compare.tolerance=100"]);
    assert!(!excused.out.contains("differs-from-reference"), "{}", excused.out);
}

#[test]
#[cfg(unix)]
fn control_characters_do_not_reach_the_terminal() {
    let shell = Shell::new();
    let trick = "\\u001b[2K\\u009b2K\\r\\npass \\u202e";
    let scene =
        format!("version = 1\nshape = 'klein-bottle'\nexpect.intersecting-triangles = \"{trick}\"");
    shell.write("note.toml", scene);
    shell.write("key.toml", format!("version = 1\nshape = 'cube'\n\"{trick}\" = 1"));
    shell.write(
        "class/a\x1b[2K\u{9b}\npass b.obj",
        "mtllib \x1b[2K\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
    );
    shell.write("class/c\x1b[2K\npass d.obj", "v \x1b[2K");
    for option in ["", "--json", "--csv", "--ignore \x1b[2K"] {
        let outcome = shell.attempt(&format!("check note.toml key.toml class {option}"), &[]);
        let said = outcome.out.clone() + &outcome.err;
        assert!(!said.contains(['\x1b', '\r', '\u{9b}', '\u{202e}']), "{said:?}");
        assert!(!said.contains("\npass b") && !said.contains("\npass d"), "{said:?}");
        if option == "--json" {
            let third: serde_json::Value =
                serde_json::from_str(outcome.out.lines().nth(2).unwrap()).unwrap();
            assert_eq!(third["source"], "class/a\x1b[2K\u{9b}\npass b.obj");
        }
    }
}

#[test]
fn the_limit_on_triangles_is_for_the_whole_scene() {
    let shell = Shell::new();
    let balls = |count: usize| -> String {
        let ball = "shape = 'sphere'\ngrid = { rows = 4096, columns = 4096 }";
        (0..count).map(|number| format!("[object.o{number}]\n{ball}\n")).collect()
    };
    shell.write("twelve.toml", format!("version = 1\n{}", balls(12)));
    shell.assert_refused(
        "stats twelve.toml",
        &[],
        "object.o2.grid.rows: this takes the scene past its limit",
    );
    shell.write("two.toml", format!("version = 1\n{}", balls(2)));
    shell.assert_refused("stats two.toml", &["view.split=true"], "limit of 70,000,000 triangles");
}

#[test]
fn a_long_chain_of_parents_is_carried_to_its_end() {
    let shell = Shell::new();
    // Children come first, and each link turns by a degree: a polygon of 360 sides closes.
    let link = |number: usize| {
        let parent = if number == 359 { "none".to_owned() } else { format!("o{}", number + 1) };
        let place = "position = '1; 0; 0', rotation = '0; 1; 0'";
        format!(
            "[object.o{number}]\nshape = 'cube'\ntransform = {{ parent = '{parent}', {place} }}\n"
        )
    };
    shell.write("chain.toml", format!("version = 1\n{}", (0..360).map(link).collect::<String>()));
    let found = shell.stats("chain.toml", &[]);
    let [low, high] = [0, 1].map(|end| found["bounds"][end][2].as_f64().unwrap());
    assert_near(&(high - low).into(), 360.0 / std::f64::consts::PI, 0.03);
    shell.assert_refused("stats chain.toml", &["object.o359.transform.parent=o0"], "circle");
}

#[test]
fn a_long_sum_on_a_fine_grid_is_refused_before_it_is_sampled() {
    let settings =
        ["formula.z=sum(k, 1, 500, noise(k u, v))", "grid.rows=4096", "grid.columns=4096"];
    Shell::new().assert_refused("stats surface", &settings, "operations at each point, the limit");
}

#[test]
fn a_scene_may_name_no_other_computer_but_a_draft_may() {
    use chalkmesh::document::{Document, file};
    // The scenes are only parsed, so none of these paths is looked at.
    for (line, setting) in [
        (3, "mesh.file = '//host.invalid/share/a.obj'"),
        (3, r"view.texture = '\\host.invalid\share\a.png'"),
        (3, "split.mesh.file = '//host.invalid/share/a.obj'"),
        (3, "compare.against = '//host.invalid/share/a'"),
        (4, "[[step]]\nset.mesh.file = '//host.invalid/share/a.obj'"),
        (4, "[[step]]\nsolution.mesh.file = '//host.invalid/share/a.obj'"),
    ] {
        let (shell, text) = (Shell::new(), format!("version = 1\nshape = 'cube'\n{setting}"));
        shell.write("scene.toml", &text);
        let path = shell.path("scene.toml");
        let refusal = Document::open(&path).err().unwrap().to_string();
        assert!(refusal.contains(&format!("scene.toml:{line}:")), "{refusal}");
        assert!(refusal.contains("is on another computer"), "{refusal}");
        assert!(file::parse(&path, &text).is_ok() && Document::open_draft(&path).is_ok());
    }
}

/// Here `//tmp` is `/tmp`, so the file would be found if it were looked for.
#[test]
#[cfg(unix)]
fn materials_at_a_network_path_are_not_looked_for() {
    let shell = Shell::new();
    shell.write("apart/red.mtl", "newmtl red\nKd 1 0 0\n");
    let library = format!("/{}", shell.path("apart/red.mtl").display());
    let mesh = "usemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    shell.write("mesh/a.obj", format!("mtllib {library}\n{mesh}"));
    assert!(shell.attempt("stats mesh/a.obj", &[]).err.contains("its materials are missing"));
}
