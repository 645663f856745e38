//! Runs an object's loop, and again only when something that it read has changed.

use std::sync::Arc;
use std::time::Duration;

use super::assembly::{Assembled, assemble};
use super::job::{Cause, Failure, Outcome};
use super::sweep::Sweep;
use super::wording::{self, Remark};
use super::{Inputs, Recipe, Script, limits};
use crate::keys::{InCode, Key, Printed, Problem};
use crate::platform::{IS_BROWSER, Instant, site};
use crate::shape::{Builder, Formulas, Geometry, Report, Request};
use crate::words::{counted, excerpt, grouped, printable};

/// A run that a newer change has made useless gets this, and twice what the last good one took.
/// So a slow loop still follows a drag, and an endless one does not hold up the next keystroke.
const PATIENCE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Runner {
    last_run: Option<Run>,
    geometry: Option<Arc<Geometry>>,
    sweep: Sweep,
}

struct Run {
    name: Option<String>,
    key: Key,
    inputs: Inputs,
    /// For each input, its value if the result depends on it.
    read: Vec<Option<f64>>,
    took: Duration,
    /// Where a limit stopped it: the time that it was allowed.
    stopped_within: Option<Duration>,
    problem: Option<Problem>,
}

impl Run {
    fn holds_for(&self, inputs: &Inputs, request: &Request) -> bool {
        // The clock alone does not start another run that will hold everything up.
        let time = if self.stopped_within.is_some() { 0.0 } else { request.time };
        let values = inputs.values(request.parameters, time);
        let is_same = |(read, now): (&Option<f64>, f64)| read.is_none_or(|then| then == now);
        self.inputs.code == inputs.code
            && self.inputs.names() == inputs.names()
            && self.read.iter().zip(values).all(is_same)
            && self.stopped_within.is_none_or(|then| allowance(request) <= 2 * then)
    }
}

impl Outcome {
    /// For an engine that gave no answer.
    pub(super) fn stopped(cause: Cause, inputs: usize) -> Self {
        let result = Err(Failure { line: None, cause });
        Self { result, was_read: vec![true; inputs], printed: Vec::new(), unprinted: 0 }
    }
}

fn allowance(request: &Request) -> Duration {
    request.time_for_loops.min(limits::TIME)
}

impl Builder for Runner {
    fn build(&mut self, request: &Request, problems: &mut Vec<Problem>) -> Option<Arc<Geometry>> {
        let name = request.sources.script.name.trim();
        let name = (!name.is_empty()).then(|| printable(&excerpt(name)));
        // One file's mesh does not stand in for another's.
        if self
            .last_run
            .as_ref()
            .is_some_and(|run| run.name != name || run.key != request.key(Script::CODE))
        {
            *self = Self::default();
        }
        let inputs = Inputs::of(request.sources, request.parameters);
        if !self.last_run.as_ref().is_some_and(|run| run.holds_for(&inputs, request)) {
            self.run(name, inputs, request);
        }
        problems.extend(self.last_run.as_ref().and_then(|run| run.problem.clone()));
        self.last()
    }

    fn last(&self) -> Option<Arc<Geometry>> {
        self.geometry.clone()
    }

    fn time_in_loop(&self) -> Duration {
        self.last_run.as_ref().map_or(Duration::ZERO, |run| run.took)
    }
}

impl Runner {
    fn run(&mut self, name: Option<String>, inputs: Inputs, request: &Request) {
        // Before the time is taken.
        let unfetched = site::fetch_engine().err();
        let (start, allowed) = (Instant::now(), allowance(request));
        let values = inputs.values(request.parameters, request.time);
        let usual = self.geometry.as_ref().map_or(Duration::ZERO, |it| it.report.build_time);
        let progress = request.progress.clone();
        let is_unwanted = move |elapsed| elapsed > PATIENCE + 2 * usual && progress.is_superseded();
        let is_too_long = inputs.code.len() > limits::LONGEST_CODE;
        let may_run = !allowed.is_zero() && !is_too_long && unfetched.is_none();
        let outcome = may_run.then(|| inputs.run(&values, allowed, is_unwanted)).flatten();
        let Outcome { result, was_read, printed, unprinted } =
            outcome.unwrap_or_else(|| Outcome::stopped(Cause::Overdue, values.len()));
        let cause = result.as_ref().err().map(|failure| &failure.cause);
        // A page is told at once of a loop that ran out of time when its link was tried.
        let is_cut_short =
            start.elapsed() < allowed && (!IS_BROWSER || request.progress.is_superseded());
        if may_run && cause == Some(&Cause::Overdue) && is_cut_short {
            return;
        }
        let is_stopped = matches!(cause, Some(Cause::Overdue | Cause::Memory | Cause::Length));
        let assembled = match result {
            _ if let Some(cause) = unfetched => Err(Remark::new(None, cause.to_string())),
            _ if is_too_long => {
                let limit = grouped(limits::LONGEST_CODE);
                Err(Remark::new(None, format!("it is past the limit of {limit} bytes of code")))
            }
            Ok(filled) => assemble(&filled),
            Err(failure) => Err(wording::of_failure(failure, &inputs, allowed)),
        };
        let (printed, took) = (console(printed, unprinted), start.elapsed());
        let key = request.key(Script::CODE);
        let placed = |remark: &Remark| remark.placed_in(name.as_deref(), &key);
        let problem = match assembled {
            Ok(Assembled { mut mesh, vertices_before, warnings }) => {
                mesh.provenance.file = name.clone();
                let messages = warnings.iter().map(placed).collect();
                let report =
                    Report { warnings: messages, printed, build_time: took, ..Report::default() };
                let recipe = Recipe::new(inputs.clone(), &was_read, vertices_before, warnings);
                let mut geometry = Geometry { report, ..mesh.into() };
                let now = recipe.moves(request.parameters).then(|| geometry.extent()).flatten();
                if let Some(now) = now {
                    geometry.set_extent(self.sweep.extent(&recipe, request, now));
                }
                self.geometry = Some(Arc::new(Geometry { script: Some(recipe), ..geometry }));
                None
            }
            Err(remark) => {
                let (problem, Remark { line, lacking, .. }) =
                    (Problem::worded(&key, placed(&remark)), remark);
                let in_code = InCode { line, lacking, printed: printed.into() };
                Some(Problem { in_code: Some(in_code.into()), ..problem })
            }
        };
        let values = if is_stopped { inputs.values(request.parameters, 0.0) } else { values };
        let read = values.into_iter().zip(was_read).map(|(it, read)| read.then_some(it)).collect();
        let (took, stopped_within) = (start.elapsed(), is_stopped.then_some(allowed));
        self.last_run = Some(Run { name, key, inputs, read, took, stopped_within, problem });
    }
}

/// Each text keeps its line breaks, and no other control character.
fn console(calls: Vec<(u32, String)>, unprinted: u32) -> Vec<Printed> {
    let more = calls.last().filter(|_| unprinted > 0).map(|&(line, _)| {
        (line, format!("… and {}", counted(unprinted as usize, "more call", "more calls")))
    });
    let harmless = |(line, text): (u32, String)| {
        let rows: Vec<_> = text.replace('\t', "  ").split('\n').map(printable).collect();
        Printed { line, text: rows.join("\n") }
    };
    calls.into_iter().chain(more).map(harmless).collect()
}
