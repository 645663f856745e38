//! A step's words as they are read, with the live values in them.

use std::cell::RefCell;

use super::{Script, Step};
use crate::document::statistics::{Measures, statistic_keys};
use crate::keys::{Key, Side};
use crate::scene::Scene;
use crate::scene::reflection::{QUOTABLE, Reflection};
use crate::typeset::Prose;
use crate::words::{compact, nearest};

/// Stands for a value that is not known yet.
const PENDING: &str = "…";

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub title: Prose,
    pub text: Prose,
    pub question: Prose,
    pub answer: Prose,
    pub note: Prose,
}

impl Script {
    /// `sides` are the measures of the scene, and of its right side; `points`, their lighting.
    pub fn words(&self, scene: &Scene, sides: &[Measures], points: &[Option<Reflection>]) -> Words {
        self.words_with(&|name| live_value(name, scene, sides, points))
    }

    fn words_with(&self, live: &dyn Fn(&str) -> Option<String>) -> Words {
        let Self { title, text, question, answer, note, .. } = self;
        let [title, text, question, answer, note] =
            [title, text, question, answer, note].map(|typed| Prose::read(typed, live));
        Words { title, text, question, answer, note }
    }

    /// All that stands in braces where a live value could.
    fn names_in_braces(&self) -> Vec<String> {
        let names = RefCell::new(Vec::new());
        self.words_with(&|name| {
            names.borrow_mut().push(name.to_owned());
            None
        });
        names.into_inner()
    }

    pub fn names_a_statistic(&self) -> bool {
        self.names_in_braces().iter().any(|name| statistic_of(&name.as_str().into()).is_some())
    }

    /// The title with no styles, for a list of steps.
    pub fn plain_title(&self) -> String {
        Prose::read(&self.title, &|_| None).plain()
    }
}

impl Step {
    /// Names the first `{name}` in its words that is no statistic or setting.
    pub fn unknown_live_value(&self) -> Option<String> {
        let scene = self.scene();
        // Braces around less than this are those of a set, of TeX or of code.
        let is_name = |name: &&String| {
            let is_of_a_key = |it: char| it.is_alphanumeric() || "._-".contains(it);
            name.len() > 3 && name.starts_with(char::is_alphabetic) && name.chars().all(is_of_a_key)
        };
        let names = self.script.names_in_braces();
        let name =
            names.iter().filter(is_name).find(|it| live_value(it, &scene, &[], &[]).is_none())?;
        let known = nearest(
            name,
            statistic_keys()
                .chain(QUOTABLE.map(|it| it.0))
                .map(String::from)
                .chain(scene.controls().iter().map(Key::to_string)),
        )?;
        Some(format!("{{{name}}} is no live value; the nearest is {{{known}}}"))
    }
}

fn statistic_of(key: &Key) -> Option<&'static str> {
    let name = key.on(Side::Left).to_string();
    statistic_keys().find(|known| *known == name)
}

/// Of a statistic, the lit point or a setting. Those of the right side start with `split.`.
fn live_value(
    name: &str,
    scene: &Scene,
    sides: &[Measures],
    points: &[Option<Reflection>],
) -> Option<String> {
    let key = Key::from(name);
    if let Some((_, value)) = QUOTABLE.iter().find(|it| it.0 == key.on(Side::Left).to_string()) {
        let point = points.get(key.side as usize).and_then(Option::as_ref);
        return Some(point.map_or_else(|| PENDING.to_owned(), value));
    }
    if let Some(statistic) = statistic_of(&key) {
        let row = sides.get(key.side as usize).and_then(|measures| measures.row(statistic));
        return Some(row.map_or_else(|| PENDING.to_owned(), |row| row.value));
    }
    match scene.get(&key) {
        Some(value) => Some(value.as_number().map_or_else(|| value.to_string(), compact)),
        None => key.slot.setting().filter(|_| key.side == Side::Left).map(|_| PENDING.to_owned()),
    }
}
