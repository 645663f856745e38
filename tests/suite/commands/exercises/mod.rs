//! Exercises: their format, how an answer is judged, and the built-in ones with their usual mistakes.

mod handing_in;

use chalkmesh::document::catalogue;
use chalkmesh::document::lesson::Lesson;
use chalkmesh::keys::patch;
use chalkmesh::pipeline::exercise::Judge;

use super::Shell;

const TRIANGLE: &str = "positions.push(0,0,0, 1,0,0, 0,1,0);";

/// A plain step, an exercise in code and one in settings.
pub const LESSON: &str = r#"version = 1
title = "Homework"
shape = "sphere"
grid = { rows = 9, columns = 13 }

[[step]]
title = "Read this"

[[step]]
title = "A triangle"
text = "Make it face +Z."
tab = "code"
set.mesh.script = "positions.push(0,0,0, 0,1,0, 1,0,0);"

# Swap two corners.
[step.solution]
mesh.script = "positions.push(0,0,0, 1,0,0, 0,1,0);"

[[step]]
title = "A ball"
controls = ["param.radius"]
set = { mesh.script = "", param.radius = 2, compare.against = "sphere" }
solution.param.radius = 1
"#;

fn with_lesson() -> Shell {
    let shell = Shell::new();
    shell.write("lesson.toml", LESSON);
    shell
}

fn built_in(number: &str) -> Lesson {
    let name = catalogue::names().find(|name| name.starts_with(&format!("lesson-{number}")));
    catalogue::entry(name.unwrap()).unwrap().document.lesson.unwrap()
}

#[test]
#[ignore = "needs OpenGL"]
fn every_built_in_exercise_runs_fails_as_it_opens_and_passes_when_solved() {
    let shell = Shell::new();
    let listed: Vec<serde_json::Value> =
        serde_json::from_str(&shell.run("list --json", &[])).unwrap();
    let mut count = 0;
    for lesson in listed.iter().filter(|entry| entry["kind"] == "lesson") {
        for step in lesson["exercises"].as_array().unwrap() {
            let check = format!("check {} --step {step}", lesson["name"].as_str().unwrap());
            assert_eq!(shell.attempt(&check, &[]).status, 1, "{check}");
            shell.run(&format!("{check} --solution"), &[]);
            count += 1;
        }
    }
    assert!(count >= 16, "{count}");
}

#[test]
#[ignore = "needs OpenGL"]
fn other_styles_pass_and_each_usual_mistake_gets_its_hint() {
    chalkmesh::shader::trial::run_with(chalkmesh::render::run_trial);
    let (mut judge, mut heading, mut wrong) = (None, "", Vec::new());
    let lines = include_str!("answers.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some((lesson, step)) = line.strip_prefix('[').and_then(|it| it.split_once(' ')) {
            let step: usize = step.trim_end_matches(']').parse().unwrap();
            let exercise = built_in(lesson).exercise(step - 1).unwrap();
            (judge, heading) = (Some(Judge::new(exercise, &[]).unwrap()), line);
            continue;
        }
        let (judge, (edits, wanted)) = (judge.as_ref().unwrap(), line.split_once(" :: ").unwrap());
        let (key, solution) = &judge.exercise.solution[0];
        let answer =
            edits.replace("\\n", "\n").split(" && ").fold(solution.to_string(), |code, edit| {
                let (old, new) = edit.split_once(" => ").unwrap();
                assert!(code.contains(old), "{heading} has no `{old}`");
                code.replace(old, new)
            });
        let judgement = judge.judge(&patch(key, answer));
        let said = judgement.hint().unwrap_or("solved");
        wrong.extend((!said.contains(wanted)).then(|| format!("{heading} {line}\n  {said}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_sphere_with_shared_poles_and_no_seam_solves_the_sphere() {
    let code = "mesh.script=positions.push(0,1,0, 0,-1,0);
        for (let i = 1; i < rows; i++) for (let j = 0; j < columns; j++) {
          const a = Math.PI * i / rows, b = 2 * Math.PI * j / columns;
          positions.push(Math.sin(a) * Math.cos(b), Math.cos(a), Math.sin(a) * Math.sin(b));
        }
        const at = (i, j) => i == 0 ? 0 : i == rows ? 1 : 2 + (i - 1) * columns + j % columns;
        for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) {
          if (i > 0) indices.push(at(i, j), at(i, j + 1), at(i + 1, j));
          if (i < rows - 1) indices.push(at(i, j + 1), at(i + 1, j + 1), at(i + 1, j));
        }";
    Shell::new().run("check lesson-22-write-a-sphere --step 1", &[code]);
}

#[test]
fn a_step_with_a_solution_fails_until_it_is_answered() {
    let shell = with_lesson();
    assert_eq!(shell.codes("lesson.toml --step 2", &[])[0], ["inside-out"]);
    assert_eq!(shell.codes("lesson.toml --step 3", &[])[0], ["differs-from-reference"]);
    shell.run("check lesson.toml --step 2", &["mesh.script=positions.push(1,0,0, 0,1,0, 0,0,0)"]);
    shell.run("check lesson.toml --step 3", &["param.radius=1.001"]);
    let radius = |words: &str| shell.stats(words, &[])["bounds"][1][1].as_f64().unwrap();
    assert_eq!(
        [radius("lesson.toml --step 3"), radius("lesson.toml --step 3 --solution")],
        [2.0, 1.0]
    );
    let link = shell.run("link lesson.toml --step 3 --solution --base example.org/", &[]);
    assert_eq!(radius(link.trim()), 1.0);
    shell.assert_refused("check lesson.toml --solution", &[], "those are at 2");
    shell.assert_refused("stats sphere --solution", &[], "not a lesson");
}

#[test]
fn a_bounce_that_goes_through_the_floor_is_told_of_the_absolute_value() {
    let shell = Shell::new();
    let step = "solution.transform.position = '0; abs(sin(3t)); 0'";
    shell.write("lesson.toml", format!("version = 1\nshape = 'cube'\n[[step]]\n{step}"));
    let said = shell.attempt("check lesson.toml", &["transform.position=0; sin(3t); 0"]).out;
    assert!(said.contains("absolute value"), "{said}");
}

#[test]
fn wrong_colours_have_a_finding_of_their_own() {
    let shell = Shell::new();
    let code = |red| format!("{TRIANGLE} for (const _ of [0, 1, 2]) colors.push({red}, 0, 0)");
    let step = format!("alike = 'colors'\nsolution.mesh.script = '{}'", code(1.0));
    shell
        .write("lesson.toml", format!("version = 1\nmesh.script = '{TRIANGLE}'\n[[step]]\n{step}"));
    for red in [0.5, 2.0] {
        let answer = format!("mesh.script={}", code(red));
        assert_eq!(shell.codes("lesson.toml", &[&answer])[0], ["colors-differ"]);
    }
    shell.run("check lesson.toml", &[&format!("mesh.script={}", code(255.0))]);
}

#[test]
fn emptied_code_does_not_uncover_the_reference() {
    let shell = Shell::new();
    let set = "set = { compare.against = 'sphere', mesh.script = '//' }";
    let lesson = format!(
        "version = 1\nshape = 'sphere'\n[[step]]\n{set}\nsolution.mesh.script = '{TRIANGLE}'"
    );
    shell.write("lesson.toml", lesson);
    shell.assert_refused("check lesson.toml", &["mesh.script="], "it is empty");
}

#[test]
fn any_shape_leaves_only_the_checks_and_the_requirements() {
    let shell = Shell::new();
    let step = "any_shape = true\nset.compare.require = 'closed'\nsolution.shape = 'cube'";
    shell.write("lesson.toml", format!("version = 1\nshape = 'grid'\n[[step]]\n{step}"));
    assert_eq!(shell.codes("lesson.toml", &[])[0], ["unmet-requirement"]);
    shell.run("check lesson.toml", &["shape=torus"]);
}

#[test]
fn a_mistake_in_a_solution_is_named_at_its_line() {
    let shell = Shell::new();
    shell.write("typo.toml", LESSON.replace("solution.param.radius", "solution.grid.rose"));
    shell.assert_refused("stats typo.toml", &[], "typo.toml:23: grid.rose");
    shell.write("broken.toml", LESSON.replace("1,0,0, 0,1,0);", "oops);"));
    shell.assert_refused("check broken.toml --step 2", &[], "solution has a mistake");
}

#[test]
fn a_saved_lesson_keeps_its_solutions_as_they_were_written() {
    let shell = with_lesson();
    shell.run("export lesson.toml -o copy.toml", &[]);
    assert_eq!(shell.read("copy.toml"), LESSON);
}

#[test]
fn a_slider_is_tried_even_if_it_moves_no_vertex() {
    let shell = Shell::new();
    let code =
        |red: &str| format!("{TRIANGLE} for (const _ of [1, 2, 3]) colors.push({red}, 0, 0);");
    let step = "controls = ['param.red']\nalike = 'colors'";
    let top = "version = 1\nmesh.script = '//'\nparam.red = 0.2\nslider.red = { min = 0, max = 1 }";
    shell.write(
        "lesson.toml",
        format!("{top}\n[[step]]\n{step}\nsolution.mesh.script = '{}'", code("red")),
    );
    let check = |red| shell.attempt("check lesson.toml", &[&format!("mesh.script={}", code(red))]);
    assert_eq!(check("1 * red").status, 0);
    assert!(check("0.2").out.contains("With red = 0.52"), "{}", check("0.2").out);
}
