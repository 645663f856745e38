//! Messages that belong to no control in view. They have a place of their own, off the picture.

use std::path::PathBuf;

use egui::{Panel, RichText, ScrollArea, Ui};

use crate::keys::{Key, Slot};
use crate::order::Order;
use crate::platform::folders;
use crate::scene::Scene;
use crate::shape::script::Script;
use crate::ui::code;
use crate::ui::editor::Editor;
use crate::ui::files::autosave::Draft;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{cross, prose};
use crate::ui::wording::{in_labels, label};

const SECONDS_SHOWN: f64 = 5.0;

/// The gravest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Error,
    Warning,
    Done,
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    tone: Tone,
    text: String,
    /// The setting whose control it leads to.
    key: Option<Key>,
    /// A source that was not opened, and can be.
    held: Option<PathBuf>,
}

impl Notice {
    pub fn new(tone: Tone, text: impl std::fmt::Display) -> Self {
        Self {
            tone,
            text: in_labels(&folders::as_shown(&format!("{text:#}"))),
            key: None,
            held: None,
        }
    }

    pub fn about(self, key: &Key) -> Self {
        Self { key: Some(key.clone()), ..self }
    }

    pub fn holding(self, held: Option<PathBuf>) -> Self {
        Self { held, ..self }
    }

    /// For a layout that has no such control to go to.
    pub fn lead_nowhere(&mut self) {
        self.key = None;
    }

    /// True if it was dismissed.
    fn show(&self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let (mark, color) = match self.tone {
            Tone::Done => ("✓", accents(ui.visuals()).good),
            Tone::Warning => ("⚠", ui.visuals().warn_fg_color),
            Tone::Error => ("⚠", ui.visuals().error_fg_color),
        };
        card(ui, color, |ui| {
            let row = |ui: &mut Ui| {
                ui.label(RichText::new(mark).color(color));
                let width = ui.available_width() - ui.spacing().interact_size.y - 4.0;
                ui.vertical(|ui| {
                    ui.set_width(width.max(0.0));
                    prose(ui, &self.text, 13.0);
                    if let Some(key) = &self.key
                        && ui.button(format!("Go to {}", label(&key.slot))).clicked()
                    {
                        editor.seek(ui.ctx(), key);
                    }
                    code::offer_to_run(ui, editor, &self.text);
                    if self.held.is_some() && ui.button("Open it anyway").clicked() {
                        editor.intents.open.clone_from(&self.held);
                    }
                });
                cross(ui, "Dismiss").clicked()
            };
            ui.horizontal_top(row).inner
        })
    }
}

struct Event {
    notice: Notice,
    first_shown: Option<f64>,
    /// It says that something is not saved, which stays true whatever is opened next.
    is_lasting: bool,
}

#[derive(Default)]
pub struct Notices {
    /// Things that have happened. Good news fades; the rest stays until it is dismissed or outdated.
    events: Vec<Event>,
    /// Messages that hold for as long as their cause does.
    standing: Vec<Notice>,
    dismissed: Vec<Notice>,
    /// Work that an earlier run left unsaved.
    pub offered: Option<Draft>,
    /// How many files could not be written.
    pub failed_writes: usize,
}

impl Notices {
    pub fn push(&mut self, tone: Tone, text: impl std::fmt::Display) {
        self.add(Notice::new(tone, text), false);
    }

    pub fn failed_to_write(&mut self, error: anyhow::Error) {
        self.failed_writes += 1;
        self.add(Notice::new(Tone::Error, error), true);
    }

    pub fn add(&mut self, notice: Notice, is_lasting: bool) {
        self.events.retain(|event| event.notice != notice);
        self.events.push(Event { notice, first_shown: None, is_lasting });
    }

    /// A warning is about the scene as it was.
    pub fn forget_warnings(&mut self) {
        self.events.retain(|event| event.notice.tone != Tone::Warning);
    }

    /// Takes away the errors that mention something which has since been mended or left.
    pub fn forget_errors(&mut self, subject: &str) {
        self.events.retain(|Event { notice, is_lasting, .. }| {
            *is_lasting || notice.tone != Tone::Error || !notice.text.contains(subject)
        });
    }

    /// How the writing of a file ended.
    pub fn report(&mut self, path: &std::path::Path, warnings: anyhow::Result<Vec<String>>) {
        match warnings {
            Ok(warnings) => {
                warnings.into_iter().for_each(|warning| self.push(Tone::Warning, warning));
                self.push(Tone::Done, format!("Saved {}", path.display()));
            }
            Err(error) => self.failed_to_write(error),
        }
    }

    /// Of what has happened, and of those `standing` messages that have not been dismissed.
    pub fn errors_and_warnings(&self, standing: &[Notice]) -> Vec<String> {
        let all = self.events.iter().map(|event| &event.notice).chain(standing);
        let shown = all.filter(|it| it.tone != Tone::Done && !self.dismissed.contains(it));
        shown.map(|notice| notice.text.clone()).collect()
    }

    /// True if they differ from the last ones.
    pub fn set_standing(&mut self, mut standing: Vec<Notice>) -> bool {
        self.dismissed.retain(|notice| standing.contains(notice));
        standing.retain(|notice| !self.dismissed.contains(notice));
        standing.order_by_key(|notice| notice.tone);
        std::mem::replace(&mut self.standing, standing) != self.standing
    }

    /// Takes up to half the height of `ui`, at its foot, while there is anything to say.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, frame: egui::Frame) {
        let now = ui.input(|input| input.time);
        self.events.retain_mut(|event| {
            let left = SECONDS_SHOWN - (now - *event.first_shown.get_or_insert(now));
            if event.notice.tone == Tone::Done {
                ui.ctx().request_repaint_after_secs(left.max(0.0) as f32);
            }
            event.notice.tone != Tone::Done || left > 0.0
        });
        let is_empty = self.events.is_empty() && self.standing.is_empty() && self.offered.is_none();
        let most = ui.available_height() / 2.0;
        // The panel stays while it is empty, or the widgets after it would lose their identities.
        let panel = Panel::bottom("notices").show_separator_line(false).resizable(false);
        let panel = if is_empty {
            panel.frame(egui::Frame::NONE).exact_size(0.0)
        } else {
            panel.frame(frame)
        };
        panel.show(ui, |ui| {
            if is_empty {
                return;
            }
            let area = ScrollArea::vertical().min_scrolled_height(most).max_height(most);
            area.show(ui, |ui| self.list(ui, editor));
        });
    }

    fn list(&mut self, ui: &mut Ui, editor: &mut Editor) {
        // The latest comes first, since it answers what was just done.
        self.events.reverse();
        self.events.retain(|event| !event.notice.show(ui, editor));
        self.events.reverse();
        self.dismissed.extend(self.standing.extract_if(.., |notice| notice.show(ui, editor)));
        if let Some(restore) = self.offered.as_ref().and_then(|draft| offer(ui, &draft.title)) {
            editor.intents.restore = self.offered.take().map(|it| it.path).filter(|_| restore);
            ui.ctx().request_repaint();
        }
    }
}

fn card<T>(ui: &mut Ui, color: egui::Color32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().fill(ui.visuals().faint_bg_color).stroke((1.5, color));
    let filling = |ui: &mut Ui| {
        ui.take_available_width();
        contents(ui)
    };
    frame.corner_radius(6).inner_margin(6).show(ui, filling).inner
}

/// The answer is whether to restore the work.
fn offer(ui: &mut Ui, title: &str) -> Option<bool> {
    card(ui, accents(ui.visuals()).blue, |ui| {
        ui.label(format!("Unsaved work from last time: {title}"));
        let answer = ui.horizontal(|ui| {
            let restore = ui.button("Restore").clicked();
            let not_now = ui.button("Not now").on_hover_text("It stays under File, Unsaved work.");
            (restore || not_now.clicked()).then_some(restore)
        });
        answer.inner
    })
}

/// A message in which the scene's mesh files go by their names alone.
pub fn without_folders(scene: &Scene, message: &str) -> String {
    let files = scene.objects.iter().filter_map(|object| object.source().file());
    // A loop that has no name goes by its key, which the window does not show.
    let message = message.replace(&format!(" {}:", Slot::from(Script::CODE)), " line ");
    files.fold(message, |message, file| match file.file_name() {
        Some(name) => message.replace(&*file.to_string_lossy(), &name.to_string_lossy()),
        None => message,
    })
}
