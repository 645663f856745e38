//! The scene's objects: which one the panels show, and adding, renaming and removing them.

use egui::containers::menu::MenuButton;
use egui::{Button, RichText, Ui, vec2};

use super::declared::{choice, field_width};
use crate::document::Action;
use crate::document::catalogue::{self, Kind};
use crate::keys::{Key, Setting, Value, patch};
use crate::scene::patch::models::Model;
use crate::scene::settings::{Decorations, Flying, NAME, SHAPE, Transform, ViewSettings};
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::panels::menu::{by_section, scrolled};
use crate::ui::widgets::{complaint, menu_button, row, side_by_side};

impl Editor<'_> {
    /// Makes a model a new object, or the mesh of the present one.
    pub fn use_model(&mut self, model: Model, is_new: bool) {
        let (scene, body, name) = (self.session.scene(), self.body(), self.name_in_keys());
        let motion_uses = |name: &str| body.is_some_and(|body| body.motion.uses_parameter(name));
        let changes = if is_new {
            let changes = scene.adding(model, self.pane().map(|pane| pane.lens.framing));
            let added = changes.iter().find_map(|(key, _)| key.object());
            added.unwrap_or(name).clone_into(&mut self.focus.object.name);
            changes
        } else if let Some(object) = scene.named(name) {
            scene.replacing_mesh(object, model, motion_uses)
        } else {
            let of_old_mesh = |(key, _): &(Key, Value)| {
                !key.slot.is(NAME) && *key == self.key_for_both_sides(&key.slot)
            };
            let new = self.scene().replacing_mesh(self.index(), model, motion_uses).into_iter();
            let new = new.map(|(key, value)| (self.key_for_both_sides(key.slot), value));
            scene.removing(name).into_iter().filter(of_old_mesh).chain(new).collect()
        };
        self.act(Action::Set(changes));
    }
}

/// Among several objects, the one that the pages change.
pub fn chips(ui: &mut Ui, editor: &mut Editor) {
    let objects = &editor.scene().objects;
    if objects.len() == 1 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for object in objects {
            let name = crate::words::excerpt(&object.name);
            let chip = Button::selectable(object.name == editor.object().name, name)
                .frame_when_inactive(true);
            if ui.add(chip).clicked() {
                editor.select(None);
                editor.turn_to(editor.side(), &object.name);
            }
        }
    });
    ui.add_space(2.0);
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let objects = &editor.scene().objects;
    editor.marked(ui, &NAME.into(), |editor, ui| ui.scope(|ui| name(ui, editor)).response.rect);
    editor.marked(ui, &SHAPE.into(), |editor, ui| ui.scope(|ui| mesh(ui, editor)).response.rect);
    if objects.len() > 1 {
        let child = editor.index();
        let hangs_from_it = crate::scene::Hierarchy::of(editor.scene())
            .inherit(false, |object, inherited| inherited || object == child);
        chooser(ui, editor, Transform::PARENT, |other| !hangs_from_it[other]);
    }
    ui.horizontal(|ui| {
        let add =
            menu_button(ui, "Add an object", |ui| scrolled(ui, |ui| models(ui, editor, true)));
        add.on_hover_text("A built-in shape, or a mesh file.");
        let remove = ui.add_enabled(objects.len() > 1, Button::new("Remove"));
        let remove = remove.accessible_name("Remove the object");
        if remove.on_disabled_hover_text("A scene keeps at least one object.").clicked() {
            editor.act(Action::Set(editor.session.scene().removing(editor.name_in_keys())));
        }
    });
}

/// The name changes when its field is left, since half a name may be another object's.
fn name(ui: &mut Ui, editor: &mut Editor) {
    let present = &editor.object().name;
    let id = ui.scope_id().with(("name of", present));
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| present.clone());
    let field = row(ui, "Name", "What other objects and scene files call it.", |ui| {
        let edit = crate::ui::widgets::line_edit(&mut typed).id(id).desired_width(field_width(ui));
        ui.add(edit).accessible_name("Name")
    });
    let is_new = typed.trim() != present;
    match editor.scene().check_new_name(typed.trim()) {
        Ok(()) if field.lost_focus() => {
            editor.act(Action::Set(patch(editor.key_for_both_sides(NAME), typed.trim())))
        }
        Err(cause) if is_new => complaint(ui, &cause),
        _ => {}
    }
    let is_typing = field.has_focus();
    ui.data_mut(|data| match is_typing {
        true => drop(data.insert_temp(id, typed)),
        false => data.remove::<String>(id),
    });
}

fn mesh(ui: &mut Ui, editor: &mut Editor) {
    let object = editor.object();
    let shape = catalogue::entries().iter().find(|entry| entry.name == object.shape);
    let title = match (object.source().file(), shape) {
        (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
        _ if object.script().is_some() => "Its own loop".to_owned(),
        (_, Some(shape)) => shape.document.about().title.clone(),
        _ if object.source().text().is_some() => "Listed as text".to_owned(),
        _ => "Its own formulas".to_owned(),
    };
    row(ui, "Mesh", "Another shape, or your own file. The object keeps its motion.", |ui| {
        let size = vec2(field_width(ui), ui.spacing().interact_size.y);
        let button = Button::new(title).right_text(RichText::new("▼").small());
        let menu = MenuButton::from_button(button.truncate().min_size(size));
        ui.allocate_ui(size, |ui| {
            menu.ui(ui, |ui| scrolled(ui, |ui| models(ui, editor, false))).0.accessible_name("Mesh")
        });
    });
}

/// A mesh file, the first section's shapes, and a submenu for each of the other sections.
fn models(ui: &mut Ui, editor: &mut Editor, is_new: bool) {
    if ui.button("A mesh file…").clicked() {
        editor.command(if is_new { Command::AddMesh } else { Command::SwapMesh });
    }
    ui.separator();
    let shapes: Vec<_> =
        catalogue::entries().iter().filter(|entry| entry.kind == Kind::Shape).collect();
    by_section(ui, &shapes)
        .into_iter()
        .for_each(|name| editor.use_model(Model::Shape(name), is_new));
}

/// The control for a setting that names one of the objects, or none.
pub fn chooser(
    ui: &mut Ui,
    editor: &mut Editor,
    setting: &'static Setting,
    is_offered: impl Fn(usize) -> bool,
) {
    let Some(value) = editor.get(setting) else { return };
    let objects = editor.scene().objects.iter().enumerate();
    let names = objects.filter(|(index, _)| is_offered(*index)).map(|(_, object)| &*object.name);
    let shown = |name: &str| if name.is_empty() { "None" } else { name }.to_owned();
    let chosen = value.to_string();
    editor.row(ui, &setting.into(), setting.label, setting, |editor, ui| {
        if let Some(name) = choice(ui, setting, [""].into_iter().chain(names), &chosen, shown) {
            editor.set(setting, name);
        }
    });
}

pub fn decorations(ui: &mut Ui, editor: &mut Editor) {
    side_by_side(ui, |ui| {
        editor.controls(ui, &[Decorations::CORONA, ViewSettings::STARS, Flying::ENABLED])
    });
    if editor.object().decorations.corona {
        editor.control(ui, Decorations::CORONA_THICKNESS);
    }
    editor.control(ui, Decorations::TRAIL);
    if editor.object().flying.enabled {
        editor.control(ui, Flying::SPEED);
    }
}
