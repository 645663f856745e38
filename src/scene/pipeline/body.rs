//! One object's mesh, and its place in the world.

use std::sync::Arc;

use glam::{DMat4, DVec3};

use super::{Compiled, Geometry};
use crate::mesh::Mesh;
use crate::scene::Scene;
use crate::scene::motion::Motion;

#[derive(Clone)]
pub struct Body {
    /// Its place among the scene's objects.
    pub object: usize,
    pub geometry: Arc<Geometry>,
    pub motion: Arc<Motion>,
    /// Its parent, that one's parent and so on, each with its motion.
    pub carriers: Vec<(usize, Arc<Motion>)>,
    pub world_from_parent: DMat4,
    /// The space that its children are placed in.
    pub world_from_frame: DMat4,
    pub world_from_model: DMat4,
}

impl Body {
    pub fn compiled(&self) -> Option<&Compiled> {
        Some(&self.geometry.recipe.as_ref()?.compiled.0)
    }

    pub fn uses_parameter(&self, name: &str) -> bool {
        self.motion.uses_parameter(name)
            || self.compiled().is_some_and(|formulas| formulas.uses_parameter(name))
    }

    pub fn world_mesh(&self) -> Mesh {
        self.geometry.mesh().transformed(self.world_from_model)
    }

    /// Hangs it from one more ancestor.
    pub(super) fn carry(&mut self, ancestor: usize, motion: Arc<Motion>, by: DMat4) {
        self.carriers.push((ancestor, motion));
        self.world_from_parent = by * self.world_from_parent;
        self.world_from_frame = by * self.world_from_frame;
        self.world_from_model = by * self.world_from_model;
    }

    /// All that moves it, by object: its own motion, and then its carriers'.
    pub fn motions(&self) -> impl Iterator<Item = (usize, &Motion)> {
        let carriers = self.carriers.iter().map(|(object, motion)| (*object, &**motion));
        [(self.object, &*self.motion)].into_iter().chain(carriers)
    }

    /// What carries its mesh into the world at any time, once that has been fitted.
    pub fn world_from_fitted_at(&self, scene: &Scene, time: f64) -> Option<DMat4> {
        let pose = |object: usize, motion: &Motion| motion.pose(&scene.objects[object], time).ok();
        let own = pose(self.object, &self.motion)?.parent_from_fitted;
        self.carriers.iter().try_fold(own, |placed, (object, motion)| {
            Some(pose(*object, motion)?.parent_from_frame * placed)
        })
    }

    /// The centre and the radius, in the world, of a ball about as large as it is.
    pub fn ball(&self) -> Option<(DVec3, f64)> {
        let (extent, matrix) = (self.geometry.extent()?, self.world_from_model);
        let stretch = (0..3).map(|axis| matrix.col(axis).length()).fold(0.0, f64::max);
        let radius = stretch * extent.reach;
        radius.is_normal().then(|| (matrix.transform_point3(extent.center()), radius))
    }
}
