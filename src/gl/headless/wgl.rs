//! A context on a window that is never shown, since Windows gives none without a window.
//!
//! winit allows a process one event loop, so the window is made here, for any thread that asks.

use std::io;
use std::num::NonZeroIsize;
use std::ptr::{null, null_mut};

use glutin::api::wgl::display::Display;
use glutin::config::ConfigTemplateBuilder;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW, WS_POPUP,
};

use super::{Error, Gpu, core_profile, load, missing};

pub fn open() -> Result<Gpu, Error> {
    let window = HiddenWindow::new().map_err(missing)?;
    let handle = RawWindowHandle::Win32(window.0);
    let display = unsafe { Display::new(WindowsDisplayHandle::new().into(), Some(handle)) }
        .map_err(missing)?;
    // Nothing is drawn in the window itself, so any kind of pixel will do.
    let template = ConfigTemplateBuilder::new()
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0)
        .compatible_with_native_window(handle);
    let config = unsafe { display.find_configs(template.build()) }
        .map_err(missing)?
        .next()
        .ok_or_else(|| missing("the driver has no OpenGL"))?;
    let side = std::num::NonZeroU32::MIN;
    let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, side, side);
    let surface =
        unsafe { display.create_window_surface(&config, &attributes) }.map_err(missing)?;
    let context = unsafe { display.create_context(&config, &core_profile().build(Some(handle))) }
        // The system's own error says nothing here, or "Success".
        .map_err(|_| missing("the driver refused it"))?
        .make_current(&surface)
        .map_err(missing)?;
    load(&display, (context, surface, window))
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let (name, module) = (windows_sys::w!("Chalkmesh"), unsafe { GetModuleHandleW(null()) });
        let class = WNDCLASSW {
            style: CS_OWNDC,
            lpfnWndProc: Some(DefWindowProcW),
            hInstance: module,
            lpszClassName: name,
            ..Default::default()
        };
        // After the first time this fails, and leaves the class as it is.
        unsafe { RegisterClassW(&class) };
        let (parent, menu) = (null_mut(), null_mut());
        let window = unsafe {
            CreateWindowExW(0, name, null(), WS_POPUP, 0, 0, 1, 1, parent, menu, module, null())
        };
        let window = NonZeroIsize::new(window as isize).ok_or_else(io::Error::last_os_error)?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module as isize);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        unsafe { DestroyWindow(self.0.hwnd.get() as _) };
    }
}
