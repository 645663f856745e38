//! The scene that is being edited, with its clock and its history.

use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    Open(Box<Document>),
    /// The scene has been written to this file.
    Saved(PathBuf),
    /// Back to the scene as it was opened.
    Reset,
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
    path: Option<PathBuf>,
}

impl From<Document> for State {
    fn from(document: Document) -> Self {
        let scene = Arc::new(document.scene);
        Self { opened: scene.clone(), scene, path: document.path }
    }
}

pub struct Session {
    state: State,
    clock: Clock,
    undone: Vec<State>,
    past: Vec<State>,
    in_gesture: bool,
}

impl Session {
    pub fn new(document: Document, clock: Clock) -> Self {
        Self {
            state: document.into(),
            clock,
            undone: Vec::new(),
            past: Vec::new(),
            in_gesture: false,
        }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.state.scene
    }

    /// The scene as it was opened, which is where each control's default comes from.
    pub fn opened(&self) -> &Arc<Scene> {
        &self.state.opened
    }

    pub fn path(&self) -> Option<&Path> {
        self.state.path.as_deref()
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
            Action::Open(document) => {
                let mut state = State::from(*document);
                if state.path.is_none() && state.scene.objects.len() == 1 {
                    state.scene = Arc::new(state.scene.with(&self.ways_of_looking())?);
                }
                self.step_to(state);
                self.clock.time = 0.0;
            }
            Action::Saved(path) => self.state.path = Some(path),
            Action::Reset if self.state.scene == self.state.opened => {}
            Action::Reset => {
                self.step_to(State { scene: self.state.opened.clone(), ..self.state.clone() })
            }
            Action::Undo => {
                self.in_gesture = false;
                travel(&mut self.state, &mut self.past, &mut self.undone);
            }
            Action::Redo => travel(&mut self.state, &mut self.undone, &mut self.past),
            Action::Play(playing) => self.clock.playing = playing,
            Action::Seek(time) => self.clock.time = time,
            Action::Tick(seconds) if self.clock.playing => {
                self.clock.time += seconds * self.state.scene.timing.speed;
            }
            Action::Tick(_) => {}
        }
        Ok(())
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
