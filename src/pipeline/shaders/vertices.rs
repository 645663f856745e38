//! Gives a mesh's vertices to a vertex shader, and takes what it makes back into the model's space.

use std::sync::Arc;

use glam::{DMat3, DMat4, DVec3, DVec4, Vec2, Vec3};

use super::survey::Survey;
use super::{Made, mesh};
use crate::mesh::colors::WHITE;
use crate::mesh::{Shared, projected_from_the_front};
use crate::pipeline::motion::normal_matrix;
use crate::scene::Object;
use crate::shader::trial::{Captured, Inputs, Picture};
use crate::shader::{Given, Mistake, Program, Uniforms};
use crate::shape::parametric::Recipe;
use crate::shape::{Extent, Geometry};

/// What a few products in 32 bits lose, as a share of their largest number.
pub const ROUNDING: f64 = 1e-6;

pub fn inputs(geometry: &Geometry) -> Inputs {
    let buffers = geometry.draw_buffers();
    let in_model = |place: &Vec3| (buffers.origin + place.as_dvec3()).as_vec3();
    let positions = match buffers.origin == DVec3::ZERO {
        true => buffers.positions.clone(),
        false => Shared::new(buffers.positions.iter().map(in_model).collect()),
    };
    Inputs {
        normals: buffers.normals.clone(),
        uvs: buffers.uvs.clone().unwrap_or_else(|| projected_from_the_front(&positions).into()),
        colors: buffers.colors.clone().unwrap_or_else(|| vec![WHITE; positions.len()].into()),
        positions,
    }
}

/// At most `most` of them, evenly spread.
pub fn some_of(inputs: &Inputs, most: usize) -> Inputs {
    fn spread<T: Copy>(all: &Shared<T>, most: usize) -> Shared<T> {
        // A fixed stride could keep to one column of a grid.
        let share = |step: usize| (step as f64 * std::f64::consts::GOLDEN_RATIO).fract();
        let pick = |step| all[(share(step) * all.len() as f64) as usize];
        if all.len() <= most { all.clone() } else { Shared::new((0..most).map(pick).collect()) }
    }
    Inputs {
        positions: spread(&inputs.positions, most),
        normals: spread(&inputs.normals, most),
        uvs: spread(&inputs.uvs, most),
        colors: spread(&inputs.colors, most),
    }
}

/// A program, with what it is given at one time.
pub struct Subject<'a> {
    pub program: &'a Program,
    pub object: &'a Object,
    pub inputs: &'a Inputs,
    pub picture: Option<Picture>,
    pub model: DMat4,
    pub time: f64,
}

/// What a shader made of each vertex, in the model's space. `None` is what it left as it was.
pub struct Outputs {
    pub positions: Option<Vec<DVec3>>,
    pub normals: Option<Vec<Vec3>>,
    pub uvs: Option<Vec<Vec2>>,
    /// How far rounding may have moved a position.
    pub noise: f64,
}

impl Subject<'_> {
    /// The camera is fitted to the result, so it cannot be known yet. With these matrices,
    /// `gl_Position` is a place in the world.
    pub fn given(&self) -> Given {
        Given {
            model: self.model,
            normal_matrix: normal_matrix(self.model),
            view: DMat4::IDENTITY,
            projection: DMat4::IDENTITY,
            eye: DVec3::new(0.0, 0.0, 10.0),
            light: DVec3::splat(10.0),
        }
    }

    pub fn uniforms(&self, given: &Given, time: f64) -> Uniforms {
        [
            given.uniforms(self.model, DVec3::ZERO),
            self.program.floats(&self.object.parameters, time),
        ]
        .concat()
    }

    /// Whether the driver takes the program, and its loops end.
    pub fn try_out(&self) -> Result<(), Mistake> {
        let runs = vec![self.uniforms(&self.given(), self.time)];
        self.program.run(&some_of(self.inputs, 3), self.picture.clone(), runs, true).map(drop)
    }

    /// Whether a vertex's place has to be taken from its `gl_Position`.
    pub fn is_placed_by_clip(&self) -> bool {
        !self.program.writes()[0] && self.sets_clip()
    }

    pub fn sets_clip(&self) -> bool {
        self.program.vertex.as_ref().is_some_and(|source| source.mentions("gl_Position"))
    }

    /// For vertices that were run with [`Self::given`].
    pub fn in_world(&self, vertices: &[Captured]) -> Vec<DVec3> {
        let is_placed_by_clip = self.is_placed_by_clip();
        let place = |vertex: &Captured| match DVec4::from(vertex.clip.map(f64::from)) {
            clip if is_placed_by_clip => clip.truncate() / clip.w,
            _ => vertex.position.as_dvec3(),
        };
        vertices.iter().map(place).collect()
    }

    /// `None` where the object's matrix flattens it.
    fn model_from_world(&self) -> Option<DMat4> {
        Some(self.model.inverse()).filter(|it| self.model.determinant() != 0.0 && it.is_finite())
    }

    pub fn outputs(&self, inputs: &Inputs, vertices: &[Captured]) -> Outputs {
        let in_world = self.in_world(vertices);
        let sizes = in_world.iter().map(|it| it.abs().max_element()).filter(|it| it.is_finite());
        let noise = ROUNDING * sizes.fold(0.0, f64::max);
        let is_in_place = |(made, given): (&DVec3, &Vec3)| {
            made.distance(self.model.transform_point3(given.as_dvec3())) <= noise
        };
        let is_unmoved = in_world.iter().zip(inputs.positions.iter()).all(is_in_place);
        let inverse = self.model_from_world();
        let into_model = inverse.unwrap_or(DMat4::IDENTITY);
        let positions = (!is_unmoved || inverse.is_none())
            .then(|| in_world.iter().map(|&it| into_model.transform_point3(it)).collect());

        let [_, writes_normals, writes_uvs] = self.program.writes();
        let back = inverse.map_or(DMat3::IDENTITY, |_| DMat3::from_mat4(self.model).transpose());
        let normal = |vertex: &Captured| {
            let written = vertex.normal.as_dvec3();
            let turned = (back * written).try_normalize();
            turned.map_or(written, |unit| unit * written.length()).as_vec3()
        };
        let normals = writes_normals.then(|| Vec::from_iter(vertices.iter().map(normal)));
        let are_new = |all: &Vec<Vec3>| {
            let mut pairs = all.iter().zip(inputs.normals.iter());
            positions.is_some() || !pairs.all(|(made, given)| made.distance(*given) < 1e-4)
        };
        let uvs = writes_uvs.then(|| Vec::from_iter(vertices.iter().map(|vertex| vertex.uv)));
        Outputs {
            normals: normals.filter(are_new),
            uvs: uvs.filter(|uvs| *uvs != *inputs.uvs),
            positions,
            noise: noise * into_model.transform_vector3(DVec3::ONE).abs().max_element(),
        }
    }

    pub fn make(
        &self,
        unshaded: &Arc<Geometry>,
        survey: &mut Option<Survey>,
    ) -> Result<Made, Mistake> {
        let runs = vec![self.uniforms(&self.given(), self.time)];
        let vertices = self.program.run(self.inputs, self.picture.clone(), runs, false)?;
        let outputs = self.outputs(self.inputs, &vertices);
        let survey = Survey::of(self, survey)?;
        let is_in_world = self.model_from_world().is_none();
        let warning = survey.warning;
        let now = outputs.positions.as_deref().map_or(unshaded.extent(), Extent::of_points);
        if now.is_none() && outputs.positions.as_ref().is_some_and(|all| !all.is_empty()) {
            return Err(self.program.mistake("no vertex gets a place; look for a division by zero, or a `gl_Position` whose `w` is 0"));
        }
        let is_in_place = outputs.positions.is_none() && survey.extent.is_none();
        if is_in_place && outputs.normals.is_none() && outputs.uvs.is_none() {
            return Ok(Made { geometry: unshaded.clone(), is_in_world, warning });
        }
        let mut geometry = Geometry::from(mesh::shaded(unshaded, outputs));
        geometry.recipe = unshaded.recipe.clone().map(|it| Recipe { is_reshaped: true, ..it });
        (geometry.unrefined, geometry.report) = (Some(unshaded.clone()), unshaded.report.clone());
        let extent = if is_in_place { now } else { survey.including(now) };
        extent.into_iter().for_each(|extent| geometry.set_extent(extent));
        Ok(Made { geometry: Arc::new(geometry), is_in_world, warning })
    }
}
