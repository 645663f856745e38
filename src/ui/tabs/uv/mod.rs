//! The UV tab: the mesh laid over its texture.

mod sketch;

use std::sync::Arc;

use by_address::ByAddress;
use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke,
    TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use glam::Vec2;
use image::RgbaImage;

use super::{halves, matrices};
use crate::frame::Texture;
use crate::platform::parallel::*;
use crate::shape::{Geometry, Memo, Part};
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;

/// More outlines than this would take a frame to paint, and cover the whole square.
const MOST_OUTLINES: usize = 12_000;
const MOST_TRIANGLES_TO_PICK: usize = 4_000_000;
const LONGEST_SIDE: u32 = 1024;
const MARGIN: f32 = 16.0;
/// It holds the name of v.
const SIDE_MARGIN: f32 = 34.0;

pub struct UvTab {
    picture: Memo<(ByAddress<Arc<RgbaImage>>, bool), TextureHandle>,
    sketch: sketch::Sketcher,
    zoom: f32,
    /// The UV that is in the middle of the tab.
    middle: Vec2,
}

impl Default for UvTab {
    fn default() -> Self {
        Self {
            picture: Memo::default(),
            sketch: Default::default(),
            zoom: 1.0,
            middle: Vec2::splat(0.5),
        }
    }
}

/// Between UVs and the screen.
#[derive(Clone, Copy)]
struct Map {
    center: Pos2,
    middle: Vec2,
    /// Points for a whole u and a whole v. The second is negative, as v runs up.
    scale: Vec2,
}

impl Map {
    fn to_screen(self, uv: Vec2) -> Pos2 {
        self.center + egui::Vec2::from(((uv - self.middle) * self.scale).to_array())
    }

    fn to_uv(self, at: Pos2) -> Vec2 {
        self.middle + Vec2::new(at.x - self.center.x, at.y - self.center.y) / self.scale
    }
}

impl UvTab {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, geometry: &Geometry) {
        if geometry.draw_buffers().uvs.is_none() {
            ui.centered_and_justified(|ui| ui.weak("This mesh has no UVs."));
            return;
        }
        let factors = matrices::texture_factors(editor);
        if factors.is_empty() {
            return self.canvas(ui, editor, geometry);
        }
        let width = (0.6 * ui.available_width()).min(ui.available_width() - 280.0).max(270.0);
        let [main, aside] = &mut halves::aside_last(ui, vec2(width, 132.0));
        self.canvas(main, editor, geometry);
        matrices::of_texture(aside, editor, geometry, &factors);
    }

    fn canvas(&mut self, ui: &mut Ui, editor: &mut Editor, geometry: &Geometry) {
        let size = ui.available_size().max(vec2(1.0, 1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "UV view"));
        let texture = editor.texture();
        let aspect = texture.map_or(1.0, |texture| {
            texture.picture.0.width() as f32 / texture.picture.0.height() as f32
        });
        let height = ((rect.height() - MARGIN - 4.0)
            .min((rect.width() - 2.0 * SIDE_MARGIN) / aspect))
        .max(1.0);
        let map = |tab: &Self| Map {
            center: rect.center() - vec2(0.0, MARGIN / 2.0 - 1.0),
            middle: tab.middle,
            scale: Vec2::new(aspect, -1.0) * height * tab.zoom,
        };
        if let Some(pointer) = response.hover_pos() {
            let before = map(self).to_uv(pointer - response.drag_delta());
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            self.zoom = (self.zoom * factor).clamp(0.2, 4000.0);
            self.middle += before - map(self).to_uv(pointer);
        }
        if response.double_clicked() {
            (self.zoom, self.middle) = (1.0, Vec2::splat(0.5));
        }
        let map = map(self);
        let painter = ui.painter_at(rect);
        self.paint_square(ui, &painter, map, texture);
        let shows_triangles = paint_outlines(ui, &painter, map, geometry, texture.is_some());
        if !shows_triangles && texture.is_none() {
            let (sketch, visuals) = (self.sketch.of(geometry), ui.visuals());
            let faint = Stroke::new(0.6, visuals.weak_text_color());
            for (lines, stroke) in [
                (&sketch.inside, faint),
                (&sketch.outline, Stroke::new(1.5, accents(visuals).blue)),
            ] {
                painter.extend(
                    lines
                        .iter()
                        .map(|ends| Shape::line_segment(ends.map(|uv| map.to_screen(uv)), stroke)),
                );
            }
        }
        paint_hint(ui, &painter, map, shows_triangles);

        let highlighted = editor.highlighted_triangles().iter().take(MOST_OUTLINES);
        let highlighted = highlighted.filter_map(|&triangle| geometry.uvs_of(triangle as usize));
        let sides = highlighted.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        painter.extend(sides.map(|side| {
            Shape::line_segment(side.map(|uv| map.to_screen(uv)), (1.5, accents(ui.visuals()).red))
        }));
        let pointed = response.hover_pos().and_then(|pointer| pick(geometry, map, pointer));
        pointed.into_iter().for_each(|part| editor.hover(part));
        if response.clicked() {
            editor.select(pointed);
        }
        for part in editor.selected().into_iter().chain(editor.hovered()) {
            paint_part(ui, &painter, map, geometry, part);
        }
    }

    fn paint_square(&mut self, ui: &Ui, painter: &Painter, map: Map, texture: Option<&Texture>) {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let square = Rect::from_two_pos(map.to_screen(Vec2::ZERO), map.to_screen(Vec2::ONE));
        painter.rect_filled(square, 0.0, ui.visuals().extreme_bg_color);
        if let Some(texture) = texture {
            let key = (texture.picture.clone(), texture.repeat);
            let handle = self.picture.get_or(key, |(image, repeat)| upload(ui, &image.0, *repeat));
            let top_first = texture.upside_down();
            let mut quad = egui::Mesh::with_texture(handle.id());
            quad.vertices.extend(corners.map(|uv| egui::epaint::Vertex {
                pos: map.to_screen(uv),
                uv: top_first.transform_point2(uv).to_array().into(),
                color: Color32::WHITE,
            }));
            quad.indices.extend([0, 1, 2, 0, 2, 3]);
            painter.add(quad);
        }
        let (font, color) = (FontId::proportional(12.0), ui.visuals().weak_text_color());
        let labels = [
            (square.left_bottom() + vec2(-4.0, 1.0), Align2::RIGHT_TOP, "0"),
            (square.right_bottom() + vec2(0.0, 1.0), Align2::RIGHT_TOP, "u = 1"),
            (square.left_top() - vec2(4.0, 0.0), Align2::RIGHT_TOP, "v = 1"),
        ];
        for (at, anchor, text) in labels {
            painter.text(at, anchor, text, font.clone(), color);
        }
    }
}

fn upload(ui: &Ui, picture: &Arc<RgbaImage>, repeat: bool) -> TextureHandle {
    let shrink = picture.width().max(picture.height()).div_ceil(LONGEST_SIDE);
    let [width, height] = [picture.width(), picture.height()].map(|side| (side / shrink).max(1));
    let small = RgbaImage::from_fn(width, height, |x, y| picture[(x * shrink, y * shrink)]);
    let options = if repeat { TextureOptions::LINEAR_REPEAT } else { TextureOptions::LINEAR };
    let image = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small);
    ui.ctx().load_texture("uv", image, options.with_mipmap_mode(Some(egui::TextureFilter::Linear)))
}

/// False if they are too dense to be seen.
fn paint_outlines(
    ui: &Ui,
    painter: &Painter,
    map: Map,
    geometry: &Geometry,
    on_picture: bool,
) -> bool {
    let clip = painter.clip_rect();
    let (low, high) = (map.to_uv(clip.left_bottom()), map.to_uv(clip.right_top()));
    let outlines: Vec<_> = (0..geometry.triangles().len().min(MOST_TRIANGLES_TO_PICK))
        .filter_map(|triangle| geometry.uvs_of(triangle))
        .filter(|&[a, b, c]| (a.max(b).max(c).cmpge(low) & a.min(b).min(c).cmple(high)).all())
        .map(|uvs| uvs.map(|uv| map.to_screen(uv)))
        .take(MOST_OUTLINES + 1)
        .collect();
    let square = Rect::from_two_pos(map.to_screen(Vec2::ZERO), map.to_screen(Vec2::ONE));
    let room = square.intersect(clip).area();
    let is_too_dense = outlines.len() > MOST_OUTLINES.min((room / 12.0).max(200.0) as usize);
    if !is_too_dense {
        let faint = ui.visuals().weak_text_color();
        let color = if on_picture { Color32::from_black_alpha(110) } else { faint };
        let stroke = Stroke::new(0.6, color);
        let sides = outlines.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        painter.extend(sides.map(|side| Shape::line_segment(side, stroke)));
    }
    !is_too_dense
}

/// Beside the square, or else at the foot of the tab, between the names of u.
fn paint_hint(ui: &Ui, painter: &Painter, map: Map, shows_triangles: bool) {
    let (clip, faint) = (painter.clip_rect(), ui.visuals().weak_text_color());
    let font = FontId::proportional(12.0);
    if clip.right() - map.to_screen(Vec2::ONE).x > 90.0 {
        let hint = match shows_triangles {
            true => "Scroll or pinch\nto zoom.",
            false => "Zoom in to see\nthe triangles.",
        };
        painter.text(pos2(clip.right() - 2.0, clip.top()), Align2::RIGHT_TOP, hint, font, faint);
    } else if !shows_triangles {
        let hint = painter.layout_no_wrap("Zoom in for the triangles.".to_owned(), font, faint);
        let place = Align2::CENTER_BOTTOM.anchor_size(clip.center_bottom(), hint.size());
        painter.rect_filled(place.expand2(vec2(4.0, 0.0)), 3.0, ui.visuals().panel_fill);
        painter.galley(place.min, hint, faint);
    }
}

fn paint_part(ui: &Ui, painter: &Painter, map: Map, geometry: &Geometry, part: Part) {
    let Some(uvs) = &geometry.draw_buffers().uvs else {
        return;
    };
    let outlines: Vec<Vec<Vec2>> = match part {
        Part::Vertex(_) => {
            vec![geometry.vertices_of(part).into_iter().map(|it| uvs[it as usize]).collect()]
        }
        _ => {
            let triangles = geometry.triangles_at(part).into_iter().take(MOST_OUTLINES);
            triangles.filter_map(|it| geometry.uvs_of(it as usize)).map(Vec::from).collect()
        }
    };
    for outline in outlines {
        let spots: Vec<_> = outline.into_iter().map(|uv| map.to_screen(uv)).collect();
        crate::ui::viewport::paint_part(painter, part, &spots, accents(ui.visuals()).chosen);
    }
}

fn pick(geometry: &Geometry, map: Map, pointer: Pos2) -> Option<Part> {
    let at = map.to_uv(pointer);
    let weights_in = |triangle: usize| {
        let [a, b, c] = geometry.uvs_of(triangle)?;
        let (a, b, c) = (a - at, b - at, c - at);
        let areas = glam::vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        Some((triangle, areas / areas.element_sum()))
            .filter(|(_, weights)| weights.cmpge(glam::Vec3::ZERO).all())
    };
    let count = geometry.triangles().len().min(MOST_TRIANGLES_TO_PICK);
    let all = (0..count).into_par_iter().with_min_len(1 << 14);
    let (triangle, weights) = all.find_map_first(weights_in)?;
    let corners =
        geometry.uvs_of(triangle)?.map(|uv| Vec2::from(<[f32; 2]>::from(map.to_screen(uv))));
    Some(geometry.part_at(triangle, weights.as_dvec3(), corners, Vec2::new(pointer.x, pointer.y)))
}
