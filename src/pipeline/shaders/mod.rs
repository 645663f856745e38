//! Runs an object's own shaders, and puts what the vertex shader makes in the place of its mesh.

mod mesh;
pub mod quarantine;
mod survey;
mod vertices;

use std::sync::Arc;
use std::time::Duration;

use by_address::ByAddress;
use glam::DMat4;
use image::RgbaImage;

use super::{Body, Snapshot};
use crate::keys::{Key, Problem, Slot};
use crate::platform::{IS_BROWSER, Instant, Watched};
use crate::scene::Object;
use crate::scene::settings::{Shader, Wrap};
use crate::shader::trial::{Inputs, Picture};
use crate::shader::{Mistake, Program, Stage, Uniforms};
use crate::shape::{Geometry, Memo, Purpose};
use crate::texture;
use survey::Survey;
use vertices::Subject;

/// After this long, no more objects' shaders are started.
const TIME_FOR_SCENE: Duration = Duration::from_secs(if IS_BROWSER { 5 } else { 30 });

/// The shaders that draw a body.
#[derive(Clone)]
pub struct Shaded {
    pub program: Arc<Program>,
    /// Whether a driver has accepted them. They are drawn with only then.
    pub is_tried: bool,
    /// Their `model`.
    pub model: DMat4,
    /// The mesh that they are given.
    pub unshaded: Arc<Geometry>,
    /// Its vertices, where there is a vertex shader. They are in the order of the body's buffers.
    pub inputs: Option<Inputs>,
    pub warning: Option<String>,
}

impl Shaded {
    fn untried(program: &Arc<Program>, body: &Body) -> Self {
        Self {
            program: program.clone(),
            is_tried: false,
            model: body.world_from_model,
            unshaded: body.geometry.clone(),
            inputs: None,
            warning: None,
        }
    }
}

impl Shader {
    pub fn is_given(&self) -> bool {
        !self.vertex.is_empty() || !self.fragment.is_empty()
    }
}

fn key(owner: Option<&str>, stage: Stage) -> Key {
    Key::of(owner, if stage == Stage::Vertex { Shader::VERTEX } else { Shader::FRAGMENT })
}

fn problem(owner: Option<&str>, Mistake { stage, line, message }: Mistake) -> Problem {
    let key = key(owner, stage);
    match line {
        Some(line) => Problem::worded(&key, format!("{key}, line {line}: {message}"))
            .in_code(Some(line), Vec::new()),
        None => Problem::new(key, message),
    }
}

/// All that a shaded mesh depends on, but for the program.
type Moment = (ByAddress<Arc<Geometry>>, DMat4, Uniforms, Option<Picture>);

struct Made {
    geometry: Arc<Geometry>,
    /// The geometry is in the world, since the object's matrix flattens it.
    is_in_world: bool,
    warning: Option<&'static str>,
}

/// One program, and what has come of it.
struct Running {
    program: Arc<Program>,
    /// Once the driver has been asked.
    verdict: Option<Result<(), Mistake>>,
    survey: Option<Survey>,
    made: Option<(Moment, Result<Made, Mistake>)>,
}

#[derive(Default)]
pub(super) struct ShaderCache {
    parsed: Memo<Shader, Result<Option<Arc<Program>>, Mistake>>,
    newest: Option<Running>,
    /// It stands in while the newest has a mistake.
    last_good: Option<Running>,
    inputs: Memo<ByAddress<Arc<Geometry>>, Inputs>,
    picture: Memo<texture::Source, Option<Arc<RgbaImage>>>,
    watched: Watched,
}

impl ShaderCache {
    /// For a body that has its place in the world. The side's first body was shaded at `since`.
    pub fn shade(
        &mut self,
        snapshot: &mut Snapshot,
        place: usize,
        purpose: Purpose,
        since: Instant,
    ) {
        let Snapshot { scene, time, bodies, problems, .. } = snapshot;
        let body = &mut bodies[place];
        let (object, owner) = (&scene.objects[body.object], scene.owner(body.object));
        let parse = |it: &Shader| Ok(Program::parse(&it.vertex, &it.fragment)?.map(Arc::new));
        let program = match self.parsed.get_or(object.shader.clone(), parse).clone() {
            Ok(None) => return *self = Self::default(),
            Ok(Some(program)) => admit(program, object, owner),
            Err(mistake) => Err(mistake),
        };
        // A command that draws nothing then needs no OpenGL.
        let is_drawn = IS_BROWSER || matches!(purpose, Purpose::Draw { .. });
        if let Some(program) = program.as_ref().ok().filter(|it| it.vertex.is_none() && !is_drawn) {
            body.shaded = Some(Shaded::untried(program, body));
            return;
        }
        let attempt = program.and_then(|program| {
            if since.elapsed() > TIME_FOR_SCENE {
                let seconds = TIME_FOR_SCENE.as_secs();
                return Err(program.mistake(format!(
                    "the scene's shaders are past the limit of {seconds} seconds together"
                )));
            }
            let mut running = self.running(program);
            let result = self.run(&mut running, object, owner, body, *time);
            *if result.is_ok() { &mut self.last_good } else { &mut self.newest } = Some(running);
            result
        });
        let Err(mistake) = attempt else { return };
        problems.push(problem(owner, mistake));
        if let Some(mut running) = self.last_good.take() {
            self.run(&mut running, object, owner, body, *time).ok();
            self.last_good = Some(running);
        }
    }

    fn running(&mut self, program: Arc<Program>) -> Running {
        let is_it = |running: &mut Running| running.program == program;
        let known = self.last_good.take_if(is_it).or_else(|| self.newest.take_if(is_it));
        known.unwrap_or(Running { program, verdict: None, survey: None, made: None })
    }

    fn run(
        &mut self,
        running: &mut Running,
        object: &Object,
        owner: Option<&str>,
        body: &mut Body,
        time: f64,
    ) -> Result<(), Mistake> {
        let Running { program, verdict, survey, made } = running;
        quarantine::admit(program)?;
        let mut shaded = Shaded { is_tried: true, ..Shaded::untried(program, body) };
        let unshaded = body.geometry.clone();
        let reads_picture = program.vertex.as_ref().is_some_and(|source| source.uses_picture());
        let picture = reads_picture.then(|| self.picture(object, &unshaded)).flatten();
        let inputs = self.inputs.get_or(ByAddress(unshaded.clone()), |it| vertices::inputs(&it.0));
        let subject =
            Subject { program, object, inputs, picture, model: body.world_from_model, time };
        verdict.take_if(|it| it.as_ref().is_err_and(Mistake::is_an_endless_loop));
        verdict.get_or_insert_with(|| subject.try_out()).clone()?;
        if program.vertex.is_some() {
            let moment = (
                ByAddress(unshaded.clone()),
                subject.model,
                program.floats(&object.parameters, time),
                subject.picture.clone(),
            );
            made.take_if(|(last, _)| *last != moment);
            let (_, made) = made.get_or_insert_with(|| (moment, subject.make(&unshaded, survey)));
            let made = made.as_ref().map_err(Mistake::clone)?;
            body.geometry = made.geometry.clone();
            if made.is_in_world {
                body.world_from_model = DMat4::IDENTITY;
            }
            shaded.warning = made.warning.map(|it| format!("{}: {it}", key(owner, Stage::Vertex)));
            shaded.inputs = Some(inputs.clone());
        }
        body.shaded = Some(shaded);
        Ok(())
    }

    /// The object's own, or else that of its first material. Composing reports one that is broken.
    fn picture(&mut self, object: &Object, geometry: &Geometry) -> Option<Picture> {
        let mut materials = geometry.mesh().materials.iter();
        let of_material = || materials.find_map(|it| Some(it.texture.as_ref()?.source.clone()));
        let source = object.look.texture.source().or_else(of_material)?;
        let load = |source: &texture::Source| {
            self.watched = Watched::of(source.path().map(ToOwned::to_owned));
            texture::load(source).ok()
        };
        let pixels = ByAddress(self.picture.get_or(source, load).clone()?);
        let (repeat, filter) = (object.mapping.wrap == Wrap::Repeat, object.filtering.filter);
        Some(Picture { pixels, repeat, filter })
    }

    pub fn expire_changed_files(&mut self) {
        if self.watched.has_changed() {
            self.picture.expire();
        }
    }
}

fn admit(
    program: Arc<Program>,
    object: &Object,
    owner: Option<&str>,
) -> Result<Arc<Program>, Mistake> {
    let key_of = |name: &str| Key::of(owner, Slot::Parameter(name.to_owned())).to_string();
    program.sources().try_for_each(|it| it.check_parameters(&object.parameters, &key_of))?;
    Ok(program)
}
