//! From a scene and a time to meshes. Each stage is cached by its input, and outlives a mistake.

mod generated;
mod geometry;
mod listed;
mod memo;
mod watched;

use std::collections::HashMap;
use std::sync::Arc;

use glam::DMat4;

pub use geometry::{Compiled, Extent, Geometry, OnGpu, Recipe};
pub use memo::Memo;
pub use watched::{Progress, Watched};

use super::motion::Motion;
use super::settings::Transform;
use super::{Object, Problem, Scene};
use crate::mesh::{self, Mesh};

/// What the meshes are wanted for, which decides where formulas are evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Always on the CPU.
    Measure,
    /// As `view.evaluate` says. Shaders pay on real hardware, while no formula is being typed.
    Draw { shaders_pay: bool },
    /// In the vertex shader wherever it can be.
    ReadBack,
}

/// A scene's meshes at one time.
pub struct Snapshot {
    pub scene: Arc<Scene>,
    pub time: f64,
    /// An object that has never had a good mesh has no body.
    pub bodies: Vec<Body>,
    /// With any of these, some body is the last good one.
    pub problems: Vec<Problem>,
    pub watched: Watched,
}

#[derive(Clone)]
pub struct Body {
    /// Its place among the scene's objects.
    pub object: usize,
    pub geometry: Arc<Geometry>,
    pub motion: Arc<Motion>,
    pub world_from_model: DMat4,
}

impl Body {
    pub fn compiled(&self) -> Option<&Compiled> {
        Some(&self.geometry.recipe.as_ref()?.compiled.0)
    }

    pub fn uses_parameter(&self, name: &str) -> bool {
        self.motion.uses_parameter(name)
            || self
                .compiled()
                .is_some_and(|formulas| formulas.uses_parameter(name))
    }

    pub fn world_mesh(&self) -> Mesh {
        self.geometry.mesh().transformed(self.world_from_model)
    }
}

impl Snapshot {
    pub fn object(&self, body: &Body) -> &Object {
        &self.scene.objects[body.object]
    }

    pub fn body(&self, object: usize) -> Option<&Body> {
        self.bodies.iter().find(|body| body.object == object)
    }

    /// Whether the clock changes anything.
    pub fn moves(&self) -> bool {
        self.bodies.iter().any(|body| {
            let object = self.object(body);
            body.motion.moves(object)
                || body
                    .compiled()
                    .is_some_and(|formulas| formulas.moves(object))
        })
    }

    /// Whether the two would give the same statistics.
    pub fn has_same_meshes(&self, other: &Self) -> bool {
        let same = |(a, b): (&Body, &Body)| {
            Arc::ptr_eq(&a.geometry, &b.geometry) && a.world_from_model == b.world_from_model
        };
        self.bodies.len() == other.bodies.len() && self.bodies.iter().zip(&other.bodies).all(same)
    }

    /// Every body, as one mesh in the world.
    pub fn world_mesh(&self) -> Mesh {
        match self.bodies.as_slice() {
            [only] => only.world_mesh(),
            bodies => mesh::merge(&bodies.iter().map(Body::world_mesh).collect::<Vec<_>>()),
        }
    }

    /// What the readers had to say.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.bodies.iter().flat_map(|body| &body.geometry.warnings)
    }
}

/// One object's stages.
#[derive(Default)]
struct Stages {
    generated: generated::Generated,
    reading: listed::Reading,
    motion: Memo<(Transform, Vec<String>), Arc<Motion>>,
    last_placement: DMat4,
}

#[derive(Default)]
pub struct Pipeline {
    /// By the object's name and shape, so that one shape never stands in for another.
    stages: HashMap<(String, String), Stages>,
    pub progress: Progress,
}

impl Pipeline {
    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64, purpose: Purpose) -> Snapshot {
        let mut snapshot = Snapshot {
            scene: scene.clone(),
            time,
            bodies: Vec::new(),
            problems: Vec::new(),
            watched: Watched::default(),
        };
        let mut old_stages = std::mem::take(&mut self.stages);
        for (index, object) in scene.objects.iter().enumerate() {
            let identity = (object.name.clone(), object.shape.clone());
            let mut stages = old_stages.remove(&identity).unwrap_or_default();
            let body = stages.body(&mut snapshot, index, purpose, &self.progress);
            snapshot.bodies.extend(body);
            self.stages.insert(identity, stages);
        }
        snapshot
    }

    /// Makes the next snapshot read again the files that have changed.
    pub fn expire_changed_files(&mut self) {
        for stages in self.stages.values_mut() {
            stages.reading.expire_if_changed();
        }
    }
}

impl Stages {
    fn body(
        &mut self,
        snapshot: &mut Snapshot,
        index: usize,
        purpose: Purpose,
        progress: &Progress,
    ) -> Option<Body> {
        let Snapshot {
            scene,
            time,
            problems,
            watched,
            ..
        } = snapshot;
        let (object, prefix) = (&scene.objects[index], scene.prefix(index));
        let geometry = if object.has_formulas() {
            self.generated
                .geometry(object, &prefix, *time, purpose, problems)
        } else {
            let geometry = self.reading.geometry(object, &prefix, progress, problems);
            watched.extend(self.reading.watched.clone());
            geometry
        };
        let input = (
            object.transform.clone(),
            object.parameters.keys().cloned().collect(),
        );
        let motion = self
            .motion
            .get(input, problems, |(transform, parameters)| {
                Motion::compile(&prefix, transform, parameters).map(Arc::new)
            })?;
        match motion.world_from_model(object, *time) {
            Ok(placement) => self.last_placement = placement,
            Err(problem) => problems.push(problem),
        }
        Some(Body {
            object: index,
            geometry: geometry?,
            motion: motion.clone(),
            world_from_model: self.last_placement,
        })
    }
}
