//! Keeps answers from one run to the next: a folder for each lesson's title, and in it a file for
//! each exercise, so that two windows or two lessons never write over each other's.

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::document::lesson::{Answer, HandIn, Kinship, short_hash};
use crate::document::{Document, Session, file};
use crate::order::Order;
use crate::platform::{Instant, disk};

/// A change waits this long for others, since a file is written through to the disk.
const DELAY: Duration = Duration::from_millis(700);

pub struct KeptAnswers {
    folder: PathBuf,
    /// The document that was last looked at, and its answers then.
    seen: Option<(usize, Arc<Vec<Answer>>)>,
    /// Each with its lesson's title.
    unwritten: Vec<(String, Answer)>,
    due: Option<Instant>,
}

impl KeptAnswers {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, seen: None, unwritten: Vec::new(), due: None }
    }

    fn folder_of(&self, lesson_title: &str) -> PathBuf {
        self.folder.join(format!("{:08x}", short_hash(lesson_title)))
    }

    /// The latest first.
    pub fn of_lesson(&self, title: &str) -> Vec<Answer> {
        let folder = self.folder_of(title);
        let mut paths: Vec<_> = disk::list(&folder).map(|name| folder.join(name)).collect();
        paths.order_by_key(|path| Reverse(disk::stamp(path)));
        let read =
            |path: PathBuf| file::hand_in::parse(&disk::decode(&disk::read(&path).ok()?)).ok();
        let kept = paths.into_iter().filter_map(read).filter(|(it, _)| it.lesson_title == title);
        let unwritten =
            self.unwritten.iter().filter(|(own, _)| own == title).map(|it| it.1.clone());
        unwritten.chain(kept.flat_map(|(it, _)| it.answers)).collect()
    }

    /// A hand-in has only its own answers.
    pub fn restore(&self, document: Document) -> Document {
        match document.lesson.as_ref().filter(|_| document.handed_in_by.is_none()) {
            Some(lesson) if lesson.exercises().next().is_some() => {
                let answers = self.of_lesson(&lesson.about.title);
                document.with_answers(&answers, Kinship::Namesake)
            }
            _ => document,
        }
    }

    /// For after each change. What only came with a link or a hand-in replaces nothing.
    pub fn note(&mut self, session: &Session) {
        let (document, answers) = (session.document(), session.answers());
        let before = self.seen.replace((document, answers.clone()));
        let before = before.filter(|(same, old)| *same == document && !Arc::ptr_eq(old, answers));
        let (Some((_, old)), Some(lesson)) = (before, session.lesson()) else { return };
        let is_gone = |answer: &&Answer| answers.iter().all(|now| now.to != answer.to);
        let undone =
            old.iter().filter(is_gone).map(|it| Answer { settings: Vec::new(), ..it.clone() });
        for answer in answers.iter().filter(|it| !old.contains(it)).cloned().chain(undone) {
            let title = lesson.about.title.clone();
            self.unwritten.retain(|(own, other)| (own, other.to) != (&title, answer.to));
            self.unwritten.push((title, answer));
            self.due.get_or_insert_with(|| Instant::now() + DELAY);
        }
    }

    /// For every frame.
    pub fn write_when_due(&mut self, ctx: &egui::Context) -> io::Result<()> {
        match self.due.map(|due| due.checked_duration_since(Instant::now())) {
            Some(None) => return self.write(),
            Some(Some(wait)) => ctx.request_repaint_after(wait),
            None => {}
        }
        Ok(())
    }

    /// What fails is tried again after the next change.
    pub fn write(&mut self) -> io::Result<()> {
        self.due = None;
        while let Some((title, answer)) = self.unwritten.last().cloned() {
            let folder = self.folder_of(&title);
            let path = folder.join(format!("{}.toml", answer.to));
            let kept = HandIn { lesson_title: title, answers: vec![answer], ..HandIn::default() };
            disk::create_dir_all(folder)?;
            disk::replace(&path, |out| {
                out.write_all(file::hand_in::to_text(&kept, None).as_bytes())
            })?;
            self.unwritten.pop();
        }
        Ok(())
    }
}
