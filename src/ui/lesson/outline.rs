//! The outline of a lesson that is being edited: a strip of its steps, to reorder by dragging.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Button, CursorIcon, FontId, Image, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::StepThumbnails;
use crate::document::Action;
use crate::document::lesson::Lesson;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::viewport::screen::Screen;
use crate::ui::widgets::focus_ring;
use crate::ui::widgets::theme::accents;

const PICTURE: Vec2 = vec2(104.0, 64.0);
const CARD: Vec2 = vec2(PICTURE.x + 8.0, PICTURE.y + 26.0);
/// From one card to the next.
const PITCH: f32 = CARD.x + 6.0;
const ADD_WIDTH: f32 = 68.0;
/// A drag this near to an end of the strip scrolls it.
const EDGE: f32 = 30.0;

/// Some 100 points high.
pub fn outline(
    ui: &mut Ui,
    editor: &mut Editor,
    thumbnails: &mut StepThumbnails,
    screen: Option<&Screen>,
) {
    let Some(lesson) = editor.session.lesson() else { return };
    ui.horizontal_top(|ui| {
        let width = ui.available_width() - ADD_WIDTH - ui.spacing().item_spacing.x;
        ui.style_mut().always_scroll_the_only_direction = true;
        let area = ScrollArea::horizontal().id_salt("outline").max_width(width);
        area.show(ui, |ui| strip(ui, editor, lesson, thumbnails));
        let add = ui.add_sized([ADD_WIDTH, CARD.y], Button::new("+ Step"));
        let help = "Add a step after this one, starting from the same view.";
        if add.accessible_name("Add a step").on_hover_text(help).clicked() {
            editor.act(Action::KeepView);
            editor.command(Command::AddStep);
        }
    });
    screen.into_iter().for_each(|screen| thumbnails.advance(ui, screen));
}

fn strip(ui: &mut Ui, editor: &mut Editor, lesson: &Lesson, thumbnails: &mut StepThumbnails) {
    let (count, id, visible) = (lesson.steps.len(), ui.scope_id(), ui.clip_rect());
    let (whole, _) = ui.allocate_exact_size(vec2(PITCH * count as f32, CARD.y), Sense::hover());
    let rect_of = |place| Rect::from_min_size(whole.min + vec2(PITCH * place as f32, 0.0), CARD);
    let now = Some((lesson.place, count));
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) != now {
        ui.scroll_to_rect(rect_of(lesson.place), None);
    }
    for place in 0..count {
        let (rect, id, is_present) = (rect_of(place), id.with(place), place == lesson.place);
        // The next card out of sight is there for the Tab key to reach.
        if !visible.x_range().expand(PITCH).intersects(rect.x_range())
            && ![ui.ctx().dragged_id(), ui.ctx().drag_stopped_id()].contains(&Some(id))
        {
            continue;
        }
        // A finger drags the present step, and scrolls the strip by any other.
        let can_drag = is_present || !ui.input(|input| input.has_touch_screen());
        let sense = if can_drag { Sense::click_and_drag() } else { Sense::click() };
        let response = ui.interact(rect, id, sense);
        card(ui, editor, lesson, place, &response, thumbnails);
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if response.clicked() && !is_present {
            editor.act(Action::GoToStep(place));
        }
        let is_moved = response.dragged() || response.drag_stopped();
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_moved) {
            let target = (((pointer.x - whole.left()) / PITCH) as usize).min(count - 1);
            if response.dragged() {
                show_drag(ui, rect, rect_of(target), pointer.x);
            } else if target != place {
                editor.act(Action::SetLesson(Some(lesson.with_step_moved(place, target))));
            }
        }
    }
}

fn card(
    ui: &Ui,
    editor: &Editor,
    lesson: &Lesson,
    place: usize,
    response: &Response,
    thumbnails: &mut StepThumbnails,
) {
    let (step, rect, visuals) = (&lesson.steps[place], response.rect, ui.visuals());
    let (is_present, title) = (
        place == lesson.place,
        step.script.plain_title() + super::exercise::mark(editor, lesson, place),
    );
    let name = format!("Step {}: {title}", place + 1);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_present, &name));
    response.clone().on_hover_text(format!("{name}\nDrag it to reorder."));
    let fill = match is_present {
        true => visuals.selection.bg_fill,
        false => ui.style().interact(response).weak_bg_fill,
    };
    ui.painter().rect_filled(rect, 5.0, fill);
    let picture = Rect::from_min_size(rect.min + Vec2::splat(4.0), PICTURE);
    ui.painter().rect_filled(picture, 3.0, visuals.extreme_bg_color);
    let scene = if is_present { editor.session.scene().clone() } else { step.scene() };
    let subject = (scene, step.script.time.unwrap_or(0.0));
    if let Some(texture) = thumbnails.get(ui, subject, PICTURE, is_present.then_some(place)) {
        Image::new(&texture).corner_radius(3).paint_at(ui, picture);
    }
    let (font, ink) = (FontId::proportional(12.0), visuals.text_color());
    let mut caption = LayoutJob::simple_singleline(format!("{}  {title}", place + 1), font, ink);
    caption.wrap = TextWrapping::truncate_at_width(PICTURE.x);
    let caption = ui.painter().layout_job(caption);
    ui.painter().galley(picture.left_bottom() + vec2(1.0, 4.0), caption, ink);
    if response.has_focus() {
        focus_ring(ui, rect);
    }
}

/// Outlines the card under the pointer, and marks the gap that it would drop into.
fn show_drag(ui: &Ui, from: Rect, to: Rect, pointer: f32) {
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    let layer = egui::LayerId::new(egui::Order::Tooltip, ui.scope_id());
    let (painter, blue) = (ui.painter().clone().with_layer_id(layer), accents(ui.visuals()).blue);
    painter.rect_filled(from, 5.0, ui.visuals().panel_fill.gamma_multiply(0.6));
    let held = Rect::from_center_size(pos2(pointer, from.center().y), 0.7 * CARD);
    painter.rect(held, 5.0, blue.gamma_multiply(0.25), (1.5, blue), StrokeKind::Inside);
    if to != from {
        let gap = if to.left() < from.left() { to.left() - 2.0 } else { to.right() + 3.0 };
        painter.vline(gap.max(ui.clip_rect().left() + 2.0), to.y_range(), Stroke::new(4.0, blue));
    }
    let calm = ui.clip_rect().x_range().shrink(EDGE);
    let past = (pointer - calm.min).min(0.0) + (pointer - calm.max).max(0.0);
    if past != 0.0 {
        let by = -20.0 * past.clamp(-EDGE, EDGE) * ui.input(|input| input.stable_dt);
        ui.scroll_with_delta_animation(vec2(by, 0.0), egui::style::ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
}
