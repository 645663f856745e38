use std::path::Path;

use super::*;
use crate::keys::{Kind, Patch, REMOVED, Setting, Value, patch};
use crate::scene::*;

/// A legal value for a setting, or `None` where any would need a file or a formula.
fn random_value(setting: &Setting, random: &mut fastrand::Rng) -> Option<Value> {
    Some(match setting.kind {
        Kind::Switch => random.bool().into(),
        Kind::Number(kind) => {
            let number = kind.slider[0] + random.f64() * (kind.slider[1] - kind.slider[0]);
            Value::Number(if kind.whole { number.round() } else { number })
        }
        Kind::Choice(names) => names[random.usize(..names.len())].into(),
        Kind::Color => format!("#{:06x}", random.u32(..1 << 24)).into(),
        Kind::List(length) => Value::list(&vec![random.f64() + 0.1; length]),
        Kind::Formulas => Value::list(&[random.f64(); 3]),
        Kind::Texture(_) => "checker".into(),
        Kind::Text | Kind::Code(_) | Kind::File | Kind::Source => return None,
    })
}

fn random_patch(scene: &Scene, random: &mut fastrand::Rng) -> Patch {
    let entries = [scene.own_entries(), scene.objects[0].entries()].concat();
    let (key, _) = &entries[random.usize(..entries.len())];
    let value = key.slot.setting().and_then(|setting| random_value(setting, random));
    value.map(|value| patch(key, value)).unwrap_or_default()
}

fn built_in(name: &str) -> Scene {
    catalogue::entry(name).unwrap().document.scene
}

#[test]
fn every_setting_has_help_and_admits_its_own_default() {
    let scene = built_in("sphere");
    for (key, value) in [scene.own_entries(), scene.objects[0].entries()].concat() {
        assert_eq!(scene.with(&patch(&key, value)).unwrap(), scene, "{key}");
        assert!(key.slot.setting().is_none_or(|setting| setting.help.ends_with('.')), "{key}");
    }
}

#[test]
fn any_scene_is_saved_and_read_back_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    for entry in catalogue::entries() {
        let mut scene = entry.document.scene.clone();
        for _ in 0..40 {
            scene = scene.with(&random_patch(&scene, &mut random)).unwrap();
        }
        let text = file::to_text(&scene, None, Path::new("/"));
        assert_eq!(file::parse(Path::new("/scene.toml"), &text).unwrap().scene, scene, "{text}");
    }
}

#[test]
fn a_saved_scene_remembers_what_was_taken_away() {
    let changes = [("param.radius", REMOVED), ("param.θ2", "3"), ("term.r", "1 + \"")];
    let scene =
        built_in("sphere").with(&changes.map(|(key, value)| (key.into(), value.into()))).unwrap();
    let text = file::to_text(&scene, None, Path::new("/"));
    assert_eq!(file::parse(Path::new("/scene.toml"), &text).unwrap().scene, scene, "{text}");
}

#[test]
fn thousands_of_random_actions_can_all_be_undone() {
    let mut random = fastrand::Rng::with_seed(2);
    let first = built_in("bounce");
    let mut session = Session::new(first.clone().into(), Clock { time: 0.0, playing: true });
    for _ in 0..3000 {
        let entries = catalogue::entries();
        let action = match random.u32(..20) {
            0 => Action::Open(Box::new(entries[random.usize(..entries.len())].document.clone())),
            1 => Action::Reset,
            2 | 3 => Action::Undo,
            4 => Action::Redo,
            5 => Action::Tick(random.f64()),
            6..12 => Action::EndGesture,
            _ => Action::Set(random_patch(session.scene(), &mut random)),
        };
        session.apply(action).unwrap();
    }
    while session.can_undo() {
        session.apply(Action::Undo).unwrap();
    }
    assert_eq!(**session.scene(), first);
}

#[test]
fn the_changes_between_any_two_scenes_turn_one_into_the_other() {
    let (entries, mut random) = (catalogue::entries(), fastrand::Rng::with_seed(4));
    let steps =
        entries.iter().flat_map(|entry| &entry.document.lesson).flat_map(|lesson| &lesson.steps);
    let scenes: Vec<_> = entries
        .iter()
        .map(|entry| entry.document.scene.clone())
        .chain(steps.map(|step| Scene::clone(&step.scene())))
        .collect();
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| &scenes[random.usize(..scenes.len())]);
        assert_eq!(&from.with(&from.changes_to(to)).unwrap(), to);
    }
}

#[test]
fn easing_takes_numbers_part_of_the_way_and_the_camera_the_short_way_round() {
    let scene = |yaw: f64, rows: f64, shading| {
        built_in("sphere")
            .with(
                &[
                    patch("camera.yaw", yaw),
                    patch("grid.rows", rows),
                    patch("view.shading", shading),
                ]
                .concat(),
            )
            .unwrap()
    };
    assert_eq!(
        scene(-170.0, 64.0, "flat").eased_from(&scene(150.0, 4.0, "uv"), 0.5),
        scene(-190.0, 16.0, "flat")
    );
}

fn session_of(document: Document) -> Session {
    Session::new(document, Clock { time: 0.0, playing: false })
}

#[test]
fn undo_does_not_take_back_a_save_under_another_name() {
    let mut session =
        session_of(Document { path: Some("a.toml".into()), ..built_in("sphere").into() });
    for action in [
        Action::Set(patch("grid.rows", 5.0)),
        Action::Saved("b.toml".into(), "".into()),
        Action::Undo,
    ] {
        session.apply(action).unwrap();
    }
    assert!(session.path() == Some(Path::new("b.toml")) && session.has_unsaved_work());
}

#[test]
fn what_is_typed_or_pasted_is_unsaved_work_even_in_a_lesson() {
    assert!(session_of(Document::of_pasted("v 0 0 0")).has_unsaved_work());
    let mut session = session_of(catalogue::entry("lesson-02-sphere").unwrap().document);
    let mut after = |action| session.apply(action).map(|()| session.has_unsaved_work()).unwrap();
    assert!(!after(Action::Set(patch("grid.rows", 5.0))));
    assert!(after(Action::Set(patch("formula.y", "2"))) && after(Action::SetLesson(None)));
}

#[test]
fn a_renamed_first_object_and_a_listed_copy_of_a_formula_are_saved_whole() {
    let entries = |entries: &[(&str, &str)]| {
        entries.iter().flat_map(|&(key, value)| patch(key, value)).collect::<Patch>()
    };
    let first = built_in("grid")
        .with(&entries(&[("object.b.shape", "cube"), ("formula.z", "0.1")]))
        .unwrap();
    let second = first.with(&entries(&[("name", "c"), ("mesh.text", "v 0 0 0")])).unwrap();
    assert_eq!(first.with(&first.changes_to(&second)).unwrap(), second);
}

#[test]
fn the_right_side_removes_a_function_of_its_own_by_name() {
    let with = |scene: Scene, key, value| scene.with(&patch(key, value)).unwrap();
    let defined = with(built_in("sphere"), "split.object.main.term.k(a)", "2a");
    let right = with(defined, "split.term.k", REMOVED).right_side().unwrap().unwrap();
    assert_eq!(right.get("term.k(a)"), None);
}
