//! From a scene and a time to meshes. Each step is cached by its input, and keeps its last good
//! result while that input has a mistake.

mod body;
mod budget;
pub mod coarse;
mod coloring;
pub mod curvature;
pub mod exercise;
pub mod faults;
mod formula_warnings;
pub mod measure;
pub mod motion;
pub mod normal_sum;
mod operations;
pub mod period;
mod reference;
pub mod review;
pub mod shaders;
mod snapshot;
pub mod times;
pub mod validate_settings;

use std::collections::HashMap;
use std::sync::Arc;

use glam::DMat4;

use crate::platform::{Instant, Watched};
use crate::scene::faults::Faults;
use crate::scene::settings::{ColorBy, NormalsFrom, Transform};
use crate::scene::{Hierarchy, Object, Scene};
use crate::shape::parametric::SurfaceBuilder;
use crate::shape::{Builder, Builders, Memo, Progress, Purpose, Request};
use budget::Budget;
pub use budget::first_mistake_in_formulas;
use motion::{Motion, Pose};

pub use body::Body;
pub use operations::Refinement;
pub use reference::Reference;
pub use snapshot::Snapshot;

/// What is kept of one object from one snapshot to the next.
#[derive(Default)]
struct ObjectCache {
    builders: Builders,
    /// The same surface at time 0, while a fault wants its normals.
    at_first: SurfaceBuilder,
    operations: operations::Operations,
    coarse: Option<Box<coarse::CoarseCache>>,
    motion: Memo<(Transform, Vec<String>), Arc<Motion>>,
    color_formula: coloring::ColorFormulaCache,
    shaders: shaders::ShaderCache,
    last_pose: Pose,
}

#[derive(Default)]
pub struct Pipeline {
    /// By the object's name and shape, so that one shape never stands in for another.
    caches: HashMap<(String, String), ObjectCache>,
    reference: reference::ReferenceCache,
    right_side: Option<Box<Pipeline>>,
    /// The last good scene and time, while their exact meshes have been let go.
    released: Option<(Arc<Scene>, f64)>,
    pub progress: Progress,
}

impl Pipeline {
    pub fn snapshot(&mut self, scene: &Arc<Scene>, time: f64, purpose: Purpose) -> Snapshot {
        let snapshot = self.snapshot_at_share(scene, time, purpose, None);
        let Some((good, then)) = self.released.take().filter(|_| !snapshot.problems.is_empty())
        else {
            return snapshot;
        };
        drop(snapshot);
        self.snapshot_at_share(&good, then, purpose, None);
        self.snapshot_at_share(scene, time, purpose, None)
    }

    /// With a `share`, each object that can be coarse has about that much of its triangles.
    fn snapshot_at_share(
        &mut self,
        scene: &Arc<Scene>,
        time: f64,
        purpose: Purpose,
        share: Option<f64>,
    ) -> Snapshot {
        let right = scene.right_side().and_then(Result::ok).map(Arc::new);
        let mut budget = Budget::with_known_sizes(scene, right.as_deref());
        let mut left = self.side_of(scene, time, purpose, share, &mut budget);
        if let Some(scene) = right {
            let pipeline = self.right_side.get_or_insert_default();
            pipeline.progress = self.progress.clone();
            left.add_right_side(pipeline.side_of(&scene, time, purpose, share, &mut budget));
        } else {
            self.right_side = None;
        }
        left.problems.extend(budget.problem);
        left
    }

    fn side_of(
        &mut self,
        scene: &Arc<Scene>,
        time: f64,
        purpose: Purpose,
        share: Option<f64>,
        budget: &mut Budget,
    ) -> Snapshot {
        let mut snapshot = Snapshot {
            scene: scene.clone(),
            time,
            bodies: Vec::new(),
            hierarchy: Hierarchy::of(scene),
            motions: Vec::new(),
            problems: Vec::new(),
            watched: Watched::default(),
            reference: None,
            right_side: None,
        };
        snapshot.reference = self.reference.get(scene, &mut snapshot.problems);
        snapshot.watched.extend(self.reference.watched.clone());
        let mut old_caches = std::mem::take(&mut self.caches);
        let mut poses = Vec::new();
        for (index, object) in scene.objects.iter().enumerate() {
            let identity = (object.name.clone(), object.shape.clone());
            let mut cache = old_caches.remove(&identity).unwrap_or_default();
            let body = cache.body(&mut snapshot, index, purpose, share, &self.progress, budget);
            snapshot.bodies.extend(body);
            let key = || scene.key_of(index, object.source().size().0);
            budget.add_compiled(cache.node_count(object), key);
            snapshot.motions.push(cache.motion.output().cloned());
            poses.push(cache.last_pose);
            self.caches.insert(identity, cache);
        }
        let in_world = snapshot
            .hierarchy
            .inherit(Pose::default(), |index, parent| poses[index].within(parent));
        for body in &mut snapshot.bodies {
            if let Some(parent) = snapshot.hierarchy.parents[body.object] {
                body.hang_from(in_world[parent].parent_from_frame);
            }
        }
        let since = Instant::now();
        for place in 0..snapshot.bodies.len() {
            let object = snapshot.object(&snapshot.bodies[place]);
            if let Some(cache) = self.caches.get_mut(&(object.name.clone(), object.shape.clone())) {
                cache.shaders.shade(&mut snapshot, place, purpose, since);
            }
        }
        snapshot
    }

    /// Makes the next snapshot read again the files that have changed.
    pub fn expire_changed_files(&mut self) {
        for cache in self.caches.values_mut() {
            cache.builders.expire_changed_files();
            cache.shaders.expire_changed_files();
        }
        self.reference.expire_if_changed();
        self.right_side.iter_mut().for_each(|right| right.expire_changed_files());
    }
}

impl ObjectCache {
    /// Of all the formulas that it keeps for an object.
    fn node_count(&mut self, object: &Object) -> usize {
        let of_motion = self.motion.output().map_or(0, |motion| motion.node_count());
        self.builders.of(&object.sources).node_count() + of_motion + self.color_formula.node_count()
    }

    fn body(
        &mut self,
        snapshot: &mut Snapshot,
        index: usize,
        purpose: Purpose,
        share: Option<f64>,
        progress: &Progress,
        budget: &mut Budget,
    ) -> Option<Body> {
        let Snapshot { scene, time, problems, watched, .. } = snapshot;
        let (object, owner) = (&scene.objects[index], scene.owner(index));
        let coarse = share.and_then(|share| self.coarse_resolution(object, share));
        let stand_in = coarse.map(|resolution| resolution.applied_to(object));
        let object = stand_in.as_ref().unwrap_or(object);
        let (builders, operations) = match coarse
            .map(|_| &mut **self.coarse.get_or_insert_default())
        {
            Some(own) if object.formulas().is_some() => (&mut own.builders, &mut own.operations),
            // A file is not read again, nor a loop run.
            Some(own) => (&mut self.builders, &mut own.operations),
            None => (&mut self.builders, &mut self.operations),
        };
        let faults = Faults::of(object);
        let request = Request {
            sources: &object.sources,
            parameters: &object.parameters,
            owner,
            time: *time,
            // Refinements, other normals than the exact ones, and a user's shaders need the mesh.
            purpose: if object.normals.from == NormalsFrom::Exact
                && !object.is_refined()
                && !object.shader.is_given()
            {
                purpose
            } else {
                Purpose::Measure
            },
            evaluate: object.look.evaluate,
            roll: object.build.roll,
            keeps_collapsed: faults.keeps_collapsed_triangles(),
            needs_plain_grid: faults.needs_the_plain_grid(),
            is_edited_by_hand: object.bench.handles,
            time_for_loops: budget.time_for_loops(),
            progress,
        };
        let (builder, may_build) = (builders.of(&object.sources), budget.problem.is_none());
        let geometry = if may_build {
            let geometry = builder.build(&request, problems);
            watched.extend(builder.watched());
            budget.in_loops += builder.time_in_loop();
            geometry.iter().for_each(|geometry| budget.add_built(&request, geometry));
            budget.add_marched(&request, geometry.as_deref(), problems);
            geometry
        } else {
            builder.last()
        };
        let at_first = (may_build && faults.keeps_first_normals()).then(|| {
            let request = Request { time: 0.0, purpose: Purpose::Measure, ..request };
            self.at_first.build(&request, &mut Vec::new())
        });
        let geometry = geometry.map(|source| {
            operations.apply((object, owner), source, at_first.flatten(), problems, budget)
        });
        if !budget.may_compile() {
            return None;
        }
        let input = (object.transform.clone(), object.parameters.keys().cloned().collect());
        let motion = self.motion.get(input, problems, |(transform, parameters)| {
            Motion::compile(owner, transform, parameters).map(Arc::new)
        })?;
        match motion.pose(object, *time) {
            Ok(pose) => self.last_pose = pose,
            Err(problem) => problems.push(problem),
        }
        let geometry = geometry?;
        if object.look.color_by == ColorBy::ShapeError {
            // Found here, so that the window's own thread need not wait for it.
            geometry.shape_errors();
        }
        let fitted_from_model = object.transform.fitted_from_model(|| geometry.extent());
        Some(Body {
            object: index,
            color_formula: self.color_formula.get(scene, index, &geometry, problems),
            geometry,
            coarse,
            shaded: None,
            motion: motion.clone(),
            world_from_parent: DMat4::IDENTITY,
            world_from_frame: self.last_pose.parent_from_frame,
            world_from_model: self.last_pose.parent_from_fitted * fitted_from_model,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use super::budget::{Budget, MOST_OPERATIONS};
    use crate::document::Document;
    use crate::pipeline::Pipeline;
    use crate::scene::Scene;
    use crate::shape::Purpose;

    fn scene_of(text: &str) -> Arc<Scene> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scene.toml");
        fs::write(&path, format!("version = 1\n{text}")).unwrap();
        Arc::new(Document::open(&path).unwrap().scene)
    }

    #[test]
    fn no_more_objects_are_compiled_once_the_formulas_are_past_their_limit() {
        let sum = |of: &str| format!("sum(k, 1, 300, sin(k {of})/k)");
        for settings in [
            format!("shape = 'surface'\nformula.z = '{}'", sum("u")),
            format!("shape = 'implicit'\ngrid.points = 4\nformula.f = '{}'", sum("x")),
            format!("shape = 'cube'\ntransform.position = '{}; 0; 0'", sum("t")),
            format!("shape = 'cube'\nview.color_by = 'formula'\nformula.color = '{}'", sum("x")),
        ] {
            let scene = scene_of(&format!("[object.a]\n{settings}\n[object.b]\n{settings}"));
            let mut budget = Budget::default();
            budget.add_compiled(MOST_OPERATIONS - 500, || unreachable!());
            let snapshot =
                Pipeline::default().side_of(&scene, 0.0, Purpose::Measure, None, &mut budget);
            assert!(budget.problem.unwrap().message.contains("5,000,000 operations"));
            assert!(snapshot.bodies.len() == 1 && snapshot.motions[1].is_none(), "{settings}");
        }
    }

    #[test]
    fn the_search_for_a_mistake_stops_at_the_limit_on_formulas() {
        let scene = scene_of(
            "[object.a]\nshape = 'surface'\nformula.z = 'sum(k, 1, 300, sin(k u)/k)'\n\
             [object.b]\nshape = 'surface'\nformula.z = 'sin('",
        );
        let (specs, mut budget) = (Vec::from_iter(scene.specs()), Budget::default());
        assert!(super::first_mistake_in_formulas(&specs).is_some());
        budget.add_compiled(MOST_OPERATIONS - 500, || unreachable!());
        assert!(budget.first_mistake(&specs).is_none());
    }

    #[test]
    fn a_long_formula_stays_on_the_cpu_even_when_the_gpu_is_asked_for() {
        for (terms, is_on_gpu) in [(4, true), (100, false)] {
            let scene = scene_of(&format!(
                "shape = 'surface'\nview.evaluate = 'gpu'\ngrid = {{ rows = 4, columns = 4 }}\n\
                 formula.z = 'sum(k, 1, {terms}, noise(k u, v)/k)'"
            ));
            let purpose = Purpose::Draw { shaders_pay: true };
            let snapshot = Pipeline::default().snapshot(&scene, 0.0, purpose);
            assert_eq!(snapshot.bodies[0].geometry.on_gpu.is_some(), is_on_gpu);
        }
    }

    #[test]
    fn a_data_file_that_was_caught_half_written_is_read_again() {
        let folder = tempfile::tempdir().unwrap();
        let [json, data] = ["a.gltf", "a.bin"].map(|name| folder.path().join(name));
        let text = r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}"#;
        fs::write(&json, text).unwrap();
        let scene = Arc::new(Document::open(&json).unwrap().scene);
        let mut pipeline = Pipeline::default();
        for (length, problems) in [(36, 0), (10, 1), (40, 0)] {
            fs::write(&data, vec![0; length]).unwrap();
            pipeline.expire_changed_files();
            assert_eq!(pipeline.snapshot(&scene, 0.0, Purpose::Measure).problems.len(), problems);
        }
    }
}
