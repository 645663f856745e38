//! OpenGL with no window in sight.

#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "egl.rs")]
mod platform;

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use glutin::display::GlDisplay;

use super::gpu::Context;
use super::{Error, Gpu};

thread_local! {
    /// A thread has one current context, so a second one would break the objects of the first.
    static CURRENT: RefCell<Weak<Context>> = const { RefCell::new(Weak::new()) };
}

/// This thread's context for drawing off screen. It lives until its last object is dropped.
pub struct Headless(Gpu);

impl Headless {
    pub fn new() -> Result<Self, Error> {
        if let Some(context) = CURRENT.with_borrow(Weak::upgrade) {
            return Ok(Self(Gpu(context)));
        }
        let gpu = platform::open()?;
        CURRENT.set(Rc::downgrade(&gpu.0));
        Ok(Self(gpu))
    }

    pub fn gpu(&self) -> &Gpu {
        &self.0
    }
}

#[cfg(not(target_os = "macos"))]
fn core_profile() -> glutin::context::ContextAttributesBuilder {
    use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
    ContextAttributesBuilder::new()
        .with_profile(GlProfile::Core)
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
}

/// `current` holds the context of `display` that is current on this thread.
fn load(display: &impl GlDisplay, current: impl Any) -> Result<Gpu, Error> {
    let address = |name: &std::ffi::CStr| display.get_proc_address(name);
    let gl = unsafe { glow::Context::from_loader_function_cstr(address) };
    Gpu::owning(Arc::new(gl), Box::new(current))
}

fn missing(cause: impl ToString) -> Error {
    Error::Missing(cause.to_string())
}
