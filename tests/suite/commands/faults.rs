//! Each fault really makes its mistake, and the checks find it by looking.

use chalkmesh::scene::faults::Fault;
use strum::IntoEnumIterator;

use super::pictures::bare;
use super::{Shell, changed};

#[test]
fn the_checks_find_the_faults_that_are_in_the_mesh() {
    let shell = Shell::new();
    for (shape, fault, code) in [
        ("sphere", "winding", "inside-out"),
        ("cube", "winding", "inside-out"),
        ("sphere", "seam", "uv-seam"),
        ("strip-sphere", "seam", "uv-seam"),
        ("sphere", "pole-triangles", "degenerate-triangles"),
        ("sphere", "off-by-one", "index-out-of-range"),
        ("cube", "off-by-one", "index-out-of-range"),
        ("sphere", "stride", "intersecting-triangles"),
        ("sphere", "integer-positions", "degenerate-triangles"),
        ("sphere", "inward-normals", "normals-oppose-winding"),
        ("strip-sphere", "strip-parity", "flipped-winding"),
        ("strip-sphere", "strip-joined", "flipped-winding"),
    ] {
        let has_it = |settings: &[&str]| {
            shell.codes(shape, settings).concat().iter().any(|found| found == code)
        };
        assert!(has_it(&[&format!("fault.{fault}=true")]), "{fault} on {shape}");
        assert!(!has_it(&[]), "{code} on a sound {shape}");
    }
}

#[test]
fn some_faults_hide_at_some_sizes() {
    let shell = Shell::new();
    let fails = |settings| !shell.codes("grid", settings)[0].is_empty();
    assert!(!fails(&["fault.stride=true", "grid.rows=20", "grid.columns=20"]));
    assert!(!fails(&["fault.u16-overflow=true", "grid.rows=256", "grid.columns=256"]));
    for shape in ["grid", "sphere", "torus"] {
        for size in [["grid.rows=257", "grid.columns=256"], ["grid.rows=257", "grid.columns=257"]] {
            let settings = [&size[..], &["fault.u16-overflow=true"]].concat();
            assert!(!shell.codes(shape, &settings)[0].is_empty(), "{shape} {size:?}");
        }
    }
}

#[test]
fn joined_strips_have_two_more_triangles() {
    let shell = Shell::new();
    let triangles = |settings| shell.stats("strip-sphere", settings)["triangles"].as_u64().unwrap();
    assert_eq!(triangles(&["fault.strip-joined=true"]), triangles(&[]) + 2);
}

#[test]
fn stale_normals_are_those_of_time_zero() {
    let shell = Shell::new();
    let (stale, first) = (
        shell.exported("revolution --time 2", &["fault.stale-normals=true"]),
        shell.exported("revolution", &[]),
    );
    assert!(chalkmesh::output::largest_difference(&stale, &first) > 1.0);
    assert_eq!(stale.normals.unwrap().values, first.normals.unwrap().values);
}

#[test]
#[ignore = "needs OpenGL"]
fn every_faults_example_shows_it_on_both_paths() {
    let shell = Shell::new();
    for fault in Fault::iter() {
        let story = fault.story();
        let draw = |path, on| {
            let switch = format!("{}={on}", story.setting.key);
            bare(
                &shell,
                "sphere --time 2.5",
                &[&["camera.yaw=30", "camera.pitch=20"], story.example, &[path, &switch]].concat(),
            )
        };
        let wrong = draw("view.evaluate=cpu", true);

        assert!(changed(&wrong, &draw("view.evaluate=cpu", false)) > 0.003, "{fault:?}");
        assert!(changed(&wrong, &draw("view.evaluate=gpu", true)) < 0.02, "{fault:?}");
    }
}
