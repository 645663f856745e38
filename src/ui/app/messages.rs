//! Decides what the notices say: whatever is wrong, and is not being said beside its control.

use super::App;
use crate::keys::{Key, Problem, Side};
use crate::shape::script::Script;
use crate::ui::panels::notices::{Notice, Tone, without_folders};
use crate::ui::wording;

impl App {
    /// Shows why a change was refused, until the next one is made or its control leaves the screen.
    pub(super) fn refuse(&mut self, problem: Problem) {
        (self.focus.refusal, self.focus.was_refusal_marked) = (Some(problem), false);
    }

    /// `marked` are the keys whose mistakes the panels have shown in this frame.
    pub(super) fn update_notices(&mut self, ctx: &egui::Context, marked: &[Key]) {
        let is_marked = |key: &Key| marked.iter().any(|it| it == key || it.on(Side::Left) == *key);
        let focus = &mut self.focus;
        let is_refusal_marked = focus.refusal.as_ref().is_some_and(|it| is_marked(&it.key));
        focus.refusal.take_if(|_| focus.was_refusal_marked && !is_refusal_marked);
        focus.was_refusal_marked = is_refusal_marked;
        if self.notices.set_standing(self.standing_notices(is_marked, ctx.text_edit_focused())) {
            ctx.request_repaint();
        }
    }

    /// While a formula is typed, its mistakes wait.
    pub(super) fn standing_notices(
        &self,
        is_marked: impl Fn(&Key) -> bool,
        is_typing: bool,
    ) -> Vec<Notice> {
        let refusal = self.focus.refusal.iter().filter(|it| !is_marked(&it.key));
        let mut notices =
            Vec::from_iter(refusal.map(|it| Notice::new(Tone::Error, wording::in_full(it))));
        let error = self.engine.failure().or(self.status().error);
        notices.extend(error.map(|error| Notice::new(Tone::Error, error)));
        let of_drafts = self.files.autosave.as_ref().and_then(|autosave| autosave.warning());
        let of_files = of_drafts.into_iter().chain(self.changed_file_warning());
        notices.extend(of_files.map(|warning| Notice::new(Tone::Warning, warning)));
        if let Some(shown) = &self.engine.shown {
            let is_untold =
                |it: &&Problem| !(is_marked(&it.key) || is_typing && it.in_formula.is_some());
            notices.extend(shown.problems().filter(is_untold).map(|problem| {
                Notice::new(Tone::Error, wording::in_full(problem)).about(&problem.key)
            }));
            // The editor shows a loop's warnings, which come and go as it is typed.
            let scene = &shown.snapshot.scene;
            let bodies = shown.snapshot.bodies.iter();
            let in_editor = bodies.filter(|it| {
                scene.objects[it.object].script().is_some()
                    && is_marked(&scene.key_of(it.object, Script::CODE))
            });
            let told: Vec<_> =
                in_editor.flat_map(|it| &it.geometry.authored().report.warnings).collect();
            let warnings = shown.snapshot.warnings().filter(|it| !told.contains(it));
            let warnings = warnings.chain(&shown.composition.warnings).take(3);
            let warnings = warnings.map(|warning| without_folders(&shown.snapshot.scene, warning));
            notices.extend(warnings.map(|warning| Notice::new(Tone::Warning, warning)));
            let doubts = if is_typing { Vec::new() } else { shown.snapshot.formula_warnings() };
            notices.extend(doubts.iter().filter(|it| !is_marked(&it.key)).take(2).map(|it| {
                let text = format!("{}: {}", wording::place(&it.key), it.warning.message);
                Notice::new(Tone::Warning, text).about(&it.key)
            }));
        }
        notices.iter_mut().filter(|_| self.is_embedded).for_each(Notice::lead_nowhere);
        notices
    }
}
