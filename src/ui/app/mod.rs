//! The window's state, and the order of things within one of its frames.

mod files;
mod layout;
mod obey;

use std::sync::mpsc;

use super::commands::Command;
use super::editor::Wishes;
use super::engine::Engine;
use super::file_dialog::FileDialog;
use super::focus::Focus;
use super::gallery::Gallery;
use super::help::Help;
use super::notices::{Notices, Tone};
use super::screen::{Screen, Status};
use super::screenshot::Screenshot;
use super::tabs::Tabs;
use super::viewport::{Pointer, Viewport};
use super::{Preferences, theme};
use crate::frame::Frame;
use crate::gl::{self, Gpu};
use crate::scene::pipeline::Snapshot;
use crate::scene::{Action, Clock, Document, Session};

/// Scrolling comes in bursts. A pause this long, in seconds, ends one undo step.
const SCROLL_PAUSE: f32 = 0.5;

pub struct App {
    session: Session,
    engine: Engine,
    /// `None` where there is no OpenGL, as in most tests.
    screen: Option<Screen>,
    viewport: Viewport,
    pointer: Pointer,
    focus: Focus,
    gallery: Gallery,
    tabs: Tabs,
    help: Help,
    notices: Notices,
    dialog: Option<FileDialog>,
    /// What files that are being written on other threads will have to say.
    writing: Vec<mpsc::Receiver<Vec<(Tone, String)>>>,
    preferences: Preferences,
    presenting: bool,
    screenshot: Option<Screenshot>,
    title: String,
    keyboard_focus: Option<egui::Id>,
    holds_gesture: bool,
    /// The wall clock at the last frame, while time is running.
    last_tick: Option<f64>,
}

impl App {
    pub fn new(
        ctx: &egui::Context,
        document: Document,
        time: f64,
        preferences: Preferences,
    ) -> Self {
        theme::install(ctx);
        theme::choose(ctx, preferences.theme);
        Self {
            session: Session::new(document, Clock { time, playing: true }),
            engine: Engine::new(ctx),
            screen: None,
            viewport: Viewport::default(),
            pointer: Pointer::default(),
            focus: Focus::default(),
            gallery: Gallery::default(),
            tabs: Tabs::default(),
            help: Help::default(),
            notices: Notices::default(),
            dialog: None,
            writing: Vec::new(),
            preferences,
            presenting: false,
            screenshot: None,
            title: String::new(),
            keyboard_focus: None,
            holds_gesture: false,
            last_tick: None,
        }
    }

    pub fn draw_with(&mut self, gpu: &Gpu) -> Result<(), gl::Error> {
        self.screen = Some(Screen::new(gpu)?);
        Ok(())
    }

    pub(super) fn take_screenshot(&mut self, screenshot: Option<Screenshot>) {
        self.apply(Action::Play(screenshot.is_none()));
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
            && self.writing.is_empty()
            && self.status().drawing.is_none()
            && !self.viewport.is_rough
    }

    pub fn apply(&mut self, action: Action) {
        if matches!(action, Action::Open(_)) {
            self.focus = Focus { tab: self.focus.tab, ..Focus::default() };
        }
        let was_split = self.session.scene().stage.split;
        if let Err(problem) = self.session.apply(action) {
            self.notices.push(Tone::Error, problem);
        }
        // One splits the view in order to change one side.
        self.focus.side |= usize::from(self.session.scene().stage.split && !was_split);
    }

    fn status(&self) -> Status {
        self.screen.as_ref().map(Screen::status).unwrap_or_default()
    }

    fn grant(&mut self, ctx: &egui::Context, wishes: Wishes) {
        if !wishes.actions.is_empty() || !wishes.commands.is_empty() {
            // The panels have already been laid out with the old values.
            ctx.request_repaint();
        }
        self.holds_gesture |= wishes.holds_gesture;
        if wishes.check {
            self.engine.check_now();
        }
        wishes.actions.into_iter().for_each(|action| self.apply(action));
        wishes.commands.into_iter().for_each(|command| self.obey(ctx, command));
    }

    /// The clock runs only while it would change something.
    fn tick(&mut self, ctx: &egui::Context) {
        let moves = self.engine.shown.as_ref().is_some_and(|shown| shown.snapshot.moves());
        let now = (moves && !self.gallery.is_open() && self.session.clock().playing)
            .then(|| ctx.input(|input| input.time));
        if let Some(now) = now {
            self.apply(Action::Tick(now - self.last_tick.unwrap_or(now)));
            ctx.request_repaint();
        }
        self.last_tick = now;
    }

    /// One drag, one burst of scrolling or one spell in a text field is one undo step.
    fn end_finished_gesture(&mut self, ctx: &egui::Context) {
        let focus = ctx.memory(|memory| memory.focused());
        let has_moved = std::mem::replace(&mut self.keyboard_focus, focus) != focus;
        let (pressed, is_held) = ctx.input(|input| {
            let pointer = &input.pointer;
            let is_scrolling = input.time_since_last_scroll() < SCROLL_PAUSE;
            (pointer.any_pressed(), pointer.any_down() || pointer.any_released() || is_scrolling)
        });
        if pressed
            || !(std::mem::take(&mut self.holds_gesture)
                || is_held
                || ctx.text_edit_focused() && !has_moved)
        {
            self.apply(Action::EndGesture);
        }
    }

    fn retitle(&mut self, ctx: &egui::Context) {
        let title = &self.session.scene().about.title;
        if *title != self.title {
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(format!("{title} – Chalkmesh")));
            self.title.clone_from(title);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.end_finished_gesture(ctx);
        self.grant(ctx, Wishes { commands: Command::pressed(ctx), ..Wishes::default() });
        self.take_dropped_and_pasted(ctx);
        self.hear_from_writers();
        self.engine.listen();
        self.tick(ctx);
        self.lay_out(ui);
        self.help.show(ctx);
        if std::mem::replace(&mut self.focus.hovered, self.focus.hovered_next.take())
            != self.focus.hovered
        {
            ctx.request_repaint();
        }
        self.retitle(ctx);
        let is_settled = self.is_settled();
        if let Some(screenshot) = &mut self.screenshot {
            screenshot.step(ctx, is_settled);
        }
    }

    fn on_exit(&mut self, _: Option<&glow::Context>) {
        // OpenGL objects must be freed while their context lives, and a file must be finished.
        (self.screen, self.gallery) = Default::default();
        self.writing.drain(..).for_each(|writer| drop(writer.recv()));
    }
}
