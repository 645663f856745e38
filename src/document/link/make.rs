//! Makes the shortest link to what is on screen.

use std::sync::Arc;

use super::files::Files;
use super::pack::{self, Pack};
use super::{
    ANSWERS, BUILT_IN, Error, LONGEST, SCENE, SOLUTION, STEP, TIME, address, open, view_of_step,
};
use crate::document::lesson::{HandIn, Lesson};
use crate::document::{Session, catalogue, file};
use crate::scene::Scene;

/// No pack is shorter than this.
const SHORTEST_PACK: usize = 90;

/// All that a link or a web page holds. Another thread can make one from it.
#[derive(Clone)]
pub struct Shared {
    scene: Arc<Scene>,
    lesson: Option<Arc<Lesson>>,
    /// The text that the lesson was read from.
    original: Option<Arc<str>>,
    /// Where the clock is paused, unless the step holds it there.
    time: Option<f64>,
    hand_in: Option<HandIn>,
}

impl Session {
    /// The part after `#` of a link to what is on screen.
    pub fn link(&self) -> Result<String, Error> {
        self.shared().link()
    }

    /// The same for a web page.
    pub fn link_of_any_length(&self) -> Result<String, Error> {
        self.shared().link_of_any_length()
    }

    pub fn shared(&self) -> Shared {
        let (scene, clock) = (self.scene().clone(), self.clock());
        let is_an_edit =
            self.is_editing_lesson() && self.step_strayed_from() == Some(self.opened());
        let lesson = self.lesson().map(|lesson| match is_an_edit {
            true => Arc::new(lesson.with_view(scene.clone())),
            false => lesson.clone(),
        });
        let held = lesson.as_ref().and_then(|lesson| lesson.step().script.time);
        let is_paused = !clock.playing && held != Some(clock.time);
        let time = is_paused.then(|| (clock.time * 1e6).round() / 1e6);
        let original = self.original().filter(|_| lesson.is_some()).cloned();
        let hand_in = self.handed_in_by().and_then(|student| self.hand_in(student));
        Shared { scene, lesson, original, time, hand_in }
    }

    /// The lesson as it was given, at its first exercise, with the answers.
    pub fn shared_as_hand_in(&self, student: &str) -> Option<Shared> {
        let lesson = Lesson::clone(self.lesson()?);
        let place = lesson.exercises().next()?;
        let lesson = Arc::new(Lesson { place, shows_solution: false, ..lesson });
        let (original, hand_in) = (self.original().cloned(), self.hand_in(student));
        Some(Shared { scene: lesson.scene(), lesson: Some(lesson), original, time: None, hand_in })
    }
}

impl Shared {
    pub fn has_lesson(&self) -> bool {
        self.lesson.is_some()
    }

    /// Leaves the view on screen, paused where its step holds it.
    pub fn leave_out_lesson(&mut self) {
        let held = self.lesson.take().and_then(|lesson| lesson.step().script.time);
        (self.time, self.original, self.hand_in) = (self.time.or(held), None, None);
    }

    /// The text of a file that holds the answers, and a link to their lesson.
    pub fn hand_in_file(mut self) -> Result<String, Error> {
        let hand_in = self.hand_in.take().unwrap_or_default();
        let lesson = self.link().or_else(|_| self.link_of_any_length())?;
        Ok(file::hand_in::to_text(&hand_in, Some(&lesson)))
    }

    pub fn link(&self) -> Result<String, Error> {
        let built_ins = self.built_ins();
        let plain = built_ins.iter().filter(|_| self.hand_in.is_none());
        let typed = plain.filter_map(|entry| self.typed(entry)).min_by_key(String::len);
        let lesson = built_ins.first().filter(|_| self.lesson.is_some()).map(|entry| entry.name);
        let link = match typed {
            Some(typed) if typed.len() <= SHORTEST_PACK => typed,
            Some(typed) => {
                let packed = self.packed(lesson, LONGEST).ok();
                packed.filter(|packed| packed.len() < typed.len()).unwrap_or(typed)
            }
            None => self.packed(lesson, LONGEST)?,
        };
        if link.len() > LONGEST { Err(Error::TooLong) } else { Ok(link) }
    }

    /// Always a pack, so that none of its letters means anything in HTML.
    pub fn link_of_any_length(&self) -> Result<String, Error> {
        self.packed(None, usize::MAX)
    }

    /// The built-in lesson that this is, or the built-in scenes that it may have started from.
    fn built_ins(&self) -> Vec<&'static catalogue::Entry> {
        let is_related = |entry: &&catalogue::Entry| match (&entry.document.lesson, &self.lesson) {
            (Some(built_in), Some(own)) => built_in.has_the_content_of(own),
            (None, None) => {
                entry.name == self.scene.objects[0].shape
                    || entry.document.about().title == self.scene.about.title
            }
            _ => false,
        };
        catalogue::entries().iter().filter(is_related).collect()
    }

    /// A built-in's name and what differs from it, if that reads back as this scene.
    fn typed(&self, entry: &catalogue::Entry) -> Option<String> {
        let step = self.lesson.as_ref().map(|lesson| lesson.scene());
        let changes = step.as_deref().unwrap_or(&entry.document.scene).changes_to(&self.scene);
        let changes = changes.iter().map(|(key, value)| (key.to_string(), value.to_string()));
        let link = address::write(entry.name, &[self.place(), changes.collect()].concat());
        let is_true = |link: &String| open(link).is_ok_and(|it| it.document.scene == *self.scene);
        Some(link).filter(|link| link.len() <= LONGEST).filter(is_true)
    }

    fn packed(&self, built_in: Option<&str>, most_letters: usize) -> Result<String, Error> {
        let (mut pack, mut files) = (Pack::new(), Files::new(most_letters <= LONGEST));
        let (original, lesson) = (self.original.as_deref(), self.lesson.as_deref());
        let (name, bytes) = match built_in {
            Some(name) => (BUILT_IN, name.into()),
            None => (SCENE, files.text(original.unwrap_or_default(), &self.scene, lesson)?),
        };
        pack.insert(name.to_owned(), bytes);
        if let Some(lesson) = lesson.filter(|lesson| lesson.scene() != self.scene) {
            pack.insert(view_of_step(lesson.place + 1), files.text("", &self.scene, None)?);
        }
        if let Some(hand_in) = &self.hand_in {
            pack.insert(ANSWERS.to_owned(), file::hand_in::to_text(hand_in, None).into());
        }
        pack.extend(files.into_pack()?);
        Ok(address::write(&pack::write(&pack, most_letters)?, &self.place()))
    }

    /// The step, whether its solution shows, and the time.
    fn place(&self) -> Vec<(String, String)> {
        let step = self.lesson.as_ref().map(|lesson| lesson.place + 1).filter(|&step| step > 1);
        let step = step.map(|step| (STEP.to_owned(), step.to_string()));
        let solved = self.lesson.iter().filter(|it| it.shows_solution && it.step().is_exercise());
        let solved = solved.map(|_| (SOLUTION.to_owned(), true.to_string()));
        step.into_iter()
            .chain(solved)
            .chain(self.time.map(|time| (TIME.to_owned(), time.to_string())))
            .collect()
    }
}
