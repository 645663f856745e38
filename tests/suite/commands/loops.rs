//! Loops in JavaScript, through every command.

use std::f64::consts::PI;

use super::{Shell, assert_near, changed, gif_frames};

const BALL: &str = "for (let i = 0; i < rows; i++)
  for (let j = 0; j < columns; j++) {
    const a = Math.PI * i / (rows - 1), b = 2 * Math.PI * j / (columns - 1);
    const p = [Math.sin(a) * Math.sin(b), Math.cos(a), Math.sin(a) * Math.cos(b)];
    positions.push(...p.map(x => x * size));
    normals.push(...p);
  }
for (let i = 0; i + 1 < rows; i++)
  for (let j = 0; j + 1 < columns; j++) {
    const k = i * columns + j;
    indices.push(k, k + columns + 1, k + 1, k, k + columns, k + columns + 1);
  }
";

/// A folder with `a.toml`, whose loop is called `ball.js`.
fn with_loop(code: &str) -> Shell {
    let shell = Shell::new();
    let settings =
        "grid = { rows = 21, columns = 41 }\nparam.size = 1\nmesh.script_name = 'ball.js'";
    shell.write("a.toml", format!("version = 1\n{settings}\nmesh.script = '''\n{code}'''"));
    shell
}

#[test]
fn a_loop_is_measured_compared_refined_and_exported() {
    let shell = with_loop(BALL);
    let stats = shell.stats("a.toml", &["param.size=2", "grid.rows=41"]);
    assert_near(&stats["area"], 16.0 * PI, 0.01);
    assert_eq!((&stats["vertices"], &stats["euler"]), (&(41 * 41).into(), &2.into()));
    assert!(shell.codes("a.toml --against sphere", &[])[0].is_empty());
    assert_eq!(shell.stats("a.toml", &["subdivide.levels=1"])["euler"], 2);
    assert_eq!(shell.exported("a.toml", &[]).positions.len(), 21 * 41);
    shell.run("export a.toml -o b.toml", &[]);
    assert_eq!(shell.stats("b.toml", &[]), shell.stats("a.toml", &[]));
    shell.assert_refused("stats a.toml", &["formula.x=u"], "a loop makes this mesh");
}

#[test]
fn a_finding_names_the_line_with_the_mistake() {
    for (right, wrong, code, line) in [
        ("j + 1 < columns", "j < columns", "index-out-of-range", 11),
        ("push(k,", "push(k - 1,", "index-out-of-range", 11),
        ("x * size", "Math.sqrt(x)", "not-finite", 5),
        ("normals.push(...p)", "normals.push(p.x, p.y, p.z)", "not-finite", 6),
        ("normals.push(...p)", "normals.push(...p.map(x => -x))", "normals-oppose-winding", 6),
        ("normals.push(...p)", "normals.push(...p.map(x => 2 * x))", "normals-not-unit", 6),
        ("x * size", "x * 1.5", "differs-from-reference", 5),
    ] {
        let out = with_loop(&BALL.replace(right, wrong))
            .attempt("check a.toml --against sphere", &[])
            .out;
        let finding = out.lines().find(|it| it.contains(&format!("error {code}:"))).expect(&out);
        assert!(finding.contains(&format!("ball.js:{line}")), "{finding}");
    }
}

#[test]
fn arrays_of_unequal_length_reach_the_checks_and_every_format() {
    for extra in
        ["normals.length -= 30", "normals.push(0, 1, 0); uvs.push(0, 0); colors.push(1, 0, 0)"]
    {
        let shell = with_loop(&format!("{BALL}{extra}"));
        assert_eq!(shell.codes("a.toml", &[])[0], ["index-out-of-range"]);
        for format in ["obj", "ply", "stl", "glb"] {
            let outcome = shell.attempt(&format!("export a.toml -o out.{format}"), &[]);
            assert!(
                outcome.status == 0 && outcome.err.contains("has enough for"),
                "{}",
                outcome.err
            );
        }
    }
}

#[test]
fn the_console_goes_to_standard_error_even_when_the_loop_fails() {
    let outcome = with_loop("console.log('rows', [rows]);\nsin(1)").attempt("stats a.toml", &[]);
    assert_eq!((outcome.status, &outcome.out[..]), (2, ""));
    assert!(outcome.err.starts_with("rows [21]\nerror: "), "{}", outcome.err);
    assert!(outcome.err.contains("ball.js:2: sin is not defined: write Math.sin"));
}

#[test]
fn a_loop_reaches_nothing_and_is_the_same_each_time() {
    let shell = with_loop(
        "for (const name of 'Date performance require fetch std os eval'.split(' '))
           if (name in globalThis) throw name;
         for (let i = 0; i < 900; i++) positions.push(Math.random());",
    );
    let mesh = shell.exported("a.toml", &[]);
    assert!((mesh.positions.iter().sum::<glam::DVec3>() / 300.0 - 0.5).length() < 0.1);
    assert_eq!(shell.stats("a.toml", &[]), shell.stats("a.toml", &[]));
}

#[test]
fn one_limit_of_time_bounds_a_whole_scene() {
    let (shell, endless) = (Shell::new(), "mesh.script = 'while (true) {}'");
    let objects: String = (0..1000).map(|it| format!("[object.a{it}]\n{endless}\n")).collect();
    shell.write("many.toml", format!("version = 1\n{objects}"));
    shell.assert_refused("stats many.toml", &[], "mesh.script, line 1: stopped at the time limit");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_gif_lasts_one_period_and_keeps_the_motion_in_view() {
    let shell = with_loop(&BALL.replace("x * size", "x * (2 + Math.sin(2 * t))"));
    shell.run("render a.toml -o a.gif --size 64x64", &["view.axes=false"]);
    let frames = gif_frames(&shell.path("a.gif"));
    let seconds = frames.iter().map(|(_, delay)| f64::from(*delay)).sum::<f64>() / 100.0;
    assert!((seconds - PI).abs() < 0.1, "{seconds}");
    let [largest, smallest] = [1, 3].map(|quarter| &frames[quarter * frames.len() / 4].0);
    assert!(changed(largest, smallest) > 0.1);
}
