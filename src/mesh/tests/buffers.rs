use std::sync::Arc;

use glam::{DMat4, DVec3, Vec3, dvec3};

use super::shapes::*;
use crate::mesh::*;

fn generated_sphere() -> Mesh {
    let mesh = sphere(9, 12);
    let positions = positions_of(&mesh).into_iter().map(|position| position.as_vec3());
    Mesh { positions: Positions::Single(Shared::new(positions.collect())), ..mesh }
}

fn cube_with_face_normals() -> Mesh {
    let normals = Attribute {
        values: vec![Vec3::NEG_Z, Vec3::Z, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_X, Vec3::X].into(),
        corners: Some(Shared::new((0..24).map(|corner| corner / 4).collect())),
    };
    Mesh { normals: Some(normals), ..cube() }
}

#[test]
fn normals_stay_square_to_a_squashed_or_mirrored_sphere() {
    for scale in [dvec3(0.5, 1.0, 0.5), dvec3(-2.0, 1.0, 3.0)] {
        let mesh = sphere(9, 12).transformed(DMat4::from_scale(scale));
        for (position, normal) in
            positions_of(&mesh).iter().zip(mesh.normals.as_ref().unwrap().values.iter())
        {
            assert!(normal.as_dvec3().abs_diff_eq((position / (scale * scale)).normalize(), 1e-6));
        }
        assert!(Analysis::of(&mesh).statistics.volume.unwrap() > 0.0);
    }
}

#[test]
fn a_zero_scale_leaves_unit_normals() {
    for scale in [DVec3::ZERO, DVec3::X, dvec3(1.0, 0.0, 1.0)] {
        let normals = sphere(5, 5).transformed(DMat4::from_scale(scale)).normals.unwrap();
        assert!(normals.values.iter().all(|normal| normal.is_normalized()));
    }
}

#[test]
fn single_precision_is_kept_while_it_keeps_the_shape() {
    let is_single =
        |matrix| matches!(generated_sphere().transformed(matrix).positions, Positions::Single(_));
    assert!(is_single(DMat4::from_translation(DVec3::splat(10.0))));
    assert!(!is_single(DMat4::from_translation(DVec3::splat(5e6))));
    assert!(!is_single(DMat4::from_scale(DVec3::splat(1e39))));
}

#[test]
fn summed_normals_approach_the_true_ones() {
    let mesh = renumbered(&torus(250, 250), &mut fastrand::Rng::with_seed(5));
    for weighting in [Weighting::Plain, Weighting::Area, Weighting::Angle] {
        let normals = summed_normals(&mesh, &triangulate(&mesh), weighting);
        for (position, normal) in positions_of(&mesh).into_iter().zip(normals) {
            let core = 2.0 * position.with_y(0.0).normalize();
            assert!(normal.as_dvec3().distance(2.0 * (position - core)) < 0.1);
        }
    }
}

#[test]
fn only_angle_weights_ignore_how_a_cube_is_cut() {
    let is_diagonal = |weighting| {
        let normals = summed_normals(&cube(), &triangulate(&cube()), weighting);
        normals.iter().all(|normal| normal.abs().abs_diff_eq(Vec3::ONE.normalize(), 1e-6))
    };
    assert!(is_diagonal(Weighting::Angle) && !is_diagonal(Weighting::Area));
}

#[test]
fn a_generated_mesh_is_drawn_from_its_own_buffers() {
    let mesh = generated_sphere();
    let buffers = draw_buffers(&mesh, &triangulate(&mesh));
    assert!(
        matches!(&mesh.positions, Positions::Single(own) if Arc::ptr_eq(own, &buffers.positions))
    );
    assert!(Arc::ptr_eq(&mesh.normals.unwrap().values, &buffers.normals));
    assert!(Arc::ptr_eq(&mesh.faces.corners, &buffers.triangles));
}

#[test]
fn corners_keep_their_normals_and_colours_through_a_mirror_and_a_merge() {
    let mut cube = cube_with_face_normals();
    cube.materials = vec![Material { name: "red".into(), color: [255, 0, 0, 255], texture: None }];
    cube.face_materials = Some(vec![NO_INDEX, 0, 0, NO_INDEX, NO_INDEX, NO_INDEX].into());
    let far = DMat4::from_translation(DVec3::splat(5e6));
    let mesh =
        merge(&[cube.transformed(DMat4::from_scale(dvec3(-1.0, 1.0, 1.0))), cube]).transformed(far);
    let triangles = triangulate(&mesh);
    let buffers = draw_buffers(&mesh, &triangles);
    assert_eq!(buffers.positions.len(), 48);
    assert_eq!(buffers.material_runs[1..4], [(6..18, 0), (18..42, NO_INDEX), (42..54, 1)]);
    for (triangle, drawn) in buffers.triangles.as_chunks::<3>().0.iter().enumerate() {
        let [a, b, c] = drawn.map(|vertex| buffers.positions[vertex as usize]);
        let is_red = matches!(triangles.face(triangle) % 6, 1 | 2);
        for (vertex, authored) in drawn.map(|v| v as usize).into_iter().zip(triangles.get(triangle))
        {
            assert_eq!(buffers.normals[vertex], (b - a).cross(c - a).normalize());
            assert_eq!(buffers.colors.as_ref().unwrap()[vertex][1] == 0, is_red);
            assert_eq!(buffers.source_vertex.as_ref().unwrap()[vertex], authored);
            assert_eq!(
                buffers.origin + buffers.positions[vertex].as_dvec3(),
                mesh.positions.get(authored)
            );
        }
    }
}

#[test]
fn nothing_that_is_not_finite_is_drawn() {
    let mesh = polygons(&[DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::NAN], &[[0, 1, 2], [0, 1, 3]]);
    let mesh = with_normals(mesh, |position| position * f64::INFINITY);
    let buffers = draw_buffers(&mesh, &triangulate(&mesh));
    assert!(buffers.positions.iter().all(|position| position.is_finite()));
    assert_eq!(buffers.normals[..], [Vec3::Z, Vec3::Z, Vec3::Z, Vec3::Y]);
}

#[test]
fn a_stray_index_does_not_land_in_the_next_object() {
    let broken = polygons(&[DVec3::ZERO, DVec3::X, DVec3::Y], &[[0, 1, 3]]);
    assert_eq!(triangulate(&merge(&[broken, cube()])).len(), 12);
}

#[test]
fn a_cube_has_twelve_sides_and_six_diagonals() {
    let (mesh, triangles) = (cube(), triangulate(&cube()));
    let lines =
        polygon_sides(&mesh, &triangles, &draw_buffers(&mesh, &triangles), |_| true).unwrap();
    assert_eq!(lines.map(|pairs| pairs.len() / 2), [12, 6]);
    assert_eq!(edge_pairs(&triangles.indices, 8).len() / 2, 18);
    assert_eq!([1 << 16, (1 << 16) + 1].map(index_bits), [16, 32]);
}
