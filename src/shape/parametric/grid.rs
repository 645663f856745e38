//! Evaluates every vertex of a grid. What depends on the row alone, or on the column alone, is
//! worked out once.

use glam::Vec3;
use multiversion::multiversion;

use super::probe::{Axes, Place, Probe, Sample};
use super::terms::{COLUMN, ROW};
use crate::formula::{Graph, Id, LANES, Lanes, Role, Tape};
use crate::platform::parallel::*;

/// About how many vertices make a task that is worth handing to another thread.
pub const BAND: usize = 16_384;

/// A position, a normal of any length, and whether they are defined.
const OUTPUTS: usize = 7;

/// How many levels of each output's arithmetic may be regrouped. Positions keep every digit, so
/// that they agree with single samples.
const REGROUPED: [usize; OUTPUTS] = [1, 1, 1, 6, 6, 6, 0];

/// Each output is a factor of the row times a rest. Where the rest depends on the column alone, as
/// on any surface of revolution, that product is all the work that a vertex needs.
#[derive(Debug)]
pub struct GridTapes {
    /// Gives the factors, and then `vertices` its scalars.
    rows: Tape,
    /// Gives `vertices` its streams, and then the rests that are not its own.
    columns: Tape,
    vertices: Tape,
    rests: [Rest; OUTPUTS],
}

/// Which output of which tape.
#[derive(Clone, Copy, Debug)]
enum Rest {
    OfColumn(usize),
    OfVertex(usize),
}

impl GridTapes {
    pub fn new(graph: &mut Graph, outputs: &[Id]) -> Self {
        let one = graph.constant(1.0);
        let products: [_; OUTPUTS] = std::array::from_fn(|it| {
            graph.separated(outputs[it], REGROUPED[it]).unwrap_or([one, outputs[it]])
        });
        let role = |id| match graph.uses(id) {
            uses if !uses.has_axis(COLUMN) => Role::Scalar,
            uses if !uses.has_axis(ROW) => Role::Stream,
            _ => Role::Computed,
        };
        let mut computed = Vec::from_iter(products.iter().map(|[_, rest]| *rest));
        computed.retain(|&rest| role(rest) == Role::Computed);
        let vertices = Tape::new(graph, &computed, role);
        let mut of_columns = vertices.streams.clone();
        let rests = products.map(|[_, rest]| {
            if let Some(place) = computed.iter().position(|&id| id == rest) {
                return Rest::OfVertex(place);
            }
            Rest::OfColumn(of_columns.iter().position(|&id| id == rest).unwrap_or_else(|| {
                of_columns.push(rest);
                of_columns.len() - 1
            }))
        });
        let of_rows = [&products.map(|[factor, _]| factor)[..], &vertices.scalars].concat();
        let [rows, columns] = [of_rows, of_columns].map(|ids| Tape::of_varying(graph, &ids));
        Self { rows, columns, vertices, rests }
    }

    /// The nodes that do not vary, whose values it needs.
    pub fn scalars(&self) -> Vec<Id> {
        [&self.rows.scalars[..], &self.columns.scalars].concat()
    }
}

/// The outputs of a tape of one variable, for each block of its values.
fn tabulate(probe: &Probe, tape: &Tape, values: &[f64]) -> Vec<Vec<Lanes>> {
    let (scalars, mut registers) = (probe.scalars(tape), tape.registers());
    let mut streams = vec![Lanes::default(); tape.streams.len()];
    let block = |values: &[f64]| {
        for (stream, &id) in streams.iter_mut().zip(&tape.streams) {
            probe.fill_stream(id, values.iter().copied().map(Place::splat), stream);
        }
        tape.run(&scalars, &streams, values.len(), &mut registers);
        registers[..tape.output_count()].to_vec()
    };
    values.chunks(LANES).map(block).collect()
}

/// Fills in positions and unit normals, and returns the undefined vertices, in order.
pub fn evaluate(
    probe: &Probe,
    axes: &Axes,
    positions: &mut [Vec3],
    normals: &mut [Vec3],
) -> Vec<u32> {
    let tapes = &probe.surface.grid;
    let tape = &tapes.vertices;
    let by_row = tabulate(probe, &tapes.rows, &axes.rows);
    let by_column = tabulate(probe, &tapes.columns, &axes.columns);
    let columns = axes.columns.len();
    let band_rows = BAND.div_ceil(columns);
    let bands = positions
        .par_chunks_mut(band_rows * columns)
        .zip(normals.par_chunks_mut(band_rows * columns));
    // Single bands can be stolen by a thread that comes late from other work.
    let holes = bands.enumerate().with_max_len(2).map_init(
        || (tape.registers(), Vec::new()),
        |(registers, scalars), (band, (positions, normals))| {
            let first = band * band_rows * columns;
            let (mut undefined, mut singular) = (Vec::new(), Vec::new());
            for (row, row_start) in (band * band_rows..).zip((0..positions.len()).step_by(columns))
            {
                scalars.clear();
                scalars.extend(by_row[row / LANES].iter().map(|lanes| lanes.0[row % LANES]));
                let (factors, scalars) = scalars.split_first_chunk().expect("factors come first");
                for (streams, column) in by_column.iter().zip((0..).step_by(LANES)) {
                    let (start, count) = (row_start + column, LANES.min(columns - column));
                    tape.run(scalars, streams, count, registers);
                    let rests = tapes.rests.map(|rest| match rest {
                        Rest::OfColumn(place) => &streams[place],
                        Rest::OfVertex(place) => &registers[place],
                    });
                    let normals = &mut normals[start..][..count];
                    if store(factors, &rests, &mut positions[start..][..count], normals) {
                        continue;
                    }
                    for (lane, normal) in normals.iter_mut().enumerate() {
                        let vertex = (first + start + lane) as u32;
                        let sample = Sample::of(|output| factors[output] * rests[output].0[lane]);
                        match sample.map(Sample::unit_normal) {
                            None => undefined.push(vertex),
                            Some(None) => singular.push(vertex),
                            Some(Some(unit)) => *normal = unit.as_vec3(),
                        }
                    }
                }
            }
            let limits = probe.limit_normals(&axes.places(&singular));
            for (&vertex, normal) in singular.iter().zip(limits) {
                normals[vertex as usize - first] = normal.as_vec3();
            }
            undefined
        },
    );
    let undefined = holes.collect::<Vec<_>>().concat();
    fill_holes(&undefined, positions, normals);
    undefined
}

/// Stores a block of vertices, and says whether all have a position, and a normal that `f32` can
/// make a unit.
#[multiversion(targets = "simd")]
fn store(
    factors: &[f64; OUTPUTS],
    rests: &[&Lanes; OUTPUTS],
    positions: &mut [Vec3],
    normals: &mut [Vec3],
) -> bool {
    let count = positions.len().min(LANES);
    let (positions, normals) = (&mut positions[..count], &mut normals[..count]);
    let (factors, rests, mut regular) = (*factors, *rests, true);
    for lane in 0..count {
        let output = |output: usize| (factors[output] * rests[output].0[lane]) as f32;
        let position = Vec3::new(output(0), output(1), output(2));
        let normal = Vec3::new(output(3), output(4), output(5));
        let square = normal.length_squared();
        regular &= (position.x.abs() < f32::MAX)
            & (position.y.abs() < f32::MAX)
            & (position.z.abs() < f32::MAX)
            & (square > 1e-24)
            & (square < 1e30)
            & (output(6) != 0.0);
        positions[lane] = position;
        // Dividing keeps a normal along an axis exact.
        normals[lane] = normal / square.sqrt();
    }
    regular
}

/// Puts undefined vertices on a defined one, where they change no bounding box.
fn fill_holes(undefined: &[u32], positions: &mut [Vec3], normals: &mut [Vec3]) {
    let first_defined =
        undefined.iter().zip(0..).take_while(|(vertex, index)| *vertex == index).count();
    let stand_in = positions.get(first_defined).copied().unwrap_or_default();
    for &vertex in undefined {
        positions[vertex as usize] = stand_in;
        normals[vertex as usize] = Vec3::Y;
    }
}
