//! Badges over the picture: one for each fault that is on, and one for a coarse mesh.

use egui::{Align, Button, Color32, Layout, Rect, RichText, Ui, UiBuilder};

use crate::keys::{Patch, SAME, Side, patch};
use crate::scene::Scene;

pub fn coarse_note(ui: &mut Ui, over: Rect) {
    let corner = UiBuilder::new().max_rect(over.shrink(10.0)).layout(Layout::top_down(Align::Max));
    let backing = egui::Frame::new().fill(ui.visuals().panel_fill.gamma_multiply(0.9));
    backing.corner_radius(4).inner_margin(4).show(&mut ui.new_child(corner), |ui| {
        ui.add(egui::Label::new(RichText::new("Coarse preview").size(13.0)).selectable(false));
    });
}

/// The change that clears the fault whose badge was clicked.
pub fn fault_badges(ui: &mut Ui, over: Rect, scene: &Scene) -> Option<Patch> {
    let ui = &mut ui.new_child(
        UiBuilder::new().max_rect(over.shrink(10.0)).layout(Layout::bottom_up(Align::Max)),
    );
    let right_side = scene.right_side().and_then(Result::ok);
    let mut clearing = None;
    for (is_right, side) in [(false, Some(scene)), (true, right_side.as_ref())] {
        let objects = side.into_iter().flat_map(|side| side.objects.iter().enumerate());
        for (index, fault) in objects
            .flat_map(|(index, object)| object.faults.iter().map(move |fault| (index, fault)))
        {
            let setting = &fault.story().setting;
            let key = side.unwrap_or(scene).key_of(index, setting);
            if is_right && scene.get(&key) == Some(true.into()) {
                continue;
            }
            let text = RichText::new(format!("⚠ {}   ×", setting.label)).color(Color32::BLACK);
            let badge = ui
                .add(Button::new(text).fill(Color32::from_rgb(0xf2, 0xc1, 0x4e)).corner_radius(10));
            let badge = badge.accessible_name(format!("Clear the fault: {}", setting.label));
            let help = "This mistake is being made on purpose. Click to clear it.";
            if badge.on_hover_text(help).clicked() {
                clearing = Some(if is_right {
                    patch(key.on(Side::Right), SAME)
                } else {
                    patch(key, false)
                });
            }
        }
    }
    clearing
}
