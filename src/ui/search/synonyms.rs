//! What people call things that the window calls something else.

use crate::keys::{Setting, Slot};
use crate::scene::settings::{
    Camera, Filtering, Light, Look, Repair, Simplify, Smooth, Subdivide, Transform,
};
use crate::shape::parametric::{Grid, Solid};
use crate::shape::spline::NetOverlay;
use crate::shape::tube::Tube;
use crate::ui::app::commands::Command;

const OF_SETTINGS: &[(&Setting, &str)] = &[
    (Light::YAW, "move the light, light direction, light position"),
    (Light::PITCH, "move the light, light direction, light position"),
    (Light::AMBIENT, "brightness, brighter, darker"),
    (Light::SPECULAR, "highlight, shiny, glossy"),
    (
        Light::MODEL,
        "Phong reflection model, Blinn-Phong, lighting model, lighting equation, illumination, halfway vector",
    ),
    (Light::DIFFUSE, "Lambert, Lambertian, cosine law"),
    (Light::SHININESS, "specular exponent, specular power, highlight size"),
    (
        Filtering::FILTER,
        "texture filtering, nearest neighbour, bilinear, trilinear, pixelated, aliasing, moiré, minification, magnification",
    ),
    (Filtering::SHOW_LEVELS, "mip levels, mipmaps, texture LOD"),
    (Filtering::SHARPEN, "anisotropic filtering, LOD bias, blurry texture"),
    (Transform::POSITION, "move, translate"),
    (Transform::ROTATION, "rotate"),
    (Transform::SPIN, "rotate, turntable"),
    (Transform::SCALE, "resize, stretch"),
    (Look::SHADING, "smooth, faceted"),
    (
        Look::COLOR_BY,
        "Gaussian curvature, mean curvature, valence, UV stretch, distortion, heat map",
    ),
    (Look::OPACITY, "transparent, transparency, translucent, alpha"),
    (Camera::ZOOM, "field of view"),
    (Subdivide::LEVELS, "subdivide, subdivision surface, subsurf, tessellate"),
    (Subdivide::CAGE, "control mesh, control net"),
    (Grid::ROWS, "more triangles, level of detail"),
    (Grid::COLUMNS, "more triangles, level of detail"),
    (Simplify::KEEP, "decimate, reduce, fewer triangles, quadric, LOD"),
    (Smooth::STEPS, "Laplacian, Taubin, relax, denoise"),
    (Smooth::ROUGHEN, "noise, jitter"),
    (NetOverlay::NET, "control points, control polygon, handles"),
    (Tube::FRAME, "Frenet, twist, parallel transport"),
    (Solid::WALL, "thickness, hollow, thicken, solidify, shell, offset"),
    (Repair::ENABLED, "fix, fill holes, close holes, watertight, clean up, orient faces"),
];

const OF_COMMANDS: &[(Command, &str)] = &[
    (Command::Open, "load, import"),
    (Command::CheckClass, "grade, grading, homework, submissions, students, Canvas, Gradescope"),
    (Command::EditAsCode, "JavaScript, script, for loop, convert"),
    (Command::SaveMarks, "CSV, Excel, grades"),
    (Command::Export, "STL, OBJ, PLY, GLB, glTF, 3MF"),
    (Command::Print, "STL, 3MF"),
    (Command::SavePicture, "screenshot, image, PNG, animation"),
    (Command::CopyPicture, "screenshot, clipboard"),
    (Command::ToggleSeeThrough, "transparent, x-ray"),
    (Command::ToggleSplit, "split view"),
    (Command::ShowCode, "editor, code panel, JavaScript, GLSL, script, console"),
    (Command::LightTheme, "light mode, day mode"),
    (Command::DarkTheme, "dark mode, night mode"),
    (Command::LargerType, "font size, text size, bigger text, larger text"),
    (Command::SmallerType, "font size, text size, smaller text"),
    (Command::UsualType, "font size, text size"),
    (Command::Present, "projector, full screen, presentation, slide show"),
    (Command::Keys, "keyboard shortcuts, hotkeys, help"),
];

pub fn of_setting(slot: &Slot) -> impl Iterator<Item = String> {
    OF_SETTINGS.iter().filter(|(setting, _)| slot.is(setting)).flat_map(|(_, names)| each(names))
}

pub fn of_command(command: Command) -> impl Iterator<Item = String> {
    OF_COMMANDS.iter().filter(move |(it, _)| *it == command).flat_map(|(_, names)| each(names))
}

fn each(names: &str) -> impl Iterator<Item = String> {
    names.split(", ").map(String::from)
}
