//! The exact normal, where it is short: the cross product of the two derivatives, less the factors
//! that its coordinates share. For a sphere or a torus that leaves what a textbook prints.

use super::formulas::{Formulas, Written};
use super::survey::Survey;
use crate::formula::{Binary, Graph, Id, Node, Unary};
use crate::order::Order;
use crate::shape::parametric::{Construction, RowsRun, Surface};

const LARGEST_GRAPH: usize = 2000;
/// In characters of a formula.
const LONGEST_COORDINATE: usize = 70;
const LONGEST_SLOPE: usize = 130;
const MOST_FACTORS: usize = 16;

pub struct Normal {
    pub coordinates: Vec<Written>,
    pub is_unit: bool,
}

/// A number times some nodes.
#[derive(Clone)]
struct Product {
    number: f64,
    /// Sorted.
    factors: Vec<Id>,
}

/// Nodes that are written as names.
type Labels = Vec<(Id, String)>;

impl Product {
    fn of(graph: &Graph, labels: &Labels, whole: Id) -> Option<Self> {
        let (mut product, mut waiting) = (Self { number: 1.0, factors: Vec::new() }, vec![whole]);
        while let Some(id) = waiting.pop() {
            match graph.node(id) {
                _ if product.factors.len() + waiting.len() > MOST_FACTORS => return None,
                _ if labels.iter().any(|label| label.0 == id) => product.factors.push(id),
                Node::Constant(bits) => product.number *= f64::from_bits(bits),
                Node::Unary(Unary::Negate, a) => {
                    product.number = -product.number;
                    waiting.push(a);
                }
                Node::Binary(Binary::Multiply, a, b) => waiting.extend([a, b]),
                _ => product.factors.push(id),
            }
        }
        Some(product)
    }

    fn times(&self, other: &Self, sign: f64) -> Self {
        let mut factors = [&self.factors[..], &other.factors].concat();
        factors.sort_unstable();
        Self { number: sign * self.number * other.number, factors }
    }

    fn without(&self, ids: &[Id]) -> Option<Self> {
        let mut rest = self.clone();
        for id in ids {
            rest.factors.remove(rest.factors.iter().position(|it| it == id)?);
        }
        Some(rest)
    }

    /// Their sum, where that is one product: they are alike, or differ as sin² does from cos².
    fn plus(&self, other: &Self, graph: &mut Graph) -> Option<Self> {
        if self.factors == other.factors {
            return Some(Self { number: self.number + other.number, ..self.clone() });
        }
        self.factors.iter().filter(|_| self.number == other.number).find_map(|&wave| {
            let partner = match graph.node(wave) {
                Node::Unary(Unary::Sin, angle) => graph.unary(Unary::Cos, angle),
                Node::Unary(Unary::Cos, angle) => graph.unary(Unary::Sin, angle),
                _ => return None,
            };
            let theirs = other.without(&[partner; 2])?;
            self.without(&[wave; 2]).filter(|mine| mine.factors == theirs.factors)
        })
    }

    fn node(&self, graph: &mut Graph) -> Id {
        let mut all = graph.constant(self.number);
        for same in self.factors.chunk_by(|a, b| a == b).flat_map(|same| same.chunks(2)) {
            let factor = if let &[a, b] = same { graph.multiply(a, b) } else { same[0] };
            all = graph.multiply(all, factor);
        }
        all
    }
}

/// `None` where it would be long, or has no direction at some place.
pub fn exact(surface: &Surface, survey: &Survey, formulas: &mut Formulas) -> Option<Normal> {
    let is_plain = surface.spec.construction == Construction::Coordinates;
    // A sum is written out only as far as its slider now reaches.
    (is_plain && surface.spec.reaches.0.is_empty() && surface.graph.len() <= LARGEST_GRAPH)
        .then_some(())?;
    let graph = &mut surface.graph.clone();
    let (mut labels, term_count) = labels(surface, formulas);
    let mut sums = cross_product(surface, graph, &labels)?;
    let mut shared = take_shared_factors(&mut sums);

    let mut signs = vec![[false; 2]; shared.len()];
    survey.visit((surface, graph), &shared, false, &mut |values| {
        for (seen, &id) in signs.iter_mut().zip(&shared) {
            *seen = [seen[0] || values[id] < -1e-12, seen[1] || values[id] > 1e-12];
        }
    });
    let is_negative = signs.iter().filter(|seen| **seen == [true, false]).count() % 2 == 1;
    let mut signs = signs.into_iter();
    shared.retain(|_| signs.next() == Some([true; 2]));
    // Where a factor that changes its sign is negative, the surface faces the other way.
    let changing = Product { number: 1.0, factors: shared }.node(graph);
    let ([minus, plus], is_below) =
        ([-1.0, 1.0].map(|it| graph.constant(it)), graph.with(Binary::Less, changing, 0.0));
    let side = graph.select(is_below, minus, plus);
    labels.extend((side != plus).then(|| (side, unused("side", &formulas.names))));
    let coordinates = sums.map(|mut sum| {
        sum.iter_mut().for_each(|it| it.number *= if is_negative { -1.0 } else { 1.0 });
        sum.order_by_key(|it| it.number < 0.0);
        let zero = graph.constant(0.0);
        let total = sum.iter().fold(zero, |total, product| {
            let size = Product { number: product.number.abs(), ..product.clone() }.node(graph);
            graph.binary(
                if product.number < 0.0 { Binary::Subtract } else { Binary::Add },
                total,
                size,
            )
        });
        graph.multiply(side, total)
    });

    let (needed, mut is_usable, mut is_unit) = (graph.needed(&coordinates), true, true);
    survey.visit((surface, graph), &coordinates, false, &mut |values| {
        let square: f64 = coordinates.iter().map(|&id| values[id] * values[id]).sum();
        is_usable &= square > 1e-20 && needed.iter().all(|&id| values[id].is_finite());
        is_unit &= (square - 1.0).abs() < 1e-9;
    });
    is_usable.then_some(())?;

    let inputs = formulas.names.clone();
    let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
    let written = |id: Id, labels: &[(Id, String)], most: usize| {
        graph.written_with(id, &inputs, labels).filter(|text| text.chars().count() <= most)
    };
    let texts = coordinates.map(|id| written(id, &labels, LONGEST_COORDINATE));
    let texts = texts.into_iter().collect::<Option<Vec<_>>>()?;
    for (place, (id, name)) in labels.iter().enumerate().skip(term_count) {
        if needed.contains(id) {
            formulas.add_term(name, &written(*id, &labels[..place], LONGEST_SLOPE)?)?;
        }
    }
    let coordinates = texts.iter().map(|text| formulas.text(text)).collect::<Option<_>>()?;
    Some(Normal { coordinates, is_unit })
}

/// The terms, and how many they are; then their derivatives that deserve a name, such as `df_dx`.
fn labels(surface: &Surface, formulas: &Formulas) -> (Labels, usize) {
    let graph = &surface.graph;
    let is_compound = |id: Id| graph.node(id).operands().next().is_some();
    let terms = || surface.terms.iter().filter(|term| is_compound(term.value.id));
    let mut labels: Labels = terms().map(|term| (term.value.id, term.name.clone())).collect();
    let term_count = labels.len();
    for term in terms() {
        for (&slope, variable) in term.slopes.iter().zip(&formulas.names) {
            let is_sum =
                matches!(graph.node(slope), Node::Binary(Binary::Add | Binary::Subtract, ..));
            let is_of_profile =
                term.name == crate::shape::parametric::PROFILE && is_compound(slope);
            if (is_sum || is_of_profile) && labels.iter().all(|label| label.0 != slope) {
                labels
                    .push((slope, unused(&format!("d{}_d{variable}", term.name), &formulas.names)));
            }
        }
    }
    labels[term_count..].sort();
    (labels, term_count)
}

fn unused(name: &str, names: &[String]) -> String {
    let mut name = name.to_owned();
    while names.contains(&name) {
        name.push('2');
    }
    name
}

/// Each coordinate as a sum of at most two products.
fn cross_product(
    surface: &Surface,
    graph: &mut Graph,
    labels: &Labels,
) -> Option<[Vec<Product>; 3]> {
    let products = surface.tangents.as_flattened().iter().map(|&id| Product::of(graph, labels, id));
    let products = products.collect::<Option<Vec<_>>>()?;
    let (a, b) = products.split_at(3);
    let sign = if surface.spec.rows_run == RowsRun::Up { -1.0 } else { 1.0 };
    Some([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
        let (plus, minus) = (a[i].times(&b[j], sign), a[j].times(&b[i], -sign));
        let mut sum = plus.plus(&minus, graph).map_or(vec![plus, minus], |one| vec![one]);
        sum.retain(|product| product.number != 0.0);
        sum
    }))
}

/// Divides them all by what they share, and gives those of its factors that can change the sign.
fn take_shared_factors(sums: &mut [Vec<Product>; 3]) -> Vec<Id> {
    let Some(first) = sums.iter().flatten().next().cloned() else { return Vec::new() };
    if sums.iter().flatten().all(|it| it.number.abs() == first.number.abs()) {
        sums.iter_mut().flatten().for_each(|it| it.number = it.number.signum());
    }
    let mut odd = Vec::new();
    for id in first.factors {
        if sums.iter().flatten().all(|it| it.factors.contains(&id)) {
            sums.iter_mut().flatten().for_each(|it| *it = it.without(&[id]).expect("it has it"));
            if odd.pop_if(|last| *last == id).is_none() {
                odd.push(id);
            }
        }
    }
    odd
}
