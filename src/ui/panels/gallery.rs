//! The galleries: of the built-in shapes, of the lessons, and of the faults.

use egui::text::LayoutJob;
use egui::{Align, FontId, Id, Modal, Rect, Role, ScrollArea, Sense, Sides, Ui, WidgetInfo, vec2};
use strum::IntoEnumIterator;

use super::thumbnails::{SIZE, Thumbnails, coarser};
use crate::document::{Action, Document, catalogue};
use crate::scene::Scene;
use crate::scene::faults::Fault;
use crate::ui::editor::Editor;
use crate::ui::search::{Words, ranked};
use crate::ui::viewport::screen::Screen;
use crate::ui::widgets::{bold, line_edit};

const MOST_STEPS_TRIED: usize = 4;
/// Of a note under a tile, and of a title of two lines.
const NOTE_HEIGHT: f32 = 61.0;
const TITLE_HEIGHT: f32 = 37.0;
const HEAD_HEIGHT: f32 = 40.0;
/// Thumbnails are drawn this many heights of the view below it, after those within it.
const VIEWS_AHEAD: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Collection {
    Shapes,
    Lessons,
    Faults,
}

#[derive(Clone, Copy)]
enum Subject {
    BuiltIn(&'static catalogue::Entry),
    Fault(Fault),
}

struct Item {
    subject: Subject,
    name: &'static str,
    section: &'static str,
    title: &'static str,
    note: &'static str,
}

impl Item {
    fn document(&self) -> Option<(Document, f64)> {
        match self.subject {
            Subject::BuiltIn(entry) => {
                Some((entry.document.clone(), entry.document.held_time().unwrap_or(0.0)))
            }
            Subject::Fault(fault) => Some((fault.example().ok()?.into(), Fault::EXAMPLE_TIME)),
        }
    }

    /// What its tile may show, each at its time: the scene, or the lesson's first steps.
    fn views(&self) -> Vec<(Scene, f64)> {
        let Some((document, time)) = self.document() else { return Vec::new() };
        let Some(lesson) = document.lesson else { return vec![(coarser(document.scene), time)] };
        let steps = lesson.steps.iter().take(MOST_STEPS_TRIED);
        steps.map(|it| (Scene::clone(&it.scene()), it.script.time.unwrap_or(0.0))).collect()
    }

    fn words(&self) -> Words<'_> {
        let (names, mentions) = (vec![self.title, self.name], vec![self.section, self.note]);
        Words { names, mentions, forgives_slips: true }
    }
}

impl Collection {
    fn items(self) -> Vec<Item> {
        let built_in = |entry: &'static catalogue::Entry| Item {
            subject: Subject::BuiltIn(entry),
            name: entry.name,
            section: entry.heading(),
            title: &entry.document.about().title,
            note: &entry.document.about().note,
        };
        let of_fault = |fault: Fault| {
            let story = fault.story();
            Item {
                subject: Subject::Fault(fault),
                name: story.setting.key,
                section: "",
                title: story.setting.label,
                note: story.symptom,
            }
        };
        match self {
            Self::Shapes => catalogue::entries().iter().map(built_in).collect(),
            Self::Lessons => {
                let lessons =
                    catalogue::entries().iter().filter(|it| it.kind == catalogue::Kind::Lesson);
                lessons.map(built_in).collect()
            }
            Self::Faults => Fault::iter().map(of_fault).collect(),
        }
    }
}

#[derive(Default)]
pub struct Gallery {
    collection: Option<Collection>,
    search: String,
    needs_focus: bool,
    thumbnails: Thumbnails,
}

impl Gallery {
    pub fn open(&mut self, collection: Collection) {
        (self.collection, self.needs_focus) = (Some(collection), true);
        self.search.clear();
    }

    pub fn is_open(&self) -> bool {
        self.collection.is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context, editor: &mut Editor, screen: Option<&Screen>) {
        let Some(collection) = self.collection else { return };
        let window = ctx.content_rect().size();
        let room = window - (0.08 * window).clamp(vec2(26.0, 30.0), vec2(80.0, 70.0));
        let most_columns = if collection == Collection::Shapes { 9 } else { 6 };
        let columns = ((room.x / (SIZE.x + 8.0)) as usize).clamp(1, most_columns);
        let modal = Modal::new(Id::unique("gallery")).show(ctx, |ui| {
            ui.set_width(columns as f32 * (SIZE.x + 8.0) + 6.0);
            let mut items = collection.items();
            let rows = items.len().div_ceil(columns) as f32;
            let whole = HEAD_HEIGHT + rows * (SIZE.y + TITLE_HEIGHT + NOTE_HEIGHT + 6.0);
            ui.set_height(
                room.y.clamp(100.0, if collection == Collection::Shapes { 1400.0 } else { whole }),
            );
            let is_entered = self.header(ui, collection);
            if !self.search.trim().is_empty() {
                items = ranked(&self.search, items, Item::words);
                items.iter_mut().for_each(|item| item.section = "");
            }
            let mut chosen = items.first().filter(|_| is_entered);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
                for section in items.chunk_by(|a, b| a.section == b.section) {
                    if !section[0].section.is_empty() {
                        ui.label(bold(section[0].section));
                    }
                    for row in section.chunks(columns) {
                        let clicked = ui.horizontal_top(|ui| {
                            row.iter().filter(|item| self.tile(ui, item, collection, screen)).last()
                        });
                        chosen = chosen.or(clicked.inner);
                    }
                }
                if items.is_empty() {
                    ui.weak("Nothing here has any of those words.");
                }
            });
            chosen.and_then(Item::document)
        });
        if modal.should_close() || modal.inner.is_some() {
            self.collection = None;
        }
        if let Some((document, time)) = modal.inner {
            editor.act(Action::Open(Box::new(document)));
            editor.act(Action::Seek(time));
        }
    }

    /// True when Enter was pressed in the search field.
    fn header(&mut self, ui: &mut Ui, collection: Collection) -> bool {
        let title = match collection {
            Collection::Shapes => "Gallery",
            Collection::Lessons => "Take a lesson",
            Collection::Faults => "What does my bug look like?",
        };
        let is_wide = ui.available_width() > 560.0;
        let width = if is_wide { 220.0 } else { ui.available_width() - 64.0 };
        if !is_wide {
            ui.heading(title);
        }
        let search = |ui: &mut Ui| {
            if ui.button("Close").clicked() {
                ui.close();
            }
            let edit = line_edit(&mut self.search).hint_text("Search");
            let field = ui.add(edit.desired_width(width)).accessible_name("Search the gallery");
            // On a phone, the keyboard would cover what one came to look at.
            if std::mem::take(&mut self.needs_focus) && is_wide {
                field.request_focus();
            }
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
        };
        Sides::new().show(ui, |ui| is_wide.then(|| ui.heading(title)), search).1
    }

    /// True if it was clicked.
    fn tile(
        &mut self,
        ui: &mut Ui,
        item: &Item,
        collection: Collection,
        screen: Option<&Screen>,
    ) -> bool {
        let (has_note, ink) = (collection != Collection::Shapes, ui.visuals().text_color());
        let mut title =
            LayoutJob::simple(item.title.into(), FontId::proportional(13.0), ink, SIZE.x);
        title.halign = if has_note { Align::LEFT } else { Align::Center };
        let title = ui.painter().layout_job(title);
        let title_height = title.size().y + 5.0;
        let words_height = title_height + if has_note { NOTE_HEIGHT } else { 1.0 };
        let (rect, response) =
            ui.allocate_exact_size(SIZE + vec2(0.0, words_height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, item.title));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if ui.is_rect_visible(rect) {
            let (picture, visuals) = (Rect::from_min_size(rect.min, SIZE), ui.visuals());
            ui.painter().rect_filled(picture, 5.0, visuals.extreme_bg_color);
            if let Some(texture) = self.thumbnails.get(ui, screen, item.name, || item.views()) {
                egui::Image::new(texture).corner_radius(5).paint_at(ui, picture);
            }
            if response.hovered() || response.has_focus() {
                let stroke = (2.0, visuals.hyperlink_color);
                ui.painter().rect_stroke(picture, 5.0, stroke, egui::StrokeKind::Inside);
            }
            let below = if has_note { picture.left_bottom() } else { picture.center_bottom() };
            ui.painter().galley(below + vec2(0.0, 3.0), title, ink);
            if has_note {
                let (font, faint) = (FontId::proportional(11.5), visuals.weak_text_color());
                let note = ui.painter().layout(item.note.to_owned(), font, faint, SIZE.x);
                ui.painter().galley(below + vec2(0.0, title_height), note, ink);
            }
        } else if is_coming_up(ui, rect) {
            self.thumbnails.get(ui, screen, item.name, || item.views());
        }
        let help = match item.subject {
            Subject::BuiltIn(_) => item.note,
            Subject::Fault(fault) => fault.story().setting.help,
        };
        response.on_hover_text(help).clicked()
    }
}

/// Whether a tile is a little below the view, while the user leaves the view still.
fn is_coming_up(ui: &Ui, tile: Rect) -> bool {
    let (view, is_scrolling) = (ui.clip_rect(), ui.input(|input| input.is_scrolling()));
    if is_scrolling {
        // No event marks the end of a wheel's turn.
        ui.ctx().request_repaint_after_secs(0.2);
    }
    (0.0..VIEWS_AHEAD * view.height()).contains(&(tile.top() - view.bottom()))
        && !is_scrolling
        && !ui.input(|input| input.pointer.any_down())
}
