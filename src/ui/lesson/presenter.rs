//! Presenter mode: full screen, large type, and only what the step names.

use egui::{Align, FontId, Layout, Margin, Panel, TextStyle, Ui, Vec2, ViewportCommand, vec2};

use crate::document::lesson::{CLOCK, Lesson, Step};
use crate::document::statistics::{Measures, statistic_keys};
use crate::keys::Slot;
use crate::scene::settings::{Bounce, Light, Look, Simplify, Smooth, Subdivide, Tab};
use crate::shape::parametric::{Grid, PROFILE, Parametric, SPACING};
use crate::shape::spline::{NetOverlay, Spline};
use crate::ui::app::commands::Command;
use crate::ui::code::{self, CodeStyle};
use crate::ui::editor::Editor;
use crate::ui::panels::{controls, statistics, timeline};
use crate::ui::tabs::{LEAST_TABLE_HEIGHT, Tabs};
use crate::ui::viewport::screen::Screen;
use crate::ui::{lesson, widgets};

/// The screen is this many points across and down, whatever its pixels, unless it has fewer.
const WIDE_ROOM: Vec2 = vec2(940.0, 550.0);
const UPRIGHT_ROOM: Vec2 = vec2(390.0, 760.0);
/// What the words and their controls need.
const LEAST_ROOM: Vec2 = vec2(300.0, 200.0);
/// For a step's words, which get the first of these at which they need no scrolling.
const SIZES: [f32; 6] = [21.0, 19.0, 17.5, 16.5, 15.5, 14.5];
/// For code and tables in [`WIDE_ROOM`], and on a taller screen.
const CODE_SIZES: [f32; 2] = [17.0, 19.0];
/// For code that is typed, whose lines must fit beside the view.
const EDITOR_SIZE: f32 = 15.0;
/// Of the height. The Normals tab is one row of vectors and a line of words.
const NORMALS_SHARE: f32 = 0.28;

#[derive(Default)]
pub struct Presenter {
    /// The zoom to go back to, while it is on.
    desk_zoom: Option<f32>,
}

impl Presenter {
    pub fn is_on(&self) -> bool {
        self.desk_zoom.is_some()
    }

    pub fn toggle(&mut self, ctx: &egui::Context) {
        match self.desk_zoom.take() {
            Some(zoom) => ctx.set_zoom_factor(zoom),
            None => self.desk_zoom = Some(ctx.zoom_factor()),
        }
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.is_on()));
    }

    pub fn show(&self, ui: &mut Ui, editor: &mut Editor, tabs: &mut Tabs, screen: Option<&Screen>) {
        let pixels = ui.ctx().content_rect().size() * ui.ctx().zoom_factor();
        let is_upright = pixels.y > pixels.x;
        let zoom = (pixels / if is_upright { UPRIGHT_ROOM } else { WIDE_ROOM }).min_elem();
        let zoom = zoom.clamp(0.85, 6.0);
        if (zoom - ui.ctx().zoom_factor()).abs() > 0.02 {
            ui.ctx().set_zoom_factor(zoom);
        }
        let (lesson, room) = (editor.session.lesson_in_view().map(|it| &**it), ui.available_size());
        // A window that has just shrunk has the old zoom for one more frame.
        if (room - LEAST_ROOM).min_elem() < 0.0 {
            return;
        }
        let has_point = editor.pane().is_some_and(|pane| pane.lit_point().is_some());
        let tab = lesson.map_or(has_point.then_some(Tab::Lighting), |it| it.step().script.tab);
        let tab = tab.filter(|&tab| tab != Tab::Code);
        editor.focus.tab = tab.unwrap_or(editor.focus.tab);
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(12, 8));
        let sized = |panel: Panel, size| panel.frame(frame).resizable(false).exact_size(size);
        let is_stacked = is_upright || room.x < 2.0 * LEAST_ROOM.x;
        let style = CodeStyle { size: EDITOR_SIZE, has_buttons: true };
        if is_stacked && editor.focus.code.is_open && lesson.is_none() {
            sized(Panel::bottom("code below"), 0.55 * room.y).show(ui, |ui| {
                let foot = Panel::bottom("way out").frame(egui::Frame::NONE);
                foot.show(ui, |ui| ui.horizontal(|ui| buttons(ui, editor, None)));
                code::show(ui, editor, style);
            });
        } else if is_stacked {
            sized(Panel::bottom("talk below"), 0.55 * room.y).show(ui, |ui| {
                let below = if tab.is_some_and(Tab::is_table) { LEAST_TABLE_HEIGHT } else { 0.0 };
                talk(ui, editor, lesson, below, |ui, editor, room| {
                    tabs.show_under_words(ui, editor, screen, room)
                });
            });
        } else if editor.focus.code.is_open {
            let column = Panel::left(("code at the talk", room.x as u32))
                .frame(frame)
                .default_size(0.58 * room.x);
            column
                .size_range(0.35 * room.x..=0.7 * room.x)
                .show(ui, |ui| code::show(ui, editor, style));
            let share = if lesson.is_some() { 0.54 } else { 0.4 };
            let panel = sized(Panel::bottom("talk under the view"), share * room.y);
            panel.show(ui, |ui| talk(ui, editor, lesson, 0.0, |_, _, _| ()));
        } else if tab.is_some_and(is_read_closely) {
            // Lines of code and rows of numbers need the whole width to be large.
            let share = if tab == Some(Tab::Normals) { NORMALS_SHARE } else { 0.45 };
            sized(Panel::bottom("step's listing"), share * room.y).show(ui, |ui| {
                let size = (CODE_SIZES[0] * room.y / WIDE_ROOM.y).min(CODE_SIZES[1]);
                let size = size.max(widgets::code_size(ui));
                ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(size));
                tabs.show_open(ui, editor, screen);
            });
            let share = if room.y > 1.15 * WIDE_ROOM.y { 0.46 } else { 0.54 };
            let panel = sized(Panel::left("talk above"), share * room.x);
            panel.show(ui, |ui| talk(ui, editor, lesson, 0.0, |_, _, _| ()));
        } else {
            let width: f32 = if lesson.is_some() { 330.0 } else { 300.0 };
            let panel = sized(Panel::left("talk"), width.min(0.5 * room.x));
            panel.show(ui, |ui| talk(ui, editor, lesson, 0.0, |_, _, _| ()));
            if tab.is_some() {
                let panel = sized(Panel::bottom("step's tab"), 0.36 * room.y);
                panel.show(ui, |ui| tabs.show_open(ui, editor, screen));
            }
        }
        clock(ui, editor, frame.inner_margin(Margin::symmetric(12, 4)));
    }
}

/// Below the view, if the step names it; outside a lesson, if anything moves.
pub fn clock(ui: &mut Ui, editor: &mut Editor, frame: egui::Frame) {
    let moves = editor.shown.is_some_and(|shown| shown.snapshot.moves());
    let has_clock = editor
        .session
        .lesson_in_view()
        .map_or(moves, |lesson| lesson.step().controls.iter().any(|key| key.slot.is(CLOCK)));
    if has_clock {
        Panel::bottom("step's clock").frame(frame).show(ui, |ui| timeline::show(ui, editor));
    }
}

fn is_read_closely(tab: Tab) -> bool {
    tab.is_table() || matches!(tab, Tab::Build | Tab::Shader | Tab::Matrices | Tab::Normals)
}

/// The words and the controls, above the buttons. `more` scrolls with them, and is given the
/// height that is in view. The words leave it `below` points of that, if they can.
fn talk(
    ui: &mut Ui,
    editor: &mut Editor,
    lesson: Option<&Lesson>,
    below: f32,
    more: impl FnOnce(&mut Ui, &mut Editor, f32),
) {
    let foot = Panel::bottom("way out").frame(egui::Frame::NONE).show_separator_line(false);
    foot.show(ui, |ui| {
        if let Some(lesson) = lesson.filter(|_| editor.focus.shows_note) {
            let area = egui::ScrollArea::vertical().max_height(140.0).min_scrolled_height(140.0);
            area.show(ui, |ui| lesson::note(ui, &lesson::words(editor, lesson.step()), 14.0));
        }
        ui.horizontal(|ui| buttons(ui, editor, lesson));
    });
    lesson::waiting(ui, editor);
    let room = ui.available_size();
    let for_words = room - vec2(0.0, below);
    // Each step starts at its top.
    ui.push_id(lesson.map(|lesson| lesson.place), |ui| {
        widgets::scrolling_with_cue(ui, |ui| {
            match lesson.map(Lesson::step) {
                Some(step) => {
                    lesson::step(ui, editor, step, size_to_fit(ui, editor, step, for_words))
                }
                None => main_controls(ui, editor),
            }
            more(ui, editor, room.y);
        });
    });
}

fn buttons(ui: &mut Ui, editor: &mut Editor, lesson: Option<&Lesson>) {
    lesson.into_iter().for_each(|lesson| lesson::navigation(ui, editor, lesson));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Leave").on_hover_text("Leave presenter mode (Escape).").clicked() {
            editor.command(Command::Present);
        }
        if ui.button("Share").on_hover_text("Show a QR code of this view's link (Q).").clicked() {
            editor.command(Command::ShowQrCode);
        }
        if lesson.is_some_and(|lesson| !lesson.step().script.note.trim().is_empty()) {
            let note = ui.add(egui::Button::new("Note").selected(editor.focus.shows_note));
            if note.on_hover_text("Show the speaker's note on this screen (N).").clicked() {
                editor.command(Command::ToggleNote);
            }
        }
    });
}

/// It counts the answer even while that is hidden, so that showing it changes no size.
fn size_to_fit(ui: &Ui, editor: &Editor, step: &Step, room: Vec2) -> f32 {
    /// More letters than this fit no screen, and would be slow to measure in every frame.
    const MOST_LETTERS: usize = 2000;
    let script = &step.script;
    let letters = [&script.title, &script.text, &script.question, &script.answer].map(String::len);
    let words = lesson::words(editor, step);
    let controls = step.controls.iter().filter(|key| !key.slot.is(CLOCK)).count();
    let row = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
    let rest = row
        * (controls
            + step.statistics.len()
            + usize::from(step.is_exercise()) * lesson::exercise::ROWS) as f32
        + 20.0;
    let fits = |&size: &f32| lesson::height_of(ui, &words, size, room.x) + rest <= room.y;
    let mut tried = SIZES.into_iter().filter(|_| letters.iter().sum::<usize>() <= MOST_LETTERS);
    tried.find(fits).unwrap_or(SIZES[SIZES.len() - 1])
}

pub fn main_controls(ui: &mut Ui, editor: &mut Editor) {
    let object = editor.object();
    let is_coding = editor.focus.code.is_open;
    match is_coding {
        true => statistics::brief(ui, editor),
        false => drop(ui.heading(&editor.scene().about.title)),
    }
    if code::is_put_away(editor) {
        code::button(ui, editor);
    }
    let parameters = object.parameters.keys().cloned().map(Slot::Parameter);
    let profile =
        object.formulas().is_some_and(Parametric::has_profile).then(|| Slot::formula(PROFILE));
    let overlay = object.net_overlay();
    let is_lathe = object.on_grid().is_some_and(Parametric::is_revolution);
    let along: &[_] = if is_lathe { &[NetOverlay::U] } else { &[NetOverlay::U, NetOverlay::V] };
    let groups: [(bool, &[_]); _] = [
        (overlay.is_some(), &[Spline::BASIS, NetOverlay::NET, NetOverlay::CASTELJAU]),
        (overlay.is_some_and(|it| it.casteljau), along),
        (object.simplify.operation().is_some(), &[Simplify::KEEP]),
        (object.subdivide.operation().is_some(), &[Subdivide::LEVELS]),
        (object.smooth.operation().is_some(), &[Smooth::STEPS, Smooth::METHOD]),
        (object.implicit().is_some(), &[Grid::POINTS]),
        (object.has_rows(), &[Grid::ROWS, Grid::COLUMNS]),
        (object.on_grid().is_some(), &[SPACING]),
        (object.bounce.enabled, &[Bounce::HEIGHT, Bounce::SQUASH, Bounce::PERIOD, Bounce::PHASE]),
        (
            editor.has_textbook_light(),
            &[Light::MODEL, Light::AMBIENT, Light::DIFFUSE, Light::SPECULAR, Light::SHININESS],
        ),
        (true, &[Look::SHADING, Look::WIREFRAME]),
    ];
    let declared = groups.into_iter().filter(|group| group.0).flat_map(|group| group.1);
    let slots = parameters.chain(profile).chain(declared.map(|&setting| setting.into()));
    let keys: Vec<_> = slots.map(|slot| editor.key_for_both_sides(slot)).collect();
    controls::named(ui, editor, &keys);
    if is_coding {
        return;
    }
    ui.separator();
    let sides = lesson::measures(editor);
    statistic_keys().take(Measures::HEADLINES).for_each(|key| statistics::named(ui, sides, key));
    statistics::say_if_behind(ui, editor);
}
