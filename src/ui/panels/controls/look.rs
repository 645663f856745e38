//! Shading, textures, materials, the pipeline's switches and the camera.

use egui::{Button, Color32, Mesh, Sense, Ui, vec2};
use strum::VariantNames;

use super::declared::{choice, color};
use super::objects::chooser;
use crate::compose::palette::BACK_FACE;
use crate::frame::{Filter, Finish, Shading};
use crate::keys::{AUTO, SAME, Setting, Side, Stored};
use crate::scene::settings::{
    BackColor, Camera, ColorBy, Filtering, HeightLimit, LIKE_THE_FRONT, Look, Mapping, NO_LIMIT,
    TextureChoice, ViewSettings,
};
use crate::shape::parametric::Surface;
use crate::ui::app::commands::Command;
use crate::ui::editor::Editor;
use crate::ui::widgets::{row, side_by_side, small_print};
use crate::words::capitalized;

const OTHER_PICTURE: &str = "a file…";

pub fn basics(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    editor.control(ui, Look::SHADING);
    side_by_side(ui, |ui| {
        editor.controls(ui, &[Look::FILL, Look::WIREFRAME, Look::CULL]);
        see_through(ui, editor);
    });
}

pub fn has_height_limit(editor: &Editor) -> bool {
    let is_graph = editor.surface().is_some_and(Surface::is_graph);
    is_graph || editor.object().look.height_limit != HeightLimit::Auto
}

pub fn height_limit(ui: &mut Ui, editor: &mut Editor) {
    let key = Look::HEIGHT_LIMIT;
    editor.control(ui, key);
    let words = [(AUTO, "Cut off only a steep graph."), (NO_LIMIT, "Show every height.")];
    row(ui, "", "", |ui| {
        for (word, help) in words {
            if chip(ui, editor, key, word).on_hover_text(help).clicked() {
                editor.set(key, word);
            }
        }
    });
}

/// One of a setting's words, lit while the setting has it.
fn chip(ui: &mut Ui, editor: &Editor, setting: &'static Setting, word: &str) -> egui::Response {
    let chip = Button::selectable(editor.get(setting) == Some(word.into()), capitalized(word));
    ui.add(chip.frame_when_inactive(true).small())
        .accessible_name(format!("{} {word}", setting.label))
}

/// What the surface is made of: its finish, its two colours and its opacity.
pub fn material(ui: &mut Ui, editor: &mut Editor) {
    let look = &editor.object().look;
    let is_lit = matches!(look.shading, Shading::Flat | Shading::Gouraud | Shading::Phong);
    if is_lit && !editor.scene().light.model.is_textbook() {
        editor.marked(ui, &Look::MATERIAL.into(), |editor, ui| {
            ui.horizontal_wrapped(|ui| {
                for &name in Finish::VARIANTS {
                    if chip(ui, editor, Look::MATERIAL, name)
                        .on_hover_text(Look::MATERIAL.help)
                        .clicked()
                    {
                        editor.set(Look::MATERIAL, name);
                    }
                }
            })
            .response
            .rect
        });
    }
    if !matches!(look.shading, Shading::Normals | Shading::Uv) {
        editor.control(ui, Look::COLOR);
        back_color(ui, editor);
    }
    editor.control(ui, Look::OPACITY);
    texture(ui, editor);
    filter(ui, editor);
    super::measures::show(ui, editor);
    if !editor.object().shader.fragment.is_empty() {
        ui.label(small_print("The fragment shader gives the colour, in place of these."));
    }
    crate::ui::code::edit_shader_button(ui, editor);
}

fn see_through(ui: &mut Ui, editor: &mut Editor) {
    let mut is_on = editor.object().look.opacity < 1.0;
    if ui.checkbox(&mut is_on, "See through").on_hover_text("Show the far side too.").changed() {
        editor.set(Look::OPACITY, editor.object().look.other_opacity());
    }
}

fn back_color(ui: &mut Ui, editor: &mut Editor) {
    let (setting, look) = (Look::BACK_COLOR, &editor.object().look);
    let shown = match look.back_color {
        BackColor::Auto => BACK_FACE,
        BackColor::Same => look.color,
        BackColor::Chosen(color) => color,
    };
    let on_the_left = editor.session.scene().get(editor.key_for_both_sides(setting).on(Side::Left));
    let would_differ = editor.side() == Side::Right && on_the_left != Some(SAME.into());
    editor.row(ui, &setting.into(), setting.label, setting, |editor, ui| {
        color(ui, setting, shown).into_iter().for_each(|value| editor.set(setting, value));
        let words = [
            (SAME, if would_differ { LIKE_THE_FRONT } else { SAME }, "The same as the front."),
            (AUTO, AUTO, "Orange where it is lit, to tell the back from the front."),
        ];
        for (word, value, help) in words {
            if chip(ui, editor, setting, word).on_hover_text(help).clicked() {
                editor.set(setting, value);
            }
        }
    });
}

/// Shows only while some object is coloured by a measure that takes its colours from it.
pub fn palette(ui: &mut Ui, editor: &mut Editor) {
    let scene = editor.scene();
    if scene
        .objects
        .iter()
        .map(|it| it.look.color_by)
        .all(|it| it == ColorBy::Object || it.diverges())
    {
        return;
    }
    editor.control(ui, ViewSettings::PALETTE);
    row(ui, "", "", |ui| {
        let size = vec2(super::declared::field_width(ui), 10.0);
        let (strip, mut mesh) = (ui.allocate_exact_size(size, Sense::hover()).0, Mesh::default());
        let colors = scene.view.palette.colors();
        for (stop, &[red, green, blue, _]) in (0..).zip(colors) {
            for down in [0.0, 1.0] {
                let at = strip.lerp_inside([stop as f32 / (colors.len() - 1) as f32, down]);
                mesh.colored_vertex(at, Color32::from_rgb(red, green, blue));
            }
        }
        (2..mesh.vertices.len() as u32)
            .for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
        ui.painter().add(mesh);
    });
}

pub fn texture(ui: &mut Ui, editor: &mut Editor) {
    let setting = Look::TEXTURE;
    let object = editor.object();
    let chosen = match &object.look.texture {
        TextureChoice::File(path) => path.file_name().unwrap_or_default().display().to_string(),
        other => other.to_value().to_string(),
    };
    let mut names = [TextureChoice::NAMES, &[OTHER_PICTURE]].concat();
    names.retain(|&name| name != "material" || object.formulas().is_none());
    editor.row(ui, &setting.into(), setting.label, setting, |editor, ui| {
        match choice(ui, setting, names, &chosen, capitalized) {
            Some(OTHER_PICTURE) => editor.command(Command::OpenTexture),
            Some(name) => editor.set(setting, name),
            None => {}
        }
    });
    let is_picture =
        matches!(object.look.texture, TextureChoice::BuiltIn(_) | TextureChoice::File(_));
    if is_picture
        && object.on_grid().is_none()
        && editor.body().is_some_and(|body| body.geometry.mesh().uvs.is_none())
    {
        ui.label(small_print("The mesh has no UVs, so the picture is projected from the front."));
    }
}

fn filter(ui: &mut Ui, editor: &mut Editor) {
    let filtering = &editor.object().filtering;
    if editor.texture().is_none() {
        return;
    }
    editor.control(ui, Filtering::FILTER);
    if filtering.filter == Filter::Mipmap || filtering.show_levels {
        side_by_side(ui, |ui| editor.controls(ui, &[Filtering::SHOW_LEVELS, Filtering::SHARPEN]));
    }
}

pub fn mapping(ui: &mut Ui, editor: &mut Editor) {
    editor.controls(ui, &[Mapping::SCALE_U, Mapping::SCALE_V]);
    editor.controls(ui, &[Mapping::OFFSET_U, Mapping::OFFSET_V, Mapping::ROTATION, Mapping::WRAP]);
    side_by_side(ui, |ui| editor.controls(ui, &[Mapping::FLIP_U, Mapping::FLIP_V]));
}

pub fn pipeline(ui: &mut Ui, editor: &mut Editor) {
    editor.controls(ui, &[Look::FRONT, Look::DEPTH_TEST]);
    if editor.object().on_grid().is_some() {
        editor.control(ui, Look::EVALUATE);
    }
    editor.control(ui, ViewSettings::SAMPLES);
}

pub fn camera(ui: &mut Ui, editor: &mut Editor) {
    editor.controls(ui, &[Camera::YAW, Camera::PITCH, Camera::ZOOM, Camera::PROJECTION]);
    chooser(ui, editor, Camera::CHASE, |_| true);
}

pub fn surroundings(ui: &mut Ui, editor: &mut Editor) {
    editor.control(ui, ViewSettings::BACKGROUND);
    side_by_side(ui, |ui| {
        editor.control(ui, ViewSettings::SHOWN);
        if editor.scene().view.shown {
            editor.control(ui, ViewSettings::AXES);
        }
    });
}
