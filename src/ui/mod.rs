//! The window: it shows a session, and turns input into actions.

mod app;
mod class;
mod code;
mod editor;
mod files;
mod lesson;
mod panels;
mod search;
mod share;
mod tabs;
mod thumbnail;
mod viewport;
mod widgets;
#[cfg(not(target_arch = "wasm32"))]
mod window;
mod wording;

pub use app::App;
pub use app::preferences::Preferences;
pub use app::screenshot::Screenshot;

#[cfg(not(target_arch = "wasm32"))]
pub use window::{Launch, run};
