//! Everything that a search can find.

use egui::Context;
use strum::IntoEnumIterator;

use super::{Words, synonyms};
use crate::document::Action;
use crate::document::catalogue::{self, Entry, Kind as SourceKind};
use crate::keys::{Kind, Slot};
use crate::order::Order;
use crate::scene::settings::About;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::panels::controls::{Home, Homes, SECTIONS, implicit};
use crate::ui::tabs::offered_tabs;
use crate::ui::wording;
use crate::words::capitalized;

enum Target {
    Command(Command),
    Setting(Slot),
    Place(Home),
    BuiltIn(&'static Entry),
    /// Counted from 0.
    Step(&'static Entry, usize),
    Equation(String),
}

pub struct Item {
    target: Target,
    pub title: String,
    /// What kind of thing it is, or where.
    pub place: String,
    pub help: String,
    /// Other names for it, such as its key.
    aliases: Vec<String>,
    mentions: String,
}

impl Item {
    fn new(target: Target, title: impl Into<String>, place: impl Into<String>, help: &str) -> Self {
        let (title, place, help) = (title.into(), place.into(), help.to_owned());
        Self { target, title, place, help, aliases: Vec::new(), mentions: String::new() }
    }

    /// For a query that is an equation.
    pub fn of_equation(query: &str) -> Option<Self> {
        let target =
            crate::formula::is_equation(query).then(|| Target::Equation(query.trim().into()))?;
        Some(Self::new(
            target,
            implicit::OFFER,
            "Shape",
            "The points at which this equation holds.",
        ))
    }

    pub fn words(&self) -> Words<'_> {
        let names = [&self.title].into_iter().chain(&self.aliases).map(String::as_str);
        let (names, mentions) = match self.target {
            // A step is about a thing, and names it only by its whole title.
            Target::Step(..) => (Vec::new(), vec![&*self.title, &self.mentions]),
            _ => (names.collect(), vec![&*self.help, &self.place, &self.mentions]),
        };
        // Enter runs a command at once, so it must be the one that was meant.
        Words { names, mentions, forgives_slips: !self.is_command() }
    }

    pub fn is_command(&self) -> bool {
        matches!(self.target, Target::Command(_))
    }

    pub fn choose(&self, ctx: &Context, editor: &mut Editor) {
        match &self.target {
            Target::Command(command) => editor.command(*command),
            Target::Setting(slot) => editor.seek_slot(ctx, slot),
            Target::Place(home) => editor.go_to(*home),
            Target::BuiltIn(entry) => editor.open_built_in(entry.name),
            Target::Equation(text) => implicit::take_up(editor, text),
            Target::Step(entry, place) => {
                editor.open_built_in(entry.name);
                editor.act(Action::GoToStep(*place));
            }
        }
    }
}

/// Of equal matches, the earlier is listed first.
pub fn items(ctx: &Context, editor: &Editor) -> Vec<Item> {
    let commands =
        Command::iter().filter(|it| *it != Command::Search && it.is_possible(editor.session));
    let commands = commands.map(|command| {
        let keys = command.shortcut_in_words(ctx).unwrap_or_else(|| "Command".to_owned());
        Item {
            aliases: synonyms::of_command(command).collect(),
            ..Item::new(Target::Command(command), command.label(), keys, command.help())
        }
    });
    let (lessons, shapes): (Vec<_>, Vec<_>) =
        catalogue::entries().iter().partition(|entry| entry.kind == SourceKind::Lesson);
    (shapes.into_iter().map(built_in))
        .chain(settings(ctx, editor))
        .chain(commands)
        .chain(places(editor))
        .chain(lessons.iter().copied().map(built_in))
        .chain(lessons.iter().copied().flat_map(steps))
        .collect()
}

fn built_in(entry: &'static Entry) -> Item {
    let (About { title, note, .. }, kind) = (entry.document.about(), entry.kind.to_string());
    Item {
        aliases: vec![entry.name.to_owned()],
        mentions: entry.heading().to_owned(),
        ..Item::new(Target::BuiltIn(entry), title, capitalized(&kind), note)
    }
}

fn steps(entry: &'static Entry) -> impl Iterator<Item = Item> {
    let steps = entry.document.lesson.iter().flat_map(|lesson| &lesson.steps);
    steps.enumerate().map(move |(place, step)| {
        let help = format!("Step {} of the lesson “{}”", place + 1, entry.document.about().title);
        Item::new(Target::Step(entry, place), &step.script.title, "Lesson step", &help)
    })
}

fn settings(ctx: &Context, editor: &Editor) -> Vec<Item> {
    let homes = Homes::survey(ctx, editor);
    let of_slot = |slot: Slot| {
        let home = homes.of(&slot).map(|(_, home)| home);
        let help = match &slot {
            Slot::Parameter(name) => &editor.object().parameters[name].help,
            _ => slot.setting().map_or("", |setting| setting.help),
        };
        let choices = slot.setting().into_iter().flat_map(|setting| match setting.kind {
            Kind::Choice(names) | Kind::Texture(names) => {
                names.iter().map(|name| setting.label_of(name)).collect()
            }
            _ => Vec::new(),
        });
        let item = Item {
            aliases: [slot.to_string()].into_iter().chain(synonyms::of_setting(&slot)).collect(),
            mentions: choices.collect::<Vec<_>>().join(" "),
            ..Item::new(Target::Setting(slot.clone()), wording::label(&slot), place(home), help)
        };
        (home.is_none(), item)
    };
    let mut items: Vec<_> = editor.scene().settings_of(editor.index()).map(of_slot).collect();
    items.order_by_key(|(is_on_no_page, _)| *is_on_no_page);
    items.into_iter().map(|(_, item)| item).collect()
}

fn places(editor: &Editor) -> impl Iterator<Item = Item> {
    let sections = SECTIONS.iter().filter(|section| (section.applies)(editor)).map(|section| {
        let page = section.pages[0].name();
        Item::new(Target::Place(Home::Section(section)), section.title, page, "")
    });
    let tabs = offered_tabs(editor)
        .into_iter()
        .map(|tab| Item::new(Target::Place(Home::Tab(tab)), tab.label(), "Tab", ""));
    sections.chain(tabs)
}

fn place(home: Option<Home>) -> String {
    match home {
        Some(Home::Section(section)) => format!("{} › {}", section.pages[0].name(), section.title),
        Some(Home::Tab(tab)) => format!("{} tab", tab.label()),
        Some(Home::Dialog(command)) => command.label().to_owned(),
        None => "Setting".to_owned(),
    }
}
