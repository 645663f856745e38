//! Works out some nodes of a graph at each vertex of a mesh.

use super::parametric::Moment;
use crate::formula::{Graph, Id, LANES, Lanes, Node, Role, Tape};
use crate::platform::IS_BROWSER;
use crate::platform::parallel::*;

/// Vertices times operations for each: some seconds of work.
pub const MOST_WORK: f64 = if IS_BROWSER { 2e9 } else { 5e10 };

/// Gives one vertex's outputs, by their place.
pub type Outputs<'a> = &'a dyn Fn(usize) -> f64;

pub struct VertexProgram {
    graph: Graph,
    tape: Tape,
    /// The graph's first inputs are this many variables. The time and the parameters follow.
    axes: usize,
    /// The input that each of a vertex's numbers stands for.
    varying: Vec<usize>,
    order: Vec<Id>,
}

impl VertexProgram {
    pub fn new(graph: Graph, outputs: &[Id], axes: usize, varying: Vec<usize>) -> Self {
        let (order, mut varies) = (graph.needed(outputs), vec![false; graph.len()]);
        for &id in &order {
            varies[id] = match graph.node(id) {
                Node::Input(input) => varying.contains(&input),
                node => node.operands().any(|operand| varies[operand]),
            };
        }
        let tape =
            Tape::new(&graph, outputs, |id| if varies[id] { Role::Computed } else { Role::Scalar });
        Self { graph, tape, axes, varying, order }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn uses_input(&self, input: usize) -> bool {
        self.order.iter().any(|&id| self.graph.node(id) == Node::Input(input))
    }

    pub fn is_too_slow_for(&self, vertices: usize) -> bool {
        self.order.len() as f64 * vertices as f64 > MOST_WORK
    }

    /// The values of some nodes at one vertex, by [`Id`].
    pub fn at_one(&self, order: &[Id], at: &Moment, numbers: &[f64]) -> Vec<f64> {
        self.graph.evaluate(order, |input| match self.varying.iter().position(|&it| it == input) {
            Some(place) => numbers.get(place).copied().unwrap_or_default(),
            None => at.input(input, &[0.0; 3][..self.axes]),
        })
    }

    /// `number` gives one of a vertex's numbers, by its place among those that vary. `read` is
    /// given each vertex and its outputs.
    pub fn run<T: Send>(
        &self,
        at: &Moment,
        vertices: usize,
        number: &(dyn Fn(usize, usize) -> f64 + Sync),
        read: &(dyn Fn(usize, Outputs) -> T + Sync),
    ) -> Vec<T> {
        let uniforms = self.at_one(&self.graph.needed(&self.tape.scalars), at, &[]);
        let scalars: Vec<_> = self.tape.scalars.iter().map(|&id| uniforms[id]).collect();
        let place_of = |&id: &Id| {
            self.varying.iter().position(|&input| self.graph.node(id) == Node::Input(input))
        };
        let places: Vec<_> = self.tape.streams.iter().filter_map(place_of).collect();
        let buffers = || (vec![Lanes::default(); places.len()], self.tape.registers());
        let block = |(streams, registers): &mut (Vec<Lanes>, Vec<Lanes>), block: usize| -> Vec<T> {
            let range = block * LANES..vertices.min((block + 1) * LANES);
            for (stream, &place) in streams.iter_mut().zip(&places) {
                let lanes = stream.0.iter_mut().zip(range.clone());
                lanes.for_each(|(lane, vertex)| *lane = number(vertex, place));
            }
            self.tape.run(&scalars, streams, range.len(), registers);
            let lanes = range.enumerate();
            lanes.map(|(lane, vertex)| read(vertex, &|output| registers[output].0[lane])).collect()
        };
        let blocks = (0..vertices.div_ceil(LANES)).into_par_iter().with_min_len(16);
        blocks.map_init(buffers, block).collect::<Vec<_>>().into_iter().flatten().collect()
    }
}
