//! The buffers and textures that stay on the GPU for as long as frames use them.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};

use super::identity::Address;
use super::source::{Key, Source, Texels};
use crate::gl::{Buffer, Error, Gpu, Texture};

#[derive(Default)]
pub struct Store {
    buffers: HashMap<Key, Resident>,
    textures: HashMap<(Address, bool), Texture>,
}

struct Resident {
    buffer: Buffer,
    /// The bytes at its start that have been sent.
    filled: usize,
}

impl Store {
    /// Frees all else. An old buffer of the right size goes to a new source, as in an animation.
    pub fn keep_only(&mut self, sources: &[&Source], texels: &[&Texels]) {
        let addresses: HashSet<_> = texels.iter().map(|texels| texels.key()).collect();
        self.textures.retain(|address, _| addresses.contains(address));

        let keys: HashSet<_> = sources.iter().map(|source| &source.key).collect();
        let mut spares = HashMap::<_, Vec<Buffer>>::new();
        for (key, Resident { buffer, .. }) in self.buffers.extract_if(|key, _| !keys.contains(key))
        {
            spares.entry((key.kind, buffer.size())).or_default().push(buffer);
        }
        for source in sources {
            if let Entry::Vacant(entry) = self.buffers.entry(source.key.clone())
                && let Some(buffer) =
                    spares.get_mut(&(source.key.kind, source.bytes().len())).and_then(Vec::pop)
            {
                entry.insert(Resident { buffer, filled: 0 });
            }
        }
    }

    /// The bytes that are still to send.
    pub fn missing(&self, source: &Source) -> Range<usize> {
        self.buffers.get(&source.key).map_or(0, |it| it.filled)..source.bytes().len()
    }

    /// Sends the start of what is missing.
    pub fn send(&mut self, gpu: &Gpu, source: &Source, part: Range<usize>) -> Result<(), Error> {
        let resident = match self.buffers.entry(source.key.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let buffer = Buffer::new(gpu, source.key.kind, source.bytes().len())?;
                entry.insert(Resident { buffer, filled: 0 })
            }
        };
        resident.filled = part.end;
        resident.buffer.write(part.start, &source.bytes()[part]);
        Ok(())
    }

    /// `None` for a source with no bytes.
    pub fn buffer(&self, source: &Source) -> Option<&Buffer> {
        self.buffers.get(&source.key).map(|resident| &resident.buffer)
    }

    /// Readies a texture for [`Store::texture`].
    pub fn load(&mut self, gpu: &Gpu, texels: &Texels) -> Result<(), Error> {
        let texture = match self.textures.entry(texels.key()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(match texels {
                Texels::Picture { picture, .. } => {
                    Texture::picture(gpu, &fitted(picture, gpu.max_side()))?
                }
                Texels::Upright { picture, .. } => {
                    let mut picture = fitted(picture, gpu.max_side()).into_owned();
                    super::tiled_render::turn_over(&mut picture);
                    Texture::picture(gpu, &picture)?
                }
                Texels::Pins(pins) => Texture::table(gpu, bytemuck::cast_slice(pins))?,
            }),
        };
        if let Texels::Picture { sampling, .. } | Texels::Upright { sampling, .. } = texels {
            texture.set_sampling(*sampling);
        }
        Ok(())
    }

    pub fn texture(&self, texels: &Texels) -> &Texture {
        &self.textures[&texels.key()]
    }
}

/// The picture with each side from 1 to `limit`. UVs hide any change in its proportions.
fn fitted(picture: &RgbaImage, limit: u32) -> Cow<'_, RgbaImage> {
    let size = UVec2::from(picture.dimensions());
    if size.min_element() == 0 {
        Cow::Owned(RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])))
    } else if size.max_element() > limit {
        Cow::Owned(imageops::thumbnail(picture, size.x.min(limit), size.y.min(limit)))
    } else {
        Cow::Borrowed(picture)
    }
}
