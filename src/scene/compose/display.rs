//! A body's mesh as it is shown: coloured by a measure, or exploded. Statistics see neither.

use std::ops::Range;
use std::sync::Arc;

use glam::DMat4;
use rayon::prelude::*;

use super::palette::{RAMP, ramp};
use crate::frame::ByAddress;
use crate::mesh::{Color, Mesh, Triangle};
use crate::scene::faults::Faults;
use crate::scene::measure::normal_errors;
use crate::scene::pipeline::{Body, Geometry, Reference, Snapshot};
use crate::scene::settings::ColorBy;

#[derive(Clone, Debug)]
pub(super) struct Legend {
    pub title: &'static str,
    pub values: Range<f64>,
    pub is_whole: bool,
    pub colors: &'static [Color],
}

#[derive(Clone)]
pub(super) struct Displayed {
    pub geometry: Arc<Geometry>,
    pub legend: Option<Legend>,
}

/// All that a displayed mesh depends on.
#[derive(PartialEq)]
pub(super) struct Display {
    geometry: ByAddress<Geometry>,
    color_by: ColorBy,
    explode: f64,
    faults: Faults,
    /// Where the measure depends on it.
    world_from_model: Option<DMat4>,
    reference: Option<ByAddress<Reference>>,
}

impl Display {
    pub fn of(snapshot: &Snapshot, body: &Body) -> Self {
        let object = snapshot.object(body);
        let color_by = object.look.color_by;
        let is_in_world =
            matches!(color_by, ColorBy::SmallestAngle | ColorBy::Distance | ColorBy::NormalError);
        Self {
            geometry: ByAddress(body.geometry.clone()),
            color_by,
            explode: object.overlays.explode,
            faults: Faults::of(object),
            world_from_model: is_in_world.then_some(body.world_from_model),
            reference: snapshot.reference.clone().map(ByAddress),
        }
    }

    pub fn make(&self) -> Displayed {
        let geometry = &self.geometry.0;
        let (mut mesh, legend) = self.colored().unzip();
        if self.explode > 0.0 {
            let whole = mesh.as_ref().unwrap_or_else(|| geometry.mesh());
            mesh = Some(whole.exploded(&crate::mesh::triangulate(whole), 1.0 - 0.8 * self.explode));
        }
        Displayed {
            geometry: mesh.map_or_else(|| geometry.clone(), |mesh| Arc::new(mesh.into())),
            legend,
        }
    }

    fn colored(&self) -> Option<(Mesh, Legend)> {
        let geometry = &self.geometry.0;
        let in_world = || geometry.mesh().transformed(self.world_from_model.unwrap_or_default());
        let triangles = || geometry.triangles().as_slice().par_iter();
        // The values, the legend's title, and its top: fixed, or else the largest value.
        let (values, title, top): (Vec<f64>, _, _) = match self.color_by {
            ColorBy::Object | ColorBy::Height => return None,
            ColorBy::Order => {
                ((0..triangles().len()).map(|place| place as f64).collect(), "Triangle", None)
            }
            ColorBy::SmallestAngle => {
                let world = in_world();
                let angles = triangles()
                    .map(|&corners| Triangle::of(&world.positions, corners).smallest_angle());
                (angles.collect(), "Smallest angle (°)", Some(60.0))
            }
            ColorBy::NormalError => (
                normal_errors(geometry, self.faults, self.world_from_model?)?,
                "Normal error (°)",
                None,
            ),
            ColorBy::Distance => {
                let (tree, world) = (self.reference.as_ref()?.0.tree(), in_world());
                let distance = |vertex| {
                    tree.nearest(world.positions.get(vertex)).map_or(0.0, |hit| hit.distance)
                };
                (
                    (0..world.positions.len() as u32).into_par_iter().map(distance).collect(),
                    "Distance",
                    None,
                )
            }
        };
        let largest =
            Some(values.iter().copied().fold(0.0, f64::max)).filter(|&largest| largest > 0.0);
        let top = top.or(largest).unwrap_or(1.0).max(self.least_top());
        // Every triangle of an order matters alike, so none may be lost against a dark background.
        let is_order = self.color_by == ColorBy::Order;
        let scale = if is_order { &RAMP[3..] } else { &RAMP[..] };
        let colors =
            Some(Arc::new(values.par_iter().map(|value| ramp(scale, value / top)).collect()));
        let mut mesh = geometry.mesh().triangulated(geometry.triangles());
        (mesh.vertex_colors, mesh.face_colors, mesh.face_materials) = (None, None, None);
        match self.color_by {
            ColorBy::Order | ColorBy::SmallestAngle => mesh.face_colors = colors,
            _ => mesh.vertex_colors = colors,
        }
        Some((mesh, Legend { title, values: 0.0..top, is_whole: is_order, colors: scale }))
    }

    /// Errors too small to matter must not be spread over the whole ramp.
    fn least_top(&self) -> f64 {
        let bounds = self.reference.as_ref().and_then(|reference| reference.0.analysis.bounds());
        match (self.color_by, bounds) {
            (ColorBy::Distance, Some([min, max])) => 0.02 * min.distance(max),
            _ => 1.0,
        }
    }
}
