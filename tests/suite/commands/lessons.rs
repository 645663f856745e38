//! The numbers in the lessons' texts that are not live values.

use chalkmesh::document::catalogue;
use chalkmesh::keys::patch;
use chalkmesh::mesh::index_bits;
use chalkmesh::pipeline::{Pipeline, measure};
use chalkmesh::shape::Purpose;

use super::{Shell, assert_near};

/// The source and `--step` of the step whose words include these, so that rewording is noticed.
fn step_saying(words: &str) -> String {
    let of_lesson = |entry: &catalogue::Entry| {
        let says = |step: &chalkmesh::document::lesson::Step| {
            [&step.script.title, &step.script.text, &step.script.answer]
                .iter()
                .any(|text| text.contains(words))
        };
        let place = entry.document.lesson.as_ref()?.steps.iter().position(says)?;
        Some(format!("{} --step {}", entry.name, place + 1))
    };
    catalogue::entries()
        .iter()
        .find_map(of_lesson)
        .unwrap_or_else(|| panic!("no step says `{words}`"))
}

#[test]
fn the_square_has_the_indices_that_are_named() {
    assert_eq!(
        *Shell::new().exported(&step_saying("0→1→3, then 0→3→2"), &[]).faces.corners,
        [0, 1, 3, 0, 3, 2]
    );
}

#[test]
fn the_wrong_normal_matrix_is_at_most_36_9_degrees_off() {
    step_saying("36.9°");
    let changes = [
        patch("fault.normal-matrix", true),
        patch("view.color_by", "normal-error"),
        patch("grid.spacing", 1.0),
    ]
    .concat();
    let scene = catalogue::entry("bounce").unwrap().document.scene.with(&changes).unwrap();
    let snapshot = Pipeline::default().snapshot(&scene.into(), 0.8, Purpose::Measure);
    let [_, largest] = measure::measure(&snapshot, &mut Default::default()).normal_error.unwrap();
    assert_eq!(format!("{largest:.1}"), "36.9");
}

#[test]
fn each_half_of_the_strip_sphere_has_the_count_of_the_formula() {
    let step = step_saying("(90/s)");
    for spacing in [10, 15, 30] {
        assert_eq!(
            Shell::new().stats(&step, &[&format!("grid.spacing={spacing}")])["vertices"],
            2 * (90 / spacing) * (360 / spacing) * 4
        );
    }
}

#[test]
fn the_corners_that_a_fan_can_start_from_are_the_ones_that_are_named() {
    let shell = Shell::new();
    let fitting = |step: &str, corners: u32| -> Vec<u32> {
        let area = |settings: &[&str]| shell.stats(step, settings)["area"].as_f64().unwrap();
        let fits = |corner: &u32| {
            area(&["mesh.cut=fan", &format!("mesh.fan_corner={corner}")])
                < area(&["mesh.cut=proper"]) + 1e-9
        };
        (0..corners).filter(fits).collect()
    };
    assert_eq!(fitting(&step_saying("2 and 5"), 6), [2, 5]);
    assert_eq!(fitting("lesson-08-fans --step 5", 8), [0; 0]);
}

#[test]
fn sixteen_bits_hold_a_grid_of_256_by_256() {
    step_saying("65,535");
    assert_eq!([256 * 256, 257 * 257].map(index_bits), [16, 32]);
}

#[test]
fn the_vase_crosses_itself_below_a_radius_of_one() {
    let (shell, step) = (Shell::new(), step_saying("passes through itself"));
    assert!(
        shell.codes(&step, &["param.r=1.05"])[0].is_empty()
            && !shell.codes(&step, &["param.r=0.8"])[0].is_empty()
    );
}

#[test]
fn a_turn_about_y_takes_x_toward_minus_z() {
    step_saying("z = −d sin θ");
    let ball = Shell::new().stats(
        "sphere",
        &[
            "transform.order=scale-translate-rotate",
            "transform.position=5; 0; 0",
            "transform.rotation=0; 90; 0",
        ],
    );
    assert_near(&ball["bounds"][0][2], -6.0, 1e-6);
}

#[test]
fn one_collapse_takes_a_point_three_edges_and_two_triangles() {
    let (shell, step) = (Shell::new(), step_saying("1 − 3 + 2"));
    let [before, after] = [&[][..], &["simplify.keep=0.75"]].map(|it| shell.stats(&step, it));
    let lost = |key| before[key].as_u64().unwrap() - after[key].as_u64().unwrap();
    assert_eq!(["points", "edges", "faces"].map(lost), [1, 3, 2]);
}

#[test]
fn half_the_triangles_have_about_twice_the_error() {
    step_saying("About twice the error");
    let mean_error = |keep: f64| {
        let changes =
            [patch("grid.rows", 101.0), patch("grid.columns", 51.0), patch("simplify.keep", keep)];
        let torus = &catalogue::entry("torus").unwrap().document.scene;
        let scene = torus.with(&changes.concat()).unwrap();
        let snapshot = Pipeline::default().snapshot(&scene.into(), 0.0, Purpose::Measure);
        let errors = snapshot.bodies[0].geometry.shape_errors();
        errors.iter().sum::<f64>() / errors.len() as f64
    };
    assert!((1.7..2.3).contains(&(mean_error(0.04) / mean_error(0.08))));
}

#[test]
fn the_flat_strip_has_the_corners_that_are_named() {
    let mesh = Shell::new().exported(&step_saying("2→1→3"), &[]);
    assert_eq!(mesh.faces.corners[..6], [0, 1, 2, 2, 1, 3]);
}

#[test]
fn the_teapot_has_the_patches_and_the_points_that_are_named() {
    step_saying("there are 32, on 290 points");
    let teapot = super::splines::snapshot("teapot", &[], 0.0);
    assert_eq!(teapot.scene.objects[0].sources.parametric.patch_count(), 32);
    assert_eq!(teapot.bodies[0].geometry.net().unwrap().points.len(), 290);
}

#[test]
fn two_patches_have_one_normal_along_their_edge_only_without_the_crease() {
    let step = step_saying("There can still be a crease");
    let bend = |crease: &str| {
        let mesh = Shell::new().exported(&step, &[crease]);
        let normal = |vertex| {
            let corner = mesh.faces.corners.iter().position(|&it| it == vertex).unwrap();
            mesh.normals.as_ref().unwrap().at_corner(&mesh.faces, corner).unwrap()
        };
        (0..21)
            .map(|column| normal(420 + column).distance(normal(441 + column)))
            .fold(0.0, f32::max)
    };
    assert!(bend("param.crease=0") < 1e-4 && bend("param.crease=1") > 0.5);
}

#[test]
fn the_icosphere_beats_a_uv_sphere_of_the_same_count() {
    let (shell, step) = (Shell::new(), step_saying("The same count, side by side"));
    let (left, right) =
        (shell.stats(&step, &[]), shell.stats("sphere", &["grid.rows=18", "grid.columns=41"]));
    assert_eq!(left["triangles"], right["triangles"]);
    assert!(["volume", "min_angle"].iter().all(|key| left[key].as_f64() > right[key].as_f64()));
}

#[test]
fn twelve_points_of_an_icosphere_keep_five_neighbours() {
    let mesh = Shell::new().exported(&step_saying("The 12 first corners keep five"), &[]);
    let half_edges = chalkmesh::mesh::HalfEdges::of(&mesh, &chalkmesh::mesh::weld(&mesh)).unwrap();
    let points = 0..half_edges.point_count() as u32;
    assert_eq!(points.filter(|&point| half_edges.neighbours(point).count() == 5).count(), 12);
}

#[test]
fn a_level_of_subdivision_moves_the_points_about_a_quarter_as_far() {
    let (shell, step) = (Shell::new(), step_saying("a quarter as far"));
    let [a, b, c] = [2, 3, 4].map(|levels| {
        let found = shell.stats(&step, &[&format!("subdivide.levels={levels}")]);
        found["bounds"][1][1].as_f64().unwrap()
    });
    assert!(((b - c) / (a - b) - 0.25).abs() < 0.05);
}

#[test]
fn the_subdivided_cube_is_fuller_toward_its_corners() {
    let mesh = Shell::new().exported(&step_saying("a little fuller"), &["subdivide.levels=5"]);
    let toward = |axis: glam::DVec3| {
        mesh.positions.iter().map(|at| at.dot(axis.normalize())).fold(0.0, f64::max)
    };
    assert!(toward(glam::DVec3::ONE) > 1.02 * toward(glam::DVec3::X));
}

#[test]
#[ignore = "needs OpenGL"]
fn blinn_matches_phong_at_about_four_times_the_shininess() {
    let (shell, step) = (Shell::new(), step_saying("About four times as much"));
    let alone =
        |settings: &[&str]| shell.rendered(&step, &[&["view.split=false"], settings].concat());
    let phong = alone(&["light.shininess=10"]);
    let [twice, four_times, eight_times] = [20, 40, 80].map(|shininess| {
        super::changed(
            &phong,
            &alone(&["light.model=blinn", &format!("light.shininess={shininess}")]),
        )
    });
    assert!(2.0 * four_times < twice.min(eight_times), "{twice} {four_times} {eight_times}");
}

#[test]
fn a_mipmap_takes_a_third_more_memory() {
    step_saying("A third:");
    let picture = image::RgbaImage::new(256, 256);
    let texels = |level| chalkmesh::texture::level_size(&picture, level).element_product();
    assert_eq!((1..=8).map(texels).sum::<u32>(), texels(0) / 3);
}
