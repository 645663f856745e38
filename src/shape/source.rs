//! Where an object's mesh comes from. Each kind of source has its own settings and its own builder.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Geometry, Progress, implicit, listed, parametric, script};
use crate::keys::{Group, Key, Parameters, Patch, Problem, Slot, Value};
use crate::platform::Watched;

macro_rules! sources {
    ($($kind:ident: $Settings:ty => $Builder:ty,)*) => {
        /// An object keeps the settings of every kind, so taking a file away brings its formulas back.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Sources {
            $(pub $kind: $Settings,)*
        }

        impl Sources {
            pub fn all(&self) -> impl Iterator<Item = &dyn Source> {
                [$(&self.$kind as &dyn Source),*].into_iter()
            }

            pub fn all_mut(&mut self) -> impl Iterator<Item = &mut dyn Source> {
                [$(&mut self.$kind as &mut dyn Source),*].into_iter()
            }
        }

        #[derive(Default)]
        pub struct Builders {
            $($kind: $Builder,)*
            /// It shares its settings with formulas on a grid.
            implicit: implicit::ImplicitBuilder,
        }

        impl Builders {
            /// The builder of the source that is in use.
            pub fn of(&mut self, sources: &Sources) -> &mut dyn Builder {
                if sources.in_use().implicit().is_some() {
                    return &mut self.implicit;
                }
                let all = [$(&mut self.$kind as &mut dyn Builder),*];
                all.into_iter().nth(sources.place_in_use()).expect("each source has a builder")
            }

            pub fn expire_changed_files(&mut self) {
                $(self.$kind.expire_changed_files();)*
            }
        }
    };
}

// The first that is given makes the mesh, and the last does if none is.
sources! {
    script: script::Script => script::Runner,
    listed: listed::Listed => listed::Reader,
    parametric: parametric::Parametric => parametric::SurfaceBuilder,
}

impl Sources {
    fn place_in_use(&self) -> usize {
        self.all().position(Source::is_given).unwrap_or(self.all().count() - 1)
    }

    pub fn in_use(&self) -> &dyn Source {
        self.all().nth(self.place_in_use()).expect("there is a source at that place")
    }
}

/// The settings of one kind of source, and what it can tell before it builds.
pub trait Source {
    fn is_given(&self) -> bool;
    fn groups(&self) -> Vec<&dyn Group>;
    fn groups_mut(&mut self) -> Vec<&mut dyn Group>;

    /// Its settings that are in no group, such as formulas. The next two read and change them.
    fn entries(&self) -> Patch {
        Patch::new()
    }

    fn get(&self, _: &Slot, _: &Parameters) -> Option<Value> {
        None
    }

    /// `None` where it has no such setting.
    fn set(&mut self, _: &Slot, _: &Value, _: &Parameters) -> Option<Result<(), String>> {
        None
    }

    /// The setting to blame for its size, and its triangles if they are known before it is built.
    fn size(&self) -> (Slot, Option<usize>);

    /// Where it is formulas sampled on a grid.
    fn on_grid(&self) -> Option<&parametric::Parametric> {
        None
    }

    /// Where its formulas are an equation and its box.
    fn implicit(&self) -> Option<&parametric::Parametric> {
        None
    }

    /// Where it is a loop.
    fn script(&self) -> Option<&script::Script> {
        None
    }

    /// The file that it is read from.
    fn file(&self) -> Option<&Path> {
        None
    }

    /// The lines that list it, where the scene holds them itself.
    fn text(&self) -> Option<&str> {
        None
    }
}

/// Makes one object's meshes, and keeps what it can from one to the next.
pub trait Builder {
    /// The last good mesh. If `request` gives none, its problem is added to `problems`.
    fn build(&mut self, request: &Request, problems: &mut Vec<Problem>) -> Option<Arc<Geometry>>;
    fn last(&self) -> Option<Arc<Geometry>>;

    /// Lets go of its last mesh, whose memory the next can then use.
    fn release(&mut self) {}

    /// The operations of the formulas that it keeps, whether or not they gave a mesh.
    fn node_count(&self) -> usize {
        0
    }

    /// What the run of a loop took that gave its mesh or its problem, however long ago.
    fn time_in_loop(&self) -> Duration {
        Duration::ZERO
    }

    fn watched(&self) -> Watched {
        Watched::default()
    }

    /// Makes the next `build` read again the files that have changed.
    fn expire_changed_files(&mut self) {}
}

/// What the meshes are wanted for, which decides where formulas are evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Always on the CPU.
    Measure,
    /// As `view.evaluate` says. Shaders pay on real hardware, while no formula is being typed.
    Draw { shaders_pay: bool },
    /// In the vertex shader wherever it can be.
    ReadBack,
}

/// All that a builder may know of its object.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub sources: &'a Sources,
    pub parameters: &'a Parameters,
    /// The object's name, as its keys have it.
    pub owner: Option<&'a str>,
    pub time: f64,
    pub purpose: Purpose,
    pub evaluate: parametric::Evaluate,
    /// From a flat sheet at 0 to the whole surface at 1.
    pub roll: f64,
    /// Triangles with no area at a pole stay.
    pub keeps_collapsed: bool,
    /// No vertex may be added to a grid's.
    pub needs_plain_grid: bool,
    /// Its vertices are being dragged, so their user never sees the lines that list them.
    pub is_edited_by_hand: bool,
    /// What the scene's earlier loops have left.
    pub time_for_loops: Duration,
    pub progress: &'a Progress,
}

impl Request<'_> {
    pub fn key(&self, slot: impl Into<Slot>) -> Key {
        Key::of(self.owner, slot)
    }
}
