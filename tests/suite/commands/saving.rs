//! Whatever is saved opens the same, with its comments. `SAVING_SEEDS=100..200` tries other lessons.

use std::collections::BTreeMap;
use std::path::Path;

use chalkmesh::document::lesson::{Lesson, MOST_STEPS, Step};
use chalkmesh::document::{Action, Clock, Document, Session, file};
use chalkmesh::keys::Patch;
use chalkmesh::scene::{MOST_OBJECTS, Scene};
use fastrand::Rng;

use super::Shell;

const NAMES: [&str; 6] = ["a", "b", "main", "default", "the sun", "x; y"];
const SETTINGS: [(&str, &[&str]); 21] = [
    ("shape", &["sphere", "torus", "cube", "graph", "", "none", "none"]),
    ("shape", &["sphere", "grid"]),
    ("name", &NAMES),
    ("name", &NAMES),
    ("transform.parent", &NAMES),
    ("transform.parent", &["none"]),
    ("transform.position", &["1; 0; 0", "0; t; 0"]),
    ("view.wireframe", &["true", "false"]),
    ("view.texture", &["checker", "maps/earth.png", "../wood.png"]),
    ("mesh.file", &["ship.obj", ""]),
    ("mesh.text", &["v 0 0 0\n# not a comment\n", ""]),
    ("grid.rows", &["5", "2 + 7"]),
    ("grid.spacing", &["30", "15"]),
    ("grid.row_variable", &["w"]),
    ("formula.y", &["2", "k u", "none"]),
    ("term.k", &["3", "none"]),
    ("term.k(a)", &["a", "none"]),
    ("term.k(a, b)", &["a b"]),
    ("param.radius", &["2", "none"]),
    ("slider.radius.max", &["9"]),
    ("fault.winding", &["true"]),
];
const OWN_SETTINGS: [(&str, &[&str]); 6] = [
    ("camera.yaw", &["30", "80"]),
    ("camera.chase", &NAMES),
    ("light.at", &NAMES),
    ("view.split", &["true", "false"]),
    ("object_order", &["b; a", "default; the sun", "x; y; main", "a"]),
    ("compare.against", &["sphere", "key.obj", ""]),
];

fn random_patch(random: &mut Rng) -> Patch {
    let mut entry = |_| {
        let is_own = random.u32(..5) == 0;
        let (key, values) =
            *random.choice(if is_own { &OWN_SETTINGS[..] } else { &SETTINGS }).unwrap();
        let object = match random.choice(NAMES).filter(|_| !is_own && random.u32(..3) > 0) {
            Some(name) => format!("object.{name}."),
            None => String::new(),
        };
        let side = if random.u32(..3) == 0 { "split." } else { "" };
        let is_same = !side.is_empty() && random.u32(..5) == 0;
        let value = if is_same { "same" } else { random.choice(values).unwrap() };
        (format!("{side}{object}{key}").as_str().into(), value.into())
    };
    (0..2).map(&mut entry).collect::<BTreeMap<_, _>>().into_iter().collect()
}

fn parse(folder: &str, text: &str) -> Result<Document, file::Error> {
    file::parse(&Path::new(folder).join("lesson.toml"), text)
}

/// As a person might write it, with a numbered comment on each line.
fn random_lesson(random: &mut Rng) -> String {
    let mut text = "version = 1\nobject.a.shape = 'torus'\nobject.b.shape = 'sphere'\n".to_owned();
    for section in 0..random.usize(2..6) {
        let headers = ["[[step]]\n", "[[step]]\n[step.set]\n"];
        let style = random.usize(..2);
        text += if section == 0 { "" } else { headers[style] };
        for (key, value) in (0..8).flat_map(|_| random_patch(random)) {
            let prefix = if section > 0 && style == 0 { "set." } else { "" };
            let (key, value) = (key.to_string().replace('.', "'.'"), value.to_string());
            let number = text.len();
            let line =
                format!("# above {number}.\n{prefix}'{key}' = {value:?} # after {number}.\n");
            if parse("/course/week", &(text.clone() + &line)).is_ok() {
                text += &line;
            }
        }
    }
    text
}

/// Edits the lesson as the window can.
fn edit(session: &mut Session, random: &mut Rng) {
    let lesson = Lesson::clone(session.lesson().unwrap());
    let other = random.usize(..lesson.steps.len());
    let actions = match random.u32(..8) {
        0 => {
            vec![Action::SetLesson(Some(lesson.with_step(Step::showing(session.scene().clone()))))]
        }
        1 => {
            let mut lesson = lesson;
            lesson.steps.swap(lesson.place, other);
            vec![Action::SetLesson(Some(Lesson { place: other, ..lesson }))]
        }
        2 => {
            let mut lesson = lesson;
            let step = &mut lesson.steps[lesson.place];
            step.controls = random.choose_multiple(step.scene().controls(), 3);
            step.script.text = "It has {triangles}.\n# \"Quoted\"".to_owned();
            vec![Action::SetLesson(Some(lesson))]
        }
        3 => vec![Action::GoToStep(other)],
        _ => (0..4).map(|_| Action::Set(random_patch(random))).chain([Action::KeepView]).collect(),
    };
    actions.into_iter().for_each(|action| drop(session.apply(action)));
}

/// Every setting but the title, with paths by their files' names.
fn settings(scene: &Scene) -> Vec<(String, BTreeMap<String, String>)> {
    let table = |entries: Patch| {
        let plain = |(key, value): (chalkmesh::keys::Key, chalkmesh::keys::Value)| {
            (key.to_string(), value.to_string().rsplit(['/', '\\']).next().unwrap().to_owned())
        };
        entries
            .into_iter()
            .filter(|(key, _)| *key != "title".into() && *key != "note".into())
            .map(plain)
            .collect()
    };
    let objects = scene.objects.iter();
    let objects = objects.map(|it| (format!("{}: {}", it.name, it.shape), table(it.entries())));
    objects.chain([(String::new(), table(scene.own_entries()))]).collect()
}

#[track_caller]
fn assert_opens_the_same(lesson: &Lesson, original: &str, seed: u64) -> String {
    let mut steps = lesson.steps.iter();
    lesson.for_each_scene(|scene| assert_eq!(*scene, *steps.next().unwrap().scene()));
    let folder = ["/course/week", "/course"][seed as usize % 2];
    let text = file::to_text_keeping(original, &Scene::default(), Some(lesson), folder.as_ref());
    let context = format!("seed {seed}:\n{original}\n--- was saved as ---\n{text}");
    let opened = parse(folder, &text).unwrap_or_else(|error| panic!("{error}, {context}"));
    let steps = &opened.lesson.as_ref().unwrap().steps;
    assert_eq!(steps.len(), lesson.steps.len(), "{context}");
    for (old, new) in lesson.steps.iter().zip(steps) {
        assert_eq!((&old.script, &old.controls), (&new.script, &new.controls), "{context}");
        for (old, new) in settings(&old.scene()).into_iter().zip(settings(&new.scene())) {
            let differing: Vec<_> =
                old.1.iter().filter(|(k, v)| new.1.get(*k) != Some(v)).collect();
            assert_eq!((old.0, old.1.len(), differing), (new.0, new.1.len(), vec![]), "{context}");
        }
    }
    let again =
        file::to_text_keeping(&text, &opened.scene, opened.lesson.as_ref(), folder.as_ref());
    assert_eq!(again, text, "{context}");
    text
}

#[test]
fn any_lesson_opens_the_same_and_keeps_its_comments() {
    crate::for_seeds("SAVING_SEEDS", 0..30, |seed| {
        let random = &mut Rng::with_seed(seed);
        let original = random_lesson(random);
        let document = parse("/course/week", &original).unwrap();
        let mut steps = document.lesson.iter().flat_map(|lesson| &lesson.steps);
        assert!(steps.all(|step| step.scene().right_side().transpose().is_ok()), "{original}");
        let mut session = Session::new(document, Clock { time: 0.0, playing: false });
        for _ in 0..2 {
            let lesson = session.lesson().unwrap();
            assert_opens_the_same(lesson, "", seed);
            let text = assert_opens_the_same(lesson, &original, seed);
            for (comment, _) in original.split('#').filter_map(|rest| rest.split_once(".\n")) {
                assert!(text.contains(&format!("{comment}.")), "{comment}\n{original}\n{text}");
            }
            (0..12).for_each(|_| edit(&mut session, random));
        }
    });
}

#[test]
fn the_right_sides_keys_stay_with_their_objects_when_a_step_renames_one() {
    let shell = Shell::new();
    let top = "version = 1\nobject.a.shape = 'sphere'\nobject.b.shape = 'torus'\n";
    let steps = "[[step]]\nset.split.object.b.shape = 'cube'\n\
                 [[step]]\nset.name = 'ring'\nset.split.grid.spacing = 30\n";
    let lesson = parse("/", &format!("{top}{steps}")).unwrap().lesson.unwrap();
    shell.write("fresh.toml", assert_opens_the_same(&lesson, "", 0));
    shell.run("stats fresh.toml --step 2", &[]);
}

#[test]
fn an_export_changes_only_what_it_must_in_a_scene() {
    let text = "# Week 3\r\nversion = 1\r\nshape = 'sphere' # Ours.\r\n\r\n\
                [view] # Plain.\r\n\"texture\" = 'skin.raw'\r\n\r\n\
                [grid]\r\n# Coarse.\r\nspacing = 30\r\n# The end.\r\n";
    let shell = Shell::new();
    shell.write("skin.raw", [90; 8 * 4 * 3]);
    shell.write("ball.toml", text);
    shell.write("copies/keep", "");
    shell.run("export ball.toml -o same.toml", &[]);
    assert_eq!(shell.read("same.toml"), text);
    shell.run("export ball.toml -o copies/fine.toml", &["grid.spacing=15"]);
    let changed = text.replace("30", "15").replace("'skin.raw'", "\"../skin.raw\"");
    assert_eq!(shell.read("copies/fine.toml"), changed);
    shell.run("export ball.toml -o odd.toml", &["grid.rows=4"]);
    assert!(shell.read("odd.toml").contains("# Coarse."));
    assert_eq!(shell.stats("odd.toml", &[])["vertices"], 4 * 13);
}

#[test]
fn steps_that_were_written_inline_keep_their_comments() {
    let text = "version = 1\nshape = 'grid'\n# Two.\nstep = [\n  { title = 'a' }, # First.\n  \
                { set = { grid.rows = 5 } },\n]\n";
    let saved = assert_opens_the_same(&parse("/", text).unwrap().lesson.unwrap(), text, 0);
    assert!(saved.contains("# Two.") && saved.contains("# First."), "{saved}");
}

fn objects_and_steps(objects: usize, steps: usize) -> String {
    let objects = (0..objects).map(|k| format!("object.o{k}.shape = 'cube'\n"));
    let steps = (0..steps).map(|k| format!("[[step]]\nset.camera.yaw = {k}\n"));
    ["version = 1\n".to_owned()].into_iter().chain(objects).chain(steps).collect()
}

#[test]
fn objects_and_steps_have_limits() {
    let shell = Shell::new();
    shell.write("objects.toml", objects_and_steps(MOST_OBJECTS + 1, 0));
    shell.assert_refused("stats objects.toml", &[], "limit of 2,000 objects");
    shell.write("steps.toml", objects_and_steps(1, MOST_STEPS + 1));
    shell.assert_refused("stats steps.toml", &[], "limit of 2,000 steps");
}

#[test]
fn a_lesson_at_both_limits_keeps_no_scene_that_is_not_in_use() {
    let lesson = parse("/", &objects_and_steps(MOST_OBJECTS, MOST_STEPS)).unwrap().lesson.unwrap();
    let last = lesson.steps[MOST_STEPS - 1].scene();
    assert_eq!((last.objects.len(), last.camera.yaw), (MOST_OBJECTS, MOST_STEPS as f64 - 1.0));
    assert_eq!(std::sync::Arc::strong_count(&last), 1);
}

#[test]
#[cfg(unix)]
fn a_path_that_toml_cannot_hold_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    let shell = Shell::new();
    let mesh = shell.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.obj"));
    std::fs::write(&mesh, "v 0 0 0").unwrap();
    let scene = Document::open(&mesh).unwrap().scene;
    let refusal = file::save(&scene, None, None, &shell.path("scene.toml")).unwrap_err();
    assert!(refusal.to_string().contains("not UTF-8") && !shell.path("scene.toml").exists());
}
