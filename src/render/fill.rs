//! Turns a fill's shading into a shader variant, with its uniforms and attributes.

use glam::{Mat3, Vec3, Vec4};

use super::pass::Pass;
use super::source::{Input, Slot, Texels};
use super::{color, own_shaders};
use crate::frame::{Draw, Fill, Finish, LightModel, Placement, Shading, View};
use crate::gl::Uniform;

pub fn shade(pass: &mut Pass, view: &View, draw: &Draw, fill: &Fill) {
    pass.state.cull_back = fill.cull_back;
    pass.state.clockwise_is_front = fill.clockwise_is_front;
    pass.set_color(fill.color);
    if fill.own.as_ref().is_some_and(|own| own.inputs.is_some()) {
        pass.keep_indices();
    }
    if fill.own.as_ref().is_none_or(|own| own.program.fragment.is_none()) {
        shade_built_in(pass, view, draw, fill);
    }
    fill.own.iter().for_each(|own| own_shaders::add(pass, draw, fill, own));
}

fn shade_built_in(pass: &mut Pass, view: &View, draw: &Draw, fill: &Fill) {
    if fill.is_see_through {
        pass.variant.define("SEE_THROUGH");
    }
    light(pass, view, draw, fill);

    let vertices = &draw.vertices;
    let has_normals =
        vertices.normals.is_some() || matches!(vertices.placement, Placement::Computed(_));
    let view_from_world = Mat3::from_mat4(view.view_from_world);
    match fill.shading {
        Shading::Gouraud | Shading::Phong if has_normals => {
            pass.variant.define(if fill.shading == Shading::Phong { "PHONG" } else { "GOURAUD" });
            use_normals(pass, draw, fill, view_from_world);
        }
        Shading::Flat | Shading::Gouraud | Shading::Phong => {
            pass.variant.define("FLAT");
            // A normal from the slopes between pixels is free, but its last digit varies.
            pass.whole_triangles = pass.can_stream();
            let normals = if pass.whole_triangles { "WHOLE_TRIANGLES" } else { "SLOPE_NORMALS" };
            pass.variant.define(normals);
        }
        Shading::Normals if has_normals => {
            pass.variant.define("SHOW_NORMALS");
            use_normals(pass, draw, fill, Mat3::IDENTITY);
        }
        Shading::Normals => {
            pass.variant.define("SHOW_NORMALS");
            pass.variant.define("SLOPE_NORMALS");
            pass.set("cm_world_from_view", Uniform::Mat3(view_from_world.transpose()));
        }
        Shading::Uv => {
            pass.variant.define("SHOW_UV");
            pass.inputs.extend(vertices.uvs.iter().map(|uvs| Input::new(Slot::Uv, &uvs.0)));
        }
        Shading::Unlit => {}
    }
    if !matches!(fill.shading, Shading::Normals | Shading::Uv) {
        paint(pass, draw, fill);
    }
}

fn use_normals(pass: &mut Pass, draw: &Draw, fill: &Fill, wanted_from_world: Mat3) {
    let mut matrix = wanted_from_world * draw.normal_matrix;
    if fill.normalize {
        pass.variant.define("NORMALIZE");
        // Its size does not matter then, and squaring an extreme one would leave the range of floats.
        let largest = matrix.abs().to_cols_array().into_iter().fold(f32::MIN_POSITIVE, f32::max);
        matrix /= largest;
    }
    pass.set("cm_normal_matrix", Uniform::Mat3(matrix));
    if let Some(normals) = &draw.vertices.normals {
        pass.variant.define("GIVEN_NORMALS");
        pass.inputs.push(Input::new(Slot::Normal, &normals.0));
    }
}

fn light(pass: &mut Pass, view: &View, draw: &Draw, fill: &Fill) {
    let View { view_from_world, light, .. } = *view;
    let is_orthographic = view.clip_from_view.z_axis.w == 0.0;
    pass.set("cm_view_from_model", Uniform::Mat4(view_from_world * draw.world_from_model));
    pass.set("cm_light", Uniform::Vec4(view_from_world * light.position));
    pass.set("cm_eye", Uniform::Vec4(if is_orthographic { Vec4::Z } else { Vec4::W }));
    pass.set("cm_up", Uniform::Vec3(view_from_world.transform_vector3(Vec3::Y)));
    pass.set("cm_ambient", Uniform::Float(light.ambient));
    pass.set("cm_specular", Uniform::Float(light.specular));
    pass.set("cm_back_color", Uniform::Vec4(fill.back_color.map_or(Vec4::ZERO, color::straight)));
    if light.model.is_textbook() {
        pass.variant.define("TEXTBOOK");
        if light.model == LightModel::Blinn {
            pass.variant.define("BLINN");
        }
        pass.set("cm_diffuse", Uniform::Float(light.diffuse));
        return pass.set("cm_shininess", Uniform::Float(light.shininess));
    }
    let material = match fill.finish {
        Finish::Plastic => return,
        Finish::Clay => "CLAY",
        Finish::Porcelain => "PORCELAIN",
        Finish::Metal => "METAL",
    };
    pass.variant.define("STUDIO");
    pass.variant.define(material);
}

fn paint(pass: &mut Pass, draw: &Draw, fill: &Fill) {
    if let Some(ramp) = &fill.height_ramp {
        pass.variant.define("RAMP");
        pass.measure_height(draw, ramp.heights.start, ramp.heights.end - ramp.heights.start);
        let colors = ramp.colors.map(|color| color::straight(color).truncate());
        pass.set("cm_ramp", Uniform::Vec3s(colors.to_vec()));
        pass.set("cm_color", Uniform::Vec4(Vec3::ONE.extend(color::straight(fill.color).w)));
        return;
    }
    if let Some(colors) = &draw.vertices.colors {
        pass.variant.define("VERTEX_COLORS");
        pass.inputs.push(Input::new(Slot::Color, &colors.0));
    }
    if let (Some(texture), Some(uvs)) = (&fill.texture, &draw.vertices.uvs) {
        pass.variant.define("TEXTURED");
        pass.inputs.push(Input::new(Slot::Uv, &uvs.0));
        pass.texels.push(Texels::of(texture));
        pass.set("cm_level_bias", Uniform::Float(texture.level_bias()));
        if let Some(colors) = texture.level_colors {
            pass.variant.define("SHOW_LEVELS");
            let last = texture.last_level().min(colors.len() as u32 - 1);
            pass.set("cm_last_level", Uniform::Float(last as f32));
            let colors = colors.map(|color| color::straight(color).truncate());
            pass.set("cm_level_colors", Uniform::Vec3s(colors.to_vec()));
        }
        // A picture is sent top row first, and OpenGL puts the first row at 0.
        pass.set("cm_texture_from_uv", Uniform::Mat3(texture.upside_down()));
    }
}
