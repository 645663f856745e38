//! A scene's meshes at one time, and what can be asked of them.

use std::sync::Arc;

use glam::DMat4;

use super::measure::MeasuredErrors;
use super::{Body, Motion, Pose, Reference};
use crate::keys::{Key, Printed, Problem, Side};
use crate::mesh::{self, Mesh};
use crate::platform::Watched;
use crate::scene::{Hierarchy, Object, Scene};

/// A scene's meshes at one time.
#[derive(Clone)]
pub struct Snapshot {
    pub scene: Arc<Scene>,
    pub time: f64,
    /// An object that has never had a good mesh has no body.
    pub bodies: Vec<Body>,
    pub hierarchy: Hierarchy,
    /// By object. One that has no body still carries its children.
    pub motions: Vec<Option<Arc<Motion>>>,
    /// With any of these, some body is the last good one.
    pub problems: Vec<Problem>,
    pub watched: Watched,
    pub reference: Option<Arc<Reference>>,
    /// Where the view is split. Its problems and files are also among this one's.
    pub right_side: Option<Arc<Snapshot>>,
}

impl Snapshot {
    pub fn object(&self, body: &Body) -> &Object {
        &self.scene.objects[body.object]
    }

    pub fn body(&self, object: usize) -> Option<&Body> {
        let place = self.bodies.binary_search_by_key(&object, |body| body.object);
        place.ok().map(|place| &self.bodies[place])
    }

    pub fn body_named(&self, name: &str) -> Option<&Body> {
        self.body(self.scene.named(name)?)
    }

    /// Itself, and then the right side of a split view.
    pub fn sides(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.right_side.as_deref())
    }

    pub fn side(&self, side: Side) -> Option<&Self> {
        self.sides().nth(side as usize)
    }

    /// Whether the clock changes anything.
    pub fn moves(&self) -> bool {
        self.sides().any(|side| {
            let travels = side.hierarchy.inherit(false, |index, inherited| {
                let (object, motion) = (&side.scene.objects[index], &side.motions[index]);
                inherited || motion.as_ref().is_some_and(|motion| motion.moves(object))
            });
            side.bodies.iter().any(|body| {
                let parameters = &side.object(body).parameters;
                travels[body.object]
                    || body.formulas().any(|it| it.moves(parameters))
                    || body.shaders().any(|it| it.moves(parameters))
            })
        })
    }

    /// What carries each object's mesh into the world at any time, once that has been fitted.
    pub fn world_from_fitted_at(&self, time: f64) -> Vec<Option<DMat4>> {
        let poses = self.hierarchy.inherit(Some(Pose::default()), |index, parent| {
            let Some(motion) = &self.motions[index] else { return parent };
            Some(motion.pose(&self.scene.objects[index], time).ok()?.within(parent?))
        });
        poses.into_iter().map(|pose| Some(pose?.parent_from_fitted)).collect()
    }

    /// Whether the two would give the same statistics and findings.
    pub fn has_same_meshes(&self, other: &Self) -> bool {
        let essence = |snapshot: &Self| -> Vec<_> {
            let of_side = |side: &Self| {
                let placed = |body: &Body| {
                    let (object, geometry) = (side.object(body), Arc::as_ptr(&body.geometry));
                    (
                        object.name.clone(),
                        geometry,
                        body.world_from_model,
                        MeasuredErrors::of(object),
                    )
                };
                let bodies: Vec<_> = side.bodies.iter().map(placed).collect();
                (bodies, side.reference.as_ref().map(Arc::as_ptr), side.scene.compare.clone())
            };
            snapshot.sides().map(of_side).collect()
        };
        essence(self) == essence(other)
    }

    pub fn triangle_count(&self) -> usize {
        self.bodies.iter().map(|body| body.geometry.counts().triangles).sum()
    }

    /// Every body, as one mesh in the world.
    pub fn world_mesh(&self) -> Mesh {
        let mut merged = mesh::merge(&Vec::from_iter(self.bodies.iter().map(Body::world_mesh)));
        if self.bodies.len() > 1 {
            let own = |body: &Body| (self.object(body).name.clone(), body.geometry.mesh().clone());
            merged.provenance.objects = self.bodies.iter().map(own).collect();
        }
        merged
    }

    pub(super) fn add_right_side(&mut self, right: Self) {
        let is_new =
            |problem: &&Problem| self.problems.iter().all(|other| other.message != problem.message);
        let problems: Vec<_> =
            right.problems.iter().filter(is_new).cloned().map(Problem::on_the_right).collect();
        self.problems.extend(problems);
        self.watched.extend(right.watched.clone());
        self.right_side = Some(Arc::new(right));
    }

    /// What operations did, each with its key.
    pub fn notes(&self) -> impl Iterator<Item = &(Key, String)> {
        self.bodies.iter().flat_map(|body| &body.geometry.report.notes)
    }

    /// What loops printed, before any of them failed too.
    pub fn printed(&self) -> impl Iterator<Item = &Printed> {
        let of_failures = self.problems.iter().filter_map(Problem::printed);
        let of_bodies = self.bodies.iter().map(|body| &body.geometry.authored().report.printed);
        of_bodies.chain(of_failures).flatten()
    }

    /// What the readers had to say, and what a vertex shader leaves in doubt.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        let is_told = |body: &&Body| body.coarse.is_none() || body.geometry.formulas().is_none();
        let told = self.bodies.iter().filter(is_told);
        told.flat_map(|body| &body.geometry.report.warnings).chain(self.shader_warnings())
    }

    pub(super) fn shader_warnings(&self) -> impl Iterator<Item = &String> {
        self.bodies.iter().filter_map(|body| body.shaded.as_ref()?.warning.as_ref())
    }
}
