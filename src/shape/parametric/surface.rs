//! A surface's formulas, compiled together with their derivatives.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::construction::Constructed;
use super::grid::GridTapes;
use super::point::{SurfacePoint, has_value};
use super::shader::Shader;
use super::spec::{FieldError, Moment, RowsRun, SurfaceSpec, Variable};
use super::terms::{FIRST_PARAMETER, Readings, Scope, TIME};
use super::trim::Divisors;
use crate::formula::{Graph, Id, Node, Signature, Tape, Value, canonical_name};
use crate::keys::Key;
use crate::shape::spline::NetNodes;
use crate::shape::tube::{Curve, Frames};

#[derive(Debug)]
pub(super) struct Term {
    pub name: String,
    pub value: Value,
    /// By the row variable and by the column variable.
    pub slopes: [Id; 2],
}

#[derive(Debug)]
pub struct Surface {
    pub(super) spec: SurfaceSpec,
    pub(super) graph: Graph,
    pub(super) position: [Id; 3],
    /// By the row variable and by the column variable.
    pub(super) tangents: [[Id; 3]; 2],
    pub(super) defined: Id,
    pub(super) net: Option<NetNodes>,
    pub(super) curve: Option<Curve>,
    pub(super) terms: Vec<Term>,
    pub(super) divisors: Divisors,
    /// Whether a kink, a jump or the edge of a hole could lie exactly on the border.
    pub(super) can_jump: bool,
    /// It gives the position, a normal of any length, and whether they are defined.
    pub(super) points: Tape,
    pub(super) grid: GridTapes,
    bounds: [[Value; 2]; 2],
    /// The nodes that its points and bounds need, and all that it needs that do not vary.
    order: Vec<Id>,
    uniform_order: Vec<Id>,
    pub(super) readings: Readings,
    shader: OnceLock<Shader>,
}

impl Surface {
    pub fn node_count(&self) -> usize {
        self.graph.len()
    }

    pub fn compile(spec: &SurfaceSpec) -> Result<Self, FieldError> {
        let parsed_net = spec.parse_net()?;
        let mut scope = Scope::new(spec)?;
        let Constructed { position, defined, written, net, curve } =
            spec.construct(parsed_net.as_ref(), &mut scope)?;
        let [rows, columns] = spec.variables.each_ref().map(|variable| -> Result<_, FieldError> {
            Ok([scope.read_bound(&variable.min)?, scope.read_bound(&variable.max)?])
        });
        let bounds = [rows?, columns?];
        let readings = scope.readings();
        let Scope { mut graph, values, .. } = scope;

        let term_values = &values[values.len() - spec.terms.len()..];
        let divisors = graph.divisors(&written);
        let mut wanted: Vec<Id> = term_values.iter().map(|term| term.id).chain(position).collect();
        wanted.extend(&divisors);
        let slopes = [0, 1].map(|variable| graph.derivatives(&wanted, variable));
        let tangents = slopes.each_ref().map(|slopes| position.map(|id| slopes[id]));
        let normal = match spec.rows_run {
            RowsRun::Up => graph.cross(tangents[1], tangents[0]),
            RowsRun::Down | RowsRun::Right => graph.cross(tangents[0], tangents[1]),
        };
        let terms = spec.terms.iter().zip(term_values);
        let terms = terms.filter(|((key, _), _)| !Signature::of(key).is_function());
        let terms = terms.map(|((name, _), &value)| Term {
            name: canonical_name(name).to_owned(),
            value,
            slopes: slopes.each_ref().map(|slopes| slopes[value.id]),
        });

        let outputs = [&position[..], &normal, &[defined]].concat();
        let bound_ids: Vec<Id> =
            bounds.as_flattened().iter().flat_map(|bound| [bound.id, bound.defined]).collect();
        let order = graph.needed(&[&outputs, tangents.as_flattened(), &bound_ids].concat());
        let divisors = Divisors::new(&graph, divisors, &slopes);
        let grid = GridTapes::new(&mut graph, &outputs);
        let mut uniform_order =
            graph.needed(&[&order[..], divisors.scalars(), &grid.scalars()].concat());
        let varies = |id: Id| graph.uses(id).varies();
        uniform_order.retain(|&id| !varies(id));
        Ok(Self {
            spec: spec.clone(),
            position,
            tangents,
            defined,
            net,
            curve,
            terms: terms.collect(),
            can_jump: order.iter().any(|&id| varies(id) && graph.node(id).can_jump()),
            points: Tape::of_varying(&graph, &outputs),
            grid,
            bounds,
            uniform_order,
            divisors,
            order,
            readings,
            shader: OnceLock::new(),
            graph,
        })
    }

    /// A field as it was read, leaving no doubt: `1/2u` is `(1/2)·u`.
    pub fn reading(&self, key: &Key) -> Option<&str> {
        self.readings.texts.get(key).map(String::as_str)
    }

    /// The derivatives by the row and the column variable, but for any that is too long to read.
    pub fn written_tangents(&self) -> [[Option<String>; 3]; 2] {
        if self.why_no_shader().is_some() {
            return Default::default();
        }
        let variables = self.spec.variables.iter().map(|variable| variable.name.as_str());
        let parameters = self.spec.parameters.iter().map(String::as_str);
        let names: Vec<_> = variables.chain(["t"]).chain(parameters).map(canonical_name).collect();
        self.tangents.map(|tangent| tangent.map(|id| self.graph.written(id, &names)))
    }

    /// A carried frame is exact only to first order, which is enough for a round tube.
    pub(crate) fn has_second_derivatives(&self) -> bool {
        self.patch_count() == 1 && self.curve.as_ref().is_none_or(|curve| curve.is_round)
    }

    /// The inputs that hold a tube's carried frame, and what gives their values.
    pub(in crate::shape) fn frame_inputs(
        &self,
        at: &Moment,
    ) -> Option<(Range<usize>, Arc<Frames>)> {
        let first = self.curve.as_ref()?.first_input;
        Some((first..first + Frames::INPUTS, self.frames_for(first, at)?))
    }

    /// A graph with p_u, p_v, p_uu, p_uv and p_vv, where u is the row variable; and their nodes.
    pub(crate) fn with_second_derivatives(&self) -> (Graph, Vec<Id>) {
        let (mut graph, [u, v]) = (self.graph.clone(), self.tangents);
        let [by_u, by_v] = [0, 1].map(|axis| graph.derivatives(self.tangents.as_flattened(), axis));
        (graph, [u, v, u.map(|id| by_u[id]), u.map(|id| by_v[id]), v.map(|id| by_v[id])].concat())
    }

    pub fn uses_time(&self) -> bool {
        self.uses_input(TIME)
    }

    pub fn uses_parameter(&self, index: usize) -> bool {
        self.uses_input(FIRST_PARAMETER + index)
    }

    fn uses_input(&self, index: usize) -> bool {
        self.uniform_order.iter().any(|&id| self.graph.node(id) == Node::Input(index))
    }

    /// How many operations a point and its normal take.
    pub fn size(&self) -> usize {
        self.graph.cost(&self.order)
    }

    /// Those that no row or column of a grid shares.
    pub(super) fn size_at_each_vertex(&self) -> usize {
        let mut own = self.order.clone();
        own.retain(|&id| (0..2).all(|axis| self.graph.uses(id).has_axis(axis)));
        self.graph.cost(&own)
    }

    /// From the first row to the last, and from the first column to the last. One may run backward.
    pub fn ranges(&self, at: &Moment) -> Result<[Range<f64>; 2], FieldError> {
        self.ranges_among(&self.uniforms(at))
    }

    pub(super) fn ranges_among(&self, uniforms: &[f64]) -> Result<[Range<f64>; 2], FieldError> {
        let range = |axis: usize| {
            let (Variable { name, min, max }, [from, to]) =
                (&self.spec.variables[axis], self.bounds[axis]);
            let range = min.bound(from, uniforms)?..max.bound(to, uniforms)?;
            if range.start == range.end {
                return Err(max.same_as(min, name, range.start));
            }
            Ok(range)
        };
        Ok([range(0)?, range(1)?])
    }

    /// `None` where it is undefined.
    pub fn point(&self, at: &Moment, variables: [f64; 2]) -> Option<SurfacePoint> {
        self.point_among(&self.evaluate(&self.order, at, variables))
    }

    /// The same with each step rounded, but for the terms of time alone, which a shader is given.
    pub(super) fn point_in_f32(&self, at: &Moment, variables: [f64; 2]) -> Option<SurfacePoint> {
        let single = |value: f64| f64::from(value as f32);
        let exact = self.uniforms(at);
        let input = |input| at.input(input, &variables);
        self.point_among(&self.graph.evaluate_with(&self.order, input, |id, value| {
            let uses = self.graph.uses(id);
            single(if uses.time && !uses.varies() { exact[id] } else { value })
        }))
    }

    fn point_among(&self, values: &[f64]) -> Option<SurfacePoint> {
        let vector = |ids: [Id; 3]| DVec3::from(ids.map(|id| values[id]));
        let position = vector(self.position);
        has_value(position, values[self.defined]).then(|| SurfacePoint {
            position,
            along_rows: vector(self.tangents[0]),
            along_columns: vector(self.tangents[1]),
        })
    }

    /// A term's value, and its derivative by the row variable, which may not be finite.
    pub fn term(&self, name: &str, at: &Moment, variables: [f64; 2]) -> Option<(f64, f64)> {
        let Term { value, slopes, .. } =
            self.terms.iter().find(|term| term.name == canonical_name(name))?;
        let values =
            self.evaluate(&self.graph.needed(&[value.id, value.defined, slopes[0]]), at, variables);
        Some((value.among(&values)?, values[slopes[0]]))
    }

    /// What runs on the GPU: see [`SurfaceProgram::glsl`](super::SurfaceProgram::glsl).
    pub fn glsl(&self) -> &str {
        &self.shader().glsl
    }

    /// A complete GLSL 3.30 vertex shader, with the parameters that it has at this moment.
    pub fn vertex_shader(&self, at: &Moment) -> String {
        self.shader().standalone(&self.uniforms(at), self.ranges(at).ok())
    }

    pub(super) fn shader(&self) -> &Shader {
        self.shader.get_or_init(|| Shader::new(self))
    }

    /// The values of the nodes that do not vary, by [`Id`].
    pub(super) fn uniforms(&self, at: &Moment) -> Vec<f64> {
        self.evaluate(&self.uniform_order, at, [0.0; 2])
    }

    pub(super) fn evaluate(&self, order: &[Id], at: &Moment, variables: [f64; 2]) -> Vec<f64> {
        self.graph.evaluate(order, |input| match self.frames_for(input, at) {
            Some(frames) => frames.input(input, variables[0]),
            None => at.input(input, &variables),
        })
    }
}

impl Moment {
    /// The value of one of a graph's inputs.
    pub fn input(&self, input: usize, variables: &[f64]) -> f64 {
        match input.checked_sub(variables.len()) {
            None => variables[input],
            Some(0) => self.time,
            Some(place) => self.parameters.get(place - 1).copied().unwrap_or(f64::NAN),
        }
    }
}
