use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;

use super::job::{Cause, Job, Limits};
use super::{Runner, engine, limits};
use crate::keys::{Parameters, Problem};
use crate::shape::parametric::Evaluate;
use crate::shape::{Builder, Formulas, Geometry, Part, Progress, Purpose, Request, Sources};

const TRIANGLE: &str = "positions.push(0,0,0, 1,0,0, 0,1,0);";

/// An object whose loop is called `a.js`.
struct Bench {
    runner: Runner,
    parameters: Parameters,
    time: f64,
    allowed: Duration,
    progress: Progress,
}

impl Bench {
    fn with(parameters: &[(&str, f64)]) -> Self {
        let mut all = Parameters::new();
        for &(name, value) in parameters {
            all.entry(name.to_owned()).or_default().value = value;
        }
        let (runner, progress) = Default::default();
        Self { runner, parameters: all, time: 0.0, allowed: limits::TIME, progress }
    }

    fn attempt(&mut self, code: &str) -> (Option<Arc<Geometry>>, Option<Problem>) {
        let (mut sources, mut problems) = (Sources::default(), Vec::new());
        (sources.script.code, sources.script.name) = (code.to_owned(), "a.js".to_owned());
        let request = Request {
            sources: &sources,
            parameters: &self.parameters,
            owner: None,
            time: self.time,
            purpose: Purpose::Measure,
            evaluate: Evaluate::Cpu,
            roll: 1.0,
            keeps_collapsed: false,
            needs_plain_grid: false,
            is_edited_by_hand: false,
            time_for_loops: self.allowed,
            progress: &self.progress,
        };
        (self.runner.build(&request, &mut problems), problems.pop())
    }

    #[track_caller]
    fn made(&mut self, code: &str) -> Arc<Geometry> {
        match self.attempt(code) {
            (Some(geometry), None) => geometry,
            (_, problem) => panic!("{code}: {problem:?}"),
        }
    }
}

fn made(code: &str) -> Arc<Geometry> {
    Bench::with(&[]).made(code)
}

fn lines(code: &str) -> [Vec<u32>; 2] {
    let provenance = made(code).mesh().provenance.clone();
    [provenance.vertex_lines, provenance.face_lines].map(|it| it.unwrap().to_vec())
}

#[test]
fn every_style_of_filling_gives_the_same_square() {
    let flat = "0,0,0, 1,0,0, 1,1,0, 0,1,0";
    for code in [
        format!("'use strict'; positions.push({flat}); indices.push(0,1,2, 0,2,3)"),
        format!("const positions = [{flat}]; let indices = new Uint16Array([0,1,2, 0,2,3])"),
        format!("var positions = new Float32Array([{flat}]); const mode = 'fan'"),
        format!("[{flat}].forEach((x, i) => positions[i] = x.toFixed(2)); mode = 'fan'"),
        "positions.push([0,0,0], [1,0,0], {x: 1, y: 1, z: 0}, 0,1,0); indices.push([0,1,2], [0,2,3])".into(),
        format!("\u{feff}// é\r\npositions.push({flat})\rmode = 'strip'; indices = [0,1,2, -1, 0,2,3]"),
        format!("positions = [{flat}]; mode = 'fan'; indices = [[0,1,2], [0,2,3]]"),
        format!(r"const r = /[/(]push\(/, s = `${{[1].map(x => `}}${{x}}`)}}(`; positions.push({flat}); mode = 'fan'"),
        format!("const base = () => Object; class A extends base() {{}} positions.push({flat}); mode = 'fan'"),
        "positions.push([0,0,0,1], [1,0,0,1], [1,1,0,1], [0,1,0,1]); mode = 'fan'; normals = Array(4).fill([0,0,1,0])".into(),
    ] {
        let geometry = made(&code);
        assert_eq!(geometry.triangles().as_slice(), [[0, 1, 2], [0, 2, 3]], "{code}");
        assert_eq!(geometry.mesh().positions.get(2), DVec3::new(1.0, 1.0, 0.0), "{code}");
        assert!(geometry.report.warnings.is_empty(), "{code}");
    }
    let quad = made(&format!("positions = [{flat}]; mode = 'quads'; colors = Array(16).fill(0.2)"));
    assert_eq!((quad.mesh().faces.get(0), quad.triangles().len()), (&[0, 1, 2, 3][..], 2));
    assert_eq!(quad.mesh().vertex_colors.as_ref().unwrap()[3], [51; 4]);
}

#[test]
fn the_added_calls_change_no_result_and_no_line() {
    for (code, x) in [
        ("let x = 1, y = 2; for (;;) { if (x > 1) break\n[x, y] = [y, x] }", 2.0),
        ("const of = 6, o = {in: 8}, x = (of / 2) + (o?.in / 2)", 7.0),
        ("let x; for (const {length} of /[(]/.exec('(')) x = length", 1.0),
        ("let x = 1; if (x) /[(']/.test('(') && x++", 2.0),
        ("#!/usr/bin/env node (\nconst x = 1", 1.0),
        ("const x = (function () { 'use strict'\nreturn this ? 1 : 2 })()", 2.0),
        ("const x = (function () { [].shift.call(arguments); return arguments[0] })(1, 2)", 2.0),
        ("console.time('a'); const x = 1; console.timeEnd('a')", 1.0),
        ("const f = () => Object; class A extends f() { x = 3 } const {x} = new A()", 3.0),
    ] {
        let code = format!("{code}\nfor (const y of [0, 1, 2])\npositions.push(x, y, 0)");
        assert_eq!(made(&code).mesh().positions.get(0).x, x, "{code}");
        assert_eq!(lines(&code)[0], [code.lines().count() as u32; 3], "{code}");
    }
}

#[test]
fn numbers_that_only_add_up_to_whole_vertices_or_faces_are_warned_of() {
    for (code, warning) in [
        ("for (const x of [0, 1, 2]) positions.push(x, 0, 0, 1)", "4 numbers at a time"),
        ("positions = [0,0,\n1,0,\n0,1]", "2 numbers at a time"),
        ("positions = Array(12).fill(0); for (const _ of 'abc') indices.push(0, 1, 2, 3)", "quads"),
    ] {
        let warnings = &made(code).report.warnings;
        assert!(
            warnings[0].starts_with("a.js:1: ") && warnings[0].contains(warning),
            "{warnings:?}"
        );
    }
}

#[test]
fn only_a_name_that_is_like_no_other_lacks_a_parameter() {
    for (code, lacking) in [("lift", Some("lift")), ("colums", None), ("sin(1)", None)] {
        assert_eq!(Bench::with(&[]).attempt(code).1.unwrap().lacking_parameter(), lacking);
    }
}

#[test]
fn each_vertex_and_face_knows_its_line() {
    for (code, vertices, faces) in [
        (
            "const add = x =>\npositions.push(x,x,x) / 3 - 1\nindices.push(add(0), add(1), add(2))",
            [2, 2, 2],
            3,
        ),
        ("positions.push(0,0,0,\n1,0,0)\npositions.push(...[0,1,0])", [1, 2, 3], 1),
        (
            "const positions = new Float32Array([\n0,0,0,\n1,0,0,\n0,1,0,\n])\nindices = [0,1,2]",
            [2, 3, 4],
            6,
        ),
        (
            "positions = Array(9).fill(0)\npositions[3] = 1\npositions[2 * 3] = 2\nindices[0] = indices[1] = indices[2] = 0",
            [1, 2, 3],
            4,
        ),
        (
            "const m = {v: []}\nm.v.push([0,0,0])\nm.v.push([0,1,0], [1,0,0])\npositions = new Float32Array(m.v.flat())",
            [2, 3, 3],
            2,
        ),
    ] {
        assert_eq!(lines(code), [vertices.to_vec(), vec![faces]], "{code}");
    }
}

#[test]
fn a_mistake_is_explained_at_its_line() {
    for (code, message) in [
        (
            "positions.push(Math.sine(Math.cos(1)), 0, 0)",
            "Math.sine is not a function; write Math.sin",
        ),
        ("{ const r = 2; positions.push(r(Math.cos(1))) }", "r is not a function; to multiply"),
        ("positions.push_back(1)", "write `push`"),
        ("Math.arccos(1)", "write Math.acos"),
        ("for (let i = 0, j < 3, i++) {}", "have `;` between them"),
        ("sin(1)", "sin is not defined: write Math.sin"),
        ("colums + 1", "write columns"),
        ("{ let k } k", "lasts only to the end"),
        ("Date.now()", "no page, library, file, network or clock"),
        ("const rows = rows - 1", "used before"),
        ("const k = 0; k++", "declare it with `let`"),
        ("for (int i = 0; ; ) {}", "JavaScript has no `int`"),
        ("2 − 1", "`−` is not JavaScript"),
        ("Math.sin(1))", "this `)` closes nothing"),
        ("{\n  if (rows) {\n  }", "this `{` is never closed"),
        ("new * 2", "globalThis.new"),
        ("throw 'no good'", "no good"),
        ("async function main() {} main()", "cannot wait"),
        ("3n ** 600000n", "no BigInt"),
        ("class A extends (() => Object)() {}", "a loop cannot run it"),
        ("positions.push(...Array(90000).fill(0))", "use `concat`"),
        ("positions.push(1, 2)\npositions.push(1, 2, 3)", "has 14 numbers in all"),
        ("positions.push([1, 2])", "a list of 2 numbers"),
        ("normals.push(true)", "`normals` is given true"),
        ("uvs = 5", "`uvs` must be an array"),
        ("indices.push(0, 1, 1.5)", "1.5 is not an index"),
        ("indices.push(0, 1, [][0])", "`undefined`"),
        ("indices.push([0, 1, 2, 0])", "set `mode`"),
        ("mode = 'lines'", "`mode` cannot be `lines`"),
        (
            "positions.length = 0; const vertices = []; vertices.push(1)",
            "end with `positions = vertices`",
        ),
    ] {
        let problem =
            Bench::with(&[("new", 1.0)]).attempt(&format!("{TRIANGLE}\n{code}")).1.expect(code);
        assert!(problem.message.starts_with("a.js:2: ") && problem.line() == Some(2), "{problem}");
        assert!(problem.message.contains(message), "{problem}");
    }
}

#[test]
fn what_is_likely_a_slip_is_warned_of() {
    for (code, warning) in [
        ("rows ^ 2", "write `**`"),
        ("Math.pi", "write Math.PI"),
        ("normals.push(0, 0, 1)", "enough for 1 vertex"),
        ("positions.push(0, 0, 1)", "1 is left over"),
        ("{ const indices = []; indices.push(0, 1, 2) }", "inside a function or a block"),
    ] {
        let warnings = &made(&format!("{TRIANGLE}\n{code}")).report.warnings;
        assert!(
            matches!(&warnings[..], [it] if it.starts_with("a.js:2: ") && it.contains(warning)),
            "{warnings:?}"
        );
    }
}

#[test]
fn it_is_run_again_only_for_what_it_read() {
    let mut bench = Bench::with(&[("θ", 2.0), ("size", 3.0), ("new", 4.0)]);
    let code =
        "for (const t of [0, 1, 2]) positions.push(t, theta, globalThis.new); const size = 0";
    let first = bench.made(code);
    assert_eq!(first.mesh().positions.get(1), DVec3::new(1.0, 2.0, 4.0));
    assert!(!first.script().unwrap().moves(&bench.parameters));
    (bench.time, bench.parameters["size"].value) = (1.0, 9.0);
    assert!(Arc::ptr_eq(&first, &bench.made(code)));
    bench.parameters["θ"].value = 5.0;
    assert_eq!(bench.made(code).mesh().positions.get(1).y, 5.0);
    assert!(bench.made("positions.push(t, 0, 0)").script().unwrap().moves(&bench.parameters));
}

#[test]
fn a_moving_loop_has_the_extent_of_its_whole_motion() {
    let mut bench = Bench::with(&[]);
    let code = "for (let i = 0; i < rows; i++) positions.push(i, 100 * Math.sin(t), 0)";
    for time in [0.0, 1.0] {
        bench.time = time;
        let bounds = [DVec3::new(0.0, -100.0, 0.0), DVec3::new(63.0, 100.0, 0.0)];
        assert_eq!(bench.made(code).extent().unwrap().bounds, bounds);
    }
}

#[test]
fn the_last_good_mesh_stays_and_a_stopped_loop_waits_for_a_change() {
    let mut bench = Bench::with(&[]);
    let (good, endless) = (bench.made(TRIANGLE), "console.log(t); for (;;);");
    bench.allowed = Duration::from_millis(300);
    let mut printed_at = |time| {
        bench.time = time;
        let (kept, problem) = bench.attempt(endless);
        assert!(Arc::ptr_eq(&good, &kept.unwrap()));
        problem.unwrap().in_code.unwrap().printed
    };
    assert!(Arc::ptr_eq(&printed_at(1.0), &printed_at(2.0)));
}

#[test]
fn a_superseded_run_leaves_no_trace() {
    let mut bench = Bench::with(&[]);
    bench.progress.set_superseded(true);
    assert!(matches!(bench.attempt("for (;;);"), (None, None)));
}

#[test]
fn the_build_follows_the_order_of_the_pushes() {
    let geometry = made(
        "const positions = [0,0,0, 1,0,0]\nfor (let i = 2; i < 4; i++) {\npositions.push(i, 1, 0)\nindices.push(0, i - 1, i) }",
    );
    let mut progress = 0.0;
    use Part::{Triangle, Vertex};
    for part in [Vertex(0), Vertex(1), Vertex(2), Triangle(0), Vertex(3), Triangle(1)] {
        progress = geometry.stepped(progress, 1);
        assert_eq!(geometry.made_at(progress).1, Some(part));
    }
    assert_eq!((progress, geometry.made_at(progress).0), (1.0, geometry.counts()));
}

#[test]
fn the_console_is_readable_bounded_and_harmless() {
    let code = "\nconsole.log('a\\x1b[2J', [1, [2]], {x: 'y'}, new Float32Array(99)); for (let i = 0; i < 600; i++) console.warn(i)";
    let printed = made(&format!("{TRIANGLE}{code}")).report.printed.clone();
    assert!(printed[0].text.starts_with(r#"a\u001b[2J [1, [2]] {x: "y"} Float32Array [0, 0,"#));
    assert!(printed[0].text.ends_with("… 75 more]") && printed[0].line == 2);
    assert_eq!((printed.len(), &printed[500].text[..]), (501, "… and 101 more calls"));
}

/// The clock here counts looks, so each of these must keep looking at it, or be refused.
#[test]
fn every_runaway_is_stopped() {
    use Cause::*;
    let counting = "const a = Array(9e4).fill(1); let n = 0;";
    for (code, cause) in [
        ("for (;;) try { for (;;); } catch {}".to_owned(), Overdue),
        ("/(a+)+$/.test('a'.repeat(60) + 'b')".into(), Overdue),
        (format!("{counting} for (const _ of a) ++n > 2e3 && tooLate"), Overdue),
        (format!("{counting} a.forEach(() => ++n > 2e3 && tooLate)"), Overdue),
        (
            format!("{counting} class A extends Object(Object) {{}} while (++n < 2e3); tooLate"),
            Overdue,
        ),
        (format!("{counting} a.forEach(() => {{ 'use strict'; ++n > 2e3 && tooLate }})"), Overdue),
        ("class A extends (0, Object) {} for (;;);".into(), Unsupported),
        ("{} ++/[(]/.lastIndex; for (;;);".into(), Unsupported),
        ("JSON.stringify(Array(4e9))".into(), Overdue),
        ("[Array(4e9)].flat()".into(), Overdue),
        ("Object.defineProperty(positions, 0, { get() { for (;;); } })".into(), Overdue),
        ("throw { toString() { for (;;); } }".into(), Overdue),
        ("Array(4e9).sort()".into(), Length),
        ("[].concat(Array(4e9))".into(), Length),
        ("Array(4e9).keys().drop(4e9).next()".into(), Length),
        ("'a'.repeat(1e6).indexOf('a'.repeat(5e5) + 'b')".into(), Length),
        ("positions.length = 3e9".into(), Length),
        ("new Float64Array(1e8)".into(), Memory),
        ("let s = 'a'; for (;;) s += s".into(), Memory),
        ("const f = () => f() + 1; f()".into(), Recursion),
        ("const again = () => Promise.resolve().then(again); again()".into(), Waits),
    ] {
        let limits =
            Limits { memory_bytes: 64 << 20, stack_bytes: 128 << 10, length: 100_000, prints: 0 };
        let mut looks = 0;
        let outcome =
            engine::run(&Job { code: code.clone(), inputs: Vec::new(), limits }, move || {
                looks += 1;
                looks > 60
            });
        assert_eq!(outcome.result.unwrap_err().cause, cause, "{code}");
    }
}
