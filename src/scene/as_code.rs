//! "Edit as code": gives an object the loop that its formulas stand for.

use anyhow::{Context, Result};

use super::Object;
use super::settings::{ColorBy, Look};
use crate::keys::{Patch, Stored, patch};
use crate::shape::parametric::{Field, Grid, Loop, Parametric};
use crate::shape::script::Script;
use crate::shape::{ColorFormula, ColorSpec, Spec};

pub struct AsCode {
    pub code: String,
    /// Bare keys. The formulas stay, so taking the loop away brings them back.
    pub changes: Patch,
    /// How the loop's mesh differs from the formulas'.
    pub warnings: Vec<String>,
}

impl Object {
    pub fn as_code(&self, time: f64) -> Result<AsCode> {
        let source = self.on_grid().context(match self.sources.script.code.is_empty() {
            true => "only formulas or control points on a grid can be written as a loop",
            false => "this shape is a loop already",
        })?;
        let Loop { code, size, lacks_trimming, lacks_a_mitre, joins_more } =
            Loop::of(source, &self.parameters, time)?;
        let mut changes = [patch(Script::CODE, code.as_str()), patch(Script::NAME, "")].concat();
        let (solid, has_color) = (source.own_solid(), self.keeps_its_color(source));
        let differences = [
            (
                lacks_trimming,
                "The loop does not trim: it drops whole triangles where the formulas have no value, and joins the two sides of an asymptote.",
            ),
            (lacks_a_mitre, "The loop leaves a gap where the tube's ends meet at an angle."),
            (
                joins_more,
                "Where the surface touches itself, the loop's vertices count as one point, so its statistics differ.",
            ),
            (solid.caps, "The loop makes no caps; mesh.repair fills the open ends."),
            (
                solid.wall > 0.0,
                "The loop's wall lies half on each side of the surface, and has no floor.",
            ),
            (self.build.roll < 1.0, "The loop makes the whole surface, and cannot be unrolled."),
            (
                !has_color,
                "The loop's mesh is not coloured by the formula, which needs the shape's variables or terms.",
            ),
        ];
        let differences = differences.into_iter().filter(|it| it.0);
        let mut warnings: Vec<_> = differences.map(|it| it.1.to_owned()).collect();
        if !has_color {
            changes.extend(patch(Look::COLOR_BY, ColorBy::Object.to_value()));
        }
        if size != source.sampling().size {
            changes.extend(patch(Grid::ROWS, size.rows.to_value()));
            changes.extend(patch(Grid::COLUMNS, size.columns.to_value()));
            warnings.push(format!(
                "A loop is slower than formulas, so it has {} rows and {} columns in place of {} and {}.",
                size.rows, size.columns, source.grid.rows, source.grid.columns
            ));
        }
        Ok(AsCode { code, changes, warnings })
    }

    /// A formula for its colour means the same on a loop's mesh if it is one of the position.
    fn keeps_its_color(&self, source: &Parametric) -> bool {
        let field = Field { key: Look::FORMULA.into(), text: self.look.formula.clone() };
        let spec = |shape| ColorSpec::new(field.clone(), shape, &self.parameters);
        let on_grid = Spec::Surface(source.spec(None, &self.parameters).into());
        self.look.color_by != ColorBy::Formula
            || spec(Some(on_grid)).has_position() && ColorFormula::compile(&spec(None)).is_ok()
    }
}
