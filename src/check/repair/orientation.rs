//! Turns faces to agree with each other, and to face out of the solid that they bound.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::Changes;
use super::effort::{Effort, STEPS_PER_TEST};
use super::patches::set_at;
use super::pieces::Pieces;
use crate::check::bad_pairs;
use crate::check::edges::{sides_of, triangles_along};
use crate::check::manifold_patches::{Sums, patch_of, sum_patches};
use crate::check::winding::{RAYS, STRAY_RAYS, ray_direction};
use crate::mesh::polygon::cut_polygon;
use crate::mesh::tree::SurfaceTree;
use crate::mesh::{Analysis, Mesh, Shared, Triangle};
use crate::order::Order;
use crate::platform::parallel::*;

/// A shell with at least this share of its triangles facing out was meant to face out.
const MEANT: f64 = 0.9;

/// The faces from `own_faces` on are new, so turning them is no change to report.
pub fn oriented(
    analysis: &Analysis,
    own_faces: usize,
    effort: &Effort,
    changes: &mut Changes,
) -> Mesh {
    let Analysis { mesh: old, triangles, .. } = analysis;
    let patches = sum_patches(analysis);
    let turns = turns(analysis, &patches, effort);
    let mut is_turned = vec![false; old.faces.len()];
    let mut fronts = vec![DVec3::ZERO; old.faces.len()];
    let mut has_inverted_normals = vec![false; old.faces.len()];
    for triangle in 0..triangles.len() {
        let (patch, face) = (patch_of(analysis, triangle), triangles.face(triangle));
        let Some(&turn) = turns.get(&patch.name).filter(|_| patch.orientable) else { continue };
        is_turned[face] = patch.turned != turn;
        fronts[face] += analysis.geometry().triangle(triangle).cross();
        // A coarse surface has a few normals behind their faces by chance.
        let (sums, side) = (&patches[&patch.name], usize::from(turn));
        has_inverted_normals[face] = 3 * sums.opposing_normals[side] > sums.triangles[side];
    }
    changes.turned_faces = is_turned[..own_faces].iter().filter(|&&it| it).count();
    let (mut pieces, mut suspects) = (Pieces::default(), Vec::new());
    for (face, &is_turned) in is_turned.iter().enumerate() {
        let first = pieces.len();
        if is_turned {
            add_turned(analysis, face, &mut pieces);
        } else {
            pieces.keep(old, face);
        }
        if face < own_faces && (is_turned || has_inverted_normals[face]) {
            let front = if is_turned { -fronts[face] } else { fronts[face] };
            suspects.extend((first..pieces.len()).map(|piece| (piece, front)));
        }
    }
    let mut mesh = if is_turned.contains(&true) { pieces.mesh(old) } else { old.clone() };
    let own_faces = mesh.faces.len() - changes.added_triangles;
    changes.turned_normals = turn_normals(&mut mesh, suspects.into_iter(), own_faces);
    mesh
}

/// A polygon that would be cut differently once turned is cut first, so that it keeps its shape.
fn add_turned(Analysis { mesh, triangles, .. }: &Analysis, face: usize, pieces: &mut Pieces) {
    let span = mesh.faces.span(face);
    let turned = || [span.start].into_iter().chain(span.clone().skip(1).rev());
    if span.len() == 3 {
        return pieces.add(face, turned());
    }
    let (corners, own) = (Vec::from_iter(turned()), triangles.of_face(face));
    let ring = Vec::from_iter(corners.iter().map(|&it| mesh.positions.get(mesh.faces.corners[it])));
    let sorted = |mut corners: [usize; 3]| {
        corners.sort_unstable();
        corners
    };
    let cuts = BTreeSet::from_iter(own.clone().map(|triangle| sorted(triangles.corners(triangle))));
    let mut is_cut_alike = true;
    cut_polygon(&ring, |places| {
        is_cut_alike &= cuts.contains(&sorted(places.map(|it| corners[it])))
    });
    if is_cut_alike {
        return pieces.add(face, corners);
    }
    own.map(|it| triangles.corners(it)).for_each(|[a, b, c]| pieces.add(face, [a, c, b]));
}

/// Negates the normals of those of these faces that have them behind, and counts the faces.
fn turn_normals(
    mesh: &mut Mesh,
    fronts: impl Iterator<Item = (usize, DVec3)>,
    all: usize,
) -> usize {
    let is_behind = |(face, front): &(usize, DVec3)| {
        let normals = mesh.faces.span(*face).filter_map(|corner| mesh.normal_at(corner));
        normals.sum::<glam::Vec3>().as_dvec3().dot(*front) < 0.0
    };
    let behind: Vec<_> = fronts.filter(is_behind).map(|(face, _)| face).collect();
    let Mesh { normals: Some(normals), faces, .. } = mesh else { return 0 };
    if behind.len() == all {
        Shared::make_mut(&mut normals.values).iter_mut().for_each(|normal| *normal = -*normal);
        return all;
    }
    for corner in behind.iter().flat_map(|&face| faces.span(face)) {
        if let Some(normal) = normals.at_corner(faces, corner) {
            set_at(normals, faces, corner, -normal);
        }
    }
    behind.len()
}

/// For each patch, whether its turned triangles are the ones that face the right way.
fn turns(
    analysis: &Analysis,
    patches: &BTreeMap<u32, Sums>,
    effort: &Effort,
) -> BTreeMap<u32, bool> {
    let mut turns: BTreeMap<_, _> =
        patches.iter().map(|(&name, it)| (name, it.should_turn())).collect();
    let open = open_patches(analysis);
    let is_shell = |(name, sums): &(&u32, &Sums)| !open.contains(name) && sums.has_volume();
    let shells: BTreeMap<_, _> =
        patches.iter().filter(is_shell).map(|(&name, it)| (name, it)).collect();
    turns.extend(shells.iter().map(|(&name, sums)| (name, sums.volume < 0.0)));
    let faces_out = |name: &u32| {
        let Sums { triangles, volume, .. } = shells[name];
        triangles[usize::from(*volume < 0.0)] as f64 >= MEANT * (triangles[0] + triangles[1]) as f64
    };
    if shells.len() < 2 || shells.keys().all(faces_out) {
        return turns;
    }
    // The smallest shell around another comes before it, and so has been decided.
    let mut nested = containers(analysis, &shells, effort);
    nested.order_by(|a, b| shells[&b.0].volume.abs().total_cmp(&shells[&a.0].volume.abs()));
    let mut hollows = BTreeSet::new();
    let crossing = LazyCell::new(|| {
        let triangles = bad_pairs(analysis).into_iter().flatten();
        BTreeSet::from_iter(triangles.map(|it| patch_of(analysis, it as usize).name))
    });
    for (name, container) in nested {
        // Such as an eye in a head, or a box on the floor of a room.
        let is_part_of_its_own =
            faces_out(&name) && (faces_out(&container) || crossing.contains(&name));
        if !hollows.contains(&container) && !is_part_of_its_own {
            hollows.insert(name);
            turns.entry(name).and_modify(|turn| *turn ^= true);
        }
    }
    turns
}

/// A patch that has an edge of more than two faces is closed there if it has two of them.
fn open_patches(analysis: &Analysis) -> BTreeSet<u32> {
    let mut unpaired = BTreeSet::new();
    for edges in [&analysis.topology.boundary_edges, &analysis.topology.nonmanifold_edges] {
        for triangle in triangles_along(analysis, edges).into_iter().map(|it| it as usize) {
            let name = patch_of(analysis, triangle).name;
            for side in sides_of(analysis.geometry().points(triangle)) {
                if edges.binary_search(&side).is_ok() && !unpaired.remove(&(name, side)) {
                    unpaired.insert((name, side));
                }
            }
        }
    }
    unpaired.into_iter().map(|(name, _)| name).collect()
}

/// Each shell that lies within a larger one, and the smallest of those.
fn containers(
    analysis: &Analysis,
    shells: &BTreeMap<u32, &Sums>,
    effort: &Effort,
) -> Vec<(u32, u32)> {
    let Analysis { mesh, triangles, .. } = analysis;
    let mut members = BTreeMap::<u32, Vec<usize>>::new();
    for triangle in 0..triangles.len() {
        members.entry(patch_of(analysis, triangle).name).or_default().push(triangle);
    }
    let (tree, size) = (SurfaceTree::new(mesh, triangles), |name: &u32| shells[name].volume.abs());
    let container = |name: &u32| {
        let (own, mut votes) = (&members[name], BTreeMap::<u32, usize>::new());
        for ray in (0..RAYS).take_while(|_| !effort.is_exhausted()) {
            let start = triangles.get(own[ray * own.len() / RAYS]);
            let (mut crossed_oddly, mut hits) = (BTreeSet::new(), 0);
            let origin = Triangle::of(&mesh.positions, start).middle();
            tree.cast_where(origin, ray_direction(ray), |hit| {
                hits += 1;
                let other = patch_of(analysis, hit.triangle).name;
                if !crossed_oddly.remove(&other) {
                    crossed_oddly.insert(other);
                }
                false
            });
            effort.spend(hits * STEPS_PER_TEST);
            crossed_oddly.into_iter().for_each(|other| *votes.entry(other).or_default() += 1);
        }
        let around = votes.into_iter().filter(|&(_, votes)| votes + STRAY_RAYS >= RAYS);
        let larger =
            around.map(|it| it.0).filter(|it| shells.contains_key(it) && size(it) > size(name));
        Some((*name, larger.min_by(|a, b| size(a).total_cmp(&size(b)))?))
    };
    Vec::from_iter(shells.keys()).into_par_iter().filter_map(container).collect()
}
