//! Picks and drags the point at which the lighting equation is worked out.

use egui::Response;
use glam::{DVec3, Vec2};

use crate::compose::Pane;
use crate::document::Action;
use crate::keys::{Side, Stored};
use crate::scene::settings::{Selection, Tab};
use crate::ui::editor::Editor;

/// In points.
const REACH: f32 = 14.0;

#[derive(Default)]
pub struct PointPicker {
    is_held: bool,
}

impl PointPicker {
    /// True if it has the pointer, which then lights up no triangle. The spots are in the pane.
    pub fn update(
        &mut self,
        response: &Response,
        editor: &mut Editor,
        (side, pane): (Side, &Pane),
        pressed_at: Option<Vec2>,
        at: Vec2,
    ) -> bool {
        if response.drag_started_by(egui::PointerButton::Primary) {
            let spot = pane.lit_point().and_then(|point| pane.lens.project(point.spot));
            let is_plain = response.ctx.input(|input| input.modifiers.is_none());
            self.is_held =
                is_plain && spot.zip(pressed_at).is_some_and(|(a, b)| a.distance(b) < REACH);
        }
        self.is_held &= response.dragged();
        let is_ready = !response.dragged() && takes_clicks(editor) && !editor.engine.is_coarse();
        let is_click = is_ready && response.clicked();
        if is_click || self.is_held {
            let snapshot = editor.shown.and_then(|shown| shown.snapshot.side(side));
            if let Some(((object, point), shown)) = pane.point_at(at).zip(snapshot)
                && editor.turn_to(side, &shown.scene.objects[object].name)
            {
                set_lit_point(editor, Some(point));
            } else if is_click {
                set_lit_point(editor, None);
            }
        }
        is_ready || self.is_held
    }
}

/// While its tab is open, or its arrows show and no tab needs a vertex or a triangle.
fn takes_clicks(editor: &Editor) -> bool {
    let panes = editor.shown.iter().flat_map(|shown| &shown.composition.panes);
    let has_arrows = panes.into_iter().any(|pane| pane.lit_point().is_some());
    match Some(editor.focus.tab).filter(|_| !editor.focus.are_tabs_folded) {
        Some(Tab::Lighting) => editor.has_textbook_light(),
        None | Some(Tab::Curves) => has_arrows,
        Some(_) => false,
    }
}

/// On the object that is being edited, for both sides. A scene has one such point.
pub fn set_lit_point(editor: &mut Editor, point: Option<DVec3>) {
    let (scene, key) = (editor.session.scene(), editor.key_for_both_sides(Selection::LIT_POINT));
    let picked =
        (0..scene.objects.len()).filter(|&it| scene.objects[it].selection.lit_point.is_some());
    let others =
        picked.map(|object| scene.key_of(object, Selection::LIT_POINT)).filter(|it| *it != key);
    let mut changes: Vec<_> = others.map(|other| (other, None::<DVec3>.to_value())).collect();
    changes.push((key, point.to_value()));
    editor.act(Action::Set(changes));
}
