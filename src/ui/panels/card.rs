//! The card for one vertex, triangle, face or half-edge: where it comes from, in numbers.

use egui::{RichText, Sides, Ui};

use super::{connectivity_lines, measure_lines};
use crate::mesh::Triangle;
use crate::mesh::operations::subdivision::{Rule, Stencil};
use crate::order::Order;
use crate::scene::settings::Tab;
use crate::shape::parametric::{Construction, Layout, Recipe};
use crate::shape::{Geometry, Part};
use crate::ui::editor::Editor;
use crate::ui::widgets::bold;
use crate::words::{fraction, rounded, short, significant};

/// For what is selected; while a table or the UV view is open, for what is under the pointer too.
pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let selected = (editor.selected(), editor.object().selection.half_edge);
    let id = ui.scope_id().with("selected");
    let last = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), selected));
    let Some((title, lines)) = editor.exact_body().and_then(|it| contents(editor, &it.geometry))
    else {
        return;
    };
    ui.add_space(4.0);
    let top = ui.cursor().top();
    crate::ui::widgets::inset(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let close = |ui: &mut Ui| crate::ui::widgets::cross(ui, "Clear the selection").clicked();
        if Sides::new().show(ui, |ui| ui.label(bold(title)), close).1 {
            editor.select(None);
        }
        for line in lines {
            ui.label(RichText::new(line.replace('-', "−")).size(13.0));
        }
        offer_half_edges(ui, editor);
    });
    if selected != (None, None) && selected != last {
        // Of a card that is taller than the panel, the top matters most.
        // Beside the editor, the findings above it matter more than the rest.
        let share = if editor.focus.code.is_open { 0.4 } else { 1.0 };
        let bottom = ui.cursor().top().min(top + share * ui.clip_rect().height() - 16.0);
        ui.scroll_to_rect(egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=bottom), None);
    }
}

fn offer_half_edges(ui: &mut Ui, editor: &mut Editor) {
    let is_open = editor.focus.shows_parts() && editor.focus.tab == Tab::HalfEdges;
    if matches!(editor.selected(), Some(Part::Vertex(_)))
        && !is_open
        && editor.body().and_then(|it| it.geometry.walkable()).is_some_and(|all| !all.is_empty())
        && ui.button("List its half-edges").clicked()
    {
        editor.choose_tab(Some(Tab::HalfEdges));
    }
}

fn contents(editor: &Editor, geometry: &Geometry) -> Option<(String, Vec<String>)> {
    if let Some(side) = editor.object().selection.half_edge
        && let Some(all) = geometry.walkable().filter(|all| (side as usize) < all.len())
    {
        return Some((format!("Half-edge h{side}"), connectivity_lines::of_half_edge(all, side)));
    }
    let hovered = editor.hovered().filter(|_| editor.focus.shows_parts());
    let part = hovered.or(editor.selected()).filter(|&part| geometry.has(part))?;
    let (title, lines) = match part {
        Part::Vertex(vertex) => {
            let mut lines = vertex_lines(editor, geometry, vertex);
            lines.extend(connectivity_lines::of_vertex(geometry, vertex).into_iter().flatten());
            (format!("Vertex {vertex}"), lines)
        }
        Part::Triangle(triangle) => {
            (format!("Triangle {triangle}"), triangle_lines(geometry, triangle as usize))
        }
        Part::Face(face) => (format!("Face {face}"), face_lines(geometry, face)),
    };
    Some((title, [measure_lines::at(editor, geometry, part), lines].concat()))
}

fn vector(parts: &[f64]) -> String {
    let largest = parts.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
    let scale = if largest < 1e-12 { 1.0 } else { largest.max(0.999_f64.min(largest * 10.0)) };
    let word = |&part: &f64| if part.is_finite() { rounded(part, scale) } else { "∞".to_owned() };
    let words: Vec<_> = parts.iter().map(word).collect();
    format!("({})", words.join(", "))
}

/// Each coordinate has its own digits, since near an asymptote one dwarfs the others.
fn position(point: glam::DVec3) -> String {
    let noise = 1e-7 * point.abs().max_element();
    let word = |part: f64| match part {
        _ if !part.is_finite() => "∞".to_owned(),
        _ if noise.is_finite() && part.abs() <= noise => "0".to_owned(),
        _ => significant(part, 3),
    };
    format!("({})", point.to_array().map(word).join(", "))
}

fn vertex_lines(editor: &Editor, geometry: &Geometry, vertex: u32) -> Vec<String> {
    let (mesh, buffers) = (geometry.mesh(), geometry.draw_buffers());
    let mut lines = Vec::new();
    if geometry.sampling().is_some_and(|sampling| sampling.grid_point_of(vertex).is_none()) {
        lines.push("Added where the grid is trimmed".to_owned());
    } else if let Some(sampling) = geometry.sampling() {
        let ((row, column), columns) = (sampling.cell_of(vertex), sampling.size.columns);
        lines.push(format!("Row {row}, column {column}"));
        lines.push(match sampling.layout {
            Layout::Grid => format!("{row}·{columns} + {column} = {vertex}"),
            Layout::Strips => {
                format!("Cell {0}, corner {1}: 4·{0} + {1} = {vertex}", vertex / 4, vertex % 4)
            }
        });
    } else if mesh.provenance.file.is_some() && mesh.provenance.first_index == 1 {
        lines.push(format!("The file counts from 1, and calls it {}.", vertex + 1));
    }
    let line = mesh.provenance.vertex_lines.as_ref().and_then(|lines| lines.get(vertex as usize));
    lines.extend(line.map(|line| format!("From line {line}")));
    lines.extend(stencil_lines(geometry, vertex).into_iter().flatten());
    let surface = geometry.recipe.as_ref().zip(geometry.surface_at(vertex));
    if let Some((recipe, (variables, point))) = surface {
        let names = editor.object().sources.parametric.variables();
        let [first, second] = variables.map(short);
        lines.push(format!("{} = {first},  {} = {second}", names[0], names[1]));
        let spec = &recipe.compiled.0.spec;
        let has_coordinates = spec.construction == Construction::Coordinates;
        lines.extend((!has_coordinates).then(|| format!("p = {}", position(point.position))));
        for (axis, field) in spec.position.iter().enumerate().filter(|_| has_coordinates) {
            let reading = recipe.compiled.0.surface.reading(&field.key).unwrap_or_default();
            let formula = with_numbers(recipe, variables, reading);
            let value = short(point.position[axis]);
            let working = if formula == value { String::new() } else { formula + " = " };
            // A variable named `y` need not be the height.
            let owner = if names.iter().any(|name| "xyz".contains(name)) { "p." } else { "" };
            lines.push(format!("{owner}{} = {working}{value}", ["x", "y", "z"][axis]));
        }
        for (name, tangent) in names.into_iter().zip([point.along_rows, point.along_columns]) {
            lines.push(format!("∂p/∂{name} = {}", vector(&tangent.to_array())));
        }
    } else if mesh.provenance.undefined_vertices.binary_search(&vertex).is_ok() {
        lines.push("The formula has no value here.".to_owned());
        return lines;
    } else {
        lines.push(format!("p = {}", position(mesh.positions.get(vertex))));
    }
    if let Some(recipe) = geometry.marched() {
        let (value, gradient) = recipe.at(mesh.positions.get(vertex));
        lines.extend(value.is_finite().then(|| format!("left − right = {}", short(value))));
        lines.push(format!("Its gradient is {}", vector(&gradient.to_array())));
    }
    lines.push(format!("n = {}", vector(&buffers.normals[vertex as usize].as_dvec3().to_array())));
    if let Some(uvs) = &buffers.uvs {
        lines.push(format!("UV = {}", vector(&uvs[vertex as usize].as_dvec2().to_array())));
    }
    let twins = geometry.vertices_of(Part::Vertex(vertex)).split_off(1);
    lines.extend(match twins.as_slice() {
        [] => None,
        [twin] => Some(format!("It is one point with vertex {twin}.")),
        [first, .., last] => Some(format!(
            "It is one point with {} other vertices, from {first} to {last}.",
            twins.len()
        )),
    });
    lines
}

/// The rule by which subdivision placed a vertex, and its weights from the largest down.
fn stencil_lines(geometry: &Geometry, vertex: u32) -> Option<Vec<String>> {
    let (trace, Stencil { rule, mut terms, .. }) =
        (geometry.subdivision()?, geometry.stencil(vertex)?);
    let mut lines = vec![match rule {
        Rule::Kept => "An old point, which stays".to_owned(),
        Rule::Point(valence) => format!("An old point with {valence} neighbours, moved"),
        Rule::BoundaryPoint => "An old point, moved along the boundary".to_owned(),
        Rule::Edge => "A new point for an old edge".to_owned(),
        Rule::Midpoint => "A new point in the middle of an old edge".to_owned(),
        Rule::Face => "A new point in the middle of an old face".to_owned(),
    }];
    terms.order_by(|a, b| b.weight.total_cmp(&a.weight));
    let alike = terms.chunk_by(|a, b| a.weight - b.weight < 1e-12).map(|alike| match alike {
        [one] => fraction(one.weight),
        _ => format!("{} × {}", alike.len(), fraction(alike[0].weight)),
    });
    if rule != Rule::Kept {
        lines.push(format!("Weights {} = 1", Vec::from_iter(alike).join(" + ")));
    }
    if rule != Rule::Kept && trace.sphere > 0.0 {
        lines.push("Then pushed toward the sphere".to_owned());
    }
    Some(lines)
}

/// A formula as it was read, with each name replaced by its value.
fn with_numbers(recipe: &Recipe, variables: [f64; 2], reading: &str) -> String {
    let (compiled, at) = (&recipe.compiled.0, &recipe.moment);
    let value_of = |name: &str| {
        let axis = compiled.spec.variables.iter().position(|variable| variable.name == name);
        let variable = axis.map(|axis| variables[axis]);
        let place = compiled.spec.parameters.iter().position(|parameter| parameter == name);
        let parameter = place.map(|place| at.parameters[place]);
        let term = || Some(compiled.surface.term(name, at, variables)?.0);
        variable.or(parameter).or((name == "t").then_some(at.time)).or_else(term)
    };
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let pieces = reading.split_inclusive(|letter| !is_in_name(letter)).map(|piece| {
        let (name, rest) =
            piece.split_at(piece.trim_end_matches(|letter| !is_in_name(letter)).len());
        match value_of(name).filter(|_| rest != "(") {
            Some(value) if value < -1e-12 && reading != name => {
                format!("({}){rest}", short(value))
            }
            Some(value) => format!("{}{rest}", short(value)),
            None => piece.to_owned(),
        }
    });
    crate::words::excerpt(&pieces.collect::<String>())
}

fn triangle_lines(geometry: &Geometry, triangle: usize) -> Vec<String> {
    let (mesh, corners) = (geometry.mesh(), geometry.triangles().get(triangle));
    let (shape, [a, b, c]) = (Triangle::of(&mesh.positions, corners), corners);
    let mut lines = vec![format!("Corners {a} → {b} → {c}")];
    if let Some(sampling) = geometry.sampling().filter(|sampling| sampling.layout == Layout::Grid) {
        let arithmetic = |vertex| {
            let Some((row, column)) = sampling.grid_point_of(vertex) else {
                return format!("but {vertex} is added by trimming");
            };
            format!("{row}·{} + {column} = {vertex}", sampling.size.columns)
        };
        lines.push("Each is row·columns + column:".to_owned());
        lines.extend(corners.map(arithmetic));
    }
    if let Some(face_lines) = mesh.provenance.shown_face_lines() {
        lines.push(format!("From line {}", face_lines[geometry.triangles().face(triangle)]));
    }
    if let Part::Face(face) = geometry.whole_face(Part::Triangle(triangle as u32)) {
        lines.push(format!("Part of face {face}"));
    }
    if !shape.has_area() {
        lines.push("It has no area, so it has no front.".to_owned());
        return lines;
    }
    let front = vector(&shape.cross().normalize().to_array());
    lines.extend([
        format!("Area {}", significant(shape.cross().length() / 2.0, 3)),
        format!("Smallest angle {:.1}°", shape.smallest_angle()),
        format!("Front = (b − a) × (c − a), along {front}"),
        "Curl the fingers of your right hand along the arrow: the thumb points out of the front."
            .to_owned(),
    ]);
    lines
}

fn face_lines(geometry: &Geometry, face: u32) -> Vec<String> {
    let listed = |numbers: &[u32], between: &str| {
        let words: Vec<_> = numbers.iter().take(100).map(u32::to_string).collect();
        crate::words::excerpt(&words.join(between))
    };
    let part = Part::Face(face);
    let (corners, triangles) = (geometry.vertices_of(part), geometry.triangles_at(part));
    let mut lines = vec![format!("Corners {}", listed(&corners, " → "))];
    if triangles.is_empty() {
        lines.push("It cannot be drawn.".to_owned());
        return lines;
    }
    let noun = if triangles.len() == 1 { "triangle" } else { "triangles" };
    lines.push(format!("Drawn as {noun} {}", listed(&triangles, ", ")));
    let provenance = &geometry.polygons().unwrap_or(geometry).mesh().provenance;
    if let Some(face_lines) = provenance.shown_face_lines() {
        lines.push(format!("From line {}", face_lines[face as usize]));
    }
    let cross = |&triangle: &u32| {
        Triangle::of(&geometry.mesh().positions, geometry.triangles().get(triangle as usize))
            .cross()
    };
    let area = triangles.iter().map(|triangle| cross(triangle).length()).sum::<f64>() / 2.0;
    lines.push(format!("Area {}", significant(area, 3)));
    let front = triangles.iter().map(cross).sum::<glam::DVec3>().try_normalize();
    lines.extend(front.map(|front| format!("Front along {}", vector(&front.to_array()))));
    lines
}
