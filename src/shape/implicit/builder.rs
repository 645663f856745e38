//! Makes an object's mesh from its equation.

use std::sync::Arc;

use by_address::ByAddress;

use super::{Equation, EquationSpec, Recipe};
use crate::keys::Problem;
use crate::platform::Instant;
use crate::shape::parametric::Grid;
use crate::shape::{Builder, Extent, Formulas, Geometry, Memo, Request};

const INSIDE_OUT: &str = "the surface is inside out, since left − right is negative all around it; swap the two sides, or negate both";

#[derive(Default)]
pub struct ImplicitBuilder {
    equation: Memo<EquationSpec, Arc<Equation>>,
    /// By its recipe, and whether it moves.
    geometry: Memo<(Recipe, bool), Arc<Geometry>>,
}

impl Builder for ImplicitBuilder {
    fn build(&mut self, request: &Request, problems: &mut Vec<Problem>) -> Option<Arc<Geometry>> {
        let Request { sources, parameters, owner, .. } = *request;
        let source = &sources.parametric;
        let compile = |spec: &EquationSpec| Ok(Arc::new(Equation::compile(spec)?));
        let equation = self.equation.get(source.equation(owner, parameters), problems, compile)?;
        let (moment, moves) =
            (equation.moment(parameters, request.time), equation.moves(parameters));
        let lattice = equation.lattice(&moment, source.grid.points);
        let Ok(lattice) = lattice.map_err(|mistake| problems.push(mistake.into())) else {
            return self.last();
        };
        let (equation, has_caps) = (ByAddress(equation.clone()), source.solid.caps);
        let make = |(recipe, _): &(Recipe, bool)| {
            let start = Instant::now();
            let mesh =
                recipe.mesh().map_err(|cause| Problem::new(request.key(Grid::POINTS), cause))?;
            let is_empty = mesh.faces.is_empty();
            let is_inside_out = !is_empty && !recipe.has_caps && recipe.is_inside_out(&mesh);
            let (mut geometry, key) = (Geometry::from(mesh), &recipe.equation.spec.equation.key);
            // The camera keeps to the box, and so holds still, while what is in it changes.
            if moves || is_empty {
                geometry.set_extent(Extent::of_box(lattice.corners));
            }
            if is_empty {
                geometry.better_box = recipe.better_box();
                geometry.report.warnings.push(format!("{key}: {}", emptiness(geometry.better_box)));
            }
            geometry.report.warnings.extend(is_inside_out.then(|| format!("{key}: {INSIDE_OUT}")));
            geometry.implicit = Some(recipe.clone());
            geometry.report.build_time = start.elapsed();
            Ok(Arc::new(geometry))
        };
        let recipe = Recipe { equation, lattice, moment, has_caps };
        self.geometry.get((recipe, moves), problems, make).cloned()
    }

    fn last(&self) -> Option<Arc<Geometry>> {
        self.geometry.output().cloned()
    }

    fn release(&mut self) {
        self.geometry = Memo::default();
    }

    fn node_count(&self) -> usize {
        self.equation.output().map_or(0, |equation| equation.node_count())
    }
}

fn emptiness(better_box: Option<f64>) -> String {
    let advice = match better_box {
        Some(size @ 1.0..) => format!("try a larger box: one {size} times as large holds some"),
        Some(size) => format!("try a smaller box: one 1/{} as large holds some", size.recip()),
        None => "try a larger box, or more points; if it only touches 0, as a square does, write what is squared".to_owned(),
    };
    format!(
        "the box holds no surface, since left − right never passes through 0 between its points; {advice}"
    )
}
