//! The Buffers tab: vertices, faces and triangles, row by row.

use egui::{RichText, Ui};

use super::names;
use crate::mesh::{Triangle, index_bits};
use crate::scene::settings::{BufferLayout, IndexType, Tab};
use crate::shape::{Geometry, Part};
use crate::ui::editor::Editor;
use crate::ui::widgets::number_field::NumberField;
use crate::ui::widgets::{LongList, MONOSPACE_WIDTH, code_size};
use crate::words::{bytes, counted, grouped, significant};

/// In less, all of a vertex would need type too small to read.
const LEAST_WIDTH_FOR_ALL: f32 = 560.0;

pub fn vertices(ui: &mut Ui, editor: &mut Editor, geometry: &Geometry, offered: &[Tab]) {
    let (mesh, buffers, count) =
        (geometry.mesh(), geometry.draw_buffers(), geometry.counts().vertices);
    let is_interleaved = editor.object().buffer_layout.interleaved;
    let stride = if buffers.uvs.is_some() { 32 } else { 24 };
    let on_gpu = geometry.on_gpu.as_ref().filter(|_| !is_interleaved);
    let sent = on_gpu.map(|on_gpu| &on_gpu.program.parameters);
    let sent_title = format!("({})", editor.object().sources.parametric.variables().join(", "));
    let remark = if sent.is_some() {
        format!("Only {sent_title} is sent, {} once; the shader makes the rest", bytes(8 * count))
    } else if is_interleaved {
        format!("One buffer of {}, with a stride of {stride} bytes", bytes(stride * count))
    } else {
        let uvs = buffers.uvs.as_ref().map(|_| format!(", UVs {}", bytes(8 * count)));
        let colors = buffers.colors.as_ref().map(|_| format!(", colours {}", bytes(4 * count)));
        let others = String::from_iter(uvs.into_iter().chain(colors));
        format!("Positions {0}, normals {0}{others}", bytes(12 * count))
    };
    let color = if mesh.vertex_colors.is_some() { "colour" } else { "" };
    let attributes = ["position", "normal", if buffers.uvs.is_some() { "UV" } else { color }];
    let (is_narrow, mut only) = (ui.available_width() < LEAST_WIDTH_FOR_ALL, None);
    let has_room = !is_squeezed(ui, offered);
    toolbar(ui, editor, offered, Part::Vertex, count, &remark, |ui, editor| {
        if has_room {
            editor.control(ui, BufferLayout::INTERLEAVED);
        }
        only = is_narrow.then(|| choose_attribute(ui, attributes));
    });
    let line = |start: String, attributes: [String; 3]| match only {
        Some(only) => format!("{start} |{}", attributes[only]),
        None => format!("{start} |{}", attributes.join(" |")),
    };
    let sampling = geometry.sampling();
    let (second, [position, normal, uv]) = match (is_interleaved, sampling) {
        _ if sent.is_some() => (sent_title.as_str(), ["position", "normal", "UV"]),
        (true, _) => ("byte", ["position at +0", "normal at +12", "UV at +24"]),
        (false, sampling) => {
            (if sampling.is_some() { "row, col" } else { "" }, ["position", "normal", "UV"])
        }
    };
    let last = if buffers.uvs.is_some() { uv } else { color };
    let titles = [format!("{position:^26}"), format!("{normal:^20}"), format!("{last:^13}")];
    let letters = if is_narrow { 49.0 } else { 89.0 };
    header(ui, line(format!("{:>8} {second:>10}", "vertex"), titles), letters);
    let text = |vertex: usize| {
        let second = match sampling.map(|sampling| sampling.grid_point_of(vertex as u32)) {
            _ if let Some(sent) = sent => format!("{:.2} {:.2}", sent[vertex].x, sent[vertex].y),
            _ if is_interleaved => (stride * vertex).to_string(),
            Some(Some((row, column))) => format!("{row}, {column:>3}"),
            Some(None) => "added".to_owned(),
            None => String::new(),
        };
        if mesh.provenance.undefined_vertices.binary_search(&(vertex as u32)).is_ok() {
            return format!("{vertex:>8} {second:>10}  no value here");
        }
        let position = columns(mesh.positions.get(vertex as u32).to_array(), 8);
        let normal = columns(buffers.normals[vertex].as_dvec3().to_array(), 6);
        let uv = buffers.uvs.as_ref().map(|uvs| columns(uvs[vertex].as_dvec2().to_array(), 6));
        let color = |colors: &crate::mesh::Shared<crate::mesh::Color>| {
            [0, 1, 2]
                .map(|channel| format!("{:.2}", f32::from(colors[vertex][channel]) / 255.0))
                .join(" ")
        };
        let uv = uv.or(mesh.vertex_colors.as_ref().map(color));
        line(format!("{vertex:>8} {second:>10}"), [position, normal, uv.unwrap_or_default()])
    };
    let related = editor.attended().into_iter().flat_map(|part| geometry.vertices_of(part));
    let list = LongList {
        count,
        selected: editor.object().selection.vertex.map(|vertex| vertex as usize),
        related: related.map(|vertex| vertex as usize).take(5000).collect(),
    };
    show_list(ui, editor, &list, "Vertex", Part::Vertex, text);
}

/// Gives the place of the one attribute that a narrow table shows.
fn choose_attribute(ui: &mut Ui, names: [&str; 3]) -> usize {
    let id = ui.scope_id().with("attribute");
    let kept = ui.data(|data| data.get_temp::<usize>(id));
    let mut chosen = kept.filter(|&place| !names[place].is_empty()).unwrap_or(0);
    for (place, name) in names.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        ui.radio_value(&mut chosen, place, name);
    }
    ui.data_mut(|data| data.insert_temp(id, chosen));
    chosen
}

pub fn triangles(ui: &mut Ui, editor: &mut Editor, geometry: &Geometry, offered: &[Tab]) {
    let (mesh, triangles) = (geometry.mesh(), geometry.triangles());
    let is_short = editor.object().buffer_layout.indices == IndexType::U16;
    let size = if is_short { 2 } else { 4 };
    let remark = if is_short && index_bits(mesh.positions.len()) > 16 {
        "⚠ 16 bits end at 65,535, so larger indices would wrap".to_owned()
    } else {
        format!("{} of indices", bytes(size * triangles.indices.len()))
    };
    toolbar(ui, editor, offered, Part::Triangle, triangles.len(), &remark, |ui, editor| {
        if ui.available_size_before_wrap().x < 130.0 {
            // The two choices stay together.
            ui.end_row();
        }
        for (name, value, is_chosen) in [("16-bit", "u16", is_short), ("32-bit", "u32", !is_short)]
        {
            if ui.selectable_label(is_chosen, name).clicked() {
                editor.set(BufferLayout::INDICES, value);
            }
        }
    });
    let lines = mesh.provenance.shown_face_lines();
    // A narrow table has no bytes, and no more room for an index than the largest needs.
    let is_narrow = ui.available_width() < LEAST_WIDTH_FOR_ALL;
    let width = if is_narrow { mesh.positions.len().to_string().len() + 2 } else { 9 };
    let line_of = |[triangle, byte, indices, angle, line]: [&str; 5]| {
        let byte = if is_narrow { String::new() } else { format!(" {byte:>10}") };
        format!("{triangle:>8}{byte}  {indices:^0$}  {angle:>14}  {line}", 3 * width + 2)
    };
    let titles = ["triangle", "byte", "indices", "smallest angle", lines.map_or("", |_| "line")];
    let titles = line_of(titles);
    let letters = if is_narrow { titles.len() as f32 + 3.0 } else { 76.0 };
    header(ui, titles, letters);
    let text = |triangle: usize| {
        let corners = triangles.get(triangle);
        let stored = |index: u32| {
            if is_short && index > 0xffff {
                format!("{}!", index as u16)
            } else {
                format!("{index} ")
            }
        };
        let indices = corners.map(|index| format!("{:>width$}", stored(index))).join(" ");
        let shape = Triangle::of(&mesh.positions, corners);
        let angle = if shape.has_area() {
            format!("{:.1}°", shape.smallest_angle())
        } else {
            "no area".to_owned()
        };
        let line =
            lines.map(|lines| lines[triangles.face(triangle)].to_string()).unwrap_or_default();
        let byte = (3 * size * triangle).to_string();
        line_of([&triangle.to_string(), &byte, &indices, &angle, &line])
    };
    let related = editor
        .attended()
        .into_iter()
        .flat_map(|part| geometry.triangles_at(part))
        .chain(editor.highlighted_triangles().iter().copied())
        .map(|triangle| triangle as usize);
    let selected = editor.object().selection.triangle.map(|triangle| triangle as usize);
    let list = LongList { count: triangles.len(), selected, related: related.collect() };
    show_list(ui, editor, &list, "Triangle", Part::Triangle, text);
}

/// The polygons as they were written, each with the triangles that it is drawn as.
pub fn faces(ui: &mut Ui, editor: &mut Editor, geometry: &Geometry, offered: &[Tab]) {
    const MOST_CORNERS: usize = 12;
    let Some(polygons) = geometry.polygons() else {
        return triangles(ui, editor, geometry, offered);
    };
    let (mesh, count) = (polygons.mesh(), geometry.polygon_count());
    let drawn_as = counted(geometry.triangles().len(), "triangle", "triangles");
    let remark = format!("{}, drawn as {drawn_as}", counted(count, "face", "faces"));
    toolbar(ui, editor, offered, Part::Face, count, &remark, |_, _| {});
    let digits = mesh.positions.len().to_string().len().max(2);
    let width = (2 * geometry.triangles().len().to_string().len() + 4).max(9);
    let titles = format!("{:>7} {:>6}  {:^width$}  indices", "face", "sides", "triangles");
    let letters = titles.len() + 4 * (digits + 1) - "indices".len();
    header(ui, titles, letters as f32 + 3.0);
    let text = |face: usize| {
        let corners = mesh.faces.get(face);
        let shown = corners.iter().take(MOST_CORNERS).map(|vertex| format!("{vertex:>digits$}"));
        let more = (corners.len() > MOST_CORNERS).then(|| "…".to_owned());
        let indices = shown.chain(more).collect::<Vec<_>>().join(" ");
        let pieces = polygons.triangles().of_face(face);
        let pieces = match pieces.len() {
            0 => "none".to_owned(),
            1 => pieces.start.to_string(),
            2 => format!("{}, {}", pieces.start, pieces.end - 1),
            _ => format!("{} to {}", pieces.start, pieces.end - 1),
        };
        format!("{face:>7} {:>6}  {pieces:^width$}  {indices}", grouped(corners.len()))
    };
    let triangles = editor.attended().into_iter().flat_map(|part| geometry.triangles_at(part));
    let triangles = triangles.chain(editor.highlighted_triangles().iter().copied());
    let triangles = triangles.filter(|&triangle| geometry.has(Part::Triangle(triangle)));
    let list = LongList {
        count,
        selected: editor.object().selection.face.map(|face| face as usize),
        related: triangles.map(|triangle| polygons.triangles().face(triangle as usize)).collect(),
    };
    show_list(ui, editor, &list, "Face", Part::Face, text);
}

fn show_list(
    ui: &mut Ui,
    editor: &mut Editor,
    list: &LongList,
    name: &str,
    part: fn(u32) -> Part,
    text: impl Fn(usize) -> String,
) {
    let reveal = row_to_reveal(ui, editor, list);
    let pointed = list.show(ui, name, reveal, text);
    pointed.hovered.into_iter().for_each(|row| editor.hover(part(row as u32)));
    pointed.clicked.into_iter().for_each(|row| editor.select(Some(part(row as u32))));
}

/// The first that belongs with a part, once the pointer has come to that part elsewhere.
pub fn row_to_reveal(ui: &Ui, editor: &Editor, list: &LongList) -> Option<usize> {
    let is_elsewhere = !ui.rect_contains_pointer(ui.available_rect_before_wrap());
    let attended = editor.attended();
    let id = ui.scope_id();
    let is_news = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), attended))
        != attended;
    list.related.first().copied().filter(|_| is_elsewhere && is_news)
}

/// Under a step's words on a phone, the rows need all the room that there is.
fn is_squeezed(ui: &Ui, offered: &[Tab]) -> bool {
    offered.is_empty()
        && ui.available_width() < LEAST_WIDTH_FOR_ALL
        && ui.max_rect().height() < 240.0
}

fn toolbar(
    ui: &mut Ui,
    editor: &mut Editor,
    offered: &[Tab],
    part: fn(u32) -> Part,
    count: usize,
    remark: &str,
    options: impl FnOnce(&mut Ui, &mut Editor),
) {
    if is_squeezed(ui, offered) {
        ui.horizontal_wrapped(|ui| options(ui, editor));
        return;
    }
    let remark = RichText::new(remark).size(13.0).weak();
    let is_inline = ui.available_width() > if offered.is_empty() { 680.0 } else { 880.0 };
    ui.horizontal_wrapped(|ui| {
        names::tables(ui, editor, offered);
        let selected = editor.selected().filter(|selected| part(selected.index()) == *selected);
        let field = NumberField::new(selected.map_or(0, Part::index).into(), 0.2, 74.0);
        let stand_in = selected.is_none().then_some("–");
        ui.label("Go to");
        let (field, entry) = NumberField { stand_in, whole: true, ..field }.show(ui);
        field.accessible_name("Go to");
        if let Some(row) = entry.and_then(|entry| entry.number("Go to", editor.intents)) {
            editor.select(Some(part((row as usize).min(count.saturating_sub(1)) as u32)));
        }
        options(ui, editor);
        if is_inline {
            ui.add(egui::Label::new(remark.clone()).truncate());
        }
    });
    if !is_inline {
        ui.label(remark);
    }
}

/// The type shrinks until this many letters fit.
pub fn header(ui: &mut Ui, text: String, letters: f32) {
    let size = (ui.available_width() / (MONOSPACE_WIDTH * letters)).clamp(9.0, code_size(ui));
    ui.style_mut().text_styles.insert(egui::TextStyle::Monospace, egui::FontId::monospace(size));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(egui::Label::new(RichText::new(text).monospace().weak()).extend());
}

fn columns<const COUNT: usize>(numbers: [f64; COUNT], width: usize) -> String {
    let cell = |number: f64| {
        let fixed = format!("{:.3}", (number * 1e3).round() / 1e3 + 0.0);
        let fits =
            fixed.len() <= width && (number.abs() >= 5e-4 || number.abs() < 1e-12 || width < 8);
        format!("{:>width$}", if fits { fixed } else { significant(number, 3) })
    };
    numbers.map(cell).join(" ")
}
