//! A context of macOS's CGL, which needs no window.
//!
//! glutin's own contexts wait for the main thread's event loop, which tests do not run.

use std::ffi::CStr;
use std::ptr::null_mut;

use cgl::{
    CGLChoosePixelFormat, CGLContextObj, CGLCreateContext, CGLDestroyContext, CGLError,
    CGLErrorString, CGLReleasePixelFormat, CGLSetCurrentContext, kCGLNoError,
    kCGLPFAAllowOfflineRenderers, kCGLPFAOpenGLProfile,
};
use glutin::api::cgl::display::Display;
use raw_window_handle::AppKitDisplayHandle;

use super::{Error, Gpu, load, missing};

/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that there is.
const CORE_PROFILE: i32 = 0x3200;

pub fn open() -> Result<Gpu, Error> {
    let display = unsafe { Display::new(AppKitDisplayHandle::new().into()) }.map_err(missing)?;
    let attributes = [kCGLPFAOpenGLProfile, CORE_PROFILE, kCGLPFAAllowOfflineRenderers, 0];
    let (mut format, mut screens, mut context) = (null_mut(), 0, null_mut());
    check(unsafe { CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut screens) })?;
    if format.is_null() {
        return Err(missing("the driver has no core profile"));
    }
    let created = unsafe { CGLCreateContext(format, null_mut(), &mut context) };
    unsafe { CGLReleasePixelFormat(format) };
    check(created)?;
    let current = Current(context);
    check(unsafe { CGLSetCurrentContext(context) })?;
    load(&display, current)
}

fn check(code: CGLError) -> Result<(), Error> {
    if code == kCGLNoError {
        return Ok(());
    }
    Err(missing(unsafe { CStr::from_ptr(CGLErrorString(code)) }.to_string_lossy()))
}

struct Current(CGLContextObj);

impl Drop for Current {
    fn drop(&mut self) {
        unsafe {
            CGLSetCurrentContext(null_mut());
            CGLDestroyContext(self.0);
        }
    }
}
