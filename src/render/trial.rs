//! Compiles a user's shaders and runs them off screen, with transform feedback.

use std::cell::RefCell;

use glam::{UVec2, Vec4};
use image::RgbaImage;

use super::own_shaders::{self, attribute_names};
use super::source::{Input, Slot, Texels};
use super::store::Store;
use crate::frame::Shared;
use crate::gl::{
    Attribute, Buffer, BufferKind, Call, Elements, Error, Gpu, Primitive, Program, Region,
    Rejection, Sampling, State, Target,
};
use crate::shader::Stage;
use crate::shader::trial::{CAPTURED, Captured, Failure, Inputs, Outcome, Trial};

/// Enough for the objects of a scene that moves, and a bound on what typing leaves behind.
const KEPT_PROGRAMS: usize = 16;
/// Vertices in one draw, which bounds the memory on the GPU.
const BATCH: usize = 1 << 18;
const PAINTED: UVec2 = UVec2::splat(4);

thread_local! {
    static BENCH: RefCell<Option<Bench>> = const { RefCell::new(None) };
}

struct Bench {
    /// The most recent is last.
    programs: Vec<([String; 2], Program)>,
    store: Store,
    gpu: Gpu,
}

/// Has this thread's trials run on a context that it already has.
pub fn run_trials_on(gpu: &Gpu) {
    BENCH.set(Some(Bench { programs: Vec::new(), store: Store::default(), gpu: gpu.clone() }));
}

/// On this thread. Unless it was given a context, it makes one.
pub fn run_trial(trial: &Trial) -> Result<Outcome, Failure> {
    #[cfg(not(target_arch = "wasm32"))]
    if BENCH.with_borrow(Option::is_none) {
        run_trials_on(crate::gl::Headless::new()?.gpu());
    }
    BENCH.with_borrow_mut(|bench| {
        let bench = bench.as_mut().ok_or(Error::Missing("there is no context".to_owned()))?;
        bench.gpu.clone().as_guest(|| bench.run(trial))
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let Error::Shader(Rejection { stage, log, header }) = error else {
            return Self::Other(error.to_string());
        };
        let stage = stage.map(|stage| Stage::BOTH[stage]);
        Self::Rejected { stage, log, header }
    }
}

impl Bench {
    fn run(&mut self, trial: &Trial) -> Result<Outcome, Failure> {
        let Self { programs, store, gpu } = self;
        let program = match programs.iter().position(|(texts, _)| *texts == trial.texts) {
            Some(place) => programs.remove(place).1,
            None => {
                let [vertex, fragment] = &trial.texts;
                Program::with_attributes(gpu, [vertex, fragment], &CAPTURED, &attribute_names())?
            }
        };
        programs.drain(..programs.len().saturating_sub(KEPT_PROGRAMS - 1));
        let program = &programs.push_mut((trial.texts.clone(), program)).1;

        let inputs = inputs(&trial.inputs);
        let picture = own_shaders::picture(trial.picture.as_ref().map(|it| {
            let sampling = Sampling { repeat: it.repeat, filter: it.filter, anisotropic: false };
            Texels::Picture { picture: it.pixels.0.clone(), sampling }
        }));
        store.keep_only(&Vec::from_iter(inputs.iter().map(|it| &it.source)), &[&picture]);
        store.load(gpu, &picture)?;
        for Input { source, .. } in &inputs {
            let missing = store.missing(source);
            if !missing.is_empty() {
                store.send(gpu, source, missing)?;
            }
        }
        let attribute = |Input { slot, format, source }: &Input| {
            let (location, buffer) = (*slot as u32, store.buffer(source)?);
            Some(Attribute { location, buffer, format: *format, offset: 0, stride: format.size() })
        };
        let attributes = Vec::from_iter(inputs.iter().filter_map(attribute));
        let target = Target::new(gpu, PAINTED, 1)?;
        let mut output = Buffer::new(gpu, BufferKind::Vertices, 0)?;
        let count = trial.inputs.positions.len();
        let mut vertices: Vec<Captured> = bytemuck::zeroed_vec(count * trial.runs.len());
        let mut endless_line = 0;
        for (uniforms, run) in trial.runs.iter().zip(vertices.chunks_mut(count.max(1))) {
            let mut call = Call {
                destination: target.destination(),
                state: State { viewport: Region::whole(PAINTED), ..State::default() },
                program,
                uniforms: &own_shaders::named(uniforms),
                textures: &[(picture.sampler(), store.texture(&picture))],
                attributes: &attributes,
                primitive: Primitive::Points,
                elements: Elements::Count(0),
            };
            for (first, batch) in (0..).step_by(BATCH).zip(run.chunks_mut(BATCH)) {
                output.restart(size_of_val(batch))?;
                call.elements = Elements::Range(first..first + batch.len());
                gpu.capture(&call, &output);
                output.read(bytemuck::cast_slice_mut(batch));
            }
            if trial.paints && count >= 3 {
                target.clear(Vec4::ZERO);
                gpu.draw(&Call {
                    primitive: Primitive::Triangles,
                    elements: Elements::Count(3),
                    ..call
                });
                endless_line = line_in_every_pixel(&target);
            }
        }
        gpu.check()?;
        Ok(Outcome { vertices, endless_line })
    }
}

/// Those that `trial.vert` reads, and those that the user's shader does.
fn inputs(Inputs { positions, normals, uvs, colors }: &Inputs) -> Vec<Input> {
    fn twice<T: bytemuck::Pod + Send + Sync>(slots: [Slot; 2], all: &Shared<T>) -> [Input; 2] {
        slots.map(|slot| Input::new(slot, all))
    }
    let pairs = [
        twice([Slot::Place, Slot::OwnPosition], positions),
        twice([Slot::Normal, Slot::OwnNormal], normals),
        twice([Slot::Uv, Slot::OwnUv], uvs),
    ];
    pairs.into_iter().flatten().chain([Input::new(Slot::OwnColor, colors)]).collect()
}

/// The least that `trial.frag` wrote.
fn line_in_every_pixel(target: &Target) -> u32 {
    let mut pixels = RgbaImage::new(PAINTED.x, PAINTED.y);
    target.read(&mut pixels, Region::whole(PAINTED));
    pixels.pixels().map(|pixel| u32::from_le_bytes(pixel.0) & 0xff_ffff).min().unwrap_or(0)
}
