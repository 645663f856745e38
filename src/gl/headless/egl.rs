//! A surfaceless context on an EGL device, which needs no display.

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::prelude::*;

use super::{Error, Gpu, core_profile, load, missing};

pub fn open() -> Result<Gpu, Error> {
    let mut devices: Vec<Device> = Device::query_devices().into_iter().flatten().collect();
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let first = Err(missing("EGL found no driver"));
    devices.iter().fold(first, |gpu, device| gpu.or_else(|_| open_on(device)))
}

fn open_on(device: &Device) -> Result<Gpu, Error> {
    let display = unsafe { Display::with_device(device, None) }.map_err(missing)?;
    let template = ConfigTemplateBuilder::new()
        .with_api(Api::OPENGL)
        .with_surface_type(ConfigSurfaceTypes::empty());
    let config = unsafe { display.find_configs(template.build()) }
        .map_err(missing)?
        .next()
        .ok_or_else(|| missing("the driver has no desktop OpenGL"))?;
    let context = unsafe { display.create_context(&config, &core_profile().build(None)) }
        .and_then(|context| context.make_current_surfaceless())
        .map_err(missing)?;
    load(&display, Current(context))
}

struct Current(PossiblyCurrentContext);

impl Drop for Current {
    fn drop(&mut self) {
        // EGL frees no context while it is current.
        self.0.make_not_current_in_place().ok();
    }
}
