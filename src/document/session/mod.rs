//! The scene that is being edited, with its lesson, its clock and its history.

mod answering;
mod clock;
mod defaults;
mod unsaved;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Document;
use super::lesson::{Answer, Kinship, Lesson, MOST_STEPS, past_the_limit_of_steps};
use crate::keys::{Patch, Problem, Slot, Traits, entries_of};
use crate::scene::Scene;
use crate::scene::settings::About;

pub use clock::Clock;
pub use unsaved::{Work, WorkId};

#[derive(Clone, Debug)]
pub enum Action {
    Set(Patch),
    /// Ends a drag or a spell of typing. All that was set since the last one is one undo step.
    EndGesture,
    /// A shape or a mesh is opened within the lesson that is open; a file, a link or a lesson replaces it.
    Open(Box<Document>),
    /// Its file has changed. The camera, the clock and the step stay.
    Reload(Box<Document>),
    /// Code from a file that has changed, as an undo step by itself.
    Follow(Patch),
    /// The scene, or its lesson, has been written to this file as this text.
    Saved(PathBuf, Arc<str>),
    /// Back to the scene as it was opened, or as the step has it.
    Reset,
    /// Counted from 0.
    GoToStep(usize),
    /// Starts, changes or closes the lesson, and leaves the scene as it is.
    SetLesson(Option<Lesson>),
    /// Starts or ends the editing of the lesson. Ending it keeps the view.
    EditLesson(bool),
    /// The scene on screen becomes its step's. Nothing on screen changes, so it is no undo step.
    KeepView,
    /// Shows the exercise's solution, or else the answer again. In the editor, that is the start.
    ShowSolution(bool),
    /// Removes the present step, unless it is the only one.
    RemoveStep,
    Undo,
    Redo,
    /// Undoes what has been changed since, and leaves none of it to redo.
    TakeBack(Checkpoint),
    Play(bool),
    Seek(f64),
    /// This many seconds have passed on the wall clock.
    Tick(f64),
}

/// A place in the history of one view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkpoint {
    view: usize,
    undo_steps: usize,
}

/// What one undo step brings back.
#[derive(Clone)]
struct State {
    scene: Arc<Scene>,
    opened: Arc<Scene>,
    /// With the scene of its present step, which is thereby kept at hand.
    lesson: Option<(Arc<Lesson>, Arc<Scene>)>,
    /// The text that the document was read from.
    original: Option<Arc<str>>,
    /// Its place among the things that are stored.
    document: usize,
    /// Likewise. In a lesson, each visit to a step or a shape is a view, with unsaved work of its own.
    view: usize,
    answers: Arc<Vec<Answer>>,
    handed_in_by: Option<String>,
}

fn with_its_scene(lesson: Lesson) -> (Arc<Lesson>, Arc<Scene>) {
    let scene = lesson.scene();
    (Arc::new(lesson), scene)
}

/// A document as it last was in its file, or as it was opened. Undo cannot change that.
#[derive(Clone, Default)]
pub(super) struct Stored {
    file: Option<(PathBuf, Arc<str>)>,
    pub scene: Arc<Scene>,
    pub lesson: Option<Arc<Lesson>>,
    /// It has no file but those of its code.
    is_of_code: bool,
}

pub struct Session {
    state: State,
    stored: Vec<Stored>,
    clock: Clock,
    undone: Vec<State>,
    past: Vec<State>,
    in_gesture: bool,
    /// The document whose lesson is being edited.
    edited: Option<usize>,
}

impl State {
    /// Adds the document to `stored`.
    fn of(document: Document, stored: &mut Vec<Stored>) -> Self {
        let (scene, lesson) = (Arc::new(document.scene), document.lesson.map(with_its_scene));
        let opened = lesson.as_ref().map_or(&scene, |(_, scene)| scene).clone();
        stored.push(match document.is_stored {
            true => Stored {
                is_of_code: document.path.is_none() && !document.code_files.is_empty(),
                file: document.path.map(|path| (path, document.text.clone().unwrap_or_default())),
                scene: scene.clone(),
                lesson: lesson.as_ref().map(|(lesson, _)| lesson.clone()),
            },
            false => Stored::default(),
        });
        let place = stored.len() - 1;
        let (original, answers, handed_in_by) =
            (document.text, Arc::new(document.answers), document.handed_in_by);
        Self {
            opened,
            scene,
            lesson,
            original,
            document: place,
            view: place,
            answers,
            handed_in_by,
        }
        .noting_the_answer()
    }
}

impl Session {
    pub fn new(document: Document, clock: Clock) -> Self {
        let mut stored = Vec::new();
        let (state, undone, past) = (State::of(document, &mut stored), Vec::new(), Vec::new());
        Self { state, stored, clock, undone, past, in_gesture: false, edited: None }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.state.scene
    }

    /// The scene as it was opened, chosen or stepped to: where each control's default comes from.
    pub fn opened(&self) -> &Arc<Scene> {
        &self.state.opened
    }

    pub fn lesson(&self) -> Option<&Arc<Lesson>> {
        self.state.lesson.as_ref().map(|(lesson, _)| lesson)
    }

    /// The scene of the lesson's present step, if the one on screen is another.
    pub fn step_strayed_from(&self) -> Option<&Arc<Scene>> {
        let (_, step) = self.state.lesson.as_ref()?;
        (!Arc::ptr_eq(step, self.scene()) && step != self.scene()).then_some(step)
    }

    /// Another shape has been chosen while a lesson is read, and the step is not about it.
    pub fn is_lesson_waiting(&self) -> bool {
        !self.is_editing_lesson() && self.step_strayed_from().is_some_and(|it| it != self.opened())
    }

    /// The lesson, unless it is waiting.
    pub fn lesson_in_view(&self) -> Option<&Arc<Lesson>> {
        self.lesson().filter(|_| !self.is_lesson_waiting())
    }

    pub fn is_editing_lesson(&self) -> bool {
        self.lesson().is_some() && self.edited == Some(self.state.document)
    }

    /// The document's file, and the text that was last read from it or written to it.
    pub fn file(&self) -> Option<(&Path, &str)> {
        self.stored[self.state.document].file.as_ref().map(|(path, text)| (&**path, &**text))
    }

    pub fn path(&self) -> Option<&Path> {
        self.file().map(|(path, _)| path)
    }

    /// The text that the document was read from, whose comments a save keeps.
    pub fn original(&self) -> Option<&Arc<str>> {
        self.state.original.as_ref()
    }

    pub(super) fn stored(&self, place: usize) -> &Stored {
        &self.stored[place]
    }

    /// Tells one visit to a step or a shape from another.
    pub fn view(&self) -> usize {
        self.state.view
    }

    /// The lesson's title and note, or else the scene's.
    pub fn about(&self) -> &About {
        self.lesson().map_or(&self.state.scene.about, |lesson| &lesson.about)
    }

    /// Tells one opened document from another.
    pub fn document(&self) -> usize {
        self.state.document
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// For when no gesture is going on.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { view: self.view(), undo_steps: self.past.len() }
    }

    /// A refused action changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Problem> {
        match action {
            Action::Set(patch) => {
                let scene = self.state.scene.with(&patch)?;
                if scene != *self.state.scene {
                    self.keep_bounces_steady(&scene);
                    self.advance_to(self.with_scene(Arc::new(scene), self.opened().clone()));
                }
            }
            Action::EndGesture => self.in_gesture = false,
            Action::Open(document) => self.open(*document)?,
            Action::Reload(document) => self.reload(*document),
            Action::Follow(patch) => self.follow(&patch)?,
            Action::Saved(path, text) => self.saved(path, text),
            Action::Reset => self.reset(),
            Action::GoToStep(place) => {
                let lesson = self.lesson().filter(|lesson| place < lesson.steps.len());
                if let Some(lesson) = lesson {
                    self.go_to_step(Lesson { place, ..Lesson::clone(lesson) });
                }
            }
            Action::SetLesson(Some(lesson)) => self.set_lesson(lesson)?,
            Action::SetLesson(None) => self.close_lesson(),
            Action::EditLesson(is_on) => self.edit_lesson(is_on),
            Action::ShowSolution(is_on) => self.show_solution(is_on),
            Action::KeepView => self.keep_view(),
            Action::RemoveStep => self.remove_step(),
            Action::Undo => {
                self.in_gesture = false;
                travel(&mut self.state, &mut self.past, &mut self.undone);
            }
            Action::Redo => travel(&mut self.state, &mut self.undone, &mut self.past),
            Action::TakeBack(checkpoint) => self.take_back(checkpoint),
            Action::Play(playing) => self.clock.playing = playing,
            Action::Seek(time) => self.clock.time = time.clamp(-Clock::FARTHEST, Clock::FARTHEST),
            Action::Tick(seconds) if self.clock.playing => {
                self.clock.time += seconds * self.state.scene.timing.speed
            }
            Action::Tick(_) => {}
        }
        Ok(())
    }

    fn with_scene(&self, scene: Arc<Scene>, opened: Arc<Scene>) -> State {
        let state = State { scene, opened, ..self.state.clone() };
        if self.is_editing_lesson() { state } else { state.noting_the_answer() }
    }

    fn open(&mut self, document: Document) -> Result<(), Problem> {
        // Once another shape has been chosen, the view is no longer an edit of the step.
        if self.is_editing_lesson() && self.step_strayed_from() == Some(self.opened()) {
            self.keep_view();
        }
        let is_plain = document.path.is_none() && document.lesson.is_none() && !document.is_linked;
        let sets_the_clock = document.lesson.is_some() || document.is_linked;
        let clock = sets_the_clock.then(|| Clock::starting(document.held_time(), 0.0));
        let mut state = State::of(document, &mut self.stored);
        if is_plain && state.scene.objects.len() == 1 {
            state.scene = Arc::new(state.scene.with(&self.ways_of_looking())?);
        }
        if is_plain && self.lesson().is_some() {
            let State { scene, opened, view, .. } = state;
            state = State { scene, opened, view, ..self.state.clone() };
        }
        self.clock = clock.unwrap_or(Clock { time: 0.0, ..self.clock });
        self.step_to(state);
        Ok(())
    }

    /// It is another document, so that undo goes back to one that knows the file only as it was.
    fn reload(&mut self, mut document: Document) {
        if let Some((new, old)) = document.lesson.as_mut().zip(self.lesson()) {
            new.place = old.place.min(new.steps.len() - 1);
            document.scene = Scene::clone(&new.step().scene());
        }
        if !self.is_editing_lesson() {
            document = document.with_answers(self.answers(), Kinship::Same);
        }
        let mut state = State::of(document, &mut self.stored);
        if self.is_editing_lesson() {
            self.edited = Some(state.document);
        } else if state.scene.camera == self.state.opened.camera {
            Arc::make_mut(&mut state.scene).camera = self.state.scene.camera.clone();
        }
        self.step_to(state);
    }

    /// A scene that was opened from the code's file has nothing new to save, and is reset to it.
    fn follow(&mut self, patch: &Patch) -> Result<(), Problem> {
        let mut state = self.with_scene(self.scene().with(patch)?.into(), self.opened().clone());
        let stored = &mut self.stored[state.view];
        if stored.is_of_code {
            stored.scene = stored.scene.with(patch).map_or(stored.scene.clone(), Arc::new);
            state.opened = state.opened.with(patch).map_or(state.opened.clone(), Arc::new);
        }
        if state.scene != self.state.scene {
            self.step_to(state);
        }
        Ok(())
    }

    fn saved(&mut self, path: PathBuf, text: Arc<str>) {
        let (scene, lesson) = (self.scene().clone(), self.lesson().cloned());
        let scene = self.step_strayed_from().cloned().unwrap_or(scene);
        self.stored[self.state.view].scene = scene.clone();
        self.stored[self.state.document] =
            Stored { file: Some((path, text)), scene, lesson, is_of_code: false };
    }

    fn reset(&mut self) {
        let scene = self.state.lesson.as_ref().map_or(self.opened(), |(_, scene)| scene).clone();
        if scene != self.state.scene {
            self.step_to(self.with_scene(scene.clone(), scene));
        }
    }

    /// What has been opened or reloaded since then stays.
    fn take_back(&mut self, Checkpoint { view, undo_steps }: Checkpoint) {
        if view == self.view() && undo_steps < self.past.len() {
            self.state = self.past.split_off(undo_steps).swap_remove(0);
            self.in_gesture = false;
        }
    }

    fn go_to_step(&mut self, lesson: Lesson) {
        self.clock = Clock::starting(lesson.step().script.time, self.clock.time);
        let (lesson, scene) = with_its_scene(Lesson { shows_solution: false, ..lesson });
        self.stored.push(Stored { scene: scene.clone(), ..Stored::default() });
        self.step_to(State {
            opened: scene.clone(),
            scene: self.answered(&lesson, &scene),
            lesson: Some((lesson, scene)),
            view: self.stored.len() - 1,
            ..self.state.clone()
        });
    }

    fn remove_step(&mut self) {
        if let Some(lesson) = self.lesson().filter(|lesson| lesson.steps.len() > 1) {
            let mut lesson = Lesson::clone(lesson);
            lesson.steps.remove(lesson.place);
            lesson.place = lesson.place.min(lesson.steps.len() - 1);
            self.go_to_step(lesson);
        }
    }

    fn keep_view(&mut self) {
        if let Some(lesson) = self.lesson().filter(|_| self.step_strayed_from().is_some()) {
            self.state.lesson = Some(with_its_scene(lesson.with_view(self.scene().clone())));
            self.state.opened = self.scene().clone();
        }
    }

    fn set_lesson(&mut self, lesson: Lesson) -> Result<(), Problem> {
        if lesson.steps.len() > MOST_STEPS {
            return Err(Problem::new(Slot::Unknown("step".to_owned()), past_the_limit_of_steps()));
        }
        let (lesson, step) = with_its_scene(lesson);
        let opened = if step == self.state.scene { &step } else { self.opened() }.clone();
        self.advance_to(State { opened, lesson: Some((lesson, step)), ..self.state.clone() });
        Ok(())
    }

    /// What is left is a new document, so that saving it cannot overwrite the lesson.
    fn close_lesson(&mut self) {
        self.stored.push(Stored::default());
        let document = self.stored.len() - 1;
        let (lesson, original, answers, handed_in_by) = Default::default();
        self.step_to(State {
            lesson,
            original,
            document,
            answers,
            handed_in_by,
            ..self.state.clone()
        });
    }

    /// What the user has changed about how things are drawn, which lasts from shape to shape.
    fn ways_of_looking(&self) -> Patch {
        let State { scene, opened, .. } = &self.state;
        let of_first = scene.objects.iter().take(1).flat_map(|first| first.groups());
        let mut changed = entries_of(of_first.chain(scene.groups()));
        changed.retain(|(key, value)| {
            key.slot.has(Traits::CARRIED_OVER) && opened.get(key).as_ref() != Some(value)
        });
        changed
    }

    fn advance_to(&mut self, state: State) {
        let before = std::mem::replace(&mut self.state, state);
        if !std::mem::replace(&mut self.in_gesture, true) {
            self.past.push(before);
        }
        self.undone.clear();
    }

    /// Makes a change that is an undo step by itself.
    fn step_to(&mut self, state: State) {
        self.in_gesture = false;
        self.advance_to(state);
        self.in_gesture = false;
    }

    fn keep_bounces_steady(&mut self, next: &Scene) {
        let mut pairs = self.state.scene.objects.iter().zip(&next.objects);
        let changed =
            pairs.find(|(old, new)| old.bounce.enabled && old.bounce.period != new.bounce.period);
        if let Some((old, new)) = changed {
            self.clock.keep_place_in_bounce(&old.bounce, &new.bounce);
        }
    }
}

fn travel(present: &mut State, from: &mut Vec<State>, to: &mut Vec<State>) {
    if let Some(state) = from.pop() {
        to.push(std::mem::replace(present, state));
    }
}
