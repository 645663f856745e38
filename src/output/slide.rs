//! A lesson step's title and text in a saved picture: beside the mesh, or under it.

use std::sync::Arc;

use egui::epaint::text::ViewportKey;
use egui::epaint::{Fonts, TextOptions};
use glam::{UVec2, Vec2, uvec2};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::compose::palette::Palette;
use crate::document::lesson::{Script, Words};
use crate::frame::{Frame, Mark, View};
use crate::mesh::Analyzer;
use crate::pipeline::Snapshot;
use crate::pipeline::measure::measure;
use crate::scene::reflection::Reflection;
use crate::typeset::{Page, Style};

/// In points, as is the margin. Words that would not fit get smaller type.
const TEXT_SIZE: f32 = 19.0;
const TITLE_SCALE: f32 = 1.35;
const MARGIN: f32 = 24.0;
/// In pixels.
const LEAST_READABLE: f32 = 8.0;
/// Larger type would overflow the atlas of glyphs, so it is drawn at this scale and enlarged.
const MOST_PIXELS_PER_POINT: f32 = 4.0;

const TOO_SMALL: &str = "the step's words are too small to read; make the picture larger";

/// How a picture is shared between the words and the mesh. All is in pixels.
#[derive(Clone, Copy)]
pub(super) struct Division {
    whole: UVec2,
    words: UVec2,
    pub mesh: UVec2,
}

impl Division {
    /// `None` if the picture is too small to divide.
    fn of(whole: UVec2) -> Option<Self> {
        let (words, mesh) = if 5 * whole.x >= 6 * whole.y {
            let width = whole.x * 3 / 8;
            (uvec2(width, whole.y), uvec2(whole.x - width, whole.y))
        } else {
            let height = whole.y / 3;
            (uvec2(whole.x, height), uvec2(whole.x, whole.y - height))
        };
        (words.min_element() > 0).then_some(Self { whole, words, mesh })
    }

    fn is_side_by_side(&self) -> bool {
        self.words.y == self.whole.y
    }

    /// The words have about the same area in points, whatever the picture's size and shape.
    fn pixels_per_point(&self) -> f32 {
        let area = if self.is_side_by_side() { 360.0 * 540.0 } else { 640.0 * 215.0 };
        (self.words.as_vec2().element_product() / area).sqrt()
    }

    pub fn join(&self, words: &RgbaImage, mesh: &RgbaImage) -> RgbaImage {
        let (words_top, mesh_left) =
            if self.is_side_by_side() { (0, self.words.x) } else { (self.mesh.y, 0) };
        let mut whole = RgbaImage::new(self.whole.x, self.whole.y);
        let words = imageops::resize(words, self.words.x, self.words.y, FilterType::Triangle);
        imageops::replace(&mut whole, &words, 0, words_top.into());
        imageops::replace(&mut whole, mesh, mesh_left.into(), 0);
        whole
    }
}

pub(super) struct Slide {
    script: Script,
    pub division: Division,
    fonts: Fonts,
    analyzer: Analyzer,
    /// It never grows again, so that the type does not flicker in a GIF.
    size: f32,
}

impl Slide {
    /// Or else, why the picture has no words.
    pub fn new(script: Option<Script>, size: UVec2) -> Result<Self, String> {
        let script = script.ok_or("only a lesson's step has words, so the picture has none")?;
        let division = Division::of(size).ok_or(TOO_SMALL)?;
        let fonts = Fonts::new(TextOptions::default(), crate::fonts::definitions());
        // What is left out must not make a large mesh be measured.
        let script = Script { title: script.title, text: script.text, ..Script::default() };
        Ok(Self { script, division, fonts, analyzer: Analyzer::default(), size: TEXT_SIZE })
    }

    /// The words alone, in colours that suit the mesh's frame.
    pub fn frame(
        &mut self,
        snapshot: &Snapshot,
        mesh: &Frame,
        points: &[Option<Reflection>],
    ) -> Frame {
        let measured = snapshot.sides().filter(|_| self.script.names_a_statistic());
        let sides: Vec<_> = measured.map(|side| measure(side, &mut self.analyzer)).collect();
        let words = self.script.words(&snapshot.scene, &sides, points);
        let points = self.division.words.as_vec2() / self.division.pixels_per_point();
        let pixels_per_point = self.division.pixels_per_point().min(MOST_PIXELS_PER_POINT);
        let size = (points * pixels_per_point).round().as_uvec2().max(UVec2::ONE);
        let is_dark = Palette::on(mesh.background).ink[0] > 0x80;
        let room = (points - 2.0 * MARGIN).max(Vec2::ONE);
        let page = loop {
            let page = self.page(&words, room.x, pixels_per_point, is_dark);
            if page.size.y <= room.y || self.size < 2.0 {
                break page;
            }
            self.size *= (room.y / page.size.y).sqrt().clamp(0.5, 0.96);
        };
        let spare = if self.division.is_side_by_side() { room.y - page.size.y } else { 0.0 };
        let at = MARGIN + Vec2::Y * (0.4 * spare).max(0.0);
        let view = View {
            columns: 0..size.x,
            draws: Vec::new(),
            ground: None,
            strokes: Vec::new(),
            marks: vec![Mark::Page { page: Arc::new(page), at }],
            ..mesh.views[0].clone()
        };
        // A shade apart, since the ground ends in a straight edge where the words begin.
        let shade = |channel: u8| channel.saturating_add_signed(if is_dark { 10 } else { -8 });
        let [red, green, blue, alpha] = mesh.background;
        let background = [shade(red), shade(green), shade(blue), alpha];
        Frame { size, pixels_per_point, background, views: vec![view], ..mesh.clone() }
    }

    fn page(&mut self, words: &Words, width: f32, pixels_per_point: f32, dark: bool) -> Page {
        self.fonts.begin_pass(TextOptions::default(), ViewportKey::default());
        let (fonts, size) = (&mut self.fonts.with_pixels_per_point(pixels_per_point), self.size);
        let title = Style { size: TITLE_SCALE * size, bold: true, dark };
        let mut page = words.title.lay_out(fonts, title, width);
        let top = if words.title.is_empty() { 0.0 } else { page.size.y + 0.5 * size };
        let text = words.text.lay_out(fonts, Style { size, bold: false, dark }, width);
        page.place(text, egui::vec2(0.0, top));
        page
    }

    pub fn warning(&self) -> Option<String> {
        (self.size * self.division.pixels_per_point() < LEAST_READABLE)
            .then(|| TOO_SMALL.to_owned())
    }
}
