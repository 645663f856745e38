//! Every section of controls: its page, and when it applies.

use egui::Ui;
use strum::{Display, EnumIter};

use super::{
    compare, faces, faults, formulas, implicit, inspection, light, look, motion, objects,
    parameters, repair, resolution, smoothing, spline, subdivision, tube, wall,
};
use crate::scene::settings::{Mapping, TextureChoice};
use crate::shape::listed::Listed;
use crate::ui::editor::Editor;
use crate::ui::{code, widgets};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
pub enum Page {
    #[default]
    Shape,
    Refine,
    Look,
    Scene,
    /// Under the findings, and not among the others.
    #[strum(disabled)]
    Statistics,
}

impl Page {
    pub fn name(self) -> String {
        if self == Self::Statistics { "Statistics".to_owned() } else { self.to_string() }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Shape => "Formulas, resolution and bounce.",
            Self::Refine => {
                "Repair, simplification, subdivision, smoothing, normals, triangulation and wall."
            }
            Self::Look => "Colour, texture, light and overlays.",
            Self::Scene => "Objects, transform, camera and background.",
            Self::Statistics => "",
        }
    }

    pub fn show(self, ui: &mut Ui, editor: &mut Editor) {
        show_each(ui, editor, |pages| pages.contains(&self));
    }

    /// Without what it shares with other pages.
    pub fn show_its_own(self, ui: &mut Ui, editor: &mut Editor) {
        show_each(ui, editor, |pages| pages == [self]);
    }
}

/// The sections that are on several pages. A tall panel keeps them in view under any page.
pub fn show_shared(ui: &mut Ui, editor: &mut Editor) {
    show_each(ui, editor, |pages| pages.len() > 1);
}

fn show_each(ui: &mut Ui, editor: &mut Editor, is_wanted: impl Fn(&[Page]) -> bool) {
    for section in SECTIONS.iter().filter(|section| is_wanted(section.pages)) {
        if (section.applies)(editor) {
            ui.push_id(section.title, |ui| section.show(ui, editor));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    None,
    Plain,
    Folded,
}

pub struct Section {
    pub title: &'static str,
    /// The first is its home.
    pub pages: &'static [Page],
    heading: Heading,
    pub applies: fn(&Editor) -> bool,
    pub contents: fn(&mut Ui, &mut Editor),
}

impl Section {
    const fn new(
        page: &'static [Page],
        title: &'static str,
        contents: fn(&mut Ui, &mut Editor),
    ) -> Self {
        Self { title, pages: page, heading: Heading::Plain, applies: |_| true, contents }
    }

    const fn untitled(self) -> Self {
        Self { heading: Heading::None, ..self }
    }

    const fn folded(self) -> Self {
        Self { heading: Heading::Folded, ..self }
    }

    const fn when(self, applies: fn(&Editor) -> bool) -> Self {
        Self { applies, ..self }
    }

    fn show(&self, ui: &mut Ui, editor: &mut Editor) {
        match self.heading {
            Heading::None => {}
            Heading::Plain => widgets::heading(ui, self.title),
            Heading::Folded => {
                let must_open = editor.focus.unfolding.take_if(|it| *it == self.title).is_some();
                return widgets::fold(ui, self.title, must_open, |ui| (self.contents)(ui, editor));
            }
        }
        (self.contents)(ui, editor);
    }
}

const SHAPE: &[Page] = &[Page::Shape];
const REFINE: &[Page] = &[Page::Refine];
const LOOK: &[Page] = &[Page::Look];
const SCENE: &[Page] = &[Page::Scene];
const STATISTICS: &[Page] = &[Page::Statistics];

pub static SECTIONS: &[Section] = &[
    Section::new(SHAPE, "Code", code::button).untitled().when(code::is_put_away),
    Section::new(SHAPE, "Faces", faces::swap_button)
        .untitled()
        .when(|it| it.object().formulas().is_none()),
    Section::new(SHAPE, "Formulas", formulas::main)
        .untitled()
        .when(|editor| is_on_grid(editor) && !spline::applies(editor)),
    Section::new(SHAPE, "Spline", spline::show).when(spline::applies),
    Section::new(SHAPE, "Tube", tube::show).untitled().when(tube::applies),
    Section::new(SHAPE, "All the points", spline::lists).folded().when(spline::applies),
    Section::new(SHAPE, "More formulas", formulas::others).folded().when(formulas::has_others),
    Section::new(SHAPE, "Equation", implicit::show).untitled().when(implicit::applies),
    Section::new(SHAPE, "Box and terms", implicit::bounds).folded().when(implicit::applies),
    Section::new(SHAPE, "Sliders", parameters::show).untitled(),
    Section::new(SHAPE, "Resolution", resolution::show).when(|it| it.object().has_rows()),
    Section::new(SHAPE, "Sphere", subdivision::resolution).when(subdivision::is_sphere),
    Section::new(SHAPE, "Resolution", implicit::resolution).when(implicit::applies),
    Section::new(SHAPE, "Bounce", motion::bounce).untitled(),
    Section::new(SHAPE, "Height limit", look::height_limit).untitled().when(look::has_height_limit),
    Section::new(&[Page::Look, Page::Shape], "Shading", look::basics).untitled(),
    Section::new(REFINE, "Printed buffers", |ui, editor| {
        editor.controls(ui, &[Listed::PRIMITIVE, Listed::LAYOUT])
    })
    .when(|editor| editor.object().sources.listed.may_be_printout()),
    Section::new(REFINE, "Repair", repair::show).untitled(),
    Section::new(REFINE, "Simplification", smoothing::simplification),
    Section::new(REFINE, "Subdivision", subdivision::show),
    Section::new(REFINE, "Smoothing", smoothing::show),
    Section::new(REFINE, "Normals", inspection::normals),
    Section::new(REFINE, "Polygons", faces::cut).when(faces::has_polygons),
    Section::new(REFINE, "For printing", wall::show),
    Section::new(LOOK, "Material", look::material),
    Section::new(LOOK, "Light", light::show),
    Section::new(LOOK, "Overlays", inspection::overlays),
    Section::new(LOOK, "Texture matrix", look::mapping).folded().when(|editor| {
        let object = editor.object();
        let has_none = matches!(object.look.texture, TextureChoice::None | TextureChoice::Material);
        !has_none || editor.texture().is_some() || object.mapping != Mapping::default()
    }),
    Section::new(LOOK, "Pipeline", look::pipeline).folded(),
    Section::new(SCENE, "Objects", objects::show).untitled(),
    Section::new(SCENE, "Transform", motion::transform),
    Section::new(SCENE, "Camera", look::camera),
    Section::new(SCENE, "Surroundings", look::surroundings),
    Section::new(SCENE, "Decorations and flight", objects::decorations).folded(),
    Section::new(STATISTICS, "Compare", compare::show).folded(),
    Section::new(STATISTICS, "Add a fault", faults::switches).folded(),
];

fn is_on_grid(editor: &Editor) -> bool {
    editor.object().on_grid().is_some()
}
