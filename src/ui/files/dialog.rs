//! Asks for a file. A typed path always works, even on a desktop with no file chooser.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, Modal, ScrollArea, TextEdit, Ui};

use super::loop_length::LoopLength;
use super::printing::PrintSetup;
use super::task::FileTask;
use crate::document::link::page;
use crate::keys::Setting;
use crate::output::{ImageExport, Inputs};
use crate::platform::{IS_BROWSER, Instant, disk, folders};
use crate::scene::Scene;
use crate::scene::settings::{Picture, Printing, Timing};
use crate::ui::editor::Editor;
use crate::ui::widgets::{complaint, line_edit};
use crate::words::compact;

/// Nobody cancels a chooser this soon, and `rfd` gives no other sign that none opened.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// In points, where the window has room.
const WIDTH: f32 = 520.0;

/// Between the dialog's contents and the window's edge.
const MARGIN: f32 = 18.0;

/// Of the button, with the space before it.
const BROWSE_WIDTH: f32 = 100.0;

const PRINTING: &[&Setting] = &[Printing::HEIGHT, Printing::Z_UP];

/// For each kind of file that is written, what it holds and the settings that matter to it.
const KINDS: [(&str, &str, &[&Setting]); 11] = [
    ("obj", "Text, with normals and UVs. Its material and texture go beside it.", PRINTING),
    ("stl", "Triangles alone, with no colours. Every 3D printer takes it.", PRINTING),
    ("ply", "With normals, UVs and colours. Its texture goes beside it.", PRINTING),
    ("glb", "glTF, with colours and textures in one file.", &[Printing::HEIGHT]),
    ("3mf", "For a 3D printer, in millimetres, with colours and textures.", PRINTING),
    ("js", "The loop, or one that makes the shape from its formulas.", &[]),
    ("vert", "The vertex shader, or one that computes the shape from its formulas.", &[]),
    ("frag", "The fragment shader.", &[]),
    ("toml", "The scene and all of its settings, to open here again.", &[]),
    ("png", "The view at this moment.", &[Picture::WIDTH, Picture::HEIGHT, Picture::TRANSPARENT]),
    (
        "gif",
        "With auto, one whole loop at up to 25 frames a second.",
        &[Picture::WIDTH, Picture::HEIGHT, Picture::FRAMES, Timing::REPEAT, Picture::TRANSPARENT],
    ),
];

const FOR_A_CLASS: [(FileTask, &str); 3] = [
    (
        FileTask::Class,
        "Name the folder or the zip file that has everyone's work, or drop it on the window.",
    ),
    (
        FileTask::Report,
        "It holds index.html for you, marks.csv, and a page to give to each student.",
    ),
    (FileTask::Marks, "A row for each student, which a spreadsheet opens."),
];

pub enum Answer {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}

pub struct FileDialog {
    pub task: FileTask,
    /// Why the last path would not do.
    pub refusal: Option<String>,
    print_setup: PrintSetup,
    typed: String,
    /// The file that the user has been asked about replacing.
    asked_about: Option<PathBuf>,
    needs_focus: bool,
    /// As of the last frame. Escape then leaves that field, and not the dialog.
    is_typing_a_setting: bool,
    /// Of what is below the options, as of the last frame.
    foot_height: f32,
    loop_length: LoopLength,
}

impl FileDialog {
    /// `name` is offered for a file that is to be written, in the folder and the format of the
    /// last such file among `written`.
    pub fn new(task: FileTask, name: &str, written: &[PathBuf]) -> Self {
        let suggestion = || {
            let remembered = task.remembered_extensions();
            let extension_of =
                |path: &Path| remembered.iter().find(|it| disk::has_extension(path, it));
            let last = written.iter().rev().find_map(|path| Some((path, extension_of(path)?)));
            let path = match last {
                Some((last, extension)) => last
                    .with_file_name(Path::new(name).file_name().unwrap_or_default())
                    .with_extension(extension),
                None if task.takes_a_folder() => name.into(),
                None => Path::new(name).with_extension(task.first_extension()),
            };
            match IS_BROWSER {
                true => path.file_name().unwrap_or_default().display().to_string(),
                false => disk::absolute(&path).unwrap_or(path).display().to_string(),
            }
        };
        let typed = if task.writes() { suggestion() } else { String::new() };
        Self {
            task,
            refusal: None,
            print_setup: PrintSetup::new(),
            typed,
            asked_about: None,
            needs_focus: true,
            is_typing_a_setting: false,
            foot_height: 0.0,
            loop_length: LoopLength::default(),
        }
    }

    pub fn propose(&mut self, path: &Path) {
        self.typed = path.display().to_string();
    }

    /// The height and the up axis of a 3D print.
    pub fn printing(&self) -> Option<Printing> {
        (self.task == FileTask::Print).then(|| self.print_setup.printing.clone())
    }

    pub fn is_idle(&self) -> bool {
        !self.loop_length.is_awaited
    }

    pub fn show(&mut self, ctx: &egui::Context, editor: &mut Editor) -> Answer {
        self.loop_length.is_awaited = false;
        let was_typing = self.is_typing_a_setting;
        let modal = Modal::new(Id::unique("file dialog")).show(ctx, |ui| {
            crate::ui::widgets::fit_width(ui, WIDTH);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(self.task.words()[0]);
            self.contents(ui, editor)
        });
        // If the path is refused, typing goes on.
        self.needs_focus |= matches!(modal.inner, Answer::Chosen(_));
        if !was_typing && modal.should_close() { Answer::Cancelled } else { modal.inner }
    }

    fn contents(&mut self, ui: &mut Ui, editor: &mut Editor) -> Answer {
        let is_entered = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter));
        let mut confirmed = ui.horizontal(|ui| self.path_field(ui)).inner || is_entered;
        // In a low window the options scroll, so that the answer and the buttons stay in view.
        let above = ui.min_rect().height();
        let room = ui.ctx().content_rect().height() - 2.0 * MARGIN - above - self.foot_height;
        let options = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        options.auto_shrink([false, true]).show(ui, |ui| self.options(ui, editor));
        let options_end = ui.min_rect().bottom();
        let path = self.path();
        let is_asking = self.asked_about.as_ref() == Some(&path);
        if let Some(refusal) = &self.refusal {
            complaint(ui, refusal);
        } else if is_asking {
            ui.colored_label(ui.visuals().warn_fg_color, "⚠ That file exists. Replace it?");
        }
        let (is_ready, mut cancelled) =
            (self.task != FileTask::Print || self.print_setup.is_ready, false);
        ui.horizontal(|ui| {
            let answer = Button::new(if is_asking { "Replace" } else { self.task.words()[1] });
            confirmed |= ui.add_enabled(is_ready, answer).clicked();
            cancelled = ui.button("Cancel").clicked();
        });
        self.foot_height = ui.min_rect().bottom() - options_end + ui.spacing().item_spacing.y;
        if cancelled {
            return Answer::Cancelled;
        }
        if !confirmed || !is_ready || self.typed.trim().is_empty() {
            return Answer::Waiting;
        }
        // A browser finds a free name for a download itself.
        let may_replace = self.task.writes() && !IS_BROWSER;
        self.refusal = may_replace.then(|| refusal_to_replace(&path, editor)).flatten();
        if self.refusal.is_some() {
            self.needs_focus = true;
            return Answer::Waiting;
        }
        if may_replace && disk::exists(&path) && !is_asking {
            self.asked_about = Some(path);
            return Answer::Waiting;
        }
        Answer::Chosen(path)
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if matches!(self.task, FileTask::Open | FileTask::Texture) {
            ui.weak(format!("Name {}, or drop one on the window.", self.task.kinds()));
        }
        if let Some((_, advice)) = FOR_A_CLASS.iter().find(|(task, _)| *task == self.task) {
            ui.weak(*advice);
        }
        if self.task.takes_a_folder()
            && ui.button("Choose a folder…").clicked()
            && let Some(folder) = folders::choose_folder()
        {
            (self.typed, self.needs_focus) = (folder.display().to_string(), true);
        }
        if self.task == FileTask::Page {
            ui.weak("One file with the program, this scene or lesson, and its meshes and textures. It opens in a browser, with no network.");
        }
        if !matches!(
            self.task,
            FileTask::Export | FileTask::Picture | FileTask::Print | FileTask::Code(_)
        ) {
            return;
        }
        ui.horizontal_wrapped(|ui| self.format_buttons(ui));
        let path = self.path();
        let kind = KINDS.iter().find(|kind| disk::has_extension(&path, kind.0));
        if let Some((_, contents, _)) = kind {
            ui.weak(*contents);
        }
        if self.task == FileTask::Print {
            self.print_setup.show(ui, editor);
        } else if let Some((extension, _, keys)) = kind {
            editor.controls(ui, keys);
            if self.task == FileTask::Picture {
                if editor.session.lesson().is_some() || editor.session.scene().picture.words {
                    editor.controls(ui, &[Picture::WORDS]);
                }
                ui.weak(self.picture_summary(ui, editor.session.scene(), *extension == "gif"));
            }
        }
    }

    fn picture_summary(&mut self, ui: &Ui, scene: &Arc<Scene>, is_gif: bool) -> String {
        let size = scene.picture.size(is_gif);
        let pixels = format!("{} × {} pixels", size.x, size.y);
        if !is_gif {
            return pixels;
        }
        let Some(seconds) = self.loop_length.get(ui.ctx(), scene) else {
            return format!("{pixels}; looking for the loop…");
        };
        let frames = ImageExport::frame_count(scene, seconds);
        format!("{pixels}, {frames} frames in {} s", compact(seconds))
    }

    /// True when a path has been given.
    fn path_field(&mut self, ui: &mut Ui) -> bool {
        let can_browse = !IS_BROWSER || !self.task.writes();
        let edit = line_edit(&mut self.typed)
            .hint_text(if IS_BROWSER { "Type a name" } else { "Type or paste a path" })
            .desired_width(ui.available_width() - if can_browse { BROWSE_WIDTH } else { 8.0 });
        let field = ui.add(edit).accessible_name("Path");
        if std::mem::take(&mut self.needs_focus) {
            field.request_focus();
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(self.part_to_retype()));
            state.store(ui.ctx(), field.id);
        }
        self.is_typing_a_setting = ui.ctx().text_edit_focused() && !field.has_focus();
        if field.changed() {
            self.refusal = None;
        }
        if can_browse && ui.button("Browse…").clicked() {
            return self.browse();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// The name of a file to be written, between its folder and its extension; or else the end.
    fn part_to_retype(&self) -> CCursorRange {
        let cursor = |byte: usize| CCursor::new(self.typed[..byte].chars().count());
        let start = self.typed.rfind(std::path::is_separator).map_or(0, |separator| separator + 1);
        let is_naming = self.task.writes() && self.refusal.is_none();
        match self.typed.rfind('.').filter(|&dot| dot > start && is_naming) {
            Some(dot) => CCursorRange::two(cursor(start), cursor(dot)),
            None => CCursorRange::one(cursor(self.typed.len())),
        }
    }

    fn format_buttons(&mut self, ui: &mut Ui) {
        ui.label("Format");
        for extension in self.task.extensions() {
            let is_chosen = disk::has_extension(&self.path(), extension);
            let chip = Button::selectable(is_chosen, extension.to_uppercase());
            if ui.add(chip.frame_when_inactive(true)).clicked() {
                self.typed = self.path().with_extension(extension).display().to_string();
            }
        }
    }

    fn browse(&mut self) -> bool {
        let name = self.path().file_name().unwrap_or_default().display().to_string();
        let start = Instant::now();
        let new_name = self.task.writes().then_some(name);
        let picked =
            folders::choose_file(self.task.words()[0], &self.task.shown_extensions(), new_name);
        let Some(path) = picked else {
            let advice = "This desktop offers no file chooser. Type or paste the path instead.";
            self.refusal = (!IS_BROWSER && start.elapsed() < TOO_QUICK).then(|| advice.to_owned());
            self.needs_focus = true;
            return false;
        };
        self.typed = path.display().to_string();
        // The system's chooser has asked about replacing it.
        self.asked_about = Some(path);
        true
    }

    /// What is typed, less the quotes that a file manager's "copy as path" puts around it.
    fn path(&self) -> PathBuf {
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let path = match (typed.strip_prefix("~/"), folders::home()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => typed.into(),
        };
        match self.task {
            FileTask::Save | FileTask::HandIn if !disk::has_extension(&path, "toml") => {
                path.with_added_extension("toml")
            }
            FileTask::Page if !page::is_page(&path) => path.with_added_extension("html"),
            FileTask::Marks if !disk::has_extension(&path, "csv") => {
                path.with_added_extension("csv")
            }
            FileTask::Report if IS_BROWSER => path.with_extension("zip"),
            _ => path,
        }
    }
}

/// Only the open scene's own file may be replaced, among those that the picture is made from.
fn refusal_to_replace(path: &Path, editor: &Editor) -> Option<String> {
    if editor.session.path().is_some_and(|own| disk::is_same_file(own, path)) {
        return None;
    }
    let inputs = editor.shown.map(|shown| Inputs::of(&shown.snapshot)).unwrap_or_default();
    let lesson = editor.session.lesson().map(|lesson| &**lesson);
    inputs.with_document(None, lesson).protect(path).err().map(|error| error.to_string())
}
