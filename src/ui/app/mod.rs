//! The window's state, and the order of things within one of its frames.

mod answers;
mod class;
mod code_files;
pub mod commands;
mod dispatch;
pub mod engine;
mod files;
mod flying;
pub mod focus;
mod for_a_page;
mod incoming;
mod keys;
mod layout;
mod messages;
mod pace;
mod pictures;
pub mod preferences;
mod questions;
mod saving;
pub mod screenshot;
mod shaders;
mod sharing;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use super::Preferences;
use super::class::ClassTable;
use super::editor::Intents;
use super::files::autosave::{Autosave, Draft};
use super::lesson::Easing;
use super::lesson::exercise::hand_in::HandInDialog;
use super::lesson::presenter::Presenter;
use super::panels::controls::Page;
use super::panels::gallery::Gallery;
use super::panels::help::Help;
use super::panels::notices::{Notices, Tone};
use super::panels::readings::Readings;
use super::search::Search;
use super::share::Share;
use super::tabs::{self, Tabs};
use super::viewport::screen::{Screen, Status};
use super::viewport::{Pointer, Viewport};
use super::widgets::theme;
use crate::document::{Action, Clock, Document, Session};
use crate::frame::Frame;
use crate::gl::{self, Gpu};
use crate::keys::{Problem, Side, patch};
use crate::pipeline::Snapshot;
use crate::platform::Mount;
use crate::scene::settings::{SHAPE, Tab, ViewSettings};
use engine::Engine;
use focus::{Focus, Sheet};
use screenshot::Screenshot;

pub struct App {
    session: Session,
    engine: Engine,
    /// `None` where there is no OpenGL, as in most tests.
    screen: Option<Screen>,
    viewport: Viewport,
    pointer: Pointer,
    focus: Focus,
    gallery: Gallery,
    readings: Readings,
    search: Search,
    class: Option<ClassTable>,
    /// The files of the students who were last shown, the latest first.
    mounts: Vec<Mount>,
    share: Option<Share>,
    hand_in: Option<HandInDialog>,
    /// The name that answers are handed in under.
    student: String,
    tabs: Tabs,
    help: Help,
    notices: Notices,
    files: files::Files,
    question: Option<questions::Question>,
    given_up: questions::GivenUp,
    pictures: pictures::Pictures,
    easing: Easing,
    /// Of the scene or lesson file itself.
    file_watch: saving::FileWatch,
    code_watch: code_files::CodeWatch,
    preferences: Preferences,
    /// As they are on disk.
    saved_preferences: Preferences,
    presenter: Presenter,
    /// In a frame of another page, with only the view and the step's controls.
    is_embedded: bool,
    screenshot: Option<Screenshot>,
    title: String,
    /// What the layout was chosen for.
    room: egui::Vec2,
    pace: pace::Pace,
    /// How many programs of the user's had been run when the picture was last seen whole, and the time.
    shaders_drawn: Option<(usize, f64)>,
}

impl App {
    pub fn new(
        ctx: &egui::Context,
        document: Document,
        clock: Clock,
        preferences: Preferences,
    ) -> Self {
        // Unless the shell has a better way, shaders are tried on the thread that asks.
        crate::shader::trial::run_with(crate::render::run_trial);
        theme::install(ctx);
        // A drag is no click, and would leave the view's keys typing into a field.
        ctx.options_mut(|it| it.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
        theme::choose(ctx, preferences.theme);
        let mut app = Self {
            code_watch: code_files::CodeWatch::new(ctx, &document),
            session: Session::new(document, clock),
            engine: Engine::new(ctx),
            screen: None,
            viewport: Viewport::default(),
            pointer: Pointer::default(),
            focus: Focus::default(),
            gallery: Gallery::default(),
            readings: Readings::default(),
            search: Search::default(),
            class: None,
            mounts: Vec::new(),
            share: None,
            hand_in: None,
            student: String::new(),
            tabs: Tabs::default(),
            help: Help::default(),
            notices: Notices::default(),
            files: Default::default(),
            question: None,
            given_up: Default::default(),
            pictures: Default::default(),
            easing: Easing::default(),
            file_watch: saving::FileWatch::new(ctx),
            saved_preferences: preferences.clone(),
            preferences,
            presenter: Presenter::default(),
            is_embedded: false,
            screenshot: None,
            title: String::new(),
            room: egui::Vec2::ZERO,
            pace: Default::default(),
            shaders_drawn: None,
        };
        app.arrive();
        app
    }

    pub fn keep_unsaved_work_in(&mut self, ctx: &egui::Context, folder: PathBuf) {
        let autosave = Autosave::new(ctx, folder);
        let newest = autosave.drafts.first();
        let is_new = |draft: &&Draft| self.preferences.offered.as_ref() != Some(&draft.path);
        self.notices.offered = newest.filter(is_new).cloned();
        self.preferences.offered = newest.map(|draft| draft.path.clone());
        self.files.autosave = Some(autosave);
        self.embed(self.is_embedded);
    }

    pub fn draw_with(&mut self, gpu: &Gpu) -> Result<(), gl::Error> {
        self.screen = Some(Screen::new(gpu)?);
        Ok(())
    }

    /// Coarse pictures are then chosen as if a triangle took this long to build and draw.
    pub fn assume_cost(&mut self, of_a_triangle: std::time::Duration) {
        self.engine.assume_cost(of_a_triangle);
    }

    pub fn take_screenshot(&mut self, screenshot: Option<Screenshot>) {
        self.screenshot = screenshot;
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The meshes and the frame that are on the screen.
    pub fn shown(&self) -> Option<(&Snapshot, &Frame)> {
        self.engine.shown.as_ref().map(|shown| (&*shown.snapshot, &shown.composition.frame))
    }

    /// Nothing is being built, measured, drawn or written.
    pub fn is_settled(&self) -> bool {
        self.engine.is_idle()
            && !self.is_writing()
            && self.files.dialog.as_ref().is_none_or(|dialog| dialog.is_idle())
            && self.class.as_ref().is_none_or(ClassTable::is_idle)
            && self.pictures.for_clipboard.is_none()
            && !self.easing.is_moving()
            && self.status().drawing.is_none()
            && !self.viewport.is_rough
    }

    pub fn apply(&mut self, action: Action) {
        if let Err(problem) = self.try_to_apply(action) {
            self.refuse(problem);
        }
    }

    /// Every change to the session comes through here.
    fn try_to_apply(&mut self, mut action: Action) -> Result<(), Problem> {
        let (before, is_opening) =
            (self.session.scene().clone(), matches!(action, Action::Open(_)));
        let is_stepping = matches!(action, Action::GoToStep(_) | Action::RemoveStep);
        if let Action::Set(changes) = &mut action
            && *changes == patch(ViewSettings::SPLIT, true)
        {
            changes.extend(before.faults_moved_right());
        }
        if matches!(action, Action::GoToStep(_)) && self.session.is_editing_lesson() {
            self.apply(Action::KeepView);
        }
        let is_leaving = matches!(action, Action::SetLesson(None) | Action::Undo | Action::Redo);
        if is_opening || is_stepping || is_leaving {
            self.files.autosave.iter_mut().for_each(|autosave| autosave.note(&self.session));
        }
        let (tab, was_waiting) = (self.edited_tab(), self.session.is_lesson_waiting());
        let action = self.with_kept_answers(action);
        self.session.apply(action)?;
        self.files.answers.iter_mut().for_each(|kept| kept.note(&self.session));
        self.engine.verdicts.ask_about(&self.session);
        // The tab under the view is the edited step's, through undo too.
        if let Some(now) = self.edited_tab().filter(|now| tab.is_some_and(|tab| tab != *now)) {
            self.focus.show_tab(now);
        }
        self.notices.offered.take_if(|_| is_opening);
        if is_opening && self.session.scene().compare == Default::default() {
            self.class.iter_mut().for_each(ClassTable::set_aside);
        }
        if !Arc::ptr_eq(self.session.scene(), &before) {
            self.focus.refusal = None;
        }
        if self.session.scene().objects != before.objects {
            self.notices.forget_warnings();
        }
        if !Arc::ptr_eq(self.session.scene(), &before) {
            self.focus.follow_code(&before, self.session.scene());
        }
        if is_opening || is_stepping || was_waiting != self.session.is_lesson_waiting() {
            let page = self.focus.page;
            self.notices.forget_errors("");
            self.arrive();
            if is_stepping {
                self.focus.page = page;
            }
        } else if self.session.scene().view.split && !before.view.split {
            // One splits the view in order to change one side, unless that comes as another shape.
            let mut differences = self.session.scene().differences.iter();
            if !differences.any(|(key, _)| key.slot.is(SHAPE)) {
                self.focus.object.side = Side::Right;
            }
        }
        if is_stepping {
            self.easing.start(before);
        }
        Ok(())
    }

    /// While a lesson is edited, its step's.
    fn edited_tab(&self) -> Option<Option<Tab>> {
        let lesson = self.session.lesson().filter(|_| self.session.is_editing_lesson());
        lesson.map(|lesson| lesson.step().script.tab)
    }

    /// At a new document or a new step.
    fn arrive(&mut self) {
        let step = self.session.lesson_in_view().map(|lesson| lesson.step());
        let first = &self.session.scene().objects[0];
        let tab = step.map_or_else(|| tabs::opening_tab(first), |step| step.script.tab);
        self.focus = Focus {
            are_tabs_folded: true,
            // Among several objects, where each one is matters more than what it is made of.
            page: if self.session.scene().objects.len() > 1 { Page::Scene } else { Page::Shape },
            sheet: match first.formulas() {
                _ if step.is_some() => Sheet::Lesson,
                _ if self.session.is_lesson_waiting() => Sheet::Controls,
                Some(_) => Sheet::Controls,
                None => Sheet::Statistics,
            },
            has_wide_formulas: self.focus.has_wide_formulas && step.is_none(),
            ..Focus::default()
        };
        if let Some(tab) = tab {
            self.focus.open_tab(tab);
            // A step's tab is about the object that its controls are for.
            let owner = step.and_then(|step| step.controls.iter().find_map(|key| key.object()));
            self.focus.object.name = owner.unwrap_or(&first.name).to_owned();
        }
        let wants_code = step.is_none() || tab == Some(Tab::Code);
        if wants_code && self.focus.turn_to_code(self.session.scene()) && step.is_none() {
            self.focus.open_code();
        }
        (self.question, self.given_up) = Default::default();
        let file = &self.session.scene().objects[0].sources.listed.file;
        self.preferences.remember(self.session.path().unwrap_or(file));
    }

    fn keep_work_and_preferences(&mut self, ctx: &egui::Context) {
        if let Some(autosave) = &mut self.files.autosave {
            let warning = autosave.warning();
            autosave.keep(ctx, &self.session);
            if autosave.warning() != warning {
                ctx.request_repaint();
            }
        }
        if self.preferences != self.saved_preferences {
            theme::choose(ctx, self.preferences.theme);
            self.saved_preferences = self.preferences.clone();
            self.preferences.save().unwrap_or_else(|error| self.notices.push(Tone::Warning, error));
        }
    }

    fn status(&self) -> Status {
        self.screen.as_ref().map(Screen::status).unwrap_or_default()
    }

    fn carry_out(&mut self, ctx: &egui::Context, intents: Intents) {
        if !intents.actions.is_empty() || !intents.commands.is_empty() {
            // The panels have already been laid out with the old values.
            ctx.request_repaint();
        }
        self.pace.holds_gesture |= intents.holds_gesture;
        if let Some(problem) = intents.refusal {
            self.refuse(problem);
            ctx.request_repaint();
        }
        if intents.runs_held_shaders {
            self.run_held_shaders();
            ctx.request_repaint();
        }
        if intents.check {
            self.engine.check_now();
        }
        intents.actions.into_iter().for_each(|action| self.apply(action));
        intents.warning.into_iter().for_each(|warning| self.notices.push(Tone::Warning, warning));
        intents.commands.into_iter().for_each(|command| self.dispatch(ctx, command));
        for (path, is_draft) in [(intents.open, false), (intents.restore, true)] {
            if let Some(Err(error)) = path.map(|path| self.open(&path, is_draft)) {
                self.notices.push(Tone::Error, error);
            }
        }
    }

    fn retitle(&mut self, ctx: &egui::Context) {
        let about = self.session.about();
        if about.title != self.title {
            let title = format!("{} – Chalkmesh", crate::words::printable(&about.title));
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title));
            self.title.clone_from(&about.title);
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let ctx = &ui.ctx().clone();
        self.limit_zoom(ctx);
        self.steer(ctx);
        if !self.focus.is_flying() {
            self.end_finished_gesture(ctx);
        }
        let waiting = self.take_keys(ctx);
        if !self.is_embedded {
            self.take_dropped_and_pasted(ctx);
        }
        self.hear_from_writers();
        self.reload_if_changed();
        self.follow_code_files();
        self.engine.listen();
        self.tick(ctx);
        self.lay_out(ui);
        self.follow_class(ctx);
        self.follow_answers(ctx);
        self.finish_keys(ctx, waiting);
        self.help.show(ctx);
        // A screenshot must not depend on where the pointer happens to rest.
        self.focus.hovered_next.take_if(|_| self.screenshot.is_some());
        if self.focus.hovered != self.focus.hovered_next {
            ctx.request_repaint();
        }
        self.focus.hovered = self.focus.hovered_next.take();
        self.advance_pictures(ctx);
        self.ask(ctx);
        self.keep_work_and_preferences(ctx);
        self.pass_drawn_shaders(ctx);
        self.retitle(ctx);
        let is_settled = self.is_settled();
        if let Some(screenshot) = &mut self.screenshot {
            let problem = self.engine.shown.as_ref().and_then(|shown| shown.problems().next());
            screenshot.step(ctx, is_settled, problem.map(ToString::to_string));
        }
    }

    pub fn write_drafts(&mut self) {
        self.files.autosave.iter_mut().for_each(|autosave| _ = autosave.flush(&self.session));
        self.files.answers.iter_mut().for_each(|kept| _ = kept.write());
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&glow::Context>) {
        // OpenGL objects must be freed while their context lives, and a file must be finished.
        (self.screen, self.gallery, self.readings, self.pictures) = Default::default();
        self.write_drafts();
        crate::pipeline::shaders::quarantine::pass_all();
        for (_, writer) in self.files.writing.drain(..) {
            drop(writer.recv_timeout(std::time::Duration::from_secs(60)));
        }
    }
}
