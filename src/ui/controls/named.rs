//! The control for any key at all, as a lesson's step names it.

use egui::{RichText, Ui};

use super::{formulas, inspection, look, motion, objects, parameters, resolution};
use crate::scene::NAMING_KEYS;
use crate::scene::lesson::CLOCK;
use crate::scene::settings::Kind;
use crate::ui::editor::Editor;

pub fn named(ui: &mut Ui, editor: &mut Editor, full_key: &str) {
    let Some((mut editor, key)) = editor.aimed_at(full_key).filter(|_| full_key != CLOCK) else {
        return;
    };
    let (editor, object) = (&mut editor, editor_object_name(full_key));
    ui.push_id(full_key, |ui| {
        let owner = object
            .into_iter()
            .chain(full_key.starts_with("split.").then_some("on the right"))
            .collect::<Vec<_>>();
        if !owner.is_empty() {
            ui.label(
                RichText::new(crate::ui::widgets::capitalized(&owner.join(", "))).small().weak(),
            );
            ui.add_space(-5.0);
        }
        let kind = editor.scene().setting(key).map(|setting| setting.kind);
        match (key.split_once('.'), kind) {
            (Some(("param", name)), _) => parameters::one(ui, editor, name),
            (Some(("formula" | "term", name)), _) => {
                formulas::equation(ui, editor, key, name, &format!("Formula {name}"), false)
            }
            (Some(("grid", "spacing")), _) => resolution::spacing(ui, editor),
            (Some(("mesh", "text")), _) => inspection::swap_button(ui, editor),
            (_, Some(Kind::Formulas)) => motion::triple(ui, editor, key),
            (_, Some(Kind::Texture)) => look::texture(ui, editor),
            _ if NAMING_KEYS.contains(&key) => objects::chooser(ui, editor, key, |_| true),
            _ => editor.control(ui, key),
        }
    });
}

fn editor_object_name(key: &str) -> Option<&str> {
    key.split_once("object.")?.1.split('.').next()
}
