use glam::{DMat4, DVec3, dvec3};

use super::shapes::*;
use crate::mesh::tree::SurfaceTree;
use crate::mesh::*;

fn tree_of(mesh: &Mesh) -> SurfaceTree {
    SurfaceTree::new(mesh, &triangulate(mesh))
}

fn anywhere(random: &mut fastrand::Rng) -> DVec3 {
    dvec3(random.f64(), random.f64(), random.f64()) * 6.0 - 3.0
}

#[test]
fn the_nearest_point_of_a_cube_is_found_by_clamping() {
    let (tree, mut random) = (tree_of(&cube()), fastrand::Rng::with_seed(6));
    for _ in 0..300 {
        let point = anywhere(&mut random);
        let beyond = point.abs() - 1.0;
        let distance = beyond.max(DVec3::ZERO).length() - beyond.max_element().min(0.0);
        assert_near(tree.nearest(point).unwrap().distance, distance, 1e-12);
    }
}

#[test]
fn the_tree_agrees_with_trying_every_triangle() {
    let far = DVec3::splat(5e6);
    let mesh = torus(14, 12).transformed(DMat4::from_translation(far));
    let (tree, mut random) = (tree_of(&mesh), fastrand::Rng::with_seed(7));
    let alone = |face| tree_of(&polygons(&positions_of(&mesh), &[face]));
    let each: Vec<_> = faces_of(&mesh).into_iter().map(alone).collect();
    for _ in 0..100 {
        let (point, direction) = (far + anywhere(&mut random), anywhere(&mut random));
        let nearest = |tree: &SurfaceTree| tree.nearest(point).map(|hit| hit.distance);
        let cast = |tree: &SurfaceTree| tree.cast(point, direction).map(|hit| hit.distance);
        assert_eq!(nearest(&tree), each.iter().filter_map(nearest).reduce(f64::min));
        assert_eq!(cast(&tree), each.iter().filter_map(cast).reduce(f64::min));
    }
}

#[test]
fn no_ray_slips_out_of_a_sphere_through_a_vertex() {
    let mesh = sphere(13, 17);
    let tree = tree_of(&mesh);
    for position in positions_of(&mesh) {
        let hit = tree.cast(DVec3::ZERO, 2.0 * position).unwrap();
        assert_near(hit.distance, 0.5, 1e-9);
        assert!(hit.position.abs_diff_eq(position, 1e-9));
    }
    assert_eq!(tree_of(&Mesh::default()).nearest(DVec3::ZERO), None);
}
