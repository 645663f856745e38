//! Owning wrappers of OpenGL objects, and a context that needs no window.
//!
//! It uses the part of OpenGL 3.3 that WebGL 2 shares. Every `unsafe` block here rests on one
//! fact: a [`Gpu`] cannot leave the thread on which its context is current.
#![allow(unsafe_code)]

mod buffer;
mod draw;
mod gpu;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod program;
mod state;
mod target;
mod texture;

pub use buffer::{Buffer, BufferKind};
pub use draw::{Attribute, Call, Elements, Format, Primitive};
pub use gpu::{Fence, Gpu};
#[cfg(not(target_arch = "wasm32"))]
pub use headless::Headless;
pub use program::{Named, Program, Rejection, Uniform};
pub use state::{Blend, DepthTest, Destination, Region, State};
pub use target::Target;
pub use texture::{Sampling, Texture};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("OpenGL 3.3 is missing ({0}). {INSTALL}")]
    Missing(String),
    #[error(
        "the graphics driver rejected a shader ({0}); try view.evaluate=cpu, or a newer driver"
    )]
    Shader(Rejection),
    #[error("OpenGL is out of memory; try fewer points, or a smaller texture or picture")]
    OutOfMemory,
    #[error("cannot draw {width} × {height} pixels; each side must be from 1 to {limit}")]
    Size { width: u32, height: u32, limit: u32 },
    #[error("OpenGL failed: {0}")]
    Driver(String),
}

const INSTALL: &str = if cfg!(target_os = "linux") {
    "Install your graphics driver or Mesa: `apt install libegl1 libegl-mesa0 libgl1-mesa-dri`"
} else {
    "Install the current driver for your graphics card"
};
