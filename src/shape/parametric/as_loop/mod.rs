//! Writes a surface on a grid as the loop in JavaScript that makes the same mesh.

mod formulas;
mod loops;
mod normal;
mod point;
mod survey;
mod vertex;

use super::terms::Scope;
use super::{Layout, Moment, Parametric, RowsRun, Surface};
use crate::formula::{JavaScript, Node};
use crate::keys::{Parameters, parameter_values};
use crate::mesh::GridSize;
use crate::platform::IS_BROWSER;
use formulas::Formulas;
use loops::Loops;
use point::Point;
use survey::Survey;
use vertex::VertexWriter;

/// In characters, for a statement apart from its indentation.
const LONGEST_LINE: usize = 80;
const INDENT: &str = "  ";

/// The plain operations that a loop does well within the time that it is allowed.
const MOST_WORK: usize = if IS_BROWSER { 7_500_000 } else { 100_000_000 };
/// The work at each vertex apart from the formulas, with an exact normal and with differences.
const VERTEX_WORK: [usize; 2] = [250, 500];
const NOISE_WORK: usize = 300;

pub struct Loop {
    pub code: String,
    /// Coarser than the surface's, where the loop would otherwise be too slow.
    pub size: GridSize,
    /// The formulas' own mesh is cut along the edge of their domain, or at an asymptote.
    pub lacks_trimming: bool,
    /// The formulas' own tube has a slanted ring where its ends meet at an angle.
    pub lacks_a_mitre: bool,
    /// A loop's vertices are joined wherever they meet, and the formulas' only along borders.
    pub joins_more: bool,
}

impl Loop {
    /// The error is a mistake in the formulas, or a slider's name that a loop cannot have.
    pub fn of(source: &Parametric, parameters: &Parameters, time: f64) -> anyhow::Result<Self> {
        let spec = &source.spec(None, parameters);
        let (surface, net) = (Surface::compile(spec)?, spec.parse_net()?);
        let now = Moment { time, parameters: parameter_values(parameters, &spec.parameters, time) };
        let survey = &Survey::new(&surface, source.sampling(), parameters, now.clone())?;
        let mut scope = Scope::new(spec)?;
        spec.construct(net.as_ref(), &mut scope)?;
        for variable in &spec.variables {
            scope.read_bound(&variable.min)?;
            scope.read_bound(&variable.max)?;
        }
        let mut program = JavaScript::new(&spec.parameters);
        program.snaps = survey.is_delicate(&surface);
        let formulas = &mut Formulas::new(spec, &scope, program);
        let ranges = spec
            .variables
            .each_ref()
            .map(|it| [&it.min, &it.max].map(|end| formulas.field(end).code));

        let is_one_of_several = surface.patch_count() > 1;
        let layout = if is_one_of_several { Layout::Grid } else { source.grid.layout };
        let writer = VertexWriter { spec, survey, layout, ranges: &ranges };
        let (point, vertex) = match normal::exact(&surface, survey, formulas) {
            Some(normal) => (None, writer.with_exact(normal, formulas)),
            None => {
                let point = Point::new(spec, net.as_ref(), &ranges[0], formulas);
                (Some(point), writer.with_differences(formulas))
            }
        };
        let is_turned = (spec.rows_run != RowsRun::Up) ^ survey.reversed[0] ^ survey.reversed[1];
        let loops = Loops { survey, is_turned, is_one_of_several };
        let (mut body, functions) = match layout {
            Layout::Grid => (loops.grid(&vertex), loops.functions_of_grid()),
            Layout::Strips => (loops.strips(&vertex), String::new()),
        };
        if let Some(Point { text, nets, .. }) = &point {
            body = format!("{text}\n{body}");
            if let Some(nets) = nets {
                body = format!("{nets}\nfor (const net of nets) {{\n{}}}\n", indented(&body));
            }
        }
        let preamble = formulas.preamble(spec.parameters.len()).map_err(anyhow::Error::msg)?;
        let gap = if preamble.is_empty() { "" } else { "\n" };
        let copies = surface.patch_count() * if layout == Layout::Strips { 4 } else { 1 };
        let frames = surface.frame_inputs(&now);
        Ok(Self {
            code: formulas.program.finish(&format!("{preamble}{gap}{body}{functions}")),
            size: affordable(source.sampling().size, copies * work(&surface, point.as_ref())),
            joins_more: survey.touches_itself,
            lacks_trimming: survey.is_trimmed,
            lacks_a_mitre: frames.is_some_and(|(_, frames)| frames.has_corner),
        })
    }
}

/// At each vertex.
fn work(surface: &Surface, point: Option<&Point>) -> usize {
    let of_node =
        |id| if matches!(surface.graph.node(id), Node::Noise(..)) { NOISE_WORK } else { 2 };
    let of_formulas =
        || surface.graph.needed(&surface.position).into_iter().map(of_node).sum::<usize>();
    match point {
        None => VERTEX_WORK[0] + 3 * of_formulas(),
        // Most of a spline's graph, or of a tube's, is worked out once for each row.
        Some(Point { cost: cost @ 1.., .. }) => VERTEX_WORK[1] + 5 * cost,
        Some(_) => VERTEX_WORK[1] + 5 * of_formulas(),
    }
}

/// Halves the cells along each direction that has many, until a loop can keep up.
fn affordable(mut size: GridSize, work: usize) -> GridSize {
    loop {
        let GridSize { rows, columns } = size;
        if rows as usize * columns as usize <= MOST_WORK / work || rows.max(columns) <= 9 {
            return size;
        }
        let halved = |count: u32| if count > 9 { count.div_ceil(2) } else { count };
        size = GridSize { rows: halved(rows), columns: halved(columns) };
    }
}

fn indented(lines: &str) -> String {
    let indent =
        |line: &str| if line == "\n" { line.to_owned() } else { format!("{INDENT}{line}") };
    lines.split_inclusive('\n').map(indent).collect()
}

/// A statement with a list in it: on one line if that is short, or else with a line for each item.
fn listed(start: &str, items: Vec<String>, end: &str) -> String {
    let line = format!("{start}{}{end}\n", items.join(", "));
    match JavaScript::plain(&line).chars().count() <= LONGEST_LINE {
        true => line,
        false => format!("{start}\n{}{end}\n", indented(&(items.join(",\n") + ",\n"))),
    }
}
