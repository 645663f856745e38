//! Brings any setting's control into view.

use egui::{Context, Id, Sides, Ui, UiBuilder};

use super::sections::{Page, SECTIONS, Section};
use crate::keys::{Declared, Key, Setting, Slot};
use crate::scene::settings::{
    Bounce, BufferLayout, Build, Decorations, Filtering, Flying, Light, Look, Mapping, Picture,
    Printing, Tab, Timing,
};
use crate::shape::listed::Listed;
use crate::ui::app::commands::Command;
use crate::ui::app::focus::{Sheet, Sought};
use crate::ui::code;
use crate::ui::editor::Editor;
use crate::ui::widgets::{cross, inset, small_print};
use crate::ui::wording;

/// Frames in which a control that is sought may still turn up, such as in a dialog that is opening.
const PATIENCE: u32 = 3;

#[derive(Clone, Copy)]
pub enum Home {
    Section(&'static Section),
    Tab(Tab),
    Dialog(Command),
}

/// Settings whose controls are on no page.
const ELSEWHERE: &[(&[&Setting], Home)] = &[
    (Build::ALL, Home::Tab(Tab::Build)),
    (BufferLayout::ALL, Home::Tab(Tab::Vertices)),
    (&[Listed::TEXT], Home::Tab(Tab::Bench)),
    (&code::KINDS, Home::Dialog(Command::ShowCode)),
    (&[Listed::FILE], Home::Dialog(Command::SwapMesh)),
    (Picture::ALL, Home::Dialog(Command::SavePicture)),
    (&[Timing::REPEAT], Home::Dialog(Command::SavePicture)),
    (Printing::ALL, Home::Dialog(Command::Print)),
];

/// Settings whose controls show only once another is set.
const SWITCHED_ON_BY: [(&[&Setting], &Setting); 8] = [
    (Bounce::ALL, Bounce::ENABLED),
    (Flying::ALL, Flying::ENABLED),
    (Mapping::ALL, Look::TEXTURE),
    (Filtering::ALL, Look::TEXTURE),
    (Light::OF_THE_TEXTBOOK, Light::MODEL),
    (&[Look::MATERIAL], Light::MODEL),
    (&[Look::CURVATURE, Look::FORMULA], Look::COLOR_BY),
    (&[Decorations::CORONA_THICKNESS], Decorations::CORONA),
];

/// Where each control is for the object that is being edited.
pub struct Homes(Vec<(Slot, &'static Section)>);

impl Homes {
    /// Lays every section out unseen, so that no list of their contents can fall out of date.
    pub fn survey(ctx: &Context, editor: &Editor) -> Self {
        let builder = UiBuilder::new().invisible().max_rect(ctx.content_rect());
        let ui = &mut Ui::new(ctx.clone(), Id::unique("survey of controls"), builder);
        let mut homes = Vec::new();
        for section in SECTIONS.iter().filter(|section| (section.applies)(editor)) {
            let contents = |editor: &mut Editor| {
                ui.push_id(section.title, |ui| (section.contents)(ui, editor));
            };
            homes.extend(editor.rehearse(contents).controls.into_iter().map(|it| (it, section)));
        }
        Self(homes)
    }

    /// The control to go to for a setting, and where that is.
    pub fn of(&self, slot: &Slot) -> Option<(Slot, Home)> {
        let on_a_page = |slot: Slot| {
            let (_, section) = self.0.iter().find(|(other, _)| *other == slot)?;
            Some((slot, Home::Section(section)))
        };
        let elsewhere = || ELSEWHERE.iter().find(|(settings, _)| slot.is_among(settings));
        let switch = || SWITCHED_ON_BY.iter().find(|(settings, _)| slot.is_among(settings));
        on_a_page(slot.clone())
            .or_else(|| Some((slot.clone(), elsewhere()?.1)))
            .or_else(|| on_a_page(switch()?.1.into()))
            .or_else(|| on_a_page(Slot::Parameter(slot.parameter()?.to_owned())))
    }
}

impl Editor<'_> {
    /// Turns to the key's object, opens the page, tab or dialog of its control, and outlines that.
    pub fn seek(&mut self, ctx: &Context, key: &Key) {
        if let Some((side, name)) = self.aimed_at(key).map(|it| (it.side(), &it.object().name)) {
            let name = name.clone();
            self.turn_to(side, &name);
        }
        self.seek_slot(ctx, &key.slot);
    }

    /// The same, for the object that is being edited.
    pub fn seek_slot(&mut self, ctx: &Context, slot: &Slot) {
        if let Some(kind) = code::KINDS.into_iter().find(|kind| slot.is(kind)) {
            self.show_code(kind, self.mistake_in(slot).and_then(|problem| problem.line()));
            return self.command(Command::ShowCode);
        }
        let found = Homes::survey(ctx, self).of(slot);
        found.iter().for_each(|(_, home)| self.go_to(*home));
        let slot = found.map_or_else(|| slot.clone(), |(slot, _)| slot);
        self.focus.sought = Some(Sought::new(slot));
        ctx.request_repaint();
    }

    pub fn go_to(&mut self, home: Home) {
        match home {
            Home::Section(section) => {
                self.focus.unfolding = Some(section.title);
                if section.pages == [Page::Statistics] {
                    self.focus.sheet = Sheet::Statistics;
                } else {
                    self.focus.show_controls();
                    if !section.pages.contains(&self.focus.page) {
                        self.focus.page = section.pages[0];
                    }
                }
            }
            Home::Tab(tab) => {
                self.choose_tab(Some(tab));
                self.focus.sheet = Sheet::Details;
            }
            Home::Dialog(command) => self.command(command),
        }
    }

    /// After the panels. A control that has turned up nowhere gets a place at the top of the page.
    pub fn finish_seeking(&mut self, ctx: &Context) {
        let Some(sought) = self.focus.sought.as_mut().filter(|it| it.found_at.is_none()) else {
            return;
        };
        sought.frames += 1;
        let is_in_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
        match sought.frames {
            PATIENCE if !is_in_dialog && !sought.slot.is(Listed::TEXT) => {
                self.focus.stray = Some(sought.slot.clone());
                self.focus.show_controls();
            }
            frames if frames > 2 * PATIENCE => self.focus.sought = None,
            _ => {}
        }
        ctx.request_repaint();
    }
}

/// The control of a setting that was sought, and is on no page at present.
pub fn stray(ui: &mut Ui, editor: &mut Editor) {
    let Some(slot) = editor.focus.stray.clone() else { return };
    inset(ui, |ui| {
        let title = |ui: &mut Ui| ui.label(small_print("Found by the search"));
        let name = format!("Put {} away", wording::label(&slot));
        if Sides::new().show(ui, title, |ui| cross(ui, &name)).1.clicked() {
            editor.focus.stray = None;
        }
        super::named::control(ui, editor, &slot);
        slot.setting().into_iter().for_each(|setting| drop(ui.label(small_print(setting.help))));
    });
}
