use std::f64::consts::TAU;

use glam::{DMat4, DVec3, Vec2, dvec3};

use super::*;
use crate::mesh::tests::shapes::*;
use crate::mesh::tree::SurfaceTree;
use crate::mesh::{Attribute, Faces, Shared, Weighting, summed_normals, triangulate};

type Shape = fn(u32, u32) -> Mesh;

const SHAPES: [Shape; 5] = [sphere, torus, vase, grid, disc];

fn vase(rows: u32, columns: u32) -> Mesh {
    let mesh = surface(rows, columns, |row, column| {
        let (y, (sin, cos)) = (10.0 * (1.0 - row), (TAU * column).sin_cos());
        dvec3((y.cos() + 2.0) * sin, y, (y.cos() + 2.0) * cos)
    });
    with_normals(mesh, |p| (p.with_y(0.0).normalize() + DVec3::Y * p.y.sin()).normalize())
}

fn grid(rows: u32, columns: u32) -> Mesh {
    let mesh = surface(rows, columns, |row, column| dvec3(column - 0.5, 0.5 - row, 0.0));
    with_normals(mesh, |_| DVec3::Z)
}

fn disc(rows: u32, columns: u32) -> Mesh {
    surface(rows, columns.max(7), |row, column| row * on_sphere(0.5, column))
}

/// No turn or mirror leaves it the same.
fn hook() -> Mesh {
    surface(20, 20, |row, column| {
        dvec3(1.0 + 2.0 * column, 4.0 * row, row * row + 3.0 * row * column * column)
    })
}

/// An icosahedron with each triangle cut in four `levels` times, and no vertex shared.
fn icosphere(levels: u32) -> Mesh {
    let ring = |k: u32| {
        let row = if k.is_multiple_of(2) { 0.3524 } else { 0.6476 };
        on_sphere(row, f64::from(k % 10) / 10.0 + 0.03)
    };
    let around = |k| match k % 2 {
        0 => [[ring(k), ring(k + 1), ring(k + 2)], [DVec3::Y, ring(k), ring(k + 2)]],
        _ => [[ring(k), ring(k + 2), ring(k + 1)], [-DVec3::Y, ring(k + 2), ring(k)]],
    };
    let mut triangles: Vec<_> = (0..10).flat_map(around).collect();
    for _ in 0..levels {
        let cut = |&[a, b, c]: &[DVec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(DVec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        triangles = triangles.iter().flat_map(cut).collect();
    }
    let faces: Vec<_> =
        (0..triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
    let mut mesh = with_normals(polygons(triangles.as_flattened(), &faces), |position| position);
    let uv = |p: &DVec3| {
        let u = (p.x.atan2(p.z) / TAU).rem_euclid(1.0);
        glam::dvec2(u, 0.5 + 2.0 * p.y.asin() / TAU).as_vec2()
    };
    mesh.uvs =
        Some(Attribute::by_vertex(Shared::new(triangles.as_flattened().iter().map(uv).collect())));
    mesh
}

fn with_flat_normals(mut mesh: Mesh) -> Mesh {
    let normal = |face| {
        let [a, b, c] = [0, 1, 2].map(|k| mesh.positions.get(mesh.faces.get(face)[k]));
        (b - a).cross(c - a).normalize_or_zero().as_vec3()
    };
    let values = Shared::new((0..mesh.faces.len()).map(normal).collect());
    let corners =
        (0..mesh.faces.len()).flat_map(|face| mesh.faces.span(face).map(move |_| face as u32));
    mesh.normals = Some(Attribute { values, corners: Some(Shared::new(corners.collect())) });
    mesh
}

fn with_summed_normals(mut mesh: Mesh) -> Mesh {
    let normals = summed_normals(&mesh, &triangulate(&mesh), Weighting::Area);
    mesh.normals = Some(Attribute::by_vertex(normals.into()));
    mesh
}

fn with_uvs(mut mesh: Mesh, change: impl Fn(Vec2) -> Vec2) -> Mesh {
    let uvs = mesh.uvs.as_mut().unwrap();
    uvs.values = Shared::new(uvs.values.iter().copied().map(change).collect());
    mesh
}

fn moved(mesh: &Mesh, change: impl Fn(DVec3) -> DVec3) -> Mesh {
    let positions: Vec<_> = positions_of(mesh).into_iter().map(change).collect();
    polygons(&positions, &faces_of(mesh))
}

fn first_half(mut mesh: Mesh) -> Mesh {
    mesh.faces = Faces::triangles(mesh.faces.corners[..mesh.faces.len() / 2 * 3].to_vec().into());
    mesh
}

fn within(mine: &Mesh, reference: &Mesh, tolerance: Option<f64>) -> Comparison {
    let target = Target::new(&Analysis::of(reference)).unwrap();
    let family = Family { parameters: Vec::new(), build: &|_| None };
    compare(&Analysis::of(mine), &target, &family, &[], tolerance)
}

fn against(mine: &Mesh, reference: &Mesh) -> Comparison {
    within(mine, reference, None)
}

#[track_caller]
fn assert_passes(mine: &Mesh, reference: &Mesh) {
    let messages: Vec<_> =
        against(mine, reference).findings.into_iter().map(|finding| finding.message).collect();
    let (own, theirs) = (mine.provenance.grid, reference.provenance.grid);
    assert!(messages.is_empty(), "{own:?} against {theirs:?}: {messages:?}");
}

/// The only finding has this code, and of the words for causes it uses exactly these.
#[track_caller]
fn assert_finds(mine: &Mesh, reference: &Mesh, code: Code, causes: &[&str]) {
    let of_shape =
        ["scaled", "moved", "is mirrored", "Z up", "along X", "half", "part missing", "too few"];
    let of_uvs = ["v flipped", "u mirrored", "u and v swapped", "u shifted", "They run"];
    let known = of_shape.into_iter().chain(of_uvs).chain(["inward", "mixed up"]);
    let findings = against(mine, reference).findings;
    let [Finding { code: found, message, .. }] = &findings[..] else {
        let (grid, count) = (mine.provenance.grid, findings.len());
        panic!("{grid:?} should have {causes:?}, but has {count} findings");
    };
    let named: Vec<_> = known.filter(|cause| message.contains(cause)).collect();
    assert_eq!((*found, &named[..]), (code, causes), "{message}");
}

#[test]
fn any_correct_tessellation_passes_either_way_round() {
    for shape in SHAPES {
        for reference in [shape(19, 37), shape(40, 40), shape(11, 13)] {
            for (rows, columns) in [(5, 9), (9, 5), (8, 8), (6, 7), (14, 14), (19, 37), (50, 50)] {
                let mine = shape(rows, columns);
                assert_passes(&mine, &reference);
                assert_passes(&reference, &mine);
                assert_passes(&with_flat_normals(mine.clone()), &reference);
                assert_passes(&with_summed_normals(mine), &reference);
            }
        }
    }
    for levels in 0..4 {
        assert_passes(&icosphere(levels), &sphere(19, 37));
        assert_passes(&sphere(19, 37), &Mesh { uvs: None, ..icosphere(levels) });
    }
    assert_passes(&grid(2, 2), &grid(3, 3));
    assert_passes(&renumbered(&cube(), &mut fastrand::Rng::with_seed(1)), &cube());
    assert_passes(&with_flat_normals(cube()), &with_flat_normals(cube()));
}

#[test]
fn a_wrong_size_or_place_fails_and_is_named() {
    let pairs = SHAPES.iter().flat_map(|shape| {
        [(50, 1.1), (50, 0.9), (8, 2.0), (8, 0.5)]
            .map(|(side, scale)| (shape(side, side), scale, shape(19, 37)))
    });
    for (mine, scale, reference) in
        pairs.chain([(cube(), 1.1, cube()), (cube(), 0.9, cube()), (grid(2, 2), 1.1, grid(3, 3))])
    {
        let finds = |mine: Mesh, causes| {
            assert_finds(&mine, &reference, Code::DiffersFromReference, causes)
        };
        finds(moved(&mine, |p| p * scale), &["scaled"]);
        finds(moved(&mine, |p| p + dvec3(0.0, 3.0, 1.0)), &["moved"]);
        finds(moved(&mine, |p| p * scale + 500.0), &["scaled", "moved"]);
    }
}

#[test]
fn each_simple_cause_is_named_alone() {
    let z_up = |p: DVec3| dvec3(p.x, -p.z, p.y);
    let short_of_a_turn = surface(8, 7, |row, column| on_sphere(row, column * 6.0 / 7.0));
    let cases: [(Mesh, Mesh, &[&str]); 13] = [
        (moved(&vase(8, 8), z_up), vase(40, 40), &["Z up"]),
        (moved(&torus(20, 20), |p| dvec3(p.x, p.z, p.y)), torus(40, 40), &["Z up"]),
        (moved(&vase(30, 30), |p| dvec3(p.y, p.z, p.x)), vase(40, 40), &["along X"]),
        (moved(&vase(30, 30), |p| z_up(p) * 0.1), vase(40, 40), &["scaled", "Z up"]),
        (moved(&hook(), |p| p * dvec3(-1.0, 1.0, 1.0)), hook(), &["is mirrored"]),
        (moved(&hook(), |p| dvec3(p.x, p.z, p.y) + 1.0), hook(), &["moved", "is mirrored", "Z up"]),
        (moved(&sphere(30, 30), |p| p * dvec3(1.0, 2.0, 1.0)), sphere(19, 37), &["scaled"]),
        (first_half(sphere(50, 50)), sphere(19, 37), &["half"]),
        (first_half(sphere(5, 9)), sphere(19, 37), &["half"]),
        (first_half(grid(3, 3)), grid(3, 3), &["half"]),
        (moved(&first_half(sphere(21, 21)), |p| p * 3.0), sphere(19, 37), &["scaled", "half"]),
        (short_of_a_turn, sphere(19, 37), &["too few"]),
        (torus(20, 20), sphere(19, 37), &[]),
    ];
    for (mine, reference, causes) in cases {
        assert_finds(&mine, &reference, Code::DiffersFromReference, causes);
    }
    let dented = moved(&sphere(50, 50), |p| if p.distance(DVec3::X) < 0.1 { 0.7 * p } else { p });
    for (mine, reference) in
        [(dented, sphere(19, 37)), (cube(), sphere(19, 37)), (sphere(19, 37), cube())]
    {
        assert_finds(&mine, &reference, Code::DiffersFromReference, &[]);
    }
}

#[test]
fn the_fix_and_the_first_vertex_are_spelled_out() {
    let comparison = against(&moved(&vase(11, 9), |p| dvec3(p.x, -p.z, p.y) * 2.0), &vase(11, 9));
    let message = &comparison.findings[0].message;
    let fix = "divide each position by 2, then write each position (x, y, z) as (x, z, -y).";
    assert!(message.contains(fix), "{message}");

    let bumped = moved(&grid(3, 3), |p| if p == 0.5 * DVec3::X { p + DVec3::Z } else { p });
    let findings = against(&bumped, &grid(3, 3)).findings;
    let ending = "vertex 5 (row 1, column 2): yours is (0.5, 0, 1), expected (0.5, 0, 0).";
    assert!(findings[0].message.ends_with(ending));
}

#[test]
fn a_given_tolerance_allows_nothing_for_coarseness() {
    let [coarse, fine] = [sphere(8, 8), sphere(19, 37)];
    assert!(within(&coarse, &fine, Some(0.01)).findings[0].message.contains("0.035 is allowed"));
    assert!(within(&coarse, &fine, Some(0.05)).findings.is_empty());
}

#[test]
fn the_largest_distance_is_that_of_a_search_from_every_vertex() {
    let mut random = fastrand::Rng::with_seed(4);
    let farthest = |from: &Mesh, to: &Mesh| {
        let tree = SurfaceTree::new(to, &triangulate(to));
        from.positions.iter().map(|p| tree.nearest(p).unwrap().distance).fold(0.0, f64::max)
    };
    for _ in 0..8 {
        let (scale, shift) = (0.05 + 3.0 * random.f64(), DVec3::splat(9.0 * random.f64().powi(3)));
        let (mine, reference) = (moved(&sphere(40, 40), |p| p * scale + shift), torus(30, 30));
        let found = with_threads(1, || against(&mine, &reference));
        let expected = farthest(&mine, &reference).max(farthest(&reference, &mine));
        assert_near(found.max_distance, expected, 1e-9);
        assert_eq!(found.findings, with_threads(3, || against(&mine, &reference)).findings);
    }
}

#[test]
fn wrong_uvs_are_named() {
    type Change = fn(Vec2) -> Vec2;
    let changes: [(Change, &[&str]); 6] = [
        (|uv| uv.with_y(1.0 - uv.y), &["v flipped"]),
        (|uv| uv.with_x(1.0 - uv.x), &["u mirrored"]),
        (|uv| Vec2::new(uv.y, uv.x), &["u and v swapped"]),
        (|uv| 1.0 - uv, &["v flipped", "u mirrored"]),
        (|uv| uv * 0.8, &["They run"]),
        (|uv| uv * uv * Vec2::new(1.0, 0.5), &[]),
    ];
    for (change, causes) in changes {
        for shape in SHAPES {
            for side in [8, 19, 50] {
                let mine = with_uvs(shape(side, side), change);
                assert_finds(&mine, &shape(19, 19), Code::UvsDiffer, causes);
            }
        }
    }
    assert_finds(&with_uvs(grid(2, 2), changes[0].0), &grid(3, 3), Code::UvsDiffer, &["v flipped"]);
    let turned = sphere(20, 20).transformed(DMat4::from_rotation_y(TAU / 4.0));
    assert_finds(&turned, &sphere(19, 37), Code::UvsTurned, &[]);

    let textured = textured_cube();
    assert_passes(&textured, &textured);
    let flipped = with_uvs(textured.clone(), changes[0].0);
    assert_finds(&flipped, &textured, Code::UvsDiffer, &["v flipped"]);
}

#[test]
fn wrong_normals_are_named() {
    let reference = sphere(19, 37);
    let finds = |mine: Mesh, causes| assert_finds(&mine, &reference, Code::NormalsDiffer, causes);
    for side in [8, 50] {
        finds(with_normals(sphere(side, side), |p| -p), &["inward"]);
        finds(with_normals(sphere(side, side), |p| dvec3(p.x, p.z, p.y)), &["mixed up"]);
    }
    finds(with_normals(sphere(50, 50), |p| p + 0.6 * DVec3::X), &[]);
    finds(with_normals(sphere(19, 37), |p| if p.x > 0.999 { DVec3::Y } else { p }), &[]);
    let cylindrical = with_normals(vase(30, 30), |p| p.with_y(0.0));
    assert_finds(&cylindrical, &vase(40, 40), Code::NormalsDiffer, &[]);
}

#[test]
fn any_mesh_agrees_with_itself_and_none_gives_nan() {
    let mut random = fastrand::Rng::with_seed(5);
    for scale in [1.0, 1e-200, 1e200].repeat(30) {
        let [a, b] = [(); 2].map(|()| with_summed_normals(tangle(&mut random, 12, 4)));
        assert_passes(&a, &a);
        let comparison = against(&moved(&a, |p| p * scale), &b);
        assert!(comparison.max_distance.is_finite());
        assert!(comparison.findings.iter().all(|finding| !finding.message.contains("NaN")));
    }
    let points = polygons(&[DVec3::X], &[[0; 3]; 0]);
    assert_eq!(against(&points, &cube()).findings.len(), 1);
}

#[test]
fn one_triangle_for_each_cell_is_not_the_shape() {
    for shape in [torus as Shape, vase] {
        let mut mesh = shape(40, 40);
        let halves = mesh.faces.corners.chunks(6).flat_map(|cell| cell[..3].to_vec());
        mesh.faces = Faces::triangles(halves.collect::<Vec<_>>().into());
        let findings = against(&mesh, &shape(40, 40)).findings;
        assert!(findings[0].message.contains("Each cell has only one triangle"), "{findings:?}");
    }
}

#[test]
fn degrees_in_place_of_radians_are_suspected() {
    let mesh = surface(20, 20, |row, column| on_sphere(row.to_degrees(), column.to_degrees()));
    let message = &against(&mesh, &sphere(40, 40)).findings[0].message;
    assert!(message.contains("radians"), "{message}");
}

#[test]
fn a_hole_between_the_vertices_is_found() {
    let whole = sphere(9, 9);
    let mut faces = faces_of(&whole);
    faces.drain(60..62);
    let holed = polygons(&positions_of(&whole), &faces);
    let findings = against(&holed, &whole).findings;
    assert!(findings[0].message.contains("has a hole at"), "{findings:?}");
    assert!(within(&holed, &whole, Some(0.01)).findings.is_empty());
}

#[test]
fn a_hairline_at_the_seam_is_no_hole() {
    for (rows, columns) in [(5, 7), (8, 8), (9, 17), (60, 60)] {
        let mesh = surface(rows, columns, |row, column| on_sphere(row, 0.9995 * column));
        for reference in [sphere(8, 8), sphere(50, 99)] {
            assert_passes(&polygons(&positions_of(&mesh), &faces_of(&mesh)), &reference);
        }
    }
}
