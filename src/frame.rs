//! A picture described as plain data: what `scene` hands to `render`.
//!
//! A frame's world is unit space, in which what the camera frames is the unit ball.

use std::ops::Range;
use std::sync::Arc;

use by_address::ByAddress;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use strum::{Display, EnumString, VariantNames};

pub use crate::mesh::colors::Finish;
pub use crate::mesh::{Color, Shared};
use crate::shader;
pub use crate::shape::parametric::{Pin, SurfaceProgram};
pub use crate::texture::Filter;

/// The longest side of a picture, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 8192;

/// The width of an edge in pixels: a point, or one pixel where that is near enough.
pub fn edge_pixels(pixels_per_point: f32) -> f32 {
    if pixels_per_point < 1.4 { 1.0 } else { pixels_per_point }
}

pub type Buffer<T> = ByAddress<Arc<Vec<T>>>;

/// Equal frames give equal pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// In pixels.
    pub size: UVec2,
    /// Pixels in a point, the unit of line widths and of type.
    pub pixels_per_point: f32,
    pub background: Color,
    /// 1 is no multisampling.
    pub samples: u32,
    pub views: Vec<View>,
}

/// One camera's part of a frame, drawn in the order of its fields.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The frame's pixel columns that it fills, from top to bottom.
    pub columns: Range<u32>,
    pub view_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub light: Light,
    pub draws: Vec<Draw>,
    pub ground: Option<Ground>,
    pub strokes: Vec<Strokes>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// In the world. With `w` = 0 it is the direction toward a distant light.
    pub position: Vec4,
    pub model: LightModel,
    /// The share of a colour that shows where the light does not reach.
    pub ambient: f32,
    /// The strength of the highlight.
    pub specular: f32,
    /// Only the textbook's models have these two.
    pub diffuse: f32,
    pub shininess: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum LightModel {
    /// Made to look good, with each fill's finish.
    Studio,
    Phong,
    Blinn,
}

impl LightModel {
    pub fn is_textbook(self) -> bool {
        self != Self::Studio
    }
}

/// A level, see-through floor that fades away at its rim and takes the draws' soft shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub center: Vec3,
    pub radius: f32,
    /// The side of its squares, and a world X and Z at which two of their lines cross.
    pub cell: f32,
    pub crossing: Vec2,
    pub line_color: Color,
    pub floor_color: Color,
}

/// Triangles and edges over one set of vertices. Every index is in range.
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub vertices: Vertices,
    pub world_from_model: Mat4,
    pub normal_matrix: Mat3,
    pub fill: Option<Fill>,
    pub edges: Vec<Edges>,
    pub depth: Depth,
    /// Triangles that cast its shadow.
    pub shadow: Option<Buffer<u32>>,
    /// Only what lies between these two values of the vertices' own Y is drawn.
    pub shown_heights: Option<[f32; 2]>,
}

impl Draw {
    pub fn shadow_strength(&self) -> f32 {
        self.fill.as_ref().map_or(1.0, |fill| fill.shadow_strength)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vertices {
    pub placement: Placement,
    /// Where a program places the vertices, these replace its normals.
    pub normals: Option<Buffer<Vec3>>,
    pub uvs: Option<Buffer<Vec2>>,
    pub colors: Option<Buffer<Color>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    Given(Buffer<Vec3>),
    /// Triangles and edges that touch a vertex with no value are not drawn.
    Computed(ByAddress<Arc<SurfaceProgram>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Tested,
    /// Tested, but wins against a surface in the same place: for highlights.
    Decal,
    /// Later triangles cover earlier ones.
    Ignored,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    pub triangles: Buffer<u32>,
    /// The part of `triangles` to draw, in indices.
    pub range: Range<usize>,
    pub shading: Shading,
    /// Multiplies vertex colours and the texture. Below full alpha, it is blended.
    pub color: Color,
    /// Whether it is blended in order of depth with all else, and not in the order of drawing.
    pub is_see_through: bool,
    /// How dark its draw's shadow is, from 0 to 1.
    pub shadow_strength: f32,
    pub finish: Finish,
    /// Tints back faces, except in the shadings that show normals or UVs.
    pub back_color: Option<Color>,
    pub texture: Option<Texture>,
    /// Takes the place of `color`, vertex colours and the texture.
    pub height_ramp: Option<HeightRamp>,
    pub cull_back: bool,
    /// As seen on the screen.
    pub clockwise_is_front: bool,
    /// False lights with normals just as `normal_matrix` leaves them.
    pub normalize: bool,
    pub own: Option<OwnShaders>,
}

/// A user's shaders. A fragment shader takes the place of the fill's shading and colours.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnShaders {
    pub program: Arc<shader::Program>,
    /// What a vertex shader reads. The draw's own vertices are what it makes of them.
    pub inputs: Option<Vertices>,
    /// In the true world, and not in unit space.
    pub uniforms: shader::Uniforms,
}

impl Fill {
    /// All of the triangles, the same from both sides, with no texture.
    pub fn plain(triangles: Buffer<u32>, shading: Shading, color: Color) -> Self {
        Self {
            range: 0..triangles.0.len(),
            triangles,
            shading,
            color,
            is_see_through: false,
            shadow_strength: 1.0,
            finish: Finish::Plastic,
            back_color: None,
            texture: None,
            height_ramp: None,
            cull_back: false,
            clockwise_is_front: false,
            normalize: true,
            own: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Shading {
    /// One colour a triangle: lit by its own normal, coloured by its last vertex.
    Flat,
    Gouraud,
    Phong,
    Unlit,
    /// The world normal `n` as the pixel value `(n + 1)/2`.
    Normals,
    /// The pixel value `(u, v, 0)`.
    Uv,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// Its top row is at v = 1.
    pub picture: ByAddress<Arc<RgbaImage>>,
    pub texture_from_uv: Mat3,
    /// False clamps.
    pub repeat: bool,
    pub filter: Filter,
    /// Whether mipmaps are read at a finer level than OpenGL's rule gives, and anisotropically.
    pub sharpen: bool,
    /// Shows these in place of the picture's hues, by mipmap level. The last is for all the rest.
    pub level_colors: Option<&'static [Color; 8]>,
}

impl Texture {
    /// Added to the mipmap level, which is chosen for the more squeezed direction and so blurs the other.
    pub fn level_bias(&self) -> f32 {
        if self.sharpen { -0.6 } else { 0.0 }
    }

    /// The smallest copy of the picture that is read. Level 0 is the picture itself.
    pub fn last_level(&self) -> u32 {
        let side = self.picture.width().max(self.picture.height()).max(1);
        if self.filter == Filter::Mipmap { side.ilog2() } else { 0 }
    }

    /// Its matrix, for the picture read from the other end of v.
    pub fn upside_down(&self) -> Mat3 {
        Mat3::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y)
            * self.texture_from_uv
    }
}

/// Evenly spaced colours from one world height to another.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightRamp {
    pub heights: Range<f32>,
    pub colors: [Color; 9],
}

/// Lines as wide as [`edge_pixels`] says.
#[derive(Clone, Debug, PartialEq)]
pub struct Edges {
    pub pairs: Buffer<u32>,
    pub color: Color,
}

/// Smooth lines of any width, with round ends. One with no length is a dot.
#[derive(Clone, Debug, PartialEq)]
pub struct Strokes {
    pub segments: Vec<Segment>,
    /// In points.
    pub width: f32,
    pub depth: Depth,
}

/// In the world. The colour blends from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Segment {
    pub ends: [Vec3; 2],
    pub colors: [Color; 2],
}

/// Painted flat over a view. Places are in points from the view's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Text {
        text: String,
        at: Vec2,
        /// The spot of the text's box that lies at `at`, from (0, 0) at top left to (1, 1).
        anchor: Vec2,
        size: f32,
        color: Color,
        /// Fills a rounded box behind the text.
        backdrop: Option<Color>,
    },
    /// A lesson's words, with their top left corner at `at`.
    Page { page: Arc<crate::typeset::Page>, at: Vec2 },
    /// A box of evenly spaced colours, the first at the bottom.
    Bar { min: Vec2, max: Vec2, colors: Vec<Color> },
}
