//! Chalkmesh shows how meshes are made. `docs/architecture.md` explains how the modules fit.

pub mod disk;
pub mod formula;
pub mod frame;
pub mod gl;
pub mod mesh;
pub mod picture;
pub mod render;
pub mod shape;
pub mod words;
