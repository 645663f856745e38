//! Puts shaders together, and keeps the programs that were used most recently.

use std::sync::Arc;

use indexmap::IndexMap;

use super::own_shaders;
use crate::frame::{Frame, SurfaceProgram};
use crate::gl::{Error, Gpu, Named, Program, Uniform};
use crate::shader;

/// More than a scene uses at once, yet a bound on what typing formulas leaves behind.
const KEPT_PROGRAMS: usize = 96;

macro_rules! glsl {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/", $file))),+)
    };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shader {
    Mesh,
    Capture,
    Ground,
    Stroke,
    Blur,
    Copy,
}

impl Shader {
    /// The vertex and the fragment stage.
    fn stages(self) -> [&'static str; 2] {
        match self {
            Self::Mesh => [
                glsl!(
                    "place.glsl",
                    "light.glsl",
                    "materials.glsl",
                    "textbook.glsl",
                    "varyings.glsl",
                    "mesh.vert"
                ),
                glsl!(
                    "light.glsl",
                    "materials.glsl",
                    "textbook.glsl",
                    "texture.glsl",
                    "varyings.glsl",
                    "peel.glsl",
                    "mesh.frag"
                ),
            ],
            Self::Capture => [glsl!("place.glsl", "capture.vert"), "void main() {}"],
            Self::Ground => [glsl!("ground.vert"), glsl!("peel.glsl", "ground.frag")],
            Self::Stroke => [glsl!("stroke.vert"), glsl!("peel.glsl", "stroke.frag")],
            Self::Blur => [glsl!("screen.vert"), glsl!("blur.frag")],
            Self::Copy => [glsl!("screen.vert"), glsl!("copy.frag")],
        }
    }
}

/// All that decides a program's text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variant {
    shader: Shader,
    defines: Vec<&'static str>,
    surface: Option<Arc<str>>,
    pub own: Option<Arc<shader::Program>>,
}

impl Variant {
    pub fn of(shader: Shader) -> Self {
        Self { shader, defines: Vec::new(), surface: None, own: None }
    }

    pub fn define(&mut self, name: &'static str) {
        self.defines.push(name);
    }

    /// Has `program` place the vertices, and gives the uniforms that it needs.
    pub fn compute(&mut self, program: &SurfaceProgram) -> Vec<Named> {
        self.define("COMPUTED");
        self.surface = Some(program.glsl.clone());
        let named = |(name, value): &(String, f32)| Uniform::Float(*value).named(name.clone());
        program.uniforms.iter().map(named).collect()
    }

    pub fn compile(&self, gpu: &Gpu) -> Result<Program, Error> {
        let [vertex, mut fragment] = self.shader.stages();
        if self.own.as_ref().is_some_and(|own| own.fragment.is_some()) {
            fragment = glsl!("varyings.glsl", "peel.glsl", "user.frag");
        }
        let defines =
            self.defines.iter().fold(String::new(), |text, name| text + "#define " + name + "\n");
        // The surface comes first, where no macro can touch its names.
        let surface = self.surface.as_deref().unwrap_or_default();
        let captured: &[&str] = match self.shader {
            Shader::Capture => &["cm_position", "cm_normal", "cm_has_value"],
            _ => &[],
        };
        let mut texts = [
            format!("{surface}\n{defines}#define VARYING out\n{vertex}"),
            format!("{defines}#define VARYING in\n{fragment}"),
        ];
        let mut attributes = Vec::new();
        if let Some(own) = &self.own {
            texts = own_shaders::texts(own, texts, &self.defines);
            attributes = own_shaders::attribute_names();
        }
        Program::with_attributes(gpu, [&texts[0], &texts[1]], captured, &attributes)
    }
}

#[derive(Default)]
pub struct Programs {
    /// The most recent is last. A failure is kept too, so that it is not tried on every frame.
    recent: IndexMap<Variant, Result<Program, Error>>,
    /// How many have ever been compiled.
    pub compiled: usize,
}

impl Programs {
    /// Why the driver refused one of the user's programs.
    pub fn rejection(&self) -> Option<&Error> {
        let mut own = self.recent.iter().filter(|(variant, _)| variant.own.is_some());
        own.find_map(|(_, program)| program.as_ref().err())
    }

    /// Frees the user's programs that a frame does not draw with, since each keystroke makes one.
    pub fn keep_own_of(&mut self, frame: &Frame) {
        let draws = frame.views.iter().flat_map(|view| &view.draws);
        let used =
            Vec::from_iter(draws.filter_map(|it| Some(&it.fill.as_ref()?.own.as_ref()?.program)));
        self.recent.retain(|variant, _| variant.own.as_ref().is_none_or(|own| used.contains(&own)));
    }

    pub fn get(&mut self, gpu: &Gpu, variant: &Variant) -> Result<&Program, Error> {
        let index = self.recent.get_index_of(variant).unwrap_or_else(|| {
            if self.recent.len() == KEPT_PROGRAMS {
                self.recent.shift_remove_index(0);
            }
            self.compiled += 1;
            self.recent.insert_full(variant.clone(), variant.compile(gpu)).0
        });
        let last = self.recent.len() - 1;
        self.recent.move_index(index, last);
        self.recent[last].as_ref().map_err(Error::clone)
    }
}
