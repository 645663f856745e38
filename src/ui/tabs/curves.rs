//! The Curves tab: the bounce, swinging sliders and a profile as plots, beside their numbers.

use std::ops::Range;

use egui::{Color32, RichText, Ui, Vec2, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, LineStyle, Plot, PlotUi, Points, VLine};

use super::{halves, matrices};
use crate::compose::round_step;
use crate::keys::Parameter;
use crate::order::Order;
use crate::scene::Object;
use crate::scene::settings::Bounce;
use crate::shape::parametric::Recipe;
use crate::ui::editor::Editor;
use crate::ui::panels::timeline;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{column, small_print, symbols};

const SAMPLES: u32 = 240;
const EQUATION_SIZE: f32 = 13.0;
const LINE_GAP: f32 = 1.0;

/// One line of a plot. The second of a plot is dashed, so that colour is not all that differs.
struct Curve<'a> {
    name: String,
    value: Box<dyn Fn(f64) -> Option<f64> + 'a>,
}

struct Chart<'a> {
    variable: &'a str,
    range: Range<f64>,
    curves: Vec<Curve<'a>>,
    playhead: Option<f64>,
}

/// Whether there is a bounce, a swinging slider or a profile to plot.
pub fn has_any(object: &Object) -> bool {
    object.bounce.enabled
        || object.parameters.values().any(Parameter::swings)
        || is_revolved(object)
        || super::profile::applies(object)
}

pub fn is_revolved(object: &Object) -> bool {
    object.on_grid().is_some_and(|source| source.has_profile() && source.variables()[1] == "θ")
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let object = editor.object();
    let recipe = editor.body().and_then(|body| body.geometry.recipe.as_ref());
    let profile = recipe.filter(|_| is_revolved(object)).and_then(profile_chart);
    let charts: Vec<_> = profile.into_iter().chain(time_chart(editor)).collect();
    if charts.is_empty() {
        // Lessons of version 1 name this tab for the sake of the matrices.
        return matrices::of_model(ui, editor);
    }
    if !object.bounce.enabled {
        return plots(ui, &charts);
    }
    let lines = equations(ui, &object.bounce, editor.shown_time());
    let size = room_for(ui, &lines);
    let [main, aside] = &mut halves::aside_last(ui, size);
    plots(main, &charts);
    let scale = (aside.available_size() / size).min_elem().clamp(0.75, 1.0);
    egui::ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(aside, |ui| {
        ui.spacing_mut().item_spacing.y = LINE_GAP;
        for (text, color) in &lines {
            ui.add(egui::Label::new(symbols(text, scale * EQUATION_SIZE, *color)).extend());
        }
    });
}

fn plots(ui: &mut Ui, charts: &[Chart]) {
    let room = ui.available_size();
    let width = (room.x / charts.len() as f32 - ui.spacing().item_spacing.x).max(0.0);
    ui.horizontal_top(|ui| {
        charts.iter().for_each(|chart| column(ui, vec2(width, room.y), |ui| plot(ui, chart)));
    });
}

fn time_chart<'a>(editor: &Editor<'a>) -> Option<Chart<'a>> {
    let object = editor.object();
    let mut curves = Vec::new();
    for (place, name) in ["y", "s"].into_iter().enumerate().filter(|_| object.bounce.enabled) {
        let value = Box::new(move |time| Some(object.bounce.at(time)[place]));
        curves.push(Curve { name: name.to_owned(), value });
    }
    for (name, parameter) in object.parameters.iter().filter(|(_, parameter)| parameter.swings()) {
        curves.push(Curve { name: name.clone(), value: Box::new(|time| Some(parameter.at(time))) });
    }
    let others = editor.on_the_right(editor.name_in_keys()).into_iter();
    for other in others.filter(|other| other.bounce.enabled && other.bounce != object.bounce) {
        let value = Box::new(|time| Some(other.bounce.at(time)[0]));
        curves.push(Curve { name: "y on the right".to_owned(), value });
    }
    let (range, playhead) = (timeline::page(editor), Some(editor.shown_time()));
    (!curves.is_empty()).then_some(Chart { variable: "t", range, curves, playhead })
}

fn profile_chart(recipe: &Recipe) -> Option<Chart<'_>> {
    let compiled = &recipe.compiled.0;
    let [range, around] = compiled.surface.ranges(&recipe.moment).ok()?;
    let variable = &compiled.spec.variables[0].name;
    let at = move |x| compiled.surface.term("f", &recipe.moment, [x, around.start]);
    let curves = vec![
        Curve { name: format!("f({variable})"), value: Box::new(move |x| Some(at(x)?.0)) },
        Curve { name: format!("f′({variable})"), value: Box::new(move |x| Some(at(x)?.1)) },
    ];
    Some(Chart { variable, range, curves, playhead: None })
}

fn plot(ui: &mut Ui, chart: &Chart) {
    let accents = accents(ui.visuals());
    let colors = [accents.blue, accents.red, accents.good, ui.visuals().warn_fg_color];
    let Range { start, end } = chart.range;
    let sample = |curve: &Curve| -> Vec<_> {
        let places =
            (0..=SAMPLES).map(|step| start + (end - start) * f64::from(step) / f64::from(SAMPLES));
        places.map(|x| (curve.value)(x).filter(|y| y.is_finite()).map(|y| [x, y])).collect()
    };
    let samples: Vec<_> = chart.curves.iter().map(sample).collect();
    let [low, high] =
        value_range(samples.iter().flatten().flatten().map(|point| point[1]).collect());
    let ink = ui.visuals().text_color();
    let lines = |plot: &mut PlotUi| {
        plot.set_plot_bounds_x(start.min(end)..=start.max(end));
        plot.set_plot_bounds_y(low..=high);
        for (place, (curve, samples)) in chart.curves.iter().zip(&samples).enumerate() {
            let color = colors[place % colors.len()];
            let style =
                if place % 2 == 0 { LineStyle::Solid } else { LineStyle::Dashed { length: 7.0 } };
            for run in samples.split(Option::is_none) {
                // A dash is made for every few pixels, so a spike must not be millions of them long.
                let within = |&[x, y]: &[f64; 2]| [x, y.clamp(2.0 * low - high, 2.0 * high - low)];
                let points: Vec<_> = run.iter().flatten().map(within).collect();
                plot.line(Line::new(&curve.name, points).color(color).width(2.2).style(style));
            }
            if let Some(point) = chart.playhead.and_then(|x| Some([x, (curve.value)(x)?])) {
                plot.points(Points::new("", point).color(color).radius(4.5));
            }
        }
        if let Some(x) = chart.playhead {
            plot.vline(VLine::new("", x).color(ink).width(1.2));
        }
    };
    legend(ui, chart, &colors);
    let shown = fixed_plot(ui, chart.variable).show(ui, lines);
    shown.response.accessible_name(format!("Plot against {}", chart.variable));
}

/// With round ticks, and bounds that the pointer cannot change.
pub(super) fn fixed_plot(ui: &Ui, id: &str) -> Plot<'static> {
    let ticked =
        |axis: AxisHints<'static>| axis.formatter(|mark, _| tick(mark)).label_spacing(8.0..=9.0);
    let plot = Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false);
    plot.allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .x_grid_spacer(|input| even_marks(&input, 5.0))
        .y_grid_spacer(|input| even_marks(&input, 2.5))
        .custom_x_axes(vec![ticked(AxisHints::new_x())])
        .custom_y_axes(vec![ticked(AxisHints::new_y()).min_thickness(22.0)])
        .grid_color(ui.visuals().window_stroke.color)
        .grid_fade(0.0)
        .min_size(vec2(40.0, 40.0))
}

fn tick(mark: GridMark) -> String {
    crate::words::rounded(mark.value, 100.0 * mark.step_size).replace('-', "−")
}

/// At least this many grid lines, at round numbers.
fn even_marks(input: &GridInput, count: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let step_size = round_step((high - low) / count);
    let steps = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    steps.take(20).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
}

fn legend(ui: &mut Ui, chart: &Chart, colors: &[Color32]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        ui.add_space(24.0);
        for (place, curve) in chart.curves.iter().enumerate() {
            let dash = if place % 2 == 0 { "—" } else { "– –" };
            let text = RichText::new(format!("{dash} {}", curve.name));
            ui.label(text.size(13.0).color(colors[place % colors.len()]));
        }
        if ui.available_width() > 56.0 {
            ui.label(small_print(format!("against {}", chart.variable)));
        }
    });
}

/// Holds zero and the values, except a spike's, which would flatten the rest.
fn value_range(mut values: Vec<f64>) -> [f64; 2] {
    values.push(0.0);
    values.order_by(f64::total_cmp);
    let at = |share: f64| values[((values.len() - 1) as f64 * share) as usize];
    let room = 1.5 * (at(0.95) - at(0.05));
    let (low, high) =
        (at(0.0).max(at(0.05) - room).min(0.0), at(1.0).min(at(0.95) + room).max(0.0));
    let margin = if high > low { 0.08 * (high - low) } else { 1.0 };
    [low - margin, high + margin]
}

/// Digits count as zeros, so that live numbers do not move the plot.
fn room_for(ui: &Ui, lines: &[(String, Color32)]) -> Vec2 {
    let size = |(text, color): &(String, Color32)| {
        let job =
            symbols(&text.replace(|it: char| it.is_ascii_digit(), "0"), EQUATION_SIZE, *color);
        ui.painter().layout_job(job).size()
    };
    let stack = |all: Vec2, line: Vec2| vec2(all.x.max(line.x), all.y + line.y + LINE_GAP);
    lines.iter().map(size).fold(Vec2::ZERO, stack) + vec2(6.0, 2.0)
}

/// Each in symbols, and then in numbers.
fn equations(ui: &Ui, bounce: &Bounce, time: f64) -> Vec<(String, Color32)> {
    let Bounce { height, squash, period, phase, .. } = bounce;
    let [y, s] = bounce.at(time);
    let clock = format!("({time:.2} + {phase:.2})/{period:.2}");
    let accents = accents(ui.visuals());
    let lines = [
        (
            "y = A_y (½ sin(2π(t + t_0)/p) + ½)",
            format!("{height:.2} (½ sin(2π{clock}) + ½) = {y:.2}"),
            accents.blue,
        ),
        (
            "s = 1 − A_s (½ cos(4π(t + t_0)/p) + ½)",
            format!("1 − {squash:.2} (½ cos(4π{clock}) + ½) = {s:.2}"),
            accents.red,
        ),
    ];
    let both = |(in_symbols, in_numbers, color): (&str, String, Color32)| {
        [(in_symbols.to_owned(), color), (format!("   = {in_numbers}"), ui.visuals().text_color())]
    };
    lines.into_iter().flat_map(both).collect()
}
