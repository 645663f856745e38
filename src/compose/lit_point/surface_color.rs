//! A surface's colour before it is lit, as `shaders/mesh.frag` and `texture.glsl` make it.

use glam::{DVec3, Vec2, Vec3, Vec4};

use super::Place;
use crate::compose::{Setup, palette};
use crate::frame::{Color, Shading, Texture};
use crate::mesh::Triangle;

const LIGHTNESS: Vec3 = Vec3::new(0.3, 0.6, 0.1);

fn shares(color: Color) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}

pub(super) fn at(place: &Place, is_on_the_back: bool, setup: &Setup) -> DVec3 {
    let Place { draw, fill, corners, vertices, .. } = place;
    let weights = if fill.shading == Shading::Flat { DVec3::Z } else { place.weights };
    let (tint, pattern) = if let Some(ramp) = &fill.height_ramp {
        let (height, heights) = (corners.at(weights).y as f32, &ramp.heights);
        let share = (height - heights.start) / (heights.end - heights.start);
        (Vec3::ONE, shares(palette::ramp(&ramp.colors, share.into())).truncate())
    } else {
        let own = draw.vertices.colors.as_ref().map_or(DVec3::ONE, |colors| {
            Triangle(vertices.map(|it| shares(colors[it]).truncate().as_dvec3())).at(weights)
        });
        let texel = fill.texture.as_ref().and_then(|texture| texel(place, texture, setup));
        (shares(fill.color).truncate(), own.as_vec3() * texel.unwrap_or(Vec3::ONE))
    };
    let back = fill.back_color.filter(|_| is_on_the_back).map_or(Vec4::ZERO, shares);
    let shade = 0.55 + 0.45 * pattern.dot(LIGHTNESS);
    (tint * pattern).lerp(shade * back.truncate(), back.w).as_dvec3()
}

fn texel(place: &Place, texture: &Texture, setup: &Setup) -> Option<Vec3> {
    // A mesh with no UVs of its own is drawn with projected ones.
    let projected = place.draw.vertices.uvs.as_ref().map(|uvs| &uvs.0);
    let uvs = place.body.displayed.draw_buffers().uvs.as_ref().or(projected)?;
    let in_picture = |vertex: usize| texture.upside_down().transform_point2(uvs[vertex]);
    let at_corners = Triangle(place.vertices.map(|it| in_picture(it).as_dvec2().extend(0.0)));
    let at = at_corners.at(place.weights);
    let size = glam::UVec2::from(texture.picture.dimensions()).as_dvec2();
    let texels_to_next_pixel = |step: Vec2| {
        let next = setup.lens.project(place.spot())? + step / setup.pixels_per_point;
        let weights = weights_on_ray(place.corners, setup.lens.ray(next));
        Some(((at_corners.at(weights) - at).truncate() * size).length() as f32)
    };
    let squeeze = Vec2::AXES.into_iter().filter_map(texels_to_next_pixel).fold(0.0, f32::max);
    let level = (squeeze.log2() + texture.level_bias()).clamp(0.0, texture.last_level() as f32);
    let read =
        texture.filter.read(&texture.picture, at.truncate().as_vec2(), texture.repeat, level);
    let color = texture.level_colors.map_or(read.truncate(), |colors| {
        let hue = shares(colors[(level.round() as usize).min(colors.len() - 1)]).truncate();
        hue * (0.75 + 0.25 * read.truncate().dot(LIGHTNESS))
    });
    Some(if place.fill.is_see_through { color } else { Vec3::ONE.lerp(color, read.w) })
}

/// The barycentric coordinates of where a ray meets a triangle's plane.
fn weights_on_ray(Triangle(corners): Triangle, [origin, direction]: [DVec3; 2]) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner - origin);
    let volumes = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(direction)));
    volumes / volumes.element_sum()
}
