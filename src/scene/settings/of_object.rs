//! The settings that each object has.

use strum::{Display, EnumString, VariantNames};

use super::{BackColor, HeightLimit, LIKE_THE_FRONT, NO_LIMIT, TextureChoice};
use crate::frame::{Filter, Finish, Shading};
use crate::keys::{AUTO, Kind, SAME, Setting, Traits, Turn, settings, stored_by_name};
use crate::mesh::Color;
use crate::shape::parametric::Evaluate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Front {
    CounterClockwise,
    Clockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ColorBy {
    Object,
    Height,
    Order,
    SmallestAngle,
    NormalError,
    ShapeError,
    Distance,
    GaussianCurvature,
    MeanCurvature,
    Valence,
    UvStretch,
    Formula,
}

impl ColorBy {
    pub fn is_curvature(self) -> bool {
        matches!(self, Self::GaussianCurvature | Self::MeanCurvature)
    }

    /// Whether it has a middle, with other colours below than above whatever the palette.
    pub fn diverges(self) -> bool {
        self.is_curvature() || matches!(self, Self::Valence | Self::UvStretch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum CurvatureFrom {
    Mesh,
    Exact,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Wrap {
    Repeat,
    Clamp,
}

/// The steps of a transform, as they happen to a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Order {
    ScaleRotateTranslate,
    ScaleTranslateRotate,
    RotateScaleTranslate,
    RotateTranslateScale,
    TranslateScaleRotate,
    TranslateRotateScale,
}

stored_by_name!(Order, Front, ColorBy, CurvatureFrom, Wrap, Shading, Finish, Filter);

/// Replaces the whole object, so it is in no group.
pub const SHAPE: &Setting = &Setting::new("Shape", Kind::Text)
    .named(
        "shape",
        "The built-in shape that the object starts from. Every other setting is applied after it.",
    )
    .with(Traits::MAKES_OBJECT.union(Traits::AUTHORED))
    .in_turn(Turn::Shape);

/// Other settings refer to an object by it, so it is in no group.
pub const NAME: &Setting = &Setting::new("Name", Kind::Text)
    .named("name", "Renames the object. The settings that name it follow.")
    .in_turn(Turn::Rename);

settings! {
    pub struct Bounce [STAYS_WITH_OBJECT, HOLDS_CAMERA] {
        /// Bounce, squash and stretch the object.
        "bounce.enabled" [REFITS_CAMERA] => enabled: bool = false, Setting::new("Bounce", Kind::Switch);
        /// The amplitude of y: how high the object rises.
        "bounce.height" => height: f64 = 1.3, Setting::number("Height", 0.0, 3.0).symbol("A_y");
        /// The amplitude of s: how much thinner the object gets while it moves.
        "bounce.squash" => squash: f64 = 0.5, Setting::number("Squash", 0.0, 0.95).symbol("A_s");
        /// Seconds from one landing to the next.
        "bounce.period" [NOT_EASED] => period: f64 = 1.7, Setting::period().symbol("p");
        /// Seconds by which the bounce runs ahead of the clock.
        "bounce.phase" => phase: f64 = 0.9,
            Setting::number("Phase", 0.0, 3.0).unit(" s").symbol("t_0");
    }
}

settings! {
    /// Applied after the bounce, and before the parent's.
    pub struct Transform [HOLDS_CAMERA] {
        /// Where the object is. Each of the three may be a formula of t.
        "transform.position" [STAYS_WITH_OBJECT] => position: String = "0; 0; 0".to_owned(),
            Setting::new("Position", Kind::Formulas);
        /// Degrees about X, then Y, then Z. Each may be a formula of t.
        "transform.rotation" [STAYS_WITH_OBJECT] => rotation: String = "0; 0; 0".to_owned(),
            Setting::new("Rotation", Kind::Formulas).unit("°");
        /// Stretch along X, Y and Z. Each may be a formula of t.
        "transform.scale" [STAYS_WITH_OBJECT] => scale: String = "1; 1; 1".to_owned(),
            Setting::new("Scale", Kind::Formulas);
        /// Degrees a second about the object's own Y axis.
        "transform.spin" [STAYS_WITH_OBJECT, NOT_EASED] => spin: f64 = 0.0, Setting::number("Spin", -180.0, 180.0).unit("°/s");
        /// What happens first. Rotating and then translating makes a spin; the reverse, an orbit.
        "transform.order" [STAYS_WITH_OBJECT] => order: Order = Order::ScaleRotateTranslate,
            Setting::new("Order", Kind::Choice(Order::VARIANTS));
        /// The object that carries this one: its position, rotation and scale apply afterwards.
        "transform.parent" [STAYS_WITH_OBJECT, NAMES_OBJECT] => parent: String = String::new(), Setting::new("Parent", Kind::Text);
        /// First centre the mesh, and scale it to just fit a ball of radius 1.
        "transform.fit" => fit: bool = false, Setting::new("Fit to unit size", Kind::Switch);
    }
}

settings! {
    pub struct Look [STAYS_WITH_OBJECT] {
        /// How a pixel gets its colour.
        "view.shading" [VIEW_ONLY, CARRIED_OVER] => shading: Shading = Shading::Phong,
            Setting::new("Shading", Kind::Choice(Shading::VARIANTS));
        /// Draw the triangles' edges.
        "view.wireframe" [VIEW_ONLY, CARRIED_OVER] => wireframe: bool = false, Setting::new("Wireframe", Kind::Switch);
        /// Draw the triangles' insides.
        "view.fill" [VIEW_ONLY, CARRIED_OVER] => fill: bool = true, Setting::new("Faces", Kind::Switch);
        /// Skip triangles that face away from the camera.
        "view.cull" [VIEW_ONLY, CARRIED_OVER] => cull: bool = false, Setting::new("Cull backs", Kind::Switch);
        /// The order of corners, on the screen, that counts as facing the camera.
        "view.front" => front: Front = Front::CounterClockwise,
            Setting::new("Front faces", Kind::Choice(Front::VARIANTS));
        /// Let nearer triangles hide farther ones. Without it, the last one drawn wins.
        "view.depth_test" => depth_test: bool = true, Setting::new("Depth test", Kind::Switch);
        /// Where the formulas are worked out: on the CPU, or in the vertex shader.
        "view.evaluate" [VIEW_ONLY, CARRIED_OVER] => evaluate: Evaluate = Evaluate::Auto,
            Setting::new("Compute on", Kind::Choice(Evaluate::VARIANTS));
        /// The picture that is wrapped on the object. `material` is a mesh file's own.
        "view.texture" => texture: TextureChoice = TextureChoice::None,
            Setting::new("Texture", Kind::Texture(TextureChoice::NAMES));
        /// The colour of an object with no texture and no colours of its own.
        "view.color" => color: Color = [0x5a, 0xa9, 0xe6, 0xff], Setting::new("Colour", Kind::Color);
        /// The colour of the faces' backs. `auto` is orange if lit and opaque; `same` or `front` is the front's.
        "view.back_color" => back_color: BackColor = BackColor::Auto,
            Setting::new("Back colour", Kind::Color).or(&[AUTO, SAME, LIKE_THE_FRONT]);
        /// Below 1, far parts show through near ones.
        "view.opacity" => opacity: f64 = 1.0, Setting::share("Opacity");
        /// What the surface seems to be made of, in the studio's lighting.
        "view.material" => material: Finish = Finish::Plastic,
            Setting::new("Material", Kind::Choice(Finish::VARIANTS));
        /// Keep the object's own colours, or show a measure. `distance` is from the reference, and `shape-error` from the mesh before it was refined.
        "view.color_by" => color_by: ColorBy = ColorBy::Object,
            Setting::new("Colour by", Kind::Choice(ColorBy::VARIANTS));
        /// Whose curvature is shown: the mesh's, the true surface's, or the first less the second.
        "view.curvature" => curvature: CurvatureFrom = CurvatureFrom::Mesh,
            Setting::new("Curvature", Kind::Choice(CurvatureFrom::VARIANTS)).labelled(&["Of the mesh", "Exact", "Mesh − exact"]);
        /// The number to colour by, as a formula of the shape's variables and t. Empty, it is the first variable.
        "formula.color" [AUTHORED] => formula: String = String::new(), Setting::new("Colour formula", Kind::Text);
        /// Cut the view off this far above and below 0. `auto` cuts only a steep graph. The mesh stays whole.
        "view.height_limit" => height_limit: HeightLimit = HeightLimit::Auto,
            Setting::number("Height limit", 0.5, 100.0).at_least(1e-6).logarithmic().or(&[AUTO, NO_LIMIT]);
    }
}

impl Look {
    /// What the switch between opaque and see-through gives next.
    pub fn other_opacity(&self) -> f64 {
        if self.opacity < 1.0 { 1.0 } else { 0.35 }
    }
}

settings! {
    /// The texture matrix: flip and rotation about the picture's middle, then scale, then offset.
    pub struct Mapping [STAYS_WITH_OBJECT] {
        /// How many times the picture fits along u.
        "texture.scale_u" => scale_u: f64 = 1.0, Setting::number("Scale u", 0.25, 8.0).logarithmic();
        /// How many times the picture fits along v.
        "texture.scale_v" => scale_v: f64 = 1.0, Setting::number("Scale v", 0.25, 8.0).logarithmic();
        /// Added to u before the picture is read.
        "texture.offset_u" => offset_u: f64 = 0.0, Setting::number("Offset u", -1.0, 1.0);
        /// Added to v before the picture is read.
        "texture.offset_v" => offset_v: f64 = 0.0, Setting::number("Offset v", -1.0, 1.0);
        /// Degrees by which the UVs turn about the picture's middle.
        "texture.rotation" => rotation: f64 = 0.0, Setting::number("Turn", -180.0, 180.0).unit("°");
        /// Read the picture at 1 − u.
        "texture.flip_u" => flip_u: bool = false, Setting::new("Flip u", Kind::Switch);
        /// Read the picture at 1 − v.
        "texture.flip_v" => flip_v: bool = false, Setting::new("Flip v", Kind::Switch);
        /// Outside 0 to 1, repeat the picture or stretch its last pixels.
        "texture.wrap" => wrap: Wrap = Wrap::Repeat, Setting::new("Wrap", Kind::Choice(Wrap::VARIANTS));
    }
}

settings! {
    pub struct Filtering [STAYS_WITH_OBJECT] {
        /// Read the nearest texel, blend the nearest four, or blend in smaller copies where the picture is far.
        "texture.filter" => filter: Filter = Filter::Mipmap, Setting::new("Filter", Kind::Choice(Filter::VARIANTS));
        /// Read mipmaps 0.6 of a level finer, and anisotropically on a graphics card. Off, it is plain trilinear.
        "texture.sharpen" => sharpen: bool = true, Setting::new("Sharpen", Kind::Switch);
        /// Colour the texture by the mipmap level that each pixel reads.
        "texture.show_levels" => show_levels: bool = false, Setting::new("Mipmap levels", Kind::Switch);
    }
}
