//! The live list of what the checks find, in plain words.

use egui::{AtomExt, Button, RichText, Ui};

use super::controls::repair;
use super::notices::without_folders;
use crate::check::{Code, Finding, Severity};
use crate::document::Action;
use crate::mesh::Statistics;
use crate::pipeline::review::Review;
use crate::scene::Scene;
use crate::ui::app::engine::{Lag, MOST_TRIANGLES_UNASKED};
use crate::ui::editor::Editor;
use crate::ui::widgets::small_print;
use crate::ui::widgets::theme::accents;
use crate::words::{grouped, significant};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    if let Some(words) = crate::ui::lesson::exercise::in_place_of_findings(editor) {
        return drop(ui.weak(words));
    }
    let lag = editor.engine.findings_lag();
    let is_current = !editor.engine.is_unchecked() && lag != Some(Lag::Outdated);
    let Some(reviewed) = editor.engine.reviewed.as_ref().filter(|_| is_current) else {
        let is_measured = editor.engine.statistics_lag() != Some(Lag::Outdated);
        if editor.engine.is_coarse() && !is_measured {
            ui.weak("Waiting for the exact mesh…");
        } else if editor.engine.is_unchecked() && is_measured && !editor.engine.is_checking() {
            let most = grouped(MOST_TRIANGLES_UNASKED);
            ui.weak(match editor.engine.measured.as_ref().is_some_and(|it| it.is_huge()) {
                true => format!("Past {most} triangles, a mesh is checked when you ask."),
                false => "Checking this mesh would stop the page for a while.".to_owned(),
            });
            editor.intents.check |= ui.button("Check now").clicked();
        } else {
            ui.weak("Checking…");
        }
        return;
    };
    let side = (editor.focus.object.side as usize).min(reviewed.sides.len() - 1);
    let (review, statistics) =
        (&reviewed.sides[side], &reviewed.measured.sides[side].analysis.statistics);
    editor.focus.highlighted.take_if(|highlighted| {
        review.report.findings.iter().all(|finding| finding.code != *highlighted)
    });
    let scene = editor.scene();
    let first_mistake =
        review.report.findings.iter().find(|it| is_mistake(scene, it)).map(|finding| finding.code);
    if let Some(Lag::Earlier(time)) = lag {
        ui.label(small_print(format!("Checked at t = {time:.2} s")));
    }
    if statistics.triangles == 0 && review.report.findings.is_empty() {
        ui.weak("There are no triangles to check.");
    }
    if !review.report.has_errors() && statistics.triangles > 0 {
        ui.colored_label(accents(ui.visuals()).good, format!("✓ {}", praise(review, statistics)));
    }
    // A mesh edited by hand is flat and has no normals, and there is nothing to learn from being told so.
    let is_news = |finding: &&Finding| {
        !editor.object().bench.handles
            || ![Code::OpenBoundary, Code::MissingNormals].contains(&finding.code)
    };
    for finding in review.report.findings.iter().filter(is_news).collect::<Vec<_>>() {
        let explanation = scene.explanation(finding.code);
        let (mark, color) = match finding.severity() {
            Severity::Error if explanation.is_none() => ("✗", ui.visuals().error_fg_color),
            _ => ("•", ui.visuals().text_color()),
        };
        let is_lit = editor.focus.highlighted == Some(finding.code);
        let [mark, title] = [mark, finding.code.title()]
            .map(RichText::new)
            .map(|text| if is_lit { text } else { text.color(color) });
        let button = Button::selectable(is_lit, (mark, title.atom_shrink(true))).wrap();
        ui.spacing_mut().button_padding.x = 2.0;
        let help = "Click to light up the place, and turn the camera to it.";
        if ui.add(button).on_hover_text(help).clicked() {
            editor.focus.highlighted = (!is_lit).then_some(finding.code);
            if let Some(pane) = editor.pane().filter(|_| !is_lit) {
                editor.act(Action::Set(pane.camera_toward(finding)));
            }
        }
        if let Some(explanation) = explanation {
            ui.label(RichText::new(explanation).size(13.0).weak());
        } else if is_lit
            || finding.code == Code::Repaired
            || editor.focus.highlighted.is_none() && first_mistake == Some(finding.code)
        {
            repair::offer(ui, editor, finding);
            message(ui, editor, finding);
        }
    }
}

/// A tick or a cross, once the mesh in the picture has been checked.
pub fn verdict(editor: &Editor) -> Option<&'static str> {
    let reviewed = editor.engine.reviewed.as_ref().filter(|_| !editor.engine.is_unchecked())?;
    let findings = &reviewed.sides.get(editor.side() as usize)?.report.findings;
    let is_wrong = findings.iter().any(|finding| is_mistake(editor.scene(), finding));
    editor.engine.findings_lag().is_none().then_some(if is_wrong { "✗" } else { "✓" })
}

fn is_mistake(scene: &Scene, finding: &Finding) -> bool {
    finding.severity() == Severity::Error && scene.explanation(finding.code).is_none()
}

fn message(ui: &mut Ui, editor: &Editor, finding: &Finding) {
    let text = without_folders(editor.scene(), &finding.message);
    ui.add(egui::Label::new(RichText::new(text).size(13.0)).selectable(true));
}

fn praise(review: &Review, statistics: &Statistics) -> String {
    let what = if statistics.boundary_edges == 0 {
        "A closed, valid triangulation"
    } else {
        "A valid triangulation"
    };
    match review.max_distance {
        Some(distance) => {
            format!("{what} that matches the reference, to within {}", significant(distance, 2))
        }
        None => what.to_owned(),
    }
}
