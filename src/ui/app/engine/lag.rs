//! Whether statistics or findings are of the meshes in the picture, and when to say that they are not.

use super::drag::Change;
use crate::pipeline::{Body, Snapshot};

/// Seconds for which a small mesh's numbers may be behind unsaid, since a note would only flicker.
const GRACE: f64 = 0.4;
/// Seconds for which a note stays after they were last that late, unless they catch up.
const HOLD: f64 = 3.0;
/// A larger mesh's numbers are known to be late.
const QUICK_TRIANGLES: usize = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lag {
    /// They are of the same motion, at this time.
    Earlier(f64),
    /// They are from before a change.
    Outdated,
}

impl Lag {
    fn of(described: &Snapshot, shown: &Snapshot) -> Option<Self> {
        let (old, new) = (&described.scene, &shown.scene);
        if described.has_same_meshes(shown) {
            return None;
        }
        let is_same_body = |(a, b): (&Body, &Body)| a.object == b.object;
        let is_alike = Change::between(old, new) <= Some(Change::Look)
            && old.compare == new.compare
            && described.bodies.len() == shown.bodies.len()
            && described.bodies.iter().zip(&shown.bodies).all(is_same_body);
        if is_alike && described.time != shown.time && shown.moves() {
            return Some(Self::Earlier(described.time));
        }
        // A coarse picture still stands for the mesh that was measured, while only its look changes.
        (!(is_alike && shown.is_coarse())).then_some(Self::Outdated)
    }
}

/// Follows one worker's results.
#[derive(Default)]
pub struct Trail {
    /// The wall clock when its latest result was first seen to be behind.
    behind_since: Option<f64>,
    said_until: f64,
    /// What is to be said now.
    pub lag: Option<Lag>,
}

impl Trail {
    pub fn take_new_result(&mut self) {
        self.behind_since = None;
    }

    /// For every frame.
    pub fn follow(&mut self, ctx: &egui::Context, described: &Snapshot, shown: &Snapshot) {
        let is_plain = shown.is_coarse()
            || shown.triangle_count().max(described.triangle_count()) > QUICK_TRIANGLES
            || shown.scene.about != described.scene.about;
        let before = self.lag;
        self.note(Lag::of(described, shown), is_plain, ctx.input(|input| input.time));
        if self.lag != before {
            ctx.request_repaint();
        } else if self.lag.is_none() && self.behind_since.is_some() {
            ctx.request_repaint_after_secs(GRACE as f32 / 4.0);
        }
    }

    /// `is_plain` where there is no reason to wait and see.
    fn note(&mut self, lag: Option<Lag>, is_plain: bool, now: f64) {
        if lag.is_none() {
            return *self = Self::default();
        }
        if now - *self.behind_since.get_or_insert(now) > GRACE {
            self.said_until = now + HOLD;
        }
        self.lag = lag.filter(|_| is_plain || now < self.said_until);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each frame of five seconds of motion, whether there is a note.
    fn notes(frames_between_results: u32) -> Vec<bool> {
        let mut trail = Trail::default();
        let frame = |frame: u32| {
            if frame.is_multiple_of(frames_between_results) {
                trail.take_new_result();
            }
            trail.note(Some(Lag::Earlier(0.0)), false, f64::from(frame) / 60.0);
            trail.lag.is_some()
        };
        (0..300).map(frame).collect()
    }

    #[test]
    fn prompt_results_get_no_note_and_late_ones_a_steady_one() {
        assert!(!notes(12).contains(&true));
        for frames in [30, 100, 1000] {
            let notes = notes(frames);
            assert!(!notes[..24].contains(&true) && !notes[26..].contains(&false), "{frames}");
        }
    }

    #[test]
    fn the_note_goes_as_soon_as_the_results_catch_up() {
        let mut trail = Trail::default();
        trail.note(Some(Lag::Outdated), true, 0.0);
        assert_eq!(trail.lag, Some(Lag::Outdated));
        trail.note(None, true, 0.1);
        assert_eq!(trail.lag, None);
    }
}
