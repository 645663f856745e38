//! A surface at one moment, sampled at any places.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};

use super::point::has_value;
use super::spec::{FieldError, Moment};
use super::surface::Surface;
use crate::formula::{Id, LANES, Lanes, Node, Tape};
use crate::mesh::GridSize;
use crate::shape::tube::Frames;

/// The values of the row variable and the column variable.
pub type Place = DVec2;

#[derive(Clone, Copy)]
pub struct Sample {
    pub position: DVec3,
    /// The cross product of the derivatives, toward the front.
    pub normal: DVec3,
}

impl Sample {
    /// From the outputs of one of a surface's tapes; `None` where it is undefined.
    #[inline(always)]
    pub fn of(output: impl Fn(usize) -> f64) -> Option<Self> {
        let vector = |first| DVec3::new(output(first), output(first + 1), output(first + 2));
        let (position, normal) = (vector(0), vector(3));
        has_value(position, output(6)).then_some(Self { position, normal })
    }

    /// `None` at a pole, and where the slope is infinite.
    pub fn unit_normal(self) -> Option<DVec3> {
        let square = self.normal.length_squared();
        (square > 1e-300 && square < 1e300).then(|| self.normal * (1.0 / square.sqrt()))
    }
}

pub struct Probe<'a> {
    pub surface: &'a Surface,
    pub ranges: [Range<f64>; 2],
    /// The values of the nodes that do not vary.
    pub uniforms: Vec<f64>,
    /// The box around most of the surface, once it has been asked for.
    pub bulk_box: OnceLock<[DVec3; 2]>,
    /// Those of a tube, which its graph takes as inputs.
    pub frames: Option<Arc<Frames>>,
}

impl<'a> Probe<'a> {
    pub fn new(surface: &'a Surface, at: &Moment) -> Result<Self, FieldError> {
        let uniforms = surface.uniforms(at);
        let ranges = surface.ranges_among(&uniforms)?;
        let probe = Self { surface, ranges, uniforms, bulk_box: OnceLock::new(), frames: None };
        Ok(Self { frames: surface.curve.as_ref().map(|curve| curve.frames(&probe, at)), ..probe })
    }

    /// Gives a tape the values of an input that varies, one place in each lane.
    pub fn fill_stream(&self, id: Id, places: impl Iterator<Item = Place>, stream: &mut Lanes) {
        let lanes = stream.0.iter_mut().zip(places);
        match (self.surface.graph.node(id), &self.frames) {
            (Node::Input(input @ 2..), Some(frames)) => {
                lanes.for_each(|(lane, place)| *lane = frames.input(input, place.x))
            }
            (node, _) => {
                let axis = usize::from(node == Node::Input(1));
                lanes.for_each(|(lane, place)| *lane = place[axis])
            }
        }
    }

    /// The place at these fractions of the two ranges.
    pub fn place(&self, fractions: DVec2) -> Place {
        let [rows, columns] = &self.ranges;
        DVec2::new(rows.start, columns.start) * (1.0 - fractions)
            + DVec2::new(rows.end, columns.end) * fractions
    }

    /// From the first vertex's place to the last one's.
    pub fn span(&self) -> DVec2 {
        self.place(DVec2::ONE) - self.place(DVec2::ZERO)
    }

    pub fn axes(&self, size: GridSize) -> Axes {
        let spaced = |range: &Range<f64>, count: u32| {
            let cells = f64::from(count - 1);
            // Dividing last puts a sample exactly on 0 or 0.3 when one should be there.
            let at = |i: f64| (range.start * (cells - i) + range.end * i) / cells;
            let between = (1..count - 1).map(f64::from).map(at);
            std::iter::once(range.start).chain(between).chain([range.end]).collect()
        };
        let [rows, columns] = &self.ranges;
        Axes { size, rows: spaced(rows, size.rows), columns: spaced(columns, size.columns) }
    }

    pub fn scalars(&self, tape: &Tape) -> Vec<f64> {
        tape.scalars.iter().map(|&id| self.uniforms[id]).collect()
    }

    pub fn sample(&self, places: &[Place]) -> Vec<Option<Sample>> {
        self.run(&self.surface.points, places, |_, outputs, lane| {
            Sample::of(|it| outputs[it].0[lane])
        })
    }

    /// Runs a tape of the two variables. `read` is given each place's index, and the outputs with
    /// the lane that holds its values.
    pub fn run<T>(
        &self,
        tape: &Tape,
        places: &[Place],
        mut read: impl FnMut(usize, &[Lanes], usize) -> T,
    ) -> Vec<T> {
        let (scalars, mut registers) = (self.scalars(tape), tape.registers());
        let mut streams = vec![Lanes::default(); tape.streams.len()];
        let mut results = Vec::with_capacity(places.len());
        for (block, first) in places.chunks(LANES).zip((0..).step_by(LANES)) {
            for (stream, &id) in streams.iter_mut().zip(&tape.streams) {
                self.fill_stream(id, block.iter().copied(), stream);
            }
            tape.run(&scalars, &streams, block.len(), &mut registers);
            results.extend((0..block.len()).map(|lane| read(first + lane, &registers, lane)));
        }
        results
    }

    /// The normals that are given, and the limit at each place that has none.
    pub fn or_limit_normals(
        &self,
        places: &[Place],
        normals: impl Iterator<Item = Option<DVec3>> + Clone,
    ) -> Vec<DVec3> {
        let lacking = places.iter().zip(normals.clone()).filter(|(_, normal)| normal.is_none());
        let lacking: Vec<Place> = lacking.map(|(&place, _)| place).collect();
        let mut limits = self.limit_normals(&lacking).into_iter();
        normals.map(|normal| normal.or_else(|| limits.next()).unwrap_or_default()).collect()
    }

    /// The limit of the unit normal at each place: the mean of those just to either side.
    pub fn limit_normals(&self, places: &[Place]) -> Vec<DVec3> {
        // Along a pole there is still no normal, so the first direction that works leads away.
        const DIRECTIONS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::ONE, DVec2::new(1.0, -1.0)];
        let nudges =
            [1e-9, 1e-5].into_iter().flat_map(|size| DIRECTIONS.map(|d| d * size * self.span()));
        let [first, last] = [DVec2::ZERO, DVec2::ONE].map(|corner| self.place(corner));
        let (low, high) = (first.min(last), first.max(last));
        let mut normals = vec![DVec3::Y; places.len()];
        let mut waiting: Vec<usize> = (0..places.len()).collect();
        for nudge in nudges {
            if waiting.is_empty() {
                break;
            }
            let sides: Vec<Place> =
                waiting.iter().flat_map(|&i| [places[i] + nudge, places[i] - nudge]).collect();
            let inside = |place: &Place| place.cmpge(low).all() && place.cmple(high).all();
            let mut found = sides.iter().zip(self.sample(&sides)).map(|(place, sample)| {
                sample.filter(|_| inside(place)).and_then(Sample::unit_normal)
            });
            waiting.retain(|&i| {
                normals[i] = match (found.next().flatten(), found.next().flatten()) {
                    // Through a pinch the normal turns right over, and has no mean.
                    (Some(a), Some(b)) if a.dot(b) > -0.999 => (a + b).normalize(),
                    (Some(one), _) | (_, Some(one)) => one,
                    (None, None) => return true,
                };
                false
            });
        }
        normals
    }
}

/// The variables' values at each row and at each column.
pub struct Axes {
    pub size: GridSize,
    pub rows: Vec<f64>,
    pub columns: Vec<f64>,
}

impl Axes {
    pub fn place(&self, vertex: u32) -> Place {
        let (row, column) = (vertex / self.size.columns, vertex % self.size.columns);
        DVec2::new(self.rows[row as usize], self.columns[column as usize])
    }

    pub fn places(&self, vertices: &[u32]) -> Vec<Place> {
        vertices.iter().map(|&vertex| self.place(vertex)).collect()
    }
}
