//! Right and wrong meshes as students generate them, and the advice that the wrong ones get.

mod advice;
mod conventions;
mod generators;
mod work;

use std::f64::consts::{PI, TAU};

use glam::{DVec3, dvec2, dvec3};

use super::Shell;
use work::Work;

fn around(angle: f64, radius: f64, y: f64) -> DVec3 {
    dvec3(radius * angle.sin(), y, radius * angle.cos())
}

fn sphere(rows: usize, columns: usize, down: f64, round: f64) -> Work {
    Work::grid(rows, columns, |v, u| around(round * u, (down * v).sin(), (down * v).cos()))
}

fn ball() -> Work {
    sphere(13, 25, PI, TAU)
}

fn torus(ring: f64, tube: f64) -> Work {
    Work::grid(11, 22, |v, u| {
        around(TAU * u, ring + tube * (TAU * v).cos(), -tube * (TAU * v).sin())
    })
}

/// Each row is a radius and a height.
fn lathed(profile: &[(f64, f64)]) -> Work {
    Work::grid(profile.len(), 16, |v, u| {
        let (radius, y) = profile[(v * (profile.len() - 1) as f64).round() as usize];
        around(TAU * u, radius, y)
    })
}

fn z_up(position: DVec3) -> DVec3 {
    dvec3(position.x, -position.z, position.y)
}

#[test]
fn a_rounded_pi_passes() {
    for pi in [314.0 / 100.0, 31416.0 / 10000.0, 22.0 / 7.0, f64::from(PI as f32)] {
        for (rows, columns) in [(7, 9), (40, 60)] {
            sphere(rows, columns, pi, 2.0 * pi).passes("--against sphere --require closed");
        }
    }
}

#[test]
fn rounding_excuses_no_crossing_where_others_remain() {
    let crossings = |pi: f64| {
        let mut work = sphere(7, 9, PI, 2.0 * pi);
        let first = work.positions.len();
        work.positions.extend([dvec3(0.1, 0.1, 0.0), dvec3(0.3, 0.2, -3.0), dvec3(0.4, 0.3, -3.0)]);
        work.triangles.push([first, first + 1, first + 2]);
        let (_, said) = work.errors("");
        said.split(" pair")
            .next()
            .unwrap()
            .rsplit([' ', '.'])
            .next()
            .unwrap()
            .parse::<u32>()
            .expect(&said)
    };
    assert!(crossings(22.0 / 7.0) > crossings(PI));
}

#[test]
fn a_missing_row_or_column_fails_however_fine_the_mesh() {
    for steps in [14, 90] {
        let short = (steps - 1) as f64 / steps as f64;
        for options in ["--against sphere", "--against sphere --free size,place"] {
            sphere(steps, 21, PI * short, TAU).fails(options, "one row too few");
            sphere(13, steps, PI, TAU * short).fails(options, "one column too few");
        }
        sphere(steps, steps, PI, TAU).passes("--against sphere");
    }
}

#[test]
fn a_bipyramid_is_too_coarse_for_a_sphere() {
    sphere(3, 5, PI, TAU).fails("--against sphere", "too coarse");
    sphere(3, 5, PI, TAU).fails("--against sphere --free all", "too coarse");
    sphere(3, 65, PI, TAU).fails("--against sphere", "too coarse");
    sphere(3, 65, PI, TAU).fails("--against sphere --free all", "too coarse");
    sphere(3, 5, PI, TAU).passes("--against sphere --tolerance 0.2");
}

#[test]
fn an_open_surface_must_face_as_its_reference_does() {
    let mut tube = lathed(&[(1.0, 2.4), (1.0, 0.0)]);
    tube.normals = tube.positions.iter().map(|position| position.with_y(0.0)).collect();
    tube.clone().reversed().fails("--against cylinder", "Swap two indices");
    tube.clone().reversed().fails("--against cylinder --free all", "Swap two indices");
    tube.passes("--against cylinder");
    ball().reversed().fails("--against sphere", "inside out");
}

#[test]
fn a_texture_may_start_anywhere_on_a_sphere_but_not_be_mirrored() {
    let mut ball = ball();
    ball.uvs = Work::grid(13, 25, |v, u| dvec3(u, 1.0 - v, 0.0))
        .positions
        .iter()
        .map(|p| p.truncate())
        .collect();
    let turned = ball.moved(|p| glam::DQuat::from_rotation_y(2.0) * p);
    turned.passes("--against sphere");
    turned.clone().moved(z_up).passes("--against sphere");
    let uvs = turned.uvs.iter().map(|uv| dvec2(1.0 - uv.x, uv.y)).collect();
    let mirrored = Work { uvs, ..turned };
    mirrored.fails("--against sphere", "u mirrored");
    mirrored.passes("--against sphere --free uvs");
}

#[test]
fn only_what_is_free_may_differ() {
    let cone = lathed(&[(0.0, 2.0), (1.0, 0.0)]).moved(|p| z_up(p) * 3.0 + 5.0);
    cone.passes("--against cone --free size,place,axis");
    for free in ["size,place", "size,axis", "place,axis"] {
        cone.fails(&format!("--against cone --free {free}"), "");
    }
    cone.fails("--against cylinder --free all", "");
    ball().moved(|p| p * dvec3(1.0, 1.5, 1.0)).fails("--against sphere --free all", "");
    let half = Work::grid(2, 16, |v, u| around(PI * (u - 0.5), 1.0, 2.4 * (1.0 - v)));
    half.fails("--against cylinder --free all", "");
    ball().moved(|p| p * 4.0).passes("--against task.toml");
    ball().moved(|p| p * 4.0).fails("--against task.toml --free none", "scaled by 4");
    Shell::new().assert_refused("check sphere --free colour", &[], "proportions");
    Shell::new().assert_refused("check sphere", &["compare.require=colour"], "normals");
}

#[test]
fn caps_and_proportions_are_named_unless_they_are_free() {
    let can = lathed(&[(0.0, 2.4), (1.0, 2.4), (1.0, 0.0), (0.0, 0.0)]);
    can.fails("--against cylinder", "has caps");
    can.passes("--against cylinder --free caps");
    lathed(&[(1.0, 2.4), (1.0, 0.0)]).passes("--against cylinder");
    let mut holed = can;
    holed.triangles.remove(1);
    holed.fails("--against cylinder --free caps", "");

    torus(2.0, 0.3).fails("--against torus", "where the reference has 0.8");
    torus(2.0, 0.3).passes("--against torus --free proportions");
    torus(2.0, 0.8).passes("--against torus");
}

#[test]
fn what_is_required_must_be_there() {
    ball().fails("--require normals", "Normals are required");
    ball().fails("--require uvs", "UVs are required");
    ball().fails("--min-triangles 577", "has 576 triangles");
    lathed(&[(1.0, 1.0), (1.0, 0.0)]).fails("--require closed", "30 edges");
    Work { normals: ball().positions, ..ball() }
        .passes("--require normals,closed --min-triangles 576");
}

#[test]
fn a_mesh_that_draws_nothing_fails() {
    lathed(&[(0.0, 1.0), (0.0, 0.0)]).fails("", "No triangle has any area");
}

#[test]
fn uvs_that_are_left_out_are_noted_and_a_blank_buffer_is_none() {
    let shell = Shell::new();
    shell.write("work.obj", ball().obj());
    let is_noted = |options: &str| {
        shell.codes(&format!("work.obj {options}"), &[])[1].contains(&"missing-uvs".to_owned())
    };
    assert!(is_noted("--against sphere"));
    assert!(!is_noted("") && !is_noted("--against sphere --free uvs"));
    let uvs = vec![dvec2(0.0, 0.0); ball().positions.len()];
    Work { uvs, ..ball() }.fails("--require uvs", "the same one");
}

#[test]
fn an_ignored_error_hides_no_difference_from_the_reference() {
    let mut half = sphere(7, 25, PI / 2.0, TAU);
    half.triangles.extend(half.clone().reversed().triangles);
    half.fails("--against sphere", "two-sided");
    let (codes, _) = half.errors("--against sphere --ignore duplicate-triangles");
    assert_eq!(codes, ["differs-from-reference"]);
}

#[test]
fn the_marker_is_told_where_leaving_out_scores_better_than_trying() {
    let shell = Shell::new();
    shell.write("class/none.obj", ball().obj());
    shell.write("class/wrong.obj", ball().with_normals(|position| -position).obj());
    shell.write("class/package-lock.json", r#"{"1": [10, 20, 30, 40, 50, 60, 70, 80, 90]}"#);
    let outcome = shell.attempt("check class --against sphere", &[]);
    assert!(
        outcome.err.contains("1 mesh passes with no normals, while 1 fails"),
        "{}",
        outcome.err
    );
    let outcome = shell.attempt("check class --against sphere --require normals", &[]);
    assert!(
        !outcome.err.contains("alike") && outcome.out.contains("0 passed, 2 failed, 0 unreadable")
    );
}

#[test]
fn distances_are_coloured_from_the_reference_as_it_was_matched() {
    let shell = Shell::new();
    shell.write("work.obj", ball().moved(|p| 3.0 * p + DVec3::X).obj());
    let colors = |free: &str| {
        let settings = ["view.color_by=distance", "compare.against=sphere", free];
        let colors = shell.exported("work.obj", &settings).vertex_colors.unwrap();
        let reds = colors.iter().map(|color| f64::from(color[0]));
        reds.clone().fold(0.0, f64::max) / reds.fold(f64::INFINITY, f64::min)
    };
    assert!(colors("compare.free=size,place") < 1.2 && colors("compare.free=size") > 2.0);
}
