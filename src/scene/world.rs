//! A scene: everything that can be set, saved and undone.

use super::Object;
use super::settings::{About, Camera, Group, Light, Printing, Stage, Timing};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub about: About,
    pub objects: Vec<Object>,
    pub stage: Stage,
    pub camera: Camera,
    pub light: Light,
    pub timing: Timing,
    pub printing: Printing,
}

impl Scene {
    pub(super) fn groups(&self) -> [&dyn Group; 6] {
        [
            &self.about,
            &self.stage,
            &self.camera,
            &self.light,
            &self.timing,
            &self.printing,
        ]
    }

    pub(super) fn groups_mut(&mut self) -> [&mut dyn Group; 6] {
        let Self {
            about,
            stage,
            camera,
            light,
            timing,
            printing,
            ..
        } = self;
        [about, stage, camera, light, timing, printing]
    }

    /// A key as it must be typed to reach this object. The scene's own keys stay as they are.
    pub fn key_of(&self, object: usize, key: &str) -> String {
        let is_own = self
            .groups()
            .iter()
            .any(|group| group.setting(key).is_some());
        if is_own {
            key.to_owned()
        } else {
            self.prefix(object) + key
        }
    }

    /// What goes before an object's keys. The first object's need nothing.
    pub fn prefix(&self, object: usize) -> String {
        match object {
            0 => String::new(),
            _ => format!("object.{}.", self.objects[object].name),
        }
    }
}
