//! Subdivision, and the spheres that it makes.

use egui::Ui;

use crate::document::Action;
use crate::keys::{Patch, Setting, Side, patch};
use crate::mesh::operations::subdivision::{Scheme, Subdivision};
use crate::scene::settings::{Look, SHAPE, Subdivide, ViewSettings};
use crate::shape::parametric::Grid;
use crate::ui::editor::Editor;
use crate::ui::widgets::small_print;
use crate::words::capitalized;

const UV_SPHERE: &str = "sphere";

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    levels(ui, editor);
    editor.control(ui, Subdivide::SCHEME);
    let settings = &editor.object().subdivide;
    if settings.scheme == Some(Scheme::Flat) || settings.sphere > 0.0 {
        editor.control(ui, Subdivide::SPHERE);
    }
    let Some(trace) = editor.body().and_then(|body| body.geometry.subdivision()) else { return };
    if trace.has_a_cage() {
        editor.control(ui, Subdivide::CAGE);
    }
    notes(ui, editor, Subdivide::LEVELS);
    if settings.levels > 0 && editor.selected().is_none() {
        ui.label(small_print("Click a vertex to see what made it."));
    }
}

/// What an operation says that it did.
pub fn notes(ui: &mut Ui, editor: &Editor, setting: &'static Setting) {
    let notes = editor.exact_body().into_iter().flat_map(|body| &body.geometry.report.notes);
    for (_, note) in notes.filter(|(key, _)| key.slot.is(setting)) {
        let (first, rest) = note.split_at(note.chars().next().map_or(0, char::len_utf8));
        ui.label(small_print(format!("{}{rest}.", capitalized(first))));
    }
}

pub fn is_sphere(editor: &Editor) -> bool {
    editor.object().subdivide.sphere > 0.0 && editor.object().on_grid().is_none()
}

/// For a sphere, the levels are its resolution.
pub fn resolution(ui: &mut Ui, editor: &mut Editor) {
    levels(ui, editor);
    let (left, now) = (editor.session.scene(), editor.object().subdivide.levels);
    if left.view.split || left.objects.len() > 1 {
        return;
    }
    let button = ui.button("Compare with a UV sphere");
    if button.on_hover_text("Beside this one, with as many triangles.").clicked() {
        let mut changes = patch(editor.key_in_session(SHAPE).on(Side::Right), UV_SPHERE);
        for setting in [Look::SHADING, Look::WIREFRAME, Look::COLOR_BY, Look::TEXTURE] {
            let key = editor.key_in_session(setting).on(Side::Right);
            changes.extend(editor.get(setting).map(|value| (key, value)));
        }
        changes.extend(matching_grid(editor, now).into_iter().flatten());
        changes.extend(patch(ViewSettings::SPLIT, true));
        editor.act(Action::Set(changes));
    }
}

/// A UV sphere on the right that has as many triangles keeps up with the slider.
pub fn levels(ui: &mut Ui, editor: &mut Editor) {
    let asked = editor.intents.actions.len();
    editor.control(ui, Subdivide::LEVELS);
    let key = editor.key_in_session(Subdivide::LEVELS);
    let Some(Action::Set(changes)) = editor.intents.actions.get(asked) else { return };
    let wanted = changes.iter().find(|change| change.0 == key).and_then(|it| it.1.as_number());
    let Some(wanted) = wanted.filter(|_| is_matched(editor)) else { return };
    let grid = matching_grid(editor, wanted as u32);
    if let Some(Action::Set(changes)) = editor.intents.actions.get_mut(asked) {
        changes.extend(grid.into_iter().flatten());
    }
}

fn is_matched(editor: &Editor) -> bool {
    let right = editor.on_the_right(&editor.object().name).filter(|it| it.shape == UV_SPHERE);
    let grid = right.map(|right| &right.sources.parametric.grid);
    editor.side() == Side::Left
        && is_sphere(editor)
        && grid.is_some_and(|grid| {
            Some([grid.rows, grid.columns])
                == matching_size(editor, editor.object().subdivide.levels)
        })
}

fn matching_grid(editor: &Editor, levels: u32) -> Option<Patch> {
    let sizes = [Grid::ROWS, Grid::COLUMNS].into_iter().zip(matching_size(editor, levels)?);
    let on_the_right = |(setting, count): (&'static Setting, u32)| {
        (editor.key_in_session(setting).on(Side::Right), f64::from(count).into())
    };
    Some(sizes.map(on_the_right).collect())
}

/// The rows and columns of a UV sphere with the triangles that the object has at these levels.
fn matching_size(editor: &Editor, levels: u32) -> Option<[u32; 2]> {
    let subdivision = Subdivision { levels, ..editor.object().subdivide.operation()? };
    let body = editor.body()?;
    let cage = body.unshaded().unwrap_or(&body.geometry).unedited().unrefined.as_ref()?;
    let triangles = subdivision.triangles_from(&cage.mesh().faces);
    crate::mesh::operations::Refusal::of_size(triangles).ok()?;
    Some(uv_sphere_with(triangles as u32))
}

/// A UV sphere has two triangles for each point off its poles. Its cells are square at the equator
/// with twice as many points around as down, so the nearest to that which fits exactly is taken.
fn uv_sphere_with(triangles: u32) -> [u32; 2] {
    let points = (triangles / 2).max(3);
    let square = f64::from(2 * points).sqrt() + 1.0;
    let near = ((0.7 * square) as u32).max(3)..=(1.4 * square) as u32;
    let gap = |around: &u32| (f64::from(*around) / square).ln().abs();
    let exact = near.filter(|&around| points.is_multiple_of(around));
    let around = exact.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(square as u32);
    [(points + around / 2) / around + 2, around + 1]
}

#[cfg(test)]
mod tests {
    use super::uv_sphere_with;

    #[test]
    fn the_uv_sphere_matches_every_icosphere_and_cube_sphere_exactly() {
        for triangles in [8, 12, 20].into_iter().flat_map(|it| (0..9).map(move |n| it << (2 * n))) {
            let [rows, columns] = uv_sphere_with(triangles);
            assert_eq!(2 * (rows - 2) * (columns - 1), triangles);
        }
    }
}
