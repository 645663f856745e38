//! The controls and the statistics that a step can be given.

use egui::Context;

use super::checklist::Choice;
use crate::document::lesson::{CLOCK, FINDINGS};
use crate::document::statistics::statistic_keys;
use crate::keys::{Declared, Key, Traits};
use crate::order::Order;
use crate::scene::settings::{Selection, Tab};
use crate::ui::editor::Editor;
use crate::ui::panels::controls::{Home, Homes, SECTIONS};

/// Those that the window now has for the scene and the chosen object, in the order of its pages.
pub fn controls(ctx: &Context, editor: &Editor) -> Vec<Choice<Key>> {
    let homes = Homes::survey(ctx, editor);
    let last = SECTIONS.len();
    let group_of = |key: &Key| match homes.of(&key.slot).filter(|(slot, _)| *slot == key.slot) {
        _ if key.slot.is(CLOCK) => Some((last + 3, "Time")),
        _ if key.slot.has(Traits::NO_CONTROL) => None,
        _ if key.slot.is_among(Selection::ALL) => Some((last + 2, "Selection")),
        Some((_, Home::Section(section))) => {
            Some((SECTIONS.iter().position(|it| it.title == section.title)?, section.title))
        }
        Some((_, Home::Tab(Tab::Build))) => Some((last, "Build")),
        Some((_, Home::Tab(Tab::Vertices))) => Some((last + 1, "Buffers")),
        _ => None,
    };
    let is_wanted =
        |key: &Key| key.slot.is(CLOCK) || *key == editor.key_for_both_sides(&key.slot).on(key.side);
    let keys = editor.session.scene().controls().into_iter().filter(is_wanted);
    let mut found: Vec<_> = keys.filter_map(|key| Some((group_of(&key)?, key))).collect();
    found.order_by_key(|(group, _)| *group);
    let choice = |((_, group), name): (_, Key)| {
        let help = name.slot.setting().map_or("", |setting| setting.help);
        let help = if name.slot.is(CLOCK) {
            "Play and scrub.".to_owned()
        } else {
            format!("{help} {}", live_value(&name))
        };
        Choice { help: help.trim().to_owned(), name, group }
    };
    found.into_iter().map(choice).collect()
}

pub fn statistics() -> Vec<Choice<String>> {
    let live = statistic_keys().map(|key| (key, live_value(key)));
    let all = live.chain([(FINDINGS, "What the checks have found.".to_owned())]);
    all.map(|(name, help)| Choice { name: name.to_owned(), group: "", help }).collect()
}

fn live_value(name: impl std::fmt::Display) -> String {
    format!("In the step's words, {{{name}}} shows its value.")
}
