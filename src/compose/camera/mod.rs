//! What the camera frames, and its matrices.

pub mod framing;
pub mod height_limit;
pub mod lens;
