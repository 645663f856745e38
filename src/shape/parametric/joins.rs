//! Finds which vertices of a grid's border are one point.
//!
//! Whole edges are matched, never single vertices, so a surface that merely crosses its own border
//! keeps its topology.

use glam::{DVec2, DVec3};

use super::extent::bulk_size;
use super::probe::{Place, Probe, Sample};
use crate::mesh::Sets;
use crate::order::Order;

/// Points within this share of the surface's size are one.
pub const TOLERANCE: f64 = 1e-6;

/// Where the inside of the surface is sampled, as a fraction of a range in from the border.
const INSET: f64 = 0.0309;

/// A direction along which no symmetric shape lines up its points.
const SWEEP: DVec3 = DVec3::new(0.5713, 0.3137, 0.7591);

/// How many neighbours in the sweep an edge is compared with.
const MOST_CANDIDATES: usize = 64;

/// The border's vertices in order around it. Edge `i` runs from vertex `i` to the next.
pub struct Ring<'a> {
    pub probe: &'a Probe<'a>,
    pub vertices: &'a [u32],
    pub places: &'a [Place],
    pub samples: &'a [Option<Sample>],
}

pub struct Joined {
    /// For each vertex of the ring, the place in the ring of its point's lowest vertex.
    pub first: Vec<usize>,
    /// Whether it ends an edge that has collapsed.
    pub at_pole: Vec<bool>,
}

struct Edge {
    index: usize,
    ends: [DVec3; 2],
    /// How far each coordinate of a matching edge may be off.
    slack: DVec3,
}

impl Ring<'_> {
    pub fn join(&self) -> Joined {
        let count = self.vertices.len();
        let size = bulk_size(self.probe);
        // Across a very thin shape, small distances still count.
        let tolerance = TOLERANCE * (1e3 * size).min(DVec3::splat(size.length()));
        let mut edges: Vec<Edge> =
            (0..count).filter_map(|index| self.edge(index, tolerance)).collect();
        let mut points = Sets::new(count);
        let mut at_pole = vec![false; count];
        for index in self.collapsed(&edges, size.length()) {
            let [a, b] = self.ends(index);
            points.join(a as u32, b as u32);
            (at_pole[a], at_pole[b]) = (true, true);
        }
        edges.retain(|edge| {
            let [a, b] = self.ends(edge.index).map(|end| points.find(end as u32));
            a != b
        });
        for (edges, reversed) in self.pairs(&edges) {
            let [[a, b], [c, d]] = edges.map(|index| self.ends(index).map(|end| end as u32));
            points.join(a, if reversed { d } else { c });
            points.join(b, if reversed { c } else { d });
        }
        let points = points.into_names();
        let mut lowest: Vec<usize> = (0..count).collect();
        for (index, &point) in points.iter().enumerate() {
            if self.vertices[index] < self.vertices[lowest[point as usize]] {
                lowest[point as usize] = index;
            }
        }
        let first = points.iter().map(|&point| lowest[point as usize]).collect();
        Joined { first, at_pole }
    }

    fn ends(&self, edge: usize) -> [usize; 2] {
        [edge, if edge + 1 == self.vertices.len() { 0 } else { edge + 1 }]
    }

    fn edge(&self, index: usize, tolerance: DVec3) -> Option<Edge> {
        let [a, b] = self.ends(index).map(|end| self.samples[end]);
        let ends = [a?.position, b?.position];
        let near = tolerance.min(DVec3::splat(0.01 * ends[0].distance(ends[1])));
        let slack = near + 1e-12 * ends[0].abs().max(ends[1].abs());
        Some(Edge { index, ends, slack })
    }

    /// The places of an edge's ends, moved a fraction of the range into the surface.
    fn inset(&self, edge: usize, fraction: f64) -> [Place; 2] {
        let places = self.ends(edge).map(|end| self.places[end]);
        let across = if places[0].x == places[1].x { DVec2::X } else { DVec2::Y };
        let inward = (self.probe.place(DVec2::splat(0.5)) - places[0]).signum() * across;
        places.map(|place| place + inward * fraction * self.probe.span().abs())
    }

    /// Edges that are tiny beside the surface, and beside their like a little way in. A thin tube
    /// or the tip of a shell passes only the first test.
    fn collapsed(&self, edges: &[Edge], size: f64) -> Vec<usize> {
        let length = |edge: &Edge| edge.ends[0].distance(edge.ends[1]);
        let tiny: Vec<&Edge> =
            edges.iter().filter(|edge| length(edge) <= 10.0 * TOLERANCE * size).collect();
        let places: Vec<Place> =
            tiny.iter().flat_map(|edge| self.inset(edge.index, INSET)).collect();
        let inner = self.probe.sample(&places);
        let shrinks = |(edge, inner): &(&&Edge, &[Option<Sample>])| match inner {
            [Some(a), Some(b)] => {
                length(edge) <= 50.0 * TOLERANCE * a.position.distance(b.position)
            }
            _ => length(edge) <= 1e-12 * size,
        };
        tiny.iter().zip(inner.chunks(2)).filter(shrinks).map(|(edge, _)| edge.index).collect()
    }

    /// Edges that lie on each other, and whether they run opposite ways. Each is in one pair at most.
    fn pairs(&self, edges: &[Edge]) -> Vec<([usize; 2], bool)> {
        let mut sweep: Vec<(f64, &Edge)> =
            edges.iter().map(|edge| ((edge.ends[0] + edge.ends[1]).dot(SWEEP), edge)).collect();
        // Along a border the keys come in long runs, which the stable sort only merges.
        sweep.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut matches = Vec::new();
        let mut match_counts = vec![0; self.vertices.len()];
        for (place, &(key, edge)) in sweep.iter().enumerate() {
            let reach = key + 2.0 * edge.slack.dot(SWEEP) + 1e-15 * key.abs();
            let later = sweep[place + 1..].iter().take(MOST_CANDIDATES);
            for (_, other) in later.take_while(|next| next.0 <= reach) {
                let meets = |mine: usize, its: usize| {
                    (edge.ends[mine] - other.ends[its]).abs().cmple(edge.slack).all()
                };
                let reversed = meets(0, 1) && meets(1, 0);
                if reversed || (meets(0, 0) && meets(1, 1)) {
                    matches.push(([edge.index, other.index], reversed));
                    match_counts[edge.index] += 1;
                    match_counts[other.index] += 1;
                }
            }
        }
        if match_counts.iter().any(|&count| count > 1) {
            self.keep_smoothest(&mut matches);
        }
        matches
    }

    /// Where several sheets meet along the border, pairs each with the one that continues it.
    fn keep_smoothest(&self, matches: &mut Vec<([usize; 2], bool)>) {
        let middles = |edge| {
            [0.0, 1e-4].map(|fraction| self.inset(edge, fraction)).map(|[a, b]| a.midpoint(b))
        };
        let places: Vec<Place> = (0..self.vertices.len()).flat_map(middles).collect();
        let inward = |pair: &[Option<Sample>]| {
            Some((pair[1]?.position - pair[0]?.position).normalize_or_zero())
        };
        let samples = self.probe.sample(&places);
        let inward: Vec<DVec3> =
            samples.chunks(2).map(|pair| inward(pair).unwrap_or_default()).collect();
        let fold = |[a, b]: [usize; 2]| inward[a].dot(inward[b]);
        matches.order_by(|a, b| fold(a.0).total_cmp(&fold(b.0)));
        let mut paired = vec![false; self.vertices.len()];
        matches.retain(|&([a, b], _)| {
            let free = !paired[a] && !paired[b];
            if free {
                (paired[a], paired[b]) = (true, true);
            }
            free
        });
    }
}
