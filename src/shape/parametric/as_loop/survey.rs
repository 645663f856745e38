//! What a loop must allow for, found by sampling the surface now, later, and at each slider's ends.

use glam::DVec2;

use crate::formula::{Binary, Graph, Id, Node, Unary};
use crate::keys::Parameters;
use crate::mesh::{self, GridSize, Joins, Mesh};
use crate::shape::parametric::border::Border;
use crate::shape::parametric::probe::Probe;
use crate::shape::parametric::{FieldError, Layout, Moment, Sampler, Sampling, Surface};

const SAMPLES: GridSize = GridSize { rows: 13, columns: 17 };
/// Where a border is joined to itself, whether neighbours meet depends on the counts.
const OTHER_SIZES: [GridSize; 2] =
    [GridSize { rows: 14, columns: 11 }, GridSize { rows: 11, columns: 14 }];
const MOST_SLIDERS: usize = 12;
/// A surface of more operations is sampled only as it is now.
const LARGEST_VARIED: usize = 5000;

pub struct Survey {
    /// The present one is first. At each, the surface has a value somewhere.
    moments: Vec<Moment>,
    /// Whether each range runs backward.
    pub reversed: [bool; 2],
    /// How long each range is.
    pub spans: [f64; 2],
    /// Whether the first row, the last row, the first column and the last column are each one point.
    /// `None` where that changes, or does not tell which triangles have no area.
    pub poles: Option<[bool; 4]>,
    /// Each row ends where it starts.
    pub is_closed: bool,
    pub has_holes: bool,
    pub is_trimmed: bool,
    /// Vertices that the formulas keep apart are at one position.
    pub touches_itself: bool,
    /// The diagonal of its box.
    pub size: f64,
}

impl Survey {
    pub fn new(
        surface: &Surface,
        sampling: Sampling,
        parameters: &Parameters,
        now: Moment,
    ) -> Result<Self, FieldError> {
        let probe = Probe::new(surface, &now)?;
        let spans = probe.span().to_array();
        let GridSize { rows, columns } = sampling.size;
        let size = GridSize { rows: rows.min(129), columns: columns.min(129) };
        let sampling = Sampling { size, layout: Layout::Grid, ..sampling };
        let mesh = Sampler::default().mesh(surface, sampling, &now)?;
        let mut survey = Self {
            moments: Vec::new(),
            reversed: spans.map(|span| span < 0.0),
            spans: spans.map(f64::abs),
            poles: None,
            is_closed: true,
            has_holes: !mesh.provenance.undefined_vertices.is_empty(),
            is_trimmed: mesh.provenance.is_trimmed,
            touches_itself: touches_itself(&mesh),
            size: mesh::bounds(&mesh).map_or(1.0, |[min, max]| min.distance(max)),
        };
        let is_varied = surface.size() <= LARGEST_VARIED;
        let others = other_moments(parameters, &now).into_iter().filter(|_| is_varied);
        for moment in [now.clone()].into_iter().chain(others) {
            survey.add(surface, moment);
        }
        let is_same_at =
            |size, found| poles(&Border::new(&probe, &probe.axes(size)), size) == Some(found);
        survey.poles = survey.poles.filter(|&found| {
            let is_plain = !survey.has_holes && surface.patch_count() == 1;
            is_plain && OTHER_SIZES.into_iter().all(|size| is_same_at(size, found))
        });
        Ok(survey)
    }

    fn add(&mut self, surface: &Surface, moment: Moment) {
        let Ok(probe) = Probe::new(surface, &moment) else { return };
        let axes = probe.axes(SAMPLES);
        let samples =
            probe.sample(&axes.places(&Vec::from_iter(0..SAMPLES.rows * SAMPLES.columns)));
        // A sum has no value past the terms that it was written out for.
        if samples.iter().all(Option::is_none) {
            return;
        }
        self.has_holes |= samples.iter().any(Option::is_none);
        let border = Border::new(&probe, &axes);
        self.is_closed &= border.open_rows(SAMPLES).is_empty();
        let poles = poles(&border, SAMPLES);
        self.poles = poles.filter(|_| self.moments.is_empty() || self.poles == poles);
        self.moments.push(moment);
    }

    /// Shows `visit` the values of a graph's nodes at places all over the surface, at each moment or
    /// only at the present one. The graph is the surface's own, or has been added to.
    pub fn visit(
        &self,
        (surface, graph): (&Surface, &Graph),
        outputs: &[Id],
        is_only_now: bool,
        visit: &mut dyn FnMut(&[f64]),
    ) {
        let order = graph.needed(&[outputs, &[surface.defined]].concat());
        for moment in self.moments.iter().take(if is_only_now { 1 } else { usize::MAX }) {
            let Ok(probe) = Probe::new(surface, moment) else { continue };
            for step in 0..13 * 13 {
                let place = probe.place(DVec2::new((step / 13).into(), (step % 13).into()) / 12.0);
                let values = graph.evaluate(&order, |input| moment.input(input, &place.to_array()));
                if values[surface.defined] != 0.0 {
                    visit(&values);
                }
            }
        }
    }

    /// Whether a root, a sign or an angle is taken of what is 0 somewhere, but for rounding.
    pub fn is_delicate(&self, surface: &Surface) -> bool {
        let operand = |id: Id| match surface.graph.node(id) {
            Node::Unary(Unary::Sqrt | Unary::Cbrt | Unary::Sign, a)
            | Node::Binary(Binary::Power | Binary::Atan2, a, _) => Some(a),
            _ => None,
        };
        let needed = surface.graph.needed(&surface.position);
        let operands: Vec<_> = needed.into_iter().filter_map(operand).collect();
        let mut is_delicate = false;
        self.visit((surface, &surface.graph), &operands, true, &mut |values| {
            is_delicate |= operands.iter().any(|&id| values[id].abs() < 1e-12)
        });
        is_delicate
    }
}

fn touches_itself(mesh: &Mesh) -> bool {
    let by_position = Mesh { joins: Joins::ByPosition, ..mesh.clone() };
    mesh::weld(&by_position).count < mesh::weld(mesh).count
}

fn other_moments(parameters: &Parameters, now: &Moment) -> Vec<Moment> {
    let mut moments = vec![Moment { time: now.time + 1.3, ..now.clone() }];
    for (place, parameter) in parameters.values().enumerate().take(MOST_SLIDERS) {
        for end in [parameter.min, parameter.max] {
            let mut moved = now.clone();
            moved.parameters[place] = end;
            moments.push(moved);
        }
    }
    moments
}

fn poles(border: &Border, GridSize { rows, columns }: GridSize) -> Option<[bool; 4]> {
    let sides = [
        (0, 1, columns),
        ((rows - 1) * columns, 1, columns),
        (0, columns, rows),
        (columns - 1, columns, rows),
    ];
    let poles = sides.map(|(first, stride, count)| {
        (0..count).all(|step| border.first_of(first + step * stride) == border.first_of(first))
    });
    let is_at_a_pole = |triangle: &u32| {
        let (row, column) = (triangle / 2 / (columns - 1), triangle / 2 % (columns - 1));
        match triangle % 2 {
            0 => poles[0] && row == 0 || poles[3] && column == columns - 2,
            _ => poles[1] && row == rows - 2 || poles[2] && column == 0,
        }
    };
    let all = 0..2 * (rows - 1) * (columns - 1);
    all.filter(is_at_a_pole).eq(border.collapsed.iter().copied()).then_some(poles)
}
