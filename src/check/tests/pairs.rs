use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DMat4, DVec3, I64Vec3, dvec3};

use crate::check::bad_pairs;
use crate::check::intersections::first_bad_pairs;
use crate::check::predicates::is_bad_pair;
use crate::mesh::tests::shapes::*;
use crate::mesh::welded_triangles::Triangle;
use crate::mesh::{Analysis, Joins, Mesh, merge};

/// The planes `n·x = d` that bound a triangle: its own, and one through each side, facing in.
fn planes([a, b, c]: [I64Vec3; 3]) -> [(I64Vec3, i64); 4] {
    let normal = (b - a).cross(c - a);
    let inward = |from: I64Vec3, to: I64Vec3| (normal.cross(to - from), from);
    [(normal, a), inward(a, b), inward(b, c), inward(c, a)].map(|(n, on)| (n, n.dot(on)))
}

/// The definition, in integers. What two triangles share is a convex polytope, and each of its
/// vertices lies on three of their planes. All must be common corners, and at most two.
fn is_bad_by_definition(first: [I64Vec3; 3], second: [I64Vec3; 3]) -> bool {
    let common: Vec<_> = first.iter().filter(|corner| second.contains(corner)).collect();
    let all = [planes(first), planes(second)].concat();
    let mut triples = (0..8).flat_map(|i| (0..i).flat_map(move |j| (0..j).map(move |k| [i, j, k])));
    common.len() == 3
        || triples.any(|triple| {
            let [(a, p), (b, q), (c, r)] = triple.map(|plane| all[plane]);
            let determinant = a.dot(b.cross(c));
            let top = (b.cross(c) * p + c.cross(a) * q + a.cross(b) * r) * determinant.signum();
            let bottom = determinant.abs();
            let is_within = |(index, &(n, d)): (usize, &(I64Vec3, i64))| match index % 4 {
                0 => n.dot(top) == d * bottom,
                _ => n.dot(top) >= d * bottom,
            };
            bottom != 0
                && all.iter().enumerate().all(is_within)
                && !common.iter().any(|&&corner| corner * bottom == top)
        })
}

#[test]
fn the_pair_test_agrees_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut verdicts = [0, 0];
    for round in 0..40_000 {
        let reach = [[1, 1, 1], [2, 2, 1], [3, 3, 0], [4, 4, 4]][round % 4];
        // The shear tilts flat cases out of the axes' planes.
        let shear = (round / 4 % 3) as i64;
        let mut corner = |()| {
            let at = I64Vec3::from(reach.map(|most| random.i64(0..=most)));
            at.with_z(at.z + shear * (at.x - at.y))
        };
        let pair = [[(); 3].map(&mut corner), [(); 3].map(&mut corner)];
        let [first, second] = pair.map(|corners| Triangle(corners.map(|c| c.as_dvec3() + 5e6)));
        if first.has_area() && second.has_area() {
            let is_bad = is_bad_by_definition(pair[0], pair[1]);
            assert_eq!(is_bad_pair(&first, &second), is_bad, "{pair:?}");
            verdicts[usize::from(is_bad)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 5000), "{verdicts:?}");
}

fn assert_agrees_with_all_pairs(mesh: &Mesh) {
    let analysis = Analysis::of(mesh);
    let all = (0..analysis.triangles.len()).map(|t| (t as u32, analysis.geometry().triangle(t)));
    let all: Vec<_> = all.filter(|(_, triangle)| triangle.has_area()).collect();
    let mut wanted = Vec::new();
    for (place, (a, first)) in all.iter().enumerate() {
        let bad = all[place + 1..].iter().filter(|(_, second)| is_bad_pair(first, second));
        wanted.extend(bad.map(|&(b, _)| [*a, b]));
    }
    assert_eq!(bad_pairs(&analysis), wanted);
}

#[test]
fn the_search_agrees_with_trying_all_pairs() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..60 {
        assert_agrees_with_all_pairs(&tangle(&mut random, 2 * round, 3 + round % 2));
    }
    for roughness in [0.0, 0.05, 0.2, 1.0] {
        for (mesh, flatness) in [(sphere(8, 40), 1.0), (torus(30, 20), 1.0), (sphere(12, 12), 0.0)]
        {
            let shaken = |position: DVec3| {
                let shake = dvec3(
                    (99.0 * position.y).sin(),
                    (77.0 * position.z).sin(),
                    (88.0 * position.x).sin(),
                );
                (position + roughness * shake) * dvec3(1.0, flatness, 1.0)
            };
            let positions: Vec<_> = positions_of(&mesh).into_iter().map(shaken).collect();
            assert_agrees_with_all_pairs(&polygons(&positions, &faces_of(&mesh)));
        }
    }
}

#[test]
fn bundles_of_thin_triangles_hide_no_pair() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..8 {
        let cone = surface(3, 150, on_sphere);
        let can = surface(2, 150, |row, column| on_sphere(0.5, column).with_y(row));
        let tilt =
            DMat4::from_rotation_x(f64::from(round)) * DMat4::from_rotation_z(f64::from(round / 2));
        let mesh = merge(&[cone, can])
            .transformed(DMat4::from_translation(DVec3::splat(5e6 * f64::from(round % 2))) * tilt);
        let mut positions = positions_of(&mesh);
        for _ in 0..round {
            positions[random.usize(..750)] += 0.3 * dvec3(random.f64(), random.f64(), random.f64());
        }
        assert_agrees_with_all_pairs(&polygons(&positions, &faces_of(&mesh)));
        assert_agrees_with_all_pairs(&mesh);
    }
}

#[test]
fn a_corner_on_a_side_is_found_where_single_precision_rounds_it_off() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut positions = Vec::new();
    for round in 0..400 {
        let mut whole = |bits: u32| {
            DVec3::from([(); 3].map(|()| random.i64(..) >> (63 - bits)).map(|it| it as f64))
        };
        let (middle, along, across) = (whole(40), whole(12 + round % 20), whole(12 + round % 20));
        positions.extend([middle - along, middle + along, middle + across]);
        positions.extend([middle, middle - across + along, middle - across - along]);
    }
    let faces: Vec<_> = (0..800).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]).collect();
    let wanted: Vec<_> = (0..400).map(|pair| [2 * pair, 2 * pair + 1]).collect();
    // Joined by position, the corners of the smallest would be one point.
    let mesh = Mesh { joins: Joins::Listed(Arc::default()), ..polygons(&positions, &faces) };
    assert_eq!(bad_pairs(&Analysis::of(&mesh)), wanted);
}

#[test]
fn triangles_with_no_area_make_no_pair() {
    let line = polygons(&[DVec3::ZERO, DVec3::X, 2.0 * DVec3::X], &[[0, 1, 2]; 2]);
    for mesh in [line, Mesh::default()] {
        assert!(bad_pairs(&Analysis::of(&mesh)).is_empty());
    }
}

fn fan(count: u32, laps: f64) -> Mesh {
    let on_rim = |k| {
        let angle = laps * TAU * f64::from(k) / f64::from(count);
        dvec3(angle.cos(), angle.sin(), 0.0)
    };
    let positions: Vec<_> = (0..count).map(on_rim).chain([DVec3::ZERO]).collect();
    polygons(&positions, &Vec::from_iter((0..count).map(|k| [count, k, (k + 1) % count])))
}

#[test]
fn a_fan_is_valid_unless_it_goes_round_twice() {
    assert!(bad_pairs(&Analysis::of(&fan(20_000, 1.0))).is_empty());
    for count in [5, 7, 101] {
        assert_eq!(bad_pairs(&Analysis::of(&fan(count, 2.0))).len(), count as usize);
    }
}

/// Triangles on one tilted edge, each facing one of `facings` ways, and some strays at its end.
fn book(random: &mut fastrand::Rng, pages: u32, facings: i32) -> Mesh {
    let mut whole = |reach: i32| f64::from(random.i32(-reach..=reach));
    let spine = dvec3(1.0, 2.0, 3.0);
    let tips = (0..pages).map(|_| dvec3(whole(facings), whole(facings), 0.0) + whole(3) * spine);
    let mut positions: Vec<_> = tips.collect();
    let ends = [0, 1].map(|end| end * pages / 2);
    (positions[ends[0] as usize], positions[ends[1] as usize]) = (DVec3::ZERO, spine);
    let mut faces: Vec<_> = (0..pages).map(|tip| [ends[0], ends[1], tip]).collect();
    faces.extend((0..9).map(|_| [ends[1], random.u32(..pages), random.u32(..pages)]));
    faces.iter_mut().for_each(|face| random.shuffle(face));
    polygons(&positions, &faces)
}

#[test]
fn many_triangles_on_one_edge_hide_no_pair() {
    let mut random = fastrand::Rng::with_seed(12);
    for facings in [2, 9, 40, 1000] {
        assert_agrees_with_all_pairs(&book(&mut random, 400, facings));
    }
    let pile = polygons(&[DVec3::ZERO, DVec3::X, DVec3::Y], &vec![[0, 1, 2]; 300]);
    assert_agrees_with_all_pairs(&pile);
}

#[test]
fn a_search_that_is_cut_short_finds_the_same_pairs_on_any_threads() {
    let pile = polygons(&[DVec3::ZERO, DVec3::X, DVec3::Y], &vec![[0, 1, 2]; 20_000]);
    let twice = merge(&[torus(70, 70), torus(71, 71)]);
    for mesh in [pile, twice] {
        let analysis = Analysis::of(&mesh);
        let [one, many] =
            [1, 4].map(|threads| with_threads(threads, || first_bad_pairs(&analysis, 1000)));
        assert_eq!((one.len(), &one), (1000, &many));
    }
}
