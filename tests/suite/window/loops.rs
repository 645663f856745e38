//! A loop's controls, its card and its replay.

use super::Window;

const FAN: &str = "mesh.script=positions.push(0, 0, 0, size, 0, 0);
for (let i = 1; i < rows; i++) {
  positions.push(size * Math.cos(i / 2), size * Math.sin(i / 2), 0);
  indices.push(0, i, i + 1);
}";

fn fan(more: &[&str]) -> Window {
    Window::open("grid", &[&[FAN, "param.size=1", "grid.rows=4"], more].concat())
}

#[test]
fn rows_and_sliders_work_a_loop() {
    let mut window = fan(&[]);
    window.enter("Rows value", "6");
    window.enter("Size value", "2");
    let statistics = window.statistics();
    assert_eq!((statistics.triangles, statistics.bounds.unwrap()[1][0]), (5, 2.0));
}

#[test]
fn the_build_tab_replays_the_pushes_at_their_lines() {
    let mut window = fan(&["build.progress=0"]);
    window.click("Build");
    assert!(window.shows("The editor marks the line"));
    window.click("Close the editor");
    let steps = [
        "0);  vertex 0",
        "0);  vertex 1",
        "2), 0);  vertex 2",
        "i + 1);  triangle 0 1 2",
        "2), 0);  vertex 3",
    ];
    for step in steps {
        window.click("Add one");
        let (code, part) = step.split_once("  ").unwrap();
        assert!(window.shows(&format!("{code}  {}", part.replace(' ', "\u{a0}"))), "{step}");
    }
    assert!(window.shows("4 of 5 vertices") && window.shows("1 of 3 triangles"));
}

#[test]
fn a_card_names_the_line() {
    assert!(fan(&["select.vertex=2"]).shows("From line 3"));
    assert!(fan(&["select.triangle=1"]).shows("From line 4"));
}
