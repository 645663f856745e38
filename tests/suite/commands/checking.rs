//! `check`, as a teacher with a class's files would use it.

use super::Shell;

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";

fn class() -> Shell {
    let shell = Shell::new();
    shell.write("class/good.obj", format!("{CORNERS}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
    shell.write("class/late/a, b.obj", format!("{CORNERS}f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"));
    shell.write("class/essay.obj", "I ran out of time.\n");
    shell.write("class/README.txt", "Please see the other files for lab 10.\n");
    shell.write("class/._good.obj", [0, 5, 22, 7]);
    shell
}

#[test]
fn a_folder_becomes_a_spreadsheet_with_the_worst_status() {
    let shell = class();
    shell.write("=1+1.obj", shell.read("class/good.obj"));
    let outcome = shell.attempt("check class =1+1.obj --csv --ignore missing-normals", &[]);
    let rows = [
        "source,verdict,codes,message",
        "class/essay.obj,unreadable,,class/essay.obj: it holds no vertices",
        "class/good.obj,pass,,",
        "\"class/late/a, b.obj\",fail,inside-out,\"The surface is inside out",
        "./=1+1.obj,pass,,",
    ];
    let out = outcome.out.replace('\\', "/");
    assert_eq!(out.lines().count(), rows.len());
    assert!(out.lines().zip(rows).all(|(line, row)| line.starts_with(row)), "{out}");
    assert!(outcome.err.contains("passed over README.txt"), "{}", outcome.err);
    assert_eq!(outcome.status, 2);
}

#[test]
fn the_table_names_the_fix_and_an_ignored_code_no_longer_fails() {
    let shell = class();
    let outcome = shell.attempt("check class/late class/good.obj", &[]);
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.out.contains("clockwise")
            && outcome.out.ends_with("1 passed, 1 failed, 0 unreadable\n"),
        "{}",
        outcome.out
    );
    shell.run("check class/late --ignore inside-out", &[]);
    shell.assert_refused("check class --ignore insideout", &[], "`inside-out`");
}

#[test]
fn settings_tune_the_source_and_never_the_reference() {
    let shell = Shell::new();
    assert_eq!(
        shell.codes("sphere --against sphere", &["grid.rows=8", "grid.columns=8"])[0],
        [""; 0]
    );
    assert_eq!(
        shell.codes("sphere --against sphere", &["param.radius=2"])[0],
        ["differs-from-reference"]
    );
    assert_eq!(
        shell.codes("sphere --against sphere --tolerance 0.5", &["param.radius=2"])[0],
        [""; 0]
    );
    shell.assert_refused("check sphere --against spere", &[], "`sphere`");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_sheet_has_a_cell_for_each_file() {
    let shell = class();
    assert_eq!(shell.attempt("check class --sheet sheet.png", &[]).status, 2);
    let sheet = image::open(shell.path("sheet.png")).unwrap().into_rgb8();
    assert_eq!(sheet.dimensions(), (600, 600));
    let is_drawn_on = |x: u32, y: u32| {
        (100..200).any(|step| sheet[(x + step, y + 150)] != sheet[(x + 5, y + 150)])
    };
    assert_eq!([is_drawn_on(0, 0), is_drawn_on(300, 0), is_drawn_on(0, 300)], [false, true, true]);
}

#[test]
fn an_empty_folder_is_unreadable_and_the_rest_are_still_checked() {
    let shell = class();
    shell.write("absent/main.cpp", "");
    assert_eq!(
        shell.attempt("check absent sphere --csv", &[]).out,
        "source,verdict,codes,message\n\
         absent,unreadable,,absent: no mesh file can be read in this folder.\nsphere,pass,,\n"
    );
}

#[test]
#[cfg(windows)]
fn wildcards_are_expanded_where_no_shell_does_it() {
    let shell = Shell::new();
    for name in ["[1]/a.obj", "[1]/B.OBJ", "[1]/c.stl"] {
        shell.write(name, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }
    let rows = shell.run(r"check [1]\*.obj --csv", &[]);
    assert!(
        rows.lines().count() == 3 && rows.contains("a.obj") && rows.contains("B.OBJ"),
        "{rows}"
    );
    shell.assert_refused("check *.ply", &[], "*.ply");
}
