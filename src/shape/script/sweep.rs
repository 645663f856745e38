//! Finds where a moving loop goes, so that the camera can frame its whole motion and hold still.

use glam::DVec3;

use super::{Inputs, Recipe, limits};
use crate::keys::Parameters;
use crate::mesh::GridSize;
use crate::platform::Instant;
use crate::shape::{Extent, Formulas, Request};

/// Eight cells a side have a vertex at each quarter turn.
const COARSE: u32 = 9;
/// A coarse grid's extent may fall short by this share of its reach.
const SLACK: f64 = 0.25;

#[derive(Default)]
pub struct Sweep(Option<(Inputs, Parameters, Option<Extent>)>);

impl Sweep {
    /// It holds `now` too, or all but.
    pub fn extent(&mut self, recipe: &Recipe, request: &Request, now: Extent) -> Extent {
        let is_known = |(inputs, parameters, _): &(Inputs, Parameters, _)| {
            *inputs == recipe.inputs && parameters == request.parameters
        };
        if !self.0.as_ref().is_some_and(is_known) {
            let whole = over_time(recipe, request, now);
            let known = (recipe.inputs.clone(), request.parameters.clone(), whole);
            self.0 = Some(known).filter(|_| !request.progress.is_superseded());
        }
        match self.0.as_ref().and_then(|(.., whole)| *whole) {
            Some(whole) if nearly_holds(whole, now) => whole,
            Some(whole) => Extent::of_points(&[whole.bounds, now.bounds].concat()).unwrap_or(now),
            None => now,
        }
    }
}

fn nearly_holds(outer: Extent, inner: Extent) -> bool {
    let beyond = (outer.bounds[0] - inner.bounds[0]).max(inner.bounds[1] - outer.bounds[1]);
    beyond.max_element() <= SLACK * outer.reach
}

fn over_time(recipe: &Recipe, request: &Request, now: Extent) -> Option<Extent> {
    let start = Instant::now();
    let allowed = limits::TIME_FOR_FRAMING.min(request.time_for_loops / 4);
    let at = |size: GridSize, time: f64| {
        let left =
            allowed.checked_sub(start.elapsed()).filter(|_| !request.progress.is_superseded());
        let mesh = recipe.mesh_within(left?, size, request.parameters, time)?;
        Some(Vec::from_iter(mesh.positions.iter()))
    };
    let fine = recipe.inputs.size;
    let coarse = GridSize { rows: fine.rows.min(COARSE), columns: fine.columns.min(COARSE) };
    // The counts may set the size itself, as in a grid with cells of 1.
    let stands_in = |points: &Vec<DVec3>| {
        Extent::of_points(points).is_some_and(|it| nearly_holds(it, now) && nearly_holds(now, it))
    };
    let (size, vertices) = match at(coarse, request.time).filter(stands_in) {
        Some(points) => (coarse, points.len()),
        None => (fine, fine.rows as usize * fine.columns as usize),
    };
    let samples = match vertices {
        ..300 => 12,
        300..3000 => 8,
        _ => 4,
    };
    let mut points = Vec::new();
    for sample in 0..samples {
        for (start, length) in recipe.periods(request.parameters) {
            let time = start + length * f64::from(sample) / f64::from(samples);
            points.extend(at(size, time).unwrap_or_default());
        }
    }
    Extent::of_points(&points)
}
