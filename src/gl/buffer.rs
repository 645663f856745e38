//! Vertex and index buffers.

use glow::HasContext;

use super::gpu::Owned;
use super::{Error, Gpu};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum BufferKind {
    Vertices = glow::ARRAY_BUFFER,
    Indices = glow::ELEMENT_ARRAY_BUFFER,
}

pub struct Buffer {
    pub(super) object: Owned<glow::Buffer>,
    kind: BufferKind,
    size: usize,
}

impl Buffer {
    /// Room for `size` bytes.
    pub fn new(gpu: &Gpu, kind: BufferKind, size: usize) -> Result<Self, Error> {
        let object = gpu.own(unsafe { gpu.gl().create_buffer() }, glow::Context::delete_buffer)?;
        let mut buffer = Self { object, kind, size: 0 };
        buffer.allocate(size, glow::DYNAMIC_DRAW)?;
        Ok(buffer)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) {
        assert!(offset + bytes.len() <= self.size);
        unsafe { self.bind().buffer_sub_data_u8_slice(self.kind as u32, offset as i32, bytes) };
        self.object.gpu.count_sent(bytes.len());
    }

    /// Gives up the contents, to take at least `size` new bytes.
    pub fn restart(&mut self, size: usize) -> Result<(), Error> {
        // A graphics card may still be reading the old memory. Software is done with it, and
        // would pay for new pages.
        if size > self.size || !self.object.gpu.is_software() {
            self.allocate(size.next_power_of_two(), glow::STREAM_DRAW)?;
        }
        Ok(())
    }

    pub fn read(&self, bytes: &mut [u8]) {
        assert!(bytes.len() <= self.size);
        unsafe { self.bind().get_buffer_sub_data(self.kind as u32, 0, bytes) }
    }

    fn allocate(&mut self, size: usize, usage: u32) -> Result<(), Error> {
        let bytes = i32::try_from(size).map_err(|_| Error::OutOfMemory)?;
        self.size = 0;
        unsafe { self.bind().buffer_data_size(self.kind as u32, bytes, usage) };
        self.object.gpu.check()?;
        self.size = size;
        Ok(())
    }

    pub(super) fn bind(&self) -> &glow::Context {
        let Owned { gpu, id, .. } = &self.object;
        unsafe {
            // The index binding belongs to the vertex array, which must not be the host's.
            gpu.gl().bind_vertex_array(Some(gpu.0.vertex_array));
            gpu.gl().bind_buffer(self.kind as u32, Some(*id));
        }
        gpu.gl()
    }
}
