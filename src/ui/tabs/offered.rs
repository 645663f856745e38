//! Which tabs have something to show, and which of them is open.

use strum::IntoEnumIterator;

use super::{curves, normals};
use crate::mesh::editable_mesh::MOST_VERTICES;
use crate::scene::Object;
use crate::scene::settings::Tab;
use crate::ui::app::focus::Focus;
use crate::ui::editor::Editor;

/// For an object that has just been opened. With none, the picture has the tabs' room.
pub fn opening_tab(object: &Object) -> Option<Tab> {
    let by_hand = object.bench.handles.then_some(Tab::Bench);
    let lit = object.selection.lit_point.map(|_| Tab::Lighting);
    by_hand.or(lit).or(curves::has_any(object).then_some(Tab::Curves))
}

/// In their order. The tab that a lesson's step names is always among them.
pub fn tabs(editor: &Editor) -> Vec<Tab> {
    let of_step = editor.session.lesson_in_view().and_then(|lesson| lesson.step().script.tab);
    let of_step = of_step.filter(|&tab| tab != Tab::Code);
    Tab::iter().filter(|&tab| of_step == Some(tab) || applies(tab, editor)).collect()
}

fn applies(tab: Tab, editor: &Editor) -> bool {
    let (object, body) = (editor.object(), editor.body());
    let geometry = body.map(|body| &body.geometry);
    match tab {
        Tab::Curves => curves::has_any(object),
        Tab::Matrices => body.is_some_and(|it| !it.factors(object, editor.shown_time()).is_empty()),
        Tab::Vertices | Tab::Build => true,
        Tab::Normals => geometry.is_some_and(|it| normals::has_any(object, it)),
        Tab::Lighting => editor.has_textbook_light(),
        Tab::Faces => geometry.is_some_and(|it| it.polygons().is_some()),
        Tab::Triangles | Tab::HalfEdges => geometry.is_some_and(|it| it.counts().triangles > 0),
        Tab::Uv => geometry.is_some_and(|it| it.on_gpu.is_some() || it.mesh().uvs.is_some()),
        Tab::Bench => geometry.is_some_and(|it| it.authored().counts().vertices <= MOST_VERTICES),
        Tab::Shader => object.on_grid().is_some(),
        Tab::Code => false,
    }
}

/// While the open tab has nothing to show, the first that has takes its place, so that the panel
/// does not move under the pointer.
pub fn keep_one_open(focus: &mut Focus, offered: &[Tab]) {
    if let Some(tab) = focus.displaced_tab.take_if(|tab| offered.contains(tab)) {
        focus.tab = tab;
    }
    if let Some(&first) = offered.first().filter(|_| !offered.contains(&focus.tab)) {
        focus.displaced_tab.get_or_insert(focus.tab);
        focus.tab = first;
    }
}
