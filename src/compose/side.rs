//! Composes one view: the whole picture, or one side of a split one.

use std::ops::Range;
use std::sync::Arc;

use by_address::ByAddress;

use super::camera::height_limit::Heights;
use super::camera::lens::flattened;
use super::draws::display::Display;
use super::draws::drawable::Buffers;
use super::draws::scalar_field::{FieldInput, Legend, ScalarField};
use super::draws::{self, Pictures, edges};
use super::overlays::pen::Pen;
use super::overlays::{
    self, decorations, light_vectors, mipmap_legend, numbers, selection, surroundings,
};
use super::pane::{Pane, PlacedBody};
use super::{LitPoint, Setup};
use crate::check::Finding;
use crate::frame::{Shading, View};
use crate::order::Order;
use crate::pipeline::{Body, Snapshot};
use crate::scene::faults::Faults;
use crate::scene::settings::{ColorBy, Look};
use crate::words::compact;

#[derive(Default)]
pub(super) struct Side {
    /// By object.
    buffers: Vec<Buffers>,
}

/// The heights that show, by side and then by body, and what all heights are divided by. It is the
/// first step of a composition.
pub(super) fn shown_heights(snapshot: &Snapshot, sides: &mut [Side]) -> (Vec<Vec<Heights>>, f64) {
    let mut at = |flattening: f64| -> Vec<_> {
        let sides = snapshot.sides().zip(&mut *sides);
        sides.map(|(shown, side)| side.heights(shown, flattening)).collect()
    };
    let mut heights = at(1.0);
    let is_chasing = !snapshot.scene.camera.chase.is_empty();
    let flattening = if is_chasing { 1.0 } else { Heights::flattening(heights.iter().flatten()) };
    // A graph that is flattened for the sake of another has room to show more.
    let is_flattened_by_other = |own: &Heights| Heights::flattening([own]) < flattening;
    if heights.iter().flatten().any(is_flattened_by_other) {
        for (own, taller) in heights.iter_mut().flatten().zip(at(flattening).concat()) {
            if is_flattened_by_other(own) {
                *own = taller;
            }
        }
    }
    (heights, flattening)
}

impl Side {
    fn heights(&mut self, snapshot: &Snapshot, flattening: f64) -> Vec<Heights> {
        self.buffers.resize_with(snapshot.scene.objects.len(), Buffers::default);
        let of_body = |body: &Body| {
            let Buffers { own_heights, shared_heights, .. } = &mut self.buffers[body.object];
            let fitted = if flattening == 1.0 { own_heights } else { shared_heights };
            Heights::of(snapshot.object(body), body, flattening, fitted)
        };
        snapshot.bodies.iter().map(of_body).collect()
    }

    /// Brings its bodies' fields up to date, which comes before any side is composed.
    pub fn fields(&mut self, snapshot: &Snapshot) -> Vec<Arc<ScalarField>> {
        let of_body = |body: &Body| {
            let field = |input: &FieldInput| input.field().map(Arc::new);
            self.buffers[body.object].field.get_or(FieldInput::of(snapshot, body), field).clone()
        };
        snapshot.bodies.iter().filter_map(of_body).collect()
    }

    pub fn compose(
        &mut self,
        setup: &Setup,
        columns: Range<u32>,
        highlighted: Option<&Finding>,
        pictures: &mut Pictures,
        last_legend: &mut Option<Legend>,
    ) -> (View, Pane) {
        let Setup { snapshot, lens, extent, palette, .. } = setup;
        let scene = &snapshot.scene;
        let mut view = View {
            columns,
            view_from_world: lens.view_from_unit.as_mat4(),
            clip_from_view: lens.clip_from_view.as_mat4(),
            light: lens.light(&scene.light, snapshot.body_named(&scene.light.at)),
            draws: Vec::new(),
            ground: None,
            strokes: Vec::new(),
            marks: Vec::new(),
        };
        let (mut pane, legend) = self.place(setup);
        let unmet = snapshot.bodies.iter().filter_map(|body| snapshot.unmet_color_need(body));
        pictures.warnings.extend(unmet);
        let mut picked = None;
        for (place, body) in pane.bodies.iter_mut().enumerate() {
            let mut draws = draws::of_body(body, setup, &mut self.buffers[body.object], pictures);
            let widened = |draw| edges::widen(draw, body, setup.pixels_per_point);
            view.strokes.extend(draws.iter_mut().flat_map(widened));
            body.texture = draws.iter().find_map(|draw| draw.fill.as_ref()?.texture.clone());
            let point = scene.objects[body.object].selection.lit_point;
            picked = picked.or_else(|| Some((point?, place, draws.clone())));
            let fills = draws.iter().filter_map(|draw| draw.fill.as_ref());
            body.fill = fills.min_by_key(|fill| fill.texture.is_none()).cloned();
            view.draws.extend(draws);
        }
        pane.lighting =
            picked.filter(|_| scene.light.model.is_textbook()).map(|(point, place, draws)| {
                let body = &pane.bodies[place];
                let tree = &mut self.buffers[body.object].surface;
                LitPoint::find(point, (body, &draws), (&view, &pane), setup, tree)
            });
        // What is see-through hides nothing, so it goes over all that is not.
        view.draws.order_by_key(|draw| draw.fill.as_ref().is_some_and(|it| it.is_see_through));
        view.draws.extend(snapshot.ghost().map(|reference| draws::ghost(&reference, setup)));
        let mut crossing = None;
        if scene.view.shown {
            view.ground = Some(surroundings::ground(lens, palette));
        }
        if scene.view.shown && scene.view.axes {
            crossing = surroundings::add_axes(&mut view, lens, extent, palette);
        }
        if scene.view.shown || scene.view.guides {
            if scene.light.at.is_empty() {
                surroundings::add_lamp(&mut view, palette);
            }
            let legend = legend.filter(|legend| last_legend.as_ref() != Some(legend));
            let mut bodies = snapshot.bodies.iter().zip(setup.shown_heights);
            let cut = (bodies.find_map(|(body, heights)| heights.all_cut_off(body)))
                .or_else(|| setup.shown_heights.iter().find_map(|heights| heights.in_words()));
            let scale = (lens.flattening != 1.0)
                .then(|| format!("Heights drawn at 1:{}", compact(lens.flattening)));
            let gaps = pane.bodies.iter().find_map(|body| body.field.as_ref()?.gaps.as_ref());
            let gaps = gaps.map(|gaps| format!("Pink: no value at {gaps}"));
            let notes: Vec<_> = [cut, scale, crossing, gaps].into_iter().flatten().collect();
            surroundings::add_legend(&mut view, lens, legend.as_ref(), &notes, palette);
            mipmap_legend::add(&mut view, lens, palette);
            *last_legend = legend.or(last_legend.take());
        }

        let pen = &mut Pen { view: &mut view, lens, palette };
        decorations::draw(pen, snapshot);
        if let Some((triangles, vertices)) = highlighted.map(|finding| pane.places(finding)) {
            overlays::light_up(pen, &triangles, &vertices);
        }
        for body in &pane.bodies {
            let object = &scene.objects[body.object];
            overlays::draw(pen, object, body);
            let own = snapshot
                .problems
                .iter()
                .filter(|it| it.key == scene.key_of(body.object, &it.key.slot));
            for edges in own.filter_map(|problem| problem.edges.as_ref()) {
                overlays::mark_edges(pen, body, edges);
            }
            // A coarse mesh's vertices and triangles have other numbers.
            if snapshot.body(body.object).is_some_and(|it| it.coarse.is_some()) {
                continue;
            }
            numbers::draw(pen, object, body, &mut self.buffers[body.object].occluder);
            selection::draw(pen, object, body);
        }
        if let Some(point) = pane.lit_point() {
            light_vectors::draw(pen, point);
        }
        (view, pane)
    }

    /// The bodies in unit space, and the legend of the first that is coloured by a field.
    fn place(&mut self, setup: &Setup) -> (Pane, Option<Legend>) {
        let Setup { snapshot, lens, fields, .. } = setup;
        let (mut pane, mut legend) =
            (Pane { left: 0.0, lens: *lens, bodies: Vec::new(), lighting: None }, None);
        for (body, &shown_heights) in snapshot.bodies.iter().zip(setup.shown_heights) {
            let object = snapshot.object(body);
            let buffers = &mut self.buffers[body.object];
            let field = buffers.field.output().cloned().flatten();
            let range = field.as_ref().and_then(|field| field.range_among(fields));
            legend = legend.or_else(|| {
                let own = field.as_ref()?;
                match range.clone() {
                    Some(values) => Some(own.legend_over(values, fields)),
                    None => height_legend(setup, body, shown_heights, &own.legend, buffers),
                }
            });
            let display = Display {
                geometry: ByAddress(body.geometry.clone()),
                explode: object.overlays.explode,
                field: field.clone().map(ByAddress).zip(range),
            };
            let displayed = buffers.displayed.get_or(display, Display::make);
            let color_by =
                if body.is_painted_by_shader() { ColorBy::Object } else { object.look.color_by };
            let progress = Some(object.build.progress).filter(|&progress| progress < 1.0);
            let made = progress.map(|progress| body.geometry.made_at(progress));
            pane.bodies.push(PlacedBody {
                object: body.object,
                geometry: body.geometry.clone(),
                displayed: displayed.clone(),
                unit_from_model: lens.unit_from_world() * body.world_from_model,
                normal_matrix: Faults::of(object).normal_matrix(match object.look.shading {
                    // Its colours are the true normals, and lighting follows the shape as it shows.
                    Shading::Normals => body.world_from_model,
                    _ => flattened(lens.flattening) * body.world_from_model,
                }),
                look: Look { color_by, ..object.look.clone() },
                made: made.map(|(counts, _)| counts),
                newest: made.and_then(|(_, newest)| newest),
                shown_heights,
                texture: None,
                fill: None,
                field,
            });
        }
        (pane, legend)
    }
}

/// `None` if nothing of the body shows.
fn height_legend(
    setup: &Setup,
    body: &Body,
    shown: Heights,
    legend: &Legend,
    buffers: &mut Buffers,
) -> Option<Legend> {
    if shown.all_cut_off(body).is_some() {
        return None;
    }
    let full_extent = buffers.full_extent.get_or(ByAddress(body.geometry.clone()), |geometry| {
        match geometry.exact_surface() {
            // Between finite heights, no spike is left out.
            Some(recipe) => recipe.compiled.extent(&recipe.moment, [f64::MIN, f64::MAX]),
            None => geometry.extent(),
        }
    });
    let values = setup.heights();
    // The ramp's ends come from samples of the motion, which may fall a little short.
    let slack = 0.05 * (values.end - values.start);
    let ends = full_extent.map(|extent| {
        extent.bounds.map(|corner| {
            let end = extent.center().with_y(shown.clamp(corner.y));
            body.world_from_model.transform_point3(end).y
        })
    });
    let is_open = ends.map_or([false; 2], |[a, b]| {
        [a.min(b) < values.start - slack, a.max(b) > values.end + slack]
    });
    Some(Legend { values, is_open, ..legend.clone() })
}
