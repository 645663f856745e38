//! Separation of variables: writes a node as a function of one axis times a function of the other.

use super::{Binary, Graph, Id, Node, Unary};

struct Product {
    factors: [Id; 2],
    is_negated: bool,
}

impl Graph {
    /// A factor that does not vary along axis 1, and one that does not vary along axis 0. It looks
    /// through `depth` levels of arithmetic; past the first, regrouping can change the last digit.
    pub fn separated(&mut self, id: Id, depth: usize) -> Option<[Id; 2]> {
        let Product { factors: [first, second], is_negated } = self.product(id, depth)?;
        Some([if is_negated { self.negate(first) } else { first }, second])
    }

    fn product(&mut self, id: Id, depth: usize) -> Option<Product> {
        let one = self.constant(1.0);
        let plain = |factors| Some(Product { factors, is_negated: false });
        let (op, a, b) = match self.node(id) {
            Node::Unary(Unary::Negate, inner) => {
                let product = self.product(inner, depth)?;
                return Some(Product { is_negated: !product.is_negated, ..product });
            }
            _ if !self.uses(id).has_axis(1) => return plain([id, one]),
            _ if !self.uses(id).has_axis(0) => return plain([one, id]),
            Node::Binary(op @ (Binary::Multiply | Binary::Add | Binary::Subtract), a, b) => {
                (op, a, b)
            }
            _ => return None,
        };
        let depth = depth.checked_sub(1)?;
        let (a, b) = (self.product(a, depth)?, self.product(b, depth)?);
        let (signs_differ, pairs) =
            (a.is_negated != b.is_negated, [0, 1].map(|it| (a.factors[it], b.factors[it])));
        if op == Binary::Multiply {
            // In a fixed order, so that equal products are one node.
            let factors = pairs.map(|(a, b)| self.multiply(a.min(b), a.max(b)));
            return Some(Product { factors, is_negated: signs_differ });
        }
        let other = 1 - pairs.iter().position(|(a, b)| a == b)?;
        let op = if signs_differ == (op == Binary::Add) { Binary::Subtract } else { Binary::Add };
        let mut sum = a;
        sum.factors[other] = self.binary(op, pairs[other].0, pairs[other].1);
        Some(sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::Uses;

    #[test]
    fn the_factors_multiply_to_the_whole_and_each_has_one_axis() {
        let (mut random, mut separated) = (fastrand::Rng::with_seed(3), 0);
        let mut graph = Graph::new(&[Uses::axis(0), Uses::axis(1)]);
        let inputs = [0, 1, 2].map(|input| graph.input(input));
        for _ in 0..2000 {
            let mut nodes = inputs.to_vec();
            for _ in 0..6 {
                let [a, b] = [(); 2].map(|()| nodes[random.usize(..nodes.len())]);
                nodes.push(match random.u8(..5) {
                    0 => graph.negate(a),
                    1 => graph.add(a, b),
                    2 => graph.subtract(a, b),
                    _ => graph.multiply(a, b),
                });
            }
            let whole = nodes[nodes.len() - 1];
            let Some([first, second]) = graph.separated(whole, 6) else { continue };
            let order = graph.needed(&[whole, first, second]);
            let values = graph.evaluate(&order, |input| [0.7, -1.3, 0.45][input]);
            assert!((values[first] * values[second] - values[whole]).abs() < 1e-9);
            assert!(!graph.uses(first).has_axis(1) && !graph.uses(second).has_axis(0));
            separated += usize::from(graph.uses(first).varies() && graph.uses(second).varies());
        }
        assert!(separated > 100, "{separated}");
    }
}
