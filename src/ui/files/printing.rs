//! The part of the 3D print dialog that sizes the mesh, in millimetres.

use egui::Ui;
use glam::DVec3;

use crate::keys::{Kind, Setting, Side, Value, patch};
use crate::mesh::Statistics;
use crate::scene::settings::{Printing, Repair};
use crate::shape::parametric::Solid;
use crate::ui::editor::Editor;
use crate::ui::panels::controls::{number, wall};
use crate::ui::widgets::{bold, caution, complaint, row, side_by_side};
use crate::ui::wording;
use crate::words::{compact, counted, significant};

/// In millimetres, for a mesh whose own units are too small or too large to be those.
const USUAL_LONGEST_SIDE: f64 = 80.0;

/// The longest sides, in a mesh file's own units, that are taken for millimetres.
const PRINTABLE_SIDES: std::ops::RangeInclusive<f64> = 10.0..=1000.0;

/// Two lines of the usual nozzle, in millimetres.
const THINNEST_WALL: f64 = 0.8;

const MOST_CORRECTIONS: u32 = 8;

const HEIGHT: Setting = Setting {
    label: "Height",
    help: "How tall the print is.",
    unit: "",
    words: &[],
    ..*Printing::HEIGHT
};

const WALL: Setting = Setting {
    help: "How thick the print is: half on each side of the surface, or inward on a surface of revolution.",
    ..Setting::number("Wall", 0.0, 10.0).at_least(0.0)
};

/// What the dialog proposes stays out of the scene, whose other exports it would change.
pub struct PrintSetup {
    pub printing: Printing,
    /// Whether the mesh has been measured, and has a height.
    pub is_ready: bool,
    refusal: Option<String>,
    /// The wall's millimetres as they were asked for, and how often it may yet be set to reach them.
    /// A wall adds to the mesh's height, and so changes the scale that it was worked out with.
    wanted_wall: Option<(f64, u32)>,
}

impl PrintSetup {
    pub fn new() -> Self {
        let printing = Printing { height: None, z_up: true };
        Self { printing, is_ready: false, refusal: None, wanted_wall: None }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        // Of a split view, only the left side is exported.
        let key = editor.key_for_both_sides(Solid::WALL);
        let first = editor.session.scene().key_of(0, Solid::WALL);
        let key = if key.side == Side::Left { key } else { first };
        let Some(editor) = &mut editor.aimed_at(&key) else { return };
        self.is_ready = false;
        let Some(statistics) = editor.measures().map(|it| &it.analysis.statistics) else {
            ui.weak("Measuring the mesh…");
            return;
        };
        crate::ui::panels::statistics::say_if_behind(ui, editor);
        let size =
            statistics.bounds.map_or(DVec3::ZERO, |[min, max]| DVec3::from(max) - DVec3::from(min));
        if size.y == 0.0 || statistics.triangles == 0 {
            return complaint(ui, "The mesh has no height or no faces, so it cannot be printed.");
        }
        self.is_ready = true;
        let height =
            editor.session.scene().printing.height.unwrap_or_else(|| proposed_height(editor, size));
        self.printing.height = Some(height);
        let scale = height / size.y;

        // Under an uneven stretch, the wall is given where it is thinnest.
        let stretch = editor.body().map_or(1.0, |body| {
            let axes =
                DVec3::AXES.map(|axis| body.world_from_model.transform_vector3(axis).length());
            DVec3::from(axes).min_element()
        });
        let (wall, wall_scale) = (editor.object().sources.parametric.solid.wall, stretch * scale);
        let thickness = rounded_off(wall * wall_scale);
        let shown = self.wanted_wall.map_or(thickness, |(wanted, _)| wanted);
        if let Some(new_height) = self.millimetres(ui, &HEIGHT, height) {
            // The wall keeps its millimetres.
            let new_wall = patch(Solid::WALL, wall * height / new_height);
            editor.set_all([patch(Printing::HEIGHT, new_height), new_wall].concat());
            self.wanted_wall = Some((shown, MOST_CORRECTIONS));
        }
        if let Some(new) = self.millimetres(ui, &WALL, shown) {
            let new_wall = patch(Solid::WALL, new / wall_scale);
            editor.set_all([patch(Printing::HEIGHT, height), new_wall].concat());
            self.wanted_wall = Some((new, MOST_CORRECTIONS));
        }
        if editor.intents.actions.is_empty() {
            self.correct_wall(editor, thickness, wall_scale);
        }
        let has_caps = wall::has_caps(editor);
        side_by_side(ui, |ui| {
            if has_caps {
                editor.control(ui, Solid::CAPS);
            } else if statistics.boundary_edges > 0 || editor.object().repair.enabled {
                editor.control(ui, Repair::ENABLED);
            }
            let z_up = ui.checkbox(&mut self.printing.z_up, Printing::Z_UP.label);
            z_up.on_hover_text("Stand it on the XY plane, as 3D printers expect.");
        });
        let [wide, tall, deep] =
            (size * scale).to_array().map(|side| compact((side * 10.0).round() / 10.0));
        ui.label(bold(format!("{wide} mm wide, {deep} mm deep, {tall} mm tall")));

        if let Some(refusal) = &self.refusal {
            complaint(ui, refusal);
        } else if let Some(problem) = editor.problem(&Solid::WALL.into())
            && wall > 0.0
        {
            self.is_ready = false;
            match problem.proposal.as_deref() {
                Some(&proposal) => {
                    // The wall makes the mesh taller by up to its own thickness.
                    let least = proposal * stretch * height / (size.y + proposal * stretch);
                    let length = format!("about {} mm", significant(least, 2));
                    let cause = "This wall would cross itself where it is marked.";
                    complaint(
                        ui,
                        &format!(
                            "{cause} One of {length} would not; a larger print can have a thicker one."
                        ),
                    );
                    if ui.button(format!("Use {length}")).clicked() {
                        editor.set(Solid::WALL, proposal);
                    }
                }
                None => complaint(ui, &wording::cause(problem)),
            }
            editor.intents.marked.push(problem.key.clone());
        } else if wall::overlaps(editor) {
            caution(
                ui,
                "The wall crosses itself, and no thinner one was found that does not. A slicer must join the parts that overlap.",
            );
        } else if wall::closes_a_neck(editor) {
            caution(
                ui,
                "The wall closes the neck, so what lies beyond is solid or sealed. Make the wall thinner, or the print larger.",
            );
        } else if let Some(doubt) = doubt(statistics, has_caps, thickness) {
            caution(ui, &doubt);
        } else {
            ui.label("The mesh is closed.");
        }
    }

    /// Once the mesh has been measured with its wall, brings that nearer to the wanted millimetres.
    fn correct_wall(&mut self, editor: &mut Editor, thickness: f64, scale: f64) {
        let Some((wanted, tries)) = self.wanted_wall else { return };
        let measured = editor.engine.measured.as_ref().map(|it| &it.snapshot.scene.objects);
        if measured != Some(&editor.session.scene().objects) {
            self.is_ready = false;
        } else if tries == 0
            || thickness == rounded_off(wanted)
            || editor.problem(&Solid::WALL.into()).is_some()
        {
            self.wanted_wall = None;
        } else {
            editor.set(Solid::WALL, wanted / scale);
            (self.wanted_wall, self.is_ready) = (Some((wanted, tries - 1)), false);
        }
    }

    /// A length that has just been changed.
    fn millimetres(&mut self, ui: &mut Ui, setting: &Setting, length: f64) -> Option<f64> {
        let Kind::Number(kind) = setting.kind else { return None };
        let name = format!("{} of the print", setting.label);
        let field = |ui: &mut Ui| number(ui, &name, setting, kind, Ok(length));
        let value: Value = row(ui, format!("{} (mm)", setting.label), setting.help, field)?;
        let admitted = setting.admit(&value, "".as_ref());
        self.refusal = admitted.as_ref().err().map(|cause| format!("{}: {cause}", setting.label));
        admitted.ok()?.as_number()
    }
}

fn proposed_height(editor: &Editor, size: DVec3) -> f64 {
    let is_file = editor.scene().objects.iter().all(|object| object.source().file().is_some());
    if is_file && PRINTABLE_SIDES.contains(&size.max_element()) {
        size.y
    } else {
        let height = USUAL_LONGEST_SIDE * size.y / size.max_element();
        if height < 10.0 { height } else { height.round() }
    }
}

/// Without the error of going to the mesh's units and back.
fn rounded_off(millimetres: f64) -> f64 {
    (millimetres * 1e4).round() / 1e4
}

/// Why the print may fail.
fn doubt(statistics: &Statistics, has_caps: bool, wall: f64) -> Option<String> {
    if statistics.boundary_edges > 0 {
        let rims = counted(statistics.boundary_loops.max(1), "open rim", "open rims");
        let remedy = if has_caps {
            "Turn on Caps, or give it a wall."
        } else {
            "Give it a wall, or turn on Repair to fill its holes."
        };
        Some(format!("The mesh is not closed: it has {rims}, so it may not print. {remedy}"))
    } else if statistics.nonmanifold_edges > 0 || !statistics.orientable {
        Some("The mesh has no clear inside and outside, so it may not print.".to_owned())
    } else {
        (wall > 0.0 && wall < THINNEST_WALL)
            .then(|| format!("A wall under {THINNEST_WALL} mm is too thin for many printers."))
    }
}
