//! Shaders that a user writes for an object.

use crate::keys::{Kind, Language, Setting, settings};

settings! {
    pub struct Shader [AUTHORED, NO_CONTROL] {
        /// A whole vertex shader in GLSL. Statistics, checks and exports describe what it makes.
        "shader.vertex" => vertex: String = String::new(), Setting::new("Vertex shader", Kind::Code(Language::Glsl));
        /// A whole fragment shader in GLSL. Its colour is shown as written.
        "shader.fragment" => fragment: String = String::new(), Setting::new("Fragment shader", Kind::Code(Language::Glsl));
    }
}
