//! One thing in a scene: where its mesh comes from, how it moves and how it looks.

use indexmap::IndexMap;

use super::faults::Faults;
use super::settings::{
    Bench, Bounce, BufferLayout, Build, Decorations, Filtering, Flying, Look, Mapping, Normals,
    NormalsFrom, Overlays, Repair, Selection, Shader, Simplify, Smooth, Subdivide, Transform,
};
use crate::keys::{Group, Parameter, Parameters, groups};
use crate::mesh::editable_mesh::MOST_VERTICES;
use crate::mesh::operations::subdivision::Trace;
use crate::shape::parametric::{Layout, Parametric};
use crate::shape::script::Script;
use crate::shape::spline::NetOverlay;
use crate::shape::{Geometry, Source, Sources};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    pub name: String,
    /// The built-in shape that it started from, if any.
    pub shape: String,
    pub sources: Sources,
    pub parameters: Parameters,
    pub bounce: Bounce,
    pub transform: Transform,
    pub look: Look,
    pub mapping: Mapping,
    pub filtering: Filtering,
    pub shader: Shader,
    pub overlays: Overlays,
    pub decorations: Decorations,
    pub flying: Flying,
    pub selection: Selection,
    pub build: Build,
    pub repair: Repair,
    pub simplify: Simplify,
    pub subdivide: Subdivide,
    pub smooth: Smooth,
    pub normals: Normals,
    pub bench: Bench,
    pub buffer_layout: BufferLayout,
    pub faults: Faults,
    /// Findings that belong to this shape, by code, each with its explanation.
    pub expected: IndexMap<String, String>,
}

groups!(Object: bounce, transform, look, mapping, filtering, shader, overlays, decorations, flying, selection, build, repair, simplify, subdivide, smooth, normals, bench, buffer_layout, faults);

impl Object {
    /// Those of its sources, and then its own.
    pub(crate) fn all_groups(&self) -> impl Iterator<Item = &dyn Group> {
        self.sources.all().flat_map(Source::groups).chain(self.groups())
    }

    pub fn source(&self) -> &dyn Source {
        self.sources.in_use()
    }

    /// Its formulas and their grid, where those make its mesh.
    pub fn on_grid(&self) -> Option<&Parametric> {
        self.source().on_grid()
    }

    /// Its equation and its box, where those make its mesh.
    pub fn implicit(&self) -> Option<&Parametric> {
        self.source().implicit()
    }

    /// Its loop, where that makes its mesh.
    pub fn script(&self) -> Option<&Script> {
        self.source().script()
    }

    /// Whether `grid.rows` and `grid.columns` have a say in its mesh.
    pub fn has_rows(&self) -> bool {
        self.on_grid().is_some() || self.script().is_some()
    }

    /// Its formulas, where those make its mesh in any way.
    pub fn formulas(&self) -> Option<&Parametric> {
        self.on_grid().or(self.implicit())
    }

    /// The layout of its grid, where its vertices are that grid's and not a solid's or an
    /// operation's.
    pub fn layout(&self) -> Option<Layout> {
        let source = self.on_grid().filter(|source| !source.solid.is_on() && !self.is_refined());
        source.filter(|source| source.patch_count() == 1).map(|source| source.grid.layout)
    }

    /// Whether its source gives it caps and a wall, as a surface of revolution.
    pub fn is_turned(&self) -> bool {
        self.on_grid().is_some_and(Parametric::can_be_hollowed)
    }

    /// The thickness of its wall, where that is an operation.
    pub fn wall(&self) -> Option<f64> {
        Some(self.sources.parametric.solid.wall).filter(|&wall| wall > 0.0 && !self.is_turned())
    }

    /// Whether an operation makes a new mesh from its source's.
    pub fn is_refined(&self) -> bool {
        self.repair.enabled
            || self.simplify.operation().is_some()
            || self.subdivide.operation().is_some()
            || self.smooth.operation().is_some()
            || self.wall().is_some()
    }

    /// Whether the vertices that its source lists can be dragged. Those of a cage that is drawn can
    /// be, unless that would lose something that its text holds.
    pub fn has_handles(&self, geometry: &Geometry) -> bool {
        let authored = geometry.authored();
        let is_plain_cage = || {
            self.subdivide.cage
                && geometry.subdivision().is_some_and(Trace::has_a_cage)
                && self.source().text().is_some()
                && !self.sources.listed.may_be_printout()
                && authored.mesh().uvs.is_none()
        };
        (self.bench.handles || is_plain_cage()) && authored.counts().vertices <= MOST_VERTICES
    }

    /// What is drawn over its spline, where it is one and lies where its points put it.
    pub fn net_overlay(&self) -> Option<&NetOverlay> {
        let source = self.on_grid().filter(|source| source.is_spline() && self.build.roll == 1.0);
        source.map(|source| &source.net_overlay)
    }

    pub fn shows_net(&self) -> bool {
        self.net_overlay().is_some_and(|overlay| overlay.net)
    }

    /// A shader places each vertex from its formulas alone.
    pub fn suits_a_shader(&self) -> bool {
        self.layout().is_some() && self.build.roll == 1.0 && self.normals.from == NormalsFrom::Exact
    }

    /// The start and the length of each motion whose period is a setting.
    pub fn periods(&self) -> Vec<(f64, f64)> {
        let bounce = self.bounce.enabled.then_some((-self.bounce.phase, self.bounce.period));
        let spin = (self.transform.spin != 0.0).then(|| (0.0, 360.0 / self.transform.spin.abs()));
        self.parameters.values().filter_map(Parameter::swing).chain(bounce).chain(spin).collect()
    }
}
