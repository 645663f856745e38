//! A frame's buffers and textures with their types forgotten, and the attributes that they feed.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use image::RgbaImage;

use super::identity::Address;
use crate::frame::{Pin, Placement, Shared, SurfaceProgram, Texture};
use crate::gl::{BufferKind, Format, Sampling};
use crate::shader::{self, FIRST_ATTRIBUTE};

trait Bytes: Send + Sync {
    fn bytes(&self) -> &[u8];
}

impl<T: Pod + Send + Sync> Bytes for Vec<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }
}

/// The contents of a buffer.
#[derive(Clone)]
pub struct Source {
    data: Arc<dyn Bytes>,
    pub key: Key,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    address: Address,
    bytes: Range<usize>,
    pub kind: BufferKind,
}

impl Source {
    /// As much of `part` as there is.
    pub fn new<T: Pod + Send + Sync>(
        data: &Shared<T>,
        part: Range<usize>,
        kind: BufferKind,
    ) -> Self {
        let byte = |item: usize| item.min(data.len()) * size_of::<T>();
        let key = Key { address: Address::of(data), bytes: byte(part.start)..byte(part.end), kind };
        Self { data: data.clone(), key }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.data.bytes()[self.key.bytes.clone()]
    }
}

/// The contents of a texture.
#[derive(Clone)]
pub enum Texels {
    Picture {
        picture: Arc<RgbaImage>,
        sampling: Sampling,
    },
    /// For a user's shader, with its bottom row first.
    Upright {
        picture: Arc<RgbaImage>,
        sampling: Sampling,
    },
    Pins(Shared<Pin>),
}

impl Texels {
    pub fn of(texture: &Texture) -> Self {
        let Texture { repeat, filter, sharpen, level_colors, .. } = *texture;
        // A shader cannot ask which levels an anisotropic filter reads.
        let anisotropic = sharpen && level_colors.is_none();
        Self::Picture {
            picture: texture.picture.0.clone(),
            sampling: Sampling { repeat, filter, anisotropic },
        }
    }

    /// Equal for equal contents.
    pub fn key(&self) -> (Address, bool) {
        match self {
            Self::Picture { picture, .. } => (Address::of(picture), false),
            Self::Upright { picture, .. } => (Address::of(picture), true),
            Self::Pins(pins) => (Address::of(pins), false),
        }
    }

    /// Its name in the shaders.
    pub fn sampler(&self) -> &'static str {
        match self {
            Self::Picture { .. } => "cm_picture",
            Self::Upright { .. } => shader::PICTURE,
            Self::Pins(_) => "cm_pins",
        }
    }
}

/// The attribute locations in `place.glsl` and `mesh.vert`, and then those of a user's shader.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Slot {
    Place = 0,
    Pin = 1,
    Normal = 2,
    Uv = 3,
    Color = 4,
    OwnPosition = FIRST_ATTRIBUTE,
    OwnNormal,
    OwnUv,
    OwnColor,
}

impl Slot {
    /// The first of the two locations that hold the same attribute of the two corners before.
    pub fn earlier(self) -> Option<u32> {
        match self {
            Self::Place => Some(5),
            Self::Pin => Some(7),
            _ => None,
        }
    }
}

/// One attribute of every vertex.
pub struct Input {
    pub slot: Slot,
    pub format: Format,
    pub source: Source,
}

impl Input {
    pub fn new<T: Pod + Send + Sync>(slot: Slot, values: &Shared<T>) -> Self {
        let format = match slot {
            Slot::Pin => Format::Unsigned,
            Slot::Color | Slot::OwnColor => Format::Color,
            _ => Format::Floats(size_of::<T>() / 4),
        };
        Self { slot, format, source: Source::new(values, 0..values.len(), BufferKind::Vertices) }
    }

    pub fn placing(placement: &Placement) -> Vec<Self> {
        match placement {
            Placement::Given(positions) => vec![Self::new(Slot::Place, &positions.0)],
            Placement::Computed(program) => Self::computing(&program.0),
        }
    }

    pub fn computing(program: &SurfaceProgram) -> Vec<Self> {
        vec![
            Self::new(Slot::Place, &program.parameters),
            Self::new(Slot::Pin, &program.pin_of_vertex),
        ]
    }
}
