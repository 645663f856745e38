//! A job that waits, and runs on the page's own thread when its reply is next looked for.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::platform::Instant;
use crate::platform::threads::rest_after;

/// A job that took less than this is lost in a frame, and needs no rest.
const QUICK: Duration = Duration::from_millis(8);

struct Waiting<Request> {
    request: Request,
    can_wait: bool,
    /// The frame in which the worker was first asked.
    frame: u64,
}

pub struct Worker<Request, Reply> {
    ctx: egui::Context,
    work: RefCell<Box<dyn FnMut(Request) -> Reply>>,
    waiting: RefCell<Option<Waiting<Request>>>,
    is_behind_the_picture: bool,
    /// When the last job ended, and how long it took.
    last: Cell<(Instant, Duration)>,
}

impl<Request, Reply> Worker<Request, Reply> {
    pub fn spawn(ctx: &egui::Context, work: impl FnMut(Request) -> Reply + 'static) -> Self {
        Self {
            ctx: ctx.clone(),
            work: RefCell::new(Box::new(work)),
            waiting: RefCell::new(None),
            is_behind_the_picture: false,
            last: Cell::new((Instant::now(), Duration::ZERO)),
        }
    }

    /// Its jobs then get a later frame than their requests, and a slow one is followed by a rest.
    pub fn behind_the_picture(self) -> Self {
        Self { is_behind_the_picture: true, ..self }
    }

    pub fn request(&self, request: Request) {
        self.enqueue(request, false);
    }

    pub fn request_after_a_rest(&self, request: Request) {
        self.enqueue(request, true);
    }

    pub fn hurry(&self) {
        self.waiting.borrow_mut().iter_mut().for_each(|waiting| waiting.can_wait = false);
    }

    fn enqueue(&self, request: Request, can_wait: bool) {
        let (can_wait, frame) = match self.waiting.take() {
            Some(older) => (can_wait && older.can_wait, older.frame),
            None => (can_wait, self.ctx.cumulative_frame_nr()),
        };
        self.waiting.replace(Some(Waiting { request, can_wait, frame }));
        self.ctx.request_repaint();
    }

    pub fn take(&self, patience: Duration) -> Option<Reply> {
        let (ended, took) = self.last.get();
        let is_due = |waiting: &mut Waiting<Request>| {
            if !self.is_behind_the_picture || !patience.is_zero() {
                return true;
            }
            let is_dragging = self.ctx.input(|input| input.pointer.any_down());
            let needs_rest = waiting.can_wait || is_dragging && took > QUICK;
            let rest = if needs_rest { rest_after(took) } else { Duration::ZERO };
            let left = rest.saturating_sub(ended.elapsed());
            self.ctx.request_repaint_after(left);
            left.is_zero() && waiting.frame < self.ctx.cumulative_frame_nr()
        };
        let waiting = self.waiting.borrow_mut().take_if(is_due)?;
        let start = Instant::now();
        let reply = self.work.borrow_mut()(waiting.request);
        self.last.set((Instant::now(), start.elapsed()));
        Some(reply)
    }

    /// A panic ends the whole program, and the page says so.
    pub fn failure(&self) -> Option<String> {
        None
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.borrow().is_none()
    }
}
