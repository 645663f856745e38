//! Vertex and index buffers as a program prints them: a label, then numbers in any notation.

mod arrangement;
mod arrays;
mod buffer;
mod evidence;
mod faces;
mod json;
mod label;
mod printout;
mod scan;
mod stated;
mod tokens;

use super::draft::{self, Draft};
use super::report::{Defect, Reading, Repeated};
use super::spelling::quoted;
use crate::mesh::Mesh;
use crate::words::{counted, grouped};
use buffer::Buffer;
use label::{Kind, Meaning};
use printout::Printout;

pub use arrangement::{Arrangement, Layout, Primitive};
pub use arrays::Arrays;

const LABELS: &str = "start each buffer's label with `pos`, `nor`, `tex` or `ind`";

/// A setting comes before what the text says, and that before what its numbers suggest.
pub fn parse(text: &str, reading: &mut Reading) -> Result<Mesh, Defect> {
    let printout = json::scan(text)?.map_or_else(|| scan::scan(text), Ok)?;
    check_other_runs(&printout, reading)?;
    let mut indices = Buffer::gather(Kind::Indices, &printout)?;
    let primitive = match reading.arrangement.primitive {
        None => stated::primitive(text)?.or(printout.primitive()),
        given => given,
    };
    if let Some(indices) = &mut indices {
        indices.width = primitive.map_or(3, Primitive::width);
        indices.settle(None, reading).inspect_err(|_| {
            faces::offer([Primitive::Strip, Primitive::Fan, Primitive::Quads], reading)
        })?;
    }
    let largest = |buffer: &Buffer| buffer.values.iter().fold(0.0, |most, index| index.max(most));
    let largest_index = indices.as_ref().map(largest);
    let named_vertices = largest_index.map(|index| (index + 1.0) as usize);
    let Some(mut positions) = Buffer::gather(Kind::Positions, &printout)? else {
        return Err(Defect::new(format!(
            "it holds no positions; write lines such as `v 0 1 0` and `f 1 2 3`, or {LABELS}"
        )));
    };
    let has_others =
        printout.has(Kind::Normals) || printout.has(Kind::Uvs) || printout.has(Kind::Colors);
    let layout = reading.arrangement.layout.clone().or(printout.layout()).or_else(|| {
        // A comment above buffers that are printed apart is not about their layout.
        let are_apart = |layout: &Layout| {
            layout.columns().any(|(kind, _)| kind != Kind::Positions && printout.has(kind))
        };
        stated::layout(text).filter(|layout| !are_apart(layout) && positions.row() != Some(3))
    });
    let mut is_in_doubt = false;
    let mut parts = Vec::new();
    if let Some(layout) = layout {
        positions.width = layout.stride();
        positions.settle(named_vertices, reading)?;
        parts.extend(layout.columns().map(|(kind, span)| positions.column(kind, span)));
    } else {
        if has_others {
            positions.settle(named_vertices, reading)?;
        } else {
            is_in_doubt = settle_unstated(&mut positions, named_vertices, reading)?;
        }
        parts.push(positions);
    }
    let positions = take(&mut parts, Kind::Positions).expect("every layout has positions");
    let mut draft = vertices(&positions, parts, &printout, reading)?;
    if let Some(indices) = indices {
        faces::add_indexed(&indices, primitive.unwrap_or(Primitive::Triangles), &mut draft)?;
        if largest_index == Some(positions.len() as f64) && !indices.values.contains(&0.0) {
            reading.warn(Defect::on(indices.line, "the indices seem to count from 1, but those of a buffer count from 0; subtract 1 from each"));
        } else if primitive.is_none() && !is_in_doubt && indices.tuples().is_none() {
            faces::doubt_triangles(&indices, &draft.positions, reading);
        }
    } else if primitive.is_some() || !is_in_doubt {
        let primitive =
            primitive.unwrap_or_else(|| faces::unstated_in_order(&draft.positions, reading));
        faces::add_in_order(&positions, primitive, &mut draft)?;
    }
    Ok(draft::assemble(vec![draft], reading))
}

fn take(parts: &mut Vec<Buffer>, kind: Kind) -> Option<Buffer> {
    parts.iter().position(|part| part.kind == kind).map(|place| parts.remove(place))
}

/// Takes every number for a position's. True, with a warning, if they look interleaved.
fn settle_unstated(
    positions: &mut Buffer,
    named_vertices: Option<usize>,
    reading: &mut Reading,
) -> Result<bool, Defect> {
    let likely = evidence::layouts(&positions.values, positions.row(), named_vertices);
    let settled = positions.settle(named_vertices, reading);
    let Some(first) = likely.first() else { return settled.map(|()| false) };
    let advice = format!("set `mesh.layout` to what each vertex holds, such as `{first}`");
    let primitive = reading.arrangement.primitive;
    let layouts = likely.into_iter().chain([Layout::positions_only()]);
    reading.offers.extend(layouts.map(|layout| Arrangement { primitive, layout: Some(layout) }));
    settled.map_err(|defect| defect.advising(&advice))?;
    let cause = format!("the vertices are read as positions alone, but look interleaved; {advice}");
    reading.warn(Defect::on(positions.line, cause));
    Ok(true)
}

/// `parts` are the other buffers that were interleaved with the positions.
fn vertices(
    positions: &Buffer,
    mut parts: Vec<Buffer>,
    printout: &Printout,
    reading: &mut Reading,
) -> Result<Draft, Defect> {
    let vertices = positions.len();
    let mut by_vertex = |kind: Kind| {
        let mut buffer = match (take(&mut parts, kind), Buffer::gather(kind, printout)?) {
            (part, None) => return Ok(part.map_or(Vec::new(), |part| part.values)),
            (None, Some(buffer)) => buffer,
            (Some(_), Some(buffer)) => {
                let name = kind.name();
                let cause = format!("the {name} are printed apart, but `mesh.layout` has them too");
                return Err(Defect::on(buffer.line, cause));
            }
        };
        buffer.settle(Some(vertices), reading)?;
        if buffer.len() != vertices {
            let cause = format!(
                "there are {} for {} but positions for {}; print {} numbers for each vertex",
                kind.name(),
                counted(buffer.len(), "vertex", "vertices"),
                grouped(vertices),
                kind.width()
            );
            return Err(Defect::on(buffer.line, cause));
        }
        Ok(buffer.values)
    };

    let mut draft = Draft::default();
    let (normals, uvs) = (by_vertex(Kind::Normals)?, by_vertex(Kind::Uvs)?);
    let colors = by_vertex(Kind::Colors)?;
    arrays::fill_vertices(&mut draft, [&positions.values, &normals, &uvs], colors.chunks(3));
    Ok(draft)
}

/// Deals with the numbers that are under no buffer's label.
fn check_other_runs(printout: &Printout, reading: &mut Reading) -> Result<(), Defect> {
    let mut skipped = Repeated::default();
    let mut follows_buffer = false;
    for run in &printout.runs {
        let (label, lines) =
            (quoted(run.label.text.as_bytes()), &printout.lines[run.values.clone()]);
        let below = lines.iter().find(|&&line| line > run.line);
        match (run.label.meaning, below) {
            (Meaning::Buffer(_), _) => follows_buffer = true,
            (Meaning::Mixed, _) if lines.len() > 2 => {
                let cause = format!(
                    "{label} names more than one buffer; print positions, normals and UVs apart, with one list of indices for all"
                );
                return Err(Defect::on(run.line, cause));
            }
            // They may be the rest of that buffer, after a remark that the program printed.
            (_, Some(&line)) if follows_buffer => {
                let cause = format!(
                    "these numbers come after {label}, which names no buffer; remove that line, or {LABELS}"
                );
                return Err(Defect::on(line, cause));
            }
            _ if lines.len() > 2 => skipped.note(|| {
                let numbers = counted(lines.len(), "number", "numbers");
                let reason = if run.label.text.is_empty() {
                    "they have no label".to_owned()
                } else {
                    format!("{label} names no buffer")
                };
                Defect::on(lines[0], format!("{numbers} are left out, as {reason}; {LABELS}"))
            }),
            _ => {}
        }
    }
    reading.warn_once(skipped);
    Ok(())
}
