//! The numbers that a mesh is coloured by.

use std::ops::Range;
use std::sync::Arc;

use by_address::ByAddress;
use glam::{DMat3, DMat4};

use super::surface_fields::SurfaceField;
use crate::compose::palette::{NO_VALUE, ramp};
use crate::mesh::{Color, Mesh, Triangle};
use crate::pipeline::curvature::{Curvatures, stretch_of};
use crate::pipeline::measure::normal_errors;
use crate::pipeline::{Body, Reference, Snapshot};
use crate::platform::parallel::*;
use crate::scene::faults::Faults;
use crate::scene::settings::{ColorBy, CurvatureFrom, Ramp};
use crate::shape::parametric::Moment;
use crate::shape::{ColorFormula, Formulas, Geometry};

#[derive(Clone, Debug, PartialEq)]
pub struct Legend {
    pub title: &'static str,
    pub values: Range<f64>,
    /// Whether the mesh goes on below the least value, and whether above the greatest.
    pub is_open: [bool; 2],
    pub is_whole: bool,
    pub colors: &'static [Color],
}

/// NaN is no value.
pub enum Values {
    OfVertices(Vec<f64>),
    OfTriangles(Vec<f64>),
    /// The height in the world, which a shader finds for each pixel. The picture gives its range.
    Height,
}

pub struct ScalarField {
    kind: ColorBy,
    is_error: bool,
    pub values: Values,
    /// Its range shows all the values, or all but the extreme ones.
    pub legend: Legend,
    /// The least and the greatest value.
    ends: [f64; 2],
    /// How many points or triangles have no value, and why.
    pub gaps: Option<String>,
    pub curvatures: Option<Arc<Curvatures>>,
}

impl ScalarField {
    /// Fields of one kind share a range, so that a colour means one number on every object and on
    /// both sides. `None` for heights, whose range is the picture's.
    pub fn range_among(&self, all: &[Arc<Self>]) -> Option<Range<f64>> {
        if matches!(self.values, Values::Height) {
            return None;
        }
        let mut range = self.legend.values.clone();
        for Range { start, end } in self.alike(all).map(|other| &other.legend.values) {
            range = range.start.min(*start)..range.end.max(*end);
        }
        let reach = range.end.max(-range.start);
        Some(if has_both_signs(&range) { -reach..reach } else { range })
    }

    /// An error has a scale of its own, or it would not show beside the curvature.
    fn alike<'a>(&'a self, all: &'a [Arc<Self>]) -> impl Iterator<Item = &'a Arc<Self>> {
        all.iter().filter(|other| (other.kind, other.is_error) == (self.kind, self.is_error))
    }

    /// For the range that it shares with its like among `all`.
    pub fn legend_over(&self, values: Range<f64>, all: &[Arc<Self>]) -> Legend {
        let slack = 0.01 * (values.end - values.start);
        let is_open = [
            self.alike(all).any(|field| field.ends[0] < values.start - slack),
            self.alike(all).any(|field| field.ends[1] > values.end + slack),
        ];
        Legend { colors: self.colors(&values), values, is_open, ..self.legend.clone() }
    }

    fn colors(&self, range: &Range<f64>) -> &'static [Color] {
        let diverges =
            self.kind.diverges() || self.kind == ColorBy::Formula && has_both_signs(range);
        if diverges { Ramp::BlueOrange.colors() } else { self.legend.colors }
    }

    /// A number for each vertex of the [`Self::painted`] mesh. The triangles at one give their mean.
    pub fn by_vertex(&self, geometry: &Geometry, painted: &Mesh) -> Vec<f64> {
        match &self.values {
            Values::OfVertices(values) => values.clone(),
            Values::Height => painted.positions.iter().map(|position| position.y).collect(),
            Values::OfTriangles(values) => {
                let mut sums = vec![[0.0; 2]; painted.positions.len()];
                let triangles = geometry.triangles().as_slice().iter().zip(values);
                for (corners, value) in triangles.filter(|(_, value)| !value.is_nan()) {
                    for &vertex in corners {
                        let [sum, count] = &mut sums[vertex as usize];
                        (*sum, *count) = (*sum + value, *count + 1.0);
                    }
                }
                sums.into_iter().map(|[sum, count]| sum / count).collect()
            }
        }
    }

    /// The mesh in this field's colours, with `range` spread over the ramp.
    pub fn painted(
        &self,
        geometry: &Geometry,
        world_from_model: DMat4,
        range: &Range<f64>,
    ) -> Mesh {
        let paint = |values: &[f64]| {
            let share = |value: f64| (value - range.start) / (range.end - range.start);
            let colors = self.colors(range);
            let color =
                |&value: &f64| if value.is_nan() { NO_VALUE } else { ramp(colors, share(value)) };
            Some(Arc::new(values.par_iter().map(color).collect()))
        };
        let triangulated = || geometry.mesh().triangulated(geometry.triangles()).without_colors();
        match &self.values {
            Values::OfVertices(values) => Mesh { vertex_colors: paint(values), ..triangulated() }
                .transformed(world_from_model),
            Values::OfTriangles(values) => {
                Mesh { face_colors: paint(values), ..triangulated() }.transformed(world_from_model)
            }
            Values::Height => {
                let mesh = geometry.mesh().transformed(world_from_model).without_colors();
                let vertices = 0..mesh.positions.len() as u32;
                let heights: Vec<_> = vertices.map(|vertex| mesh.positions.get(vertex).y).collect();
                Mesh { vertex_colors: paint(&heights), ..mesh }
            }
        }
    }
}

fn has_both_signs(range: &Range<f64>) -> bool {
    range.start < 0.0 && range.end > 0.0
}

/// All that a field depends on.
#[derive(PartialEq)]
pub struct FieldInput {
    geometry: ByAddress<Arc<Geometry>>,
    kind: ColorBy,
    ramp: Ramp,
    faults: Faults,
    /// The identity, unless the field depends on it.
    world_from_model: DMat4,
    /// The same, for a field that no turn or move changes.
    stretch: DMat3,
    reference: Option<ByAddress<Arc<Reference>>>,
    curvature: CurvatureFrom,
    formula: Option<(ByAddress<Arc<ColorFormula>>, Moment)>,
}

impl FieldInput {
    pub fn of(snapshot: &Snapshot, body: &Body) -> Self {
        let object = snapshot.object(body);
        let kind = if body.is_painted_by_shader() { ColorBy::Object } else { object.look.color_by };
        let is_in_world =
            matches!(kind, ColorBy::SmallestAngle | ColorBy::Distance | ColorBy::NormalError);
        let is_stretched = kind.is_curvature() || kind == ColorBy::UvStretch;
        let with_moment = |formula: Arc<ColorFormula>| {
            let at = formula.moment(&object.parameters, snapshot.time);
            (ByAddress(formula), at)
        };
        Self {
            stretch: if is_stretched { stretch_of(body.world_from_model) } else { DMat3::IDENTITY },
            curvature: object.look.curvature,
            formula: body.color_formula.clone().map(with_moment),
            geometry: ByAddress(body.geometry.clone()),
            kind,
            ramp: snapshot.scene.view.palette,
            faults: Faults::of(object),
            world_from_model: if is_in_world { body.world_from_model } else { DMat4::IDENTITY },
            reference: (kind == ColorBy::Distance)
                .then(|| snapshot.ghost().map(ByAddress))
                .flatten(),
        }
    }

    pub fn field(&self) -> Option<ScalarField> {
        let geometry = &self.geometry.0;
        let in_world = || geometry.mesh().transformed(self.world_from_model);
        let triangles = || geometry.triangles().as_slice().par_iter();
        // Errors too small to matter must not be spread over the whole ramp.
        let (values, title, least_top) = match self.kind {
            ColorBy::Object => return None,
            ColorBy::GaussianCurvature
            | ColorBy::MeanCurvature
            | ColorBy::Valence
            | ColorBy::UvStretch
            | ColorBy::Formula => return self.surface_field(),
            ColorBy::Height => (Values::Height, "Height", 0.0),
            ColorBy::Order => {
                let places = (0..triangles().len()).map(|place| place as f64);
                (Values::OfTriangles(places.collect()), "Triangle", 1.0)
            }
            ColorBy::SmallestAngle => {
                let world = in_world();
                let angle = |&corners| Triangle::of(&world.positions, corners).smallest_angle();
                (Values::OfTriangles(triangles().map(angle).collect()), "Smallest angle (°)", 60.0)
            }
            ColorBy::NormalError => {
                let errors = normal_errors(geometry, self.faults, self.world_from_model)?;
                (Values::OfVertices(errors), "Normal error (°)", 1.0)
            }
            ColorBy::ShapeError => {
                let percents = geometry.shape_errors().iter().map(|share| 100.0 * share);
                (Values::OfTriangles(percents.collect()), "Shape error (%)", 0.1)
            }
            ColorBy::Distance => {
                let (reference, world) = (&self.reference.as_ref()?.0, in_world());
                let ([min, max], tree) = (reference.analysis.bounds()?, reference.tree());
                let distance = |vertex| {
                    tree.nearest(world.positions.get(vertex)).map_or(0.0, |hit| hit.distance)
                };
                let vertices = (0..world.positions.len() as u32).into_par_iter();
                let distances = vertices.map(distance).collect();
                (Values::OfVertices(distances), "Distance", 0.02 * min.distance(max))
            }
        };
        let top = match &values {
            Values::OfVertices(all) | Values::OfTriangles(all) => {
                all.iter().copied().fold(least_top, f64::max)
            }
            Values::Height => least_top,
        };
        // Every triangle of an order matters alike, so none may be lost against a dark background.
        let is_whole = self.kind == ColorBy::Order;
        let colors = if is_whole { self.ramp.light_colors() } else { self.ramp.colors() };
        let range = 0.0..top.max(f64::MIN_POSITIVE);
        let legend = Legend { title, values: range, is_open: [false; 2], is_whole, colors };
        let (kind, ends) = (self.kind, [0.0, top]);
        Some(ScalarField {
            kind,
            is_error: false,
            values,
            legend,
            ends,
            gaps: None,
            curvatures: None,
        })
    }

    fn surface_field(&self) -> Option<ScalarField> {
        let (geometry, kind) = (&*self.geometry.0, self.kind);
        let field = match kind {
            ColorBy::Formula => {
                let (formula, at) = self.formula.as_ref()?;
                SurfaceField::formula(geometry, formula, at)
            }
            _ if geometry.has_only_points() => return None,
            ColorBy::Valence => SurfaceField::valence(geometry),
            ColorBy::UvStretch => SurfaceField::uv_stretch(geometry, self.stretch)?,
            _ => SurfaceField::curvature(geometry, self.stretch, kind, self.curvature)?,
        };
        let ends = field.ends(geometry);
        let SurfaceField { values, title, range, gaps, curvatures } = field;
        let (is_whole, colors) = (kind == ColorBy::Valence, self.ramp.colors());
        let legend = Legend { title, values: range, is_open: [false; 2], is_whole, colors };
        let is_error = kind.is_curvature() && self.curvature == CurvatureFrom::Error;
        Some(ScalarField { kind, is_error, values, legend, ends, gaps, curvatures })
    }
}
