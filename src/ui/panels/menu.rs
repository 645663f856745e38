//! The menu bar.

use std::path::PathBuf;

use egui::containers::menu::MenuButton;
use egui::{Align, Button, Layout, MenuBar, RichText, ScrollArea, Ui, vec2};

use crate::document::catalogue;
use crate::ui::app::commands::Command;
use crate::ui::app::focus::Sheet;
use crate::ui::app::preferences::{Preferences, Theme};
use crate::ui::editor::Editor;
use crate::ui::files::autosave::Draft;
use crate::ui::widgets::{Icon, icon_button, menu_button};
use crate::words::ago;

pub fn bar(ui: &mut Ui, editor: &mut Editor, preferences: &Preferences, drafts: &[Draft]) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        menus(ui, editor, preferences, drafts);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.reset_style();
            if ui.button("Present").on_hover_text("Full screen, with large type (F5).").clicked() {
                editor.command(Command::Present);
            }
            if ui.button("Share").on_hover_text(Command::Share.help()).clicked() {
                editor.command(Command::Share);
            }
            let keys = Command::Search.shortcut_in_words(ui.ctx()).unwrap_or_default();
            let search = Button::new("Search").shortcut_text(keys).min_size(vec2(220.0, 0.0));
            let search =
                ui.add(search.fill(ui.visuals().extreme_bg_color)).accessible_name("Search");
            if search.on_hover_text(Command::Search.help()).clicked() {
                editor.command(Command::Search);
            }
        });
    });
}

/// For a small window: one menu of menus, the shape's name, and the search.
pub fn short_bar(ui: &mut Ui, editor: &mut Editor, preferences: &Preferences, drafts: &[Draft]) {
    ui.horizontal(|ui| {
        menu_button(ui, "Menu", |ui| {
            scrolled(ui, |ui| {
                menus(ui, editor, preferences, drafts);
                items(ui, editor, &[&[], &[Command::Share]]);
            })
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::Search, Command::Search.label()).clicked() {
                editor.command(Command::Search);
            }
            if super::timeline::applies(editor) && editor.focus.sheet != Sheet::Details {
                super::timeline::play_button(ui, editor);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| shape_button(ui, editor));
        });
    });
}

/// The scene's title, which opens the list of shapes.
pub fn shape_button(ui: &mut Ui, editor: &mut Editor) {
    let title = &editor.scene().about.title;
    let button =
        Button::new(RichText::new(if title.is_empty() { "Untitled" } else { title }).heading())
            .right_text(RichText::new("▼").small())
            .truncate()
            .min_size(vec2(ui.available_width(), 30.0));
    let (button, _) =
        MenuButton::from_button(button).ui(ui, |ui| scrolled(ui, |ui| shapes(ui, editor)));
    button.accessible_name("Choose a shape").on_hover_text("Choose another shape.");
}

fn menus(ui: &mut Ui, editor: &mut Editor, preferences: &Preferences, drafts: &[Draft]) {
    use Command::*;
    menu(ui, "File", |ui| {
        items(ui, editor, &[&[Open]]);
        let recent = preferences.recent.iter().map(|path| {
            (path.file_name().unwrap_or_default().display().to_string(), String::new(), path)
        });
        editor.intents.open = files(ui, "Open recent", recent);
        let drafts = drafts.iter().map(|it| (it.title.clone(), ago(it.age()), &it.path));
        editor.intents.restore = files(ui, "Unsaved work", drafts);
        let (open, save) = (
            &[CheckMesh, CheckClass, OpenTexture, OpenReference],
            &[Save, SaveAs, SaveCode, Export, Print],
        );
        items(ui, editor, &[open, save, &[Share, SavePage], &[SavePicture, SaveTab], &[Quit]]);
    });
    menu(ui, "Edit", |ui| items(ui, editor, &[&[Undo, Redo], &[CopyPicture], &[Reset]]));
    menu(ui, "View", |ui| {
        let camera = &[Frame, ViewFront, ViewRight, ViewTop, ToggleProjection];
        items(
            ui,
            editor,
            &[
                &[CycleEdges, ToggleCulling, ToggleSeeThrough],
                camera,
                &[ToggleSplit, ShowCode, Present],
                &[],
            ],
        );
        let themes =
            [(LightTheme, Theme::Light), (DarkTheme, Theme::Dark), (SystemTheme, Theme::System)];
        for (command, theme) in themes {
            let radio = ui.radio(preferences.theme == theme, command.label());
            if radio.on_hover_text(command.help()).clicked() {
                editor.command(command);
            }
        }
        items(ui, editor, &[&[], &[LargerType, SmallerType, UsualType]]);
    });
    menu(ui, "Shapes", |ui| shapes(ui, editor));
    menu(ui, "Lessons", |ui| {
        items(ui, editor, &[&[TakeLesson], &[]]);
        let lessons =
            catalogue::entries().iter().filter(|entry| entry.kind == catalogue::Kind::Lesson);
        let (exercises, lessons): (Vec<_>, Vec<_>) = lessons.partition(|it| it.has_exercises());
        let mut chosen = None;
        menu(ui, &format!("Lessons 1 to {}", lessons.len()), |ui| {
            for (number, entry) in (1..).zip(&lessons) {
                chosen = chosen.or(item(ui, entry, &format!("{number}. ")));
            }
        });
        menu(ui, catalogue::EXERCISES, |ui| {
            exercises.iter().for_each(|entry| chosen = chosen.or(item(ui, entry, "")))
        });
        chosen.into_iter().for_each(|name| editor.open_built_in(name));
        items(
            ui,
            editor,
            &[&[], &[NextStep, PreviousStep, Present, HandIn], &[NewLesson, AddStep]],
        );
    });
    menu(ui, "Help", |ui| {
        items(ui, editor, &[&[Search], &[Keys, Functions], &[PrintBuffers, FaultGallery]])
    });
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    menu_button(ui, title, |ui| scrolled(ui, contents));
}

/// For a menu that may be taller than the window.
pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 60.0;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, contents);
}

fn items(ui: &mut Ui, editor: &mut Editor, groups: &[&[Command]]) {
    for (place, group) in groups.iter().enumerate() {
        if group.iter().any(|command| !command.is_offered()) {
            continue;
        }
        if place > 0 {
            ui.separator();
        }
        for &command in *group {
            let keys = command.shortcut_in_words(ui.ctx()).unwrap_or_default();
            let scene = editor.session.scene();
            let is_on = match command {
                Command::ToggleCulling => scene.objects[0].look.cull,
                Command::ToggleSplit => scene.view.split,
                _ => false,
            };
            let button = Button::new(command.label()).shortcut_text(keys);
            let button = if is_on { button.selected(true) } else { button };
            let button = ui.add_enabled(command.is_possible(editor.session), button);
            if button.on_hover_text(command.help()).clicked() {
                editor.command(command);
            }
        }
    }
}

pub fn shapes(ui: &mut Ui, editor: &mut Editor) {
    items(ui, editor, &[&[Command::TypeSurface, Command::Gallery], &[]]);
    let entries: Vec<_> =
        catalogue::entries().iter().filter(|entry| entry.kind != catalogue::Kind::Lesson).collect();
    by_section(ui, &entries).into_iter().for_each(|name| editor.open_built_in(name));
}

/// The first section's entries, and a submenu for each other section. Gives the name that is chosen.
pub fn by_section(ui: &mut Ui, entries: &[&catalogue::Entry]) -> Option<&'static str> {
    let mut chosen = None;
    for (place, section) in entries.chunk_by(|a, b| a.heading() == b.heading()).enumerate() {
        let mut list =
            |ui: &mut Ui| section.iter().for_each(|entry| chosen = chosen.or(item(ui, entry, "")));
        if place == 0 {
            list(ui);
            ui.separator();
        } else {
            menu(ui, section[0].heading(), list);
        }
    }
    chosen
}

fn item(ui: &mut Ui, entry: &catalogue::Entry, number: &str) -> Option<&'static str> {
    let about = entry.document.about();
    let button = ui.button(format!("{number}{}", about.title));
    button.on_hover_text(&about.note).clicked().then_some(entry.name)
}

/// A submenu of files, each with a name and a remark, and the one that was chosen.
fn files<'a>(
    ui: &mut Ui,
    title: &str,
    files: impl ExactSizeIterator<Item = (String, String, &'a PathBuf)>,
) -> Option<PathBuf> {
    let mut chosen = None;
    ui.add_enabled_ui(files.len() > 0, |ui| {
        menu(ui, title, |ui| {
            for (name, remark, path) in files {
                let button = ui.add(Button::new(name).shortcut_text(remark));
                if button.on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
    });
    chosen
}
