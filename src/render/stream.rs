//! Sends primitives corner by corner, with no indices, for one draw.

use std::sync::LazyLock;

use super::small_primitive_culling::SmallPrimitiveCulling;
use super::source::Input;
use crate::gl::{Attribute, Buffer, Error, Format};
use crate::platform::Pool;
use crate::platform::parallel::*;

/// Indices that one thread culls at a time: whole lines or triangles, whose vertices fit its cache.
const BATCH: usize = 6 << 13;

/// Room before the first corner, which is read as the two corners before it.
const LEAD: usize = 2;

/// Drawing must not queue behind the meshes that are being built on the global pool.
static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::of(current_num_threads()));

fn stride(inputs: &[Input]) -> usize {
    inputs.iter().map(|input| input.format.size()).sum()
}

/// Fills `buffer` with the corners that are not culled, and counts them.
pub fn send(
    buffer: &mut Buffer,
    inputs: &[Input],
    indices: &[u32],
    culling: Option<&SmallPrimitiveCulling>,
) -> Result<usize, Error> {
    let batches = match culling {
        Some(culling) => POOL.run(|| {
            let is_culled = indices.par_chunks(BATCH).map(|batch| culling.cull(batch));
            is_culled.map(|kept| interleave(inputs, &kept)).collect()
        }),
        None => vec![interleave(inputs, indices)],
    };
    let stride = stride(inputs);
    let size: usize = batches.iter().map(Vec::len).sum();
    let mut offset = LEAD * stride;
    buffer.restart(offset + size)?;
    for batch in &batches {
        buffer.write(offset, batch);
        offset += batch.len();
    }
    Ok(size / stride)
}

/// The layout of what [`send`] wrote.
pub fn attributes<'a>(
    buffer: &'a Buffer,
    inputs: &[Input],
    with_earlier: bool,
) -> Vec<Attribute<'a>> {
    let stride = stride(inputs);
    let mut attributes = Vec::new();
    let mut offset = 0;
    for &Input { slot, format, .. } in inputs {
        let at = |location, corner: usize| Attribute {
            location,
            buffer,
            format,
            offset: offset + corner * stride,
            stride,
        };
        attributes.push(at(slot as u32, LEAD));
        if let Some(location) = slot.earlier().filter(|_| with_earlier) {
            attributes.extend([at(location, 0), at(location + 1, 1)]);
        }
        offset += format.size();
    }
    attributes
}

fn interleave(inputs: &[Input], indices: &[u32]) -> Vec<u8> {
    let stride = stride(inputs);
    let mut corners = vec![0; indices.len() * stride];
    let mut offset = 0;
    for input in inputs {
        let fields = corners.chunks_exact_mut(stride).map(|corner| &mut corner[offset..]);
        let values = input.source.bytes();
        // A size that is known when compiling makes each copy a move or two.
        match input.format {
            Format::Floats(3) => gather::<12>(values, indices, fields),
            Format::Floats(_) => gather::<8>(values, indices, fields),
            Format::Color | Format::Unsigned => gather::<4>(values, indices, fields),
        }
        offset += input.format.size();
    }
    corners
}

fn gather<'a, const SIZE: usize>(
    values: &[u8],
    indices: &[u32],
    fields: impl Iterator<Item = &'a mut [u8]>,
) {
    let (values, _) = values.as_chunks::<SIZE>();
    for (field, &index) in fields.zip(indices) {
        if let Some(value) = values.get(index as usize) {
            field[..SIZE].copy_from_slice(value);
        }
    }
}
