//! Trials and their replies as bytes. Each is a run of pieces, and each piece starts with its length.

use std::io::{self, Read, Write};
use std::sync::Arc;

use by_address::ByAddress;
use bytemuck::Pod;
use image::RgbaImage;
use serde::de::DeserializeOwned;

use crate::mesh::Shared;
use crate::shader::Stage;
use crate::shader::trial::{Failure, Outcome, Picture, Trial};

/// In place of a length: the buffer is that of the last trial.
const SAME: u64 = u64::MAX;

fn write<T: Pod>(out: &mut dyn Write, piece: Option<&[T]>) -> io::Result<()> {
    out.write_all(&piece.map_or(SAME, |piece| piece.len() as u64).to_le_bytes())?;
    out.write_all(bytemuck::cast_slice(piece.unwrap_or_default()))
}

fn read<T: Pod>(input: &mut dyn Read) -> io::Result<Option<Vec<T>>> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length == SAME {
        return Ok(None);
    }
    // A driver that prints to standard output would make any number of it.
    let mut piece =
        bytemuck::try_zeroed_vec(length as usize).or(Err(io::ErrorKind::InvalidData))?;
    input.read_exact(bytemuck::cast_slice_mut(&mut piece))?;
    Ok(Some(piece))
}

fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    write(out, Some(&serde_json::to_vec(value)?))
}

fn read_json<T: DeserializeOwned>(input: &mut dyn Read) -> io::Result<T> {
    Ok(serde_json::from_slice(&read(input)?.unwrap_or_default())?)
}

fn write_new<T: Pod>(out: &mut dyn Write, new: &Shared<T>, old: &mut Shared<T>) -> io::Result<()> {
    let is_same = Arc::ptr_eq(new, &std::mem::replace(old, new.clone()));
    write(out, (!is_same).then_some(new.as_slice()))
}

fn read_new<T: Pod>(input: &mut dyn Read, old: &mut Shared<T>) -> io::Result<()> {
    read(input).map(|new| new.into_iter().for_each(|new| *old = new.into()))
}

/// The texts, the uniforms' names, whether it paints, and the picture's size, wrap and filter.
type Head = ([String; 2], Vec<Vec<String>>, bool, Option<([u32; 2], bool, String)>);

/// `known` has the buffers that the reader has.
pub fn write_trial(out: &mut dyn Write, trial: &Trial, known: &mut Trial) -> io::Result<()> {
    let Trial { texts, inputs, picture, runs, paints } = trial;
    let names = runs.iter().map(|run| run.iter().map(|(name, _)| name.clone()).collect());
    let about = |it: &Picture| (it.pixels.dimensions().into(), it.repeat, it.filter.to_string());
    let head: Head = (texts.clone(), names.collect(), *paints, picture.as_ref().map(about));
    write_json(out, &head)?;
    runs.iter().flatten().try_for_each(|(_, values)| write(out, Some(values)))?;
    write_new(out, &inputs.positions, &mut known.inputs.positions)?;
    write_new(out, &inputs.normals, &mut known.inputs.normals)?;
    write_new(out, &inputs.uvs, &mut known.inputs.uvs)?;
    write_new(out, &inputs.colors, &mut known.inputs.colors)?;
    let is_new = std::mem::replace(&mut known.picture, picture.clone()) != *picture;
    write(out, picture.as_ref().filter(|_| is_new).map(|it| it.pixels.as_raw().as_slice()))
}

/// In the place of the last one.
pub fn read_trial(input: &mut dyn Read, trial: &mut Trial) -> io::Result<()> {
    let (texts, names, paints, about): Head = read_json(input)?;
    let mut named = |name| Ok((name, read(input)?.unwrap_or_default()));
    let runs = names.into_iter().map(|run| run.into_iter().map(&mut named).collect());
    (trial.texts, trial.runs, trial.paints) = (texts, runs.collect::<io::Result<_>>()?, paints);
    read_new(input, &mut trial.inputs.positions)?;
    read_new(input, &mut trial.inputs.normals)?;
    read_new(input, &mut trial.inputs.uvs)?;
    read_new(input, &mut trial.inputs.colors)?;
    let (bytes, old) = (read(input)?, trial.picture.take());
    trial.picture = about.and_then(|([width, height], repeat, filter)| {
        let Some(bytes) = bytes else { return old };
        let pixels = ByAddress(Arc::new(RgbaImage::from_raw(width, height, bytes)?));
        Some(Picture { pixels, repeat, filter: filter.parse().ok()? })
    });
    Ok(())
}

/// The endless loop's line; or the message, and for a rejection its stage and header.
type Verdict = Result<u32, (String, Option<(Option<usize>, u32)>)>;

pub fn write_reply(out: &mut dyn Write, reply: &Result<Outcome, Failure>) -> io::Result<()> {
    let verdict: Verdict = match reply {
        Ok(outcome) => Ok(outcome.endless_line),
        Err(Failure::Other(cause)) => Err((cause.clone(), None)),
        Err(Failure::Rejected { stage, log, header }) => {
            Err((log.clone(), Some((stage.map(|stage| stage as usize), *header))))
        }
    };
    write_json(out, &verdict)?;
    write(out, reply.as_ref().ok().map(|outcome| outcome.vertices.as_slice()))
}

pub fn read_reply(input: &mut dyn Read) -> io::Result<Result<Outcome, Failure>> {
    let verdict: Verdict = read_json(input)?;
    let vertices = read(input)?.unwrap_or_default();
    Ok(match verdict {
        Ok(endless_line) => Ok(Outcome { vertices, endless_line }),
        Err((cause, None)) => Err(Failure::Other(cause)),
        Err((log, Some((stage, header)))) => {
            Err(Failure::Rejected { stage: stage.map(|place| Stage::BOTH[place]), log, header })
        }
    })
}
