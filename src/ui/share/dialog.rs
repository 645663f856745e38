//! The small dialog: the link, its code, and the other ways to pass it on.

use egui::{Context, Id, Key, Label, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::{Choice, Link, Share, SiteField, advice, offer_view_alone};
use crate::document::link;
use crate::platform::site;
use crate::ui::app::commands::Command;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{caution, code_frame, complaint, cross, fit_width, small_print};
use crate::words::{capitalized, grouped};

const WIDTH: f32 = 400.0;
const CODE_WIDTH: f32 = 240.0;
/// Of the heading and the margins.
const HEAD_HEIGHT: f32 = 80.0;
const MOST_LETTERS_SHOWN: usize = 130;

pub(super) fn show(ctx: &Context, share: &mut Share) -> Option<Choice> {
    let modal = Modal::new(Id::unique("share")).show(ctx, |ui| {
        fit_width(ui, WIDTH);
        ui.spacing_mut().item_spacing.y = 8.0;
        let (_, close) =
            egui::Sides::new().show(ui, |ui| ui.heading("Share"), |ui| cross(ui, "Close"));
        let room = ctx.content_rect().height() - HEAD_HEIGHT;
        let area = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        let choice = area.auto_shrink([false, true]).show(ui, |ui| contents(ui, share)).inner;
        choice.or(close.clicked().then_some(Choice::Close))
    });
    let is_closing = modal.should_close();
    modal.inner.or(is_closing.then_some(Choice::Close))
}

fn contents(ui: &mut Ui, share: &mut Share) -> Option<Choice> {
    let page = (Command::SavePage.label(), Choice::SavePage);
    match (&mut share.site_field, &share.link) {
        (Some(field), _) => ask_for_site(ui, field),
        (None, Some(Ok(link))) => with_link(ui, link, share.copied, share.shared.has_lesson()),
        (None, refusal) => {
            if let Some(Err(error)) = refusal {
                complaint(ui, &format!("{}.", sentence(&error.to_string())));
            }
            buttons(ui, [page])
        }
    }
}

fn sentence(message: &str) -> String {
    let (first, rest) = message.split_once(' ').unwrap_or((message, ""));
    format!("{} {rest}", capitalized(first))
}

fn buttons<'a>(ui: &mut Ui, all: impl IntoIterator<Item = (&'a str, Choice)>) -> Option<Choice> {
    let row = |ui: &mut Ui| all.into_iter().filter(|(label, _)| ui.button(*label).clicked()).last();
    ui.horizontal_wrapped(row).inner.map(|(_, choice)| choice)
}

fn with_link(ui: &mut Ui, link: &Link, copied: &str, has_lesson: bool) -> Option<Choice> {
    if !copied.is_empty() {
        ui.colored_label(accents(ui.visuals()).good, format!("✓ {copied}"));
    }
    let address = &link.address;
    let start = &address[..address.floor_char_boundary(MOST_LETTERS_SHOWN)];
    code_frame(ui, |ui| {
        ui.take_available_width();
        let is_whole = start == address;
        let text = if is_whole { start.to_owned() } else { format!("{start}…") };
        let mut job = egui::text::LayoutJob::default();
        RichText::new(text).monospace().append_to(
            &mut job,
            ui.style(),
            Default::default(),
            egui::Align::Min,
        );
        job.wrap.break_anywhere = true;
        ui.add(Label::new(job).wrap().selectable(is_whole));
        if !is_whole {
            ui.label(small_print(format!("{} characters", grouped(address.len()))));
        }
    });
    let copying = [("Copy the link", Choice::CopyLink), ("Copy for embedding", Choice::CopyFrame)];
    let mut choice =
        buttons(ui, copying.into_iter().chain([(Command::SavePage.label(), Choice::SavePage)]));
    if let Some(code) = &link.code {
        ui.vertical_centered(|ui| code.show(ui, CODE_WIDTH.min(ui.available_width())));
    }
    if !link.code.as_ref().is_some_and(|code| code.scans_from_afar()) {
        caution(ui, &advice(link.code.is_some()));
        choice = choice.or(has_lesson.then(|| offer_view_alone(ui)).flatten());
    }
    let enlarge = link.code.is_some().then_some((Command::ShowQrCode.label(), Choice::Enlarge));
    let change = site::address().is_none().then_some(("Change the site…", Choice::ChangeSite));
    buttons(ui, enlarge.into_iter().chain(change)).or(choice)
}

fn ask_for_site(ui: &mut Ui, site: &mut SiteField) -> Option<Choice> {
    ui.label(
        "A link opens Chalkmesh on a web site. What is that site's address? It is remembered.",
    );
    let edit = TextEdit::singleline(&mut site.typed).hint_text("https://example.org/chalkmesh/");
    let edit = edit.align(egui::Align2::LEFT_CENTER).desired_width(f32::INFINITY);
    let field = ui.add(edit).accessible_name("Site's address");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !std::mem::replace(&mut site.has_had_focus, true) {
        field.request_focus();
    }
    site.refusal.take_if(|_| field.changed());
    site.refusal.iter().for_each(|refusal| complaint(ui, refusal));
    if ui.button("Make the link").clicked() || is_entered {
        match link::site_of(&site.typed) {
            Ok(address) => return Some(Choice::UseSite(address)),
            Err(refusal) => (site.refusal, site.has_had_focus) = (Some(refusal), false),
        }
    }
    ui.separator();
    ui.label("A web page needs no site: it is one file that holds the program too.");
    buttons(ui, [(Command::SavePage.label(), Choice::SavePage)])
}
