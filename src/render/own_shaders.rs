//! Draws a fill with a user's shaders, which are set within the built-in ones.

use std::sync::{Arc, LazyLock};

use glam::{Mat3, Mat4, Vec3};
use image::RgbaImage;

use super::pass::Pass;
use super::source::{Input, Slot, Texels};
use crate::frame::{Draw, Fill, Filter, OwnShaders, Placement};
use crate::gl::{Named, Sampling, Uniform};
use crate::shader::{ATTRIBUTES, FIRST_ATTRIBUTE, Program, Uniforms};

/// The store makes it white.
static NO_PICTURE: LazyLock<Arc<RgbaImage>> = LazyLock::new(Arc::default);

pub fn attribute_names() -> Vec<(u32, &'static str)> {
    (FIRST_ATTRIBUTE..).zip(ATTRIBUTES).collect()
}

pub fn named(uniforms: &Uniforms) -> Vec<Named> {
    let typed = |values: &[f32]| match values.len() {
        16 => Uniform::Mat4(Mat4::from_cols_slice(values)),
        9 => Uniform::Mat3(Mat3::from_cols_slice(values)),
        3 => Uniform::Vec3(Vec3::from_slice(values)),
        _ => Uniform::Float(values[0]),
    };
    uniforms.iter().map(|(name, values)| typed(values).named(name.clone())).collect()
}

/// What the user's `picture` reads.
pub fn picture(texels: Option<Texels>) -> Texels {
    let Some(Texels::Picture { picture, sampling }) = texels else {
        let sampling = Sampling { repeat: true, filter: Filter::Nearest, anisotropic: false };
        return Texels::Upright { picture: NO_PICTURE.clone(), sampling };
    };
    Texels::Upright { picture, sampling }
}

/// Comes after the built-in shading, if there is any.
pub fn add(pass: &mut Pass, draw: &Draw, fill: &Fill, own: &OwnShaders) {
    pass.variant.own = Some(own.program.clone());
    pass.uniforms.extend(named(&own.uniforms));
    if own.program.sources().any(|source| source.uses_picture()) {
        pass.texels.push(picture(fill.texture.as_ref().map(Texels::of)));
    }
    let mut inputs = Vec::new();
    inputs.extend(draw.vertices.normals.iter().map(|all| Input::new(Slot::Normal, &all.0)));
    inputs.extend(draw.vertices.uvs.iter().map(|all| Input::new(Slot::Uv, &all.0)));
    if let Some(given) = &own.inputs {
        if let Placement::Given(positions) = &given.placement {
            inputs.push(Input::new(Slot::OwnPosition, &positions.0));
        }
        inputs.extend(given.normals.iter().map(|all| Input::new(Slot::OwnNormal, &all.0)));
        inputs.extend(given.uvs.iter().map(|all| Input::new(Slot::OwnUv, &all.0)));
        inputs.extend(given.colors.iter().map(|all| Input::new(Slot::OwnColor, &all.0)));
    }
    inputs.retain(|input| pass.inputs.iter().all(|known| known.slot != input.slot));
    pass.inputs.extend(inputs);
}

/// The two stages. `built_in` are those that would draw without the program, and have `defines`.
///
/// The built-in vertex shader still runs first, on the vertices that were read back. It lights them
/// where there is no fragment shader, and cuts them off at the height limit.
pub fn texts(program: &Program, built_in: [String; 2], defines: &[&str]) -> [String; 2] {
    let names = || defines.iter().chain(&["VARYING", "PAINTED", "main"]);
    let undefine: String = names().flat_map(|name| ["\n#undef ", name]).collect();
    let [vertex, fragment] = built_in;
    let own = format!("#define main cm_built_in\n{vertex}{undefine}");
    let vertex = program.vertex_text(&own, "cm_built_in();", "").text;
    if program.fragment.is_none() {
        return [vertex, fragment];
    }
    [vertex, program.fragment_text(&(fragment + &undefine)).text]
}
