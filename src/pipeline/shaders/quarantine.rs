//! Keeps a shader that hung the driver from running again by itself.
//!
//! A mark is made before a shader first runs, and taken away once it has been drawn. One that is
//! found as the program starts was left by a run that never got that far.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::platform::marks::Marks;
use crate::scene::settings::Shader;
use crate::shader::{Mistake, Program};

const HELD: &str = "it is switched off, since Chalkmesh stopped answering when it last ran";

struct Quarantine {
    marks: Marks,
    /// By fingerprint, like the next two.
    held: Vec<u64>,
    on_trial: Vec<u64>,
    proved: Vec<u64>,
}

/// `None` for a command, which runs only what it is asked to.
static QUARANTINE: Mutex<Option<Quarantine>> = Mutex::new(None);

fn lock() -> MutexGuard<'static, Option<Quarantine>> {
    QUARANTINE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start(folder: &Path) {
    let marks = Marks::in_folder(folder);
    let held = marks.all();
    *lock() = Some(Quarantine { marks, held, on_trial: Vec::new(), proved: Vec::new() });
}

pub(super) fn admit(program: &Program) -> Result<(), Mistake> {
    let Some(Quarantine { marks, held, on_trial, proved }) = &mut *lock() else { return Ok(()) };
    let fingerprint = program.fingerprint();
    if held.contains(&fingerprint) {
        return Err(program.mistake(HELD));
    }
    if !on_trial.contains(&fingerprint) && !proved.contains(&fingerprint) {
        marks.add(fingerprint);
        on_trial.push(fingerprint);
    }
    Ok(())
}

/// How many programs have been run in all, while any is still on trial.
pub fn count_if_on_trial() -> Option<usize> {
    let quarantine = lock();
    let Quarantine { on_trial, proved, .. } = quarantine.as_ref()?;
    (!on_trial.is_empty()).then_some(on_trial.len() + proved.len())
}

/// All that has been run so far has also been drawn, or refused.
pub fn pass_all() {
    let Some(Quarantine { marks, on_trial, proved, .. }) = &mut *lock() else { return };
    on_trial.iter().for_each(|&fingerprint| marks.remove(fingerprint));
    proved.append(on_trial);
}

/// For a program that was on the screen when the driver gave up.
pub fn accuse(program: &Program) {
    let Some(Quarantine { marks, on_trial, .. }) = &mut *lock() else { return };
    on_trial.clear();
    marks.add(program.fingerprint());
}

/// Lets a program that is held run again, on trial.
pub fn release(shader: &Shader) {
    let Ok(Some(program)) = Program::parse(&shader.vertex, &shader.fragment) else { return };
    lock().iter_mut().for_each(|it| it.held.retain(|&held| held != program.fingerprint()));
}

/// Whether a message is about a program that is held.
pub fn is_cause_of(message: &str) -> bool {
    message.ends_with(HELD)
}
