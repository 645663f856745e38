//! What the drag that is going on has changed.

use std::sync::Arc;

use crate::scene::settings::Selection;
use crate::scene::{Object, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The same meshes look another way.
    Look,
    Place,
    Mesh,
}

impl Change {
    /// The camera and the selection are not among them: whoever moves those wants to see the mesh
    /// as it is.
    pub fn between(old: &Scene, new: &Scene) -> Option<Self> {
        if old.objects.len() != new.objects.len() || old.differences != new.differences {
            return Some(Self::Mesh);
        }
        let of_objects = old.objects.iter().zip(&new.objects).filter_map(Self::of_object);
        of_objects.max().or((old.light != new.light || old.view != new.view).then_some(Self::Look))
    }

    fn of_object((old, new): (&Object, &Object)) -> Option<Self> {
        let mut it = (old != new).then(|| old.clone())?;
        it.selection = Selection { lit_point: it.selection.lit_point, ..new.selection.clone() };
        if it == *new {
            return None;
        }
        (it.look, it.overlays) = (new.look.clone(), new.overlays.clone());
        (it.mapping, it.filtering) = (new.mapping.clone(), new.filtering.clone());
        if it == *new {
            return Some(Self::Look);
        }
        (it.transform, it.bounce) = (new.transform.clone(), new.bounce.clone());
        Some(if it == *new { Self::Place } else { Self::Mesh })
    }
}

#[derive(Default)]
pub struct Drag {
    /// The scene and the time of the last frame.
    last: Option<(Arc<Scene>, f64)>,
    /// The most that it has changed so far.
    pub change: Option<Change>,
}

impl Drag {
    /// For every frame. `is_playing` if the clock, and not the hand, moves the time.
    pub fn follow(&mut self, scene: &Arc<Scene>, time: f64, is_held: bool, is_playing: bool) {
        let last = self.last.replace((scene.clone(), time));
        let Some((old, then)) = last.filter(|_| is_held) else { return self.change = None };
        if self.change != Some(Change::Mesh) && !Arc::ptr_eq(&old, scene) {
            self.change = self.change.max(Change::between(&old, scene));
        }
        if then != time && (!is_playing || self.change.is_some()) {
            self.change = Some(Change::Mesh);
        }
    }
}
