//! The settings that belong to the scene as a whole.

use glam::{DVec3, UVec2};
use strum::{Display, EnumIter, EnumString, VariantNames};

use super::Several;
use crate::check::{Freedom, Requirement};
use crate::frame::LightModel;
use crate::keys::{Kind, Setting, Stored, Traits, Turn, Value, settings, stored_by_name};
use crate::mesh::Color;

/// The gallery's sections, in its order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Section {
    Course,
    Basics,
    Solids,
    Revolution,
    Splines,
    Waves,
    Noise,
    Topology,
    Knots,
    Minimal,
    Periodic,
    Algebraic,
    Blends,
    Shells,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Course => "Start here",
            Self::Basics => "Classroom basics",
            Self::Solids => "Solids and spheres",
            Self::Revolution => "Surfaces of revolution",
            Self::Splines => "Splines to drag",
            Self::Waves => "Height fields and waves",
            Self::Noise => "Noise and Fourier series",
            Self::Topology => "Topology",
            Self::Knots => "Knots and curves",
            Self::Minimal => "Minimal surfaces",
            Self::Periodic => "Triply periodic surfaces",
            Self::Algebraic => "Algebraic surfaces",
            Self::Blends => "Metaballs and distance fields",
            Self::Shells => "Shells",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Projection {
    Perspective,
    Orthographic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Ramp {
    Viridis,
    Plasma,
    Magma,
    Cividis,
    BlueOrange,
    Grey,
}

stored_by_name!(Section, Projection, Ramp, LightModel);

/// The part of the world that the camera is fitted to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub center: DVec3,
    pub radius: f64,
    /// The height of the ground.
    pub floor: f64,
}

impl Stored for Framing {
    fn to_value(&self) -> Value {
        let DVec3 { x, y, z } = self.center;
        Value::list(&[x, y, z, self.radius, self.floor])
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [x, y, z, radius, floor] = value.as_list()?.try_into().ok()?;
        let center = DVec3::new(x, y, z);
        (radius > 0.0).then_some(Self { center, radius, floor })
    }
}

const fn yaw(label: &'static str) -> Setting<'static> {
    Setting::number(label, -180.0, 180.0).unit("°")
}

const fn pitch(label: &'static str) -> Setting<'static> {
    Setting::number(label, -90.0, 90.0).legal(-90.0, 90.0).unit("°")
}

/// The objects' names, for a step in which their order changes.
pub const OBJECT_ORDER: &Setting = &Setting::new("Order of objects", Kind::Text)
    .named("object_order", "")
    .with(Traits::OF_SCENE)
    .in_turn(Turn::Reorder);

settings! {
    pub struct About [OF_SCENE, NO_CONTROL] {
        /// What the scene is called.
        "title" => title: String = String::new(), Setting::new("Title", Kind::Text);
        /// A sentence on what to notice.
        "note" => note: String = String::new(), Setting::new("Note", Kind::Text);
        /// Where the gallery lists a built-in shape.
        "section" => section: Section = Section::Course,
            Setting::new("Section", Kind::Choice(Section::VARIANTS));
    }
}

settings! {
    pub struct ViewSettings [OF_SCENE] {
        /// Show the ground and the shadow, with the axes, the legend and the lamp.
        "view.stage" [VIEW_ONLY, CARRIED_OVER] => shown: bool = true, Setting::new("Ground and guides", Kind::Switch);
        /// Show the axes among the guides. Without them, the ground and the shadow stay.
        "view.axes" [VIEW_ONLY, CARRIED_OVER] => axes: bool = true, Setting::new("Axes", Kind::Switch);
        /// The colours that a measure is shown in. The colour-blind can read each of them.
        "view.palette" => palette: Ramp = Ramp::Viridis,
            Setting::new("Palette", Kind::Choice(Ramp::VARIANTS));
        /// Show the scene twice, so that the right side can differ.
        "view.split" [SHARED] => split: bool = false,
            Setting::new("Side by side", Kind::Switch).in_turn(Turn::Split);
        /// Show a legend and a near light even without the axes and the ground.
        "view.guides" => guides: bool = false, Setting::new("Legend and lamp", Kind::Switch);
        /// The colour behind everything. `auto` follows the theme.
        "view.background" [SHARED, VIEW_ONLY, CARRIED_OVER] => background: Option<Color> = None,
            Setting::new("Background", Kind::Color).optional();
        /// Show stars behind everything.
        "view.stars" => stars: bool = false, Setting::new("Stars", Kind::Switch);
        /// Samples a pixel, to smooth edges; 1 is off. Software OpenGL uses them only when still.
        "view.samples" [SHARED, NOT_EASED] => samples: u32 = 4, Setting::number("Antialiasing", 1.0, 8.0).legal(1.0, 64.0).whole();
    }
}

settings! {
    pub struct Camera [OF_SCENE, SHARED, VIEW_ONLY] {
        /// Degrees around the Y axis. At 0 the camera looks from +Z, at 90 from +X.
        "camera.yaw" [YAW] => yaw: f64 = 30.0, yaw("Yaw");
        /// Degrees above the horizon.
        "camera.pitch" => pitch: f64 = 20.0, pitch("Pitch");
        /// At 1 the whole motion just fits.
        "camera.zoom" => zoom: f64 = 1.0,
            Setting::number("Zoom", 0.2, 20.0).legal(0.01, 10_000.0).logarithmic().unit("×");
        /// How far the camera has slid along X, Y and Z, in radii of what it frames.
        "camera.pan" => pan: DVec3 = DVec3::ZERO, Setting::new("Pan", Kind::List(3));
        /// With perspective, or with parallel lines kept parallel.
        "camera.projection" [CARRIED_OVER] => projection: Projection = Projection::Perspective,
            Setting::new("Projection", Kind::Choice(Projection::VARIANTS));
        /// The object that the camera follows. Yaw, pitch and zoom then count from behind it.
        "camera.chase" [NAMES_OBJECT] => chase: String = String::new(), Setting::new("Chase", Kind::Text);
        /// What the camera frames, as `x; y; z; radius; floor`. `auto` fits the whole motion.
        "camera.frame" [NO_CONTROL] => frame: Option<Framing> = None, Setting::new("Frame", Kind::List(5)).optional();
    }
}

settings! {
    pub struct Light [OF_SCENE] {
        /// The lighting equation: one made to look good, or the textbook's by Phong or by Blinn.
        "light.model" => model: LightModel = LightModel::Studio,
            Setting::new("Lighting", Kind::Choice(LightModel::VARIANTS)).labelled(&["Studio", "Phong", "Blinn–Phong"]);
        /// Degrees by which the light stands to the right.
        "light.yaw" [YAW] => yaw: f64 = -35.0, yaw("Light yaw");
        /// Degrees by which the light stands above.
        "light.pitch" => pitch: f64 = 35.0, pitch("Light pitch");
        /// How far away the light is, in radii of what the camera frames. From 20 on, it is the sun.
        "light.distance" => distance: f64 = Light::SUN,
            Setting::number("Distance", 0.1, Light::SUN).at_least(0.0).logarithmic();
        /// Measure the light's angles from the camera, so that it turns with the view.
        "light.follow" => follow: bool = true, Setting::new("Follow the camera", Kind::Switch);
        /// The object that the light sits in, in place of its angles and distance.
        "light.at" [NAMES_OBJECT] => at: String = String::new(), Setting::new("Light at", Kind::Text);
        /// How bright the unlit side is.
        "light.ambient" => ambient: f64 = 0.35, Setting::share("Ambient").symbol("k_a");
        /// How much a face gains by facing the light, in the Phong and Blinn–Phong models.
        "light.diffuse" => diffuse: f64 = 0.65, Setting::share("Diffuse").symbol("k_d");
        /// How strong the highlight is.
        "light.specular" => specular: f64 = 0.35, Setting::share("Specular").symbol("k_s");
        /// The highlight's exponent in the Phong and Blinn–Phong models. A larger one makes it smaller.
        "light.shininess" => shininess: f64 = 32.0,
            Setting::number("Shininess", 1.0, 256.0).legal(0.0, 10_000.0).logarithmic().symbol("n");
        /// Count the ambient term, in the Phong and Blinn–Phong models.
        "light.ambient_term" => ambient_term: bool = true, Setting::new("Ambient term", Kind::Switch);
        /// Count the diffuse term, in the Phong and Blinn–Phong models.
        "light.diffuse_term" => diffuse_term: bool = true, Setting::new("Diffuse term", Kind::Switch);
        /// Count the specular term, in the Phong and Blinn–Phong models.
        "light.specular_term" => specular_term: bool = true, Setting::new("Specular term", Kind::Switch);
    }
}

impl Light {
    /// The distance from which a light's rays count as parallel.
    pub const SUN: f64 = 20.0;
    /// The settings that the studio's lighting ignores.
    pub const OF_THE_TEXTBOOK: &[&Setting<'static>] = &[
        Self::DIFFUSE,
        Self::SHININESS,
        Self::AMBIENT_TERM,
        Self::DIFFUSE_TERM,
        Self::SPECULAR_TERM,
    ];

    /// Whether the ambient, the diffuse and the specular term count.
    pub fn terms(&self) -> [bool; 3] {
        let switches = [self.ambient_term, self.diffuse_term, self.specular_term];
        switches.map(|is_on| is_on || !self.model.is_textbook())
    }

    /// Of those three terms. One that does not count has none.
    pub fn strengths(&self) -> [f64; 3] {
        let (all, terms) = ([self.ambient, self.diffuse, self.specular], self.terms());
        std::array::from_fn(|term| if terms[term] { all[term] } else { 0.0 })
    }
}

settings! {
    pub struct Timing [OF_SCENE, SHARED] {
        /// Seconds in a GIF. `auto` is the period of the motion.
        "time.loop" => repeat: Option<f64> = None,
            Setting::number("Loop", 0.5, 20.0).legal(0.02, 600.0).unit(" s").optional();
        /// How fast the window's clock runs.
        "time.speed" => speed: f64 = 1.0,
            Setting::number("Speed", 0.1, 4.0).legal(0.001, 1000.0).logarithmic().unit("×");
    }
}

settings! {
    /// Applied to a mesh file as it is exported.
    pub struct Printing [OF_SCENE, SHARED, NO_CONTROL] {
        /// The height of an exported mesh, in millimetres. `auto` keeps the scene's own units.
        "print.height" => height: Option<f64> = None,
            Setting::number("Print height", 10.0, 300.0).at_least(0.001).unit(" mm").optional();
        /// Stand an exported mesh on the XY plane with Z up, as 3D printers expect. GLB keeps Y up.
        "print.z_up" => z_up: bool = false, Setting::new("Z up", Kind::Switch);
    }
}

settings! {
    pub struct Compare [OF_SCENE] {
        /// A built-in name or a file to compare with. It shows as a ghost.
        "compare.against" => against: Value = "".into(), Setting::new("Reference", Kind::Source);
        /// The share of the reference's diagonal that a vertex may stray. `auto` allows for coarseness.
        "compare.tolerance" => tolerance: Option<f64> = None,
            Setting::number("Tolerance", 0.0, 0.1).at_least(0.0).optional();
        /// What may differ from the reference: any of size, place, axis, proportions, caps and uvs, or all.
        "compare.free" => free: Several<Freedom> = Several(Vec::new()), Setting::new("May differ", Kind::Text);
        /// What a mesh fails without: any of closed, normals and uvs.
        "compare.require" => require: Several<Requirement> = Several(Vec::new()), Setting::new("Required", Kind::Text);
        /// A mesh with fewer triangles fails.
        "compare.min_triangles" => min_triangles: u32 = 0,
            Setting::number("Triangles ≥", 0.0, 5000.0).legal(0.0, 1e9).whole();
    }
}

impl Compare {
    pub fn is_on(&self) -> bool {
        self.against != "".into()
    }
}

pub const MOST_FRAMES: u32 = 1000;

const fn pixels(label: &'static str) -> Setting<'static> {
    let most = crate::frame::MAX_PICTURE_SIDE as f64;
    Setting::number(label, 160.0, 3840.0).legal(1.0, most).whole().logarithmic().optional()
}

settings! {
    /// For a PNG or a GIF.
    pub struct Picture [OF_SCENE, SHARED, NO_CONTROL] {
        /// Pixels across a saved picture. `auto` is 1280 for a PNG and 640 for a GIF.
        "picture.width" => width: Option<u32> = None, pixels("Width");
        /// Pixels down a saved picture. `auto` is 9/16 of the width.
        "picture.height" => height: Option<u32> = None, pixels("Height");
        /// Leave a saved picture's background see-through.
        "picture.transparent" => transparent: bool = false, Setting::new("Transparent background", Kind::Switch);
        /// Put the title and the text of a lesson's step beside the mesh, or under it in a tall picture.
        "picture.words" => words: bool = false, Setting::new("With the step's words", Kind::Switch);
        /// Pictures in a GIF. `auto` is 25 a second, up to 300.
        "picture.frames" => frames: Option<u32> = None,
            Setting::number("Frames", 2.0, 200.0).legal(1.0, MOST_FRAMES as f64).whole().optional();
    }
}

impl Picture {
    pub fn size(&self, is_gif: bool) -> UVec2 {
        let width = self.width.unwrap_or(if is_gif { 640 } else { 1280 });
        UVec2::new(width, self.height.unwrap_or((width * 9).div_ceil(16)))
    }
}
