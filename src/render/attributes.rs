//! Asks the driver which of a vertex shader's attributes it keeps.

use crate::gl::{Error, Gpu, Program};

const FRAGMENT: &str = "layout(location = 0) out vec4 pixel;\nvoid main() { pixel = vec4(1.0); }\n";

/// Each name's location in the linked shader: `None` for one that the compiler has dropped.
pub fn attribute_locations<const COUNT: usize>(
    gpu: &Gpu,
    vertex_shader: &str,
    names: [&str; COUNT],
) -> Result<[Option<u32>; COUNT], Error> {
    // `Program` puts its own version line first.
    let program =
        Program::new(gpu, vertex_shader.trim_start_matches("#version 330 core"), FRAGMENT, &[])?;
    Ok(names.map(|name| program.attribute_location(gpu, name)))
}
