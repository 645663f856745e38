use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DMat4, DVec3, dvec3};

use super::shapes::*;
use crate::mesh::*;

fn statistics(mesh: &Mesh) -> Statistics {
    Analysis::of(mesh).statistics
}

#[test]
fn famous_surfaces_have_their_topology() {
    let disk = surface(4, 5, |row, column| dvec3(row, column, 0.0));
    let tube = surface(4, 9, |row, column| on_sphere(0.25 + row / 2.0, column));
    let cases = [
        (sphere(12, 24), 2, 0, Some(0)),
        (cube(), 2, 0, Some(0)),
        (torus(9, 7), 0, 0, Some(1)),
        (merge(&[torus(9, 7), torus(9, 7), cube()]), 2, 0, Some(2)),
        (disk, 1, 1, Some(0)),
        (tube, 0, 2, Some(0)),
        (mobius(), 0, 1, None),
    ];
    for (mesh, euler, loops, genus) in cases {
        let found = statistics(&mesh);
        assert_eq!((found.euler, found.boundary_loops, found.genus), (euler, loops, genus));
        assert_eq!(found.orientable, genus.is_some());
        assert_eq!(found.volume.is_some(), loops == 0);
    }
}

#[test]
fn angle_defects_sum_to_two_pi_times_the_euler_number() {
    for mesh in [sphere(9, 14), torus(8, 11), cube()] {
        let analysis = Analysis::of(&mesh);
        let geometry = analysis.geometry();
        let triangles = (0..analysis.triangles.len()).map(|t| geometry.triangle(t));
        let angles = triangles.filter(|triangle| triangle.has_area()).map(|triangle| {
            let [a, b, c] = triangle.0;
            let angle = |at: DVec3, p: DVec3, q: DVec3| (p - at).angle_between(q - at);
            angle(a, b, c) + angle(b, c, a) + angle(c, a, b)
        });
        let defect = TAU * analysis.points.count as f64 - angles.sum::<f64>();
        assert_near(defect, TAU * analysis.statistics.euler as f64, 1e-6);
    }
}

#[test]
fn a_sphere_has_its_counts_and_measures() {
    let found = statistics(&sphere(50, 50));
    assert_eq!((found.vertices, found.points, found.edges), (2500, 2354, 7056));
    assert_eq!((found.triangles, found.degenerate_triangles), (4802, 98));
    assert_near(found.area, 4.0 * PI, 0.04);
    assert_near(found.volume.unwrap(), 4.0 / 3.0 * PI, 0.02);
    assert_near(statistics(&cube()).min_angle.unwrap(), 45.0, 1e-9);
}

#[test]
fn edges_agree_with_a_plain_count() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let mesh = tangle(&mut random, 1 + round % 40, 3 + round % 3);
        let analysis = Analysis::of(&mesh);
        let mut edges = BTreeMap::<_, Vec<bool>>::new();
        for face in faces_of(&mesh) {
            let ring: Vec<_> = face.iter().map(|&v| analysis.points.of_vertex(v)).collect();
            if std::collections::BTreeSet::from_iter(&ring).len() >= 3 {
                for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(a, b)| a != b)
                {
                    edges.entry([a.min(b), a.max(b)]).or_default().push(a < b);
                }
            }
        }
        let with = |test: fn(&[bool]) -> bool| -> Vec<_> {
            edges.iter().filter(|(_, ways)| test(ways)).map(|(&edge, _)| edge).collect()
        };
        let found = &analysis.topology;
        assert_eq!(found.edges, edges.len());
        assert_eq!(found.boundary_edges, with(|ways| ways.len() == 1));
        assert_eq!(found.nonmanifold_edges, with(|ways| ways.len() > 2));
        assert_eq!(found.flipped_edges, with(|ways| matches!(ways, [a, b] if a == b)));
    }
}

#[test]
fn renumbering_changes_no_statistic() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut meshes = vec![sphere(90, 140), mobius(), cube()];
    meshes.extend((1..100).map(|faces| tangle(&mut random, faces, 3 + faces % 3)));
    for mesh in meshes {
        let [mut before, after] = [(); 2].map(|()| statistics(&renumbered(&mesh, &mut random)));
        assert_near(before.area, after.area, 1e-9);
        assert_near(before.volume.unwrap_or(-1.0), after.volume.unwrap_or(-1.0), 1e-9);
        assert_near(before.min_angle.unwrap_or(-1.0), after.min_angle.unwrap_or(-1.0), 1e-9);
        (before.area, before.volume, before.min_angle) =
            (after.area, after.volume, after.min_angle);
        assert_eq!(before, after);
    }
}

#[test]
fn the_thread_count_changes_no_digit() {
    let mesh = torus(150, 150);
    let run = || (statistics(&mesh), summed_normals(&mesh, &triangulate(&mesh), Weighting::Angle));
    assert_eq!(with_threads(1, run), with_threads(5, run));
}

#[test]
fn measures_keep_their_digits_far_from_the_origin() {
    let small = DMat4::from_scale(DVec3::splat(0.005));
    let [near, far] =
        [0.0, 5e6].map(|x| cube().transformed(DMat4::from_translation(DVec3::splat(x)) * small));
    assert_near(statistics(&far).area, 6e-4, 1e-9);
    assert_near(statistics(&merge(&[near, far])).volume.unwrap(), 2e-6, 1e-12);
}

#[test]
fn extreme_sizes_give_finite_statistics() {
    for scale in [1e-300, 1e-100, 1e100, 1e308] {
        let found = statistics(&cube().transformed(DMat4::from_scale(DVec3::splat(scale))));
        assert!(found.area.is_finite() && found.volume.unwrap().is_finite());
        assert_near(found.min_angle.unwrap(), 45.0, 1e-9);
    }
}

#[test]
fn a_seam_closes_only_when_it_is_tight() {
    let boundary_edges = |gap: f64| {
        let corners = [(0., 0.), (1., 0.), (1., 1.), (0., gap), (1., 1. + gap), (0., 1.)];
        let mesh = polygons(&corners.map(|(x, y)| dvec3(x, y, 0.0)), &[[0, 1, 2], [3, 4, 5]]);
        statistics(&mesh).boundary_edges
    };
    assert_eq!([0.0, 2e-7, -1.4e-6, 1.43e-6, 1e-5].map(boundary_edges), [4, 4, 4, 6, 6]);
}

#[test]
fn a_point_knows_its_vertices() {
    let points = weld(&sphere(4, 5));
    assert_eq!(Vec::from_iter(points.vertices_of(points.of_vertex(9))), [5, 9]);
    assert_eq!(Vec::from_iter(points.vertices_of(points.of_vertex(17))), [15, 16, 17, 18, 19]);
}

#[test]
fn a_bow_tie_has_two_loops_and_no_genus() {
    let corners = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];
    let found = statistics(&polygons(&corners, &[[0, 1, 2], [0, 3, 4]]));
    assert_eq!((found.nonmanifold_vertices, found.boundary_loops, found.genus), (1, 2, None));
}

#[test]
fn faces_that_cannot_be_drawn_are_left_out() {
    let mut positions = positions_of(&cube());
    positions.push(DVec3::NAN);
    let mut faces = faces_of(&cube());
    faces.extend([vec![0, 1, 8], vec![0, 1, 99, 2], vec![0, 1], vec![]]);
    let (found, whole) = (statistics(&polygons(&positions, &faces)), statistics(&cube()));
    assert_eq!(Statistics { vertices: 8, bytes: whole.bytes, ..found }, whole);
    let nothing = statistics(&Mesh::default());
    assert_eq!(nothing, Statistics { orientable: true, ..Statistics::default() });
}

#[test]
fn moving_a_generated_surface_keeps_its_topology_until_its_joins_change() {
    let mut mesh = Mesh { joins: Joins::Listed(Shared::default()), ..torus(6, 6) };
    let mut analyzer = Analyzer::default();
    let before = analyzer.analyze(&mesh);
    let after = analyzer.analyze(&mesh.transformed(DMat4::from_scale(DVec3::splat(2.0))));
    assert!(Arc::ptr_eq(&before.topology, &after.topology));
    assert_near(after.statistics.area, 4.0 * before.statistics.area, 1e-9);
    mesh.joins = Joins::Listed(Shared::new((0..6).map(|row| [6 * row + 5, 6 * row]).collect()));
    assert_eq!((before.statistics.euler, analyzer.analyze(&mesh).statistics.euler), (1, 0));
}
