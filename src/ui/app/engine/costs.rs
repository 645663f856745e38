//! How many triangles this machine shows in time for a drag, learnt from the pictures it has made.

use std::time::Duration;

use crate::pipeline::coarse::{FEWEST_IN_ALL, SLACK};

/// Seconds to build and draw. With the slack and the panels, a frame is then within 33 ms.
const AIM: f64 = 0.014;
/// A picture that is this many times too slow is no hiccup.
const PLAINLY_SLOW: f64 = 2.0;

/// Software culls most of a dense mesh's triangles. So a picture that is this many times too slow
/// says little of a coarse one, whose triangles may be the next number of times as dear.
const FAR_TOO_SLOW: f64 = 8.0;
const DEARER: f64 = 4.0;

/// For one kind of picture.
#[derive(Default)]
pub struct Allowance {
    triangles: Option<f64>,
    /// The seconds of the last two pictures that could be no coarser.
    smallest: [Option<f64>; 2],
    /// The triangles and the seconds of the last one that could.
    larger: (f64, f64),
    was_slow: bool,
}

impl Allowance {
    pub fn triangles(&self) -> f64 {
        self.triangles.unwrap_or(f64::INFINITY)
    }

    /// Within the slack it changes nothing, so that a coarse mesh keeps its size through a drag.
    pub fn learn(&mut self, triangles: f64, took: Duration) {
        let seconds = took.as_secs_f64().max(1e-5);
        if triangles <= SLACK * FEWEST_IN_ALL {
            self.smallest = [Some(seconds), self.smallest[0]];
        } else {
            self.larger = (triangles, seconds);
        }
        // Where pixels or formulas take the time, fewer triangles would not save it.
        let least = self.smallest[0].zip(self.smallest[1]).map_or(0.0, |(a, b)| a.min(b));
        let aim = AIM.max(least);
        let caution = if seconds > FAR_TOO_SLOW * aim { DEARER } else { 1.0 };
        let fitting = triangles * aim / seconds / caution;
        let known = *self.triangles.get_or_insert(fitting);
        let is_slow = seconds > SLACK * aim;
        if is_slow && (self.was_slow || seconds > PLAINLY_SLOW * SLACK * aim) {
            self.triangles = Some(known.min(fitting));
        } else if !is_slow && (fitting > SLACK * known || triangles > known) {
            self.triangles = Some(known.max(fitting));
        }
        if self.larger.1 <= SLACK * least {
            self.triangles = Some(self.triangles().max(self.larger.0));
        }
        self.was_slow = is_slow;
    }
}

/// The window's renderer, as of the last frame.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    /// How much of a slow draw is done.
    pub share: Option<f32>,
    /// What the last finished picture took, and the part of that which compiled programs.
    pub time: Duration,
    pub compiling: Duration,
}

/// A picture that has been built, and whose drawing is still to be timed.
pub struct Sample {
    pub triangles: f64,
    pub building: Duration,
    pub has_new_meshes: bool,
    /// The wall clock when it was handed over.
    pub since: f64,
    /// Its drawing has taken more than one frame.
    pub is_spread: bool,
}

#[derive(Default)]
pub struct Costs {
    /// For drags that only draw the same meshes again, and for those that make new ones.
    pub redrawing: Allowance,
    pub rebuilding: Allowance,
    pub sample: Option<Sample>,
    /// What a triangle takes, in place of any measurement.
    pub assumed: Option<Duration>,
}

impl Costs {
    /// For every frame. `is_replaced` if a newer picture is about to be drawn.
    pub fn follow(&mut self, drawn: Drawn, now: f64, is_replaced: bool) {
        let Some(mut sample) = self.sample.take() else { return };
        sample.is_spread |= drawn.share.is_some();
        if drawn.share.is_some() && !is_replaced {
            return self.sample = Some(sample);
        }
        // Between frames a driver works on, which only the wall clock sees.
        let waited = (now - sample.since) / f64::from(drawn.share.unwrap_or(1.0).max(0.01));
        let waited = Duration::try_from_secs_f64(waited).ok().filter(|_| sample.is_spread);
        let drawing = waited.unwrap_or(drawn.time).saturating_sub(drawn.compiling);
        let assumed = self.assumed.map(|each| each.mul_f64(sample.triangles));
        let whole = assumed.unwrap_or(sample.building + drawing);
        if sample.has_new_meshes {
            self.rebuilding.learn(sample.triangles, whole);
            self.redrawing.learn(sample.triangles, assumed.unwrap_or(drawing));
        } else {
            self.redrawing.learn(sample.triangles, whole);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The triangles and the seconds of each picture of a drag, after the exact one before it.
    fn drag(exact: f64, seconds: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        let (mut allowance, mut shown) = (Allowance::default(), exact);
        let picture = |_| {
            allowance.learn(shown, Duration::from_secs_f64(seconds(shown)));
            let wanted = allowance.triangles().max(FEWEST_IN_ALL);
            shown = if exact > SLACK * wanted { wanted } else { exact };
            (shown, seconds(shown))
        };
        (0..20).map(picture).collect()
    }

    #[test]
    fn a_slow_machine_is_in_time_from_the_first_picture_and_soon_keeps_one_size() {
        let pictures = drag(8e6, |triangles| 0.004 + 1e-7 * triangles);
        assert!(pictures.iter().all(|it| it.1 < 0.021));
        assert!(pictures[1..].iter().all(|it| it.0 == pictures[1].0 && it.0 > 5e4));
    }

    #[test]
    fn dear_small_meshes_are_learnt_within_a_few_pictures() {
        let pictures = drag(8e6, |triangles| 8e-5 * triangles.sqrt());
        assert!(pictures[3..].iter().all(|it| it.1 <= 0.021), "{pictures:?}");
    }

    #[test]
    fn a_fast_machine_stays_exact() {
        assert!(drag(2e6, |triangles| 0.001 + 8e-9 * triangles).iter().all(|it| it.0 == 2e6));
    }

    #[test]
    fn where_triangles_are_not_the_cost_the_mesh_comes_back() {
        assert_eq!(drag(1e5, |triangles| 0.08 + 1e-8 * triangles)[19].0, 1e5);
    }

    #[test]
    fn one_hiccup_changes_nothing() {
        let mut allowance = Allowance::default();
        for milliseconds in [7, 35, 7] {
            allowance.learn(1e5, Duration::from_millis(milliseconds));
            assert!(allowance.triangles() > 1e5);
        }
    }
}
