//! The window's state, and the order of things within one of its frames.

mod files;
mod layout;
mod obey;

use std::sync::mpsc;

use super::commands::Command;
use super::controls::Wishes;
use super::engine::Engine;
use super::file_dialog::FileDialog;
use super::help::Help;
use super::notices::{Notices, Tone};
use super::screen::{Screen, Status};
use super::screenshot::Screenshot;
use super::tabs::Tabs;
use super::viewport::Viewport;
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
    focus: Option<egui::Id>,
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
            session: Session::new(
                document,
                Clock {
                    time,
                    playing: true,
                },
            ),
            engine: Engine::new(ctx),
            screen: None,
            viewport: Viewport::default(),
            tabs: Tabs::default(),
            help: Help::default(),
            notices: Notices::default(),
            dialog: None,
            writing: Vec::new(),
            preferences,
            presenting: false,
            screenshot: None,
            title: String::new(),
            focus: None,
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
        self.engine
            .shown
            .as_ref()
            .map(|shown| (&*shown.snapshot, &shown.composition.frame))
    }

    /// Nothing is being built, measured, drawn or written.
    pub fn is_settled(&self) -> bool {
        self.engine.is_idle()
            && self.writing.is_empty()
            && self.status().drawing.is_none()
            && !self.viewport.is_rough
    }

    pub fn apply(&mut self, action: Action) {
        if let Err(problem) = self.session.apply(action) {
            self.notices.push(Tone::Error, problem);
        }
    }

    fn status(&self) -> Status {
        self.screen.as_ref().map(Screen::status).unwrap_or_default()
    }

    fn grant(&mut self, ctx: &egui::Context, wishes: Wishes) {
        if !wishes.actions.is_empty() || !wishes.commands.is_empty() {
            // The panels have already been laid out with the old values.
            ctx.request_repaint();
        }
        wishes
            .actions
            .into_iter()
            .for_each(|action| self.apply(action));
        wishes
            .commands
            .into_iter()
            .for_each(|command| self.obey(ctx, command));
    }

    /// The clock runs only while it would change something.
    fn tick(&mut self, ctx: &egui::Context) {
        let moves = self
            .engine
            .shown
            .as_ref()
            .is_some_and(|shown| shown.snapshot.moves());
        let now = (moves && self.session.clock().playing).then(|| ctx.input(|input| input.time));
        if let Some(now) = now {
            self.apply(Action::Tick(now - self.last_tick.unwrap_or(now)));
            ctx.request_repaint();
        }
        self.last_tick = now;
    }

    /// One drag, one burst of scrolling or one spell in a text field is one undo step.
    fn end_finished_gesture(&mut self, ctx: &egui::Context) {
        let focus = ctx.memory(|memory| memory.focused());
        let has_moved = std::mem::replace(&mut self.focus, focus) != focus;
        let (pressed, is_held) = ctx.input(|input| {
            let pointer = &input.pointer;
            let is_scrolling = input.time_since_last_scroll() < SCROLL_PAUSE;
            (
                pointer.any_pressed(),
                pointer.any_down() || pointer.any_released() || is_scrolling,
            )
        });
        if pressed || !(is_held || ctx.text_edit_focused() && !has_moved) {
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
        self.grant(
            ctx,
            Wishes {
                commands: Command::pressed(ctx),
                ..Wishes::default()
            },
        );
        self.take_dropped_and_pasted(ctx);
        self.hear_from_writers();
        self.tick(ctx);
        // The viewport comes after the panels, so that it shows their changes in this same frame.
        let wishes = self.panels(ui);
        self.grant(ctx, wishes);
        self.view(ui);
        self.ask_for_file(ctx);
        self.help.show(ctx);
        self.retitle(ctx);
        let is_settled = self.is_settled();
        if let Some(screenshot) = &mut self.screenshot {
            screenshot.step(ctx, is_settled);
        }
    }

    fn on_exit(&mut self, _: Option<&glow::Context>) {
        // OpenGL objects must be freed while their context lives, and a file must be finished.
        self.screen = None;
        self.writing
            .drain(..)
            .for_each(|writer| drop(writer.recv()));
    }
}
