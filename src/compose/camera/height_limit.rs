//! The heights at which the view of a steep graph is cut off, and the scale that they are drawn at.

use std::sync::Arc;

use by_address::ByAddress;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::lens::heading;
use crate::compose::overlays::surroundings::round_step;
use crate::keys::Parameter;
use crate::mesh;
use crate::pipeline::Body;
use crate::pipeline::times::times_over;
use crate::scene::Object;
use crate::scene::settings::{HeightLimit, Transform};
use crate::shape::Formulas;
use crate::shape::parametric::{ALL_HEIGHTS, Compiled, Recipe, Relief};
use crate::shape::{Extent, Memo};
use crate::words::compact;

/// A graph is steep if it is more than this many times as tall as it is wide.
const STEEP: f64 = 2.5;
/// The yaw and the pitch, in degrees, that the `graph` shape opens with.
const OPENING_ANGLE: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    /// The lowest and the highest that show, in the model. One that cuts nothing is infinite.
    pub range: [f64; 2],
    /// What a graph's heights are divided by to fit the view. `None` where true scale is wanted.
    flattening: Option<f64>,
}

/// What was chosen for some formulas, parameters, limit and least flattening.
pub type FittedHeights =
    Memo<(ByAddress<Arc<Compiled>>, Vec<Parameter>, HeightLimit, f64), Heights>;

impl Heights {
    pub const ALL: Self = Self { range: ALL_HEIGHTS, flattening: None };

    /// For a picture whose heights are divided by at least `flattening`. One choice serves a
    /// graph's whole motion, so the cut holds still.
    pub fn of(object: &Object, body: &Body, flattening: f64, fitted: &mut FittedHeights) -> Self {
        let limit = object.look.height_limit;
        let typed = match limit {
            HeightLimit::At(limit) => Some([-limit, limit]),
            HeightLimit::Auto => None,
            _ => return Self::ALL,
        };
        let recipe = body.geometry.exact_surface();
        let Some(recipe) = recipe.filter(|recipe| recipe.compiled.surface.is_graph()) else {
            return Self { range: typed.unwrap_or(ALL_HEIGHTS), ..Self::ALL };
        };
        let parameters = object.parameters.values().cloned().collect();
        let input = (recipe.compiled.clone(), parameters, limit, flattening);
        let fitting = *fitted.get_or(input, |(ByAddress(formulas), ..)| {
            let relief = |time| formulas.surface.relief(&formulas.moment(&object.parameters, time));
            let reliefs: Vec<_> =
                times_over(formulas.periods(&object.parameters)).filter_map(relief).collect();
            match SteepGraph::new(&reliefs, flattening) {
                Some(graph) => {
                    let range = typed.unwrap_or_else(|| graph.auto_range(flattening));
                    Self { range, flattening: Some(graph.flattening(range)) }
                }
                None => Self { range: typed.unwrap_or(ALL_HEIGHTS), flattening: Some(1.0) },
            }
        });
        // Once it is turned or scaled, its heights are no longer the world's.
        let Transform { position, spin, .. } = object.transform.clone();
        let is_upright = object.transform == Transform { position, spin, ..Default::default() };
        Self { flattening: fitting.flattening.filter(|_| is_upright), ..fitting }
    }

    /// What all heights in a picture are divided by. Only one of graphs alone is flattened.
    pub fn flattening<'a>(all: impl IntoIterator<Item = &'a Self>) -> f64 {
        let mut each = all.into_iter().map(|heights| heights.flattening);
        each.try_fold(1.0, |most: f64, own| Some(most.max(own?))).unwrap_or(1.0)
    }

    pub fn cuts(self) -> bool {
        self.range != ALL_HEIGHTS
    }

    pub fn contains(self, height: f64) -> bool {
        (self.range[0]..=self.range[1]).contains(&height)
    }

    /// The nearest height that shows.
    pub fn clamp(self, height: f64) -> f64 {
        height.clamp(self.range[0], self.range[1])
    }

    /// The part of a line in the model that shows.
    pub fn clip(self, [from, to]: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let end = |end: DVec3, other: DVec3| {
            let height = self.clamp(end.y);
            let share = (height - other.y) / (end.y - other.y);
            let cut = (0.0..=1.0).contains(&share).then(|| other.lerp(end, share));
            if height == end.y { Some(end) } else { cut }
        };
        Some([end(from, to)?, end(to, from)?])
    }

    /// Of what shows of a body, now or at another time.
    pub fn extent(self, object: &Object, body: &Body, time: Option<f64>) -> Option<Extent> {
        let geometry = &body.geometry;
        // What a vertex shader makes has the extent of its whole motion already.
        match (geometry.recipe.as_ref().filter(|_| body.unshaded().is_none()), time) {
            (Some(Recipe { compiled, .. }), Some(time)) if compiled.moves(&object.parameters) => {
                compiled.extent(&compiled.moment(&object.parameters, time), self.range)
            }
            _ if !self.cuts() => geometry.extent(),
            (Some(recipe), _) if geometry.exact_surface().is_some() => {
                recipe.compiled.extent(&recipe.moment, self.range)
            }
            _ => {
                let bounds = geometry.extent()?.bounds.map(|at| at.with_y(self.clamp(at.y)));
                Some(Extent { bounds, reach: bounds[0].distance(bounds[1]) / 2.0 })
            }
        }
    }

    /// For the legend, if the cut leaves nothing of a body.
    pub fn all_cut_off(self, body: &Body) -> Option<String> {
        let side = |[min, max]: [DVec3; 2]| {
            let above = (min.y > self.range[1]).then_some(("above", self.range[1]));
            above.or((max.y < self.range[0]).then_some(("below", self.range[0])))
        };
        // The extent is quick to get, but leaves out spikes, so the mesh is checked too.
        self.cuts().then(|| side(body.geometry.extent()?.bounds))??;
        let (side, limit) = side(mesh::bounds(body.geometry.mesh())?)?;
        let is_graph = body.compiled().is_some_and(|formulas| formulas.surface.is_graph());
        let noun = if is_graph { "graph" } else { "mesh" };
        Some(format!("The whole {noun} is {side} the height limit of {}", number(limit)))
    }

    /// For the legend. `None` if nothing is cut.
    pub fn in_words(self) -> Option<String> {
        let place = match self.range.map(|at| at.is_finite().then(|| number(at))) {
            [None, None] => return None,
            [_, Some(high)] if self.range[0] == -self.range[1] => format!("at ±{high}"),
            [None, Some(high)] => format!("above {high}"),
            [Some(low), None] => format!("below {low}"),
            [Some(low), Some(high)] => format!("below {low} and above {high}"),
        };
        Some(format!("Cut off {place}"))
    }
}

fn number(height: f64) -> String {
    // Rounding to 32 bits drops the noise of a product such as 3 × 0.1.
    compact((height as f32).to_string().parse().unwrap_or(height)).replace('-', "−")
}

/// A graph that has an asymptote or is too tall to show, over its whole motion.
struct SteepGraph<'a> {
    reliefs: &'a [Relief],
    width: f64,
    /// As in a [`Relief`].
    range: [f64; 2],
    is_unbounded: [bool; 2],
}

impl<'a> SteepGraph<'a> {
    /// `None` if all of it fits once its heights are divided by `flattening`.
    fn new(reliefs: &'a [Relief], flattening: f64) -> Option<Self> {
        let ranges = reliefs.iter().map(|relief| relief.range);
        let range = ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let is_unbounded = [0, 1].map(|end| reliefs.iter().any(|relief| relief.is_unbounded[end]));
        let width = width_within(reliefs, ALL_HEIGHTS);
        let is_steep =
            range[1] - range[0] > STEEP * width * flattening || is_unbounded.contains(&true);
        (width > 0.0 && is_steep).then_some(Self { reliefs, width, range, is_unbounded })
    }

    /// A narrower part than a third would show too few of the grid's cells.
    fn shown_width(&self, range: [f64; 2]) -> f64 {
        width_within(self.reliefs, range).max(self.width / 3.0)
    }

    /// The heights that a cut must keep. `None` if it must keep all.
    fn essential_heights(&self) -> Option<[f64; 2]> {
        let has_asymptote = self.is_unbounded.contains(&true);
        let levels: Vec<_> =
            self.reliefs.iter().flat_map(|relief| &relief.level_heights).copied().collect();
        if !levels.is_empty() {
            // Among asymptotes, samples that are too far apart can look like a peak at any height.
            let spread = if has_asymptote { 10.0 * self.width } else { f64::INFINITY };
            return Some(densest(levels, spread));
        }
        // With no level place, no slice says more than another, so only asymptotes are cut.
        has_asymptote.then(|| {
            let points = self.reliefs.iter().flat_map(|relief| &relief.points);
            let mut heights: Vec<_> = points.map(|point| point.y).collect();
            heights.sort_unstable_by(f64::total_cmp);
            let outliers = heights.len() / 6;
            [heights[outliers], heights[heights.len() - 1 - outliers]]
        })
    }

    /// Drawn about as tall as the part that shows is wide, around the essential heights.
    fn auto_range(&self, flattening: f64) -> [f64; 2] {
        let Some([lowest, highest]) = self.essential_heights() else { return ALL_HEIGHTS };
        let ([least, most], [falls, rises]) = (self.range, self.is_unbounded);
        let window = |width: f64| {
            let height = (width * flattening).max(1.4 * (highest - lowest));
            let low = (lowest.midpoint(highest) - height / 2.0).min(most - height).max(least);
            [low, most.min(low + height)]
        };
        let [low, high] = window(self.shown_width(window(self.width)));
        let step = round_step((high - low) / 4.0);
        // Rounded inward where that would pass the end of the mesh.
        let cut = |at: f64| {
            ((at / step).round()).min((most / step).floor()).max((least / step).ceil()) * step + 0.0
        };
        [
            if falls || low - least > step { cut(low) } else { ALL_HEIGHTS[0] },
            if rises || most - high > step { cut(high) } else { ALL_HEIGHTS[1] },
        ]
    }

    /// What heights are divided by for the part within a range to fit the view.
    fn flattening(&self, range: [f64; 2]) -> f64 {
        let [low, high] = [0, 1].map(|end| match self.is_unbounded[end] {
            true => range[end],
            false => self.range[end].clamp(range[0], range[1]),
        });
        let tallness = (high - low) / self.shown_width(range);
        if tallness <= STEEP / 1.25 {
            return 1.0;
        }
        let flattening = round_step(1.25 * tallness);
        let is_whole = [low, high] == self.range;
        // 2.6 times a round step rounds down to the next one.
        let needs_more = is_whole && self.is_edge_on(flattening);
        if needs_more { round_step(2.6 * flattening) } else { flattening }
    }

    /// Whether the opening view looks along its least-squares plane, and so sees only a sliver.
    fn is_edge_on(&self, flattening: f64) -> bool {
        let points = || self.reliefs.iter().flat_map(|relief| &relief.points);
        let mean = points().sum::<DVec3>() / points().count() as f64;
        let offsets = || points().map(|point| point - mean);
        let slopes = offsets().map(|at| at.xz() * at.y).sum::<DVec2>()
            / offsets().map(|at| at.xz() * at.xz()).sum::<DVec2>();
        let normal = DVec3::new(-slopes.x, flattening, -slopes.y).normalize();
        normal.dot(heading(OPENING_ANGLE, OPENING_ANGLE) * DVec3::Z).abs() < 0.15
    }
}

/// The longer side of the ground under the part between two heights.
fn width_within(reliefs: &[Relief], [low, high]: [f64; 2]) -> f64 {
    let points = reliefs.iter().flat_map(|relief| &relief.points);
    let ground = points.filter(|point| (low..=high).contains(&point.y)).map(|at| at.xz());
    let corners = ground.map(|at| [at; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    corners.map_or(0.0, |[min, max]| (max - min).max_element())
}

/// The ends of the largest group of values that lie within `reach` of each other.
fn densest(mut values: Vec<f64>, reach: f64) -> [f64; 2] {
    values.sort_unstable_by(f64::total_cmp);
    let group = |first: usize| {
        &values[first..values.partition_point(|&value| value <= values[first] + reach)]
    };
    let largest = (0..values.len()).map(group).max_by_key(|group| group.len());
    largest.map_or([0.0; 2], |group| [group[0], group[group.len() - 1]])
}
