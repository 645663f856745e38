//! The pointer over the meshes: hovering, selecting, and dragging a vertex.

use egui::{Color32, Painter, PointerButton, Pos2, Response, Shape, Stroke, Ui, vec2};
use glam::Vec2;

use super::control_net::NetEditor;
use super::lit_point::PointPicker;
use crate::compose::{Pane, Pick};
use crate::keys::{Patch, Side};
use crate::mesh::editable_mesh::EditableMesh;
use crate::scene::settings::Tab;
use crate::shape::Part;
use crate::ui::app::engine::Engine;
use crate::ui::app::focus::Focus;
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;

/// Past this, trying every triangle takes longer than a frame, so only a click does it.
const MOST_TRIANGLES_TO_HOVER: usize = 2_200_000;

#[derive(Default)]
pub struct Pointer {
    /// The vertex that is being dragged.
    held: Option<u32>,
    pub net: NetEditor,
    lit_point: PointPicker,
}

impl Pointer {
    /// True while it has the drag, which the camera must then leave alone.
    pub fn update(&mut self, ui: &Ui, response: &Response, editor: &mut Editor) -> bool {
        let Some(shown) = editor.shown else {
            return false;
        };
        if self.net.update(ui, response, editor) {
            return response.dragged();
        }
        let pressed_at = ui.input(|input| input.pointer.press_origin());
        let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else {
            self.held = None;
            return false;
        };
        let left = pressed_at.unwrap_or(at).x - response.rect.left();
        let mut panes = Side::BOTH.into_iter().zip(&shown.composition.panes);
        let Some((side, pane)) = panes.rfind(|(_, pane)| pane.left <= left) else {
            return false;
        };
        let in_pane = |at: Pos2| {
            Vec2::new(at.x - pane.left, at.y) - Vec2::new(response.rect.left(), response.rect.top())
        };
        if self.lit_point.update(
            response,
            editor,
            (side, pane),
            pressed_at.map(in_pane),
            in_pane(at),
        ) {
            return response.dragged();
        }
        if response.drag_started_by(PointerButton::Primary) {
            self.held = pressed_at.and_then(|at| handle_at(editor, side, pane, in_pane(at)));
        }
        if response.dragged() {
            let Some(vertex) = self.held else { return false };
            move_vertex(editor, side, pane, vertex, in_pane(at));
            return true;
        }
        self.held = None;
        if shown.snapshot.is_coarse() {
            return false;
        }

        let triangles: usize =
            pane.bodies.iter().map(|body| body.geometry.counts().triangles).sum();
        let handle = handle_at(editor, side, pane, in_pane(at))
            .and_then(|handle| vertex_of_handle(editor, handle))
            .map(|vertex| (editor.object().name.clone(), Part::Vertex(vertex)));
        // A ball that bounces past a resting pointer should not flash, unless its parts are on show.
        let is_attentive = editor.focus.shows_parts()
            || !(editor.session.clock().playing && shown.snapshot.moves());
        let should_look =
            response.clicked() || is_attentive && triangles <= MOST_TRIANGLES_TO_HOVER;
        let named = |pick: Pick| {
            let scene = &shown.snapshot.side(side)?.scene;
            let geometry = &pane.body(pick.object)?.geometry;
            let is_by_face = editor.focus.shows_parts() && editor.focus.tab == Tab::Faces;
            let part = if is_by_face { geometry.whole_face(pick.part) } else { pick.part };
            Some((scene.objects[pick.object].name.clone(), part))
        };
        let pick = handle.or_else(|| named(should_look.then(|| pane.pick(in_pane(at)))??));
        editor.focus.hovered_next.clone_from(&pick);
        if response.clicked() {
            let is_by_side = editor.focus.shows_parts() && editor.focus.tab == Tab::HalfEdges;
            let half_edge = pick.as_ref().filter(|_| is_by_side).and_then(|(name, part)| {
                let object = shown.snapshot.side(side)?.scene.named(name)?;
                pane.half_edge_near(Pick { object, part: *part }, in_pane(at))
            });
            click(editor, side, pick, half_edge);
        }
        false
    }
}

fn editable(editor: &Editor) -> Option<EditableMesh> {
    let body = editor.body().filter(|_| editor.object().source().text().is_some())?;
    EditableMesh::of(body.geometry.authored().mesh())
}

fn handle_at(editor: &Editor, side: Side, pane: &Pane, at: Vec2) -> Option<u32> {
    let body = editor.placed(side)?;
    let has_handles =
        editor.object().has_handles(&body.geometry) || editor.focus.new_triangle.is_some();
    has_handles.then(|| pane.handle_near(body, at))?
}

/// A point of a cage stands for the vertex that it became, except as a new triangle's corner.
fn vertex_of_handle(editor: &Editor, handle: u32) -> Option<u32> {
    let geometry = &editor.body()?.geometry;
    match geometry.subdivision().filter(|_| editor.focus.new_triangle.is_none()) {
        Some(trace) => {
            let vertices = geometry.authored().vertices_of(Part::Vertex(handle));
            trace.successor_of(vertices.into_iter().min()?)
        }
        None => Some(handle),
    }
}

fn move_vertex(editor: &mut Editor, side: Side, pane: &Pane, vertex: u32, to: Vec2) {
    if let Some(mut editable) = editable(editor)
        && let Some(&from) = editable.positions.get(vertex as usize)
        && let Some(moved) = editor.placed(side).and_then(|body| pane.dragged(body, vertex, to))
    {
        editable.positions[vertex as usize] = moved;
        // A cage is welded, so all the vertices of its point go along.
        let twins = editable.positions.iter_mut().filter(|position| **position == from);
        twins.filter(|_| editor.object().is_refined()).for_each(|position| *position = moved);
        editor.set_mesh(&editable, Patch::new());
    }
}

fn click(editor: &mut Editor, side: Side, pick: Option<(String, Part)>, half_edge: Option<u32>) {
    let Some((name, part)) = pick else { return editor.select(None) };
    if name != editor.object().name {
        editor.select(None);
        editor.focus.new_triangle = None;
    }
    if !editor.turn_to(side, &name) {
        return;
    }
    if half_edge.is_some() {
        return editor.select_half_edge(half_edge);
    }
    let is_listed = editor.body().is_some_and(|body| body.geometry.authored().has(part));
    let (Some(corners), Part::Vertex(vertex)) = (&mut editor.focus.new_triangle, part) else {
        return editor.select(Some(part));
    };
    if !corners.contains(&vertex) && is_listed {
        corners.push(vertex);
    }
    if let Some(corners) = editor.focus.new_triangle.take_if(|corners| corners.len() == 3)
        && let Some(mut editable) = editable(editor)
    {
        editable.faces.push(corners);
        editor.set_mesh(&editable, Patch::new());
    }
}

/// Painted over the picture, so that hovering never draws the mesh again.
pub fn paint_hovered(ui: &Ui, rect: egui::Rect, engine: &Engine, focus: &Focus) {
    let corners = focus.new_triangle.iter().flatten();
    let hovered = focus.hovered.as_ref().map(|(name, part)| (name, *part));
    let parts = corners.map(|&vertex| (&focus.object.name, Part::Vertex(vertex))).chain(hovered);
    let shown = engine.shown.iter().filter(|it| !it.snapshot.is_coarse());
    let sides = shown.flat_map(|it| it.composition.panes.iter().zip(it.snapshot.sides()));
    let picks = sides.flat_map(|(pane, side)| {
        let pick = move |(name, part): (&String, Part)| {
            Some((pane, Pick { object: side.scene.named(name)?, part }))
        };
        parts.clone().filter_map(pick)
    });
    for (pane, pick) in picks {
        let corner = rect.min + vec2(pane.left, 0.0);
        let outline = pane.outline(pick).into_iter().flatten();
        let spots: Vec<_> = outline.map(|spot| corner + vec2(spot.x, spot.y)).collect();
        let area = egui::Rect::from_min_size(corner, vec2(pane.lens.size.x, rect.height()));
        paint_part(&ui.painter_at(area), pick.part, &spots, accents(ui.visuals()).chosen);
    }
}

/// A triangle or a face through its spots, or a dot at each spot of a vertex.
pub fn paint_part(painter: &Painter, part: Part, spots: &[Pos2], color: Color32) {
    let rim = Color32::from_black_alpha(170);
    match part {
        Part::Triangle(_) | Part::Face(_) => {
            for stroke in [Stroke::new(3.5, rim), Stroke::new(2.0, color)] {
                let sides = spots.iter().zip(spots.iter().cycle().skip(1));
                painter.extend(sides.map(|(&from, &to)| Shape::line_segment([from, to], stroke)));
            }
        }
        Part::Vertex(_) => painter.extend(spots.iter().flat_map(|&spot| {
            [Shape::circle_filled(spot, 6.0, rim), Shape::circle_filled(spot, 5.0, color)]
        })),
    }
}
