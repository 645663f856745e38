//! A shape's formulas: its profile, its coordinates, its ranges and its named terms.

use egui::{Align, Button, Layout, Rect, RichText, Sides, Ui, UiBuilder, vec2};

use super::declared::{RESET_WIDTH, field_width};
use super::formula_field::{COORDINATES, field, mistake, remarks};
use super::implicit;
use crate::document::catalogue;
use crate::formula::{Signature, is_equation};
use crate::keys::{Key, NumberKind, REMOVED, Side, Slot, Value};
use crate::shape::parametric::{Form, PROFILE, Parametric, bound_names};
use crate::shape::tube::RADIUS;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::widgets::{bold, column, complaint, cross, segments};
use crate::ui::wording;

/// The shapes that are there to be typed over, each with its label and its tooltip.
pub const TYPED_SHAPES: [(&str, &str, &str); 4] = [
    ("graph", "Graph", "A height over the plane."),
    ("revolution", "Revolution", "A profile, turned about an axis."),
    ("surface", "Parametric", "x, y and z as formulas of u and v."),
    (implicit::TYPED, "Implicit", "An equation in x, y and z."),
];

/// In characters, for the left side of an equation.
const LONGEST_BESIDE: usize = 7;

/// The place beside a field for the button that resets or removes it. Such buttons are added after
/// the fields, so that Tab goes from one formula to the next, where a typed space would press them.
#[must_use]
pub struct SideButton {
    place: Rect,
    key: Slot,
    name: String,
}

impl SideButton {
    fn reserve(ui: &mut Ui, key: &Slot, name: &str) -> Self {
        let (_, place) = ui.allocate_space(vec2(RESET_WIDTH, ui.spacing().interact_size.y));
        Self { place, key: key.clone(), name: name.to_owned() }
    }

    pub fn show(self, ui: &mut Ui, editor: &mut Editor) {
        let Self { place, key, name } = self;
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(&key).max_rect(place));
        let has_strayed = editor.default(&key).is_some_and(|usual| editor.get(&key) != Some(usual));
        let is_needed = || {
            let shape = catalogue::entries().iter().find(|it| it.name == editor.object().shape);
            shape.is_some_and(|shape| shape.document.scene.get(&key).is_some())
        };
        if has_strayed || !matches!(key, Slot::Term(_)) || is_needed() {
            return editor.reset_button(ui, &key, &name);
        }
        if cross(ui, &format!("Remove {name}")).on_hover_text("Remove it.").clicked() {
            editor.set(&key, REMOVED);
        }
    }
}

/// A profile is what one came to edit, and so are the ranges that it is a function over.
fn profile_axes(source: &Parametric) -> &'static [usize] {
    match source.has_profile() {
        true if source.is_revolution() => &[0],
        true => &[1, 0],
        false if source.grid.form == Form::Tube => &[0],
        false => &[],
    }
}

/// The formulas that make the shape what it is: its terms, and its profile or its coordinates.
pub fn main(ui: &mut Ui, editor: &mut Editor) {
    let Some(source) = editor.object().on_grid() else { return };
    heading(ui, editor);
    let axes = profile_axes(source);
    let mut buttons = terms(ui, editor);
    if source.has_profile() {
        let arguments: Vec<_> = axes.iter().map(|&axis| source.variables()[axis]).collect();
        let left = format!("f({}, t)", arguments.join(", "));
        buttons.push(equation(ui, editor, &Slot::formula(PROFILE), &left));
    } else {
        buttons.extend(COORDINATES.map(|left| equation(ui, editor, &Slot::formula(left), left)));
    }
    if source.grid.form == Form::Tube {
        buttons.push(equation(ui, editor, &Slot::formula(RADIUS), RADIUS));
    }
    let axes = if has_others(editor) { axes } else { &[0, 1] };
    buttons.extend(axes.iter().flat_map(|&axis| range(ui, editor, source.variables()[axis])));
    buttons.into_iter().for_each(|button| button.show(ui, editor));
    if !has_others(editor) {
        new_term(ui, editor);
    }
}

pub fn terms(ui: &mut Ui, editor: &mut Editor) -> Vec<SideButton> {
    let terms = editor.object().sources.parametric.terms.keys();
    terms.map(|left| equation(ui, editor, &Slot::Term(left.clone()), left)).collect()
}

pub fn has_others(editor: &Editor) -> bool {
    editor.object().on_grid().is_some_and(|source| source.has_profile() || !is_typed(editor))
}

/// Those that `main` leaves out, and the way to add one.
pub fn others(ui: &mut Ui, editor: &mut Editor) {
    let Some(source) = editor.object().on_grid() else { return };
    let mut buttons = if source.is_spline() { terms(ui, editor) } else { Vec::new() };
    if source.has_profile() {
        buttons.extend(COORDINATES.map(|left| equation(ui, editor, &Slot::formula(left), left)));
    }
    let axes =
        (0..2).filter(|&axis| source.has_bounds(axis) && !profile_axes(source).contains(&axis));
    buttons.extend(axes.flat_map(|axis| range(ui, editor, source.variables()[axis])));
    buttons.into_iter().for_each(|button| button.show(ui, editor));
    new_term(ui, editor);
}

fn is_typed(editor: &Editor) -> bool {
    TYPED_SHAPES.iter().any(|(name, ..)| editor.object().shape == *name)
}

pub fn heading(ui: &mut Ui, editor: &mut Editor) {
    Sides::new().show(
        ui,
        |ui| ui.label(bold("Formulas")),
        |ui| {
            let is_wide = editor.focus.has_wide_formulas;
            let [resize, functions] = [if is_wide { "Smaller" } else { "Larger" }, "Functions"]
                .map(|text| quiet(ui, text));
            let resize = ui.add(resize).on_hover_text("Room for long formulas, in larger type.");
            editor.focus.has_wide_formulas ^=
                resize.accessible_name("Resize the formulas").clicked();
            if ui.add(functions).on_hover_text("List what a formula can use.").clicked() {
                editor.command(Command::Functions);
            }
            edit_as_code(ui, editor);
        },
    );
    kinds(ui, editor);
}

fn quiet(ui: &Ui, text: &str) -> Button<'static> {
    Button::new(RichText::new(text).small().color(ui.visuals().hyperlink_color))
        .frame_when_inactive(false)
}

pub fn edit_as_code(ui: &mut Ui, editor: &mut Editor) {
    let command = Command::EditAsCode;
    if editor.object().on_grid().is_some()
        && ui.add(quiet(ui, command.label())).on_hover_text(command.help()).clicked()
    {
        editor.command(command);
    }
}

/// For a shape that is there to be typed over, the other such shapes.
fn kinds(ui: &mut Ui, editor: &mut Editor) {
    if is_typed(editor) && editor.scene().objects.len() == 1 && !editor.session.scene().view.split {
        let mut chosen = editor.object().shape.as_str();
        segments(
            ui,
            &mut chosen,
            TYPED_SHAPES.into_iter().map(|(name, label, help)| (name, label.to_owned(), help)),
        );
        if chosen != editor.object().shape {
            editor.open_built_in(chosen);
        }
    }
}

pub fn equation(ui: &mut Ui, editor: &mut Editor, key: &Slot, left: &str) -> SideButton {
    let name = &wording::label(key);
    // A long left side would leave no room for the field, so it goes above.
    let is_above = left.chars().count() > LONGEST_BESIDE;
    if is_above {
        ui.add(egui::Label::new(format!("{left} =")).truncate());
    }
    let row = ui.horizontal_top(|ui| {
        let height = ui.spacing().interact_size.y;
        ui.allocate_ui_with_layout(vec2(0.0, height), Layout::left_to_right(Align::Center), |ui| {
            let beside =
                if is_above || left.is_empty() { String::new() } else { format!("{left} =") };
            ui.add(egui::Label::new(beside).extend());
        });
        let width = field_width(ui);
        column(ui, vec2(width, height), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            editor.marked(ui, key, |editor, ui| field(ui, editor, key, name, width));
            remarks(ui, editor, key);
        });
        SideButton::reserve(ui, key, name)
    });
    row.inner
}

pub fn range(ui: &mut Ui, editor: &mut Editor, variable: &str) -> Vec<SideButton> {
    let keys = bound_names(variable).map(Slot::Formula);
    let mut buttons = Vec::new();
    let field_width = (ui.available_width() - 130.0) / 2.0;
    ui.horizontal(|ui| {
        for (key, word) in keys.iter().zip(["from", "to"]) {
            let name = format!("{variable} {word}");
            let (label, width) = if word == "from" { (name.as_str(), 44.0) } else { (word, 14.0) };
            ui.add_sized([width, 21.0], egui::Label::new(label).extend());
            editor.marked(ui, key, |editor, ui| field(ui, editor, key, &name, field_width));
            buttons.push(SideButton::reserve(ui, key, &name));
        }
    });
    keys.iter().for_each(|key| mistake(ui, editor, key));
    buttons
}

/// Takes `r = 2 + cos v`, or `g(a, b) = a b`.
pub fn new_term(ui: &mut Ui, editor: &mut Editor) {
    let id = ui.scope_id().with((
        "new term",
        editor.session.opened().about.title.as_str(),
        editor.session.document(),
    ));
    let mut draft: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let edit = crate::ui::widgets::line_edit(&mut draft)
        .hint_text("Add r = … or g(a, b) = …")
        .min_size(vec2(0.0, ui.spacing().interact_size.y));
    let response = ui
        .add(edit.desired_width(ui.available_width()))
        .accessible_name("New term")
        .on_hover_text("A term, r = 2 + cos v, or a function, g(a, b) = a b. Enter adds it.");
    match definition(&draft) {
        Err(_) if is_equation(&draft) && ui.button(implicit::OFFER).clicked() => {
            implicit::take_up(editor, &std::mem::take(&mut draft));
        }
        Err(_) if is_equation(&draft) => {}
        Ok((key, value)) if response.lost_focus() => {
            editor.set(&key, value);
            draft.clear();
        }
        Err(cause) if !draft.is_empty() && !response.has_focus() => complaint(ui, &cause),
        _ => {}
    }
    ui.data_mut(|data| data.insert_temp(id, draft));
}

/// Messages advise `term.h(a, b)` and `param.k`, so a name may be typed in those ways too.
fn definition(typed: &str) -> Result<(Slot, Value), String> {
    let (left, text) = typed.split_once('=').ok_or("Write a name, then `=`, then its formula.")?;
    let (left, text) = (left.trim(), text.trim());
    let (name, is_parameter) = match Key::from(left) {
        Key { side: Side::Left, object: None, slot: Slot::Parameter(name) } => (name, true),
        Key { side: Side::Left, object: None, slot: Slot::Term(name) } => (name, false),
        _ => (left.to_owned(), false),
    };
    let signature = Signature::of(&name);
    signature.check()?;
    if !is_parameter {
        return Ok((Slot::Term(signature.to_string()), text.into()));
    }
    let number = NumberKind::read(text).filter(|_| !signature.is_function());
    let number = number.ok_or("A slider takes a name and a number.")?;
    Ok((Slot::Parameter(signature.to_string()), number.into()))
}
