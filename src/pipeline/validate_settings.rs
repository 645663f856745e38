//! A `--set` that can have no effect is a mistake, which only the finished scene can show.

use anyhow::{Result, bail};

use super::{Body, Snapshot};
use crate::formula::canonical_name;
use crate::keys::{Declared, Key, Side, Slot};
use crate::scene::faults::Fault;
use crate::scene::settings::{ColorBy, Look, Subdivide};
use crate::shape::parametric::{Form, Grid, PROFILE, Parametric, SPACING};
use crate::shape::spline::{NetOverlay, Spline};
use crate::shape::tube::Tube;
use crate::words::nearest;

/// Gives a warning, where the setting may yet be meant.
pub fn setting(key: &Key, snapshot: &Snapshot) -> Result<Option<String>> {
    let place = snapshot.scene.find(key.object()).filter(|_| key.side == Side::Left);
    let Some(body) = place.and_then(|object| snapshot.body(object)) else { return Ok(None) };
    let object = snapshot.object(body);
    let is_of_grid = matches!(key.slot, Slot::Formula(_) | Slot::Term(_))
        || key.slot.is_among(Grid::ALL)
        || key.slot.is(SPACING);
    match (&key.slot, object.on_grid()) {
        (Slot::Declared(_), None)
            if object.implicit().is_some()
                && is_of_grid
                && !key.slot.is_among(&[Grid::POINTS, Grid::FORM]) =>
        {
            bail!("{key}: an implicit surface has no rows or columns; set grid.points")
        }
        _ if object.script().is_some() && key.slot.is_among(&[Grid::ROWS, Grid::COLUMNS]) => {}
        _ if object.script().is_some() && is_of_grid => {
            bail!("{key}: a loop makes this mesh, and it sees only rows, columns, t and parameters")
        }
        (_, Some(_)) if key.slot.is(Grid::POINTS) => {
            bail!("{key}: only an implicit surface has it; set grid.rows and grid.columns")
        }
        (_, None) if is_of_grid && object.implicit().is_none() => {
            bail!("{key}: this mesh is listed, not made from formulas, so it has no such setting")
        }
        (Slot::Formula(name), Some(source))
            if name == PROFILE && source.has_profile() && !mentions_profile(body) =>
        {
            bail!("{key}: this shape has no profile; `revolution` and `graph` do")
        }
        _ if key.slot.is(Subdivide::SCHEME) && object.subdivide.levels == 0 => {
            let levels = Subdivide::LEVELS.key;
            return Ok(Some(format!("{key}: it changes nothing while `{levels}` is 0")));
        }
        (slot, source)
            if (slot.is_among(Spline::ALL) || slot.is_among(NetOverlay::ALL))
                && !source.is_some_and(Parametric::is_spline) =>
        {
            let remark = format!("{key}: this shape has no control points; `patch` and `lathe` do");
            return if slot.is_among(Spline::ALL) { bail!(remark) } else { Ok(Some(remark)) };
        }
        (slot, source)
            if slot.is_among(Tube::ALL) && source.is_none_or(|it| it.grid.form != Form::Tube) =>
        {
            bail!("{key}: this shape is not built on `tube`")
        }
        _ if key.slot.is(Look::FORMULA) && object.look.color_by != ColorBy::Formula
            || key.slot.is(Look::CURVATURE) && !object.look.color_by.is_curvature() =>
        {
            let (by, now) = (Look::COLOR_BY.key, object.look.color_by);
            return Ok(Some(format!("{key}: it changes nothing while `{by}` is `{now}`")));
        }
        (Slot::Parameter(name), _) => return parameter(key, canonical_name(name), snapshot, body),
        _ => {}
    }
    let fault = object.faults.iter().find(|fault| key.slot.is(&fault.story().setting));
    let need = fault.and_then(|fault: Fault| fault.needs(object));
    Ok(need.map(|need| format!("{key}: it changes nothing here, since it needs {need}")))
}

fn mentions_profile(body: &Body) -> bool {
    body.compiled().is_some_and(|compiled| {
        let fields =
            compiled.spec.position.iter().chain(compiled.spec.terms.iter().map(|(_, field)| field));
        let mut readings = fields.filter_map(|field| compiled.surface.reading(&field.key));
        readings.any(|reading| {
            reading.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == PROFILE)
        })
    })
}

/// Any name can be a parameter, so only its having no use shows that it was mistyped.
fn parameter(key: &Key, name: &str, snapshot: &Snapshot, body: &Body) -> Result<Option<String>> {
    let parameters = &snapshot.object(body).parameters;
    if body.uses_parameter(name) || !parameters.contains_key(name) {
        return Ok(None);
    }
    let unused = match snapshot.object(body).script() {
        Some(_) => "the loop does not use it",
        None if body.shaded.is_some() => "no formula or shader uses it",
        None => "no formula uses it",
    };
    match nearest(name, parameters.keys().filter(|known| body.uses_parameter(known))) {
        Some(known) if known.len() > 3 && strsim::damerau_levenshtein(known, name) <= 2 => {
            bail!("{key}: {unused}; the nearest that is used is `param.{known}`")
        }
        _ => Ok(Some(format!("{key}: {unused}"))),
    }
}
