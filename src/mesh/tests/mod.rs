//! Tests of what is derived from a mesh, and the shapes that the tests of checks use too.

mod buffers;
mod polygons;
mod searches;
pub mod shapes;
mod theorems;
