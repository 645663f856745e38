//! One object's mesh, and its place in the world.

use std::sync::Arc;

use glam::{DMat4, DVec3};

use super::coarse::Resolution;
use super::motion::{Factor, Motion, Step};
use super::shaders::Shaded;
use crate::mesh::Mesh;
use crate::scene::Object;
use crate::shader::Source;
use crate::shape::parametric::Compiled;
use crate::shape::{ColorFormula, Formulas, Geometry};

#[derive(Clone)]
pub struct Body {
    /// Its place among the scene's objects.
    pub object: usize,
    pub geometry: Arc<Geometry>,
    /// Where its geometry only stands in for a finer one.
    pub coarse: Option<Resolution>,
    pub shaded: Option<Shaded>,
    pub color_formula: Option<Arc<ColorFormula>>,
    pub motion: Arc<Motion>,
    pub world_from_parent: DMat4,
    /// The space that its children are placed in.
    pub world_from_frame: DMat4,
    pub world_from_model: DMat4,
}

impl Body {
    pub fn compiled(&self) -> Option<&Compiled> {
        Some(&self.geometry.recipe.as_ref()?.compiled.0)
    }

    /// Those of its shape, and of its colour.
    pub fn formulas(&self) -> impl Iterator<Item = &dyn Formulas> {
        let of_color = self.color_formula.as_deref().map(|formula| formula as &dyn Formulas);
        let of_loop = self.geometry.script().map(|recipe| recipe as &dyn Formulas);
        self.geometry.formulas().into_iter().chain(of_loop).chain(of_color)
    }

    /// Those of the user's.
    pub fn shaders(&self) -> impl Iterator<Item = &Source> {
        self.shaded.iter().flat_map(|shaded| shaded.program.sources())
    }

    /// Whether a fragment shader of the user's gives it its colour.
    pub fn is_painted_by_shader(&self) -> bool {
        self.shaded.as_ref().is_some_and(|it| it.is_tried && it.program.fragment.is_some())
    }

    /// Its mesh before any vertex shader of the user's, where that changed it.
    pub fn unshaded(&self) -> Option<&Arc<Geometry>> {
        let shaded = self.shaded.as_ref()?;
        Some(&shaded.unshaded).filter(|unshaded| !Arc::ptr_eq(unshaded, &self.geometry))
    }

    pub fn fitted_from_model(&self, object: &Object) -> DMat4 {
        object.transform.fitted_from_model(|| self.unshaded().unwrap_or(&self.geometry).extent())
    }

    pub fn uses_parameter(&self, name: &str) -> bool {
        self.motion.uses_parameter(name)
            || self.shaded.as_ref().is_some_and(|shaded| shaded.program.uses_parameter(name))
            || self.formulas().any(|formulas| formulas.uses_parameter(name))
    }

    /// Their product is `world_from_model`. One that is the identity, and stays so, is left out.
    pub fn factors(&self, object: &Object, time: f64) -> Vec<Factor> {
        let Ok(own) = self.motion.factors(object, time) else { return Vec::new() };
        let parent = Factor { step: Step::Parent, matrix: self.world_from_parent };
        let matrix = self.fitted_from_model(object);
        let all = [parent].into_iter().chain(own).chain([Factor { step: Step::Fit, matrix }]);
        all.filter(|it| it.matrix != DMat4::IDENTITY || self.motion.varies(it.step, object))
            .collect()
    }

    pub fn world_mesh(&self) -> Mesh {
        self.geometry.mesh().transformed(self.world_from_model)
    }

    /// Moves it from its parent's space into the world.
    pub(super) fn hang_from(&mut self, world_from_parent: DMat4) {
        self.world_from_parent = world_from_parent;
        self.world_from_frame = world_from_parent * self.world_from_frame;
        self.world_from_model = world_from_parent * self.world_from_model;
    }

    /// The centre and the radius, in the world, of a ball about as large as it is.
    pub fn ball(&self) -> Option<(DVec3, f64)> {
        let (extent, matrix) = (self.geometry.extent()?, self.world_from_model);
        let stretch = (0..3).map(|axis| matrix.col(axis).length()).fold(0.0, f64::max);
        let radius = stretch * extent.reach;
        radius.is_normal().then(|| (matrix.transform_point3(extent.center()), radius))
    }
}
