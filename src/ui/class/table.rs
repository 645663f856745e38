//! The class as a table to click through.

use egui::{Align, Button, Key, Label, Layout, Panel, ProgressBar, RichText, ScrollArea, Ui, vec2};

use super::ClassTable;
use crate::check::Severity;
use crate::class::{Class, Row, Tally, Verdict};
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::widgets::theme::accents;
use crate::ui::widgets::{self, bold, caution, complaint, cross, line_edit, segments, small_print};
use crate::words::{counted, grouped, printable, some_of};

/// Of the table's width.
const NAME_SHARE: f32 = 0.42;
/// In a panel lower than this, what is above the table folds away.
const ROOMY: f32 = 420.0;

impl ClassTable {
    /// The switch between the class and the controls, and then the class if it is in front.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let sides = [
            (true, "Class".to_owned(), "Each student's verdict."),
            (false, "This mesh".to_owned(), "The controls of the mesh that is on show."),
        ];
        segments(ui, &mut self.is_in_front, sides.into_iter());
        if !self.is_in_front {
            return;
        }
        let class = self.class.clone();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_closed |=
                    cross(ui, "Close the class").on_hover_text("Close the class.").clicked();
                let title = class.as_ref().map_or("Finding the students…", |class| &class.title);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(bold(printable(title))).truncate());
                });
            });
        });
        let Some(class) = class else { return };
        self.summary(ui, &class);
        if ui.available_height() >= ROOMY {
            self.options(ui, editor, &class);
        } else {
            widgets::fold(ui, "Options", false, |ui| self.options(ui, editor, &class));
        }
        let is_listed = |place: &usize| {
            !self.hides_passes
                || self.rows.get(*place).is_some_and(|it| it.verdict() != Verdict::Pass)
        };
        let listed: Vec<_> = (0..class.students.len()).filter(is_listed).collect();
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO });
        let most = 0.3 * ui.available_height();
        let foot = Panel::bottom("chosen student").frame(frame).resizable(false);
        foot.show(ui, |ui| self.foot(ui, &listed, most));
        self.table(ui, &class, &listed);
    }

    fn summary(&self, ui: &mut Ui, class: &Class) {
        let (done, all) = (self.rows.len(), class.students.len());
        if self.is_graded() {
            let tally = Tally::of(self.rows.iter().map(|row| &**row));
            ui.label(format!("{}: {tally}", counted(all, "student", "students")));
        } else if self.assignment.is_some() {
            let words = format!("Checking {} of {}", grouped(done + 1), grouped(all));
            ui.add(ProgressBar::new(done as f32 / all as f32).text(words));
        } else {
            ui.weak("Waiting for a reference and a pattern that can be read.");
        }
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut Editor, class: &Class) {
        let compare = &editor.session.scene().compare;
        widgets::row(ui, "Reference", "The rest of the rules are under Compare.", |ui| {
            if let Some(exercises) = &self.exercises {
                return drop(ui.add(egui::Label::new(&exercises.lesson.about.title).truncate()));
            }
            let path = compare.against.to_path();
            let name = path.file_name().map_or("None yet".into(), |name| name.to_string_lossy());
            let button = ui.add(Button::new(format!("{name}…")).truncate());
            if button.on_hover_text(Command::OpenReference.help()).clicked() {
                editor.command(Command::OpenReference);
            }
        });
        let help = "Which of each student's files count, such as *ball*.obj. Commas part several.";
        widgets::row(ui, "Only", help, |ui| {
            let field = line_edit(&mut self.only).hint_text("Any mesh file");
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Only").on_hover_text(help);
        });
        if let Err(mistake) = self.patterns() {
            complaint(ui, &mistake);
        }
        ui.horizontal_wrapped(|ui| {
            for command in [Command::SaveReport, Command::SaveMarks] {
                let button = ui.add_enabled(self.is_graded(), Button::new(command.label()));
                if button.on_hover_text(command.help()).clicked() {
                    editor.command(command);
                }
            }
        });
        if !class.strays.is_empty() {
            let words = format!("Passed over, as no student's: {}", some_of(&class.strays, 3));
            ui.label(small_print(printable(&words))).on_hover_text(some_of(&class.strays, 40));
        }
    }

    /// What the findings cannot say of the selected student, and the way to the next.
    fn foot(&mut self, ui: &mut Ui, listed: &[usize], most_height: f32) {
        if let Some(row) = self.selected.and_then(|place| self.rows.get(place)) {
            let area = ScrollArea::vertical().id_salt("remarks").min_scrolled_height(most_height);
            area.max_height(most_height).auto_shrink([false, true]).show(ui, |ui| {
                let late = row.student.is_late.then_some("handed in late");
                let facts = [Some(&*row.student.label), row.file.as_deref(), late];
                let facts: Vec<_> = facts.into_iter().flatten().collect();
                ui.label(small_print(printable(&facts.join(" · "))));
                row.refusal().into_iter().for_each(|cause| complaint(ui, &printable(cause)));
                for mark in row.unsolved() {
                    widgets::prose(
                        ui,
                        &printable(&format!("{}: {}", mark.name(), mark.message)),
                        13.0,
                    );
                }
                row.warnings.iter().for_each(|warning| caution(ui, &printable(warning)));
            });
        }
        ui.horizontal_wrapped(|ui| {
            let earlier = listed.iter().rfind(|&&place| Some(place) < self.selected);
            let later = listed.iter().find(|&&place| Some(place) > self.selected);
            let is_free = ui.memory(|it| it.focused().is_none() && it.top_modal_layer().is_none());
            let ways = [("Previous", earlier, Key::ArrowUp), ("Next", later, Key::ArrowDown)];
            for (label, place, key) in ways {
                let button = ui.add_enabled(place.is_some(), Button::new(label));
                let is_asked =
                    button.on_hover_text("The up and down arrows do this too.").clicked()
                        || is_free && ui.input(|input| input.key_pressed(key));
                if let Some(&place) = place.filter(|_| is_asked) {
                    self.select(place);
                    self.scrolls_to_selected = true;
                    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                }
            }
            ui.checkbox(&mut self.hides_passes, "Hide passes");
        });
    }

    fn table(&mut self, ui: &mut Ui, class: &Class, listed: &[usize]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ui.spacing().interact_size.y + 2.0;
        let area = ScrollArea::vertical().id_salt("students").auto_shrink(false);
        area.min_scrolled_height(0.0).show_rows(ui, height, listed.len(), |ui, lines| {
            let selected = listed.iter().position(|&place| Some(place) == self.selected);
            if let Some(line) = selected.filter(|_| std::mem::take(&mut self.scrolls_to_selected)) {
                let corner =
                    ui.cursor().min + vec2(0.0, (line as f32 - lines.start as f32) * height);
                ui.scroll_to_rect(egui::Rect::from_min_size(corner, vec2(1.0, height)), None);
            }
            for &place in &listed[lines] {
                let label = printable(&class.students[place].label);
                let (row, is_selected) = (self.rows.get(place), self.selected == Some(place));
                if line(ui, &label, row.map(|row| &**row), is_selected, height) {
                    self.select(place);
                }
            }
        });
    }
}

/// True if it was clicked.
fn line(ui: &mut Ui, label: &str, row: Option<&Row>, is_selected: bool, height: f32) -> bool {
    let result = row.map_or("…".to_owned(), in_short);
    let size = vec2(ui.available_width(), height);
    let button = ui.add_sized(size, Button::selectable(is_selected, ""));
    let color = match row.map(Row::verdict) {
        _ if is_selected => ui.visuals().selection.stroke.color,
        Some(Verdict::Pass) => accents(ui.visuals()).good,
        Some(Verdict::Fail) => ui.visuals().error_fg_color,
        Some(_) => ui.visuals().warn_fg_color,
        None => ui.visuals().weak_text_color(),
    };
    let ink = if is_selected { color } else { ui.visuals().text_color() };
    let (left, right) =
        button.rect.shrink2(vec2(4.0, 0.0)).split_left_right_at_fraction(NAME_SHARE);
    for (words, cell, color) in [(label, left, ink), (&*result, right, color)] {
        let words = egui::WidgetText::from(RichText::new(words));
        let wrap = Some(egui::TextWrapMode::Truncate);
        let galley = words.into_galley(ui, wrap, cell.width() - 6.0, egui::TextStyle::Body);
        ui.painter().galley(cell.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
    }
    let name = format!("{label}: {result}");
    button.accessible_name(&name).on_hover_text(&name).clicked()
}

fn in_short(row: &Row) -> String {
    let verdict = row.verdict();
    let first = row.findings(Severity::Error).next().map(|finding| finding.code.title());
    let solved = row.marks().map(|marks| marks.in_short());
    let first = solved.as_deref().or(first);
    let doubt =
        if verdict == Verdict::Pass && !row.warnings.is_empty() { ", with a warning" } else { "" };
    let words =
        first.map_or_else(|| crate::words::capitalized(&verdict.to_string()), str::to_owned);
    format!("{} {words}{doubt}", verdict.sign())
}
