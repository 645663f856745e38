//! An object's settings for looking inside its mesh.

use glam::DVec3;
use strum::{Display, EnumIter, EnumString, VariantNames};

use crate::keys::{Kind, Setting, settings, stored_by_name};
use crate::mesh::Weighting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum NormalsFrom {
    /// From the derivatives, or as the file has them.
    Exact,
    Face,
    Sum,
    SumByArea,
    SumByAngle,
}

impl NormalsFrom {
    /// `None` unless it is a sum.
    pub fn weighting(self) -> Option<Weighting> {
        match self {
            Self::Exact | Self::Face => None,
            Self::Sum => Some(Weighting::Plain),
            Self::SumByArea => Some(Weighting::Area),
            Self::SumByAngle => Some(Weighting::Angle),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Cut {
    Proper,
    Fan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum IndexType {
    U16,
    U32,
}

stored_by_name!(NormalsFrom, Cut, IndexType);

/// The tabs under the viewport.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Tab {
    #[default]
    Curves,
    Matrices,
    Normals,
    Lighting,
    Vertices,
    Faces,
    Triangles,
    HalfEdges,
    Uv,
    Build,
    Bench,
    Shader,
    /// The editor, which is beside the view and not under it.
    Code,
}

impl Tab {
    /// What the window calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Curves => "Curves",
            Self::Matrices => "Matrices",
            Self::Normals => "Normals",
            Self::Lighting => "Lighting",
            Self::Vertices => "Vertices",
            Self::Faces => "Faces",
            Self::Triangles => "Triangles",
            Self::HalfEdges => "Half-edges",
            Self::Uv => "UV",
            Self::Build => "Build",
            Self::Bench => "Edit",
            Self::Shader => "Shader",
            Self::Code => "Code",
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Vertices | Self::Faces | Self::Triangles | Self::HalfEdges)
    }

    /// Whether it would be wrong about a mesh that a coarse one stands in for.
    pub fn needs_the_mesh(self) -> bool {
        !matches!(self, Self::Curves | Self::Matrices | Self::Lighting | Self::Code)
    }

    /// Whether it shows single vertices or triangles.
    pub fn shows_parts(self) -> bool {
        self.is_table() || self == Self::Uv
    }
}

const fn index(label: &'static str) -> Setting<'static> {
    Setting::number(label, 0.0, 1000.0).legal(0.0, u32::MAX as f64).whole().optional()
}

settings! {
    pub struct Overlays {
        /// Mark each vertex with a dot.
        "show.points" => points: bool = false, Setting::new("Points", Kind::Switch);
        /// Draw each vertex's normal.
        "show.normals" => normals: bool = false, Setting::new("Normal lines", Kind::Switch);
        /// Draw the edges that are in only one face.
        "show.boundary" => boundary: bool = false, Setting::new("Boundary", Kind::Switch);
        /// Draw each half-edge as an arrow inside its face, on a mesh of up to 12,000 of them.
        "show.half_edges" => half_edges: bool = false, Setting::new("Half-edge arrows", Kind::Switch);
        /// Number the vertices that are in view, as far as there is room.
        "show.vertex_numbers" => vertex_numbers: bool = false,
            Setting::new("Vertex numbers", Kind::Switch);
        /// Number the triangles that are in view, as far as there is room.
        "show.triangle_numbers" => triangle_numbers: bool = false,
            Setting::new("Triangle numbers", Kind::Switch);
        /// Draw the two variables that place the selected vertex, as angles where they are angles.
        "show.variables" => variables: bool = false, Setting::new("Variables", Kind::Switch);
        /// How many triangles have added their arrows to the selected vertex's summed normal.
        "show.arrows_added" [NOT_EASED] => arrows_added: Option<u32> = None,
            Setting::number("Arrows", 0.0, 6.0).legal(0.0, 1e6).whole().optional();
        /// Pull the triangles apart, to see each by itself.
        "show.explode" => explode: f64 = 0.0, Setting::share("Explode");
    }
}

settings! {
    pub struct Selection [VIEW_ONLY, NOT_EASED] {
        /// The vertex to light up, counted from 0. `auto` is none.
        "select.vertex" => vertex: Option<u32> = None, index("Vertex");
        /// The triangle to light up, counted from 0. `auto` is none.
        "select.triangle" => triangle: Option<u32> = None, index("Triangle");
        /// The face to light up in a mesh of polygons, counted from 0. `auto` is none.
        "select.face" => face: Option<u32> = None, index("Face");
        /// The half-edge to light up, with its next and its twin, counted from 0. `auto` is none.
        "select.half_edge" => half_edge: Option<u32> = None, index("Half-edge");
        /// Where the lighting equation is shown: the surface's nearest place to this `x; y; z` of the mesh. `auto` is none.
        "select.lit_point" [NO_CONTROL] => lit_point: Option<DVec3> = None, Setting::new("Lit point", Kind::List(3)).optional();
    }
}

settings! {
    pub struct Normals {
        /// Where the normals come from: the derivatives or the file, each face, or a sum of faces.
        "normals.from" => from: NormalsFrom = NormalsFrom::Exact,
            Setting::new("Normals", Kind::Choice(NormalsFrom::VARIANTS));
        /// Sum over all the vertices of a seam or a pole together, as a plain loop would not.
        "normals.across_seams" => across_seams: bool = false,
            Setting::new("Sum across seams", Kind::Switch);
    }
}

settings! {
    pub struct Bench [GOES_WITH_MESH, AUTHORED] {
        /// Cut polygons into triangles that stay inside them, or as a fan from one corner.
        "mesh.cut" => cut: Cut = Cut::Proper,
            Setting::new("Triangulate", Kind::Choice(Cut::VARIANTS)).labelled(&["Within the outline", "As a fan"]);
        /// The corner of each polygon that its fan starts from, counted from 0.
        "mesh.fan_corner" [NOT_EASED] => fan_corner: u32 = 0,
            Setting::number("First corner", 0.0, 7.0).legal(0.0, 1e6).whole();
        /// Give the vertices of a small, listed mesh handles to drag.
        "mesh.handles" => handles: bool = false, Setting::new("Drag vertices", Kind::Switch);
    }
}

settings! {
    /// How the tables show the buffers.
    pub struct BufferLayout {
        /// Show one buffer with a stride, in place of a buffer for each attribute.
        "buffers.interleaved" => interleaved: bool = false, Setting::new("Interleaved", Kind::Switch);
        /// Show the indices as 16-bit or as 32-bit numbers.
        "buffers.indices" => indices: IndexType = IndexType::U32,
            Setting::new("Indices", Kind::Choice(IndexType::VARIANTS)).labelled(&["16-bit", "32-bit"]);
    }
}
