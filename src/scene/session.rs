//! The scene that is being edited, with its lesson, its clock and its history.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lesson::Lesson;
use super::{Clock, Document, Patch, Problem, Scene};

const LASTING: [&str; 8] = [
    "view.shading",
    "view.wireframe",
    "view.fill",
    "view.cull",
    "view.evaluate",
    "view.stage",
    "view.background",
    "camera.projection",
];

#[derive(Clone, Debug)]
pub enum Action {
    Set(Patch),
    /// Ends a drag or a spell of typing. All that was set since the last one is one undo step.
    EndGesture,
    /// A shape or a mesh is opened within the lesson that is open; a file or a lesson replaces it.
    Open(Box<Document>),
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
    path: Option<PathBuf>,
    /// Counts the documents that have been opened.
    document: usize,
}

impl State {
    fn of(document: Document, count: usize) -> Self {
        let scene = Arc::new(document.scene);
        let opened = document.lesson.as_ref().map_or(&scene, |lesson| &lesson.step().scene).clone();
        Self {
            opened,
            scene,
            lesson: document.lesson.map(Arc::new),
            path: document.path,
            document: count,
        }
    }
}

pub struct Session {
    state: State,
    /// Each document as it last was in a file, or as it was opened.
    stored: Vec<State>,
    clock: Clock,
    undone: Vec<State>,
    past: Vec<State>,
    in_gesture: bool,
}

impl Session {
    pub fn new(document: Document, clock: Clock) -> Self {
        let state = State::of(document, 0);
        Self {
            stored: vec![state.clone()],
            state,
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
        self.state.path.as_deref()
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

    /// Looking around is not work, and nor is straying from a lesson's step.
    pub fn has_unsaved_work(&self) -> bool {
        let (now, stored) = (&self.state, &self.stored[self.state.document]);
        match (&now.lesson, &stored.lesson) {
            (Some(lesson), Some(stored)) => {
                !Arc::ptr_eq(lesson, stored) && !lesson.has_the_content_of(stored)
            }
            (Some(_), None) => true,
            _ if Arc::ptr_eq(&now.scene, &stored.scene) => false,
            _ => {
                let is_looking = |key: &str| {
                    key.starts_with("camera.") || key.contains("select.") || LASTING.contains(&key)
                };
                stored.scene.changes_to(&now.scene).iter().any(|(key, _)| !is_looking(key))
            }
        }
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
            Action::Saved(path) => {
                self.state.path = Some(path);
                self.stored[self.state.document] = self.state.clone();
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
            Action::Seek(time) => self.clock.time = time,
            Action::Tick(seconds) if self.clock.playing => {
                self.clock.time += seconds * self.state.scene.timing.speed
            }
            Action::Tick(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, document: Document) -> Result<(), Problem> {
        let mut state = State::of(document, self.stored.len());
        let is_plain = state.path.is_none() && state.lesson.is_none();
        if is_plain && state.scene.objects.len() == 1 {
            state.scene = Arc::new(state.scene.with(&self.ways_of_looking())?);
        }
        if is_plain && self.state.lesson.is_some() {
            state = State { scene: state.scene, ..self.state.clone() };
        } else {
            self.stored.push(state.clone());
        }
        self.clock.time = 0.0;
        if let Some(lesson) = state.lesson.as_ref().filter(|_| !is_plain) {
            self.clock = Clock::starting(lesson.step().script.time, 0.0);
        }
        self.step_to(state);
        Ok(())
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
                state = State::of(Scene::clone(&state.scene).into(), self.stored.len());
                self.stored.push(state.clone());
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
        LASTING.into_iter().filter_map(changed).collect()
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
