//! Keeps the address a link to what is on screen, so that a reload or a bookmark brings that back.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use by_address::ByAddress;

use crate::document::lesson::Lesson;
use crate::document::{Action, Document, Session, file, link};
use crate::platform::browser::host;
use crate::platform::{Instant, SystemTime, disk};
use crate::scene::Scene;
use crate::ui::App;

/// Browsers limit how often the address may change.
const BETWEEN_CHANGES: Duration = Duration::from_millis(500);
/// Starts the address of work that is too much for a link. A number follows, a dot and the step.
const KEPT: &str = "kept=";

/// The scene, the lesson, and the time if the clock is paused.
type Seen = (ByAddress<Arc<Scene>>, Option<ByAddress<Arc<Lesson>>>, Option<f64>);

fn seen(session: &Session) -> Seen {
    let paused = Some(session.clock()).filter(|clock| !clock.playing).map(|clock| clock.time);
    (ByAddress(session.scene().clone()), session.lesson().cloned().map(ByAddress), paused)
}

pub struct AddressBar {
    shown: Seen,
    next_change: Instant,
    /// The document that was last kept, and the number of its file.
    kept: Option<(usize, u64)>,
}

impl AddressBar {
    pub fn showing(session: &Session) -> Self {
        Self { shown: seen(session), next_change: Instant::now(), kept: None }
    }

    /// For every frame.
    pub fn follow(&mut self, ctx: &egui::Context, app: &App) {
        if self.shown == seen(app.session()) || ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        match self.next_change.checked_duration_since(Instant::now()) {
            Some(wait) => ctx.request_repaint_after(wait),
            None => self.update(app),
        }
    }

    pub fn update(&mut self, app: &App) {
        let (session, start) = (app.session(), Instant::now());
        if std::mem::replace(&mut self.shown, seen(session)) == self.shown {
            return;
        }
        let fragment = session.link().or_else(|_| self.keep(session)).unwrap_or_default();
        let layout = if app.is_embedded() { format!("&{}", link::EMBED) } else { String::new() };
        host::show_fragment(&(fragment + &layout));
        self.next_change = Instant::now() + BETWEEN_CHANGES.max(10 * start.elapsed());
    }

    /// Saves the work in this browser, beside the files that it names.
    fn keep(&mut self, session: &Session) -> Result<String> {
        self.kept.take_if(|(document, _)| *document != session.document());
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64;
        let (_, number) = *self.kept.get_or_insert((session.document(), now));
        let (scene, lesson) = (session.scene(), session.lesson());
        // An answer is kept by itself, and must not become its exercise's start.
        let lesson = lesson.map(|lesson| match session.is_at_an_exercise() {
            true => Lesson::clone(lesson),
            false => lesson.with_view(scene.clone()),
        });
        file::save(scene, lesson.as_ref(), session.original().map(|it| &**it), &kept_file(number))?;
        Ok(format!("{KEPT}{number}.{}", lesson.map_or(0, |lesson| lesson.place + 1)))
    }
}

fn kept_file(number: u64) -> PathBuf {
    format!("/kept/{number}.toml").into()
}

/// What follows the mark, in the address of work that was kept here.
pub fn kept(address: &str) -> Option<&str> {
    link::fragment_of(address).strip_prefix(KEPT)
}

/// A link, or the address of work that was kept here.
pub fn open(app: &mut App, address: &str) -> Result<()> {
    let Some(kept) = kept(address) else {
        return app.open_link(address).map_err(anyhow::Error::msg);
    };
    let place = || {
        let (number, step) = kept.split('&').next()?.split_once('.')?;
        Some((kept_file(number.parse().ok()?), step.parse().ok()?))
    };
    let (path, step) = place().filter(|(path, _)| disk::exists(path)).context(
        "this address is of work that was too much for a link, and is kept only in the browser \
         that made it; there, choose Share and save it as a web page",
    )?;
    let mut document = Document::open(&path)?;
    if step > 0 {
        document = document.at_step(step).map_err(anyhow::Error::msg)?;
    }
    (document.path, document.is_linked) = (None, true);
    app.embed(link::is_embedded(address));
    app.apply(Action::Open(Box::new(document)));
    Ok(())
}
