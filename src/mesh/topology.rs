//! How faces are connected, whatever their positions.

use super::one_ring::{OneRings, Rings, Spoke, Wedge, WeldedFaces, edges_of, is_small_closed_fan};
use super::sets::Sets;
use super::{Mesh, Points};
use crate::platform::parallel;

/// Edges are pairs of points, the lower first, and every list is sorted. A point is also a
/// vertex, so the lists can be drawn as they are.
#[derive(Clone, Debug, Default)]
pub struct Topology {
    /// Faces with three or more distinct points. No other face counts for anything here.
    pub faces: usize,
    /// The points that those faces use.
    pub points: usize,
    pub edges: usize,
    /// In one face.
    pub boundary_edges: Vec<[u32; 2]>,
    /// In more than two faces.
    pub nonmanifold_edges: Vec<[u32; 2]>,
    /// In two faces that run along it the same way.
    pub flipped_edges: Vec<[u32; 2]>,
    /// Points whose faces are not all connected through the edges at that point.
    pub nonmanifold_vertices: Vec<u32>,
    pub boundary_loops: usize,
    pub components: usize,
    pub orientable: bool,
    /// There are faces, and as many run each way along every edge.
    pub encloses_volume: bool,
    /// For each point, the lowest point of its component.
    component_of_point: Vec<u32>,
    /// Set `2·face` stands for a face's front and `2·face + 1` for its back. `None` when the
    /// components are the patches, and each is consistently wound.
    sides: Option<Vec<u32>>,
}

/// A face's place among those that it reaches across edges with exactly two faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ManifoldPatch {
    pub name: u32,
    /// The face is wound against the patch's first.
    pub turned: bool,
    pub orientable: bool,
}

impl Topology {
    pub fn euler(&self) -> i64 {
        self.points as i64 - self.edges as i64 + self.faces as i64
    }

    pub fn is_manifold(&self) -> bool {
        self.nonmanifold_edges.is_empty() && self.nonmanifold_vertices.is_empty()
    }

    /// Summed over the components.
    pub fn genus(&self) -> Option<usize> {
        let twice = 2 * self.components as i64 - self.euler() - self.boundary_loops as i64;
        (self.faces > 0 && self.orientable && self.is_manifold()).then_some(twice as usize / 2)
    }

    /// The lowest point that faces connect this one to.
    #[inline]
    pub fn component(&self, point: u32) -> u32 {
        self.component_of_point[point as usize]
    }

    /// `point` is any of the face's.
    #[inline]
    pub(crate) fn patch(&self, face: usize, point: u32) -> ManifoldPatch {
        let [front, back] = match &self.sides {
            Some(sides) => [sides[2 * face], sides[2 * face + 1]],
            None => [0, 1].map(|side| 2 * self.component(point) + side),
        };
        ManifoldPatch { name: front / 2, turned: front > back, orientable: front != back }
    }
}

/// What a run of points adds to a [`Topology`]. An edge belongs to its lower end.
#[derive(Default)]
struct Tally {
    found: Topology,
    edge_ends: usize,
    unbalanced: bool,
    spokes: Vec<Spoke>,
    fans: Sets,
}

impl Tally {
    #[inline]
    fn add(&mut self, point: u32, ring: &[Wedge]) {
        self.found.points += 1;
        if is_small_closed_fan(ring) {
            self.edge_ends += ring.len();
        } else {
            self.add_irregular(point, ring);
        }
    }

    fn add_irregular(&mut self, point: u32, ring: &[Wedge]) {
        let mut fans = ring.len();
        self.fans.reset(fans);
        for sides in edges_of(ring, &mut self.spokes) {
            self.edge_ends += 1;
            for side in &sides[1..] {
                fans -= usize::from(self.fans.join(sides[0].wedge, side.wedge));
            }
            let edge = [point, sides[0].far_end];
            if edge[0] > edge[1] {
                continue;
            }
            let balanced = 2 * sides.iter().filter(|side| side.outgoing).count() == sides.len();
            self.unbalanced |= !balanced;
            match sides.len() {
                1 => self.found.boundary_edges.push(edge),
                2 if balanced => {}
                2 => self.found.flipped_edges.push(edge),
                _ => self.found.nonmanifold_edges.push(edge),
            }
        }
        if fans > 1 {
            self.found.nonmanifold_vertices.push(point);
        }
    }
}

pub fn topology(mesh: &Mesh, points: &Points) -> Topology {
    let count = mesh.positions.len();
    let faces = WeldedFaces::new(mesh, &points.point_of_vertex);
    let rings = OneRings::new(&faces, count);
    let (connected, tallies) = parallel::join(|| connect(&faces, count), || rings.fold(Tally::add));
    let mut whole = Topology {
        faces: connected.faces,
        edges: tallies.iter().map(|tally| tally.edge_ends).sum::<usize>() / 2,
        encloses_volume: connected.faces > 0 && !tallies.iter().any(|tally| tally.unbalanced),
        component_of_point: connected.component_of_point,
        orientable: true,
        ..Topology::default()
    };
    for Tally { found, .. } in tallies {
        whole.points += found.points;
        whole.boundary_edges.extend(found.boundary_edges);
        whole.nonmanifold_edges.extend(found.nonmanifold_edges);
        whole.flipped_edges.extend(found.flipped_edges);
        whole.nonmanifold_vertices.extend(found.nonmanifold_vertices);
    }
    whole.components = whole.points - connected.joins;
    if !whole.boundary_edges.is_empty() {
        let mut chains = Sets::new(count);
        let closing = whole.boundary_edges.iter().filter(|&&[a, b]| !chains.join(a, b));
        whole.boundary_loops = closing.count();
    }
    if !whole.flipped_edges.is_empty() || !whole.is_manifold() {
        let sides = connect_sides(&rings, faces.count());
        whole.orientable = sides.as_chunks().0.iter().all(|[front, back]| front != back);
        whole.sides = Some(sides);
    }
    whole
}

struct Connected {
    faces: usize,
    joins: usize,
    component_of_point: Vec<u32>,
}

fn connect(rings: &impl Rings, points: usize) -> Connected {
    let mut sets = Sets::new(points);
    let (mut faces, mut joins, mut last_face) = (0, 0, None);
    rings.wedges(0..rings.count(), |point, wedge| {
        // A face's first side joins nothing that the others do not.
        if last_face.replace(wedge.face) == Some(wedge.face) {
            joins += usize::from(sets.join(point, wedge.next));
        } else {
            faces += 1;
        }
    });
    Connected { faces, joins, component_of_point: sets.into_names() }
}

/// The components of the orientation double cover. A surface is one-sided where a face's front
/// is connected to its back.
fn connect_sides(rings: &OneRings<impl Rings>, faces: usize) -> Vec<u32> {
    let mut sets = Sets::new(2 * faces);
    let mut spokes = Vec::new();
    rings.for_each(|point, ring| {
        for sides in edges_of(ring, &mut spokes) {
            if let [a, b] = sides
                && point < a.far_end
            {
                let flipped = u32::from(a.outgoing == b.outgoing);
                let [a, b] = [a, b].map(|side| 2 * ring[side.wedge as usize].face);
                sets.join(a, b + flipped);
                sets.join(a + 1, b + 1 - flipped);
            }
        }
    });
    sets.into_names()
}
