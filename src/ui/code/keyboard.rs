//! The keys that mean more in code than in a plain field. The field is left the others.

use egui::{Event, FocusDirection, Id, Key, Modifiers, Rect, Sense, Ui};

use super::draft::Draft;
use crate::ui::app::commands::Command;

enum Stroke {
    Text(String),
    Paste(String),
    Enter,
    Backspace,
    Home { selects: bool },
    Indent,
    Dedent,
    Comment,
    History(Command),
    Leave,
}

/// What the keys of one frame came to, besides the changes to the draft.
#[derive(Default)]
pub struct Typed {
    pub is_any: bool,
    /// An edit that is an undo step by itself.
    pub stands_alone: bool,
    pub ends_line: bool,
    pub command: Option<Command>,
    pub leaves: bool,
}

fn stroke_of(event: &Event) -> Option<Stroke> {
    let (key, modifiers) = match event {
        Event::Text(text) if !matches!(&**text, "\n" | "\r") => {
            return Some(Stroke::Text(text.clone()));
        }
        Event::Paste(text) => return Some(Stroke::Paste(text.clone())),
        // With Alt, Ctrl may be the AltGr that types a bracket.
        Event::Key { key, modifiers, pressed: true, .. } if !modifiers.alt => (key, modifiers),
        _ => return None,
    };
    Some(match (key, modifiers.command || modifiers.ctrl, modifiers.shift) {
        (Key::Enter, false, _) => Stroke::Enter,
        (Key::Backspace, false, _) => Stroke::Backspace,
        (Key::Home, false, selects) => Stroke::Home { selects },
        (Key::Tab, false, false) => Stroke::Indent,
        (Key::Tab, false, true) => Stroke::Dedent,
        (Key::Escape, ..) => Stroke::Leave,
        (Key::Slash, true, _) => Stroke::Comment,
        (Key::Z, true, false) => Stroke::History(Command::Undo),
        (Key::Z | Key::Y, true, _) => Stroke::History(Command::Redo),
        _ => return None,
    })
}

fn is_for_the_field(event: &Event) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, End, Home};
    const KEYS: [Key; 8] =
        [ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, End, Home];
    match event {
        Event::Key { key, modifiers, pressed: true, .. } => {
            KEYS.contains(key) || modifiers.command || modifiers.ctrl
        }
        _ => matches!(event, Event::Cut | Event::Copy | Event::Ime(_)),
    }
}

/// The field knows no pages, so it is given a page's worth of arrows.
fn unpaged(event: Event, rows: usize) -> impl Iterator<Item = Event> {
    let arrow = |key, modifiers| Event::Key {
        key,
        modifiers,
        physical_key: None,
        pressed: true,
        repeat: false,
    };
    let (event, count) = match event {
        Event::Key { key: Key::PageUp, modifiers, pressed: true, .. } if !modifiers.command => {
            (arrow(Key::ArrowUp, modifiers), rows)
        }
        Event::Key { key: Key::PageDown, modifiers, pressed: true, .. } if !modifiers.command => {
            (arrow(Key::ArrowDown, modifiers), rows)
        }
        _ => (event, 1),
    };
    std::iter::repeat_n(event, count)
}

/// Takes this frame's keys and edits the draft. The field and undo act later in the frame, so a key
/// that comes after one of theirs goes to `waiting`, for the next frame.
pub fn take(ui: &Ui, draft: &mut Draft, waiting: &mut Vec<Event>, page_rows: usize) -> Typed {
    let mut events = std::mem::take(waiting);
    ui.input_mut(|input| events.append(&mut input.events));
    let (mut typed, mut rest, mut has_field_key) = (Typed::default(), Vec::new(), false);
    for event in events.into_iter().flat_map(|event| unpaged(event, page_rows)) {
        let must_wait = typed.command.is_some() || !waiting.is_empty();
        match stroke_of(&event) {
            Some(_) if must_wait || has_field_key => waiting.push(event),
            Some(stroke) => typed.add(stroke, draft),
            None if !is_for_the_field(&event) => rest.push(event),
            None if must_wait => waiting.push(event),
            None => {
                has_field_key = true;
                rest.push(event);
            }
        }
    }
    ui.input_mut(|input| input.events = rest);
    if !waiting.is_empty() {
        ui.ctx().request_repaint();
    }
    typed
}

impl Typed {
    fn add(&mut self, stroke: Stroke, draft: &mut Draft) {
        use Stroke::*;
        self.is_any = true;
        self.stands_alone |= matches!(stroke, Paste(_) | Indent | Dedent | Comment);
        self.ends_line |= matches!(stroke, Enter);
        match stroke {
            Text(text) => draft.type_text(&text),
            Paste(text) => draft.paste(&text),
            Enter => draft.break_line(),
            Backspace => draft.backspace(),
            Home { selects } => draft.home(selects),
            Indent => draft.indent(),
            Dedent => draft.dedent(),
            Comment => draft.toggle_comments(),
            History(command) => self.command = Some(command),
            Leave => self.leaves = true,
        }
    }
}

/// After Escape nothing has the keyboard, so that the view's keys work. Tab must still go on from
/// the field, or it would only ever lead back into it. This goes after the field for Tab, and before
/// it for Shift+Tab.
pub fn tab_away(ui: &Ui, field: Id, modifiers: Modifiers) -> bool {
    let is_pressed =
        ui.input(|it| it.key_pressed(Key::Tab) && it.modifiers.shift == modifiers.shift);
    if is_pressed {
        let stand_in = field.with("stand-in");
        let way = if modifiers.shift { FocusDirection::Previous } else { FocusDirection::Next };
        ui.memory_mut(|memory| {
            memory.request_focus(stand_in);
            memory.move_focus(way);
        });
        let nowhere = Rect::from_min_size(ui.cursor().min, egui::Vec2::ZERO);
        ui.interact(nowhere, stand_in, Sense::focusable_noninteractive());
    }
    is_pressed
}
