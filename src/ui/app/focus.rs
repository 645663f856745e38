//! What the user is attending to. None of it is in the scene, or in undo.

use crate::check::Code;
use crate::document::lesson::Step;
use crate::keys::{ObjectId, Problem, Slot};
use crate::scene::settings::Tab;
use crate::shape::Part;
use crate::ui::code::CodeFocus;
use crate::ui::panels::controls::Page;
use crate::ui::viewport::flight::Flight;

/// What a small window shows beside the view.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
pub enum Sheet {
    Lesson,
    Code,
    #[default]
    Controls,
    Statistics,
    Details,
}

/// A control that is to be brought into view.
#[derive(Clone)]
pub struct Sought {
    pub slot: Slot,
    /// For how many frames it has not turned up.
    pub frames: u32,
    /// On the wall clock.
    pub found_at: Option<f64>,
}

impl Sought {
    pub fn new(slot: Slot) -> Self {
        Self { slot, frames: 0, found_at: None }
    }
}

#[derive(Clone, Default)]
pub struct Focus {
    /// The object that the panels show.
    pub object: ObjectId,
    /// Where it last was, which decides the one to show once its name has gone.
    pub place: usize,
    pub flight: Option<Flight>,
    pub page: Page,
    pub sheet: Sheet,
    pub sought: Option<Sought>,
    /// The title of a section that is to open.
    pub unfolding: Option<&'static str>,
    /// The controls that are folded away under a lesson are to open.
    pub unfolds_controls: bool,
    /// A setting that was sought, and has no control on any page.
    pub stray: Option<Slot>,
    /// The formula that was last typed in, which is shown whole.
    pub formula: Option<Slot>,
    pub has_wide_formulas: bool,
    pub code: CodeFocus,
    /// Why the last change was not made.
    pub refusal: Option<Problem>,
    pub was_refusal_marked: bool,
    /// The ways to bring one's own mesh are on show.
    pub asks_for_a_mesh: bool,
    /// Something here has moved. The clock then stays, or it would come and go while `tan` is typed.
    pub has_clock: bool,
    pub tab: Tab,
    /// It was open, and comes back once it has something to show again.
    pub displaced_tab: Option<Tab>,
    /// Only the tabs' names show, and the picture has their room.
    pub are_tabs_folded: bool,
    /// The finding that is highlighted.
    pub highlighted: Option<Code>,
    /// The first mistake is to be highlighted, once the mesh has been checked.
    pub awaits_findings: bool,
    /// The corners chosen so far, while a triangle is being added.
    pub new_triangle: Option<Vec<u32>>,
    pub shows_answer: bool,
    pub shows_hint: bool,
    /// The speaker's note, in presenter mode.
    pub shows_note: bool,
    /// Once, in the next frame.
    pub scrolls_to_lesson: bool,
    /// The object and its part under the pointer, as of the last frame, so that every view agrees.
    pub hovered: Option<(String, Part)>,
    pub hovered_next: Option<(String, Part)>,
}

impl Focus {
    pub fn show_controls(&mut self) {
        (self.sheet, self.unfolds_controls) = (Sheet::Controls, true);
    }

    pub fn hides_answer_of(&self, step: &Step) -> bool {
        !self.shows_answer && !step.script.question.is_empty() && !step.script.answer.is_empty()
    }

    pub fn open_tab(&mut self, tab: Tab) {
        match tab {
            Tab::Code => self.code.is_open = true,
            _ => (self.tab, self.displaced_tab, self.are_tabs_folded) = (tab, None, false),
        }
    }

    /// With none, the tabs fold away.
    pub fn show_tab(&mut self, tab: Option<Tab>) {
        match tab {
            Some(tab) => self.open_tab(tab),
            None => self.are_tabs_folded = true,
        }
    }

    /// A table or the UV view is on show.
    pub fn shows_parts(&self) -> bool {
        !self.are_tabs_folded && self.tab.shows_parts()
    }

    /// The arrows, Page Up, Page Down and Escape are steering an object.
    pub fn is_flying(&self) -> bool {
        self.flight.is_some()
    }
}
