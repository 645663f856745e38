//! The mesh that a scene is compared with.

use std::path::Path;
use std::sync::{Arc, Mutex};

use by_address::ByAddress;
use glam::DMat4;
use once_cell::race::OnceBox;

use super::{Body, Pipeline, Snapshot};
use crate::check::Freedom;
use crate::check::compare::{self, Comparison, Family, Target};
use crate::document::{Document, catalogue};
use crate::keys::{Problem, Value};
use crate::mesh::tree::SurfaceTree;
use crate::mesh::{Analysis, Mesh};
use crate::platform::{IS_BROWSER, Watched, effort};
use crate::scene::Scene;
use crate::scene::settings::Compare;
use crate::shape::{Geometry, Memo, Purpose};

/// A larger mesh would hold up the picture while its ghost was fitted.
const MOST_TRIANGLES_FITTED: usize = if IS_BROWSER { 50_000 } else { 500_000 };

/// The meshes that a reference is fitted to, each in its place, and what is free.
type Subject = (Vec<(ByAddress<Arc<Geometry>>, DMat4)>, Vec<Freedom>);

/// In the world, at time 0.
pub struct Reference {
    pub analysis: Analysis,
    pub geometry: Arc<Geometry>,
    /// Its own `compare.*` settings, which make a scene file an assignment.
    pub rules: Compare,
    scene: Arc<Scene>,
    tree: OnceBox<SurfaceTree>,
    target: OnceBox<Option<Target>>,
    /// With `None`, it fits as it is.
    last_fit: Mutex<Option<(Subject, Option<Arc<Reference>>)>>,
}

impl Reference {
    pub fn open(source: &Path) -> Result<(Self, Watched), String> {
        let document = Document::open(source).map_err(|error| error.to_string())?;
        let mut scene = document.scene.clone();
        // Its own comparisons are of no interest, and might lead back to itself.
        (scene.compare, scene.view.split, scene.differences) = Default::default();
        let (scene, rules) = (Arc::new(scene), document.scene.compare.clone());
        let snapshot = Pipeline::default().snapshot(&scene, 0.0, Purpose::Measure);
        if let Some(problem) = snapshot.problems.first() {
            return Err(document.locate(problem));
        }
        let mut mesh = snapshot.world_mesh();
        // A user's own list may be a coarse sphere, but the built-in icosahedron is not.
        let is_listed =
            |body: &Body| body.geometry.formulas().is_none() && !snapshot.object(body).is_refined();
        mesh.provenance.is_polyhedron = snapshot.bodies.iter().all(is_listed)
            && catalogue::entry(&source.to_string_lossy()).is_some();
        let reference = Self::new(mesh, rules, scene);
        if reference.analysis.triangles.is_empty() {
            return Err(format!("{} has no triangles to compare with", source.display()));
        }
        Ok((reference, snapshot.watched))
    }

    /// `scene` made the mesh. `None` if that has no triangles.
    pub(super) fn of(mesh: &Mesh, is_polyhedron: bool, scene: Arc<Scene>) -> Option<Self> {
        let mut mesh = mesh.clone();
        mesh.provenance.is_polyhedron = is_polyhedron;
        Some(Self::new(mesh, Compare::default(), scene))
            .filter(|it| !it.analysis.triangles.is_empty())
    }

    fn new(mesh: Mesh, rules: Compare, scene: Arc<Scene>) -> Self {
        let (analysis, geometry) = (Analysis::of(&mesh), Arc::new(mesh.into()));
        let (tree, target, last_fit) = Default::default();
        Self { analysis, geometry, rules, scene, tree, target, last_fit }
    }

    pub fn compare(&self, mine: &Analysis, rules: &Compare) -> Comparison {
        let job = |target: &Target, family: &Family| {
            compare::compare(mine, target, family, &rules.free.0, rules.tolerance)
        };
        self.as_target(job).expect("a reference has triangles")
    }

    /// It as it is matched to a mesh. `None` if that is as it is.
    pub fn fitted_to(&self, mine: &Analysis, free: &[Freedom]) -> Option<Self> {
        let mesh =
            self.as_target(|target, family| compare::fitted(mine, target, family, free))??;
        Some(Self::new(mesh, self.rules.clone(), self.scene.clone()))
    }

    fn as_target<T>(&self, job: impl FnOnce(&Target, &Family) -> T) -> Option<T> {
        let prepare = || effort::uncounted(|| Target::new(&self.analysis)).into();
        let target = self.target.get_or_init(prepare).as_ref()?;
        let build = |values: &[f64]| self.with_parameters(values);
        Some(job(target, &Family { parameters: self.parameters(), build: &build }))
    }

    /// Those of its one object. A scene of several has none to fit.
    fn parameters(&self) -> Vec<(String, f64)> {
        let [object] = &self.scene.objects[..] else { return Vec::new() };
        object.parameters.iter().map(|(name, it)| (name.clone(), it.value)).collect()
    }

    /// Its mesh with other values for [`Self::parameters`].
    fn with_parameters(&self, values: &[f64]) -> Option<Mesh> {
        let mut scene = Scene::clone(&self.scene);
        for (parameter, &value) in scene.objects[0].parameters.values_mut().zip(values) {
            parameter.value = value;
        }
        let snapshot = Pipeline::default().snapshot(&Arc::new(scene), 0.0, Purpose::Measure);
        snapshot.problems.is_empty().then(|| snapshot.world_mesh())
    }

    pub fn tree(&self) -> &SurfaceTree {
        self.tree
            .get_or_init(|| SurfaceTree::new(&self.analysis.mesh, &self.analysis.triangles).into())
    }
}

impl Snapshot {
    /// The reference as it is shown: fitted to the meshes in whatever is free.
    pub fn ghost(&self) -> Option<Arc<Reference>> {
        let (reference, free) = (self.reference.as_ref()?, &self.scene.compare.free.0);
        if free.iter().all(|&it| it == Freedom::Uvs)
            || self.triangle_count() > MOST_TRIANGLES_FITTED
        {
            return Some(reference.clone());
        }
        let bodies =
            self.bodies.iter().map(|it| (ByAddress(it.geometry.clone()), it.world_from_model));
        let subject: Subject = (bodies.collect(), free.clone());
        // The lock is not held during the fit, whose thread may take up other work that needs it.
        let last = reference.last_fit.lock().ok()?.clone().filter(|(last, _)| *last == subject);
        let fit = || reference.fitted_to(&Analysis::of(&self.world_mesh()), free).map(Arc::new);
        let fitted = last.map_or_else(fit, |(_, fitted)| fitted);
        *reference.last_fit.lock().ok()? = Some((subject, fitted.clone()));
        Some(fitted.unwrap_or_else(|| reference.clone()))
    }
}

#[derive(Default)]
pub(super) struct ReferenceCache {
    opened: Memo<Value, Arc<Reference>>,
    pub watched: Watched,
}

impl ReferenceCache {
    pub fn get(&mut self, scene: &Scene, problems: &mut Vec<Problem>) -> Option<Arc<Reference>> {
        let source = &scene.compare.against;
        if self.opened.input().is_some_and(|old| old != source) {
            *self = Self::default();
        }
        let open = |source: &Value| {
            self.watched = Watched::of([source.to_path()]);
            let (reference, watched) = Reference::open(&source.to_path())
                .map_err(|cause| Problem::new(Compare::AGAINST, cause))?;
            self.watched.extend(watched);
            Ok(Arc::new(reference))
        };
        scene.compare.is_on().then(|| self.opened.get(source.clone(), problems, open).cloned())?
    }

    pub fn expire_if_changed(&mut self) {
        if self.watched.has_changed() {
            self.opened.expire();
        }
    }
}
