//! What a page can ask about the scene, answered as the command line would.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::document::Session;
use crate::keys::{Key, Patch, Value};
use crate::mesh::Analysis;
use crate::output::bench::{Job, Timing};
use crate::pipeline::exercise::Judge;
use crate::pipeline::review::review;
use crate::pipeline::{Pipeline, Snapshot, validate_settings};
use crate::scene::Scene;
use crate::shape::Purpose;

fn snapshot(scene: &Arc<Scene>, session: &Session) -> Result<Snapshot> {
    let snapshot = Pipeline::default().snapshot(scene, session.clock().time, Purpose::Measure);
    if let Some(problem) = snapshot.problems.first() {
        bail!("{problem}");
    }
    Ok(snapshot)
}

/// A JSON object of keys and values. A list is as in a scene file.
pub fn patch(settings: &str) -> Result<Patch> {
    fn text(value: &serde_json::Value) -> String {
        match value {
            serde_json::Value::String(text) => text.clone(),
            serde_json::Value::Array(items) => {
                items.iter().map(text).collect::<Vec<_>>().join("; ")
            }
            other => other.to_string(),
        }
    }
    let settings: serde_json::Map<_, _> = serde_json::from_str(settings)
        .ok()
        .context("give an object of keys and values, such as {\"grid.rows\": 9}")?;
    Ok(settings
        .iter()
        .map(|(key, value)| (Key::from(key.trim()), Value::from(text(value))))
        .collect())
}

/// The patch, unless `--set` would refuse it.
pub fn admitted(session: &Session, settings: &str) -> Result<Patch> {
    let patch = patch(settings)?;
    let snapshot = snapshot(&Arc::new(session.scene().with(&patch)?), session)?;
    patch.iter().try_for_each(|(key, _)| validate_settings::setting(key, &snapshot).map(drop))?;
    Ok(patch)
}

pub fn stats(session: &Session) -> Result<String> {
    let mesh = snapshot(session.scene(), session)?.world_mesh();
    Ok(serde_json::to_string(&Analysis::of(&mesh).statistics)?)
}

pub fn check(session: &Session) -> Result<String> {
    if let Some(exercise) = session.lesson_in_view().and_then(|it| it.exercise(it.place)) {
        let answer = exercise.answer_in(session.scene());
        let (review, _) = Judge::new(exercise, &[])?.judge(&answer).outcome?;
        return Ok(serde_json::to_string(&review)?);
    }
    let snapshot = snapshot(session.scene(), session)?;
    let (reference, rules) = (snapshot.reference.as_deref(), &snapshot.scene.compare);
    let mut review =
        review(&Analysis::of(&snapshot.world_mesh()), reference, rules).with_repairs(&snapshot);
    review.explain(&snapshot.scene, session.original().is_some());
    Ok(serde_json::to_string(&review)?)
}

pub fn bench(session: &Session, job: &str) -> Result<String> {
    let job: Job = job.parse().ok().with_context(|| format!("there is no job `{job}`"))?;
    let timing = Timing::of(job, &snapshot(session.scene(), session)?)?;
    Ok(serde_json::to_string(&timing.with_context(|| job.misfit())?)?)
}
