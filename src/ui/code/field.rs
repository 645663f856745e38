//! The field that code is typed in. The text lives in the scene, so undo is the scene's.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    Align, Context, Event, EventFilter, FontId, Frame, Id, Margin, Modifiers, Rect, ScrollArea,
    Shape, TextBuffer, TextEdit, Ui,
};

use super::draft::{Draft, cleaned, end_of_change};
use super::keyboard::{self, Typed};
use super::lines::{Lines, line_height};
use super::marks::{Marked, Page, gutter_width};
use super::text_of;
use crate::document::Action;
use crate::keys::Setting;
use crate::ui::editor::Editor;

/// A pause this long, in seconds, ends one undo step.
const TYPING_PAUSE: f64 = 1.5;
/// Stands for code that has all been deleted, since an empty setting is no code at all.
const BLANK: &str = "\n";
const ALL_KEYS: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

/// What a field remembers between frames.
#[derive(Clone, Default)]
struct Kept {
    draft: Draft,
    /// The arrival at a scene or a step that the draft is from.
    arrival: Option<usize>,
    /// Each layout scrolls by itself.
    layout: Option<Id>,
    lines: Lines,
    waiting: Vec<Event>,
    /// While a burst of typing goes on: when it last changed the code, and where it left the cursor.
    burst: Option<(f64, usize)>,
    was_escaped: bool,
}

fn last_shown() -> Id {
    Id::unique("the code's field")
}

pub fn has_keyboard(ctx: &Context) -> bool {
    let field = ctx.data(|data| data.get_temp(last_shown()));
    field.is_some_and(|field| ctx.memory(|memory| memory.has_focus(field)))
}

pub fn show(ui: &mut Ui, editor: &mut Editor, kind: &'static Setting, marked: Marked, size: f32) {
    let id = last_shown().with(editor.key_in_session(kind));
    let mut kept: Kept = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let arrival = *editor.focus.code.arrival.get_or_insert(editor.session.view());
    let mut is_cursor_placed = kept.catch_up(text_of(editor.object(), kind), arrival);
    if let Some(line) = editor.focus.code.sought_line.take() {
        kept.draft.move_to_line(line);
        is_cursor_placed = true;
    }
    let is_new_layout = kept.layout.replace(ui.scope_id()) != Some(ui.scope_id());
    let before = kept.draft.clone();
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let page_rows = ((ui.available_height() / line_height(size)) as usize).max(2) - 1;
    let typed = match has_focus {
        true => keyboard::take(ui, &mut kept.draft, &mut kept.waiting, page_rows),
        false => Typed::default(),
    };
    if is_cursor_placed || typed.is_any {
        store_cursor(ui.ctx(), id, &kept.draft);
    }
    kept.was_escaped &= !has_focus && !ui.input(|input| input.pointer.any_pressed());
    kept.was_escaped = kept.was_escaped && !keyboard::tab_away(ui, id, Modifiers::SHIFT);

    let visuals = ui.visuals();
    let outline = if has_focus { visuals.hyperlink_color } else { visuals.window_stroke.color };
    let frame = Frame::new().fill(visuals.extreme_bg_color).stroke((1.0, outline)).corner_radius(4);
    frame.inner_margin(Margin { left: 0, ..Margin::same(2) }).show(ui, |ui| {
        let room = ui.available_size();
        let area = ScrollArea::vertical().id_salt((id, arrival));
        area.auto_shrink(false).min_scrolled_height(0.0).animated(false).show(ui, |ui| {
            let under_text = ui.painter().add(Shape::Noop);
            let shown = kept.text_edit(ui, id, size, room.y);
            let response =
                shown.response.response.accessible_name(format!("{} editor", kind.label));
            let (galley, corner) = (&shown.galley, shown.galley_pos);
            let page = Page { galley, corner, across: response.rect.x_range(), size };
            // After a middle click's paste, the galley is a frame behind the text.
            let cursor = galley.text().floor_char_boundary(kept.draft.cursor);
            ui.painter().set(under_text, page.shapes(ui, marked, has_focus.then_some(cursor)));
            let far = marked.origin_line().filter(|_| marked.is_origin_new || is_new_layout);
            let far = far.map(|line| page.rect_of_line(line));
            let far = far.or((is_cursor_placed || is_new_layout).then(|| page.rect_at(cursor)));
            let margin = egui::vec2(-2.0, 0.5 * size);
            let is_hidden = |rect: &Rect| !ui.clip_rect().contains_rect(rect.expand2(margin));
            if let Some(rect) = far.filter(is_hidden) {
                ui.scroll_to_rect(rect, Some(Align::Center));
            } else if typed.is_any || has_focus && has_shrunk(ui, id, room.y) {
                ui.scroll_to_rect(page.rect_at(cursor).expand(size), None);
            }
        });
    });

    kept.was_escaped = kept.was_escaped && !keyboard::tab_away(ui, id, Modifiers::NONE);
    if kept.draft.text != before.text {
        kept.write(editor, kind, &before, &typed, ui.input(|input| input.time));
    }
    editor.intents.commands.extend(typed.command);
    if typed.leaves {
        ui.memory_mut(|memory| memory.surrender_focus(id));
        kept.was_escaped = true;
    }
    // Only now, or the key that asked for the editor would be typed into it.
    let is_free = ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    if is_free && std::mem::take(&mut editor.focus.code.wants_keyboard) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    if ui.memory(|memory| memory.has_focus(id)) != has_focus || editor.focus.code.wants_keyboard {
        kept.waiting.clear();
        ui.ctx().request_repaint();
    }
    ui.data_mut(|data| {
        data.insert_temp(id, kept);
        data.insert_temp(last_shown(), id);
    });
}

/// As under a phone's keyboard, or a console that has appeared.
fn has_shrunk(ui: &Ui, id: Id, height: f32) -> bool {
    ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, height), height)) > height
}

fn store_cursor(ctx: &Context, id: Id, draft: &Draft) {
    let [secondary, primary] = [draft.anchor, draft.cursor].map(|place| CCursor {
        prefer_next_row: true,
        ..CCursor::end_of_str(&draft.text[..place])
    });
    let mut state = TextEditState::load(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(secondary, primary)));
    state.store(ctx, id);
}

impl Kept {
    /// Takes up a change that was made elsewhere, as by undo, and puts the cursor at it. True if there was one.
    fn catch_up(&mut self, stored: &str, arrival: usize) -> bool {
        let is_same_scene = self.arrival.replace(arrival) == Some(arrival);
        if is_same_scene && stored == self.stored() {
            return false;
        }
        let text = cleaned(if stored == BLANK { "" } else { stored });
        if is_same_scene && text == self.draft.text {
            return false;
        }
        let place = if is_same_scene { end_of_change(&self.draft.text, &text) } else { 0 };
        self.draft = Draft { text: text.into_owned(), anchor: place, cursor: place };
        self.burst = None;
        true
    }

    fn stored(&self) -> &str {
        if self.draft.text.is_empty() { BLANK } else { &self.draft.text }
    }

    fn text_edit(
        &mut self,
        ui: &mut Ui,
        id: Id,
        size: f32,
        height: f32,
    ) -> egui::text_edit::TextEditOutput {
        let Self { draft, lines, .. } = self;
        let left = gutter_width(&draft.text, size) as i8;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            lines.lay_out(ui, text.as_str(), size, width)
        };
        let edit = TextEdit::multiline(&mut draft.text)
            .id(id)
            .font(FontId::monospace(size))
            .frame(Frame::new().inner_margin(Margin { left, right: 8, top: 3, bottom: 12 }))
            .event_filter(ALL_KEYS)
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .min_size(egui::vec2(0.0, height))
            .layouter(&mut layouter);
        let mut shown = edit.show(ui);
        // On a touch screen, the tap that brings the keyboard would leave the cursor where it was.
        let response = &shown.response.response;
        let is_first_tap = response.clicked() && !response.sense.senses_drag();
        if let Some(tap) = response.interact_pointer_pos().filter(|_| is_first_tap) {
            let cursor = shown.galley.cursor_from_pos(tap - shown.galley_pos);
            shown.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
            shown.state.clone().store(ui.ctx(), id);
        }
        let range = shown.state.cursor.char_range().unwrap_or_default();
        [draft.anchor, draft.cursor] = [range.secondary, range.primary].map(|cursor| {
            draft.text.char_indices().nth(cursor.index.0).map_or(draft.text.len(), |(at, _)| at)
        });
        shown
    }

    /// A burst of typing is one undo step. It ends with a pause, a line, or a move of the cursor.
    fn write(
        &mut self,
        editor: &mut Editor,
        kind: &'static Setting,
        before: &Draft,
        typed: &Typed,
        now: f64,
    ) {
        let goes_on = |(then, place)| now - then < TYPING_PAUSE && place == before.cursor;
        if typed.stands_alone || !self.burst.is_some_and(goes_on) {
            editor.act(Action::EndGesture);
        }
        self.burst = (!typed.stands_alone && !typed.ends_line).then_some((now, self.draft.cursor));
        editor.set(kind, self.stored());
    }
}
