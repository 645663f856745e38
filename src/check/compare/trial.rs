//! A mesh and a reference, measured against each other as they stand.

use std::sync::Arc;

use super::corners::Pairs;
use super::distances::Distances;
use super::surface::{Gap, Surface, Tolerance, agree};
use super::vertex_difference::first_misplaced;
use super::{DEFAULT_TOLERANCE, holes, likeness, normals, symmetry, tuple, uvs};
use crate::check::places::{number, vertex_place};
use crate::check::{Code, Finding};
use crate::mesh::Mesh;
use crate::mesh::lists::{all_where, marked, members};
use crate::platform::parallel;

pub struct Trial {
    pub mine: Arc<Surface>,
    pub reference: Arc<Surface>,
    pub tolerance: Tolerance,
    /// No tolerance was given, so topology, area and facing count as well as distance.
    judges_likeness: bool,
    /// From the mesh's points, and from the reference's.
    pub distances: [Distances; 2],
    /// How the two are joined differently.
    pub topology: Option<String>,
    /// For two that are near each other, what still makes them different shapes.
    pub unlike: Option<Finding>,
}

impl Trial {
    pub fn new(mine: Arc<Surface>, reference: Arc<Surface>, tolerance: Option<f64>) -> Self {
        let judges_likeness = tolerance.is_none();
        let is_curved = !reference.analysis.mesh.provenance.is_polyhedron;
        let tolerance = Tolerance {
            distance: tolerance.unwrap_or(DEFAULT_TOLERANCE) * reference.diagonal(),
            allows_for_coarseness: judges_likeness && is_curved,
        };
        let distances = parallel::join(
            || Distances::new(&mine, &reference, tolerance),
            || Distances::new(&reference, &mine, tolerance),
        );
        let topology = likeness::other_topology(&mine.analysis, &reference.analysis);
        let mut trial = Self {
            mine,
            reference,
            tolerance,
            judges_likeness,
            distances: distances.into(),
            topology,
            unlike: None,
        };
        if trial.is_near() && judges_likeness {
            let (mine, reference) = (&trial.mine, &trial.reference);
            trial.unlike = holes::find(mine, reference, tolerance).or_else(|| {
                let seen = trial.topology.clone().or_else(|| likeness::other_area(mine, reference));
                let seen = seen.or_else(|| holes::notch(mine, reference, tolerance));
                Some(Finding::new(Code::DiffersFromReference, 1, seen?).with_vertices(trial.rim()))
            });
        }
        trial
    }

    fn is_near(&self) -> bool {
        agree(self.distances.each_ref().map(|distances| distances.worst.gap))
    }

    pub fn is_same_shape(&self) -> bool {
        self.is_near() && self.unlike.is_none()
    }

    pub fn lies_on_reference(&self) -> bool {
        self.distances[0].worst.gap == Gap::Close
    }

    pub fn max_distance(&self) -> f64 {
        self.distances[0].farthest.distance.max(self.distances[1].farthest.distance)
    }

    fn rim(&self) -> Vec<u32> {
        members(self.mine.analysis.topology.boundary_edges.iter().copied())
    }

    /// For the same shape: its facing, its normals and its UVs.
    pub fn details(&self, with_uvs: bool) -> Vec<Finding> {
        let Self { mine, reference, tolerance, .. } = self;
        let facing = self.judges_likeness.then(|| likeness::other_facing(mine, reference));
        let mut findings = Vec::from_iter(facing.flatten());
        let both =
            |has: fn(&Mesh) -> bool| has(&mine.analysis.mesh) && has(&reference.analysis.mesh);
        let with_uvs = with_uvs && both(|mesh| mesh.uvs.is_some());
        // A reference too coarse to show the mesh's detail has no normal or UV for it either.
        let too_coarse = (4.0 * DEFAULT_TOLERANCE * reference.diagonal()).max(tolerance.distance);
        let widest_gap = self.distances[0].farthest.distance;
        if widest_gap > too_coarse || !(with_uvs || both(|mesh| mesh.normals.is_some())) {
            return findings;
        }
        let pairs = Pairs::new(mine, reference, widest_gap);
        let (normals, uvs) =
            parallel::join(|| normals::compare(&pairs), || with_uvs.then(|| uvs::compare(&pairs))?);
        findings.extend(normals);
        findings.extend(uvs.map(|finding| {
            // A few wrong UVs among right ones are not a seam that lies elsewhere.
            let are_many = 4 * finding.count > pairs.triangles.len();
            are_many.then(|| symmetry::turned_uvs(&pairs)).flatten().unwrap_or(finding)
        }));
        findings
    }

    /// For two that are not near each other: how far apart they are, and where.
    pub fn apart(&self) -> Finding {
        let Self { mine, reference, tolerance, distances: [from_mine, from_theirs], .. } = self;
        let place = if from_mine.farthest.distance >= from_theirs.farthest.distance {
            vertex_place(&mine.analysis.mesh, from_mine.farthest.point)
        } else {
            let position = reference.position(from_theirs.farthest.point);
            format!("the reference's point {}", tuple(&position.to_array()))
        };
        let allowed = if self.lies_on_reference() { mine } else { reference }.reach(*tolerance);
        let mut message = format!(
            "The mesh and the reference are up to {} apart, at {place}, where {} is allowed.",
            number(self.max_distance()),
            number(allowed),
        );
        if let Some(difference) = first_misplaced(mine, reference, tolerance.distance) {
            message += &format!(" {difference}");
        }

        let off = from_mine.each.iter().filter(|measured| measured.gap != Gap::Close);
        let is_off = marked(mine.analysis.mesh.positions.len(), off.map(|measured| measured.point));
        let geometry = mine.analysis.geometry();
        let highlighted = all_where(mine.analysis.triangles.len(), |triangle| {
            geometry.points(triangle).into_iter().any(|point| is_off[point as usize])
        });
        let all = from_mine.each.iter().chain(&from_theirs.each);
        let count = all.filter(|measured| measured.gap != Gap::Close).count();
        // With every vertex in place, what is missing starts at a rim.
        let rim = if self.lies_on_reference() { self.rim() } else { Vec::new() };
        Finding::new(Code::DiffersFromReference, count, message)
            .with_triangles(highlighted)
            .with_vertices(rim)
    }
}
