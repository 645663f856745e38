//! Pictures for slides, and the benchmarks.

use super::{Shell, gif_frames};

#[test]
#[ignore = "needs OpenGL"]
fn a_gif_is_one_loop_of_the_true_pictures() {
    let shell = Shell::new();
    shell.run("render bounce -o ball.gif --size 200x200 --frames 12", &[]);
    let frames = gif_frames(&shell.path("ball.gif"));
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.1).sum::<u16>()), (12, 170));
    let truth = shell.rendered(&format!("bounce --time {}", 1.7 * 7.0 / 12.0), &[]);
    let error: u64 =
        truth.iter().zip(frames[7].0.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    assert!(error < truth.len() as u64 && truth[(0, 0)] == frames[7].0[(0, 0)]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_background_can_be_see_through() {
    let picture = Shell::new().rendered("sphere", &["picture.transparent=true"]);
    assert_eq!((picture[(1, 1)][3], picture[(100, 100)][3]), (0, 255));
}

#[test]
fn pictures_past_a_limit_are_refused() {
    let shell = Shell::new();
    shell.assert_refused("render bounce -o a.gif --frames 1001", &[], "1000");
    shell.assert_refused("render bounce -o a.png --size 8193x10", &[], "8192");
    shell.assert_refused("render bounce -o a.png --frames 3", &[], ".gif");
}

#[test]
fn bench_times_a_job_that_fits_and_refuses_one_that_does_not() {
    let shell = Shell::new();
    let line: serde_json::Value =
        serde_json::from_str(&shell.run("bench sphere --job build --json", &[])).unwrap();
    assert!(
        line["job"] == "build" && line["triangles"] == 1224 && line["runs"].as_u64().unwrap() >= 5
    );
    shell.assert_refused("bench sphere --job read", &[], "mesh file");
}
