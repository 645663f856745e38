//! The scene that is being edited, with its lesson, its clock and its history.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lesson::Lesson;
use super::settings::About;
use super::unsaved::WAYS_OF_LOOKING;
use super::{Clock, Document, Patch, Problem, Scene, Work};

#[derive(Clone, Debug)]
pub enum Action {
    Set(Patch),
    /// Ends a drag or a spell of typing. All that was set since the last one is one undo step.
    EndGesture,
    /// A shape or a mesh is opened within the lesson that is open; a file or a lesson replaces it.
    Open(Box<Document>),
    /// Its file has changed. The camera, the clock and the step stay.
    Reload(Box<Document>),
    /// The scene, or its lesson, has been written to this file.
    Saved(PathBuf),
    /// Back to the scene as it was opened, or as the step has it.
    Reset,
    /// Counted from 0.
    GoToStep(usize),
    /// Starts, changes or closes the lesson, and leaves the scene as it is.
    SetLesson(Option<Lesson>),
    Undo,
    Redo,
    Play(bool),
    Seek(f64),
    /// This many seconds have passed on the wall clock.
    Tick(f64),
}

/// What one undo step brings back.
#[derive(Clone)]
struct State {
    scene: Arc<Scene>,
    opened: Arc<Scene>,
    lesson: Option<Arc<Lesson>>,
    /// Its place among the documents that have been opened.
    document: usize,
}

impl State {
    fn of(document: Document, count: usize) -> (Self, Stored) {
        let (scene, lesson) = (Arc::new(document.scene), document.lesson.map(Arc::new));
        let opened = lesson.as_ref().map_or(&scene, |lesson| &lesson.step().scene).clone();
        let work = match document.is_stored {
            true => Work { scene: scene.clone(), lesson: lesson.clone() },
            false => Work { scene: Arc::default(), lesson: None },
        };
        (Self { opened, scene, lesson, document: count }, Stored { path: document.path, work })
    }
}

/// A document as it last was in its file, or as it was opened. Undo cannot change that.
struct Stored {
    path: Option<PathBuf>,
    work: Work,
}

pub struct Session {
    state: State,
    stored: Vec<Stored>,
    clock: Clock,
    undone: Vec<State>,
    past: Vec<State>,
    in_gesture: bool,
}

impl Session {
    pub fn new(document: Document, clock: Clock) -> Self {
        let (state, stored) = State::of(document, 0);
        Self {
            state,
            stored: vec![stored],
            clock,
            undone: Vec::new(),
            past: Vec::new(),
            in_gesture: false,
        }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.state.scene
    }

    /// The scene as it was opened, or as the step has it: where each control's default comes from.
    pub fn opened(&self) -> &Arc<Scene> {
        &self.state.opened
    }

    pub fn lesson(&self) -> Option<&Arc<Lesson>> {
        self.state.lesson.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.stored[self.state.document].path.as_deref()
    }

    pub(super) fn stored(&self) -> &Work {
        &self.stored[self.state.document].work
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

    /// A refused action changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Problem> {
        match action {
            Action::Set(patch) => {
                let scene = self.state.scene.with(&patch)?;
                if scene != *self.state.scene {
                    self.keep_bounces_steady(&scene);
                    self.advance_to(State { scene: Arc::new(scene), ..self.state.clone() });
                }
            }
            Action::EndGesture => self.in_gesture = false,
            Action::Open(document) => self.open(*document)?,
            Action::Reload(document) => self.reload(*document),
            Action::Saved(path) => {
                let work =
                    Work { scene: self.state.scene.clone(), lesson: self.state.lesson.clone() };
                self.stored[self.state.document] = Stored { path: Some(path), work };
            }
            Action::Reset if self.state.scene == self.state.opened => {}
            Action::Reset => {
                self.step_to(State { scene: self.state.opened.clone(), ..self.state.clone() })
            }
            Action::GoToStep(place) => self.go_to_step(place),
            Action::SetLesson(lesson) => self.set_lesson(lesson),
            Action::Undo => {
                self.in_gesture = false;
                travel(&mut self.state, &mut self.past, &mut self.undone);
            }
            Action::Redo => travel(&mut self.state, &mut self.undone, &mut self.past),
            Action::Play(playing) => self.clock.playing = playing,
            Action::Seek(time) => self.clock.time = time.clamp(-Clock::FARTHEST, Clock::FARTHEST),
            Action::Tick(seconds) if self.clock.playing => {
                self.clock.time += seconds * self.state.scene.timing.speed
            }
            Action::Tick(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, document: Document) -> Result<(), Problem> {
        let (mut state, stored) = State::of(document, self.stored.len());
        let is_plain = stored.path.is_none() && state.lesson.is_none();
        if is_plain && state.scene.objects.len() == 1 {
            state.scene = Arc::new(state.scene.with(&self.ways_of_looking())?);
        }
        if is_plain && self.state.lesson.is_some() {
            state = State { scene: state.scene, ..self.state.clone() };
        } else {
            self.stored.push(stored);
        }
        self.clock.time = 0.0;
        if let Some(lesson) = state.lesson.as_ref().filter(|_| !is_plain) {
            self.clock = Clock::starting(lesson.step().script.time, 0.0);
        }
        self.step_to(state);
        Ok(())
    }

    fn reload(&mut self, mut document: Document) {
        if let Some((new, old)) = document.lesson.as_mut().zip(self.lesson()) {
            new.place = old.place.min(new.steps.len() - 1);
            document.scene = Scene::clone(&new.step().scene);
        }
        let (mut state, stored) = State::of(document, self.state.document);
        if state.scene.camera == self.state.opened.camera {
            Arc::make_mut(&mut state.scene).camera = self.state.scene.camera.clone();
        }
        self.stored[state.document] = stored;
        self.step_to(state);
    }

    fn go_to_step(&mut self, place: usize) {
        let Some(lesson) = self.state.lesson.as_ref().filter(|lesson| place < lesson.steps.len())
        else {
            return;
        };
        let lesson = Lesson { place, ..Lesson::clone(lesson) };
        let scene = lesson.step().scene.clone();
        self.clock = Clock::starting(lesson.step().script.time, self.clock.time);
        self.step_to(State {
            opened: scene.clone(),
            scene,
            lesson: Some(Arc::new(lesson)),
            ..self.state.clone()
        });
    }

    fn set_lesson(&mut self, lesson: Option<Lesson>) {
        let mut state = self.state.clone();
        match lesson {
            Some(lesson) => {
                (state.opened, state.lesson) = (lesson.step().scene.clone(), Some(Arc::new(lesson)))
            }
            // What is left is a new document, so that saving it cannot overwrite the lesson.
            None => {
                let (scene, stored) =
                    (state.scene, Work { scene: state.opened.clone(), lesson: None });
                state = State {
                    scene,
                    opened: state.opened,
                    lesson: None,
                    document: self.stored.len(),
                };
                self.stored.push(Stored { path: None, work: stored });
            }
        }
        self.advance_to(state);
    }

    /// What the user has changed about how things are drawn, which lasts from shape to shape.
    fn ways_of_looking(&self) -> Patch {
        let State { scene, opened, .. } = &self.state;
        let changed = |key: &str| {
            let value = scene.get(key).filter(|value| opened.get(key).as_ref() != Some(value))?;
            Some((key.to_owned(), value))
        };
        WAYS_OF_LOOKING.into_iter().filter_map(changed).collect()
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
