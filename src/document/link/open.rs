//! Turns a link into a document.

use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::address::Address;
use super::hand_in::answers_of;
use super::pack::{self, Pack};
use super::{BUILT_IN, Error, SCENE, SOLUTION, STEP, TIME, view_of_step};
use crate::document::{Clock, Document, catalogue, file};
use crate::keys::{Key, Patch};
use crate::platform::{disk, folders};
use crate::words::{excerpt, nearest};

pub struct Opened {
    pub document: Document,
    /// It asks for only the view and the step's controls.
    pub is_embedded: bool,
}

/// `address` is a whole one, or the part after its `#`. With nothing there, it is the default scene.
pub fn open(address: &str) -> Result<Opened, Error> {
    let Address { head, mut pairs, is_embedded } = Address::read(address)?;
    let pack = pack::parts(&head).map(|(version, data)| pack::read(version, data)).transpose()?;
    let contents = Contents::of(pack.unwrap_or_else(|| [(BUILT_IN.into(), head.into())].into()))?;
    let mut document = match contents.pack.get(BUILT_IN) {
        Some(name) => built_in(&disk::decode(name))?,
        None => contents.scene_file(SCENE)?.ok_or(Error::Damaged)?,
    };
    if let Some(hand_in) = answers_of(&contents.pack).transpose()? {
        document = document.handed_in(hand_in);
    }
    let solution = pairs.extract_if(.., |(key, _)| key == SOLUTION).last();
    let (step, time, patch) = sort(pairs)?;
    if let Some(step) = step {
        document = document.at_step(step).map_err(Error::Mistake)?;
    }
    if solution.is_some_and(|(_, value)| !["false", "0"].contains(&&*value)) {
        document = document.solved().map_err(Error::Mistake)?;
    }
    let view = document.lesson.as_ref().map(|lesson| view_of_step(lesson.place + 1));
    if let Some(view) = view.map(|name| contents.scene_file(&name)).transpose()?.flatten() {
        document.scene = view.scene;
    }
    for (key, value) in &patch {
        file::confine(key, value, &|name| contents.has_file(name)).map_err(Error::mistake)?;
    }
    document.scene = document.scene.with_from(&patch, &contents.folder).map_err(Error::mistake)?;
    contents.unpack().map_err(|cause| Error::File(format!("this link's files: {cause}")))?;
    Ok(Opened { document: Document { time, is_linked: true, ..document }, is_embedded })
}

fn built_in(name: &str) -> Result<Document, Error> {
    let name = if name.is_empty() { catalogue::DEFAULT.to_owned() } else { excerpt(name) };
    catalogue::entry(&name.to_lowercase()).map(|entry| entry.document).ok_or_else(|| {
        let known = nearest(&name, catalogue::names()).unwrap_or_default().to_owned();
        Error::UnknownName { name, known }
    })
}

/// The step, the time and the settings.
fn sort(pairs: Vec<(String, String)>) -> Result<(Option<usize>, Option<f64>, Patch), Error> {
    let size: usize = pairs.iter().map(|(key, value)| key.len() + value.len()).sum();
    pack::Tally::default().add(SCENE, size as u64)?;
    let (mut step, mut time, mut patch) = (None, None, Patch::new());
    for (key, value) in pairs {
        let unfit = |wanted| {
            Error::Mistake(format!("{key}: `{}` will not do: use {wanted}", excerpt(&value)))
        };
        match key.as_str() {
            STEP => step = Some(value.trim().parse().map_err(|_| unfit("a step's number"))?),
            TIME => time = Some(Clock::read(&value).ok_or_else(|| unfit("a number of seconds"))?),
            _ => patch.push((Key::from(key.as_str()), value.into())),
        }
    }
    Ok((step, time, patch))
}

/// A pack, and the folder for its files.
struct Contents {
    pack: Pack,
    folder: PathBuf,
}

/// The other entries are read from the pack itself.
fn files_in(pack: &Pack) -> impl Iterator<Item = (&String, &Vec<u8>)> {
    pack.iter().filter(|(name, _)| is_file(name))
}

fn is_file(name: &str) -> bool {
    name != SCENE && name != BUILT_IN && !name.starts_with("step-")
}

impl Contents {
    /// The folder is named by the files alone, so that links to other views of them share it.
    fn of(pack: Pack) -> Result<Self, Error> {
        if files_in(&pack).next().is_none() {
            return Ok(Self { pack, folder: PathBuf::new() });
        }
        let mut hash = Sha256::new();
        for (name, bytes) in files_in(&pack) {
            hash.update(format!("{} {name}\n", bytes.len()));
            hash.update(bytes);
        }
        let name: String = hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        let nowhere = || Error::File("there is no data folder for this link's files".to_owned());
        Ok(Self { pack, folder: folders::of_linked_files().ok_or_else(nowhere)?.join(name) })
    }

    fn has_file(&self, name: &str) -> bool {
        is_file(name) && self.pack.contains_key(name)
    }

    fn scene_file(&self, name: &str) -> Result<Option<Document>, Error> {
        let Some(text) = self.pack.get(name).map(|bytes| disk::decode(bytes)) else {
            return Ok(None);
        };
        let parsed = file::parse_confined(&self.folder.join(name), &text, &|it| self.has_file(it));
        let document = parsed.map_err(|error| Error::Mistake(error.cause))?;
        Ok(Some(Document { text: Some(text.into()), ..document }))
    }

    fn unpack(&self) -> io::Result<()> {
        for (name, bytes) in files_in(&self.pack) {
            let path = self.folder.join(name);
            if !disk::read(&path).is_ok_and(|old| old == *bytes) {
                disk::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
                disk::replace(&path, |out| out.write_all(bytes))?;
            }
        }
        Ok(())
    }
}
