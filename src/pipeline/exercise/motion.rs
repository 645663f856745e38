//! Says what is wrong with a motion. The comparison sees one moment, and would advise a fixed shift.

use super::course::{self, Fault, Moment, NOTICED};
use super::trials::{Trial, is_same};
use super::{Judge, Judgement, analysis_of, build};
use crate::check::Code;
use crate::check::compare::tuple;
use crate::check::places::number;
use crate::keys::{Declared, Slot};
use crate::mesh::Analysis;
use crate::pipeline::Pipeline;
use crate::scene::Scene;
use crate::scene::settings::{Bounce, Transform};

impl Judge {
    pub(super) fn explain_motion(
        &self,
        judgement: &mut Judgement,
        pipeline: &mut Pipeline,
        scene: &Scene,
    ) {
        let (first, time) = (&self.trials[0], judgement.conditions.time);
        let is_later = |trial: &&Trial| trial.conditions.time != first.conditions.time;
        let Some(later) = self.trials.iter().find(is_later) else { return };
        let trial = self.trials.iter().find(|trial| trial.conditions == judgement.conditions);
        let (Some(trial), Ok((review, mine))) = (trial, &mut judgement.outcome) else { return };
        let is_of_a_moment = [Code::DiffersFromReference, Code::NormalsDiffer];
        let leading =
            review.report.findings.first_mut().filter(|it| is_of_a_moment.contains(&it.code));
        let Some(finding) = leading else { return };

        let is_placed = |slot: &Slot| slot.is_among(Transform::ALL) || slot.is_among(Bounce::ALL);
        let is_rigid =
            self.exercise.slots().all(is_placed) && finding.code == Code::DiffersFromReference;
        if is_rigid {
            finding.message = other_box(mine, &trial.solution).unwrap_or(finding.message.clone());
        }
        let mut at =
            |trial: &Trial| build(pipeline, scene, &trial.conditions).map(|it| analysis_of(&it));
        let stands_still = matches!((at(first), at(later)), (Ok(a), Ok(b)) if is_same(&a, &b));
        let is_right_at_first =
            time != first.conditions.time && trial.conditions.settings.is_empty();
        let has_course = is_rigid && !stands_still && trial.conditions.settings.is_empty();
        let in_time =
            self.trials.iter().filter(|it| has_course && it.conditions.settings.is_empty());
        let moments: Vec<_> =
            in_time.filter_map(|it| Moment::of(&at(it).ok()?, &it.solution)).collect();
        let fault = course::fault(&moments);
        let named = match &fault {
            Some(Fault::Named(cause)) => cause.as_str(),
            _ => "",
        };
        let cause = match finding.code {
            _ if stands_still => "It does not change with time: use `t`.",
            _ if !named.is_empty() => named,
            _ if !is_right_at_first && fault.is_some() => {
                "No shift or factor would make it right: check the kind of curve, what `t` is \
                 multiplied by, and what is added to `t`."
            }
            _ if !is_right_at_first => return,
            Code::NormalsDiffer => {
                "The normals are right at first, but not later: they must change with the shape."
            }
            _ => {
                "It is right at first, but not later: check what `t` is multiplied by, and its sign."
            }
        };
        finding.message = format!("{cause} {}", finding.message);
    }
}

/// Where the middle is and how large the mesh is, as far as those are wrong.
fn other_box(mine: &Analysis, solution: &Analysis) -> Option<String> {
    let ([low, high], [their_low, their_high]) = (mine.bounds()?, solution.bounds()?);
    let least = NOTICED * their_low.distance(their_high);
    let middles = [low.midpoint(high), their_low.midpoint(their_high)];
    let [own, theirs] = middles.map(|middle| tuple(&middle.to_array()));
    let place = (middles[0].distance(middles[1]) > least)
        .then(|| format!("Its middle is at {own}, and should be at {theirs}."));
    let sizes = ["X", "Y", "Z"].into_iter().enumerate().filter_map(|(axis, name)| {
        let [own, theirs] = [(high - low)[axis], (their_high - their_low)[axis]];
        let said = format!(
            "Along {name} it measures {}, and should measure {}.",
            number(own),
            number(theirs)
        );
        ((own - theirs).abs() > least).then_some(said)
    });
    let sentences: Vec<_> = place.into_iter().chain(sizes).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
