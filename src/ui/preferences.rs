//! What the user has chosen about the program itself, kept from one run to the next.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::disk;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// Where they are kept. With none, they last only for this run.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

const FILE: &str = "preferences.toml";

impl Preferences {
    pub fn load() -> Self {
        dirs::config_dir()
            .map_or_else(Self::default, |folder| Self::load_from(folder.join("chalkmesh")))
    }

    /// A file that is missing or spoilt gives the defaults.
    pub fn load_from(folder: PathBuf) -> Self {
        let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
        Self { folder: Some(folder), ..toml::from_str(&disk::decode(&bytes)).unwrap_or_default() }
    }

    pub fn save(&self) -> anyhow::Result<()> {
        if let Some(folder) = &self.folder {
            let text = toml::to_string(self)?;
            fs::create_dir_all(folder)?;
            disk::replace(&folder.join(FILE), |out| out.write_all(text.as_bytes()))?;
        }
        Ok(())
    }
}
