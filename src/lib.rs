//! Chalkmesh shows how meshes are made. `docs/architecture.md` explains how the modules fit.

pub mod cli;
pub mod disk;
pub mod fonts;
pub mod formula;
pub mod frame;
pub mod gl;
pub mod mesh;
pub mod output;
pub mod picture;
pub mod render;
pub mod scene;
pub mod shape;
pub mod ui;
pub mod words;
