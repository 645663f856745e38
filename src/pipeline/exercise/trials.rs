//! The sizes, sliders and times at which an answer is tried: those that its solution follows.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{analysis_of, build};
use crate::check::compare::tuple;
use crate::check::places::number;
use crate::check::{Code, Finding};
use crate::document::lesson::Exercise;
use crate::keys::{Key, Patch, Problem, Side, Slot, Value, patch};
use crate::mesh::Analysis;
use crate::pipeline::{Pipeline, Reference};
use crate::scene::Scene;
use crate::scene::settings::Compare;
use crate::shape::parametric::Grid;
use crate::shape::script::Script;
use crate::words::grouped;

/// In seconds. No two are a simple share of a period apart, and the last shows a period that is a
/// little off.
const LATER_TIMES: [f64; 4] = [0.37, 1.13, 2.41, 7.9];
/// Past this many rows or columns, the other size is a smaller one.
const MOST_DOUBLED: f64 = 60.0;
/// A solution with no more triangles, at any size, is a polyhedron and not a coarse curved surface.
const MOST_IN_A_POLYHEDRON: usize = 100;
const MOST_SLIDERS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions {
    /// Over those of the step.
    pub settings: Patch,
    pub time: f64,
    /// `With rows = 9 and columns = 4`. It is empty where they go without saying.
    pub words: String,
}

pub(super) struct Trial {
    pub conditions: Conditions,
    pub reference: Option<Arc<Reference>>,
    /// The reference is not the solution.
    pub is_named: bool,
    pub solution: Analysis,
    /// No vertex shader of the solution's draws one mesh and hands back another.
    pub is_drawn_as_measured: bool,
    /// The solution's, with a row and a column fewer and more. That allows for other conventions.
    triangles: Option<RangeInclusive<usize>>,
}

/// A loop's counts, where they are given to it.
struct Size {
    keys: [Key; 2],
    counts: [f64; 2],
}

impl Size {
    fn of(exercise: &Exercise, scene: &Scene) -> Option<Self> {
        let (code, _) = exercise.solution.iter().find(|(key, _)| key.slot.is(Script::CODE))?;
        let keys = [Grid::ROWS, Grid::COLUMNS].map(|count| code.sibling(count));
        let [rows, columns] = keys.each_ref().map(|key| scene.get(key)?.as_number());
        let is_given = !keys.iter().any(|key| exercise.is_answered_in(key));
        is_given.then_some(Self { keys, counts: [rows?, columns?] })
    }

    fn at(&self, counts: [f64; 2], time: f64) -> Conditions {
        let settings = self.keys.iter().cloned().zip(counts.map(Value::from)).collect();
        let words = format!("With rows = {} and columns = {}", counts[0], counts[1]);
        Conditions { settings, time, words }
    }

    /// One far from it in its rows and one in its columns. Neither is square.
    fn others(&self) -> [[f64; 2]; 2] {
        let far = |count: f64| {
            if count > MOST_DOUBLED { (count / 3.0).round() } else { 2.0 * count + 3.0 }
        };
        let [rows, columns] = self.counts;
        let sizes = [[far(rows), columns + 1.0], [rows + 1.0, far(columns)]];
        sizes.map(|[rows, columns]| [rows, columns + f64::from(rows == columns)])
    }
}

/// The first is as the step has it. `blame` words a mistake of the solution's.
pub(super) fn of(
    exercise: &Exercise,
    solved: &Scene,
    blame: impl Fn(Problem) -> Problem,
) -> Result<Vec<Trial>, Problem> {
    let (mut pipeline, time) = (Pipeline::default(), exercise.time.unwrap_or(0.0));
    let mut solve = |conditions: &Conditions| {
        build(&mut pipeline, solved, conditions).map(|it| (analysis_of(&it), it))
    };
    let mut usual = Conditions { time, ..Conditions::default() };
    let (first, _) = solve(&usual).map_err(&blame)?;
    let mut changes_it = |it: &Conditions| solve(it).is_ok_and(|(it, _)| !is_same(&it, &first));

    let size = Size::of(exercise, solved);
    let size = size.filter(|size| size.others().iter().any(|&it| changes_it(&size.at(it, time))));
    let at =
        |time| Conditions { time, words: format!("At t = {} s", number(time)), ..usual.clone() };
    let times = LATER_TIMES.map(at);
    let moves = exercise.time.is_none() && times.iter().any(&mut changes_it);
    let mut sliders: Vec<_> = moved_sliders(exercise, solved, time).filter(changes_it).collect();
    // A speed makes no difference at time 0.
    let later = moved_sliders(exercise, solved, LATER_TIMES[1]).filter(|_| moves);
    sliders.extend(
        later.map(|it| Conditions { words: format!("{}, at t = {} s", it.words, it.time), ..it }),
    );
    usual = if moves { at(time) } else { usual };

    // A named reference stands still, and has no part in the step's sliders.
    let compare = &exercise.start.compare;
    let open = || Reference::open(&compare.against.to_path()).map(|(it, _)| Arc::new(it));
    let named = compare.is_on().then(open).transpose();
    let named = named.map_err(|cause| Problem::new(Compare::AGAINST, cause))?.filter(|_| !moves);

    let own_counts = size.as_ref().map(|size| size.counts);
    let mut planned = vec![(usual, own_counts, named.clone())];
    if let Some(size) = &size {
        planned.extend(size.others().map(|it| (size.at(it, time), Some(it), named.clone())));
    }
    let others = times.into_iter().filter(|_| moves).chain(sliders);
    planned.extend(others.map(|conditions| (conditions, None, None)));

    let trial = |(conditions, counts, named): (Conditions, Option<[f64; 2]>, Option<_>)| {
        let (solution, snapshot) = solve(&conditions)?;
        let is_drawn_as_measured = snapshot.shader_warnings().next().is_none();
        let scene = snapshot.scene;
        let is_polyhedron = size.is_none()
            && scene.objects.iter().all(|it| it.formulas().is_none() && !it.is_refined())
            && solution.triangles.len() <= MOST_IN_A_POLYHEDRON;
        let own = || Reference::of(&solution.mesh, is_polyhedron, scene).map(Arc::new);
        let is_named = named.is_some();
        let reference = named.or_else(own).filter(|_| !exercise.takes_any_shape);
        let triangles = size.as_ref().zip(counts).map(|(size, counts)| {
            let own = with_area(&solution);
            let [fewer, more] = [-1.0, 1.0].map(|step| {
                solve(&size.at(counts.map(|it| it + step), time)).map_or(own, |it| with_area(&it.0))
            });
            fewer.min(own)..=more.max(own)
        });
        Ok(Trial { conditions, reference, is_named, solution, is_drawn_as_measured, triangles })
    };
    // A loop that ran in time once may not do so again.
    let mut trials = planned.into_iter().map(trial);
    let first = trials.next().transpose().map_err(&blame)?;
    Ok(first.into_iter().chain(trials.flatten()).collect())
}

/// Each parameter that the step offers, some way toward the farther end of its slider.
fn moved_sliders(
    exercise: &Exercise,
    scene: &Scene,
    time: f64,
) -> impl Iterator<Item = Conditions> {
    let given =
        exercise.controls.iter().filter(|it| it.side == Side::Left && !exercise.is_answered_in(it));
    let moved = given.filter_map(move |key| {
        let Slot::Parameter(name) = &key.slot else { return None };
        let slider = scene.objects[scene.find(key.object())?].parameters.get(name)?;
        let is_low = slider.max - slider.value > slider.value - slider.min;
        let way = 0.4 * (if is_low { slider.max } else { slider.min } - slider.value);
        let value = match slider.whole {
            true => slider.value + way.abs().ceil().copysign(way),
            false => number(slider.value + way).parse().ok()?,
        };
        Some(Conditions {
            settings: patch(key, value),
            time,
            words: format!("With {name} = {value}"),
        })
    });
    moved.take(MOST_SLIDERS)
}

pub(super) fn is_same(first: &Analysis, second: &Analysis) -> bool {
    let the_rest = |Analysis { mesh, .. }: &Analysis| {
        let normals = mesh.normals.as_ref().map(|normals| normals.values.clone());
        let uvs = mesh.uvs.as_ref().map(|uvs| uvs.values.clone());
        (normals, uvs, mesh.vertex_colors.clone(), mesh.faces.corners.clone())
    };
    first.mesh.positions.iter().eq(second.mesh.positions.iter())
        && the_rest(first) == the_rest(second)
}

fn with_area(analysis: &Analysis) -> usize {
    analysis.triangles.len().saturating_sub(analysis.statistics.degenerate_triangles)
}

impl Trial {
    /// Where a mesh that has the solution's vertices first strays from it.
    pub(super) fn first_misplaced(&self, mine: &Analysis) -> Option<String> {
        let (own, theirs) = (&mine.mesh.positions, &self.solution.mesh.positions);
        let [low, high] = self.solution.bounds().filter(|_| own.len() == theirs.len())?;
        let strays = |&vertex: &u32| {
            own.get(vertex).distance(theirs.get(vertex)) > 0.01 * low.distance(high)
        };
        let vertex = (0..own.len() as u32).find(strays)?;
        let [own, theirs] = [own, theirs].map(|all| tuple(&all.get(vertex).to_array()));
        Some(format!("Your vertex {vertex} is at {own}, and the solution's at {theirs}."))
    }

    /// A fixed grid has the right shape at every size.
    pub(super) fn other_size(&self, mine: &Analysis) -> Option<Finding> {
        let count = with_area(mine);
        self.triangles.as_ref().filter(|allowed| !allowed.contains(&count))?;
        let message = format!(
            "It has {} triangles, and should have about {}. Let the loops follow `rows` and \
             `columns`, and no fixed number.",
            grouped(count),
            grouped(with_area(&self.solution))
        );
        Some(Finding::new(Code::UnmetRequirement, 1, message))
    }
}
