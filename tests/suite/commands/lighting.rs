//! The textbook's lighting, against its equation and in real pixels.

use chalkmesh::compose::{Canvas, Composer, Composition};
use chalkmesh::document::Document;
use chalkmesh::gl::Headless;
use chalkmesh::keys::{Patch, Stored};
use chalkmesh::pipeline::Pipeline;
use chalkmesh::render::Renderer;
use chalkmesh::scene::Scene;
use chalkmesh::shape::Purpose;
use glam::{DVec3, UVec2, Vec2, uvec2};
use image::RgbaImage;

use super::{Shell, changed};

const SIDE: u32 = 320;
const STRETCHING_SHADER: &str = "shader.vertex=
in vec3 position; in vec3 normal; out vec3 world_position; out vec3 world_normal;
uniform mat4 view, projection;
void main() {
    world_position = position * vec3(2.0, 1.0, 1.0);
    world_normal = normalize(normal * vec3(0.5, 1.0, 1.0));
    gl_Position = projection * view * vec4(world_position, 1.0);
}";

pub fn scene(source: &str, settings: &[&str]) -> Scene {
    let mut document = Document::open(source.as_ref()).unwrap();
    let all = ["view.stage=false", "view.samples=1"].iter().chain(settings);
    let entries = all.filter_map(|it| it.split_once('='));
    let changes: Patch = entries.map(|(key, value)| (key.into(), value.into())).collect();
    document.set(&changes).unwrap();
    Scene::clone(&document.scene)
}

pub struct Studio {
    pipeline: Pipeline,
    composer: Composer,
    renderer: Renderer,
    _context: Headless,
}

impl Studio {
    pub fn new() -> Self {
        let context = Headless::new().unwrap();
        let renderer = Renderer::new(context.gpu()).unwrap();
        Self {
            pipeline: Pipeline::default(),
            composer: Composer::default(),
            renderer,
            _context: context,
        }
    }

    pub fn compose(&mut self, scene: &Scene) -> Composition {
        let purpose = Purpose::Draw { shaders_pay: false };
        let snapshot = self.pipeline.snapshot(&scene.clone().into(), 0.7, purpose);
        let size = uvec2(SIDE * snapshot.sides().count() as u32, SIDE);
        self.composer.compose(&snapshot, Canvas { size, pixels_per_point: 1.0, dark: true }, None)
    }

    pub fn draw(&mut self, scene: &Scene) -> (Composition, RgbaImage) {
        let composition = self.compose(scene);
        let picture = self.renderer.picture(&composition.frame).unwrap();
        (composition, picture)
    }
}

/// In steps of 1/255, in the worst channel.
fn miss(picture: &RgbaImage, at: UVec2, wanted: DVec3) -> f64 {
    let [red, green, blue, _] = picture[(at.x, at.y)].0.map(f64::from);
    (DVec3::new(red, green, blue) - 255.0 * wanted.min(DVec3::ONE)).abs().max_element()
}

fn pixels(step: usize) -> impl Iterator<Item = UVec2> {
    let along = move || (5..SIDE).step_by(step);
    along().flat_map(move |y| along().map(move |x| uvec2(x, y)))
}

#[test]
#[ignore = "needs OpenGL"]
fn every_pixel_of_a_ball_is_the_equation() {
    let mut studio = Studio::new();
    let ball = [
        "grid.spacing=2",
        "view.color=#ff8040",
        "light.follow=false",
        "light.yaw=90",
        "light.pitch=0",
        "light.ambient=0.1",
        "light.diffuse=0.7",
        "light.specular=0.6",
        "light.shininess=9",
    ];
    for case in 0..16 {
        let [is_blinn, is_near, is_orthographic, is_matte] =
            [1, 2, 4, 8].map(|bit| case & bit != 0);
        let choices = [
            if is_blinn { "light.model=blinn" } else { "light.model=phong" },
            if is_near { "light.distance=2" } else { "" },
            if is_orthographic { "camera.projection=orthographic" } else { "" },
            if is_matte { "light.specular_term=false" } else { "" },
        ];
        let (composition, picture) = studio.draw(&scene("sphere", &[&ball[..], &choices].concat()));
        let (lens, mut seen) = (composition.panes[0].lens, 0);
        let radius = lens.to_unit(DVec3::X).x;
        for at in pixels(7) {
            let [origin, ray] = lens.ray(at.as_vec2() + 0.5);
            let closest = origin.reject_from(ray);
            if closest.length() > 0.97 * radius {
                continue;
            }
            let spot = closest - ray * (radius * radius - closest.length_squared()).sqrt();
            let (n, v) = (spot / radius, -ray);
            let l = if is_near { (2.0 * DVec3::X - spot).normalize() } else { DVec3::X };
            let cosine = if is_blinn { n.dot((l + v).normalize()) } else { (-l).reflect(n).dot(v) };
            let highlight = if is_matte { 0.0 } else { 0.6 * cosine.max(0.0).powi(9) };
            let color = DVec3::new(255.0, 128.0, 64.0) / 255.0;
            let wanted = color * (0.1 + 0.7 * n.dot(l).max(0.0)) + highlight;
            assert!(miss(&picture, at, wanted) < 1.5, "{choices:?} at {at}");
            seen += 1;
        }
        assert!(seen > 800);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_three_terms_add_up_to_the_picture() {
    let mut studio = Studio::new();
    let mut with = |off: &[&str]| {
        let lit = ["light.model=blinn", "view.background=#000000", "view.texture=earth"];
        studio.draw(&scene("torus", &[&lit, off].concat())).1
    };
    let [a, d, s] =
        ["light.ambient_term=false", "light.diffuse_term=false", "light.specular_term=false"];
    let (whole, terms) = (with(&[]), [with(&[d, s]), with(&[a, s]), with(&[a, d])]);
    assert!(terms.iter().all(|term| term.pixels().any(|pixel| pixel[0] > 40)));
    for (place, &byte) in whole.as_raw().iter().enumerate() {
        let sum: u32 = terms.iter().map(|term| u32::from(term.as_raw()[place])).sum();
        assert!(sum.min(255).abs_diff(byte.into()) <= 2);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_colour_that_is_worked_out_at_a_point_is_the_pixel_there() {
    // A point is not quite at a pixel's middle, which shows most at a texture's sharp edges.
    let cases: &[(&str, &[&str], f64)] = &[
        ("torus", &[], 1.0),
        ("torus", &["light.distance=1.2", "camera.projection=orthographic"], 1.0),
        ("torus", &["view.evaluate=gpu", "view.texture=earth", "texture.filter=linear"], 2.5),
        ("torus", &["view.shading=flat", "grid.rows=7", "grid.columns=7", "light.distance=2"], 1.0),
        ("sphere", &["view.shading=gouraud", "grid.spacing=18", "light.shininess=3"], 6.0),
        ("sphere", &["split.light.model=phong", "split.grid.spacing=30"], 1.0),
        ("sphere", &["view.texture=card", "texture.filter=nearest", "texture.rotation=20"], 1.0),
        ("sphere", &["view.texture=earth", "fault.flip-v=true"], 14.0),
        ("sphere", &["view.color_by=height", "transform.scale=-1; 0.6; 1"], 1.5),
        ("bounce", &["view.texture=none", "fault.normal-matrix=true"], 1.0),
        ("bounce", &["view.texture=none", "fault.unnormalized=true"], 1.0),
        ("cube", &["view.shading=phong"], 1.0),
        ("sphere", &[STRETCHING_SHADER], 1.0),
        (
            "icosahedron",
            &[
                "view.shading=phong",
                "show.explode=0.2",
                "view.texture=earth",
                "texture.filter=linear",
            ],
            5.0,
        ),
        ("grid", &["view.texture=checker", "texture.scale_u=3", "texture.sharpen=false"], 14.0),
        (
            "sphere",
            &["view.texture=earth", "texture.show_levels=true", "texture.filter=linear"],
            1.5,
        ),
        ("cube", &["view.shading=flat"], 1.0),
        ("mobius", &["view.texture=checker", "texture.filter=nearest"], 1.0),
        ("grid", &["camera.yaw=160", "texture.filter=nearest", "view.front=clockwise"], 1.0),
        ("helicoid", &["view.color_by=gaussian-curvature"], 1.0),
        (
            "sphere",
            &["object.b.shape=cone", "object.b.transform.position=2; 0; 0", "light.at=b"],
            1.0,
        ),
    ];
    let mut studio = Studio::new();
    let mut misses = Vec::new();
    for &(source, settings, most) in cases {
        let plain =
            scene(source, &[&["light.model=blinn", "light.specular=0.8"], settings].concat());
        let ((composition, picture), mut seen) = (studio.draw(&plain), 0);
        let spots =
            (0..composition.panes.len()).flat_map(|side| pixels(29).map(move |at| (side, at)));
        for (side, at) in spots {
            let pane = &composition.panes[side];
            let Some((object, point)) = pane.point_at(at.as_vec2() + 0.5) else { continue };
            let key = plain.key_of(object, chalkmesh::scene::settings::Selection::LIT_POINT);
            let picked = studio.compose(&plain.with(&[(key, point.to_value())]).unwrap());
            let lit = picked.panes[side].lit_point().unwrap();
            let at = pane.lens.project(lit.spot).unwrap() + Vec2::X * pane.left;
            // A vertex on the outline has only part of a pixel.
            if lit.is_hidden
                || lit.reflection.normal.normalize().dot(lit.reflection.to_eye).abs() < 0.3
            {
                continue;
            }
            let miss = miss(&picture, at.as_uvec2(), lit.reflection.result());
            if miss > most {
                misses.push(format!("{source} {settings:?} is off by {miss:.1} at {at}"));
            }
            seen += 1;
        }
        assert!(seen >= 8, "{source} {settings:?} has {seen}");
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn on_a_planet_l_points_at_the_sun() {
    let mut studio = Studio::new();
    let lit = studio.compose(&scene(
        "solar-system",
        &["light.model=phong", "object.earth.select.lit_point=1; 0; 0"],
    ));
    let (sun, lit) = (lit.panes[0].lens.to_unit(DVec3::ZERO), lit.panes[0].lit_point().unwrap());
    assert!(lit.reflection.to_light.abs_diff_eq((sun - lit.spot).normalize(), 1e-3));
}

#[test]
#[ignore = "needs OpenGL"]
fn the_studio_ignores_the_textbooks_settings_and_they_its_materials() {
    let shell = Shell::new();
    let textbook = [
        "light.diffuse=0.1",
        "light.shininess=2",
        "light.ambient_term=false",
        "select.lit_point=1; 0; 0",
    ];
    assert!(shell.rendered("torus", &[]) == shell.rendered("torus", &textbook));
    let phong = shell.rendered("torus", &["light.model=phong"]);
    assert!(phong == shell.rendered("torus", &["light.model=phong", "view.material=metal"]));
    let with_arrows = shell.rendered("torus", &["light.model=phong", "select.lit_point=1; 1; 1"]);
    assert!(changed(&phong, &with_arrows) > 0.02);
}
