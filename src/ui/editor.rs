//! What every panel is given: the scene to read, and the way to ask for changes to it.

use std::path::PathBuf;

use super::app::commands::Command;
use super::app::engine::{BuiltView, Engine};
use super::app::focus::Focus;
use crate::compose::{Pane, PlacedBody};
use crate::document::lesson::Lesson;
use crate::document::statistics::Measures;
use crate::document::{Action, Session, catalogue};
use crate::frame::Texture;
use crate::keys::{
    AUTO, Key, ObjectId, Patch, Problem, SAME, Side, Slot, Stored, Traits, Value, patch,
};
use crate::mesh::editable_mesh::EditableMesh;
use crate::pipeline::{Body, Snapshot};
use crate::scene::settings::{Bench, Camera, Look, SHAPE, Selection, Tab};
use crate::scene::{Object, Scene};
use crate::shape::Part;
use crate::shape::listed::Listed;
use crate::shape::parametric::{FieldWarning, SPACING};
use crate::shape::script::Script;

/// What the panels ask for during one frame.
#[derive(Default)]
pub struct Intents {
    pub actions: Vec<Action>,
    pub commands: Vec<Command>,
    /// A file to open.
    pub open: Option<PathBuf>,
    /// A file of unsaved work to take up again.
    pub restore: Option<PathBuf>,
    /// Why something that was typed will not do.
    pub refusal: Option<Problem>,
    /// What a change does beyond what was asked.
    pub warning: Option<String>,
    /// Check a mesh that is too large to be checked unasked.
    pub check: bool,
    /// Run the shaders that are switched off after a hang.
    pub runs_held_shaders: bool,
    /// Something is changing a setting frame after frame, and that is all one undo step.
    pub holds_gesture: bool,
    /// The settings whose controls were laid out.
    pub controls: Vec<Slot>,
    /// Those whose mistakes or warnings are in view beside them, and so need no notice.
    pub marked: Vec<Key>,
}

pub struct Editor<'a> {
    pub session: &'a Session,
    pub engine: &'a Engine,
    pub shown: Option<&'a BuiltView>,
    pub focus: &'a mut Focus,
    pub intents: &'a mut Intents,
    right_side: Option<&'a Scene>,
    /// The side that it edits, and the object on that side. They change only together.
    aim: (Side, &'a Object),
}

impl<'a> Editor<'a> {
    /// `right_side` is the session's, where its view is split.
    pub fn new(
        session: &'a Session,
        right_side: Option<&'a Scene>,
        engine: &'a Engine,
        focus: &'a mut Focus,
        intents: &'a mut Intents,
    ) -> Self {
        focus.object.side = right_side.map_or(Side::Left, |_| focus.object.side);
        let scene =
            right_side.filter(|_| focus.object.side == Side::Right).unwrap_or(session.scene());
        focus.place =
            scene.named(&focus.object.name).unwrap_or(focus.place.min(scene.objects.len() - 1));
        focus.object.name.clone_from(&scene.objects[focus.place].name);
        let (shown, aim) =
            (engine.shown.as_ref(), (focus.object.side, &scene.objects[focus.place]));
        Self { session, engine, shown, focus, intents, right_side, aim }
    }

    /// An editor of the side and the object that a key names.
    pub fn aimed_at(&mut self, key: &Key) -> Option<Editor<'_>> {
        let left = self.session.scene();
        let object = match key.side {
            Side::Left => &left.objects[left.find(key.object())?],
            Side::Right => {
                let name = key.object().unwrap_or(&left.objects[0].name);
                let first = self.right_side?.objects.first().filter(|_| key.is_of_scene());
                self.on_the_right(name).or(first)?
            }
        };
        Some(Editor { focus: self.focus, intents: self.intents, aim: (key.side, object), ..*self })
    }

    /// What `act` would ask for. Nothing comes of it.
    pub fn rehearse(&self, act: impl FnOnce(&mut Editor)) -> Intents {
        let mut intents = Intents::default();
        act(&mut Editor { focus: &mut self.focus.clone(), intents: &mut intents, ..*self });
        intents
    }

    /// The right side's object that keys call by this name.
    pub fn on_the_right(&self, name: &str) -> Option<&'a Object> {
        let left = self.session.scene();
        self.right_side?.objects.iter().find(|object| left.name_in_keys(&object.name) == name)
    }

    /// Makes the panels show this object, if that side still has it. False if it does not.
    pub fn turn_to(&mut self, side: Side, name: &str) -> bool {
        let scene =
            if side == Side::Right { self.right_side } else { Some(&**self.session.scene()) };
        let Some(place) = scene.and_then(|scene| scene.named(name)) else { return false };
        self.aim.0 = side;
        self.aim.1 = &self.scene().objects[place];
        (self.focus.object, self.focus.place) = (ObjectId { side, name: name.to_owned() }, place);
        true
    }

    pub fn side(&self) -> Side {
        self.aim.0
    }

    /// The place of the object that it edits, in [`Self::scene`] and no other.
    pub fn index(&self) -> usize {
        self.scene().named(&self.object().name).expect("it is one of that scene's objects")
    }

    /// The session's scene, or its right side.
    pub fn scene(&self) -> &'a Scene {
        self.right_side.filter(|_| self.side() == Side::Right).unwrap_or(self.session.scene())
    }

    /// On either side.
    pub fn has_textbook_light(&self) -> bool {
        let mut sides = self.right_side.into_iter().chain([&**self.session.scene()]);
        sides.any(|scene| scene.light.model.is_textbook())
    }

    pub fn object(&self) -> &'a Object {
        self.aim.1
    }

    pub fn body(&self) -> Option<&'a Body> {
        self.snapshot()?.body_named(&self.object().name)
    }

    /// `None` while a coarse one stands in for it.
    pub fn exact_body(&self) -> Option<&'a Body> {
        self.body().filter(|body| body.coarse.is_none())
    }

    /// The object as one side of the picture has it.
    pub fn placed(&self, side: Side) -> Option<&'a PlacedBody> {
        let object = self.shown?.snapshot.side(side)?.scene.named(&self.object().name)?;
        self.shown?.composition.panes.get(side as usize)?.body(object)
    }

    /// The time of the picture, which a slow mesh leaves behind the clock's.
    pub fn shown_time(&self) -> f64 {
        self.shown.map_or(self.session.clock().time, |shown| shown.snapshot.time)
    }

    pub fn pane(&self) -> Option<&'a Pane> {
        self.shown?.composition.panes.get(self.side() as usize)
    }

    pub fn measures(&self) -> Option<&'a Measures> {
        self.engine.measured.as_ref()?.sides.get(self.side() as usize)
    }

    /// The texture that the object is drawn with.
    pub fn texture(&self) -> Option<&'a Texture> {
        self.placed(self.side())?.texture.as_ref()
    }

    /// The key of one of the object's settings, in [`Self::scene`].
    pub fn full_key(&self, slot: impl Into<Slot>) -> Key {
        self.scene().key_by_name(&self.object().name, slot)
    }

    /// What the session's scene calls the object.
    pub fn name_in_keys(&self) -> &'a str {
        let name = &self.object().name;
        if self.side() == Side::Right { self.session.scene().name_in_keys(name) } else { name }
    }

    /// A key as the session's scene takes it, on the side that is being edited.
    pub fn key_in_session(&self, slot: impl Into<Slot>) -> Key {
        let key = self.session.scene().key_by_name(self.name_in_keys(), slot);
        key.on(if key.slot.has(Traits::SHARED) { Side::Left } else { self.side() })
    }

    /// The key that sets the object on each side that has it.
    pub fn key_for_both_sides(&self, slot: impl Into<Slot>) -> Key {
        let key = self.key_in_session(slot);
        key.on(self.session.scene().find(key.object()).map_or(Side::Right, |_| Side::Left))
    }

    pub fn get(&self, slot: impl Into<Slot>) -> Option<Value> {
        let key = self.full_key(slot);
        if key.slot.has(Traits::SHARED) { self.session.scene() } else { self.scene() }.get(key)
    }

    /// The value that the scene was opened with. For a right side that had none, the left's.
    pub fn default(&self, slot: impl Into<Slot>) -> Option<Value> {
        self.session.default_of(&self.key_in_session(slot))
    }

    fn snapshot(&self) -> Option<&'a Snapshot> {
        self.shown?.snapshot.side(self.side())
    }

    pub fn problem(&self, slot: &Slot) -> Option<&'a Problem> {
        let key = self.full_key(slot);
        let mut problems =
            self.snapshot()?.problems.iter().chain(&self.shown?.composition.problems);
        problems.find(|problem| problem.key == key)
    }

    pub fn warnings(&self, slot: &Slot) -> Vec<FieldWarning> {
        let Some((side, body)) = self.snapshot().zip(self.body()) else { return Vec::new() };
        let key = self.full_key(slot);
        side.formula_warnings_of(body, |it| *it == key)
    }

    pub fn act(&mut self, action: Action) {
        self.intents.actions.push(action);
    }

    pub fn command(&mut self, command: Command) {
        self.intents.commands.push(command);
    }

    /// With none, the tabs fold away. A step that is being edited gets the same.
    pub fn choose_tab(&mut self, tab: Option<Tab>) {
        self.focus.show_tab(tab);
        let edited = self.session.lesson().filter(|_| self.session.is_editing_lesson());
        if let Some(lesson) = edited.filter(|lesson| lesson.step().script.tab != tab) {
            let mut lesson = Lesson::clone(lesson);
            lesson.steps[lesson.place].script.tab = tab;
            self.act(Action::SetLesson(Some(lesson)));
        }
    }

    pub fn open_built_in(&mut self, name: &str) {
        let open = catalogue::entry(name).map(|entry| Action::Open(Box::new(entry.document)));
        self.intents.actions.extend(open);
    }

    pub fn set(&mut self, slot: impl Into<Slot>, value: impl Into<Value>) {
        self.set_all(patch(slot.into(), value));
    }

    /// The keys are bare: they get the object and the side that are being edited.
    pub fn set_all(&mut self, changes: Patch) {
        let framing: Patch = changes.iter().flat_map(|(key, _)| self.framing_after(key)).collect();
        let left = self.session.scene();
        // A shape of its own starts the right side afresh, so that it follows the left in nothing.
        let can_follow = |key: &Key| {
            key.is_of_scene()
                || !key.slot.is(SPACING) && left.difference(&self.key_in_session(SHAPE)).is_none()
        };
        let addressed = changes.into_iter().map(|(key, value)| {
            let key = self.key_in_session(key.slot);
            let follows = key.side == Side::Right
                && can_follow(&key)
                && left.get(key.on(Side::Left)).as_ref() == Some(&value);
            (key, if follows { SAME.into() } else { value })
        });
        let action = Action::Set(addressed.chain(framing).collect());
        self.act(action);
    }

    /// Puts a mesh that was edited by hand in the object's place, and says what that drops. One
    /// that takes over from a file or from formulas is made ready to edit.
    pub fn set_mesh(&mut self, editable: &EditableMesh, also: Patch) {
        let mut changes = vec![patch(Listed::TEXT, editable.to_string()), also];
        if self.object().source().text().is_none() {
            changes.push(patch(Listed::FILE, ""));
            changes.extend(self.object().script().map(|_| patch(Script::CODE, "")));
            changes.extend([patch(Bench::HANDLES, true), patch(Look::WIREFRAME, true)]);
        }
        let lost = self.body().map(|body| EditableMesh::lost_from(body.geometry.authored().mesh()));
        self.intents.warning = lost.filter(|lost| !lost.is_empty()).map(|lost| {
            let lost = lost.join(" and ");
            format!("Editing by hand dropped the mesh's {lost}. Undo brings them back.")
        });
        self.set_all(changes.concat());
    }

    /// The camera fits a new formula, but holds still under a slider, so that its effect shows.
    fn framing_after(&self, key: &Key) -> Patch {
        match self.pane().filter(|_| self.scene().camera.frame.is_none()) {
            _ if key.slot.has(Traits::REFITS_CAMERA) => patch(Camera::FRAME, AUTO),
            Some(pane) if key.slot.has(Traits::HOLDS_CAMERA) => {
                patch(Camera::FRAME, pane.lens.framing.to_value())
            }
            _ => Patch::new(),
        }
    }

    pub fn selected(&self) -> Option<Part> {
        let selection = &self.object().selection;
        let polygon = selection.triangle.map(Part::Triangle).or(selection.face.map(Part::Face));
        selection.vertex.map(Part::Vertex).or(polygon)
    }

    /// A selection is for both sides.
    pub fn select(&mut self, part: Option<Part>) {
        self.select_either(part, None);
    }

    pub fn select_half_edge(&mut self, half_edge: Option<u32>) {
        self.select_either(None, half_edge);
    }

    fn select_either(&mut self, part: Option<Part>, half_edge: Option<u32>) {
        let entry = |key, kind: fn(u32) -> Part| {
            let index = part.filter(|part| kind(part.index()) == *part).map(Part::index);
            (self.key_for_both_sides(key), index.to_value())
        };
        let changes = vec![
            entry(Selection::VERTEX, Part::Vertex),
            entry(Selection::TRIANGLE, Part::Triangle),
            entry(Selection::FACE, Part::Face),
            (self.key_for_both_sides(Selection::HALF_EDGE), half_edge.to_value()),
        ];
        self.act(Action::Set(changes));
    }

    pub fn hovered(&self) -> Option<Part> {
        self.focus.hovered.as_ref().filter(|(name, _)| *name == self.object().name).map(|it| it.1)
    }

    pub fn hover(&mut self, part: Part) {
        self.focus.hovered_next = Some((self.object().name.clone(), part));
    }

    /// The triangles of the finding that is highlighted, where they are all this object's.
    pub fn highlighted_triangles(&self) -> &'a [u32] {
        let highlighted = self.focus.highlighted.filter(|_| self.scene().objects.len() == 1);
        highlighted
            .and_then(|code| self.engine.finding(self.side(), code))
            .map_or(&[], |finding| &finding.triangles)
    }

    /// What is under the pointer, or else what is selected.
    pub fn attended(&self) -> Option<Part> {
        self.hovered().or(self.selected())
    }
}
