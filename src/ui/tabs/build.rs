//! The Build tab: a scrubber that makes the mesh, beside the loop that it is in.

use std::sync::Arc;

use egui::{Align, RichText, Ui, vec2};

use super::halves;
use super::marching::{self, Marching};
use super::replay::{self, Replay};
use crate::scene::settings::Build;
use crate::shape::Geometry;
use crate::shape::build_progress::Counts;
use crate::shape::parametric::{Layout as GridLayout, Sampling};
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{
    Icon, MONOSPACE_WIDTH, code_frame, code_size, colored_code, icon_button, row, small_print,
    whole_lines,
};
use crate::words::grouped;

const SIDE_WIDTH: f32 = 270.0;
/// Of a line of code, as a share of the type's size.
const LINE_HEIGHT: f32 = 1.17;
/// The seconds that playing takes for the whole of a mesh of any size.
const DURATION: f64 = 16.0;
/// The progress at which every vertex is made.
const FIRST_TRIANGLE: f64 = 0.5;

/// A line of the loop, and its values if it is running now.
pub(super) type Line = (String, Option<String>);

#[derive(Default)]
pub struct BuildTab {
    is_playing: bool,
    marching: Marching,
    replay: Replay,
}

impl BuildTab {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, geometry: &Arc<Geometry>) {
        let (totals, progress) = (geometry.counts(), editor.object().build.progress);
        let (made, newest) = geometry.made_at(progress);
        let cube = marching::current_cube(editor, geometry);
        let rows = if editor.object().on_grid().is_some() { 4.0 } else { 3.0 };
        let [aside, main] = &mut halves::aside_first(ui, vec2(SIDE_WIDTH, halves::rows(ui, rows)));
        halves::scrolling(aside, |ui| {
            self.buttons(ui, editor, geometry);
            editor.control(ui, Build::PROGRESS);
            if editor.object().on_grid().is_some_and(|source| source.patch_count() == 1) {
                editor.control(ui, Build::ROLL);
            }
            let share = |made, total| format!("{} of {}", grouped(made), grouped(total));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 14.0;
                for text in [
                    format!("{} vertices", share(made.vertices, totals.vertices)),
                    format!("{} triangles", share(made.triangles, totals.triangles)),
                ] {
                    ui.add(egui::Label::new(RichText::new(text).weak()).extend());
                }
            });
            cube.iter().for_each(|cube| marching::describe(ui, cube));
            if let Some(text) = before_trimming(geometry) {
                ui.label(small_print(text));
            }
        });
        if let Some(recipe) = geometry.marched() {
            return match cube {
                Some(cube) => self.marching.show(main, geometry, recipe, &cube),
                None => drop(main.weak("No cube has corners on both sides of the surface.")),
            };
        }
        if let Some(code) = replay::code_of(geometry) {
            if editor.focus.code.shows_loop(ui.ctx()) {
                return drop(main.weak("The editor marks the line of each push."));
            }
            return self.replay.show(main, geometry, code, newest.filter(|_| progress < 1.0));
        }
        let lines = loop_lines(geometry, made, progress < 1.0);
        code_frame(main, |ui| {
            // Where the longest line will not fit in readable type, its values wrap.
            let by_width = ui.available_width() / (MONOSPACE_WIDTH * 52.0);
            let by_height = (ui.available_height() / lines.len() as f32 - 1.5) / LINE_HEIGHT;
            let size = by_width.min(by_height).clamp(11.5, code_size(ui));
            let height = ui.fonts_mut(|fonts| fonts.row_height(&egui::FontId::monospace(size)));
            ui.set_max_height(whole_lines(ui, height.round()));
            halves::scrolling(ui, |ui| lines.iter().for_each(|line| show_line(ui, line, size)));
        });
    }

    fn buttons(&mut self, ui: &mut Ui, editor: &mut Editor, geometry: &Geometry) {
        let progress = editor.object().build.progress;
        // It is the triangles that march, so playing skips the vertices.
        let start = if geometry.marched().is_some() { FIRST_TRIANGLE } else { 0.0 };
        row(ui, "Build it", "Make the mesh one vertex and one triangle at a time.", |ui| {
            let (icon, name) = if self.is_playing {
                (Icon::Pause, "Pause the build")
            } else {
                (Icon::Play, "Play the build")
            };
            if icon_button(ui, icon, name).clicked() {
                self.is_playing ^= true;
                editor.set(Build::PROGRESS, (progress % 1.0).max(start));
            } else if self.is_playing {
                let next = progress + f64::from(ui.input(|input| input.stable_dt)) / DURATION;
                self.is_playing = next < 1.0;
                editor.set(Build::PROGRESS, next.min(1.0));
                editor.intents.holds_gesture = true;
            }
            for (icon, name, steps) in
                [(Icon::StepBack, "Take one away", -1), (Icon::StepForward, "Add one", 1)]
            {
                if icon_button(ui, icon, name).clicked() {
                    self.is_playing = false;
                    editor.set(Build::PROGRESS, geometry.stepped(progress, steps));
                }
            }
        });
    }
}

/// What the loops of a trimmed grid make.
fn before_trimming(geometry: &Geometry) -> Option<String> {
    let size = geometry.sampling().filter(|it| it.layout == GridLayout::Grid)?.size;
    let (rows, columns) = (size.rows as usize, size.columns as usize);
    let [vertices, triangles] = [rows * columns, 2 * (rows - 1) * (columns - 1)].map(grouped);
    let is_trimmed = geometry.mesh().provenance.is_trimmed;
    is_trimmed.then(|| format!("Trimmed from {vertices} vertices, {triangles} triangles"))
}

/// The remark on what follows the loops, where a formula has no value in places.
fn afterwards(geometry: &Geometry) -> Option<&'static str> {
    let provenance = &geometry.mesh().provenance;
    if provenance.is_trimmed {
        return Some("// then cells are trimmed");
    }
    (!provenance.undefined_vertices.is_empty()).then_some("// then triangles with no value go")
}

pub(super) fn show_line(ui: &mut Ui, (code, values): &Line, size: f32) {
    let mut job = colored_code(ui, code, size);
    let mut frame = egui::Frame::NONE;
    if let Some(values) = values {
        let unbroken = format!("  {}", values.replace(' ', "\u{a0}"));
        let text = RichText::new(unbroken).monospace().size(size);
        let chosen = accents(ui.visuals()).chosen;
        text.color(chosen).append_to(&mut job, ui.style(), Default::default(), Align::BOTTOM);
        frame.fill = chosen.gamma_multiply(0.12);
    }
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.add(egui::Label::new(job).wrap());
    });
}

fn loop_lines(geometry: &Geometry, made: Counts, is_running: bool) -> Vec<Line> {
    let last_of = |count: usize| count.checked_sub(1).filter(|_| is_running);
    let triangle = last_of(made.triangles).filter(|&last| last < geometry.triangles().len());
    let corners = triangle.map(|triangle| geometry.triangles().get(triangle));
    let vertex = last_of(made.vertices).filter(|_| made.triangles == 0).map(|last| last as u32);
    // The winding is read from the mesh, since bounds, settings and faults all have a say in it.
    let examples = corners.into_iter().chain(geometry.triangles().as_slice().iter().copied());
    match geometry.sampling() {
        Some(sampling) if sampling.layout == GridLayout::Grid => {
            grid_lines(sampling, examples, vertex, corners, afterwards(geometry))
        }
        Some(sampling) => {
            let is_added = |vertex: &u32| sampling.grid_point_of(*vertex).is_none();
            let added = vertex.filter(is_added).map(named);
            let added = added.or(corners.filter(|it| it.iter().any(is_added)).map(listed));
            let last = afterwards(geometry).map(|remark| (remark.to_owned(), added));
            let is_in_loops = last.as_ref().is_none_or(|(_, added)| added.is_none());
            let (vertex, corners) = if is_in_loops { (vertex, corners) } else { (None, None) };
            strip_lines(sampling, examples, vertex, corners).into_iter().chain(last).collect()
        }
        None if geometry.counts().vertices == geometry.triangles().len() + 2
            && is_one_strip(geometry.triangles().as_slice()) =>
        {
            let first = corners.map(|corners| offsets(corners).0);
            let parity = |wanted: u32| corners.filter(|_| first.map(|i| i % 2) == Some(wanted));
            let count = geometry.triangles().len() + 2;
            vec![
                (format!("for (i = 0; i < {count}; i++)"), vertex.map(|_| String::new())),
                ("    addVertex(x, y, z);".to_owned(), vertex.map(named)),
                (format!("for (i = 0; i + 2 < {count}; i++)"), first.map(|i| format!("i = {i}"))),
                triangle_line("even i: triangle", PLAIN, parity(0)),
                triangle_line("odd i:  triangle", SWAPPED, parity(1)),
            ]
        }
        None => {
            let [vertices, triangles, arguments] = match geometry.mesh().provenance.first_index {
                1 => ["line `v x y z`", "line `f a b c`", "a - 1, b - 1, c - 1"],
                _ => ["vertex in the list", "triangle in the list", "a, b, c"],
            };
            vec![
                (format!("for each {vertices}"), vertex.map(|_| String::new())),
                ("  addVertex(x, y, z);".to_owned(), vertex.map(named)),
                (format!("for each {triangles}"), corners.map(|_| String::new())),
                (format!("  addTriangle({arguments});"), corners.map(listed)),
            ]
        }
    }
}

pub(super) fn named(vertex: u32) -> String {
    format!("vertex {vertex}")
}

pub(super) fn listed([a, b, c]: [u32; 3]) -> String {
    format!("{a} {b} {c}")
}

/// Corners, each as a number to add to `i`.
type Offsets = [u32; 3];

/// The two triangles that take turns in a strip.
const PLAIN: Offsets = [0, 1, 2];
const SWAPPED: Offsets = [1, 0, 2];

/// Whether a list's triangles are those that its vertices would make as a strip.
fn is_one_strip(triangles: &[[u32; 3]]) -> bool {
    let is_next = |(&corners, i): (&[u32; 3], u32)| {
        let (least, offsets) = offsets(corners);
        least == i && is_same_triangle(offsets, if i % 2 == 0 { PLAIN } else { SWAPPED })
    };
    triangles.len() > 2 && triangles.iter().zip(0..).all(is_next)
}

/// The least corner, which is `i`, and the triangle's offsets from it.
fn offsets(corners: [u32; 3]) -> (u32, Offsets) {
    let least = corners.into_iter().min().unwrap_or(0);
    (least, corners.map(|corner| corner - least))
}

fn is_same_triangle(offsets: Offsets, [a, b, c]: Offsets) -> bool {
    [[a, b, c], [b, c, a], [c, a, b]].contains(&offsets)
}

fn in_terms_of_i(offsets: Offsets) -> String {
    offsets
        .map(|offset| if offset == 0 { "i".to_owned() } else { format!("i+{offset}") })
        .join(", ")
}

/// The line that adds a triangle. While it runs, its corners are in the mesh's own order.
fn triangle_line(call: &str, usual: Offsets, corners: Option<[u32; 3]>) -> Line {
    let corners = corners.filter(|&corners| is_same_triangle(offsets(corners).1, usual));
    let shown = corners.map_or(usual, |corners| offsets(corners).1);
    (format!("    {call}({});", in_terms_of_i(shown)), corners.map(listed))
}

fn grid_lines(
    sampling: Sampling,
    mut examples: impl Iterator<Item = [u32; 3]>,
    vertex: Option<u32>,
    corners: Option<[u32; 3]>,
    afterwards: Option<&str>,
) -> Vec<Line> {
    let (rows, columns) = (sampling.size.rows, sampling.size.columns);
    let windings = [
        [[0, 1, columns + 1], [0, columns + 1, columns]],
        [[0, columns + 1, 1], [0, columns, columns + 1]],
    ];
    let is_in_grid = |vertex: u32| vertex < rows * columns;
    let winding_of = |corners: [u32; 3]| {
        let is_it = |usual: &Offsets| is_same_triangle(offsets(corners).1, *usual);
        let winding = windings.into_iter().find(|cell| cell.iter().any(is_it));
        winding.filter(|_| corners.into_iter().all(is_in_grid))
    };
    let winding = examples.find_map(winding_of).unwrap_or(windings[0]);
    // A fault, or a cell that is trimmed, gives what the loop does not.
    let apart = match (vertex, corners) {
        (Some(vertex), _) if !is_in_grid(vertex) => Some(named(vertex)),
        (_, Some(corners)) if winding_of(corners).is_none() => Some(listed(corners)),
        _ => None,
    };
    let is_added = vertex.iter().chain(corners.iter().flatten()).any(|&it| !is_in_grid(it));
    let remark = afterwards.filter(|_| apart.is_none() || is_added);
    let remark = remark.or(apart.as_ref().map(|_| "// not from these loops:"));
    let (vertex, corners) = if apart.is_some() { (None, None) } else { (vertex, corners) };
    let here = corners.map(|corners| offsets(corners).0);
    let double_loop = |less: u32, at: Option<u32>| {
        let cell = at.map(|vertex| sampling.cell_of(vertex));
        let row = cell.map(|(row, _)| format!("row = {row}"));
        let column = cell.map(|(_, column)| format!("col = {column}"));
        [
            (format!("for (row = 0; row < {}; row++)", rows - less), row),
            (format!("  for (col = 0; col < {}; col++)", columns - less), column),
        ]
    };
    let mut lines = Vec::from(double_loop(0, vertex));
    lines.push(("    addVertex(p(row, col));".to_owned(), vertex.map(named)));
    lines.extend(double_loop(1, here));
    lines[4].0 += " {";
    lines.push((format!("    i = row * {columns} + col;"), here.map(|here| format!("i = {here}"))));
    lines.extend(winding.map(|usual| triangle_line("addTriangle", usual, corners)));
    // A tenth line would not fit in the tab at its usual height.
    lines.push((format!("  }} {}", remark.unwrap_or_default()), apart));
    lines
}

fn strip_lines(
    sampling: Sampling,
    mut examples: impl Iterator<Item = [u32; 3]>,
    vertex: Option<u32>,
    corners: Option<[u32; 3]>,
) -> Vec<Line> {
    let [_, mirrored] = sampling.strip_halves();
    let half =
        |vertex: u32| if mirrored.contains(&vertex) { "mirrored" } else { "first" }.to_owned();
    let first = corners.map(|corners| offsets(corners).0);
    // The lines are those of the half that is being made.
    let starts_plain = examples
        .next()
        .map(offsets)
        .is_none_or(|(i, offsets)| is_same_triangle(offsets, PLAIN) == (i % 2 == 0));
    let [even, odd] = if starts_plain { [PLAIN, SWAPPED] } else { [SWAPPED, PLAIN] };
    let parity = |wanted: u32| corners.filter(|_| first.map(|first| first % 2) == Some(wanted));
    let cell = vertex.map(|vertex| sampling.cell_of(vertex - vertex % 4));
    vec![
        ("for each half, from its pole".to_owned(), vertex.map(half)),
        ("  for each cell".to_owned(), cell.map(|(row, col)| format!("row {row}, col {col}"))),
        ("    add its four corners;".to_owned(), vertex.map(named)),
        ("for each half".to_owned(), first.map(half)),
        ("  for (i = start; i + 2 < end; i++)".to_owned(), first.map(|i| format!("i = {i}"))),
        triangle_line("even i: triangle", even, parity(0)),
        triangle_line("odd i:  triangle", odd, parity(1)),
        ("    // the other half swaps these".to_owned(), None),
    ]
}
