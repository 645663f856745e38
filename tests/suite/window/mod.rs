//! Works the window's widgets, found by their labels.

mod access;
mod bench;
mod classes;
mod code;
mod code_files;
mod controls;
mod curvature;
mod drafts;
mod dragging;
mod exercises;
mod exports;
mod files;
mod findings;
mod formulas;
mod graphs;
mod half_edges;
mod implicit;
mod inspection;
mod layout;
mod lessons;
mod lighting;
mod looks;
mod loops;
mod navigation;
mod objects;
mod repairs;
mod saving;
mod search;
mod shaders;
mod sharing;
mod sides;
mod smoothing;
mod splines;
mod subdivision;
mod tabs;
mod walk;
mod workings;

use std::path::Path;

use chalkmesh::document::{Action, Clock, Document};
use chalkmesh::frame::Frame;
use chalkmesh::keys::Value;
use chalkmesh::mesh::{Analyzer, Statistics};
use chalkmesh::scene::Scene;
use chalkmesh::ui::{App, Preferences};
use egui::{Key, Modifiers, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

pub const PAGES: [&str; 4] = ["Refine", "Look", "Scene", "Shape"];

pub struct Window {
    pub harness: Harness<'static, App>,
}

impl Window {
    /// Paused, and tall enough that nothing needs scrolling to.
    pub fn open(source: &str, settings: &[&str]) -> Self {
        Self::open_at(source, settings, vec2(1280.0, 1900.0))
    }

    pub fn open_at(source: &str, settings: &[&str], size: egui::Vec2) -> Self {
        Self::launch(source, settings, size, None)
    }

    /// Keeps its preferences and its unsaved work in `home`.
    pub fn open_in(home: &Path, source: &str) -> Self {
        Self::launch(source, &[], vec2(1280.0, 1500.0), Some(home))
    }

    fn launch(source: &str, settings: &[&str], size: egui::Vec2, home: Option<&Path>) -> Self {
        let mut document = Document::open(Path::new(source)).unwrap();
        let entry =
            |setting: &&str| setting.split_once('=').map(|(key, value)| (key.into(), value.into()));
        document.set(&settings.iter().filter_map(entry).collect::<Vec<_>>()).unwrap();
        let harness =
            Harness::builder().with_size(size).with_max_steps(1000).build_eframe(|creation| {
                let (ctx, clock) = (&creation.egui_ctx, Clock { time: 0.3, playing: false });
                let mut app = App::new(
                    ctx,
                    document,
                    clock,
                    home.map_or_else(Preferences::default, |home| {
                        Preferences::load_from(home.into())
                    }),
                );
                app.assume_cost(std::time::Duration::ZERO);
                home.into_iter()
                    .for_each(|home| app.keep_unsaved_work_in(ctx, home.join("unsaved")));
                home.into_iter().for_each(|home| app.keep_answers_in(home.join("answers")));
                app
            });
        let mut window = Self { harness };
        window.settle();
        window
    }

    /// Runs frames until the workers have answered and the panels show it. Motion is paused.
    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        let start = std::time::Instant::now();
        while start.elapsed().as_secs() < 60 {
            self.harness.step();
            if self.harness.state().shown().is_some_and(|(snapshot, _)| snapshot.moves()) {
                self.harness.state_mut().apply(Action::Play(false));
            }
            calm_frames = if self.harness.state().is_settled() { calm_frames + 1 } else { 0 };
            if calm_frames == 3 {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("the window never settles");
    }

    /// The widget with this name that can be worked; failing that, the text.
    #[track_caller]
    pub fn widget<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut named: Vec<_> = self.harness.query_all_by_label(name).collect();
        named.sort_by_key(|node| node.accesskit_node().role() == Role::Label);
        named.into_iter().next().unwrap_or_else(|| panic!("there is no `{name}`"))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Turns the pages of controls until one has this, unless it is on screen already.
    pub fn turn_to(&mut self, name: &str) {
        let has = |window: &Self, name: &str| {
            let mut named = window.harness.query_all_by_label(name);
            named.any(|node| node.accesskit_node().role() != Role::Label)
        };
        for page in PAGES {
            if !has(self, name) && has(self, page) {
                self.widget(page).click();
                self.settle();
            }
        }
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.turn_to(name);
        self.widget(name).click();
        self.settle();
    }

    /// Opens a menu or a list, and clicks the item whose name starts this way.
    #[track_caller]
    pub fn choose(&mut self, list: &str, item: &str) {
        self.turn_to(list);
        let from = self.widget(list).rect().center();
        self.click(list);
        self.click_nearest(from, item);
    }

    #[track_caller]
    pub fn click_starting(&mut self, item: &str) {
        self.click_nearest(Pos2::ZERO, item);
    }

    #[track_caller]
    fn click_nearest(&mut self, from: Pos2, item: &str) {
        let label = |node: &Node| node.accesskit_node().label().unwrap_or_default();
        let items = self
            .harness
            .query_all_by_label_contains(item)
            .filter(|node| label(node).starts_with(item));
        items
            .max_by_key(|node| {
                (
                    node.accesskit_node().role() == Role::Button,
                    label(node) == item,
                    -(node.rect().center().distance(from) as i32),
                )
            })
            .expect(item)
            .click();
        self.settle();
    }

    /// Drags a slider from its middle to this share of its length.
    #[track_caller]
    pub fn slide(&mut self, name: &str, share: f32) {
        self.turn_to(name);
        let rect = self.widget(name).rect();
        self.drag(rect.center(), rect.lerp_inside([share, 0.5]), Modifiers::NONE);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        let button = |pos, pressed| egui::Event::PointerButton {
            pos,
            pressed,
            modifiers,
            button: egui::PointerButton::Primary,
        };
        let moved = egui::Event::PointerMoved;
        for event in [
            moved(from),
            button(from, true),
            moved(from.lerp(to, 0.5)),
            moved(to),
            button(to, false),
        ] {
            self.harness.event_modifiers(event, modifiers);
            self.harness.step();
        }
        self.harness.remove_cursor();
        self.settle();
    }

    /// Replaces a field's text, and leaves the cursor in it.
    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        self.turn_to(name);
        self.widget(name).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.settle();
    }

    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.type_into(name, text);
        self.press(Key::Enter);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn scene(&self) -> &Scene {
        self.harness.state().session().scene()
    }

    pub fn value(&self, key: &str) -> Value {
        self.scene().get(key).unwrap()
    }

    pub fn time(&self) -> f64 {
        self.harness.state().session().clock().time
    }

    pub fn frame(&self) -> Frame {
        self.harness.state().shown().unwrap().1.clone()
    }

    /// Where a spot of the first object's own space is in the window.
    pub fn spot(&self, in_model: [f32; 3]) -> Pos2 {
        let frame = self.frame();
        let (view, rect) = (&frame.views[0], self.widget("3D view").rect());
        let origin =
            self.harness.state().shown().unwrap().0.bodies[0].geometry.draw_buffers().origin;
        let clip_from_model =
            view.clip_from_view * view.view_from_world * view.draws[0].world_from_model;
        let clip = clip_from_model.project_point3(glam::Vec3::from(in_model) - origin.as_vec3());
        rect.center() + rect.size() * vec2(clip.x, -clip.y) / 2.0
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.drag_at(at);
        self.harness.drop_at(at);
        self.settle();
    }

    /// The texts that are painted into one view of the picture.
    pub fn marks(&self, view: usize) -> Vec<String> {
        let text = |mark| match mark {
            chalkmesh::frame::Mark::Text { text, .. } => Some(text),
            _ => None,
        };
        self.frame().views.swap_remove(view).marks.into_iter().filter_map(text).collect()
    }

    /// Of the meshes that are on the screen.
    pub fn statistics(&self) -> Statistics {
        Analyzer::default()
            .analyze(&self.harness.state().shown().unwrap().0.world_mesh())
            .statistics
    }
}
