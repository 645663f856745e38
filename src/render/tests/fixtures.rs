//! Hand-made frames.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use by_address::ByAddress;
use glam::camera::rh::proj::opengl::{orthographic, perspective};
use glam::camera::rh::view::look_at_mat4;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4, vec2, vec3};
use image::RgbaImage;

use crate::frame::*;

pub const BACKGROUND: Color = [255, 0, 255, 255];
pub const WHITE: Color = [255; 4];
pub const BLACK: Color = [0, 0, 0, 255];

pub fn buffer<T>(values: impl IntoIterator<Item = T>) -> Buffer<T> {
    ByAddress(Arc::new(values.into_iter().collect()))
}

pub fn grid_uvs(rows: u32, columns: u32) -> Vec<Vec2> {
    let last = UVec2::new(columns - 1, rows - 1).as_vec2();
    (0..rows * columns).map(|i| UVec2::new(i % columns, i / columns).as_vec2() / last).collect()
}

/// A white, Phong-shaded grid, from the position and the normal at each UV.
pub fn surface(rows: u32, columns: u32, at: impl Fn(Vec2) -> (Vec3, Vec3)) -> Draw {
    let uvs = grid_uvs(rows, columns);
    let cells = (0..(rows - 1) * columns).filter(|here| here % columns != columns - 1);
    let triangles = buffer(cells.flat_map(|here| {
        let above = here + columns;
        [here, here + 1, above + 1, here, above + 1, above]
    }));
    Draw {
        vertices: Vertices {
            placement: Placement::Given(buffer(uvs.iter().map(|&uv| at(uv).0))),
            normals: Some(buffer(uvs.iter().map(|&uv| at(uv).1))),
            uvs: Some(buffer(uvs)),
            colors: None,
        },
        world_from_model: Mat4::IDENTITY,
        normal_matrix: Mat3::IDENTITY,
        shadow: Some(triangles.clone()),
        fill: Some(Fill::plain(triangles, Shading::Phong, WHITE)),
        edges: Vec::new(),
        depth: Depth::Tested,
        shown_heights: None,
    }
}

/// From −1 to 1, facing +Z.
pub fn square(side: u32) -> Draw {
    surface(side, side, |uv| ((2.0 * uv - 1.0).extend(0.0), Vec3::Z))
}

pub fn sphere(rows: u32, columns: u32) -> Draw {
    surface(rows, columns, |uv| {
        let (around, down) = (TAU * uv.x, PI * (1.0 - uv.y));
        let point = vec3(down.sin() * around.sin(), down.cos(), down.sin() * around.cos());
        (point, point)
    })
}

pub fn filled(mut draw: Draw, change: impl FnOnce(&mut Fill)) -> Draw {
    change(draw.fill.as_mut().unwrap());
    draw
}

pub fn shaded(draw: Draw, shading: Shading) -> Draw {
    filled(draw, |fill| fill.shading = shading)
}

pub fn textured(draw: Draw, picture: Arc<RgbaImage>) -> Draw {
    let texture = Texture {
        picture: ByAddress(picture),
        texture_from_uv: Mat3::IDENTITY,
        repeat: false,
        filter: Default::default(),
        sharpen: true,
        level_colors: None,
    };
    filled(draw, |fill| fill.texture = Some(texture))
}

/// With a black line along each side of each triangle.
pub fn wired(mut draw: Draw) -> Draw {
    let (triangles, _) = draw.fill.as_ref().unwrap().triangles.as_chunks();
    let pairs = buffer(triangles.iter().flat_map(|&[a, b, c]| [a, b, b, c, c, a]));
    draw.edges.push(Edges { pairs, color: BLACK });
    draw
}

/// 100 pixels square, looking from +Z at X and Y from −1 to 1.
pub fn head_on(draws: impl IntoIterator<Item = Draw>) -> Frame {
    let view = View {
        columns: 0..100,
        view_from_world: Mat4::from_translation(-5.0 * Vec3::Z),
        clip_from_view: orthographic(-1.0, 1.0, -1.0, 1.0, 1.0, 9.0),
        light: Light {
            position: Vec4::new(-0.3, 0.6, 1.0, 0.0),
            model: crate::frame::LightModel::Studio,
            ambient: 0.35,
            specular: 0.35,
            diffuse: 0.65,
            shininess: 32.0,
        },
        draws: draws.into_iter().collect(),
        ground: None,
        strokes: Vec::new(),
        marks: Vec::new(),
    };
    let size = UVec2::splat(100);
    Frame { size, pixels_per_point: 1.0, background: BACKGROUND, samples: 1, views: vec![view] }
}

/// In perspective, looking at the origin.
pub fn seen_from(eye: Vec3, size: UVec2, draws: impl IntoIterator<Item = Draw>) -> Frame {
    let mut frame = Frame { size, ..head_on(draws) };
    let view = &mut frame.views[0];
    view.columns = 0..size.x;
    view.view_from_world = look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    view.clip_from_view = perspective(0.6, size.x as f32 / size.y as f32, 0.1, 100.0);
    frame
}

pub fn ground() -> Ground {
    Ground {
        center: -1.2 * Vec3::Y,
        radius: 4.0,
        cell: 0.5,
        crossing: Vec2::ZERO,
        line_color: [128, 136, 150, 130],
        floor_color: [128, 136, 150, 50],
    }
}

pub fn stroke(ends: [Vec3; 2], color: Color, width: f32, depth: Depth) -> Strokes {
    Strokes { segments: vec![Segment { ends, colors: [color; 2] }], width, depth }
}

pub fn label(text: &str, at: Vec2) -> Mark {
    let (text, anchor) = (text.to_owned(), Vec2::splat(0.5));
    Mark::Text { text, at, anchor, size: 16.0, color: WHITE, backdrop: Some(BLACK) }
}

/// With everything that a view can have.
pub fn staged(size: UVec2, draw: Draw) -> Frame {
    let mut frame = seen_from(vec3(2.5, 2.0, 5.0), size, [draw]);
    let view = &mut frame.views[0];
    view.ground = Some(ground());
    let ends = [-2.0 * Vec3::X, 2.0 * Vec3::X];
    view.strokes.push(stroke(ends, [230, 80, 60, 255], 3.0, Depth::Tested));
    view.marks.push(label("θ → π", vec2(0.5, 0.3) * size.as_vec2()));
    frame
}
