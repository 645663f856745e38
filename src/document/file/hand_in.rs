//! Answers as TOML: the file that is handed in, and the same text in a link or kept for later.

use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::write::to_toml;
use super::{CHANGES, VERSION};
use crate::document::lesson::{Answer, Fingerprint, HandIn, MOST_STEPS};
use crate::keys::Key;
use crate::scene::table::{VERSION_NAME, flatten};
use crate::words::{excerpt, grouped};

const HEAD: &str = "hand_in";
const STUDENT: &str = "student";
const TITLE: &str = "title";
/// A link to the lesson, with which the file opens.
const LESSON: &str = "lesson";
const ANSWERS: &str = "answer";
const EXERCISE: &str = "exercise";

/// In one answer.
const MOST_SETTINGS: usize = 1000;

pub fn to_text(hand_in: &HandIn, link_to_lesson: Option<&str>) -> String {
    let mut document = DocumentMut::new();
    document.insert(VERSION_NAME, i64::from(VERSION).into());
    let mut head = Table::from_iter([(STUDENT, &hand_in.student), (TITLE, &hand_in.lesson_title)]);
    head.extend(link_to_lesson.map(|link| (LESSON, link)));
    document.insert(HEAD, Item::Table(head));
    let table = |answer: &Answer| {
        let mut table =
            Table::from_iter([(TITLE, answer.title.clone()), (EXERCISE, answer.to.to_string())]);
        let settings = answer.settings.iter().cloned();
        let settings = settings.map(|(key, it)| (key.to_string(), to_toml(it, Path::new("/"))));
        table.insert(CHANGES, Item::Table(settings.collect()));
        table
    };
    document.insert(ANSWERS, ArrayOfTables::from_iter(hand_in.answers.iter().map(table)).into());
    document.to_string()
}

/// Whether a text is meant as one, even if it has been damaged since.
pub fn is_hand_in(text: &str) -> bool {
    let first_table = text.lines().map(str::trim).find(|line| line.starts_with('['));
    first_table.is_some_and(|line| line.strip_prefix('[').is_some_and(|it| it.starts_with(HEAD)))
}

/// With the link to its lesson, if it has one. Nothing else in the text is looked at.
pub fn parse(text: &str) -> Result<(HandIn, Option<String>), String> {
    let table = DeTable::parse(text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count() + 1;
        format!("line {line}: {}; hand it in again, as it was saved", error.message())
    })?;
    let top = table.get_ref();
    let text_in = |table: &DeTable, name: &str| {
        let entry = flatten(table).into_iter().find(|entry| entry.name == name)?;
        Some(entry.value?.to_string())
    };
    let version = text_in(top, VERSION_NAME).unwrap_or_default();
    if version != VERSION.to_string() {
        let version = excerpt(&version);
        return Err(format!("this is version `{version}`, and this Chalkmesh reads {VERSION}"));
    }
    let head = top.get(HEAD).and_then(|it| it.get_ref().as_table());
    let of_head = |name| text_in(head?, name);
    let listed = top.get(ANSWERS).and_then(|it| it.get_ref().as_array()).map_or(&[][..], |it| it);
    if listed.len() > MOST_STEPS {
        return Err(format!("this is past the limit of {} answers", grouped(MOST_STEPS)));
    }
    let answer = |value: &toml::Spanned<DeValue>| {
        let table = value.get_ref().as_table().ok_or("an answer starts with [[answer]]")?;
        let title = text_in(table, TITLE).unwrap_or_default();
        let to = text_in(table, EXERCISE).as_deref().and_then(Fingerprint::read);
        let unknown = || format!("the answer `{}` names no exercise", excerpt(&title));
        let set = table.get(CHANGES).and_then(|it| it.get_ref().as_table());
        let entries = set.map(flatten).unwrap_or_default();
        if entries.len() > MOST_SETTINGS {
            return Err(format!("this is past the limit of {} settings", grouped(MOST_SETTINGS)));
        }
        let settings = entries.into_iter().filter_map(|it| Some((Key::from(&*it.name), it.value?)));
        Ok(Answer { to: to.ok_or_else(unknown)?, settings: settings.collect(), title })
    };
    let hand_in = HandIn {
        student: excerpt(of_head(STUDENT).unwrap_or_default().trim()),
        lesson_title: of_head(TITLE).unwrap_or_default(),
        answers: listed.iter().map(answer).collect::<Result<_, String>>()?,
    };
    Ok((hand_in, of_head(LESSON)))
}
