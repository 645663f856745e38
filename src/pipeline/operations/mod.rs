//! What changes a mesh once its source has made it: an ordered list of operations, each cached.

mod normals;
mod refinement;

use std::collections::HashMap;
use std::sync::Arc;

use by_address::ByAddress;

use super::budget::Budget;
use crate::keys::{Key, Problem};
use crate::mesh::{Mesh, Provenance};
use crate::scene::Object;
use crate::scene::faults::Faults;
use crate::scene::settings::{Cut, Normals, NormalsFrom};
use crate::shape::{Geometry, Memo, OnGpu};

pub use refinement::Refinement;

type Input = ByAddress<Arc<Geometry>>;

/// One that keeps the surface, and cannot fail. Each holds all that it depends on, but for the mesh
/// that it is given.
#[derive(Clone, PartialEq)]
enum Operation {
    /// Cuts each polygon as a fan from this corner.
    Fan(u32),
    /// The `Input` of these two is the mesh at time 0, while a fault asks for its normals.
    Normals(Normals, Option<Input>),
    Faults(Faults, Option<Input>),
}

#[derive(PartialEq)]
enum Preserves {
    /// The result stands for the same surface, so its formulas and its bounds still hold.
    Surface,
    /// Positions and faces are unchanged too, so triangles and points need not be found again.
    Connectivity,
}

impl Operation {
    /// Those that come before the refinements.
    fn before(object: &Object, source: &Geometry) -> Vec<Self> {
        let is_fanned = object.bench.cut == Cut::Fan
            && object.on_grid().is_none()
            && source.mesh().faces.offsets.is_some();
        Vec::from_iter(is_fanned.then_some(Self::Fan(object.bench.fan_corner)))
    }

    /// Those that come after them, in order.
    fn after(object: &Object, at_first: Option<Input>) -> Vec<Self> {
        let has_other_normals = object.normals.from != NormalsFrom::Exact || at_first.is_some();
        let faults = Faults::of(object);
        let all = [
            has_other_normals.then(|| Self::Normals(object.normals.clone(), at_first.clone())),
            faults.changes_mesh().then_some(Self::Faults(faults, at_first)),
        ];
        all.into_iter().flatten().collect()
    }

    fn preserves(&self) -> Preserves {
        match self {
            Self::Normals(..) => Preserves::Connectivity,
            Self::Fan(_) | Self::Faults(..) => Preserves::Surface,
        }
    }

    fn mesh(&self, input: &Geometry) -> Mesh {
        let mesh = input.mesh();
        match self {
            Self::Fan(corner) => mesh.fanned(*corner as usize),
            Self::Normals(settings, at_first) => {
                let first = at_first.as_ref().map(|first| first.mesh());
                let source = first.filter(|first| first.positions.len() == mesh.positions.len());
                let normals = normals::make(settings, mesh, source.unwrap_or(mesh));
                let provenance = Provenance { normal_lines: None, ..mesh.provenance.clone() };
                Mesh { normals, provenance, ..mesh.clone() }
            }
            Self::Faults(faults, _) => {
                let mut mesh = mesh.clone();
                faults.break_mesh(&mut mesh, input.unedited().sampling());
                mesh
            }
        }
    }

    /// The same change, where a shader makes the mesh.
    fn on_gpu(&self, input: &Geometry) -> Option<OnGpu> {
        let (on_gpu, sampling) = (input.on_gpu.as_ref()?, input.unedited().sampling()?);
        let (faults, at_first) = match self {
            Self::Fan(_) => return None,
            Self::Normals(..) => return Some(on_gpu.clone()),
            Self::Faults(faults, at_first) => (faults, at_first),
        };
        Some(OnGpu {
            program: Arc::new(faults.break_program(&on_gpu.program)),
            triangles: faults.break_triangles(&on_gpu.triangles, on_gpu.uvs.len(), sampling),
            uvs: on_gpu.uvs.clone(),
            normals: at_first.as_ref().and_then(|first| {
                Some(self.mesh(first).normals?.values).filter(|all| all.len() == on_gpu.uvs.len())
            }),
        })
    }

    fn apply(&self, input: &Arc<Geometry>) -> Geometry {
        let (operation, given) = (self.clone(), input.clone());
        let mut result = Geometry::on_demand(move || operation.mesh(&given));
        (result.recipe, result.report) = (input.recipe.clone(), input.report.clone());
        result.on_gpu = self.on_gpu(input);
        result.original = Some(input.original.as_ref().unwrap_or(input).clone());
        if self.preserves() == Preserves::Connectivity {
            result.share_connectivity_of(input);
        }
        result
    }
}

#[derive(Default)]
struct Chain(Vec<Memo<(Operation, Input), Arc<Geometry>>>);

impl Chain {
    fn apply(&mut self, operations: Vec<Operation>, source: Arc<Geometry>) -> Arc<Geometry> {
        self.0.resize_with(operations.len(), Memo::default);
        operations.into_iter().zip(&mut self.0).fold(source, |input, (operation, memo)| {
            memo.get_or((operation, ByAddress(input)), |(operation, input)| {
                operation.apply(input).into()
            })
            .clone()
        })
    }
}

/// One object's operations. A change to one runs only those from there on.
#[derive(Default)]
pub(super) struct Operations {
    before: Chain,
    refinements: HashMap<Key, Memo<(Refinement, Input), Arc<Geometry>>>,
    after: Chain,
}

impl Operations {
    /// `owner` is the object's name, as its keys have it.
    pub fn apply(
        &mut self,
        (object, owner): (&Object, Option<&str>),
        source: Arc<Geometry>,
        at_first: Option<Arc<Geometry>>,
        problems: &mut Vec<Problem>,
        budget: &mut Budget,
    ) -> Arc<Geometry> {
        let mut geometry = self.before.apply(Operation::before(object, &source), source);
        let mut memos = std::mem::take(&mut self.refinements);
        for refinement in Refinement::all_of(object) {
            // An equation may have no surface just now, which its source reports.
            if geometry.mesh().positions.is_empty() {
                break;
            }
            let key = Key::of(owner, refinement.setting());
            budget.spend(refinement.added_triangles(geometry.mesh()), || key.clone());
            let mut memo = memos.remove(&key).unwrap_or_default();
            let known = problems.len();
            if budget.problem.is_none() {
                let apply = |(it, input): &(Refinement, Input)| it.apply(input, &key).map(Arc::new);
                memo.get((refinement, ByAddress(geometry.clone())), problems, apply);
            }
            // A problem that marks a place shows the mesh that has it, and not the last good one.
            let marks_a_place = problems[known..].iter().any(|problem| problem.edges.is_some());
            let result = memo.output().filter(|_| !marks_a_place).cloned();
            self.refinements.insert(key, memo);
            match result {
                Some(result) => geometry = result,
                None => break,
            }
        }
        self.after.apply(Operation::after(object, at_first.map(ByAddress)), geometry)
    }
}
