//! Chalkmesh shows how meshes are made. `docs/architecture.md` explains how the modules fit.

pub mod check;
pub mod class;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod compose;
pub mod document;
pub mod fonts;
pub mod formats;
pub mod formula;
pub mod frame;
pub mod gl;
pub mod keys;
pub mod mesh;
mod order;
pub mod output;
pub mod pipeline;
pub mod platform;
pub mod render;
pub mod scene;
pub mod shader;
pub mod shape;
pub mod texture;
pub mod typeset;
pub mod ui;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod words;
