//! Texture filters, in pixels and in exported files.

use std::collections::HashSet;
use std::io::Read;

use chalkmesh::compose::palette::MIPMAP_LEVELS;
use chalkmesh::frame::Mark;
use image::{Rgba, RgbaImage};

use super::Shell;
use super::lighting::{Studio, scene};

/// The square, head on and past the picture's edges.
const HEAD_ON: [&str; 5] = [
    "view.shading=unlit",
    "camera.yaw=0",
    "camera.pitch=0",
    "camera.projection=orthographic",
    "camera.zoom=1.6",
];

fn reds(picture: &RgbaImage) -> HashSet<u8> {
    picture.pixels().map(|pixel| pixel[0]).collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn nearest_keeps_the_texels_and_only_mipmaps_average_a_fine_pattern() {
    for shell in [Shell::new(), Shell::as_on_hardware()] {
        let checks = RgbaImage::from_fn(2, 2, |x, y| Rgba([255 * ((x + y) % 2) as u8, 0, 0, 255]));
        checks.save(shell.path("checks.png")).unwrap();
        let reds = |more: &[&str]| {
            let plain = ["view.texture=checks.png", "view.stage=false"];
            reds(&shell.rendered("grid", &[&HEAD_ON[..], &plain, more].concat()))
        };
        assert_eq!(reds(&["texture.filter=nearest"]), [0, 255].into());
        assert!(reds(&["texture.filter=linear"]).len() > 200);
        let far = |filter| reds(&[filter, "texture.scale_u=777", "texture.scale_v=777"]);
        assert_eq!(far("texture.filter=nearest"), [0, 255].into());
        assert!(far("texture.filter=linear").len() > 100);
        assert!(far("texture.filter=mipmap").iter().all(|red| red.abs_diff(128) <= 1));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn each_side_has_its_own_filter_for_one_picture() {
    let far = [
        "view.texture=checker",
        "texture.scale_u=555",
        "texture.scale_v=555",
        "split.texture.filter=nearest",
    ];
    let (_, picture) = Studio::new().draw(&scene("grid", &[&HEAD_ON[..], &far].concat()));
    let [left, right] =
        [20, 340].map(|x| reds(&image::imageops::crop_imm(&picture, x, 60, 200, 200).to_image()));
    assert_eq!((left.len(), right), (1, [52, 244].into()));
}

#[test]
#[ignore = "needs OpenGL"]
fn the_level_that_is_shown_is_the_logarithm_of_the_texels_in_a_pixel() {
    let mut studio = Studio::new();
    let shown = [
        "view.texture=checker",
        "texture.show_levels=true",
        "texture.sharpen=false",
        "view.guides=true",
    ];
    let lens = studio.compose(&scene("grid", &HEAD_ON)).panes[0].lens;
    let across = 2.0 * lens.points_across(glam::DVec3::ZERO, 0.5 / lens.framing.radius);
    for (texels, level) in [(0.5, 0), (1.3, 0), (1.5, 1), (4.0, 2), (8.0, 3), (64.0, 6), (900.0, 7)]
    {
        let scales = [("u", texels), ("v", 0.5)]
            .map(|(axis, it)| format!("texture.scale_{axis}={}", it * across / 1024.0));
        let (composition, picture) = studio
            .draw(&scene("grid", &[&HEAD_ON[..], &shown, &[&scales[0], &scales[1]]].concat()));
        let hue = |[red, green, blue, _]: [u8; 4]| {
            glam::Vec3::from([red, green, blue].map(f32::from)).normalize()
        };
        assert!(hue(picture[(100, 160)].0).distance(hue(MIPMAP_LEVELS[level])) < 0.01, "{texels}");
        let is_its_patch = |mark: &Mark| matches!(mark, Mark::Bar { colors, .. } if colors[0] == MIPMAP_LEVELS[level]);
        assert!(composition.frame.views[0].marks.iter().any(is_its_patch));
    }
}

#[test]
fn glb_and_3mf_carry_the_filter_and_the_others_say_that_they_do_not() {
    let shell = Shell::new();
    for (filter, samplers, in_3mf) in [
        ("nearest", [9728, 9728], "nearest"),
        ("linear", [9729, 9729], "linear"),
        ("mipmap", [9729, 9987], "auto"),
    ] {
        let setting = format!("texture.filter={filter}");
        let export = |name: &str| shell.attempt(&format!("export grid -o {name}"), &[&setting]).err;
        for (name, is_lost) in
            [("a.glb", false), ("a.3mf", false), ("a.obj", true), ("a.ply", true)]
        {
            assert_eq!(export(name).contains("filter is left out"), is_lost && filter != "mipmap");
        }
        let glb = std::fs::read(shell.path("a.glb")).unwrap();
        let json: serde_json::Value =
            serde_json::Deserializer::from_slice(&glb[20..]).into_iter().next().unwrap().unwrap();
        assert_eq!(
            ["magFilter", "minFilter"].map(|it| json["samplers"][0][it].as_i64().unwrap()),
            samplers
        );
        let mut zip =
            zip::ZipArchive::new(std::fs::File::open(shell.path("a.3mf")).unwrap()).unwrap();
        let mut model = String::new();
        zip.by_name("3D/3dmodel.model").unwrap().read_to_string(&mut model).unwrap();
        assert!(model.contains(&format!("filter=\"{in_3mf}\"")));
    }
}
