//! Runs shaders out of sight: to hear what the driver says of them, and to read back their vertices.
//!
//! Meshes are built on any thread and without OpenGL, so a shell says who does the running.

use std::sync::{Arc, OnceLock};

use by_address::ByAddress;
use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::{Mistake, Program, Stage, Uniforms, loops};
use crate::mesh::{Color, Shared};
use crate::texture::Filter;

/// The outputs of `trial.vert`, which fill a [`Captured`].
pub const CAPTURED: [&str; 5] =
    ["cm_out_clip", "cm_out_position", "cm_out_normal", "cm_out_uv", "cm_out_endless_line"];

/// What a vertex shader reads. All have the same length.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub positions: Shared<Vec3>,
    pub normals: Shared<Vec3>,
    pub uvs: Shared<Vec2>,
    pub colors: Shared<Color>,
}

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Captured {
    pub clip: [f32; 4],
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub endless_line: f32,
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub pixels: ByAddress<Arc<RgbaImage>>,
    /// False clamps.
    pub repeat: bool,
    pub filter: Filter,
}

#[derive(Default)]
pub struct Trial {
    /// The vertex and the fragment stage.
    pub texts: [String; 2],
    pub inputs: Inputs,
    pub picture: Option<Picture>,
    /// Every vertex is run once with each.
    pub runs: Vec<Uniforms>,
    /// Whether a few pixels are drawn too.
    pub paints: bool,
}

pub struct Outcome {
    /// Run after run.
    pub vertices: Vec<Captured>,
    /// Of a loop that ends in no pixel, or else 0.
    pub endless_line: u32,
}

pub enum Failure {
    /// With no stage, it is the linker's. The driver saw `header` more lines before the text.
    Rejected {
        stage: Option<Stage>,
        log: String,
        header: u32,
    },
    Other(String),
}

pub type Runner = fn(&Trial) -> Result<Outcome, Failure>;

static RUNNER: OnceLock<Runner> = OnceLock::new();

/// The first that is given stays.
pub fn run_with(runner: Runner) {
    RUNNER.get_or_init(|| runner);
}

impl Program {
    /// What the vertex shader makes, run after run. With `paints`, the fragment shader runs too.
    pub fn run(
        &self,
        inputs: &Inputs,
        picture: Option<Picture>,
        runs: Vec<Uniforms>,
        paints: bool,
    ) -> Result<Vec<Captured>, Mistake> {
        let last = "cm_capture(world_position, world_normal, texture_uv, cm_endless_line);";
        let own = include_str!("../../shaders/trial.vert");
        let vertex = self.vertex_text(own, "gl_Position = vec4(0.0);", last);
        let fragment = self.fragment_text(include_str!("../../shaders/trial.frag"));
        let leads = [vertex.lead, fragment.lead];
        let paints = paints && self.fragment.as_ref().is_some_and(|source| source.has_loops);
        let texts = [vertex.text, fragment.text];
        let trial = Trial { texts, inputs: inputs.clone(), picture, runs, paints };
        let runner = RUNNER.get().ok_or_else(|| self.mistake("there is no OpenGL to run it"))?;
        let outcome = runner(&trial).map_err(|failure| match failure {
            Failure::Rejected { stage, log, header } => {
                match self.sources().find(|source| Some(source.stage) == stage) {
                    Some(source) => source.explain(&log, header + leads[source.stage as usize]),
                    None => self.explain(&log),
                }
            }
            Failure::Other(cause) => self.mistake(cause),
        })?;
        if let Some(vertex) = outcome.vertices.iter().find(|it| it.endless_line > 0.0) {
            return Err(loops::endless(Stage::Vertex, vertex.endless_line as u32));
        }
        match outcome.endless_line {
            0 => Ok(outcome.vertices),
            line => Err(loops::endless(Stage::Fragment, line)),
        }
    }
}
