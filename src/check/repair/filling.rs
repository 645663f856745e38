//! Fills each hole with the first of several patches that crosses nothing.

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use once_cell::race::OnceBool;

use super::Changes;
use super::effort::Effort;
use super::obstacles::Obstacles;
use super::patches::{self, Patch};
use super::rims::{Side, rims};
use super::triangulation::{MOST_SEARCHED, Outline, halved};
use crate::check::edges::{sides_of, triangles_at};
use crate::check::intersections::first_bad_pairs;
use crate::mesh::polygon::cut_polygon;
use crate::mesh::{Analysis, Mesh, Triangle};
use crate::platform::is_overdue;
use crate::platform::parallel::*;

/// How often a short rim is spanned again, without the triangles that crossed something.
const MOST_RETRIES: usize = 6;
/// The heights that are tried for the tip of a cone, in radii of the rim.
const CONE_HEIGHTS: [f64; 7] = [0.0, 0.05, 0.15, 0.4, -0.05, -0.15, 1.0];

enum Unfilled {
    Outline,
    Blocked,
}

/// The mesh with its new triangles last, and whether no hole must wait. `None` if none was filled.
pub fn fill(analysis: &Analysis, effort: &Effort, changes: &mut Changes) -> Option<(Mesh, bool)> {
    let rims = rims(analysis);
    (changes.outlines, changes.blocked_holes) = (0, 0);
    rims.first()?;
    let surface = Surface::of(analysis, effort);
    let outcomes: Vec<_> = rims.par_iter().map(|rim| Hole::new(&surface, rim).patch()).collect();
    let mut patches = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(patch) => patches.push(patch),
            Err(Unfilled::Outline) => changes.outlines += 1,
            Err(Unfilled::Blocked) => changes.blocked_holes += 1,
        }
    }
    let found = patches.len();
    let patches = patches::that_fit_together(patches, effort);
    patches.first()?;
    changes.blocked_holes += found - patches.len();
    changes.filled_holes += patches.len();
    changes.crossing_patches += patches.iter().filter(|patch| patch.crosses).count();
    changes.added_triangles += patches.iter().map(|patch| patch.triangles.len()).sum::<usize>();
    Some((patches::added(analysis, &patches), patches.len() == found))
}

struct Surface<'a> {
    analysis: &'a Analysis,
    effort: &'a Effort,
    obstacles: Obstacles<'a>,
    /// Those with an end on a rim, sorted.
    edges: Vec<[u32; 2]>,
    /// Twice the area of each component.
    areas: HashMap<u32, f64>,
    has_crossings: OnceBool,
}

impl<'a> Surface<'a> {
    fn of(analysis: &'a Analysis, effort: &'a Effort) -> Self {
        let (geometry, topology) = (analysis.geometry(), &analysis.topology);
        let all: Vec<_> = (0..analysis.triangles.len()).map(|it| geometry.triangle(it)).collect();
        let near = triangles_at(analysis, topology.boundary_edges.iter().flatten().copied());
        let mut edges: Vec<_> =
            near.iter().flat_map(|&it| sides_of(geometry.points(it as usize))).collect();
        edges.sort_unstable();
        let mut areas = HashMap::new();
        for (index, triangle) in all.iter().enumerate() {
            let component = topology.component(geometry.points(index)[0]);
            *areas.entry(component).or_default() += triangle.cross().length();
        }
        Self {
            analysis,
            effort,
            obstacles: Obstacles::new(all, effort),
            edges,
            areas,
            has_crossings: OnceBool::new(),
        }
    }
}

struct Hole<'a, 'b> {
    surface: &'b Surface<'b>,
    rim: &'a [Side],
    positions: Vec<DVec3>,
    /// For each side, the unit normal of its face, wound as the patch will be.
    beyond: Vec<DVec3>,
    component: u32,
}

impl<'a, 'b> Hole<'a, 'b> {
    fn new(surface: &'b Surface<'b>, rim: &'a [Side]) -> Self {
        let geometry = surface.analysis.geometry();
        let beyond = |&Side { points: [from, to], apex, .. }: &Side| {
            geometry.spanned_by([to, from, apex]).cross().normalize_or_zero()
        };
        Self {
            surface,
            rim,
            positions: rim.iter().map(|side| geometry.position(side.points[0])).collect(),
            beyond: rim.iter().map(beyond).collect(),
            component: surface.analysis.topology.component(rim[0].points[0]),
        }
    }

    fn patch(&self) -> Result<Patch<'a>, Unfilled> {
        let ends = || self.positions.iter().zip(self.positions.iter().cycle().skip(1));
        let first = self.positions[0];
        let spanned: DVec3 = ends().map(|(&from, &to)| (from - first).cross(to - first)).sum();
        let lengths = || ends().map(|(from, to)| from.distance(*to));
        let around: DVec3 =
            lengths().zip(&self.beyond).map(|(length, normal)| length * *normal).sum();
        // The mean cosine of the bend at the rim: 1 at a hole in a plane, and −1 around a flat sheet.
        let bend = around.dot(spanned.normalize_or_zero()) / lengths().sum::<f64>();
        let share = spanned.length() / self.surface.areas[&self.component];
        if bend < -0.9 && share > 0.5 {
            return Err(Unfilled::Outline);
        }
        // A cone on the outline of a wavy sheet would make a solid that was never meant.
        let axis = (bend > -0.5 && share < 0.25).then(|| spanned / spanned.length().sqrt());
        let Surface { analysis, has_crossings, .. } = self.surface;
        let among_crossings = || {
            let patch = (analysis.topology.components > 1).then(|| self.first_clear(axis, true))?;
            patch.filter(|_| has_crossings.get_or_init(|| !first_bad_pairs(analysis, 1).is_empty()))
        };
        self.first_clear(axis, false).or_else(among_crossings).ok_or(Unfilled::Blocked)
    }

    /// `axis` is that of a cone, if one may be used, and about twice as long as the rim's radius.
    fn first_clear(&self, axis: Option<DVec3>, crosses: bool) -> Option<Patch<'a>> {
        let count = self.rim.len();
        let patch = |triangles, tip: Option<DVec3>| {
            let positions = self.positions.iter().copied().chain(tip).collect();
            Patch { rim: self.rim, positions, triangles, crosses }
        };
        let if_clear = |patch: Patch<'a>| self.is_clear(&patch).then_some(patch);
        let projected = || {
            let mut triangles = Vec::new();
            cut_polygon(&self.positions, |corners| triangles.push(corners));
            // A fan on a long convex rim is all long triangles, each of which nears much of the mesh.
            let is_long_fan = count > MOST_SEARCHED && triangles.iter().all(|it| it[0] == 0);
            if is_long_fan && let Some(patch) = if_clear(patch(halved(count), None)) {
                return Some(patch);
            }
            if_clear(patch(triangles, None))
        };
        let least_bent = || {
            let mut banned = Vec::new();
            for _ in 0..=if count <= MOST_SEARCHED { MOST_RETRIES } else { 0 } {
                let (positions, beyond) = (&self.positions, &self.beyond);
                let may_join = &|from, to| self.may_join(from, to);
                let triangles =
                    Outline { positions, beyond, may_join, banned: &banned }.triangles()?;
                let patch = patch(triangles, None);
                if self.is_clear(&patch) {
                    return Some(patch);
                }
                if count <= MOST_SEARCHED {
                    banned.extend(self.crossing(&patch));
                }
            }
            None
        };
        let cone = |height: &f64| {
            let middle = self.positions.iter().sum::<DVec3>() / count as f64;
            let triangles = (0..count).map(|from| [from, (from + 1) % count, count]).collect();
            if_clear(patch(triangles, Some(middle + axis? * (height / 2.0))))
        };
        if is_overdue() || self.surface.effort.is_exhausted() {
            return None;
        }
        // The search is at its best on a short rim, and cutting by ears on a long flat one.
        let spanned = match count {
            ..=MOST_SEARCHED => least_bent().or_else(projected),
            _ => projected().or_else(least_bent),
        };
        spanned.or_else(|| CONE_HEIGHTS.iter().find_map(cone))
    }

    /// An edge that the mesh has already would be in more than two faces.
    fn may_join(&self, from: usize, to: usize) -> bool {
        let [a, b] = [from, to].map(|place| self.rim[place].points[0]);
        a != b && self.surface.edges.binary_search(&[a.min(b), a.max(b)]).is_err()
    }

    fn is_clear(&self, patch: &Patch) -> bool {
        let mut edges = HashSet::new();
        let is_new = |[from, to]: [usize; 2]| {
            let points = [from, to].map(|place| self.rim.get(place).map(|side| side.points[0]));
            (to == self.rim.len() || self.may_join(from, to))
                && edges.insert([points[0].min(points[1]), points[0].max(points[1])])
        };
        patch.inner_edges().all(is_new)
            && patch.shapes().all(|shape| shape.has_area() && !self.is_blocked(&shape, patch))
            && !patch.crosses_itself()
    }

    fn is_blocked(&self, shape: &Triangle, patch: &Patch) -> bool {
        let analysis = self.surface.analysis;
        self.surface.obstacles.block(shape, |triangle| {
            let point = analysis.geometry().points(triangle)[0];
            !patch.crosses || analysis.topology.component(point) == self.component
        })
    }

    /// The patch's triangles that cross the mesh, or an earlier one of its own.
    fn crossing(&self, patch: &Patch) -> Vec<[usize; 3]> {
        let own = Obstacles::new(patch.shapes().collect(), self.surface.effort);
        let is_crossing = |(place, shape): &(usize, Triangle)| {
            self.is_blocked(shape, patch) || own.block(shape, |other| other < *place)
        };
        patch.shapes().enumerate().filter(is_crossing).map(|it| patch.triangles[it.0]).collect()
    }
}
