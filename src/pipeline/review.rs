//! The checks, with the comparison against a reference among them.

use super::{Reference, Snapshot};
use crate::check::compare::Comparison;
use crate::check::{self, Code, Finding, Report, Severity};
use crate::mesh::Analysis;
use crate::order::Order;
use crate::scene::Scene;
use crate::scene::settings::{Compare, Repair};
use crate::words::excerpt;

#[derive(serde::Serialize)]
pub struct Review {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_distance: Option<f64>,
    /// Differences from the reference that are left unsaid, each with the error that causes it.
    #[serde(skip)]
    effects: Vec<(Finding, Code)>,
}

pub fn review(analysis: &Analysis, reference: Option<&Reference>, rules: &Compare) -> Review {
    let mut report = check::check(analysis);
    report.findings.extend(check::unmet(analysis, &rules.require.0, rules.min_triangles));
    let mut review = Review { report, max_distance: None, effects: Vec::new() };
    if let Some(reference) = reference {
        review.add(reference.compare(analysis, rules));
        let (free, required) = (&rules.free.0, &rules.require.0);
        let left_out = check::uvs_left_out(analysis, &reference.analysis, free, required);
        review.report.findings.extend(left_out);
    }
    review.report.findings.order_by_key(|finding| finding.code);
    review.report.findings.iter_mut().for_each(|it| check::name_source_line(analysis, it));
    review
}

/// The error of the mesh itself that a difference from the reference follows from.
fn cause_of(difference: &Finding, report: &Report, lies_on_reference: bool) -> Option<Code> {
    use Code::*;
    let is_cause = |error: &&Finding| match (error.code, difference.code) {
        (IndexOutOfRange | NotFinite, DiffersFromReference) => lies_on_reference,
        (DuplicateTriangles | FlippedWinding | NonManifoldEdge | IntersectingTriangles, code) => {
            let is_of_shape = code == DiffersFromReference;
            match (error.names_cause, difference.names_cause) {
                (true, false) => code != InsideOut && code.severity() == Severity::Error,
                (true, true) => lies_on_reference && (is_of_shape || code == UvsDiffer),
                (false, false) => lies_on_reference && is_of_shape && error.code != FlippedWinding,
                (false, true) => false,
            }
        }
        (NormalsOpposeWinding, NormalsDiffer) => true,
        (NormalsNotUnit, NormalsDiffer) => error.names_cause,
        (UvSeam, UvsDiffer) => !difference.names_cause,
        _ => false,
    };
    report.findings.iter().find(is_cause).map(|error| error.code)
}

impl Review {
    /// One mistake gives one error, however many checks see it.
    fn add(&mut self, comparison: Comparison) {
        let (report, mut compared) = (&mut self.report, comparison.findings);
        self.max_distance = Some(comparison.max_distance);
        compared.retain(|finding| !report.has(finding.code));
        let has = |code| compared.iter().any(|finding| finding.code == code);
        if has(Code::InsideOut) && !has(Code::NormalsDiffer) {
            report.findings.retain(|finding| finding.code != Code::NormalsOpposeWinding);
        }
        for difference in compared {
            let Some(cause) = cause_of(&difference, report, comparison.lies_on_reference) else {
                report.findings.push(difference);
                continue;
            };
            // The reference shows what the normals should be, so it knows their mistake better.
            let is_vaguer =
                |it: &&mut Finding| it.code == Code::NormalsOpposeWinding && !it.names_cause;
            if difference.code == Code::NormalsDiffer
                && difference.names_cause
                && let Some(error) = report.findings.iter_mut().find(is_vaguer)
            {
                error.message.clone_from(&difference.message);
            }
            self.effects.push((difference, cause));
        }
    }

    /// Drops the findings with these codes. What one of them was the cause of is then reported.
    pub fn ignore(&mut self, codes: &[Code]) {
        let findings = &mut self.report.findings;
        let uncovered = self.effects.extract_if(.., |(_, cause)| codes.contains(cause));
        findings.extend(uncovered.map(|(effect, _)| effect));
        findings.retain(|finding| !codes.contains(&finding.code));
        findings.order_by_key(|finding| finding.code);
    }

    /// Says what was repaired before the checks, so that no verdict hides it.
    pub fn with_repairs(mut self, snapshot: &Snapshot) -> Self {
        let repairs = snapshot.notes().filter(|(key, _)| key.slot.is(Repair::ENABLED));
        let sentences = Vec::from_iter(repairs.map(|(key, note)| match key.object() {
            Some(name) => format!("In {}, repair {note}.", excerpt(name)),
            None => format!("Repair {note}."),
        }));
        if !sentences.is_empty() {
            let message = sentences.join(" ") + " The other findings are of the result.";
            self.report.findings.push(Finding::new(Code::Repaired, sentences.len(), message));
            self.report.findings.order_by_key(|finding| finding.code);
        }
        self
    }

    /// Adds the scene's explanations. Those from a file are quoted, since anyone may have written them.
    pub fn explain(&mut self, scene: &Scene, is_from_a_file: bool) {
        for finding in &mut self.report.findings {
            if let Some(explanation) = scene.explanation(finding.code) {
                finding.message = match is_from_a_file {
                    false => format!("{explanation} {}", finding.message),
                    true => format!("{} The file says: “{explanation}”", finding.message),
                };
            }
        }
    }
}

impl Scene {
    /// Why a finding belongs to this scene, unless a fault may be its cause.
    pub fn explanation(&self, code: Code) -> Option<&String> {
        let mut faultless =
            self.objects.iter().filter(|object| object.faults.iter().next().is_none());
        faultless.find_map(|object| object.expected.get(&code.to_string()))
    }
}
