//! The formulas that cannot be read, in a scene or a lesson that is being saved.

use crate::document::lesson::Lesson;
use crate::keys::Problem;
use crate::order::Order;
use crate::pipeline::first_mistake_in_formulas;
use crate::pipeline::motion::Motion;
use crate::scene::Scene;
use crate::shape::{Memo, Spec};
use crate::ui::wording::in_full;
use crate::words::excerpt;

/// Most steps have the formulas of the step before. There is one memo for each side.
type Checked = Memo<Vec<Spec>, Option<Problem>>;

/// Says where they are, with the step on screen first. `None` if there are none.
pub fn in_words(scene: &Scene, lesson: Option<&Lesson>) -> Option<String> {
    let mut checked = Default::default();
    let Some(lesson) = lesson else {
        let problem = first_mistake(scene, &mut checked)?;
        return Some(format!("a formula has a mistake. In {}", in_full(&problem)));
    };
    let mut by_step = Vec::new();
    lesson.for_each_scene(|scene| by_step.push(first_mistake(scene, &mut checked)));
    let mut found: Vec<_> =
        (1..).zip(by_step).filter_map(|(step, problem)| Some((step, problem?))).collect();
    found.order_by_key(|(step, _)| *step != lesson.place + 1);
    let ((step, problem), others) = found.split_first()?;
    let others: Vec<_> = others.iter().map(|(step, _)| step.to_string()).collect();
    let also = match others.as_slice() {
        [] => String::new(),
        [other] => format!("\nStep {other} has one too."),
        _ => format!("\nSteps {} have one too.", excerpt(&others.join(", "))),
    };
    Some(format!("a formula has a mistake. In step {step}, {}{also}", in_full(problem)))
}

fn first_mistake(scene: &Scene, [left, right]: &mut [Checked; 2]) -> Option<Problem> {
    on_one_side(scene, left)
        .or_else(|| on_one_side(&scene.right_side()?.ok()?, right).map(Problem::on_the_right))
}

fn on_one_side(scene: &Scene, checked: &mut Checked) -> Option<Problem> {
    let in_shape =
        checked.get_or(scene.specs().collect(), |specs| first_mistake_in_formulas(specs));
    in_shape.clone().or_else(|| {
        scene.objects.iter().enumerate().find_map(|(index, object)| {
            let parameters: Vec<_> = object.parameters.keys().cloned().collect();
            Motion::compile(scene.owner(index), &object.transform, &parameters).err()
        })
    })
}
